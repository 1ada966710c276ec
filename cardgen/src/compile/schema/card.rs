use super::{Figure, Offset, Reaction, figure};
use crate::rows::{CardKind, Rarity, Territory};

records! {
    /// A card.
    pub struct Card {
        /// Its number in deck links and the game's API.
        pub id: u32,
        pub kind: CardKind,
        pub elixir: Figure<0, 10>,
        pub rarity: Rarity,
        /// Where it may be played, if not where its kind usually may.
        pub territory: Option<Territory>,
        /// It is kept out of the opening hand.
        #[serde(default)]
        pub dealt_late: bool,
        /// The units that it puts down, in order.
        #[serde(default)]
        pub units: Vec<Squad>,
        /// A spell brings its units. They stand exactly on their points, and only contact moves them in their first tick.
        #[serde(default)]
        pub centred: bool,
        /// How two or more units stand.
        pub formation: Option<Formation>,
        /// How much longer each unit waits to deploy than the one before.
        #[serde(default)]
        pub stagger_ms: Figure<0, 1000>,
        #[serde(default)]
        pub reactions: Vec<Reaction>,
        /// It plays again the last card that its side played, for that card's elixir and its own. Its own evolution
        /// plays that card's evolution, if there is one.
        pub repeats_last: Option<Repeat>,
        /// What is played in its place when the player cannot afford it.
        pub fallback: Option<Fallback>,
        pub evolution: Option<Variant>,
        pub hero: Option<Variant>,
    }

    /// An evolution or a hero. What it leaves out is as its card has it.
    pub struct Variant {
        /// For an evolution, the plays of the base card before each of its own.
        pub cycles: Option<Figure<0, 10>>,
        /// The unit that takes the place of each of the card's.
        pub unit: Option<String>,
        pub units: Option<Vec<Squad>>,
        pub formation: Option<Formation>,
        pub reactions: Option<Vec<Reaction>>,
    }

    /// Units of one kind that a card puts down.
    pub struct Squad {
        pub unit: String,
        #[serde(default = "figure::<1, 30, 1>")]
        pub count: Figure<1, 30>,
        /// They take no place in the formation, and stand this far to the player's right and toward the enemy.
        pub apart_mt: Option<[Offset; 2]>,
    }

    /// How a card repeats another.
    pub struct Repeat {
        pub extra_levels: Figure<0, 4>,
    }

    /// A cheaper variant of a card.
    pub struct Fallback {
        pub elixir: Figure<0, 10>,
        pub unit: String,
    }

    /// How units stand around a point. It is mirrored on the player's own right half.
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
        /// Side by side, every second one further back.
        Line {
            width_mt: Figure<1, 16_000>,
            zigzag_mt: Figure<0, 2000>,
            /// The tiles at each side of the arena that its centre is kept off.
            #[serde(default)]
            margin_tiles: Figure<0, 8>,
            /// It needs a row that no building covers and no enemy tower guards, from side to side.
            #[serde(default)]
            whole_rows: bool,
        },
        /// At these offsets: to the player's right, and toward the enemy.
        Listed {
            offsets_mt: Vec<[Offset; 2]>,
            /// It is the same on both halves.
            #[serde(default)]
            unmirrored: bool,
        },
    }
}
