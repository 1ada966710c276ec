use super::builder::Builder;
use super::error::{Checked, require};
use super::schema::{self, Blow, Figure, On, Place};
use super::{actions, hits};
use crate::rows::{Ages, Blows, Pick, Reaction, Site, Timer, Timing, Trigger, Triggers};
use crate::{Ms, Point, ReactionId, Span, Ticks};

const MOST_REACTIONS: usize = 32;

/// The kind of record that has the reactions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holder {
    Card,
    Projectile,
    Area,
    Unit,
    Status,
}

impl Holder {
    fn can_meet(self, trigger: Trigger) -> bool {
        match trigger {
            Trigger::Played => self == Self::Card,
            Trigger::Arrived => self == Self::Projectile,
            Trigger::Age => matches!(self, Self::Area | Self::Projectile),
            Trigger::Pulsed | Trigger::Ended => self == Self::Status,
            Trigger::Attacked | Trigger::Hurt | Trigger::Interrupted | Trigger::Died => {
                matches!(self, Self::Unit | Self::Status)
            }
            _ => self == Self::Unit,
        }
    }
}

pub(super) fn compile(
    builder: &mut Builder,
    reactions: &[schema::Reaction],
    holder: Holder,
) -> Checked<Span<ReactionId>> {
    require(reactions.len() <= MOST_REACTIONS, "reactions: a record has at most 32")?;
    let numbered = reactions.iter().enumerate();
    let rows: Checked<Vec<_>> = numbered
        .map(|(index, written)| reaction(builder, written, holder).map_err(|why| format!("reactions[{index}]: {why}")))
        .collect();
    builder.add_all(rows?)
}

fn reaction(builder: &mut Builder, written: &schema::Reaction, holder: Holder) -> Checked<Reaction> {
    let range = |given: Option<[Figure<0, 255>; 2]>| given.map_or([0, u16::MAX], |ends| ends.map(|end| end.0 as u16));
    let (site, offset) = written.at.as_ref().map_or((Site::Here, Point::ZERO), site);
    let mut row = Reaction {
        victims: hits::query(builder, written.victims.as_ref())?,
        gate: hits::query(builder, written.with.as_ref())?,
        offset,
        gate_count: written.if_with.map_or([1, u16::MAX], |ends| range(Some(ends))),
        only_while: builder.status_or_none(written.only_while.as_ref())?,
        unless: builder.status_or_none(written.unless.as_ref())?,
        site,
        actions: Span::default(),
        ages: Ages::default(),
        timer: Timer::default(),
        victim_count: range(written.if_victims),
        own_count: range(written.if_count),
        trigger: Trigger::Played,
        threshold: 0,
        blows: Blows::empty(),
        cooldown: written.cooldown_ms.ticks(),
        delay: written.after_ms.ticks(),
        step: written.during.unwrap_or(if holder == Holder::Area { Timing::AfterShots } else { Timing::Start }),
    };
    row.trigger = trigger(builder, &written.on, &mut row)?;

    let (of_unit, is_delayed) = (matches!(holder, Holder::Unit | Holder::Status), row.delay > Ticks::ZERO);
    require(holder.can_meet(row.trigger), &format!("`{}` never befalls this kind of record", row.trigger))?;
    require(of_unit || written.cooldown_ms.0 == 0, "only a unit has a cooldown")?;
    require(of_unit || holder == Holder::Area || written.if_count.is_none(), "only a unit or an area has a count")?;
    require(of_unit || (written.only_while.is_none() && written.unless.is_none()), "only a unit carries statuses")?;
    require(written.with.is_some() || written.if_with.is_none(), "`if_with` needs a `with`")?;
    require(written.with.is_none() || row.timer.wave == 0, "a timer has a for_each, not a `with`")?;
    require(row.trigger != Trigger::Age || !is_delayed, "a reaction to an age has no after_ms")?;
    let can_wait = matches!(row.trigger, Trigger::Attacked | Trigger::Died | Trigger::Pressed)
        && matches!(row.step, Timing::AfterMove | Timing::AfterShots);
    let is_timed = holder == Holder::Area || is_delayed || can_wait;
    require(is_timed || written.during.is_none(), "`during` needs an after_ms")?;
    let is_first_age = row.trigger == Trigger::Age && row.ages.first == Ticks::ZERO && !is_delayed;
    require(row.step != Timing::AtOnce || is_first_age, "`during` at_once is for an area's age 0")?;
    row.actions = actions::compile(builder, &written.actions, &row, holder)?;
    Ok(row)
}

/// The triggers of these reactions.
pub(super) fn triggers(builder: &Builder, reactions: Span<ReactionId>) -> Triggers {
    builder.tables[reactions].iter().map(|reaction| Triggers::of(&[reaction.trigger])).collect()
}

fn site(place: &Place) -> (Site, Point) {
    match *place {
        Place::Other => (Site::Other, Point::ZERO),
        Place::BehindOtherMt(gap) => (Site::Behind, Point::new(0, gap.0)),
        Place::OffsetMt([x, y]) => (Site::Offset, Point::new(x.0, y.0)),
        Place::ZigzagMt([x, y]) => (Site::Zigzag, Point::new(x.0, y.0)),
        Place::ShiftedMt([x, y]) => (Site::Shifted, Point::new(x.0, y.0)),
        Place::AheadMt(distance) => (Site::Ahead, Point::new(0, distance.0)),
        Place::AcrossMt([x, y]) => (Site::Across, Point::new(x.0, y.0)),
        Place::Mirrored => (Site::Mirrored, Point::ZERO),
    }
}

/// Fills in the trigger's figures.
fn trigger(builder: &mut Builder, on: &On, row: &mut Reaction) -> Checked<Trigger> {
    let mut with_threshold = |trigger, threshold| {
        row.threshold = threshold;
        trigger
    };
    Ok(match on {
        On::Played => Trigger::Played,
        On::Arrived => Trigger::Arrived,
        On::Created => Trigger::Created,
        On::Attacked => Trigger::Attacked,
        On::Interrupted => Trigger::Interrupted,
        On::Ability => Trigger::Ability,
        On::Pressed => Trigger::Pressed,
        On::Died => Trigger::Died,
        On::TroopDied => Trigger::TroopDied,
        On::Swung => Trigger::Swung,
        On::Killed => Trigger::Killed,
        On::Charged => Trigger::Charged,
        On::ShieldBroken => Trigger::ShieldBroken,
        On::Pulsed => Trigger::Pulsed,
        On::Ended => Trigger::Ended,
        On::Below(percent) => with_threshold(Trigger::Below, percent.narrow()),
        On::Threatened(percent) => with_threshold(Trigger::Threatened, percent.narrow()),
        On::Weakened(percent) => with_threshold(Trigger::Weakened, percent.narrow()),
        On::IdleMs(time) => with_threshold(Trigger::Idle, time.ticks().0.max(1)),
        On::WalkedMs(time) => with_threshold(Trigger::Strolled, time.ticks().0.max(1)),
        On::Hurt(blows) => {
            row.blows = blows.iter().copied().map(blow).collect();
            Trigger::Hurt
        }
        On::Age { ms, every_ms, times, plus_count } => {
            require(every_ms.is_some() == times.is_some(), "age: every_ms and times go together")?;
            require(every_ms.is_some() || !plus_count, "age: plus_count needs an every_ms")?;
            row.ages = Ages {
                first: ms.ticks(),
                every: every_ms.map_or(Ms::TICK, Figure::ms),
                times: times.map_or(1, |times| times.0 as u16),
                times_a_count: (*plus_count).into(),
            };
            Trigger::Age
        }
        On::Timer { start_ms, every_ms, wave, gap_ms, steady, from_creation, calm_ms, for_each } => {
            require(gap_ms.is_some() == (wave.0 > 1), "timer: a wave and a gap_ms go together")?;
            let gap = gap_ms.map_or(Ms::ZERO, Figure::ms);
            row.timer = Timer {
                start: start_ms.ms(),
                gap,
                pause: every_ms.ms(),
                calm: calm_ms.ms(),
                wave: wave.0 as u8,
                steady: *steady,
                from_creation: *from_creation,
                is_late: !(*steady || *from_creation || for_each.is_some()),
                padding: [0; 2],
            };
            row.gate = hits::query(builder, for_each.as_ref())?;
            require(for_each.is_none() || row.gate.pick != Pick::All, "timer: for_each needs a pick")?;
            Trigger::Timer
        }
        On::Income { every_ms } => {
            row.timer =
                Timer { start: every_ms.ms(), pause: every_ms.ms(), wave: 1, is_late: true, ..Timer::default() };
            Trigger::Income
        }
    })
}

fn blow(blow: Blow) -> Blows {
    match blow {
        Blow::Strike => Blows::STRIKE,
        Blow::GroundStrike => Blows::GROUND_STRIKE,
        Blow::Shot => Blows::SHOT,
        Blow::Any => Blows::ANY,
    }
}
