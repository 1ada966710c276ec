//! Answering a threat: each card is tried in a forecast of the fight, and the one that saves most is played.

use arrayvec::ArrayVec;

use super::turn::{Choice, Decision, Turn, best};
use crate::rows::Traits;
use crate::tactics::{Forecast, Lane, Piece, Place, Role, Skirmish, UnitProfile};

/// Level 1 hit points of a tower that are worth one elixir to keep.
const TOWER_HP_AN_ELIXIR: f32 = 54.0;
/// The extra cost of losing the tower.
const FALL_COST: f32 = 1.95;
/// What each elixir of the attackers that outlast the forecast counts for.
const ATTACKER_WEIGHT: f32 = 1.37;
/// The same for the defending troops, which go on to attack.
const TROOP_WEIGHT: f32 = 1.34;
/// The same for the defending buildings.
const BUILDING_WEIGHT: f32 = 0.11;
/// The extra weight of a building that is shelling a tower.
const SIEGE_WEIGHT: f32 = 0.89;
/// A threat that costs less than this is left to the tower.
const TOLERANCE: f32 = 1.0;
/// The weight of a card's cost with an empty elixir bar, and how much each elixir in the bar takes off that.
const THRIFT: f32 = 1.5;
const THRIFT_AN_ELIXIR: f32 = 0.08;
/// The penalty for each elixir that it must wait for before it can play a card.
const WAIT_COST: f32 = 1.06;
/// The penalty for spending a card that could attack a tower.
const ATTACKER_PENALTY: f32 = 3.1;
/// What a light deck adds to that penalty.
const LIGHT_PENALTY: f32 = 2.1;
/// The penalty for spending a siege building.
const SIEGE_PENALTY: f32 = 4.1;
/// The penalty for a spell, whose aim may fail.
const SPELL_PENALTY: f32 = 0.54;
/// The `y` that the first enemy must have passed before anything is played against it.
const ENGAGE_Y: f32 = 17.9;
/// The same for a troop that fights hand to hand.
const MELEE_ENGAGE_Y: f32 = 17.2;
/// How much further out both lines are to guard a siege.
const SIEGE_GUARD_GAP: f32 = 3.9;
/// How far before an attacker such a troop is put, and how far toward the middle (or, below zero, the wall).
const BLOCK_GAP: f32 = 3.6;
const BLOCK_INSET: f32 = -1.5;
/// How far inside its range a shooter is put, and how far toward the middle.
const SHOOTER_SLACK: f32 = 0.03;
const SHOOTER_INSET: f32 = 4.7;
/// Where a building is put, unless the attacker is past it.
const FORT: Place = Place::new(8.5, 11.5);

pub fn defend(turn: &Turn, lane: Lane) -> Decision {
    let board = turn.board;
    let has_siege = board.friends.iter().any(|friend| friend.profile.is_siege() && friend.at.lane() == lane);
    let advance = if has_siege { SIEGE_GUARD_GAP } else { 0.0 };
    let Some(leader) = leader(turn, lane).filter(|leader| is_engaged(leader, ENGAGE_Y + advance)) else {
        return Decision::Pass;
    };
    let (Some(skirmish), Some(tower)) = (Skirmish::in_lane(board, lane), board.tower(lane)) else {
        return Decision::Pass;
    };
    let unanswered = skirmish.clone().forecast();
    let at_stake = harm(turn, tower, &unanswered);
    if at_stake < TOLERANCE && !has_siege {
        return Decision::Pass;
    }
    let saving = |choice: &Choice, place: Place| {
        let mut answered = skirmish.clone();
        answered.answer(board, choice.form, place);
        let answered = answered.forecast();
        at_stake - harm(turn, tower, &answered) + survivors(&answered) - survivors(&unanswered)
    };
    let answers = turn.hand.iter().filter_map(|choice| {
        // A forecast is slow, so none is made for a card that could hardly pay even if it settled the fight unhurt.
        let unhurt = if choice.profile.units.is_empty() { 0.0 } else { TROOP_WEIGHT * choice.cost };
        let price = price(turn, choice).filter(|&price| has_siege || price < at_stake + unhurt)?;
        let place = post(turn, choice, leader)?;
        Some((choice, place, saving(choice, place) - price))
    });
    let Some((choice, place)) = best(answers) else { return Decision::Pass };

    // Played too soon, it would walk over the bridge and fight out of its tower's range.
    let is_melee = matches!(choice.profile.role, Role::Fighter | Role::Bruiser);
    if is_melee && !is_engaged(leader, MELEE_ENGAGE_Y + advance) {
        return Decision::SaveUp;
    }
    turn.play(choice, place)
}

/// What a fight costs the player, leaving aside its own units.
fn harm(turn: &Turn, tower: &Piece, forecast: &Forecast) -> f32 {
    let fall = if forecast.tower_damage >= tower.hp { FALL_COST } else { 0.0 };
    forecast.tower_damage / (TOWER_HP_AN_ELIXIR * turn.board.growth) + fall + ATTACKER_WEIGHT * forecast.attackers
}

fn survivors(forecast: &Forecast) -> f32 {
    TROOP_WEIGHT * forecast.troops + BUILDING_WEIGHT * forecast.buildings + SIEGE_WEIGHT * forecast.sieges
}

/// Where a card might be played against the threats of both lanes.
pub fn places(turn: &Turn, choice: &Choice) -> impl Iterator<Item = Place> + use<> {
    let leaders = Lane::BOTH.into_iter().filter_map(|lane| leader(turn, lane));
    let posts = |leader| post(turn, choice, leader).into_iter().chain(other_posts(turn, choice, leader));
    leaders.flat_map(posts).collect::<ArrayVec<Place, 6>>().into_iter()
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

/// The cost of defending with a card, penalties included. There is none for a card that cannot defend soon.
fn price(turn: &Turn, choice: &Choice) -> Option<f32> {
    let penalty = match choice.profile.role {
        Role::Collector => return None,
        Role::Siege => SIEGE_PENALTY,
        Role::Tank | Role::Raider | Role::Infiltrator => ATTACKER_PENALTY + LIGHT_PENALTY * turn.lightness,
        Role::Spell | Role::Boost => SPELL_PENALTY,
        Role::Bruiser | Role::Fort | Role::Shooter | Role::Fighter => 0.0,
    };
    let lacking = (choice.cost - turn.elixir).max(0.0);
    let thrift = THRIFT - THRIFT_AN_ELIXIR * turn.elixir;
    (lacking <= 2.0).then_some(choice.cost * thrift + lacking * WAIT_COST + penalty)
}

/// The usual place for a card against the threat that this attacker leads.
fn post(turn: &Turn, choice: &Choice, leader: &Piece) -> Option<Place> {
    let lane = leader.at.lane();
    if choice.profile.blast.is_some() {
        return turn.board.best_aim(choice.form, |enemy| Skirmish::involves(enemy, lane)).map(|aim| aim.at);
    }
    let unit = turn.board.almanac.leader(choice.form)?;
    let threat = leader.after(unit.deploy).in_lane(lane);
    Some(post_on_the_left(unit, leader.profile, threat).in_lane(lane).on_own_half())
}

/// Two less usual places for a troop or building.
fn other_posts(turn: &Turn, choice: &Choice, leader: &Piece) -> impl Iterator<Item = Place> + use<> {
    let lane = leader.at.lane();
    let places = match choice.profile.role {
        Role::Spell | Role::Boost | Role::Collector => None,
        Role::Fort | Role::Siege => Some([Place::new(6.5, 8.5), Place::new(7.5, 12.5)]),
        _ => {
            let attackers = turn.board.enemies.iter().filter(|enemy| Skirmish::involves(enemy, lane));
            let hindmost = attackers.max_by(|a, b| a.at.y.total_cmp(&b.at.y)).unwrap_or(leader);
            let lure = leader.after(1.0).in_lane(lane) + Place::new(4.0, -2.5);
            Some([hindmost.after(1.0).in_lane(lane), Place::new(lure.x.min(Place::PULL.x), lure.y)])
        }
    };
    places.into_iter().flatten().map(move |place| place.in_lane(lane).on_own_half())
}

fn post_on_the_left(unit: &UnitProfile, attacker: &UnitProfile, threat: Place) -> Place {
    let inward = |inset: f32| (threat.x + inset).min(8.5);
    if unit.is(Traits::BUILDING) {
        let is_shelling = attacker.is(Traits::BUILDING) && threat.y > 16.0;
        if is_shelling { Place::new(inward(2.0), 13.5) } else { Place::new(FORT.x, FORT.y.min(threat.y.max(6.5))) }
    } else if unit.is_ranged() {
        Place::new(inward(SHOOTER_INSET), (threat.y - unit.reach + SHOOTER_SLACK).max(3.5))
    } else if attacker.is_ranged() || threat.y < 9.5 {
        threat
    } else {
        Place::new(inward(BLOCK_INSET), threat.y - BLOCK_GAP)
    }
}
