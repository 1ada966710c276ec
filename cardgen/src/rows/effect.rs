use super::{Query, Timings, Triggers};
use crate::{Hp, Ms, Mt, Name, ProjectileKind, ReactionId, SeriesId, Span, StatusKind, Ticks};

choices! {
    /// Where a deflected shot goes.
    pub enum Deflection {
        /// Back to its shooter. A crown tower takes a quarter of its damage.
        Back,
        /// To its own side's crown tower that is nearest to the deflecting unit.
        AtTower,
        /// It is not deflected.
        Never,
    }

    /// When the first jump of a chain sets off.
    pub enum ChainStart {
        /// As the shot arrives.
        Arrival,
        /// From its target, as the shot is about to take its first step.
        Launch,
    }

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
        /// The unit that made it. It ends when that is no longer charged.
        Charge,
        /// The unit that made it, and ends when that dies. Its reactions have the same other party as made it.
        Captor,
        /// The other party, and then the point where that died.
        Victim,
    }

    /// What comes of making an area on a unit that already has one of its kind.
    #[derive(Default)]
    pub enum Again {
        /// There are two.
        #[default]
        Another,
        /// The old one starts again.
        Restart,
        /// Nothing.
        Ignore,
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
    pub struct StatusFlags: u32 {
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
        /// No pull moves its carrier. It goes with `HALTS`.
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
        /// It changes hits, shots or attacks, or reacts to them.
        const MEDDLES = 1 << 14;
        /// Its carrier can be neither targeted nor reached, and shots in flight lose it.
        const ABSENT = 1 << 15;
        /// Its carrier neither pushes nor is pushed, and nobody steers round it.
        const BODILESS = 1 << 16;
        /// Its carrier counts as an air target.
        const LIFTS = 1 << 17;
        /// Its carrier keeps its last hit point.
        const UNDYING = 1 << 18;
        /// Its carrier skips the wait after a kill.
        const EAGER = 1 << 19;
        /// Its carrier targets the unit that gave it.
        const TAUNTS = 1 << 20;
        /// Its carrier's lifetime stands still.
        const PRESERVES = 1 << 21;
        /// Enemies' bodies do not push its carrier.
        const BRACES = 1 << 22;
        /// A haul goes on for as long as it lasts.
        const CAPTIVE = 1 << 23;
        /// It ends as the unit that gave it dies.
        const BOUND = 1 << 24;
        /// All that comes from one play counts as one giver.
        const BY_PLAY = 1 << 25;
        /// Its carrier's death gives back the elixir of its button.
        const REFUNDS = 1 << 26;
        /// Its carrier does not walk.
        const HALTS = 1 << 27;
        /// No pull moves its carrier, nor any push that a heavy troop withstands.
        const ANCHORS = 1 << 28;
        /// Its carrier deflects shots.
        const DEFLECTS = 1 << 29;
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
        /// How long it lasts on a crown tower.
        pub tower_status_time: Ticks,
        /// The share of the damage that is dealt, once that is scaled to a level.
        pub boost_percent: i16,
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
        /// The distance from its start beyond which a straight one steers after its target.
        pub steer_beyond: Mt,
        /// How far a chain jumps, centre to centre.
        pub chain_radius: Mt,
        /// How far to each side of the launch's line a pair of them fly, or zero for one.
        pub abreast: Mt,
        /// The gap to its start within which a victim takes the `close_impact`, or zero.
        pub close_gap: Mt,
        /// The triggers of its reactions.
        pub triggers: Triggers,
        /// What it does to a victim near its start. It pushes away from there, and only on its way out.
        pub close_impact: Impact,
        /// Whom it reaches: on arrival or, if it sweeps, all along its way.
        pub victims: Query,
        /// What it does to them.
        pub impact: Impact,
        /// Its name.
        pub name: Name,
        /// What else it does.
        pub reactions: Span<ReactionId>,
        /// The turn of each shot, if a launch makes several.
        pub fan: Span<SeriesId>,
        /// Its steps, if they change as it flies. The last goes on.
        pub speeds: Span<SeriesId>,
        /// How long it keeps each of them.
        pub speed_time: Ticks,
        /// The kind that its chain goes on as, without end, after its own jumps.
        pub chain_then: ProjectileKind,
        /// How long it waits before its first step.
        pub delay: Ticks,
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
        /// Where it goes if it is deflected.
        pub deflection: Deflection,
        /// How long it steers.
        pub steer_time: Ticks,
        /// When its first jump sets off.
        pub chain_start: ChainStart,
        pub(crate) padding: u16,
    }

    /// A kind of area: a thing with a place and reactions, but no body.
    pub struct AreaRow {
        /// The radius of the circle that troops steer round while it lasts.
        pub obstacle: Mt,
        /// How far forward it rolls in a tick.
        pub roll_speed: Mt,
        /// How far it rolls in all.
        pub roll: Mt,
        /// Its name.
        pub name: Name,
        /// What it does, and when.
        pub reactions: Span<ReactionId>,
        /// The steps of a tick in which those run.
        pub steps: Timings,
        /// Its age at its last update, before any repeats that its maker's count adds.
        pub last_age: Ticks,
        /// How long it keeps troops and buildings from being played on its tile.
        pub blocks_tile: Ticks,
        /// What it stays with.
        pub anchor: Anchor,
        /// What comes of making it again on the same unit.
        pub again: Again,
        /// The longest that it outlasts its anchor or, for a captor's, the other party.
        pub lingers: Ticks,
    }

    /// A kind of status.
    pub struct StatusRow {
        /// Its carrier deflects shots that come this near.
        pub deflects: Mt,
        /// What it does, and how it lands.
        pub flags: StatusFlags,
        /// The triggers of its reactions.
        pub triggers: Triggers,
        /// Its name.
        pub name: Name,
        /// The reactions that it gives its carrier.
        pub reactions: Span<ReactionId>,
        /// Its percentage for each [`Rate`].
        pub rates: [i16; 3],
        /// The time between pulses, or zero.
        pub pulse: Ticks,
        /// The time until the first.
        pub first_pulse: Ticks,
        /// The share of its carrier's full hit points up to which a pulse heals.
        pub heal_cap_percent: i16,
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
        pub(crate) padding: u16,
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
        tower_status_time: Ticks::ZERO,
        boost_percent: 100,
        status_last_age: Ticks::NEVER,
        status_pulse_age: Ticks(-1),
    };

    /// With its damage at the percentage of a level.
    #[inline]
    pub fn scaled(&self, percent: i16) -> Self {
        let damage = self.damage.percent(percent);
        let damage = if self.boost_percent == 100 { damage } else { damage.percent(self.boost_percent) };
        Self { damage, tower_damage: self.tower_damage.percent(percent), ..*self }
    }

    /// What a crown tower takes of it: its own figure or, if that is negative, a share.
    #[inline]
    pub fn on_tower(&self) -> Hp {
        if self.tower_damage < Hp::ZERO { self.damage.percent_up(self.tower_percent) } else { self.tower_damage }
    }
}

impl StatusRow {
    /// One pulse on a troop or a crown tower, at the percentage of a level. Below zero, it heals.
    pub fn pulse_impact(&self, percent: i16) -> Impact {
        let pulse_ms = (i32::from(self.pulse.0) * i32::from(Ms::TICK.0)).max(1);
        let part = |a_second: Hp| Hp::saturating(i64::from(a_second.0) * i64::from(pulse_ms) / 1000);
        // A second's damage is rounded down to a whole amount for each of its pulses.
        let (scaled, pulses) = (self.per_second.percent(percent), (1000 / pulse_ms).max(1) as i16);
        let a_second = if scaled > Hp::ZERO { Hp(scaled.0 / pulses * pulses) } else { scaled };
        let has_share = self.tower_damage < Hp::ZERO;
        Impact {
            damage: part(a_second),
            tower_damage: if has_share {
                part(a_second.percent_up(self.tower_percent))
            } else {
                self.tower_damage.percent(percent)
            },
            ..Impact::HARMLESS
        }
    }
}
