//! Advice on a position, and the answers to a card.

use std::fmt;

use super::table::Column::{Number, Text};
use super::table::Table;
use crate::advice::{Advice, Candidate};
use crate::cards::with_form;
use crate::search::{Counter, Counters};

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { tick, side, game, mode, seconds, legal, tried, ranking, .. } = self;
        writeln!(
            f,
            "{side} at tick {tick}, {mode} mode: {tried} of {legal} legal commands tried, {seconds} s ahead\n"
        )?;
        let mut table = Table::new([Text(""), Number("gain"), Number("dealt"), Number("taken"), Number("trade")]);
        for candidate @ Candidate { gain, tower_damage_dealt, tower_damage_taken, elixir_trade, .. } in ranking {
            let (dealt, taken) = (tower_damage_dealt.to_string(), tower_damage_taken.to_string());
            table.row([candidate.describe(), format!("{gain:+.1}"), dealt, taken, format!("{elixir_trade:+.1}")]);
        }
        write!(
            f,
            "{table}\n\nGain is over waiting, in elixir. Dealt and taken are tower hit points. Trade is in elixir.\n\
             The game version is {game}."
        )
    }
}

impl fmt::Display for Counters {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { game, attacker, form, tower_troop, x, y, unanswered_damage: damage, counters } = self;
        let attacker = with_form(attacker, *form);
        writeln!(f, "Red's {attacker} at {x}, {y} deals {damage} damage to towers if left to the {tower_troop}\n")?;
        let mut table = Table::new(
            [Text("answer")].into_iter().chain(["cost", "at", "after", "damage", "trade", "left"].map(Number)),
        );
        for Counter { card, form, pressed, elixir, x, y, delay, damage, trade, left, .. } in counters {
            let card = with_form(card, *form) + if *pressed { " + button" } else { "" };
            let (at, after) = (format!("{x:.1}, {y:4.1}"), format!("{delay:.1} s"));
            table.row([
                card,
                elixir.to_string(),
                at,
                after,
                damage.to_string(),
                format!("{trade:+.1}"),
                format!("{left:.1}"),
            ]);
        }
        write!(
            f,
            "{table}\n\nDamage is what Blue's towers still take. The trade and what is left of the answer are in elixir.\n\
             The game version is {game}."
        )
    }
}
