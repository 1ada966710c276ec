use std::io::{self, Write};
use std::path::PathBuf;

use crate::Catalog;
use crate::batch::{DeckStanding, Record, Run, Standings, Tournament};
use crate::reports::write_csv;
use crate::viewer::tournament_page;
use anyhow::{Context, ensure};
use clap::value_parser;

use super::agents::{read_agent, write_rules};
use super::decks::DeckOptions;
use super::entrants::Entrants;
use super::long_run::{MOST_MATCHES, RunOptions, WithCourse, conditions, interval, with_specials};
use super::{ExitCode, warn_of_overflows, write_json};

#[derive(clap::Args)]
pub struct Args {
    /// Scripts, which play their own decks, and files with a deck to a line or a JSON list of decks [default: the presets]
    #[arg(value_name = "DECKS_FILE|SCRIPT")]
    files: Vec<PathBuf>,
    /// Who plays every deck that is not a script's: random, heuristic, search or a script
    #[arg(long, default_value = "heuristic")]
    agent: String,
    /// How many matches each pair plays. The decks swap seats after each
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..=MOST_MATCHES))]
    matches: u64,
    #[command(flatten)]
    decks: DeckOptions,
    #[command(flatten)]
    run: RunOptions,
    /// Print a CSV row for each deck against each other
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub fn main(args: &Args, catalog: &Catalog, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let (mut entrants, agent) =
        (Entrants::new(&args.decks, catalog), read_agent(&args.agent, catalog).context("--agent")?);
    if args.files.is_empty() {
        entrants.enter_presets(&agent)?;
    }
    args.files.iter().try_for_each(|file| entrants.enter_file(file, &agent))?;
    entrants.refuse_idle(&agent)?;
    let Entrants { named, remarks, .. } = entrants;
    let files: Vec<_> = args.files.iter().map(|file| file.display().to_string()).collect();
    let source = || if files.is_empty() { "the presets".to_owned() } else { files.join(", ") };
    let tournament = Tournament::new(catalog, named).with_context(source)?;
    let tournament = tournament.seed(args.run.seed).level(args.decks.level()).mode(args.decks.mode(catalog)?);
    let planned = tournament.pair_count() * args.matches;
    ensure!(planned <= MOST_MATCHES, "--matches {} makes {planned} in all; the limit is {MOST_MATCHES}", args.matches);

    let page = args.run.page()?;
    let (run, course) = args.run.play(Run::new(&tournament, planned), remarks)?;
    let standings = Standings::of(&tournament, run.totals());
    warn_of_overflows("in these matches", standings.overflows);
    let title = format!("Tournament of {}", source());
    let written = page
        .map(|page| args.run.write_page(&page, || tournament_page(&title, &tournament, run.totals(), &course.notes())));
    if args.run.json {
        write_json(out, &WithCourse { result: &standings, course: &course })?;
    } else if args.csv {
        course.note_remarks();
        write_csv(&standings, out)?;
    } else {
        write_ranking(out, &standings)?;
        write_matrix(out, &standings)?;
        for DeckStanding { name, record, rules, .. } in &standings.decks {
            write_rules(out, &format!("rule for {name}"), rules, record.matches)?;
        }
        let is_one_agent = standings.decks.iter().all(|deck| deck.agent == agent.to_string());
        let agents = if is_one_agent { format!("the agent {agent}") } else { "these agents".to_owned() };
        writeln!(out, "This holds for {agents}; people may do otherwise.")?;
        writeln!(out, "{}", conditions(&standings.mode, standings.level))?;
        course.write_footer(out, standings.seed, &standings.hash)?;
    }
    written.transpose()?;
    Ok(course.status())
}

fn write_ranking(out: &mut impl Write, standings: &Standings) -> io::Result<()> {
    writeln!(out, "{:3} {:>6} {:>7}  {:>14}  deck", "", "rating", "wins", "95% interval")?;
    for (rank, place) in (1..).zip(standings.ranking()) {
        let DeckStanding { name, extras, rating, record, .. } = &standings.decks[place];
        let (rate, bounds) = (100.0 * record.win_rate, interval(record.win_rate_interval));
        writeln!(out, "{rank:3} {rating:6} {rate:6.1}%  {bounds:>14}  {}", with_specials(name, extras))?;
    }
    writeln!(out)
}

fn write_matrix(out: &mut impl Write, standings: &Standings) -> io::Result<()> {
    let ranking = standings.ranking();
    let cells = |own: usize, show: fn(Record) -> String| {
        let played = ranking.iter().map(|&other| standings.matrix[own][other].filter(|record| record.matches > 0));
        played.map(|record| record.map_or_else(|| "-".to_owned(), show)).collect()
    };
    writeln!(out, "The row's wins against the column in percent, over their 95% interval:")?;
    write_row(out, "", (1..=ranking.len()).map(|rank| rank.to_string()).collect(), "")?;
    for (rank, &own) in (1_usize..).zip(&ranking) {
        let rates = cells(own, |record| format!("{:.0}", 100.0 * record.win_rate));
        let intervals =
            cells(own, |record| record.win_rate_interval.map(|end| format!("{:.0}", 100.0 * end)).join("-"));
        write_row(out, &rank.to_string(), rates, &standings.decks[own].name)?;
        write_row(out, "", intervals, "")?;
    }
    writeln!(out)
}

fn write_row(out: &mut impl Write, rank: &str, cells: Vec<String>, name: &str) -> io::Result<()> {
    write!(out, "{rank:>3}")?;
    cells.into_iter().try_for_each(|cell| write!(out, " {cell:>6}"))?;
    writeln!(out, "{}", format!("  {name}").trim_end())
}
