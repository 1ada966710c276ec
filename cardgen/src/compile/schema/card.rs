use super::{Clock, Figure, Reaction};
use crate::rows::{CardKind, Rarity};

records! {
    /// A card.
    pub struct Card {
        /// Its number in deck links and the game's API.
        pub id: u32,
        pub kind: CardKind,
        pub elixir: Figure<0, 10>,
        pub rarity: Rarity,
        /// The units that it puts down, in order.
        #[serde(default)]
        pub units: Vec<Squad>,
        /// How two or more units stand.
        pub formation: Option<Formation>,
        /// How much longer each unit waits to deploy than the one before.
        #[serde(default)]
        pub stagger_ms: Clock,
        #[serde(default)]
        pub reactions: Vec<Reaction>,
    }

    /// Units of one kind that a card puts down.
    pub struct Squad {
        pub unit: String,
        #[serde(default = "one")]
        pub count: Figure<1, 30>,
    }

    /// How a card's units stand around its point.
    pub enum Formation {
        /// Evenly on a ring. Two kinds of unit take the front and the back half.
        Ring {
            /// Half the distance between neighbours, roughly.
            spacing_mt: Figure<1, 4000>,
            #[serde(default)]
            turn_deg: Figure<0, 359>,
        },
        /// On a ring whose radius changes from one unit to the next.
        Scatter { spacing_mt: Figure<1, 1000> },
    }
}

fn one() -> Figure<1, 30> {
    Figure(1)
}
