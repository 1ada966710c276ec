//! A command as a report gives it.

use std::fmt;

use serde::Serialize;

use crate::cards::with_form;
use crate::explain::as_text;
use crate::learned::Line;
use crate::{Command, Form, View};

/// A play, a press or a wait. It displays in words.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Step {
    /// The command, or `None` for waiting.
    #[serde(skip)]
    pub command: Option<Command>,
    /// `"play"`, `"press"` or `"wait"`.
    pub action: &'static str,
    /// The card's name.
    pub card: Option<String>,
    /// The form that the play puts down, or whose button is pressed.
    #[serde(serialize_with = "as_text")]
    pub form: Form,
    /// Where it is played, in tiles.
    pub x: Option<f64>,
    /// Where it is played, in tiles.
    pub y: Option<f64>,
}

impl Step {
    pub(super) fn of(command: Option<Command>, view: &View) -> Self {
        let tables = view.tables();
        let (action, at, variant) = match command {
            Some(Command::Play { card, at }) => ("play", Some(at.tiles()), view.quote(card).map(|quote| quote.form)),
            Some(Command::Press { card }) => {
                ("press", None, tables.variants(card).find(|&variant| tables[variant].button_holder.get().is_some()))
            }
            None => ("wait", None, None),
        };
        let (card, (x, y)) = (command.map(|command| tables[tables[command.card()].name].to_owned()), at.unzip());
        Self { command, action, card, form: variant.map_or(Form::Base, |variant| tables[variant].form), x, y }
    }

    /// What a line has the player do now, and what after that. One that is not yet legal begins with a wait.
    pub(super) fn of_line(line: &Line, view: &View) -> (Self, Vec<Self>) {
        let now = line.first().copied().filter(|&command| view.check(command).is_ok());
        let later = line.iter().skip(now.iter().len()).map(|&command| Self::of(Some(command), view));
        (Self::of(now, view), later.collect())
    }

    /// It and those that follow it, in words.
    pub fn followed_by(&self, later: &[Self]) -> String {
        later.iter().fold(self.to_string(), |text, step| format!("{text}, then {step}"))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.card.as_ref().map(|card| with_form(card, self.form)), self.x.zip(self.y)) {
            (Some(card), Some((x, y))) => write!(f, "{card} at {x}, {y}"),
            (Some(card), None) => write!(f, "press {card}"),
            (None, _) => f.write_str("wait"),
        }
    }
}
