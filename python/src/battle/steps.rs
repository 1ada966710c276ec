//! Running a battle's ticks.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::json;
use threecrown::explain::Tracer;
use threecrown::matches::{MaskedAction, PolicyError};
use threecrown::{BySide, Observer};

use super::Battle;
use crate::convert::{raised, seed_of, ticks_of, whole_number};
use crate::settings::keywords_of;
use crate::watch::watched;

/// The ticks between two checks for Ctrl-C.
const SLICE: u32 = 40;

impl Battle {
    /// Runs some ticks with the GIL released, and returns the policies' actions that were refused.
    fn advance(
        &mut self,
        py: Python<'_>,
        ticks: u32,
        observer: &mut (impl Observer + Send),
    ) -> PyResult<Vec<MaskedAction>> {
        let (cards, game) = (self.cards.get(), &mut self.game);
        let mut run = |is_cancelled: &dyn Fn() -> bool| {
            cards.with_engine(|engine| {
                let mut left = ticks;
                while left > 0 && !game.is_over() && !is_cancelled() {
                    game.advance(engine, left.min(SLICE), observer)?;
                    left = left.saturating_sub(SLICE);
                }
                Ok::<_, PolicyError>(())
            })
        };
        let ran = if ticks <= SLICE {
            Ok(py.detach(|| run(&|| false)))
        } else {
            watched(py, 1, None, |pool| run(&|| pool.is_cancelled()))
        };
        let mut masked = Vec::new();
        self.game.seats().0.iter().for_each(|seat| masked.extend_from_slice(seat.masked_actions()));
        self.seating.release_policies(&mut self.game);
        ran?.map_err(raised).map(|()| masked)
    }
}

#[pymethods]
impl Battle {
    /// Runs some ticks, or until the match is over, while `blue` and `red` play. An agent keeps its seat and its memory
    /// as long as each call names it with the same `seed`. The other keywords are those of `PolicySettings`. Returns a
    /// sentence for each command that was refused when its turn came, and for each of a policy's masked actions.
    // With `**settings`, Python would build a dict for each call, and a loop of single ticks would feel it.
    #[pyo3(signature = (
        ticks = 1, *, blue = None, red = None, seed = 0, ticks_per_step = None, entities = None, planes = None,
    ))]
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        #[pyo3(from_py_with = whole_number)] ticks: i128,
        blue: Option<&Bound<PyAny>>,
        red: Option<&Bound<PyAny>>,
        #[pyo3(from_py_with = whole_number)] seed: i128,
        ticks_per_step: Option<&Bound<'py, PyAny>>,
        entities: Option<&Bound<'py, PyAny>>,
        planes: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Vec<String>> {
        let (ticks, known) = (ticks_of(ticks)?, self.game.refused().len());
        let settings =
            keywords_of(py, [("ticks_per_step", ticks_per_step), ("entities", entities), ("planes", planes)])?;
        self.seating.arrange(
            &mut self.game,
            BySide([blue, red]),
            seed_of(seed)?,
            settings.as_ref(),
            self.cards.get(),
        )?;
        let masked = self.advance(py, ticks, &mut ())?.into_iter().map(|masked| (masked.tick, masked.to_string()));
        let late = self.game.refused()[known..]
            .iter()
            .map(|refused| (refused.tick, refused.describe(self.catalog().tables())));
        let mut sentences: Vec<_> = masked.chain(late).collect();
        sentences.sort_by_key(|&(tick, _)| tick);
        Ok(sentences.into_iter().map(|(_, sentence)| sentence).collect())
    }

    /// Runs some ticks as `step` does, and returns their events as `threecrown explain --json` gives them. Routine ones
    /// are each unit's steps and the like.
    #[pyo3(signature = (ticks = 1, *, routine = false, blue = None, red = None, seed = 0, **settings))]
    fn trace<'py>(
        &mut self,
        py: Python<'py>,
        ticks: i128,
        routine: bool,
        blue: Option<&Bound<PyAny>>,
        red: Option<&Bound<PyAny>>,
        seed: i128,
        settings: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (ticks, catalog) = (ticks_of(ticks)?, self.catalog().clone());
        self.seating.arrange(&mut self.game, BySide([blue, red]), seed_of(seed)?, settings, self.cards.get())?;
        let mut tracer = Tracer::new(catalog.tables(), self.game.battle());
        let standing = tracer.drain().count() as u64;
        self.advance(py, ticks, &mut tracer)?;
        let mut events: Vec<_> = tracer.drain().filter(|event| routine || !event.routine).collect();
        for event in &mut events {
            event.cause.take_if(|cause| cause.seq < standing);
        }
        Ok(pythonize::pythonize(py, &json!(events))?)
    }
}
