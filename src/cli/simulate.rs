use std::io::{self, Write};

use crate::agents::AgentKind;
use crate::batch::{Batch, CardFigures, Contender, Report, Run};
use crate::viewer::{Film, batch_page};
use crate::{Catalog, Ticks};
use anyhow::Context;
use clap::value_parser;
use indicatif::HumanCount;

use super::decks::DeckOptions;
use super::long_run::{MOST_MATCHES, RunOptions, WithCourse, interval};
use super::{ExitCode, note, note_remarks, warn_of_overflows, write_json};

#[derive(clap::Args)]
pub struct Args {
    /// The first deck: eight card names, a preset, a share link, or a file
    #[arg(long, value_name = "DECK")]
    blue: String,
    /// The second deck
    #[arg(long, value_name = "DECK")]
    red: String,
    /// Who plays the first deck: random, heuristic or search
    #[arg(long, value_name = "AGENT", default_value = "heuristic")]
    blue_agent: AgentKind,
    /// Who plays the second deck
    #[arg(long, value_name = "AGENT", default_value = "heuristic")]
    red_agent: AgentKind,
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
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn main(args: &Args, catalog: &Catalog, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let (mut remarks, mut names) = (Vec::new(), Vec::new());
    let mut contender = |option: &'static str, deck: &str, agent| {
        let reading = args.decks.deck(deck, catalog).context(option)?;
        remarks.extend(reading.remarks.iter().map(|remark| format!("{option}: {remark}")));
        names.push(reading.name.unwrap_or_else(|| format!("{} deck", catalog.name(reading.deck.cards()[0]))));
        anyhow::Ok(Contender::built_in(reading.deck, agent))
    };
    let blue = contender("--blue", &args.blue, args.blue_agent)?;
    let red = contender("--red", &args.red, args.red_agent)?;
    let batch =
        Batch::new(catalog, blue, red).seed(args.run.seed).level(args.decks.level()).mode(args.decks.mode(catalog)?);
    if let Some(number) = args.replay {
        note_remarks(&remarks);
        return write_replay(args, &batch, number, catalog, out);
    }

    let page = args.run.page()?;
    let (run, course) = args.run.play(Run::new(&batch, args.matches), remarks)?;
    let report = Report::of(&batch, run.totals());
    warn_of_overflows("in these matches", report.overflows);
    let written = page.map(|page| page.write(&batch_page(&batch, &report, [&names[0], &names[1]], &course.notes())?));
    if args.json {
        write_json(out, &WithCourse { result: &report, course: &course })?;
    } else {
        write_results(out, &report)?;
        write_cards(out, &report)?;
        write_summary(out, &report)?;
        course.write_footer(out, report.seed, &report.hash)?;
    }
    written.transpose()?;
    Ok(course.status())
}

fn write_replay(
    args: &Args,
    batch: &Batch,
    number: u64,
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
        page.write(&Film::of_replay(&played, catalog, &mut engine)?.page(&format!("Match {number}")))?;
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
    let Report { blue_agent, red_agent, level, .. } = report;
    writeln!(out, "\nThis holds for the agents {blue_agent} (blue) and {red_agent} (red); people may do otherwise.")?;
    let length = mean(report, report.ticks) * Ticks::ONE.seconds();
    writeln!(
        out,
        "Seats were swapped, the level is {level} where no @ gives one, and a mean match lasted {length:.0} s."
    )
}
