//! The answers to a push, and what kills what.

use std::fmt;

use super::Document;
use super::table::Column::{Hits, Number, Text};
use super::table::Table;
use crate::cards::with_form;
use crate::search::{Counter, Counters, Hitter, Kills, TimedPlay, Victim};

/// The most columns of hits in one table.
const WIDEST: usize = 8;

impl Counters {
    /// It as a table.
    pub fn document(&self) -> Document {
        let Self { game, tower_troop, push, unanswered_damage: damage, counters, .. } = self;
        let plays: Vec<_> = push
            .iter()
            .map(|TimedPlay { card, form, x, y, .. }| format!("{} at {x}, {y}", with_form(card, *form)))
            .collect();
        let verb = if plays.len() == 1 { "deals" } else { "deal" };
        let title =
            format!("Red's {} {verb} {damage} damage to towers if left to the {tower_troop}", plays.join(" and "));

        let figures = ["cost", "at", "after", "damage", "trade", "left"].map(Number);
        let has_pairs = counters.iter().any(|counter| counter.then.is_some());
        let mut table =
            Table::new([Text("answer")].into_iter().chain(figures).chain(has_pairs.then_some(Text("then"))));
        for Counter { card, form, pressed, elixir, x, y, delay, then, damage, trade, left, .. } in counters {
            let second = then.iter().map(|second| format!(" + {}", with_form(&second.card, second.form)));
            let cards = with_form(card, *form) + &second.collect::<String>() + if *pressed { " + button" } else { "" };
            let then = then.as_ref().map(|TimedPlay { x, y, delay, .. }| format!("at {x}, {y} after {delay:.1} s"));
            let play = [cards, elixir.to_string(), format!("{x:.1}, {y:4.1}"), format!("{delay:.1} s")];
            table.row(
                play.into_iter().chain([damage.to_string(), format!("{trade:+.1}"), format!("{left:.1}")]).chain(then),
            );
        }
        let key = "Damage is what Blue's towers still take. The trade and what is left of the answer are in elixir.";
        Document::new("counters", title).section("", table).notes([key.into(), format!("The game version is {game}.")])
    }
}

impl Kills {
    /// It as tables. The longer of its two lists runs down them.
    pub fn document(&self) -> Document {
        let Self { game, level, enemy_level, victims, hitters } = self;
        let victim = |Victim { unit, hp, shield, .. }: &Victim| {
            (unit.clone(), if *shield > 0 { format!("{hp} + {shield}") } else { hp.to_string() })
        };
        let hitter = |Hitter { card, form, unit, damage, varies, .. }: &Hitter| {
            (
                unit.clone().unwrap_or_else(|| with_form(card, *form)),
                format!("{}{damage}", if *varies { "*" } else { "" }),
            )
        };
        let (victim_names, hitter_names): (Vec<_>, Vec<_>) =
            (victims.iter().map(victim).collect(), hitters.iter().map(hitter).collect());
        let is_by_victim = victims.len() >= hitters.len();
        let (rows, columns, corner) = if is_by_victim {
            (victim_names, hitter_names, [Text("victim"), Number("hp")])
        } else {
            (hitter_names, victim_names, [Text("hitter"), Number("damage")])
        };
        let headings: Vec<_> = columns.iter().map(|(name, figure)| format!("{name}\n{figure}")).collect();
        let hits = |row: usize, column: usize| {
            let hits = if is_by_victim { hitters[column].hits[row] } else { hitters[row].hits[column] };
            hits.map_or_else(|| "-".into(), |hits| hits.to_string())
        };

        let mut document = Document::new(
            "kills",
            format!("The casts or hits at level {level} that kill a unit at level {enemy_level}"),
        );
        for (part, headings) in headings.chunks(WIDEST).enumerate() {
            let mut table = Table::new(corner.into_iter().chain(headings.iter().map(|heading| Hits(heading.as_str()))));
            for (row, (name, figure)) in rows.iter().enumerate() {
                let counts = (0..headings.len()).map(|column| hits(row, part * WIDEST + column));
                table.row([name.clone(), figure.clone()].into_iter().chain(counts));
            }
            document = document.section("", table);
        }
        let varies = hitters.iter().any(|hitter| hitter.varies);
        let notes = [
            Some("A victim is alone, and stays in a spell for as long as that lasts. A shield follows the +.".into()),
            varies.then(|| "* It has other hits too, as with a charge, a ramp or several shots at once.".into()),
            Some(format!("The game version is {game}.")),
        ];
        document.notes(notes.into_iter().flatten())
    }
}

impl fmt::Display for Counters {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.document().fmt(f)
    }
}

impl fmt::Display for Kills {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.document().fmt(f)
    }
}
