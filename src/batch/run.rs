//! Long runs, which can be stopped, saved and resumed.

use std::ops::AddAssign;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::crew::Crew;
use super::{BatchError, Faults};
use crate::files::stored::Format;
use crate::formats::StoredError;
use crate::{Catalog, Engine, SetupError};

const FORMAT: Format = Format { name: "threecrown saved run", version: 1 };
/// Threads idle at the end of a shift until the last match is over, so shifts grow, each as long as all before it.
const SHORTEST_SHIFT: Duration = Duration::from_millis(50);
const LONGEST_SHIFT: Duration = Duration::from_secs(15);
/// Saved counts are refused from here, so that no sum of them overflows. Hashes and seeds are not counts.
const LARGEST_COUNT: u64 = 1 << 50;

/// Numbered matches, each of which follows from its number alone.
pub trait Job: Sync {
    /// What is kept of them.
    type Totals: Totals;

    /// The cards that they are played with.
    fn catalog(&self) -> &Catalog;

    /// All else that they depend on, as a JSON object.
    fn settings(&self) -> Value;

    /// Plays one match, and only then adds it to the totals, so that a panic leaves them as they were.
    ///
    /// # Errors
    /// If the level or a card is out of range.
    fn play_into(&self, engine: &mut Engine, index: u64, totals: &mut Self::Totals) -> Result<(), SetupError>;

    /// Plays a match that has panicked again, for its [`Fault::replay`](super::Fault::replay).
    fn replay_of_fault(&self, _index: u64) -> Option<Value> {
        None
    }
}

/// What is kept of some matches. Totals of different matches add up to the same whole in any order.
pub trait Totals: Default + AddAssign + Send + Serialize + DeserializeOwned {
    /// How many matches they cover.
    fn matches(&self) -> u64;
}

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

/// The first so many matches of a job, and the totals of those played. However often it is stopped, saved and resumed,
/// and on whatever threads, it ends with the same totals.
pub struct Run<'a, J: Job> {
    job: &'a J,
    planned: u64,
    totals: J::Totals,
    faults: Faults,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    settings: Value,
    totals: Value,
    #[serde(default)]
    faults: Faults,
}

impl<'a, J: Job> Run<'a, J> {
    /// A run of `planned` matches, of which none has been played.
    pub fn new(job: &'a J, planned: u64) -> Self {
        Self { job, planned, totals: J::Totals::default(), faults: Faults::default() }
    }

    /// Takes up from the text that [`Run::save`] made.
    ///
    /// # Errors
    /// If the text is damaged, or was saved with other settings, other card data or another release.
    pub fn resume(self, text: &str) -> Result<Self, ResumeError> {
        let invalid = |cause: serde_json::Error| StoredError::Invalid(cause.to_string());
        let opened = FORMAT.open(text, self.job.catalog().tables())?;
        if !opened.has_same_card_data {
            return Err(StoredError::OtherCardData.into());
        }
        let saved = Saved::deserialize(opened.content).map_err(invalid)?;
        if let Some(difference) = first_difference("", &saved.settings, &self.settings()) {
            return Err(difference);
        }
        let totals = J::Totals::deserialize(&saved.totals).map_err(invalid)?;
        if !has_modest_counts(&saved.totals) || totals.matches().saturating_add(saved.faults.count) > self.planned {
            return Err(StoredError::Invalid("its totals are larger than its matches could give".to_owned()).into());
        }
        Ok(Self { totals, faults: saved.faults, ..self })
    }

    /// The text of a file to resume from.
    pub fn save(&self) -> String {
        let mut saved = json!({"settings": self.settings(), "totals": self.totals});
        if !self.faults.is_empty() {
            saved["faults"] = json!(self.faults);
        }
        FORMAT.seal(saved, self.job.catalog().tables())
    }

    /// How many matches it has in all.
    pub fn planned(&self) -> u64 {
        self.planned
    }

    /// The totals of the matches played, which are always the first ones.
    pub fn totals(&self) -> &J::Totals {
        &self.totals
    }

    /// The matches that ended in a panic, and are not in the totals.
    pub fn faults(&self) -> &Faults {
        &self.faults
    }

    /// How many matches have been played, those with faults included.
    pub fn played(&self) -> u64 {
        self.totals.matches() + self.faults.count
    }

    /// Whether every match has been played.
    pub fn is_complete(&self) -> bool {
        self.played() == self.planned
    }

    /// Plays on until it is complete or `stop` is set. It calls `progress` after each match, and `pause`, which is the
    /// time to save, at the end and at least every 15 seconds. Zero `threads` means one for each core.
    ///
    /// # Errors
    /// That of `pause`; or if a level or a card is out of range, or the system refuses the threads.
    pub fn play<E: From<BatchError>>(
        &mut self,
        threads: usize,
        stop: &AtomicBool,
        progress: impl Fn() + Sync,
        mut pause: impl FnMut(&Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let (job, started) = (self.job, Instant::now());
        let crew = Crew::new(job, threads)?;
        while !self.is_complete() && !stop.load(Ordering::Relaxed) {
            let shift_ends = Instant::now() + started.elapsed().clamp(SHORTEST_SHIFT, LONGEST_SHIFT);
            let goes_on = || !stop.load(Ordering::Relaxed) && Instant::now() < shift_ends;
            let play = |engine: &mut Engine, index, totals: &mut J::Totals| job.play_into(engine, index, totals);
            let rest = self.played()..self.planned;
            let (totals, faults) = crew.shift(rest, goes_on, &progress, play).map_err(BatchError::from)?;
            self.totals += totals;
            self.faults += faults;
            pause(self)?;
        }
        Ok(())
    }

    fn settings(&self) -> Value {
        let mut settings = self.job.settings();
        settings["total_matches"] = self.planned.into();
        // The rules and the agents may change from one release to the next.
        settings["release"] = env!("CARGO_PKG_VERSION").into();
        settings
    }
}

fn first_difference(path: &str, saved: &Value, given: &Value) -> Option<ResumeError> {
    let within = |(key, given): (&String, &Value)| first_difference(&format!("{path}.{key}"), &saved[key], given);
    let setting = path.trim_start_matches('.').to_owned();
    let whole = || ResumeError::Setting { setting, saved: saved.to_string(), given: given.to_string() };
    (saved != given).then(|| given.as_object().into_iter().flatten().find_map(within).unwrap_or_else(whole))
}

fn has_modest_counts(totals: &Value) -> bool {
    match totals {
        Value::Object(fields) => fields.iter().all(|(key, field)| key == "hash" || has_modest_counts(field)),
        Value::Array(items) => items.iter().all(has_modest_counts),
        _ => totals.as_u64().is_none_or(|count| count < LARGEST_COUNT),
    }
}
