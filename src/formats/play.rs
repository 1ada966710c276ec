//! One entry of a scenario's `plays`.

use serde::Deserialize;
use serde_json::{Value, json};

use super::ScenarioFault;
use crate::cards::{cut_short, plain};
use crate::files::json::{Keyed, Text, Whole};
use crate::matches::TimedCommand;
use crate::rows::TOP_LEVEL;
use crate::{CardId, Catalog, Command, Form, Point, Setup, SetupError, Side};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WrittenPlay<'a> {
    pub tick: Whole<u32>,
    #[serde(borrow)]
    pub side: Text<'a>,
    pub card: Option<Text<'a>>,
    x: Option<f64>,
    y: Option<f64>,
    form: Option<String>,
    ability: Option<Value>,
    rule: Option<String>,
}

impl Keyed for WrittenPlay<'_> {
    const EXPECTED: &'static str = "a play: an object with a tick, a side, a card, x and y";
}

impl WrittenPlay<'_> {
    /// The card that it shows its side to have, in the form and at the level that it names.
    pub fn shown(&self, catalog: &Catalog) -> Result<Option<(CardId, Option<u8>)>, ScenarioFault> {
        if let Some(Text(name)) = &self.card {
            return read_variant(name, self.form.as_deref(), catalog).map(Some);
        }
        let Some(Value::String(name)) = &self.ability else { return Ok(None) };
        let ((card, level), tables) = (read_variant(name, None, catalog)?, catalog.tables());
        Ok(Some((tables.in_form(tables.base(card), Form::Hero).unwrap_or(card), level)))
    }

    /// `any_button` finds a card to stand for a press that names none.
    pub fn read(
        &self,
        catalog: &Catalog,
        setup: &Setup,
        any_button: impl Fn(Side) -> Option<CardId>,
    ) -> Result<TimedCommand, ScenarioFault> {
        let side = read_side(&self.side.0)?;
        let (command, level) = match (&self.card, self.x, self.y, &self.ability) {
            (Some(Text(name)), Some(x), Some(y), None) => {
                let in_deck = |card| {
                    let deck = &setup.decks.as_ref()?[side];
                    Some((deck.form(card), deck.level(card).unwrap_or(setup.level as u8)))
                };
                let (card, level) = read_card(name, self.form.as_deref(), in_deck, catalog)?;
                (Command::Play { card, at: Point::from_tiles(x, y) }, level)
            }
            (None, None, None, Some(Value::Bool(true))) if self.form.is_none() => {
                (Command::Press { card: any_button(side).ok_or(ScenarioFault::NoButtonAtAll(side))? }, None)
            }
            (None, None, None, Some(Value::String(name))) if self.form.is_none() => {
                let (card, ..) = catalog.card_form_and_level(name)?;
                catalog.tables().button(card).ok_or_else(|| ScenarioFault::NoButton(catalog.name(card).to_owned()))?;
                (Command::Press { card }, None)
            }
            _ => return Err(ScenarioFault::NeitherPlayNorPress),
        };
        let (rule, any_button) = (self.rule.as_deref().map(Into::into), self.ability == Some(Value::Bool(true)));
        Ok(TimedCommand { tick: self.tick.0, side, command, level, rule, any_button })
    }
}

pub(super) fn play_to_json(
    TimedCommand { tick, side, command, level, rule, any_button }: &TimedCommand,
    catalog: &Catalog,
) -> Value {
    let (tables, side) = (catalog.tables(), side.name());
    let name = catalog.name_in_form(tables.base(command.card()), tables[command.card()].form);
    let card = level.map_or_else(|| name.clone(), |level| format!("{name}@{level}"));
    let mut play = match command {
        Command::Play { at, .. } => {
            json!({"tick": tick, "side": side, "card": card, "x": at.tiles().0, "y": at.tiles().1})
        }
        Command::Press { .. } if *any_button => json!({"tick": tick, "side": side, "ability": true}),
        Command::Press { .. } => json!({"tick": tick, "side": side, "ability": name}),
    };
    if let Some(rule) = rule {
        play["rule"] = (**rule).into();
    }
    play
}

/// A card in the form that its name, or else a `form` key, asks for, and the level after its `@`.
pub(super) fn read_variant(
    item: &str,
    form: Option<&str>,
    catalog: &Catalog,
) -> Result<(CardId, Option<u8>), ScenarioFault> {
    let (card, named, level) = catalog.card_form_and_level(item)?;
    let form = form.map_or(Ok(named), Catalog::form)?;
    if named != Form::Base && named != form {
        return Err(ScenarioFault::OtherForm { name: item.to_owned(), form });
    }
    if let Some(level) = level.filter(|level| !(1..=TOP_LEVEL.into()).contains(level)) {
        return Err(SetupError::Level(level).into());
    }
    let missing = || ScenarioFault::NoSuchForm { card: catalog.name(card).into(), form, game: catalog.game() };
    Ok((catalog.tables().in_form(card, form).ok_or_else(missing)?, level.map(|level| level as u8)))
}

/// The card that a play names, and in a sandbox the level after its `@`. `in_deck` gives the form and the level that the
/// player's deck has a card in, and in a sandbox none.
///
/// # Errors
/// If there is no such card or form, or the deck has another form or level.
pub fn read_card(
    item: &str,
    asked_form: Option<&str>,
    in_deck: impl Fn(CardId) -> Option<(Form, u8)>,
    catalog: &Catalog,
) -> Result<(CardId, Option<u8>), ScenarioFault> {
    let (variant, level) = read_variant(item, asked_form, catalog)?;
    let (base, form) = (catalog.tables().base(variant), catalog.tables()[variant].form);
    match in_deck(base) {
        None => Ok((variant, level)),
        Some((_, own)) if level.is_some_and(|level| level != own) => Err(ScenarioFault::LevelOfDeck(own)),
        Some((own, _)) if form == Form::Base || (form == own && asked_form.is_none()) => Ok((base, None)),
        Some(_) => Err(ScenarioFault::FormOfDeck(catalog.name_in_form(base, form))),
    }
}

/// The side with this name.
///
/// # Errors
/// If it is neither `blue` nor `red`.
pub fn read_side(name: &str) -> Result<Side, ScenarioFault> {
    match plain(name).as_str() {
        "blue" => Ok(Side::Blue),
        "red" => Ok(Side::Red),
        _ => Err(ScenarioFault::Side(cut_short(name))),
    }
}
