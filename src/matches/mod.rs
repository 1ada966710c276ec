//! One [`Match`]: a battle, how it began, its commands and its two [`Seat`]s. Scenarios, batches, rollouts,
//! environments and pages all advance one.
//!
//! ```
//! use threecrown::agents::Random;
//! use threecrown::matches::{Match, Seat};
//! use threecrown::{Catalog, Command, Position, Setup, Side, Tile};
//!
//! let cards = Catalog::built_in();
//! let (deck, mut engine) = (cards.deck("Hog 2.6")?, cards.engine());
//! let mut game = Match::start(&mut engine, Setup::ladder(deck, deck).shuffle(false), Position::default())?;
//! game.seat(Side::Red, Seat::Agent(Random::new(7)));
//!
//! game.advance(&mut engine, 100, &mut ())?;
//! game.submit(&engine, Side::Blue, Command::Play { card: cards.card("Hog Rider")?, at: Tile::new(3, 14).centre() })?;
//! game.advance(&mut engine, u32::MAX, &mut ())?;
//! assert!(game.is_over() && game.commands().iter().any(|timed| timed.side == Side::Red));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod divergence;
mod log;
mod origin;
mod policy;
mod runner;
mod seat;
mod settings;
mod trail;
mod turns;

use std::sync::Arc;

pub use agent::{Agent, ForkableAgent, Idle};
pub use divergence::{Divergence, Ending};
use log::Log;
pub use log::{MaskedAction, RefusedPlay, TimedCommand};
pub use origin::{Bookmark, Origin};
pub use policy::{Policy, PolicyError, PolicySettings, consult_policies};
pub(crate) use runner::{Begun, Panic, Runner, Series};
pub(crate) use seat::later;
pub use seat::{PolicySeat, Seat};
pub use settings::{Levels, MatchSettings, UnfitStart};
pub(crate) use trail::Trail;
pub use turns::{likeliest_press, play_for, play_out, take_turn};

use crate::observation::Action;
use crate::{Battle, BySide, Command, Engine, Observer, Position, PositionError, Refusal, Setup, Side, Ticks};

/// A battle, with how it began, the commands that it has been given, and who gives them. Its agents are of type `A`.
#[derive(Clone)]
pub struct Match<A = Box<dyn Agent + Send>> {
    battle: Box<Battle>,
    origin: Option<Arc<Origin>>,
    log: Log,
    seats: BySide<Seat<A>>,
}

/// A battle without an origin has no replay.
impl<A> From<Battle> for Match<A> {
    fn from(battle: Battle) -> Self {
        Self {
            battle: Box::new(battle),
            origin: None,
            log: Log::default(),
            seats: BySide([Seat::Caller, Seat::Caller]),
        }
    }
}

impl<A: Agent> Match<A> {
    /// A match at its first frame, with the caller in both seats.
    ///
    /// # Errors
    /// If the set-up is out of range, or no match could have reached the position.
    pub fn start(engine: &mut Engine, setup: Setup, position: Position) -> Result<Self, PositionError> {
        let battle = engine.start_at(&setup, &position)?;
        // A replay gives a seed, and no seed may give these dice.
        let origin = setup.dice.is_none().then(|| Arc::new(Origin::Setup(setup, position)));
        Ok(Self { origin, ..battle.into() })
    }

    /// A battle joined again to its past, which is taken on trust and not played.
    pub fn with_history(battle: &Battle, origin: Origin, commands: Vec<TimedCommand>) -> Self {
        Self { origin: Some(Arc::new(origin)), log: Log { commands, ..Log::default() }, ..(*battle).into() }
    }

    /// The present frame.
    #[inline]
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// Whether it has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.battle.outcome().is_some()
    }

    /// How it began, if that is known.
    pub fn origin(&self) -> Option<&Origin> {
        self.origin.as_deref()
    }

    /// The commands that the rules accepted, in the order that they were handed over.
    pub fn commands(&self) -> &[TimedCommand] {
        &self.log.commands
    }

    /// The recorded commands that the rules refused, and any that they refused when its turn came to land.
    pub fn refused(&self) -> &[RefusedPlay] {
        &self.log.refused
    }

    /// Where it left the stored match that it was taken from, if it did. Its replays say so, and are never verified.
    pub fn divergence(&self) -> Option<Divergence> {
        self.log.divergence
    }

    /// Has a match that is yet to be played take its checkpoints as it goes. That costs a little on each step, and spares
    /// playing it again whenever it is written as a replay.
    pub fn with_checkpoints(mut self) -> Self {
        let first_frame = self.origin().map(Origin::tick);
        self.log.trail = (first_frame == Some(self.battle.tick())).then(|| Trail::from(&self.battle));
        self
    }

    pub(crate) fn trail(&self) -> Option<&Trail> {
        self.log.trail.as_ref()
    }

    pub(crate) fn set_trail(&mut self, trail: Trail) {
        self.log.trail = Some(trail);
    }

    pub(crate) fn set_divergence(&mut self, divergence: Option<Divergence>) {
        self.log.divergence = divergence;
    }

    /// How many of a policy's actions the rules refused, and took as waits.
    pub fn masked_actions(&self, side: Side) -> u32 {
        self.log.masked_actions[side]
    }

    pub(crate) fn set_masked_actions(&mut self, side: Side, count: u32) {
        self.log.masked_actions[side] = count;
    }

    /// Who gives each side's commands.
    pub fn seats(&self) -> &BySide<Seat<A>> {
        &self.seats
    }

    /// Gives a side to another player, from the present frame, and returns the one that had it.
    pub fn seat(&mut self, side: Side, seat: Seat<A>) -> Seat<A> {
        std::mem::replace(&mut self.seats[side], seat)
    }

    /// A copy with the caller in both seats.
    pub fn unseated<B>(&self) -> Match<B> {
        let log = Log { masked_actions: BySide::default(), ..self.log.clone() };
        Match { origin: self.origin.clone(), log, ..(*self.battle).into() }
    }

    /// Makes this equal to another match, in the memory that it has: see [`Battle::fork_from`].
    pub fn fork_from(&mut self, other: &Self)
    where
        A: Clone,
    {
        self.battle.fork_from(&other.battle);
        self.origin.clone_from(&other.origin);
        self.log.commands.clone_from(&other.log.commands);
        self.log.refused.clone_from(&other.log.refused);
        self.log.masked_actions = other.log.masked_actions;
        self.log.divergence = other.log.divergence;
        self.log.trail.clone_from(&other.log.trail);
        self.seats.clone_from(&other.seats);
    }

    /// Becomes another match, and keeps the memory of its own battle. Allocators reuse freed battles badly, since they
    /// are aligned.
    pub(crate) fn replace(&mut self, mut next: Self) {
        self.battle.fork_from(&next.battle);
        std::mem::swap(&mut self.battle, &mut next.battle);
        *self = next;
    }

    /// Hands over a command, as [`Engine::submit`] does.
    ///
    /// # Errors
    /// Why the rules refuse it.
    pub fn submit(&mut self, engine: &Engine, side: Side, command: Command) -> Result<(), Refusal> {
        self.submit_at_level(engine, side, command, None)
    }

    /// The same, with a level of its own for a play in a sandbox.
    ///
    /// # Errors
    /// Why the rules refuse it.
    pub fn submit_at_level(
        &mut self,
        engine: &Engine,
        side: Side,
        command: Command,
        level: Option<u8>,
    ) -> Result<(), Refusal> {
        let timed = TimedCommand { level, ..TimedCommand::new(self.battle.tick(), side, command) };
        turns::hand_over(engine, &mut self.battle, timed, Some(&mut self.log))
    }

    /// Hands over the command of a numbered action, unless that is a wait.
    ///
    /// # Errors
    /// Why the rules refuse it.
    pub fn act(&mut self, engine: &Engine, side: Side, action: Action) -> Result<(), Refusal> {
        action.command(&engine.view(&self.battle, side))?.map_or(Ok(()), |command| self.submit(engine, side, command))
    }

    /// Runs so many ticks, or until the match is over. Many short calls give the same match as one long one.
    ///
    /// # Errors
    /// If a policy fails. The match then stands at that policy's turn.
    #[inline]
    pub fn advance(
        &mut self,
        engine: &mut Engine,
        ticks: u32,
        observer: &mut impl Observer,
    ) -> Result<(), PolicyError> {
        let until = later(self.battle.tick(), ticks);
        loop {
            self.run_to(engine, until, observer);
            if self.battle.tick() >= until || self.is_over() {
                return Ok(());
            }
            consult_policies(engine, &mut [self])?;
        }
    }

    /// Runs up to a frame or the end of the match. It stops early at a policy's turn, so that [`consult_policies`] can
    /// answer for many matches at once.
    #[inline]
    pub fn run_to(&mut self, engine: &mut Engine, frame: Ticks, observer: &mut impl Observer) {
        turns::run(engine, &mut self.battle, &mut self.seats, Some(&mut self.log), frame, observer);
    }

    fn policy_due(&self, side: Side) -> Option<&PolicySeat> {
        self.seats[side].policy_due(self.battle.tick()).filter(|_| !self.is_over())
    }
}
