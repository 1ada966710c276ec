use super::{Clock, Damage, Degrees, Distance, Duration, Figure, Hitpoints, Percent, Reaction, Speed, figure};
use crate::rows::{Again, Anchor, Basis, Centre, ChainStart, Deflection, Flight, Layers, Pick, Shape};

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
        /// The share of the damage that is dealt, once that is scaled to a level.
        pub boost_pct: Option<Percent>,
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
        /// How long it lasts on a crown tower, if not as long.
        pub tower_ms: Option<Duration>,
        /// The age of the area past which it never lasts.
        pub until_age_ms: Option<Duration>,
        /// The age of the area at its first pulse, if all victims pulse together.
        pub pulses_from_age_ms: Option<Duration>,
    }

    /// A status that lands at once, ahead of the tick's hits.
    pub struct Lasting {
        pub name: String,
        /// Without it, the status lasts until it is lifted.
        pub for_ms: Option<Figure<50, 600_000>>,
    }

    /// Which units an effect reaches. Those under ground, hidden, riding or waiting in a formation are left out.
    #[allow(clippy::struct_excessive_bools)]
    pub struct Victims {
        #[serde(default)]
        pub shape: Shape,
        /// A circle's radius, half a box's width, or the widest gap to a target.
        #[serde(default)]
        pub radius_mt: Distance,
        /// Half a box's depth.
        pub half_depth_mt: Option<Distance>,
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
        /// A status that they must have from this same unit or area.
        pub carrying: Option<String>,
        /// The one kind of unit that it takes.
        pub unit: Option<String>,
        /// The least and the most hit points, with its shield, that their kind may have at level 1.
        pub hitpoints: Option<[Hitpoints; 2]>,
        /// Only the others of its group: the `bonded` units of one play, area or unit, and that unit.
        #[serde(default)]
        pub kin: bool,
        /// The radius grows by an equal share each time that an area's reaction goes off.
        #[serde(default)]
        pub grows: bool,
        /// The same shot, area or unit takes each unit only once, for as long as it is in play. In an answer to
        /// `hurt`, it takes an attacker once for each attack.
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
        /// Units that a status has made absent.
        Absent,
    }

    /// Units to leave out.
    #[derive(Copy)]
    pub enum Excluded {
        /// Crown towers too.
        Buildings,
        Towers,
        Copies,
        Invisible,
        /// In a river jump.
        Leaping,
        Dashing,
        /// Units marked `inert`, and the one that looks.
        Inert,
        /// Waiting to rush.
        Poised,
        /// Out of hit points.
        Dying,
        Kin,
        /// No valid target, for whatever reason.
        Unseen,
    }

    /// A kind of shot or flying spell.
    pub struct Projectile {
        pub flight: Flight,
        /// Its step a tick. A returning one has a `round_trip` instead.
        pub speed_mt: Option<Speed>,
        /// How far it flies, if not all the way to its target.
        pub travel_mt: Option<Figure<1, 16_000>>,
        pub round_trip: Option<RoundTrip>,
        pub steers: Option<Steering>,
        pub hit: Option<Hit>,
        /// Whom the `hit` reaches, if not the target alone: on arrival, or all along a straight flight.
        pub victims: Option<Victims>,
        /// How much larger a straight shot is where it starts.
        #[serde(default)]
        pub first_sweep_extra_mt: Figure<0, 3000>,
        /// The turn of each shot, if a launch makes several.
        #[serde(default)]
        pub fan_deg: Vec<Degrees>,
        /// A launch makes two, which fly this far to each side of its line.
        #[serde(default)]
        pub abreast_mt: Figure<0, 3000>,
        /// Where it goes if a status with `deflects_mt` catches it: `back` by default. A roll is reversed, and a flight that is
        /// `following` or `returning` is never caught.
        pub deflected: Option<Deflection>,
        /// Its steps, in place of a `speed_mt`.
        pub speeds: Option<Speeds>,
        /// What it does to a victim near its start, in place of its `hit`.
        pub close: Option<Close>,
        /// How long it waits before its first step.
        #[serde(default)]
        pub delay_ms: Clock,
        /// Each shot waits a random time under this.
        #[serde(default)]
        pub random_delay_ms: Clock,
        pub chain: Option<Chain>,
        #[serde(default)]
        pub reactions: Vec<Reaction>,
    }

    /// Steps that change as a shot flies. The last goes on.
    pub struct Speeds {
        pub steps_mt: Vec<Speed>,
        pub each_ms: Figure<50, 10_000>,
    }

    /// A hit on those near the shot's start. It pushes away from there, and only on the way out.
    pub struct Close {
        pub gap_mt: Figure<1, 12_000>,
        pub hit: Hit,
    }

    /// A flight out and back, which goes at the hit speed that its shooter had.
    pub struct RoundTrip {
        pub ms: Figure<200, 9000>,
    }

    /// A straight shot at a far target turns to keep that on its line, at first.
    pub struct Steering {
        pub for_ms: Figure<50, 2000>,
        /// From where it starts, to the target's centre.
        pub beyond_mt: Figure<0, 16_000>,
    }

    /// How a homing shot jumps on to enemies that it has not hit, or a lobbed one bounces on by `radius_mt`.
    pub struct Chain {
        pub jumps: Figure<1, 100>,
        /// Centre to centre.
        pub radius_mt: Distance,
        /// How long each jump waits.
        pub pause_ms: Clock,
        /// After its jumps it goes on as this projectile, until its shooter dies, is stunned or shoots again. Such a
        /// chain spares only the last two that it hit, finds the invisible, and takes a crown tower with its first jump only.
        pub then: Option<String>,
        /// When its first jump sets off: on `arrival` by default.
        pub starts: Option<ChainStart>,
    }

    /// A kind of area: a thing with a place and reactions, but no body. As a rule it lasts until its last reaction.
    pub struct Area {
        #[serde(default)]
        pub anchor: Anchor,
        #[serde(default)]
        pub again: Again,
        /// The longest that it outlasts its anchor or, for a captor's, the other party.
        pub lingers_ms: Option<Clock>,
        /// It rolls forward from where it is made, and then does not move with its anchor.
        pub rolls: Option<Roll>,
        /// The radius of the circle that ground troops steer round.
        #[serde(default)]
        pub obstacle_mt: Figure<0, 2000>,
        /// How long it keeps troops and buildings from being played on its tile.
        #[serde(default)]
        pub blocks_tile_ms: Clock,
        /// How long it lasts, if that is beyond its last reaction.
        #[serde(default)]
        pub lasts_ms: Clock,
        #[serde(default)]
        pub reactions: Vec<Reaction>,
    }

    /// An area's way forward.
    pub struct Roll {
        pub speed_mt: Figure<1, 1000>,
        pub distance_mt: Distance,
    }

    /// A kind of status.
    pub struct Status {
        /// Of each speed, only the strongest boost and the strongest slow count.
        pub speed_pct: Option<Percent>,
        /// At 0 its carrier drops the swing in hand and starts no other, but may walk.
        pub hit_speed_pct: Option<Percent>,
        pub spawn_speed_pct: Option<Percent>,
        #[serde(default)]
        pub effects: Vec<Effect>,
        pub pulse: Option<Pulse>,
        /// The share of each hit that its carrier still takes. Only the least counts.
        pub damage_taken_pct: Option<Figure<0, 100>>,
        pub bonus: Option<Bonus>,
        /// Its carrier catches enemy shots that come this near. It takes their hit, and they go on for its side.
        #[serde(default)]
        pub deflects_mt: Distance,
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
        /// Its carrier does not walk, but a pull moves it.
        Halts,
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
        /// Its carrier can be neither targeted nor reached, and shots in flight lose it.
        Absent,
        /// Its carrier neither pushes nor is pushed, and nobody steers round it.
        Bodiless,
        /// Its carrier counts as an air target.
        Lifts,
        /// Its carrier keeps its last hit point.
        Undying,
        /// Its carrier skips the wait after a kill.
        Eager,
        /// Its carrier targets the unit that gave it, if it can.
        Taunts,
        /// Its carrier's lifetime stands still.
        Preserves,
        /// Enemies' bodies do not push its carrier.
        Braces,
        /// No pull moves its carrier, nor any push that a heavy troop withstands.
        Anchors,
        /// A `haul` goes on for as long as it lasts.
        Captive,
        /// It ends as the unit that gave it dies.
        Bound,
        /// For `stacks` and `carrying`, all that comes from one play counts as one giver.
        ByPlay,
        /// Its carrier's death gives back the elixir of its button.
        Refunds,
    }

    /// Damage, healing or `pulsed` reactions, over time.
    pub struct Pulse {
        pub every_ms: Figure<50, 10_000>,
        /// The time until the first, if not as long.
        pub first_ms: Option<Figure<50, 10_000>>,
        pub damage_per_second: Option<Damage>,
        pub heal_per_second: Option<Damage>,
        /// The share of its carrier's full hit points up to which it heals.
        pub heal_cap_pct: Option<Figure<100, 300>>,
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
