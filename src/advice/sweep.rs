//! A quick look at every legal command, which finds the tiles that the network would not think of.

use std::sync::Arc;

use super::{Adviser, HORIZON};
use crate::agents::Heuristic;
use crate::learned::{Arm, Lookahead, Sequel, rank};
use crate::tactics::Place;
use crate::workers::WorkerPool;
use crate::{Command, Dice, Mt, View};

/// The shortest look at a play, in which any spell lands.
const SHORT_HORIZON: usize = 120;
/// The ticks of all the looks together, times the pairs of units that make each tick slow.
const EFFORT: usize = 105_000_000;
/// How many of the best commands of a spread have their neighbours tried too.
const REFINED: usize = 8;

impl Adviser {
    /// The commands that it has tried, the best first. Those are all the legal ones, unless they are too many for the board.
    pub(super) fn sweep(&self, view: &View, legal: &[Command], dice: Dice, pool: &WorkerPool) -> Vec<Command> {
        let ticks = EFFORT / view.unit_count().pow(2).max(1);
        let likely = || Heuristic::with_almanac(self.seed, Arc::clone(self.evaluator.almanac())).suggestions(view);
        let (mut tried, horizon) = match ticks / legal.len().max(1) {
            each @ SHORT_HORIZON.. => (legal.to_vec(), each.min(HORIZON as usize) as u32),
            _ => (thinned(legal, ticks / HORIZON as usize, likely()), HORIZON),
        };
        // Of equally good places the most central ranks first, as it is the most forgiving.
        tried.sort_by_key(|&command| distance_from_the_middle(view, command));
        let look_at = |commands: &[Command]| {
            let mut arms: Vec<_> = commands.iter().map(|&command| Arm::of([command])).collect();
            Lookahead { horizon, ..self.lookahead(Sequel::Defended, pool) }.pull(view, &mut arms, 1, &mut dice.clone());
            arms
        };
        let mut arms = look_at(&tried);
        rank(&mut arms);

        // A spread can just miss the best tile.
        let is_beside_the_best =
            |command| arms.iter().take(REFINED).any(|arm| are_near(arm.line[0], command, Mt(1500)));
        let mut missed = legal.to_vec();
        missed.retain(|&command| is_beside_the_best(command) && !tried.contains(&command));
        arms.extend(look_at(&missed));
        rank(&mut arms);
        arms.iter().map(|arm| arm.line[0]).collect()
    }
}

/// Whether they are one press, or plays of one card within a distance of each other.
pub fn are_near(one: Command, other: Command, distance: Mt) -> bool {
    match (one, other) {
        (Command::Play { card, at }, Command::Play { at: there, .. }) => {
            card == other.card() && at.within(there, distance)
        }
        _ => one == other,
    }
}

/// The likely commands, and an even spread of the legal ones.
fn thinned(legal: &[Command], most: usize, likely: Vec<Command>) -> Vec<Command> {
    let mut tried = likely;
    // A stride that shares no factor with the 18 columns visits them all.
    let least = legal.len().div_ceil(most.saturating_sub(tried.len()).max(1)).max(1);
    let stride = (least..least + 6).find(|stride| stride % 2 != 0 && stride % 3 != 0).unwrap_or(least);
    tried.extend(legal.iter().step_by(stride));
    tried.sort_unstable();
    tried.dedup();
    tried
}

fn distance_from_the_middle(view: &View, command: Command) -> i32 {
    let Command::Play { at, .. } = command else { return 0 };
    (at - Place::PULL.tap(view.side())).length_squared()
}
