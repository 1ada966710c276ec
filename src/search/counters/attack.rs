//! A push in a sandbox, and the search for a card's best tile and timing against it.

use super::{Counter, CountersError, DEFENDER, Levelled, TimedPlay};
use crate::search::{Evaluation, Evaluator, hundredths};
use crate::tactics::{Board, Lane, Place, Role};
use crate::{Battle, BySide, Catalog, Command, Engine, Point, Setup, Side, Ticks, Tile, Unit};

/// The tiles between the cards of a push.
const FILE_GAP: f32 = 2.0;
/// The ticks between looks at a fight.
const STRIDE: u32 = 10;
/// The ticks after the push began at which answers are tried.
const DELAYS: [u32; 6] = [10, 30, 50, 70, 100, 140];
/// The columns and rows of the first tiles tried, on the attacked half. Of equals the first is kept.
const COLUMNS: [u8; 4] = [8, 6, 3, 1];
const ROWS: [u8; 5] = [10, 12, 8, 14, 4];
/// A fight that lasts longer than this after the push began is judged as it stands.
const LONGEST_FIGHT: u32 = 700;
/// The share of a tower's hit points that is as good as one elixir.
const TOWER_SHARE_AN_ELIXIR: f64 = 0.05;
/// The share of a survivor's worth that counts.
const SURVIVOR_SHARE: f64 = 0.5;

/// A push, and any answer that it has had so far.
#[derive(Clone)]
pub struct Attack<'a> {
    catalog: &'a Catalog,
    evaluator: Evaluator,
    cost: f64,
    /// The cost of the answer so far.
    spent: u16,
    before: Evaluation,
    tower_hp: f64,
    /// The fight at each of the [`DELAYS`] that is still open.
    moments: Vec<(u32, Fight)>,
}

/// A card's play, and what comes of it.
pub struct Answer {
    pub counter: Counter,
    moment: usize,
    tile: Tile,
}

/// A battle in which each side may press one button, as soon as any troop or building is attacking.
#[derive(Clone, Copy)]
struct Fight {
    battle: Battle,
    will_press: BySide<bool>,
    /// The cost of each side's press, once it is made.
    presses: BySide<Option<u16>>,
}

impl Fight {
    fn stride(&mut self, engine: &mut Engine) {
        for side in Side::BOTH {
            let is_due = self.will_press[side] && self.presses[side].is_none();
            let press = engine.view(&self.battle, side).legal_presses().next().filter(|_| is_due && self.has_begun());
            if let Some(press) = press.filter(|&press| engine.submit(&mut self.battle, side, press).is_ok()) {
                self.presses[side] = engine.tables().button(press.card()).map(|button| button.elixir);
            }
        }
        engine.advance(&mut self.battle, STRIDE);
    }

    fn play(&mut self, engine: &Engine, side: Side, (card, level): Levelled, at: Point) -> Option<()> {
        engine.submit_at_level(&mut self.battle, side, Command::Play { card, at }, level).ok()
    }

    /// How it stands at each of the [`DELAYS`] from now on.
    fn moments(mut self, engine: &mut Engine, mut now: u32) -> Vec<(u32, Self)> {
        let later = DELAYS.into_iter().filter(move |&delay| delay >= now);
        let reach = |delay: u32| {
            (0..(delay - now) / STRIDE).for_each(|_| self.stride(engine));
            now = delay;
            (delay, self)
        };
        later.map(reach).collect()
    }

    fn has_begun(&self) -> bool {
        self.battle.units().any(|unit| !unit.is_tower() && unit.is_attacking())
    }
}

impl<'a> Attack<'a> {
    /// The attack, and its plays.
    pub fn stage(
        catalog: &'a Catalog,
        engine: &mut Engine,
        push: &[Levelled],
        setup: &Setup,
    ) -> Result<(Self, Vec<TimedPlay>), CountersError> {
        let (tables, evaluator) = (catalog.tables(), Evaluator::new(catalog.tables()));
        let mut battle = engine.start(setup)?;
        engine.advance(&mut battle, tables.rules().lockout.0 as u32);
        let before = evaluator.evaluate(&engine.view(&battle, DEFENDER));
        let goal = Board::new(&engine.view(&battle, !DEFENDER), evaluator.almanac())
            .goal(Lane::Right)
            .map(|goal| (goal.at, goal.hp));
        let (goal, tower_hp) = goal.expect("a new battle has its towers");

        let mut fight =
            Fight { battle, will_press: BySide::from_fn(|side| side != DEFENDER), presses: BySide([None; 2]) };
        let (mut back_of_the_file, mut plays) = (Place::BRIDGE.in_lane(Lane::Right).ahead(FILE_GAP), Vec::new());
        for &(card, level) in push {
            let (profile, form) = (&evaluator.almanac()[card], tables[card].form);
            if profile.units.is_empty() {
                return Err(CountersError::NoUnits(catalog.name_in_form(card, form)));
            }
            let place = if profile.role == Role::Infiltrator {
                goal.ahead(-1.0)
            } else {
                back_of_the_file = back_of_the_file.ahead(-FILE_GAP);
                back_of_the_file
            };
            let at = place.tap(!DEFENDER);
            let played = fight.play(engine, !DEFENDER, (card, level), at);
            played.ok_or_else(|| CountersError::Unplayable(catalog.name_in_form(card, form)))?;
            plays.push(TimedPlay {
                card: catalog.name(card).to_owned(),
                form,
                x: at.tiles().0,
                y: at.tiles().1,
                delay: 0.0,
            });
        }
        let (cost, moments) =
            (push.iter().map(|&(card, _)| f64::from(tables[card].elixir)).sum(), fight.moments(engine, 0));
        Ok((Self { catalog, evaluator, cost, spent: 0, before, tower_hp: tower_hp.into(), moments }, plays))
    }

    /// What is left to answer from an answer on.
    pub fn after(&self, engine: &mut Engine, card: Levelled, answer: &Answer) -> Self {
        let (delay, mut fight) = self.moments[answer.moment];
        fight.will_press[DEFENDER] = answer.counter.pressed;
        fight.play(engine, DEFENDER, card, answer.tile.centre());
        let spent = self.spent + self.catalog.tables()[card.0].elixir;
        Self { spent, moments: fight.moments(engine, delay), ..self.clone() }
    }

    pub fn unanswered_damage(&self, engine: &mut Engine) -> i32 {
        let (delay, mut fight) = self.moments[0];
        self.damage(&self.fight_out(engine, &mut fight, delay))
    }

    /// A card with a button is tried both ways.
    pub fn best_answer(&self, engine: &mut Engine, card: Levelled) -> Option<Answer> {
        let ways = [Some(false), self.catalog.tables()[card.0].button_holder.get().map(|_| true)].into_iter().flatten();
        let answers = ways.filter_map(|press| self.climb(engine, card, press));
        answers.reduce(|plain, pressed| if pressed.counter.score > plain.counter.score { pressed } else { plain })
    }

    /// Tries a coarse grid and the attackers' own tiles at every delay, and then climbs from the best, tile by tile.
    fn climb(&self, engine: &mut Engine, card: Levelled, press: bool) -> Option<Answer> {
        let grid = || ROWS.into_iter().flat_map(|row| COLUMNS.map(|column| Tile::new(column, row)));
        let mut tried: Vec<(usize, Tile)> = Vec::new();
        let mut untried: Vec<_> = (0..self.moments.len())
            .flat_map(|moment| grid().chain(self.attackers_tiles(moment)).map(move |tile| (moment, tile)))
            .collect();
        let mut best: Option<Answer> = None;
        while !untried.is_empty() {
            for &(moment, tile) in &untried {
                let Some(counter) = self.answer(engine, card, press, moment, tile) else { continue };
                if best.as_ref().is_none_or(|best| counter.score > best.counter.score) {
                    best = Some(Answer { counter, moment, tile });
                }
            }
            tried.append(&mut untried);
            let &Answer { moment, tile: centre, .. } = best.as_ref()?;
            let is_beside = |tile: &Tile| tile.column.abs_diff(centre.column).max(tile.row.abs_diff(centre.row)) == 1;
            untried.extend(Tile::all().filter(is_beside).map(|tile| (moment, tile)).filter(|at| !tried.contains(at)));
        }
        best
    }

    /// The tile of the first unit of each of the push's cards.
    fn attackers_tiles(&self, moment: usize) -> Vec<Tile> {
        let mut attackers: Vec<_> =
            self.moments[moment].1.battle.units().filter(|unit| unit.side() != DEFENDER && !unit.is_tower()).collect();
        attackers.sort_by_key(|unit| unit.actor().card());
        attackers.dedup_by_key(|unit| unit.actor().card());
        attackers.into_iter().map(|unit| Tile::of(unit.position())).collect()
    }

    fn answer(&self, engine: &mut Engine, card: Levelled, press: bool, moment: usize, tile: Tile) -> Option<Counter> {
        let ((delay, mut fight), row) = (self.moments[moment], &self.catalog.tables()[card.0]);
        fight.will_press[DEFENDER] |= press;
        fight.play(engine, DEFENDER, card, tile.centre())?;
        let end = self.fight_out(engine, &mut fight, delay);
        let [own_press, attackers_press] = [DEFENDER, !DEFENDER].map(|side| fight.presses[side].unwrap_or(0));
        let (elixir, damage, [left, attackers_left]) =
            (self.spent + row.elixir + own_press, self.damage(&end), end.units);
        let trade = (self.cost - attackers_left).max(0.0) + f64::from(attackers_press) - f64::from(elixir);
        let score = trade + SURVIVOR_SHARE * left - f64::from(damage) / (TOWER_SHARE_AN_ELIXIR * self.tower_hp);
        let ((x, y), [trade, left, score]) = (tile.centre().tiles(), [trade, left, score].map(hundredths));
        let delay = Ticks(delay as i16).seconds();
        let (card, pressed) = (self.catalog.name(card.0).to_owned(), fight.presses[DEFENDER].is_some());
        Some(Counter { card, form: row.form, pressed, elixir, x, y, delay, then: None, damage, trade, left, score })
    }

    /// Runs until nothing of the attack is left.
    fn fight_out(&self, engine: &mut Engine, fight: &mut Fight, elapsed: u32) -> Evaluation {
        for _ in 0..(LONGEST_FIGHT - elapsed) / STRIDE {
            fight.stride(engine);
            let battle = &fight.battle;
            let units = battle.units().map(Unit::actor);
            let mut actors =
                units.chain(battle.shots().map(|shot| shot.actor)).chain(battle.areas().map(|area| area.actor));
            if !actors.any(|actor| actor.side() != DEFENDER && actor.card().is_some()) {
                break;
            }
        }
        self.evaluator.evaluate(&engine.view(&fight.battle, DEFENDER))
    }

    fn damage(&self, end: &Evaluation) -> i32 {
        self.before.tower_hp[0] - end.tower_hp[0]
    }
}
