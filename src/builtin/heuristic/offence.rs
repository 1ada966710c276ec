//! Attacking: starting a push, adding to one, and spending what would overflow.

use super::spells;
use super::turn::{Choice, Decision, Turn};
use crate::rows::Traits;
use crate::tactics::{Lane, Piece, Place, Role};

/// The budget from which a card of each role starts an attack.
const TANK_BUDGET: f32 = 10.0;
const BRUISER_BUDGET: f32 = 9.9;
const RAIDER_BUDGET: f32 = 10.0;
const INFILTRATOR_BUDGET: f32 = 9.9;
const SIEGE_BUDGET: f32 = 11.1;
const COLLECTOR_BUDGET: f32 = 9.3;
/// How much more a raider or an infiltrator needs for each elixir that it costs above four.
const BUDGET_AN_ELIXIR: f32 = 1.0;
/// What an enemy building on the board adds to the budget that a raider needs.
const FORT_DETERRENCE: f32 = 1.54;
/// How much less budget a light deck needs.
const LIGHT_BUDGET: f32 = 1.11;
/// What each elixir of the enemy's troops in its lane adds to the budget that a siege needs.
const SIEGE_WARINESS: f32 = 0.21;
/// The worth of enemy troops in the lane that sends a raider or a siege to the other.
const CROWDED_LANE: f32 = 5.1;
/// Where an infiltrator that comes alone surfaces, from the tower toward the side wall and toward the back.
const BURROW_INSET: f32 = 1.78;
const BURROW_GAP: f32 = 0.7;

/// The level 1 hit points from which a troop shields others.
const SHIELD_HP: f32 = 421.0;
/// The `y` that it must have passed before troops follow it, and before a quick attack joins it.
const FOLLOW_Y: f32 = 9.8;
const JOIN_Y: f32 = 13.3;
/// The `y` past which it is too far ahead for troops to catch up.
const GONE_Y: f32 = 20.9;
/// How much further a raider catches up.
const RAIDER_DASH_GAP: f32 = 7.0;
/// The budget that it wants left after adding a card of each role to a push.
const SHOOTER_RESERVE: f32 = 2.6;
const FIGHTER_RESERVE: f32 = 4.7;
const RAIDER_RESERVE: f32 = -1.3;
const INFILTRATOR_RESERVE: f32 = 0.95;
const TANK_RESERVE: f32 = 3.9;
/// The budget that it wants left after adding a guard to a siege.
const GUARD_RESERVE: f32 = 3.0;
/// How much more a light deck wants left.
const LIGHT_RESERVE: f32 = 0.3;
/// How much less it wants left for each elixir that the push is worth already.
const COMMITMENT: f32 = 0.15;
/// How far behind the shield a follower is put.
const FOLLOW_GAP: f32 = 1.28;
/// How many times its cost the troops must be worth that a spell helps or frees.
const BOOST_RATIO: f32 = 2.3;
const FREEZE_RATIO: f32 = 1.61;
/// The seconds for which a spell must hold a tower to be cast for that.
const FREEZE_SECONDS: f32 = 2.0;

/// The elixir from which it plays a card only so as to waste none.
const OVERFLOW: f32 = 9.7;
/// How ready it is to spend a card of each role that way. Each elixir of its cost takes a little off.
const CYCLE_SHOOTER: f32 = 9.2;
const CYCLE_FIGHTER: f32 = 4.5;
const CYCLE_TANK: f32 = 2.7;
const CYCLE_RAIDER: f32 = 2.7;
const CYCLE_SIEGE: f32 = 1.58;
const CYCLE_FORT: f32 = 2.5;
const CYCLE_SPELL: f32 = 0.25;
const CYCLE_AN_ELIXIR: f32 = 0.1;
/// How much readier a spell is for each level 1 hit point that an elixir of it takes off a tower.
const CYCLE_CHIP: f32 = 0.1;
/// What a light deck adds to that weight late in the match.
const LIGHT_CYCLE_CHIP: f32 = 0.18;

pub fn push(turn: &Turn) -> Decision {
    let has_fort = turn.board.enemies.iter().any(|enemy| enemy.profile.is(Traits::BUILDING));
    turn.play_best(turn.affordable().filter_map(|choice| {
        let lane = lane_for(turn, choice);
        let cost_penalty = BUDGET_AN_ELIXIR * (choice.cost - 4.0);
        let needed = match choice.profile.role {
            // One that dies when it attacks would be shot down first, so it waits for a shield.
            Role::Raider if turn.board.almanac.leader(choice.form)?.is_one_shot => return None,
            Role::Tank => TANK_BUDGET,
            Role::Bruiser => BRUISER_BUDGET,
            Role::Raider => RAIDER_BUDGET + cost_penalty + if has_fort { FORT_DETERRENCE } else { 0.0 },
            Role::Infiltrator => INFILTRATOR_BUDGET + cost_penalty,
            Role::Siege => SIEGE_BUDGET + SIEGE_WARINESS * opposition(turn, lane),
            Role::Collector => COLLECTOR_BUDGET,
            _ => return None,
        };
        Some((choice, opening(turn, choice, lane)?, turn.budget + LIGHT_BUDGET * turn.lightness - needed))
    }))
}

pub fn support(turn: &Turn, lane: Lane) -> Decision {
    if let Some(siege) = turn.board.friends.iter().find(|friend| friend.profile.is_siege() && friend.at.lane() == lane)
    {
        return guard(turn, siege);
    }
    let Some(shield) = shield(turn, lane).filter(|shield| shield.at.y >= FOLLOW_Y) else { return Decision::Pass };
    let invested: f32 = troops(turn, lane).map(|troop| troop.worth).sum();
    let (can_follow, can_join) = (shield.at.y < GONE_Y, shield.at.y >= JOIN_Y);
    turn.play_best(turn.affordable().filter_map(|choice| {
        let (place, reserve) = match choice.profile.role {
            Role::Shooter if can_follow => (behind(shield), SHOOTER_RESERVE),
            Role::Fighter if can_follow => (behind(shield), FIGHTER_RESERVE),
            Role::Tank | Role::Bruiser if can_follow => (shield.at.ahead(2.0).on_own_half(), TANK_RESERVE),
            Role::Raider if can_join && shield.at.y < GONE_Y + RAIDER_DASH_GAP => (behind(shield), RAIDER_RESERVE),
            Role::Infiltrator if can_join => (opening(turn, choice, lane)?, INFILTRATOR_RESERVE),
            Role::Boost | Role::Spell => {
                return boost(turn, choice, shield).map(|(place, surplus)| (choice, place, surplus));
            }
            _ => return None,
        };
        Some((
            choice,
            place,
            turn.budget - choice.cost - reserve - LIGHT_RESERVE * turn.lightness + COMMITMENT * invested,
        ))
    }))
}

/// Puts a troop before a siege, or a shooter or a building beside it.
fn guard(turn: &Turn, siege: &Piece) -> Decision {
    let lane = siege.at.lane();
    turn.play_best(turn.affordable().filter(|choice| choice.cost >= 3.0).filter_map(|choice| {
        let place = match choice.profile.role {
            Role::Fighter | Role::Bruiser => Place::new(5.5, Place::BRIDGE.y),
            Role::Shooter => Place::new(5.5, 9.5),
            Role::Fort => Place::new(7.5, 13.5),
            _ => return None,
        };
        Some((choice, place.in_lane(lane), turn.budget - choice.cost - GUARD_RESERVE))
    }))
}

pub fn cycle(turn: &Turn) -> Decision {
    if turn.elixir_at_landing < OVERFLOW {
        return Decision::Pass;
    }
    // Troops meet a push that is building up, and go on from there.
    let costly = turn.board.enemies.iter().filter(|enemy| enemy.profile.speed > 0.0 && enemy.worth >= 3.0);
    let troop_lane = costly.max_by(|a, b| a.worth.total_cmp(&b.worth)).map_or(turn.lane, |enemy| enemy.at.lane());
    turn.play_best(turn.affordable().filter_map(|choice| {
        let (readiness, lane) = match choice.profile.role {
            Role::Shooter => (CYCLE_SHOOTER, troop_lane),
            Role::Fighter | Role::Bruiser => (CYCLE_FIGHTER, troop_lane),
            Role::Fort => (CYCLE_FORT, troop_lane),
            Role::Spell | Role::Boost => {
                let cast = spells::cast_at(turn, choice, turn.board.goal(turn.lane)?);
                let chip = cast.map_or(0.0, |(_, damage)| damage / (choice.cost * turn.board.growth));
                let chip_weight = CYCLE_CHIP + if turn.is_late { LIGHT_CYCLE_CHIP * turn.lightness } else { 0.0 };
                (CYCLE_SPELL + chip_weight * chip, turn.lane)
            }
            Role::Siege => (CYCLE_SIEGE, lane_for(turn, choice)),
            Role::Raider | Role::Infiltrator => (CYCLE_RAIDER, lane_for(turn, choice)),
            Role::Tank | Role::Collector => (CYCLE_TANK, turn.lane),
        };
        let cost_penalty = CYCLE_AN_ELIXIR * choice.cost;
        // With the bar full, even the worst card is better than none.
        Some((choice, opening(turn, choice, lane)?, 100.0 + readiness - cost_penalty))
    }))
}

/// Where a card might be played to attack.
pub fn places(turn: &Turn, choice: &Choice) -> impl Iterator<Item = Place> + use<> {
    let role = choice.profile.role;
    let shield = shield(turn, turn.lane).or_else(|| shield(turn, !turn.lane));
    let (joining, other) = match role {
        Role::Spell | Role::Boost => (
            shield.and_then(|shield| boost(turn, choice, shield)).map(|(place, _)| place),
            turn.board.best_aim(choice.form, |_| true).map(|aim| aim.at),
        ),
        Role::Fort | Role::Collector => (None, None),
        Role::Infiltrator | Role::Siege => (None, opening(turn, choice, !turn.lane)),
        Role::Raider => (shield.map(behind), opening(turn, choice, !turn.lane)),
        _ => (shield.map(behind), Some(Place::BRIDGE.in_lane(turn.lane))),
    };
    [opening(turn, choice, turn.lane), joining, other].into_iter().flatten()
}

/// Where a card is played with nothing to answer or follow.
fn opening(turn: &Turn, choice: &Choice, lane: Lane) -> Option<Place> {
    let (goal, unit) = (turn.board.goal(lane)?, turn.board.almanac.leader(choice.form));
    let on_the_left = match choice.profile.role {
        Role::Spell | Role::Boost => {
            return Some(spells::cast_at(turn, choice, goal).map_or(Place::BRIDGE.in_lane(lane), |(place, _)| place));
        }
        Role::Infiltrator if choice.profile.units.iter().any(|&(_, count)| count > 1.0) => return Some(goal.at),
        Role::Infiltrator if unit?.is(Traits::BUILDING) => goal.at.in_lane(lane) - Place::new(2.0, 1.0),
        Role::Infiltrator => goal.at.in_lane(lane) + Place::new(-BURROW_INSET, BURROW_GAP),
        Role::Raider => Place::BRIDGE,
        Role::Siege => Place::BRIDGE.ahead(-1.0),
        Role::Collector => Place::new(6.5, 5.5),
        Role::Fort => Place::PULL,
        Role::Tank => Place::new(6.5, 3.5),
        Role::Bruiser | Role::Shooter | Role::Fighter => Place::BACK,
    };
    Some(on_the_left.in_lane(lane))
}

/// The lane to attack, or for a card that goes alone the other one if that is much emptier.
fn lane_for(turn: &Turn, choice: &Choice) -> Lane {
    let goes_alone = matches!(choice.profile.role, Role::Raider | Role::Siege);
    let is_crowded = || opposition(turn, turn.lane) - opposition(turn, !turn.lane) >= CROWDED_LANE;
    if goes_alone && is_crowded() { !turn.lane } else { turn.lane }
}

/// The worth of the enemy's troops in a lane.
fn opposition(turn: &Turn, lane: Lane) -> f32 {
    let troops = turn.board.enemies.iter().filter(|enemy| enemy.at.lane() == lane && enemy.profile.speed > 0.0);
    troops.map(|troop| troop.worth).sum()
}

fn troops<'t, 'a>(turn: &'t Turn<'a>, lane: Lane) -> impl Iterator<Item = &'t Piece<'a>> {
    turn.board.friends.iter().filter(move |friend| friend.at.lane() == lane && friend.profile.speed > 0.0)
}

/// The toughest troop in a lane, if it can shield others.
fn shield<'t, 'a>(turn: &'t Turn<'a>, lane: Lane) -> Option<&'t Piece<'a>> {
    troops(turn, lane).filter(|troop| troop.hp >= SHIELD_HP * turn.board.growth).max_by(|a, b| a.hp.total_cmp(&b.hp))
}

fn behind(shield: &Piece) -> Place {
    shield.at.ahead(-FOLLOW_GAP).on_own_half()
}

/// Where a spell helps a push that has come to the tower, and by how much the push exceeds the worth that justifies it.
fn boost(turn: &Turn, choice: &Choice, shield: &Piece) -> Option<(Place, f32)> {
    let goal = turn.board.goal(shield.at.lane()).filter(|goal| goal.at.distance(shield.at) < 6.5)?;
    let worth_within = |place: Place, radius: f32| -> f32 {
        let near = turn.board.friends.iter().filter(|friend| friend.at.distance(place) <= radius);
        near.map(|friend| friend.worth).sum()
    };
    if choice.profile.role == Role::Boost {
        let place = shield.at.ahead(-1.0);
        return Some((place, worth_within(place, choice.profile.boost_radius + 0.5) - BOOST_RATIO * choice.cost));
    }
    choice.profile.blast.filter(|blast| blast.hold >= FREEZE_SECONDS)?;
    Some((goal.at.ahead(-1.5), worth_within(goal.at, 5.0) - FREEZE_RATIO * choice.cost))
}
