//! Playing a compiled script.

mod bans;
mod facts;
mod memory;
mod spots;
mod turn;
mod units;

use memory::Memory;
use turn::Turn;

use super::Script;
use crate::learned::Learned;
use crate::matches::Agent;
use crate::{Command, Ticks, View};

/// A [`Script`] playing one match. A clone goes on exactly as the original would, so it forks with a battle.
#[derive(Clone, Debug)]
pub struct Scripted {
    script: Script,
    memory: Memory,
    fallback: Option<Learned>,
    /// Whether it plays a fork for `odds`, and so leaves out the rules that have any.
    is_rollout: bool,
    /// How often each listed rule has acted.
    counts: Vec<u32>,
    /// The listed rule that gave the last command.
    last_rule: Option<usize>,
}

impl Scripted {
    pub(super) fn new(script: Script, seed: u64) -> Self {
        let (counts, fallback) =
            (vec![0; script.rules().len()], script.0.fallback.as_ref().map(|agent| agent.reseeded(seed)));
        Self { script, memory: Memory::new(seed), fallback, is_rollout: false, counts, last_rule: None }
    }

    #[inline(never)]
    fn look(&mut self, view: &View) -> Option<Command> {
        let parts = &*self.script.0;
        assert_eq!(view.tables().digest(), parts.card_data, "the script was compiled for other card data");
        if !self.memory.look(view, &parts.program) {
            return None;
        }
        self.memory.is_holding = false;
        if self.memory.push.is_none() && self.memory.options(view, parts).rules == 0 {
            self.memory.end_decision(view.tick());
            return None;
        }
        let counts = &mut self.counts;
        let act = Turn::with(view, &self.script, &mut self.memory, self.is_rollout, |turn| turn.decide(counts));
        self.memory.end_decision(view.tick());
        let (rule, command) = act?;
        self.last_rule = Some(rule);
        Some(command)
    }

    /// Lets `learned` decide among the commands that no rule forbids.
    #[inline(never)]
    fn fall_back(&mut self, view: &View) -> Option<Command> {
        let Self { script, memory, fallback, is_rollout, counts, .. } = self;
        let agent = fallback.as_mut().filter(|agent| agent.idle_until() <= view.tick() && !memory.is_holding)?;
        let program = &script.0.program;
        let command = agent.decide_within(view, |command| {
            program.bans.is_empty()
                || Turn::with(view, script, memory, *is_rollout, |turn| {
                    turn.allows(program.rules.len(), command, counts)
                })
        })?;
        memory.note_command(view, &script.0, command, None);
        self.last_rule = program.fallback;
        counts[program.fallback?] += 1;
        Some(command)
    }
}

impl Agent for Scripted {
    #[inline]
    fn decide(&mut self, view: &View) -> Option<Command> {
        let by_rule = if view.tick() < self.memory.next_look { None } else { self.look(view) };
        if by_rule.is_none() && self.fallback.is_some() { self.fall_back(view) } else { by_rule }
    }

    fn idle_until(&self) -> Ticks {
        let fallback = self.fallback.as_ref().filter(|_| !self.memory.is_holding);
        fallback.map_or(self.memory.next_look, |agent| agent.idle_until().min(self.memory.next_look))
    }

    fn last_rule(&self) -> Option<String> {
        let listing = &self.script.rules()[self.last_rule?];
        Some(format!("{}:{}: {}", self.script.short_name(), listing.line, listing.text))
    }

    fn rule_counts(&self) -> &[u32] {
        &self.counts
    }
}
