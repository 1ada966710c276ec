//! The kinds of event and their figures, in tiles, elixir and names.

use serde::Serialize;

use super::entry::as_text;
use crate::{Command, Elixir, Event, Feat, Form, Outcome, Refusal, Refused, Side, Tables, Ticks, What};

/// A point, in tiles.
type Place = (f64, f64);

/// What happened. [`What`] says what each variant means.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Fact<'a> {
    Played {
        at: Place,
        elixir: u16,
    },
    Pressed {
        elixir: u16,
    },
    Paid {
        #[serde(serialize_with = "as_text")]
        side: Side,
        elixir: f64,
    },
    /// Without a point, it was the press of a button.
    Refused {
        #[serde(serialize_with = "as_text")]
        side: Side,
        card: &'a str,
        #[serde(serialize_with = "as_text")]
        form: Form,
        at: Option<Place>,
        #[serde(serialize_with = "as_text")]
        reason: Refusal,
    },
    Spawned {
        at: Place,
        hp: i16,
        shield: i16,
    },
    Woke,
    Transformed {
        into: &'a str,
    },
    Promoted {
        level: u8,
    },
    Demoted {
        level: u8,
    },
    Began {
        #[serde(serialize_with = "as_text")]
        feat: Feat,
    },
    Targeted,
    Moved {
        to: Place,
    },
    Attacked,
    Launched {
        from: Place,
        aim: Place,
    },
    Arrived {
        at: Place,
    },
    Appeared {
        at: Place,
    },
    Damaged {
        amount: i16,
        left: i16,
    },
    Healed {
        amount: i16,
        left: i16,
    },
    ShieldHit {
        amount: i16,
        left: i16,
    },
    Shielded {
        shield: i16,
    },
    Parried,
    Pushed {
        toward: Place,
    },
    /// Without a tick, it lasts until it is lifted.
    Afflicted {
        status: &'a str,
        until: Option<i16>,
    },
    Recovered {
        status: &'a str,
    },
    Died,
    Removed,
    Crowned {
        #[serde(serialize_with = "as_text")]
        side: Side,
        crowns: u8,
    },
    Ended {
        #[serde(serialize_with = "as_text")]
        winner: Outcome,
    },
    /// A kind that the kernel has and this list lacks, in its debug form.
    Other {
        details: String,
    },
}

impl<'a> Fact<'a> {
    pub(super) fn of(event: &Event, tables: &'a Tables) -> Self {
        match event.what {
            What::Played { at, elixir } => Self::Played { at: at.tiles(), elixir },
            What::Pressed { elixir } => Self::Pressed { elixir },
            What::Paid { side, amount } => Self::Paid { side, elixir: Elixir(amount).as_f64() },
            What::Refused(Refused { side, command, refusal }) => Self::Refused {
                side,
                card: &tables[tables[command.card()].name],
                form: tables[command.card()].form,
                at: if let Command::Play { at, .. } = command { Some(at.tiles()) } else { None },
                reason: refusal,
            },
            What::Spawned { at, hp, shield, .. } => Self::Spawned { at: at.tiles(), hp: hp.0, shield: shield.0 },
            What::Woke => Self::Woke,
            What::Transformed { kind } => Self::Transformed { into: &tables[tables[kind].name] },
            What::Began(feat) => Self::Began { feat },
            What::Targeted => Self::Targeted,
            What::Moved { to } => Self::Moved { to: to.tiles() },
            What::Attacked => Self::Attacked,
            What::Launched { from, aim, .. } => Self::Launched { from: from.tiles(), aim: aim.tiles() },
            What::Arrived { at, .. } => Self::Arrived { at: at.tiles() },
            What::Appeared { at, .. } => Self::Appeared { at: at.tiles() },
            What::Damaged { amount, left } => Self::Damaged { amount: amount.0, left: left.0 },
            What::Healed { amount, left } => Self::Healed { amount: amount.0, left: left.0 },
            What::ShieldHit { amount, left } => Self::ShieldHit { amount: amount.0, left: left.0 },
            What::Shielded { shield } => Self::Shielded { shield: shield.0 },
            What::Promoted { level } => Self::Promoted { level },
            What::Demoted { level } => Self::Demoted { level },
            What::Parried => Self::Parried,
            What::Pushed { toward } => Self::Pushed { toward: toward.tiles() },
            What::Afflicted { status, until } => Self::Afflicted {
                status: &tables[tables[status].name],
                until: (until != Ticks::NEVER).then_some(until.0),
            },
            What::Recovered { status } => Self::Recovered { status: &tables[tables[status].name] },
            What::Died => Self::Died,
            What::Removed => Self::Removed,
            What::Crowned { side, crowns } => Self::Crowned { side, crowns },
            What::Ended(winner) => Self::Ended { winner },
            other => Self::Other { details: format!("{other:?}") },
        }
    }
}
