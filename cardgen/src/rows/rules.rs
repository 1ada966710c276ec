use crate::{Ms, Name, PaceId, Span, Ticks};

/// The highest level that a card or tower may be given.
pub const TOP_LEVEL: u8 = 16;
/// Entries in a level scale. Those past [`TOP_LEVEL`] serve effects that add levels.
pub const SCALE_LEVELS: usize = 20;
/// The units in which elixir is counted.
pub const ONE_ELIXIR: i32 = 28_000;

choices! {
    /// A scale by which hit points or damage grow with level.
    #[derive(Default)]
    pub enum Scale {
        /// Every card.
        #[default]
        Card,
        /// A Princess Tower's hit points, and the damage of both kinds of tower.
        Tower,
        /// The King Tower's hit points.
        King,
    }
}

flags! {
    /// The ways in which an older version of the game differs from today's, besides its figures.
    pub struct Quirks: u32 {
        /// Units target and attack in turn, oldest first, and each hit lands at once.
        const INSTANT_HITS = 1;
        /// A troop keeps its route through a knockback.
        const KNOCKBACK_KEEPS_ROUTE = 1 << 1;
        /// A stunned troop still steers round what is ahead.
        const STUNNED_TROOPS_STEER = 1 << 2;
    }
}

rows! {
    /// The figures of a mode.
    pub struct MatchRow {
        /// Each side's elixir at the start, in units of [`ONE_ELIXIR`].
        pub starting_elixir: i32,
        /// The most elixir that a side can hold.
        pub elixir_cap: i32,
        /// The older rules that hold.
        pub quirks: Quirks,
        /// For each [`Scale`], the percentage at each level from 1.
        pub scales: [[i16; SCALE_LEVELS]; 3],
        /// The mode's name.
        pub name: Name,
        /// The stretches of the match, in order.
        pub paces: Span<PaceId>,
        /// The first tick on which a card may be played.
        pub lockout: Ticks,
        /// The length of regular time.
        pub regular_time: Ticks,
        /// The first tick after overtime.
        pub full_time: Ticks,
        /// From the first harm to a King until it is awake.
        pub king_waking: Ticks,
        /// From a command until it runs, unless the set-up says otherwise.
        pub command_delay: Ticks,
        /// The tick on which the tiebreak clears the board.
        pub tiebreak_clearing: Ticks,
        /// The first tick on which the tiebreak drains the towers.
        pub tiebreak_drain: Ticks,
        /// The tick that ends a tiebreak between equal towers.
        pub tiebreak_draw: Ticks,
        /// Pairs of the weakest tower's least hit points and the drain a tick, highest first.
        pub tiebreak_losses: [[i16; 2]; 5],
    }

    /// A stretch of the match with one elixir rate.
    pub struct Pace {
        /// Elixir gained a tick, in units of [`ONE_ELIXIR`].
        pub income: i32,
        /// Its first tick.
        pub from: Ticks,
        /// The least time between two cards entering a hand.
        pub refill: Ms,
    }
}

impl MatchRow {
    /// The percentage by which level 1 figures grow at `level`.
    #[inline]
    pub fn percent(&self, scale: Scale, level: u8) -> i16 {
        self.scales[scale as usize][usize::from(level).clamp(1, SCALE_LEVELS) - 1]
    }
}
