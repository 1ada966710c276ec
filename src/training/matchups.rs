//! Which of two decks the network does better with.

use serde::{Deserialize, Serialize};
use threecrown_network::sigmoid;

use crate::{Deck, Tables};

/// The most that one match moves a card's strength.
const STRENGTH_STEP: f32 = 0.001;
/// The same for its edge over one other card.
const EDGE_STEP: f32 = 0.0004;

/// A logistic regression of recent results on the cards of both decks, so that it has an opinion of decks that it has not met.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Matchups {
    /// By form of a card, in logits.
    strengths: Vec<f32>,
    /// By form, and then by the form that it meets.
    edges: Vec<f32>,
}

fn forms(deck: &Deck, tables: &Tables) -> [usize; Deck::SIZE] {
    deck.cards().map(|card| tables.in_form(card, deck.form(card)).unwrap_or(card).index())
}

impl Matchups {
    pub fn new(tables: &Tables) -> Self {
        let count =
            tables.cards().flat_map(|card| tables.variants(card)).map(|form| form.index() + 1).max().unwrap_or(0);
        Self { strengths: vec![0.0; count], edges: vec![0.0; count * count] }
    }

    pub fn fits(&self, tables: &Tables) -> bool {
        let new = Self::new(tables);
        (self.strengths.len(), self.edges.len()) == (new.strengths.len(), new.edges.len())
    }

    /// The logit of the chance that the first deck wins.
    pub fn odds(&self, own: &Deck, other: &Deck, tables: &Tables) -> f32 {
        let might = |own: &Deck, other: &Deck| -> f32 {
            let others = forms(other, tables);
            let edges =
                |form: usize| others.iter().map(|other| self.edges[form * self.strengths.len() + other]).sum::<f32>();
            forms(own, tables).into_iter().map(|form| self.strengths[form] + edges(form)).sum()
        };
        might(own, other) - might(other, own)
    }

    /// `score` is that of the first deck: 1 for a win, and a half for a draw.
    pub fn update(&mut self, own: &Deck, other: &Deck, score: f32, tables: &Tables) {
        let (surprise, count) = (score - sigmoid(self.odds(own, other, tables)), self.strengths.len());
        let others = forms(other, tables);
        for (form, facing) in forms(own, tables).into_iter().zip(others) {
            self.strengths[form] += STRENGTH_STEP * surprise;
            self.strengths[facing] -= STRENGTH_STEP * surprise;
            for other in others {
                self.edges[form * count + other] += EDGE_STEP * surprise;
            }
        }
    }

    /// The standard deviation of some decks' win rates against each other.
    pub fn spread(&self, decks: &[Deck], tables: &Tables) -> f64 {
        // A long list is sampled, since each deck meets each.
        const MOST: usize = 128;
        let decks: Vec<_> = decks.iter().step_by(decks.len().div_ceil(MOST)).collect();
        let mean = |of: &dyn Fn(&Deck) -> f64| decks.iter().map(|deck| of(deck)).sum::<f64>() / decks.len() as f64;
        mean(&|own| (mean(&|other| sigmoid(self.odds(own, other, tables)).into()) - 0.5).powi(2)).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Catalog;

    #[test]
    fn it_learns_that_three_decks_beat_each_other_in_a_ring() {
        let catalog = Catalog::built_in();
        let (tables, decks) =
            (catalog.tables(), ["Hog 2.6", "LavaLoon", "Splashyard"].map(|name| catalog.deck(name).unwrap()));
        let (mut matchups, ring) = (Matchups::new(tables), [(0, 1), (1, 2), (2, 0)]);
        for (number, (winner, loser)) in (0..4000).flat_map(|number| ring.map(|pair| (number, pair))) {
            matchups.update(&decks[winner], &decks[loser], f32::from(number % 4 > 0), tables);
        }
        for (winner, loser) in ring {
            assert!((sigmoid(matchups.odds(&decks[winner], &decks[loser], tables)) - 0.75).abs() < 0.01);
        }
        assert!(matchups.spread(&decks, tables) < 0.005);
        // Each of two meets itself half the time.
        assert!((matchups.spread(&decks[..2], tables) - 0.125).abs() < 0.005);
    }
}
