use std::io::{self, Write};
use std::path::PathBuf;

use crate::explain::{Filter, Story, Subject, trace};
use crate::{CardChoice, Game, ModeId};
use anyhow::{Context, ensure};

use super::scenario::ScenarioFile;
use super::{ExitCode, note, write_json};

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file
    file: PathBuf,
    /// The first tick to show
    #[arg(long, value_name = "TICK", default_value_t = 0)]
    from: u32,
    /// The last tick to show [default: the end]
    #[arg(long, value_name = "TICK")]
    to: Option<u32>,
    /// Show only what is done by or to the unit with this id, or anything of this card, form or tower troop. May be repeated
    #[arg(long = "unit", value_name = "ID|CARD")]
    units: Vec<String>,
    /// Also show routine events: steps, lifetime decay, and areas renewing their statuses
    #[arg(long)]
    moves: bool,
    /// Print each event as a line of JSON, routine ones included
    #[arg(long)]
    json: bool,
}

pub fn main(args: &Args, choice: &CardChoice, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let (from, to) = (args.from, args.to.unwrap_or(u32::MAX));
    ensure!(from <= to, "--from {from} is after --to {to}");
    let mut file = ScenarioFile::open(&args.file, choice, None, |scenario| scenario)?;
    let catalog = &file.catalog;
    let subjects = args.units.iter().map(|unit| Subject::parse(unit, catalog)).collect::<Result<_, _>>();
    let filter = Filter { ticks: from..=to, subjects: subjects.context("--unit")?, routine: args.moves || args.json };

    if catalog.game() != Game::default() && !args.json {
        writeln!(out, "game version {}", catalog.game())?;
    }
    let mode = file.playback.battle().mode();
    if mode != ModeId::default() && !args.json {
        writeln!(out, "{} mode", catalog.mode_name(mode))?;
    }
    let mut is_empty = true;
    trace(&mut file.playback, &mut file.engine, &filter, |entries| -> io::Result<()> {
        is_empty = false;
        if args.json {
            entries.iter().try_for_each(|entry| write_json(out, entry))
        } else {
            write!(out, "{}", Story(entries))
        }
    })?;
    out.flush()?;

    let end = file.playback.battle().tick();
    if is_empty {
        note(format!("{}: no event matches, in a run of {end} ticks", file.name));
    }
    file.note_mishaps();
    file.verify().map(|()| ExitCode::SUCCESS)
}
