//! A tournament's standings as CSV.

use std::io::{self, Write};

use serde::Serialize;

use crate::batch::{Record, Standings};

#[derive(Serialize)]
struct Row {
    deck: String,
    opponent: String,
    matches: u64,
    wins: u64,
    losses: u64,
    draws: u64,
    win_rate: f64,
    win_rate_low: f64,
    win_rate_high: f64,
    deck_rating: i32,
    opponent_rating: i32,
    agent: String,
    mode: String,
    command_delay: u32,
}

/// Writes a header, and a row for each deck against each other.
///
/// # Errors
/// The writer's.
pub fn write_csv(standings: &Standings, mut out: impl Write) -> io::Result<()> {
    let mut rows = csv::Writer::from_writer(Vec::new());
    for (deck, records) in standings.decks.iter().zip(&standings.matrix) {
        for (opponent, record) in standings.decks.iter().zip(records) {
            let Some(Record { matches, wins, losses, draws, win_rate, win_rate_interval }) = *record else { continue };
            rows.serialize(Row {
                deck: as_text(&deck.name),
                opponent: as_text(&opponent.name),
                matches,
                wins,
                losses,
                draws,
                win_rate,
                win_rate_low: win_rate_interval[0],
                win_rate_high: win_rate_interval[1],
                deck_rating: deck.rating,
                opponent_rating: opponent.rating,
                agent: as_text(&deck.agent),
                mode: as_text(&standings.conditions.mode),
                command_delay: standings.conditions.command_delay,
            })?;
        }
    }
    let bytes = rows.into_inner().map_err(csv::IntoInnerError::into_error)?;
    if !bytes.is_ascii() {
        // Without this mark, Excel does not take the file for UTF-8.
        out.write_all("\u{feff}".as_bytes())?;
    }
    out.write_all(&bytes)
}

/// A spreadsheet takes `=1+1` for a formula and `2.6` for a number, unless an apostrophe comes first.
fn as_text(name: &str) -> String {
    if name.starts_with(char::is_alphabetic) { name.to_owned() } else { format!("'{name}") }
}
