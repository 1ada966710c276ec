//! Starts battles and steps them.

use std::sync::Arc;

use threecrown_cardgen::{CardId, Cell, Point, Tables};

use crate::event::Log;
use crate::placement::TapMasks;
use crate::position::{self, Position, PositionError};
use crate::world::{Scratch, World};
use crate::{
    Battle, BrokenInvariant, Command, Id, Observer, Placement, Refusal, Refused, RouteQuery, Setup, SetupError, Side,
    View, invariants, plays, setup, tick,
};

/// How an engine trades memory for speed. No result depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning {
    /// How many routes it remembers, at 56 bytes each, rounded up to a power of two. Zero turns that memo off, and the
    /// memo of goal cells and the table of routes too.
    pub memo_routes: u32,
    /// The number of units from which a grid tells its scans for neighbours which slots to skip.
    pub grid_from_units: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { memo_routes: 1 << 18, grid_from_units: 224 }
    }
}

/// Runs battles: the card tables, the tick's buffers, and memos of routes and legal taps. Keep one for each thread, and reuse it.
///
/// Every method that takes a battle panics if the battle was started with other tables.
pub struct Engine {
    tables: Arc<Tables>,
    scratch: Box<Scratch>,
    taps: TapMasks,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// An engine with the built-in cards.
    pub fn new() -> Self {
        Self::with(threecrown_data::tables(), Tuning::default())
    }

    /// An engine with these cards and this tuning.
    pub fn with(tables: Arc<Tables>, tuning: Tuning) -> Self {
        Self { scratch: Box::new(Scratch::new(&tables, tuning)), taps: TapMasks::default(), tables }
    }

    /// The cards, arena and match rules.
    pub fn tables(&self) -> &Arc<Tables> {
        &self.tables
    }

    /// A battle at tick 0.
    ///
    /// # Errors
    /// If a level, the command delay or a card is out of range.
    pub fn start(&mut self, setup: &Setup) -> Result<Battle, SetupError> {
        let mut battle = setup::blank_battle(setup, &self.tables)?;
        setup::raise_towers(&mut self.world(&mut battle, &mut ()), setup)?;
        Ok(battle)
    }

    /// A battle that is already under way.
    ///
    /// # Errors
    /// The first part of the set-up or the position that is out of range, or that no match could have reached.
    pub fn start_at(&mut self, setup: &Setup, position: &Position) -> Result<Battle, PositionError> {
        let mut battle = self.start(setup)?;
        position::arrange(&mut self.world(&mut battle, &mut ()), position)?;
        Ok(battle)
    }

    /// Sets a unit down, outside the rules of play, to build a position. It does not make the hits and units that it
    /// would make in the very tick of its creation.
    ///
    /// # Errors
    /// If the placement is outside the arena or the unit's hit points, or the board is full.
    pub fn place(&mut self, battle: &mut Battle, placement: &Placement) -> Result<Id, SetupError> {
        setup::place(&mut self.world(battle, &mut ()), placement)
    }

    /// What one player can see of a battle.
    pub fn view<'a>(&'a self, battle: &'a Battle, side: Side) -> View<'a> {
        self.admit(battle);
        View::new(battle, &self.tables, &self.taps, side)
    }

    /// Hands over the play of a card: see [`Engine::submit`].
    ///
    /// # Errors
    /// Why the rules refuse it.
    pub fn play(&self, battle: &mut Battle, side: Side, card: CardId, at: impl Into<Point>) -> Result<(), Refusal> {
        self.submit(battle, side, Command::Play { card, at: at.into() })
    }

    /// Hands over a command, which runs in the next tick, or after the battle's command delay.
    ///
    /// All the commands of one tick go in together: Blue's first, and a side's own by the card's id in the game, then
    /// by `x`, then by `y`. One that is legal alone but clashes with another before it, over elixir or a card, is
    /// refused then, and [`Engine::step`] returns it. So the order in which they are handed over changes nothing.
    ///
    /// # Errors
    /// Why the rules refuse it. The battle is then unchanged.
    pub fn submit(&self, battle: &mut Battle, side: Side, command: Command) -> Result<(), Refusal> {
        self.submit_at_level(battle, side, command, None)
    }

    /// The same, with a level of its own for a play in a sandbox.
    ///
    /// # Errors
    /// Why the rules refuse it. The battle is then unchanged.
    pub fn submit_at_level(
        &self,
        battle: &mut Battle,
        side: Side,
        command: Command,
        level: Option<u8>,
    ) -> Result<(), Refusal> {
        self.admit(battle);
        plays::hand_over(battle, &self.tables, side, command, level)
    }

    /// Runs one tick, unless the match is over. Returns the commands that were refused in it.
    #[inline]
    pub fn step(&mut self, battle: &mut Battle, observer: &mut impl Observer) -> &[Refused] {
        self.run(battle, 1, observer)
    }

    /// Runs up to this many ticks, which is faster than stepping. It stops early when the match is over, and after a
    /// tick in which commands were refused, which it returns.
    #[inline]
    pub fn run(&mut self, battle: &mut Battle, ticks: u32, observer: &mut impl Observer) -> &[Refused] {
        self.scratch.refused.clear();
        tick::run(&mut self.world(battle, observer), ticks);
        &self.scratch.refused
    }

    /// Runs this many ticks unobserved, or until the match is over. Returns how many commands were refused in them.
    pub fn advance(&mut self, battle: &mut Battle, ticks: u32) -> usize {
        let (first, mut refused) = (battle.now, 0);
        loop {
            match self.run(battle, ticks - (battle.now - first).0 as u32, &mut ()).len() {
                0 => return refused,
                more => refused += more,
            }
        }
    }

    /// The cells that a ground troop would plan to walk, less the one that it starts in.
    pub fn route(&mut self, query: &RouteQuery) -> Vec<Cell> {
        self.scratch.router.answer(&self.tables, query)
    }

    /// Checks what must hold of every battle between ticks.
    ///
    /// # Errors
    /// The first thing that does not hold, which is a fault in this crate.
    pub fn check(&self, battle: &Battle) -> Result<(), BrokenInvariant> {
        self.admit(battle);
        let unsettled = BrokenInvariant { tick: battle.now.0, rule: "a tick leaves nothing undone in the engine" };
        self.scratch.is_settled().then_some(()).ok_or(unsettled)?;
        invariants::check(battle, &self.tables)
    }

    #[inline]
    pub(crate) fn world<'a>(&'a mut self, battle: &'a mut Battle, observer: &'a mut impl Observer) -> World<'a> {
        self.admit(battle);
        let log = Log::new(observer, battle.now);
        World::new(battle, &self.tables, &mut self.scratch, log)
    }

    #[inline]
    pub(crate) fn admit(&self, battle: &Battle) {
        assert!(
            battle.digest == self.tables.digest(),
            "the battle was started with other card data than this engine's"
        );
    }
}
