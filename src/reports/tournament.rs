//! The standings of a tournament.

use std::fmt;

use super::sentences::{hardly_played_note, interval, percent, with_specials, write_rules};
use super::table::Column::{Number, Text};
use super::table::Table;
use crate::batch::{DeckStanding, Record, Standings};

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}\n", self.ranking_table())?;
        writeln!(
            f,
            "The row's wins against the column in percent, over their 95% interval:\n{}\n",
            self.matrix_table()
        )?;
        for DeckStanding { name, record, rules, .. } in &self.decks {
            write_rules(f, &format!("rule for {name}"), rules, record.matches)?;
        }
        let only_agent = self
            .decks
            .first()
            .map(|deck| &deck.agent)
            .filter(|&agent| self.decks.iter().all(|deck| deck.agent == *agent));
        let agents = only_agent.map_or_else(|| "these agents".to_owned(), |agent| format!("the agent {agent}"));
        writeln!(f, "This holds for {agents}; people may do otherwise.")?;
        self.hardly_played_note().iter().try_for_each(|note| writeln!(f, "{note}"))?;
        self.conditions.fmt(f)
    }
}

impl Standings {
    /// The sentence that names any cards that were hardly played.
    pub fn hardly_played_note(&self) -> Option<String> {
        hardly_played_note(self.decks.iter().map(|deck| (&*deck.name, &deck.hardly_played)))
    }

    fn ranking_table(&self) -> Table {
        let mut table =
            Table::new([Number(""), Number("rating"), Number("wins"), Number("95% interval"), Text("deck")]);
        for (rank, place) in (1_usize..).zip(self.ranking()) {
            let DeckStanding { name, extras, rating, record, .. } = &self.decks[place];
            let (rate, bounds) = (percent(record.win_rate), interval(record.win_rate_interval));
            table.row([rank.to_string(), rating.to_string(), rate, bounds, with_specials(name, extras)]);
        }
        table
    }

    fn matrix_table(&self) -> Table {
        let ranking = self.ranking();
        let ranks: Vec<_> = (1..=ranking.len()).map(|rank| rank.to_string()).collect();
        let mut table = Table::new(
            [Number("")].into_iter().chain(ranks.iter().map(|rank| Number(rank.as_str()))).chain([Text("")]),
        );
        let whole = |share: f64| format!("{:.0}", 100.0 * share);
        for (rank, &own) in ranks.iter().zip(&ranking) {
            let played = || ranking.iter().map(|&other| self.matrix[own][other].filter(|record| record.matches > 0));
            let cell = |record: Option<Record>| {
                let figures = |record: Record| {
                    format!("{}\n{}", whole(record.win_rate), record.win_rate_interval.map(whole).join("-"))
                };
                record.map_or_else(|| "-\n-".to_owned(), figures)
            };
            table.row([rank.clone()].into_iter().chain(played().map(cell)).chain([self.decks[own].name.clone()]));
        }
        table
    }
}
