//! The heuristic's missions, in order of urgency.

use arrayvec::ArrayVec;

use super::turn::{Decision, Turn};
use super::{defence, offence, spells};
use crate::rows::Traits;
use crate::tactics::{Lane, Piece, Skirmish};
use crate::{Form, Unit};

/// The elixir that it wants left after pressing a button.
const PRESS_RESERVE: f32 = 3.3;
/// How far beyond its reach an enemy troop makes a fight for a hero.
const HERO_MARGIN: f32 = 2.0;

/// Something that the [`Heuristic`](super::Heuristic) means to do. The most urgent comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mission {
    /// Bring down a tower with spells.
    Finish,
    /// Press the button of a champion or hero that is in a fight.
    Press,
    /// Stop the enemies that are coming down a lane.
    Defend(Lane),
    /// Cast a spell that destroys more than it costs.
    Strike,
    /// Add to the troops that are going up a lane.
    Support(Lane),
    /// Start an attack.
    Push,
    /// Spend elixir that would otherwise overflow.
    Cycle,
}

impl Mission {
    pub(super) fn queue(turn: &Turn, attacks: bool) -> ArrayVec<Self, 9> {
        let threat = |lane| -> f32 {
            turn.board.enemies.iter().map(|enemy| enemy.worth * f32::from(Skirmish::involves(enemy, lane))).sum()
        };
        let worse = if threat(Lane::Right) > threat(Lane::Left) { Lane::Right } else { Lane::Left };
        let mut queue = ArrayVec::new();
        queue.extend(attacks.then_some(Self::Finish));
        queue.extend([Self::Press, Self::Defend(worse), Self::Defend(!worse)]);
        if attacks {
            let supports = [turn.lane, !turn.lane].map(Self::Support);
            queue.extend([Self::Strike, supports[0], supports[1], Self::Push, Self::Cycle]);
        }
        queue
    }

    pub(super) fn decide(self, turn: &Turn) -> Decision {
        match self {
            Self::Finish => spells::finish(turn),
            Self::Defend(lane) => defence::defend(turn, lane),
            Self::Press => press(turn),
            Self::Strike => spells::strike(turn),
            Self::Support(lane) => offence::support(turn, lane),
            Self::Push => offence::push(turn),
            Self::Cycle => offence::cycle(turn),
        }
    }
}

fn press(turn: &Turn) -> Decision {
    let view = &turn.board.view;
    let is_timely = |card| {
        let mut own = turn.board.friends.iter().filter(|friend| friend.card == Some(card));
        own.any(|holder| {
            let Some(unit) = holder.unit else { return false };
            let button = view.tables()[unit.kind()].button;
            button.uses > 0
                && turn.elixir >= f32::from(button.elixir) + PRESS_RESERVE
                && gains_by_press(turn, holder, unit)
        })
    };
    view.legal_presses().find(|press| is_timely(press.card())).map_or(Decision::Pass, Decision::Give)
}

/// A holder that does not fight, such as a flag, is there only to be pressed.
fn gains_by_press(turn: &Turn, holder: &Piece, unit: Unit) -> bool {
    let is_near = |enemy: &Piece| enemy.at.distance(holder.at) <= holder.profile.reach + HERO_MARGIN;
    let is_beset = || unit.actor().form() == Form::Hero && turn.board.enemies.iter().any(is_near);
    !holder.profile.is(Traits::ARMED) || (unit.hp().0 > unit.max_hp().0 / 4 && (unit.is_attacking() || is_beset()))
}
