use super::{Impact, Query, Scale};
use crate::{Hp, Ms, Mt, Name, ProjectileKind, Ticks};

flags! {
    /// What a kind of unit is and does.
    pub struct Traits: u32 {
        /// It stands still, and marks a box that routes avoid.
        const BUILDING = 1;
        /// It is on the air layer.
        const FLYING = 1 << 1;
        /// Only a push that moves everything moves it.
        const HEAVY = 1 << 2;
        /// It has an attack.
        const ARMED = 1 << 3;
        /// It can target the air layer.
        const TARGETS_AIR = 1 << 4;
        /// It can target the ground layer.
        const TARGETS_GROUND = 1 << 5;
        /// It targets no troops.
        const IGNORES_TROOPS = 1 << 6;
        /// It skips the wait after a kill.
        const NO_WAIT_AFTER_KILL = 1 << 7;
    }
}

rows! {
    /// A kind of troop, building or tower.
    pub struct UnitRow {
        /// What it is and does.
        pub traits: Traits,
        /// The radius of its body.
        pub radius: Mt,
        /// How far it sees, edge to edge.
        pub sight: Mt,
        /// How far to the side it sees buildings other than crown towers.
        pub side_sight: Mt,
        /// Its step on a tick that it walks.
        pub speed: Mt,
        /// Its step in a river jump, or zero if it cannot jump.
        pub jump_speed: Mt,
        /// Its attack, if it is [`Traits::ARMED`].
        pub attack: AttackRow,
        /// Its name.
        pub name: Name,
        /// Its hit points.
        pub hitpoints: Hp,
        /// How hard it pushes and is to push, from 1 to 20.
        pub mass: i16,
        /// The walking part of a stomping gait.
        pub stride: Ms,
        /// The whole of a stomping gait, or zero for an even one.
        pub stride_and_pause: Ms,
        /// From its creation until it acts.
        pub deploy: Ticks,
        /// The time in which it loses all its hit points, or zero.
        pub lifetime: Ticks,
        /// How its hit points grow with level.
        pub hitpoints_scale: Scale,
        /// How its damage grows with level.
        pub damage_scale: Scale,
    }

    /// A unit's attack.
    pub struct AttackRow {
        /// Its range, edge to edge.
        pub range: Mt,
        /// How far toward the target a shot starts.
        pub muzzle: Mt,
        /// How far toward the enemy's end a shot's start is then moved.
        pub muzzle_forward: Mt,
        /// Whom a strike reaches.
        pub victims: Query,
        /// What a strike does.
        pub impact: Impact,
        /// The time between hits.
        pub period: Ms,
        /// The part of the period that can pass before a target is in range.
        pub load: Ms,
        /// A shooter's shot. A striker has none.
        pub projectile: ProjectileKind,
        /// Unused.
        pub spare: u16,
    }
}

impl UnitRow {
    /// Whether it has any of these traits.
    #[inline]
    pub fn is(&self, traits: Traits) -> bool {
        self.traits.intersects(traits)
    }

    /// Half the side of a building's footprint.
    pub fn footprint_half_side(&self) -> Mt {
        let tiles = (2 * self.radius.0 + Mt::TILE.0 - 1) / Mt::TILE.0 + 1;
        Mt(tiles * Mt::TILE.0 / 2)
    }
}
