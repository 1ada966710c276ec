use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::value_parser;

use super::agents::field_agent;
use super::entrants::Entrants;
use super::long_run::{RunOptions, WithRunSummary};
use super::settings::MatchOptions;
use super::{ExitCode, warn_of_overflows, write_json};
use crate::CardChoice;
use crate::batch::{MOST_MATCHES, Run, SavedRun, Standings, Tournament};
use crate::reports::write_csv;
use crate::viewer::tournament_page;

#[derive(clap::Args)]
pub struct Args {
    /// Scripts, which play their own decks, and files with a deck to a line or a JSON list of decks [default: the presets]
    #[arg(value_name = "DECKS_FILE|SCRIPT")]
    files: Vec<PathBuf>,
    /// Who plays every deck that is not a script's: learned, expert, heuristic, search, random, a script or a file of weights [default: learned]
    #[arg(long)]
    agent: Option<String>,
    /// How many matches each pair plays. The decks swap seats after each
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..=MOST_MATCHES))]
    matches: u64,
    #[command(flatten)]
    settings: MatchOptions,
    #[command(flatten)]
    run: RunOptions,
    /// Print a CSV row for each deck against each other
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub fn main(args: &Args, choice: &CardChoice, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let (catalog, saved) = args.run.cards_and_saved_run(choice)?;
    let catalog = &catalog;
    let agent = field_agent(args.agent.as_deref(), saved.as_ref(), catalog)?;
    let mut entrants = Entrants::new(&args.settings.decks, catalog);
    if args.files.is_empty() {
        entrants.enter_presets(&agent, saved.as_ref())?;
    }
    args.files.iter().try_for_each(|file| entrants.enter_file(file, &agent))?;
    entrants.refuse_idle(args.agent.as_ref().and(Some(&agent)))?;
    let Entrants { named, remarks, files, .. } = entrants;
    args.run.protect(&files, &args.settings, catalog)?;

    let names: Vec<_> = args.files.iter().map(|file| file.display().to_string()).collect();
    let source = if names.is_empty() { "the presets".to_owned() } else { names.join(", ") };
    let tournament = Tournament::new(catalog, named)
        .with_context(|| source.clone())?
        .with_plan(args.run.plan(&args.settings, saved.as_ref(), catalog)?)
        .sharing_seeds(saved.as_ref().is_some_and(SavedRun::shares_seeds));
    let planned = tournament.pair_count() * args.matches;
    ensure!(planned <= MOST_MATCHES, "--matches {} makes {planned} in all; the limit is {MOST_MATCHES}", args.matches);

    let page = args.run.page()?;
    let (run, summary) = args.run.play(Run::new(&tournament, planned), saved, remarks)?;
    let standings = Standings::of(&tournament, run.totals());
    warn_of_overflows("in these matches", standings.overflows);
    let (title, notes) = (format!("Tournament of {source}"), [standings.conditions.notes(), summary.notes()].concat());
    let written = page.map(|page| {
        args.run.write_page(&page, |pool| tournament_page(&title, &tournament, run.totals(), &notes, pool))
    });
    if args.run.json {
        write_json(out, &WithRunSummary { result: &standings, summary: &summary })?;
    } else if args.csv {
        summary.note_remarks();
        write_csv(&standings, out)?;
    } else {
        writeln!(out, "{standings}")?;
        summary.write_footer(out, standings.conditions.seed, &standings.hash)?;
    }
    written.transpose()?;
    Ok(summary.status())
}
