//! The permanent numbers of cards and kinds of unit.
//!
//! An id is a row's place in a sorted table, so a new record moves the ids after it. A number never moves, which is
//! what a trained model needs. No battle depends on the numbers, so the digest leaves them out.

use std::borrow::Cow;

use crate::{CardId, Tables, UnitKind};

/// The numbers of one table's rows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Numbers {
    pub by_row: Cow<'static, [i16]>,
    /// The row of each number, from 0. It is `u16::MAX`, an id's `NONE`, where no row has the number.
    pub rows: Cow<'static, [u16]>,
}

impl Numbers {
    #[cfg(feature = "compile")]
    pub fn new(by_row: Vec<i16>, highest: i16) -> Self {
        let mut rows = vec![u16::MAX; highest as usize + 1];
        for (&number, row) in by_row.iter().zip(0..) {
            rows[number as usize] = row;
        }
        Self { by_row: by_row.into(), rows: rows.into() }
    }
}

impl Tables {
    /// A card's permanent number, from 1. A variant has that of its card.
    #[inline]
    pub fn card_number(&self, card: CardId) -> i16 {
        self.card_numbers.by_row[self.base(card).index()]
    }

    /// A kind of unit's permanent number, from 1.
    #[inline]
    pub fn unit_number(&self, kind: UnitKind) -> i16 {
        self.unit_numbers.by_row[kind.index()]
    }

    /// The card of each number, from 0. There is none for 0, or for the number of a card that was removed.
    pub fn cards_by_number(&self) -> impl Iterator<Item = Option<CardId>> {
        self.card_numbers.rows.iter().map(|&row| CardId(row).get())
    }

    /// The kind of unit of each number, in the same way.
    pub fn units_by_number(&self) -> impl Iterator<Item = Option<UnitKind>> {
        self.unit_numbers.rows.iter().map(|&row| UnitKind(row).get())
    }

    /// Whether these have the same rows as `other`, the same numbers and the same sources. The digest tells only the first.
    pub fn is_same_as(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (self.digest, &self.card_numbers, &self.unit_numbers, &self.provenance)
                == (other.digest, &other.card_numbers, &other.unit_numbers, &other.provenance)
    }
}
