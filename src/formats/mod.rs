//! The files that threecrown reads, and the JSON that it writes.

mod deck;
mod frame;
mod json;
mod output;
mod play_rules;
mod playback;
mod recording;
mod replay;
mod scenario;
mod seal;
mod sheet;
mod snapshot;
mod spreadsheet;
mod start;
pub(crate) mod stored;
mod text;

#[cfg(feature = "cli")]
pub(crate) use deck::unused_name;
pub use deck::{DeckError, DeckReading, DeckRequest, Forms, MOST_DECKS, deck_items, read_decks};
pub(crate) use deck::{PRESETS, special_items, tower_troop_name};
pub use frame::{Frame, RunResult};
pub use output::{Existing, write_file};
pub use play_rules::PlayRules;
pub use playback::{Playback, RefusedPlay};
pub use recording::Recording;
pub use replay::Replay;
pub use scenario::{MOST_PLAYS, Scenario, ScenarioError, TimedCommand, read_card, read_side};
pub use seal::{Seal, Verdict};
pub use sheet::CardSheet;
pub(crate) use sheet::UnitSheet;
pub use snapshot::{OtherCardData, read_snapshot, write_snapshot};
pub use spreadsheet::write_csv;
pub use stored::StoredError;
pub(crate) use text::with_line_feeds;
pub use text::{LARGEST_FILE, read_text};
