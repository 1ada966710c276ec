//! The best changes to a deck.

use std::fmt;

use super::Document;
use super::sentences::{counted, grouped, hardly_played_note, interval, overflow_warning, percent, points};
use super::table::Column::{Link, Number, Text};
use super::table::Table;
use crate::cards::with_form;
use crate::improve::{Effect, Gain, Improvement, Round, Trial, Upgrade, WorstMatchup};

impl Improvement {
    /// It as tables.
    pub fn document(&self) -> Document {
        let Self { first, later_rounds, upgrades, agent, opponents, conditions, matches, .. } = self;
        let (Trial { deck, record, .. }, field) = (&first.own, counted(*opponents as u64, "opponent"));
        let (rate, bounds) = (percent(record.win_rate), interval(record.win_rate_interval));
        let mut document =
            Document::new("improve", format!("{} wins {rate} ({bounds}) against {field}", deck.join(", ")));

        let mut table = Table::new([Text("card"), Number("to level"), Number("gain"), Number("95% interval")]);
        for Upgrade { card, level, gain } in upgrades {
            table.row([card.clone(), level.to_string()].into_iter().chain(gain.cells()));
        }
        document = document.section("The best upgrades", table);
        for (number, round) in (1..).zip([first].into_iter().chain(later_rounds)) {
            let title = |what: &str| if number == 1 { what.to_owned() } else { format!("{what}, in round {number}") };
            document = document.section(title("The best swaps"), round.swaps());
            document = document.section(title("The best evolutions, heroes and tower troops"), round.forms());
        }
        let best = (!later_rounds.is_empty())
            .then(|| format!("After these rounds the deck is {}.", self.best_deck.join(", ")));
        let finalists =
            first.swaps.iter().map(|swap| (format!("with {}", swap.into), &swap.effect.trial.hardly_played));
        let shunned: Vec<_> = [("as it is".into(), &first.own.hardly_played)].into_iter().chain(finalists).collect();
        let notes = [
            best,
            Some(format!(
                "Gains are in points of the win rate, on seeds that had no part in the choice. It played {} matches.",
                grouped(*matches)
            )),
            Some(format!("This holds for the agent {agent}; people may do otherwise.")),
            hardly_played_note(shunned.iter().map(|(deck, cards)| (deck.as_str(), *cards))),
            overflow_warning(self.overflows).map(|warning| format!("In these matches, {warning}.")),
            (!self.complete).then(|| "It was stopped before its last round.".into()),
        ];
        let remarks = self.remarks.iter().map(|remark| format!("Note on {remark}."));
        let last = format!("{conditions} The seed is {}.", conditions.seed);
        document
            .section("The worst matchups", first.worst_matchups())
            .notes(notes.into_iter().flatten().chain(remarks).chain([last]))
    }
}

impl Round {
    fn swaps(&self) -> Table {
        let changes =
            self.swaps.iter().map(|swap| ([swap.out.clone(), with_form(&swap.into, swap.form)], &swap.effect));
        changes_table(["out", "in"], changes)
    }

    fn forms(&self) -> Table {
        let changes = self.forms.iter().map(|outfit| {
            let forms = outfit.extras.specials.iter().filter(|&special| *special != outfit.extras.tower_troop);
            ([forms.cloned().collect::<Vec<_>>().join(", "), outfit.extras.tower_troop.clone()], &outfit.effect)
        });
        changes_table(["forms", "tower troop"], changes)
    }

    fn worst_matchups(&self) -> Table {
        let mut table = Table::new([Text("opponent"), Number("wins"), Number("95% interval")]);
        for WorstMatchup { name, record } in &self.worst_matchups {
            table.row([name.clone(), percent(record.win_rate), interval(record.win_rate_interval)]);
        }
        table
    }
}

fn changes_table<'a>(what: [&str; 2], changes: impl Iterator<Item = ([String; 2], &'a Effect)>) -> Table {
    let figures = [Number("gain"), Number("95% interval"), Number("wins"), Link("")];
    let mut table = Table::new([Number(""), Text(what[0]), Text(what[1])].into_iter().chain(figures));
    for (rank, (what, Effect { gain, trial })) in (1..).zip(changes) {
        let last = [percent(trial.record.win_rate), trial.link.clone().unwrap_or_default()];
        table.row([format!("{rank}")].into_iter().chain(what).chain(gain.cells()).chain(last));
    }
    table
}

impl Gain {
    fn cells(self) -> [String; 2] {
        points(self.gain, self.gain_interval)
    }
}

impl fmt::Display for Improvement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.document().fmt(f)
    }
}
