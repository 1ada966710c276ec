//! Handing commands to a battle.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use threecrown::formats::read_card;
use threecrown::matches::likeliest_press;
use threecrown::{Command, Point, Refusal, Side};

use super::Battle;
use crate::arrays::actions_of;
use crate::convert::{Refused, invalid, side_of};

impl Battle {
    /// The play of a card, and in a sandbox any level of its own.
    pub fn play_of(
        &self,
        side: Side,
        card: &str,
        x: f64,
        y: f64,
        form: Option<&str>,
    ) -> PyResult<(Command, Option<u8>)> {
        let view = self.view(side);
        let in_deck = |card| (!view.is_sandbox()).then(|| (view.form(card), view.level(card)));
        let (card, level) = read_card(card, form, in_deck, self.catalog()).map_err(invalid)?;
        Ok((Command::Play { card, at: Point::from_tiles(x, y) }, level))
    }

    /// The caller takes the seat from any agent.
    fn submit(&mut self, side: Side, command: Command, level: Option<u8>) -> PyResult<()> {
        self.game.submit_at_level(&self.cards.get().referee, side, command, level).map_err(refused)?;
        self.seating.vacate(&mut self.game, side);
        Ok(())
    }

    fn command_of(&self, side: Side, action: &Bound<PyAny>) -> PyResult<Option<Command>> {
        actions_of("action", action, &[])?[0].command(&self.view(side)).map_err(refused)
    }
}

#[pymethods]
impl Battle {
    /// Hands over the play of a card, which runs in the next tick or after the command delay. Raises `Refused`.
    #[pyo3(signature = (side, card, x, y, *, form = None))]
    fn play(&mut self, side: &str, card: &str, x: f64, y: f64, form: Option<&str>) -> PyResult<()> {
        let side = side_of(side)?;
        let (command, level) = self.play_of(side, card, x, y, form)?;
        self.submit(side, command, level)
    }

    /// Hands over the press of a champion's or hero's button: without a card, the newest that is ready. Raises `Refused`.
    #[pyo3(signature = (side, card = None))]
    fn press(&mut self, side: &str, card: Option<&str>) -> PyResult<()> {
        let side = side_of(side)?;
        let command = match card {
            Some(card) => Command::Press { card: self.catalog().card_and_form(card).map_err(invalid)?.0 },
            None => likeliest_press(&self.view(side)).ok_or_else(|| refused(Refusal::NoButton))?,
        };
        self.submit(side, command, None)
    }

    /// Hands over an action by its number in the environments. Raises `Refused`.
    fn act(&mut self, side: &str, action: &Bound<PyAny>) -> PyResult<()> {
        let side = side_of(side)?;
        self.command_of(side, action)?.map_or(Ok(()), |command| self.submit(side, command, None))
    }

    /// What an action would do now: `None` for waiting, `(card,)` for a press, or `(card, x, y)`.
    fn describe<'py>(&self, side: &str, action: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let describe = |command: Command| match (command, self.catalog().name(command.card())) {
            (Command::Play { at, .. }, card) => (card, at.tiles().0, at.tiles().1).into_pyobject(action.py()),
            (Command::Press { .. }, card) => (card,).into_pyobject(action.py()),
        };
        self.command_of(side_of(side)?, action)?.map(describe).transpose()
    }
}

fn refused(refusal: Refusal) -> PyErr {
    Refused::new_err(refusal.to_string())
}
