use crate::{Mt, StatusKind};

choices! {
    /// Where a query looks.
    #[derive(Default)]
    pub enum Shape {
        /// The other party alone: the target of an attack or a shot, or the attacker of a unit that is hurt.
        #[default]
        Target,
        /// The unit whose reaction it is, or that an area rides on.
        Itself,
        /// A circle that reaches every body it touches.
        Splash,
        /// A circle to which buildings are squares, and both kinds of tower squares of one size.
        Blast,
        /// A circle to which every building and tower is the square round its body.
        Pellet,
        /// A circle that reaches the units whose centres it holds.
        Centres,
        /// A rectangle that reaches every body it touches.
        Box,
        /// The line from an area to its partner, which reaches every body within the radius.
        Tether,
    }

    /// The layers that a query reaches.
    #[derive(Default)]
    #[allow(missing_docs)]
    pub enum Layers {
        #[default]
        Both,
        Ground,
        Air,
    }

    /// The point that a query looks around.
    #[derive(Default)]
    pub enum Centre {
        /// Where the hit falls.
        #[default]
        Impact,
        /// The unit that deals the hit.
        Attacker,
    }

    /// Which of the units in its shape a query takes. Ties go to the oldest.
    #[derive(Default)]
    pub enum Pick {
        /// All of them.
        #[default]
        All,
        /// Those whose centres are nearest.
        Nearest,
        /// Those whose edges are nearest.
        NearestEdge,
        /// Those with the most hit points, and of equals the nearest.
        MostHitpoints,
        /// Those with the most hit points and shield together.
        Toughest,
    }
}

flags! {
    /// How a query's candidates differ from the usual: every enemy that is not out of reach of all harm.
    pub struct Filter: u16 {
        /// Friends in place of enemies.
        const FRIENDS = 1;
        /// Hidden buildings too.
        const HIDDEN = 1 << 1;
        /// Riders too.
        const RIDERS = 1 << 2;
        /// No buildings or towers.
        const NO_BUILDINGS = 1 << 3;
        /// No crown towers.
        const NO_TOWERS = 1 << 4;
        /// No copies.
        const NO_COPIES = 1 << 5;
        /// No invisible units.
        const NO_INVISIBLE = 1 << 6;
        /// No units that a spawner made in this tick.
        const NO_NEWBORN = 1 << 7;
        /// No units in a dash.
        const NO_DASHING = 1 << 8;
        /// No inert units, and not the one that looks.
        const NO_INERT = 1 << 9;
        /// None that the same shot, area or unit has taken before.
        const ONCE = 1 << 10;
        /// No units that are waiting to rush.
        const NO_POISED = 1 << 11;
        /// No units in a river jump.
        const NO_LEAPING = 1 << 12;
        /// Formation members that are still waiting too.
        const WAITING = 1 << 13;
    }
}

rows! {
    /// Which units an effect reaches.
    pub struct Query {
        /// A circle's radius, half a box's width, or the widest gap to the other party.
        pub radius: Mt,
        /// Half a box's depth, or how much further a circle reaches buildings.
        pub depth: Mt,
        /// Where it looks.
        pub shape: Shape,
        /// The layers that it reaches.
        pub layers: Layers,
        /// The point that it looks around.
        pub centre: Centre,
        /// Its candidates.
        pub filter: Filter,
        /// A status whose carriers it leaves out.
        pub lacking: StatusKind,
        /// Which it takes.
        pub pick: Pick,
        /// How many it picks.
        pub count: u16,
        /// Unused.
        pub spare: u16,
    }
}

impl Query {
    /// Reaches the other party, and nobody else.
    pub const TARGET_ALONE: Self = Self {
        radius: Mt::ZERO,
        depth: Mt::ZERO,
        shape: Shape::Target,
        layers: Layers::Both,
        centre: Centre::Impact,
        filter: Filter::empty(),
        lacking: StatusKind::NONE,
        pick: Pick::All,
        count: 1,
        spare: 0,
    };
}
