//! The page of `advise`.

use serde_json::json;

use super::page::ADVICE;
use super::{Film, Heading};
use crate::advice::{Advice, HeatMap};
use crate::{Battle, Engine};

/// A page with the advice on a position, and each heat map drawn over that position.
pub fn advice_page(
    heading: impl Into<Heading>,
    engine: &Engine,
    battle: &Battle,
    advice: &Advice,
    maps: &[HeatMap],
) -> String {
    ADVICE
        .fill(&json!({"heading": heading.into(), "film": Film::still(engine, battle), "advice": advice, "maps": maps}))
}
