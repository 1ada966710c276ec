//! Decks as players have them. `docs/decks.md` lists the ways.

mod api;
mod file;
mod link;
mod names;

use std::fmt::Display;
use std::sync::LazyLock;

pub use file::{MOST_DECKS, read_decks};
pub use names::{deck_items, special_items, tower_troop_name};
use serde::Deserialize;
use serde_json::Value;

use crate::catalog::{cut_short, plain};
use crate::rows::Rarity;
use crate::{CardId, Catalog, Deck, Form, SetupError, UnitKind, UnknownCard};

#[derive(Deserialize)]
pub(crate) struct Preset {
    pub name: &'static str,
    pub cards: Vec<&'static str>,
}

pub(crate) static PRESETS: LazyLock<Vec<Preset>> =
    LazyLock::new(|| serde_json::from_str(threecrown_data::PRESETS).expect("a test reads them"));

/// Why some text does not give a deck.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeckError {
    /// A name is no card's.
    #[error(transparent)]
    UnknownCard(#[from] UnknownCard),
    /// A card is named more than once.
    #[error("a deck has eight different cards, and {0} is in this one twice")]
    Repeated(String),
    /// The cards are not eight, or a level is out of range.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// A lone name is no preset's.
    #[error("{name:?} is neither eight cards nor a preset; the nearest preset is {nearest:?}")]
    UnknownPreset {
        /// The name as given.
        name: String,
        /// The preset whose name is most like it.
        nearest: &'static str,
    },
    /// It asks for these evolutions, heroes or tower troops, which the card data lacks.
    #[error("the simulator does not have {}", .0.join(" and "))]
    Unavailable(Vec<String>),
    /// It has more than its special slots hold: these.
    #[error("{}: {cause}", cards.join(", "))]
    SpecialSlots {
        /// Its evolutions, heroes and champions.
        cards: Vec<String>,
        /// The rule.
        cause: SetupError,
    },
    /// A link, some JSON or a file is not as it should be.
    #[error("{0}")]
    Malformed(String),
    /// One part of the text is at fault.
    #[error("{0}: {1}")]
    At(String, Box<Self>),
}

impl DeckError {
    /// Whether [`Forms::Base`] would get past it.
    pub fn is_unavailable(&self) -> bool {
        match self {
            Self::At(_, cause) => cause.is_unavailable(),
            _ => matches!(self, Self::Unavailable(_)),
        }
    }

    fn at(self, place: impl Display) -> Self {
        Self::At(place.to_string(), Box::new(self))
    }
}

/// What to do about evolutions, heroes and tower troops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forms {
    /// Play them. Refuse a deck that the game would not allow, or that asks for one that the card data lacks.
    Exact,
    /// Play the base cards and the Tower Princess, and remark on it.
    Base,
}

/// A deck as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeckReading {
    /// The deck that is played.
    pub deck: Deck,
    /// What it is called.
    pub name: Option<String>,
    /// What the user should be told beside any result: where the deck may differ from the one that was meant.
    pub remarks: Vec<String>,
}

/// A deck that has been read, and whose forms are yet to be settled.
#[derive(Clone, Debug)]
#[must_use = "`settle` gives the deck"]
pub struct DeckRequest {
    reading: DeckReading,
    unavailable: Vec<String>,
    /// Forms that the places of its cards suggest.
    guesses: Vec<(CardId, Form)>,
    catalog: Catalog,
}

impl DeckRequest {
    /// The deck to play.
    ///
    /// # Errors
    /// If the game would not allow it or, with [`Forms::Exact`], it asks for a form that the card data lacks.
    pub fn settle(self, forms: Forms) -> Result<DeckReading, DeckError> {
        let catalog = self.catalog.clone();
        let reading = self.settle_unchecked(forms)?;
        let (deck, tables) = (reading.deck, catalog.tables());
        deck.check_slots(tables).map(|()| reading).map_err(|cause| {
            let is_special = |&card: &CardId| deck.form(card) != Form::Base || tables[card].rarity == Rarity::Champion;
            let cards = deck.cards().into_iter().filter(is_special);
            DeckError::SpecialSlots {
                cards: cards.map(|card| catalog.name_in_form(card, deck.form(card))).collect(),
                cause,
            }
        })
    }

    /// The deck, however many special slots it needs.
    pub(super) fn settle_unchecked(self, forms: Forms) -> Result<DeckReading, DeckError> {
        let Self { mut reading, unavailable, guesses, catalog } = self;
        if forms == Forms::Base {
            let set_aside = [special_items(&reading.deck, &catalog), unavailable].concat().join(" and ");
            reading
                .remarks
                .extend((!set_aside.is_empty()).then(|| format!("base forms are played in place of {set_aside}")));
            return Ok(DeckReading { deck: reading.deck.without_forms(), ..reading });
        }
        if !unavailable.is_empty() {
            return Err(DeckError::Unavailable(unavailable));
        }
        let mut guessed = Vec::new();
        for (card, form) in guesses {
            let deck = reading.deck.with_form(card, form)?;
            if reading.deck.form(card) == Form::Base && deck.check_slots(catalog.tables()).is_ok() {
                reading.deck = deck;
                guessed.push(catalog.name_in_form(card, form));
            }
        }
        reading.remarks.extend((!guessed.is_empty()).then(|| {
            let cards = guessed.join(", ");
            format!("read from their places in the link: {cards}; list the cards by name to choose other forms")
        }));
        Ok(reading)
    }

    fn named(mut self, name: Option<&str>) -> Self {
        let printable =
            |name: &str| cut_short(&name.replace(|letter: char| letter.is_control() || letter.is_whitespace(), " "));
        self.reading.name = name.map(printable).filter(|name| !name.is_empty()).or(self.reading.name);
        self
    }
}

impl DeckReading {
    /// Leaves every level to the set-up, and remarks on it if the deck had any.
    pub fn without_levels(mut self) -> Self {
        if self.deck != self.deck.without_levels() {
            self.remarks.push("its own levels are set aside, for the one that was asked for".to_owned());
        }
        Self { deck: self.deck.without_levels(), ..self }
    }

    /// Reads a preset's name, a list of cards, a share link, an address at `royaleapi.com`, or the game's API's JSON.
    ///
    /// # Errors
    /// Unless it gives eight different cards.
    pub fn parse(text: &str, catalog: &Catalog) -> Result<DeckRequest, DeckError> {
        if is_json(text) {
            return Self::of_json(&parse_json(text)?, catalog);
        }
        if let Some(request) = link::read(text, catalog) {
            return request;
        }
        let items: Vec<_> =
            text.split([',', ';', '\t', '\n', '\r', '|']).filter(|item| !item.trim().is_empty()).collect();
        match items.as_slice() {
            [name] if catalog.card(name).is_err() || find_preset(name).is_ok() => {
                let preset = find_preset(name)?;
                Ok(Self::of_names(&preset.cards, catalog)?.named(Some(preset.name)))
            }
            _ => Self::of_names(items, catalog),
        }
    }

    /// Reads cards' names, each perhaps with a form or a level.
    ///
    /// # Errors
    /// Unless they are eight different cards.
    pub fn of_names(
        items: impl IntoIterator<Item = impl AsRef<str>>,
        catalog: &Catalog,
    ) -> Result<DeckRequest, DeckError> {
        let mut draft = Draft::default();
        items.into_iter().try_for_each(|item| names::add(&mut draft, item.as_ref(), catalog))?;
        draft.finish(catalog)
    }

    /// Reads a string as [`DeckReading::parse`] does, a list of names, or the game's API's JSON.
    ///
    /// # Errors
    /// Unless it gives eight different cards.
    pub fn of_json(json: &Value, catalog: &Catalog) -> Result<DeckRequest, DeckError> {
        match json {
            Value::String(text) => Self::parse(text, catalog),
            _ => api::read(json, catalog),
        }
    }
}

/// A list of names in brackets is JSON; a label in brackets before a link is not.
fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let opens_list = |rest: &str| rest.trim_start().starts_with(['{', '[', '"', ']']);
    text.starts_with('{') || text.strip_prefix('[').is_some_and(opens_list)
}

fn parse_json(text: &str) -> Result<Value, DeckError> {
    serde_json::from_str(text).map_err(|error| DeckError::Malformed(format!("not valid JSON: {error}")))
}

fn find_preset(name: &str) -> Result<&'static Preset, DeckError> {
    let wanted = plain(name);
    PRESETS.iter().find(|preset| plain(preset.name) == wanted).ok_or_else(|| {
        let name = cut_short(name);
        let likeness = |preset: &&Preset| (1e6 * strsim::jaro_winkler(&plain(preset.name), &plain(&name))) as u32;
        DeckError::UnknownPreset { nearest: PRESETS.iter().max_by_key(likeness).map_or("", |preset| preset.name), name }
    })
}

/// The forms that the first places of a deck take in the game, the likelier first.
const FORMS_BY_PLACE: [&[Form]; 3] = [&[Form::Evolution], &[Form::Hero], &[Form::Evolution, Form::Hero]];

/// What has been read of a deck so far.
#[derive(Default)]
struct Draft {
    cards: Vec<(CardId, Option<u32>)>,
    forms: Vec<(CardId, Form)>,
    tower_level: Option<u32>,
    tower_troop: Option<UnitKind>,
    unavailable: Vec<String>,
    remarks: Vec<String>,
}

impl Draft {
    fn ask_for_form(&mut self, card: CardId, form: Form, catalog: &Catalog) {
        match catalog.tables().in_form(card, form) {
            Some(_) => self.forms.push((card, form)),
            None => self.unavailable.push(catalog.name_in_form(card, form)),
        }
    }

    fn ask_for_tower_troop(&mut self, troop: UnitKind) -> Result<(), DeckError> {
        match self.tower_troop.replace(troop) {
            Some(other) if other != troop => Err(DeckError::Malformed("a deck has one tower troop".to_owned())),
            _ => Ok(()),
        }
    }

    fn ask_for_tower_troop_numbered(&mut self, game_id: u32, catalog: &Catalog) -> Result<(), DeckError> {
        if let Some(troop) = catalog.tables().tower_troops().iter().find(|troop| troop.game_id == game_id) {
            return self.ask_for_tower_troop(troop.unit);
        }
        self.unavailable.push(format!("the tower troop {game_id}"));
        Ok(())
    }

    fn finish(self, catalog: &Catalog) -> Result<DeckRequest, DeckError> {
        let cards: Vec<_> = self.cards.iter().map(|&(card, _)| card).collect();
        let mut deck = Deck::new(&cards).map_err(|error| match error {
            SetupError::RepeatedCard(place, _) => DeckError::Repeated(catalog.name(cards[place]).to_owned()),
            other => other.into(),
        })?;
        for (card, level) in self.cards {
            if let Some(level) = level {
                deck = deck.with_level(card, level).map_err(|why| DeckError::from(why).at(catalog.name(card)))?;
            }
        }
        if let Some(level) = self.tower_level {
            deck = deck.with_tower_level(level).map_err(|why| DeckError::from(why).at("the towers"))?;
        }
        for (card, form) in self.forms {
            deck = deck.with_form(card, form)?;
        }
        if let Some(troop) = self.tower_troop.filter(|&troop| troop != names::usual_tower_troop(catalog)) {
            deck = deck.with_tower_troop(troop);
        }
        let reading = DeckReading { deck, name: None, remarks: self.remarks };
        Ok(DeckRequest { reading, unavailable: self.unavailable, guesses: Vec::new(), catalog: catalog.clone() })
    }
}

fn card_numbered(game_id: u32, catalog: &Catalog) -> Result<CardId, DeckError> {
    catalog.card_with_game_id(game_id).ok_or_else(|| DeckError::Malformed(format!("no card has the id {game_id}")))
}
