//! What can be seen of a battle, as values and as pictures.

use numpy::{PyArray1, PyArrayDyn};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::json;
use threecrown::learning::{Action, Observations};
use threecrown::reports::overlay_note;
use threecrown::viewer::{Film, Heading, Picture, embedded};
use threecrown::{Command, Side, Tile, Waiting};

use super::Battle;
use crate::arrays::{layout_of, shaped, to_dict};
use crate::convert::{invalid, side_of};

impl Battle {
    pub fn mask<'py>(&self, py: Python<'py>, side: Side) -> Bound<'py, PyArray1<i8>> {
        PyArray1::from_vec(py, py.detach(|| Action::mask(&self.view(side))))
    }
}

#[pymethods]
impl Battle {
    /// A side's commands that are waiting out the command delay, the soonest first. A press has no `x` or `y`.
    fn waiting<'py>(&self, py: Python<'py>, side: &str) -> PyResult<Bound<'py, PyAny>> {
        let describe = |Waiting { command, ticks_left, elixir }| {
            let (x, y) = if let Command::Play { at, .. } = command { Some(at.tiles()) } else { None }.unzip();
            json!({"card": self.catalog().name(command.card()), "x": x, "y": y, "ticks_left": ticks_left.0, "cost": elixir})
        };
        Ok(pythonize::pythonize(py, &self.view(side_of(side)?).waiting_commands().map(describe).collect::<Vec<_>>())?)
    }

    /// A side's elixir. A waiting command is paid for when it lands.
    fn elixir(&self, side: &str) -> PyResult<f64> {
        Ok(self.view(side_of(side)?).elixir().as_f64())
    }

    /// A side's four slots. One that waits for a card is `None`.
    fn hand(&self, side: &str) -> PyResult<[Option<&str>; Action::SLOTS]> {
        Ok(self.view(side_of(side)?).hand().map(|card| card.map(|card| self.catalog().name(card))))
    }

    /// Every living troop, building and tower, oldest first, as an array for each column.
    fn units<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        crate::units::columns(py, self.game.battle(), self.catalog())
    }

    /// For each action, 1 if the rules would accept it now.
    fn legal_mask<'py>(&self, py: Python<'py>, side: &str) -> PyResult<Bound<'py, PyArray1<i8>>> {
        Ok(self.mask(py, side_of(side)?))
    }

    /// By row and column of the arena, whether a card could be played now at that tile's centre.
    fn legal_tiles<'py>(&self, py: Python<'py>, side: &str, card: &str) -> PyResult<Bound<'py, PyArrayDyn<bool>>> {
        let side = side_of(side)?;
        let tiles = self.view(side).legal_tiles(self.play_of(side, card, 0.0, 0.0, None)?.0.card());
        shaped(py, Tile::all().map(|tile| tiles.has(tile)).collect(), &[Tile::ROWS, Tile::COLUMNS])
    }

    /// What a side sees, as the environments give it.
    #[pyo3(signature = (side, *, entities = None, planes = false))]
    fn observe<'py>(
        &self,
        py: Python<'py>,
        side: &str,
        entities: Option<i128>,
        planes: bool,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (view, layout) = (self.view(side_of(side)?), layout_of(entities, planes)?);
        to_dict(py, py.detach(|| Observations::of(&view, layout)), layout, &[])
    }

    /// The viewer's page for the battle so far, which opens at the present tick.
    fn html(&self, py: Python<'_>) -> PyResult<String> {
        let (cards, game) = (self.cards.get(), &self.game);
        let film = py.detach(|| cards.with_engine(|engine| Film::of_match(game, engine)));
        Ok(film
            .map_err(invalid)?
            .page_at(Heading::from("Battle").notes(overlay_note(&cards.catalog.overlays())), game.battle().tick()))
    }

    /// The present frame as bytes of red, green and blue, by row and column.
    fn render<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
        let (cards, battle) = (self.cards.get(), self.game.battle());
        let picture = py.detach(|| cards.with_engine(|engine| Picture::of(engine, battle)));
        shaped(py, picture.into_rgb(), &[Picture::HEIGHT, Picture::WIDTH, 3])
    }

    fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        Ok(embedded(&self.html(py)?))
    }
}
