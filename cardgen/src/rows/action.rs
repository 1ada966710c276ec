use crate::{
    AreaKind, Hp, ImpactId, LaunchId, MemberId, Ms, Mt, Point, ProjectileKind, Span, SpawnId, StatusKind, Ticks,
    UnitKind,
};

choices! {
    /// Where a launched projectile starts, and what it is aimed at.
    #[derive(Default)]
    pub enum Course {
        /// From here, one at each victim.
        #[default]
        AtVictims,
        /// One on top of each victim.
        OnVictims,
        /// From its side's King Tower to here.
        FromKing,
        /// From behind, over its `travel_mt`, to here.
        FromBehind,
        /// From here, onward in the direction that the arriving shot came.
        Onward,
    }

    /// How spawned units stand. The schema's `Layout` says what each means.
    #[allow(missing_docs)]
    pub enum Arrangement {
        Offset,
        InFront,
        Ring,
        Formation,
        BesideAim,
        Flanking,
        Scattered,
    }

    /// The kind of an [`Action`].
    #[allow(missing_docs)]
    pub enum Verb {
        Hit,
        Launch,
        Area,
        Spawn,
        Copy,
        Become,
        Lift,
        Pull,
        Elixir,
        Count,
        ClearCount,
        Warp,
        Tunnel,
        StartMachine,
        Reel,
        CancelHit,
        ResetAttack,
        DropTarget,
        Vanish,
        Afflict,
        Throw,
        Haul,
        Heal,
        HealMissing,
        Renew,
        Shield,
        LevelUp,
        LevelDown,
        Hasten,
        Hop,
        Prime,
        DropRoute,
        ShakeOff,
        Redeploy,
        Dismiss,
        RoundTower,
        Turn,
    }

    /// The direction of a throw.
    #[derive(Default)]
    pub enum Toward {
        /// Away from the reaction's point.
        #[default]
        Away,
        /// At right angles away from the line along which the reaction's unit is heading.
        Aside,
        /// To the nearest crown tower of the victim's side. It moves heavy troops too.
        Home,
        /// Across the arena, toward its middle and on. It moves heavy troops too.
        Inward,
    }
}

flags! {
    /// How a spawned unit stands and starts.
    pub struct SpawnFlags: u16 {
        /// It takes a whole update in the tick that makes it.
        const FIRST_UPDATE = 1;
        /// It takes that update as if it had deployed.
        const STEPS_FIRST = 1 << 1;
        /// It cannot be targeted in its first ticks.
        const GRACE = 1 << 2;
        /// It counts as a copy.
        const COPY = 1 << 3;
        /// Its offset's `x` points at the middle of the arena.
        const INWARD = 1 << 4;
        /// Its ring turns with its maker's heading.
        const TURNS = 1 << 5;
        /// It starts out facing as its maker does.
        const FACES_AS_MAKER = 1 << 6;
        /// Its ring is mirrored in the left lane, and along the arena for Red.
        const DROPPED = 1 << 7;
        /// Its place is the mirror image of the one that it would have in the other lane.
        const MIRRORED = 1 << 8;
        /// It is moved off buildings.
        const CLEAR = 1 << 9;
        /// It is lost if its maker dies in that tick.
        const LOST_WITH_MAKER = 1 << 10;
        /// It is made on the centre, and slides out to its place.
        const SLIDES = 1 << 11;
        /// If it is on water after its first update, it is set on land.
        const ASHORE = 1 << 12;
    }
}

rows! {
    /// One thing that a reaction does, in packed form.
    pub struct Action {
        pub(crate) verb: Verb,
        pub(crate) operand: u16,
        pub(crate) extra: u16,
    }

    /// A projectile that a reaction sends off.
    pub struct Launch {
        /// How far toward its aim it starts.
        pub muzzle: Mt,
        /// Its kind.
        pub projectile: ProjectileKind,
        /// Where it starts, and what it is aimed at.
        pub course: Course,
    }

    /// Units that a reaction makes.
    pub struct Spawn {
        /// Their offset, in their owner's frame.
        pub offset: Point,
        /// Their distance from the centre.
        pub radius: Mt,
        /// How much further a scattered one may stand.
        pub spread: Mt,
        /// How far off a scattered one may stand whose first place is taken.
        pub retry_radius: Mt,
        /// How much more each stands out as a target than the one before.
        pub lure: Mt,
        /// Their places in a formation.
        pub members: Span<MemberId>,
        /// Their kind.
        pub unit: UnitKind,
        /// How many.
        pub count: u16,
        /// How they stand.
        pub arrangement: Arrangement,
        /// The turn of a ring, or the angle beside an aim.
        pub degrees: i16,
        /// Their time to deploy.
        pub deploy: Ticks,
        /// How they stand and start.
        pub flags: SpawnFlags,
    }
}

/// One thing that a reaction does. The schema's `Action` says what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Deed {
    Hit(ImpactId),
    Launch(LaunchId),
    Area(AreaKind),
    Spawn(SpawnId),
    Copy(StatusKind),
    Become(UnitKind),
    Lift(StatusKind),
    Pull { percent: i16 },
    Elixir { thousandths: i16 },
    Count { most: u8 },
    ClearCount,
    Warp { forward: Mt },
    Tunnel { speed: Mt },
    StartMachine,
    Reel,
    CancelHit,
    ResetAttack,
    DropTarget,
    Vanish,
    Afflict { status: StatusKind, time: Ticks },
    Throw { distance: Mt, toward: Toward },
    Haul { near: Mt, off_centre: Mt },
    Heal { amount: Hp, cap_percent: i16 },
    HealMissing { percent: i16 },
    Renew,
    Shield(Hp),
    LevelUp(u8),
    LevelDown(u8),
    Hasten(Ms),
    Hop(Point),
    Prime,
    DropRoute,
    ShakeOff,
    Redeploy(Ticks),
    Dismiss,
    RoundTower(Mt),
    Turn,
}

impl Action {
    /// The action, unpacked.
    #[inline]
    pub fn deed(self) -> Deed {
        let (id, figure, extra) = (self.operand, self.operand as i16, self.extra as i16);
        match self.verb {
            Verb::Hit => Deed::Hit(ImpactId(id)),
            Verb::Launch => Deed::Launch(LaunchId(id)),
            Verb::Area => Deed::Area(AreaKind(id)),
            Verb::Spawn => Deed::Spawn(SpawnId(id)),
            Verb::Copy => Deed::Copy(StatusKind(id)),
            Verb::Become => Deed::Become(UnitKind(id)),
            Verb::Lift => Deed::Lift(StatusKind(id)),
            Verb::Pull => Deed::Pull { percent: figure },
            Verb::Elixir => Deed::Elixir { thousandths: figure },
            Verb::Count => Deed::Count { most: id as u8 },
            Verb::ClearCount => Deed::ClearCount,
            Verb::Warp => Deed::Warp { forward: Mt(figure.into()) },
            Verb::Tunnel => Deed::Tunnel { speed: Mt(figure.into()) },
            Verb::StartMachine => Deed::StartMachine,
            Verb::Reel => Deed::Reel,
            Verb::CancelHit => Deed::CancelHit,
            Verb::ResetAttack => Deed::ResetAttack,
            Verb::DropTarget => Deed::DropTarget,
            Verb::Vanish => Deed::Vanish,
            Verb::Afflict => Deed::Afflict { status: StatusKind(id), time: Ticks(extra) },
            Verb::Throw => Deed::Throw { distance: Mt(figure.into()), toward: bytemuck::checked::cast(self.extra) },
            Verb::Haul => Deed::Haul { near: Mt(figure.into()), off_centre: Mt(extra.into()) },
            Verb::Turn => Deed::Turn,
            Verb::Heal => Deed::Heal { amount: Hp(figure), cap_percent: extra },
            Verb::HealMissing => Deed::HealMissing { percent: figure },
            Verb::Renew => Deed::Renew,
            Verb::Shield => Deed::Shield(Hp(figure)),
            Verb::LevelUp => Deed::LevelUp(id as u8),
            Verb::LevelDown => Deed::LevelDown(id as u8),
            Verb::Hasten => Deed::Hasten(Ms(figure)),
            Verb::Hop => Deed::Hop(Point::new(figure.into(), extra.into())),
            Verb::Prime => Deed::Prime,
            Verb::DropRoute => Deed::DropRoute,
            Verb::ShakeOff => Deed::ShakeOff,
            Verb::Redeploy => Deed::Redeploy(Ticks(figure)),
            Verb::Dismiss => Deed::Dismiss,
            Verb::RoundTower => Deed::RoundTower(Mt(figure.into())),
        }
    }
}
