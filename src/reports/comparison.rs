//! The result of a comparison.

use std::fmt;

use super::Document;
use super::sentences::{grouped, hardly_played_note, interval, percent, points, rules_table, with_specials};
use super::table::Column::{Number, Text};
use super::table::Table;
use crate::batch::{Compared, Contrast, Difference, Matchup};

impl fmt::Display for Contrast {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.document().fmt(f)
    }
}

impl Contrast {
    /// It as tables.
    pub fn document(&self) -> Document {
        let mut document = Document::new("compare", format!("A is {}, and B is {}", self.a.name, self.b.name));
        for (label, Compared { agent, rules, .. }) in [("A", &self.a), ("B", &self.b)] {
            document = document.section("", rules_table(&format!("rule of {agent} ({label})"), rules, self.matches));
        }
        let Difference { difference_interval: [low, high], only_a_wins, only_b_wins, .. } = self.difference;
        let conclusion = match (low > 0.0, high < 0.0) {
            (true, _) => "A is better against these opponents",
            (_, true) => "B is better against these opponents",
            _ => "These matches cannot tell A from B",
        };
        let [only_a, only_b] = [only_a_wins, only_b_wins].map(grouped);
        let conclusion = format!("{conclusion}: on the same seeds, A alone won {only_a} and B alone won {only_b}.");
        let shunned = hardly_played_note([("A", &self.a.hardly_played), ("B", &self.b.hardly_played)]);
        let notes = [conclusion].into_iter().chain(shunned).chain([self.conditions.to_string()]);
        document.section("", self.matchups()).section("", self.totals()).notes(notes)
    }

    fn matchups(&self) -> Table {
        let figures = ["matches", "A wins", "B wins", "A - B", "95% interval"].map(Number);
        let mut table = Table::new(figures.into_iter().chain([Text("opponent")]));
        for Matchup { name, agent, extras, a, b, difference, .. } in
            self.opponents.iter().filter(|one| one.a.matches > 0)
        {
            let ([gap, bounds], player) = (
                points(difference.difference, difference.difference_interval),
                if name == agent { String::new() } else { format!(" ({agent})") },
            );
            let opponent = with_specials(&format!("{name}{player}"), extras);
            table.row([a.matches.to_string(), percent(a.win_rate), percent(b.win_rate), gap, bounds, opponent]);
        }
        table
    }

    fn totals(&self) -> Table {
        let mut table = Table::new([Text(""), Number("wins"), Number("rate"), Number("95% interval"), Text("")]);
        for (label, Compared { agent, extras, record, .. }) in [("A", &self.a), ("B", &self.b)] {
            let (rate, bounds) = (percent(record.win_rate), interval(record.win_rate_interval));
            table.row([label.into(), grouped(record.wins), rate, bounds, with_specials(agent, extras)]);
        }
        let [gap, bounds] = points(self.difference.difference, self.difference.difference_interval);
        table.row(["A - B".into(), String::new(), gap, bounds, "points".into()]);
        table
    }
}
