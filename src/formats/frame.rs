//! The JSON lines that `run` prints.

use crate::cards::form_name;
use std::fmt;

use serde::Serialize;

use super::{Playback, Verdict};
use crate::{Battle, Side, Tables};

/// A battle's units after some ticks.
#[derive(Clone, Debug, Serialize)]
pub struct Frame<'a> {
    tick: i16,
    units: Vec<FrameUnit<'a>>,
}

#[derive(Clone, Debug, Serialize)]
struct FrameUnit<'a> {
    id: u32,
    side: &'static str,
    card: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    form: Option<&'static str>,
    x: f64,
    y: f64,
    hp: i16,
    max_hp: i16,
    shield: i16,
    target: Option<u32>,
}

impl<'a> Frame<'a> {
    /// The battle's present frame.
    pub fn of(battle: &Battle, tables: &'a Tables) -> Self {
        let units = battle.units().map(|unit| {
            let (x, y) = unit.position().tiles();
            FrameUnit {
                id: unit.id().0,
                side: unit.side().name(),
                card: unit.card_name(tables),
                form: form_name(unit.actor().form()),
                x,
                y,
                hp: unit.hp().0,
                max_hp: unit.max_hp().0,
                shield: unit.shield().0,
                target: unit.target().map(|target| target.id().0),
            }
        });
        Self { tick: battle.tick().0, units: units.collect() }
    }
}

/// How a scenario ended. It displays as a sentence.
#[derive(Clone, Debug, Serialize)]
pub struct RunResult {
    file: String,
    ticks: i16,
    winner: Option<String>,
    crowns: [u8; 2],
    refused: usize,
    overflows: u32,
    hash: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<Verdict>,
}

impl RunResult {
    /// The result so far of the scenario from this file.
    pub fn of(file: String, playback: &Playback, tables: &Tables) -> Self {
        let battle = playback.battle();
        Self {
            file,
            ticks: battle.tick().0,
            winner: battle.outcome().map(|outcome| outcome.to_string()),
            crowns: Side::BOTH.map(|side| battle.crowns(side)),
            refused: playback.refused().len(),
            overflows: battle.overflows(),
            hash: format!("{:016x}", battle.hash()),
            replay: playback.verdict(tables),
        }
    }
}

impl fmt::Display for RunResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { file, ticks, crowns: [blue, red], refused, hash, .. } = self;
        match self.winner.as_deref() {
            None => write!(f, "{file}: undecided"),
            Some("draw") => write!(f, "{file}: drawn"),
            Some(side) => write!(f, "{file}: {side} won"),
        }?;
        write!(f, " after {ticks} ticks, crowns {blue}-{red}, {refused} refused, hash {hash}")?;
        self.replay.map_or(Ok(()), |verdict| write!(f, "; {verdict}"))
    }
}
