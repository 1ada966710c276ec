//! The well-known decks that go by a name.

use std::sync::LazyLock;

use serde::Deserialize;

use super::DeckError;
use crate::cards::{cut_short, is_slip, plain};

#[derive(Deserialize)]
pub(super) struct Preset {
    pub name: &'static str,
    pub cards: Vec<&'static str>,
    #[serde(skip)]
    key: String,
}

pub(super) static LADDER: LazyLock<Vec<Preset>> = LazyLock::new(|| load(threecrown_data::PRESETS));
pub(super) static CLASSIC: LazyLock<Vec<Preset>> = LazyLock::new(|| load(threecrown_data::CLASSIC_PRESETS));

fn load(json: &'static str) -> Vec<Preset> {
    let presets: Vec<Preset> = serde_json::from_str(json).expect("a test reads them");
    presets.into_iter().map(|preset| Preset { key: plain(preset.name), ..preset }).collect()
}

fn all() -> impl Iterator<Item = &'static Preset> {
    CLASSIC.iter().chain(&*LADDER)
}

pub(super) fn find(name: &str) -> Option<&'static Preset> {
    let wanted = plain(name);
    all().find(|preset| preset.key == wanted)
}

/// Whether it is a preset's name but for a slip of the fingers.
pub(super) fn is_near(name: &str) -> bool {
    let typed = plain(name);
    all().any(|preset| is_slip(&typed, &preset.key))
}

/// The error for a name that is no preset's. It offers the shortest that contains the name, or else the most alike.
pub(super) fn unknown(name: &str) -> DeckError {
    let name = cut_short(name);
    let wanted = plain(&name);
    let containing = all().filter(|preset| preset.key.contains(&wanted)).min_by_key(|preset| preset.key.len());
    let likeness = |preset: &&Preset| (1e6 * strsim::jaro_winkler(&preset.key, &wanted)) as u32;
    let nearest = containing.or_else(|| all().max_by_key(likeness));
    DeckError::UnknownPreset { nearest: nearest.map_or("", |preset| preset.name), name }
}
