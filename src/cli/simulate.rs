use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Context;
use clap::{ValueEnum, value_parser};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use serde_json::json;
use threecrown::agents::Random;
use threecrown::batch::{Batch, Contender, Tally};
use threecrown::{Catalog, Deck, Ticks};

use crate::{Level, warn_of_overflows, write_json};

const MOST_MATCHES: u64 = 1_000_000_000;
const MOST_THREADS: i64 = 1024;

#[derive(clap::Args)]
pub struct Args {
    /// The first deck: eight card names, separated by commas
    #[arg(long, value_name = "DECK")]
    blue: String,
    /// The second deck
    #[arg(long, value_name = "DECK")]
    red: String,
    /// Who plays the first deck
    #[arg(long, value_name = "AGENT", default_value = "random", ignore_case = true)]
    blue_agent: AgentName,
    /// Who plays the second deck
    #[arg(long, value_name = "AGENT", default_value = "random", ignore_case = true)]
    red_agent: AgentName,
    /// How many matches to play. The decks swap seats after each
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=MOST_MATCHES))]
    matches: u64,
    /// Seeds every deal and every agent
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many threads to use. The results are the same for any number [default: one for each core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    #[command(flatten)]
    level: Level,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum AgentName {
    /// Plays any card that it can afford, anywhere legal
    Random,
}

impl AgentName {
    fn with(self, deck: Deck) -> Contender {
        match self {
            Self::Random => Contender::new(deck, Random::new),
        }
    }

    fn label(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }
}

pub fn main(args: &Args, catalog: &Catalog, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let decks = [catalog.deck(&args.blue).context("--blue")?, catalog.deck(&args.red).context("--red")?];
    let batch = Batch::new(catalog, args.blue_agent.with(decks[0]), args.red_agent.with(decks[1]));
    let batch = batch.seed(args.seed).level(args.level.level.into());

    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} matches, {eta} left")?;
    let (bar, started) = (ProgressBar::new(args.matches).with_style(style), Instant::now());
    let tally = batch.run(0..args.matches, args.threads.unwrap_or(0).into(), || bar.inc(1))?;
    let seconds = started.elapsed().as_secs_f64();
    bar.finish_and_clear();

    warn_of_overflows("in these matches", tally.overflows);
    if args.json {
        write_json(out, &as_json(args, &tally, seconds))?;
    } else {
        let names = decks.map(|deck| deck.cards().map(|card| catalog.name(card)).join(", "));
        write_table(out, args, &names, &tally, seconds)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn as_json(args: &Args, tally: &Tally, seconds: f64) -> serde_json::Value {
    json!({
        "matches": tally.matches,
        "blue_wins": tally.wins[0],
        "red_wins": tally.wins[1],
        "draws": tally.draws,
        "blue_win_rate_interval": tally.interval(tally.wins[0]),
        "red_win_rate_interval": tally.interval(tally.wins[1]),
        "crowns": tally.crowns,
        "blue_agent": args.blue_agent.label(),
        "red_agent": args.red_agent.label(),
        "seed": args.seed,
        "level": args.level.level,
        "ticks": tally.ticks,
        "overflows": tally.overflows,
        "seconds": seconds,
        "hash": format!("{:016x}", tally.hash),
    })
}

fn write_table(out: &mut impl Write, args: &Args, decks: &[String; 2], tally: &Tally, seconds: f64) -> io::Result<()> {
    let mean = |total: u64| total as f64 / tally.matches as f64;
    writeln!(out, "{:5} {:>9} {:>7}  {:>14} {:>7}  deck", "", "wins", "rate", "95% interval", "crowns")?;
    for (contender, label) in ["blue", "red"].into_iter().enumerate() {
        let (wins, crowns) = (tally.wins[contender], mean(tally.crowns[contender]));
        let [low, high] = tally.interval(wins).map(|share| 100.0 * share);
        let (count, interval) = (HumanCount(wins).to_string(), format!("{low:.1} to {high:.1}%"));
        writeln!(
            out,
            "{label:5} {count:>9} {:>6.1}%  {interval:>14} {crowns:>7.2}  {}",
            100.0 * mean(wins),
            decks[contender]
        )?;
    }
    writeln!(out, "{:5} {:>9} {:>6.1}%\n", "draws", HumanCount(tally.draws).to_string(), 100.0 * mean(tally.draws))?;

    let (blue, red) = (args.blue_agent.label(), args.red_agent.label());
    writeln!(
        out,
        "This holds for the agents {blue} (blue) and {red} (red), at level {}, seats swapped.",
        args.level.level
    )?;
    writeln!(
        out,
        "{} matches of {:.0} s on average took {seconds:.2} s ({} a second). Seed {}, hash {:016x}.",
        HumanCount(tally.matches),
        mean(tally.ticks) * Ticks::ONE.seconds(),
        HumanCount((tally.matches as f64 / seconds) as u64),
        args.seed,
        tally.hash,
    )
}
