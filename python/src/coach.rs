//! Advice, reviews, counters and kills. Long work calls `progress` now and then with how many more pieces are done.

use pyo3::prelude::*;
use serde::Serialize;
use threecrown::advice::Adviser;
use threecrown::decks::deck_items;
use threecrown::formats::{OnDivergence, Scenario};
use threecrown::rows::TOP_LEVEL;
use threecrown::search::{self, Belief, Defence, Hint};
use threecrown::{CardChoice, Catalog};

use crate::battle::Battle;
use crate::cards::Cards;
use crate::convert::{at, invalid, json_of, seed_of, side_of, threads_of, within};
use crate::decks::{DeckReader, path_of};
use crate::watch::watched;

fn plain<'py>(py: Python<'py>, result: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    Ok(pythonize::pythonize(py, result)?)
}

fn level_of(name: &str, level: i128) -> PyResult<u32> {
    within(name, level, 1..=u32::from(TOP_LEVEL))
}

/// What the user says of the enemy's deck. A path must hold a whole deck, and anything else may name only some cards.
fn deck_hint(given: &Bound<PyAny>, catalog: &Catalog) -> PyResult<Hint> {
    let name = "enemy_deck";
    if path_of(given).is_none() {
        return hint(name, given);
    }
    let deck = DeckReader { catalog, has_level: false }.deck(name, given)?;
    Ok(Hint { name, cards: deck_items(&deck, catalog).into() })
}

fn hint(name: &'static str, given: &Bound<PyAny>) -> PyResult<Hint> {
    Ok(Hint { name, cards: json_of(name, given)? })
}

/// Advises and reviews, with the settings that both take.
#[pyclass(frozen, module = "threecrown._native")]
pub struct Coach {
    seed: u64,
    choice: CardChoice,
    threads: usize,
    progress: Py<PyAny>,
}

#[pymethods]
impl Coach {
    #[new]
    fn new(
        seed: i128,
        cards: Option<Bound<PyAny>>,
        game: Option<&str>,
        threads: Option<i128>,
        progress: Py<PyAny>,
    ) -> PyResult<Self> {
        let choice = Cards::choice(cards.as_ref(), game)?;
        Ok(Self { seed: seed_of(seed)?, choice, threads: threads_of(threads)?, progress })
    }

    /// Ranks a side's plays in a battle, or in a scenario at a tick.
    fn advise<'py>(
        &self,
        given: &Bound<'py, PyAny>,
        side: &str,
        tick: Option<i128>,
        enemy_deck: Option<Bound<'py, PyAny>>,
        enemy_hand: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, side, tick) =
            (given.py(), side_of(side)?, tick.map(|tick| within("tick", tick, 0..=u32::MAX)).transpose()?);
        let (battle, scenario) = if let Ok(battle) = given.cast::<Battle>() {
            (battle.clone(), None)
        } else {
            let adjust = if tick.is_some() { |scenario| scenario } else { Scenario::stopping_at_its_position };
            let (battle, scenario) = Battle::read(given, tick, self.choice.clone(), OnDivergence::Refuse, adjust)?;
            (Bound::new(py, battle)?, Some(scenario))
        };
        let battle = battle.borrow();
        let (view, catalog) = (battle.view(side), battle.catalog());
        if view.outcome().is_some() {
            return Err(invalid("the match is over, so there is nothing to advise on"));
        }
        let deck = enemy_deck.map(|cards| deck_hint(&cards, catalog)).transpose()?;
        let hand = enemy_hand.map(|cards| hint("enemy_hand", &cards)).transpose()?;
        let belief = Belief::informed(&view, scenario, deck, hand, catalog).map_err(invalid)?;
        let adviser = Adviser::new(catalog).seed(self.seed).belief(belief);
        plain(py, &watched(py, self.threads, Some(&self.progress), |pool| adviser.advise(&view, pool))?)
    }

    /// Reviews a scenario or a replay.
    fn review<'py>(&self, given: &Bound<'py, PyAny>, side: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
        let (py, side) = (given.py(), side.map(side_of).transpose()?);
        let (battle, scenario) =
            Battle::read(given, None, self.choice.clone(), OnDivergence::Refuse, |scenario| scenario)?;
        let (adviser, tables) = (Adviser::new(battle.catalog()).seed(self.seed), battle.catalog().tables());
        let review =
            watched(py, self.threads, Some(&self.progress), |pool| adviser.review(&scenario, side, tables, pool))?;
        plain(py, &review.map_err(invalid)?)
    }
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
