use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::value_parser;

use super::agents::read_agent;
use super::entrants::Entrants;
use super::long_run::{RunOptions, WithRunSummary};
use super::settings::MatchOptions;
use super::{ExitCode, warn_of_overflows, write_json};
use crate::batch::{Comparison, Contrast, MOST_MATCHES, Run, SavedRun};
use crate::{CardChoice, Catalog};

#[derive(clap::Args)]
pub struct Args {
    /// A script: a file, or the name of a shipped one
    #[arg(value_name = "A")]
    a: String,
    /// The script to compare it with. Either may be a built-in agent, which plays the other's deck
    #[arg(value_name = "B")]
    b: String,
    /// The deck that both play, or presets, random, random-base, mirror or a file of decks to draw from [default: each script's own]
    #[arg(long)]
    deck: Option<String>,
    /// An opponent's script, or a file of opponents' decks. May be repeated [default: the presets]
    #[arg(long, value_name = "SCRIPT|DECKS_FILE")]
    against: Vec<PathBuf>,
    /// An opponent's deck, or decks to draw from as for --deck. May be repeated
    #[arg(long, value_name = "DECK")]
    against_deck: Vec<String>,
    /// Who plays the opponents' decks: random, heuristic, search or a script
    #[arg(long, default_value = "heuristic")]
    agent: String,
    /// How many matches each of the two plays. The opponents take turns, a match in each seat
    #[arg(long, value_name = "N", default_value_t = 1200, value_parser = value_parser!(u64).range(1..=MOST_MATCHES))]
    matches: u64,
    #[command(flatten)]
    settings: MatchOptions,
    #[command(flatten)]
    run: RunOptions,
}

pub fn main(args: &Args, choice: &CardChoice, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let (catalog, saved) = args.run.cards_and_saved_run(choice)?;
    let catalog = &catalog;
    ensure!(args.run.page()?.is_none(), "--html does not apply to `compare`; `simulate` and `tournament` write pages");
    let (pair, opponents) = (read_pair(args, catalog)?, read_opponents(args, saved.as_ref(), catalog)?);
    args.run.protect(&[pair.files, opponents.files].concat(), &args.settings, catalog)?;
    let comparison = Comparison::new(catalog, [0, 1].map(|place| pair.named[place].1.clone()), opponents.named)?
        .with_plan(args.run.plan(&args.settings, saved.as_ref(), catalog)?);

    let remarks = [pair.remarks, opponents.remarks].concat();
    let (run, summary) = args.run.play(Run::new(&comparison, args.matches), saved, remarks)?;
    let contrast = Contrast::of(&comparison, run.totals());
    warn_of_overflows("in these matches", contrast.overflows);
    if args.run.json {
        write_json(out, &WithRunSummary { result: &contrast, summary: &summary })?;
    } else {
        writeln!(out, "{contrast}")?;
        summary.write_footer_counting(out, "pairs of matches", contrast.conditions.seed, &contrast.hash)?;
    }
    Ok(summary.status())
}

fn read_pair<'a>(args: &'a Args, catalog: &'a Catalog) -> anyhow::Result<Entrants<'a>> {
    let mut pair = Entrants::new(&args.settings.decks, catalog);
    // Both are read before either can fail, so that the errors of two scripts show at once.
    let [a, b] = [&args.a, &args.b].map(|agent| read_agent(agent, catalog));
    let (a, b) = (a?, b?);
    let given = args.deck.as_ref().map(|deck| pair.read(deck)).transpose().context("--deck")?;
    for (label, agent, other) in [("A", &a, &b), ("B", &b, &a)] {
        let deck = given.clone().or(pair.deck_of(agent)?).or(pair.deck_of(other)?);
        pair.enter(Some(label), deck.context("neither agent is a script, so --deck must give their deck")?, agent)?;
    }
    Ok(pair)
}

fn read_opponents<'a>(args: &'a Args, saved: Option<&SavedRun>, catalog: &'a Catalog) -> anyhow::Result<Entrants<'a>> {
    let (mut opponents, agent) =
        (Entrants::new(&args.settings.decks, catalog), read_agent(&args.agent, catalog).context("--agent")?);
    for file in &args.against {
        opponents.enter_file(file, &agent).context("--against")?;
    }
    for deck in &args.against_deck {
        let decks = opponents.read(deck).context("--against-deck")?;
        opponents.enter(None, decks, &agent)?;
    }
    if args.against.is_empty() && args.against_deck.is_empty() {
        opponents.enter_presets(&agent, saved)?;
    }
    opponents.refuse_idle(&agent)?;
    Ok(opponents)
}
