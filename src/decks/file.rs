//! A file of decks: one to a row, or a JSON list.

use std::collections::HashSet;

use serde_json::Value;

use super::{DeckError, DeckReading, DeckRequest, Forms, api, is_json, names, parse_json};
use crate::Catalog;
use crate::cards::cut_short;
use crate::files::with_line_feeds;

/// The most decks in a file.
pub const MOST_DECKS: usize = 128;
/// These two bound the time that is spent on a file that holds something else than decks.
const MOST_TITLES: usize = 50;
const LONGEST_ROW: usize = 4000;

/// The decks of a file, each with a name of its own. Rows before the first deck that name no card are titles.
///
/// # Errors
/// The first fault, with its line or its place in the JSON.
pub fn read_decks(text: &str, forms: Forms, catalog: &Catalog) -> Result<Vec<DeckReading>, DeckError> {
    let requests = if is_json(text) { read_list(&parse_json(text)?, catalog)? } else { read_rows(text, catalog)? };
    let mut taken = HashSet::new();
    let settle = |(index, (place, request)): (usize, (String, DeckRequest))| {
        let mut reading = request.settle(forms).map_err(|error| error.at(&place))?;
        let given = reading.name.unwrap_or_else(|| format!("Deck {}", index + 1));
        reading.name = Some(unused_name(&given, |name| taken.insert(name.to_owned())));
        Ok(reading)
    };
    requests.into_iter().enumerate().map(settle).collect()
}

/// The name itself, or else the first with a number after it that `is_free`.
pub fn unused_name(given: &str, mut is_free: impl FnMut(&str) -> bool) -> String {
    let numbered = (2..).map(|count| format!("{given} ({count})"));
    std::iter::once(given.to_owned()).chain(numbered).find(|name| is_free(name)).unwrap_or_default()
}

/// Decks with their places in the file.
type Requests = Vec<(String, DeckRequest)>;

fn add(requests: &mut Requests, place: String, request: Result<DeckRequest, DeckError>) -> Result<(), DeckError> {
    if requests.len() == MOST_DECKS {
        return Err(DeckError::Malformed(format!("a file holds at most {MOST_DECKS} decks")).at(place));
    }
    let request = request.map_err(|error| error.at(&place))?;
    requests.push((place, request));
    Ok(())
}

fn read_list(json: &Value, catalog: &Catalog) -> Result<Requests, DeckError> {
    let entries = json.as_array().ok_or_else(|| DeckError::Malformed("the JSON must be a list of decks".to_owned()))?;
    let mut requests = Requests::new();
    for (index, entry) in entries.iter().enumerate() {
        let place = || format!("entry {}", index + 1);
        if api::players(entry).next().is_none() {
            add(&mut requests, place(), DeckReading::of_json(entry, catalog))?;
        }
        // A log has its owner's deck in every battle.
        for request in api::players(entry).map(|player| api::read_holder(player, catalog)) {
            let is_known = |new: &DeckRequest| requests.iter().any(|(_, old)| old.reading == new.reading);
            if !request.as_ref().is_ok_and(is_known) {
                add(&mut requests, place(), request)?;
            }
        }
    }
    Ok(requests)
}

fn read_rows(text: &str, catalog: &Catalog) -> Result<Requests, DeckError> {
    let mut requests = Requests::new();
    let mut titles = Vec::new();
    for (number, line) in (1..).zip(with_line_feeds(text).replace('\u{a0}', " ").lines()) {
        let is_comment = ["# ", "```"].iter().any(|mark| line.trim_start().starts_with(mark)) || line.trim() == "#";
        let cells = if is_comment || line.trim().is_empty() { Vec::new() } else { cells(line) };
        if cells.is_empty() {
            continue;
        }
        let too_much = |cause: String| Err(DeckError::Malformed(cause).at(format!("line {number}")));
        if cells.iter().map(|cell| cell.len() + 1).sum::<usize>() > LONGEST_ROW {
            return too_much(format!("a row holds at most {LONGEST_ROW} bytes"));
        }
        let request = read_row(&cells, catalog);
        let names_a_card = |cell: &String| cell.split([',', ';']).any(|name| catalog.card_and_form(name).is_ok());
        if request.is_err() && requests.is_empty() && !line.contains("://") && !cells.iter().any(names_a_card) {
            if titles.len() == MOST_TITLES {
                return too_much(format!("there is no deck yet, and at most {MOST_TITLES} rows are taken as titles"));
            }
            titles.push(number);
        } else {
            add(&mut requests, format!("line {number}"), request)?;
        }
    }
    if let (Some((_, first)), Some(last)) = (requests.first_mut(), titles.last()) {
        first
            .reading
            .remarks
            .push(format!("what stands above it, up to line {last}, holds no deck and is taken as a title"));
    }
    Ok(requests)
}

/// A row's cells that are not blank. Its separator is the first of these that it has outside quotes and links: a
/// spreadsheet that uses another than the comma leaves commas unquoted.
fn cells(line: &str) -> Vec<String> {
    let before_link = line.split("://").next().unwrap_or(line);
    let unquoted: String = before_link.split('"').step_by(2).collect();
    let separator = b"\t;|".iter().copied().find(|&byte| unquoted.contains(char::from(byte))).unwrap_or(b',');
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).delimiter(separator).trim(csv::Trim::All);
    let row = reader.from_reader(line.trim().as_bytes()).into_records().flatten().next().unwrap_or_default();
    let mut cells: Vec<_> = row.iter().filter(|cell| !cell.is_empty()).map(str::to_owned).collect();

    // A link that is not in quotes has separators of its own.
    if let Some(link) = cells.iter().position(|cell| cell.contains("://")) {
        let whole = cells.split_off(link).join(&char::from(separator).to_string());
        cells.push(whole);
    }
    cells
}

/// A row is a deck, with its name before a colon or in a cell of its own.
fn read_row(cells: &[String], catalog: &Catalog) -> Result<DeckRequest, DeckError> {
    let whole = cells.join(",");
    let named = |name: &str, deck: &str| Ok(DeckReading::parse(deck, catalog)?.named(Some(name)));
    let (items, others): (Vec<_>, Vec<_>) = cells.iter().partition(|cell| names::is_item(cell, catalog));
    if let (Ok(request), [name, unread @ ..]) = (DeckReading::of_names(&items, catalog), others.as_slice()) {
        let mut request = request.named(Some(name));
        let remark = |cell: &&String| format!("the cell {:?} names no card, and is not read", cut_short(cell));
        request.reading.remarks.extend(unread.iter().map(remark));
        return Ok(request);
    }
    if let Some(request) = named_last(cells, catalog) {
        return Ok(request);
    }
    let (first, rest) = (&cells[0], cells[1..].join(","));
    let with_colon = first.split_once(": ").filter(|(name, _)| !name.contains("://"));
    match (named(first, &rest), with_colon, catalog.card(first)) {
        // A deck may be named for one of its cards. Any other ninth card is a slip.
        (Ok(request), _, Ok(card)) if request.reading.deck.place_of(card).is_some() => Ok(request),
        (Ok(request), _, Err(_)) => Ok(request),
        (_, Some((name, _)), _) => named(name, &whole[name.len() + 1..]),
        (Err(error), None, Err(_)) if !rest.is_empty() => DeckReading::parse(&whole, catalog).map_err(|_| {
            error.at(format!("after {:?}, which is no card and is taken as the deck's name", cut_short(first)))
        }),
        _ => DeckReading::parse(&whole, catalog),
    }
}

/// The deck of a row whose last cell names it for one of its cards.
fn named_last(cells: &[String], catalog: &Catalog) -> Option<DeckRequest> {
    let (name, items) = cells.split_last()?;
    let (card, request) = (catalog.find(name)?, DeckReading::parse(&items.join(","), catalog).ok()?);
    request.reading.deck.place_of(card).map(|_| request.named(Some(name)))
}
