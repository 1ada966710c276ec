//! Entries as sentences.

use std::fmt::{self, Display, Formatter};

use super::{Entry, Fact, Link, Party};
use crate::cards::with_form;
use crate::{Outcome, Ticks};

/// Entries in order of `seq`. It displays them by tick and phase, each under its cause. A cause that is of an earlier
/// tick, or is not among them, is mentioned in brackets.
#[derive(Clone, Copy, Debug)]
pub struct Story<'a>(pub &'a [Entry<'a>]);

impl Display for Story<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.chunk_by(|a, b| a.tick == b.tick).try_for_each(|entries| write_tick(f, entries))
    }
}

fn write_tick(f: &mut Formatter, entries: &[Entry]) -> fmt::Result {
    writeln!(f, "tick {} ({:.2} s)", entries[0].tick, Ticks(entries[0].tick).seconds())?;
    // Last first, so that they come off the stack in order.
    let (mut stack, mut effects) = (Vec::new(), vec![Vec::new(); entries.len()]);
    for (index, entry) in entries.iter().enumerate().rev() {
        match entry.cause.as_ref().and_then(|cause| entries.binary_search_by_key(&cause.seq, |other| other.seq).ok()) {
            Some(cause) => effects[cause].push(index),
            None => stack.push((index, 0)),
        }
    }
    let mut last_phase = None;
    while let Some((index, depth)) = stack.pop() {
        let entry = &entries[index];
        let is_new_phase = last_phase.replace(entry.phase) != Some(entry.phase);
        let phase = if is_new_phase { entry.phase.to_string() } else { String::new() };
        write!(f, "  {phase:15}{:indent$}{entry}", "", indent = 2 * depth)?;
        match &entry.cause {
            Some(cause) if depth == 0 => writeln!(f, "  [{cause}]"),
            _ => writeln!(f),
        }?;
        stack.extend(effects[index].iter().map(|&effect| (effect, depth + 1)));
    }
    Ok(())
}

fn named(party: Option<Party>) -> String {
    party.map_or_else(|| "nothing".to_owned(), |party| party.to_string())
}

impl Display for Entry<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (source, target) = (named(self.source), named(self.target));
        let other = self.source.filter(|_| self.source != self.target);
        let by = |word: &str| other.map(|other| format!(" {word} {other}")).unwrap_or_default();
        let rule = self.rule.as_ref().map(|rule| format!(", by {rule}")).unwrap_or_default();
        match &self.fact {
            Fact::Played { at, elixir } => write!(f, "{source} is played at {at:?} for {elixir} elixir{rule}"),
            Fact::Pressed { elixir } => write!(f, "{source} has its button pressed for {elixir} elixir{rule}"),
            Fact::Paid { side, elixir } => write!(f, "{side} gains {elixir} elixir{}", by("from")),
            Fact::Refused { side, card, form, at, reason } => {
                let what = at.map_or_else(|| "button".to_owned(), |at| format!("at {at:?}"));
                write!(f, "{side} {} {what} is refused: {reason}", with_form(card, *form))
            }
            Fact::Spawned { at, hp, shield: 0 } => write!(f, "{target} spawns at {at:?} with {hp} hp"),
            Fact::Spawned { at, hp, shield } => write!(f, "{target} spawns at {at:?} with {hp} hp and {shield} shield"),
            Fact::Woke => write!(f, "{target} wakes"),
            Fact::Transformed { into } => write!(f, "{target} becomes {into}"),
            Fact::Began { feat } if self.target.is_some() => write!(f, "{source} begins: {feat}, at {target}"),
            Fact::Began { feat } => write!(f, "{source} begins: {feat}"),
            Fact::Targeted if self.target.is_some() => write!(f, "{source} targets {target}"),
            Fact::Targeted => write!(f, "{source} loses its target"),
            Fact::Moved { to } => write!(f, "{source} moves to {to:?}"),
            Fact::Attacked => write!(f, "{source} attacks {target}"),
            Fact::Launched { from, aim } => write!(f, "{target} is launched from {from:?} toward {aim:?}"),
            Fact::Arrived { at } => write!(f, "{source} arrives at {at:?}"),
            Fact::Appeared { at } => write!(f, "{target} appears at {at:?}"),
            Fact::Damaged { amount, left } => write!(f, "{target} loses {amount} hp{}, {left} left", by("to")),
            Fact::Healed { amount, left } => write!(f, "{target} gains {amount} hp{}, now {left}", by("from")),
            Fact::ShieldHit { amount, left: 0 } => write!(f, "{target} loses its last {amount} shield{}", by("to")),
            Fact::ShieldHit { amount, left } => write!(f, "{target} loses {amount} shield{}, {left} left", by("to")),
            Fact::Shielded { shield } => write!(f, "{target} gains a shield of {shield}"),
            Fact::Promoted { level } => write!(f, "{target} rises to level {level}"),
            Fact::Demoted { level } => write!(f, "{target} falls to level {level}"),
            Fact::Parried => write!(f, "{target} parries a hit{}", by("from")),
            Fact::Pushed { toward } => write!(f, "{target} is pushed toward {toward:?}"),
            Fact::Afflicted { status, until: Some(until) } => write!(f, "{target} has {status} until tick {until}"),
            Fact::Afflicted { status, until: None } => write!(f, "{target} has {status}"),
            Fact::Recovered { status } => write!(f, "{target} no longer has {status}"),
            Fact::Died => write!(f, "{target} dies"),
            Fact::Removed => write!(f, "{target} leaves the board"),
            Fact::Crowned { side, crowns } => write!(f, "{side} takes crown {crowns}"),
            Fact::Ended { winner: Outcome::Won(side) } => write!(f, "{side} wins"),
            Fact::Ended { winner: Outcome::Draw } => write!(f, "the match is drawn"),
            Fact::Other { details } => write!(f, "{details}, by {source}, to {target}"),
        }
    }
}

impl Display for Link<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Some(subject) = self.subject else { return write!(f, "tick {}", self.tick) };
        write!(f, "tick {}: {} #{} ", self.tick, subject.title(), subject.id)?;
        match self.fact {
            Fact::Played { .. } => write!(f, "was played"),
            Fact::Pressed { .. } => write!(f, "had its button pressed"),
            Fact::Spawned { .. } => write!(f, "spawned"),
            Fact::Began { feat } => write!(f, "began: {feat}"),
            Fact::Afflicted { status, .. } => write!(f, "got {status}"),
            Fact::Damaged { .. } | Fact::ShieldHit { .. } => write!(f, "was hurt"),
            Fact::Parried => write!(f, "parried"),
            Fact::Attacked => write!(f, "attacked"),
            Fact::Launched { .. } => write!(f, "was launched"),
            Fact::Arrived { .. } => write!(f, "arrived"),
            Fact::Appeared { .. } => write!(f, "appeared"),
            Fact::Died => write!(f, "died"),
            _ => write!(f, "acted"),
        }
    }
}
