use std::io::{self, Write};

use crate::Catalog;
use crate::cards::{CardSheet, UnitSheet};
use serde_json::Value;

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
        if args.json { write_json(out, &sheets) } else { write_list(out, &sheets) }?;
    } else {
        let name = args.name.join(" ");
        let sheet = match catalog.tower(&name) {
            Some(tower) => serde_json::to_value(UnitSheet::of(catalog.tables(), tower, args.level.level)),
            None => serde_json::to_value(sheet(catalog.variant(&name)?)),
        }?;
        if args.json { write_json(out, &sheet) } else { write_outline(out, &sheet, 0) }?;
    }
    Ok(ExitCode::SUCCESS)
}

fn write_list(out: &mut impl Write, sheets: &[CardSheet]) -> io::Result<()> {
    writeln!(out, "{:20} {:>6}  {:9} {:10} {:>7} {:>7}  forms", "card", "elixir", "kind", "rarity", "hp", "damage")?;
    for sheet @ CardSheet { name, elixir, kind, rarity, .. } in sheets {
        let [hp, damage] = sheet.headline().map(|figure| figure.map(|hp| hp.to_string()).unwrap_or_default());
        let line =
            format!("{name:20} {elixir:>6}  {kind:9} {rarity:10} {hp:>7} {damage:>7}  {}", sheet.forms.join(", "));
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// Writes an object's keys and values, a line each, with what it holds indented. A list's key is repeated.
fn write_outline(out: &mut impl Write, object: &Value, indent: usize) -> io::Result<()> {
    for (key, value) in object.as_object().into_iter().flatten() {
        let (key, items) = match value {
            Value::Array(items) => (key.strip_suffix('s').unwrap_or(key), items.as_slice()),
            _ => (key.as_str(), std::slice::from_ref(value)),
        };
        let label = format!("{:indent$}{}", "", key.replace('_', " "));
        for item in items {
            match item {
                Value::Object(_) => writeln!(out, "{label}").and_then(|()| write_outline(out, item, indent + 2)),
                Value::String(text) => writeln!(out, "{label:28}{text}"),
                _ => writeln!(out, "{label:28}{item}"),
            }?;
        }
    }
    Ok(())
}
