//! What happened, in the words of `explain`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::series::Interner;
use crate::Side;
use crate::cards::with_form;
use crate::explain::{Entry, Fact, Link, Party, Role};

/// The events that are not routine, with a column for each of their parts, which compresses best.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Events {
    tick: Vec<i16>,
    /// The frame in which each first shows.
    frame: Vec<i32>,
    text: Vec<String>,
    /// Ids, or -1.
    source: Vec<i64>,
    target: Vec<i64>,
    /// A number in `causes`, or -1.
    cause: Vec<i32>,
    causes: Interner<u64, Cause>,
    /// Each one's `seq`, in rising order.
    #[serde(skip)]
    seqs: Vec<u64>,
    /// By the id of a play, a shot or an area, its number in `profiles`. A unit has a track instead.
    parties: BTreeMap<u32, i32>,
    profiles: Interner<Profile>,
    /// The events that make the match's outline.
    marks: Vec<Mark>,
    /// By a unit's id, the rule of a script that played it.
    rules: BTreeMap<u32, String>,
    /// The same by `seq`, for each event between a play and its units.
    #[serde(skip)]
    ruled: BTreeMap<u64, String>,
}

#[derive(Clone, Debug, Serialize)]
struct Cause {
    /// The frame in which it first shows.
    frame: i32,
    text: String,
    /// Its number among the events, unless it is routine.
    event: Option<usize>,
}

/// All that is told of a party but its id.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
struct Profile {
    side: &'static str,
    role: &'static str,
    name: String,
    card: String,
    level: u8,
}

#[derive(Clone, Debug, Serialize)]
struct Mark {
    event: usize,
    kind: &'static str,
    side: Option<&'static str>,
    label: String,
    /// In tiles.
    at: Option<(f64, f64)>,
}

impl Events {
    pub fn record(&mut self, frame: i32, entry: &Entry) {
        if entry.routine {
            return;
        }
        let id = |party: Option<Party>| party.map_or(-1, |party| party.id.into());
        let cause = entry.cause.as_ref().map_or(-1, |link| self.cause_number(link));
        [entry.source, entry.target].into_iter().flatten().for_each(|party| self.introduce(party));
        self.marks.extend(Mark::of(self.frame.len(), entry));
        self.pass_rule_on(entry);
        self.tick.push(entry.tick);
        self.frame.push(frame);
        self.text.push(entry.to_string());
        self.source.push(id(entry.source));
        self.target.push(id(entry.target));
        self.cause.push(cause);
        self.seqs.push(entry.seq);
    }

    fn cause_number(&mut self, link: &Link) -> i32 {
        self.causes.number(link.seq, |seq| Cause {
            frame: i32::from(link.tick) + 1,
            text: link.to_string(),
            event: self.seqs.binary_search(seq).ok(),
        })
    }

    fn introduce(&mut self, Party { id, side, role, name, card, form, level, .. }: Party) {
        let role = match role {
            Role::Unit => return,
            Role::Play => "play",
            Role::Shot => "shot",
            Role::Area => "area",
        };
        self.parties.entry(id).or_insert_with(|| {
            let (side, name, card) = (side.name(), name.to_owned(), with_form(card, form));
            self.profiles.number(Profile { side, role, name, card, level }, Profile::clone)
        });
    }

    fn pass_rule_on(&mut self, entry: &Entry) {
        let inherited = entry.cause.as_ref().and_then(|cause| self.ruled.get(&cause.seq));
        let Some(rule) = entry.rule.as_ref().or(inherited).cloned() else { return };
        match entry.fact {
            Fact::Spawned { .. } => self.rules.extend(entry.target.map(|unit| (unit.id, rule))),
            Fact::Played { .. } | Fact::Launched { .. } | Fact::Arrived { .. } | Fact::Appeared { .. } => {
                self.ruled.insert(entry.seq, rule);
            }
            _ => {}
        }
    }
}

impl Mark {
    fn of(event: usize, entry: &Entry) -> Option<Self> {
        let (kind, side, label, at) = match (&entry.fact, entry.source, entry.target) {
            (&Fact::Played { at, .. }, Some(play), _) => ("play", Some(play.side), play.card, Some(at)),
            (Fact::Pressed { .. }, Some(unit), _) => ("press", Some(unit.side), unit.card, None),
            (&Fact::Refused { side, card, at, .. }, ..) => ("refusal", Some(side), card, at),
            (Fact::Crowned { .. }, _, Some(tower)) => ("fall", Some(tower.side), tower.card, None),
            (Fact::Woke | Fact::Ended { .. }, ..) => ("other", None, "", None),
            _ => return None,
        };
        Some(Self { event, kind, side: side.map(Side::name), label: label.to_owned(), at })
    }
}
