use super::{Clock, Damage, Degrees, Distance, Duration, Figure, Percent, Reaction, Speed, figure};
use crate::rows::{Anchor, Basis, Centre, Flight, Layers, Pick, Shape};

records! {
    /// What a hit does to each victim.
    pub struct Hit {
        #[serde(default)]
        pub damage: Damage,
        /// What `damage` stands for.
        #[serde(default)]
        pub basis: Basis,
        /// The share of the damage that a crown tower takes.
        #[serde(default = "figure::<0, 1000, 100>")]
        pub tower_pct: Percent,
        /// What a crown tower takes in place of that.
        pub tower_damage: Option<Damage>,
        /// Its share of the bonus damage that a status gives its attacker.
        #[serde(default = "figure::<0, 1000, 100>")]
        pub bonus_pct: Percent,
        /// How far it knocks troops back.
        #[serde(default)]
        pub push_mt: Figure<0, 8000>,
        #[serde(default)]
        pub push: Vec<PushStyle>,
        pub status: Option<Affliction>,
    }

    /// How a push differs from the usual.
    #[derive(Copy)]
    pub enum PushStyle {
        /// It moves heavy troops too.
        MovesAll,
        /// Its first step is in the tick of the hit.
        AtOnce,
        /// It pushes out to `push_mt` from the centre, and takes over from a weaker push.
        ClearsCircle,
    }

    /// A status, and how long it lasts.
    pub struct Affliction {
        pub name: String,
        /// Without it, the status lasts until it is lifted.
        pub for_ms: Option<Duration>,
        /// The age of the area past which it never lasts.
        pub until_age_ms: Option<Duration>,
        /// The age of the area at its first pulse, if all victims pulse together.
        pub pulses_from_age_ms: Option<Duration>,
    }

    /// Which units an effect reaches. Those under ground, hidden, riding or waiting in a formation are left out.
    pub struct Victims {
        #[serde(default)]
        pub shape: Shape,
        /// A circle's radius, half a box's width, or the widest gap to a target.
        #[serde(default)]
        pub radius_mt: Distance,
        /// Half a box's depth.
        pub half_depth_mt: Option<Distance>,
        /// How much further a splash reaches buildings.
        pub buildings_extra_mt: Option<Figure<0, 2000>>,
        #[serde(default)]
        pub layers: Layers,
        #[serde(default)]
        pub around: Centre,
        /// Friends in place of enemies.
        #[serde(default)]
        pub friends: bool,
        #[serde(default)]
        pub also: Vec<Included>,
        #[serde(default)]
        pub except: Vec<Excluded>,
        /// A status whose carriers are left out.
        pub lacking: Option<String>,
        /// The same shot, area or unit takes each unit only once.
        #[serde(default)]
        pub once: bool,
        #[serde(default)]
        pub pick: Pick,
        /// How many it picks.
        pub count: Option<Figure<1, 30>>,
    }

    /// Units that are usually out of reach.
    #[derive(Copy)]
    pub enum Included {
        Hidden,
        Riders,
        /// Formation members that have not begun to deploy.
        Waiting,
    }

    /// Units to leave out.
    #[derive(Copy)]
    pub enum Excluded {
        /// Crown towers too.
        Buildings,
        Towers,
        Copies,
        Invisible,
        /// Made by a spawner in this tick.
        Newborn,
        /// In a river jump.
        Leaping,
        Dashing,
        /// Units marked `inert`, and the one that looks.
        Inert,
        /// Waiting to rush.
        Poised,
    }

    /// A kind of shot or flying spell.
    pub struct Projectile {
        pub flight: Flight,
        /// Its step a tick. A returning one has a `round_trip` instead.
        pub speed_mt: Option<Speed>,
        /// How far it flies, if not all the way to its target.
        pub travel_mt: Option<Figure<1, 14_000>>,
        pub round_trip: Option<RoundTrip>,
        pub hit: Option<Hit>,
        /// Whom the `hit` reaches, if not the target alone: on arrival, or all along a straight flight.
        pub victims: Option<Victims>,
        /// How much larger a straight shot is where it starts.
        #[serde(default)]
        pub first_sweep_extra_mt: Figure<0, 3000>,
        /// The turn of each shot, if a launch makes several.
        #[serde(default)]
        pub fan_deg: Vec<Degrees>,
        /// Each shot waits a random time under this.
        #[serde(default)]
        pub random_delay_ms: Clock,
        pub chain: Option<Chain>,
        #[serde(default)]
        pub reactions: Vec<Reaction>,
    }

    /// A flight out and back.
    pub struct RoundTrip {
        pub ms: Figure<200, 9000>,
        /// How near to its origin it starts and ends.
        pub nearest_mt: Figure<0, 3000>,
    }

    /// How a homing shot jumps on to enemies that it has not hit.
    pub struct Chain {
        pub jumps: Figure<1, 100>,
        /// Centre to centre.
        pub radius_mt: Distance,
        /// How long each jump waits.
        pub pause_ms: Clock,
    }

    /// A kind of area: a thing with a place and reactions, but no body. It lasts until its last reaction.
    pub struct Area {
        #[serde(default)]
        pub anchor: Anchor,
        /// The radius of the circle that ground troops steer round.
        #[serde(default)]
        pub obstacle_mt: Figure<0, 2000>,
        /// How long it keeps its side's troops from being played on its tile.
        #[serde(default)]
        pub blocks_tile_ms: Clock,
        pub reactions: Vec<Reaction>,
    }

    /// A kind of status.
    pub struct Status {
        /// Of each speed, only the strongest boost and the strongest slow count.
        pub speed_pct: Option<Percent>,
        pub hit_speed_pct: Option<Percent>,
        pub spawn_speed_pct: Option<Percent>,
        #[serde(default)]
        pub effects: Vec<Effect>,
        pub pulse: Option<Pulse>,
        /// The share of each hit that its carrier still takes. Only the least counts.
        pub damage_taken_pct: Option<Figure<0, 100>>,
        pub bonus: Option<Bonus>,
        /// A shot at its carrier alone lands as soon as it is this near.
        #[serde(default)]
        pub intercepts_mt: Distance,
        /// Reactions that its carrier has for as long as it lasts.
        #[serde(default)]
        pub reactions: Vec<Reaction>,
    }

    /// What a status does, and how it lands.
    #[derive(Copy)]
    pub enum Effect {
        /// Its carrier neither targets, attacks nor walks.
        Stuns,
        /// Though it stuns, it takes neither target nor charge away.
        Gentle,
        /// Its carrier neither attacks nor walks, but still targets.
        Holds,
        /// Its carrier keeps its target, and takes no new one.
        Fixates,
        /// Its carrier is no valid target.
        Invisible,
        /// A flying carrier counts as on the ground.
        Grounds,
        /// Contact does not move its carrier.
        Pins,
        /// Its carrier does not walk, and no pull moves it.
        Roots,
        /// Those from different sources run side by side.
        Stacks,
        /// It lands on no building.
        TroopsOnly,
        /// A copy of its carrier does not inherit it.
        NotCopied,
        /// It lands even on a unit that dies in that tick.
        BeforeDamage,
        /// Its time runs only once the unit that gave it is dead.
        Sustained,
    }

    /// Damage or healing over time.
    pub struct Pulse {
        pub every_ms: Figure<50, 10_000>,
        pub damage_per_second: Option<Damage>,
        pub heal_per_second: Option<Damage>,
        pub building_pct: Option<Percent>,
        pub tower_pct: Option<Percent>,
        /// What a crown tower takes from each pulse in place of a share.
        pub tower_damage: Option<Damage>,
    }

    /// Damage added to the last of every so many attacks.
    pub struct Bonus {
        pub damage: Damage,
        pub every: Figure<1, 100>,
    }
}
