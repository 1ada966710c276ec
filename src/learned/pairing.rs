//! How a card or a button fits the board: the choices of a scene, and the placing of a play.

use threecrown_network::{COLUMNS, Choice, Footprint, Pairing, Placing, Scene};

use super::groups::Group;
use super::sight::Sight;
use super::{Vocabulary, flag, padded};
use crate::rows::CardFlags;
use crate::tactics::{Lane, Piece, Place, Role, waiting_cards};
use crate::{CardId, Command, Point, Quote, Side, Unit};

// The priors make an untrained network spend its elixir about as fast as it comes, and look seldom when it may.
const SHORT_WAIT_PRIOR: f32 = 1.5;
const LONG_WAIT_PRIOR: f32 = 3.0;
const PRESS_PRIOR: f32 = 0.5;
/// The `y` below which an enemy is a threat to answer.
const THREAT_Y: f32 = 20.0;
/// The radius that is taken for a spell which only puts units down.
const LEAST_RADIUS: f32 = 1.5;

/// What a choice stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    ShortWait,
    LongWait,
    Play(CardId, Quote),
    Press(CardId),
}

impl Move {
    /// The waits, and then whatever the player can do now.
    pub fn list(view: &crate::View, moves: &mut Vec<Self>) {
        moves.clear();
        moves.extend([Self::ShortWait, Self::LongWait]);
        // What a Mirror repeats, and so what it costs, changes when a waiting play lands.
        let is_settled = |card: CardId| {
            !view.tables()[card].flags.contains(CardFlags::REPEATS_LAST) || waiting_cards(view).next().is_none()
        };
        let plays = view.hand().into_iter().flatten().filter(|&card| view.can_play(card).is_ok() && is_settled(card));
        moves.extend(plays.filter_map(|card| Some(Self::Play(card, view.quote(card)?))));
        moves.extend(view.legal_presses().map(|press| Self::Press(press.card())));
    }

    /// Its card, unless it is a wait.
    pub fn card(self) -> Option<CardId> {
        match self {
            Self::ShortWait | Self::LongWait => None,
            Self::Play(card, _) | Self::Press(card) => Some(card),
        }
    }
}

impl Sight<'_> {
    pub fn choice(&self, option: Move) -> Choice {
        let wait = |entry, prior| Choice { entry, prior, state: padded([1.0]) };
        match option {
            Move::ShortWait => wait(Vocabulary::SHORT_WAIT, SHORT_WAIT_PRIOR),
            Move::LongWait => wait(Vocabulary::LONG_WAIT, LONG_WAIT_PRIOR),
            Move::Play(card, quote) => self.play_choice(card, quote),
            Move::Press(card) => self.press_choice(card),
        }
    }

    fn play_choice(&self, card: CardId, Quote { form, elixir }: Quote) -> Choice {
        let (board, view, cost) = (self.board, &self.board.view, f32::from(elixir));
        let (growth, mut state) = (board.card_growth(form), [0.0; 24]);
        state[..6].copy_from_slice(&[
            1.0,
            cost.min(12.0) / 4.0,
            (board.elixir() - cost).clamp(0.0, 12.0) / 4.0,
            self.level_edge(growth),
            flag(view.tables().base(form) != card),
            view.cycles_left(card).map_or(0.0, |left| 1.0 / (1.0 + f32::from(left))),
        ]);
        if let Some(blast) = &board.almanac[form].blast {
            let harm = board.best_aim(form, |_| true).map_or(0.0, |aim| aim.value.min(12.0));
            let weakest = board.enemy_towers.iter().map(|tower| tower.hp).fold(f32::MAX, f32::min);
            let share = (blast.tower_damage * growth / weakest.max(1.0)).min(1.0);
            state[6..10].copy_from_slice(&[harm / 3.0, (harm / cost.max(1.0)).min(3.0), share, flag(share >= 1.0)]);
        }
        if let Some(leader) = board.almanac.leader(form) {
            let (mut hittable, mut dangerous, mut outranged) = (0.0f32, 0.0f32, 0.0f32);
            for enemy in board.enemies.iter().filter(|enemy| enemy.at.y < THREAT_Y) {
                let (hits, is_hit) = (leader.can_hit(enemy.profile), enemy.profile.can_hit(leader));
                hittable += enemy.worth * flag(hits);
                dangerous += enemy.worth * flag(is_hit);
                outranged += enemy.worth * flag(hits && (!is_hit || leader.reach > enemy.profile.reach + 1.0));
            }
            state[10..13].copy_from_slice(&[hittable, dangerous, outranged].map(|worth| worth.min(15.0) / 5.0));
        }
        Choice { entry: self.vocabulary.card(form).held, prior: 0.0, state }
    }

    fn press_choice(&self, card: CardId) -> Choice {
        let (board, entries, mut state) = (self.board, self.vocabulary.card(card), [0.0; 24]);
        let cost = board.view.tables().button(card).map_or(0.0, |button| f32::from(button.elixir));
        state[..3].copy_from_slice(&[1.0, cost.min(12.0) / 4.0, (board.elixir() - cost).clamp(0.0, 12.0) / 4.0]);
        let of_card = || board.friends.iter().rev().filter(|piece| piece.card == Some(card) && piece.unit.is_some());
        let holder = of_card().find(|piece| entries.button.is_some_and(|(kind, _)| kind == piece.kind));
        if let Some((holder, unit)) = holder.or_else(|| of_card().next()).and_then(|piece| Some((piece, piece.unit?))) {
            let gap = |other: &Piece| holder.at.distance(other.at);
            let worth_within = |pieces: &[Piece], radius: f32| {
                pieces.iter().filter(|other| gap(other) < radius).map(|other| other.worth).sum::<f32>().min(15.0) / 5.0
            };
            let nearness =
                |pieces: &[Piece], span: f32| pieces.iter().map(|other| 1.0 - gap(other) / span).fold(0.0, f32::max);
            let is_on_it =
                |enemy: &&Piece| enemy.unit.and_then(Unit::target).is_some_and(|target| target.id() == unit.id());
            state[13..].copy_from_slice(&[
                f32::from(unit.hp().0) / f32::from(unit.max_hp().0),
                holder.at.y / 16.0 - 1.0,
                flag(unit.is_attacking()),
                flag(unit.is_attacking() && unit.target().is_some_and(Unit::is_tower)),
                flag(unit.is_deploying()),
                worth_within(&board.enemies, 3.0),
                worth_within(&board.enemies, 6.5),
                worth_within(&board.friends, 5.0),
                nearness(&board.enemies, 8.0),
                nearness(&board.enemy_towers, 12.0),
                (board.enemies.iter().chain(&board.enemy_towers).filter(is_on_it).count() as f32).sqrt(),
            ]);
        }
        Choice { entry: entries.button.map_or(entries.held, |(_, entry)| entry), prior: PRESS_PRIOR, state }
    }

    /// Writes the placing of a card, and gives the scene the enemy's towers as landmarks if it lacks them.
    pub fn placing(&self, card: CardId, form: CardId, scene: &mut Scene, placing: &mut Placing) {
        let (board, is_red) = (self.board, self.board.view.side() == Side::Red);
        placing.is_reversed = [is_red != (self.lane == Lane::Right), is_red];
        placing.legal = *board.view.legal_tiles(card).rows();
        if placing.is_reversed[0] {
            placing.legal = placing.legal.map(|row| row.reverse_bits() >> (u32::BITS as usize - COLUMNS));
        }
        if is_red {
            placing.legal.reverse();
        }

        scene.things.retain(|thing| !thing.is_landmark);
        placing.pairings.clear();
        placing.pairings.extend(self.groups.forces().iter().map(|group| self.pairing(form, group)));
        let radius = self.vocabulary.card(form).radius.max(LEAST_RADIUS);
        placing.pairings.extend(scene.things[self.groups.forces().len()..].iter().map(|spell| Pairing {
            state: padded([]),
            footprint: Footprint {
                x: f32::from(spell.column) + 0.5,
                y: f32::from(spell.row) + 0.5,
                radius,
                length: 0.0,
            },
        }));
        for tower in self.groups.towers(true) {
            scene.things.push(threecrown_network::Thing { is_landmark: true, ..self.thing_of(tower) });
            placing.pairings.push(self.pairing(form, tower));
        }
    }

    /// The point of the arena for one of the network's tiles.
    pub fn tap(&self, (column, row): (u8, u8)) -> Point {
        Place::new(f32::from(column) + 0.5, f32::from(row) + 0.5).in_lane(self.lane).tap(self.board.view.side())
    }

    fn pairing(&self, form: CardId, group: &Group) -> Pairing {
        let (board, piece, body) = (self.board, group.first, group.first.profile);
        let (card, leader, growth) = (&board.almanac[form], board.almanac.leader(form), board.card_growth(form));
        let (is_tower, mut state) = (piece.unit.is_some_and(Unit::is_tower), [0.0; 12]);
        let (mut at, mut length, mut radius) = (group.centre(), 0.0, self.vocabulary.card(form).radius);
        if let Some(blast) = &card.blast {
            at = at + (piece.after(blast.time_to(piece.at)) - piece.at);
            (radius, length) = (blast.radius, blast.roll);
            let damage = if is_tower { blast.tower_damage } else { blast.damage_to(body.traits) } * growth;
            let share = (damage / piece.hp.max(1.0)).min(1.0) * flag(group.is_enemy);
            let harm = (share * piece.worth * group.count / 3.0).min(3.0);
            state[..4].copy_from_slice(&[flag(share > 0.0), share, flag(share >= 1.0), harm]);
        }
        if let Some(leader) = leader.filter(|_| group.is_enemy) {
            let (hits, is_hit) = (flag(leader.can_hit(body)), flag(body.can_hit(leader)));
            let share = |hit: f32, hp: f32| (hit / hp.max(1.0)).min(1.0);
            let (dealt, taken) =
                (share(leader.hit * growth, piece.hp), share(body.hit * board.growth, leader.hp * growth));
            let edge = ((leader.reach - body.reach) / 4.0).clamp(-2.0, 2.0);
            state[4..9].copy_from_slice(&[hits, is_hit, hits * dealt, is_hit * taken, edge]);
        }
        state[9..].copy_from_slice(&[flag(is_tower), flag(group.is_enemy), (piece.worth * group.count / 4.0).min(3.0)]);
        // A card that does nothing as it lands reaches what its unit can attack from there.
        if radius == 0.0 {
            radius = leader.filter(|_| card.role != Role::Infiltrator).map_or(LEAST_RADIUS, |leader| leader.reach);
        }
        let Place { x, y } = at.in_lane(self.lane);
        Pairing { state, footprint: Footprint { x, y, radius: radius + body.radius, length } }
    }
}

impl Move {
    /// Its command, for a play at this point.
    pub fn command(self, at: Option<Point>) -> Option<Command> {
        match self {
            Self::ShortWait | Self::LongWait => None,
            Self::Play(card, _) => at.map(|at| Command::Play { card, at }),
            Self::Press(card) => Some(Command::Press { card }),
        }
    }
}
