use std::io::Write;

use crate::Catalog;
use crate::cards::{CardSheet, UnitSheet};
use crate::reports::{card_list, card_outline};

use super::{ExitCode, Level, write_json};

#[derive(clap::Args)]
pub struct Args {
    /// A card, a form of one (evo Knight, hero Knight) or a tower. Without one, all cards are listed
    name: Vec<String>,
    #[command(flatten)]
    level: Level,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn main(args: &Args, catalog: &Catalog, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let sheet = |card| CardSheet::of(catalog.tables(), card, args.level.level);
    if args.name.is_empty() {
        let mut sheets: Vec<_> = catalog.tables().cards().map(sheet).collect();
        sheets.sort_by_key(|sheet| sheet.name);
        if args.json { write_json(out, &sheets) } else { writeln!(out, "{}", card_list(&sheets)) }?;
    } else {
        let name = args.name.join(" ");
        let sheet = match catalog.tower(&name) {
            Some(tower) => serde_json::to_value(UnitSheet::of(catalog.tables(), tower, args.level.level)),
            None => serde_json::to_value(sheet(catalog.variant(&name)?)),
        }?;
        if args.json { write_json(out, &sheet) } else { writeln!(out, "{}", card_outline(&sheet)) }?;
    }
    Ok(ExitCode::SUCCESS)
}
