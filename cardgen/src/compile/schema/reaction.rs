use super::{Clock, Duration, Figure, Hit, Hitpoints, Lasting, Offset, Percent, Spawn, Victims, figure};
use crate::rows::{Course, Timing, Toward};

/// A time on a unit's timer.
type Wait = Figure<50, 30_000>;

records! {
    /// `trigger -> query -> actions`.
    pub struct Reaction {
        pub on: On,
        /// The least and the most that the count may be: its unit's, its area's maker's, or for `pulsed` the times
        /// that the status has landed. What the reaction itself is about to add counts too.
        pub if_count: Option<[Figure<0, 255>; 2]>,
        /// A status that its unit must carry. Without that, a timer starts again.
        #[serde(rename = "while")]
        pub only_while: Option<String>,
        /// A status that its unit must not carry. With that, a timer stands still.
        pub unless: Option<String>,
        /// It goes off only if this finds someone, who becomes the other party.
        pub with: Option<Victims>,
        /// The least and the most that `with` must find, if not one or more. Kin that it is about to make count too.
        pub if_with: Option<[Figure<0, 255>; 2]>,
        /// From one time that it goes off until it can again.
        #[serde(default)]
        pub cooldown_ms: Duration,
        /// From the trigger until the rest runs.
        #[serde(default)]
        pub after_ms: Duration,
        /// The step of the tick in which it runs: by default `start` after a delay, and `after_shots` for an area.
        /// With no delay, a reaction to an attack, a death or a press can wait for a step that follows the move.
        pub during: Option<Timing>,
        /// Where it takes place, if not at its unit, shot or area.
        pub at: Option<Place>,
        /// Whom its actions reach, if not the other party alone.
        pub victims: Option<Victims>,
        /// The least and the most victims with which it acts.
        pub if_victims: Option<[Figure<0, 255>; 2]>,
        #[serde(rename = "do")]
        pub actions: Vec<Action>,
    }

    /// Where a reaction takes place.
    pub enum Place {
        /// Where the other party stood at the trigger.
        Other,
        /// This far beyond the edge of the other party at the trigger, toward its own end; or at its edge, if that is water.
        BehindOtherMt(Figure<0, 8000>),
        /// To its owner's right, and toward the enemy.
        OffsetMt([Offset; 2]),
        /// The same, but to the left every second time.
        ZigzagMt([Offset; 2]),
        /// Along the arena's `x`, whatever its side, and toward the enemy.
        ShiftedMt([Offset; 2]),
        /// This far along its unit's heading.
        AheadMt(Offset),
        /// At this `x` of the arena, and this far toward the enemy.
        AcrossMt([Figure<0, 18_000>; 2]),
        /// At the same place in the other lane.
        Mirrored,
    }

    /// What sets a reaction off.
    pub enum On {
        /// The card is played.
        Played,
        /// The projectile reaches its aim.
        Arrived,
        /// The area or the projectile reaches an age. It is 0 at its first update.
        Age {
            #[serde(default)]
            ms: Duration,
            every_ms: Option<Figure<50, 10_000>>,
            times: Option<Figure<1, 12_000>>,
            /// It goes off once more for each of its maker's count.
            #[serde(default)]
            plus_count: bool,
        },
        /// The unit is created, other than as a copy.
        Created,
        /// The unit's timer runs out. It starts as the unit's deploy ends, and runs at the spawn speed. A plain one
        /// runs once the tick's hits have landed, and any other before its shots fly.
        Timer {
            #[serde(default)]
            start_ms: Figure<0, 30_000>,
            every_ms: Wait,
            /// It goes off this many times, `gap_ms` apart, before `every_ms` runs.
            #[serde(default = "figure::<1, 30, 1>")]
            wave: Figure<1, 30>,
            gap_ms: Option<Wait>,
            /// Only a stun changes its speed.
            #[serde(default)]
            steady: bool,
            /// It starts as the unit is created.
            #[serde(default)]
            from_creation: bool,
            /// It waits while its unit is within this time of starting an attack, or of a hit.
            #[serde(default)]
            calm_ms: Clock,
            /// It waits until this picks someone, and goes off for each as the other party. Those who carry a
            /// sustained status of the unit's count against the number picked.
            for_each: Option<Victims>,
        },
        /// A timer that waits while its side's elixir is full.
        Income { every_ms: Wait },
        /// The unit's hit falls. The other party is its target.
        Attacked,
        /// A hit of one of these kinds is about to land on the unit. The other party is the attacker.
        Hurt(Vec<Blow>),
        /// The unit's hit points are at or under this percentage for the first time.
        Weakened(Figure<1, 99>),
        /// The unit's hit points are under this percentage for the first time.
        Below(Figure<1, 100>),
        /// On each tick in which the homing shots that fly at the unit would take it under this percentage.
        Threatened(Figure<1, 100>),
        /// The unit begins an attack.
        Swung,
        /// The unit's hit kills. The other party is the victim.
        Killed,
        /// The unit has built up its charge.
        Charged,
        /// The unit's shield breaks.
        ShieldBroken,
        /// The status pulses.
        Pulsed,
        /// The status runs out.
        Ended,
        /// The unit is stunned or hooked.
        Interrupted,
        /// The unit has been out of a fight for this long, not counting any time with its target in range.
        IdleMs(Clock),
        /// The unit has walked for this long since it last attacked.
        WalkedMs(Clock),
        /// The unit's machine acts. The other party is the machine's target.
        Ability,
        /// The unit's button takes effect.
        Pressed,
        /// The unit, or the carrier of the status, dies.
        Died,
        /// Another troop dies, on either side.
        TroopDied,
    }

    /// A kind of hit that a unit can answer. A stunned unit answers only `any`.
    #[derive(Copy)]
    pub enum Blow {
        /// Any unit's strike.
        Strike,
        /// A ground troop's strike.
        GroundStrike,
        /// Any shot. It is its shooter's hit.
        #[serde(alias = "homing_shot")]
        Shot,
        /// Anything that does damage.
        Any,
    }

    /// One thing that a reaction does. "The unit" is the one whose reaction it is.
    pub enum Action {
        /// Hits the victims.
        Hit(Hit),
        /// Gives the victims a status at once.
        Afflict(Lasting),
        /// Knocks the victims back at once.
        Throw {
            distance_mt: Figure<1, 24_000>,
            #[serde(default)]
            toward: Toward,
        },
        /// Takes hold of captive victims. Each further time it draws them a step nearer, and from the sixth it sets them
        /// down here. The steps are shares of a victim's distance as it was taken: now, or in a captor's first tick.
        Haul {
            /// A victim that is nearer than this is set down at once. The steps leave this much of the distance out.
            near_mt: Figure<1, 1000>,
            /// The distance is to the point this far from here toward Blue's end, for either side.
            #[serde(default = "figure::<0, 4000, 0>")]
            off_centre_mt: Figure<0, 4000>,
        },
        /// Short for a `haul` with this `off_centre_mt`, and a `near_mt` of 100.
        HaulMt(Figure<0, 4000>),
        /// Turns the victims to face this point.
        Turn,
        /// Heals the victims, up to a share of their full hit points.
        Heal {
            amount: Hitpoints,
            #[serde(default = "figure::<100, 300, 100>")]
            cap_pct: Figure<100, 300>,
        },
        /// Heals this percentage of what the victims are missing.
        HealMissingPct(Figure<1, 100>),
        /// Raises the victims' level. Their hit points keep their proportion.
        LevelUp(Figure<1, 10>),
        /// Lowers the victims' level, to no less than 1. Their hit points and shields keep their proportion.
        LevelDown(Figure<1, 10>),
        /// Takes the victims off the board, with no death effects.
        Dismiss,
        /// Sends off a projectile.
        Launch {
            projectile: String,
            #[serde(default)]
            course: Course,
            /// How far toward its aim it starts.
            #[serde(default)]
            muzzle_mt: Figure<0, 3000>,
        },
        /// Leaves an area.
        Area(String),
        /// Makes units.
        Spawn(Spawn),
        /// Copies the victims. Each pair slides apart under this status.
        Copy { status: String },
        /// Changes the unit into another kind, with the same hit points and statuses.
        Become(String),
        /// Gives the unit the full hit points of its kind.
        Renew,
        /// Gives the unit a shield.
        Shield(Hitpoints),
        /// Moves the unit's timers on by this much.
        HastenMs(Wait),
        /// Takes a status off the unit.
        Lift(String),
        /// Draws the victims toward the centre, by this percentage of their speed.
        PullPct(Percent),
        /// Pays thousandths of an elixir to its side or, if negative, to the other.
        ElixirThousandths(Figure<-10_000, 10_000>),
        /// Adds one to the unit's count, up to this.
        CountTo(Figure<1, 255>),
        /// Sets the unit's count to zero.
        ClearCount,
        /// Sets the unit down this far forward of the reaction's point.
        WarpMt(Offset),
        /// Sets the unit down this much to its owner's right and toward the enemy, on land.
        HopMt([Offset; 2]),
        /// Sends the unit under ground, at this step a tick, to the same place in the other lane.
        TunnelAcrossMt(Figure<50, 1000>),
        /// Moves a building a quarter turn round the enemy Princess Tower from which it stands this far on the longer
        /// axis. It first goes the way that is further from their King, and keeps that way in its count.
        RoundTowerMt(Figure<500, 5000>),
        /// Starts the unit's machine.
        StartMachine,
        /// Has the shooter's hook reel in the shot's target.
        Reel,
        /// The hit that hurt the unit does nothing.
        CancelHit,
        /// Ends the unit's swing.
        ResetAttack,
        /// Has the unit hit at once, if its target is in range.
        Prime,
        /// Has the unit plan a new route.
        DropRoute,
        /// The shots that follow the unit fly on to where it was.
        ShakeOff,
        /// Has the unit deploy again, for this long.
        RedeployMs(Figure<50, 10_000>),
        /// Has the unit let go of its target and its route.
        DropTarget,
        /// Takes the unit off the board, with no death effects.
        Vanish,
    }
}
