//! Tables: headings give the cells below them their roles, and decks in columns are turned into rows.

use std::collections::HashSet;

use super::line::phrases_of;
use super::phrase::{Phrase, count_listed, phrases};
use super::row::{Cell, Row, Rows};
use crate::decks::DeckError;
use crate::decks::role::Role;
use crate::{CardId, Catalog, Deck, Form};

/// The roles that may have a column for each card.
const SERIES: [Role; 7] = [
    Role::Cards,
    Role::Level,
    Role::CardLevel,
    Role::Forms,
    Role::InForm(Form::Evolution),
    Role::InForm(Form::Hero),
    Role::Unknown,
];

/// The rows of a text, without its rows of headings.
pub(super) fn rows(text: &str, catalog: &Catalog) -> Result<Vec<Row>, DeckError> {
    let (mut source, mut rows, mut separator) = (Rows::new(text), Vec::new(), None);
    while let Some(row) = source.next(separator)? {
        if headings(&row, catalog).is_some() {
            separator = Some(row.separator);
        }
        rows.push(row);
    }
    let (mut roles, mut order) = (Vec::new(), None);
    let mut table = None;
    let mut rows = turn_columns(rows, catalog)?;
    rows.retain_mut(|row| {
        if let Some(found) = headings(row, catalog) {
            order = numbered_order(row, &found);
            (roles, table) = (found, Some(row.separator));
            return false;
        }
        if table == Some(row.separator) && fits(row, &roles, catalog) {
            row.cells.resize(roles.len(), Cell { role: None, text: String::new() });
            if let Some(order) = &order {
                row.cells = order.iter().map(|&column| row.cells[column].clone()).collect();
            }
            row.cells.iter_mut().zip(&roles).for_each(|(cell, &role)| cell.role = Some(role));
            // Where no other column can hold the cards, as in `name,level`, the names are theirs.
            if !roles.iter().any(|role| matches!(role, Role::Cards | Role::Deck | Role::Unknown)) {
                let is_card =
                    |cell: &&mut Cell| cell.role == Some(Role::Name) && one_card(&cell.text, catalog).is_some();
                row.cells.iter_mut().filter(is_card).for_each(|cell| cell.role = Some(Role::Cards));
            }
        }
        true
    });
    Ok(rows)
}

fn headings(row: &Row, catalog: &Catalog) -> Option<Vec<Role>> {
    let holds_cards = |cell: &Cell| {
        let lists = |phrase: &Phrase| phrase.is_link() || phrase.listed().next().is_some() || phrase.preset().is_some();
        cell.role.is_some() || cell.text.contains(": ") || phrases(&cell.text, None, catalog).iter().any(lists)
    };
    let filled = row.cells.iter().filter(|cell| !cell.text.is_empty()).count();
    if filled < 2 || row.cells.iter().any(holds_cards) {
        return None;
    }
    let roles: Vec<_> = row.cells.iter().map(|cell| Role::of(&cell.text).unwrap_or(Role::Unknown)).collect();
    let known = roles.iter().filter(|&&role| role != Role::Unknown).count();
    let has_deck = roles.iter().any(|role| matches!(role, Role::Name | Role::Deck | Role::Cards));
    let is_series = |cell: &&Cell| cell.text.parse().is_ok_and(|place: usize| place <= Deck::SIZE);
    let places = row.cells.iter().filter(is_series).count();
    // `Deck 1, Knigt, Zpa` has one heading, and is a faulty deck.
    (has_deck && (known > 1 || places == Deck::SIZE || Role::of(&row.cells[0].text) == Some(Role::Name)))
        .then_some(roles)
}

/// The columns, with each series such as `card 1` to `card 8` in the order of its numbers. `None` if a series lacks
/// them, since only its places then pair it with the others.
fn numbered_order(headings: &Row, roles: &[Role]) -> Option<Vec<usize>> {
    let number =
        |column: usize| headings.cells[column].text.trim_matches(|letter: char| !letter.is_ascii_digit()).parse().ok();
    let mut order: Vec<_> = (0..roles.len()).collect();
    for role in SERIES {
        let series: Vec<_> = (0..roles.len()).filter(|&column| roles[column] == role).collect();
        if series.len() >= Deck::SIZE {
            for (place, &column) in (1_usize..).zip(&series) {
                order[column] = series.iter().copied().find(|&other| number(other) == Some(place))?;
            }
        }
    }
    Some(order)
}

/// Whether a row's cells stand under their headings. They do not if a list without quotes spills over, or if the name
/// is left out.
fn fits(row: &Row, roles: &[Role], catalog: &Catalog) -> bool {
    let filled = row.cells.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1);
    let is_bare_deck =
        filled == Deck::SIZE && row.cells[1..filled].iter().all(|cell| one_card(&cell.text, catalog).is_some());
    (2..=roles.len()).contains(&filled.max(row.cells.len().min(2)))
        && !(is_bare_deck
            && roles[0] == Role::Name
            && (row.cells[0].text.contains(": ") || distinct(row, catalog) == filled))
}

pub(super) fn one_card(cell: &str, catalog: &Catalog) -> Option<CardId> {
    let phrases = phrases(cell, None, catalog);
    let mut cards = phrases.iter().flat_map(Phrase::listed);
    cards.next().filter(|_| cards.next().is_none())
}

fn distinct(row: &Row, catalog: &Catalog) -> usize {
    row.cells.iter().filter_map(|cell| one_card(&cell.text, catalog)).collect::<HashSet<_>>().len()
}

/// Replaces each block of eight rows whose columns are decks by a row for each column.
fn turn_columns(rows: Vec<Row>, catalog: &Catalog) -> Result<Vec<Row>, DeckError> {
    let cards_of = |row: &Row| row.cells.iter().map(|cell| one_card(&cell.text, catalog)).collect::<Vec<_>>();
    let mut turned = Vec::new();
    let with_cards: Vec<_> = rows.into_iter().map(|row| (cards_of(&row), row)).collect();
    for block in with_cards.chunk_by(|_, (_, next)| !next.follows_blank) {
        let has_several = |(_, row): &(_, Row)| count_listed(&phrases_of(&row.cells, catalog)) > 1;
        let rows: Vec<_> = block.iter().map(|(_, row)| row).collect();
        // A row of names may name cards too.
        let end = block.iter().rposition(has_several).map_or(0, |last| last + 1);
        let first =
            end.checked_sub(Deck::SIZE).filter(|&first| !block[..first.saturating_sub(1)].iter().any(has_several));
        let columns = first.map_or(Vec::new(), |first| {
            let width = block[first].0.len();
            let card_at = |column: usize| block[first..end].iter().filter_map(move |(cards, _)| *cards.get(column)?);
            // One card short of a deck, a column has a slip that reading it will name.
            (0..width).filter(|&column| card_at(column).collect::<HashSet<_>>().len() + 1 >= Deck::SIZE).collect()
        });
        match first {
            Some(first) if are_decks(&columns, &rows[..end], first, catalog)? => {
                let top = first.saturating_sub(1);
                turned.extend(rows[..top].iter().copied().cloned());
                turned.extend(columns.iter().map(|&column| column_as_row(&rows[top..], first > 0, column, &columns)));
            }
            _ => turned.extend(rows.into_iter().cloned()),
        }
    }
    Ok(turned)
}

/// Whether the columns of the eight rows from `first` are the decks, rather than the rows.
fn are_decks(columns: &[usize], rows: &[&Row], first: usize, catalog: &Catalog) -> Result<bool, DeckError> {
    let heading = |column: usize| rows[first.checked_sub(1)?].cells.get(column).filter(|cell| !cell.text.is_empty());
    let all_headed = |test: fn(Option<Role>) -> bool| {
        columns.iter().all(|&column| heading(column).is_some_and(|cell| test(Role::of(&cell.text))))
    };
    if columns.len() < 2 {
        Ok(false)
    } else if rows[first..].iter().any(|row| distinct(row, catalog) == Deck::SIZE) {
        let has_odd_row = rows[first..].iter().any(|row| distinct(row, catalog) != Deck::SIZE);
        Ok(all_headed(|role| role == Some(Role::Deck))
            || (has_odd_row && all_headed(|role| role.is_none()) && columns.len() > Deck::SIZE))
    } else if all_headed(|role| role != Some(Role::Cards)) {
        Ok(true)
    } else if Deck::SIZE.is_multiple_of(columns.len()) && columns.len() < Deck::SIZE {
        let cause =
            "these decks may run across or down; put their names above the columns, or blank lines between them";
        Err(DeckError::malformed(cause).at_line(rows[first].number))
    } else {
        Ok(columns.len() < Deck::SIZE - 1)
    }
}

/// One column of cards. The columns up to the next one qualify its cards, and one before them all holds headings.
fn column_as_row(rows: &[&Row], has_names: bool, column: usize, columns: &[usize]) -> Row {
    let next = columns.iter().copied().find(|&other| other > column).unwrap_or(usize::MAX);
    let cell = |(index, row): (usize, &&Row)| {
        let mut texts = row.cells.iter().take(next).skip(column).map(|cell| cell.text.as_str());
        if has_names && index == 0 {
            return Cell { role: Some(Role::Name), text: texts.next().unwrap_or_default().to_owned() };
        }
        let role = row.cells.iter().take(columns[0]).find_map(|cell| Role::of(&cell.text));
        Cell { role, text: texts.collect::<Vec<_>>().join(" | ") }
    };
    let cells = rows.iter().enumerate().map(cell).collect();
    Row { number: rows[0].number, cells, separator: '\n', follows_blank: true, is_comment: false }
}
