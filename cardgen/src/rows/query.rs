use crate::{Hp, Mt, StatusKind, UnitKind};

choices! {
    /// Where a query looks.
    #[derive(Default)]
    pub enum Shape {
        /// The other party alone: the target of an attack or a shot, or the attacker of a unit that is hurt.
        #[default]
        Target,
        /// The target of the unit whose reaction it is, if within the gap.
        ItsTarget,
        /// The unit whose reaction it is, or that an area rides on.
        Itself,
        /// A circle that reaches every body it overlaps. A building's body is the square round it.
        #[cfg_attr(feature = "compile", serde(alias = "blast", alias = "pellet"))]
        Splash,
        /// A circle that reaches the units whose centres it holds.
        Centres,
        /// A rectangle that reaches every body it overlaps, in the same way.
        Box,
        /// The line from an area to its partner, which reaches every body within the radius.
        Tether,
        /// The whole arena.
        Anywhere,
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
        /// Those whose centres are nearest, and of equals those with the most hit points.
        NearestFittest,
        /// Those whose edges are nearest.
        NearestEdge,
        /// Those with the most hit points and shield together, and of equals the nearest.
        MostHitpoints,
        /// Those with the most hit points and shield together.
        Toughest,
    }
}

flags! {
    /// How a query's candidates differ from the usual: every enemy that is not out of reach of all harm.
    pub struct Filter: u32 {
        /// Friends in place of enemies.
        const FRIENDS = 1;
        /// Hidden buildings too.
        const HIDDEN = 1 << 1;
        /// Riders too.
        const RIDERS = 1 << 2;
        /// Formation members that are still waiting too.
        const WAITING = 1 << 3;
        /// Units that a status has made absent too.
        const ABSENT = 1 << 4;
        /// Only the others of the same group, sheltered or not.
        const KIN = 1 << 5;
        /// No buildings or towers.
        const NO_BUILDINGS = 1 << 6;
        /// No crown towers.
        const NO_TOWERS = 1 << 7;
        /// No copies.
        const NO_COPIES = 1 << 8;
        /// No invisible units.
        const NO_INVISIBLE = 1 << 9;
        /// Means nothing now that no effect meets the units made in its tick. Older snapshots name it.
        const NO_NEWBORN = 0;
        /// No units in a dash.
        const NO_DASHING = 1 << 11;
        /// No inert units, and not the unit that runs the query.
        const NO_INERT = 1 << 12;
        /// None that the same shot, area or unit has taken before.
        const ONCE = 1 << 13;
        /// No units that are waiting to rush.
        const NO_POISED = 1 << 14;
        /// No units in a river jump.
        const NO_LEAPING = 1 << 15;
        /// No units that have run out of hit points.
        const NO_DYING = 1 << 16;
        /// None of the same group.
        const NO_KIN = 1 << 17;
        /// No units that are not valid targets.
        const NO_UNSEEN = 1 << 18;
        /// Its radius grows by an equal share each time that an area's reaction goes off.
        const GROWS = 1 << 19;
    }
}

rows! {
    /// Which units an effect reaches.
    pub struct Query {
        /// A circle's radius, half a box's width, or the widest gap to the other party.
        pub radius: Mt,
        /// Half a box's depth.
        pub depth: Mt,
        /// Its candidates.
        pub filter: Filter,
        /// The least and the most hit points and shield at level 1 of the kinds that it takes.
        pub hitpoints: [Hp; 2],
        /// Where it looks.
        pub shape: Shape,
        /// The layers that it reaches.
        pub layers: Layers,
        /// The point that it looks around.
        pub centre: Centre,
        /// A status whose carriers it leaves out.
        pub lacking: StatusKind,
        /// A status that its victims must have been given by the unit that runs the query.
        pub carrying: StatusKind,
        /// The one kind of unit that it takes.
        pub kind: UnitKind,
        /// Which it takes.
        pub pick: Pick,
        /// How many it picks.
        pub count: u16,
        /// Whether it is [`Query::TARGET_ALONE`].
        pub is_plain: bool,
        /// Whether it asks anything of its candidates' statuses or kinds.
        pub is_choosy: bool,
        // Public only so that the kernel can write `Query { count, ..other }`.
        #[doc(hidden)]
        pub padding: u16,
    }
}

impl Filter {
    /// The flags that include units which are usually out of reach. They fit a byte.
    pub const REACH: Self = Self::HIDDEN.union(Self::RIDERS).union(Self::WAITING).union(Self::ABSENT).union(Self::KIN);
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
        hitpoints: [Hp::ZERO, Hp(i16::MAX)],
        lacking: StatusKind::NONE,
        carrying: StatusKind::NONE,
        kind: UnitKind::NONE,
        pick: Pick::All,
        count: 1,
        is_plain: true,
        is_choosy: false,
        padding: 0,
    };
}
