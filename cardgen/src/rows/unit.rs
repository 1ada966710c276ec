use super::{Impact, Query, Scale, Triggers};
use crate::{
    Hp, ImmunityId, MachineId, Ms, Mt, Name, ProjectileKind, ReactionId, SeatId, Span, StatusKind, StrokeId, Ticks,
    UnitKind,
};

flags! {
    /// What a kind of unit is and does.
    pub struct Traits: u32 {
        /// It stands still, and marks a box that routes avoid.
        const BUILDING = 1;
        /// It is on the air layer.
        const FLYING = 1 << 1;
        /// Only a push that moves everything moves it.
        const HEAVY = 1 << 2;
        /// Its routes may cross the river.
        const CROSSES_WATER = 1 << 3;
        /// It aims at its destination itself, and not at a cell.
        const FLIES_DIRECT = 1 << 4;
        /// A troop that never walks. Contact does not move it, and others steer round it.
        const ROOTED = 1 << 5;
        /// It builds up a charge as it walks.
        const CHARGES = 1 << 6;
        /// It has an attack.
        const ARMED = 1 << 7;
        /// It has a projectile, and does not shoot at a unit that shots in flight are about to kill.
        const SHOOTER = 1 << 8;
        /// It can target the air layer.
        const TARGETS_AIR = 1 << 9;
        /// It can target the ground layer.
        const TARGETS_GROUND = 1 << 10;
        /// It targets no troops.
        const IGNORES_TROOPS = 1 << 11;
        /// It targets no buildings or towers.
        const IGNORES_BUILDINGS = 1 << 12;
        /// It has a minimum range, or a status whose carriers it ranks last.
        const CHOOSY = 1 << 13;
        /// It skips the wait after a kill.
        const NO_WAIT_AFTER_KILL = 1 << 14;
        /// While it walks, its own radius does not count toward its reach.
        const CLOSES_IN = 1 << 15;
        /// A stun ends its attack, and does not only pause it.
        const STUN_RESETS = 1 << 16;
        /// It arrives unloaded, and a swing that is broken off gives its load back.
        const LOADS_FIRST = 1 << 17;
        /// Its hit lands however far out of range the target has moved.
        const NEVER_MISSES = 1 << 18;
        /// Its damage grows with the time spent attacking.
        const RAMPS = 1 << 19;
        /// Its death releases other units, so reactions that count deaths ignore it.
        const SOULLESS = 1 << 20;
        /// Reactions that pick friends to give a status to ignore it.
        const INERT = 1 << 21;
        /// Contact does not move it, and others steer round it as they do round a building.
        const OBSTACLE = 1 << 22;
        /// It belongs to the group of whatever made it.
        const BONDED = 1 << 23;
        /// It cannot be copied.
        const UNIQUE = 1 << 24;
        /// An attack does not use up its charge.
        const KEEPS_CHARGE = 1 << 25;
        /// It keeps a target that shots in flight are about to kill.
        const KEEPS_DOOMED = 1 << 26;
        /// Its machine can stretch its range.
        const STRETCHES = 1 << 27;
        /// A stroke or its machine must look at each tick of its swing.
        const METERED = 1 << 28;
        /// It is `HEAVY` while it jumps the river.
        const HEAVY_IN_JUMP = 1 << 29;
    }
}

choices! {
    /// When a [`Stroke`] takes the place of the ordinary hit.
    pub enum Condition {
        /// The attack's progress has reached the threshold.
        Progress,
        /// It is the last of every so many hits.
        EveryNth,
        /// The swing began with a ground target within the threshold.
        TargetNear,
        /// The unit is charged.
        Charged,
        /// As the load was spent, the gap to the target was over the threshold.
        TargetFar,
        /// The unit's count has reached the threshold.
        Count,
        /// The unit carries the stroke's status.
        Carrying,
        /// The unit's machine has picked the target.
        Aimed,
    }
}

/// No unit's radius is greater.
pub const LARGEST_RADIUS: Mt = Mt(2000);

rows! {
    /// A kind of troop, building or tower.
    pub struct UnitRow {
        /// What it is and does.
        pub traits: Traits,
        /// The radius of its body.
        pub radius: Mt,
        /// How far it sees, edge to edge.
        pub sight: Mt,
        /// How far it sees to the side.
        pub side_sight: Mt,
        /// How far it sees behind it.
        pub rear_sight: Mt,
        /// Its step on a tick that it walks.
        pub speed: Mt,
        /// Its step in a river jump, or zero if it cannot jump.
        pub jump_speed: Mt,
        /// The walk that fills its charge.
        pub run_up: Mt,
        /// Its step under ground, if it comes from its King Tower by a tunnel.
        pub tunnel_speed: Mt,
        /// Its attack, if it is [`Traits::ARMED`].
        pub attack: AttackRow,
        /// The triggers of its reactions.
        pub triggers: Triggers,
        /// Its name.
        pub name: Name,
        /// Its reactions.
        pub reactions: Span<ReactionId>,
        /// Its riders.
        pub seats: Span<SeatId>,
        /// The statuses that cannot land on it.
        pub immunities: Span<ImmunityId>,
        /// Its button, if that has any uses.
        pub button: ButtonRow,
        /// Its hit points.
        pub hitpoints: Hp,
        /// Its shield's.
        pub shield: Hp,
        /// How hard it pushes and is to push, from 1 to 20.
        pub mass: i16,
        /// The walking part of a stomping gait.
        pub stride: Ms,
        /// The whole of a stomping gait, or zero for an even one.
        pub stride_and_pause: Ms,
        /// Its speed when charged, as a percentage.
        pub charge_percent: i16,
        /// From its creation until it acts.
        pub deploy: Ticks,
        /// The time in which it loses all its hit points, or zero.
        pub lifetime: Ticks,
        /// How its hit points grow with level.
        pub hitpoints_scale: Scale,
        /// How its damage grows with level.
        pub damage_scale: Scale,
        /// Its state machine.
        pub machine: MachineId,
        /// A status that it carries from its creation.
        pub innate_status: StatusKind,
        /// How long that lasts.
        pub innate_time: Ticks,
        /// What takes its place at the end of its tunnel.
        pub surfaces_as: UnitKind,
        /// The kind of its copies, if not its own.
        pub copied_as: UnitKind,
        pub(crate) padding: u16,
    }

    /// A unit's attack.
    pub struct AttackRow {
        /// Its range, edge to edge.
        pub range: Mt,
        /// The gap under which an enemy is too near.
        pub minimum_range: Mt,
        /// How far toward the target a shot starts.
        pub muzzle: Mt,
        /// How far toward the enemy's end a shot's start is then moved.
        pub muzzle_forward: Mt,
        /// How far each hit knocks the attacker back.
        pub recoil: Mt,
        /// Whom a strike reaches.
        pub victims: Query,
        /// What a strike does.
        pub impact: Impact,
        /// Special strikes or shots that replace the ordinary one. The last whose condition holds is used.
        pub strokes: Span<StrokeId>,
        /// The time between hits.
        pub period: Ms,
        /// The part of the period that can pass before a target is in range.
        pub load: Ms,
        /// A shooter's shot. A striker has none.
        pub projectile: ProjectileKind,
        /// A status whose carriers it ranks after all other enemies.
        pub shuns: StatusKind,
        /// Further strikes, each at another enemy in range if there is one.
        pub extra_strikes: u16,
        pub(crate) padding: u16,
    }

    /// A strike or a shot that takes the place of the ordinary hit.
    pub struct Stroke {
        /// What it does, if it is a strike.
        pub impact: Impact,
        /// How far toward the target its shot starts.
        pub muzzle: Mt,
        /// Its shot.
        pub projectile: ProjectileKind,
        /// The status that its condition asks for.
        pub status: StatusKind,
        /// When.
        pub condition: Condition,
        /// The condition's figure.
        pub threshold: i16,
        /// Whether its extra strikes go to those that it last struck, while they are in range.
        pub keeps_victims: bool,
        /// Whether it is no `GROUND_STRIKE`, whoever deals it.
        pub evades_parry: bool,
        pub(crate) padding: u16,
    }

    /// The place of a rider on its mount.
    pub struct Seat {
        /// From the mount's centre.
        pub distance: Mt,
        /// From the mount's facing.
        pub degrees: i16,
        /// The rider.
        pub unit: UnitKind,
    }

    /// A champion's or hero's button.
    #[derive(Default)]
    pub struct ButtonRow {
        /// Its cost in whole elixir.
        pub elixir: u16,
        /// How often each copy may press it.
        pub uses: u16,
        /// From one start until the next press.
        pub cooldown: Ticks,
        /// From its start until its effect. A death before that gives the elixir back.
        pub effect: Ticks,
        /// The status that holds the unit while it casts.
        pub cast: StatusKind,
        /// How long that lasts.
        pub cast_time: Ticks,
        /// Whether the cast only pauses the swing in progress.
        pub keeps_swing: bool,
        pub(crate) padding: [u8; 3],
    }
}

impl UnitRow {
    /// Whether it floats over the river.
    #[inline]
    pub fn hovers(&self) -> bool {
        self.is(Traits::CROSSES_WATER) && self.jump_speed == Mt::ZERO
    }

    /// Whether it has any of these traits.
    #[inline]
    pub fn is(&self, traits: Traits) -> bool {
        self.traits.intersects(traits)
    }
}

/// Half the side of the square of tiles that a building with this radius covers.
pub fn footprint_half_side(Mt(radius): Mt) -> Mt {
    let tiles = (2 * radius + Mt::TILE.0 - 1) / Mt::TILE.0 + 1;
    Mt(tiles * Mt::TILE.0 / 2)
}
