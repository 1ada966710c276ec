//! The result of a batch between two contenders.

use std::fmt;

use super::sentences::{grouped, hardly_played_note, interval, percent, write_rules};
use super::table::Column::{Number, Text};
use super::table::Table;
use crate::Ticks;
use crate::batch::{CardFigures, Landmark, Report};

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { blue_agent, red_agent, conditions, .. } = self;
        writeln!(f, "{}\n\n{}\n", self.results(), self.card_figures())?;
        write_rules(f, &format!("rule of {blue_agent} (blue)"), &self.blue_rules, self.matches)?;
        write_rules(f, &format!("rule of {red_agent} (red)"), &self.red_rules, self.matches)?;
        writeln!(f, "{}\n", self.landmarks())?;
        writeln!(f, "This holds for the agents {blue_agent} (blue) and {red_agent} (red); people may do otherwise.")?;
        self.hardly_played_note().iter().try_for_each(|note| writeln!(f, "{note}"))?;
        write!(f, "{conditions}\nA mean match lasted {:.0} s.", self.mean(self.ticks) * Ticks::ONE.seconds())
    }
}

impl Report {
    /// The sentence that names any cards that were hardly played.
    pub fn hardly_played_note(&self) -> Option<String> {
        hardly_played_note([("blue", &self.blue_hardly_played), ("red", &self.red_hardly_played)])
    }

    fn mean(&self, total: u64) -> f64 {
        total as f64 / self.matches.max(1) as f64
    }

    fn results(&self) -> Table {
        let mut table = Table::new([
            Text(""),
            Number("wins"),
            Number("rate"),
            Number("95% interval"),
            Number("crowns"),
            Text("deck"),
        ]);
        for (label, wins, bounds, crowns, deck) in [
            ("blue", self.blue_wins, self.blue_win_rate_interval, self.crowns[0], &self.blue_deck),
            ("red", self.red_wins, self.red_win_rate_interval, self.crowns[1], &self.red_deck),
        ] {
            let crowns = format!("{:.2}", self.mean(crowns));
            table.row([
                label.into(),
                grouped(wins),
                percent(self.mean(wins)),
                interval(bounds),
                crowns,
                deck.join(", "),
            ]);
        }
        table.row(["draws".into(), grouped(self.draws), percent(self.mean(self.draws))]);
        table
    }

    fn card_figures(&self) -> Table {
        let mut table = Table::new([
            Text("in a mean match"),
            Number("plays"),
            Number("elixir"),
            Number("damage"),
            Number("tower damage"),
        ]);
        for CardFigures { deck, card, tally } in &self.cards {
            let figures = [(tally.plays, 1), (tally.elixir, 1), (tally.damage, 0), (tally.tower_damage, 0)];
            let figures = figures.map(|(total, decimals)| format!("{:.decimals$}", self.mean(total)));
            table.row([format!("{deck:5} {card}")].into_iter().chain(figures));
        }
        table
    }

    fn landmarks(&self) -> Table {
        let mut table =
            Table::new([Text("for blue"), Number("--replay"), Number("crowns"), Number("tower hp"), Text("seed")]);
        for (label, landmark) in [("best", self.best), ("median", self.median), ("worst", self.worst)] {
            let Some(Landmark { number, seed, margin }) = landmark else { continue };
            let (crowns, hp) = (format!("{:+}", margin.crown_lead), format!("{:+}", margin.tower_hp_lead));
            table.row([label.into(), number.to_string(), crowns, hp, seed.to_string()]);
        }
        table
    }
}
