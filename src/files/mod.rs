//! Reading and writing files, whatever they hold.

pub mod json;
mod output;
mod text;

pub use output::{Existing, write_file};
#[cfg(feature = "cli")]
pub use text::read_at_most;
pub use text::{LARGEST_FILE, decode_text, names_a_file, read_bytes, read_text, with_line_feeds};
