use crate::{CardId, MemberId, Mt, Name, Point, ReactionId, Span, Ticks, UnitKind};

choices! {
    /// What a card is.
    #[allow(missing_docs)]
    pub enum CardKind {
        Troop,
        Building,
        Spell,
    }

    /// The form in which a card is played.
    #[derive(Default, Hash)]
    pub enum Form {
        /// The card as it is.
        #[default]
        Base,
        /// Its evolution, which a deck gets every few plays.
        Evolution,
        /// Its hero, which has a button.
        Hero,
    }

    /// Where a card may be played. Only spells may be played on no-deploy ground and on buildings.
    pub enum Territory {
        /// On land that no enemy tower guards.
        #[cfg_attr(feature = "compile", serde(alias = "own_half"))]
        Unguarded,
        /// Anywhere but on water.
        Land,
        /// Anywhere in the arena.
        Anywhere,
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

flags! {
    /// How a card is dealt and played.
    pub struct CardFlags: u16 {
        /// It is kept out of the opening hand.
        const DEALT_LATE = 1;
        /// It plays again the last card that its side played.
        const REPEATS_LAST = 1 << 1;
        /// Its formation is the same on both halves.
        const UNMIRRORED = 1 << 2;
        /// It needs a row of tiles that is open from side to side.
        const WHOLE_ROWS = 1 << 3;
        /// A spell brings its units, which stand exactly on their points and are left out of their first tick.
        const CENTRED = 1 << 4;
    }
}

rows! {
    /// A card, or a variant of one.
    pub struct CardRow {
        /// Its number in deck links and the game's API.
        pub game_id: u32,
        /// How far from the arena's sides it is kept.
        pub margin: Mt,
        /// Its English name in the game.
        pub name: Name,
        /// The units that it puts down, in order of creation.
        pub members: Span<MemberId>,
        /// What else a play does.
        pub reactions: Span<ReactionId>,
        /// Its cost in whole elixir, which a card that repeats another adds to that one's.
        pub elixir: u16,
        /// The levels that it adds to a card that it repeats.
        pub extra_levels: u16,
        /// The variant that is played when the player cannot afford this.
        pub fallback: CardId,
        /// The card that it is a variant of.
        pub variant_of: CardId,
        /// Its variant as an evolution.
        pub evolution: CardId,
        /// Its variant as a hero.
        pub hero: CardId,
        /// The plays of the base card before each of an evolution.
        pub cycles: u16,
        /// The kind of unit with a button that it leads to.
        pub button_holder: UnitKind,
        /// The form that it is.
        pub form: Form,
        pub(crate) padding: u16,
        /// Troop, building or spell.
        pub kind: CardKind,
        /// Where it may be played.
        pub territory: Territory,
        /// Its rarity.
        pub rarity: Rarity,
        /// How it is dealt and played.
        pub flags: CardFlags,
    }

    /// One of the units of a formation.
    pub struct Member {
        /// Its place for a play on the player's own left half, `+y` being toward the enemy.
        pub offset: Point,
        /// Its kind.
        pub unit: UnitKind,
        /// How long it waits before it starts to deploy.
        pub wait: Ticks,
    }
}

impl Form {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Base, Self::Evolution, Self::Hero];
}
