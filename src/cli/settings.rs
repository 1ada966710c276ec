//! The options that say how the matches of a batch are set up.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::value_parser;
use serde_json::Value;

use super::decks::DeckOptions;
use super::{note, text_of};
use crate::formats::read_position;
use crate::matches::MatchSettings;
use crate::{Catalog, ModeId, Position, limits};

#[derive(clap::Args)]
pub struct MatchOptions {
    #[command(flatten)]
    pub decks: DeckOptions,
    /// standard, double-elixir, triple-elixir, sudden-death or ramp-up [default: standard]
    #[arg(long)]
    mode: Option<String>,
    /// The ticks from a command until it takes effect [default: 21, as in the game]
    #[arg(long, value_name = "TICKS", value_parser = value_parser!(u32).range(..=limits::COMMAND_DELAY as i64))]
    command_delay: Option<u32>,
    /// Start every match from the position in this file: a scenario's "start", alone or in its scenario
    #[arg(long, value_name = "FILE")]
    pub start: Option<PathBuf>,
}

impl MatchOptions {
    pub fn settings(&self, catalog: &Catalog) -> anyhow::Result<MatchSettings> {
        let mode = self.mode.as_ref().map_or(Ok(ModeId::default()), |name| catalog.mode(name).context("--mode"))?;
        let start =
            self.start.as_deref().map(|file| position_in(file, mode, catalog)).transpose().context("--start")?;
        Ok(MatchSettings {
            levels: self.decks.levels(),
            mode,
            command_delay: self.command_delay,
            start: start.unwrap_or_default(),
        })
    }
}

fn position_in(file: &Path, mode: ModeId, catalog: &Catalog) -> anyhow::Result<Position> {
    let name = file.display();
    let json: Value = serde_json::from_str(&text_of(file)?).with_context(|| format!("{name}: not valid JSON"))?;
    if json.get("plays").is_some() {
        bail!("{name} has plays, and a position has none: describe the moment under \"start\"");
    }
    if let Some(scenario) = json.as_object().filter(|keys| keys.contains_key("start") && keys.len() > 1) {
        let others: Vec<_> = scenario.keys().filter(|key| *key != "start").map(|key| format!("{key:?}")).collect();
        note(format!("note: of {name}, only \"start\" is used, and not {}", others.join(", ")));
    }
    read_position(json.get("start").unwrap_or(&json), mode, catalog).with_context(|| name.to_string())
}
