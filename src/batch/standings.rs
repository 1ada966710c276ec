//! What a tournament's matches came to.

use serde::Serialize;
use xxhash_rust::xxh64::Xxh64;

use super::{Extras, PairTallies, RuleFigures, Tally, Tournament, ratings};
use crate::decks::deck_items;

/// The result of a tournament, as plain data.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/cli.md has each key")]
pub struct Standings {
    pub matches: u64,
    pub seed: u64,
    pub level: u32,
    pub mode: String,
    /// In the order of entry.
    pub decks: Vec<DeckStanding>,
    /// Each deck's record against each other, and none against itself.
    pub matrix: Vec<Vec<Option<Record>>>,
    pub ticks: u64,
    pub overflows: u64,
    pub hash: String,
}

/// How one deck did against all the others.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct DeckStanding {
    pub name: String,
    pub cards: Vec<String>,
    #[serde(flatten)]
    pub extras: Extras,
    pub agent: String,
    /// On the Elo scale, with a mean of 1500.
    pub rating: i32,
    #[serde(flatten)]
    pub record: Record,
    /// Those of its agent, if that is a script.
    pub rules: Vec<RuleFigures>,
}

/// A deck's results in some matches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Record {
    pub matches: u64,
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    pub win_rate: f64,
    /// The 95% Wilson interval.
    pub win_rate_interval: [f64; 2],
}

impl Record {
    pub(super) fn of(tally: &Tally) -> Self {
        let Tally { matches, wins: [wins, losses], draws, .. } = *tally;
        Self { matches, wins, losses, draws, win_rate: tally.mean(wins), win_rate_interval: tally.interval(wins) }
    }
}

impl Standings {
    /// The standings after these matches of the tournament.
    pub fn of(tournament: &Tournament, PairTallies { pairs: by_pair, decks: by_deck }: &PairTallies) -> Self {
        let count = tournament.entrants.len();
        let (mut tallies, mut total) = (vec![vec![Tally::default(); count]; count], Tally::default());
        let mut hasher = Xxh64::new(0);
        for (pair, &[first, second]) in tournament.pairs.iter().enumerate() {
            let tally = by_pair.get(&pair).copied().unwrap_or_default();
            (tallies[first][second], tallies[second][first]) = (tally, tally.reversed());
            hasher.update(&tally.hash.to_le_bytes());
            total += tally;
        }
        let decks = tournament.entrants.iter().zip(&tallies).zip(ratings::fit(&tallies));
        let decks = decks.enumerate().map(|(place, (((name, contender), row), rating))| DeckStanding {
            name: name.clone(),
            cards: deck_items(&contender.deck, tournament.catalog),
            extras: contender.extras(tournament.catalog),
            agent: contender.agent_name.to_string(),
            rating: rating.round() as i32,
            record: Record::of(&row.iter().copied().sum()),
            rules: by_deck.get(&place).map(|totals| totals.rules.clone()).unwrap_or_default().figures(contender),
        });
        let records =
            |own: usize| (0..count).map(|other| (other != own).then(|| Record::of(&tallies[own][other]))).collect();
        Self {
            matches: total.matches,
            seed: tournament.terms.seed,
            level: tournament.terms.level,
            mode: tournament.catalog.mode_name(tournament.terms.mode).to_owned(),
            decks: decks.collect(),
            matrix: (0..count).map(records).collect(),
            ticks: total.ticks,
            overflows: total.overflows,
            hash: format!("{:016x}", hasher.digest()),
        }
    }

    /// The decks' places in [`Standings::decks`], from the highest rating down.
    pub fn ranking(&self) -> Vec<usize> {
        let mut places: Vec<_> = (0..self.decks.len()).collect();
        places.sort_by_key(|&place| std::cmp::Reverse(self.decks[place].rating));
        places
    }
}
