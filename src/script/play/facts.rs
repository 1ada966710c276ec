//! Running a condition's instructions.

use super::Scripted;
use super::turn::{Attempt, Order, Turn};
use crate::builtin::Random;
use crate::matches::{Agent, play_for};
use crate::rows::ONE_ELIXIR;
use crate::script::program::{Comparison, Fact, Label, ListId, Number, Whose};
use crate::tactics::free_hand;
use crate::workers::with_engine;
use crate::{BySide, CardId, Ms, Side, Ticks, Unit};

/// How long the figure of an `odds` is kept.
const ODDS_KEPT: Ticks = Ticks(100);
/// The thousandths by which two sums of the same figures may differ.
const ROUNDING: i64 = 1;

fn thousandths(figure: f32) -> i64 {
    (f64::from(figure) * 1000.0 + 0.5) as i64
}

impl<'a> Turn<'a> {
    #[inline]
    pub fn holds(&mut self, mut label: Label, attempt: &Attempt<'a>) -> bool {
        while let Some(instruction) = self.program.code.get(usize::from(label.0)) {
            label =
                if self.is_true(label, instruction.fact, attempt) { instruction.if_true } else { instruction.if_false };
        }
        label == Label::YES
    }

    fn is_true(&mut self, label: Label, fact: Fact, attempt: &Attempt<'a>) -> bool {
        match fact {
            Fact::Present(group) => self.members(self.group(group), attempt).next().is_some(),
            Fact::Marked(mark) => self.view.tick() < self.memory.marks[usize::from(mark)],
            Fact::Played(cards) => self.cards(cards).any(|card| self.memory.is_fresh(card)),
            Fact::PlayedAgo(cards, time) => self.has_played(cards, |played| {
                self.memory.last_decision - played < time && time <= self.view.tick() - played
            }),
            Fact::PlayedWithin(cards, time) => self.has_played(cards, |played| self.view.tick() - played <= time),
            Fact::Seen(cards) => self.cards(cards).any(|card| self.view.enemy_cards().any(|seen| seen == card)),
            Fact::Next(cards) => self.cards(cards).any(|card| self.view.next_card() == Some(card)),
            Fact::Evolved(card) => self.view.cycles_left(card) == Some(0),
            Fact::Overtime => self.view.tick() >= self.view.rules().regular_time,
            Fact::Pace(times) => {
                self.view.tables().elixir_rate(self.view.rules(), self.view.tick()).round() >= times.into()
            }
            Fact::KingAsleep(whose) => {
                let towers = if whose == Whose::Mine { &self.board.towers } else { &self.board.enemy_towers };
                towers.first().and_then(|king| king.unit).is_some_and(Unit::is_asleep)
            }
            Fact::Hits(is_king) => self.hits_tower(is_king, attempt).unwrap_or(false),
            Fact::Holding(Whose::Mine, cards) => {
                self.cards(cards).any(|card| free_hand(self.view).contains(&Some(card)))
            }
            Fact::Holding(Whose::Enemy, cards) => self.cards(cards).any(|card| {
                self.view.enemy_cards().any(|seen| seen == card) && self.view.enemy_queue().all(|out| out != Some(card))
            }),
            // Aiming is slow, and most of the time no aim could reach the figure.
            Fact::Compare(Number::Aim(goal), Comparison::AtLeast | Comparison::More, Number::Zero, least)
                if thousandths(self.ceiling(goal, attempt)) + ROUNDING < i64::from(least) =>
            {
                false
            }
            Fact::Compare(left, comparison, right, constant) => {
                let Some(left) = self.number(left, attempt) else { return false };
                self.number(right, attempt).is_some_and(|right| comparison.holds(left, right + i64::from(constant)))
            }
            Fact::Odds { slot, after, comparison, thousandths } => {
                self.odds(slot.into(), Label(label.0 + 1), after, attempt).is_some_and(|successes| {
                    comparison.holds(
                        100_000 * i64::from(successes),
                        i64::from(thousandths) * i64::from(self.program.rollouts),
                    )
                })
            }
        }
    }

    fn cards(&self, list: ListId) -> impl Iterator<Item = CardId> + use<'a> {
        self.program.card_lists[usize::from(list.0)].iter().copied()
    }

    fn has_played(&self, cards: ListId, is_in_time: impl Fn(Ticks) -> bool) -> bool {
        self.cards(cards).filter_map(|card| self.memory.played(card)).any(is_in_time)
    }

    /// The plays after which the enemy holds a card. That is known only of one that it has played.
    fn cards_until(&self, card: CardId) -> Option<usize> {
        self.view.enemy_cards().find(|&seen| seen == card)?;
        Some(self.view.enemy_queue().position(|queued| queued == Some(card)).map_or(0, |place| place + 1))
    }

    fn side(&self, whose: Whose) -> Side {
        if whose == Whose::Mine { self.view.side() } else { !self.view.side() }
    }

    /// In thousandths.
    #[inline]
    fn number(&self, number: Number, attempt: &Attempt<'a>) -> Option<i64> {
        Some(match number {
            Number::Zero => 0,
            Number::Seconds => i64::from(self.view.tick().0) * i64::from(Ms::TICK.0),
            Number::Elixir(whose) => {
                let elixir = if whose == Whose::Mine { self.view.spendable_elixir() } else { self.view.enemy_elixir() };
                i64::from(elixir.0) * 1000 / i64::from(ONE_ELIXIR)
            }
            Number::Crowns(whose) => 1000 * i64::from(self.view.crowns(self.side(whose))),
            Number::Aim(goal) => {
                let is_own_goal = attempt.play.is_some_and(|play| play.goal == goal);
                let aim = if is_own_goal { self.aim(attempt) } else { self.aim_for(goal, attempt) };
                aim.map_or(0, |aim| thousandths(aim.value))
            }
            Number::CardsUntil(card) => 1000 * self.cards_until(card)? as i64,
            Number::Sum(sum) => {
                let term = |&(factor, number): &(i32, Number)| {
                    Some(i64::from(factor).saturating_mul(self.number(number, attempt)?) / 1000)
                };
                self.program.sums[usize::from(sum)].iter().map(term).sum::<Option<i64>>()?
            }
            Number::Damage(card) => thousandths(self.parts.almanac.tower_damage(self.view, card)?),
            Number::Of(measure, group) => thousandths(self.measure(measure, group, attempt)?),
        })
    }

    /// In how many forks a test holds some time after an attempt has landed, if that is legal.
    fn odds(&mut self, slot: usize, test: Label, after: Ticks, attempt: &Attempt<'a>) -> Option<u16> {
        let (now, (kept, expiry)) = (self.view.tick(), self.memory.odds[slot]);
        if now < expiry {
            return Some(kept);
        }
        let Order(command) = self.order(attempt)?;
        let (mut memory, side) = (self.memory_after(attempt, command), self.view.side());
        memory.end_decision(now);
        let mut own = Scripted { is_rollout: true, ..self.script.agent(0) };
        let rollouts = self.program.rollouts;
        let successes = with_engine(self.view.tables(), |engine| {
            let succeeds = |_: &u32| {
                let mut fork = self.view.redraw(&mut self.memory.dice);
                let seed = self.memory.dice.below(u32::MAX).into();
                let mut enemy = Random::new(seed);
                (own.memory, own.fallback) = (memory, self.parts.fallback.as_ref().map(|agent| agent.reseeded(seed)));
                let _refused = command.map(|command| engine.submit(&mut fork, side, command));
                let mut agents = BySide::<&mut dyn Agent>([&mut own, &mut enemy]);
                agents.0.rotate_left(side as usize);
                play_for(engine, &mut fork, (self.view.command_delay() + after).0 as u32, &mut agents, &mut ());
                let end = engine.view(&fork, side);
                own.memory.look(&end, self.program);
                let lane = Some(self.lane_or_weak(attempt.lane));
                Turn::with(&end, self.script, &mut own.memory, true, |turn| {
                    turn.holds(test, &Attempt { lane, ..Attempt::default() })
                })
            };
            (0..rollouts).filter(succeeds).count() as u16
        });
        self.memory.odds[slot] = (successes, now + ODDS_KEPT);
        Some(successes)
    }
}
