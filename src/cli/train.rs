use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail, ensure};
use clap::value_parser;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use super::agents::read_agent;
use super::decks::DeckOptions;
use super::entrants::Entrants;
use super::long_run::{INTERRUPTED, is_same_file, save, stop_on_signals};
use super::{ExitCode, note, note_remarks, write_json};
use crate::agents::{AgentKind, Model, is_model_file};
use crate::batch::MOST_MATCHES;
use crate::decks::DeckSource;
use crate::files::{Existing, read_at_most};
use crate::training::{Course, Length, Milestone, Trainer};
use crate::workers::WorkerPool;
use crate::{Catalog, Deck};

/// The most work that a kill can lose.
const SAVE_PERIOD: Duration = Duration::from_secs(30);
const BAR_LENGTH: f64 = 1e6;
const A_YEAR_IN_MINUTES: i64 = 525_600;

#[derive(clap::Args)]
pub struct Args {
    /// The file for the weights, whose name ends in .weights. A checkpoint stands beside it until the training is done
    #[arg(long, value_name = "FILE", default_value = "trained.weights")]
    out: PathBuf,
    /// Take up the training from its checkpoint. Give the same settings as before
    #[arg(long)]
    resume: bool,
    /// Replace weights and a checkpoint that are already there
    #[arg(long, conflicts_with = "resume")]
    force: bool,
    /// Tune a specialist for this deck, or for a file of decks
    #[arg(long)]
    deck: Option<String>,
    /// Go on from these weights: learned, or a file [default: learned with --deck, and otherwise none]
    #[arg(long, value_name = "WEIGHTS")]
    from: Option<String>,
    /// The decks that it meets and, without --deck, learns to play: a deck, a file of decks, or mirror [default: all presets]
    #[arg(long, value_name = "DECKS")]
    field: Option<String>,
    /// Meet only this agent [default: with --deck the weights that it began as, and otherwise mostly itself]
    #[arg(long, value_name = "AGENT")]
    against: Option<String>,
    /// How many matches to learn from [default: 100,000 with --deck or --from, and otherwise 12,000,000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_MATCHES))]
    matches: Option<u64>,
    /// Train for this long, in place of a number of matches
    #[arg(long, value_name = "N", conflicts_with = "matches", value_parser = value_parser!(u32).range(1..=A_YEAR_IN_MINUTES))]
    minutes: Option<u32>,
    /// Seeds the first weights and every match
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many threads to use. The weights are the same for any number [default: one for each core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=WorkerPool::MOST_THREADS as i64))]
    threads: Option<u16>,
    /// Print the log as one JSON object a line
    #[arg(long)]
    json: bool,
}

pub fn main(args: &Args, catalog: &Catalog, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let (file, checkpoint) = (&args.out, args.out.with_extension("checkpoint"));
    ensure!(
        is_model_file(&file.to_string_lossy()),
        "--out: the name of {} must end in .{}",
        file.display(),
        Model::EXTENSION
    );
    let mut trainer = open(args, Trainer::new(args.course(catalog)?, catalog)?, &checkpoint)?;
    let pool = WorkerPool::new(args.threads.unwrap_or(0).into())?;
    let stop = stop_on_signals()?;
    let keep = |trainer: &Trainer| {
        save(&checkpoint, trainer.checkpoint(), Existing::Replace)?;
        save(file, trainer.weights(), Existing::Replace)
    };
    keep(&trainer)?;

    let position = |trainer: &Trainer| (trainer.progress() * BAR_LENGTH) as u64;
    let style = ProgressStyle::with_template("{wide_bar} {msg} matches, {eta} left")?;
    let bar = ProgressBar::new(BAR_LENGTH as u64).with_style(style).with_position(position(&trainer));
    bar.reset_eta();
    let (mut written, mut saved) = (0, Instant::now());
    loop {
        for milestone in &trainer.log()[written..] {
            bar.suspend(|| write_milestone(out, milestone, args.json).and_then(|()| out.flush()))?;
        }
        written = trainer.log().len();
        if trainer.is_done() || stop.load(Ordering::Relaxed) {
            break;
        }
        trainer.round(&pool);
        bar.set_message(HumanCount(trainer.matches()).to_string());
        bar.set_position(position(&trainer));
        if saved.elapsed() >= SAVE_PERIOD {
            keep(&trainer)?;
            saved = Instant::now();
        }
    }
    bar.finish_and_clear();
    keep(&trainer)?;
    if !trainer.is_done() {
        note(format!("stopped after {} matches; add --resume to go on", HumanCount(trainer.matches())));
        return Ok(ExitCode(INTERRUPTED));
    }
    std::fs::remove_file(&checkpoint)?;
    note(format!("{0} is done; give it wherever an agent plays, as in --blue-agent {0}", file.display()));
    Ok(ExitCode::SUCCESS)
}

/// Takes up the checkpoint, or makes sure that nothing is lost by starting anew.
fn open<'a>(args: &Args, trainer: Trainer<'a>, checkpoint: &Path) -> anyhow::Result<Trainer<'a>> {
    let (file, name) = (args.out.display(), checkpoint.display());
    match (checkpoint.exists(), args.out.exists()) {
        (true, _) if args.resume => {
            let bytes =
                read_at_most(checkpoint, Trainer::LARGEST_CHECKPOINT).map_err(|error| anyhow!("{name}: {error}"))?;
            return trainer.resume(&bytes).with_context(|| name.to_string());
        }
        _ if args.force => {}
        (true, _) => bail!("{name} is already there; add --resume to take it up, or --force to replace it"),
        (false, true) if args.resume => {
            bail!("{file} has no checkpoint, so its training is done; to go on, give it as --from")
        }
        (false, true) => bail!("{file} is already there; add --force to replace it"),
        (false, false) if args.resume => {
            note(format!("note: {name} was not there, so the training starts from its first match"));
        }
        (false, false) => {}
    }
    Ok(trainer)
}

impl Args {
    fn course(&self, catalog: &Catalog) -> anyhow::Result<Course> {
        let mut course = Course { seed: self.seed, ..Course::shipped(catalog)? };
        if let Some(deck) = &self.deck {
            course.decks = listed("--deck", deck, None, catalog)?;
        }
        if let Some(field) = &self.field {
            (course.field, course.scripts) = (listed("--field", field, Some(&course.decks), catalog)?, Vec::new());
        }
        let agent = |option: &'static str, name: &str| {
            ensure!(
                !is_same_file(&self.out, Path::new(name)),
                "--out names {name}, which this command reads; choose another file"
            );
            read_agent(name, catalog).context(option)
        };
        course.against = self.against.as_deref().map(|name| agent("--against", name)).transpose()?;
        let is_scripted = course.against.as_ref().is_some_and(|agent| agent.script().is_some());
        ensure!(
            !(is_scripted && self.deck.is_some() && self.field.is_some()),
            "--field does not apply: a script plays its own deck"
        );
        course.from = match self.from.as_deref().map(|name| agent("--from", name)).transpose()? {
            Some(AgentKind::Learned(model)) => Some(model),
            Some(other) => bail!("--from: {other} has no weights; give learned, or a file that `train` wrote"),
            None => self.deck.is_some().then(Model::shipped),
        };
        let usual = if course.from.is_some() { Course::TUNING_MATCHES } else { Course::SHIPPED_MATCHES };
        let time = self.minutes.map(|minutes| Length::Time(Duration::from_secs(60 * u64::from(minutes))));
        Ok(Course { length: time.unwrap_or(Length::Matches(self.matches.unwrap_or(usual))), ..course })
    }
}

/// The decks that an option gives. The word `mirror` stands for the specialist's own, if it has any.
fn listed(option: &'static str, argument: &str, own: Option<&[Deck]>, catalog: &Catalog) -> anyhow::Result<Vec<Deck>> {
    let decks = Entrants::new(&DeckOptions::default(), catalog).read(argument).context(option)?;
    note_remarks(&decks.remarks);
    match (decks.source, own) {
        (DeckSource::Listed(decks), _) => Ok(decks),
        (DeckSource::Mirror, Some(own @ [_, ..])) => Ok(own.to_vec()),
        (DeckSource::Mirror, _) => bail!("{option}: there is no --deck to mirror"),
        _ => bail!("{option}: give decks by name; random ones are part of any training without --deck"),
    }
}

fn write_milestone(out: &mut impl Write, milestone: &Milestone, as_json: bool) -> io::Result<()> {
    if as_json {
        return write_json(out, milestone);
    }
    let Milestone { matches, seconds, against_heuristic, against_earlier, earlier_matches, .. } = *milestone;
    let earlier = if earlier_matches == 0 { "the start".to_owned() } else { HumanCount(earlier_matches).to_string() };
    writeln!(
        out,
        "After {} matches and {:.1} minutes, it wins {:.0}% against heuristic, and {:.0}% against itself at {earlier}.",
        HumanCount(matches),
        seconds / 60.0,
        100.0 * against_heuristic,
        100.0 * against_earlier,
    )
}
