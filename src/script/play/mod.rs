//! Playing a compiled script.

mod facts;
mod memory;
mod spots;
mod turn;
mod units;

use memory::Memory;
use turn::Turn;

use super::Script;
use crate::matches::Agent;
use crate::{Command, Ticks, View};

/// A [`Script`] playing one match. A clone goes on exactly as the original would, so it forks with a battle.
#[derive(Clone, Debug)]
pub struct Scripted {
    script: Script,
    memory: Memory,
    /// Whether it plays a fork for `odds`, and so leaves out the rules that have any.
    is_rollout: bool,
    /// How often each listed rule has acted.
    counts: Vec<u32>,
    /// The listed rule that gave the last command.
    last_rule: Option<usize>,
}

impl Scripted {
    pub(super) fn new(script: Script, seed: u64) -> Self {
        let counts = vec![0; script.rules().len()];
        Self { script, memory: Memory::new(seed), is_rollout: false, counts, last_rule: None }
    }

    #[inline(never)]
    fn look(&mut self, view: &View) -> Option<Command> {
        let parts = &*self.script.0;
        assert_eq!(view.tables().digest(), parts.card_data, "the script was compiled for other card data");
        if !self.memory.look(view, parts.program.think) {
            return None;
        }
        if self.memory.push.is_none() && self.memory.options(view, parts).rules == 0 {
            self.memory.end_decision();
            return None;
        }
        let counts = &mut self.counts;
        let act = Turn::with(view, &self.script, &mut self.memory, self.is_rollout, |turn| {
            turn.decide(|rule| counts[rule] += 1)
        });
        self.memory.end_decision();
        let (rule, command) = act?;
        self.last_rule = Some(rule);
        Some(command)
    }
}

impl Agent for Scripted {
    #[inline]
    fn decide(&mut self, view: &View) -> Option<Command> {
        if view.tick() < self.memory.next_look { None } else { self.look(view) }
    }

    fn idle_until(&self) -> Ticks {
        self.memory.next_look
    }

    fn last_rule(&self) -> Option<String> {
        let listing = &self.script.rules()[self.last_rule?];
        Some(format!("{}:{}: {}", self.script.short_name(), listing.line, listing.text))
    }

    fn rule_counts(&self) -> &[u32] {
        &self.counts
    }
}
