use super::{Query, Steps};
use crate::{Hp, Mt, Name, ReactionId, Span, StatusKind, Ticks, TurnId};

choices! {
    /// How a projectile flies.
    pub enum Flight {
        /// To its target, wherever that goes. Such shots can doom their target.
        Homing,
        /// As a homing shot does, but it dooms nobody.
        Following,
        /// To the point that it was aimed at.
        Lobbed,
        /// Straight on, hitting each unit that it meets once.
        Piercing,
        /// Straight on, until it meets a unit that is not already dying.
        Pellet,
        /// As a piercing shot does, but it also hits where it stops.
        Rolling,
        /// Out and back, hitting each unit that it meets once each way.
        Returning,
    }

    /// What an impact's damage figure stands for.
    #[derive(Default)]
    pub enum Basis {
        /// Hit points at level 1.
        #[default]
        Level,
        /// A percentage of the victim's full hit points, which nothing shields or lessens.
        FullHitpoints,
        /// A percentage of the hit that set the reaction off.
        Trigger,
    }

    /// What an area stays with.
    #[derive(Default)]
    pub enum Anchor {
        /// The point where it was made.
        #[default]
        Ground,
        /// The unit that made it, and then the point where that died.
        Maker,
        /// The unit that made it. It ends when that dies.
        LivingMaker,
    }
}

flags! {
    /// How an impact pushes.
    pub struct PushFlags: u16 {
        /// It moves heavy troops too.
        const MOVES_ALL = 1;
        /// Its first step is in the tick of the hit.
        const AT_ONCE = 1 << 1;
        /// It pushes out to its distance from the centre, and takes over from a weaker push.
        const CLEARS_CIRCLE = 1 << 2;
    }

    /// What a status does, and how it lands.
    pub struct StatusFlags: u16 {
        /// Its carrier neither targets, attacks nor walks.
        const STUNS = 1;
        /// Though it stuns, it takes neither target nor charge away.
        const GENTLE = 1 << 1;
        /// Its carrier neither attacks nor walks, but still targets.
        const HOLDS = 1 << 2;
        /// Its carrier keeps its target, and takes no new one.
        const FIXATES = 1 << 3;
        /// Its carrier is no valid target.
        const INVISIBLE = 1 << 4;
        /// A flying carrier counts as on the ground.
        const GROUNDS = 1 << 5;
        /// Contact does not move its carrier.
        const PINS = 1 << 6;
        /// Its carrier does not walk, and no pull moves it.
        const ROOTS = 1 << 7;
        /// It changes a speed.
        const PACES = 1 << 8;
        /// Those from different sources run side by side.
        const STACKS = 1 << 9;
        /// It lands on no building.
        const TROOPS_ONLY = 1 << 10;
        /// A copy of its carrier does not inherit it.
        const NOT_COPIED = 1 << 11;
        /// It lands even on a unit that dies in that tick.
        const BEFORE_DAMAGE = 1 << 12;
        /// Its time runs only once the unit that gave it is dead.
        const SUSTAINED = 1 << 13;
        /// It changes or answers hits, shots or attacks.
        const MEDDLES = 1 << 14;
    }
}

rows! {
    /// What a hit does to each victim.
    pub struct Impact {
        /// How far it knocks troops back.
        pub push: Mt,
        /// Its damage.
        pub damage: Hp,
        /// What that figure stands for.
        pub basis: Basis,
        /// The share of the damage that a crown tower takes.
        pub tower_percent: i16,
        /// What a crown tower takes in place of that, unless it is negative.
        pub tower_damage: Hp,
        /// Its share of an attacker's bonus damage.
        pub bonus_percent: i16,
        /// How it pushes.
        pub push_flags: PushFlags,
        /// The status that it lands, if any.
        pub status: StatusKind,
        /// How long that status lasts.
        pub status_time: Ticks,
        /// The age of the area past which the status never lasts.
        pub status_last_age: Ticks,
        /// The age of the area at the status's first pulse, if all victims pulse together; or else negative.
        pub status_pulse_age: Ticks,
    }

    /// A kind of shot or flying spell.
    pub struct ProjectileRow {
        /// Its step each tick.
        pub speed: Mt,
        /// How far toward its target it is aimed, or zero for the whole way.
        pub travel: Mt,
        /// How much larger its first sweep is.
        pub first_sweep_extra: Mt,
        /// How near to its origin a returning one starts and ends.
        pub nearest: Mt,
        /// How far a chain jumps, centre to centre.
        pub chain_radius: Mt,
        /// Whom it reaches: on arrival or, if it sweeps, all along its way.
        pub victims: Query,
        /// What it does to them.
        pub impact: Impact,
        /// Its name.
        pub name: Name,
        /// What else it does.
        pub reactions: Span<ReactionId>,
        /// The turn of each shot, if a launch makes several.
        pub fan: Span<TurnId>,
        /// How it flies.
        pub flight: Flight,
        /// The further enemies that it jumps to.
        pub chain_jumps: u16,
        /// How long each jump waits.
        pub chain_pause: Ticks,
        /// The time of a flight out and back.
        pub round_trip: Ticks,
        /// Each shot waits a random number of milliseconds under this.
        pub random_delay_ms: u16,
        /// Unused.
        pub spare: u16,
    }

    /// A kind of area: a thing with a place and reactions, but no body.
    pub struct AreaRow {
        /// The radius of the circle that troops steer round while it lasts.
        pub obstacle: Mt,
        /// Its name.
        pub name: Name,
        /// What it does, and when.
        pub reactions: Span<ReactionId>,
        /// The steps of a tick in which those run.
        pub steps: Steps,
        /// Its age at its last update, before any repeats that its maker's count adds.
        pub last_age: Ticks,
        /// How long it keeps its side's troops off its tile.
        pub blocks_tile: Ticks,
        /// What it stays with.
        pub anchor: Anchor,
    }

    /// A kind of status.
    pub struct StatusRow {
        /// A shot at its carrier alone lands as soon as it is this near.
        pub intercepts: Mt,
        /// Its name.
        pub name: Name,
        /// The reactions that it gives its carrier.
        pub reactions: Span<ReactionId>,
        /// What it does, and how it lands.
        pub flags: StatusFlags,
        /// Its percentage for each [`Rate`].
        pub rates: [i16; 3],
        /// The time between pulses, or zero.
        pub pulse: Ticks,
        /// The damage of a second's pulses, or if negative their healing.
        pub per_second: Hp,
        /// The share of a pulse that a building takes.
        pub building_percent: i16,
        /// The share of a pulse that a crown tower takes.
        pub tower_percent: i16,
        /// What a crown tower takes in place of that, unless it is negative.
        pub tower_damage: Hp,
        /// The share of each hit that its carrier still takes.
        pub damage_taken_percent: i16,
        /// Damage that it adds to some of its carrier's attacks.
        pub bonus: Hp,
        /// It adds that to the last of every so many.
        pub bonus_every: u16,
    }
}

/// The speeds that statuses change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Rate {
    Walking,
    Attacking,
    Spawning,
}

impl Flight {
    /// Whether it follows its target.
    #[inline]
    pub fn follows(self) -> bool {
        matches!(self, Self::Homing | Self::Following)
    }

    /// Whether it hits along its way, and not on arrival.
    #[inline]
    pub fn sweeps(self) -> bool {
        !self.follows() && self != Self::Lobbed
    }
}

impl Impact {
    /// Does nothing.
    pub const HARMLESS: Self = Self {
        push: Mt::ZERO,
        damage: Hp::ZERO,
        basis: Basis::Level,
        tower_percent: 100,
        tower_damage: Hp(-1),
        bonus_percent: 0,
        push_flags: PushFlags::empty(),
        status: StatusKind::NONE,
        status_time: Ticks::ZERO,
        status_last_age: Ticks::NEVER,
        status_pulse_age: Ticks(-1),
    };
}
