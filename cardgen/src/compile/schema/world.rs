use super::{Clock, Duration, Figure};

records! {
    /// The arena. Only the quarter of low `x` and `y` is written; the rest is its mirror image.
    pub struct Arena {
        pub water: Vec<Patch>,
        pub road: Vec<Patch>,
        /// Ground where nothing may be put down.
        pub no_deploy: Vec<Patch>,
        /// The ground under the King Tower.
        pub king_block: Patch,
        pub king: Site,
        pub princess: Site,
        /// The units that a side can choose in place of the `princess` site's.
        #[serde(default)]
        pub tower_troops: Vec<TowerTroop>,
        pub route_prices: Prices,
    }

    /// A unit that can man a side's Princess Towers.
    pub struct TowerTroop {
        /// Its number in deck links and the game's API.
        pub id: u32,
        pub unit: String,
    }

    /// A rectangle, whose edges are multiples of 500.
    pub struct Patch {
        pub x_mt: [Figure<0, 9000>; 2],
        pub y_mt: [Figure<0, 16_000>; 2],
    }

    /// Where a crown tower stands.
    pub struct Site {
        /// What frames call it.
        pub name: String,
        pub unit: String,
        pub x_mt: Figure<2500, 9000>,
        pub y_mt: Figure<2500, 13_000>,
        /// The width and depth of the rectangle in which it keeps the enemy from playing troops.
        pub guards_mt: [Figure<0, 32_000>; 2],
        /// The side of the square of tiles that it covers, if that does not follow from its radius.
        pub footprint_tiles: Option<Figure<1, 8>>,
    }

    /// What a route pays to enter a cell.
    pub struct Prices {
        pub road: Figure<5, 50>,
        pub ground: Figure<5, 50>,
        /// Water, for a troop that jumps or hovers.
        pub crossing: Figure<5, 50>,
        /// Water for other troops, and the box of a building.
        pub obstacle: Figure<5, 50>,
    }

    /// The figures of a mode. The standard one is written whole, and the others are `like` it.
    pub struct Mode {
        pub starting_elixir: Figure<0, 100>,
        pub elixir_cap: Figure<1, 100>,
        pub paces: Vec<Pace>,
        /// No card may be played before this.
        pub lockout_ms: Duration,
        pub regular_time_ms: Figure<0, 300_000>,
        pub overtime_ms: Figure<0, 300_000>,
        pub king_waking_ms: Clock,
        pub command_delay_ms: Clock,
        pub tiebreak: Tiebreak,
        pub level_scales: LevelScales,
        #[serde(default)]
        pub quirks: Quirks,
    }

    /// The ways in which an older version of the game differs from today's, besides its figures.
    #[derive(Default)]
    #[allow(clippy::struct_excessive_bools)]
    pub struct Quirks {
        /// Units target and attack in turn, oldest first, and each hit lands at once.
        #[serde(default)]
        pub instant_hits: bool,
        /// A troop keeps its route through a knockback.
        #[serde(default)]
        pub knockback_keeps_route: bool,
        /// A stunned troop still steers round what is ahead.
        #[serde(default)]
        pub stunned_troops_steer: bool,
    }

    /// A stretch of the match with one elixir rate.
    pub struct Pace {
        pub from_ms: Duration,
        /// The time in which a side gains ten elixir.
        pub ten_elixir_ms: Figure<500, 600_000>,
        /// The least time between two cards entering a hand.
        pub refill_ms: Clock,
    }

    /// How a match that is level after overtime is settled. Times count from the end of overtime.
    pub struct Tiebreak {
        /// When everything but the towers is removed.
        pub clear_ms: Clock,
        /// When the towers start to drain.
        pub drain_ms: Clock,
        /// When a match between equal towers is drawn.
        pub draw_ms: Clock,
        /// The drain a tick, by the weakest tower's hit points, highest first.
        pub losses: [Loss; 5],
    }

    /// The drain a tick while the weakest tower has `from_hp` or more.
    pub struct Loss {
        pub from_hp: Figure<0, 30_000>,
        pub loss: Figure<1, 1000>,
    }

    /// The percentage of a level 1 figure at each level, from 1 to at least 16.
    pub struct LevelScales {
        pub card: Vec<Figure<100, 600>>,
        pub tower: Vec<Figure<100, 600>>,
        pub king: Vec<Figure<100, 600>>,
    }
}
