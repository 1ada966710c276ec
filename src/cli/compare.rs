use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::value_parser;
use indicatif::HumanCount;

use super::agents::{read_agent, write_rules};
use super::decks::DeckOptions;
use super::entrants::Entrants;
use super::long_run::{MOST_MATCHES, RunOptions, WithCourse, conditions, interval, with_specials};
use super::{ExitCode, warn_of_overflows, write_json};
use crate::Catalog;
use crate::batch::{Compared, Comparison, Contrast, Difference, Matchup, Run};

#[derive(clap::Args)]
pub struct Args {
    /// A script: a file, or the name of a shipped one
    #[arg(value_name = "A")]
    a: String,
    /// The script to compare it with. Either may be a built-in agent, which plays the other's deck
    #[arg(value_name = "B")]
    b: String,
    /// The deck that both play [default: each script's own]
    #[arg(long)]
    deck: Option<String>,
    /// An opponent's script, or a file of opponents' decks. May be repeated [default: the presets]
    #[arg(long, value_name = "SCRIPT|DECKS_FILE")]
    against: Vec<PathBuf>,
    /// An opponent's deck. May be repeated
    #[arg(long, value_name = "DECK")]
    against_deck: Vec<String>,
    /// Who plays the opponents' decks: random, heuristic, search or a script
    #[arg(long, default_value = "heuristic")]
    agent: String,
    /// How many matches each of the two plays. The opponents take turns, a match in each seat
    #[arg(long, value_name = "N", default_value_t = 1200, value_parser = value_parser!(u64).range(1..=MOST_MATCHES))]
    matches: u64,
    #[command(flatten)]
    decks: DeckOptions,
    #[command(flatten)]
    run: RunOptions,
}

pub fn main(args: &Args, catalog: &Catalog, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    ensure!(args.run.page()?.is_none(), "--html does not apply to `compare`; `simulate` and `tournament` write pages");
    let (pair, opponents) = (read_pair(args, catalog)?, read_opponents(args, catalog)?);
    let contenders = [0, 1].map(|place| pair.named[place].1.clone());
    let comparison = Comparison::new(catalog, contenders, opponents.named)?;
    let comparison = comparison.seed(args.run.seed).level(args.decks.level()).mode(args.decks.mode(catalog)?);

    let (run, course) =
        args.run.play(Run::new(&comparison, args.matches), [pair.remarks, opponents.remarks].concat())?;
    let contrast = Contrast::of(&comparison, run.totals());
    warn_of_overflows("in these matches", contrast.overflows);
    if args.run.json {
        write_json(out, &WithCourse { result: &contrast, course: &course })?;
    } else {
        for (label, Compared { agent, rules, .. }) in [("A", &contrast.a), ("B", &contrast.b)] {
            write_rules(out, &format!("rule of {agent} ({label})"), rules, contrast.matches)?;
        }
        write_matchups(out, &contrast.opponents)?;
        write_verdict(out, &contrast)?;
        writeln!(out, "{}", conditions(&contrast.mode, contrast.level))?;
        course.write_footer_counting(out, "pairs of matches", contrast.seed, &contrast.hash)?;
    }
    Ok(course.status())
}

fn read_pair<'a>(args: &'a Args, catalog: &'a Catalog) -> anyhow::Result<Entrants<'a>> {
    let mut pair = Entrants::new(&args.decks, catalog);
    // Both are read before either can fail, so that the errors of two scripts show at once.
    let [a, b] = [&args.a, &args.b].map(|agent| read_agent(agent, catalog));
    let (a, b) = (a?, b?);
    let given = args.deck.as_ref().map(|deck| args.decks.deck(deck, catalog)).transpose().context("--deck")?;
    for (label, agent, other) in [("A", &a, &b), ("B", &b, &a)] {
        let deck = given.clone().or(pair.deck_of(agent)?).or(pair.deck_of(other)?);
        pair.enter(Some(label), deck.context("neither agent is a script, so --deck must give their deck")?, agent)?;
    }
    Ok(pair)
}

fn read_opponents<'a>(args: &'a Args, catalog: &'a Catalog) -> anyhow::Result<Entrants<'a>> {
    let (mut opponents, agent) =
        (Entrants::new(&args.decks, catalog), read_agent(&args.agent, catalog).context("--agent")?);
    for file in &args.against {
        opponents.enter_file(file, &agent).context("--against")?;
    }
    for deck in &args.against_deck {
        opponents.enter(None, args.decks.deck(deck, catalog).context("--against-deck")?, &agent)?;
    }
    if args.against.is_empty() && args.against_deck.is_empty() {
        opponents.enter_presets(&agent)?;
    }
    opponents.refuse_idle(&agent)?;
    Ok(opponents)
}

/// The difference and its interval, in points.
fn points(Difference { difference, difference_interval: [low, high], .. }: Difference) -> (String, String) {
    (format!("{:+.1}", 100.0 * difference), format!("{:+.1} to {:+.1}", 100.0 * low, 100.0 * high))
}

fn write_matchups(out: &mut impl Write, matchups: &[Matchup]) -> io::Result<()> {
    writeln!(out, "{:>7} {:>7} {:>7} {:>7}  {:>16}  opponent", "matches", "A wins", "B wins", "A - B", "95% interval")?;
    for Matchup { name, agent, extras, a, b, difference, .. } in matchups.iter().filter(|matchup| matchup.a.matches > 0)
    {
        let (count, (gap, bounds), [a, b]) = (a.matches, points(*difference), [a, b].map(|own| 100.0 * own.win_rate));
        let player = if name == agent { String::new() } else { format!(" ({agent})") };
        let opponent = with_specials(&format!("{name}{player}"), extras);
        writeln!(out, "{count:>7} {a:>6.1}% {b:>6.1}% {gap:>7}  {bounds:>16}  {opponent}")?;
    }
    writeln!(out)
}

fn write_verdict(out: &mut impl Write, contrast: &Contrast) -> io::Result<()> {
    writeln!(out, "{:5} {:>9} {:>7}  {:>16}", "", "wins", "rate", "95% interval")?;
    for (label, Compared { agent, extras, record, .. }) in [("A", &contrast.a), ("B", &contrast.b)] {
        let (wins, bounds) = (HumanCount(record.wins).to_string(), interval(record.win_rate_interval));
        let (rate, player) = (100.0 * record.win_rate, with_specials(agent, extras));
        writeln!(out, "{label:5} {wins:>9} {rate:>6.1}%  {bounds:>16}  {player}")?;
    }
    let (gap, bounds) = points(contrast.difference);
    writeln!(out, "{:15} {gap:>7}  {bounds:>16}  points\n", "A - B")?;
    let Difference { difference_interval: [low, high], only_a_wins, only_b_wins, .. } = contrast.difference;
    let verdict = match (low > 0.0, high < 0.0) {
        (true, _) => "A is better against these opponents",
        (_, true) => "B is better against these opponents",
        _ => "These matches cannot tell A from B",
    };
    let [only_a, only_b] = [only_a_wins, only_b_wins].map(HumanCount);
    writeln!(out, "{verdict}: on the same seeds, A alone won {only_a} and B alone won {only_b}.")
}
