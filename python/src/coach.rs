//! Advice, reviews, counters and kills. Long work calls `progress` now and then with how many more pieces are done.

use std::path::PathBuf;

use pyo3::prelude::*;
use serde::Serialize;
use threecrown::advice::Adviser;
use threecrown::formats::{OnDivergence, Scenario};
use threecrown::rows::TOP_LEVEL;
use threecrown::search::{self, Belief, Defence};

use crate::battle::Battle;
use crate::cards::Cards;
use crate::convert::{at, invalid, json_of, seed_of, side_of, threads_of, within};
use crate::decks::DeckReader;
use crate::watch::watched;

fn plain<'py>(py: Python<'py>, result: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    Ok(pythonize::pythonize(py, result)?)
}

fn level_of(name: &str, level: i128) -> PyResult<u32> {
    within(name, level, 1..=u32::from(TOP_LEVEL))
}

/// Ranks a side's plays in a battle, or in a scenario at a tick.
#[pyfunction]
pub fn advise<'py>(
    given: &Bound<'py, PyAny>,
    side: &str,
    tick: Option<i128>,
    enemy: [Option<Bound<'py, PyAny>>; 2],
    seed: i128,
    cards: Option<Bound<'py, PyAny>>,
    game: Option<&str>,
    threads: Option<i128>,
    progress: Py<PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, side, tick) =
        (given.py(), side_of(side)?, tick.map(|tick| within("tick", tick, 0..=u32::MAX)).transpose()?);
    let (battle, mut belief) = if let Ok(battle) = given.cast::<Battle>() {
        (battle.clone(), Belief::new(battle.borrow().catalog()))
    } else {
        let adjust = if tick.is_some() { |scenario| scenario } else { Scenario::stopping_at_its_position };
        let (battle, scenario) =
            Battle::read(given, tick, Cards::choice(cards.as_ref(), game)?, OnDivergence::Refuse, adjust)?;
        let now = Scenario { ticks: Some(battle.view(side).tick().0 as u32), ..scenario };
        let belief = Belief::of_scenario(&now, side, battle.catalog());
        (Bound::new(py, battle)?, belief)
    };
    let battle = battle.borrow();
    let (view, catalog, [deck, hand]) = (battle.view(side), battle.catalog(), enemy);
    if view.outcome().is_some() {
        return Err(invalid("the match is over, so there is nothing to advise on"));
    }
    match deck {
        Some(file) if file.extract::<PathBuf>().is_ok() && file.extract::<&str>().is_err() => {
            belief = belief.with_deck(&DeckReader { catalog, has_level: false }.deck("enemy_deck", &file)?);
        }
        Some(cards) => {
            belief = belief.with_cards(&json_of("enemy_deck", &cards)?, catalog).map_err(at("enemy_deck"))?;
        }
        None => {}
    }
    if let Some(cards) = hand {
        belief = belief.with_hand(&json_of("enemy_hand", &cards)?, catalog).map_err(at("enemy_hand"))?;
    }
    belief.check(&view).map_err(invalid)?;
    let adviser = Adviser::new(catalog).seed(seed_of(seed)?).belief(belief);
    plain(py, &watched(py, threads_of(threads)?, Some(&progress), |pool| adviser.advise(&view, pool))?)
}

/// Reviews a scenario or a replay.
#[pyfunction]
pub fn review<'py>(
    given: &Bound<'py, PyAny>,
    side: Option<&str>,
    seed: i128,
    cards: Option<Bound<'py, PyAny>>,
    game: Option<&str>,
    threads: Option<i128>,
    progress: Py<PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let (choice, side) = (Cards::choice(cards.as_ref(), game)?, side.map(side_of).transpose()?);
    let (battle, scenario) = Battle::read(given, None, choice, OnDivergence::Refuse, |scenario| scenario)?;
    let (adviser, tables) = (Adviser::new(battle.catalog()).seed(seed_of(seed)?), battle.catalog().tables());
    let review = watched(given.py(), threads_of(threads)?, Some(&progress), |pool| {
        adviser.review(&scenario, side, tables, pool)
    })?;
    plain(given.py(), &review.map_err(invalid)?)
}

/// Ranks the answers to a push.
#[pyfunction]
pub fn counters<'py>(
    py: Python<'py>,
    push: Vec<String>,
    deck: Option<Bound<'py, PyAny>>,
    level: i128,
    tower_troop: Option<&str>,
    cards: &Cards,
    threads: Option<i128>,
    progress: Py<PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let catalog = &cards.catalog;
    let push = catalog.levelled_variants(&push).map_err(at("card"))?;
    let defence = Defence {
        level: level_of("level", level)?,
        tower_troop: tower_troop.map(|name| catalog.tower_troop(name)).transpose().map_err(at("tower_troop"))?,
        deck: deck.map(|deck| DeckReader { catalog, has_level: false }.deck("deck", &deck)).transpose()?,
    };
    let found = watched(py, threads_of(threads)?, Some(&progress), |pool| {
        search::counters_to_push(catalog, &push, &defence, pool)
    })?;
    plain(py, &found.map_err(at("card"))?)
}

/// Tells which spell or hit kills what.
#[pyfunction]
pub fn kills<'py>(
    py: Python<'py>,
    hitters: Vec<String>,
    victims: Vec<String>,
    level: i128,
    enemy_level: i128,
    cards: &Cards,
) -> PyResult<Bound<'py, PyAny>> {
    let (catalog, levels) = (&cards.catalog, [level_of("level", level)?, level_of("enemy_level", enemy_level)?]);
    let (hitters, victims) =
        (catalog.variants(&hitters).map_err(at("hitters"))?, catalog.variants(&victims).map_err(at("victims"))?);
    plain(py, &search::kills(catalog, &hitters, &victims, levels).map_err(invalid)?)
}
