//! What a player knows or guesses of the enemy's unseen cards.

use std::sync::Arc;

use arrayvec::ArrayVec;
use serde_json::Value;

use crate::decks::{DeckReading, Forms};
use crate::formats::Scenario;
use crate::workers::with_engine;
use crate::{Battle, CardId, Catalog, Command, Deck, DeckError, Dice, Form, Side, View};

/// How much likelier a preset becomes for each of the enemy's cards that it has.
const ODDS_A_SHARED_CARD: u32 = 5;
/// A whole hand and the next card fit one deal in 280, so this many draws miss only what cannot be.
const MOST_DRAWS: usize = 20_000;
const HAND: usize = 4;

/// The enemy's cards: those that have been seen, those that the player knows of besides, and for the rest the decks that
/// people play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Belief {
    metagame: Arc<[Deck]>,
    known: Vec<KnownCard>,
    hand: Vec<CardId>,
    next: Option<CardId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct KnownCard {
    card: CardId,
    form: Form,
    level: Option<u32>,
}

/// Some of the enemy's cards, as a user gives them.
#[derive(Clone, Debug)]
pub struct Hint {
    /// What messages call it, such as the name of its option.
    pub name: &'static str,
    /// The cards, as [`Belief::with_cards`] takes them.
    pub cards: Value,
}

/// Why what is said of the enemy cannot be so.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum BeliefError {
    #[error("{0}: {1}")]
    Unreadable(&'static str, DeckError),
    #[error("a sandbox has no decks")]
    Sandbox,
    #[error("with those that it has played, the enemy would have {} cards: {}", .0.len(), .0.join(", "))]
    TooManyCards(Vec<String>),
    #[error("a hand has four cards, not {0}")]
    HandSize(usize),
    #[error("after what it has played, the enemy cannot hold {}", .0.join(", "))]
    Hand(Vec<String>),
}

impl Belief {
    /// That of a player who knows only what it has seen.
    pub fn new(catalog: &Catalog) -> Self {
        let presets = [catalog.presets(), catalog.classic_presets()].into_iter().flatten().flatten();
        Self { metagame: presets.map(|(_, deck)| deck).collect(), known: Vec::new(), hand: Vec::new(), next: None }
    }

    /// That of a player who has written a scenario, and so knows what it says of the enemy. A replay holds more than
    /// its players knew, so it adds nothing.
    pub fn of_scenario(scenario: &Scenario, side: Side, catalog: &Catalog) -> Self {
        let mut belief = Self::new(catalog);
        let Some(decks) = scenario.setup.decks.filter(|_| scenario.fingerprint.is_none()) else { return belief };
        let (deck, standing) = (decks[!side], scenario.position.sides[!side]);
        belief = belief.with_deck(&deck);
        belief.known.retain(|known| !scenario.guessed[!side].contains(&known.card));

        let is_due = |tick: u32| scenario.ticks.is_none_or(|end| tick < end);
        let commands = scenario.commands.iter().filter(|timed| timed.side != side && is_due(timed.tick));
        let plays = commands.filter(|timed| matches!(timed.command, Command::Play { .. }));
        let played: Vec<_> = plays.map(|timed| catalog.tables().base(timed.command.card())).collect();
        belief.hand.extend(standing.hand.into_iter().flatten().filter(|card| !played.contains(card)));
        Self { next: standing.next.filter(|_| played.is_empty()), ..belief }
    }

    /// That of a player who asks for advice on a view: what the scenario that led there says, if one did, and then the
    /// hints on the enemy's deck and hand.
    ///
    /// # Errors
    /// If a hint cannot be read, or contradicts what the player has seen.
    pub fn informed(
        view: &View,
        scenario: Option<Scenario>,
        deck: Option<Hint>,
        hand: Option<Hint>,
        catalog: &Catalog,
    ) -> Result<Self, BeliefError> {
        let so_far = scenario.map(|scenario| Scenario { ticks: Some(view.tick().0 as u32), ..scenario });
        let mut belief =
            so_far.map_or_else(|| Self::new(catalog), |so_far| Self::of_scenario(&so_far, view.side(), catalog));
        if let Some(Hint { name, cards }) = deck {
            belief = belief.with_cards(&cards, catalog).map_err(|cause| BeliefError::Unreadable(name, cause))?;
        }
        if let Some(Hint { name, cards }) = hand {
            belief = belief.with_hand(&cards, catalog).map_err(|cause| BeliefError::Unreadable(name, cause))?;
        }
        belief.check(view).map(|()| belief)
    }

    /// Knows the enemy's whole deck.
    pub fn with_deck(self, deck: &Deck) -> Self {
        let known =
            deck.cards().map(|card| KnownCard { card, form: deck.form(card), level: deck.level(card).map(u32::from) });
        Self { known: known.into(), ..self }
    }

    /// Knows a whole deck, in any of its spellings, or some cards: a list of names, or a text with commas between them.
    ///
    /// # Errors
    /// If it is neither.
    pub fn with_cards(mut self, written: &Value, catalog: &Catalog) -> Result<Self, DeckError> {
        match DeckReading::of_json(written, catalog).and_then(|request| request.settle(Forms::Exact)) {
            Ok(reading) => Ok(self.with_deck(&reading.deck)),
            Err(error) if names_in(written).is_none_or(|names| names.len() >= Deck::SIZE) => Err(error),
            Err(_) => {
                let cards = read_cards(written, catalog)?;
                self.known.retain(|old| cards.iter().all(|new| new.card != old.card));
                self.known.extend(cards);
                Ok(self)
            }
        }
    }

    /// Knows that the enemy holds some cards now, which are written as for [`Belief::with_cards`].
    ///
    /// # Errors
    /// If one is no card.
    pub fn with_hand(mut self, written: &Value, catalog: &Catalog) -> Result<Self, DeckError> {
        self.hand.clear();
        for held in read_cards(written, catalog)? {
            self.hand.push(held.card);
            if self.known.iter().all(|known| known.card != held.card) {
                self.known.push(held);
            }
        }
        Ok(self)
    }

    /// Checks what it knows against what a player has seen.
    ///
    /// # Errors
    /// If they cannot both be true.
    pub fn check(&self, view: &View) -> Result<(), BeliefError> {
        let names =
            |cards: &[CardId]| cards.iter().map(|&card| view.tables()[view.tables()[card].name].into()).collect();
        let cards = self.cards(view);
        match self.hand.len() {
            _ if view.is_sandbox() && !self.known.is_empty() => Err(BeliefError::Sandbox),
            _ if cards.len() > Deck::SIZE && !view.is_sandbox() => Err(BeliefError::TooManyCards(names(&cards))),
            size if size > HAND => Err(BeliefError::HandSize(size)),
            _ if !self.fits(&self.fork(view, &mut Dice::new(0)), view) => Err(BeliefError::Hand(names(&self.hand))),
            _ => Ok(()),
        }
    }

    /// A [redrawn fork](View::redraw) in which all that it knows holds, if that can be.
    pub fn fork(&self, view: &View, dice: &mut Dice) -> Battle {
        let mut draw = || {
            let fork = self.deck(view, dice).and_then(|deck| view.redraw_with_deck(&deck, dice).ok());
            fork.unwrap_or_else(|| view.redraw(dice))
        };
        let mut fork = draw();
        for _ in 0..MOST_DRAWS {
            if self.fits(&fork, view) {
                break;
            }
            fork = draw();
        }
        fork
    }

    /// A deck that the enemy might have: the cards that are seen or known, and the rest from a preset that is like those.
    /// A sandbox has none.
    pub fn deck(&self, view: &View, dice: &mut Dice) -> Option<Deck> {
        let mut cards = Some(self.cards(view)).filter(|cards| cards.len() <= Deck::SIZE && !view.is_sandbox())?;
        let odds = |deck: &Deck| {
            ODDS_A_SHARED_CARD.pow(cards.iter().filter(|&&card| deck.place_of(card).is_some()).count() as u32)
        };
        let mut left = dice.below(Some(self.metagame.iter().map(odds).sum()).filter(|&total| total > 0)?);
        let like = self.metagame.iter().find(|deck| left.checked_sub(odds(deck)).map(|rest| left = rest).is_none())?;

        let mut others: ArrayVec<_, { Deck::SIZE }> =
            like.cards().into_iter().filter(|card| !cards.contains(card)).collect();
        dice.shuffle(&mut others);
        cards.extend(others.into_iter().take(Deck::SIZE - cards.len()));
        let deck = cards.iter().try_fold(Deck::new(&cards).ok()?, |deck, &card| deck.with_form(card, like.form(card)));
        self.known.iter().try_fold(deck.ok()?, |deck, &KnownCard { card, form, level }| {
            level.map_or(Ok(deck), |level| deck.with_level(card, level)).ok()?.with_form(card, form).ok()
        })
    }

    fn cards(&self, view: &View) -> Vec<CardId> {
        let mut cards: Vec<_> = view.enemy_cards().collect();
        cards.extend(
            self.known.iter().map(|known| known.card).filter(|&card| view.enemy_cards().all(|seen| seen != card)),
        );
        cards
    }

    fn fits(&self, fork: &Battle, view: &View) -> bool {
        (self.hand.is_empty() && self.next.is_none())
            || with_engine(view.tables(), |engine| {
                let enemy = engine.view(fork, !view.side());
                self.hand.iter().all(|&card| enemy.hand().contains(&Some(card)))
                    && self.next.is_none_or(|card| enemy.next_card() == Some(card))
            })
    }
}

fn names_in(written: &Value) -> Option<Vec<&str>> {
    match written {
        Value::String(text) => Some(text.split([',', ';']).filter(|name| !name.trim().is_empty()).collect()),
        list => list.as_array()?.iter().map(Value::as_str).collect(),
    }
}

fn read_cards(written: &Value, catalog: &Catalog) -> Result<Vec<KnownCard>, DeckError> {
    let mut cards: Vec<KnownCard> = Vec::new();
    for name in names_in(written).ok_or_else(|| DeckError::malformed("give the names of some cards"))? {
        let (card, form, level) = catalog.card_form_and_level(name)?;
        if cards.iter().any(|other| other.card == card) {
            return Err(DeckError::Repeated(catalog.name(card).to_owned()));
        }
        if catalog.tables().in_form(card, form).is_none() {
            return Err(DeckError::Unavailable(vec![catalog.name_in_form(card, form)], catalog.game()));
        }
        cards.push(KnownCard { card, form, level });
    }
    Ok(cards)
}
