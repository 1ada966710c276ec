//! The well-known decks that go by a name.

use std::sync::LazyLock;

use serde::Deserialize;

use super::DeckError;
use crate::cards::{cut_short, plain};

#[derive(Deserialize)]
pub(super) struct Preset {
    pub name: &'static str,
    pub cards: Vec<&'static str>,
}

pub(super) static PRESETS: LazyLock<Vec<Preset>> =
    LazyLock::new(|| serde_json::from_str(threecrown_data::PRESETS).expect("a test reads them"));

pub(super) fn find_preset(name: &str) -> Result<&'static Preset, DeckError> {
    let wanted = plain(name);
    PRESETS.iter().find(|preset| plain(preset.name) == wanted).ok_or_else(|| {
        let name = cut_short(name);
        let likeness = |preset: &&Preset| (1e6 * strsim::jaro_winkler(&plain(preset.name), &plain(&name))) as u32;
        DeckError::UnknownPreset { nearest: PRESETS.iter().max_by_key(likeness).map_or("", |preset| preset.name), name }
    })
}
