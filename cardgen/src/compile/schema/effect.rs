use super::{Damage, Distance, Duration, Figure, Percent};
use crate::rows::{Centre, Flight, Layers, Shape, Start, Trigger};

records! {
    /// What a hit does to each victim.
    pub struct Hit {
        #[serde(default)]
        pub damage: Damage,
        /// The share of the damage that a crown tower takes.
        #[serde(default = "super::all")]
        pub tower_pct: Percent,
        /// How far it knocks troops back.
        #[serde(default)]
        pub push_mt: Figure<0, 8000>,
        pub status: Option<Affliction>,
    }

    /// A status, and how long it lasts.
    pub struct Affliction {
        pub name: String,
        pub for_ms: Duration,
    }

    /// Which enemies an effect reaches.
    pub struct Victims {
        pub shape: Shape,
        #[serde(default)]
        pub radius_mt: Distance,
        #[serde(default)]
        pub layers: Layers,
        #[serde(default)]
        pub around: Centre,
    }

    /// A kind of shot or flying spell.
    pub struct Projectile {
        pub flight: Flight,
        /// Its step a tick.
        pub speed_mt: Figure<50, 5000>,
        pub hit: Option<Hit>,
        /// Whom the `hit` reaches, if not the target alone.
        pub victims: Option<Victims>,
        #[serde(default)]
        pub reactions: Vec<Reaction>,
    }

    /// A kind of area: a thing with a place and reactions, but no body.
    pub struct Area {
        pub reactions: Vec<Reaction>,
    }

    /// A kind of status.
    pub struct Status {
        /// Its carrier neither targets, attacks nor walks.
        #[serde(default)]
        pub stuns: bool,
    }

    /// `trigger -> query -> actions`.
    pub struct Reaction {
        pub on: Trigger,
        /// From the trigger until the rest runs.
        #[serde(default)]
        pub after_ms: Duration,
        pub victims: Option<Victims>,
        #[serde(rename = "do")]
        pub actions: Vec<Action>,
    }

    /// One thing that a reaction does.
    pub enum Action {
        /// Hits the victims.
        Hit(Hit),
        /// Sends off a projectile.
        Launch {
            projectile: String,
            #[serde(default)]
            from: Start,
        },
        /// Leaves an area.
        Area(String),
    }
}
