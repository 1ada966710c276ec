//! What all the matches of a job share.

use serde_json::Value;

use crate::{Catalog, ModeId, Setup};

#[derive(Clone, Copy)]
pub struct Terms {
    pub seed: u64,
    pub level: u32,
    pub mode: ModeId,
}

impl Default for Terms {
    fn default() -> Self {
        Self { seed: 0, level: Setup::STANDARD_LEVEL, mode: ModeId::default() }
    }
}

impl Terms {
    /// Adds them to a job's settings. The mode is named unless it is the standard one.
    pub fn added_to(self, mut settings: Value, catalog: &Catalog) -> Value {
        (settings["seed"], settings["level"]) = (self.seed.into(), self.level.into());
        if self.mode != ModeId::default() {
            settings["mode"] = catalog.mode_name(self.mode).into();
        }
        settings
    }
}

/// The builder methods of a job that has a field `terms`.
macro_rules! term_setters {
    () => {
        /// Seeds every deal and every agent.
        pub fn seed(mut self, seed: u64) -> Self {
            self.terms.seed = seed;
            self
        }

        /// Sets the level of every card and tower that has none of its own.
        pub fn level(mut self, level: u32) -> Self {
            self.terms.level = level;
            self
        }

        /// Plays in another mode than the standard one.
        pub fn mode(mut self, mode: $crate::ModeId) -> Self {
            self.terms.mode = mode;
            self
        }
    };
}
pub(super) use term_setters;
