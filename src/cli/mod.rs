//! The `threecrown` command. It is in the library so that the Python package can offer it too.

mod advise;
mod agents;
mod card_options;
mod cards;
mod check;
mod compare;
mod counters;
mod decks;
mod entrants;
mod explain;
mod improve;
mod long_run;
mod page;
mod play;
mod review;
mod run;
mod scenario;
mod schema;
mod scripts;
mod settings;
mod simulate;
mod task;
mod terminal;
mod tournament;
mod train;
mod view;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::Setup;
use crate::files::read_text;
use crate::reports::overflow_warning;
use crate::rows::TOP_LEVEL;
use clap::{Parser, Subcommand, value_parser};
use serde::Serialize;

use card_options::CardOptions;
use terminal::Printable;

/// An exit status. That of `std` does not give its number back, and Python needs it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct ExitCode(u8);

impl ExitCode {
    const SUCCESS: Self = Self(0);
}

/// The exit status for bad input.
const BAD_INPUT: u8 = 2;
/// The exit status when the output cannot be written.
const NO_OUTPUT: u8 = 1;

/// A fast, deterministic Clash Royale battle simulator.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(flatten)]
    card_options: CardOptions,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play in the browser: a match against an agent, a sandbox, and questions about decks
    Play(WithCards<play::Args>),
    /// Play many matches between two decks, and say who wins how often
    Simulate(WithCards<simulate::Args>),
    /// Play every pair of some decks, and rate them
    Tournament(WithCards<tournament::Args>),
    /// Play two decks or scripts on the same seeds against the same opponents, and say which is better
    Compare(WithCards<compare::Args>),
    /// Find the best swaps, forms and upgrades for a deck
    Improve(WithCards<improve::Args>),
    /// Train the learned agent by self-play, or tune it for one deck
    Train(WithCards<train::Args>),
    /// Compile agent scripts, and report their errors and warnings
    Check(WithCards<check::Args>),
    /// List the shipped agent scripts, or print one
    Scripts(WithCards<scripts::Args>),
    /// Rank a side's plays in a position, by the chance of winning
    Advise(WithCards<advise::Args>),
    /// Show the chance of winning over a match, and the plays that cost most
    Review(WithCards<review::Args>),
    /// Rank the answers to an attacker or a push
    Counters(WithCards<counters::Args>),
    /// Show which spell or hit kills what
    Kills(WithCards<counters::KillsArgs>),
    /// List the preset decks, or show how a deck is read
    Decks(WithCards<decks::Args>),
    /// Run scenario files, and verify replays
    Run(WithCards<run::Args>),
    /// Tell what happens in a scenario, and why
    Explain(WithCards<explain::Args>),
    /// Write a scenario or a replay as a web page to watch
    View(WithCards<view::Args>),
    /// List the cards, or show one card's figures
    Cards(WithCards<cards::Args>),
    /// Print the JSON Schema of card data, for editors
    Schema(WithCards<schema::Args>),
}

// `--game` and `--cards` are not clap's global options, whose uses after the command silently replace those before it.
#[derive(clap::Args)]
struct WithCards<Own: clap::Args> {
    #[command(flatten)]
    own: Own,
    #[command(flatten)]
    card_options: CardOptions,
}

#[derive(clap::Args)]
struct Level {
    /// The level of every card and tower that is given none
    #[arg(long, default_value_t = Setup::STANDARD_LEVEL as u8, value_parser = value_parser!(u8).range(1..=i64::from(TOP_LEVEL)))]
    level: u8,
}

/// Runs the command with these arguments, of which the first is the program's name, and returns the exit status.
///
/// It acts for the whole process: it writes to the standard streams, handles Ctrl-C, and exits on a usage error.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let mut out = BufWriter::with_capacity(64 << 10, Printable(io::stdout().lock()));
    let done = dispatch(Cli::parse_from(arguments), &mut out);
    let ExitCode(status) = done.and_then(|status| Ok(out.flush().map(|()| status)?)).unwrap_or_else(|error| {
        match error.downcast::<io::Error>() {
            // The reader has all that it wants, as with `| head`.
            Ok(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
            Ok(error) => fail(format!("cannot write the output: {error}"), NO_OUTPUT),
            Err(error) => fail(format!("{error:#}"), BAD_INPUT),
        }
    });
    status
}

fn dispatch(Cli { card_options, command }: Cli, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let choice = |later| card_options.choice(later);
    let catalog = |later| anyhow::Ok(choice(later)?.catalog()?);
    let refuse_overlays = |later: &CardOptions, cause| {
        anyhow::ensure!(!card_options.has_overlays() && !later.has_overlays(), "--cards does not apply to {cause}");
        Ok(())
    };
    match &command {
        Command::Play(args) => play::main(&args.own, &choice(&args.card_options)?, out),
        Command::Simulate(args) => simulate::main(&args.own, &choice(&args.card_options)?, out),
        Command::Tournament(args) => tournament::main(&args.own, &choice(&args.card_options)?, out),
        Command::Compare(args) => compare::main(&args.own, &choice(&args.card_options)?, out),
        Command::Improve(args) => improve::main(&args.own, &catalog(&args.card_options)?, out),
        Command::Train(args) => train::main(&args.own, &catalog(&args.card_options)?, out),
        Command::Check(args) => check::main(&args.own, &catalog(&args.card_options)?, out),
        Command::Scripts(args) => {
            refuse_overlays(&args.card_options, "`scripts`, which are the same for any cards")?;
            scripts::main(&args.own, out)
        }
        Command::Advise(args) => advise::main(&args.own, &choice(&args.card_options)?, out),
        Command::Counters(args) => counters::main(&args.own, &catalog(&args.card_options)?, out),
        Command::Kills(args) => counters::kills_main(&args.own, &catalog(&args.card_options)?, out),
        Command::Review(args) => review::main(&args.own, &choice(&args.card_options)?, out),
        Command::Decks(args) => decks::main(&args.own, &catalog(&args.card_options)?, out),
        Command::Run(args) => run::main(&args.own, &choice(&args.card_options)?, out),
        Command::Explain(args) => explain::main(&args.own, &choice(&args.card_options)?, out),
        Command::View(args) => view::main(&args.own, &choice(&args.card_options)?, out),
        Command::Cards(args) => cards::main(&args.own, &catalog(&args.card_options)?, out),
        Command::Schema(args) => {
            refuse_overlays(&args.card_options, "`schema`, which is the same for any cards")?;
            schema::main(&args.own, out)
        }
    }
}

fn fail(message: impl Display, status: u8) -> ExitCode {
    note(format!("error: {message}"));
    ExitCode(status)
}

/// Writes a line to standard error. If that is closed, there is nowhere left to say so.
fn note(message: impl Display) {
    let _closed = Printable(io::stderr()).write_all(format!("{message}\n").as_bytes());
}

fn note_remarks<'a>(remarks: impl IntoIterator<Item = &'a String>) {
    for remark in remarks {
        note(format!("note: {remark}"));
    }
}

fn warn_of_overflows(subject: impl Display, count: u64) {
    if let Some(warning) = overflow_warning(count) {
        note(format!("warning: {subject}: {warning}"));
    }
}

/// Not `context`: `main` takes an I/O error for a failure to write.
fn text_of(file: &Path) -> anyhow::Result<String> {
    read_text(file).map_err(|error| anyhow::anyhow!("{}: {error}", file.display()))
}

fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
