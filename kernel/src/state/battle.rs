use std::fmt;

use bytemuck::{Pod, Zeroable};
use threecrown_cardgen::rows::MatchRow;
use threecrown_cardgen::{CellMap, ModeId, Tables, Ticks, UnitKind};

use super::objects::{Areas, Ledgers, Memos, Orders, Queue, Shots, Statuses};
use super::prefetch::{CACHE_LINE, prefetch};
use super::{Actor, Dice, Id, Player, Slot, UnitSet, Units};
use crate::{BySide, Outcome, Side};

macro_rules! battle {
    (
        tables { $($(#[$table_doc:meta])* $table:ident: $table_type:ty,)* }
        values { $($(#[$value_doc:meta])* $value:ident: $value_type:ty $(= $default:ident)?,)* }
    ) => {
        /// The whole state of a battle, as one plain value. An [`Engine`](crate::Engine) starts and steps it.
        ///
        /// Copying it copies every slot; [`Battle::fork_from`] copies only those in use, and is several times faster.
        /// Two battles are equal when all their live state is.
        #[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
        #[repr(C, align(64))]
        pub struct Battle {
            $($(#[$table_doc])* pub(crate) $table: $table_type,)*
            $($(#[$value_doc])* pub(crate) $value: $value_type,)*
            padding: [u8; (0 $(+ size_of::<$table_type>())* $(+ size_of::<$value_type>())*).wrapping_neg() % CACHE_LINE],
        }

        stored_battle!($($table: $table_type,)* $($value: $value_type $(= $default)?,)*);

        impl Battle {
            /// Makes this battle equal to `other`.
            pub fn fork_from(&mut self, other: &Self) {
                $(self.$table.copy_from(&other.$table);)*
                $(self.$value = other.$value;)*
            }

            /// Has the processor start to fetch what the next ticks are likely to need, and returns at once. When
            /// stepping many battles in turn, call it on the next one before stepping the present one.
            pub fn prefetch(&self) {
                $(self.$table.prefetch();)*
                $(prefetch(&self.$value, size_of::<$value_type>());)*
            }
        }
    };
}

battle! {
    tables {
        units: Units,
        shots: Shots,
        areas: Areas,
        statuses: Statuses,
        queue: Queue,
        orders: Orders,
        memos: Memos,
        ledgers: Ledgers,
    }
    values {
        /// The cells in the boxes of buildings and towers.
        boxes: CellMap,
        /// Those cells before the latest change of buildings.
        earlier_boxes: CellMap,
        dice: Dice,
        /// The digest of the tables that the battle was started with.
        digest: u64,
        players: BySide<Player>,
        next_id: u32,
        overflows: u32,
        /// Ticks run so far, which is also the number of the next one.
        now: Ticks,
        command_delay: Ticks,
        mode: ModeId = default,
        /// Whether any card may be played, at no cost.
        sandbox: u8,
        /// An `Outcome`, or zero while the match is undecided.
        outcome: u8,
    }
}

impl Battle {
    /// The number of ticks that have run.
    #[inline]
    pub fn tick(&self) -> Ticks {
        self.now
    }

    /// How the match ended, once it has.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::from_byte(self.outcome)
    }

    /// The mode that it is played in.
    pub fn mode(&self) -> ModeId {
        self.mode
    }

    /// Whether it was started with these tables.
    pub fn is_of(&self, tables: &Tables) -> bool {
        self.digest == tables.digest()
    }

    /// The figures of its mode.
    #[inline]
    pub fn rules<'a>(&self, tables: &'a Tables) -> &'a MatchRow {
        &tables[self.mode]
    }

    /// The unit that mans a side's Princess Towers, standing or not.
    pub fn tower_troop(&self, side: Side) -> UnitKind {
        self.units.identity[Slot::princess(side, false)].kind
    }

    /// The crowns that a side has won.
    pub fn crowns(&self, side: Side) -> u8 {
        self.players[side].crowns
    }

    /// The hit points of a side's standing towers together.
    pub fn tower_hp(&self, side: Side) -> i32 {
        let towers = self.units.towers() & self.units.sets.side[side];
        towers.into_iter().map(|tower| i32::from(self.units.life[tower].hp.0)).sum()
    }

    /// From a command being handed over until it runs.
    pub fn command_delay(&self) -> Ticks {
        self.command_delay
    }

    /// How many things were not created for lack of room (see [`limits`](crate::limits)). Above zero, the battle has
    /// parted from the game's rules.
    pub fn overflows(&self) -> u32 {
        self.overflows
    }

    /// Replaces the generator that later random draws come from.
    pub fn set_dice(&mut self, dice: Dice) {
        self.dice = dice;
    }

    #[inline]
    pub(crate) fn is_sandbox(&self) -> bool {
        self.sandbox != 0
    }

    #[inline]
    pub(crate) fn fresh_id(&mut self) -> Id {
        self.next_id += 1;
        Id(self.next_id - 1)
    }

    /// A new actor with its maker's side, card and level.
    #[inline]
    pub(crate) fn offspring(&mut self, mut maker: Actor) -> Actor {
        maker.id = self.fresh_id();
        maker
    }

    /// Counts the overflow, if there was no room.
    #[inline]
    pub(crate) fn fitted<T, Full>(&mut self, attempt: Result<T, Full>) -> Option<T> {
        self.overflows = self.overflows.saturating_add(attempt.is_err().into());
        attempt.ok()
    }

    /// Takes a unit off the board, with no death effects. Younger units move down a slot.
    pub(crate) fn remove_unit(&mut self, dead: Slot) {
        if self.units.sets.buildings.has(dead) {
            self.players[self.units.side(dead)].buildings_changed = 1;
        }
        self.units.remove(dead);
        let shots = self.shots.iter_mut().flat_map(|shot| [&mut shot.target, &mut shot.shooter]);
        let areas = self.areas.iter_mut().flat_map(|area| [&mut area.anchor, &mut area.partner]);
        let queue = self.queue.iter_mut().flat_map(|delayed| [&mut delayed.holder, &mut delayed.other]);
        let memos = self.memos.iter_mut().flat_map(|memo| [&mut memo.holder, &mut memo.aim]);
        shots.chain(areas).chain(queue).chain(memos).for_each(|slot| slot.outlive(dead));
        self.memos.retain(|memo| memo.holder != Slot::NONE);
        for ledger in self.ledgers.iter_mut().filter(|_| !dead.is_tower()) {
            ledger.taken.close_gap(UnitSet::before(dead));
        }
        self.statuses.retain(|status| {
            status.carrier.outlive(dead);
            status.carrier != Slot::NONE
        });
    }
}

impl fmt::Debug for Battle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Battle")
            .field("tick", &self.now)
            .field("outcome", &self.outcome())
            .field("units", &self.units().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_battle_is_under_40_kilobytes() {
        assert!(size_of::<super::Battle>() < 40 * 1024, "{} bytes", size_of::<super::Battle>());
    }
}
