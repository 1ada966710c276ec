//! A battle that starts in the middle, from what a screen shows.

use derive_more::Display;
use threecrown_cardgen::rows::{Form, ONE_ELIXIR, Traits};
use threecrown_cardgen::{CardId, Cell, Hp, Tables, Ticks};

use crate::state::{DECK, HAND, Player, Slot};
use crate::world::World;
use crate::{Battle, BySide, Elixir, Placement, SetupError, Side, outcome, setup, space};

/// A moment of a match, for [`Engine::start_at`](crate::Engine::start_at). What it leaves out is as at the start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// The ticks that have run.
    pub tick: u32,
    /// Each side's elixir, cards and towers.
    pub sides: BySide<Standing>,
    /// The troops and buildings, oldest first. They are past their arrival, and whatever that does.
    pub units: Vec<Placement>,
}

/// One side of a [`Position`]. Crowns follow from the towers, and a King is awake if it is hurt or a tower has fallen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// Its elixir.
    pub elixir: Option<Elixir>,
    /// Its hand.
    pub hand: Option<[CardId; HAND]>,
    /// The card that enters its hand next. The others follow in the order dealt.
    pub next: Option<CardId>,
    /// The hit points of its towers, in the order of [`Tower::ALL`]. Zero is a fallen tower.
    pub towers: [Option<Hp>; 3],
}

/// One of a side's crown towers.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
#[display(rename_all = "lowercase")]
pub enum Tower {
    /// The King Tower.
    King,
    /// The Princess Tower at low `x`, for either side.
    Left,
    /// The Princess Tower at high `x`.
    Right,
}

impl Tower {
    /// The three of them.
    pub const ALL: [Self; 3] = [Self::King, Self::Left, Self::Right];

    fn slot(self, side: Side) -> Slot {
        if self == Self::King { Slot::king(side) } else { Slot::princess(side, self == Self::Right) }
    }
}

/// A part of a [`Position`]. It displays as its path in a scenario's `start`.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each path says it")]
pub enum Part {
    #[display("tick")]
    Tick,
    #[display("{_0}.elixir")]
    Elixir(Side),
    #[display("{_0}.hand[{_1}]")]
    Hand(Side, usize),
    #[display("{_0}.next")]
    Next(Side),
    #[display("{_0}.towers.{_1}")]
    Tower(Side, Tower),
    #[display("units[{_0}]")]
    Unit(usize),
}

/// Why a battle cannot start from a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    /// The set-up is at fault.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// This part of the position is.
    #[error("{0}: {1}")]
    At(Part, SetupError),
}

fn require(holds: bool, part: Part, cause: SetupError) -> Result<(), PositionError> {
    if holds { Ok(()) } else { Err(PositionError::At(part, cause)) }
}

/// Turns a battle at tick 0 into the position.
pub fn arrange(world: &mut World, position: &Position) -> Result<(), PositionError> {
    let rules = world.rules;
    require(position.tick < rules.full_time.0 as u32, Part::Tick, SetupError::Clock(position.tick, rules.full_time))?;
    world.battle.now = Ticks(position.tick as i16);
    for side in Side::BOTH {
        set_elixir(world.battle, world.tables, side, position.sides[side].elixir)?;
        set_cycle(world.battle, side, &position.sides[side])?;
        set_towers(world, side, position.sides[side].towers)?;
    }
    let is_level = world.battle.crowns(Side::Blue) == world.battle.crowns(Side::Red);
    require(is_level || world.battle.now < rules.regular_time, Part::Tick, SetupError::LeadInOvertime)?;

    for (index, placement) in position.units.iter().enumerate() {
        set_down(world, placement).map_err(|cause| PositionError::At(Part::Unit(index), cause))?;
    }
    space::update_boxes(world);
    world.battle.earlier_boxes = world.battle.boxes;
    Ok(())
}

fn set_elixir(battle: &mut Battle, tables: &Tables, side: Side, elixir: Option<Elixir>) -> Result<(), PositionError> {
    let Some(Elixir(elixir)) = elixir else { return Ok(()) };
    let (part, cap) = (Part::Elixir(side), battle.rules(tables).elixir_cap);
    require(!battle.is_sandbox(), part, SetupError::Sandbox)?;
    require((0..=cap).contains(&elixir), part, SetupError::Elixir(cap / ONE_ELIXIR))?;
    battle.players[side].elixir = elixir;
    Ok(())
}

/// Brings each named card to its place in the cycle. The others keep their order.
fn set_cycle(battle: &mut Battle, side: Side, standing: &Standing) -> Result<(), PositionError> {
    let hand = standing.hand.into_iter().flatten().enumerate().map(|(slot, card)| (Part::Hand(side, slot), card));
    let named: Vec<_> = hand.chain(standing.next.map(|card| (Part::Next(side), card))).collect();
    let is_sandbox = battle.is_sandbox();
    let Player { deck, hand, queue, .. } = &mut battle.players[side];
    let mut cycle = deck.to_vec();
    for &(part, card) in &named {
        require(!is_sandbox, part, SetupError::Sandbox)?;
        require(deck.contains(&card), part, SetupError::NotInDeck)?;
        require(cycle.contains(&card), part, SetupError::AlreadyInHand)?;
        cycle.retain(|&other| other != card);
    }
    let first = if standing.hand.is_some() { 0 } else { HAND };
    cycle.splice(first..first, named.iter().map(|&(_, card)| card));
    hand.copy_from_slice(&cycle[..HAND]);
    queue[..DECK - HAND].copy_from_slice(&cycle[HAND..]);
    Ok(())
}

fn set_towers(world: &mut World, side: Side, towers: [Option<Hp>; 3]) -> Result<(), PositionError> {
    for (tower, hp) in Tower::ALL.into_iter().zip(towers) {
        let (slot, part) = (tower.slot(side), Part::Tower(side, tower));
        let full = world.battle.units.life[slot].max_hp;
        let hp = hp.unwrap_or(full);
        require((Hp::ZERO..=full).contains(&hp), part, SetupError::TowerHitPoints(full))?;
        require(hp > Hp::ZERO || tower != Tower::King, part, SetupError::KingFallen)?;
        world.battle.units.life[slot].hp = hp;
        if hp == Hp::ZERO {
            outcome::award_crown(world, slot);
            world.remove_unit(slot);
        }
        if hp == Hp::ZERO || (tower == Tower::King && hp < full) {
            world.battle.units.sets.asleep.remove(Slot::king(side));
            world.battle.players[side].king_wakes = world.battle.now - Ticks::ONE;
        }
    }
    Ok(())
}

fn set_down(world: &mut World, placement: &Placement) -> Result<(), SetupError> {
    let (&Placement { side, card, kind, at, .. }, arena) = (placement, world.tables.arena());
    if space::tower_kinds(world.tables).any(|tower| tower == kind) {
        return Err(SetupError::TowerAsUnit);
    }
    if !world.battle.is_sandbox() && world.tables.has_card_or_form(card) {
        let player = &mut world.battle.players[side];
        let (card, form) = (world.tables.base(card), world.tables[card].form);
        let is_in_deck = player.deck.contains(&card) && [Form::Base, player.form_of(card)].contains(&form);
        is_in_deck.then(|| player.reveal(card)).ok_or(SetupError::NotInDeck)?;
    }
    let placed = setup::place(world, placement);
    forget_arrival(world);
    placed?;
    if arena.water.has(Cell::of(at)) && !world.tables[kind].is(Traits::FLYING | Traits::CROSSES_WATER) {
        return Err(SetupError::OnWater);
    }
    Ok(())
}

/// Drops what a unit does as it is created, such as a blast: one that is on the board did that earlier.
fn forget_arrival(world: &mut World) {
    world.battle.queue.clear();
    world.battle.shots.clear();
    world.battle.areas.clear();
    world.battle.ledgers.clear();
}
