use std::array::from_fn;

use fearless_simd::Level;
use oorandom::Rand32;

use crate::weights::TENSORS;
use crate::*;

/// Made-up inputs, and a loss that is a random mix of all outputs.
struct Case {
    lexicon: Lexicon,
    scene: Scene,
    placing: Placing,
    factors: Vec<f32>,
}

const PLACED: usize = 1;

fn sparse<const N: usize>(dice: &mut Rand32) -> [f32; N] {
    from_fn(|_| if dice.rand_range(0..3) == 0 { dice.rand_float() - 0.3 } else { 0.0 })
}

impl Case {
    fn new(seed: u64) -> Self {
        let dice = &mut Rand32::new(seed);
        let mut entries = |kind| (0..4).map(|n| Entry { name: format!("{kind}{n}"), figures: sparse(dice) }).collect();
        let lexicon = Lexicon { things: entries("thing"), cards: entries("card") };
        let piles = [Pile::Hand, Pile::Queue, Pile::EnemyHand, Pile::EnemyQueue];
        let thing = |place: u16| Thing {
            entry: place % 4,
            is_enemy: place % 2 == 1,
            is_landmark: place == 9,
            column: dice.rand_range(5..12) as u8,
            row: dice.rand_range(8..16) as u8,
            amount: dice.rand_float(),
            state: sparse(dice),
        };
        let scene = Scene {
            things: (0..10).map(thing).collect(),
            scalars: sparse(dice),
            held: (0..).zip(piles).map(|(entry, pile)| Held { entry, pile, weight: 0.5 }).collect(),
            choices: (0..3).map(|entry| Choice { entry, prior: 1.0, state: sparse(dice) }).collect(),
        };
        let pairing = |thing: &Thing| Pairing {
            state: sparse(dice),
            footprint: Footprint { x: thing.column.into(), y: thing.row.into(), radius: 3.2, length: 2.0 },
        };
        let pairings = scene.things.iter().map(pairing).collect();
        let legal = from_fn(|row| if row < 3 { 0 } else { dice.rand_range(0..1 << 18) });
        let factors = (0..600).map(|_| dice.rand_float() - 0.5).collect();
        Self { lexicon, scene, placing: Placing { legal, is_reversed: [true, false], pairings }, factors }
    }

    fn network(&self) -> Network {
        let mut network = Network::new(1);
        network.meet(&self.lexicon);
        network
    }

    /// The two values, the choices' logits and the tiles'.
    fn outputs(&self, network: &Network, pass: &mut Pass) -> Vec<f32> {
        let codebook = Codebook::new(network, &self.lexicon);
        let reader = Reader::new(network, &codebook);
        let choices = pass.choose(reader, &self.scene).to_vec();
        let Judgement { result, material } = pass.judge(reader, Rival::Program);
        [&[result, material], &choices[..], pass.place(reader, &self.scene, PLACED, &self.placing)].concat()
    }

    fn loss(&self, network: &Network) -> f64 {
        let outputs = self.outputs(network, &mut Pass::default());
        outputs.iter().zip(&self.factors).map(|(&output, &factor)| f64::from(output) * f64::from(factor)).sum()
    }

    fn gradient(&self, network: &Network) -> Gradient {
        let (mut pass, mut gradient) = (Pass::default(), Gradient::new(&self.lexicon));
        self.outputs(network, &mut pass);
        let slopes = Slopes {
            judgement: (Judgement { result: self.factors[0], material: self.factors[1] }, Rival::Program),
            choices: &self.factors[2..5],
            tiles: Some((PLACED, &self.placing, &self.factors[5..])),
        };
        gradient.add_pass(Reader::new(network, &Codebook::new(network, &self.lexicon)), &pass, &self.scene, &slopes);
        gradient.finish(network, &self.lexicon);
        gradient
    }
}

#[test]
fn each_tensors_gradient_agrees_with_finite_differences() {
    let case = Case::new(2);
    let (network, mut first) = (case.network(), 0);
    let gradient = case.gradient(&network);
    for tensor in TENSORS {
        let places = first..first + tensor.len();
        let slopes = &gradient.weights.values()[places.clone()];
        let length = slopes.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
        let loss_after = |step: f32| {
            let mut moved = network.clone();
            let weights = &mut moved.weights.values_mut()[places.clone()];
            weights.iter_mut().zip(slopes).for_each(|(weight, slope)| *weight += step * slope / length);
            case.loss(&moved)
        };
        // A longer step would cross too many of the ReLUs' bends.
        let step = 0.002 / length;
        let measured = (loss_after(step) - loss_after(-step)) as f32 / (2.0 * step);
        assert!(
            (measured / length - 1.0).abs() < 0.03,
            "{}: {length} by the gradient, {measured} measured",
            tensor.name
        );
        first = places.end;
    }
}

#[test]
fn every_width_of_vector_gives_the_same_bits() {
    for case in (0..10).map(Case::new) {
        let network = case.network();
        let bits = |level| case.outputs(&network, &mut Pass::with_vectors(level)).into_iter().map(f32::to_bits);
        assert!(bits(Level::baseline()).eq(bits(Level::new())));
    }
}

#[test]
fn steps_lower_the_loss() {
    let case = Case::new(3);
    let (mut network, mut optimizer) = (case.network(), Optimizer::default());
    for _ in 0..3 {
        let (before, mut gradient) = (case.loss(&network), case.gradient(&network));
        optimizer.step(&mut network, &mut gradient, Pace { rate: 1e-4, decay: 0.0 }).into_iter().for_each(Update::run);
        assert!(case.loss(&network) < before);
    }
}

#[test]
fn a_file_keeps_each_weight_to_within_half_a_step() {
    let network = Case::new(4).network();
    let bytes = network.to_bytes();
    let read = Network::from_bytes(&bytes).unwrap();
    assert!(bytes.len() < 1_000_000 && read.names == network.names);
    // No new weight is above 0.52.
    assert!(read.weights.values().iter().zip(network.weights.values()).all(|(a, b)| (a - b).abs() < 0.53 / 254.0));
}

#[test]
fn other_bytes_are_refused() {
    let bytes = Network::new(5).to_bytes();
    let changed = |place: usize| {
        let mut bytes = bytes.clone();
        bytes[place] ^= 2;
        Network::from_bytes(&bytes).err().unwrap().to_string()
    };
    assert_eq!(changed(0), "it is no threecrown network");
    assert_eq!(changed(19), "it is a threecrown network of version 0, which this release cannot read");
    assert_eq!(changed(90_000), "this threecrown network is damaged or cut short");
    assert!(Network::from_bytes(&bytes[..24]).is_err());
}

#[test]
fn a_footprint_holds_the_tiles_whose_centres_are_within_its_radius() {
    let footprint = Footprint { x: 1.0, y: 5.5, radius: 1.6, length: 2.0 };
    let columns = |row| footprint.tiles_in(row).map(|tile| tile % COLUMNS).collect::<Vec<_>>();
    assert_eq!([1, 2, 3, 5, 6, 7].map(columns), [&[][..], &[0, 1], &[0, 1, 2], &[0, 1, 2], &[0, 1], &[]]);
}
