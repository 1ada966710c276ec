//! An event as it is told.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Fact;
use crate::cards::with_form;
use crate::{Form, Phase, Side, Tables, Unit};

/// An event, with names in place of table rows.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Entry<'a> {
    /// Its place among all the battle's events, from 0.
    pub seq: u64,
    /// The tick that it happened in. It shows in the next frame.
    pub tick: i16,
    /// The phase that it happened in.
    #[serde(serialize_with = "as_text")]
    pub phase: Phase,
    /// Its kind and figures.
    #[serde(flatten)]
    pub fact: Fact<'a>,
    /// Who did it.
    pub source: Option<Party<'a>>,
    /// To whom, or what it made.
    pub target: Option<Party<'a>>,
    /// The earlier event that led to it.
    pub cause: Option<Link<'a>>,
    /// Whether it tells nothing new: a step, a lifetime's decay, or the renewal of a status by an area or at once.
    pub routine: bool,
    /// For a play or a press, the rule of a script that made it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
}

/// An earlier event, with enough of it to mention it. It serialises as its `seq`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Link<'a> {
    /// Its place among all the battle's events.
    pub seq: u64,
    /// The tick that it happened in.
    #[serde(skip)]
    pub tick: i16,
    /// Its kind and figures.
    #[serde(skip)]
    pub fact: Fact<'a>,
    /// Whom it befell.
    #[serde(skip)]
    pub subject: Option<Party<'a>>,
}

/// A play, unit, shot or area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Party<'a> {
    /// Its number, unique within the battle. A unit has the same in frames.
    pub id: u32,
    /// Its side.
    #[serde(serialize_with = "as_text")]
    pub side: Side,
    /// What it is.
    pub role: Role,
    /// The name of its record in the card data.
    pub name: &'a str,
    /// The card whose play led to it, or the crown tower that it is or comes from.
    pub card: &'a str,
    /// The form in which that card was played.
    #[serde(serialize_with = "as_text")]
    pub form: Form,
    /// For a Princess Tower and what comes of it, the troop that mans it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tower_troop: Option<&'a str>,
    /// Its level.
    pub level: u8,
    /// Whether it is a copy, or comes from one.
    pub copy: bool,
}

/// What a [`Party`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Role {
    Play,
    Unit,
    Shot,
    Area,
}

impl Party<'_> {
    /// Its name in a sentence. A form's units and shots have names of their own, but its play has only the card's.
    pub(super) fn title(&self) -> String {
        with_form(self.name, if self.role == Role::Play { self.form } else { Form::Base })
    }
}

impl fmt::Display for Party<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (id, side, name) = (self.id, self.side, self.title());
        let mark = if self.copy && self.role == Role::Unit { " copy" } else { "" };
        write!(f, "{side} {name}{mark} #{id}")
    }
}

/// The name of a unit's kind. A tower goes by its site's name, unless a tower troop of choice mans it.
pub(crate) fn unit_name<'a>(unit: Unit, tables: &'a Tables) -> &'a str {
    let is_plain_tower = unit.is_tower() && tables.arena().sites.iter().any(|site| site.unit == unit.kind());
    if is_plain_tower { unit.card_name(tables) } else { &tables[tables[unit.kind()].name] }
}

pub(crate) fn as_text<S: Serializer>(value: &impl fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}
