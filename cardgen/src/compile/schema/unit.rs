use super::{Clock, Distance, Duration, Figure, Hit, Hitpoints, Offset, Victims};
use crate::rows::{Layers, Scale};

records! {
    /// A kind of troop, building or tower.
    pub struct Unit {
        pub hitpoints: Hitpoints,
        pub radius_mt: Figure<1, 2000>,
        /// How hard it pushes and is to push. Without it, the radius decides.
        pub mass: Option<Figure<1, 20>>,
        /// How a troop moves. A unit without it is a building.
        pub movement: Option<Movement>,
        pub attack: Option<Attack>,
        #[serde(default = "one_second")]
        pub deploy_ms: Clock,
        /// The time in which it loses all its hit points.
        #[serde(default)]
        pub lifetime_ms: Duration,
        #[serde(default)]
        pub hitpoints_scale: Scale,
        #[serde(default)]
        pub damage_scale: Scale,
    }

    /// How a troop moves.
    pub struct Movement {
        /// Its mean step a tick: 45 is slow, 60 medium, 90 fast, 120 very fast.
        pub speed_mt: Figure<0, 250>,
        #[serde(default)]
        pub flying: bool,
        /// Most knockbacks do not move it.
        #[serde(default)]
        pub heavy: bool,
        /// Its step a tick while it jumps the river. Without it, it takes the bridges.
        pub jump_speed_mt: Option<Figure<50, 250>>,
        pub stomp: Option<Stomp>,
    }

    /// A gait of longer steps and pauses.
    pub struct Stomp {
        pub walk_ms: Figure<100, 5000>,
        pub pause_ms: Figure<1, 1000>,
    }

    /// A unit's attack. It has either a `hit` or a `projectile`.
    pub struct Attack {
        /// The layers that it can target.
        pub targets: Layers,
        #[serde(default)]
        pub buildings_only: bool,
        /// Edge to edge.
        pub range_mt: Figure<0, 12_000>,
        /// Edge to edge.
        pub sight_mt: Distance,
        /// Its sight to the side, for buildings other than crown towers, where that is shorter.
        pub side_sight_mt: Option<Distance>,
        /// The time between hits.
        pub period_ms: Figure<100, 10_000>,
        /// The part of the period that can pass before a target is in range.
        #[serde(default)]
        pub load_ms: Clock,
        /// It turns to its next target at once.
        #[serde(default)]
        pub no_wait_after_kill: bool,
        pub hit: Option<Hit>,
        /// Whom the `hit` reaches, if not the target alone.
        pub victims: Option<Victims>,
        pub projectile: Option<String>,
        /// How far toward the target the projectile starts.
        #[serde(default)]
        pub muzzle_mt: Figure<0, 3000>,
        /// How far toward the enemy's end that start is then moved.
        #[serde(default)]
        pub muzzle_forward_mt: Offset,
    }
}

fn one_second() -> Clock {
    Figure(1000)
}
