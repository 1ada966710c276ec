//! Cards by the names that people type.

mod choice;
mod ids;
mod sheet;
mod unknown;
pub(crate) mod walk;

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock, OnceLock};

pub use choice::{CardChoice, ChoiceError};
pub(crate) use choice::{Recipe, StoredOverlay};
pub use sheet::CardSheet;
pub(crate) use sheet::Figures;
pub(crate) use sheet::UnitSheet;
pub(crate) use threecrown_cardgen::compile::plain;
use threecrown_cardgen::compile::{DataError, Numbering, Source, compile_game};
use unknown::choose;
pub use unknown::{UnknownCard, UnknownChoice};
pub(crate) use unknown::{cut_short, is_slip};

use crate::workers::Recent;
use crate::{CardId, Engine, Form, Game, ModeId, Tables, Tuning, UnitKind};

/// Words that name a form before or after a card, longest first.
pub(crate) const FORM_WORDS: [(&str, Form); 5] = [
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
    game: Game,
}

impl Catalog {
    /// The built-in cards, at the default game version.
    pub fn built_in() -> Self {
        Self::of(Game::default())
    }

    /// The built-in cards at a game version.
    ///
    /// ```
    /// use threecrown::Catalog;
    ///
    /// let cards = Catalog::of(Catalog::game_named("15.535")?);
    /// assert_eq!(cards.game().name(), "15.535");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of(game: Game) -> Self {
        static KNOWN: LazyLock<HashMap<Game, OnceLock<Catalog>>> =
            LazyLock::new(|| Game::all().map(|game| (game, OnceLock::new())).collect());
        KNOWN[&game].get_or_init(|| Self::with_tables(game, game.tables())).clone()
    }

    /// The game version with this name or build: `15.535` or `15.535.29`.
    ///
    /// # Errors
    /// If there is none, with those that there are.
    pub fn game_named(name: &str) -> Result<Game, UnknownChoice> {
        let known = || Game::all().map(|game| (game.to_string(), game));
        Game::find(name).map_or_else(|| choose("game version", name, known()), Ok)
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
        Self::new(Game::default(), overlays)
    }

    /// The same at a game version.
    ///
    /// # Errors
    /// As for [`Catalog::with_overlays`].
    pub fn new(game: Game, overlays: &[Source]) -> Result<Self, DataError> {
        if overlays.is_empty() {
            return Ok(Self::of(game));
        }
        // Compiling takes milliseconds, and programs give the same overlays call after call.
        thread_local! {
            static COMPILED: RefCell<Recent<Catalog>> = const { RefCell::new(Recent::new()) };
        }
        let is_asked_for = |known: &Self| known.game == game && known.tables.overlays() == overlays;
        let known = COMPILED.with_borrow_mut(|compiled| compiled.take(is_asked_for));
        let catalog = known.map_or_else(|| Self::compile(game, overlays), Ok)?;
        COMPILED.with_borrow_mut(|compiled| compiled.keep(catalog.clone()));
        Ok(catalog)
    }

    fn compile(game: Game, overlays: &[Source]) -> Result<Self, DataError> {
        let source = |&(file, text): &(&str, &str)| Source { file: file.to_owned(), text: text.to_owned() };
        let [data, changes] =
            [threecrown_data::FILES, game.files()].map(|files| files.iter().map(source).collect::<Vec<_>>());
        let numbering = Numbering::read(&source(&threecrown_data::NUMBERS))?;
        let tables = compile_game(&data, &changes, numbering, overlays)?.of_game(game.name());
        Ok(Self::with_tables(game, Arc::new(tables)))
    }

    fn with_tables(game: Game, tables: Arc<Tables>) -> Self {
        let by_name = tables.cards().map(|card| (plain(&tables[tables[card].name]), card)).collect();
        Self { tables, by_name: Arc::new(by_name), game }
    }

    /// The game version that its overlays, if it has any, are laid over.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The cards' figures, the arena and the match rules.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// The files of its overlays.
    pub fn overlays(&self) -> Vec<String> {
        self.tables.overlays().iter().map(|overlay| overlay.file.clone()).collect()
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
        self.find(name).ok_or_else(|| self.unknown_card(name))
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
        self.find_in_form(name).ok_or_else(|| {
            let unknown = self.unknown_card(name);
            let base = without_form_word(name).next().map(|(base, _)| self.unknown_card(&base));
            let likelier = base.filter(|other| !other.suggestions.is_empty());
            UnknownCard { suggestions: likelier.map_or(unknown.suggestions, |other| other.suggestions), ..unknown }
        })
    }

    /// The same, without the cost of suggestions.
    pub(crate) fn find_in_form(&self, name: &str) -> Option<(CardId, Form)> {
        let in_form = || without_form_word(name).find_map(|(base, form)| Some((self.find(&base)?, form)));
        self.find(name).map(|card| (card, Form::Base)).or_else(in_form)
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
        choose("tower troop", name, self.tower_troops().map(|troop| (self.unit_name(troop).to_owned(), troop)))
    }

    /// The crown tower with this name: `King Tower`, `Princess Tower` or a tower troop.
    pub fn tower(&self, name: &str) -> Option<UnitKind> {
        match plain(name).as_str() {
            "kingtower" | "king" => Some(self.king_tower()),
            "princesstower" | "princesstowers" => Some(self.usual_tower_troop()),
            key => self.tower_troops().find(|&troop| plain(self.unit_name(troop)) == key),
        }
    }

    pub(crate) fn king_tower(&self) -> UnitKind {
        self.tables.arena().sites[0].unit
    }

    pub(crate) fn usual_tower_troop(&self) -> UnitKind {
        self.tables.arena().sites[1].unit
    }

    pub(crate) fn tower_troops(&self) -> impl Iterator<Item = UnitKind> {
        self.tables.tower_troops().iter().map(|troop| troop.unit)
    }

    /// The name of a kind of unit, such as a tower troop.
    pub fn unit_name(&self, kind: UnitKind) -> &str {
        &self.tables[self.tables[kind].name]
    }

    /// The card with this number in share links and the game's API.
    pub fn card_with_game_id(&self, game_id: u32) -> Option<CardId> {
        self.tables.cards().find(|&card| self.tables[card].game_id == game_id)
    }
}

/// What is left of a name without a word for a form at its start or end, and that form.
fn without_form_word(name: &str) -> impl Iterator<Item = (String, Form)> {
    let key = plain(name).replace(['(', ')'], "");
    FORM_WORDS.into_iter().filter_map(move |(word, form)| {
        Some((key.strip_prefix(word).or_else(|| key.strip_suffix(word))?.to_owned(), form))
    })
}

/// A card's name, after the word for its form.
pub(crate) fn with_form(name: &str, form: Form) -> String {
    match form {
        Form::Base => name.to_owned(),
        Form::Evolution => format!("evo {name}"),
        Form::Hero => format!("hero {name}"),
    }
}

/// The base form goes without saying.
pub(crate) fn form_name(form: Form) -> Option<&'static str> {
    match form {
        Form::Base => None,
        Form::Evolution => Some("evolution"),
        Form::Hero => Some("hero"),
    }
}
