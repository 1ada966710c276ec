//! Finding the best of many changes with few matches for most of them.
//!
//! A change is two choices, and what one choice is worth shows in every change that has it. So each win rate is
//! estimated as the sum of its choices' effects, and leaves that only as its own matches mount up.

use super::ImproveError;
use super::changes::Change;
use super::trials::Arena;
use crate::Dice;
use crate::workers::WorkerPool;

/// One change in so many goes on to the next heat.
const CULL: usize = 4;
/// The variance of one match's result.
const MATCH_VARIANCE: f64 = 0.25;
/// The variance of a choice's effect on the win rate, before any match.
const CHOICE_VARIANCE: f64 = 0.06 * 0.06;
/// That of what two choices do together, beyond their sum.
const PAIR_VARIANCE: f64 = 0.03 * 0.03;
/// The passes in which the effects settle.
const FITTING_PASSES: usize = 30;

#[derive(Clone, Copy)]
struct Runner {
    factors: [usize; 2],
    wins: f64,
    matches: f64,
}

/// The best so many changes, after about so many matches. It plays none if there are no more changes than that.
pub fn run(
    arena: &Arena,
    changes: &[Change],
    finalists: usize,
    matches: u64,
    seeds: &mut Dice,
    pool: &WorkerPool,
) -> Result<Vec<Change>, ImproveError> {
    let mut runners: Vec<_> =
        changes.iter().map(|change| Runner { factors: change.factors, wins: 0.0, matches: 0.0 }).collect();
    let sizes = std::iter::successors(Some(changes.len()), |size| Some(size.div_ceil(CULL)));
    let heats: Vec<_> = sizes.take_while(|&size| size > finalists).collect();
    let mut order: Vec<_> = (0..changes.len()).collect();
    seeds.shuffle(&mut order);
    for &size in &heats {
        // With too few matches for all, some are judged by their choices alone.
        let each = (matches / heats.len() as u64 / size as u64).max(1);
        let heat = &order[..size.min((matches / heats.len() as u64).max(1) as usize)];
        let decks: Vec<_> = heat.iter().map(|&place| changes[place].deck).collect();
        for (&place, showing) in heat.iter().zip(arena.play(&decks, each, seeds, pool)?) {
            runners[place].wins += showing.tally.wins[0] as f64;
            runners[place].matches += showing.tally.matches as f64;
        }
        let rates = estimates(&runners);
        order.sort_by(|&a, &b| rates[b].total_cmp(&rates[a]));
    }
    Ok(order.into_iter().take(finalists).map(|place| changes[place]).collect())
}

/// The posterior mean of each one's win rate, by backfitting.
fn estimates(runners: &[Runner]) -> Vec<f64> {
    let weight = |runner: &Runner| runner.matches / (MATCH_VARIANCE + runner.matches * PAIR_VARIANCE);
    let rate = |runner: &Runner| runner.wins / runner.matches.max(1.0);
    let count = |factor: usize| runners.iter().map(|runner| runner.factors[factor] + 1).max().unwrap_or(0);
    let (mut mean, mut effects) = (0.0, [0, 1].map(|factor| vec![0.0; count(factor)]));
    let sum = |effects: &[Vec<f64>; 2], runner: &Runner| effects[0][runner.factors[0]] + effects[1][runner.factors[1]];
    for _ in 0..FITTING_PASSES {
        let unexplained: f64 =
            runners.iter().map(|runner| weight(runner) * (rate(runner) - sum(&effects, runner))).sum();
        mean = unexplained / runners.iter().map(weight).sum::<f64>();
        for factor in [0, 1] {
            let mut totals = vec![(0.0, 1.0 / CHOICE_VARIANCE); count(factor)];
            for runner in runners {
                let (total, weights) = &mut totals[runner.factors[factor]];
                *total += weight(runner) * (rate(runner) - mean - effects[1 - factor][runner.factors[1 - factor]]);
                *weights += weight(runner);
            }
            effects[factor] = totals.into_iter().map(|(total, weights)| total / weights).collect();
        }
    }
    let estimate = |runner: &Runner| {
        let expected = mean + sum(&effects, runner);
        expected + weight(runner) * PAIR_VARIANCE * (rate(runner) - expected)
    };
    runners.iter().map(estimate).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lucky_streak_counts_for_less_than_two_good_choices() {
        // The first choice of each kind is worth ten points. The last pair has won all its six matches.
        let runner = |number: usize| {
            let factors = [number / 20, number % 20];
            let rate = 0.4 + 0.1 * factors.iter().filter(|&&choice| choice == 0).count() as f64;
            if number == 159 {
                Runner { factors, wins: 6.0, matches: 6.0 }
            } else {
                Runner { factors, wins: 50.0 * rate, matches: 50.0 }
            }
        };
        let rates = estimates(&(0..160).map(runner).collect::<Vec<_>>());
        assert!((0.55..0.6).contains(&rates[0]) && (0.4..0.45).contains(&rates[159]), "{} {}", rates[0], rates[159]);
    }
}
