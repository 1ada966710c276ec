//! The default agent: rules of thumb over the cards' figures.

mod defence;
mod mission;
mod offence;
mod spells;
mod turn;

use std::sync::Arc;

pub use mission::Mission;
use turn::{Choice, Decision, Turn};

use super::Agent;
use crate::rows::ONE_ELIXIR;
use crate::tactics::{Almanac, Lane, Place};
use crate::{Command, Dice, Tables, Ticks, View};

/// The time between glances at the board.
const GLANCE: Ticks = Ticks(10);
/// The longest that it goes without reconsidering a board that looks the same.
const PATIENCE: Ticks = Ticks(30);

/// Plays any deck by rules of thumb. It glances at the board twice a second and, if that has changed, lists its
/// [`Mission`]s by urgency. The first that has a play, or that needs elixir saved up, settles the turn.
///
/// A clone goes on exactly as the original would, so it forks with a battle.
#[derive(Clone, Debug, PartialEq)]
pub struct Heuristic {
    almanac: Arc<Almanac>,
    attacks: bool,
    /// The lane that it attacks while the enemy's towers are level.
    favourite: Lane,
    next_glance: Ticks,
    /// The number of units and the whole elixir that it last reconsidered, and until when that holds.
    settled: ((usize, i32), Ticks),
}

impl Heuristic {
    /// An agent for battles with these tables, whose choices follow from the seed.
    pub fn new(seed: u64, tables: &Tables) -> Self {
        Self::with_almanac(seed, Almanac::shared(tables))
    }

    /// An agent for battles with the tables of this almanac.
    pub fn with_almanac(seed: u64, almanac: Arc<Almanac>) -> Self {
        let mut dice = Dice::new(seed);
        let favourite = Lane::BOTH[dice.below(2) as usize];
        let next_glance = Ticks(dice.below(GLANCE.0 as u32) as i16);
        Self { almanac, attacks: true, favourite, next_glance, settled: Default::default() }
    }

    /// The same agent with no missions but to defend.
    pub fn only_defending(self) -> Self {
        Self { attacks: false, ..self }
    }

    /// The same agent, doing nothing before this tick.
    pub fn resting_until(self, tick: Ticks) -> Self {
        Self { next_glance: tick, ..self }
    }

    /// What it would do if it reconsidered now, and to what end.
    pub fn choose(&self, view: &View) -> Option<(Mission, Command)> {
        let turn = Turn::new(view, &self.almanac, self.favourite);
        for mission in Mission::queue(&turn, self.attacks) {
            match mission.decide(&turn) {
                Decision::Give(command) => return Some((mission, command)),
                Decision::SaveUp => break,
                Decision::Pass => {}
            }
        }
        None
    }

    /// The commands that are worth a closer look now: a few likely places for each card, and the buttons.
    pub fn suggestions(&self, view: &View) -> Vec<Command> {
        let turn = Turn::new(view, &self.almanac, self.favourite);
        let mut commands: Vec<_> = view.legal_presses().collect();
        for choice in view.playable_cards().filter_map(|card| Choice::of(view, &self.almanac, card)) {
            let places = defence::places(&turn, &choice).chain(offence::places(&turn, &choice));
            for play in places.filter_map(|place| turn.board.play(choice.card, place)) {
                if !commands.contains(&play) {
                    commands.push(play);
                }
            }
        }
        commands
    }

    /// How long a command takes to show on the board. Deciding again before then would answer a threat twice.
    pub(super) fn pause_after(&self, view: &View, command: Command) -> Ticks {
        let Command::Play { card, at } = command else { return GLANCE };
        let blast = view.quote(card).and_then(|quote| self.almanac[quote.form].blast);
        let seconds = blast.map_or(0.0, |blast| blast.time_to(Place::of(at, view.side())));
        GLANCE + Ticks((seconds.min(2.0) * 20.0) as i16)
    }

    fn glance(&mut self, view: &View) -> Option<Command> {
        let now = view.tick();
        self.next_glance = now + GLANCE;
        let looks = (view.unit_count(), view.elixir().0 / ONE_ELIXIR);
        let is_settled = looks == self.settled.0 && now < self.settled.1;
        if is_settled || view.waiting().next().is_some() {
            return None;
        }
        self.settled = (looks, now + PATIENCE);
        if view.playable_cards().next().is_none() && view.legal_presses().next().is_none() {
            return None;
        }
        let (_, command) = self.choose(view)?;
        self.next_glance = now + self.pause_after(view, command);
        Some(command)
    }
}

impl Agent for Heuristic {
    #[inline]
    fn decide(&mut self, view: &View) -> Option<Command> {
        if view.tick() < self.next_glance { None } else { self.glance(view) }
    }

    fn idle_until(&self) -> Ticks {
        self.next_glance
    }
}
