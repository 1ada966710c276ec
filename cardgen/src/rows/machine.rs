use crate::{Mt, StatusKind, Ticks};

choices! {
    /// The state machines. Each sets off its unit's `ability` reactions when it acts.
    pub enum MachineKind {
        /// Winds up, and dashes at its target until that is in reach.
        Dash,
        /// Winds up, and leaps to where its target stood, landing after a set time.
        Leap,
        /// Winds up and throws; what the throw catches is reeled in.
        Hook,
        /// Aims and fires beside the ordinary attack.
        Sidearm,
        /// Once started, dashes from one enemy to the next.
        Chain,
        /// Charges straight forward once deployed.
        Rush,
        /// Sinks while it does not fight.
        Hide,
        /// Has its unit take a few shots at enemies straight ahead, far past its range.
        Snipe,
        /// Has its unit throw at a target that is still some way off.
        Hurl,
        /// Once started, flies at the frailest enemy troop in the arena.
        Swoop,
        /// Once started, runs from one enemy to the next without attacking.
        Whirl,
        /// Spends a charge on each attack, and regains them while idle.
        Magazine,
        /// Fills a bar that its side shares, and then acts on a friend.
        Cook,
    }
}

rows! {
    /// The figures of a state machine. Each kind uses those that its schema names.
    pub struct MachineRow {
        /// The gap under which it does not start.
        pub near: Mt,
        /// The distance within which it starts, or over which it rushes.
        pub far: Mt,
        /// The step of the unit, or of what it reels in.
        pub speed: Mt,
        /// The step of a unit that reels itself to a building.
        pub own_speed: Mt,
        /// How far to the side an enemy may stand to be picked, and to be kept.
        pub lanes: [Mt; 2],
        /// Its kind.
        pub kind: MachineKind,
        /// From its start until it commits.
        pub wind_up: Ticks,
        /// From then until it acts.
        pub flight: Ticks,
        /// From then until it is over.
        pub rest: Ticks,
        /// The most blows of a chain, or shots of a store.
        pub blows: u16,
        pub(crate) padding: u16,
        /// Two figures, whose meaning depends on the kind: percentages of a speed, or a bar's gains in a tick.
        pub rates: [i16; 2],
        /// The least share of its hit points that a pick must have.
        pub health_percent: i16,
        /// A status whose carriers it picks last.
        pub shuns: StatusKind,
    }
}
