//! What players saw, did and earned, for imitation and offline learning.

use super::{Action, Layout, Observations, Rewards};
use crate::{BySide, Command, Ticks, View};

/// Rows of what a player saw, did and earned. One player's match is a run of rows that ends in a terminated one.
///
/// A step in which the player gave no command has one row, a wait, seen at the step's start. Otherwise each command has
/// a row, seen on its own tick, so that every action is legal in its observation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trajectories {
    /// What the player saw.
    pub observations: Observations,
    /// The [number](Action::number) of what it did.
    pub actions: Vec<i64>,
    /// What it earned from then until its next row.
    pub rewards: Vec<f32>,
    /// Whether this is its last row of the match.
    pub terminated: Vec<bool>,
    /// The match's number.
    pub matches: Vec<u64>,
    /// The player's place in the order of entry.
    pub contenders: Vec<u16>,
    /// The tick of the observation.
    pub ticks: Vec<i16>,
}

impl Trajectories {
    /// Adds other rows after these.
    pub fn append(&mut self, others: &Self) {
        self.observations.append(&others.observations);
        self.actions.extend(&others.actions);
        self.rewards.extend(&others.rewards);
        self.terminated.extend(&others.terminated);
        self.matches.extend(&others.matches);
        self.contenders.extend(&others.contenders);
        self.ticks.extend(&others.ticks);
    }
}

struct Row {
    seen: Observations,
    action: Action,
    tick: Ticks,
    earned: f64,
}

/// Keeps one player's rows of one match.
pub(super) struct Diary {
    layout: Layout,
    ticks_per_step: u32,
    rewards: Rewards,
    full_hp: BySide<i32>,
    rows: Vec<Row>,
}

impl Diary {
    pub fn new(layout: Layout, ticks_per_step: u32, rewards: Rewards, full_hp: BySide<i32>) -> Self {
        Self { layout, ticks_per_step, rewards, full_hp, rows: Vec::new() }
    }

    /// Takes note of what the player hands over before a tick.
    pub fn note(&mut self, view: &View, command: Option<Command>) {
        let action =
            command.filter(|&command| view.check(command).is_ok()).and_then(|command| Action::of(command, view));
        let tick = view.tick();
        if !(tick.0 as u32).is_multiple_of(self.ticks_per_step) {
            if action.is_none() {
                return;
            }
            self.rows.pop_if(|row| row.action == Action::Wait);
        }
        let earned = if self.rows.is_empty() { 0.0 } else { self.rewards.earned(view, self.full_hp) };
        let seen = Observations::of(view, self.layout);
        self.rows.push(Row { seen, action: action.unwrap_or_default(), tick, earned });
    }

    pub fn close(self, end: &View, number: u64, contender: usize) -> Trajectories {
        let (rows, count) = (&self.rows, self.rows.len());
        let later = rows.iter().skip(1).map(|row| row.earned).chain([self.rewards.earned(end, self.full_hp)]);
        let mut observations = Observations::default();
        for row in rows {
            observations.append(&row.seen);
        }
        Trajectories {
            observations,
            actions: rows.iter().map(|row| row.action.number() as i64).collect(),
            rewards: rows.iter().zip(later).map(|(row, later)| (later - row.earned) as f32).collect(),
            terminated: (1..=count).map(|place| place == count).collect(),
            matches: vec![number; count],
            contenders: vec![contender as u16; count],
            ticks: rows.iter().map(|row| row.tick.0).collect(),
        }
    }
}
