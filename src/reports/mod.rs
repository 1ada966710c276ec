//! Results as text for a terminal, and as CSV.

mod spreadsheet;

pub use spreadsheet::write_csv;
