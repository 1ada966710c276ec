//! The settings that a result holds for.

use serde::Serialize;
use serde_json::Value;

use super::Plan;
use crate::Position;
use crate::formats::position_to_json;

/// The settings that a result holds for, as plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Conditions {
    /// The seed.
    pub seed: u64,
    /// The level of whatever has none of its own, and takes none from its opponent.
    pub level: u32,
    /// The mode's name.
    pub mode: String,
    /// The ticks that each command waited.
    pub command_delay: u32,
    /// The position that each match started from, as a scenario gives it, unless that is the start of a match.
    pub start: Option<Value>,
    /// Whether the decks swapped seats after each match.
    pub swapped_seats: bool,
    /// The game version.
    pub game: &'static str,
    /// The files of the overlays in use.
    pub overlays: Vec<String>,
}

impl Conditions {
    /// Those of a job's plan.
    pub fn of(plan: &Plan) -> Self {
        let (settings, catalog) = (&plan.settings, plan.catalog);
        Self {
            seed: plan.seed,
            level: settings.levels.fallback(),
            mode: catalog.mode_name(settings.mode).to_owned(),
            command_delay: plan.command_delay(),
            start: (settings.start != Position::default()).then(|| position_to_json(&settings.start, catalog)),
            swapped_seats: settings.is_symmetric(),
            game: catalog.game().name(),
            overlays: catalog.overlays(),
        }
    }
}
