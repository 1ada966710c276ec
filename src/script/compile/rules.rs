//! Rules, and the steps of pushes.

use super::conditions::{Literal, Scope, Test};
use super::lint::Outline;
use super::{Compiler, all};
use crate::rows::{CardFlags, CardKind};
use crate::script::diagnostic::At;
use crate::script::parse::syntax::{self, Statement};
use crate::script::parse::{Passage, Word};
use crate::script::program::{
    Action, Comparison, Fact, Goal, GroupId, Label, LaneChoice, Number, Play, Rule, Spot, Whose,
};
use crate::script::{Listing, limits};
use crate::tactics::Features;
use crate::{CardId, Form, Ticks};

/// The tiles by which a play is `behind` or `ahead of` a unit.
const GAP: f32 = 2.0;

impl Compiler<'_> {
    pub(super) fn rules(&mut self, statements: &[(&Passage, Statement)]) {
        let mut lines = Vec::new();
        for (passage, statement) in statements {
            if let Statement::Push(_, steps) = statement {
                let first = self.program.rules.len();
                self.steps(passage, steps, &mut lines);
                self.program.pushes.push(first..self.program.rules.len());
            }
        }
        self.program.first_rule = self.program.rules.len();
        let rules = statements.iter().filter_map(|(passage, statement)| match statement {
            Statement::Rule(rule) => Some((passage, rule)),
            _ => None,
        });
        let mut count = 0;
        for (passage, rule) in rules {
            count += 1 + rule.otherwise.iter().len();
            if count > limits::RULES {
                self.findings.error(passage.at(), format!("a script has at most {} rules", limits::RULES));
                break;
            }
            let (at, middle) = (passage.at(), rule.otherwise.as_ref().map(|&(at, _)| at));
            if self.rule(at, rule).is_none() {
                continue;
            }
            lines.push(Some(Listing { line: at.line, text: passage.text(at, middle) }));
            if let Some(((at, action), test)) = rule.otherwise.as_ref().zip(rule.test.as_ref())
                && self.alternative(*at, action, test).is_some()
            {
                lines.push(Some(Listing { line: at.line, text: passage.text(*at, None) }));
            }
        }
        self.list(lines);
        self.fallback(statements);
    }

    fn fallback(&mut self, statements: &[(&Passage, Statement)]) {
        let mut rest = statements.iter().skip_while(|(_, statement)| !matches!(statement, Statement::Fallback));
        let Some((passage, _)) = rest.next() else { return };
        if let Some((later, _)) =
            rest.find(|(_, statement)| matches!(statement, Statement::Rule(_) | Statement::Fallback))
        {
            let line = passage.at().line;
            self.findings
                .error(later.at(), format!("no rule can follow \"otherwise learned\", which is on line {line}"));
        }
        self.program.fallback = Some(self.listings.len());
        self.listings.push(Listing { line: passage.at().line, text: passage.text(passage.at(), None) });
    }

    /// Numbers the rules and steps in the order of the text. The first step of a push counts for its `start` rule.
    fn list(&mut self, lines: Vec<Option<Listing>>) {
        let listed = self.program.rules.iter_mut().zip(lines).filter_map(|(rule, line)| Some((rule, line?)));
        let mut listed: Vec<_> = listed.collect();
        listed.sort_by_key(|(_, listing)| listing.line);
        for (number, (rule, listing)) in listed.into_iter().enumerate() {
            rule.number = number;
            self.listings.push(listing);
        }
    }

    fn steps(&mut self, passage: &Passage, steps: &[syntax::PushStep], lines: &mut Vec<Option<Listing>>) {
        if let Some(extra) = steps.get(limits::STEPS) {
            self.findings.error(extra.at, format!("a push has at most {} steps", limits::STEPS));
        }
        for (number, step) in steps.iter().enumerate().take(limits::STEPS) {
            let test = self.condition(step.when.as_ref(), scope_of(&step.play, false));
            let check = if number == 0 { Self::check_opener } else { |_: &mut Self, _: &Word, _| Some(()) };
            if let (Some(play), Some(test)) = (self.play(&step.play, test.as_ref(), false, check), test) {
                self.add(Action::Play(play), test, None);
                let words = passage.text(step.at, steps.get(number + 1).map(|next| next.at));
                lines.push((number > 0).then_some(Listing { line: step.at.line, text: words }));
            }
        }
    }

    fn rule(&mut self, at: At, rule: &syntax::Rule) -> Option<()> {
        let scope = scope_of_action(&rule.action);
        let test = self.condition(rule.test.as_ref(), scope);
        if matches!(rule.action, syntax::Action::NeverPlay(_) | syntax::Action::NeverPress(_))
            && test.as_ref()?.has_odds()
        {
            return self.findings.refuse(at, "\"never\" takes no action, and so has no odds");
        }
        let action = self.action(&rule.action, test.as_ref());
        let mark = match &rule.mark {
            Some((name, time)) => Some(self.ticks(*time, limits::MARK_SECONDS).zip(self.marks.peek(name)?.known())?),
            None => None,
        };
        let (action, test, mark) = (action?, test?, mark.map(|(time, mark)| (mark, time)));
        self.outlines.push(Outline {
            at,
            action: action.clone(),
            test: test.clone(),
            mark: mark.map(|(mark, _)| mark),
        });
        self.add(action, test, mark);
        Some(())
    }

    /// What follows `else` is a rule whose condition is the opposite.
    fn alternative(&mut self, at: At, action: &syntax::Action, test: &syntax::Test) -> Option<()> {
        let test = self.condition_that(test, false, scope_of_action(action));
        let (action, test) = (self.action(action, test.as_ref())?, test?);
        self.outlines.push(Outline { at, action: action.clone(), test: test.clone(), mark: None });
        self.add(action, test, None);
        Some(())
    }

    fn add(&mut self, action: Action, test: Test, mark: Option<(u8, Ticks)>) {
        let (has_odds, has_threat) = (test.has_odds(), matches!(action, Action::Answer(..)));
        let varies = |part: &Test| part.literals().iter().any(|literal| self.varies(literal.fact, has_threat));
        let (varying, fixed) = test.conjuncts().into_iter().partition(varies);
        let [guard, test] =
            [fixed, varying].map(|parts| Test::All(parts).emit(&mut self.program.code, Label::YES, Label::NO));
        let needs = if let Action::Play(play) | Action::Answer(_, play) = &action { play.needs() } else { 0 };
        // A push that is under way goes on whatever its rule's condition.
        let least_elixir = if has_odds || matches!(action, Action::Start(_)) { 0 } else { self.least_elixir(guard) };
        if matches!(action, Action::NeverPlay(_) | Action::NeverPress(_)) {
            self.program.bans.push(self.program.rules.len());
        }
        self.program.rules.push(Rule { action, needs, least_elixir, guard, test, has_odds, mark, number: 0 });
    }

    /// The most elixir that is asked for among the first facts of a condition, as far as each must hold.
    fn least_elixir(&self, condition: Label) -> i32 {
        let needed =
            |label: Label| self.program.code.get(usize::from(label.0)).filter(|test| test.if_false == Label::NO);
        let asked = std::iter::successors(needed(condition), |test| needed(test.if_true)).map(|test| match test.fact {
            Fact::Compare(Number::Elixir(Whose::Mine), Comparison::AtLeast | Comparison::More, Number::Zero, least) => {
                least
            }
            _ => 0,
        });
        asked.max().unwrap_or(0)
    }

    fn action(&mut self, action: &syntax::Action, test: Option<&Test>) -> Option<Action> {
        Some(match action {
            syntax::Action::Play(play) => Action::Play(self.play(play, test, false, |_, _, _| Some(()))?),
            syntax::Action::Answer(units, play) => {
                let group = self.threats(units);
                let check = |this: &mut Self, name: &Word, card| this.check_answer(name, card, group, &units.phrase);
                let play = self.play(play, test, true, check);
                Action::Answer(group?, play?)
            }
            syntax::Action::Press(name) => {
                let (card, _) = self.own_card(name)?;
                self.check_button(name, card)?;
                Action::Press(card)
            }
            syntax::Action::Start(name) => Action::Start(self.push(name)?),
            syntax::Action::NeverPlay(names) => {
                let cards = all(names.iter().map(|name| self.played_card(name, test)))?;
                Action::NeverPlay(cards.iter().fold(0, |mask, &(_, place)| mask | 1 << place))
            }
            syntax::Action::NeverPress(name) => {
                let (card, _) = self.own_card(name)?;
                self.check_button(name, card)?;
                Action::NeverPress(card)
            }
            syntax::Action::Wait => Action::Wait,
            syntax::Action::Mark => Action::Mark,
        })
    }

    fn threats(&mut self, units: &syntax::Units) -> Option<GroupId> {
        let id = self.group(units, false)?;
        let group = &self.program.groups[usize::from(id.0)];
        if group.whose == Whose::Mine || group.features.contains(Features::TOWER) {
            return self.refuse(&units.phrase, "only the enemy's troops and buildings can be answered");
        }
        Some(id)
    }

    fn play(
        &mut self,
        play: &syntax::Play,
        test: Option<&Test>,
        has_threat: bool,
        check: impl Fn(&mut Self, &Word, CardId) -> Option<()>,
    ) -> Option<Play> {
        let reads = |goal| test.is_some_and(|test| test.reads(Number::Aim(goal)));
        let is_aimed = matches!(play.spot, Some(syntax::Spot::Best)) || reads(Goal::Value) || reads(Goal::Harm);
        let cards = all(play.cards.iter().map(|name| {
            let (card, place) = self.played_card(name, test)?;
            if is_aimed && self.almanac[card].blast.is_none() && !self.repeats(card) {
                let card = self.catalog.name(card);
                return self.refuse(name, format!("{card} is no spell that does damage, so it has no best place"));
            }
            check(self, name, card).map(|()| (card, place))
        }));
        let spot = self.spot(play.spot.as_ref(), test, has_threat);
        let goal = if reads(Goal::Harm) { Goal::Harm } else { Goal::Value };
        let mut play = Play { cards: arrayvec::ArrayVec::new(), spot: spot?, goal };
        for (card, place) in cards? {
            if play.needs() & 1 << place == 0 {
                play.cards.push((card, place));
            }
        }
        Some(play)
    }

    /// A card that a rule with this condition plays or forbids.
    fn played_card(&mut self, name: &Word, test: Option<&Test>) -> Option<(CardId, u8)> {
        let (card, place) = self.own_card(name)?;
        let asks = test.is_some_and(|test| test.literals().iter().any(|literal| matches!(literal.fact, Fact::Hits(_))));
        if asks && self.almanac[card].blast.is_none() && !self.repeats(card) {
            return self
                .refuse(name, format!("{} is no spell that does damage, so it hits nothing", self.catalog.name(card)));
        }
        Some((card, place))
    }

    fn spot(&mut self, spot: Option<&syntax::Spot>, test: Option<&Test>, has_threat: bool) -> Option<Spot> {
        Some(match spot {
            Some(&syntax::Spot::Relative(_, is_opposite, ref name)) if has_threat => {
                Spot::Place(is_opposite.then_some(LaneChoice::Other), self.site(name)?)
            }
            Some(&syntax::Spot::Relative(at, is_opposite, ref name)) => {
                let sought = |literal: Literal| match literal {
                    Literal { fact: Fact::Present(units), holds: true } => Some(units),
                    _ => None,
                };
                let Some(units) = test?.literals().into_iter().find_map(sought) else {
                    return self
                        .findings
                        .refuse(at, "this lane is that of some units, so the rule needs \"if any ...\"");
                };
                Spot::Place(Some(LaneChoice::Of(units, is_opposite)), self.site(name)?)
            }
            None => Spot::Facing,
            Some(syntax::Spot::Best) => Spot::Best,
            Some(syntax::Spot::Place(wing, name)) => Spot::Place(*wing, self.site(name)?),
            Some(syntax::Spot::By(tiles, way, units)) => {
                let tiles = tiles.map_or(Some(GAP), |tiles| self.length(tiles, "a distance"));
                Spot::By(self.group(units, has_threat)?, tiles? * f32::from(*way))
            }
        })
    }

    /// Whether it plays another card again, so that nothing can be said of it beforehand.
    fn repeats(&self, card: CardId) -> bool {
        self.catalog.tables()[card].flags.contains(CardFlags::REPEATS_LAST)
    }

    fn check_opener(&mut self, name: &Word, card: CardId) -> Option<()> {
        if self.catalog.tables()[card].kind == CardKind::Spell {
            let card = self.catalog.name(card);
            return self.refuse(name, format!("a push opens with a troop or a building, and {card} is a spell"));
        }
        Some(())
    }

    /// The card, and the form that the deck gives it. With the deck at fault, any of its forms.
    fn forms_of(&self, card: CardId) -> impl Iterator<Item = CardId> {
        let (tables, chosen) = (self.catalog.tables(), self.deck.as_ref().map(|(reading, _)| reading.deck.form(card)));
        tables
            .variants(card)
            .filter(move |&variant| chosen.is_none_or(|form| [Form::Base, form].contains(&tables[variant].form)))
    }

    fn check_button(&mut self, name: &Word, card: CardId) -> Option<()> {
        let (tables, card_name) = (self.catalog.tables(), self.catalog.name(card));
        if self.forms_of(card).any(|form| tables[form].button_holder.get().is_some()) {
            return Some(());
        }
        let advice = tables.button(card).map(|_| format!("; for one, list \"hero {card_name}\" in the deck"));
        self.refuse(name, format!("{card_name} has no button to press{}", advice.unwrap_or_default()))
    }

    fn check_answer(&mut self, name: &Word, card: CardId, threats: Option<GroupId>, phrase: &Word) -> Option<()> {
        let group = &self.program.groups[usize::from(threats?.0)];
        let reaches = || self.forms_of(card).map(|form| self.almanac.reach(form));
        let (air, ground) = (reaches().any(|reach| reach.air), reaches().any(|reach| reach.ground));
        let flies = |&card: &CardId| self.almanac.makes_only_flyers(self.catalog.tables(), card);
        let are_flyers =
            group.features.contains(Features::AIR) || (!group.cards.is_empty() && group.cards.iter().all(flies));
        let missed = match (air, ground) {
            _ if self.repeats(card) => return Some(()),
            (false, false) => "anything",
            (false, true) if are_flyers => "air",
            (true, false) if group.features.contains(Features::GROUND) => "ground",
            _ => return Some(()),
        };
        let card = self.catalog.name(card);
        self.refuse(name, format!("{card} cannot hit {missed}, so it can never answer {}", phrase.quoted()))
    }
}

fn scope_of(play: &syntax::Play, has_threat: bool) -> Scope {
    Scope {
        has_threat,
        has_aim: matches!(play.spot, None | Some(syntax::Spot::Best)),
        has_card: true,
        is_in_odds: false,
    }
}

fn scope_of_action(action: &syntax::Action) -> Scope {
    match action {
        syntax::Action::Play(play) => scope_of(play, false),
        syntax::Action::Answer(_, play) => scope_of(play, true),
        syntax::Action::NeverPlay(_) => Scope { has_card: true, ..Scope::default() },
        _ => Scope::default(),
    }
}
