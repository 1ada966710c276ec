//! The forward pass: the trunk, the choices and the values.

use bytemuck::Zeroable;
use fearless_simd::{Level, Simd, dispatch};

use crate::codebook::Codebook;
use crate::input::{CIRCLES, Rival, Scene, ZONES, set_bits};
use crate::layers::{add, add_product, add_rows, add_scaled, dot, relu};
use crate::placement::Field;
use crate::weights::{DEEP, JUDGE, Network, THING, WIDE, Weights};

/// A network with its codebook, which is all that a [`Pass`] reads besides its inputs.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub(crate) weights: &'a Weights,
    pub(crate) codebook: &'a Codebook,
}

impl<'a> Reader<'a> {
    /// The codebook must be this network's.
    pub fn new(network: &'a Network, codebook: &'a Codebook) -> Self {
        Self { weights: &network.weights, codebook }
    }
}

/// What a scene is worth to its player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Judgement {
    /// The logit of the chance of winning.
    pub result: f32,
    /// The expected gain in material.
    pub material: f32,
}

/// The activations of one scene. Keep one and reuse it, and it soon allocates nothing.
pub struct Pass {
    pub(crate) vectors: Level,
    /// Each thing's layer without its neighbours, which is what they see of it.
    pub(crate) lone_things: Vec<[f32; THING]>,
    pub(crate) things: Vec<[f32; THING]>,
    /// Those that are not empty.
    pub(crate) circles: Vec<Circle>,
    pub(crate) trunk: Box<Trunk>,
    pub(crate) choices: Vec<[f32; DEEP]>,
    logits: Vec<f32>,
    pub(crate) field: Field,
}

/// The weighted sum of the neighbours in one circle round a thing.
#[repr(C, align(64))]
pub struct Circle {
    pub sum: [f32; THING],
    pub thing: usize,
    pub circle: usize,
}

#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct Trunk {
    /// Only the occupied ones hold anything.
    pub zones: [[f32; THING]; ZONES],
    pub wide: [f32; WIDE],
    pub middle: [f32; DEEP],
    pub deep: [f32; DEEP],
    pub judge: [f32; JUDGE],
    /// A bit for each zone.
    pub occupied: u32,
}

impl Default for Pass {
    fn default() -> Self {
        Self::with_vectors(Level::new())
    }
}

impl Pass {
    pub(crate) fn with_vectors(vectors: Level) -> Self {
        let (trunk, field) = (bytemuck::zeroed_box(), Field::default());
        Self {
            vectors,
            lone_things: Vec::new(),
            things: Vec::new(),
            circles: Vec::new(),
            trunk,
            choices: Vec::new(),
            logits: Vec::new(),
            field,
        }
    }

    /// Takes in a scene, and gives the logit of each of its choices.
    pub fn choose(&mut self, reader: Reader, scene: &Scene) -> &[f32] {
        dispatch!(self.vectors, simd => {
            self.lone_things.clear();
            self.things.clear();
            self.circles.clear();
            self.encode_new_things(simd, reader, scene);
            self.run_trunk(simd, reader, scene);
            self.score_choices(simd, reader, scene);
        });
        &self.logits
    }

    /// What the scene that it has taken in is worth.
    pub fn judge(&mut self, Reader { weights, .. }: Reader, rival: Rival) -> Judgement {
        let Trunk { deep, judge, .. } = &mut *self.trunk;
        dispatch!(self.vectors, simd => {
            *judge = [0.0; JUDGE];
            add_product(simd, judge, &rival.flags(), &weights.rival[0]);
            add_product(simd, judge, deep, &weights.judge[0]);
            relu(judge);
            let [result, material] = &weights.values[0];
            Judgement { result: dot(simd, judge, result), material: dot(simd, judge, material) }
        })
    }

    #[inline(always)]
    pub(crate) fn encode_new_things(&mut self, simd: impl Simd, Reader { weights, codebook }: Reader, scene: &Scene) {
        let first = self.things.len();
        for thing in &scene.things[first..] {
            let (side, parts) = (thing.side(), &codebook.things[usize::from(thing.entry)].parts);
            let mut hidden = parts[2 * side];
            add_scaled(simd, &mut hidden, &parts[2 * side + 1], thing.amount);
            add(simd, &mut hidden, &weights.thing_row[side][usize::from(thing.row)]);
            add(simd, &mut hidden, &weights.thing_column[side][usize::from(thing.column)]);
            add_product(simd, &mut hidden, &thing.state, &weights.thing_state[side]);
            self.things.push(hidden);
            relu(&mut hidden);
            self.lone_things.push(hidden);
        }
        self.meet_neighbours(simd, weights, scene, first);
    }

    /// Finishes the layers of the things from the `first` on.
    #[inline(always)]
    fn meet_neighbours(&mut self, simd: impl Simd, weights: &Weights, scene: &Scene, first: usize) {
        for (place, (thing, hidden)) in scene.things.iter().zip(&mut self.things).enumerate().skip(first) {
            for circle in 0..CIRCLES {
                let (mut sum, mut is_empty) = ([0.0; THING], true);
                for (weight, other) in thing.circle(circle, &scene.things) {
                    add_scaled(simd, &mut sum, &self.lone_things[other], weight);
                    is_empty = false;
                }
                if !is_empty {
                    add_product(simd, hidden, &sum, &weights.neighbours[thing.side() * CIRCLES + circle]);
                    self.circles.push(Circle { sum, thing: place, circle });
                }
            }
            relu(hidden);
        }
    }

    #[inline(always)]
    fn run_trunk(&mut self, simd: impl Simd, Reader { weights, codebook }: Reader, scene: &Scene) {
        let Trunk { zones, wide, middle, deep, occupied, .. } = &mut *self.trunk;
        *occupied = 0;
        for (thing, hidden) in scene.things.iter().zip(&self.things).filter(|(thing, _)| !thing.is_landmark) {
            let zone = thing.zone();
            if *occupied >> zone & 1 == 0 {
                zones[zone] = [0.0; THING];
            }
            add(simd, &mut zones[zone], hidden);
            *occupied |= 1 << zone;
        }

        *wide = [0.0; WIDE];
        let held = scene.held.iter();
        add_rows(
            simd,
            wide,
            &held.map(|card| (card.weight, &codebook.cards[usize::from(card.entry)].held[card.pile as usize])),
        );
        add_product(simd, wide, &scene.scalars, &weights.scalars[0]);
        for zone in set_bits(*occupied) {
            add_product(simd, wide, &zones[zone], &weights.zones[zone]);
        }
        relu(wide);

        [*middle, *deep] = weights.biases[0];
        add_product(simd, middle, wide, &weights.middle[0]);
        relu(middle);
        add_product(simd, deep, middle, &weights.deep[0]);
        relu(deep);
    }

    #[inline(always)]
    fn score_choices(&mut self, simd: impl Simd, Reader { weights, codebook }: Reader, scene: &Scene) {
        let mut context = [0.0; DEEP];
        add_product(simd, &mut context, &self.trunk.deep, &weights.context[0]);
        self.choices.clear();
        self.logits.clear();
        for choice in &scene.choices {
            let (rows, mut hidden) = (&codebook.cards[usize::from(choice.entry)], context);
            add(simd, &mut hidden, &rows.choice);
            add_product(simd, &mut hidden, &choice.state, &weights.choice_state[0]);
            relu(&mut hidden);
            self.logits.push(choice.prior + dot(simd, &hidden, &rows.key));
            self.choices.push(hidden);
        }
    }
}
