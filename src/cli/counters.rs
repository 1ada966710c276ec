use std::io::Write;

use anyhow::Context;

use crate::Catalog;
use crate::search::counters;
use crate::workers::WorkerPool;

use super::{ExitCode, Level, write_json};

#[derive(clap::Args)]
pub struct Args {
    /// The attacker: a card, or a form such as "evo Royal Giant"
    card: String,
    /// The troop that mans the defender's Princess Towers [default: Tower Princess]
    #[arg(long, value_name = "NAME")]
    tower_troop: Option<String>,
    #[command(flatten)]
    level: Level,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn main(args: &Args, catalog: &Catalog, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let troop = args.tower_troop.as_ref().map(|name| catalog.tower_troop(name)).transpose().context("--tower-troop")?;
    let counters =
        counters(catalog, catalog.variant(&args.card)?, args.level.level.into(), troop, &WorkerPool::default())?;
    if args.json { write_json(out, &counters) } else { writeln!(out, "{counters}") }?;
    Ok(ExitCode::SUCCESS)
}
