use super::Query;
use crate::{ActionId, Ms, Point, Span, StatusKind, Ticks};

choices! {
    /// What sets a reaction off. The schema's `On` says what each means.
    #[allow(missing_docs)]
    pub enum Trigger {
        Played,
        Arrived,
        Age,
        Created,
        Timer,
        Income,
        Attacked,
        Hurt,
        Weakened,
        Interrupted,
        Idle,
        Strolled,
        Ability,
        Pressed,
        Died,
        TroopDied,
        Below,
        Swung,
        Killed,
        Charged,
        ShieldBroken,
        Pulsed,
        Ended,
        Threatened,
    }

    /// Where a reaction takes place. The schema's `Place` says what each means.
    #[allow(missing_docs)]
    pub enum Site {
        Here,
        Other,
        Behind,
        Offset,
        Zigzag,
        Shifted,
        Ahead,
        Across,
        Mirrored,
    }

    /// The step of a tick in which a delayed reaction, or an area's, runs.
    pub enum Timing {
        /// Before anything targets.
        Start,
        /// After the attacks, and before anything moves.
        BeforeMove,
        /// After troops have moved, and before shots fly.
        AfterMove,
        /// After shots have flown.
        AfterShots,
        /// As an area is made, in a version whose hits land at once. In any other, after shots have flown.
        AtOnce,
    }
}

flags! {
    /// A set of [`Trigger`]s.
    pub struct Triggers: u32 {}

    /// A set of [`Timing`]s.
    pub struct Timings: u16 {}

    /// The kinds of hit that a unit can answer.
    pub struct Blows: u16 {
        /// Any unit's strike.
        const STRIKE = 1;
        /// A ground troop's strike.
        const GROUND_STRIKE = 1 << 1;
        /// Any shot.
        const SHOT = 1 << 2;
        /// Anything that does damage.
        const ANY = 1 << 3;
    }
}

impl Triggers {
    /// The set of these.
    pub const fn of(triggers: &[Trigger]) -> Self {
        match triggers {
            [] => Self::empty(),
            [first, rest @ ..] => Self::from_bits_retain(1 << *first as u32 | Self::of(rest).bits()),
        }
    }

    /// Whether it holds this one.
    #[inline]
    pub fn has(self, trigger: Trigger) -> bool {
        self.bits() >> trigger as u32 & 1 != 0
    }
}

impl Site {
    /// Whether it is fixed at the trigger, by where the other party stands.
    #[inline]
    pub fn is_by_other(self) -> bool {
        matches!(self, Self::Other | Self::Behind)
    }
}

impl From<Timing> for Timings {
    fn from(step: Timing) -> Self {
        Self::from_bits_retain(1 << step as u16)
    }
}

rows! {
    /// `trigger -> query -> actions`.
    pub struct Reaction {
        /// Whom its actions reach.
        pub victims: Query,
        /// Who must be there for it to go off, unless this is plain. They become the other party.
        pub gate: Query,
        /// The figures of its site.
        pub offset: Point,
        /// What it does.
        pub actions: Span<ActionId>,
        /// The ages at which an area's or a shot's goes off.
        pub ages: Ages,
        /// When a unit's timer goes off.
        pub timer: Timer,
        /// The least and the most victims with which it acts.
        pub victim_count: [u16; 2],
        /// The least and the most that its unit's count may be.
        pub own_count: [u16; 2],
        /// The least and the most units that its gate may find.
        pub gate_count: [u16; 2],
        /// A status that its unit must carry.
        pub only_while: StatusKind,
        /// A status that its unit must not carry.
        pub unless: StatusKind,
        /// Where it takes place.
        pub site: Site,
        /// What sets it off.
        pub trigger: Trigger,
        /// The trigger's figure: a percentage of hit points, or a number of ticks.
        pub threshold: i16,
        /// The hits that it answers.
        pub blows: Blows,
        /// From one time that it goes off until it can again.
        pub cooldown: Ticks,
        /// From the trigger until the query and the actions run.
        pub delay: Ticks,
        /// The step in which it then runs.
        pub step: Timing,
    }

    /// The ages at which an area's or a shot's reaction goes off.
    #[derive(Default)]
    pub struct Ages {
        /// The first.
        pub first: Ticks,
        /// The time from one to the next.
        pub every: Ms,
        /// How many there are.
        pub times: u16,
        /// How many more there are for each of its maker's count.
        pub times_a_count: u16,
    }

    /// When a unit's timer goes off.
    #[derive(Default)]
    pub struct Timer {
        /// From its start until the first time.
        pub start: Ms,
        /// Between the times of a wave.
        pub gap: Ms,
        /// After the last of a wave.
        pub pause: Ms,
        /// It waits while its unit is within this time of starting an attack, or of a hit.
        pub calm: Ms,
        /// The times in a wave.
        pub wave: u8,
        /// Whether statuses that change the spawn speed leave it be. A stun still stops it.
        pub steady: bool,
        /// Whether it runs while its unit deploys too.
        pub from_creation: bool,
        /// Whether it runs once the tick's hits have landed, and not before its shots fly.
        pub is_late: bool,
        pub(crate) padding: [u8; 2],
    }
}

impl Ages {
    /// How often it has gone off before, if it goes off at this age. A time between ticks falls on the later.
    #[inline]
    pub fn repeat_at(self, age: Ticks, times: u16) -> Option<u16> {
        let since_ms = i32::from((age - self.first).0) * i32::from(Ms::TICK.0);
        let every = i32::from(self.every.0);
        (since_ms >= 0 && since_ms % every < i32::from(Ms::TICK.0) && since_ms / every < times.into())
            .then_some((since_ms / every) as u16)
    }

    /// The age, in ticks, at which it goes off for the last of so many times.
    pub fn last(self, times: u16) -> i32 {
        let span_ms = self.every.0 as u32 * u32::from(times.saturating_sub(1));
        i32::from(self.first.0) + span_ms.div_ceil(Ms::TICK.0 as u32) as i32
    }
}
