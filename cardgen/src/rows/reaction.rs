use crate::{ActionId, AreaKind, ImpactId, LaunchId, Mt, ProjectileKind, Span, Ticks};

choices! {
    /// What sets a reaction off.
    pub enum Trigger {
        /// The card is played.
        Played,
        /// The projectile reaches its aim.
        Arrived,
        /// The area is updated for the first time.
        Appeared,
    }

    /// Where a query looks.
    pub enum Shape {
        /// The other party alone: the target of an attack or a shot.
        Target,
        /// A circle that reaches every body it touches.
        Splash,
        /// A circle to which buildings and towers are squares.
        Blast,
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

    /// Where a launched projectile starts.
    #[derive(Default)]
    pub enum Start {
        /// Where the reaction happens.
        #[default]
        Here,
        /// At its side's King Tower.
        KingTower,
    }

    /// The table that an [`Action`] points into.
    #[allow(missing_docs)]
    pub enum Verb {
        Hit,
        Launch,
        Area,
    }
}

rows! {
    /// `trigger -> query -> actions`.
    pub struct Reaction {
        /// Whom its actions reach.
        pub victims: Query,
        /// What it does.
        pub actions: Span<ActionId>,
        /// What sets it off.
        pub trigger: Trigger,
        /// From the trigger until the query and the actions run.
        pub delay: Ticks,
    }

    /// Which units an effect reaches.
    pub struct Query {
        /// The shape's size.
        pub radius: Mt,
        /// Where it looks.
        pub shape: Shape,
        /// The layers that it reaches.
        pub layers: Layers,
        /// The point that it looks around.
        pub centre: Centre,
        /// Unused.
        pub spare: u16,
    }

    /// One thing that a reaction does, in packed form.
    pub struct Action {
        pub(crate) verb: Verb,
        pub(crate) operand: u16,
    }

    /// A projectile that a reaction sends off.
    pub struct Launch {
        /// Its kind.
        pub projectile: ProjectileKind,
        /// Where it starts.
        pub start: Start,
    }
}

/// One thing that a reaction does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Hits the victims.
    Hit(ImpactId),
    /// Sends off a projectile.
    Launch(LaunchId),
    /// Leaves an area.
    Area(AreaKind),
}

impl Action {
    /// The action, unpacked.
    #[inline]
    pub fn deed(self) -> Deed {
        match self.verb {
            Verb::Hit => Deed::Hit(ImpactId(self.operand)),
            Verb::Launch => Deed::Launch(LaunchId(self.operand)),
            Verb::Area => Deed::Area(AreaKind(self.operand)),
        }
    }
}

impl Query {
    /// Reaches the other party, and nobody else.
    pub const TARGET_ALONE: Self =
        Self { radius: Mt::ZERO, shape: Shape::Target, layers: Layers::Both, centre: Centre::Impact, spare: 0 };
}
