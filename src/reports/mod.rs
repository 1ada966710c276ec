//! Results as text for a terminal, and as CSV. This module makes each result of the library [`Display`](std::fmt::Display).

mod advice;
mod cards;
mod comparison;
mod counters;
mod document;
mod improvement;
mod matchup;
mod sentences;
mod spreadsheet;
mod table;
mod tournament;

pub use cards::{card_list, card_outline};
pub use document::Document;
pub use sentences::{counted, overflow_warning, overlay_note};
pub use spreadsheet::write_csv;
