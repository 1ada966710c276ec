//! The commands `counters` and `kills`.

use std::io::Write;

use anyhow::Context;
use clap::value_parser;

use super::decks::DeckOptions;
use super::task::{Output, Threads};
use super::{ExitCode, Level, note_remarks};
use crate::Catalog;
use crate::rows::TOP_LEVEL;
use crate::search::{Defence, counters_to_push, kills};

#[derive(clap::Args)]
pub struct Args {
    /// The attacker, or the cards of a push with the foremost first. Each may have a form and a level: "evo Royal Giant@14"
    #[arg(required = true, value_name = "CARD")]
    push: Vec<String>,
    /// Answer only with this deck, at its levels, by one card or two [default: every card alone]
    #[arg(long)]
    deck: Option<String>,
    /// The troop that mans the defender's Princess Towers [default: the deck's, or else Tower Princess]
    #[arg(long, value_name = "NAME")]
    tower_troop: Option<String>,
    #[command(flatten)]
    level: Level,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct KillsArgs {
    /// The spells or units that hit [default: every spell and, with --victims, every unit]
    #[arg(value_name = "CARD")]
    hitters: Vec<String>,
    /// The cards whose units are hit. May be repeated [default: all]
    #[arg(long, value_name = "CARDS")]
    victims: Vec<String>,
    /// The level of the hitters
    #[arg(long, default_value_t = crate::Setup::STANDARD_LEVEL, value_parser = value_parser!(u32).range(1..=i64::from(TOP_LEVEL)))]
    level: u32,
    /// The level of the victims [default: that of the hitters]
    #[arg(long, value_name = "LEVEL", value_parser = value_parser!(u32).range(1..=i64::from(TOP_LEVEL)))]
    enemy_level: Option<u32>,
    #[command(flatten)]
    output: Output,
}

pub fn main(args: &Args, catalog: &Catalog, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let tower_troop =
        args.tower_troop.as_ref().map(|name| catalog.tower_troop(name)).transpose().context("--tower-troop")?;
    let reading =
        args.deck.as_ref().map(|deck| DeckOptions::default().deck(deck, catalog)).transpose().context("--deck")?;
    note_remarks(reading.iter().flat_map(|reading| &reading.remarks));
    let defence = Defence { level: args.level.level.into(), tower_troop, deck: reading.map(|reading| reading.deck) };
    let push = catalog.levelled_variants(&args.push)?;
    args.output.page()?;
    let counters = args.threads.counting("answers", |pool| counters_to_push(catalog, &push, &defence, pool))??;
    args.output.give(&counters, &counters.document(), out)?;
    Ok(ExitCode::SUCCESS)
}

pub fn kills_main(args: &KillsArgs, catalog: &Catalog, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let (hitters, victims) = (catalog.variants(&args.hitters)?, catalog.variants(&args.victims).context("--victims")?);
    let table = kills(catalog, &hitters, &victims, [args.level, args.enemy_level.unwrap_or(args.level)])?;
    args.output.page()?;
    args.output.give(&table, &table.document(), out)?;
    Ok(ExitCode::SUCCESS)
}
