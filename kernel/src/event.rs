//! What happens in a tick, as told to an observer.

use derive_more::Display;
use threecrown_cardgen::{AreaKind, Hp, Point, ProjectileKind, StatusKind, Ticks, UnitKind};

use crate::{Actor, Id, Outcome, Refused, Side};

/// The 17 phases of a tick, in the order in which each first runs.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
#[display(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "docs/tick.md walks through them")]
pub enum Phase {
    CardPlays,
    Upkeep,
    Statuses,
    Timers,
    Spawns,
    Transformation,
    Targeting,
    Combat,
    Abilities,
    Physics,
    Riders,
    Spawners,
    Collectors,
    Areas,
    Deaths,
    Result,
    FrameCounter,
}

/// One change to a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// The tick that it happened in. It shows in the next frame.
    pub tick: Ticks,
    /// The phase that it happened in.
    pub phase: Phase,
    /// What happened.
    pub what: What,
    /// Who did it.
    pub source: Option<Actor>,
    /// To whom, or what it made.
    pub target: Option<Actor>,
    /// The earlier event that led to it.
    pub cause: Option<Cause>,
}

/// What happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are told with their variants")]
pub enum What {
    /// The source, a play of its card, was paid for and took effect at this point.
    Played { at: Point, elixir: u16 },
    /// The button of the source, a unit, was pressed and paid for.
    Pressed { elixir: u16 },
    /// A side gained elixir other than its income, in units of `ONE_ELIXIR`.
    Paid { side: Side, amount: i32 },
    /// A command was refused when its turn came.
    Refused(Refused),
    /// The target, a unit, was created.
    Spawned { kind: UnitKind, at: Point, hp: Hp, shield: Hp },
    /// The target, a King Tower, woke.
    Woke,
    /// The target became another kind of unit.
    Transformed { kind: UnitKind },
    /// The target rose to this level. Its hit points rise by a `Healed`.
    Promoted { level: u8 },
    /// The target fell to this level. Its hit points and shield fall by a `Damaged` and a `ShieldHit`.
    Demoted { level: u8 },
    /// The source's machine, or its tunnel, entered a stage.
    Began(Feat),
    /// The source took the target, or lost the one it had.
    Targeted,
    /// The source, a unit, moved.
    Moved { to: Point },
    /// The source's swing at the target fell.
    Attacked,
    /// The target, a shot, was created.
    Launched { kind: ProjectileKind, from: Point, aim: Point },
    /// The source, a shot, reached its aim.
    Arrived { kind: ProjectileKind, at: Point },
    /// The target, an area, was created.
    Appeared { kind: AreaKind, at: Point },
    /// The target lost hit points. `amount` leaves out any excess.
    Damaged { amount: Hp, left: Hp },
    /// The target gained hit points.
    Healed { amount: Hp, left: Hp },
    /// The target's shield took a hit. With none left, it is broken.
    ShieldHit { amount: Hp, left: Hp },
    /// The target was given a shield.
    Shielded { shield: Hp },
    /// The target cancelled a hit.
    Parried,
    /// The target began to be knocked back.
    Pushed { toward: Point },
    /// A status landed on the target, or was renewed.
    Afflicted { status: StatusKind, until: Ticks },
    /// A status on the target ended.
    Recovered { status: StatusKind },
    /// The target died.
    Died,
    /// The target left the board without dying.
    Removed,
    /// A side's crowns rose.
    Crowned { side: Side, crowns: u8 },
    /// The match ended.
    Ended(Outcome),
}

/// A stage of something that takes a unit several ticks.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
#[display(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Feat {
    WindUp,
    Dash,
    Act,
    Reel,
    Sink,
    Rise,
    Tunnel,
    Surface,
    Cast,
    Charge,
    Jump,
    Aim,
}

/// Names an earlier event: the latest of this kind that befell the actor with this id. That event may be of an
/// earlier tick, and the battle keeps nothing to say so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each names a variant of `What`")]
pub enum Cause {
    Played(Id),
    Pressed(Id),
    Spawned(Id),
    Began(Id),
    Afflicted(Id),
    /// A `Damaged`, `ShieldHit` or `Parried`.
    Hurt(Id),
    Attacked(Id),
    Launched(Id),
    Arrived(Id),
    Appeared(Id),
    Died(Id),
}

impl Event {
    /// The name by which later events refer to this one, if any can.
    pub fn as_cause(&self) -> Option<Cause> {
        let (source, target) = (self.source.map(Actor::id), self.target.map(Actor::id));
        match self.what {
            What::Played { .. } => source.map(Cause::Played),
            What::Pressed { .. } => source.map(Cause::Pressed),
            What::Spawned { .. } => target.map(Cause::Spawned),
            What::Began(_) => source.map(Cause::Began),
            What::Afflicted { .. } => target.map(Cause::Afflicted),
            What::Damaged { .. } | What::ShieldHit { .. } | What::Parried => target.map(Cause::Hurt),
            What::Attacked => source.map(Cause::Attacked),
            What::Launched { .. } => target.map(Cause::Launched),
            What::Arrived { .. } => source.map(Cause::Arrived),
            What::Appeared { .. } => target.map(Cause::Appeared),
            What::Died => target.map(Cause::Died),
            _ => None,
        }
    }
}

bitflags::bitflags! {
    /// Kinds of event.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Topics: u16 {
        /// Plays, presses, refusals and elixir.
        const COMMANDS = 1;
        /// Units coming, waking and going.
        const UNITS = 1 << 1;
        /// Changes of target.
        const TARGETS = 1 << 2;
        /// Every step of every unit: most of all events.
        const MOVES = 1 << 3;
        /// Swings, abilities, shots and areas.
        const ATTACKS = 1 << 4;
        /// Changes of hit points and shields.
        const HEALTH = 1 << 5;
        /// Statuses and knockbacks.
        const STATUSES = 1 << 6;
        /// Crowns, and the end of the match.
        const RESULT = 1 << 7;
    }
}

impl What {
    /// The kind of event that this is.
    #[inline]
    pub fn topic(&self) -> Topics {
        match self {
            Self::Played { .. } | Self::Pressed { .. } | Self::Paid { .. } | Self::Refused(_) => Topics::COMMANDS,
            Self::Spawned { .. }
            | Self::Woke
            | Self::Transformed { .. }
            | Self::Promoted { .. }
            | Self::Demoted { .. }
            | Self::Died
            | Self::Removed => Topics::UNITS,
            Self::Targeted => Topics::TARGETS,
            Self::Moved { .. } => Topics::MOVES,
            Self::Attacked | Self::Began(_) | Self::Launched { .. } | Self::Arrived { .. } | Self::Appeared { .. } => {
                Topics::ATTACKS
            }
            Self::Damaged { .. }
            | Self::Healed { .. }
            | Self::ShieldHit { .. }
            | Self::Shielded { .. }
            | Self::Parried => Topics::HEALTH,
            Self::Pushed { .. } | Self::Afflicted { .. } | Self::Recovered { .. } => Topics::STATUSES,
            Self::Crowned { .. } | Self::Ended(_) => Topics::RESULT,
        }
    }
}

/// Is told what happens in a tick. Observing never changes a battle. `()` is the observer that listens to nothing.
pub trait Observer {
    /// The events that it wants. Others are never built.
    fn topics(&self) -> Topics {
        Topics::all()
    }

    /// Takes an event, as it happens.
    fn observe(&mut self, event: &Event);
}

impl Observer for () {
    fn topics(&self) -> Topics {
        Topics::empty()
    }

    fn observe(&mut self, _: &Event) {}
}

/// An observer that keeps events.
#[derive(Clone, Debug)]
pub struct Recorder {
    /// The events that it keeps.
    pub topics: Topics,
    /// Those so far.
    pub events: Vec<Event>,
}

impl Recorder {
    /// A recorder of these kinds of event.
    pub fn new(topics: Topics) -> Self {
        Self { topics, events: Vec::new() }
    }
}

impl Observer for Recorder {
    fn topics(&self) -> Topics {
        self.topics
    }

    fn observe(&mut self, event: &Event) {
        self.events.push(*event);
    }
}

/// The observer of the tick that is running.
pub(crate) struct Log<'a> {
    observer: &'a mut dyn Observer,
    topics: Topics,
    pub tick: Ticks,
    pub phase: Phase,
}

impl<'a> Log<'a> {
    #[inline]
    pub fn new(observer: &'a mut impl Observer, tick: Ticks) -> Self {
        Self { topics: observer.topics(), observer, tick, phase: Phase::CardPlays }
    }

    #[inline(always)]
    pub fn reborrow(&mut self) -> Log<'_> {
        Log { observer: &mut *self.observer, ..*self }
    }

    #[inline]
    pub fn wants(&self, topics: Topics) -> bool {
        self.topics.intersects(topics)
    }

    #[inline(always)]
    pub fn tell(
        &mut self,
        what: What,
        source: impl Into<Option<Actor>>,
        target: impl Into<Option<Actor>>,
        cause: impl Into<Option<Cause>>,
    ) {
        if crate::seldom!(self.wants(what.topic())) {
            let (source, target, cause) = (source.into(), target.into(), cause.into());
            self.observer.observe(&Event { tick: self.tick, phase: self.phase, what, source, target, cause });
        }
    }
}
