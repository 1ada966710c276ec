//! Lines of play: a few commands that are given in turn.

use arrayvec::ArrayVec;

use super::Learned;
use crate::matches::Agent;
use crate::tactics::{Almanac, Board, free_hand, has_just_acted};
use crate::{CardId, Command, Ticks, View};

/// The shortest wait.
pub const WAIT: Ticks = Ticks(16);
/// How long a line waits for the elixir or the card of its commands.
const PATIENCE: Ticks = Ticks(200);
/// The almanac's damage is within this share of the true one.
const ROUNDING: f32 = 0.03;

/// Commands to give in turn, each as soon as the rules allow it. With none, the player waits.
pub type Line = ArrayVec<Command, 5>;

/// What is left of a line that a player has taken up.
#[derive(Clone, Debug, Default)]
pub struct Agenda {
    line: Line,
    deadline: Ticks,
}

impl Agenda {
    pub fn new(line: Line, now: Ticks) -> Self {
        Self { line, deadline: Ticks(now.0.saturating_add(PATIENCE.0)) }
    }

    pub fn is_done(&self) -> bool {
        self.line.is_empty()
    }

    /// Its next command, if that is legal by now.
    pub fn next(&mut self, view: &View) -> Option<Command> {
        if view.tick() >= self.deadline {
            self.line.clear();
        }
        self.line.first().filter(|&&command| view.check(command).is_ok() && !has_just_acted(view))?;
        Some(self.line.remove(0))
    }
}

/// Gives the commands of a line, and after a pause leaves the play to its policy, if it has one.
pub struct Follower {
    agenda: Agenda,
    pause: Option<Ticks>,
    policy: Option<Learned>,
}

impl Follower {
    pub fn new(agenda: Agenda, pause: Ticks, mut policy: Option<Learned>, now: Ticks) -> Self {
        if let Some(policy) = &mut policy {
            policy.rest(now, Some(pause.max(WAIT)));
        }
        Self { agenda, pause: (pause > Ticks::ZERO).then_some(pause), policy }
    }
}

impl Agent for Follower {
    fn decide(&mut self, view: &View) -> Option<Command> {
        if self.agenda.is_done() {
            return self.policy.as_mut()?.decide(view);
        }
        self.policy.iter_mut().for_each(|policy| policy.rest(view.tick(), self.pause));
        self.agenda.next(view)
    }

    fn idle_until(&self) -> Ticks {
        if self.agenda.is_done() { self.policy.as_ref().map_or(Ticks::NEVER, Agent::idle_until) } else { Ticks::ZERO }
    }
}

/// The ways to fell a tower with the spells in hand and the next one, each with no spell to spare.
pub fn finishing_lines(view: &View, almanac: &Almanac) -> Vec<Line> {
    let mut cards: ArrayVec<CardId, 5> = free_hand(view).into_iter().flatten().collect();
    let held = cards.clone();
    // The dearest spells are the slowest, so they go first.
    cards.sort_by_key(|&card| std::cmp::Reverse(view.tables()[card].elixir));
    cards.extend(view.next_card());
    let spell = |card: CardId| {
        let damage = almanac.tower_damage(view, card).filter(|&damage| damage > 0.0)?;
        Some((card, almanac[view.next_form(card)].blast.as_ref()?, damage * (1.0 + ROUNDING)))
    };
    let spells: ArrayVec<_, 5> = cards.into_iter().filter_map(spell).collect();

    let mut lines = Vec::new();
    for tower in &Board::new(view, almanac).enemy_towers {
        for set in 1..1_u32 << spells.len() {
            let chosen =
                || spells.iter().enumerate().filter(|(place, _)| set >> place & 1 != 0).map(|(_, spell)| spell);
            let spare = chosen().map(|&(_, _, damage)| damage).sum::<f32>() - tower.hp;
            let is_just_enough = spare >= 0.0 && chosen().all(|&(_, _, damage)| damage > spare);
            if is_just_enough && chosen().any(|(card, ..)| held.contains(card)) {
                let cast = chosen().map(|&(card, blast, _)| (card, blast.aim_at(tower.at).tap(view.side())));
                lines.push(cast.map(|(card, at)| Command::Play { card, at }).collect());
            }
        }
    }
    lines
}
