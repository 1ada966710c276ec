//! The files that threecrown reads, and the JSON that it writes.

mod deck;
mod frame;
mod json;
mod playback;
mod replay;
mod scenario;
mod sheet;
mod start;
mod text;

pub(crate) use deck::PRESETS;
pub use deck::{DeckError, DeckReading, DeckRequest, Forms, MOST_DECKS, deck_items, read_decks};
pub use frame::{Frame, RunResult};
pub use playback::{Playback, RefusedPlay};
pub use replay::{Replay, Seal, Verdict};
pub use scenario::{Scenario, ScenarioError, TimedCommand};
pub use sheet::CardSheet;
pub use text::{LARGEST_FILE, read_text};
