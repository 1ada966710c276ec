//! The pages of `simulate` and `tournament`.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::Film;
use super::page::{BATCH, TOURNAMENT};
use crate::Ticks;
use crate::batch::{Batch, BatchError, DeckReport, Job, PairTallies, Report, Standings, Tournament};
use crate::workers::{WorkerPool, with_engine};

/// Only so many decks, from the highest rating down, have their matches in a tournament's page.
const MOST_FILMED_DECKS: usize = 24;

/// A page with a batch's figures, and its best, median and worst match to watch. `names` are the decks', and
/// `notes` are shown as they are.
///
/// # Errors
/// If those matches cannot be played again.
pub fn batch_page(
    batch: &Batch,
    report: &Report,
    names: [&str; 2],
    notes: &[String],
    pool: &WorkerPool,
) -> Result<String, BatchError> {
    let numbers = [report.best, report.median, report.worst].into_iter().flatten().map(|landmark| landmark.number);
    let films = films(batch, numbers.collect(), pool)?;
    let seats: BTreeMap<_, _> =
        films.keys().map(|&number| (number, batch.plan().first_side(number).to_string())).collect();
    Ok(BATCH.fill(&json!({
        "report": report,
        "names": names,
        "notes": notes.iter().chain(&report.hardly_played_note()).collect::<Vec<_>>(),
        // JavaScript's numbers are too short for a seed.
        "seed": report.conditions.seed.to_string(),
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
    pool: &WorkerPool,
) -> Result<String, BatchError> {
    let standings = Standings::of(tournament, totals);
    let ranking = standings.ranking();
    let decks: Vec<_> = (0..ranking.len()).map(|deck| DeckReport::of(tournament, totals, deck)).collect();
    let filmed = ranking.iter().take(MOST_FILMED_DECKS).map(|&deck| &decks[deck]);
    let meetings = filmed.flat_map(|deck| [deck.best, deck.median, deck.worst]).flatten();
    let indices = meetings.map(|meeting| meeting.index).collect();
    let films = films(tournament, indices, pool)?;
    Ok(TOURNAMENT.fill(&json!({
        "title": title,
        "standings": standings,
        "notes": notes.iter().chain(&standings.hardly_played_note()).collect::<Vec<_>>(),
        "seed": standings.conditions.seed.to_string(),
        "ranking": ranking,
        "decks": decks,
        "films": films,
    })))
}

/// Plays these matches again.
fn films(job: &impl Job, numbers: BTreeSet<u64>, pool: &WorkerPool) -> Result<BTreeMap<u64, Film>, BatchError> {
    let film = |number| {
        with_engine(job.plan().catalog.tables(), |engine| {
            Ok((number, Film::of_scenario(job.replay(engine, number)?, engine)?))
        })
    };
    pool.map(numbers.into_iter().collect(), film).into_iter().collect()
}
