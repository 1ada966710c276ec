//! How a battle begins.

use bytemuck::Zeroable;
use threecrown_cardgen::rows::{CardFlags, Form, TOP_LEVEL};
use threecrown_cardgen::{CardId, Hp, ModeId, Point, Tables, Ticks, UnitKind};

use crate::deck::keep_late_cards_back;
use crate::spawn::{self, Birth};
use crate::state::{DECK, HAND, Player, Slot, UnitSet};
use crate::world::World;
use crate::{Actor, Battle, BySide, Deck, Dice, Id, Side, limits, space};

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
    #[error("a card, unit or mode belongs to other card data")]
    ForeignCard,
    #[error("a card has no {0}")]
    NoSuchForm(Form),
    #[error(
        "a deck's special slots hold 2 evolutions, 2 heroes or champions, and 3 in all; this one has {evolutions} and {heroes}"
    )]
    SpecialSlots { evolutions: usize, heroes: usize },
    #[error("that unit is no tower troop")]
    NoTowerTroop,
    #[error("the level is {0}; levels run from 1 to {TOP_LEVEL}")]
    Level(u32),
    #[error("the command delay is {0} ticks; the longest is {longest}", longest = limits::COMMAND_DELAY)]
    CommandDelay(u32),
    #[error("the point is outside the arena")]
    OutOfArena,
    #[error("the hit points must be from 1 to {0}")]
    HitPoints(Hp),
    #[error("the tick is {0}; a position lies before the tiebreak, which begins at tick {1}")]
    Clock(u32, Ticks),
    #[error("the elixir must be from 0 to {0}")]
    Elixir(i32),
    #[error("a sandbox has no hands, and its elixir is always full; give decks")]
    Sandbox,
    #[error("the card is not in that side's deck")]
    NotInDeck,
    #[error("the card is in the hand already")]
    AlreadyInHand,
    #[error("the hit points must be from 0, for a fallen tower, to {0}")]
    TowerHitPoints(Hp),
    #[error("with the King Tower fallen, the match would be over")]
    KingFallen,
    #[error("in overtime, a lead in crowns would have ended the match")]
    LeadInOvertime,
    #[error("crown towers stand only on their own sites")]
    TowerAsUnit,
    #[error("the point is on water, where this unit cannot stand")]
    OnWater,
    #[error("the board holds at most {} units", limits::UNITS)]
    BoardFull,
}

pub fn checked_level(level: u32) -> Result<u8, SetupError> {
    u8::try_from(level).ok().filter(|level| (1..=TOP_LEVEL).contains(level)).ok_or(SetupError::Level(level))
}

/// How a battle begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The two decks, unless it is a sandbox.
    pub decks: Option<BySide<Deck>>,
    /// The seed of every random choice.
    pub seed: u64,
    /// Dice that take the place of the seed's.
    pub dice: Option<Dice>,
    /// The level of every card and tower that has none of its own.
    pub level: u32,
    /// The level of each side's towers, if they have their own.
    pub tower_levels: BySide<Option<u32>>,
    /// The level of each King Tower, if it is not that of its side's other towers.
    pub king_levels: BySide<Option<u32>>,
    /// Each side's tower troop, if not the usual one.
    pub tower_troops: BySide<Option<UnitKind>>,
    /// The mode.
    pub mode: ModeId,
    /// Whether the decks are shuffled before the deal.
    pub shuffle: bool,
    /// The ticks that a command waits, if not those of the mode.
    pub command_delay: Option<u32>,
}

impl Setup {
    /// The level of tournament play, and the default.
    pub const STANDARD_LEVEL: u32 = 11;

    /// A match between two decks, at level 11 and with seed 0.
    pub fn ladder(blue: Deck, red: Deck) -> Self {
        let tower_levels = BySide([blue, red].map(|deck| deck.tower_level().map(u32::from)));
        let king_levels = BySide([blue, red].map(|deck| deck.king_level().map(u32::from)));
        let tower_troops = BySide([blue, red].map(|deck| deck.tower_troop()));
        Self { decks: Some(BySide([blue, red])), tower_levels, king_levels, tower_troops, ..Self::sandbox() }
    }

    /// A battle in which any card may be played at no cost. Placement rules and the opening lockout still hold.
    pub fn sandbox() -> Self {
        Self {
            decks: None,
            seed: 0,
            dice: None,
            level: Self::STANDARD_LEVEL,
            tower_levels: BySide::default(),
            king_levels: BySide::default(),
            tower_troops: BySide::default(),
            mode: ModeId::default(),
            shuffle: true,
            command_delay: None,
        }
    }

    /// Seeds every random choice.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, dice: None, ..self }
    }

    /// Draws every random choice from these dice.
    pub fn dice(self, dice: Dice) -> Self {
        Self { dice: Some(dice), ..self }
    }

    /// Sets the level, from 1 to 16, of every card and tower that has none of its own.
    pub fn level(self, level: u32) -> Self {
        Self { level, ..self }
    }

    /// Sets the level of one side's towers.
    pub fn tower_level(mut self, side: Side, level: u32) -> Self {
        (self.tower_levels[side], self.king_levels[side]) = (Some(level), None);
        self
    }

    /// Has one of [`Tables::tower_troops`] man a side's Princess Towers.
    pub fn tower_troop(mut self, side: Side, troop: UnitKind) -> Self {
        self.tower_troops[side] = Some(troop);
        self
    }

    /// Plays in one of [`Tables::modes`].
    pub fn mode(self, mode: ModeId) -> Self {
        Self { mode, ..self }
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

/// A unit to set down, for [`Engine::place`](crate::Engine::place). It acts at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// Its side.
    pub side: Side,
    /// The card, or the form of a card, that it is said to come from.
    pub card: CardId,
    /// Its kind.
    pub kind: UnitKind,
    /// Its exact position.
    pub at: Point,
    /// Its hit points, if not all.
    pub hp: Option<Hp>,
    /// Its level, if not that of its side's card.
    pub level: Option<u32>,
}

/// A battle with its players dealt in, and nothing on the board.
pub fn blank_battle(setup: &Setup, tables: &Tables) -> Result<Battle, SetupError> {
    let mode = tables.modes().find(|&mode| mode == setup.mode).ok_or(SetupError::ForeignCard)?;
    let rules = &tables[mode];
    let level = checked_level(setup.level)?;
    let mut battle = Battle::zeroed();
    battle.digest = tables.digest();
    battle.dice = setup.dice.unwrap_or_else(|| Dice::new(setup.seed));
    battle.mode = mode;
    battle.sandbox = setup.decks.is_none().into();
    battle.command_delay = match setup.command_delay {
        None => rules.command_delay,
        Some(ticks) if ticks <= limits::COMMAND_DELAY as u32 => Ticks(ticks as i16),
        Some(ticks) => return Err(SetupError::CommandDelay(ticks)),
    };
    let elixir = if battle.is_sandbox() { rules.elixir_cap } else { rules.starting_elixir };
    for side in Side::BOTH {
        battle.players[side] = Player::new(elixir, level);
        let Some(deck) = setup.decks.map(|decks| decks[side]) else { continue };
        deck.check_cards(tables)?;
        let mut cards = deck.cards();
        if setup.shuffle {
            battle.dice.shuffle(&mut cards);
            // A card that is dealt late is as likely to be at any place in the queue.
            let is_late = |card: &CardId| tables[*card].flags.contains(CardFlags::DEALT_LATE);
            if cards[..HAND].iter().any(is_late) {
                keep_late_cards_back(&mut cards, tables);
                battle.dice.shuffle(&mut cards[HAND..]);
            }
        }
        let player = &mut battle.players[side];
        player.deal(cards, tables);
        player.levels = player.deck.map(|card| deck.level(card).unwrap_or(level));
        player.forms = player.deck.map(|card| deck.form(card) as u8);
    }
    Ok(battle)
}

pub fn raise_towers(world: &mut World, setup: &Setup) -> Result<(), SetupError> {
    for (slot, site) in (0..).map(Slot).zip(&world.tables.arena().sites) {
        let side = if slot < Slot::king(Side::Red) { Side::Blue } else { Side::Red };
        let level = setup.king_levels[side].filter(|_| slot == Slot::king(side)).or(setup.tower_levels[side]);
        let maker = maker(world.battle, side, CardId::NONE, level.or(Some(setup.level)))?;
        let troop = setup.tower_troops[side].filter(|_| slot != Slot::king(side));
        if troop.is_some_and(|kind| !world.tables.tower_troops().iter().any(|known| known.unit == kind)) {
            return Err(SetupError::NoTowerTroop);
        }
        create_between_ticks(world, &Birth::active(maker, troop.unwrap_or(site.unit), site.centre));
    }
    world.battle.units.sets.asleep = Side::BOTH.map(Slot::king).into_iter().collect();
    space::update_boxes(world);
    world.battle.earlier_boxes = world.battle.boxes;
    Ok(())
}

pub fn place(world: &mut World, &Placement { side, card, kind, at, hp, level }: &Placement) -> Result<Id, SetupError> {
    if !world.tables.has_card_or_form(card) || !world.tables.unit_kinds().any(|known| known == kind) {
        return Err(SetupError::ForeignCard);
    }
    if at != space::confine(at) {
        return Err(SetupError::OutOfArena);
    }
    if world.battle.units.len() == limits::UNITS {
        return Err(SetupError::BoardFull);
    }
    let maker = maker(world.battle, side, world.tables.base(card), level)?.in_form(world.tables[card].form);
    let full = spawn::hitpoints(world.tables, kind, maker);
    let hp = Some(hp.unwrap_or(full)).filter(|hp| (Hp(1)..=full).contains(hp)).ok_or(SetupError::HitPoints(full))?;
    let slot = create_between_ticks(world, &Birth::active(maker, kind, at)).ok_or(SetupError::BoardFull)?;
    world.battle.units.life[slot].hp = hp;
    Ok(world.battle.units.actor(slot).id)
}

/// No phase follows to carry out the hits, births and exits that the unit asks for. Left in the engine, they would reach
/// whichever battle it stepped next.
fn create_between_ticks(world: &mut World, birth: &Birth) -> Option<Slot> {
    let slot = spawn::create(world, birth);
    world.scratch.hits.clear();
    world.scratch.births.clear();
    (world.scratch.vanishing, world.scratch.distracted) = (UnitSet::EMPTY, UnitSet::EMPTY);
    slot
}

/// Stands for the maker of a unit that nothing made.
fn maker(battle: &Battle, side: Side, card: CardId, level: Option<u32>) -> Result<Actor, SetupError> {
    let level = level.map_or(Ok(battle.players[side].level_of(card)), checked_level)?;
    Ok(Actor::new(Id(battle.next_id), side, card, level))
}
