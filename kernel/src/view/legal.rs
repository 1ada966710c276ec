//! The commands that a player may give.

use std::iter;
use std::ops::BitAnd;

use threecrown_cardgen::{CardId, Point, Tile};

use super::View;
use crate::{Command, placement};

/// A set of tiles: a word for each row, a bit for each column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileSet([u32; Tile::ROWS]);

impl TileSet {
    /// No tiles.
    pub const EMPTY: Self = Self([0; Tile::ROWS]);

    /// Each row's word, from Blue's end. Bit 0 is the column at low `x`.
    pub fn rows(&self) -> &[u32; Tile::ROWS] {
        &self.0
    }

    /// Whether it holds this tile.
    pub fn has(&self, tile: Tile) -> bool {
        let row = self.0.get(usize::from(tile.row));
        row.and_then(|row| row.checked_shr(tile.column.into())).is_some_and(|bits| bits & 1 != 0)
    }

    /// How many tiles it holds.
    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    /// Its tiles, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Tile> + use<> {
        (0..).zip(self.0).flat_map(|(row, mut bits)| {
            iter::from_fn(move || {
                let column = (bits != 0).then(|| bits.trailing_zeros() as u8)?;
                bits &= bits - 1;
                Some(Tile::new(column, row))
            })
        })
    }

    /// The tile whose centre is nearest a point of the arena, and of equals the first.
    pub fn nearest(&self, point: Point) -> Option<Tile> {
        let point = crate::space::confine(point);
        Some(Tile::of(point))
            .filter(|&tile| self.has(tile))
            .or_else(|| self.iter().min_by_key(|tile| (tile.centre() - point).length_squared()))
    }
}

impl BitAnd for TileSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

/// Tiles outside the arena are left out.
impl FromIterator<Tile> for TileSet {
    fn from_iter<Tiles: IntoIterator<Item = Tile>>(tiles: Tiles) -> Self {
        let is_inside = |tile: &Tile| usize::from(tile.column) < Tile::COLUMNS && usize::from(tile.row) < Tile::ROWS;
        let mut set = Self::EMPTY;
        tiles.into_iter().filter(is_inside).for_each(|tile| set.0[usize::from(tile.row)] |= 1 << tile.column);
        set
    }
}

impl<'a> View<'a> {
    /// The tiles at whose centres the player could play this card now. There are none if it is not in the hand, or
    /// costs too much.
    pub fn legal_tiles(&self, card: CardId) -> TileSet {
        if self.can_play(card).is_ok() { self.open_tiles(card) } else { TileSet::EMPTY }
    }

    /// The same for a card of the hand, whether or not the player can play it yet.
    pub fn open_tiles(&self, card: CardId) -> TileSet {
        self.quote(card).map_or(TileSet::EMPTY, |quote| {
            placement::legal_tiles(self.battle, self.tables, self.taps, self.side, &self.tables[quote.form])
        })
    }

    /// A command as the game takes it from a player. It moves a tap outside the territory, or a spell's tap on water,
    /// to the nearest place that fits. [`View::check`] refuses those taps.
    pub fn move_stray(&self, command: Command) -> Command {
        let Command::Play { card, at } = command else { return command };
        let form = self.can_play(card).ok().and_then(|()| self.quote(card)).map(|quote| &self.tables[quote.form]);
        let moved = form.and_then(|form| placement::move_stray(self.battle, self.tables, self.side, form, at));
        Command::Play { card, at: moved.unwrap_or(at) }
    }

    /// The cards that the player could play now: of its hand, or in a sandbox of all there are.
    pub fn playable_cards(&self) -> impl Iterator<Item = CardId> + use<'a> {
        let view = *self;
        let any = self.is_sandbox().then(|| self.tables.cards()).into_iter().flatten();
        self.hand().into_iter().flatten().chain(any).filter(move |&card| view.can_play(card).is_ok())
    }

    /// The presses of buttons that the battle would accept now.
    pub fn legal_presses(&self) -> impl Iterator<Item = Command> + use<'a> {
        let view = *self;
        self.buttons().map(|card| Command::Press { card }).filter(move |&press| view.check(press).is_ok())
    }

    /// Every command that the battle would accept now: plays at the centres of tiles, and then presses.
    pub fn legal_commands(&self) -> impl Iterator<Item = Command> + use<'a> {
        let view = *self;
        let plays =
            move |card| view.legal_tiles(card).iter().map(move |tile| Command::Play { card, at: tile.centre() });
        self.playable_cards().flat_map(plays).chain(self.legal_presses())
    }
}
