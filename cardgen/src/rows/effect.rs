use super::Query;
use crate::{Hp, Mt, Name, ReactionId, Span, StatusKind, Ticks};

choices! {
    /// How a projectile flies.
    pub enum Flight {
        /// To its target, wherever that goes.
        Homing,
        /// To the point that it was aimed at.
        Lobbed,
    }
}

rows! {
    /// What a hit does to each victim.
    pub struct Impact {
        /// How far it knocks troops back.
        pub push: Mt,
        /// Its damage.
        pub damage: Hp,
        /// The share of the damage that a crown tower takes.
        pub tower_percent: i16,
        /// The status that it lands, if any.
        pub status: StatusKind,
        /// How long that status lasts.
        pub status_time: Ticks,
    }

    /// A kind of shot or flying spell.
    pub struct ProjectileRow {
        /// Its step each tick.
        pub speed: Mt,
        /// Whom it reaches on arrival.
        pub victims: Query,
        /// What it does to them.
        pub impact: Impact,
        /// Its name.
        pub name: Name,
        /// What else it does.
        pub reactions: Span<ReactionId>,
        /// How it flies.
        pub flight: Flight,
        /// Unused.
        pub spare: u16,
    }

    /// A kind of area: a thing with a place and reactions, but no body.
    pub struct AreaRow {
        /// Its name.
        pub name: Name,
        /// What it does, and when.
        pub reactions: Span<ReactionId>,
        /// Its age at its last update.
        pub last_age: Ticks,
    }

    /// A kind of status.
    pub struct StatusRow {
        /// Its name.
        pub name: Name,
        /// Whether its carrier neither targets, attacks nor walks.
        pub stuns: bool,
        /// Unused.
        pub spare: u8,
    }
}

impl Impact {
    /// Does nothing.
    pub const HARMLESS: Self = Self {
        push: Mt::ZERO,
        damage: Hp::ZERO,
        tower_percent: 100,
        status: StatusKind::NONE,
        status_time: Ticks::ZERO,
    };
}
