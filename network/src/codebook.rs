//! All that the network makes of each kind of thing and card, worked out once.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, Simd, dispatch};
use rustc_hash::FxHashMap;

use crate::input::{Entry, Lexicon};
use crate::layers::{add, add_outer, add_product, backpropagate, relu};
use crate::weights::{CODE, DEEP, Network, THING, WIDE, Weights};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct ThingRows {
    /// For each side, the part that is fixed and the part that grows with the amount.
    pub parts: [[f32; THING]; 4],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct CardRows {
    /// For each pile.
    pub held: [[f32; WIDE]; 4],
    pub choice: [f32; DEEP],
    /// What a choice's hidden layer is scored by.
    pub key: [f32; DEEP],
}

/// A [`Lexicon`] as one [`Network`] reads it.
#[derive(Clone)]
pub struct Codebook {
    pub(crate) things: Vec<ThingRows>,
    pub(crate) cards: Vec<CardRows>,
}

impl Codebook {
    /// Reads a lexicon.
    pub fn new(network: &Network, lexicon: &Lexicon) -> Self {
        let mut codebook = Self::zeros(lexicon);
        dispatch!(Level::new(), simd => codebook.fill(simd, &Encoder::new(network), lexicon));
        codebook
    }

    pub(crate) fn zeros(lexicon: &Lexicon) -> Self {
        Self { things: bytemuck::zeroed_vec(lexicon.things.len()), cards: bytemuck::zeroed_vec(lexicon.cards.len()) }
    }

    #[inline(always)]
    fn fill(&mut self, simd: impl Simd, encoder: &Encoder, lexicon: &Lexicon) {
        let weights = encoder.weights;
        for (rows, entry) in self.things.iter_mut().zip(&lexicon.things) {
            let code = encoder.code(simd, entry);
            for (part, matrix) in rows.parts.iter_mut().zip(&weights.code_to_thing) {
                add_product(simd, part, &code, matrix);
            }
        }
        for (rows, entry) in self.cards.iter_mut().zip(&lexicon.cards) {
            let code = encoder.code(simd, entry);
            for (held, matrix) in rows.held.iter_mut().zip(&weights.code_to_held) {
                add_product(simd, held, &code, matrix);
            }
            add_product(simd, &mut rows.choice, &code, &weights.code_to_choice[0]);
            add_product(simd, &mut rows.key, &code, &weights.code_to_key[0]);
        }
    }

    /// Takes itself for the slopes of a codebook, and adds what they come to for the weights.
    pub(crate) fn backpropagate(&self, network: &Network, lexicon: &Lexicon, gradient: &mut Weights) {
        dispatch!(Level::new(), simd => self.backpropagate_with(simd, &Encoder::new(network), lexicon, gradient));
    }

    #[inline(always)]
    fn backpropagate_with(&self, simd: impl Simd, encoder: &Encoder, lexicon: &Lexicon, gradient: &mut Weights) {
        let weights = encoder.weights;
        for (slopes, entry) in self.things.iter().zip(&lexicon.things) {
            let (code, mut code_slope) = (encoder.code(simd, entry), [0.0; CODE]);
            for (layer, slope) in weights.code_to_thing.iter().zip(&mut gradient.code_to_thing).zip(&slopes.parts) {
                backpropagate(simd, layer, (&code, &mut code_slope), slope);
            }
            encoder.backpropagate(simd, entry, &code_slope, gradient);
        }
        for (slopes, entry) in self.cards.iter().zip(&lexicon.cards) {
            let (code, mut code_slope) = (encoder.code(simd, entry), [0.0; CODE]);
            for (layer, slope) in weights.code_to_held.iter().zip(&mut gradient.code_to_held).zip(&slopes.held) {
                backpropagate(simd, layer, (&code, &mut code_slope), slope);
            }
            let layer = (&weights.code_to_choice[0], &mut gradient.code_to_choice[0]);
            backpropagate(simd, layer, (&code, &mut code_slope), &slopes.choice);
            let layer = (&weights.code_to_key[0], &mut gradient.code_to_key[0]);
            backpropagate(simd, layer, (&code, &mut code_slope), &slopes.key);
            encoder.backpropagate(simd, entry, &code_slope, gradient);
        }
    }
}

/// The layer that turns an entry's figures and embedding into its code.
struct Encoder<'a> {
    weights: &'a Weights,
    embeddings: FxHashMap<&'a str, usize>,
}

impl<'a> Encoder<'a> {
    fn new(network: &'a Network) -> Self {
        Self { weights: &network.weights, embeddings: network.names.iter().map(String::as_str).zip(0..).collect() }
    }

    #[inline(always)]
    fn code(&self, simd: impl Simd, entry: &Entry) -> [f32; CODE] {
        let mut code = self.embeddings.get(&*entry.name).map_or([0.0; CODE], |&row| self.weights.embeddings[0][row]);
        add_product(simd, &mut code, &entry.figures, &self.weights.figures[0]);
        relu(&mut code);
        code
    }

    #[inline(always)]
    fn backpropagate(&self, simd: impl Simd, entry: &Entry, slope: &[f32; CODE], gradient: &mut Weights) {
        add_outer(simd, &mut gradient.figures[0], &entry.figures, slope);
        if let Some(&row) = self.embeddings.get(&*entry.name) {
            add(simd, &mut gradient.embeddings[0][row], slope);
        }
    }
}
