use std::io::Write;

use anyhow::{Context, ensure};
use clap::value_parser;

use super::agents::{field_agent, read_agent};
use super::entrants::Entrants;
use super::long_run::{RunOptions, WithRunSummary};
use super::settings::MatchOptions;
use super::{ExitCode, warn_of_overflows, write_json};
use crate::agents::AgentKind;
use crate::batch::{Comparison, Contrast, MOST_MATCHES, Run, SavedRun};
use crate::viewer::tables_page;
use crate::{CardChoice, Catalog};

#[derive(clap::Args)]
pub struct Args {
    /// A deck, a script or an agent
    #[arg(value_name = "A")]
    a: String,
    /// What to compare it with. An agent that has no deck plays the other's
    #[arg(value_name = "B")]
    b: String,
    /// The deck that both play, or presets, random, random-base, mirror or a file of decks to draw from [default: each script's own]
    #[arg(long)]
    deck: Option<String>,
    /// An opponent's deck or script, a file of decks or a battle log. May be repeated [default: the presets]
    #[arg(long, value_name = "DECKS")]
    against: Vec<String>,
    /// An opponent's deck, or decks to draw from as for --deck. May be repeated
    #[arg(long, value_name = "DECK")]
    against_deck: Vec<String>,
    /// Who plays the opponents' decks, and A or B if that is a deck: learned, expert, heuristic, search, random, a script or a file of weights [default: learned]
    #[arg(long)]
    agent: Option<String>,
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
    let page = args.run.page()?;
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
    page.map_or(Ok(()), |page| page.write(&tables_page(&contrast.document().notes(summary.notes()))))?;
    Ok(summary.status())
}

fn read_pair<'a>(args: &'a Args, catalog: &'a Catalog) -> anyhow::Result<Entrants<'a>> {
    let mut pair = Entrants::new(&args.settings.decks, catalog);
    // Both are read before either can fail, so that the errors of two scripts show at once.
    let mut read = |label: &'static str, argument: &str| {
        if AgentKind::is_named_by(argument, catalog) {
            let agent = read_agent(argument, catalog)?;
            return anyhow::Ok((pair.deck_of(&agent)?, agent));
        }
        let decks = pair.read(argument).with_context(|| format!("{label} is no agent, and no deck"))?;
        ensure!(args.deck.is_none(), "{label} is a deck, so --deck cannot apply");
        Ok((Some(decks), field_agent(args.agent.as_deref(), None, catalog)?))
    };
    let (a, b) = (read("A", &args.a), read("B", &args.b));
    let (a, b) = (a?, b?);
    let given = args.deck.as_ref().map(|deck| pair.read(deck)).transpose().context("--deck")?;
    for (label, (own, agent), (other, _)) in [("A", &a, &b), ("B", &b, &a)] {
        let deck = given.as_ref().or(own.as_ref()).or(other.as_ref()).cloned();
        pair.enter(Some(label), deck.context("neither A nor B has a deck, so --deck must give theirs")?, agent)?;
    }
    Ok(pair)
}

fn read_opponents<'a>(args: &'a Args, saved: Option<&SavedRun>, catalog: &'a Catalog) -> anyhow::Result<Entrants<'a>> {
    let agent = field_agent(args.agent.as_deref(), saved, catalog)?;
    let mut opponents = Entrants::new(&args.settings.decks, catalog);
    for given in &args.against {
        opponents.enter_any(given, &agent).context("--against")?;
    }
    for deck in &args.against_deck {
        let decks = opponents.read(deck).context("--against-deck")?;
        opponents.enter(None, decks, &agent)?;
    }
    if args.against.is_empty() && args.against_deck.is_empty() {
        opponents.enter_presets(&agent, saved)?;
    }
    let plays_a_deck = [&args.a, &args.b].iter().any(|given| !AgentKind::is_named_by(given, catalog));
    opponents.refuse_idle(args.agent.as_ref().filter(|_| !plays_a_deck).and(Some(&agent)))?;
    Ok(opponents)
}
