//! How good a position is.

use std::sync::Arc;

use crate::rows::Scale;
use crate::tactics::Almanac;
use crate::{Outcome, Tables, View};

/// Level 1 hit points of a tower that are as good as one elixir.
const TOWER_HP_AN_ELIXIR: f64 = 60.0;
/// How much more the last hit point of a tower counts than the first.
const FRAILTY: f64 = 0.8;
const CROWN: f64 = 8.0;
/// A unit on the board is committed to its place, so it counts for less than the elixir that bought it.
const UNIT_SHARE: f64 = 0.85;

/// Judges positions by their towers, units and elixir.
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluator {
    almanac: Arc<Almanac>,
}

/// A position, as one player sees it. Pairs hold the player's figure and then the enemy's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Evaluation {
    /// The player's lead over all, in elixir. The enemy's is its negative.
    pub score: f64,
    /// The hit points of the standing towers.
    pub tower_hp: [i32; 2],
    /// What the troops and buildings are worth in elixir, in their present health.
    pub units: [f64; 2],
    /// The elixir in hand.
    pub elixir: [f64; 2],
}

impl Evaluator {
    /// What a won match adds to the score.
    pub const VICTORY: f64 = 50.0;

    /// An evaluator for battles with these tables.
    pub fn new(tables: &Tables) -> Self {
        Self { almanac: Almanac::shared(tables) }
    }

    /// The figures by which it judges units.
    pub fn almanac(&self) -> &Arc<Almanac> {
        &self.almanac
    }

    /// Judges a position for the player whose view it is.
    pub fn evaluate(&self, view: &View) -> Evaluation {
        let elixir = [view.elixir().as_f64(), view.enemy_elixir().as_f64()];
        let (mut tower_hp, mut units, mut towers) = ([0; 2], [0.0; 2], [0.0; 2]);
        for unit in view.units() {
            let owner = usize::from(unit.side() != view.side());
            if unit.is_tower() {
                let (hp, full) = (f64::from(unit.hp().0), f64::from(unit.max_hp().0));
                let growth = f64::from(view.tables().rules().percent(Scale::Card, unit.actor().level())) / 100.0;
                tower_hp[owner] += i32::from(unit.hp().0);
                towers[owner] += hp * (1.0 + FRAILTY * (0.5 - 0.5 * hp / full)) / (TOWER_HP_AN_ELIXIR * growth);
            } else {
                units[owner] += f64::from(self.almanac[unit.kind()].worth_of(unit));
            }
        }
        let crowns = [view.side(), !view.side()].map(|side| f64::from(view.crowns(side)));
        let rest = match view.outcome() {
            Some(Outcome::Won(winner)) if winner == view.side() => Self::VICTORY,
            Some(Outcome::Won(_)) => -Self::VICTORY,
            Some(Outcome::Draw) => 0.0,
            None => lead(elixir) + UNIT_SHARE * lead(units),
        };
        Evaluation { score: lead(towers) + CROWN * lead(crowns) + rest, tower_hp, units, elixir }
    }
}

impl Evaluation {
    /// The player's lead in elixir, in hand and on the board.
    pub fn elixir_lead(&self) -> f64 {
        lead(self.elixir) + lead(self.units)
    }
}

fn lead([own, enemy]: [f64; 2]) -> f64 {
    own - enemy
}
