//! How units and their statuses are drawn.

use serde::Serialize;

use super::ground::Colour;
use crate::cards::{form_name, with_form};
use crate::explain::unit_name;
use crate::rows::{Rate, StatusFlags, Traits};
use crate::{StatusKind, Tables, Unit};

/// A smaller body would have no room for its initials.
const LEAST_SIZE: i32 = 440;

/// What a unit is drawn as. Lengths are in thousandths of a tile.
#[derive(Clone, Debug, Serialize)]
pub struct UnitLook {
    pub name: String,
    pub card: String,
    pub initials: String,
    pub level: u8,
    pub form: Option<&'static str>,
    pub is_copy: bool,
    pub body: Body,
    /// The radius of its shape.
    pub size: i32,
    /// From its centre to the edge of the furthest enemy that it can hit.
    pub reach: Option<i32>,
    /// The same for an enemy that it can see.
    pub sight: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Body {
    Tower,
    Building,
    Troop,
}

impl UnitLook {
    pub fn of(unit: Unit, tables: &Tables) -> Self {
        let (row, actor, name) = (&tables[unit.kind()], unit.actor(), unit_name(unit, tables));
        Self {
            name: name.to_owned(),
            card: with_form(unit.card_name(tables), actor.form()),
            initials: initials(name),
            level: actor.level(),
            form: form_name(actor.form()).filter(|_| embodies_its_card(unit, tables)),
            is_copy: actor.is_copy(),
            body: match (unit.is_tower(), row.is(Traits::BUILDING)) {
                (true, _) => Body::Tower,
                (_, true) => Body::Building,
                _ => Body::Troop,
            },
            size: row.radius.0.max(LEAST_SIZE),
            reach: row.is(Traits::ARMED).then_some(row.radius.0 + row.attack.range.0),
            sight: row.radius.0 + row.sight.0,
        }
    }
}

/// An evolved Witch does, but the Skeletons that she raises are ordinary ones.
fn embodies_its_card(unit: Unit, tables: &Tables) -> bool {
    let Some(card) = unit.actor().card().and_then(|card| tables.in_form(card, unit.actor().form())) else {
        return false;
    };
    let members = tables[tables[card].members].iter().flat_map(|member| [member.unit, tables[member.unit].surfaces_as]);
    members.chain([tables[card].button_holder]).any(|kind| kind == unit.kind())
}

/// `HR` for the Hog Rider, and `Kn` for the Knight. A badge tells the form, so a word for that is left out.
fn initials(name: &str) -> String {
    let words = name.split([' ', '-']).filter(|word| !["", "The", "Evolved", "Hero"].contains(word));
    match words.collect::<Vec<_>>()[..] {
        [word] => word.chars().filter(|letter| letter.is_alphanumeric()).take(2).collect(),
        ref words => words.iter().filter_map(|word| word.chars().next()).take(2).collect(),
    }
}

/// A status, with the colour of the ring round its carrier.
#[derive(Clone, Debug, Serialize)]
pub struct StatusLook {
    pub name: String,
    pub colour: Colour,
}

impl StatusLook {
    pub fn of(kind: StatusKind, tables: &Tables) -> Self {
        let row = &tables[kind];
        let pace = if row.flags.contains(StatusFlags::PACES) { row.rates[Rate::Walking as usize] } else { 100 };
        let colour = match (row.flags.contains(StatusFlags::STUNS), row.per_second.0, pace) {
            (true, ..) => 0xf5_b3_01,
            (_, 1.., _) => 0xe8_74_0c,
            (_, ..=-1, _) => 0x16_a3_4a,
            (.., ..=99) => 0x0e_b5_d8,
            (.., 101..) => 0xc0_26_d3,
            _ => 0x64_74_8b,
        };
        Self { name: tables[row.name].to_owned(), colour: Colour(colour) }
    }
}
