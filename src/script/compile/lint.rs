//! Warnings: rules that can never run, and cards and names that nothing uses. A warning is always true; some rules that
//! can never run get none.

use std::ops::RangeInclusive;

use super::Compiler;
use super::conditions::{Literal, Test};
use crate::rows::{MatchRow, ONE_ELIXIR};
use crate::script::diagnostic::At;
use crate::script::program::{Action, Comparison, Fact, Measure, Number, Spot};
use crate::{Ms, Tile};

/// A rule, in the form in which rules are compared.
pub struct Outline {
    pub at: At,
    pub action: Action,
    pub test: Test,
    pub mark: Option<u8>,
}

impl Compiler<'_> {
    pub(super) fn lint(&mut self) {
        for (place, rule) in self.outlines.iter().enumerate() {
            if let Some(cause) = self.why_never(rule, &self.outlines[..place]) {
                self.findings.warn(rule.at, format!("this rule can never run: {cause}"));
            }
        }
        // A rule with an error is left out, and may be the one that uses something.
        if self.findings.has_errors() {
            return;
        }
        self.places.warn_of_unused(self.findings);
        self.groups.warn_of_unused(self.findings);
        self.pushes.warn_of_unused(self.findings);
        self.marks.warn_of_unused(self.findings);
        let (Some((reading, at)), None) = (&self.deck, self.program.fallback) else { return };
        let played = self.program.rules.iter().fold(0, |mask, rule| mask | rule.needs);
        let idle = reading.deck.cards().into_iter().enumerate().filter(|(place, _)| played & 1 << place == 0);
        let idle: Vec<_> = idle.map(|(_, card)| self.catalog.name(card)).collect();
        if !idle.is_empty() {
            let cards = crate::script::diagnostic::either(&idle);
            self.findings.warn(*at, format!("no rule plays {cards}, and a card that is never played blocks the hand"));
        }
    }

    fn why_never(&self, rule: &Outline, above: &[Outline]) -> Option<String> {
        let cases = if let Test::Any(cases) = &rule.test { cases.clone() } else { vec![rule.test.clone()] };
        let cases: Vec<_> = cases.into_iter().map(necessities).filter(|facts| self.is_possible(facts)).collect();
        if cases.is_empty() {
            return Some("its condition never holds".to_owned());
        }
        above.iter().enumerate().find_map(|(place, earlier)| {
            // The same words mean the same in both rules, unless they speak of one's lane, spell or threat, or of a
            // mark that is set in between.
            let is_shared = |literal: &&Literal| {
                let sets = |other: &Outline| {
                    other.action == Action::Mark && other.mark.map(Fact::Marked) == Some(literal.fact)
                };
                let is_alike = earlier.action == rule.action && !matches!(literal.fact, Fact::Odds { .. });
                (is_alike || !self.varies(literal.fact, true)) && !above[place..].iter().any(sets)
            };
            let is_covered = |facts: &Vec<Literal>| {
                follows(&earlier.test, &facts.iter().filter(is_shared).copied().collect::<Vec<_>>())
            };
            let deed = match &earlier.action {
                // A ban above this rule may stop the earlier one.
                _ if above[..place].iter().any(|other| matches!(other.action, Action::NeverPlay(_))) => return None,
                Action::Wait if earlier.test.literals().is_empty() => "always waits",
                Action::Wait => "waits whenever its condition holds",
                other if forestalls(other, &rule.action) => "always acts in its place",
                _ => return None,
            };
            cases.iter().all(is_covered).then(|| format!("line {} {deed}", earlier.at.line))
        })
    }

    fn is_possible(&self, facts: &[Literal]) -> bool {
        facts.iter().all(|&literal| {
            let is_denied = facts.contains(&Literal { holds: !literal.holds, ..literal });
            let is_too_narrow =
                bounds(literal).is_some_and(|(number, _)| range(number, self.domain(number), facts).is_empty());
            !is_denied && !is_too_narrow
        })
    }

    /// What a number can be, in thousandths.
    fn domain(&self, number: Number) -> RangeInclusive<i64> {
        let tables = self.catalog.tables();
        let most = |figure: fn(&MatchRow) -> i64| tables.modes().map(|mode| figure(&tables[mode])).max().unwrap_or(0);
        0..=match number {
            Number::Zero => 0,
            Number::Elixir(_) => most(|rules| rules.elixir_cap.into()) * 1000 / i64::from(ONE_ELIXIR),
            Number::Seconds => most(|rules| rules.full_time.0.into()) * i64::from(Ms::TICK.0),
            Number::Crowns(_) => 3000,
            Number::Of(Measure::Front, _) => 1000 * Tile::ROWS as i64,
            _ => i64::MAX,
        }
    }
}

/// The facts without which a test cannot hold.
fn necessities(test: Test) -> Vec<Literal> {
    test.conjuncts()
        .into_iter()
        .filter_map(|part| if let Test::Fact(literal) = part { Some(literal) } else { None })
        .collect()
}

/// The number that a fact compares with a constant, and the values for which it holds.
fn bounds(Literal { fact, holds }: Literal) -> Option<(Number, RangeInclusive<i64>)> {
    let (Fact::Compare(number, comparison, Number::Zero, limit), true) = (fact, holds) else { return None };
    let limit = i64::from(limit);
    let values = match comparison {
        Comparison::Less => i64::MIN..=limit - 1,
        Comparison::AtMost => i64::MIN..=limit,
        Comparison::Equal => limit..=limit,
        Comparison::AtLeast => limit..=i64::MAX,
        Comparison::More => limit + 1..=i64::MAX,
    };
    Some((number, values))
}

/// What is left of a number's range when all these facts hold.
fn range(number: Number, start: RangeInclusive<i64>, facts: &[Literal]) -> RangeInclusive<i64> {
    let limits = facts.iter().copied().filter_map(bounds).filter(|(other, _)| *other == number);
    limits.fold(start, |left, (_, limit)| *left.start().max(limit.start())..=*left.end().min(limit.end()))
}

/// Whether a test must hold when these facts do.
fn follows(test: &Test, facts: &[Literal]) -> bool {
    match test {
        Test::All(parts) => parts.iter().all(|part| follows(part, facts)),
        Test::Any(parts) => parts.iter().any(|part| follows(part, facts)),
        Test::Odds(..) => false,
        Test::Fact(literal) => {
            let is_within = |(number, wanted): (Number, RangeInclusive<i64>)| {
                let known = range(number, i64::MIN..=i64::MAX, facts);
                wanted.contains(known.start()) && wanted.contains(known.end())
            };
            facts.contains(literal) || bounds(*literal).is_some_and(is_within)
        }
    }
}

/// Whether the first action is legal whenever the second is. An answer is not: each rule answers a play once.
fn forestalls(first: &Action, second: &Action) -> bool {
    match (first, second) {
        (Action::Play(first), Action::Play(second) | Action::Answer(_, second)) => {
            let has_spot = matches!(first.spot, Spot::Place(..)) || first == second;
            has_spot && second.needs() & !first.needs() == 0
        }
        (Action::Press(_) | Action::Start(_), _) => first == second,
        _ => false,
    }
}
