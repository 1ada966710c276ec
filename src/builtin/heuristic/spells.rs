//! Spells that are cast to finish a tower or to gain elixir, not to defend.

use super::turn::{Choice, Decision, Turn};
use crate::tactics::{Piece, Place, Role};

/// How many times its cost a spell must destroy.
const STRIKE_RATIO: f32 = 1.13;
/// The `y` beyond which enemies are targets for such a spell.
const STRIKE_Y: f32 = 15.1;

/// Casts the spells of the hand at a tower that they bring down, alone or together.
pub fn finish(turn: &Turn) -> Decision {
    let Some(tower) = turn.board.enemy_towers.iter().min_by(|a, b| a.hp.total_cmp(&b.hp)) else {
        return Decision::Pass;
    };
    if tower.hp <= 0.0 {
        return Decision::Pass;
    }
    let casts = || turn.hand.iter().filter_map(|choice| Some((choice, cast_at(turn, choice, tower)?)));
    let lethal = casts().filter(|(_, (_, damage))| *damage >= tower.hp);
    if let Some((choice, (place, _))) = lethal.min_by(|a, b| a.0.cost.total_cmp(&b.0.cost)) {
        return if choice.cost - turn.elixir < 1.5 { turn.play(choice, place) } else { Decision::Pass };
    }
    let (cost, damage) = casts().fold((0.0, 0.0), |sum, (choice, (_, damage))| (sum.0 + choice.cost, sum.1 + damage));
    if damage < tower.hp || cost > turn.elixir {
        return Decision::Pass;
    }
    turn.play_best(casts().map(|(choice, (place, damage))| (choice, place, damage)))
}

/// Casts a spell that destroys more than it costs.
pub fn strike(turn: &Turn) -> Decision {
    let at_stake: f32 = turn.board.enemies.iter().map(|enemy| enemy.worth).sum();
    let spells = turn.affordable().filter(|choice| choice.profile.role == Role::Spell && at_stake >= choice.cost / 2.0);
    turn.play_best(spells.filter_map(|choice| {
        // Nearer enemies are left to the defence.
        let aim = turn.board.best_aim(choice.form, |enemy| enemy.at.y > STRIKE_Y)?;
        Some((choice, aim.at, aim.value - choice.cost * STRIKE_RATIO))
    }))
}

/// Where a spell is played to hit a tower, and the damage that it does.
pub fn cast_at(turn: &Turn, choice: &Choice, tower: &Piece) -> Option<(Place, f32)> {
    let blast = choice.profile.blast.as_ref()?;
    // A little short, so as not to wake the King.
    let place = blast.aim_at(tower.at.ahead(-1.0));
    let reaches = blast.covers(place, tower.at, tower.profile.radius + 0.2);
    reaches.then_some((place, blast.tower_damage * turn.board.card_growth(choice.card)))
}
