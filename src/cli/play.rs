use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use anyhow::Context;

use super::agents::read_agent;
use super::decks::DeckOptions;
use super::long_run::stop_on_signals;
use super::scenario::ScenarioFile;
use super::{ExitCode, note, note_remarks};
use crate::CardChoice;
use crate::play::{Host, Server};

#[derive(clap::Args)]
pub struct Args {
    /// A replay or a scenario to open in the sandbox
    file: Option<PathBuf>,
    /// Your deck: eight card names, a preset, a share link or a file [default: the one that the page had last]
    #[arg(long)]
    deck: Option<String>,
    /// Whom to play: learned, expert, heuristic, search, random, a shipped script, or a file of a script or of weights
    #[arg(long, value_name = "AGENT")]
    opponent: Option<String>,
    /// Its deck [default: a script's own, or else the one that the page had last]
    #[arg(long, value_name = "DECK")]
    opponent_deck: Option<String>,
    /// The port to listen on, or 0 for any [default: 3330 if that is free, and otherwise any]
    #[arg(long)]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

pub fn main(args: &Args, choice: &CardChoice, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let mut host = Host::new(choice.clone())?;
    let catalog = &host.catalog().clone();
    let deck = |option: &'static str, text: Option<&str>| {
        let reading = text.map(|text| DeckOptions::default().deck(text, catalog)).transpose().context(option)?;
        note_remarks(reading.iter().flat_map(|reading| &reading.remarks));
        anyhow::Ok(reading.map(|reading| reading.deck))
    };
    host.deck = deck("--deck", args.deck.as_deref())?;
    host.opponent_deck = deck("--opponent-deck", args.opponent_deck.as_deref())?;
    host.opponent = args
        .opponent
        .as_deref()
        .map(|name| read_agent(name, catalog))
        .transpose()
        .context("--opponent")?
        .map(Into::into);
    let file =
        args.file.as_deref().map(|file| ScenarioFile::open(file, choice, None, |scenario| scenario)).transpose()?;

    let (server, stop) = (Server::bind(host, args.port)?, stop_on_signals()?);
    let address = file.map_or_else(|| server.address(), |file| server.address_of(&file.scenario, &file.catalog));
    writeln!(out, "{address}")?;
    out.flush()?;
    note("The arena is at that address, for this machine only. Ctrl-C stops it.");
    if !args.no_open && open::that_detached(&address).is_err() {
        note("note: no browser could be started; open the address in yours");
    }
    server.run(|| stop.load(Ordering::Relaxed))?;
    Ok(ExitCode::SUCCESS)
}
