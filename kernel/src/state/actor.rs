use bytemuck::{Pod, Zeroable};
use derive_more::Display;
use threecrown_cardgen::CardId;
use threecrown_cardgen::rows::Form;

use crate::Side;

/// The number of a play, unit, shot or area. It is unique within a battle, and rises with each creation.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[repr(transparent)]
pub struct Id(pub u32);

/// Something that acts in a battle: a play, unit, shot or area. What it makes inherits its side, card, form and level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Actor {
    pub(crate) id: Id,
    pub(crate) card: CardId,
    pub(crate) level: u8,
    /// From the lowest bit: its side, `COPY`, its form, and the number of its play.
    marks: u8,
}

const COPY: u8 = 2;
const FORM_SHIFT: u8 = 2;
const FORM: u8 = 3 << FORM_SHIFT;
const PLAY_SHIFT: u8 = 4;

impl Actor {
    /// A side's plays are numbered modulo this. What one play puts down is seldom still there so many plays later.
    pub(crate) const PLAY_NUMBERS: u8 = 1 << (8 - PLAY_SHIFT);

    /// The same actor as a copy. All that a copy makes is one too.
    pub(crate) fn into_copy(self) -> Self {
        Self { marks: self.marks | COPY, ..self }
    }

    pub(crate) fn at_level(self, level: u8) -> Self {
        Self { level, ..self }
    }

    /// Whether it is a copy, or comes from one. Such units have one hit point.
    pub fn is_copy(self) -> bool {
        self.marks & COPY != 0
    }

    pub(crate) fn in_form(self, form: Form) -> Self {
        Self { marks: (self.marks & !FORM) | ((form as u8) << FORM_SHIFT), ..self }
    }

    pub(crate) fn of_play(self, number: u8) -> Self {
        Self { marks: (self.marks % (1 << PLAY_SHIFT)) | (number << PLAY_SHIFT), ..self }
    }

    pub(crate) fn play_number(self) -> u8 {
        self.marks >> PLAY_SHIFT
    }

    pub(crate) fn shares_play_with(self, other: Self) -> bool {
        (self.side(), self.card, self.play_number()) == (other.side(), other.card, other.play_number())
    }

    /// The form in which its card was played.
    pub fn form(self) -> Form {
        Form::ALL[usize::from((self.marks & FORM) >> FORM_SHIFT)]
    }

    pub(crate) fn new(id: Id, side: Side, card: CardId, level: u8) -> Self {
        Self { id, card, level, marks: side as u8 }
    }

    /// Its number.
    pub fn id(self) -> Id {
        self.id
    }

    /// Its side.
    #[inline]
    pub fn side(self) -> Side {
        Side::from_byte(self.marks & 1)
    }

    /// The card whose play led to it. Crown towers and their shots have none.
    pub fn card(self) -> Option<CardId> {
        self.card.get()
    }

    /// Its level.
    pub fn level(self) -> u8 {
        self.level
    }
}
