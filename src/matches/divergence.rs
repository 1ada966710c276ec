//! Where a match left the record that it was taken from.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Battle, Ms, Outcome, Side};

const TICKS_A_SECOND: u32 = 1000 / Ms::TICK.0 as u32;

/// Where a stored match goes otherwise than it was recorded. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Divergence {
    /// The last second of the match at which it is as recorded. A file of version 1 does not tell.
    pub from_second: Option<u32>,
    /// The first tick at which it is known to differ.
    pub by_tick: u32,
    /// How it was recorded to end. A file of version 1 does not tell.
    pub recorded: Option<Ending>,
    /// Whether it was played with other overlays than it was made with.
    pub other_card_data: bool,
}

impl Divergence {
    pub(crate) fn second_of(tick: u32) -> u32 {
        tick / TICKS_A_SECOND
    }

    /// Whether the match is known to be as recorded up to a frame.
    pub fn spares(self, frame: u32) -> bool {
        self.from_second.is_some_and(|second| frame <= second.saturating_mul(TICKS_A_SECOND)) && frame < self.by_tick
    }
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.from_second {
            Some(second) => write!(f, "the match goes otherwise than recorded from second {second}"),
            None => write!(f, "the match does not end as recorded, and its file is too old to tell from which second"),
        }?;
        f.write_str(if self.other_card_data {
            ": it was made with other card data, so give the overlays that it had, and no others"
        } else {
            ": a rule has since been corrected, or the file was edited"
        })?;
        self.recorded.map_or(Ok(()), |ending| write!(f, "; as recorded, {ending}"))
    }
}

/// How a match ended, or stood when it was recorded. It displays as a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    /// Its outcome, unless it was undecided.
    #[serde(with = "Winner")]
    pub winner: Option<Outcome>,
    /// Blue's crowns, and Red's.
    pub crowns: [u8; 2],
    /// Its last frame.
    pub ticks: u32,
}

struct Winner;

impl Winner {
    #[allow(clippy::ref_option, clippy::trivially_copy_pass_by_ref, reason = "serde passes the field by reference")]
    fn serialize<S: serde::Serializer>(winner: &Option<Outcome>, serializer: S) -> Result<S::Ok, S::Error> {
        winner.map(|outcome| outcome.to_string()).serialize(serializer)
    }

    fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Outcome>, D::Error> {
        let outcomes = [Outcome::Won(Side::Blue), Outcome::Won(Side::Red), Outcome::Draw];
        let named = |name: String| {
            let unknown = || serde::de::Error::custom(r#"use "blue", "red", "draw" or null"#);
            outcomes.into_iter().find(|outcome| outcome.to_string() == name).ok_or_else(unknown)
        };
        Option::deserialize(deserializer)?.map(named).transpose()
    }
}

impl Ending {
    pub(crate) fn of(battle: &Battle) -> Self {
        let crowns = Side::BOTH.map(|side| battle.crowns(side));
        Self { winner: battle.outcome(), crowns, ticks: battle.tick().0 as u32 }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.winner {
            Some(Outcome::Won(side)) => write!(f, "{side} won"),
            Some(Outcome::Draw) => write!(f, "it was drawn"),
            None => write!(f, "it was undecided"),
        }?;
        write!(f, " after {} ticks, crowns {}-{}", self.ticks, self.crowns[0], self.crowns[1])
    }
}
