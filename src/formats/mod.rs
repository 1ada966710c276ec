//! The files that threecrown reads, and the JSON that it writes.

mod frame;
mod json;
mod playback;
mod scenario;
mod sheet;
mod text;

pub use frame::{Frame, RunResult};
pub use playback::{Playback, RefusedPlay};
pub use scenario::{Scenario, ScenarioError, TimedCommand};
pub use sheet::CardSheet;
pub use text::{LARGEST_FILE, read_text};
