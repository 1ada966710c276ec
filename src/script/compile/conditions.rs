//! Conditions, which become runs of instructions that jump forward.

use super::{Compiler, all, intern};
use crate::script::diagnostic::At;
use crate::script::limits;
use crate::script::parse::{Word, syntax};
use crate::script::program::{Fact, Goal, Instruction, Label, ListId, Number, Origin, Whose};
use crate::{CardId, Form};

/// A condition whose names have been looked up.
#[derive(Clone)]
pub enum Test {
    Any(Vec<Test>),
    All(Vec<Test>),
    Fact(Literal),
    /// With what it tests in each fork.
    Odds(Literal, Box<Test>),
}

/// A fact, or its negation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Literal {
    pub fact: Fact,
    pub holds: bool,
}

/// What a condition may refer to in its rule.
#[derive(Clone, Copy, Default)]
#[allow(clippy::struct_excessive_bools, reason = "each is of another word")]
pub struct Scope {
    pub has_threat: bool,
    pub has_aim: bool,
    pub has_card: bool,
    pub is_in_odds: bool,
}

impl Test {
    pub const ALWAYS: Self = Self::All(Vec::new());

    /// Its facts, and not those within its odds.
    pub fn literals(&self) -> Vec<Literal> {
        match self {
            Self::Any(parts) | Self::All(parts) => parts.iter().flat_map(Self::literals).collect(),
            Self::Fact(literal) | Self::Odds(literal, _) => vec![*literal],
        }
    }

    pub fn has_odds(&self) -> bool {
        self.literals().iter().any(|literal| matches!(literal.fact, Fact::Odds { .. }))
    }

    pub fn reads(&self, number: Number) -> bool {
        let reads = |fact| matches!(fact, Fact::Compare(left, _, right, _) if left == number || right == number);
        self.literals().iter().any(|literal| reads(literal.fact))
    }

    /// The parts that must all hold.
    pub fn conjuncts(self) -> Vec<Self> {
        if let Self::All(parts) = self { parts } else { vec![self] }
    }

    /// Joins parts with `and` or `or`, and puts the cheap ones first. No fact has an effect, so that changes nothing.
    fn join(parts: Vec<Self>, is_all: bool) -> Self {
        let flatten = |part| match (part, is_all) {
            (Self::All(inner), true) | (Self::Any(inner), false) => inner,
            (other, _) => vec![other],
        };
        let mut parts: Vec<_> = parts.into_iter().flat_map(flatten).collect();
        parts.sort_by_cached_key(|part| part.literals().iter().map(|literal| cost(literal.fact)).max());
        match (<[Self; 1]>::try_from(parts), is_all) {
            (Ok([only]), _) => only,
            (Err(parts), true) => Self::All(parts),
            (Err(parts), false) => Self::Any(parts),
        }
    }

    /// The number of its instructions.
    fn len(&self) -> usize {
        match self {
            Self::Any(parts) | Self::All(parts) => parts.iter().map(Self::len).sum(),
            Self::Fact(_) => 1,
            Self::Odds(_, inner) => 1 + inner.len(),
        }
    }

    /// Adds its instructions to the code, and returns the first.
    pub fn emit(&self, code: &mut Vec<Instruction>, yes: Label, no: Label) -> Label {
        let first = if self.len() == 0 { yes } else { Label(code.len() as u16) };
        match self {
            Self::Any(parts) | Self::All(parts) => {
                for (part, later) in parts.iter().zip((0..parts.len()).rev()) {
                    let next = Label((code.len() + part.len()) as u16);
                    match self {
                        _ if later == 0 => part.emit(code, yes, no),
                        Self::All(_) => part.emit(code, next, no),
                        _ => part.emit(code, yes, next),
                    };
                }
            }
            &Self::Fact(Literal { fact, holds }) | &Self::Odds(Literal { fact, holds }, _) => {
                let (if_true, if_false) = if holds { (yes, no) } else { (no, yes) };
                code.push(Instruction { fact, if_true, if_false });
            }
        }
        if let Self::Odds(_, inner) = self {
            inner.emit(code, Label::YES, Label::NO);
        }
        first
    }
}

fn cost(fact: Fact) -> u8 {
    let of_number = |number| match number {
        Number::Aim(_) => 2,
        Number::Of(..) | Number::Damage(_) | Number::Sum(_) => 1,
        _ => 0,
    };
    match fact {
        Fact::Odds { .. } => 3,
        Fact::Compare(left, _, right, _) => of_number(left).max(of_number(right)),
        Fact::Hits(_) => 2,
        Fact::Present(_) => 1,
        _ => 0,
    }
}

/// The places of a condition's facts, those within its odds too.
fn places_of_facts(test: &syntax::Test, places: &mut Vec<At>) {
    match test {
        syntax::Test::Any(parts) | syntax::Test::All(parts) => {
            for part in parts {
                places_of_facts(part, places);
            }
        }
        syntax::Test::Not(inner) => places_of_facts(inner, places),
        syntax::Test::Fact(at, fact) => {
            places.push(*at);
            if let syntax::Fact::Odds { test, .. } = fact {
                places_of_facts(test, places);
            }
        }
    }
}

impl Compiler<'_> {
    pub(super) fn condition(&mut self, test: Option<&syntax::Test>, scope: Scope) -> Option<Test> {
        test.map_or(Some(Test::ALWAYS), |test| self.condition_that(test, true, scope))
    }

    /// Unless `holds`, it gives the condition's negation.
    pub(super) fn condition_that(&mut self, test: &syntax::Test, holds: bool, scope: Scope) -> Option<Test> {
        let mut places = Vec::new();
        places_of_facts(test, &mut places);
        match places.get(limits::FACTS) {
            Some(&at) => self.findings.refuse(at, format!("a condition has at most {} facts", limits::FACTS)),
            None => self.test(test, holds, scope),
        }
    }

    /// Whether a fact can differ between the cards and threats that one rule tries.
    pub(super) fn varies(&self, fact: Fact, has_threat: bool) -> bool {
        let of_group = |id| has_threat && self.involves(id, |group| group.origin == Origin::Threat || group.is_in_lane);
        let of_term = |number| matches!(number, Number::Aim(_)) || matches!(number, Number::Of(_, id) if of_group(id));
        let of_number = |number| match number {
            Number::Sum(id) => self.program.sums[usize::from(id)].iter().any(|&(_, term)| of_term(term)),
            _ => of_term(number),
        };
        match fact {
            Fact::Odds { .. } | Fact::Hits(_) => true,
            Fact::Compare(left, _, right, _) => of_number(left) || of_number(right),
            Fact::Present(id) => of_group(id),
            _ => false,
        }
    }

    /// Unless `holds`, it gives the test's negation.
    fn test(&mut self, test: &syntax::Test, holds: bool, scope: Scope) -> Option<Test> {
        match test {
            syntax::Test::Any(parts) | syntax::Test::All(parts) => {
                let parts = all(parts.iter().map(|part| self.test(part, holds, scope)))?;
                Some(Test::join(parts, matches!(test, syntax::Test::All(_)) == holds))
            }
            syntax::Test::Not(inner) => self.test(inner, !holds, scope),
            syntax::Test::Fact(at, fact) => self.fact(*at, fact, holds, scope),
        }
    }

    fn fact(&mut self, at: At, fact: &syntax::Fact, holds: bool, scope: Scope) -> Option<Test> {
        let fact = match fact {
            syntax::Fact::Present(units) => Fact::Present(self.group(units, scope.has_threat)?),
            // A mark may have this name too.
            syntax::Fact::Marked(name) if name.is("overtime") && !self.marks.has(name) => Fact::Overtime,
            syntax::Fact::Marked(name) => Fact::Marked(self.mark(name)?),
            syntax::Fact::Played(cards) => Fact::Played(self.card_list(Whose::Enemy, cards)?),
            &syntax::Fact::PlayedAgo(ref cards, time, is_within) => {
                let (cards, time) = (self.card_list(Whose::Enemy, cards), self.ticks(time, limits::MARK_SECONDS));
                self.program.times_plays = true;
                if is_within { Fact::PlayedWithin(cards?, time?) } else { Fact::PlayedAgo(cards?, time?) }
            }
            syntax::Fact::Seen(cards) => Fact::Seen(self.card_list(Whose::Enemy, cards)?),
            syntax::Fact::Next(cards) => Fact::Next(self.card_list(Whose::Mine, cards)?),
            syntax::Fact::Evolved(name, is_held) => {
                let card = self.evolving_card(name)?;
                let held = is_held
                    .then(|| Fact::Holding(Whose::Mine, ListId(intern(&mut self.program.card_lists, vec![card]))));
                let facts = held.into_iter().chain([Fact::Evolved(card)]);
                return Some(Test::join(facts.map(|fact| Test::Fact(Literal { fact, holds })).collect(), holds));
            }
            &syntax::Fact::Pace(times) => Fact::Pace(times),
            &syntax::Fact::KingAsleep(whose) => Fact::KingAsleep(whose),
            syntax::Fact::Hits(_) if !scope.has_card => {
                return self
                    .findings
                    .refuse(at, "only a rule that plays a spell can ask what it hits, and not in odds");
            }
            &syntax::Fact::Hits(is_king) => Fact::Hits(is_king),
            syntax::Fact::Holding(whose, cards) => Fact::Holding(*whose, self.card_list(*whose, cards)?),
            syntax::Fact::Compare(left, comparison, right) => {
                let (left, right) = (self.sum(left, scope), self.sum(right, scope));
                let ((left, less), (right, more)) = (left?, right?);
                if left == Number::Zero {
                    Fact::Compare(right, comparison.flipped(), left, less.saturating_sub(more))
                } else {
                    Fact::Compare(left, *comparison, right, more.saturating_sub(less))
                }
            }
            syntax::Fact::Odds { .. } if scope.is_in_odds => {
                return self.findings.refuse(at, "odds cannot stand within odds");
            }
            &syntax::Fact::Odds { ref test, after, comparison, percent } => {
                let slot = self.odds_count as u8;
                self.odds_count += 1;
                if self.odds_count == limits::NAMES + 1 {
                    self.findings.error(at, format!("a script has at most {} odds", limits::NAMES));
                }
                let inner = self.test(test, true, Scope { is_in_odds: true, ..Scope::default() });
                let after = self.ticks(after, limits::WAIT_SECONDS);
                let thousandths = (self.within(percent, 0.0..=100.0, "a percentage")? * 1000.0).round() as i32;
                let fact = Fact::Odds { slot, after: after?, comparison, thousandths };
                return Some(Test::Odds(Literal { fact, holds }, Box::new(inner?)));
            }
        };
        Some(Test::Fact(Literal { fact, holds }))
    }

    fn card_list(&mut self, whose: Whose, names: &[Word]) -> Option<ListId> {
        self.refuse_ambiguity(names);
        let card = |name| if whose == Whose::Mine { Some(self.own_card(name)?.0) } else { self.card(name) };
        let cards = all(names.iter().map(card))?;
        Some(ListId(intern(&mut self.program.card_lists, cards)))
    }

    fn evolving_card(&mut self, name: &Word) -> Option<CardId> {
        let (card, _) = self.own_card(name)?;
        if self.deck.as_ref().is_some_and(|(reading, _)| reading.deck.form(card) != Form::Evolution) {
            return self.refuse(name, format!("the deck does not have \"evo {}\"", self.catalog.name(card)));
        }
        Some(card)
    }

    /// A number, and the thousandths that are added to it.
    fn sum(&mut self, syntax::Sum(terms): &syntax::Sum, scope: Scope) -> Option<(Number, i32)> {
        if let Some(extra) = terms.get(limits::TERMS) {
            return self.findings.refuse(extra.factor.at, format!("a sum has at most {} terms", limits::TERMS));
        }
        let compiled =
            all(terms.iter().map(|term| self.thousandths(term.factor).zip(self.number(&term.number, scope))))?;
        let (constants, numbers): (Vec<_>, Vec<_>) =
            compiled.into_iter().partition(|&(_, number)| number == Number::Zero);
        let number = match numbers[..] {
            [] => Number::Zero,
            [(1000, only)] => only,
            _ if numbers.iter().any(|(_, number)| matches!(number, Number::Aim(_))) => {
                return self.findings.refuse(terms[0].factor.at, "only a figure can be added to a value or a harm");
            }
            _ => Number::Sum(intern(&mut self.program.sums, numbers)),
        };
        Some((number, constants.iter().fold(0, |sum, &(constant, _)| constant.saturating_add(sum))))
    }

    /// A constant is all in its factor, and so has no number.
    fn number(&mut self, number: &syntax::Number, scope: Scope) -> Option<Number> {
        Some(match *number {
            syntax::Number::One => Number::Zero,
            syntax::Number::Value(at) | syntax::Number::Harm(at) if !scope.has_aim => {
                return self.findings.refuse(at, "only a spell that is played \"at best\" has a value or a harm");
            }
            syntax::Number::Value(_) => Number::Aim(Goal::Value),
            syntax::Number::Harm(_) => Number::Aim(Goal::Harm),
            syntax::Number::Seconds => Number::Seconds,
            syntax::Number::Elixir(whose) => Number::Elixir(whose),
            syntax::Number::Crowns(whose) => Number::Crowns(whose),
            syntax::Number::CardsUntil(ref name) => Number::CardsUntil(self.card(name)?),
            syntax::Number::Damage(ref name) => {
                let (card, _) = self.own_card(name)?;
                if self.almanac[card].blast.is_none() {
                    return self.refuse(name, format!("{} is no spell that does damage", self.catalog.name(card)));
                }
                Number::Damage(card)
            }
            syntax::Number::Of(measure, ref units) => Number::Of(measure, self.group(units, scope.has_threat)?),
        })
    }
}
