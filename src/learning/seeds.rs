//! The seeds of a battle's episodes.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

/// All that an episode follows from, besides the settings.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct EpisodeSeed {
    seed: u64,
    /// The episodes since that seed was given.
    number: u64,
}

/// Each draw has a seed of its own, so that changing one setting leaves the others' draws as they were.
#[derive(Clone, Copy)]
pub enum Purpose {
    Battle,
    Side,
    Deck,
    OpponentDeck,
    Opponent,
    Agent,
}

impl EpisodeSeed {
    pub fn first(seed: u64) -> Self {
        Self { seed, number: 0 }
    }

    pub fn next(self) -> Self {
        Self { number: self.number.wrapping_add(1), ..self }
    }

    pub fn for_purpose(self, purpose: Purpose) -> u64 {
        xxh64([self.number, purpose as u64].map(u64::to_le_bytes).as_flattened(), self.seed)
    }
}
