use std::io::Write;

use anyhow::Context;
use clap::value_parser;

use super::agents::{default_agent, read_agent};
use super::entrants::Entrants;
use super::long_run::{RunOptions, WithRunSummary};
use super::settings::MatchOptions;
use super::{ExitCode, note, note_remarks, warn_of_overflows, write_json};
use crate::agents::is_script_file;
use crate::batch::{Batch, Job, MOST_MATCHES, Report, Run, SavedRun, Statistics};
use crate::reports::counted;
use crate::viewer::{Film, Heading, SeatLabel, batch_page};
use crate::{BySide, CardChoice, Catalog};

#[derive(clap::Args)]
pub struct Args {
    /// The first deck: eight card names, a preset, a share link or a file; or presets, random, random-base, mirror or a file of decks, to draw one for each match [default: that of a script as --blue-agent]
    #[arg(long, value_name = "DECK", required_unless_present = "blue_agent")]
    blue: Option<String>,
    /// The second deck
    #[arg(long, value_name = "DECK", required_unless_present = "red_agent")]
    red: Option<String>,
    /// Who plays the first deck: learned, expert, heuristic, search, random, a shipped script, or a file of a script or of weights [default: learned]
    #[arg(long, value_name = "AGENT")]
    blue_agent: Option<String>,
    /// Who plays the second deck
    #[arg(long, value_name = "AGENT")]
    red_agent: Option<String>,
    /// How many matches to play. The decks swap seats after each
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=MOST_MATCHES))]
    matches: u64,
    /// Play only the match with this number, from 0, and write its replay to --out, --html or standard output
    #[arg(long, value_name = "N", conflicts_with = "resume", value_parser = value_parser!(u64).range(..MOST_MATCHES))]
    replay: Option<u64>,
    #[command(flatten)]
    settings: MatchOptions,
    #[command(flatten)]
    run: RunOptions,
}

pub fn main(args: &Args, choice: &CardChoice, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let (catalog, saved) = args.run.cards_and_saved_run(choice)?;
    let catalog = &catalog;
    let Entrants { named, remarks, files, .. } = read_sides(args, saved.as_ref(), catalog)?;
    let (names, [blue, red]) = ([0, 1].map(|place| &*named[place].0), [0, 1].map(|place| named[place].1.clone()));
    let batch = Batch::new(catalog, blue, red).with_plan(args.run.plan(&args.settings, saved.as_ref(), catalog)?);
    args.run.protect(&files, &args.settings, catalog)?;
    if let Some(number) = args.replay {
        note_remarks(&remarks);
        return write_replay(args, &batch, number, heading(&batch, names, number, &remarks), out);
    }

    let page = args.run.page()?;
    let (run, summary) = args.run.play(Run::new(&batch, args.matches), saved, remarks)?;
    let report = Report::of(&batch, run.totals());
    warn_of_overflows("in these matches", report.overflows);
    let notes = [report.conditions.notes(), summary.notes()].concat();
    let written = page.map(|page| args.run.write_page(&page, |pool| batch_page(&batch, &report, names, &notes, pool)));
    if args.run.json {
        write_json(out, &WithRunSummary { result: &report, summary: &summary })?;
    } else {
        writeln!(out, "{report}")?;
        summary.write_footer(out, report.conditions.seed, &report.hash)?;
    }
    written.transpose()?;
    Ok(summary.status())
}

/// A script brings its own deck, and may be given in place of one. Another agent that is given none plays the script's.
fn read_sides<'a>(args: &'a Args, saved: Option<&SavedRun>, catalog: &'a Catalog) -> anyhow::Result<Entrants<'a>> {
    let mut sides = Entrants::new(&args.settings.decks, catalog);
    let mut entrant = |option: &'static str, deck: Option<&str>, agent: Option<&str>| {
        let script = deck.filter(|deck| is_script_file(deck)).map(|file| read_agent(file, catalog));
        let (script, agent) = (script.transpose().context(option)?, agent.map(|agent| read_agent(agent, catalog)));
        let agent = agent.transpose().with_context(|| format!("{option}-agent"))?.or(script.clone());
        let agent = agent.unwrap_or_else(|| default_agent(saved));
        sides.files.extend(deck.map(Into::into));
        let decks = match deck.filter(|_| script.is_none()) {
            Some(deck) => Some(sides.read(deck).context(option)?),
            None => sides.deck_of(script.as_ref().unwrap_or(&agent))?,
        };
        anyhow::Ok((decks, agent))
    };
    // Both are read before either can fail, so that the errors of two scripts show at once.
    let blue = entrant("--blue", args.blue.as_deref(), args.blue_agent.as_deref());
    let red = entrant("--red", args.red.as_deref(), args.red_agent.as_deref());
    let (blue, red) = (blue?, red?);
    for (option, (decks, agent), (_, other)) in [("--blue", &blue, &red), ("--red", &red, &blue)] {
        let decks = decks.clone().or(sides.deck_of(other)?);
        sides.enter(
            Some(option),
            decks.with_context(|| format!("{option} is needed: only a script brings a deck"))?,
            agent,
        )?;
    }
    Ok(sides)
}

/// The heading of one match's page, which tells who has each seat.
fn heading(batch: &Batch, names: [&str; 2], number: u64, remarks: &[String]) -> Heading {
    let Report { blue_agent, blue_deck, red_agent, red_deck, conditions, .. } =
        Report::of(batch, &Statistics::default());
    let first = SeatLabel { name: names[0].to_owned(), agent: blue_agent, deck: blue_deck };
    let second = SeatLabel { name: names[1].to_owned(), agent: red_agent, deck: red_deck };
    let seats =
        BySide::from_fn(|side| if side == batch.plan().first_side(number) { first.clone() } else { second.clone() });
    let delay = format!("The command delay is {}.", counted(conditions.command_delay.into(), "tick"));
    let notes =
        [delay].into_iter().chain(conditions.notes()).chain(remarks.iter().map(|remark| format!("Note on {remark}.")));
    Heading::from(format!("Match {number}")).notes(notes).players(seats)
}

fn write_replay(
    args: &Args,
    batch: &Batch,
    number: u64,
    heading: Heading,
    out: &mut impl Write,
) -> anyhow::Result<ExitCode> {
    let (page, plan) = (args.run.page()?, batch.plan());
    let mut engine = plan.catalog.engine();
    let replay = batch.replay(&mut engine, number)?;
    let text = replay.to_json(plan.catalog);
    match &args.run.out {
        Some(file) => args.run.create(file, &text, "--force to replace it")?,
        None if page.is_none() => out.write_all(text.as_bytes())?,
        None => {}
    }
    if let Some(page) = page {
        page.write(&Film::of_scenario(replay, &mut engine)?.page(heading))?;
    }
    note(format!("in match {number}, the deck given as --blue has the {} seat", plan.first_side(number)));
    Ok(ExitCode::SUCCESS)
}
