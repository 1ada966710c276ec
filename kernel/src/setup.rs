//! How a battle begins.

use bytemuck::Zeroable;
use threecrown_cardgen::rows::TOP_LEVEL;
use threecrown_cardgen::{CardId, Hp, Point, Tables, Ticks, UnitKind};

use crate::spawn::{self, Birth};
use crate::state::{DECK, Player, Slot};
use crate::world::World;
use crate::{Actor, Battle, BySide, Dice, Id, Side, limits, space};

/// Why a battle or a position cannot be set up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum SetupError {
    #[error("a deck has {DECK} cards, not {0}")]
    DeckSize(usize),
    /// It holds the two places, from 0.
    #[error("a deck has {DECK} different cards, and cards {} and {} are the same", .0 + 1, .1 + 1)]
    RepeatedCard(usize, usize),
    #[error("a card or unit belongs to other card data")]
    ForeignCard,
    #[error("the level is {0}; levels run from 1 to {TOP_LEVEL}")]
    Level(u32),
    #[error("the command delay is {0} ticks; the longest is {longest}", longest = limits::COMMAND_DELAY)]
    CommandDelay(u32),
    #[error("the point is outside the arena")]
    OutOfArena,
    #[error("the hit points must be from 1 to {0}")]
    HitPoints(Hp),
    #[error("the board holds at most {} units", limits::UNITS)]
    BoardFull,
}

/// Eight different cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deck([CardId; DECK]);

impl Deck {
    /// The number of cards in a deck.
    pub const SIZE: usize = DECK;

    /// A deck of these cards.
    ///
    /// # Errors
    /// Unless they are eight, and all different.
    pub fn new(cards: &[CardId]) -> Result<Self, SetupError> {
        let cards: [CardId; DECK] = cards.try_into().map_err(|_| SetupError::DeckSize(cards.len()))?;
        for (later, card) in cards.iter().enumerate() {
            if let Some(earlier) = cards[..later].iter().position(|other| other == card) {
                return Err(SetupError::RepeatedCard(earlier, later));
            }
        }
        Ok(Self(cards))
    }

    /// The cards, in the order given.
    pub fn cards(&self) -> [CardId; DECK] {
        self.0
    }
}

/// How a battle begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    decks: Option<BySide<Deck>>,
    dice: Dice,
    level: u32,
    shuffle: bool,
    command_delay: Option<u32>,
}

impl Setup {
    /// The level of tournament play, and the default.
    pub const STANDARD_LEVEL: u32 = 11;

    /// A match between two decks, at level 11 and with seed 0.
    pub fn ladder(blue: Deck, red: Deck) -> Self {
        Self { decks: Some(BySide([blue, red])), ..Self::sandbox() }
    }

    /// A battle in which any card may be played at no cost. Placement rules and the opening lockout still hold.
    pub fn sandbox() -> Self {
        Self { decks: None, dice: Dice::new(0), level: Self::STANDARD_LEVEL, shuffle: true, command_delay: None }
    }

    /// Seeds every random choice.
    pub fn seed(self, seed: u64) -> Self {
        self.dice(Dice::new(seed))
    }

    /// Draws every random choice from these dice.
    pub fn dice(self, dice: Dice) -> Self {
        Self { dice, ..self }
    }

    /// Sets the level of every card and tower, from 1 to 16.
    pub fn level(self, level: u32) -> Self {
        Self { level, ..self }
    }

    /// With `false`, deals each deck in the order given.
    pub fn shuffle(self, shuffle: bool) -> Self {
        Self { shuffle, ..self }
    }

    /// Makes every command wait this many ticks before it runs.
    pub fn command_delay(self, ticks: u32) -> Self {
        Self { command_delay: Some(ticks), ..self }
    }
}

/// A unit to set down, for [`Engine::place`](crate::Engine::place). It has its side's level, and acts at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// Its side.
    pub side: Side,
    /// The card that it is said to come from.
    pub card: CardId,
    /// Its kind.
    pub kind: UnitKind,
    /// Its exact position.
    pub at: Point,
    /// Its hit points, if not all.
    pub hp: Option<Hp>,
}

/// A battle with its players dealt in, and nothing on the board.
pub fn blank_battle(setup: &Setup, tables: &Tables) -> Result<Battle, SetupError> {
    let rules = tables.rules();
    if !(1..=TOP_LEVEL.into()).contains(&setup.level) {
        return Err(SetupError::Level(setup.level));
    }
    let mut battle = Battle::zeroed();
    battle.digest = tables.digest();
    battle.dice = setup.dice;
    battle.sandbox = setup.decks.is_none().into();
    battle.command_delay = match setup.command_delay {
        None => rules.command_delay,
        Some(ticks) if ticks <= limits::COMMAND_DELAY as u32 => Ticks(ticks as i16),
        Some(ticks) => return Err(SetupError::CommandDelay(ticks)),
    };
    let elixir = if battle.is_sandbox() { rules.elixir_cap } else { rules.starting_elixir };
    for side in Side::BOTH {
        battle.players[side] = Player::new(elixir, setup.level as u8);
        let Some(mut cards) = setup.decks.map(|decks| decks[side].cards()) else { continue };
        if !cards.iter().all(|&card| tables.has_card(card)) {
            return Err(SetupError::ForeignCard);
        }
        if setup.shuffle {
            battle.dice.shuffle(&mut cards);
        }
        battle.players[side].deal(cards, tables);
    }
    Ok(battle)
}

pub fn raise_towers(world: &mut World) {
    for (slot, site) in (0..).map(Slot).zip(&world.tables.arena().sites) {
        let side = if slot < Slot::king(Side::Red) { Side::Blue } else { Side::Red };
        spawn::create(world, &Birth::active(maker(world.battle, side, CardId::NONE), site.unit, site.centre));
    }
    world.battle.units.sets.asleep = Side::BOTH.map(Slot::king).into_iter().collect();
    space::update_boxes(world.battle);
    world.battle.earlier_boxes = world.battle.boxes;
}

pub fn place(world: &mut World, &Placement { side, card, kind, at, hp }: &Placement) -> Result<Id, SetupError> {
    if !world.tables.has_card(card) || !world.tables.unit_kinds().any(|known| known == kind) {
        return Err(SetupError::ForeignCard);
    }
    if at != space::confine(at) {
        return Err(SetupError::OutOfArena);
    }
    if world.battle.units.len() == limits::UNITS {
        return Err(SetupError::BoardFull);
    }
    let maker = maker(world.battle, side, card);
    let full = spawn::hitpoints(world.tables, kind, maker);
    let hp = Some(hp.unwrap_or(full)).filter(|hp| (Hp(1)..=full).contains(hp)).ok_or(SetupError::HitPoints(full))?;
    let slot = spawn::create(world, &Birth::active(maker, kind, at)).ok_or(SetupError::BoardFull)?;
    world.battle.units.life[slot].hp = hp;
    Ok(world.battle.units.actor(slot).id)
}

/// Stands for the maker of a unit that nothing made.
fn maker(battle: &Battle, side: Side, card: CardId) -> Actor {
    Actor::new(Id(battle.next_id), side, card, battle.players[side].level)
}
