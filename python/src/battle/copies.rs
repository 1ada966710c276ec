//! Copies of a battle: forks, replays and pickles.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use threecrown::formats::{Existing, History, OtherCardData, Scenario, read_snapshot, write_file, write_snapshot};
use threecrown::matches::Origin;

use super::Battle;
use crate::cards::Cards;
use crate::convert::{at, in_file, invalid, warn};
use crate::seats::{Game, Seating, StoredSeat};

impl Battle {
    fn replay_text(&self) -> Option<String> {
        Scenario::replay_of(&self.game, self.catalog().tables()).map(|replay| replay.to_json(self.catalog()))
    }
}

#[pymethods]
impl Battle {
    /// The JSON of a replay that ends at the present tick.
    fn replay(&self) -> PyResult<String> {
        self.replay_text().ok_or_else(|| invalid("a redrawn battle has no past, and so no replay"))
    }

    /// Writes a replay that ends at the present tick.
    #[pyo3(signature = (path, *, overwrite = false))]
    fn save(&self, path: PathBuf, overwrite: bool) -> PyResult<()> {
        write_file(&path, &self.replay()?, if overwrite { Existing::Replace } else { Existing::Keep })
            .map_err(in_file(&path))
    }

    /// An exact copy, with its agents, which plays on without affecting this one.
    fn copy(&self, py: Python<'_>) -> Self {
        Self { game: self.game.clone(), seating: self.seating.clone(), cards: self.cards.clone_ref(py) }
    }

    /// Makes this an exact copy of another battle. It needs no new memory, and is faster than `copy`.
    fn copy_from(this: &Bound<Self>, other: &Bound<Self>) -> PyResult<()> {
        if !this.is(other) {
            let (mut own, source) = (this.try_borrow_mut()?, other.try_borrow()?);
            own.game.fork_from(&source.game);
            own.seating = source.seating.clone();
            own.cards = source.cards.clone_ref(this.py());
        }
        Ok(())
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        self.copy(py)
    }

    fn __deepcopy__(&self, memo: Bound<PyAny>) -> Self {
        self.copy(memo.py())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let Cards { catalog, referee, .. } = self.cards.get();
        // The past of a fork serves only to bring its agents back.
        let has_past = matches!(self.game.origin(), Some(Origin::Setup(..))) || !self.seating.is_empty();
        let history = History::of(&self.game, referee, catalog).filter(|_| has_past);
        let (replay, fork, build) =
            history.map_or_else(Default::default, |past| (Some(past.replay), past.fork, past.build));
        let state = (
            &self.cards,
            write_snapshot(self.game.battle(), referee),
            replay,
            fork,
            self.seating.store(py, catalog)?,
            build,
        );
        (py.get_type::<Self>().getattr("_restore")?, state).into_pyobject(py)
    }

    #[staticmethod]
    #[pyo3(signature = (cards, snapshot, replay, fork = None, seats = [None, None], build = None))]
    fn _restore(
        py: Python<'_>,
        cards: Py<Cards>,
        snapshot: &str,
        replay: Option<String>,
        fork: Option<String>,
        seats: [Option<StoredSeat>; 2],
        build: Option<String>,
    ) -> PyResult<Self> {
        let Cards { catalog, referee, .. } = cards.get();
        let battle = read_snapshot(snapshot, referee, OtherCardData::Refuse).map_err(at("the pickled battle"))?;
        let join = |replay| {
            cards.get().with_engine(|engine| History { replay, fork, build }.joined_to(&battle, engine, catalog))
        };
        let game: Game =
            replay.map(join).transpose().map_err(at("the pickled battle"))?.unwrap_or_else(|| battle.into());
        let remark = game
            .divergence()
            .map(|divergence| format!("it stands as saved, but played again from its start, {divergence}"));
        warn(py, "the pickled battle", remark.as_slice())?;
        let seating = Seating::restore(seats, catalog)?;
        Ok(Self { game, seating, cards })
    }
}
