//! Which rule of a script gave each command.

use std::collections::BTreeMap;

use crate::matches::TimedCommand;
use crate::rows::CardFlags;
use crate::{Command, Event, Side, Tables, Ticks, What};

/// For the plays that have one, the rule that made it: see [`Agent::last_rule`](crate::agents::Agent::last_rule).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlayRules(BTreeMap<(u32, Side), Vec<(Command, String)>>);

impl PlayRules {
    pub fn of(commands: &[TimedCommand]) -> Self {
        let mut rules = Self::default();
        for TimedCommand { tick, side, command, rule, .. } in commands {
            let Some(rule) = rule else { continue };
            rules.0.entry((*tick, *side)).or_default().push((*command, rule.replace(char::is_control, " ")));
        }
        rules
    }

    /// The rule that led to a play or a press, in a battle with this command delay.
    pub fn of_event(&self, event: &Event, delay: Ticks, tables: &Tables) -> Option<&str> {
        let is_press = match event.what {
            What::Played { .. } => false,
            What::Pressed { .. } => true,
            _ => return None,
        };
        let (source, tick) = (event.source?, u32::try_from((event.tick - delay).0).ok()?);
        let given = self.0.get(&(tick, source.side()))?.iter();
        let given = given.filter(|(command, _)| matches!(command, Command::Press { .. }) == is_press);
        // A repeated play goes by the name of its original.
        let own = given.clone().find(|(command, _)| Some(tables.base(command.card())) == source.card());
        let repeats =
            |(command, _): &&(Command, String)| tables[command.card()].flags.contains(CardFlags::REPEATS_LAST);
        own.or_else(|| given.into_iter().find(repeats)).map(|(_, rule)| rule.as_str())
    }
}
