//! The files that hold matches: scenarios, replays and snapshots.

mod deal;
mod error;
mod fingerprint;
mod first_snapshots;
mod frame;
mod history;
mod partial_deck;
mod play;
mod playback;
mod position;
mod replay;
mod scenario;
mod snapshot;
pub(crate) mod stored;
mod verdict;

pub use error::{ScenarioError, ScenarioFault};
pub use fingerprint::Fingerprint;
pub(crate) use frame::tower_of;
pub use frame::{Frame, RunResult};
pub use history::{History, HistoryError};
pub use play::{read_card, read_side};
pub use playback::{OnDivergence, Playback};
pub use position::{position_to_json, read_position};
pub use scenario::{MOST_PLAYS, Scenario};
pub use snapshot::{OtherCardData, open_snapshot, read_snapshot, write_snapshot};
pub use stored::StoredError;
pub use verdict::Verdict;

pub use crate::files::{Existing, LARGEST_FILE, names_a_file, read_text, write_file};
pub use crate::matches::{Divergence, Ending};
