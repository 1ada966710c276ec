//! The clock and the hands.

use serde::Serialize;

use crate::cards::form_name;
use crate::{CardId, Command, Ms, Ticks, View};

/// The match's clock, by the rules of its mode.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// Whole seconds until the end of regular time, or of overtime.
    pub seconds: i32,
    pub stretch: Stretch,
}

/// A part of the match with one rule for winning and one rate of elixir.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Stretch {
    pub period: &'static str,
    /// As a multiple of the rate that a standard match starts with.
    pub elixir_rate: i32,
}

impl Clock {
    pub fn of(view: &View) -> Self {
        let (tables, rules, now) = (view.tables(), view.rules(), view.tick());
        // A match that is decided as the time runs out never enters the next period.
        let last_run = if view.outcome().is_some() { now - Ticks::ONE } else { now };
        let (period, end) = match (last_run < rules.regular_time, last_run < rules.full_time) {
            (true, _) => ("Regular time", rules.regular_time),
            (_, true) if rules.regular_time == Ticks::ZERO => ("Sudden death", rules.full_time),
            (_, true) => ("Overtime", rules.full_time),
            _ => ("Tiebreak", now),
        };
        Self {
            seconds: (i32::from((end - now).0) * i32::from(Ms::TICK.0) + 999) / 1000,
            stretch: Stretch { period, elixir_rate: tables.elixir_rate(rules, last_run).round() as i32 },
        }
    }
}

/// A card as its player holds it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Face {
    pub name: String,
    pub elixir: u16,
    /// What its next play puts down.
    pub form: Option<&'static str>,
    /// The plays before its next evolution, if it has one.
    pub cycles_left: Option<u8>,
    pub is_playable: bool,
}

impl Face {
    pub fn of(card: CardId, view: &View) -> Self {
        let (tables, quote, cycles_left) = (view.tables(), view.quote(card), view.cycles_left(card));
        // A card that is not in the hand has no quote.
        let form = quote.map_or(view.next_form(card), |quote| quote.form);
        Self {
            name: tables[tables[card].name].to_owned(),
            elixir: quote.map_or(tables[card].elixir, |quote| quote.elixir),
            form: form_name(tables[form].form),
            cycles_left,
            is_playable: view.can_play(card).is_ok(),
        }
    }
}

/// The button of a champion or hero that is on the board with a use left.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Button {
    pub card: String,
    pub elixir: u16,
    pub is_ready: bool,
}

impl Button {
    pub fn all(view: &View) -> Vec<Self> {
        let tables = view.tables();
        let button = |card| {
            let (elixir, is_ready) = (tables.button(card)?.elixir, view.check(Command::Press { card }).is_ok());
            Some(Self { card: tables[tables[card].name].to_owned(), elixir, is_ready })
        };
        view.buttons().filter_map(button).collect()
    }
}
