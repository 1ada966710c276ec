//! Tables without borders.

use std::fmt;

use comfy_table::{CellAlignment, presets};

/// A column's heading, and how its cells line up.
pub enum Column<'a> {
    Text(&'a str),
    Number(&'a str),
}

/// It displays with a line for the headings and for each row, and no line feed at the end.
pub struct Table(comfy_table::Table);

impl Table {
    pub fn new<'a>(columns: impl IntoIterator<Item = Column<'a>>) -> Self {
        let aligned = |column| match column {
            Column::Text(heading) => (heading, CellAlignment::Left),
            Column::Number(heading) => (heading, CellAlignment::Right),
        };
        let (headings, alignments): (Vec<_>, Vec<_>) = columns.into_iter().map(aligned).unzip();
        let mut table = comfy_table::Table::new();
        table.load_preset(presets::NOTHING).set_header(headings);
        for (column, alignment) in table.column_iter_mut().zip(alignments) {
            column.set_padding((0, 2)).set_cell_alignment(alignment);
        }
        Self(table)
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.0.add_row(cells);
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.trim_fmt())
    }
}
