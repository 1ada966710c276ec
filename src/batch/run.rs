//! Runs of a job, which can be stopped, saved and resumed.

use std::ops::Range;
use std::time::Duration;

use serde_json::Value;
use web_time::Instant;

use super::job::{Legs, plays_of};
use super::{BatchError, Faults, Job, MatchResult, ResumeError, SavedRun, Totals};
use crate::formats::Scenario;
use crate::matches::{Agent, Match, Panic, Runner};
use crate::workers::WorkerPool;

/// Threads idle at the end of a round until its last match is over, so rounds grow, each as long as all before it.
const SHORTEST_ROUND: Duration = Duration::from_millis(50);
const LONGEST_ROUND: Duration = Duration::from_secs(15);

/// Some consecutive matches of a job, and the totals of those played. However often it is stopped, saved and resumed,
/// and on whatever threads, it ends with the same totals.
pub struct Run<'a, J: Job> {
    job: &'a J,
    numbers: Range<u64>,
    totals: J::Totals,
    faults: Faults,
    /// The text that it was resumed from, if its matches were played under other rules.
    outdated: Option<String>,
}

impl<'a, J: Job> Run<'a, J> {
    /// A run of the first `planned` matches, of which none has been played.
    pub fn new(job: &'a J, planned: u64) -> Self {
        Self::over(job, 0..planned)
    }

    /// A run of the matches with these numbers. The totals of runs over the parts of a range add up to those of one
    /// run over all of it, so each part may be played on another machine.
    pub fn over(job: &'a J, numbers: Range<u64>) -> Self {
        Self { job, numbers, totals: J::Totals::default(), faults: Faults::default(), outdated: None }
    }

    /// Takes up from the text that [`Run::save`] made.
    ///
    /// # Errors
    /// If the text is damaged, or was saved with other settings or other card data.
    pub fn resume(self, text: &str) -> Result<Self, ResumeError> {
        let saved = SavedRun::read(text, self.job.plan().catalog)?;
        self.resume_from(saved)
    }

    /// The same for a saved run that has been read.
    ///
    /// # Errors
    /// If it was saved with other settings, or its totals are not possible.
    pub fn resume_from(self, mut saved: SavedRun) -> Result<Self, ResumeError> {
        let outdated = saved.outdated.take();
        let (totals, faults) = saved.totals::<J::Totals>(&self.describe(), self.planned())?;
        let outdated = outdated.filter(|_| totals.matches() + faults.count > 0);
        Ok(Self { totals, faults, outdated, ..self })
    }

    /// Whether its matches were played under rules that have since been corrected. It then gives its totals, and plays
    /// no more.
    pub fn is_outdated(&self) -> bool {
        self.outdated.is_some()
    }

    /// The text of a file to resume from.
    pub fn save(&self) -> String {
        let fresh = || SavedRun::write(self.describe(), &self.totals, &self.faults, self.job.plan().catalog);
        self.outdated.clone().unwrap_or_else(fresh)
    }

    /// What it plays.
    pub fn job(&self) -> &'a J {
        self.job
    }

    /// How many matches it has in all.
    pub fn planned(&self) -> u64 {
        self.numbers.end.saturating_sub(self.numbers.start)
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
        self.played() == self.planned()
    }

    /// Plays on until it is complete, or the pool's work is cancelled. Each [leg](Job::LEGS) counts on the pool's
    /// progress. `checkpoint`, which is the time to save, is called at the end and at least every 15 seconds.
    ///
    /// # Errors
    /// That of `checkpoint`; or if a match cannot be set up, a policy fails, or the run [is outdated](Run::is_outdated).
    pub fn play<E: From<BatchError>>(
        &mut self,
        pool: &WorkerPool,
        mut checkpoint: impl FnMut(&Self) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.is_outdated() && !self.is_complete() {
            return Err(BatchError::Outdated { played: self.played(), planned: self.planned() }.into());
        }
        self.job.check()?;
        let (series, started) = (Legs { job: self.job, keep: |_: &Match| () }, Instant::now());
        let rest = (self.numbers.start + self.played()) * J::LEGS..self.numbers.end * J::LEGS;
        let (mut runner, mut legs) = (Runner::new(&series, pool, rest), Vec::new());
        while !runner.is_done() {
            let round_ends = Instant::now() + started.elapsed().clamp(SHORTEST_ROUND, LONGEST_ROUND);
            for (index, ending) in runner.round(|| Instant::now() >= round_ends)? {
                legs.push(ending.map(|(result, ())| result));
                if legs.len() as u64 == J::LEGS {
                    self.add(index / J::LEGS, legs.drain(..).collect());
                }
            }
            checkpoint(self)?;
        }
        Ok(())
    }

    fn add(&mut self, number: u64, legs: Result<Vec<MatchResult>, Panic<Box<dyn Agent + Send>>>) {
        match legs {
            Ok(legs) => self.job.add(&mut self.totals, number, legs),
            Err(Panic { payload, game }) => {
                let catalog = self.job.plan().catalog;
                // With no end given, it runs on into the tick that panicked.
                let open_ended = |game| Scenario { ticks: None, ..plays_of(&game) };
                self.faults += Faults::one(number, &*payload, game.map(|game| open_ended(game).to_value(catalog)));
            }
        }
    }

    fn describe(&self) -> Value {
        let mut stored = self.job.describe();
        stored["total_matches"] = self.planned().into();
        if self.numbers.start > 0 {
            stored["first_match"] = self.numbers.start.into();
        }
        stored
    }
}
