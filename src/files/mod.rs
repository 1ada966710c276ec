//! Reading and writing files, whatever they hold.

pub mod json;
mod output;
mod text;

pub use output::{Existing, write_file};
pub use text::{LARGEST_FILE, names_a_file, read_text, with_line_feeds};
