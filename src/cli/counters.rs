use std::io::Write;

use crate::Catalog;
use crate::search::counters;

use super::{ExitCode, Level, write_json};

#[derive(clap::Args)]
pub struct Args {
    /// The attacker
    card: String,
    #[command(flatten)]
    level: Level,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn main(args: &Args, catalog: &Catalog, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let counters = counters(catalog, catalog.card(&args.card)?, args.level.level.into())?;
    if args.json { write_json(out, &counters) } else { writeln!(out, "{counters}") }?;
    Ok(ExitCode::SUCCESS)
}
