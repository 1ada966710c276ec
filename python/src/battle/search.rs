//! Judging a battle, and trying what could follow it.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use threecrown::search::Evaluator;
use threecrown::{Deck, Dice};

use super::Battle;
use crate::convert::{at, seed_of, side_of, threads_of, ticks_of, within};
use crate::decks::DeckReader;
use crate::players::player_of;
use crate::search::Trial;
use crate::settings::{NO_POLICY, batch_size_of, policy_keywords};

const MOST_SAMPLES: u32 = 100_000;

impl Battle {
    fn enemy_deck(&self, given: Option<Bound<PyAny>>) -> PyResult<Option<Deck>> {
        let (Some(given), reader) = (given, DeckReader { catalog: self.catalog(), has_level: false }) else {
            return Ok(None);
        };
        reader.refuse_drawn("enemy_deck", &given)?;
        reader.deck("enemy_deck", &given).map(Some)
    }
}

#[pymethods]
impl Battle {
    /// A side's lead in towers, units and elixir, counted in elixir.
    fn evaluate(&self, side: &str) -> PyResult<f64> {
        Ok(Evaluator::new(self.catalog().tables()).evaluate(&self.view(side_of(side)?)).score)
    }

    /// Tries each candidate on `samples` redrawn forks, which `agent` and `enemy_agent` play on. `None` only waits.
    /// A candidate is an action's number or what `describe` gives for one, and the default is every legal action. With
    /// `ends`, the result also has the last position of each rollout. The other keywords are those of `PolicySettings`.
    #[pyo3(
        signature = (
            side, candidates = None, *, ticks = 200, samples = 8, agent = heuristic(), enemy_agent = heuristic(),
            enemy_deck = None, ends = false, seed = 0, threads = None, batch_size = None, **settings,
        ),
        text_signature = "($self, side, candidates=None, *, ticks=200, samples=8, agent='heuristic', enemy_agent='heuristic', enemy_deck=None, ends=False, seed=0, threads=None, batch_size=None, **settings)"
    )]
    fn rollouts<'py>(
        &self,
        py: Python<'py>,
        side: &str,
        candidates: Option<Bound<'py, PyAny>>,
        ticks: i128,
        samples: i128,
        agent: Option<Py<PyAny>>,
        enemy_agent: Option<Py<PyAny>>,
        enemy_deck: Option<Bound<PyAny>>,
        ends: bool,
        seed: i128,
        threads: Option<i128>,
        batch_size: Option<i128>,
        settings: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (side, given) = (side_of(side)?, [("agent", agent), ("enemy_agent", enemy_agent)]);
        let has_policy =
            given.iter().any(|(_, player)| player.as_ref().is_some_and(|player| player.bind(py).is_callable()));
        let mut settings = policy_keywords(settings, has_policy)?;
        if let Some(size) = batch_size {
            settings.batch_size =
                if has_policy { batch_size_of(size)? } else { return Err(at("batch_size")(NO_POLICY)) };
        }
        let [own, enemy] = given.map(|(name, player)| {
            player.map(|player| player_of(name, player.bind(py), settings.layout, self.catalog())).transpose()
        });
        Trial {
            side,
            players: [own?, enemy?],
            settings,
            enemy_deck: self.enemy_deck(enemy_deck)?,
            keeps_ends: ends,
            ticks: ticks_of(ticks)?,
            samples: within("samples", samples, 1..=MOST_SAMPLES)?,
            seed: seed_of(seed)?,
            threads: threads_of(threads)?,
        }
        .rollouts(py, self, candidates)
    }

    /// A battle that this side cannot tell from this one: the enemy's unseen cards and the generator are drawn anew.
    /// With `enemy_deck`, the cards are drawn from that.
    #[pyo3(signature = (side, seed, *, enemy_deck = None))]
    fn redraw(&self, py: Python<'_>, side: &str, seed: i128, enemy_deck: Option<Bound<PyAny>>) -> PyResult<Self> {
        let (view, mut dice) = (self.view(side_of(side)?), Dice::new(seed_of(seed)?));
        let fork = match self.enemy_deck(enemy_deck)? {
            Some(deck) => view.redraw_with_deck(&deck, &mut dice).map_err(at("enemy_deck"))?,
            None => view.redraw(&mut dice),
        };
        Ok(Self::of(fork.into(), self.cards.clone_ref(py)))
    }
}

#[allow(clippy::unnecessary_wraps, reason = "it is the default of an optional argument")]
fn heuristic() -> Option<Py<PyAny>> {
    Some(Python::attach(|py| pyo3::intern!(py, "heuristic").clone().into_any().unbind()))
}
