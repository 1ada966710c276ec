//! How a match began, and going back to that.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Agent, Idle, Match, Seat, TimedCommand, later, turns};
use crate::{Battle, BySide, Engine, Position, PositionError, Setup, Side, Ticks};

/// How a match began.
#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "a match holds it behind a pointer")]
pub enum Origin {
    /// From a set-up, which a replay can give.
    Setup(Setup, Position),
    /// From a battle with no known past, such as a redrawn fork.
    Fork(Box<Battle>),
}

/// The moment at which a side's seat was taken. The default is the match's origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bookmark {
    tick: u32,
    /// How many commands that side had given.
    commands: usize,
}

impl Origin {
    /// The first frame.
    ///
    /// # Errors
    /// If the set-up or the position is out of range.
    pub fn battle(&self, engine: &mut Engine) -> Result<Battle, PositionError> {
        match self {
            Self::Setup(setup, position) => engine.start_at(setup, position),
            Self::Fork(battle) => Ok(**battle),
        }
    }

    /// The tick of that frame.
    pub fn tick(&self) -> Ticks {
        match self {
            Self::Setup(_, position) => later(Ticks::ZERO, position.tick),
            Self::Fork(battle) => battle.tick(),
        }
    }
}

impl<A: Agent> Match<A> {
    /// Has both seats give these commands, each at its tick.
    pub fn seat_recorded(&mut self, commands: impl IntoIterator<Item = TimedCommand>) {
        let mut queues = BySide::<VecDeque<_>>::default();
        commands.into_iter().for_each(|timed| queues[timed.side].push_back(timed));
        self.seats = BySide(queues.0.map(|mut queue| {
            queue.make_contiguous().sort_by_key(|timed| timed.tick);
            Seat::Recorded(queue)
        }));
    }

    /// How many recorded commands have not been handed over.
    pub fn recorded_left(&self) -> usize {
        self.seats.0.iter().map(|seat| if let Seat::Recorded(left) = seat { left.len() } else { 0 }).sum()
    }

    /// Hands over the recorded commands of the present frame, without running its tick.
    pub fn hand_over_recorded(&mut self, engine: &Engine) {
        for side in Side::BOTH {
            if let seat @ Seat::Recorded(_) = &mut self.seats[side] {
                turns::take_seat_turn(engine, &mut self.battle, side, seat, Some(&mut self.log), &mut ());
            }
        }
    }

    /// The present moment, for [`Match::reseat`]. A match without an origin takes its present frame as one.
    pub fn bookmark(&mut self, side: Side) -> Bookmark {
        if self.origin.is_none() {
            self.origin = Some(Arc::new(Origin::Fork(self.battle.clone())));
            self.log.commands.clear();
        }
        let commands = self.log.commands.iter().filter(|timed| timed.side == side).count();
        Bookmark { tick: self.battle.tick().0 as u32, commands }
    }

    /// Seats a player as if it had held the seat since a bookmark. Players have no stored form, so this is how a
    /// stored match gets them back: an agent is shown every frame since then, and what it answers is ignored.
    ///
    /// # Errors
    /// If the origin cannot be set up.
    pub fn reseat(
        &mut self,
        engine: &mut Engine,
        side: Side,
        mut seat: Seat<A>,
        since: Bookmark,
    ) -> Result<(), PositionError> {
        let (Some(origin), now) = (self.origin.as_deref(), self.battle.tick()) else {
            self.seats[side] = seat;
            return Ok(());
        };
        let mut past = Match::<Idle>::from(origin.battle(engine)?);
        let first = later(Ticks::ZERO, since.tick).max(past.battle.tick()).min(now);
        match &mut seat {
            Seat::Caller | Seat::Recorded(_) => {}
            Seat::Policy(seat) => {
                let waited = ((now - first).0 as u32).checked_next_multiple_of(seat.settings.ticks_per_step.get());
                seat.next_turn = later(first, waited.unwrap_or(u32::MAX));
            }
            Seat::Agent(agent) => {
                let mut own = 0..;
                let (earlier, rest): (Vec<_>, Vec<_>) = self.log.commands.iter().cloned().partition(|timed| {
                    if timed.side == side { own.next() < Some(since.commands) } else { timed.tick < since.tick }
                });
                past.seat_recorded(earlier);
                past.run_to(engine, first, &mut ());
                past.hand_over_recorded(engine);
                past.seat_recorded(rest);
                past.show_to(engine, agent, side, now);
            }
        }
        self.seats[side] = seat;
        Ok(())
    }
}

impl Match<Idle> {
    fn show_to(&mut self, engine: &mut Engine, agent: &mut impl Agent, side: Side, end: Ticks) {
        while self.battle.tick() < end && !self.is_over() {
            if agent.idle_until() <= self.battle.tick() {
                agent.decide(&engine.view(&self.battle, side));
            }
            self.run_to(engine, agent.idle_until().clamp(self.battle.tick() + Ticks::ONE, end), &mut ());
        }
    }
}
