//! Tables without borders.

use std::fmt;

use comfy_table::{CellAlignment, presets};
use serde::Serialize;

/// A column's heading, and how its cells are shown.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "kind", content = "heading", rename_all = "lowercase")]
pub enum Column<Heading> {
    Text(Heading),
    Number(Heading),
    /// A number of hits, of which a page brings out the lowest.
    Hits(Heading),
    /// An address. It is too long for a cell of text, so there it follows the table, after its row's first cell.
    Link(Heading),
}

/// It displays with a line for the headings and for each row, and no line feed at the end.
#[derive(Clone, Debug, Serialize)]
pub struct Table {
    columns: Vec<Column<String>>,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new<'a>(columns: impl IntoIterator<Item = Column<&'a str>>) -> Self {
        let owned = |column: Column<&str>| match column {
            Column::Text(heading) => Column::Text(heading.into()),
            Column::Number(heading) => Column::Number(heading.into()),
            Column::Hits(heading) => Column::Hits(heading.into()),
            Column::Link(heading) => Column::Link(heading.into()),
        };
        Self { columns: columns.into_iter().map(owned).collect(), rows: Vec::new() }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Links come last.
        let aligned = self.columns.iter().map_while(|column| match column {
            Column::Text(heading) => Some((heading, CellAlignment::Left)),
            Column::Number(heading) | Column::Hits(heading) => Some((heading, CellAlignment::Right)),
            Column::Link(_) => None,
        });
        let (headings, alignments): (Vec<_>, Vec<_>) = aligned.unzip();
        let (mut table, width) = (comfy_table::Table::new(), headings.len());
        table
            .load_preset(presets::NOTHING)
            .set_header(headings)
            .add_rows(self.rows.iter().map(|row| row.iter().take(width)));
        for (column, alignment) in table.column_iter_mut().zip(alignments) {
            column.set_padding((0, 2)).set_cell_alignment(alignment);
        }
        f.write_str(&table.trim_fmt())?;
        let links = self.rows.iter().filter_map(|row| Some((&row[0], row.get(width).filter(|link| !link.is_empty())?)));
        links
            .enumerate()
            .try_for_each(|(place, (name, link))| write!(f, "{}\n{name}  {link}", if place == 0 { "\n" } else { "" }))
    }
}
