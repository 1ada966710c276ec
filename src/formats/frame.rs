//! The JSON lines that `run` prints.

use std::cmp::Ordering;
use std::fmt;

use serde::Serialize;

use super::{Divergence, Playback, Verdict};
use crate::cards::form_name;
use crate::{ARENA, Battle, CardId, Engine, Ms, Side, Tables, Tower, Unit};

/// A battle after some ticks. Pairs hold Blue's figure, and then Red's.
#[derive(Clone, Debug, Serialize)]
pub struct Frame<'a> {
    tick: i16,
    units: Vec<FrameUnit<'a>>,
    clock: String,
    overtime: bool,
    crowns: [u8; 2],
    elixir: [f64; 2],
    hands: [[Option<&'a str>; 4]; 2],
    next: [Option<&'a str>; 2],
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
    pub fn of(battle: &Battle, engine: &'a Engine) -> Self {
        let tables: &Tables = engine.tables();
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
        let (views, rules, now) =
            (Side::BOTH.map(|side| engine.view(battle, side)), battle.rules(tables), battle.tick());
        let overtime = now >= rules.regular_time;
        let left = (if overtime { rules.full_time } else { rules.regular_time } - now).0.max(0) as u32;
        let seconds = (left * Ms::TICK.0 as u32).div_ceil(1000);
        let name = |card: Option<_>| card.map(|card: CardId| &tables[tables[card].name]);
        Self {
            tick: now.0,
            units: units.collect(),
            clock: format!("{}:{:02}", seconds / 60, seconds % 60),
            overtime,
            crowns: Side::BOTH.map(|side| battle.crowns(side)),
            elixir: views.map(|view| (view.elixir().as_f64() * 1000.0).floor() / 1000.0),
            hands: views.map(|view| view.hand().map(name)),
            next: views.map(|view| name(view.next_card())),
        }
    }
}

/// How a scenario ended. It displays as a sentence.
#[derive(Clone, Debug, Serialize)]
pub struct RunResult {
    file: String,
    game: &'static str,
    ticks: i16,
    winner: Option<String>,
    crowns: [u8; 2],
    refused: usize,
    overflows: u32,
    hash: String,
    /// As they stood before any tiebreak, which drains them.
    towers: Towers,
    tiebreak: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<Verdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diverged: Option<Divergence>,
    /// A sandbox that ran out of time was no contest, so the sentence tells its state at full time.
    #[serde(skip)]
    crowns_of_idle_sandbox: Option<[u8; 2]>,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Towers {
    blue: TowerHp,
    red: TowerHp,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
struct TowerHp {
    king: i16,
    left: i16,
    right: i16,
}

/// Which of its side's crown towers a unit is.
pub(crate) fn tower_of(unit: Unit) -> Option<Tower> {
    unit.is_tower().then(|| match unit.position().x.cmp(&(ARENA.x / 2)) {
        Ordering::Less => Tower::Left,
        Ordering::Equal => Tower::King,
        Ordering::Greater => Tower::Right,
    })
}

impl TowerHp {
    fn of(battle: &Battle, side: Side) -> Self {
        let mut towers = Self::default();
        for unit in battle.units().filter(|unit| unit.side() == side) {
            *match tower_of(unit) {
                Some(Tower::King) => &mut towers.king,
                Some(Tower::Left) => &mut towers.left,
                Some(Tower::Right) => &mut towers.right,
                None => continue,
            } = unit.hp().0;
        }
        towers
    }
}

impl RunResult {
    /// Runs the scenario from this file to its end, and shows `show` every frame that is a multiple of `stride`.
    ///
    /// # Errors
    /// The first that `show` returns.
    pub fn of<E>(
        file: String,
        playback: &mut Playback,
        engine: &mut Engine,
        stride: Option<u32>,
        mut show: impl FnMut(&Frame) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut next_frame = stride.map(|stride| (playback.battle().tick().0 as u32).next_multiple_of(stride));
        let mut run_to = |playback: &mut Playback, engine: &mut Engine, last: u32| {
            while let Some(frame) = next_frame.filter(|&frame| frame <= last && playback.run_to(engine, frame, &mut ()))
            {
                show(&Frame::of(playback.battle(), engine))?;
                next_frame = stride.and_then(|stride| frame.checked_add(stride));
            }
            playback.run_to(engine, last, &mut ());
            Ok(())
        };
        let drain = playback.battle().rules(engine.tables()).tiebreak_drain;
        run_to(playback, engine, drain.0 as u32)?;
        let [blue, red] = Side::BOTH.map(|side| TowerHp::of(playback.battle(), side));
        let crowns_before_drain = Side::BOTH.map(|side| playback.battle().crowns(side));
        run_to(playback, engine, u32::MAX)?;

        let battle = playback.battle();
        let tiebreak = battle.tick() > drain && battle.outcome().is_some();
        let is_sandbox = engine.view(battle, Side::Blue).is_sandbox();
        Ok(Self {
            file,
            game: engine.tables().game(),
            ticks: battle.tick().0,
            winner: battle.outcome().map(|outcome| outcome.to_string()),
            crowns: Side::BOTH.map(|side| battle.crowns(side)),
            refused: playback.refused().len(),
            overflows: battle.overflows(),
            hash: format!("{:016x}", battle.hash()),
            towers: Towers { blue, red },
            tiebreak,
            replay: playback.verdict(),
            diverged: playback.verdict().and_then(Verdict::divergence),
            crowns_of_idle_sandbox: (tiebreak && is_sandbox).then_some(crowns_before_drain),
        })
    }
}

impl fmt::Display for TowerHp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "king {}, left {}, right {}", self.king, self.left, self.right)
    }
}

impl fmt::Display for RunResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { file, game, ticks, refused, hash, towers, .. } = self;
        let how = if self.tiebreak { " in the tiebreak" } else { "" };
        match self.winner.as_deref() {
            _ if self.crowns_of_idle_sandbox.is_some() => write!(f, "{file}: time ran out"),
            None => write!(f, "{file}: undecided"),
            Some("draw") => write!(f, "{file}: drawn{how}"),
            Some(side) => write!(f, "{file}: {side} won{how}"),
        }?;
        let [blue, red] = self.crowns_of_idle_sandbox.unwrap_or(self.crowns);
        write!(f, " after {ticks} ticks, crowns {blue}-{red}, {refused} refused, hash {hash}")?;
        write!(f, "; towers of blue: {}; of red: {}; game {game}", towers.blue, towers.red)?;
        self.replay.map_or(Ok(()), |verdict| write!(f, "; {verdict}"))
    }
}
