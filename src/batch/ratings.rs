//! Bradley-Terry strengths, on the Elo scale.

use super::Tally;

const MEAN: f64 = 1500.0;
/// A lead of this much means odds of ten to one.
const TENFOLD: f64 = 400.0;
const MOST_ROUNDS: usize = 10_000;
const SETTLED: f64 = 1e-9;

/// The ratings that best explain each entrant's tally against each other. A draw is half a win. Everyone is also given
/// one draw against an average opponent, which keeps an unbeaten entrant's rating finite.
pub fn fit(tallies: &[Vec<Tally>]) -> Vec<f64> {
    let mut strengths = vec![1.0_f64; tallies.len()];
    for _ in 0..MOST_ROUNDS {
        let mut largest_change = 0.0_f64;
        for (entrant, row) in tallies.iter().enumerate() {
            // Newman's iteration, which settles far sooner than Zermelo's.
            let own = strengths[entrant];
            let (mut won, mut lost) = (0.5 / (own + 1.0), 0.5 / (own + 1.0));
            for (tally, other) in row.iter().zip(&strengths) {
                let [wins, losses] = tally.wins.map(|wins| wins as f64 + tally.draws as f64 / 2.0);
                won += wins * other / (own + other);
                lost += losses / (own + other);
            }
            strengths[entrant] = won / lost;
            largest_change = largest_change.max((won / lost / own - 1.0).abs());
        }
        if largest_change < SETTLED {
            break;
        }
    }
    let centre = strengths.iter().map(|strength| strength.log10()).sum::<f64>() / strengths.len() as f64;
    strengths.iter().map(|strength| MEAN + TENFOLD * (strength.log10() - centre)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gap(wins: u64, losses: u64) -> f64 {
        let (tally, none) = (Tally { wins: [wins, losses], ..Tally::default() }, Tally::default());
        let ratings = fit(&[vec![none, tally], vec![tally.reversed(), none]]);
        ratings[0] - ratings[1]
    }

    #[test]
    fn odds_of_ten_to_one_are_four_hundred_points() {
        assert!((gap(10_000, 1000) - 400.0).abs() < 1.0, "{}", gap(10_000, 1000));
    }

    #[test]
    fn an_unbeaten_entrant_has_a_finite_rating() {
        assert!((400.0..2000.0).contains(&gap(50, 0)), "{}", gap(50, 0));
    }
}
