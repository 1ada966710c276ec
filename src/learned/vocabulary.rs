//! The network's entry for each record of the tables.

use std::sync::Arc;

use threecrown_network::{Entry, Lexicon};

use super::figures::{Subject, radius_of_play};
use crate::cards::walk::{Part, parts};
use crate::cards::with_form;
use crate::rows::CardKind;
use crate::tactics::Almanac;
use crate::{AreaKind, CardId, ProjectileKind, Tables, UnitKind};

/// The lexicon of some tables, and the way to find each record in it.
pub struct Vocabulary {
    pub lexicon: Lexicon,
    pub almanac: Arc<Almanac>,
    areas: Vec<Option<u16>>,
    /// Only those of spells.
    shots: Vec<Option<u16>>,
    cards: Vec<Option<CardEntries>>,
    tower_troops: Vec<Option<u16>>,
}

/// The entries of a card or a form of one.
#[derive(Clone, Copy)]
pub struct CardEntries {
    pub held: u16,
    /// For a spell, its entry as a thing while its play waits.
    pub waiting: Option<u16>,
    /// The unit that has its button in any form, and that button's entry.
    pub button: Option<(UnitKind, u16)>,
    /// See [`radius_of_play`].
    pub radius: f32,
}

impl Vocabulary {
    pub const SHORT_WAIT: u16 = 0;
    pub const LONG_WAIT: u16 = 1;
    /// How many of the first cards are waits.
    pub const WAITS: usize = 2;

    pub fn new(tables: &Tables) -> Self {
        let almanac = Almanac::shared(tables);
        let add = |list: &mut Vec<Entry>, name: String, subject: Subject| {
            list.push(Entry { name, figures: subject.figures(tables, &almanac) });
            list.len() as u16 - 1
        };
        let unit_name = |kind: UnitKind| &tables[tables[kind].name];
        let (mut things, mut held) = (Vec::new(), Vec::new());
        let (mut areas, mut shots, mut cards, mut tower_troops) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        add(&mut held, "short wait".into(), Subject::ShortWait);
        add(&mut held, "long wait".into(), Subject::LongWait);
        for kind in tables.unit_kinds() {
            add(&mut things, format!("unit {}", unit_name(kind)), Subject::Unit(kind));
        }
        for kind in tables.tower_troops().iter().map(|troop| troop.unit) {
            *slot(&mut tower_troops, kind.index()) =
                Some(add(&mut held, format!("unit {}", unit_name(kind)), Subject::Unit(kind)));
        }
        for card in tables.cards() {
            let holder = tables.variants(card).find_map(|form| tables[form].button_holder.get());
            let button =
                holder.map(|kind| (kind, add(&mut held, format!("button {}", unit_name(kind)), Subject::Button(kind))));
            for form in tables.variants(card) {
                let (row, subject) = (&tables[form], Subject::Card(form));
                let sort = if tables[card].fallback == form { "fallback" } else { "card" };
                let name = format!("{sort} {}", with_form(&tables[tables[card].name], row.form));
                let is_spell = row.kind == CardKind::Spell;
                let waiting = is_spell.then(|| add(&mut things, name.clone(), subject));
                let (held, radius) = (add(&mut held, name, subject), radius_of_play(tables, form));
                *slot(&mut cards, form.index()) = Some(CardEntries { held, waiting, button, radius });
                for part in parts(tables, form) {
                    let (entry, sort, subject) = match part {
                        Part::Area(kind) => (slot(&mut areas, kind.index()), "area", Subject::Area(kind)),
                        Part::Shot(kind, _) if is_spell => {
                            (slot(&mut shots, kind.index()), "shot", Subject::Shot(kind))
                        }
                        Part::Shot(..) | Part::Unit(_) | Part::Status(_) => continue,
                    };
                    entry.get_or_insert_with(|| add(&mut things, format!("{sort} {}", part.name(tables)), subject));
                }
            }
        }
        Self {
            lexicon: Lexicon { things, cards: held },
            almanac: Arc::clone(&almanac),
            areas,
            shots,
            cards,
            tower_troops,
        }
    }

    /// The units come first among the things, in their own order.
    pub fn unit(kind: UnitKind) -> u16 {
        kind.index() as u16
    }

    pub fn area(&self, kind: AreaKind) -> Option<u16> {
        *self.areas.get(kind.index())?
    }

    pub fn shot(&self, kind: ProjectileKind) -> Option<u16> {
        *self.shots.get(kind.index())?
    }

    pub fn card(&self, form: CardId) -> &CardEntries {
        self.cards[form.index()].as_ref().expect("every card and variant of the tables has entries")
    }

    pub fn tower_troop(&self, kind: UnitKind) -> Option<u16> {
        *self.tower_troops.get(kind.index())?
    }
}

fn slot<T: Clone>(list: &mut Vec<Option<T>>, index: usize) -> &mut Option<T> {
    list.resize(list.len().max(index + 1), None);
    &mut list[index]
}
