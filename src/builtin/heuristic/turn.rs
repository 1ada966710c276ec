//! What every mission of a turn looks at.

use arrayvec::ArrayVec;

use crate::tactics::{Almanac, Board, CardProfile, Cast, Lane, Place, free_hand};
use crate::{CardId, Command, Deck, View};

/// How much each elixir of lead over the enemy adds to the attack budget.
const LEAD_WEIGHT: f32 = 0.21;
/// How much each elixir of the enemy's units takes from the attack budget.
const WARINESS: f32 = 0.47;
/// What is added to the attack budget once elixir comes faster.
const LATE_BOLDNESS: f32 = 0.6;
/// The mean cost of a card in a typical deck.
const TYPICAL_COST: f32 = 3.7;

/// What a mission decides in a turn.
pub enum Decision {
    Give(Command),
    /// It needs more elixir, so no later mission may spend any.
    SaveUp,
    Pass,
}

/// A card of the hand.
#[derive(Clone, Copy)]
pub struct Choice<'a> {
    pub card: CardId,
    /// What it would put down.
    pub form: CardId,
    pub profile: &'a CardProfile,
    pub cost: f32,
}

pub struct Turn<'a> {
    pub board: &'a Board<'a>,
    pub hand: ArrayVec<Choice<'a>, 4>,
    /// What it can spend now.
    pub elixir: f32,
    /// What that will have grown to when a play lands.
    pub elixir_at_landing: f32,
    /// The attack budget: its elixir, raised or lowered by how safe it is to spend that on an attack.
    pub budget: f32,
    /// How far the mean cost of its deck is under that of a typical one. Such a deck wins by many small trades.
    pub lightness: f32,
    /// The lane to attack.
    pub lane: Lane,
    /// Whether elixir comes faster than at the start.
    pub is_late: bool,
}

impl<'a> Turn<'a> {
    /// It fills an empty board where that lies, as a board is slow to move.
    pub fn new<'b: 'a>(board: &'a mut Board<'b>, favourite: Lane, last_cast: Option<Cast>) -> Self {
        let (view, almanac) = (&{ board.view }, board.almanac);
        board.fill();
        if let Some(cast) = last_cast {
            board.allow_for(cast);
        }
        let [left, right] = Lane::BOTH.map(|lane| board.goal(lane).map(|goal| goal.hp));
        let lane = if left == right { favourite } else { board.weak_lane() };
        let tables = view.tables();
        let is_late = tables.elixir_rate(view.rules(), view.tick()) > 1.0;
        let (elixir, enemy_worth) = (board.elixir(), board.enemies.iter().map(|enemy| enemy.worth).sum::<f32>());
        let boldness = if is_late { LATE_BOLDNESS } else { 0.0 };
        let elixir_at_landing = board.elixir_at_landing();
        let budget =
            elixir_at_landing + LEAD_WEIGHT * (elixir - board.enemy_elixir()) - WARINESS * enemy_worth + boldness;
        let hand = free_hand(view).into_iter().flatten().filter_map(|card| Choice::of(view, almanac, card)).collect();
        let deck_cost: u16 = view.deck().into_iter().flatten().map(|card| tables[card].elixir).sum();
        let lightness = (TYPICAL_COST - f32::from(deck_cost) / Deck::SIZE as f32).clamp(0.0, 1.0);
        Self { board, hand, elixir, elixir_at_landing, budget, lightness, lane, is_late }
    }

    pub fn affordable(&self) -> impl Iterator<Item = &Choice<'a>> {
        self.hand.iter().filter(|choice| choice.cost <= self.elixir)
    }

    /// Plays a card, or saves up for it.
    pub fn play(&self, choice: &Choice, place: Place) -> Decision {
        if choice.cost > self.elixir {
            return Decision::SaveUp;
        }
        self.board.play(choice.card, place).map_or(Decision::Pass, Decision::Give)
    }

    /// Plays the card with the highest score, if that is above zero.
    pub fn play_best<'c>(&self, plays: impl Iterator<Item = (&'c Choice<'c>, Place, f32)>) -> Decision {
        best(plays).map_or(Decision::Pass, |(choice, place)| self.play(choice, place))
    }
}

impl<'a> Choice<'a> {
    pub fn of(view: &View, almanac: &'a Almanac, card: CardId) -> Option<Self> {
        let quote = view.quote(card)?;
        Some(Self { card, form: quote.form, profile: &almanac[quote.form], cost: quote.elixir.into() })
    }
}

/// The first of the plays with the highest score, if that is above zero.
pub fn best<T>(plays: impl Iterator<Item = (T, Place, f32)>) -> Option<(T, Place)> {
    let best = plays.filter(|play| play.2 > 0.0).reduce(|best, play| if play.2 > best.2 { play } else { best });
    best.map(|(choice, place, _)| (choice, place))
}
