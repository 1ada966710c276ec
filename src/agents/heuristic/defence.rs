//! Answering a threat: each card is tried in a forecast of the fight, and the one that saves most is played.

use arrayvec::ArrayVec;

use super::turn::{Choice, Step, Turn};
use crate::CardId;
use crate::rows::Traits;
use crate::tactics::{Forecast, Lane, Piece, Place, Role, Skirmish, UnitProfile};

/// Level 1 hit points of a tower that are worth one elixir to keep.
const TOWER_HP_AN_ELIXIR: f32 = 55.0;
/// What the fall of the tower costs besides.
const FALL_COST: f32 = 4.0;
/// The share of their worth that counts of attackers that outlast the forecast.
const ATTACKER_WEIGHT: f32 = 1.0;
/// The same for the defending troops, which go on to attack.
const TROOP_WEIGHT: f32 = 0.6;
/// The same for the defending buildings.
const BUILDING_WEIGHT: f32 = 0.3;
/// A threat that costs less than this is left to the tower.
const TOLERANCE: f32 = 1.0;
/// The share of a card's cost that counts against it with no elixir, and how much less with each one in hand.
const THRIFT: f32 = 1.1;
const THRIFT_AN_ELIXIR: f32 = 0.04;
/// What counts against a card for each elixir that is yet to come.
const WAIT_COST: f32 = 1.2;
/// What counts against spending a card that could attack a tower.
const ATTACKER_RELUCTANCE: f32 = 1.0;
/// What counts against a spell, whose aim may fail.
const SPELL_RELUCTANCE: f32 = 0.3;
/// The `y` that the first enemy must have passed before anything is played against it.
const ENGAGE_Y: f32 = 18.0;
/// The same for a troop that fights hand to hand.
const MELEE_ENGAGE_Y: f32 = 16.5;
/// How far before an attacker such a troop is put, and how far toward the middle.
const BLOCK_GAP: f32 = 2.0;
const BLOCK_INSET: f32 = 1.0;
/// How far inside its range a shooter is put, and how far toward the middle.
const SHOOTER_SLACK: f32 = 0.0;
const SHOOTER_INSET: f32 = 2.5;
/// Where a building is put.
const FORT_X: f32 = 8.5;
const FORT_Y: f32 = 10.5;

pub fn defend(turn: &Turn, lane: Lane) -> Step {
    let board = &turn.board;
    let Some(leader) = leader(turn, lane).filter(|leader| is_engaged(leader, ENGAGE_Y)) else { return Step::Pass };
    let (Some(skirmish), Some(tower)) = (Skirmish::in_lane(board, lane), board.tower(lane)) else { return Step::Pass };
    let harm = |forecast: &Forecast| {
        let fall = if forecast.tower_damage >= tower.hp { FALL_COST } else { 0.0 };
        forecast.tower_damage / (TOWER_HP_AN_ELIXIR * board.growth) + fall + ATTACKER_WEIGHT * forecast.attackers
    };
    let loss =
        |forecast: &Forecast| harm(forecast) - TROOP_WEIGHT * forecast.troops - BUILDING_WEIGHT * forecast.buildings;
    let unanswered = skirmish.clone().forecast();
    if harm(&unanswered) < TOLERANCE {
        return Step::Pass;
    }
    let answers = turn.hand.iter().filter_map(|choice| {
        let price = price(turn, choice)?;
        if price >= harm(&unanswered) + TROOP_WEIGHT * choice.cost {
            return None;
        }
        let place = post(turn, choice, leader)?;
        let mut answered = skirmish.clone();
        if let Some(blast) = &choice.profile.blast {
            answered.strike(board, blast, place);
        }
        answered.reinforce(board, choice.form, place);
        Some((choice, place, loss(&unanswered) - loss(&answered.forecast()) - price))
    });
    match turn.play_best(answers) {
        Step::Give(command) if is_too_soon(turn, command.card(), leader) => Step::SaveUp,
        step => step,
    }
}

/// Where a card might be played against the threats of both lanes.
pub fn places(turn: &Turn, choice: &Choice) -> impl Iterator<Item = Place> + use<> {
    let mut places = ArrayVec::<Place, 6>::new();
    for leader in Lane::BOTH.into_iter().filter_map(|lane| leader(turn, lane)) {
        places.extend(post(turn, choice, leader));
        let lane = leader.at.lane();
        match choice.profile.role {
            Role::Spell | Role::Boost | Role::Collector => {}
            Role::Fort | Role::Siege => places.push(Place::new(6.5, 8.5).in_lane(lane)),
            _ => {
                let attackers = turn.board.enemies.iter().filter(|enemy| Skirmish::involves(enemy, lane));
                let hindmost = attackers.max_by(|a, b| a.at.y.total_cmp(&b.at.y)).unwrap_or(leader);
                places.extend([hindmost.after(1.0).on_own_half(), Place::PULL.in_lane(lane)]);
            }
        }
    }
    places.into_iter()
}

/// The attacker that is nearest the player's end, counting a costly one as a little nearer.
fn leader<'t, 'a>(turn: &'t Turn<'a>, lane: Lane) -> Option<&'t Piece<'a>> {
    let attackers = turn.board.enemies.iter().filter(|enemy| Skirmish::involves(enemy, lane));
    attackers.min_by(|a, b| (a.at.y - a.worth * 0.5).total_cmp(&(b.at.y - b.worth * 0.5)))
}

/// Whether an attacker will be past a line by the time that an answer has deployed, or shoots from beyond it.
fn is_engaged(attacker: &Piece, line: f32) -> bool {
    attacker.at.y - attacker.profile.speed < line - 1.0 || attacker.profile.reach > attacker.at.y - 9.0
}

/// Whether a troop played now would walk over the bridge to fight out of its tower's range.
fn is_too_soon(turn: &Turn, card: CardId, leader: &Piece) -> bool {
    let is_melee = |choice: &Choice| matches!(choice.profile.role, Role::Fighter | Role::Bruiser);
    turn.hand.iter().any(|choice| choice.card == card && is_melee(choice)) && !is_engaged(leader, MELEE_ENGAGE_Y)
}

/// What counts against a card, unless it is no answer to anything.
fn price(turn: &Turn, choice: &Choice) -> Option<f32> {
    let reluctance = match choice.profile.role {
        Role::Collector => return None,
        Role::Tank | Role::Raider | Role::Infiltrator | Role::Siege => ATTACKER_RELUCTANCE,
        Role::Spell | Role::Boost => SPELL_RELUCTANCE,
        Role::Bruiser | Role::Fort | Role::Shooter | Role::Fighter => 0.0,
    };
    let lacking = (choice.cost - turn.elixir).max(0.0);
    (lacking <= 3.0)
        .then_some(choice.cost * (THRIFT - THRIFT_AN_ELIXIR * turn.elixir) + lacking * WAIT_COST + reluctance)
}

/// The usual place for a card against the threat that this attacker leads.
fn post(turn: &Turn, choice: &Choice, leader: &Piece) -> Option<Place> {
    let lane = leader.at.lane();
    if let Some(blast) = &choice.profile.blast {
        return turn.board.best_aim(blast, |enemy| Skirmish::involves(enemy, lane)).map(|aim| aim.at);
    }
    let unit = turn.board.almanac.leader(choice.form)?;
    let threat = leader.after(unit.deploy).in_lane(lane);
    Some(post_on_the_left(unit, leader.profile, threat).in_lane(lane).on_own_half())
}

fn post_on_the_left(unit: &UnitProfile, attacker: &UnitProfile, threat: Place) -> Place {
    let inward = |inset: f32| (threat.x + inset).min(8.5);
    if unit.is(Traits::BUILDING) {
        let is_shelling = attacker.is(Traits::BUILDING) && threat.y > 16.0;
        if is_shelling { Place::new(inward(2.0), 13.5) } else { Place::new(FORT_X, FORT_Y.min(threat.y.max(6.5))) }
    } else if unit.reach > 3.4 {
        Place::new(inward(SHOOTER_INSET), (threat.y - unit.reach + SHOOTER_SLACK).max(3.5))
    } else if attacker.reach > 3.4 || threat.y < 9.5 {
        threat
    } else {
        Place::new(inward(BLOCK_INSET), threat.y - BLOCK_GAP)
    }
}
