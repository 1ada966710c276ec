//! The file of a saved run.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Faults, Totals};
use crate::agents::AgentKind;
use crate::formats::stored::{Format, StoredError};
use crate::matches::{Levels, MatchSettings};
use crate::{CardChoice, Catalog};

const FORMAT: Format = Format { name: "threecrown saved run", version: 2 };
/// Saved counts are refused from here, so that no sum of them overflows. Hashes and seeds are not counts.
const LARGEST_COUNT: u64 = 1 << 50;

/// Why a saved run cannot be resumed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ResumeError {
    /// The file cannot be opened.
    #[error(transparent)]
    Stored(#[from] StoredError),
    /// A setting differs.
    #[error("the run was saved with other settings: its {setting} is {saved}, not {given}")]
    Setting {
        /// Its path, such as `blue.agent`.
        setting: String,
        /// Its value in the file.
        saved: String,
        /// Its value now.
        given: String,
    },
}

/// A saved run that has been opened. Defaults change from release to release, so it tells those that it was begun with.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedRun {
    settings: Value,
    totals: Value,
    #[serde(default)]
    faults: Faults,
    /// Its file's text, if its matches were played under rules that have since been corrected.
    #[serde(skip)]
    pub(super) outdated: Option<String>,
}

impl SavedRun {
    /// The cards that a saved run was made with. One of release 0.1.0 does not hold its overlays, so `choice` must give
    /// them.
    ///
    /// # Errors
    /// If it is damaged, or `choice` asks for another game version.
    pub fn catalog(text: &str, choice: &CardChoice) -> Result<Catalog, StoredError> {
        Ok(choice.catalog_for(&FORMAT.open(text)?.recipe)?)
    }

    /// Opens the text that [`Run::save`](super::Run::save) made.
    ///
    /// # Errors
    /// If it is damaged, or was saved with other card data.
    pub fn read(text: &str, catalog: &Catalog) -> Result<Self, StoredError> {
        let (opened, tables) = (FORMAT.open(text)?, catalog.tables());
        opened.recipe.check(tables)?;
        if !opened.recipe.fits(tables) {
            return Err(StoredError::OtherCardData);
        }
        let outdated = (opened.card_data != Some(tables.digest())).then(|| text.to_owned());
        Ok(Self { outdated, ..Self::deserialize(opened.content).map_err(|cause| invalid(&cause))? })
    }

    pub(super) fn write(mut settings: Value, totals: &impl Totals, faults: &Faults, catalog: &Catalog) -> String {
        settings["release"] = env!("CARGO_PKG_VERSION").into();
        let mut saved = json!({"settings": settings, "totals": totals});
        if !faults.is_empty() {
            saved["faults"] = json!(faults);
        }
        FORMAT.write(saved, catalog.tables())
    }

    /// The release that saved it. Its agents and its rules may have played otherwise than this one's.
    pub fn release(&self) -> &str {
        self.settings["release"].as_str().unwrap_or_default()
    }

    /// These settings, with the run's own command delay and levels where they leave those to the defaults.
    pub fn completing(&self, settings: MatchSettings) -> MatchSettings {
        let stored = |key| self.settings[key].as_u64().and_then(|number| u32::try_from(number).ok());
        let levels = match settings.levels {
            Levels::Matched if self.settings["levels"].is_null() => Levels::Fallback(Levels::Matched.fallback()),
            levels => levels,
        };
        MatchSettings {
            levels,
            command_delay: settings.command_delay.or(stored("command_delay")).or(Some(0)),
            ..settings
        }
    }

    /// The agent that played wherever its command named none.
    pub fn default_agent(&self) -> AgentKind {
        if self.release() == "0.1.0" { AgentKind::Heuristic } else { AgentKind::default() }
    }

    /// Whether it is of a tournament whose pairs all had one seed.
    pub fn shares_seeds(&self) -> bool {
        self.settings["seeds"].is_null()
    }

    /// How many decks a tournament had, or how many opponents a comparison.
    pub fn field_size(&self) -> Option<usize> {
        self.settings["deck_count"].as_u64().or(self.settings["opponent_count"].as_u64()).map(|count| count as usize)
    }

    /// Its totals and faults, if it is of a run with these settings.
    pub(super) fn totals<T: Totals>(mut self, settings: &Value, planned: u64) -> Result<(T, Faults), ResumeError> {
        self.settings.as_object_mut().map(|saved| saved.remove("release"));
        if let Some(difference) = first_difference("", &self.settings, settings) {
            return Err(difference);
        }
        let totals = T::deserialize(&self.totals).map_err(|cause| invalid(&cause))?;
        if !has_modest_counts(&self.totals) || totals.matches().saturating_add(self.faults.count) > planned {
            return Err(StoredError::Invalid("its totals are larger than its matches could give".to_owned()).into());
        }
        Ok((totals, self.faults))
    }
}

fn invalid(cause: &serde_json::Error) -> StoredError {
    StoredError::Invalid(cause.to_string())
}

fn first_difference(path: &str, saved: &Value, given: &Value) -> Option<ResumeError> {
    let keys = [given, saved].into_iter().filter_map(Value::as_object).flat_map(|object| object.keys());
    let within = |key: &String| first_difference(&format!("{path}.{key}"), &saved[key], &given[key]);
    let shown = |value: &Value| match value {
        Value::Null if path == ".command_delay" => "0".to_owned(),
        Value::Null => "not set".to_owned(),
        _ => value.to_string(),
    };
    let whole = || ResumeError::Setting {
        setting: path.trim_start_matches('.').into(),
        saved: shown(saved),
        given: shown(given),
    };
    (saved != given).then(|| keys.into_iter().find_map(within).unwrap_or_else(whole))
}

fn has_modest_counts(totals: &Value) -> bool {
    match totals {
        Value::Object(fields) => fields.iter().all(|(key, field)| key == "hash" || has_modest_counts(field)),
        Value::Array(items) => items.iter().all(has_modest_counts),
        _ => totals.as_u64().is_none_or(|count| count < LARGEST_COUNT),
    }
}
