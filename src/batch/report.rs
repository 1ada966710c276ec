//! What a batch's matches came to.

use serde::Serialize;

use super::{Batch, CardTally, Margin, RuleFigures, Statistics};
use crate::decks::{deck_items, tower_troop_name};

/// The result of a batch, as plain data. Blue is the first contender, whichever seat it had.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/cli.md has each key")]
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
    pub seed: u64,
    pub level: u32,
    pub mode: String,
    pub cards: Vec<CardFigures>,
    pub blue_rules: Vec<RuleFigures>,
    pub red_rules: Vec<RuleFigures>,
    pub best: Option<Landmark>,
    pub median: Option<Landmark>,
    pub worst: Option<Landmark>,
    pub overflows: u64,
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
    /// Its number, for [`Batch::replay`].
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
        let (catalog, [blue, red]) = (batch.catalog, &batch.contenders);
        let landmark = |(number, margin)| Landmark { number, seed: batch.battle_seed(number), margin };
        let figures = [("blue", blue), ("red", red)].into_iter().zip(cards).flat_map(|((deck, contender), tallies)| {
            let names = contender.deck.cards().map(|card| catalog.name_in_form(card, contender.deck.form(card)));
            names.into_iter().zip(*tallies).map(move |(card, tally)| CardFigures { deck, card, tally })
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
            blue_deck: deck_items(&blue.deck, catalog),
            red_deck: deck_items(&red.deck, catalog),
            blue_tower_troop: tower_troop_name(&blue.deck, catalog).to_owned(),
            red_tower_troop: tower_troop_name(&red.deck, catalog).to_owned(),
            blue_agent: blue.agent_name.to_string(),
            red_agent: red.agent_name.to_string(),
            seed: batch.terms.seed,
            level: batch.terms.level,
            mode: catalog.mode_name(batch.terms.mode).to_owned(),
            cards: figures.collect(),
            blue_rules: rules[0].figures(blue),
            red_rules: rules[1].figures(red),
            best: margins.best().map(landmark),
            median: margins.median().map(landmark),
            worst: margins.worst().map(landmark),
            overflows: tally.overflows,
            hash: format!("{:016x}", tally.hash),
        }
    }
}
