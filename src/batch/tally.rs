//! The results of some matches, added up.

use std::iter::Sum;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use crate::search::Z;
use crate::{Battle, Outcome, Side};

/// The totals of some matches of a batch. Pairs are the first contender's figure, then the second's. Tallies of
/// different matches add up to the same whole in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tally {
    /// Matches played.
    pub matches: u64,
    /// Matches won.
    pub wins: [u64; 2],
    /// Matches drawn.
    pub draws: u64,
    /// Crowns won.
    pub crowns: [u64; 2],
    /// Ticks run.
    pub ticks: u64,
    /// Things not created for lack of room: see [`Battle::overflows`].
    pub overflows: u64,
    /// Policies' actions that the rules refused, and took as waits.
    #[serde(default)]
    pub refused_actions: u64,
    /// The wrapping sum of a hash of each final state with its match's number.
    pub hash: u64,
}

impl Tally {
    /// The tally of the finished match with this number, in which the first contender had this side.
    pub fn of(number: u64, first_side: Side, battle: &Battle) -> Self {
        let sides = [first_side, !first_side];
        Self {
            matches: 1,
            wins: sides.map(|side| (battle.outcome() == Some(Outcome::Won(side))).into()),
            draws: (battle.outcome() == Some(Outcome::Draw)).into(),
            crowns: sides.map(|side| battle.crowns(side).into()),
            ticks: battle.tick().0 as u64,
            overflows: battle.overflows().into(),
            refused_actions: 0,
            hash: xxh64(&battle.hash().to_le_bytes(), number),
        }
    }

    /// The same matches, with the contenders the other way round.
    pub(crate) fn reversed(mut self) -> Self {
        self.wins.reverse();
        self.crowns.reverse();
        self
    }

    /// A total's mean over these matches, or zero if there are none.
    pub fn mean(&self, total: u64) -> f64 {
        total as f64 / self.matches.max(1) as f64
    }

    /// The 95% Wilson interval of the chance behind `count` of these matches.
    pub fn interval(&self, count: u64) -> [f64; 2] {
        let (count, matches) = (count as f64, self.matches as f64);
        let spread = Z * (count * (matches - count) / matches.max(1.0) + Z * Z / 4.0).sqrt();
        [-spread, spread].map(|offset| ((count + Z * Z / 2.0 + offset) / (matches + Z * Z)).clamp(0.0, 1.0))
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        let pair = |[a, b]: [u64; 2], [c, d]: [u64; 2]| [a + c, b + d];
        *self = Self {
            matches: self.matches + other.matches,
            wins: pair(self.wins, other.wins),
            draws: self.draws + other.draws,
            crowns: pair(self.crowns, other.crowns),
            ticks: self.ticks + other.ticks,
            overflows: self.overflows + other.overflows,
            refused_actions: self.refused_actions + other.refused_actions,
            hash: self.hash.wrapping_add(other.hash),
        };
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        let mut total = Self::default();
        tallies.for_each(|tally| total += tally);
        total
    }
}
