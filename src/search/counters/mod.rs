//! Cards as answers to an attacker, or to a whole push.

mod attack;

use attack::Attack;
use serde::Serialize;

use crate::explain::as_text;
use crate::workers::{WorkerPool, with_engine};
use crate::{CardId, Catalog, Deck, Form, Setup, SetupError, Side, UnitKind};

const DEFENDER: Side = Side::Blue;

/// A card or a [form](Catalog::variant), with any level of its own.
pub type Levelled = (CardId, Option<u8>);

/// Who defends against a push.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Defence {
    /// The level of whatever has none of its own, on both sides.
    pub level: u32,
    /// The troop in the Princess Towers, in place of the deck's or the usual one.
    pub tower_troop: Option<UnitKind>,
    /// Its cards, which are also tried in pairs. Without a deck, every card and form is tried alone.
    pub deck: Option<Deck>,
}

/// The best answers to a push.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Counters {
    /// The game version.
    pub game: &'static str,
    /// The first attacker's name.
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
    /// All of Red's plays.
    pub push: Vec<TimedPlay>,
    /// The hit points that Blue's towers lose if the push is left to them.
    pub unanswered_damage: i32,
    /// The answers, the best first.
    pub counters: Vec<Counter>,
}

/// One play of a push, or the second of an answer.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TimedPlay {
    /// The card's name.
    pub card: String,
    /// Its form.
    #[serde(serialize_with = "as_text")]
    pub form: Form,
    /// Where it is played, in tiles.
    pub x: f64,
    /// Where it is played, in tiles.
    pub y: f64,
    /// The seconds after the push began.
    pub delay: f64,
}

/// The best way found to play a card against a push.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Counter {
    /// The card's name.
    pub card: String,
    /// Its form.
    #[serde(serialize_with = "as_text")]
    pub form: Form,
    /// Whether its button is pressed.
    pub pressed: bool,
    /// Its cost, with that of any press and any second card.
    pub elixir: u16,
    /// Where Blue plays it, in tiles.
    pub x: f64,
    /// Where Blue plays it, in tiles.
    pub y: f64,
    /// The seconds after the push began at which it does.
    pub delay: f64,
    /// The second card, if it is a pair.
    pub then: Option<TimedPlay>,
    /// The hit points that Blue's towers still lose.
    pub damage: i32,
    /// The push's cost with its press, less what is left of it and the answer's cost.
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
    /// The push has no card, or too many.
    #[error("a push has from 1 to {most} cards, not {0}", most = Deck::SIZE)]
    PushSize(usize),
    /// The level is out of range.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

/// [`counters_to_push`] for one attacker, and every card.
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
    counters_to_push(catalog, &[(attacker, None)], &Defence { level, tower_troop, deck: None }, pool)
}

/// Has Red play some cards at once on Blue's left: the first at the bridge and the others behind it, or at the tower those
/// that go anywhere. It finds the best tile and timing of each answer. Red's button is pressed as the fight begins, and
/// Blue's if that pays. Each answer counts on the pool's progress.
///
/// # Errors
/// If an attacker has no units, or the level is out of range.
pub fn counters_to_push(
    catalog: &Catalog,
    push: &[Levelled],
    defence: &Defence,
    pool: &WorkerPool,
) -> Result<Counters, CountersError> {
    let (tables, setup) = (catalog.tables(), defence.setup());
    if !(1..=Deck::SIZE).contains(&push.len()) {
        return Err(CountersError::PushSize(push.len()));
    }
    let (attack, plays) = with_engine(tables, |engine| Attack::stage(catalog, engine, push, &setup))?;
    let answer = |attack: &Attack, card: Levelled| {
        let best = (!pool.is_cancelled()).then(|| with_engine(tables, |engine| attack.best_answer(engine, card)))?;
        pool.advance();
        best
    };
    let cards = defence.cards(catalog);
    let singles = pool.map(cards.clone(), |card| answer(&attack, card));

    let places = (0..cards.len()).filter(|_| defence.deck.is_some());
    let pairs = places.flat_map(|one| (0..one).map(move |other| [one, other]));
    let pairs = pool.map(pairs.collect(), |[one, other]| {
        let in_turn = |[first, second]: [usize; 2]| {
            let opening = singles[first].as_ref()?;
            let rest = with_engine(tables, |engine| attack.after(engine, cards[first], opening));
            Some(opening.counter.followed_by(answer(&rest, cards[second])?.counter))
        };
        let alone = [&singles[one], &singles[other]].into_iter().flatten().map(|single| single.counter.score);
        let to_beat = alone.fold(f64::MIN, f64::max);
        let both = [[one, other], [other, one]].into_iter().filter_map(in_turn).filter(|pair| pair.score > to_beat);
        both.max_by(|a, b| a.score.total_cmp(&b.score))
    });
    let singles = singles.into_iter().flatten().map(|single| single.counter);
    let mut counters: Vec<_> = singles.chain(pairs.into_iter().flatten()).collect();
    counters.sort_by(|a, b| b.score.total_cmp(&a.score));
    let TimedPlay { card: attacker, form, x, y, .. } = plays[0].clone();
    Ok(Counters {
        game: tables.game(),
        attacker,
        form,
        tower_troop: catalog
            .unit_name(setup.tower_troops[DEFENDER].unwrap_or_else(|| catalog.usual_tower_troop()))
            .into(),
        x,
        y,
        push: plays,
        unanswered_damage: with_engine(tables, |engine| attack.unanswered_damage(engine)),
        counters,
    })
}

impl Defence {
    fn setup(&self) -> Setup {
        let mut setup = Setup::sandbox().level(self.level);
        setup.tower_troops[DEFENDER] = self.tower_troop.or_else(|| self.deck?.tower_troop());
        setup.tower_levels[DEFENDER] = self.deck.and_then(|deck| deck.tower_level()).map(u32::from);
        setup.king_levels[DEFENDER] = self.deck.and_then(|deck| deck.king_level()).map(u32::from);
        setup
    }

    fn cards(&self, catalog: &Catalog) -> Vec<Levelled> {
        let tables = catalog.tables();
        let Some(deck) = self.deck else {
            let forms = tables.cards().flat_map(|card| Form::ALL.map(|form| tables.in_form(card, form)));
            return forms.flatten().map(|card| (card, None)).collect();
        };
        let in_its_form = |card| Some((tables.in_form(card, deck.form(card))?, deck.level(card)));
        deck.cards().into_iter().filter_map(in_its_form).collect()
    }
}

impl Counter {
    /// The pair, from the answer to what this one leaves.
    fn followed_by(&self, second: Self) -> Self {
        let Self { card, form, x, y, delay, .. } = second;
        let then = Some(TimedPlay { card, form, x, y, delay });
        Self { card: self.card.clone(), form: self.form, x: self.x, y: self.y, delay: self.delay, then, ..second }
    }
}
