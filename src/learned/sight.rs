//! A player's view as the things of a scene.

use arrayvec::ArrayVec;
use threecrown_network::{COLUMNS, Held, Pile, ROWS, Scene, Thing};

use super::groups::{Group, Groups};
use super::{Vocabulary, flag, padded};
use crate::tactics::{Board, Lane, Piece, Place, free_hand, seconds, tiles_a_second};
use crate::{CardId, Command, Ms, Side, Unit};

/// The most spells and areas that the network is told of.
const SPELLS: usize = 12;

/// A board, mirrored if need be so that its busier lane is the left one. The network then learns each position once.
pub struct Sight<'a> {
    pub board: &'a Board<'a>,
    pub vocabulary: &'a Vocabulary,
    /// The lane that the network takes for the left.
    pub lane: Lane,
    /// Its forces are the first of the scene's things.
    pub groups: Groups<'a>,
}

impl<'a> Sight<'a> {
    #[inline]
    pub fn new(board: &'a Board<'a>, vocabulary: &'a Vocabulary) -> Self {
        Self { board, vocabulary, lane: busier_lane(board), groups: Groups::of(board) }
    }

    /// Writes all of a scene but its choices.
    pub fn describe(&self, scene: &mut Scene) {
        scene.things.clear();
        scene.things.extend(self.groups.forces().iter().map(|group| self.thing_of(group)));
        self.add_spells(&mut scene.things);
        scene.held.clear();
        self.add_cards(&mut scene.held);
        scene.scalars = self.scalars();
    }

    pub fn thing_of(&self, group: &Group) -> Thing {
        let (piece, view, growth) = (group.first, &self.board.view, self.board.growth);
        let health = group.hp / (piece.profile.hp * growth).max(1.0);
        let amount = if health > 1.0 { health.sqrt().min(5.0) } else { health };
        let mut thing = self.thing(Vocabulary::unit(piece.kind), group.is_enemy, group.centre(), amount);
        let each_hp = (group.hp / group.count / growth / 500.0).sqrt().min(3.0);
        thing.state[3..7].copy_from_slice(&[
            (group.count - 1.0).sqrt() / 2.0,
            each_hp,
            flag(piece.is_flying()),
            flag(piece.unit.is_none()),
        ]);
        let Some(unit) = piece.unit else { return thing };

        let (target, speed) = (unit.target(), unit.speed_change(view.tables()));
        let facing = Place::of_vector(view.side().oriented(unit.facing())) * (1000.0 / Unit::FACING_LENGTH as f32);
        let is_walking = piece.profile.speed > 0.0 && !unit.is_attacking();
        thing.state[7..23].copy_from_slice(&[
            flag(unit.is_deploying()),
            flag(unit.is_attacking()),
            flag(unit.is_attacking() && target.is_some_and(Unit::is_tower)),
            flag(target.is_some_and(|target| !target.is_tower())),
            flag(unit.is_stunned()),
            speed.slow as f32 / 50.0,
            speed.boost.min(100) as f32 / 50.0,
            f32::from(unit.charge()) / 100.0,
            flag(unit.shield().0 > 0),
            flag(!unit.is_exposed()),
            flag(unit.actor().is_copy()),
            flag(unit.is_asleep()),
            flag(unit.statuses().next().is_some()),
            if is_walking { facing.x * if self.lane == Lane::Left { 1.0 } else { -1.0 } } else { 0.0 },
            if is_walking { facing.y } else { 0.0 },
            if unit.is_tower() { 0.0 } else { self.level_edge(self.board.growth_of(piece, crate::rows::Scale::Card)) },
        ]);
        thing.state[24..].copy_from_slice(&self.fight_of(group, unit));
        thing
    }

    /// How a group's fight stands, and the clocks of its first unit.
    fn fight_of(&self, group: &Group, unit: Unit) -> [f32; 8] {
        let (piece, view, attacks) = (group.first, &self.board.view, flag(unit.is_attacking()));
        let [threat, nearness] = unit.target().map_or([0.0; 2], |target| {
            let gap = piece.at.distance(Place::of(target.position(), view.side())) - piece.profile.reach;
            let hp = f32::from(target.hp().0) + f32::from(target.shield().0);
            [piece.profile.dps() * self.board.growth * group.count / hp.max(1.0), 1.5 - gap / 4.0]
        });
        let [progress, load] = [unit.attack_progress(), unit.time_to_load()].map(|Ms(time)| f32::from(time) / 1000.0);
        let period = 1.0 / piece.profile.rate.max(0.1);
        [
            (group.peril / group.hp.max(1.0)).sqrt().min(2.0),
            flag(group.is_sought),
            attacks * threat.sqrt().min(2.0),
            (1.0 - attacks) * nearness.clamp(0.0, 1.5),
            (progress / 4.0).min(1.0),
            attacks * ((period - progress % period) / 1.5).min(2.0),
            (load / 2.0).min(2.0),
            if unit.is_deploying() { seconds(unit.active_from() - view.tick()).clamp(0.0, 3.0) } else { 0.0 },
        ]
    }

    /// How far a level multiplier is above that of the player's King.
    pub fn level_edge(&self, growth: f32) -> f32 {
        (2.0 * (growth / self.board.growth - 1.0)).min(2.0)
    }

    /// A thing with only its place in its state: a constant, and where it is within its tile.
    fn thing(&self, entry: u16, is_enemy: bool, at: Place, amount: f32) -> Thing {
        let Place { x, y } = at.in_arena().in_lane(self.lane);
        let (column, row) = ((x as u8).min(COLUMNS as u8 - 1), (y as u8).min(ROWS as u8 - 1));
        let state = padded([1.0, x - f32::from(column) - 0.5, y - f32::from(row) - 0.5]);
        Thing { entry, is_enemy, is_landmark: false, column, row, amount, state }
    }

    /// Adds what is not on the [`Board`]: spells that wait, fly or linger, and enemies that are out of reach.
    fn add_spells(&self, things: &mut Vec<Thing>) {
        let (view, vocabulary, most) = (&self.board.view, self.vocabulary, things.len() + SPELLS);
        let mut add = |entry: u16, side: Side, at, time: f32| {
            if things.len() < most {
                let mut thing = self.thing(entry, side != view.side(), Place::of(at, view.side()), 1.0);
                thing.state[23] = (time / 3.0).min(3.0);
                things.push(thing);
            }
        };
        for waiting in view.waiting_commands() {
            if let Command::Play { card, at } = waiting.command
                && let Some(entry) = view.quote(card).and_then(|quote| vocabulary.card(quote.form).waiting)
            {
                add(entry, view.side(), at, seconds(waiting.ticks_left));
            }
        }
        for (shot, entry) in view.shots().filter_map(|shot| Some((shot, vocabulary.shot(shot.kind)?))) {
            let (row, [from, to]) =
                (&view.tables()[shot.kind], [shot.position, shot.aim].map(|at| Place::of(at, Side::Blue)));
            let at = if row.flight.sweeps() { shot.position } else { shot.aim };
            add(entry, shot.actor.side(), at, from.distance(to) / tiles_a_second(row.speed).max(1.0));
        }
        for (area, entry) in view.areas().filter_map(|area| Some((area, vocabulary.area(area.kind)?))) {
            add(entry, area.actor.side(), area.position, seconds(area.age));
        }
        for unit in
            view.units().filter(|unit| unit.side() != view.side() && (unit.is_underground() || unit.is_absent()))
        {
            add(Vocabulary::unit(unit.kind()), unit.side(), unit.position(), 3.0);
        }
    }

    fn add_cards(&self, held: &mut Vec<Held>) {
        let (view, tables) = (&self.board.view, self.board.view.tables());
        // A card that comes next is half in the hand.
        let mut add = |entry: u16, [hand, queue]: [Pile; 2], in_hand: f32| {
            let shares = [(hand, in_hand), (queue, 1.0 - in_hand)].into_iter().filter(|&(_, share)| share > 0.0);
            held.extend(shares.map(|(pile, share)| Held { entry, pile, weight: 0.35 * share }));
        };
        let in_hand = |card: CardId, is_held: bool, next| if is_held { 1.0 } else { 0.5 * flag(Some(card) == next) };
        let (own, enemy) = ([Pile::Hand, Pile::Queue], [Pile::EnemyHand, Pile::EnemyQueue]);

        let hand = free_hand(view);
        for card in view.deck().into_iter().flatten() {
            let entry = self.vocabulary.card(view.next_form(card)).held;
            add(entry, own, in_hand(card, hand.contains(&Some(card)), view.next_card()));
        }
        let queue: ArrayVec<_, { crate::Deck::SIZE }> = view.enemy_queue().collect();
        for card in view.enemy_cards() {
            let entry = self.vocabulary.card(tables.in_form(card, view.enemy_form(card)).unwrap_or(card)).held;
            add(entry, enemy, in_hand(card, !queue.contains(&Some(card)), queue.first().copied().flatten()));
        }
        for (side, piles) in [(view.side(), own), (!view.side(), enemy)] {
            if let Some(entry) = self.vocabulary.tower_troop(view.tower_troop(side)) {
                add(entry, piles, 1.0);
            }
        }
    }
}

/// The lane with more on it or, on an even board, the one with the weaker tower to attack.
fn busier_lane(board: &Board) -> Lane {
    let lean = |piece: &Piece| if piece.at.lane() == Lane::Left { piece.worth } else { -piece.worth };
    let lean: f32 = board.enemies.iter().chain(&board.friends).map(lean).sum();
    match lean {
        ..-0.1 => Lane::Right,
        0.1.. => Lane::Left,
        _ => board.weak_lane(),
    }
}
