use super::{Clock, Degrees, Figure, Formation, Offset, figure, yes};

/// A distance from a spawn's centre.
type Radius = Figure<0, 8000>;

records! {
    /// Units that a reaction makes. They have its side and level.
    #[allow(clippy::struct_excessive_bools)]
    pub struct Spawn {
        pub unit: String,
        #[serde(default = "figure::<1, 30, 1>")]
        pub count: Figure<1, 30>,
        /// How they stand, if not on the reaction's point.
        pub layout: Option<Layout>,
        /// Their time to deploy, whatever their kind's.
        #[serde(default)]
        pub deploy_ms: Clock,
        /// They take a whole update in the tick that makes them.
        #[serde(default = "yes")]
        pub first_update: bool,
        /// They take that update as if they had deployed.
        #[serde(default)]
        pub steps_first: bool,
        /// They start out facing as their maker does.
        #[serde(default)]
        pub faces_as_maker: bool,
        /// They cannot be targeted in their first ticks.
        #[serde(default)]
        pub grace: bool,
        /// They count as copies, with one hit point.
        #[serde(default)]
        pub as_copies: bool,
        /// They stand on the mirror images of the places that they would have in the other lane.
        #[serde(default)]
        pub mirrored: bool,
        /// They are moved off buildings.
        #[serde(default)]
        pub clear_of_buildings: bool,
        /// They are lost if their maker dies in that tick.
        #[serde(default)]
        pub lost_with_maker: bool,
        /// Those on water are set on land, after their first update. Otherwise they walk off by themselves.
        #[serde(default)]
        pub ashore: bool,
        /// Whoever picks the nearest target takes the square of `n` times this off the squared distance of the `n`th,
        /// counting from 0.
        #[serde(default)]
        pub lure_mt: Figure<0, 500>,
    }

    /// How spawned units stand.
    pub enum Layout {
        /// To their owner's right, and toward the enemy.
        OffsetMt([Offset; 2]),
        /// Toward the middle of the arena, and toward the enemy.
        InwardMt([Offset; 2]),
        /// Touching the unit whose reaction it is, on the first dry side of its front, outside, back and inside.
        InFront,
        /// Evenly on a ring.
        Ring {
            radius_mt: Radius,
            /// The ring turns with the maker's heading, and by this much more.
            heading_turn_deg: Option<Degrees>,
            /// They are made on the centre, and slide out.
            #[serde(default)]
            slide: bool,
            /// The ring is mirrored in the left lane, and along the arena for Red.
            #[serde(default)]
            dropped: bool,
        },
        /// As a played card's would.
        Formation(Formation),
        /// Toward the other party, turned to one side and then the other.
        BesideAim { radius_mt: Radius, turn_deg: Figure<0, 180> },
        /// This far to the right and then the left of the reaction's point, as its unit sees that, and facing it.
        FlankingMt(Radius),
        /// At random on a ring, in a different direction each time that the area's reaction goes off.
        Scattered { radius_mt: Radius, spread_mt: Figure<1, 4000>, retry_radius_mt: Figure<1, 8000> },
    }
}
