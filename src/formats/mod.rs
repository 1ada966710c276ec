//! The files that hold matches: scenarios, replays and snapshots.

mod frame;
mod play_rules;
mod playback;
mod recording;
mod replay;
mod scenario;
mod seal;
mod snapshot;
mod start;

pub use frame::{Frame, RunResult};
pub use play_rules::PlayRules;
pub use playback::{Playback, RefusedPlay};
pub use recording::Recording;
pub use replay::Replay;
pub use scenario::{MOST_PLAYS, Scenario, ScenarioError, TimedCommand, read_card, read_side};
pub use seal::{Seal, Verdict};
pub use snapshot::{OtherCardData, read_snapshot, write_snapshot};

pub use crate::files::stored::StoredError;
pub use crate::files::{Existing, LARGEST_FILE, read_text, write_file};
