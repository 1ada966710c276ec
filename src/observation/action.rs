//! Commands as numbers, which mean the same in both seats.

use arrayvec::ArrayVec;

use super::ObservationError;
use crate::{ARENA, CardId, Command, Deck, DeckCard, Point, Refusal, Side, Tile, View};

/// What a player does in one step. Tiles are in the player's own frame: the arena as it is for Blue, and turned half
/// round for Red.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Action {
    /// Nothing. Its number is 0.
    #[default]
    Wait,
    /// Plays a card of the hand. Its number is `1 + 576 * slot + 18 * row + column`.
    Play {
        /// The card's slot, from 0 to 3.
        slot: u8,
        /// The tile.
        tile: Tile,
    },
    /// Presses the first or the second of the deck's buttons. Its number is 2305 or 2306.
    Press(u8),
}

impl Action {
    /// The slots of a hand.
    pub const SLOTS: usize = 4;
    /// The most buttons that a deck may have.
    pub const BUTTONS: usize = 2;
    /// How many actions there are.
    pub const COUNT: usize = Self::FIRST_PRESS + Self::BUTTONS;
    const FIRST_PRESS: usize = 1 + Self::SLOTS * Tile::COUNT;

    /// The action with this number.
    ///
    /// # Errors
    /// If there is none.
    pub fn numbered(number: i64) -> Result<Self, ObservationError> {
        match usize::try_from(number) {
            Ok(0) => Ok(Self::Wait),
            Ok(number @ ..Self::FIRST_PRESS) => Ok(Self::Play {
                slot: ((number - 1) / Tile::COUNT) as u8,
                tile: Tile::from_index((number - 1) % Tile::COUNT),
            }),
            Ok(number @ ..Self::COUNT) => Ok(Self::Press((number - Self::FIRST_PRESS) as u8)),
            _ => Err(ObservationError::NoSuchAction(number)),
        }
    }

    /// Its number.
    pub fn number(self) -> usize {
        match self {
            Self::Wait => 0,
            Self::Play { slot, tile: Tile { column, row } } => {
                1 + usize::from(slot) * Tile::COUNT + usize::from(row) * Tile::COLUMNS + usize::from(column)
            }
            Self::Press(button) => Self::FIRST_PRESS + usize::from(button),
        }
    }

    /// The action that gives a command, or plays on the same tile. There is none for a card that the player lacks.
    pub fn of(command: Command, view: &View) -> Option<Self> {
        match command {
            Command::Play { card, at } => Some(Self::Play {
                slot: view.hand().iter().position(|&held| held == Some(card))? as u8,
                tile: Tile::of(framed(at, view.side())),
            }),
            Command::Press { card } => Some(Self::Press(buttons(view).iter().position(|&own| own == card)? as u8)),
        }
    }

    /// The command that it gives now, which the rules have yet to judge, or none for waiting.
    ///
    /// # Errors
    /// If its slot is empty, or the deck has no such button.
    pub fn command(self, view: &View) -> Result<Option<Command>, Refusal> {
        match self {
            Self::Wait => Ok(None),
            Self::Play { slot, tile } => {
                let card = view.hand().get(usize::from(slot)).copied().flatten().ok_or(Refusal::NotInHand)?;
                Ok(Some(Command::Play { card, at: framed(tile.centre(), view.side()) }))
            }
            Self::Press(button) => {
                Ok(Some(Command::Press { card: *buttons(view).get(usize::from(button)).ok_or(Refusal::NoButton)? }))
            }
        }
    }

    /// For each action, 1 if the rules would accept it now.
    pub fn mask(view: &View) -> Vec<i8> {
        let mut mask = vec![0; Self::COUNT];
        Self::mark_legal(view, &mut mask);
        mask
    }

    /// Sets the entry of each action that the rules would accept, in a mask of zeros.
    pub(crate) fn mark_legal(view: &View, mask: &mut [i8]) {
        Self::mark_legal_with(view, &buttons(view), mask);
    }

    /// The same, for a caller that has the player's [`buttons`] already.
    pub(super) fn mark_legal_with(view: &View, buttons: &[CardId], mask: &mut [i8]) {
        let (waits_and_plays, presses) = mask.split_at_mut(Self::FIRST_PRESS);
        waits_and_plays[0] = 1;
        for (card, marks) in view.hand().into_iter().zip(waits_and_plays[1..].chunks_exact_mut(Tile::COUNT)) {
            let Some(tiles) = card.map(|card| view.legal_tiles(card)).filter(|tiles| !tiles.is_empty()) else {
                continue;
            };
            let rows = marks.as_chunks_mut().0.iter_mut();
            if view.side() == Side::Blue {
                rows.zip(tiles.rows()).for_each(|(row, &bits)| mark_row(row, bits));
            } else {
                let turned = |bits: u32| bits.reverse_bits() >> (u32::BITS - Tile::COLUMNS as u32);
                rows.zip(tiles.rows().iter().rev()).for_each(|(row, &bits)| mark_row(row, turned(bits)));
            }
        }
        for (&card, mark) in buttons.iter().zip(presses) {
            *mark = view.check(Command::Press { card }).is_ok().into();
        }
    }
}

/// Sets a mark for each bit of a row of tiles. A table gives half a row at once, several times faster than bit by bit.
#[inline]
fn mark_row(row: &mut [i8; Tile::COLUMNS], bits: u32) {
    const HALF: usize = Tile::COLUMNS / 2;
    static MARKS: [[i8; HALF]; 1 << HALF] = {
        let (mut marks, mut entry) = ([[0; HALF]; 1 << HALF], 0);
        while entry < HALF << HALF {
            let (bits, column) = (entry / HALF, entry % HALF);
            marks[bits][column] = (bits >> column & 1) as i8;
            entry += 1;
        }
        marks
    };
    row[..HALF].copy_from_slice(&MARKS[bits as usize % MARKS.len()]);
    row[HALF..].copy_from_slice(&MARKS[(bits as usize >> HALF) % MARKS.len()]);
}

/// The player's champions and heroes, in the order of their numbers. A sandbox has no deck, and so has those on the board.
pub(super) fn buttons(view: &View) -> ArrayVec<CardId, { Action::BUTTONS }> {
    let tables = view.tables();
    let has_button = |&DeckCard { card, form, .. }: &DeckCard| {
        tables.in_form(card, form).is_some_and(|form| tables[form].button_holder.get().is_some())
    };
    let mut cards: ArrayVec<_, { Deck::SIZE }> = if view.is_sandbox() {
        view.buttons().take(Deck::SIZE).collect()
    } else {
        view.deck_cards().filter(has_button).map(|own| own.card).collect()
    };
    cards.sort_unstable_by_key(|&card| tables.card_number(card));
    cards.into_iter().take(Action::BUTTONS).collect()
}

/// A point of the arena in a player's own frame, or the other way round.
pub(super) fn framed(point: Point, side: Side) -> Point {
    if side == Side::Blue { point } else { ARENA - point }
}
