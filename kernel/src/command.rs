//! What a player can ask for, and why it may be refused.

use threecrown_cardgen::rows::TOP_LEVEL;
use threecrown_cardgen::{CardId, Point};

use crate::Side;

/// What a player can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Command {
    /// Plays a card.
    Play {
        /// The card. A deck decides its form; a sandbox also takes [`Tables::in_form`](crate::Tables::in_form).
        card: CardId,
        /// The point tapped.
        at: Point,
    },
    /// Presses the button of the side's newest copy of a champion or hero.
    Press {
        /// Its card.
        card: CardId,
    },
}

/// Why the rules refuse a command. A refused command changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum Refusal {
    #[error("no card may be played in the opening seconds")]
    Lockout,
    #[error("the match is over")]
    MatchOver,
    #[error("the card is not in the hand")]
    NotInHand,
    #[error("there is no earlier card to repeat")]
    NothingToRepeat,
    #[error("no unit of that card is on the board with a button to press")]
    NoButton,
    #[error("the button is not ready yet")]
    ButtonCoolingDown,
    #[error("there is no enemy for the button to act on")]
    NoPick,
    #[error("the card is already waiting to be played")]
    AlreadyWaiting,
    #[error("there is not enough elixir")]
    NotEnoughElixir,
    #[error("the point is outside the arena")]
    OutOfArena,
    #[error("the point is on water")]
    Water,
    #[error("nothing may be put down there")]
    NoDeploy,
    #[error("the point is outside the player's territory")]
    OutOfTerritory,
    #[error("there is no room near that point")]
    Occupied,
    #[error("only a sandbox's play has a level of its own, from 1 to {TOP_LEVEL}")]
    Level,
}

/// A command that was accepted when it was handed over, and refused when its turn came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refused {
    /// Who gave it.
    pub side: Side,
    /// The command.
    pub command: Command,
    /// Why.
    pub refusal: Refusal,
}

impl Command {
    /// The card that is played, or whose button is pressed.
    pub fn card(self) -> CardId {
        match self {
            Self::Play { card, .. } | Self::Press { card } => card,
        }
    }
}
