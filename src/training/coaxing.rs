//! Bonuses for the cards and buttons that the network shuns.
//!
//! A card that is played badly is soon not played at all, and then nothing more is learnt about it. A bonus on each of its
//! plays keeps it in use, at the moments and on the tiles that the network thinks least bad. It fades before the end.

use serde::{Deserialize, Serialize};

use crate::learned::Move;
use crate::{CardId, Deck, Tables};

/// A card's bonus grows while it is played less often than this in a match.
const PLAYS: f32 = 2.5;
/// A button's grows while it follows a smaller share of its card's plays.
const PRESSES_A_PLAY: f32 = 0.5;
/// The most that one match moves a bonus.
const STEP: f32 = 0.001;

/// By card: the bonus for a play, and for a press.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Coaxing(Vec<[f32; 2]>);

impl Coaxing {
    pub fn new(tables: &Tables) -> Self {
        Self(vec![[0.0; 2]; tables.cards().map(|card| card.index() + 1).max().unwrap_or(0)])
    }

    pub fn fits(&self, tables: &Tables) -> bool {
        self.0.len() == Self::new(tables).0.len()
    }

    pub fn bonus(&self, option: Move) -> f32 {
        match option {
            Move::ShortWait | Move::LongWait => 0.0,
            Move::Play(card, _) => self.0[card.index()][0],
            Move::Press(card) => self.0[card.index()][1],
        }
    }

    /// Learns from one side's moves in a whole match.
    pub fn update(&mut self, deck: &Deck, moves: &[Move], most: f32, tables: &Tables) {
        let has_button = |card: CardId| {
            tables.in_form(card, deck.form(card)).is_some_and(|form| tables[form].button_holder.get().is_some())
        };
        for card in deck.cards() {
            let plays =
                moves.iter().filter(|option| matches!(option, Move::Play(played, _) if *played == card)).count() as f32;
            let presses = moves.iter().filter(|&&option| option == Move::Press(card)).count() as f32;
            let shortfalls = [PLAYS - plays, if has_button(card) { PRESSES_A_PLAY * plays - presses } else { 0.0 }];
            for (bonus, shortfall) in self.0[card.index()].iter_mut().zip(shortfalls) {
                *bonus = (*bonus + STEP * (shortfall / PLAYS).max(-1.0)).clamp(0.0, most);
            }
        }
    }

    /// The cards that have a bonus for a play or a press of at least this.
    pub fn above(&self, least: f32, tables: &Tables) -> impl Iterator<Item = (CardId, bool)> {
        let cards = tables.cards().flat_map(|card| [(card, false), (card, true)]);
        cards.filter(move |&(card, is_press)| self.0[card.index()][usize::from(is_press)] >= least)
    }
}
