//! Where each episode's decks come from.

use super::Player;
use crate::{Deck, Dice, SetupError, Tables};

/// Where a side's deck comes from in each episode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decks {
    /// An even draw from these. A list of one is a fixed deck.
    Listed(Vec<Deck>),
    /// A script's own deck, and for any other player an even draw from these.
    OwnOr(Vec<Deck>),
    /// Eight cards drawn evenly, with as many evolutions and heroes as the special slots take, and any tower troop.
    Random,
    /// Eight cards drawn evenly, in their base forms, with the usual towers.
    RandomBase,
}

impl Decks {
    pub(super) fn draw(&self, player: Option<&Player>, tables: &Tables, dice: &mut Dice) -> Result<Deck, SetupError> {
        if let (Self::OwnOr(_), Some(Player::Agent(kind))) = (self, player)
            && let Some(script) = kind.script()
        {
            return Ok(script.deck().deck);
        }
        match self {
            Self::Listed(decks) | Self::OwnOr(decks) => Ok(decks[dice.below(decks.len() as u32) as usize]),
            Self::Random => Ok(Deck::random(tables, dice)?.with_random_forms(tables, dice)),
            Self::RandomBase => Deck::random(tables, dice),
        }
    }
}
