//! What `simulate`, `tournament` and `compare` share: threads, progress, saving, and stopping on Ctrl-C.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use serde::Serialize;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::page::PageFile;
use super::settings::MatchOptions;
use super::task::Threads;
use super::{BAD_INPUT, ExitCode, note, note_remarks, text_of};
use crate::batch::{BatchError, Fault, Faults, Job, Plan, Run, SavedRun};
use crate::formats::{Existing, write_file};
use crate::workers::{Progress, WorkerPool};
use crate::{CardChoice, Catalog};

/// The exit status of a run that was stopped before its end.
pub const INTERRUPTED: u8 = 130;
/// The exit status of a run in which some match ended in a panic.
const FAULTED: u8 = 3;

#[derive(clap::Args)]
pub struct RunOptions {
    /// Seeds every deal and every agent
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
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
pub struct RunSummary {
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
    #[serde(skip)]
    is_stuck: bool,
}

#[derive(Serialize)]
pub struct WithRunSummary<'a, T> {
    #[serde(flatten)]
    pub result: &'a T,
    #[serde(flatten)]
    pub summary: &'a RunSummary,
}

impl RunOptions {
    /// The cards to play, and the run that `--resume` takes up, if its file is there. That run has its own cards.
    pub fn cards_and_saved_run(&self, choice: &CardChoice) -> anyhow::Result<(Catalog, Option<SavedRun>)> {
        let Some(file) = self.out.as_deref().filter(|file| self.resume && file.exists()) else {
            return Ok((choice.catalog()?, None));
        };
        let (text, name) = (text_of(file)?, || file.display().to_string());
        let catalog = SavedRun::catalog(&text, choice).with_context(name)?;
        let saved = SavedRun::read(&text, &catalog).with_context(name)?;
        Ok((catalog, Some(saved)))
    }

    /// What the matches share. A saved run keeps its own settings where the options leave them to the defaults.
    pub fn plan<'a>(
        &self,
        options: &MatchOptions,
        saved: Option<&SavedRun>,
        catalog: &'a Catalog,
    ) -> anyhow::Result<Plan<'a>> {
        let given = options.settings(catalog)?;
        let settings = saved.map_or_else(|| given.clone(), |saved| saved.completing(given.clone()));
        Ok(Plan { seed: self.seed, settings, ..Plan::new(catalog) })
    }

    /// Refuses to write over a file that the command reads.
    pub fn protect(&self, entrants_files: &[PathBuf], options: &MatchOptions, catalog: &Catalog) -> anyhow::Result<()> {
        let inputs = entrants_files
            .iter()
            .chain(&options.start)
            .map(PathBuf::as_path)
            .chain(catalog.tables().overlays().iter().map(|overlay| Path::new(&overlay.file)));
        for input in inputs.filter(|input| input.is_file()) {
            let is_output = self.out.as_deref().is_some_and(|out| is_same_file(out, input));
            ensure!(!is_output, "--out names {}, which this command reads; choose another file", input.display());
        }
        Ok(())
    }

    /// Plays a job until it is complete or interrupted.
    pub fn play<'a, J: Job>(
        &self,
        mut run: Run<'a, J>,
        saved: Option<SavedRun>,
        mut remarks: Vec<String>,
    ) -> anyhow::Result<(Run<'a, J>, RunSummary)> {
        // Before any file is made.
        run.job().check()?;
        let watcher = Watcher::new(run.planned() * J::LEGS)?;
        match (self.out.as_deref(), saved) {
            (Some(file), Some(saved)) => {
                let release = saved.release().to_owned();
                run = run.resume_from(saved).with_context(|| file.display().to_string())?;
                let played = HumanCount(run.played());
                if run.is_outdated() {
                    remarks.push(format!(
                        "--resume: release {release} played these matches, under rules that have since been corrected; \
                         one that is played again, as for a page, may go otherwise"
                    ));
                } else if release != env!("CARGO_PKG_VERSION") && run.played() > 0 {
                    remarks.push(format!(
                        "--resume: release {release} played the first {played}, and its agents and rules may differ"
                    ));
                }
            }
            (Some(file), None) => {
                self.create(file, &run.save(), "--resume to take it up, or --force to replace it")?;
                if self.resume {
                    note(format!("note: {} was not there, so the run starts from its first match", file.display()));
                }
            }
            (None, _) => {}
        }

        let (played_before, started) = (run.played(), Instant::now());
        watcher.bar.set_position(played_before * J::LEGS);
        watcher.bar.reset_eta();
        let keep = |run: &Run<J>| self.out.iter().try_for_each(|file| save(file, run.save(), Existing::Replace));
        let ended = run.play(&self.threads.pool()?.watched_by(&watcher), keep);
        drop(watcher);
        // An outdated run still gives the result of the matches that it has.
        let is_stuck = run.is_outdated() && !run.is_complete();
        match ended {
            Err(error) if is_stuck => note(format!("error: --resume: {error}; give --force instead to start it anew")),
            ended => ended?,
        }

        let (played, planned_matches, complete) = (run.played(), run.planned(), run.is_complete());
        if !complete && !is_stuck {
            let advice = if self.out.is_some() { "add --resume to go on" } else { "with --out, a run can be resumed" };
            note(format!("stopped after {} of {} matches; {advice}", HumanCount(played), HumanCount(planned_matches)));
        }
        let (seconds, faults) = (started.elapsed().as_secs_f64(), run.faults().clone());
        faults.first.iter().for_each(report);
        Ok((run, RunSummary { planned_matches, complete, seconds, remarks, faults, played, played_before, is_stuck }))
    }

    /// The file that `--html` names, if it is free.
    pub fn page(&self) -> anyhow::Result<Option<PageFile<'_>>> {
        let clashes = self.html.as_ref().zip(self.out.as_ref()).is_some_and(|(page, out)| is_same_file(page, out));
        ensure!(!clashes, "--html and --out name the same file");
        self.html.as_deref().map(PageFile::claim).transpose()
    }

    /// Makes and writes a page. Its matches are played again, on no more threads than the run had.
    pub fn write_page(
        &self,
        file: &PageFile,
        make: impl FnOnce(&WorkerPool) -> Result<String, BatchError>,
    ) -> anyhow::Result<()> {
        file.write(&make(&self.threads.pool()?)?)
    }

    /// Writes a file that must be new, unless `--force` was given.
    pub fn create(&self, file: &Path, text: &str, advice: &str) -> anyhow::Result<()> {
        if file.exists() && !self.force {
            bail!("{} is already there; add {advice}", file.display());
        }
        save(file, text, if self.force { Existing::Replace } else { Existing::Keep })
    }
}

/// Shows a run's progress, and stops it on a signal.
pub struct Watcher {
    bar: ProgressBar,
    stop: Arc<AtomicBool>,
}

impl Watcher {
    /// The bar is cleared when it is dropped.
    pub fn new(matches: u64) -> anyhow::Result<Self> {
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} matches, {eta} left")?;
        Ok(Self { bar: ProgressBar::new(matches).with_style(style), stop: stop_on_signals()? })
    }
}

impl Progress for Watcher {
    fn advance(&self) {
        self.bar.inc(1);
    }

    fn is_cancelled(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

/// Whether two paths lead to one file, which need not be there yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let resolved = |path: &Path| {
        let in_folder = || Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(in_folder)
    };
    resolved(one).is_some_and(|one| Some(one) == resolved(other))
}

/// Writes a file whole, and names it in any error.
pub fn save(file: &Path, contents: impl AsRef<[u8]>, existing: Existing) -> anyhow::Result<()> {
    let located = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", file.display()));
    Ok(write_file(file, contents, existing).map_err(located)?)
}

/// Tells of a fault, and leaves its replay in a temporary file.
fn report(Fault { number, message, replay }: &Fault) {
    note(format!("error: match {number} is left out, as it ended in a panic: {message}"));
    let Some(replay) = replay else { return };
    match keep_replay(*number, replay) {
        Ok(path) => note(format!("  `threecrown run {}` replays it", path.display())),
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
pub fn stop_on_signals() -> anyhow::Result<Arc<AtomicBool>> {
    let stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_shutdown(signal, INTERRUPTED.into(), Arc::clone(&stop))
            .and_then(|_| signal_hook::flag::register(signal, Arc::clone(&stop)))
            .map_err(|error| anyhow::anyhow!("cannot listen for Ctrl-C: {error}"))?;
    }
    Ok(stop)
}

impl RunSummary {
    pub fn status(&self) -> ExitCode {
        match (self.complete, self.faults.is_empty()) {
            (false, _) if self.is_stuck => ExitCode(BAD_INPUT),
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

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::agents::{Agent, Idle};
    use crate::batch::{Batch, Contender};
    use crate::{Command, Side, View};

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

        let (run, summary) = Arguments::parse_from([""]).options.play(Run::new(&batch, 3), None, Vec::new()).unwrap();

        assert_eq!((run.totals().tally.matches, summary.status().0), (2, 3));
        assert_eq!(summary.notes(), ["Matches left out after a panic: 1."]);
        let fault = &serde_json::json!(summary)["faults"]["first"][0];
        assert_eq!((fault["number"].as_u64(), fault["message"].as_str()), (Some(1), Some("it snapped")));
    }

    #[test]
    fn the_replay_of_a_fault_outlasts_the_program() {
        let kept = keep_replay(7, &serde_json::json!({"seed": 3})).unwrap();
        assert_eq!(std::fs::read_to_string(&kept).unwrap(), "{\"seed\":3}\n");
        std::fs::remove_file(kept).unwrap();
    }
}
