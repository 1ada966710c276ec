//! How often each rule of a script acted.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::Contender;
use crate::script::Script;

/// One rule's totals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleTally {
    /// The times that it acted: played, pressed, waited or marked.
    pub times: u64,
    /// The matches in which it did.
    pub matches: u64,
}

/// The totals of an agent's rules, in their order. An agent without rules has none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RuleTallies(pub Vec<RuleTally>);

/// A rule of a script, with its totals.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RuleFigures {
    /// The line on which it begins.
    pub line: usize,
    /// Its text.
    pub rule: String,
    /// The totals.
    #[serde(flatten)]
    pub tally: RuleTally,
}

impl RuleTallies {
    /// Those of one match, from an agent's [counts](crate::agents::Agent::rule_counts).
    pub fn of(counts: &[u32]) -> Self {
        Self(counts.iter().map(|&times| RuleTally { times: times.into(), matches: (times > 0).into() }).collect())
    }

    /// Each rule of a contender's script, with its totals.
    pub(super) fn figures(&self, contender: &Contender) -> Vec<RuleFigures> {
        let tallies = self.0.iter().copied().chain(std::iter::repeat(RuleTally::default()));
        let rules = contender.player.script().into_iter().flat_map(Script::rules).zip(tallies);
        rules.map(|(rule, tally)| RuleFigures { line: rule.line, rule: rule.text.clone(), tally }).collect()
    }
}

impl AddAssign for RuleTallies {
    fn add_assign(&mut self, other: Self) {
        self.0.resize(self.0.len().max(other.0.len()), RuleTally::default());
        for (own, theirs) in self.0.iter_mut().zip(other.0) {
            own.times += theirs.times;
            own.matches += theirs.matches;
        }
    }
}
