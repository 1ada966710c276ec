//! What the network is told. Every figure should lie within a few units of zero, and a zero costs no time.

use std::ops::Range;

/// The tiles across the arena.
pub const COLUMNS: usize = 18;
/// The tiles along it.
pub const ROWS: usize = 32;
/// The figures of an [`Entry`].
pub const FIGURES: usize = 192;
/// The figures of a [`Scene`] as a whole.
pub const SCALARS: usize = 64;

pub(crate) const TILES: usize = COLUMNS * ROWS;
pub(crate) const THING_STATE: usize = 32;
pub(crate) const CHOICE_STATE: usize = 24;
pub(crate) const PAIR_STATE: usize = 12;
/// Two sides, two lanes and four depths.
pub(crate) const ZONES: usize = 16;
/// A thing's neighbours are pooled three times: its friends, its close foes and its foes further out.
pub(crate) const CIRCLES: usize = 3;
/// The radius of each circle, in tiles.
const CIRCLE_RADII: [f32; CIRCLES] = [5.5, 3.5, 9.0];
/// The first row of each depth but the nearest.
const DEPTHS: [u8; 3] = [10, 16, 22];

/// A kind of thing or card.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The key of its embedding. One that the network has not met is known by its figures alone.
    pub name: String,
    /// What it is and does.
    pub figures: [f32; FIGURES],
}

/// All that a [`Scene`] can refer to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lexicon {
    /// What can be on the board.
    pub things: Vec<Entry>,
    /// What can be held or chosen.
    pub cards: Vec<Entry>,
}

/// One moment, as a player sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The clock, the elixir, the towers and the like.
    pub scalars: [f32; SCALARS],
    /// The cards that each player is known to have.
    pub held: Vec<Held>,
    /// What is on the board.
    pub things: Vec<Thing>,
    /// What the player may do.
    pub choices: Vec<Choice>,
}

/// Where a card is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Pile {
    Hand,
    Queue,
    EnemyHand,
    EnemyQueue,
}

/// A card that a player has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Held {
    /// Its place in [`Lexicon::cards`].
    pub entry: u16,
    /// Where it is.
    pub pile: Pile,
    /// How much it counts there.
    pub weight: f32,
}

/// A unit, a tight group of like units, or a spell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thing {
    /// Its place in [`Lexicon::things`].
    pub entry: u16,
    /// Whose it is.
    pub is_enemy: bool,
    /// Whether it bears only on where a card goes, and not on which.
    pub is_landmark: bool,
    /// Its tile's column.
    pub column: u8,
    /// Its tile's row.
    pub row: u8,
    /// How much of it there is: 1 for one in full health.
    pub amount: f32,
    /// What it is doing.
    pub state: [f32; THING_STATE],
}

/// A play, a press or a wait.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    /// Its place in [`Lexicon::cards`].
    pub entry: u16,
    /// Its logit before the network has its say.
    pub prior: f32,
    /// How it fits the moment.
    pub state: [f32; CHOICE_STATE],
}

/// What is needed to place a chosen card.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Placing {
    /// The legal tiles: a word for each row, a bit for each column.
    pub legal: [u32; ROWS],
    /// Whether the scene's columns, and its rows, run against the arena's. The game breaks ties in the arena's frame.
    pub is_reversed: [bool; 2],
    /// One for each of the scene's things.
    pub pairings: Vec<Pairing>,
}

/// How a card and a thing would meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pairing {
    /// Who can hurt whom, and how much.
    pub state: [f32; PAIR_STATE],
    /// The taps from which the card would reach the thing.
    pub footprint: Footprint,
}

/// The points within a radius of a segment that runs from a place toward row 0. Lengths are in tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Footprint {
    pub x: f32,
    pub y: f32,
    pub radius: f32,
    pub length: f32,
}

/// Who plays the other side. It bears on the value of a scene, and never on a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rival {
    /// The same network.
    Itself,
    /// The same, with a deck that was picked for its odds against the player's.
    Picked,
    /// Another network.
    Network,
    /// A written agent.
    Program,
}

impl Default for Scene {
    fn default() -> Self {
        Self { scalars: [0.0; SCALARS], held: Vec::new(), things: Vec::new(), choices: Vec::new() }
    }
}

impl Thing {
    #[inline(always)]
    pub(crate) fn side(&self) -> usize {
        self.is_enemy.into()
    }

    /// Its neighbours in one of its circles, by their places among the things. Each has a weight that falls from 1 at
    /// the centre to 0 at the edge.
    #[inline(always)]
    pub(crate) fn circle<'a>(&'a self, circle: usize, things: &'a [Self]) -> impl Iterator<Item = (f32, usize)> {
        let (is_enemy, scale) = (self.is_enemy == (circle == 0), 1.0 / (CIRCLE_RADII[circle] * CIRCLE_RADII[circle]));
        things.iter().enumerate().filter_map(move |(place, other)| {
            let [across, along] = [self.column.abs_diff(other.column), self.row.abs_diff(other.row)].map(f32::from);
            let weight = 1.0 - (across * across + along * along) * scale;
            let counts = weight > 0.0 && other.is_enemy == is_enemy && !other.is_landmark && !std::ptr::eq(self, other);
            counts.then_some((weight, place))
        })
    }

    #[inline(always)]
    pub(crate) fn zone(&self) -> usize {
        let depth = DEPTHS.iter().filter(|&&first| self.row >= first).count();
        (self.side() * 2 + usize::from(usize::from(self.column) >= COLUMNS / 2)) * (DEPTHS.len() + 1) + depth
    }
}

impl Placing {
    /// The legal tiles as `(column, row)`, in the order of their logits.
    pub fn tiles(&self) -> impl Iterator<Item = (u8, u8)> {
        (0..).zip(self.legal).flat_map(|(row, word)| set_bits(word).map(move |column| (column as u8, row)))
    }

    /// The least range that holds every row with a legal tile.
    #[inline(always)]
    pub(crate) fn rows(&self) -> Range<usize> {
        let is_used = |word: &u32| *word != 0;
        self.legal.iter().position(is_used).unwrap_or(0)
            ..self.legal.iter().rposition(is_used).map_or(0, |last| last + 1)
    }

    #[inline(always)]
    pub(crate) fn frame(&self) -> [f32; 3] {
        [1.0, self.is_reversed[0].into(), self.is_reversed[1].into()]
    }
}

impl Footprint {
    /// The tiles of a row whose centres it holds.
    #[inline(always)]
    pub(crate) fn tiles_in(&self, row: usize) -> Range<usize> {
        let y = row as f32 + 0.5;
        let gap = (y - self.y).max(self.y - self.length - y).max(0.0);
        if gap > self.radius {
            return 0..0;
        }
        let half = (self.radius * self.radius - gap * gap).sqrt();
        let edge = |x: f32| row * COLUMNS + ((x + 0.5) as usize).min(COLUMNS);
        edge(self.x - half)..edge(self.x + half)
    }
}

impl Rival {
    #[inline(always)]
    pub(crate) fn flags(self) -> [f32; 4] {
        [true, self == Self::Network, self == Self::Program, self == Self::Itself].map(f32::from)
    }
}

#[inline(always)]
pub(crate) fn set_bits(mut word: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}
