//! Cards by the names that people type.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

pub(crate) use threecrown_cardgen::compile::plain;
use threecrown_cardgen::compile::{DataError, Source, compile_with_overlays};

use crate::formats::{DeckError, DeckReading, Forms, PRESETS};
use crate::tactics::Almanac;
use crate::{CardId, Deck, Engine, Form, ModeId, Tables, Tuning, UnitKind, built_in_tables};

/// How alike, from 0 to 1, a card's name must be to a misspelt one to be suggested.
const LIKENESS: f64 = 0.8;
const MOST_SUGGESTIONS: usize = 4;
/// A longer name is cut short in messages.
const LONGEST_NAME: usize = 60;

/// Words that name a form before or after a card, longest first.
const FORM_WORDS: [(&str, Form); 5] = [
    ("evolution", Form::Evolution),
    ("evolved", Form::Evolution),
    ("evo", Form::Evolution),
    ("ev1", Form::Evolution),
    ("hero", Form::Hero),
];

/// From plain nickname to plain name.
static NICKNAMES: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let written: HashMap<&str, &str> = serde_json::from_str(threecrown_data::NICKNAMES).expect("a test reads them");
    written.into_iter().map(|(nickname, name)| (plain(nickname), plain(name))).collect()
});

/// Finds cards by name. Letter case, spaces, dots, hyphens and underscores do not matter.
#[derive(Clone, Debug)]
pub struct Catalog {
    tables: Arc<Tables>,
    by_name: Arc<HashMap<String, CardId>>,
    almanac: Arc<OnceLock<Arc<Almanac>>>,
}

/// A name that is no card's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownCard {
    /// The name as given.
    pub name: String,
    /// The cards that may have been meant, likeliest first.
    pub suggestions: Vec<String>,
}

/// A name that is none of a few: no mode's, form's or tower troop's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {sort} named {name:?}; use {}", known.join(", "))]
pub struct UnknownChoice {
    sort: &'static str,
    name: String,
    known: Vec<String>,
}

fn choose<T>(sort: &'static str, name: &str, known: impl IntoIterator<Item = (String, T)>) -> Result<T, UnknownChoice> {
    let (known, choices): (Vec<_>, Vec<_>) = known.into_iter().unzip();
    let found = known.iter().zip(choices).find(|(known, _)| plain(known) == plain(name));
    found.map(|(_, choice)| choice).ok_or_else(|| UnknownChoice { sort, name: cut_short(name), known })
}

impl Catalog {
    /// The built-in cards.
    pub fn built_in() -> Self {
        Self::new(built_in_tables())
    }

    /// The built-in cards with overlays laid over them in turn. `docs/cards.md` describes the format.
    ///
    /// ```
    /// use threecrown::{Catalog, Source};
    ///
    /// let text = r#"{"cards": {"Knight": {"elixir": 4}}}"#.to_owned();
    /// let cards = Catalog::with_overlays(&[Source { file: "patch.json".to_owned(), text }])?;
    /// assert_eq!(cards.tables()[cards.card("Knight")?].elixir, 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The first fault, with the overlay's file, the record and the cause.
    pub fn with_overlays(overlays: &[Source]) -> Result<Self, DataError> {
        if overlays.is_empty() {
            return Ok(Self::built_in());
        }
        let source = |&(file, text): &(&str, &str)| Source { file: file.to_owned(), text: text.to_owned() };
        let built_in: Vec<_> = threecrown_data::FILES.iter().map(source).collect();
        Ok(Self::new(Arc::new(compile_with_overlays(&built_in, overlays)?)))
    }

    /// The cards of these tables.
    pub fn new(tables: Arc<Tables>) -> Self {
        let by_name = tables.cards().map(|card| (plain(&tables[tables[card].name]), card)).collect();
        Self { tables, by_name: Arc::new(by_name), almanac: Arc::default() }
    }

    /// The cards' figures, the arena and the match rules.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// The profiles of these cards, which all their agents share.
    pub fn almanac(&self) -> &Arc<Almanac> {
        self.almanac.get_or_init(|| Arc::new(Almanac::new(&self.tables)))
    }

    /// A new engine that plays these cards.
    pub fn engine(&self) -> Engine {
        Engine::with(Arc::clone(&self.tables), Tuning::default())
    }

    /// A card's name in the game.
    pub fn name(&self, card: CardId) -> &str {
        &self.tables[self.tables[card].name]
    }

    /// The card with this name or nickname.
    ///
    /// # Errors
    /// If there is none, with suggestions.
    pub fn card(&self, name: &str) -> Result<CardId, UnknownCard> {
        self.find(name).ok_or_else(|| {
            let name = cut_short(name);
            let wanted = plain(&name);
            UnknownCard { suggestions: self.namesakes(&wanted).unwrap_or_else(|| self.suggestions(&wanted)), name }
        })
    }

    /// The same, without the cost of suggestions.
    pub(crate) fn find(&self, name: &str) -> Option<CardId> {
        let key = plain(name);
        self.by_name.get(&key).or_else(|| self.by_name.get(NICKNAMES.get(&key)?)).copied()
    }

    /// A card's name as a deck lists it, with its form: `evo Knight`.
    pub fn name_in_form(&self, card: CardId, form: Form) -> String {
        with_form(self.name(card), form)
    }

    /// The card with this name, and the form that a word before or after it asks for: `evo Knight`, `knight-hero`.
    ///
    /// # Errors
    /// If there is no such card, with suggestions.
    pub fn card_and_form(&self, name: &str) -> Result<(CardId, Form), UnknownCard> {
        let key = plain(name).replace(['(', ')'], "");
        let without_word = FORM_WORDS
            .into_iter()
            .filter_map(|(word, form)| Some((key.strip_prefix(word).or_else(|| key.strip_suffix(word))?, form)));
        let mut readings = without_word.map(|(base, form)| self.card(base).map(|card| (card, form)));
        self.card(name).map(|card| (card, Form::Base)).or_else(|unknown| {
            let found = readings.clone().find_map(Result::ok);
            let likelier = readings.find_map(Result::err).filter(|other| !other.suggestions.is_empty());
            found.ok_or(UnknownCard {
                suggestions: likelier.map_or(unknown.suggestions, |other| other.suggestions),
                ..unknown
            })
        })
    }

    /// The id under which a sandbox plays the card, evolution or hero with this name.
    ///
    /// # Errors
    /// If there is no such card, or it lacks that form.
    pub fn variant(&self, name: &str) -> Result<CardId, DeckError> {
        let (card, form) = self.card_and_form(name)?;
        self.tables.in_form(card, form).ok_or_else(|| DeckError::Unavailable(vec![self.name_in_form(card, form)]))
    }

    /// The form with this name: `base`, `evolution` or `hero`.
    ///
    /// # Errors
    /// If there is none.
    pub fn form(name: &str) -> Result<Form, UnknownChoice> {
        let short = FORM_WORDS.into_iter().find(|(word, _)| *word == plain(name));
        short.map_or_else(|| choose("form", name, Form::ALL.map(|form| (form.to_string(), form))), |(_, form)| Ok(form))
    }

    /// The mode with this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn mode(&self, name: &str) -> Result<ModeId, UnknownChoice> {
        choose("mode", name, self.tables.modes().map(|mode| (self.mode_name(mode).to_owned(), mode)))
    }

    /// A mode's name.
    pub fn mode_name(&self, mode: ModeId) -> &str {
        &self.tables[self.tables[mode].name]
    }

    /// The tower troop with this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn tower_troop(&self, name: &str) -> Result<UnitKind, UnknownChoice> {
        let troops = self.tables.tower_troops().iter();
        choose("tower troop", name, troops.map(|troop| (self.unit_name(troop.unit).to_owned(), troop.unit)))
    }

    /// The name of a kind of unit, such as a tower troop.
    pub fn unit_name(&self, kind: UnitKind) -> &str {
        &self.tables[self.tables[kind].name]
    }

    /// The card with this number in share links and the game's API.
    pub fn card_with_game_id(&self, game_id: u32) -> Option<CardId> {
        self.tables.cards().find(|&card| self.tables[card].game_id == game_id)
    }

    /// The deck that `text` gives in any of the ways that [`DeckReading::parse`] takes, which also has remarks on it.
    ///
    /// # Errors
    /// Unless it is a deck that the game would allow.
    pub fn deck(&self, text: &str) -> Result<Deck, DeckError> {
        Ok(DeckReading::parse(text, self)?.settle(Forms::Exact)?.deck)
    }

    /// The deck of the cards with these names.
    ///
    /// # Errors
    /// Unless they are a deck that the game would allow.
    pub fn deck_of(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Deck, DeckError> {
        Ok(DeckReading::of_names(names, self)?.settle(Forms::Exact)?.deck)
    }

    /// The preset decks, with their names.
    ///
    /// # Errors
    /// If these tables lack one of their cards.
    pub fn presets(&self) -> Result<Vec<(&'static str, Deck)>, DeckError> {
        PRESETS.iter().map(|preset| Ok((preset.name, self.deck_of(&preset.cards)?))).collect()
    }

    /// Every card whose name has this word, if several do.
    fn namesakes(&self, wanted: &str) -> Option<Vec<String>> {
        let is_wanted = |word: &str| plain(word).trim_end_matches('s') == wanted.trim_end_matches('s');
        let names = self.tables.cards().map(|card| self.name(card)).filter(|name| name.split(' ').any(is_wanted));
        Some(names.map(str::to_owned).collect::<Vec<_>>()).filter(|names| names.len() > 1)
    }

    fn suggestions(&self, wanted: &str) -> Vec<String> {
        let likeness = |known: &str| {
            let is_part = wanted.len() >= 3 && known.contains(wanted);
            strsim::jaro_winkler(known, wanted).max(if is_part { 0.95 } else { 0.0 })
        };
        let mut ranked: Vec<_> = self.by_name.iter().map(|(known, &card)| (likeness(known), card)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let close_to_best = ranked.first().map_or(1.0, |best| LIKENESS.max(best.0 - 0.02));
        ranked.retain(|&(likeness, _)| likeness >= close_to_best);
        ranked.iter().take(MOST_SUGGESTIONS).map(|&(_, card)| self.name(card).to_owned()).collect()
    }
}

/// A card's name, after the word for its form.
pub(crate) fn with_form(name: &str, form: Form) -> String {
    match form {
        Form::Base => name.to_owned(),
        Form::Evolution => format!("evo {name}"),
        Form::Hero => format!("hero {name}"),
    }
}

/// A name as messages repeat it.
pub(crate) fn cut_short(name: &str) -> String {
    name.trim().chars().take(LONGEST_NAME).collect()
}

impl fmt::Display for UnknownCard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "there is no card named {:?}; ", self.name)?;
        match self.suggestions.as_slice() {
            [] => write!(f, "`threecrown cards` lists them all"),
            names => write!(f, "did you mean {}?", names.join(" or ")),
        }
    }
}
