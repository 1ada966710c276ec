use std::io::{self, Write};

use crate::agents::is_script_file;
use crate::batch::{Batch, CardFigures, Report, Run, Statistics};
use crate::viewer::{Film, Heading, Player, batch_page};
use crate::{BySide, Catalog, Ticks};
use anyhow::Context;
use clap::value_parser;
use indicatif::HumanCount;

use super::agents::{read_agent, write_rules};
use super::decks::DeckOptions;
use super::entrants::Entrants;
use super::long_run::{MOST_MATCHES, RunOptions, WithCourse, conditions, interval};
use super::{ExitCode, note, note_remarks, warn_of_overflows, write_json};

#[derive(clap::Args)]
pub struct Args {
    /// The first deck: eight card names, a preset, a share link, or a file [default: that of a script as --blue-agent]
    #[arg(long, value_name = "DECK", required_unless_present = "blue_agent")]
    blue: Option<String>,
    /// The second deck
    #[arg(long, value_name = "DECK", required_unless_present = "red_agent")]
    red: Option<String>,
    /// Who plays the first deck: random, heuristic, search, a script's file or a shipped script [default: heuristic]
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
    decks: DeckOptions,
    #[command(flatten)]
    run: RunOptions,
}

pub fn main(args: &Args, catalog: &Catalog, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let Entrants { named, remarks, .. } = read_sides(args, catalog)?;
    let (names, [blue, red]) = ([0, 1].map(|place| &*named[place].0), [0, 1].map(|place| named[place].1.clone()));
    let batch =
        Batch::new(catalog, blue, red).seed(args.run.seed).level(args.decks.level()).mode(args.decks.mode(catalog)?);
    if let Some(number) = args.replay {
        note_remarks(&remarks);
        let notes = remarks.iter().map(|remark| format!("Note on {remark}."));
        let heading = Heading::from(format!("Match {number}")).notes(notes).players(players(&batch, names, number));
        return write_replay(args, &batch, number, heading, catalog, out);
    }

    let page = args.run.page()?;
    let (run, course) = args.run.play(Run::new(&batch, args.matches), remarks)?;
    let report = Report::of(&batch, run.totals());
    warn_of_overflows("in these matches", report.overflows);
    let written = page.map(|page| args.run.write_page(&page, || batch_page(&batch, &report, names, &course.notes())));
    if args.run.json {
        write_json(out, &WithCourse { result: &report, course: &course })?;
    } else {
        write_results(out, &report)?;
        write_cards(out, &report)?;
        write_rules(out, &format!("rule of {} (blue)", report.blue_agent), &report.blue_rules, report.matches)?;
        write_rules(out, &format!("rule of {} (red)", report.red_agent), &report.red_rules, report.matches)?;
        write_summary(out, &report)?;
        course.write_footer(out, report.seed, &report.hash)?;
    }
    written.transpose()?;
    Ok(course.status())
}

/// A script brings its own deck, and may be given in place of one. Another agent that is given none plays the script's.
fn read_sides<'a>(args: &'a Args, catalog: &'a Catalog) -> anyhow::Result<Entrants<'a>> {
    let mut sides = Entrants::new(&args.decks, catalog);
    let entrant = |option: &'static str, deck: Option<&str>, agent: Option<&str>| {
        let script = deck.filter(|deck| is_script_file(deck)).map(|file| read_agent(file, catalog));
        let (script, agent) = (script.transpose().context(option)?, agent.map(|agent| read_agent(agent, catalog)));
        let agent =
            agent.transpose().with_context(|| format!("{option}-agent"))?.or(script.clone()).unwrap_or_default();
        let deck = match deck.filter(|_| script.is_none()) {
            Some(deck) => Some(args.decks.deck(deck, catalog).context(option)?),
            None => sides.deck_of(script.as_ref().unwrap_or(&agent))?,
        };
        anyhow::Ok((deck, agent))
    };
    // Both are read before either can fail, so that the errors of two scripts show at once.
    let blue = entrant("--blue", args.blue.as_deref(), args.blue_agent.as_deref());
    let red = entrant("--red", args.red.as_deref(), args.red_agent.as_deref());
    let (blue, red) = (blue?, red?);
    for (option, (deck, agent), (_, other)) in [("--blue", &blue, &red), ("--red", &red, &blue)] {
        let deck = deck
            .clone()
            .or(sides.deck_of(other)?)
            .with_context(|| format!("{option} is needed: only a script brings a deck"))?;
        sides.enter(Some(option), deck, agent)?;
    }
    Ok(sides)
}

/// Who has each seat in a match.
fn players(batch: &Batch, names: [&str; 2], number: u64) -> BySide<Player> {
    let Report { blue_agent, blue_deck, red_agent, red_deck, .. } = Report::of(batch, &Statistics::default());
    let first = Player { name: names[0].to_owned(), agent: blue_agent, deck: blue_deck };
    let second = Player { name: names[1].to_owned(), agent: red_agent, deck: red_deck };
    BySide::from_fn(|side| if side == Batch::first_side(number) { first.clone() } else { second.clone() })
}

fn write_replay(
    args: &Args,
    batch: &Batch,
    number: u64,
    heading: Heading,
    catalog: &Catalog,
    out: &mut impl Write,
) -> anyhow::Result<ExitCode> {
    let (page, mut engine) = (args.run.page()?, catalog.engine());
    let played = batch.replay(&mut engine, number)?;
    let replay = played.to_json(catalog);
    match &args.run.out {
        Some(file) => args.run.create(file, &replay, "--force to replace it")?,
        None if page.is_none() => out.write_all(replay.as_bytes())?,
        None => {}
    }
    if let Some(page) = page {
        page.write(&Film::of_replay(&played, catalog, &mut engine)?.page(heading))?;
    }
    note(format!("in match {number}, the deck given as --blue has the {} seat", Batch::first_side(number)));
    Ok(ExitCode::SUCCESS)
}

fn mean(report: &Report, total: u64) -> f64 {
    total as f64 / report.matches.max(1) as f64
}

fn write_results(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let share = |count| format!("{:>9} {:>6.1}%", HumanCount(count).to_string(), 100.0 * mean(report, count));
    writeln!(out, "{:5} {:>9} {:>7}  {:>14} {:>7}  deck", "", "wins", "rate", "95% interval", "crowns")?;
    for (label, wins, bounds, crowns, deck) in [
        ("blue", report.blue_wins, report.blue_win_rate_interval, report.crowns[0], &report.blue_deck),
        ("red", report.red_wins, report.red_win_rate_interval, report.crowns[1], &report.red_deck),
    ] {
        let (wins, bounds, crowns) = (share(wins), interval(bounds), mean(report, crowns));
        writeln!(out, "{label:5} {wins}  {bounds:>14} {crowns:>7.2}  {}", deck.join(", "))?;
    }
    writeln!(out, "draws {}\n", share(report.draws))
}

fn write_cards(out: &mut impl Write, report: &Report) -> io::Result<()> {
    writeln!(out, "{:26} {:>6} {:>7} {:>8} {:>13}", "in a mean match", "plays", "elixir", "damage", "tower damage")?;
    for CardFigures { deck, card, tally } in &report.cards {
        let [plays, elixir, damage, to_towers] =
            [tally.plays, tally.elixir, tally.damage, tally.tower_damage].map(|total| mean(report, total));
        writeln!(out, "{deck:5} {card:20} {plays:>6.1} {elixir:>7.1} {damage:>8.0} {to_towers:>13.0}")?;
    }
    writeln!(out)
}

fn write_summary(out: &mut impl Write, report: &Report) -> io::Result<()> {
    writeln!(out, "{:8} {:>10} {:>7} {:>9}  seed", "for blue", "--replay", "crowns", "tower hp")?;
    for (label, landmark) in [("best", report.best), ("median", report.median), ("worst", report.worst)] {
        let Some(landmark) = landmark else { continue };
        let (number, crowns, hp) = (landmark.number, landmark.margin.crown_lead, landmark.margin.tower_hp_lead);
        writeln!(out, "{label:8} {number:>10} {crowns:>+7} {hp:>+9}  {}", landmark.seed)?;
    }
    let Report { blue_agent, red_agent, mode, level, .. } = report;
    writeln!(out, "\nThis holds for the agents {blue_agent} (blue) and {red_agent} (red); people may do otherwise.")?;
    let length = mean(report, report.ticks) * Ticks::ONE.seconds();
    writeln!(out, "{} A mean match lasted {length:.0} s.", conditions(mode, *level))
}
