//! Decks as people type and save them.
//!
//! A text is cut into [`row`]s of cells, to which a [`table`]'s headings give roles. A cell is cut into [`token`]s,
//! and these form [`phrase`]s. The [`layout`] decides which [`line`]s make up a deck, and [`record`] reads that deck:
//! it finds the eight cards, has [`bind`] and [`fields`] give them their forms and levels, and has [`prose`] account
//! for every other word.

mod bind;
mod fields;
mod layout;
mod line;
mod link;
mod numeral;
mod phrase;
mod prose;
mod record;
mod row;
mod table;
mod token;

pub(super) use row::Cell;

use super::DeckError;
use super::draft::Draft;
use super::role::Role;
use super::tidy::tidy;
use crate::Catalog;

/// Hands each deck of a text to `take`, with the line on which it starts.
pub(super) fn read_all(
    text: &str,
    catalog: &Catalog,
    take: impl FnMut(usize, Draft) -> Result<(), DeckError>,
) -> Result<(), DeckError> {
    layout::read(&table::rows(&tidy(text), catalog)?, catalog, take)
}

/// Reads a text that holds one deck.
pub(super) fn read_one(text: &str, catalog: &Catalog) -> Result<Draft, DeckError> {
    let mut found = None;
    let outcome = read_all(text, catalog, |number, draft| match found.replace(draft) {
        Some(_) => Err(DeckError::malformed("a second deck starts here, and only one is wanted").at_line(number)),
        None => Ok(()),
    });
    match outcome {
        Err(DeckError::At(_, cause)) if !text.trim().contains(['\n', '\r']) => Err(*cause),
        _ => outcome.and_then(|()| found.ok_or_else(|| super::presets::unknown(text))),
    }
}

/// Reads the cells of one deck.
pub(super) fn read_cells(cells: &[Cell], catalog: &Catalog) -> Result<Draft, DeckError> {
    let read = cells.iter().filter(|cell| cell.role != Some(Role::Note));
    if read.map(|cell| cell.text.len() + 1).sum::<usize>() > row::LONGEST_ROW {
        return Err(row::too_long());
    }
    let cells: Vec<_> = cells.iter().map(|cell| Cell { role: cell.role, text: tidy(&cell.text) }).collect();
    record::read(line::phrases_of(&cells, catalog), catalog)
}

/// Reads a list in which every item is a card or a tower.
pub(super) fn read_items(
    items: impl IntoIterator<Item = impl AsRef<str>>,
    catalog: &Catalog,
) -> Result<Draft, DeckError> {
    let cells = items.into_iter().map(|item| Cell { role: Some(Role::Cards), text: item.as_ref().to_owned() });
    read_cells(&cells.collect::<Vec<_>>(), catalog)
}

pub(super) fn is_one_card(item: &str, catalog: &Catalog) -> bool {
    item.len() <= row::LONGEST_ROW && table::one_card(&tidy(item), catalog).is_some()
}
