//! The best, the median and the worst match, found without keeping every match.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::{Battle, Side};

/// Leads in hit points are rounded toward zero to this, which leaves a few hundred margins that can occur.
const HP_STEP: i32 = 100;

/// How far a side won a match by. Margins are ordered by crowns, and then by hit points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Margin {
    /// Its crowns less the enemy's.
    pub crown_lead: i8,
    /// Its towers' hit points less the enemy's, in whole hundreds.
    pub tower_hp_lead: i32,
}

impl Margin {
    /// The margin of a finished match.
    pub fn of(battle: &Battle, side: Side) -> Self {
        Self {
            crown_lead: battle.crowns(side) as i8 - battle.crowns(!side) as i8,
            tower_hp_lead: (battle.tower_hp(side) - battle.tower_hp(!side)) / HP_STEP * HP_STEP,
        }
    }
}

/// The matches that ended with one margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Bin {
    count: u64,
    first: u64,
}

/// How many matches ended with each margin, and the lowest number among them. They add up alike in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<(Margin, Bin)>", into = "Vec<(Margin, Bin)>")]
pub struct Margins(BTreeMap<Margin, Bin>);

impl Margins {
    /// Those of one match.
    pub fn of(index: u64, margin: Margin) -> Self {
        Self([(margin, Bin { count: 1, first: index })].into())
    }

    /// The number and margin of a match with the highest margin.
    pub fn best(&self) -> Option<(u64, Margin)> {
        self.0.last_key_value().map(|(&margin, bin)| (bin.first, margin))
    }

    /// The same for the median margin, or the lower of the middle two.
    pub fn median(&self) -> Option<(u64, Margin)> {
        let (all, mut so_far) = (self.0.values().map(|bin| u128::from(bin.count)).sum::<u128>(), 0);
        self.0.iter().find_map(|(&margin, bin)| {
            so_far += u128::from(bin.count);
            (2 * so_far >= all).then_some((bin.first, margin))
        })
    }

    /// The same for the lowest margin.
    pub fn worst(&self) -> Option<(u64, Margin)> {
        self.0.first_key_value().map(|(&margin, bin)| (bin.first, margin))
    }
}

impl AddAssign for Margins {
    fn add_assign(&mut self, other: Self) {
        for (margin, bin) in other.0 {
            let merge = |own: &mut Bin| *own = Bin { count: own.count + bin.count, first: own.first.min(bin.first) };
            self.0.entry(margin).and_modify(merge).or_insert(bin);
        }
    }
}

// JSON has no keys but strings, so the map is stored as a list.
impl From<Vec<(Margin, Bin)>> for Margins {
    fn from(bins: Vec<(Margin, Bin)>) -> Self {
        Self(bins.into_iter().collect())
    }
}

impl From<Margins> for Vec<(Margin, Bin)> {
    fn from(margins: Margins) -> Self {
        margins.0.into_iter().collect()
    }
}
