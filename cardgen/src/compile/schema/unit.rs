use super::{
    Clock, Degrees, Distance, Duration, Figure, Hit, Hitpoints, Lasting, Machine, Offset, Reaction, Victims, figure,
};
use crate::rows::{Layers, Scale};

records! {
    /// A kind of troop, building or tower.
    #[allow(clippy::struct_excessive_bools)]
    pub struct Unit {
        pub hitpoints: Hitpoints,
        /// Hit points that are lost first. No hit carries over from them.
        pub shield: Option<Hitpoints>,
        pub radius_mt: Figure<1, { crate::rows::LARGEST_RADIUS.0 as _ }>,
        /// How hard it pushes and is to push. Without it, the radius decides.
        pub mass: Option<Figure<1, 20>>,
        /// How a troop moves. A unit without it is a building.
        pub movement: Option<Movement>,
        pub attack: Option<Attack>,
        #[serde(default = "figure::<0, 10_000, 1000>")]
        pub deploy_ms: Clock,
        /// The time in which it loses all its hit points.
        #[serde(default)]
        pub lifetime_ms: Duration,
        /// It comes from its King Tower under ground.
        pub tunnel: Option<Tunnel>,
        /// Units that ride on it, and attack by themselves.
        #[serde(default)]
        pub riders: Vec<Rider>,
        /// A status that it carries from its creation.
        pub starts_with: Option<Lasting>,
        /// Statuses that cannot land on it.
        #[serde(default)]
        pub immune_to: Vec<String>,
        /// Its death sets off no `troop_died` reaction.
        #[serde(default)]
        pub soulless: bool,
        /// Queries that leave out the `inert` pass it over.
        #[serde(default)]
        pub inert: bool,
        /// Contact does not move it, and others steer round it as they do round a building.
        #[serde(default)]
        pub obstacle: bool,
        /// It is `kin` to the play, area or unit that made it, or to that unit's own group.
        #[serde(default)]
        pub bonded: bool,
        /// It cannot be copied.
        #[serde(default)]
        pub unique: bool,
        /// The kind of its copies, if not its own.
        pub copied_as: Option<String>,
        pub machine: Option<Machine>,
        pub button: Option<Button>,
        #[serde(default)]
        pub reactions: Vec<Reaction>,
        #[serde(default)]
        pub hitpoints_scale: Scale,
        #[serde(default)]
        pub damage_scale: Scale,
    }

    /// How a troop moves.
    #[allow(clippy::struct_excessive_bools)]
    pub struct Movement {
        /// Its mean step a tick: 45 is slow, 60 medium, 90 fast, 120 very fast. With 0 it is an obstacle to others.
        pub speed_mt: Figure<0, 250>,
        #[serde(default)]
        pub flying: bool,
        /// It aims at its destination itself, and not at the nearest cell in reach.
        #[serde(default)]
        pub direct: bool,
        /// It walks over the river.
        #[serde(default)]
        pub hovering: bool,
        /// Most knockbacks do not move it.
        #[serde(default)]
        pub heavy: bool,
        /// Its step a tick while it jumps the river. Without it, it takes the bridges.
        pub jump_speed_mt: Option<Figure<50, 250>>,
        /// It is heavy while it jumps the river.
        #[serde(default)]
        pub heavy_in_jump: bool,
        pub stomp: Option<Stomp>,
        pub charge: Option<Charge>,
    }

    /// A gait of longer steps and pauses.
    pub struct Stomp {
        pub walk_ms: Figure<100, 5000>,
        pub pause_ms: Figure<1, 1000>,
    }

    /// After an unbroken walk it runs, and its next hit has no wind-up.
    pub struct Charge {
        pub run_up_mt: Figure<100, 20_000>,
        pub speed_pct: Figure<100, 1000>,
        /// An attack does not use it up.
        #[serde(default)]
        pub lasting: bool,
    }

    /// A way under ground.
    pub struct Tunnel {
        pub speed_mt: Figure<50, 1000>,
        /// The unit that takes its place when it comes up.
        pub surfaces_as: Option<String>,
    }

    /// A unit that rides on another.
    pub struct Rider {
        pub unit: String,
        /// From the mount's centre.
        #[serde(default)]
        pub distance_mt: Figure<0, 3000>,
        /// From the mount's facing.
        #[serde(default)]
        pub turn_deg: Degrees,
    }

    /// A button, which belongs to the side's newest copy of the unit and sets off its `pressed` reactions.
    pub struct Button {
        pub elixir: Figure<0, 10>,
        #[serde(default = "figure::<1, 100, 1>")]
        pub uses: Figure<1, 100>,
        /// From one start until the next press.
        #[serde(default)]
        pub cooldown_ms: Duration,
        /// A death sooner than this after the start gives the elixir back.
        #[serde(default)]
        pub effect_ms: Clock,
        pub cast: Option<Cast>,
    }

    /// The time for which a press holds its unit.
    pub struct Cast {
        pub status: String,
        pub for_ms: Figure<50, 10_000>,
        /// The swing in hand is only paused.
        #[serde(default)]
        pub keeps_swing: bool,
    }

    /// A unit's attack. It has either a `hit` or a `projectile`.
    #[allow(clippy::struct_excessive_bools)]
    pub struct Attack {
        /// The layers that it can target.
        pub targets: Layers,
        #[serde(default)]
        pub buildings_only: bool,
        #[serde(default)]
        pub troops_only: bool,
        /// A status whose carriers it ranks last. It lets go of a target that the status lands on.
        pub shuns: Option<String>,
        /// Edge to edge.
        pub range_mt: Figure<0, 12_000>,
        /// The gap under which an enemy is too near.
        #[serde(default)]
        pub minimum_range_mt: Figure<0, 12_000>,
        /// Edge to edge.
        pub sight_mt: Distance,
        /// Its sight to the side, where that is shorter.
        pub side_sight_mt: Option<Distance>,
        /// Its sight toward its own end of the arena. A troop's is 1000 short of its sight, unless it is given.
        pub rear_sight_mt: Option<Distance>,
        /// The time between hits.
        pub period_ms: Figure<100, 10_000>,
        /// The part of the period that can pass before a target is in range.
        #[serde(default)]
        pub load_ms: Clock,
        /// It arrives unloaded, and a swing that is broken off gives its load back.
        #[serde(default)]
        pub loads_first: bool,
        /// It turns to its next target at once.
        #[serde(default)]
        pub no_wait_after_kill: bool,
        /// It keeps a target that shots in flight are about to kill.
        #[serde(default)]
        pub keeps_doomed: bool,
        /// A stun ends its attack, and does not only pause it.
        #[serde(default)]
        pub stun_resets: bool,
        /// It hits even a target that has got far out of range.
        #[serde(default)]
        pub never_misses: bool,
        /// While it walks, its own radius does not count toward its reach.
        #[serde(default)]
        pub closes_in: bool,
        pub hit: Option<Hit>,
        /// Whom a strike reaches, if not the target alone.
        pub victims: Option<Victims>,
        /// Further strikes, each at another enemy in range if there is one.
        #[serde(default)]
        pub extra_strikes: Figure<0, 8>,
        pub projectile: Option<String>,
        /// How far toward the target the projectile starts.
        #[serde(default)]
        pub muzzle_mt: Figure<0, 3000>,
        /// How far toward the enemy's end that start is then moved.
        #[serde(default)]
        pub muzzle_forward_mt: Offset,
        /// How far each hit knocks the attacker back.
        #[serde(default)]
        pub recoil_mt: Figure<0, 8000>,
        /// Strikes or shots that take the place of the ordinary hit. The last that applies is taken.
        #[serde(default)]
        pub strokes: Vec<Stroke>,
    }

    /// A strike or a shot that takes the place of the ordinary hit.
    pub struct Stroke {
        pub when: When,
        pub hit: Option<Hit>,
        pub projectile: Option<String>,
        /// How far toward the target the projectile starts, if not as far as the ordinary one.
        pub muzzle_mt: Option<Figure<0, 3000>>,
        /// Its extra strikes go to those that it last struck, while they are in range.
        #[serde(default)]
        pub keeps_victims: bool,
        /// It does not count as a `ground_strike`.
        #[serde(default)]
        pub evades_parry: bool,
    }

    /// When a stroke is taken.
    pub enum When {
        /// The attack has gone on this long.
        AfterMs(Clock),
        /// It is the last of every so many hits.
        Every(Figure<2, 100>),
        /// The swing began with a ground target within this gap.
        TargetWithinMt(Figure<0, 12_000>),
        /// The unit is charged.
        Charged,
        /// The gap to the target was over this, as the part of the period that cannot be loaded was up.
        TargetBeyondMt(Figure<0, 12_000>),
        /// The unit's count has reached this.
        Count(Figure<1, 255>),
        /// The unit carries this status.
        Carrying(String),
        /// The unit's machine has picked the target.
        Aimed,
    }
}
