use crate::{MemberId, Name, Point, ReactionId, Span, Ticks, UnitKind};

choices! {
    /// What a card is, which decides where it may be played.
    pub enum CardKind {
        /// Played on the player's territory.
        Troop,
        /// Played on the player's half, where its footprint fits.
        Building,
        /// Played anywhere.
        Spell,
    }

    /// A card's rarity. It changes no figure.
    #[allow(missing_docs)]
    pub enum Rarity {
        Common,
        Rare,
        Epic,
        Legendary,
        Champion,
    }
}

rows! {
    /// A card.
    pub struct CardRow {
        /// Its number in deck links and the game's API.
        pub game_id: u32,
        /// Its English name in the game.
        pub name: Name,
        /// The units that it puts down, in order of creation.
        pub members: Span<MemberId>,
        /// What else a play does.
        pub reactions: Span<ReactionId>,
        /// Its cost in whole elixir.
        pub elixir: u16,
        /// Troop, building or spell.
        pub kind: CardKind,
        /// Its rarity.
        pub rarity: Rarity,
        /// Unused.
        pub spare: u16,
    }

    /// One of the units that a card puts down.
    pub struct Member {
        /// Its place for a play on the player's own left half, `+y` being toward the enemy.
        pub offset: Point,
        /// Its kind.
        pub unit: UnitKind,
        /// How long it waits before it starts to deploy.
        pub wait: Ticks,
    }
}
