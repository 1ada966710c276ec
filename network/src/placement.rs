//! The forward pass over the tiles.
//!
//! Each tile has a few channels. Every thing adds to those of the tiles round it, by a learned stamp, and to those from
//! which the card would reach it. How strongly it does so depends on the thing, the card and the scene.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};

use crate::input::{COLUMNS, Placing, Scene, TILES, Thing, set_bits};
use crate::layers::{add_product, load, relu, sum_of_lanes};
use crate::pass::{Pass, Reader};
use crate::weights::{CHANNELS, DEEP, MAPS, PAIR, STAMP_REACH, STAMP_SIDE};

/// What the chosen card asks of the tiles. It is one layer's output.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Plan {
    /// How much of each map it takes.
    pub mix: [f32; MAPS],
    pub bias: [f32; CHANNELS],
    /// What a tile's channels are scored by.
    pub key: [f32; CHANNELS],
    pub pair_bias: [f32; PAIR],
}

/// How strongly a thing marks each channel. It is one layer's output.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Strengths {
    pub stamp: [f32; CHANNELS],
    pub footprint: [f32; CHANNELS],
}

#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct Tiles(pub [[f32; CHANNELS]; TILES]);

/// The activations of one placement.
pub struct Field {
    pub plan: Plan,
    pub pairs: Vec<([f32; PAIR], Strengths)>,
    /// Before the plan's bias and the rectifier. Only the rows with legal tiles hold anything.
    pub tiles: Box<Tiles>,
    logits: Vec<f32>,
}

impl Default for Field {
    fn default() -> Self {
        Self { plan: Plan::zeroed(), pairs: Vec::new(), tiles: bytemuck::zeroed_box(), logits: Vec::new() }
    }
}

impl Plan {
    #[inline(always)]
    pub fn values(&mut self) -> &mut [f32; DEEP] {
        bytemuck::must_cast_mut(self)
    }
}

impl Strengths {
    #[inline(always)]
    pub fn values(&mut self) -> &mut [f32; 2 * CHANNELS] {
        bytemuck::must_cast_mut(self)
    }
}

/// Each run of tiles in these rows that a thing's stamp covers, with the part of the stamp that lies on it.
#[inline(always)]
pub fn stamp_runs(thing: &Thing, rows: &Range<usize>) -> impl Iterator<Item = (Range<usize>, Range<usize>)> + use<> {
    let (column, row) = (usize::from(thing.column), usize::from(thing.row));
    let first = column.saturating_sub(STAMP_REACH);
    let width = (column + STAMP_REACH + 1).min(COLUMNS) - first;
    (row.saturating_sub(STAMP_REACH).max(rows.start)..(row + STAMP_REACH + 1).min(rows.end)).map(move |at| {
        let (tile, part) = (at * COLUMNS + first, (at + STAMP_REACH - row) * STAMP_SIDE + first + STAMP_REACH - column);
        (tile..tile + width, part..part + width)
    })
}

impl Pass {
    /// The logit of each of [`Placing::tiles`], for one of the choices of the scene that it has taken in. That scene may
    /// since have gained landmarks.
    pub fn place(&mut self, reader: Reader, scene: &Scene, choice: usize, placing: &Placing) -> &[f32] {
        dispatch!(self.vectors, simd => {
            self.encode_new_things(simd, reader, scene);
            self.pair_up(simd, reader, choice, placing);
            self.field.mark(simd, reader, scene, placing);
            self.field.score(simd, reader, placing);
        });
        &self.field.logits
    }

    #[inline(always)]
    fn pair_up(&mut self, simd: impl Simd, Reader { weights, .. }: Reader, choice: usize, placing: &Placing) {
        let Field { plan, pairs, .. } = &mut self.field;
        *plan = Plan::zeroed();
        add_product(simd, plan.values(), &placing.frame(), &weights.frame[0]);
        add_product(simd, plan.values(), &self.choices[choice], &weights.plan[0]);
        pairs.clear();
        for (thing, pairing) in self.things.iter().zip(&placing.pairings) {
            let (mut hidden, mut strengths) = (plan.pair_bias, Strengths::zeroed());
            add_product(simd, &mut hidden, thing, &weights.pair_thing[0]);
            add_product(simd, &mut hidden, &pairing.state, &weights.pair_state[0]);
            relu(&mut hidden);
            add_product(simd, strengths.values(), &hidden, &weights.strengths[0]);
            pairs.push((hidden, strengths));
        }
    }
}

impl Field {
    #[inline(always)]
    fn mark(&mut self, simd: impl Simd, Reader { weights, .. }: Reader, scene: &Scene, placing: &Placing) {
        let (Tiles(tiles), rows) = (&mut *self.tiles, placing.rows());
        let used = rows.start * COLUMNS..rows.end * COLUMNS;
        tiles[used.clone()].copy_from_slice(&weights.ground[0][used]);
        for ((thing, pairing), (_, strengths)) in scene.things.iter().zip(&placing.pairings).zip(&self.pairs) {
            let (stamp, strength) = (&weights.stamps[thing.side()], load(simd, &strengths.stamp));
            for (run, part) in stamp_runs(thing, &rows) {
                for (tile, mark) in tiles[run].iter_mut().zip(&stamp[part]) {
                    (load(simd, tile) + load(simd, mark) * strength).store_slice(tile);
                }
            }
            let strength = load(simd, &strengths.footprint);
            for row in rows.clone() {
                for tile in &mut tiles[pairing.footprint.tiles_in(row)] {
                    (load(simd, tile) + strength).store_slice(tile);
                }
            }
        }
    }

    #[inline(always)]
    fn score(&mut self, simd: impl Simd, Reader { weights, .. }: Reader, placing: &Placing) {
        let mut taste = [0.0; TILES];
        add_product(simd, &mut taste, &self.plan.mix, &weights.maps[0]);
        self.logits.clear();
        for row in placing.rows() {
            for tile in set_bits(placing.legal[row]).map(|column| row * COLUMNS + column) {
                self.logits.push(taste[tile] + sum_of_lanes(self.channels(simd, tile) * load(simd, &self.plan.key)));
            }
        }
    }

    /// A tile's channels, after the rectifier.
    #[inline(always)]
    pub fn channels<S: Simd>(&self, simd: S, tile: usize) -> f32x16<S> {
        let (sum, zero) = (load(simd, &self.tiles.0[tile]) + load(simd, &self.plan.bias), f32x16::splat(simd, 0.0));
        sum.simd_gt(zero).select(sum, zero)
    }
}
