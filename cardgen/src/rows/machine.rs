use crate::{Mt, Ticks};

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
        /// Stays under ground while no enemy is in sight.
        Hide,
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
        /// Its kind.
        pub kind: MachineKind,
        /// From its start until it commits.
        pub wind_up: Ticks,
        /// From then until it acts.
        pub flight: Ticks,
        /// From then until it is over.
        pub rest: Ticks,
        /// The most blows of a chain.
        pub blows: u16,
        /// The walking speed of a chain that is seeking its first enemy, as a percentage.
        pub sprint_percent: i16,
    }
}
