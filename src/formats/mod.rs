//! The files that hold matches: scenarios, replays and snapshots.

mod error;
mod fingerprint;
mod frame;
mod history;
mod partial_deck;
mod play;
mod playback;
mod position;
mod replay;
mod scenario;
mod snapshot;

pub use error::{ScenarioError, ScenarioFault};
pub use fingerprint::{Fingerprint, Verdict};
pub use frame::{Frame, RunResult};
pub use history::{History, HistoryError};
pub use play::{read_card, read_side};
pub use playback::Playback;
pub use position::{position_to_json, read_position};
pub use scenario::{MOST_PLAYS, Scenario};
pub use snapshot::{OtherCardData, read_snapshot, write_snapshot};

pub use crate::files::stored::StoredError;
pub use crate::files::{Existing, LARGEST_FILE, names_a_file, read_text, write_file};
