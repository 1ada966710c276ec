//! The hashes that a match leaves as it goes, by which a later run of it is checked.

use super::later;
use crate::{Battle, Ticks};

/// A replay has a hash of each frame that is a multiple of this: one every two seconds.
const CHECKPOINT_TICKS: u32 = 40;

/// The checkpoints of a match that is being played.
#[derive(Clone, Debug)]
pub(crate) struct Trail {
    pub first_frame: u32,
    pub checkpoints: Vec<u32>,
}

impl Trail {
    pub fn from(first: &Battle) -> Self {
        Self { first_frame: first.tick().0 as u32, checkpoints: Vec::new() }
    }

    /// The frame of the next checkpoint.
    pub fn next_frame(&self) -> Ticks {
        later(Ticks::ZERO, self.frame_of(self.checkpoints.len()))
    }

    /// Takes a checkpoint, if one is due.
    pub fn visit(&mut self, battle: &Battle) {
        if battle.tick() == self.next_frame() {
            self.checkpoints.push(battle.hash() as u32);
        }
    }

    pub fn frame_of(&self, checkpoint: usize) -> u32 {
        (self.first_frame / CHECKPOINT_TICKS + checkpoint as u32 + 1) * CHECKPOINT_TICKS
    }
}
