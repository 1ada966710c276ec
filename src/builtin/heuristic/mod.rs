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
use crate::tactics::{Almanac, Board, Cast, Lane, Place, has_just_acted};
use crate::{Command, Dice, Tables, Ticks, View};

/// The time between glances at the board.
const GLANCE: Ticks = Ticks(10);
/// The longest that it goes without reconsidering a board that looks the same.
const PATIENCE: Ticks = Ticks(30);

/// Plays any deck by rules of thumb. It glances at the board twice a second and, if that has changed, lists its
/// [`Mission`]s by urgency. It stops at the first that has a play, or that needs elixir saved up.
///
/// It allows for the command delay, by playing on the [`Board`] as it will be then.
///
/// A clone goes on exactly as the original would, so it forks with a battle.
#[derive(Clone, Debug, PartialEq)]
pub struct Heuristic {
    almanac: Arc<Almanac>,
    attacks: bool,
    /// The lane that it attacks while the enemy's towers are level.
    favourite: Lane,
    next_glance: Ticks,
    /// The unit count and whole elixir at its last decision, and the tick until which it trusts that decision.
    settled: ((usize, i32), Ticks),
    last_cast: Option<Cast>,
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
        Self { almanac, attacks: true, favourite, next_glance, settled: Default::default(), last_cast: None }
    }

    /// The same agent with no missions but to defend.
    pub fn only_defending(self) -> Self {
        Self { attacks: false, ..self }
    }

    /// The same agent, doing nothing before this tick.
    pub fn resting_until(self, tick: Ticks) -> Self {
        Self { next_glance: tick, ..self }
    }

    /// What it would do if it reconsidered now, and for which mission.
    pub fn choose(&self, view: &View) -> Option<(Mission, Command)> {
        let mut board = Board::empty(view, &self.almanac);
        let turn = Turn::new(&mut board, self.favourite, self.last_cast);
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
        let mut board = Board::empty(view, &self.almanac);
        let turn = Turn::new(&mut board, self.favourite, self.last_cast);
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

    /// Notes a command that is given for it now, and pauses until that shows on the board. Deciding again sooner would
    /// answer a threat twice.
    pub(super) fn note_command(&mut self, view: &View, command: Command) {
        let flight = match command {
            Command::Play { card, at } => {
                let blast = view.quote(card).and_then(|quote| self.almanac[quote.form].blast);
                blast.map_or(Ticks::ZERO, |blast| blast.ticks_to(Place::of(at, view.side())))
            }
            Command::Press { .. } => Ticks::ZERO,
        };
        self.next_glance = view.tick() + GLANCE + flight;
        self.last_cast = Cast::of(view, &self.almanac, command).or(self.last_cast);
    }

    /// The command that it wants to give now. It does not assume that this is given.
    #[inline]
    pub(super) fn propose(&mut self, view: &View) -> Option<Command> {
        if view.tick() < self.next_glance { None } else { self.glance(view) }
    }

    fn glance(&mut self, view: &View) -> Option<Command> {
        let now = view.tick();
        self.next_glance = now + GLANCE;
        let looks = (view.unit_count(), view.spendable_elixir().0 / ONE_ELIXIR);
        let is_settled = looks == self.settled.0 && now < self.settled.1;
        if is_settled || has_just_acted(view) {
            return None;
        }
        self.settled = (looks, now + PATIENCE);
        if view.playable_cards().next().is_none() && view.legal_presses().next().is_none() {
            return None;
        }
        self.choose(view).map(|(_, command)| command)
    }
}

impl Agent for Heuristic {
    #[inline]
    fn decide(&mut self, view: &View) -> Option<Command> {
        self.propose(view).inspect(|&command| self.note_command(view, command))
    }

    fn idle_until(&self) -> Ticks {
        self.next_glance
    }
}
