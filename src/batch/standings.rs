//! What a tournament's matches came to.

use serde::Serialize;
use xxhash_rust::xxh64::Xxh64;

use super::{Conditions, Extras, PairTallies, RuleFigures, Tally, Tournament, ratings};

/// The result of a tournament, as plain data.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/batches.md has each key")]
pub struct Standings {
    pub matches: u64,
    #[serde(flatten)]
    pub conditions: Conditions,
    /// In the order of entry.
    pub decks: Vec<DeckStanding>,
    /// Each deck's record against each other, and none against itself.
    pub matrix: Vec<Vec<Option<Record>>>,
    /// The seed of each pair's matches, in the shape of the matrix.
    pub seeds: Vec<Vec<Option<u64>>>,
    pub ticks: u64,
    pub overflows: u64,
    pub refused_actions: u64,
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
    /// Its cards that were played less than once in two matches.
    pub hardly_played: Vec<String>,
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
    pub(crate) fn of(tally: &Tally) -> Self {
        let Tally { matches, wins: [wins, losses], draws, .. } = *tally;
        Self { matches, wins, losses, draws, win_rate: tally.mean(wins), win_rate_interval: tally.interval(wins) }
    }
}

impl Standings {
    /// The standings after these matches of the tournament.
    pub fn of(tournament: &Tournament, PairTallies { pairs: by_pair, decks: by_deck }: &PairTallies) -> Self {
        let count = tournament.entrants.len();
        let (mut tallies, mut total) = (vec![vec![Tally::default(); count]; count], Tally::default());
        let (mut seeds, mut hasher) = (vec![vec![None; count]; count], Xxh64::new(0));
        for (pair, &[first, second]) in tournament.pairs.iter().enumerate() {
            let tally = by_pair.get(&pair).copied().unwrap_or_default();
            (tallies[first][second], tallies[second][first]) = (tally, tally.reversed());
            (seeds[first][second], seeds[second][first]) =
                (Some(tournament.seed_of(pair)), Some(tournament.seed_of(pair)));
            hasher.update(&tally.hash.to_le_bytes());
            total += tally;
        }
        let decks = tournament.entrants.iter().zip(&tallies).zip(ratings::fit(&tallies));
        let decks = decks.enumerate().map(|(place, (((name, contender), row), rating))| DeckStanding {
            name: name.clone(),
            cards: contender.decks.items(tournament.plan.catalog),
            extras: Extras::of(&contender.decks, tournament.plan.catalog),
            agent: contender.agent_name.to_string(),
            rating: rating.round() as i32,
            record: Record::of(&row.iter().copied().sum()),
            hardly_played: by_deck.get(&place).map_or_else(Vec::new, |totals| {
                totals.cards.hardly_played(&contender.decks, totals.matches, tournament.plan.catalog)
            }),
            rules: by_deck.get(&place).map(|totals| totals.rules.clone()).unwrap_or_default().figures(contender),
        });
        let records =
            |own: usize| (0..count).map(|other| (other != own).then(|| Record::of(&tallies[own][other]))).collect();
        Self {
            matches: total.matches,
            conditions: Conditions { swapped_seats: true, ..Conditions::of(&tournament.plan) },
            decks: decks.collect(),
            matrix: (0..count).map(records).collect(),
            seeds,
            ticks: total.ticks,
            overflows: total.overflows,
            refused_actions: total.refused_actions,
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
