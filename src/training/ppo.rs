//! The loss of one sample, as its slopes by the network's outputs (Schulman and others, 2017).

use serde::{Deserialize, Serialize};
use threecrown_network::{Gradient, Judgement, Pass, Reader, Slopes, Softmax, sigmoid};

use super::coaxing::Coaxing;
use super::episode::Sample;
use super::schedule::Schedule;
use crate::learned::Value;

/// A sample stops pushing once its chance has changed by this share.
const CLIP: f32 = 0.2;
/// A freak sample counts for no more standard deviations than this.
const LARGEST_ADVANTAGE: f32 = 6.0;
// The weights of the two values' losses.
const RESULT_WEIGHT: f32 = 4.0;
const MATERIAL_WEIGHT: f32 = 1.5;

/// What the samples of a round are scored by.
pub struct Objective<'a> {
    schedule: Schedule,
    coaxing: &'a Coaxing,
    mean: f32,
    deviation: f32,
}

/// Sums over the samples that were learnt from.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, derive_more::AddAssign)]
pub struct Tally {
    pub decisions: f64,
    pub plays: f64,
    /// Of the policy from the one that played.
    pub divergence: f64,
    pub choice_entropy: f64,
    pub tile_entropy: f64,
    pub squared_result_error: f64,
    pub squared_material_error: f64,
}

/// One thread's buffers.
#[derive(Default)]
pub struct Learner {
    pass: Pass,
    choices: Softmax,
    tiles: Softmax,
    prior: Softmax,
    choice_slopes: Vec<f32>,
    tile_slopes: Vec<f32>,
}

impl<'a> Objective<'a> {
    pub fn new(schedule: Schedule, coaxing: &'a Coaxing, samples: &[Sample]) -> Self {
        let raw = Self { schedule, coaxing, mean: 0.0, deviation: 1.0 };
        let average = |of: &dyn Fn(f32) -> f32| {
            (samples.iter().map(|sample| f64::from(of(raw.blend(sample)))).sum::<f64>() / samples.len().max(1) as f64)
                as f32
        };
        let mean = average(&|advantage| advantage);
        Self { mean, deviation: average(&|advantage| (advantage - mean).powi(2)).sqrt().max(0.01), ..raw }
    }

    fn blend(&self, sample: &Sample) -> f32 {
        (sample.advantage.in_elixir(self.schedule.result_share) - self.mean) / self.deviation
    }
}

impl Learner {
    /// Adds a sample's gradient, and gives its tally.
    pub fn learn(&mut self, objective: &Objective, reader: Reader, sample: &Sample, gradient: &mut Gradient) -> Tally {
        let Sample { scene, rival, action, target, .. } = sample;
        self.choices.set(self.pass.choose(reader, scene), 1.0);
        let Judgement { result, material } = self.pass.judge(reader, *rival);
        let values = Judgement {
            result: RESULT_WEIGHT * (sigmoid(result) - target.chance),
            material: MATERIAL_WEIGHT * (material - target.material / Value::MATERIAL_UNIT).clamp(-2.0, 2.0),
        };
        let (mut tally, mut tiles) = (Tally::default(), None);
        self.choice_slopes.clear();

        if let Some(action) = action {
            let mut log_chance = self.choices.logs()[action.choice];
            if let Some((tile, placing)) = &action.tile {
                self.tiles.set(self.pass.place(reader, scene, action.choice, placing), 1.0);
                log_chance += self.tiles.logs()[*tile];
            }
            let log_ratio = log_chance - action.log_chance;
            let ratio = libm::expf(log_ratio.min(1.0));
            let advantage = objective.blend(sample).clamp(-LARGEST_ADVANTAGE, LARGEST_ADVANTAGE)
                + objective.coaxing.bonus(action.chosen);
            let is_clipped = if advantage > 0.0 { ratio > 1.0 + CLIP } else { ratio < 1.0 - CLIP };
            let push = if is_clipped { 0.0 } else { advantage * ratio };

            self.tile_slopes.clear();
            self.tile_slopes.extend(scene.choices.iter().map(|choice| choice.prior));
            self.prior.set(&self.tile_slopes, 1.0);
            let (prior, weight) = (self.prior.logs(), objective.schedule.choice_entropy);
            write_slopes(&self.choices, action.choice, push, (weight, |place| prior[place]), &mut self.choice_slopes);
            tally = Tally {
                decisions: 1.0,
                divergence: (ratio - 1.0 - log_ratio.min(1.0)).into(),
                choice_entropy: (-divergence(&self.choices, |_| 0.0)).into(),
                squared_result_error: sample.advantage.chance.powi(2).into(),
                squared_material_error: sample.advantage.material.powi(2).into(),
                ..tally
            };
            if let Some((tile, placing)) = &action.tile {
                let even = (objective.schedule.tile_entropy, |_| 0.0);
                tally.tile_entropy = (-write_slopes(&self.tiles, *tile, push, even, &mut self.tile_slopes)).into();
                tally.plays = 1.0;
                tiles = Some((action.choice, &**placing, &self.tile_slopes[..]));
            }
        }
        gradient.add_pass(
            reader,
            &self.pass,
            scene,
            &Slopes { choices: &self.choice_slopes, judgement: (values, *rival), tiles },
        );
        tally
    }
}

/// The Kullback-Leibler divergence from a prior that is given by its logarithms. From all zeros, it is minus the entropy.
fn divergence(softmax: &Softmax, prior: impl Fn(usize) -> f32) -> f32 {
    let terms = softmax.chances().iter().zip(softmax.logs()).enumerate();
    terms.map(|(place, (chance, log))| chance * (log - prior(place))).sum()
}

/// Writes the slopes by the logits of `-push × log(chance of the pick) + weight × divergence`, and gives the divergence.
fn write_slopes(
    softmax: &Softmax,
    pick: usize,
    push: f32,
    (weight, prior): (f32, impl Fn(usize) -> f32),
    slopes: &mut Vec<f32>,
) -> f32 {
    let (whole, terms) = (divergence(softmax, &prior), softmax.chances().iter().zip(softmax.logs()).enumerate());
    slopes.clear();
    slopes.extend(terms.map(|(place, (chance, log))| chance * (push + weight * (log - prior(place) - whole))));
    slopes[pick] -= push;
    whole
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slopes_agree_with_finite_differences() {
        let (logits, prior, mut softmax, mut slopes) =
            ([0.3, -1.0, 2.0], [-0.2f32, -2.0, -3.0], Softmax::default(), Vec::new());
        let loss = |logits: [f32; 3]| {
            let logs = logits.map(|logit| logit - logits.iter().map(|logit| logit.exp()).sum::<f32>().ln());
            -0.7 * logs[1] + 0.4 * (0..3).map(|place| logs[place].exp() * (logs[place] - prior[place])).sum::<f32>()
        };
        softmax.set(&logits, 1.0);
        write_slopes(&softmax, 1, 0.7, (0.4, |place| prior[place]), &mut slopes);
        for (place, slope) in slopes.into_iter().enumerate() {
            let moved = |step: f32| loss(std::array::from_fn(|at| logits[at] + if at == place { step } else { 0.0 }));
            assert!(((moved(0.01) - moved(-0.01)) / 0.02 - slope).abs() < 1e-3);
        }
    }
}
