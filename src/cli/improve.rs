use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Context;
use clap::value_parser;

use super::agents::field_agent;
use super::entrants::Entrants;
use super::long_run::{INTERRUPTED, Watcher};
use super::settings::MatchOptions;
use super::task::TaskOptions;
use super::{ExitCode, note, text_of};
use crate::Catalog;
use crate::agents::AgentKind;
use crate::batch::Plan;
use crate::decks::Collection;
use crate::improve::{ImproveError, Improver, Options};

#[derive(clap::Args)]
pub struct Args {
    /// The deck: eight card names, a preset, a share link or a file. A profile counts as --profile too [default: that of --profile]
    #[arg(required_unless_present = "profile")]
    deck: Option<String>,
    /// An opponent's deck or script, a file of decks or a battle log. May be repeated [default: the presets]
    #[arg(long, value_name = "DECKS")]
    against: Vec<String>,
    /// Cards that must stay. May be repeated
    #[arg(long, value_name = "CARDS")]
    keep: Vec<String>,
    /// Cards that must not come in and, if the deck has any, the only ones that go out. May be repeated
    #[arg(long, value_name = "CARDS")]
    avoid: Vec<String>,
    /// A player's profile from the game's API: use only its cards, forms and levels
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Rank the next level of each card and of the towers, in place of swaps
    #[arg(long)]
    upgrades: bool,
    /// Go on from the best swap, for so many rounds in all
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=i64::from(Options::MOST_ROUNDS)))]
    rounds: u32,
    /// How many matches a round plays
    #[arg(long, value_name = "N", default_value_t = Options::MATCHES, value_parser = value_parser!(u64).range(Options::FEWEST_MATCHES..=Options::MOST_MATCHES))]
    matches: u64,
    /// Who plays the decks: learned, expert, heuristic, search, random or a file of weights [default: learned]
    #[arg(long)]
    agent: Option<String>,
    #[command(flatten)]
    settings: MatchOptions,
    #[command(flatten)]
    task: TaskOptions,
}

pub fn main(args: &Args, catalog: &Catalog, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let agent = field_agent(args.agent.as_deref(), None, catalog)?;
    let given = args.deck.clone().or_else(|| Some(args.profile.as_ref()?.to_string_lossy().into())).unwrap_or_default();
    let (reading, field) = (args.settings.decks.deck(&given, catalog)?, args.field(&agent, catalog)?);
    let options = Options {
        matches: args.matches,
        rounds: args.rounds,
        keep: catalog.cards(&args.keep).context("--keep")?,
        avoid: catalog.cards(&args.avoid).context("--avoid")?,
        collection: args.collection(given.as_ref(), catalog)?,
        base_forms: args.settings.decks.base_forms,
        upgrades: args.upgrades,
    };
    let plan = Plan { seed: args.task.seed, settings: args.settings.settings(catalog)?, ..Plan::new(catalog) };
    let improver = Improver::new(plan, reading.deck, agent.into(), field.named, options)?;
    args.task.output.page()?;

    let (watcher, started) = (Watcher::new(improver.planned())?, Instant::now());
    let ended = improver.run(&args.task.threads.pool()?.watched_by(&watcher));
    drop(watcher);
    let mut improvement = match ended {
        Err(stopped @ ImproveError::Cancelled) => {
            note(stopped);
            return Ok(ExitCode(INTERRUPTED));
        }
        ended => ended?,
    };
    improvement.remarks.extend(reading.remarks.iter().map(|remark| format!("the deck: {remark}")).chain(field.remarks));
    let took = format!("It took {:.1} s.", started.elapsed().as_secs_f64());
    args.task.output.give(&improvement, &improvement.document().notes([took]), out)?;
    Ok(if improvement.complete { ExitCode::SUCCESS } else { ExitCode(INTERRUPTED) })
}

impl Args {
    fn field<'a>(&'a self, agent: &AgentKind, catalog: &'a Catalog) -> anyhow::Result<Entrants<'a>> {
        // A script has rules for the one deck alone.
        let agent = if agent.script().is_some() { &AgentKind::default() } else { agent };
        let mut field = Entrants::new(&self.settings.decks, catalog);
        self.against.iter().try_for_each(|opponents| field.enter_any(opponents, agent)).context("--against")?;
        if self.against.is_empty() {
            field.enter_presets(agent, None)?;
        }
        Ok(field)
    }

    fn collection(&self, deck: &Path, catalog: &Catalog) -> anyhow::Result<Option<Collection>> {
        match &self.profile {
            Some(file) => {
                let collection = Collection::of_json(&text_of(file)?.into(), catalog);
                collection.with_context(|| format!("--profile: {}", file.display())).map(Some)
            }
            None if deck.is_file() => {
                Collection::within(&text_of(deck)?.into(), catalog).with_context(|| deck.display().to_string())
            }
            None => Ok(None),
        }
    }
}
