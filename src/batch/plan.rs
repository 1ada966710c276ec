//! What all the matches of a job share.

use serde_json::Value;

use super::Contender;
use super::job::alternating_side;
use crate::formats::position_to_json;
use crate::matches::{Levels, MatchSettings, PolicySettings};
use crate::{Catalog, ModeId, Position, Side};

/// What all the matches of a [`Job`](super::Job) share.
#[derive(Clone)]
pub struct Plan<'a> {
    /// The cards.
    pub catalog: &'a Catalog,
    /// The seed of every deal, every drawn deck and every agent.
    pub seed: u64,
    /// How each match is set up.
    pub settings: MatchSettings,
    /// What policies see, and how often.
    pub policy_settings: PolicySettings,
}

impl<'a> Plan<'a> {
    /// The default settings, and seed 0.
    pub fn new(catalog: &'a Catalog) -> Self {
        Self { catalog, seed: 0, settings: MatchSettings::default(), policy_settings: PolicySettings::default() }
    }

    /// The command delay in force.
    pub fn command_delay(&self) -> u32 {
        self.settings.delay(self.catalog.tables())
    }

    /// The first contender's side in a match. It is Blue in the even ones and Red in the odd ones, which cancels the
    /// arena's asymmetry. From a starting position that tells the sides apart, it is always Blue.
    pub fn first_side(&self, number: u64) -> Side {
        if self.settings.is_symmetric() { alternating_side(number) } else { Side::Blue }
    }

    /// Adds itself to the stored settings of a job between these contenders. A key is left out where its value is the
    /// one that version 1 of saved runs implies.
    pub(super) fn describe(&self, mut stored: Value, contenders: &[&Contender]) -> Value {
        let (MatchSettings { levels, mode, start, .. }, catalog) = (&self.settings, self.catalog);
        (stored["seed"], stored["level"]) = (self.seed.into(), levels.fallback().into());
        let has_levels = contenders.iter().any(|contender| contender.has_levels());
        let optional = [
            ("mode", (*mode != ModeId::default()).then(|| catalog.mode_name(*mode).into())),
            ("command_delay", (self.command_delay() > 0).then(|| self.command_delay().into())),
            ("start", (*start != Position::default()).then(|| position_to_json(start, catalog))),
            (
                "levels",
                match levels {
                    Levels::Matched if has_levels => Some("matched".into()),
                    Levels::Fixed(_) if has_levels => Some("fixed".into()),
                    _ => None,
                },
            ),
        ];
        for (key, value) in optional.into_iter().filter_map(|(key, value)| Some((key, value?))) {
            stored[key] = value;
        }
        stored
    }
}

/// The builder methods of a job that has a field `plan`.
macro_rules! plan_setters {
    () => {
        /// Takes all its cards, seed and settings from a plan.
        pub fn with_plan(self, plan: $crate::batch::Plan<'a>) -> Self {
            Self { plan, ..self }
        }

        /// Seeds every deal, every drawn deck and every agent.
        pub fn seed(mut self, seed: u64) -> Self {
            self.plan.seed = seed;
            self
        }

        /// Sets the level of every card and tower that has none of its own.
        pub fn level(mut self, level: u32) -> Self {
            self.plan.settings.levels = $crate::matches::Levels::Fallback(level);
            self
        }

        /// Plays in another mode than the standard one.
        pub fn mode(mut self, mode: $crate::ModeId) -> Self {
            self.plan.settings.mode = mode;
            self
        }

        /// Makes every command wait so many ticks, in place of the game's 21.
        pub fn command_delay(mut self, ticks: u32) -> Self {
            self.plan.settings.command_delay = Some(ticks);
            self
        }

        /// Starts every match from a position.
        pub fn start(mut self, position: $crate::Position) -> Self {
            self.plan.settings.start = position;
            self
        }
    };
}

pub(super) use plan_setters;
