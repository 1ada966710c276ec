//! The rules that begin with `never`.

use super::turn::{Attempt, Turn};
use crate::Command;
use crate::script::program::Action;
use crate::tactics::Place;

impl Turn<'_> {
    /// Whether no ban above a place among the rules forbids a command. One that does is counted.
    pub fn allows(&mut self, rule: usize, command: Command, counts: &mut [u32]) -> bool {
        let program = self.program;
        let card = self.parts.deck.deck.place_of(command.card()).map(|place| (command.card(), place as u8));
        let at = if let Command::Play { at, .. } = command { Some(Place::of(at, self.view.side())) } else { None };
        let attempt = Attempt { card, at, lane: at.map(Place::lane), ..Attempt::default() };
        let ban = program.bans.iter().take_while(|&&ban| ban < rule).map(|&ban| &program.rules[ban]).find(|ban| {
            let names_it = match ban.action {
                Action::NeverPlay(cards) => at.and(card).is_some_and(|(_, place)| cards >> place & 1 != 0),
                Action::NeverPress(card) => command == Command::Press { card },
                _ => false,
            };
            names_it && self.holds(ban.guard, &attempt) && self.holds(ban.test, &attempt)
        });
        ban.inspect(|ban| counts[ban.number] += 1).is_none()
    }
}
