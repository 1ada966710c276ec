//! The backward pass. Each step undoes its namesake in the forward pass.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};

use crate::codebook::Codebook;
use crate::input::{CIRCLES, COLUMNS, Lexicon, Placing, Rival, Scene, TILES, ZONES, set_bits};
use crate::layers::{add, add_outer, add_scaled, backpropagate, gated, load};
use crate::pass::{Circle, Judgement, Pass, Reader};
use crate::placement::{Plan, Strengths, Tiles, stamp_runs};
use crate::weights::{CHANNELS, DEEP, JUDGE, Network, PAIR, THING, WIDE, Weights};

/// The slopes of a loss, by each output of a [`Pass`].
pub struct Slopes<'a> {
    /// By the logit of each choice.
    pub choices: &'a [f32],
    /// By the values, and the rival that they were for.
    pub judgement: (Judgement, Rival),
    /// If a card was placed: the choice, its placing, and the slope by the logit of each tile.
    pub tiles: Option<(usize, &'a Placing, &'a [f32])>,
}

/// The sum of the gradients of some losses.
pub struct Gradient {
    pub(crate) weights: Box<Weights>,
    codebook: Codebook,
    // The slopes of the scene in hand.
    lone_things: Vec<[f32; THING]>,
    things: Vec<[f32; THING]>,
    tiles: Box<Tiles>,
}

impl Gradient {
    /// Zero, for scenes of this lexicon.
    pub fn new(lexicon: &Lexicon) -> Self {
        let (weights, codebook) = (Weights::zeros(), Codebook::zeros(lexicon));
        Self { weights, codebook, lone_things: Vec::new(), things: Vec::new(), tiles: bytemuck::zeroed_box() }
    }

    /// Makes it zero again.
    pub fn clear(&mut self) {
        self.weights.values_mut().fill(0.0);
        bytemuck::fill_zeroes(&mut self.codebook.things);
        bytemuck::fill_zeroes(&mut self.codebook.cards);
    }

    /// Adds another.
    pub fn add(&mut self, other: &Self) {
        let add = |sums: &mut [f32], values: &[f32]| sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
        add(self.weights.values_mut(), other.weights.values());
        add(bytemuck::cast_slice_mut(&mut self.codebook.things), bytemuck::cast_slice(&other.codebook.things));
        add(bytemuck::cast_slice_mut(&mut self.codebook.cards), bytemuck::cast_slice(&other.codebook.cards));
    }

    /// Adds the gradient of one loss. The pass must have chosen, judged and, if the slopes say so, placed.
    pub fn add_pass(&mut self, reader: Reader, pass: &Pass, scene: &Scene, slopes: &Slopes) {
        for slopes in [&mut self.lone_things, &mut self.things] {
            slopes.clear();
            slopes.resize(pass.things.len(), [0.0; THING]);
        }
        dispatch!(pass.vectors, simd => {
            let (mut chosen, mut deep) = (None, [0.0; DEEP]);
            if let Some((choice, placing, logits)) = slopes.tiles {
                let mut plan = self.score_tiles(simd, reader, pass, placing, logits);
                self.mark_tiles(simd, reader, pass, scene, placing, &mut plan);
                let mut hidden = [0.0; DEEP];
                let layer = (&reader.weights.plan[0], &mut self.weights.plan[0]);
                backpropagate(simd, layer, (&pass.choices[choice], &mut hidden), plan.values());
                add_outer(simd, &mut self.weights.frame[0], &placing.frame(), plan.values());
                chosen = Some((choice, hidden));
            }
            let context = self.score_choices(simd, reader, pass, scene, slopes.choices, chosen.as_ref());
            let layer = (&reader.weights.context[0], &mut self.weights.context[0]);
            backpropagate(simd, layer, (&pass.trunk.deep, &mut deep), &context);
            self.judge(simd, reader, pass, slopes.judgement, &mut deep);
            self.run_trunk(simd, reader, pass, scene, &deep);
            self.meet_neighbours(simd, reader, pass, scene);
            self.encode_things(simd, pass, scene);
        });
    }

    /// Carries the slopes of the codebook back to the weights that made it. Call it once, after the last sum.
    pub fn finish(&mut self, network: &Network, lexicon: &Lexicon) {
        self.codebook.backpropagate(network, lexicon, &mut self.weights);
    }

    #[inline(always)]
    fn score_tiles(&mut self, simd: impl Simd, reader: Reader, pass: &Pass, placing: &Placing, logits: &[f32]) -> Plan {
        let (field, rows, zero) = (&pass.field, placing.rows(), f32x16::splat(simd, 0.0));
        self.tiles.0[rows.start * COLUMNS..rows.end * COLUMNS].fill([0.0; CHANNELS]);
        let (mut taste, mut bias, mut key, mut logits) = ([0.0; TILES], zero, zero, logits.iter());
        for row in rows {
            for (tile, &logit) in set_bits(placing.legal[row]).map(|column| row * COLUMNS + column).zip(&mut logits) {
                let channels = field.channels(simd, tile);
                let slope = channels.simd_gt(zero).select(load(simd, &field.plan.key) * logit, zero);
                slope.store_slice(&mut self.tiles.0[tile]);
                add(simd, &mut self.weights.ground[0][tile], &self.tiles.0[tile]);
                (taste[tile], bias, key) = (logit, bias + slope, key + channels * logit);
            }
        }
        let mut plan = Plan { bias: bias.into(), key: key.into(), ..Plan::zeroed() };
        let layer = (&reader.weights.maps[0], &mut self.weights.maps[0]);
        backpropagate(simd, layer, (&field.plan.mix, &mut plan.mix), &taste);
        plan
    }

    #[inline(always)]
    fn mark_tiles(
        &mut self,
        simd: impl Simd,
        reader: Reader,
        pass: &Pass,
        scene: &Scene,
        placing: &Placing,
        plan: &mut Plan,
    ) {
        let (weights, gradient, Tiles(tiles), rows) =
            (reader.weights, &mut *self.weights, &*self.tiles, placing.rows());
        for (place, (thing, pairing)) in scene.things.iter().zip(&placing.pairings).enumerate() {
            let (hidden, strengths) = &pass.field.pairs[place];
            let (marks, mark_slopes) = (&weights.stamps[thing.side()], &mut gradient.stamps[thing.side()]);
            let strength = load(simd, &strengths.stamp);
            let [mut stamp, mut footprint] = [f32x16::splat(simd, 0.0); 2];
            for (run, part) in stamp_runs(thing, &rows) {
                for ((tile, mark), slope) in tiles[run].iter().zip(&marks[part.clone()]).zip(&mut mark_slopes[part]) {
                    stamp += load(simd, tile) * load(simd, mark);
                    (load(simd, slope) + load(simd, tile) * strength).store_slice(slope);
                }
            }
            for row in rows.clone() {
                for tile in &tiles[pairing.footprint.tiles_in(row)] {
                    footprint += load(simd, tile);
                }
            }

            let (mut strengths, mut slope) =
                (Strengths { stamp: stamp.into(), footprint: footprint.into() }, [0.0; PAIR]);
            backpropagate(
                simd,
                (&weights.strengths[0], &mut gradient.strengths[0]),
                (hidden, &mut slope),
                strengths.values(),
            );
            add(simd, &mut plan.pair_bias, &slope);
            add_outer(simd, &mut gradient.pair_state[0], &pairing.state, &slope);
            let layer = (&weights.pair_thing[0], &mut gradient.pair_thing[0]);
            backpropagate(simd, layer, (&pass.things[place], &mut self.things[place]), &slope);
        }
    }

    /// Gives the slope of the context. `placed` is the choice that was placed, with what that adds to its slope.
    #[inline(always)]
    fn score_choices(
        &mut self,
        simd: impl Simd,
        reader: Reader,
        pass: &Pass,
        scene: &Scene,
        logits: &[f32],
        placed: Option<&(usize, [f32; DEEP])>,
    ) -> [f32; DEEP] {
        let mut context = [0.0; DEEP];
        for (place, ((choice, hidden), &logit)) in scene.choices.iter().zip(&pass.choices).zip(logits).enumerate() {
            let entry = usize::from(choice.entry);
            let mut slope = placed.filter(|placed| placed.0 == place).map_or([0.0; DEEP], |placed| placed.1);
            add_scaled(simd, &mut slope, &reader.codebook.cards[entry].key, logit);
            let slope = gated(hidden, &slope);
            add_scaled(simd, &mut self.codebook.cards[entry].key, hidden, logit);
            add(simd, &mut self.codebook.cards[entry].choice, &slope);
            add_outer(simd, &mut self.weights.choice_state[0], &choice.state, &slope);
            add(simd, &mut context, &slope);
        }
        context
    }

    #[inline(always)]
    fn judge(
        &mut self,
        simd: impl Simd,
        reader: Reader,
        pass: &Pass,
        (values, rival): (Judgement, Rival),
        deep: &mut [f32; DEEP],
    ) {
        let (weights, gradient, trunk) = (reader.weights, &mut *self.weights, &*pass.trunk);
        let mut slope = [0.0; JUDGE];
        for (place, value) in [values.result, values.material].into_iter().enumerate() {
            add_scaled(simd, &mut slope, &weights.values[0][place], value);
            add_scaled(simd, &mut gradient.values[0][place], &trunk.judge, value);
        }
        let slope = gated(&trunk.judge, &slope);
        add_outer(simd, &mut gradient.rival[0], &rival.flags(), &slope);
        backpropagate(simd, (&weights.judge[0], &mut gradient.judge[0]), (&trunk.deep, deep), &slope);
    }

    #[inline(always)]
    fn run_trunk(&mut self, simd: impl Simd, reader: Reader, pass: &Pass, scene: &Scene, deep: &[f32; DEEP]) {
        let (weights, gradient, trunk) = (reader.weights, &mut *self.weights, &*pass.trunk);
        let (mut middle, mut wide, mut zones) = ([0.0; DEEP], [0.0; WIDE], [[0.0; THING]; ZONES]);
        backpropagate(simd, (&weights.deep[0], &mut gradient.deep[0]), (&trunk.middle, &mut middle), deep);
        backpropagate(simd, (&weights.middle[0], &mut gradient.middle[0]), (&trunk.wide, &mut wide), &middle);
        add(simd, &mut gradient.biases[0][0], &middle);
        add(simd, &mut gradient.biases[0][1], deep);

        for card in &scene.held {
            let held = &mut self.codebook.cards[usize::from(card.entry)].held[card.pile as usize];
            add_scaled(simd, held, &wide, card.weight);
        }
        add_outer(simd, &mut gradient.scalars[0], &scene.scalars, &wide);
        for zone in set_bits(trunk.occupied) {
            let layer = (&weights.zones[zone], &mut gradient.zones[zone]);
            backpropagate(simd, layer, (&trunk.zones[zone], &mut zones[zone]), &wide);
        }
        for (thing, slope) in scene.things.iter().zip(&mut self.things).filter(|(thing, _)| !thing.is_landmark) {
            add(simd, slope, &zones[thing.zone()]);
        }
    }

    #[inline(always)]
    fn meet_neighbours(&mut self, simd: impl Simd, reader: Reader, pass: &Pass, scene: &Scene) {
        let gradient = &mut *self.weights;
        for (slope, hidden) in self.things.iter_mut().zip(&pass.things) {
            *slope = gated(hidden, slope);
        }
        for &Circle { ref sum, thing: place, circle } in &pass.circles {
            let (thing, mut slope) = (&scene.things[place], [0.0; THING]);
            let matrix = thing.side() * CIRCLES + circle;
            let layer = (&reader.weights.neighbours[matrix], &mut gradient.neighbours[matrix]);
            backpropagate(simd, layer, (sum, &mut slope), &self.things[place]);
            for (weight, other) in thing.circle(circle, &scene.things) {
                add_scaled(simd, &mut self.lone_things[other], &slope, weight);
            }
        }
    }

    #[inline(always)]
    fn encode_things(&mut self, simd: impl Simd, pass: &Pass, scene: &Scene) {
        let gradient = &mut *self.weights;
        for (place, thing) in scene.things.iter().enumerate() {
            let (side, mut slope) = (thing.side(), gated(&pass.lone_things[place], &self.lone_things[place]));
            add(simd, &mut slope, &self.things[place]);
            let parts = &mut self.codebook.things[usize::from(thing.entry)].parts;
            add(simd, &mut parts[2 * side], &slope);
            add_scaled(simd, &mut parts[2 * side + 1], &slope, thing.amount);
            add(simd, &mut gradient.thing_row[side][usize::from(thing.row)], &slope);
            add(simd, &mut gradient.thing_column[side][usize::from(thing.column)], &slope);
            add_outer(simd, &mut gradient.thing_state[side], &thing.state, &slope);
        }
    }
}
