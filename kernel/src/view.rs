//! Reading a battle: its units, and what one player can see.

use threecrown_cardgen::rows::ONE_ELIXIR;
use threecrown_cardgen::{CardId, Cell, Hp, Point, StatusKind, Tables, Ticks, UnitKind};

use crate::state::{HAND, Slot};
use crate::{Actor, Battle, Command, Id, Refusal, Side, plays};

/// A living troop, building or tower.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    battle: &'a Battle,
    slot: Slot,
}

impl Battle {
    /// Every living troop, building and tower, oldest first.
    pub fn units(&self) -> impl Iterator<Item = Unit<'_>> {
        self.units.alive().into_iter().map(|slot| Unit { battle: self, slot })
    }

    /// The unit with this id, while it lives.
    pub fn unit(&self, id: Id) -> Option<Unit<'_>> {
        self.units().find(|unit| unit.id() == id)
    }
}

impl<'a> Unit<'a> {
    /// Its id, side, card and level.
    pub fn actor(self) -> Actor {
        self.battle.units.actor(self.slot)
    }

    /// Its number, unique within the battle.
    pub fn id(self) -> Id {
        self.actor().id()
    }

    /// Its side.
    pub fn side(self) -> Side {
        self.actor().side()
    }

    /// Its kind.
    pub fn kind(self) -> UnitKind {
        self.battle.units.identity[self.slot].kind
    }

    /// The name of the card whose play led to it, or "King Tower" or "Princess Tower".
    pub fn card_name(self, tables: &Tables) -> &str {
        match self.actor().card() {
            Some(card) => &tables[tables[card].name],
            None => &tables[tables.arena().sites[self.slot.index()].name],
        }
    }

    /// Its centre.
    pub fn position(self) -> Point {
        self.battle.units.position(self.slot)
    }

    /// Its hit points.
    pub fn hp(self) -> Hp {
        self.battle.units.life[self.slot].hp
    }

    /// Its full hit points.
    pub fn max_hp(self) -> Hp {
        self.battle.units.life[self.slot].max_hp
    }

    /// The hit points of its shield.
    pub fn shield(self) -> Hp {
        self.battle.units.shield(self.slot)
    }

    /// The statuses that it carries.
    pub fn statuses(self) -> impl Iterator<Item = StatusKind> + use<'a> {
        self.battle.statuses[self.battle.statuses.of(self.slot)].iter().map(|status| status.kind)
    }

    /// Whether enemies that attack its layer can target it.
    pub fn is_exposed(self) -> bool {
        self.battle.units.exposed().has(self.slot)
    }

    /// The unit that it is attacking or chasing.
    pub fn target(self) -> Option<Self> {
        self.battle.units.target(self.slot).map(|slot| Self { slot, ..self })
    }

    /// The cells that it has yet to walk.
    pub fn route(self) -> impl Iterator<Item = Cell> + use<> {
        self.battle.units.route[self.slot].cells()
    }

    /// Whether it is a crown tower.
    pub fn is_tower(self) -> bool {
        self.slot.is_tower()
    }

    /// Whether it has yet to act.
    pub fn is_deploying(self) -> bool {
        self.battle.units.sets.deploying.has(self.slot)
    }

    /// Whether it is in its attack.
    pub fn is_attacking(self) -> bool {
        self.battle.units.sets.attacking.has(self.slot)
    }

    /// Whether a status holds it.
    pub fn is_stunned(self) -> bool {
        self.battle.units.sets.by_status.stunned.has(self.slot)
    }

    /// Whether it is in a river jump.
    pub fn is_jumping(self) -> bool {
        self.battle.units.sets.jumping.has(self.slot)
    }
}

impl std::fmt::Debug for Unit<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Point { x, y } = self.position();
        write!(f, "{} #{} at ({x}, {y}) with {} hp", self.side(), self.id(), self.hp())
    }
}

/// An amount of elixir, in units of [`ONE_ELIXIR`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Elixir(pub i32);

impl Elixir {
    /// This many whole elixir.
    pub fn whole(amount: u16) -> Self {
        Self(i32::from(amount) * ONE_ELIXIR)
    }

    /// The amount as the game shows it.
    pub fn as_f64(self) -> f64 {
        f64::from(self.0) / f64::from(ONE_ELIXIR)
    }
}

/// What one player can see of a battle: never the other hand, the order of the queue, or the generator.
#[derive(Clone, Copy)]
pub struct View<'a> {
    battle: &'a Battle,
    tables: &'a Tables,
    side: Side,
}

impl<'a> View<'a> {
    pub(crate) fn new(battle: &'a Battle, tables: &'a Tables, side: Side) -> Self {
        Self { battle, tables, side }
    }

    /// The player.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The cards, arena and match rules.
    pub fn tables(&self) -> &'a Tables {
        self.tables
    }

    /// The number of ticks that have run.
    pub fn tick(&self) -> Ticks {
        self.battle.tick()
    }

    /// The crowns that a side has won.
    pub fn crowns(&self, side: Side) -> u8 {
        self.battle.crowns(side)
    }

    /// The units of both sides.
    pub fn units(&self) -> impl Iterator<Item = Unit<'a>> + use<'a> {
        self.battle.units()
    }

    /// The player's elixir.
    pub fn elixir(&self) -> Elixir {
        Elixir(self.battle.players[self.side].elixir)
    }

    /// The player's four hand slots.
    pub fn hand(&self) -> [Option<CardId>; HAND] {
        self.battle.players[self.side].hand.map(CardId::get)
    }

    /// The card that enters the hand next.
    pub fn next_card(&self) -> Option<CardId> {
        self.battle.players[self.side].queue[0].get()
    }

    /// The cards whose buttons are on the board with a use left.
    pub fn buttons(&self) -> impl Iterator<Item = CardId> + use<'a> {
        let units = &self.battle.units;
        let own = units.sets.side[self.side];
        let usable = units.buttons.iter().filter(move |(slot, button)| own.has(*slot) && button.uses_left > 0);
        usable.map(|(slot, _)| units.actor(slot).card)
    }

    /// Whether the player could play this card now, given a legal point.
    ///
    /// # Errors
    /// Why not.
    pub fn can_play(&self, card: CardId) -> Result<(), Refusal> {
        let anywhere = Command::Play { card, at: Point::ZERO };
        plays::judge_cost(self.battle, self.tables, self.side, anywhere, plays::waiting(self.battle)).map(drop)
    }

    /// Whether the battle would accept this command now.
    ///
    /// # Errors
    /// Why not.
    pub fn check(&self, command: Command) -> Result<(), Refusal> {
        plays::judge(self.battle, self.tables, self.side, command, plays::waiting(self.battle)).map(drop)
    }
}
