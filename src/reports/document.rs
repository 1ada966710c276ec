//! A result that is all tables, for a terminal and for a page alike.

use std::fmt;

use serde::Serialize;

use super::table::Table;

/// A title, some tables and some notes. It displays as text, and [`viewer::tables_page`](crate::viewer::tables_page)
/// makes a page of it.
#[derive(Clone, Debug, Serialize)]
pub struct Document {
    /// The command that it comes from.
    kind: &'static str,
    title: String,
    sections: Vec<Section>,
    notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct Section {
    title: String,
    table: Table,
}

impl Document {
    pub(super) fn new(kind: &'static str, title: String) -> Self {
        Self { kind, title, sections: Vec::new(), notes: Vec::new() }
    }

    /// Adds a table, unless it has no rows. Its title may be empty.
    pub(super) fn section(mut self, title: impl Into<String>, table: Table) -> Self {
        self.sections.extend((!table.is_empty()).then(|| Section { title: title.into(), table }));
        self
    }

    /// Adds sentences at its end.
    pub fn notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}\n", self.title)?;
        for Section { title, table } in &self.sections {
            writeln!(f, "{title}{}{table}\n", if title.is_empty() { "" } else { "\n" })?;
        }
        f.write_str(&self.notes.join("\n"))
    }
}
