//! What `simulate`, `tournament` and `compare` share: threads, progress, saving, and stopping on Ctrl-C.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use clap::value_parser;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use serde::Serialize;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::page::PageFile;
use super::{ExitCode, note, note_remarks, text_of};
use crate::batch::{Extras, Fault, Faults, Job, Run};
use crate::formats::{Existing, write_file};
use crate::viewer::PageError;
use crate::workers;

pub const MOST_MATCHES: u64 = 1_000_000_000;
const MOST_THREADS: i64 = 1024;
/// The exit status of a run that was stopped before its end.
const INTERRUPTED: u8 = 130;
/// The exit status of a run in which some match ended in a panic.
const FAULTED: u8 = 3;

#[derive(clap::Args)]
pub struct RunOptions {
    /// Seeds every deal and every agent
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// How many threads to use. The results are the same for any number [default: one for each core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// Save the run to this file as it goes
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Take up the run that --out holds. Give the same settings as before
    #[arg(long, requires = "out")]
    resume: bool,
    /// Let --out replace a file that is already there
    #[arg(long, requires = "out", conflicts_with = "resume")]
    force: bool,
    /// Also write the result as a web page, with matches to watch
    #[arg(long, value_name = "PAGE")]
    html: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
}

/// How a run went. In JSON its keys follow those of the result.
#[derive(Serialize)]
pub struct Course {
    planned_matches: u64,
    complete: bool,
    seconds: f64,
    /// How the decks that were played may differ from those meant.
    remarks: Vec<String>,
    #[serde(skip_serializing_if = "Faults::is_empty")]
    faults: Faults,
    #[serde(skip)]
    played: u64,
    #[serde(skip)]
    played_before: u64,
}

#[derive(Serialize)]
pub struct WithCourse<'a, T> {
    #[serde(flatten)]
    pub result: &'a T,
    #[serde(flatten)]
    pub course: &'a Course,
}

impl RunOptions {
    /// Plays a job until it is complete or interrupted.
    pub fn play<'a, J: Job>(&self, mut run: Run<'a, J>, remarks: Vec<String>) -> anyhow::Result<(Run<'a, J>, Course)> {
        let stop = stop_on_signals().map_err(|error| anyhow::anyhow!("cannot listen for Ctrl-C: {error}"))?;
        match self.out.as_deref() {
            Some(file) if self.resume && file.exists() => {
                run = run.resume(&text_of(file)?).with_context(|| file.display().to_string())?;
            }
            Some(file) => {
                self.create(file, &run.save(), "--resume to take it up, or --force to replace it")?;
                if self.resume {
                    note(format!("note: {} was not there, so the run starts from its first match", file.display()));
                }
            }
            None => {}
        }

        let (played_before, started) = (run.played(), Instant::now());
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} matches, {eta} left")?;
        let bar = ProgressBar::new(run.planned()).with_style(style).with_position(played_before);
        bar.reset_eta();
        let keep = |run: &Run<J>| self.out.iter().try_for_each(|file| save(file, &run.save(), Existing::Replace));
        let ended = run.play(self.threads(), &stop, || bar.inc(1), keep);
        bar.finish_and_clear();
        ended?;

        let (played, planned_matches, complete) = (run.played(), run.planned(), run.is_complete());
        if !complete {
            let advice = if self.out.is_some() { "add --resume to go on" } else { "with --out, a run can be resumed" };
            note(format!("stopped after {} of {} matches; {advice}", HumanCount(played), HumanCount(planned_matches)));
        }
        let (seconds, faults) = (started.elapsed().as_secs_f64(), run.faults().clone());
        faults.first.iter().for_each(report);
        Ok((run, Course { planned_matches, complete, seconds, remarks, faults, played, played_before }))
    }

    /// The file that `--html` names, if it is free.
    pub fn page(&self) -> anyhow::Result<Option<PageFile<'_>>> {
        let [page, saved] = [&self.html, &self.out].map(|file| std::path::absolute(file.as_ref()?).ok());
        ensure!(page.is_none() || page != saved, "--html and --out name the same file");
        self.html.as_deref().map(PageFile::claim).transpose()
    }

    /// Makes and writes a page. Its matches are played again, on no more threads than the run had.
    pub fn write_page(
        &self,
        file: &PageFile,
        make: impl FnOnce() -> Result<String, PageError> + Send,
    ) -> anyhow::Result<()> {
        file.write(&workers::pool(self.threads())?.install(make)?)
    }

    fn threads(&self) -> usize {
        self.threads.unwrap_or(0).into()
    }

    /// Writes a file that must be new, unless `--force` was given.
    pub fn create(&self, file: &Path, text: &str, advice: &str) -> anyhow::Result<()> {
        if file.exists() && !self.force {
            bail!("{} is already there; add {advice}", file.display());
        }
        save(file, text, if self.force { Existing::Replace } else { Existing::Keep })
    }
}

fn save(file: &Path, text: &str, existing: Existing) -> anyhow::Result<()> {
    let located = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", file.display()));
    Ok(write_file(file, text, existing).map_err(located)?)
}

/// Tells of a fault, and leaves its replay in a temporary file.
fn report(Fault { number, message, replay }: &Fault) {
    note(format!("error: match {number} is left out, as it ended in a panic: {message}"));
    let Some(replay) = replay else { return };
    match keep_replay(*number, replay) {
        Ok(path) => note(format!("  `threecrown run {}` replays it, with the same --cards", path.display())),
        Err(error) => note(format!("  its replay cannot be written to a file ({error}), and is: {replay}")),
    }
}

fn keep_replay(number: u64, replay: &serde_json::Value) -> io::Result<PathBuf> {
    let mut file =
        tempfile::Builder::new().prefix(&format!("threecrown-match-{number}-")).suffix(".json").tempfile()?;
    writeln!(file, "{replay}")?;
    Ok(file.keep()?.1)
}

/// The first signal sets the flag, and a second ends the program at once.
fn stop_on_signals() -> io::Result<Arc<AtomicBool>> {
    let stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_shutdown(signal, INTERRUPTED.into(), Arc::clone(&stop))?;
        signal_hook::flag::register(signal, Arc::clone(&stop))?;
    }
    Ok(stop)
}

impl Course {
    pub fn status(&self) -> ExitCode {
        match (self.complete, self.faults.is_empty()) {
            (false, _) => ExitCode(INTERRUPTED),
            (true, false) => ExitCode(FAULTED),
            (true, true) => ExitCode::SUCCESS,
        }
    }

    pub fn note_remarks(&self) {
        note_remarks(&self.remarks);
    }

    /// The sentences that qualify a result.
    pub fn notes(&self) -> Vec<String> {
        let planned = HumanCount(self.planned_matches);
        let cut_short = (!self.complete).then(|| format!("The run is incomplete: {planned} matches were planned."));
        let lost = (!self.faults.is_empty()).then(|| format!("Matches left out after a panic: {}.", self.faults.count));
        self.remarks.iter().map(|remark| format!("Note on {remark}.")).chain(cut_short).chain(lost).collect()
    }

    /// Writes the lines that close a result.
    pub fn write_footer(&self, out: &mut impl Write, seed: u64, hash: &str) -> io::Result<()> {
        self.write_footer_counting(out, "matches", seed, hash)
    }

    /// The same, for a run that counts something else than matches.
    pub fn write_footer_counting(&self, out: &mut impl Write, what: &str, seed: u64, hash: &str) -> io::Result<()> {
        self.notes().iter().try_for_each(|note| writeln!(out, "{note}"))?;
        let fresh = self.played - self.played_before;
        if self.played_before > 0 {
            write!(out, "{} {what} were saved earlier, and ", HumanCount(self.played_before))?;
        }
        let (rate, seconds) = (HumanCount((fresh as f64 / self.seconds) as u64), self.seconds);
        writeln!(out, "{} {what} took {seconds:.2} s ({rate} a second). Seed {seed}, hash {hash}.", HumanCount(fresh))
    }
}

/// The sentence that tells how the matches were set up.
pub fn conditions(mode: &str, level: u32) -> String {
    format!("The mode is {mode}, the level is {level} where a deck gives none, and seats were swapped.")
}

/// A name, with any evolutions, heroes and unusual tower troop of its deck.
pub fn with_specials(name: &str, Extras { specials, .. }: &Extras) -> String {
    if specials.is_empty() { name.to_owned() } else { format!("{name} with {}", specials.join(", ")) }
}

/// A win rate's interval, in percent.
pub fn interval([low, high]: [f64; 2]) -> String {
    format!("{:.1} to {:.1}%", 100.0 * low, 100.0 * high)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering;

    use clap::Parser;

    use super::*;
    use crate::agents::{Agent, Idle};
    use crate::batch::{Batch, Contender};
    use crate::{Catalog, Command, Side, View};

    #[derive(Parser)]
    struct Arguments {
        #[command(flatten)]
        options: RunOptions,
    }

    /// No agent that the command can name panics. This one does so once, and so leaves no replay behind.
    struct Brittle;
    static HAS_SNAPPED: AtomicBool = AtomicBool::new(false);

    impl Agent for Brittle {
        fn decide(&mut self, view: &View) -> Option<Command> {
            assert!(view.side() == Side::Blue || HAS_SNAPPED.swap(true, Ordering::Relaxed), "it snapped");
            None
        }
    }

    #[test]
    fn a_run_with_a_panic_ends_with_status_3_and_tells_of_the_match() {
        let catalog = Catalog::built_in();
        let deck = catalog.deck("Hog Rider, Musketeer, Cannon, Knight, Skeletons, Archers, Fireball, Zap").unwrap();
        let batch = Batch::new(&catalog, Contender::new(deck, |_| Brittle), Contender::new(deck, |_| Idle));

        let (run, course) = Arguments::parse_from([""]).options.play(Run::new(&batch, 3), Vec::new()).unwrap();

        assert_eq!((run.totals().tally.matches, course.status().0), (2, 3));
        assert_eq!(course.notes(), ["Matches left out after a panic: 1."]);
        let fault = &serde_json::json!(course)["faults"]["first"][0];
        assert_eq!((fault["number"].as_u64(), fault["message"].as_str()), (Some(1), Some("it snapped")));
    }

    #[test]
    fn the_replay_of_a_fault_outlasts_the_program() {
        let kept = keep_replay(7, &serde_json::json!({"seed": 3})).unwrap();
        assert_eq!(std::fs::read_to_string(&kept).unwrap(), "{\"seed\":3}\n");
        std::fs::remove_file(kept).unwrap();
    }
}
