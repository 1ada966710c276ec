//! The page of `advise`.

use serde_json::json;

use super::Film;
use super::page::ADVICE;
use crate::advice::{Advice, HeatMap};
use crate::{Battle, Engine};

/// A page with the advice on a position, and each heat map drawn over that position.
pub fn advice_page(title: &str, engine: &Engine, battle: &Battle, advice: &Advice, maps: &[HeatMap]) -> String {
    ADVICE.fill(&json!({"title": title, "film": Film::still(engine, battle), "advice": advice, "maps": maps}))
}
