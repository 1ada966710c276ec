//! Units by their slots, and sets of them as bitmasks.

use std::array;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};
use threecrown_cardgen::rows::TOWERS;

use crate::{Side, seldom};

/// The length of a column: every value of a [`Slot`], so that indexing needs no check.
pub const SLOTS: usize = 1 << u8::BITS;
const WORDS: usize = SLOTS / 64;

/// A unit's place in the columns. Slot order is creation order. The towers keep theirs; others move down as units die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Slot(pub u8);

impl Slot {
    /// No unit. It is in no set.
    pub const NONE: Self = Self(u8::MAX);

    #[inline]
    pub fn get(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn king(side: Side) -> Self {
        Self(3 * side as u8)
    }

    /// The Princess Tower on the half of high `x`, or the other.
    pub fn princess(side: Side, right: bool) -> Self {
        Self(Self::king(side).0 + 1 + u8::from(right))
    }

    #[inline]
    pub fn is_tower(self) -> bool {
        self.index() < TOWERS
    }

    /// Keeps pointing at the same unit as the unit in `dead` is removed, or at none if that is the one.
    #[inline]
    pub fn outlive(&mut self, dead: Self) {
        let moves_down = self.0 > dead.0 && *self != Self::NONE && !dead.is_tower();
        *self = if *self == dead { Self::NONE } else { Self(self.0 - u8::from(moves_down)) };
    }
}

impl From<Option<Slot>> for Slot {
    #[inline]
    fn from(slot: Option<Slot>) -> Self {
        slot.unwrap_or(Self::NONE)
    }
}

/// A set of units. It iterates in creation order; `a - b` is the units of `a` that are not in `b`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct UnitSet(pub [u64; WORDS]);

impl UnitSet {
    pub const EMPTY: Self = Self([0; WORDS]);
    pub const TOWERS: Self = Self::from_word((1 << TOWERS) - 1);

    /// A set of the first 64 slots.
    #[inline]
    pub const fn from_word(word: u64) -> Self {
        Self([word, 0, 0, 0])
    }

    #[inline]
    pub fn only(slot: Slot) -> Self {
        Self(array::from_fn(|word| u64::from(word == slot.index() / 64) << (slot.0 % 64)))
    }

    /// The slots before this one.
    pub fn before(slot: Slot) -> Self {
        let bits_in = |word: usize| slot.index().saturating_sub(64 * word) as u32;
        Self(array::from_fn(|word| !u64::MAX.unbounded_shl(bits_in(word))))
    }

    #[inline]
    pub fn has(&self, slot: Slot) -> bool {
        self.0[slot.index() / 64] >> (slot.0 % 64) & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, slot: Slot) {
        self.0[slot.index() / 64] |= 1 << (slot.0 % 64);
    }

    #[inline]
    pub fn remove(&mut self, slot: Slot) {
        self.0[slot.index() / 64] &= !(1 << (slot.0 % 64));
    }

    #[inline]
    pub fn set(&mut self, slot: Slot, member: bool) {
        let word = &mut self.0[slot.index() / 64];
        *word = *word & !(1 << (slot.0 % 64)) | u64::from(member) << (slot.0 % 64);
    }

    /// This set if the condition holds, and otherwise none.
    #[inline(always)]
    pub fn when(self, condition: bool) -> Self {
        self & Self([u64::from(condition).wrapping_neg(); WORDS])
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The number of members that are older than a slot. It is quick for a small set.
    #[inline]
    pub fn count_before(&self, slot: Slot) -> usize {
        if slot.0 >= 64 {
            crate::rarely();
            return (*self & Self::before(slot)).len();
        }
        let older = self.0[0] & !(u64::MAX << slot.0);
        if older == 0 { 0 } else { older.count_ones() as usize }
    }

    pub fn youngest(self) -> Option<Slot> {
        let word = self.0.iter().rposition(|&word| word != 0)?;
        Some(Slot((64 * word as u32 + self.0[word].ilog2()) as u8))
    }

    /// A loop over the members that costs next to nothing for a set that is mostly empty.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(Slot)) {
        if seldom!(!self.is_empty()) {
            for slot in self {
                visit(slot);
            }
        }
    }

    /// The members for which `test` holds.
    #[inline(always)]
    pub fn such_that(self, mut test: impl FnMut(Slot) -> bool) -> Self {
        // The first word stays in a register.
        let (mut kept, mut first) = (self, self.0[0]);
        for slot in self {
            let is_kept = test(slot);
            if seldom!(slot.0 >= 64) {
                kept.set(slot, is_kept);
            } else {
                first ^= u64::from(!is_kept) << slot.0;
            }
        }
        kept.0[0] = first;
        kept
    }

    /// Keeps the members in `older`, drops the next slot, and moves the rest down by one.
    #[inline]
    pub fn close_gap(&mut self, older: Self) {
        let carry = |word: usize| self.0.get(word + 1).map_or(0, |next| next << 63);
        let lowered = Self(array::from_fn(|word| self.0[word] >> 1 | carry(word)));
        *self = (*self & older) | (lowered - older);
    }

    /// The same for many sets, on a board with this many slots in use.
    #[inline]
    pub fn close_gaps(sets: &mut [Self], older: Self, slots: usize) {
        for set in sets {
            if slots <= 64 {
                set.0[0] = set.0[0] & older.0[0] | set.0[0] >> 1 & !older.0[0];
            } else {
                set.close_gap(older);
            }
        }
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident, $assign:ident::$assign_method:ident, $combine:expr;)*) => {$(
        impl $operator for UnitSet {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|word| $combine(self.0[word], other.0[word])))
            }
        }

        impl $assign for UnitSet {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

operators! {
    BitAnd::bitand, BitAndAssign::bitand_assign, u64::bitand;
    BitOr::bitor, BitOrAssign::bitor_assign, u64::bitor;
    Sub::sub, SubAssign::sub_assign, |kept: u64, dropped: u64| kept & !dropped;
}

impl FromIterator<Slot> for UnitSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Slot>>(slots: I) -> Self {
        let mut set = Self::EMPTY;
        for slot in slots {
            set.insert(slot);
        }
        set
    }
}

impl IntoIterator for UnitSet {
    type Item = Slot;
    type IntoIter = Slots;

    #[inline(always)]
    fn into_iter(self) -> Slots {
        let Self([word, later @ ..]) = self;
        Slots { word, first: 0, later }
    }
}

/// The slots of a set, in order.
pub struct Slots {
    word: u64,
    /// The slot of that word's lowest bit.
    first: u8,
    later: [u64; WORDS - 1],
}

impl Iterator for Slots {
    type Item = Slot;

    #[inline(always)]
    fn next(&mut self) -> Option<Slot> {
        while self.word == 0 {
            let [second, third, fourth] = self.later;
            if second | third | fourth == 0 {
                return None;
            }
            crate::rarely();
            (self.word, self.later) = (second, [third, fourth, 0]);
            self.first += 64;
        }
        let bit = self.word.trailing_zeros() as u8;
        self.word &= self.word - 1;
        Some(Slot(self.first + bit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn closing_a_gap_renumbers_members_across_words() {
        let members = [0, 7, 63, 64, 65, 127, 128, 200, 254];
        for gap in 0..=254 {
            let mut set: UnitSet = members.map(Slot).into_iter().collect();
            set.close_gap(UnitSet::before(Slot(gap)));

            let expected = members.iter().filter(|&&slot| slot != gap).map(|&slot| Slot(slot - u8::from(slot > gap)));
            assert!(set.into_iter().eq(expected), "gap at {gap}");
        }
    }
}
