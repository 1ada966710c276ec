//! The weights: their shapes, how they start, and how they learn.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use oorandom::Rand32;

use crate::input::{
    CHOICE_STATE, CIRCLES, COLUMNS, FIGURES, Lexicon, PAIR_STATE, ROWS, SCALARS, THING_STATE, TILES, ZONES,
};
use crate::layers::{LANES, Matrix};

/// The most entries that can have an embedding.
pub const NAMES: usize = 1024;
// The widths of the hidden layers.
pub const CODE: usize = 64;
pub const THING: usize = 48;
pub const WIDE: usize = 256;
pub const DEEP: usize = 128;
pub const JUDGE: usize = 64;
pub const PAIR: usize = 64;
/// The number of maps that a card's own taste in tiles is mixed from.
pub const MAPS: usize = 32;
/// The features of a tile, which fill one vector.
pub const CHANNELS: usize = LANES;
/// How many tiles a stamp reaches to each side of its thing.
pub const STAMP_REACH: usize = 7;
pub const STAMP_SIDE: usize = 2 * STAMP_REACH + 1;

/// How a tensor starts.
#[derive(Clone, Copy)]
enum Start {
    /// Even noise with this standard deviation.
    Noise(f32),
    /// Each column is a slow wave over a grid of rows that is this wide, so that neighbours start alike.
    Waves(usize),
    /// Each row is a slow wave over the arena.
    Maps,
}

/// How a tensor learns.
#[derive(Clone, Copy)]
pub enum Rule {
    /// As a whole, by Muon.
    Matrix,
    /// Weight by weight, by Adam, at this multiple of the learning rate.
    Table(f32),
}

/// One or more matrices of one shape.
#[derive(Clone, Copy)]
pub struct Tensor {
    #[cfg(test)]
    pub name: &'static str,
    pub count: usize,
    pub rows: usize,
    pub columns: usize,
    pub rule: Rule,
    start: Start,
}

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident: $count:expr, $rows:expr, $columns:expr, $start:expr, $rule:expr;)*) => {
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(C, align(64))]
        pub struct Weights {
            $($(#[$doc])* pub $name: [Matrix<{ $rows }, { $columns }>; $count],)*
        }

        /// The fields of [`Weights`], in order.
        pub const TENSORS: &[Tensor] = {
            use {Rule::*, Start::*};
            &[$(Tensor {
                #[cfg(test)]
                name: stringify!($name),
                count: $count, rows: $rows, columns: $columns, start: $start, rule: $rule,
            },)*]
        };
    };
}

weights! {
    // From an entry to its code, and from that to its rows of the codebook.
    embeddings: 1, NAMES, CODE, Noise(0.0), Table(3.0);
    figures: 1, FIGURES, CODE, Noise(0.25), Table(2.0);
    /// For each side, the part that is fixed and the part that grows with the amount.
    code_to_thing: 4, CODE, THING, Noise(0.08), Matrix;
    /// For each pile.
    code_to_held: 4, CODE, WIDE, Noise(0.04), Matrix;
    code_to_choice: 1, CODE, DEEP, Noise(0.08), Matrix;
    code_to_key: 1, CODE, DEEP, Noise(0.003), Table(0.1);

    // A thing, by its side.
    thing_state: 2, THING_STATE, THING, Noise(0.2), Table(2.0);
    thing_row: 2, ROWS, THING, Waves(1), Table(2.0);
    thing_column: 2, COLUMNS, THING, Waves(1), Table(2.0);
    /// For each side and circle.
    neighbours: 2 * CIRCLES, THING, THING, Noise(0.05), Matrix;

    // The trunk.
    zones: ZONES, THING, WIDE, Noise(0.06), Matrix;
    scalars: 1, SCALARS, WIDE, Noise(0.15), Matrix;
    middle: 1, WIDE, DEEP, Noise(0.088), Matrix;
    deep: 1, DEEP, DEEP, Noise(0.125), Matrix;
    /// Those of `middle` and `deep`.
    biases: 1, 2, DEEP, Noise(0.0), Table(1.0);

    // The choices.
    context: 1, DEEP, DEEP, Noise(0.1), Matrix;
    choice_state: 1, CHOICE_STATE, DEEP, Noise(0.25), Table(2.0);

    // The values.
    judge: 1, DEEP, JUDGE, Noise(0.125), Matrix;
    rival: 1, 4, JUDGE, Noise(0.0), Table(1.0);
    values: 1, 2, JUDGE, Noise(0.02), Table(0.5);

    // The tiles.
    plan: 1, DEEP, DEEP, Noise(0.02), Matrix;
    frame: 1, 3, DEEP, Noise(0.05), Table(1.0);
    maps: 1, MAPS, TILES, Maps, Table(2.0);
    ground: 1, TILES, CHANNELS, Waves(COLUMNS), Table(4.0);
    pair_thing: 1, THING, PAIR, Noise(0.15), Matrix;
    pair_state: 1, PAIR_STATE, PAIR, Noise(0.3), Table(2.0);
    strengths: 1, PAIR, 2 * CHANNELS, Noise(0.1), Matrix;
    /// For each side.
    stamps: 2, STAMP_SIDE * STAMP_SIDE, CHANNELS, Waves(STAMP_SIDE), Table(4.0);
}

impl Tensor {
    pub fn len(&self) -> usize {
        self.count * self.rows * self.columns
    }

    fn fill(&self, matrix: &mut [f32], dice: &mut Rand32) {
        match self.start {
            Start::Noise(deviation) => matrix.fill_with(|| deviation * 3f32.sqrt() * signed_draw(dice)),
            Start::Waves(width) => {
                for column in 0..self.columns {
                    fill_with_wave(matrix[column..].iter_mut().step_by(self.columns), width, dice);
                }
            }
            Start::Maps => {
                matrix.chunks_mut(self.columns).for_each(|map| fill_with_wave(map.iter_mut(), COLUMNS, dice));
            }
        }
    }
}

fn signed_draw(dice: &mut Rand32) -> f32 {
    2.0 * dice.rand_float() - 1.0
}

fn fill_with_wave<'a>(grid: impl Iterator<Item = &'a mut f32>, width: usize, dice: &mut Rand32) {
    const HEIGHT: f32 = 0.5;
    const RADIANS_A_TILE: f32 = 0.55;
    let [across, along, phase] = [RADIANS_A_TILE, RADIANS_A_TILE, TAU].map(|most| most * signed_draw(dice));
    for (place, value) in grid.enumerate() {
        *value = HEIGHT * libm::cosf(across * (place % width) as f32 + along * (place / width) as f32 + phase);
    }
}

impl Weights {
    pub fn zeros() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    pub fn values(&self) -> &[f32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    pub fn values_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

/// Cuts as many values as there are weights into their matrices.
pub fn matrices(mut values: &mut [f32]) -> impl Iterator<Item = (&'static Tensor, &mut [f32])> {
    let shapes = TENSORS.iter().flat_map(|tensor| std::iter::repeat_n(tensor, tensor.count));
    shapes.map_while(move |tensor| Some((tensor, values.split_off_mut(..tensor.rows * tensor.columns)?)))
}

/// Weights, and the names of the entries that have embeddings.
pub struct Network {
    pub(crate) weights: Box<Weights>,
    pub(crate) names: Vec<String>,
}

impl Network {
    /// How many weights it has.
    pub const SIZE: usize = size_of::<Weights>() / size_of::<f32>();

    /// One that has learnt nothing.
    pub fn new(seed: u64) -> Self {
        let (mut weights, mut dice) = (Weights::zeros(), Rand32::new(seed));
        matrices(weights.values_mut()).for_each(|(tensor, matrix)| tensor.fill(matrix, &mut dice));
        Self { weights, names: Vec::new() }
    }

    /// Moves each weight this share of the way to that of another, which has met the same entries.
    pub fn approach(&mut self, other: &Self, share: f32) {
        for (weight, target) in self.weights.values_mut().iter_mut().zip(other.weights.values()) {
            *weight += share * (target - *weight);
        }
    }

    /// Gives a blank embedding to each entry that has none, for as long as there is room.
    pub fn meet(&mut self, lexicon: &Lexicon) {
        for entry in lexicon.cards.iter().chain(&lexicon.things) {
            if self.names.len() < NAMES && !self.names.contains(&entry.name) {
                self.names.push(entry.name.clone());
            }
        }
    }
}

// The weights are too large to pass through the stack.
impl Clone for Network {
    fn clone(&self) -> Self {
        let mut weights = Weights::zeros();
        weights.values_mut().copy_from_slice(self.weights.values());
        Self { weights, names: self.names.clone() }
    }
}
