//! The match loop: the seats give their commands, and the engine runs until one of them has its next turn.

use std::mem::ManuallyDrop;

use super::log::Log;
use super::{Agent, RefusedPlay, Seat, TimedCommand, Trail, later};
use crate::{Battle, BySide, Command, Engine, Event, Observer, Phase, Refusal, Refused, Side, Ticks, View, What};

/// Runs up to a frame, the end of the match, or a policy's turn.
#[inline]
pub(super) fn run<A: Agent>(
    engine: &mut Engine,
    battle: &mut Battle,
    seats: &mut BySide<Seat<A>>,
    mut log: Option<&mut Log>,
    until: Ticks,
    observer: &mut impl Observer,
) {
    while battle.tick() < until && battle.outcome().is_none() {
        let now = battle.tick();
        if seats.0.iter().any(|seat| seat.policy_due(now).is_some()) {
            return;
        }
        // Neither side sees the other's waiting commands, so Red gains nothing by deciding second.
        for side in Side::BOTH {
            if seats[side].next_turn() <= now {
                take_seat_turn(engine, battle, side, &mut seats[side], log.as_deref_mut(), observer);
            }
        }
        let checkpoint = log.as_ref().and_then(|log| log.trail.as_ref()).map(Trail::next_frame);
        let stops = seats.0.iter().map(Seat::next_turn).chain(checkpoint);
        let next_turn = if now + Ticks::ONE == until { until } else { stops.fold(until, Ticks::min) };
        let refused = engine.run(battle, next_turn.0.saturating_sub(now.0).max(1) as u32, observer);
        if let Some(log) = &mut log {
            let tick = battle.tick() - Ticks::ONE;
            log.refused.extend(refused.iter().map(|&refused| RefusedPlay { tick, refused }));
            if let Some(trail) = &mut log.trail {
                trail.visit(battle);
            }
        }
    }
}

/// Hands over what a seat has for the present frame.
#[inline]
pub(super) fn take_seat_turn<A: Agent>(
    engine: &Engine,
    battle: &mut Battle,
    side: Side,
    seat: &mut Seat<A>,
    mut log: Option<&mut Log>,
    observer: &mut impl Observer,
) {
    let now = battle.tick();
    match seat {
        Seat::Caller | Seat::Policy(_) => {}
        Seat::Agent(agent) => {
            if let Some(command) = agent.decide(&engine.view(battle, side)) {
                let rule = log.as_ref().and_then(|_| agent.last_rule()).map(Into::into);
                let timed = TimedCommand { rule, ..TimedCommand::new(now, side, command) };
                let _counts_as_waiting = hand_over(engine, battle, timed, log);
            }
        }
        Seat::Recorded(commands) => {
            let due = commands.partition_point(|timed| timed.tick <= now.0 as u32);
            for mut timed in commands.drain(..due) {
                if std::mem::take(&mut timed.any_button) {
                    timed.command = likeliest_press(&engine.view(battle, side)).unwrap_or(timed.command);
                }
                let command = engine.view(battle, side).move_stray(timed.command);
                if let Err(refusal) = hand_over(engine, battle, TimedCommand { command, ..timed }, log.as_deref_mut()) {
                    let refused = RefusedPlay { tick: now, refused: Refused { side, command, refusal } };
                    if let Some(log) = &mut log {
                        log.refused.push(refused);
                    }
                    tell(refused, observer);
                }
            }
        }
    }
}

/// What a press that names no card means: that of the newest unit whose button is ready, or else of the newest with one.
pub fn likeliest_press(view: &View) -> Option<Command> {
    view.legal_presses().last().or_else(|| view.buttons().last().map(|card| Command::Press { card }))
}

pub(super) fn hand_over(
    engine: &Engine,
    battle: &mut Battle,
    timed: TimedCommand,
    log: Option<&mut Log>,
) -> Result<(), Refusal> {
    engine.submit_at_level(battle, timed.side, timed.command, timed.level)?;
    if let Some(log) = log {
        log.commands.push(timed);
    }
    Ok(())
}

/// The engine tells only of commands that reached the battle.
fn tell(RefusedPlay { tick, refused }: RefusedPlay, observer: &mut impl Observer) {
    let what = What::Refused(refused);
    if observer.topics().contains(what.topic()) {
        observer.observe(&Event { tick, phase: Phase::CardPlays, what, source: None, target: None, cause: None });
    }
}

/// Lets two agents play a bare battle for so many ticks, or until it is over. Unlike a [`Match`](super::Match), this
/// keeps no log, and allocates nothing.
#[inline]
pub fn play_for(
    engine: &mut Engine,
    battle: &mut Battle,
    ticks: u32,
    BySide([blue, red]): &mut BySide<&mut dyn Agent>,
    observer: &mut impl Observer,
) {
    // These seats own nothing, and dropping them would add 2% to a step of one tick.
    let mut seats = ManuallyDrop::new(BySide::<Seat<&mut dyn Agent>>([Seat::Agent(*blue), Seat::Agent(*red)]));
    run(engine, battle, &mut seats, None, later(battle.tick(), ticks), observer);
}

/// The same for one tick.
#[inline]
pub fn take_turn(
    engine: &mut Engine,
    battle: &mut Battle,
    agents: &mut BySide<&mut dyn Agent>,
    observer: &mut impl Observer,
) {
    play_for(engine, battle, 1, agents, observer);
}

/// The same to the end of the match.
pub fn play_out(
    engine: &mut Engine,
    battle: &mut Battle,
    mut agents: BySide<&mut dyn Agent>,
    observer: &mut impl Observer,
) {
    play_for(engine, battle, u32::MAX, &mut agents, observer);
}
