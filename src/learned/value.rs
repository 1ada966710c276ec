//! What a position is worth, as the network is taught to judge it.

use threecrown_network::{Judgement, sigmoid};

use crate::search::Evaluator;
use crate::{Outcome, Side, View};

/// The elixir that a whole win is worth, by the slope of the chance of winning in an even match.
const ELIXIR_A_WIN: f32 = 40.0;
/// What a won match adds to the lead in material.
const VICTORY: f64 = 5.0;
/// What a King Tower adds to it by being awake while both Princess Towers stand.
const EARLY_KING: f64 = 3.0;

/// The network's two values, or a change in them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value {
    /// The chance of winning, with a draw as half a win.
    pub chance: f32,
    /// The gain in the [lead](Self::lead) that is to come, less the elixir that will overflow. Later gains count for less.
    pub material: f32,
}

impl Value {
    /// The elixir in one unit of the network's output.
    pub const MATERIAL_UNIT: f32 = 8.0;

    /// What one elixir adds to the logit of the chance of winning.
    pub const LOGIT_AN_ELIXIR: f64 = 4.0 / ELIXIR_A_WIN as f64;

    /// That of a match that is over.
    pub fn at_end(outcome: Outcome, side: Side) -> Self {
        let chance = match outcome {
            Outcome::Won(winner) => f32::from(winner == side),
            Outcome::Draw => 0.5,
        };
        Self { chance, material: 0.0 }
    }

    /// The player's lead in towers, units and elixir. The result has a value of its own, so it adds little here.
    pub fn lead(evaluator: &Evaluator, view: &View) -> f32 {
        let won = view.outcome().map_or(0.0, |outcome| 2.0 * Self::at_end(outcome, view.side()).chance - 1.0);
        let early_king = |side: Side| {
            let is_awake =
                view.units().filter(|unit| unit.is_tower() && unit.side() == side).all(|tower| !tower.is_asleep());
            f64::from(is_awake && view.crowns(!side) == 0)
        };
        let kings = EARLY_KING * (early_king(view.side()) - early_king(!view.side()));
        (evaluator.evaluate(view).score + kings + f64::from(won) * (VICTORY - Evaluator::VICTORY)) as f32
    }

    /// Both as one figure, of which the result has this share.
    pub fn in_elixir(self, result_share: f32) -> f32 {
        result_share * ELIXIR_A_WIN * self.chance + (1.0 - result_share) * self.material
    }
}

impl From<Judgement> for Value {
    fn from(Judgement { result, material }: Judgement) -> Self {
        Self { chance: sigmoid(result), material: material * Self::MATERIAL_UNIT }
    }
}
