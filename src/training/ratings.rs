//! How well the network plays each deck of the field.

use serde::{Deserialize, Serialize};
use threecrown_network::sigmoid;

use crate::Dice;
use crate::learned::unit_draw;

/// The most that one match moves a rating.
const STEP: f32 = 0.012;

/// Elo ratings in logits, by a deck's place in the field. Unlike win rates, they do not depend on whom a deck is drawn against.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ratings(Vec<f32>);

/// Draws places in the field, each with a chance of its own.
pub struct Lottery {
    /// For each place, the sum of the weights up to it.
    sums: Vec<f32>,
}

impl Ratings {
    pub fn new(decks: usize) -> Self {
        Self(vec![0.0; decks])
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// `score` is that of the first deck: 1 for a win, and a half for a draw.
    pub fn update(&mut self, [own, other]: [usize; 2], score: f32) {
        let change = STEP * (score - sigmoid(self.0[own] - self.0[other]));
        self.0[own] += change;
        self.0[other] -= change;
    }

    /// A deck's weight in it is `e` to the power of `favour` times its rating.
    pub fn lottery(&self, favour: f32) -> Lottery {
        let sums = self.0.iter().scan(0.0, |sum, rating| {
            *sum += libm::expf(favour * rating);
            Some(*sum)
        });
        Lottery { sums: sums.collect() }
    }

    /// The standard deviation of the decks' win rates against the whole field.
    pub fn spread(&self) -> f64 {
        let count = self.len() as f64;
        let rate = |own: &f32| self.0.iter().map(|other| f64::from(sigmoid(own - other))).sum::<f64>() / count;
        (self.0.iter().map(|own| (rate(own) - 0.5).powi(2)).sum::<f64>() / count).sqrt()
    }
}

impl Lottery {
    pub fn draw(&self, dice: &mut Dice) -> usize {
        let draw = unit_draw(dice) * self.sums.last().unwrap_or(&0.0);
        self.sums.partition_point(|&sum| sum < draw).min(self.sums.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deck_that_wins_three_in_four_is_drawn_a_third_as_often_as_the_one_it_beats() {
        let (mut ratings, mut dice) = (Ratings::new(2), Dice::new(0));
        (0..4000).for_each(|number| ratings.update([0, 1], f32::from(number % 4 > 0)));
        let lottery = ratings.lottery(-1.0);
        let draws = (0..4000).filter(|_| lottery.draw(&mut dice) == 0).count();
        assert!((900..1100).contains(&draws), "{draws}");
        // Each meets itself half the time.
        assert!((ratings.spread() - 0.125).abs() < 0.005);
    }
}
