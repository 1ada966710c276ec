//! Every card as an answer to one attacker.

use serde::Serialize;

use super::{Evaluation, Evaluator, hundredths};
use crate::explain::as_text;
use crate::tactics::{Board, Lane, Place, Role};
use crate::workers::{WorkerPool, with_engine};
use crate::{
    Battle, BySide, CardId, Catalog, Engine, Form, Point, Setup, SetupError, Side, Ticks, Tile, Unit, UnitKind,
};

const DEFENDER: Side = Side::Blue;
/// The ticks between looks at a fight.
const STRIDE: u32 = 10;
/// The ticks after the attacker's play at which answers are tried.
const DELAYS: [u32; 6] = [10, 30, 50, 70, 100, 140];
/// The columns and rows of the first tiles tried, on the attacked half. Of equals the first is kept.
const COLUMNS: [u8; 4] = [8, 6, 3, 1];
const ROWS: [u8; 5] = [10, 12, 8, 14, 4];
/// A fight that lasts longer than this after the attacker's play is judged as it stands.
const LONGEST_FIGHT: u32 = 700;
/// The share of a tower's hit points that is as good as one elixir.
const TOWER_SHARE_AN_ELIXIR: f64 = 0.05;
/// The share of a survivor's worth that counts.
const SURVIVOR_SHARE: f64 = 0.5;

/// Every card's best answer to one attacker.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Counters {
    /// The game version.
    pub game: &'static str,
    /// The attacker's name.
    pub attacker: String,
    /// Its form.
    #[serde(serialize_with = "as_text")]
    pub form: Form,
    /// The troop that mans Blue's Princess Towers.
    pub tower_troop: String,
    /// Where Red plays it, in tiles.
    pub x: f64,
    /// Where Red plays it, in tiles.
    pub y: f64,
    /// The hit points that Blue's towers lose if it is left to them.
    pub unanswered_damage: i32,
    /// The answers, the best first.
    pub counters: Vec<Counter>,
}

/// The best way found to play one card against an attacker.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Counter {
    /// The card's name.
    pub card: String,
    /// Its form.
    #[serde(serialize_with = "as_text")]
    pub form: Form,
    /// Whether its button is pressed.
    pub pressed: bool,
    /// Its cost, with that of the press.
    pub elixir: u16,
    /// Where Blue plays it, in tiles.
    pub x: f64,
    /// Where Blue plays it, in tiles.
    pub y: f64,
    /// The seconds after the attacker's play at which it does.
    pub delay: f64,
    /// The hit points that Blue's towers still lose.
    pub damage: i32,
    /// The attacker's cost with its press, less what is left of it and the answer's cost.
    pub trade: f64,
    /// What is left of the answer, in elixir.
    pub left: f64,
    /// What it is ranked by: the trade and half of what is left, less one for each twentieth of a tower lost.
    pub score: f64,
}

/// Why an attack cannot be staged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountersError {
    /// The card has nothing to counter.
    #[error("{0} puts no units on the board, so there is nothing to counter")]
    NoUnits(String),
    /// The rules leave it no place.
    #[error("{0} cannot be played anywhere")]
    Unplayable(String),
    /// The level is out of range.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

/// An attack that nobody has answered yet.
struct Attack<'a> {
    catalog: &'a Catalog,
    evaluator: Evaluator,
    at: Point,
    cost: f64,
    before: Evaluation,
    tower_hp: f64,
    /// The fight at each of the [`DELAYS`].
    moments: Vec<Fight>,
}

/// A battle in which each side may press one button, as soon as any troop or building is attacking.
#[derive(Clone, Copy)]
struct Fight {
    battle: Battle,
    will_press: BySide<bool>,
    /// The cost of each side's press, once it is made.
    presses: BySide<Option<u16>>,
}

/// Has Red play one card at the bridge on Blue's left, or at that tower if the card goes anywhere, and finds the
/// best tile and timing against it of each card, evolution and hero. The attacker may be a
/// [variant](Catalog::variant). Red's button is pressed as the fight begins, and Blue's if that pays.
/// Each card counts on the pool's progress.
///
/// # Errors
/// If the attacker has no units, or the level is out of range.
pub fn counters(
    catalog: &Catalog,
    attacker: CardId,
    level: u32,
    tower_troop: Option<UnitKind>,
    pool: &WorkerPool,
) -> Result<Counters, CountersError> {
    let setup = Setup::sandbox().level(level);
    let setup = tower_troop.map_or(setup, |troop| setup.tower_troop(DEFENDER, troop));
    let tables = catalog.tables();
    let (attack, unanswered) = with_engine(tables, |engine| {
        let attack = Attack::stage(catalog, engine, attacker, &setup)?;
        let end = attack.fight_out(engine, &mut attack.moments[0].clone(), DELAYS[0]);
        Ok::<_, CountersError>((attack, end))
    })?;
    let cards: Vec<_> =
        tables.cards().flat_map(|card| Form::ALL.map(|form| tables.in_form(card, form))).flatten().collect();
    let best_answer = |card: CardId| {
        if pool.is_cancelled() {
            return None;
        }
        let ways = [Some(false), tables[card].button_holder.get().map(|_| true)].into_iter().flatten();
        let answers = ways.filter_map(|press| with_engine(tables, |engine| attack.best_answer(engine, card, press)));
        let best = answers.reduce(|plain, pressed| if pressed.score > plain.score { pressed } else { plain });
        pool.advance();
        best
    };
    let mut counters: Vec<_> = pool.map(cards, best_answer).into_iter().flatten().collect();
    counters.sort_by(|a, b| b.score.total_cmp(&a.score));
    let (x, y) = attack.at.tiles();
    Ok(Counters {
        game: tables.game(),
        attacker: catalog.name(attacker).to_owned(),
        form: tables[attacker].form,
        tower_troop: catalog.unit_name(attack.moments[0].battle.tower_troop(DEFENDER)).to_owned(),
        x,
        y,
        unanswered_damage: attack.damage(&unanswered),
        counters,
    })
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

    fn has_begun(&self) -> bool {
        self.battle.units().any(|unit| !unit.is_tower() && unit.is_attacking())
    }
}

impl<'a> Attack<'a> {
    fn stage(catalog: &'a Catalog, engine: &mut Engine, card: CardId, setup: &Setup) -> Result<Self, CountersError> {
        let (tables, name) = (catalog.tables(), || catalog.name_in_form(card, catalog.tables()[card].form));
        let evaluator = Evaluator::new(tables);
        let profile = &evaluator.almanac()[card];
        if profile.units.is_empty() {
            return Err(CountersError::NoUnits(name()));
        }
        let mut battle = engine.start(setup)?;
        engine.advance(&mut battle, tables.rules().lockout.0 as u32);
        let before = evaluator.evaluate(&engine.view(&battle, DEFENDER));

        let board = Board::new(&engine.view(&battle, !DEFENDER), evaluator.almanac());
        let goal = board.goal(Lane::Right).ok_or_else(|| CountersError::Unplayable(name()))?;
        let place =
            if profile.role == Role::Infiltrator { goal.at.ahead(-1.0) } else { Place::BRIDGE.in_lane(Lane::Right) };
        let (at, tower_hp) = (place.tap(!DEFENDER), goal.hp.into());
        drop(board);
        engine.play(&mut battle, !DEFENDER, card, at).map_err(|_| CountersError::Unplayable(name()))?;

        let moments = DELAYS.map(|delay| {
            let will_press = BySide::from_fn(|side| side != DEFENDER);
            let mut moment = Fight { battle, will_press, presses: BySide([None; 2]) };
            (0..delay / STRIDE).for_each(|_| moment.stride(engine));
            moment
        });
        let cost = tables[card].elixir.into();
        Ok(Self { catalog, evaluator, at, cost, before, tower_hp, moments: moments.into() })
    }

    /// Tries a coarse grid and the attacker's own tile at every delay, and then climbs from the best, tile by tile.
    fn best_answer(&self, engine: &mut Engine, card: CardId, press: bool) -> Option<Counter> {
        let grid = || ROWS.into_iter().flat_map(|row| COLUMNS.map(|column| Tile::new(column, row)));
        let mut tried: Vec<(usize, Tile)> = Vec::new();
        let mut untried: Vec<_> = (0..DELAYS.len())
            .flat_map(|moment| grid().chain(self.attackers_tile(moment)).map(move |tile| (moment, tile)))
            .collect();
        let mut best: Option<(Counter, usize, Tile)> = None;
        while !untried.is_empty() {
            for &(moment, tile) in &untried {
                let Some(counter) = self.answer(engine, card, press, moment, tile) else { continue };
                if best.as_ref().is_none_or(|(best, ..)| counter.score > best.score) {
                    best = Some((counter, moment, tile));
                }
            }
            tried.append(&mut untried);
            let &(_, moment, centre) = best.as_ref()?;
            let is_beside = |tile: &Tile| tile.column.abs_diff(centre.column).max(tile.row.abs_diff(centre.row)) == 1;
            untried.extend(Tile::all().filter(is_beside).map(|tile| (moment, tile)).filter(|at| !tried.contains(at)));
        }
        best.map(|(counter, ..)| counter)
    }

    fn attackers_tile(&self, moment: usize) -> Option<Tile> {
        let attacker = self.moments[moment].battle.units().find(|unit| unit.side() != DEFENDER && !unit.is_tower());
        attacker.map(|unit| Tile::of(unit.position()))
    }

    fn answer(&self, engine: &mut Engine, card: CardId, press: bool, moment: usize, tile: Tile) -> Option<Counter> {
        let (mut fight, row) = (self.moments[moment], &self.catalog.tables()[card]);
        fight.will_press[DEFENDER] = press;
        engine.play(&mut fight.battle, DEFENDER, card, tile).ok()?;
        let end = self.fight_out(engine, &mut fight, DELAYS[moment]);
        let [own_press, attackers_press] = [DEFENDER, !DEFENDER].map(|side| fight.presses[side].unwrap_or(0));
        let (elixir, damage, [left, attackers_left]) = (row.elixir + own_press, self.damage(&end), end.units);
        let trade = (self.cost - attackers_left).max(0.0) + f64::from(attackers_press) - f64::from(elixir);
        let score = trade + SURVIVOR_SHARE * left - f64::from(damage) / (TOWER_SHARE_AN_ELIXIR * self.tower_hp);
        let ((x, y), [trade, left, score]) = (tile.centre().tiles(), [trade, left, score].map(hundredths));
        let delay = Ticks(DELAYS[moment] as i16).seconds();
        let (card, pressed) = (self.catalog.name(card).to_owned(), fight.presses[DEFENDER].is_some());
        Some(Counter { card, form: row.form, pressed, elixir, x, y, delay, damage, trade, left, score })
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
