//! What a batch's matches came to.

use serde::Serialize;

use super::{Batch, CardTally, Conditions, Extras, Job, Margin, RuleFigures, Statistics};
use crate::decks::DeckSource;

/// The result of a batch, as plain data. Blue is the first contender, whichever seat it had.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/batches.md has each key")]
pub struct Report {
    pub matches: u64,
    pub blue_wins: u64,
    pub red_wins: u64,
    pub draws: u64,
    pub blue_win_rate: f64,
    pub red_win_rate: f64,
    pub blue_win_rate_interval: [f64; 2],
    pub red_win_rate_interval: [f64; 2],
    pub crowns: [u64; 2],
    pub ticks: u64,
    pub blue_deck: Vec<String>,
    pub red_deck: Vec<String>,
    pub blue_tower_troop: String,
    pub red_tower_troop: String,
    pub blue_agent: String,
    pub red_agent: String,
    #[serde(flatten)]
    pub conditions: Conditions,
    pub cards: Vec<CardFigures>,
    pub blue_hardly_played: Vec<String>,
    pub red_hardly_played: Vec<String>,
    pub blue_rules: Vec<RuleFigures>,
    pub red_rules: Vec<RuleFigures>,
    pub best: Option<Landmark>,
    pub median: Option<Landmark>,
    pub worst: Option<Landmark>,
    pub overflows: u64,
    pub refused_actions: u64,
    pub hash: String,
}

/// One card's totals over a batch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct CardFigures {
    /// `blue` or `red`.
    pub deck: &'static str,
    /// Its name.
    pub card: String,
    /// The totals.
    #[serde(flatten)]
    pub tally: CardTally,
}

/// A match worth watching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Landmark {
    /// Its number, for [`Job::replay`].
    pub number: u64,
    /// Its battle's seed.
    pub seed: u64,
    /// How far the first contender won it by.
    #[serde(flatten)]
    pub margin: Margin,
}

impl Report {
    /// The report on these matches of the batch.
    pub fn of(batch: &Batch, Statistics { tally, cards, margins, rules }: &Statistics) -> Self {
        let (catalog, [blue, red]) = (batch.plan.catalog, &batch.contenders);
        let decks = batch.decks_as_played();
        let landmark = |(number, margin)| Landmark { number, seed: batch.pairing(number, 0).battle_seed(), margin };
        let figures = [("blue", blue), ("red", red)].into_iter().zip(cards).flat_map(|((deck, contender), tallies)| {
            tallies.named(&contender.decks, catalog).into_iter().map(move |(card, tally)| CardFigures {
                deck,
                card,
                tally,
            })
        });
        Self {
            matches: tally.matches,
            blue_wins: tally.wins[0],
            red_wins: tally.wins[1],
            draws: tally.draws,
            blue_win_rate: tally.mean(tally.wins[0]),
            red_win_rate: tally.mean(tally.wins[1]),
            blue_win_rate_interval: tally.interval(tally.wins[0]),
            red_win_rate_interval: tally.interval(tally.wins[1]),
            crowns: tally.crowns,
            ticks: tally.ticks,
            blue_deck: decks[0].items(catalog),
            red_deck: decks[1].items(catalog),
            blue_tower_troop: Extras::of(&decks[0], catalog).tower_troop,
            red_tower_troop: Extras::of(&decks[1], catalog).tower_troop,
            blue_agent: blue.agent_name.to_string(),
            red_agent: red.agent_name.to_string(),
            conditions: Conditions::of(&batch.plan),
            cards: figures.collect(),
            blue_hardly_played: cards[0].hardly_played(&decks[0], tally.matches, catalog),
            red_hardly_played: cards[1].hardly_played(&decks[1], tally.matches, catalog),
            blue_rules: rules[0].figures(blue),
            red_rules: rules[1].figures(red),
            best: margins.best().map(landmark),
            median: margins.median().map(landmark),
            worst: margins.worst().map(landmark),
            overflows: tally.overflows,
            refused_actions: tally.refused_actions,
            hash: format!("{:016x}", tally.hash),
        }
    }
}

impl Batch<'_> {
    /// Two fixed decks with the levels that they meet at, or else the sources as given.
    fn decks_as_played(&self) -> [DeckSource; 2] {
        let [first, second] = self.contenders.each_ref().map(|contender| &contender.decks);
        let fixed = first.against(second).fixed().zip(second.against(first).fixed());
        let levelled = fixed.and_then(|(&first, &second)| self.plan.settings.levels.apply([first, second]).ok());
        levelled.map_or_else(|| [first.clone(), second.clone()], |decks| decks.map(Into::into))
    }
}
