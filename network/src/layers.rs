//! Linear layers that skip their zero inputs. A matrix has a row for each input.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

pub const LANES: usize = 16;
/// The most vectors that a sum keeps in registers.
const MOST_VECTORS: usize = 8;
const MOST_INPUTS: usize = 256;

pub type Matrix<const INPUTS: usize, const OUTPUTS: usize> = [[f32; OUTPUTS]; INPUTS];

/// The places of the inputs that are not zero.
#[inline(always)]
fn active<const INPUTS: usize>(simd: impl Simd, input: &[f32; INPUTS]) -> Places {
    const { assert!(INPUTS <= MOST_INPUTS) };
    let (mut words, (vectors, rest)) = ([0; MOST_INPUTS / 64], input.as_chunks::<LANES>());
    for (place, vector) in vectors.iter().enumerate() {
        let zeros = load(simd, vector).simd_eq(f32x16::splat(simd, 0.0)).to_bitmask();
        words[place * LANES / 64] |= (!zeros & 0xffff) << (place * LANES % 64);
    }
    for (place, value) in (vectors.len() * LANES..).zip(rest) {
        words[place / 64] |= u64::from(*value != 0.0) << (place % 64);
    }
    Places { word: words[0], first: 0, end: INPUTS, words }
}

/// The set bits of some words.
#[derive(Clone)]
struct Places {
    words: [u64; MOST_INPUTS / 64],
    /// What is left of the word in hand, and the place of its lowest bit.
    word: u64,
    first: usize,
    end: usize,
}

impl Iterator for Places {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            self.first += 64;
            if self.first >= self.end {
                return None;
            }
            self.word = self.words[self.first / 64];
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(self.first + bit)
    }
}

/// `sum += input × matrix`.
#[inline(always)]
pub fn add_product<const I: usize, const O: usize>(
    simd: impl Simd,
    sum: &mut [f32; O],
    input: &[f32; I],
    matrix: &Matrix<I, O>,
) {
    add_rows(simd, sum, &active(simd, input).map(|place| (input[place], &matrix[place])));
}

/// Adds some rows, each times its factor.
#[inline(always)]
pub fn add_rows<'a, S: Simd, const O: usize>(
    simd: S,
    sum: &mut [f32; O],
    terms: &(impl Iterator<Item = (f32, &'a [f32; O])> + Clone),
) {
    let vectors = const { vectors_a_block(O, S::f32s::LEN) };
    for block in 0..O / LANES / vectors {
        let span = |vector: usize| (block * vectors + vector) * LANES..(block * vectors + vector + 1) * LANES;
        let mut totals = [f32x16::splat(simd, 0.0); MOST_VECTORS];
        for (vector, total) in totals.iter_mut().enumerate().take(vectors) {
            *total = f32x16::from_slice(simd, &sum[span(vector)]);
        }
        for (factor, row) in terms.clone() {
            for (vector, total) in totals.iter_mut().enumerate().take(vectors) {
                *total += f32x16::from_slice(simd, &row[span(vector)]) * factor;
            }
        }
        for (vector, total) in totals.iter().enumerate().take(vectors) {
            total.store_slice(&mut sum[span(vector)]);
        }
    }
}

/// The most vectors that divide a row evenly, and fit the registers of a processor with so many lanes.
const fn vectors_a_block(outputs: usize, native_lanes: usize) -> usize {
    assert!(outputs.is_multiple_of(LANES));
    let mut vectors = if native_lanes >= LANES { MOST_VECTORS } else { MOST_VECTORS / 2 };
    while !(outputs / LANES).is_multiple_of(vectors) {
        vectors -= 1;
    }
    vectors
}

/// Adds a layer's share of the gradient of its matrix.
#[inline(always)]
pub fn add_outer<const I: usize, const O: usize>(
    simd: impl Simd,
    gradient: &mut Matrix<I, O>,
    input: &[f32; I],
    slope: &[f32; O],
) {
    for place in active(simd, input) {
        add_scaled(simd, &mut gradient[place], slope, input[place]);
    }
}

/// The same, and adds the slope of each input that is not zero. For inputs from a rectifier, that is its slope before it.
#[inline(always)]
pub fn backpropagate<const I: usize, const O: usize>(
    simd: impl Simd,
    (matrix, gradient): (&Matrix<I, O>, &mut Matrix<I, O>),
    (input, input_slope): (&[f32; I], &mut [f32; I]),
    slope: &[f32; O],
) {
    for place in active(simd, input) {
        add_scaled(simd, &mut gradient[place], slope, input[place]);
        input_slope[place] += dot(simd, &matrix[place], slope);
    }
}

/// `sum += row × factor`.
#[inline(always)]
pub fn add_scaled<const N: usize>(simd: impl Simd, sum: &mut [f32; N], row: &[f32; N], factor: f32) {
    for (sum, row) in sum.as_chunks_mut::<LANES>().0.iter_mut().zip(row.as_chunks::<LANES>().0) {
        (load(simd, sum) + load(simd, row) * factor).store_slice(sum);
    }
}

#[inline(always)]
pub fn add<const N: usize>(simd: impl Simd, sum: &mut [f32; N], row: &[f32; N]) {
    add_scaled(simd, sum, row, 1.0);
}

#[inline(always)]
pub fn dot<const N: usize>(simd: impl Simd, one: &[f32; N], other: &[f32; N]) -> f32 {
    let mut total = f32x16::splat(simd, 0.0);
    for (one, other) in one.as_chunks().0.iter().zip(other.as_chunks().0) {
        total += load(simd, one) * load(simd, other);
    }
    sum_of_lanes(total)
}

/// Always in this order, where the processors' own sums differ.
#[inline(always)]
pub fn sum_of_lanes<S: Simd>(vector: f32x16<S>) -> f32 {
    let (low, high) = vector.split();
    let (low, high) = (low + high).split();
    let [a, b, c, d]: [f32; 4] = (low + high).into();
    (a + c) + (b + d)
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[f32; LANES]) -> f32x16<S> {
    f32x16::from_slice(simd, values)
}

#[inline(always)]
pub fn relu<const N: usize>(values: &mut [f32; N]) {
    // `max` leaves the sign of a zero to the platform.
    for value in values {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
}

/// The slope before a rectifier, from its output and the slope after it.
#[inline(always)]
pub fn gated<const N: usize>(output: &[f32; N], slope: &[f32; N]) -> [f32; N] {
    let mut gated = *slope;
    for (slope, &output) in gated.iter_mut().zip(output) {
        *slope = if output > 0.0 { *slope } else { 0.0 };
    }
    gated
}
