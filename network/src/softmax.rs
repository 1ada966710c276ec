//! From logits to chances.

use std::f32::consts::{LN_2, LOG2_E};

/// The chances that some logits give.
#[derive(Clone, Debug, Default)]
pub struct Softmax {
    chances: Vec<f32>,
    logs: Vec<f32>,
}

impl Softmax {
    /// Takes new logits. A temperature below 1 favours the best more.
    pub fn set(&mut self, logits: &[f32], temperature: f32) {
        let best = logits.iter().fold(f32::MIN, |best, &logit| if logit > best { logit } else { best });
        self.logs.clear();
        self.logs.extend(logits.iter().map(|logit| (logit - best) / temperature));
        self.chances.clear();
        self.chances.extend(self.logs.iter().map(|&log| exp(log)));
        let total: f32 = self.chances.iter().sum();
        let (share, log_total) = (1.0 / total, libm::logf(total));
        self.chances.iter_mut().for_each(|chance| *chance *= share);
        self.logs.iter_mut().for_each(|log| *log -= log_total);
    }

    /// The chance of each.
    pub fn chances(&self) -> &[f32] {
        &self.chances
    }

    /// Their natural logarithms.
    pub fn logs(&self) -> &[f32] {
        &self.logs
    }

    /// The one that an even draw from 0 to 1 picks.
    pub fn pick(&self, draw: f32) -> usize {
        let mut left = draw;
        let passes = |chance: &f32| {
            left -= chance;
            left < 0.0
        };
        // Rounding can leave the sum just short of the draw.
        self.chances.iter().position(passes).unwrap_or_else(|| self.likeliest())
    }

    /// The first of the likeliest.
    pub fn likeliest(&self) -> usize {
        (0..self.logs.len())
            .reduce(|best, other| if self.logs[other] > self.logs[best] { other } else { best })
            .unwrap_or(0)
    }
}

/// The chance that a logit gives.
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-logit))
}

/// `e` to a power of at most zero, within a few parts in a million. Unlike `libm`'s, it runs in vector lanes.
#[inline(always)]
fn exp(power: f32) -> f32 {
    // Smaller chances would lead to subnormal slopes, which are slow.
    const LEAST: f32 = -30.0;
    // Adding this rounds to a whole number, and leaves that in the low bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    let power = if power > LEAST { power } else { LEAST };
    let shifted = power * LOG2_E + ROUNDER;
    let rest = power - (shifted - ROUNDER) * LN_2;
    let series = [24.0, 6.0, 2.0, 1.0, 1.0].iter().fold(1.0 / 120.0, |sum, factorial| sum * rest + 1.0 / factorial);
    f32::from_bits(series.to_bits().wrapping_add(shifted.to_bits() << 23))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_is_close_to_the_true_one() {
        for power in (0..3000).map(|hundredths| hundredths as f32 * -0.01) {
            assert!((exp(power) / power.exp() - 1.0).abs() < 1e-5, "{power}");
        }
    }

    #[test]
    fn a_draw_picks_in_proportion() {
        let mut softmax = Softmax::default();
        softmax.set(&[5.0, 5.0 + 3f32.ln() / 2.0], 0.5);
        assert_eq!([0.0, 0.24, 0.26, 1.0].map(|draw| softmax.pick(draw)), [0, 0, 1, 1]);
    }
}
