use super::Query;
use crate::{ActionId, Ms, Span, Ticks};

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
    }

    /// The step of a tick in which a delayed reaction, or an area's, runs.
    pub enum Step {
        /// Before anything targets.
        Start,
        /// After the attacks, and before anything moves.
        BeforeMove,
        /// After troops have moved, and before shots fly.
        AfterMove,
        /// After shots have flown.
        AfterShots,
    }
}

flags! {
    /// A set of [`Trigger`]s.
    pub struct Triggers: u32 {}

    /// A set of [`Step`]s.
    pub struct Steps: u16 {}

    /// The kinds of hit that a unit can answer.
    pub struct Blows: u16 {
        /// Any unit's strike.
        const STRIKE = 1;
        /// A ground troop's strike.
        const GROUND_STRIKE = 1 << 1;
        /// A homing shot at the unit.
        const HOMING_SHOT = 1 << 2;
        /// A shot at the unit alone that has not been sent back before.
        const SINGLE_SHOT = 1 << 3;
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

impl From<Step> for Steps {
    fn from(step: Step) -> Self {
        Self::from_bits_retain(1 << step as u16)
    }
}

rows! {
    /// `trigger -> query -> actions`.
    pub struct Reaction {
        /// Whom its actions reach.
        pub victims: Query,
        /// A timer with a gate goes off only for each unit that this finds.
        pub gate: Query,
        /// What it does.
        pub actions: Span<ActionId>,
        /// The ages at which an area's goes off.
        pub ages: Ages,
        /// When a unit's timer goes off.
        pub timer: Timer,
        /// The least and the most victims with which it acts.
        pub victim_count: [u16; 2],
        /// The least and the most that its unit's count may be.
        pub own_count: [u16; 2],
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
        pub step: Step,
    }

    /// The ages at which an area's reaction goes off.
    #[derive(Default)]
    pub struct Ages {
        /// The first.
        pub first: Ticks,
        /// The time from one to the next.
        pub every: Ticks,
        /// How many there are.
        pub times: u16,
        /// How many more there are for each of its maker's count.
        pub times_a_count: u16,
    }

    /// When a unit's timer goes off.
    #[derive(Default)]
    pub struct Timer {
        /// From the end of the unit's deploy until the first time.
        pub start: Ms,
        /// Between the times of a wave.
        pub gap: Ms,
        /// After the last of a wave.
        pub pause: Ms,
        /// The times in a wave.
        pub wave: u8,
        /// Whether statuses that change the spawn speed leave it be. A stun still stops it.
        pub steady: bool,
    }
}
