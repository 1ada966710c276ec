//! The pages of `simulate` and `tournament`. They play their matches again in rayon's current pool.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde_json::json;

use super::Film;
use super::page::{BATCH, TOURNAMENT};
use crate::batch::{Batch, DeckReport, Job, PairTallies, Report, Standings, Tournament};
use crate::formats::{Replay, ScenarioError};
use crate::{Catalog, Engine, SetupError, Ticks};

/// Only so many decks, from the highest rating down, have their matches in a tournament's page.
const MOST_FILMED_DECKS: usize = 24;

/// Why a match cannot be played again for a page.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PageError {
    /// It cannot be set up.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// Its replay cannot be read back.
    #[error(transparent)]
    Replay(#[from] ScenarioError),
}

/// A page with a batch's figures, and its best, median and worst match to watch. `names` are the decks', and
/// `notes` are shown as they are.
///
/// # Errors
/// If those matches cannot be played again.
pub fn batch_page(batch: &Batch, report: &Report, names: [&str; 2], notes: &[String]) -> Result<String, PageError> {
    let numbers = [report.best, report.median, report.worst].into_iter().flatten().map(|landmark| landmark.number);
    let films = films(numbers.collect(), batch.catalog(), |engine, number| batch.replay(engine, number))?;
    let seats: BTreeMap<_, _> = films.keys().map(|&number| (number, Batch::first_side(number).to_string())).collect();
    Ok(BATCH.fill(&json!({
        "report": report,
        "names": names,
        "notes": notes,
        // JavaScript's numbers are too short for a seed.
        "seed": report.seed.to_string(),
        "tick_seconds": Ticks::ONE.seconds(),
        "films": films,
        "seats": seats,
    })))
}

/// A page with a tournament's ratings and matrix, each deck's cards, and its best, median and worst match to watch.
/// `notes` are shown as they are.
///
/// # Errors
/// If those matches cannot be played again.
pub fn tournament_page(
    title: &str,
    tournament: &Tournament,
    totals: &PairTallies,
    notes: &[String],
) -> Result<String, PageError> {
    let standings = Standings::of(tournament, totals);
    let ranking = standings.ranking();
    let decks: Vec<_> = (0..ranking.len()).map(|deck| DeckReport::of(tournament, totals, deck)).collect();
    let filmed = ranking.iter().take(MOST_FILMED_DECKS).map(|&deck| &decks[deck]);
    let meetings = filmed.flat_map(|deck| [deck.best, deck.median, deck.worst]).flatten();
    let indices = meetings.map(|meeting| meeting.index).collect();
    let films = films(indices, tournament.catalog(), |engine, index| tournament.replay(engine, index))?;
    Ok(TOURNAMENT.fill(&json!({
        "title": title,
        "standings": standings,
        "notes": notes,
        "seed": standings.seed.to_string(),
        "ranking": ranking,
        "decks": decks,
        "films": films,
    })))
}

fn films(
    numbers: BTreeSet<u64>,
    catalog: &Catalog,
    replay: impl Fn(&mut Engine, u64) -> Result<Replay, SetupError> + Sync,
) -> Result<BTreeMap<u64, Film>, PageError> {
    let film = |engine: &mut Engine, number| Ok((number, Film::of_replay(&replay(engine, number)?, catalog, engine)?));
    numbers.into_par_iter().map_init(|| catalog.engine(), film).collect()
}
