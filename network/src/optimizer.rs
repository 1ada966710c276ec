//! Steps down a gradient: Muon (Jordan and others, 2024) for the matrices, and Adam for the tables.

use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};

use crate::backward::Gradient;
use crate::weights::{Network, Rule, Tensor, matrices};

const MOMENTUM: f32 = 0.9;
const SQUARES_DECAY: f32 = 0.999;
/// The root mean square of a usual step of Adam, to which Muon's are scaled so that one learning rate serves both.
const USUAL_STEP: f32 = 0.2;
/// A mean below this is taken for zero, before it fades into the slow subnormal numbers.
const NEGLIGIBLE: f32 = 1e-24;

/// The running means of the gradient.
#[derive(Clone, Serialize, Deserialize)]
pub struct Optimizer {
    steps: u32,
    means: Vec<f32>,
    /// The mean squares of the tables' slopes. The matrices have none.
    squares: Vec<f32>,
}

/// How far a step goes.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// The learning rate.
    pub rate: f32,
    /// The share of each weight that it takes away, for each unit of the rate.
    pub decay: f32,
}

/// One matrix's part in a step. The parts may run in any order, on any threads.
pub struct Update<'a> {
    tensor: &'static Tensor,
    pace: Pace,
    steps: u32,
    weights: &'a mut [f32],
    slopes: &'a mut [f32],
    means: &'a mut [f32],
    squares: &'a mut [f32],
}

impl Default for Optimizer {
    fn default() -> Self {
        Self { steps: 0, means: vec![0.0; Network::SIZE], squares: vec![0.0; Self::table_weights()] }
    }
}

impl Optimizer {
    fn table_weights() -> usize {
        crate::weights::TENSORS.iter().filter(|tensor| matches!(tensor.rule, Rule::Table(_))).map(Tensor::len).sum()
    }

    /// Whether it has the shape of a network's, as one that was read from a file may not.
    pub fn fits(&self) -> bool {
        self.means.len() == Network::SIZE && self.squares.len() == Self::table_weights()
    }

    /// The parts of the next step. They use up the gradient, whose scale does not matter if it stays about the same.
    pub fn step<'a>(&'a mut self, network: &'a mut Network, gradient: &'a mut Gradient, pace: Pace) -> Vec<Update<'a>> {
        self.steps += 1;
        let (steps, mut all_squares) = (self.steps, &mut self.squares[..]);
        let parts = matrices(network.weights.values_mut()).zip(matrices(gradient.weights.values_mut()));
        let updates =
            parts.zip(matrices(&mut self.means)).map_while(|(((tensor, weights), (_, slopes)), (_, means))| {
                let squares =
                    all_squares.split_off_mut(..if let Rule::Table(_) = tensor.rule { weights.len() } else { 0 })?;
                Some(Update { tensor, pace, steps, weights, slopes, means, squares })
            });
        updates.collect()
    }
}

impl Update<'_> {
    /// Moves its weights.
    pub fn run(mut self) {
        for (mean, &slope) in self.means.iter_mut().zip(&*self.slopes) {
            *mean = blend(*mean, slope, MOMENTUM);
        }
        let rate = match self.tensor.rule {
            Rule::Matrix => {
                self.muon_direction();
                self.pace.rate
            }
            Rule::Table(multiple) => {
                self.adam_direction();
                self.pace.rate * multiple
            }
        };
        let kept = 1.0 - self.pace.rate * self.pace.decay;
        for (weight, direction) in self.weights.iter_mut().zip(&*self.slopes) {
            *weight = *weight * kept - rate * direction;
        }
    }

    fn adam_direction(&mut self) {
        let filled = |decay: f32| 1.0 - libm::powf(decay, self.steps as f32);
        let correction = filled(SQUARES_DECAY).sqrt() / filled(MOMENTUM);
        for ((slope, square), mean) in self.slopes.iter_mut().zip(&mut *self.squares).zip(&*self.means) {
            *square = blend(*square, *slope * *slope, SQUARES_DECAY);
            *slope = correction * mean / (square.sqrt() + 1e-4);
        }
    }

    fn muon_direction(&mut self) {
        let Tensor { rows, columns, .. } = *self.tensor;
        self.slopes.iter_mut().zip(&*self.means).for_each(|(slope, &mean)| *slope = blend(mean, *slope, MOMENTUM));
        let slopes = ArrayView2::from_shape((rows, columns), &*self.slopes).expect("it is of this tensor");
        let level = if rows > columns { orthogonal(slopes.t()).reversed_axes() } else { orthogonal(slopes) };
        let scale = USUAL_STEP * (rows.max(columns) as f32).sqrt();
        self.slopes.iter_mut().zip(&level).for_each(|(slope, value)| *slope = scale * value);
    }
}

fn blend(old: f32, new: f32, kept: f32) -> f32 {
    let blended = kept * old + (1.0 - kept) * new;
    if blended.abs() < NEGLIGIBLE { 0.0 } else { blended }
}

/// A wide matrix with its singular values brought near 1, by Newton-Schulz steps.
#[allow(clippy::needless_pass_by_value, reason = "a view is a reference already")]
fn orthogonal(matrix: ArrayView2<f32>) -> Array2<f32> {
    const STEPS: usize = 5;
    const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
    let [linear, cubic, quintic] = COEFFICIENTS;
    let length = matrix.iter().map(|value| value * value).sum::<f32>().sqrt();
    (0..STEPS).fold(&matrix / (length + 1e-7), |matrix, _| {
        let gram = matrix.dot(&matrix.t());
        (gram.dot(&gram) * quintic + gram * cubic).dot(&matrix) + matrix * linear
    })
}
