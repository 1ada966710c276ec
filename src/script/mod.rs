//! Agent scripts: a deck, some names, and rules in order of priority. `docs/scripts.md` teaches the language.
//!
//! A [`Script`] is compiled once and shared by all threads. Each match gets a [`Scripted`] agent of its own.
//!
//! ```
//! use threecrown::Catalog;
//! use threecrown::agents::{AgentKind, Random};
//! use threecrown::batch::{Batch, Contender};
//! use threecrown::script::Script;
//!
//! let text = "
//! deck Hog Rider, Musketeer, Cannon, Knight, Skeletons, Archers, Valkyrie, Minions
//! answer enemy incoming with Musketeer or Knight or Valkyrie or Cannon
//! play Hog Rider at bridge if elixir >= 7
//! play Skeletons or Archers or Minions or Knight or Musketeer at back if elixir >= 9
//! ";
//! let cards = Catalog::built_in();
//! let script = Script::compile("hog.crown", text, &cards)?;
//! let deck = script.deck().deck;
//!
//! let scripted = Contender::built_in(deck, AgentKind::Script(script));
//! let tally = Batch::new(&cards, scripted, Contender::new(deck, Random::new)).run(0..10, 2, || ())?;
//! assert!(tally.wins[0] > tally.wins[1]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compile;
mod diagnostic;
pub mod limits;
mod parse;
mod play;
mod program;
mod shipped;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::Path;
use std::sync::Arc;

use compile::Compiled;
use diagnostic::{At, Findings};
pub use diagnostic::{Diagnostic, ScriptError, Severity};
use parse::{Passage, Word};
pub use play::Scripted;
use program::Program;
use serde::Serialize;
pub use shipped::Shipped;
use xxhash_rust::xxh64::xxh64;

use crate::Catalog;
use crate::decks::DeckReading;
use crate::files::with_line_feeds;
use crate::learned::{Learned, Model};
use crate::tactics::Almanac;

/// A compiled script. A clone shares the program.
#[derive(Clone)]
pub struct Script(Arc<Parts>);

struct Parts {
    name: String,
    text: String,
    digest: u64,
    card_data: u64,
    deck: DeckReading,
    program: Program,
    listings: Vec<Listing>,
    warnings: Vec<Diagnostic>,
    almanac: Arc<Almanac>,
    /// Who plays when no rule does.
    fallback: Option<Learned>,
}

/// A rule, or a later step of a push.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Listing {
    /// The line on which it begins.
    pub line: usize,
    /// As it is written, on one line and without its comments.
    pub text: String,
}

impl Script {
    /// Compiles a script for battles with these cards. Messages and reports call it by `name`, which is often a path.
    ///
    /// # Errors
    /// Every error that it has, with its warnings.
    pub fn compile(name: &str, text: &str, catalog: &Catalog) -> Result<Self, ScriptError> {
        let mut findings = Findings::default();
        if text.len() > limits::BYTES {
            findings.error(At::START, format!("the script is larger than the limit of {} KB", limits::BYTES >> 10));
            return Err(ScriptError(findings.into_diagnostics(name, &[])));
        }
        let text = with_line_feeds(text.trim_start_matches('\u{feff}'));
        let (lines, tables) = (text.lines().collect::<Vec<_>>(), catalog.tables());
        let (passages, almanac) = (parse::passages(&lines), Almanac::shared(tables));
        let compiled = compile::compile(&passages, catalog, &almanac, &mut findings);
        let warnings = findings.into_diagnostics(name, &lines);
        let Some(Compiled { deck, program, listings }) = compiled else { return Err(ScriptError(warnings)) };
        let model = program.fallback.map(|_| Model::shipped());
        let digest = digest(&passages) ^ model.as_ref().map_or(0, Model::digest);
        let (name, card_data, fallback) =
            (name.to_owned(), tables.digest(), model.map(|model| Learned::new(0, &model, tables)));
        Ok(Self(Arc::new(Parts {
            name,
            text,
            digest,
            card_data,
            deck,
            program,
            listings,
            warnings,
            almanac,
            fallback,
        })))
    }

    /// Whether a text has lines that begin as a script's deck and its rules do.
    pub fn has_rules(text: &str) -> bool {
        let has = |openers: &[&str]| {
            text.lines()
                .filter_map(|line| line.split_whitespace().next())
                .any(|word| openers.contains(&word.to_lowercase().as_str()))
        };
        has(&["deck"]) && has(&["play", "answer", "start", "otherwise"])
    }

    /// Whether it ends with `otherwise learned`, and so plays any deck.
    pub fn has_fallback(&self) -> bool {
        self.0.fallback.is_some()
    }

    /// An agent for one match. The seed matters only to `odds` and `otherwise learned`.
    ///
    /// The agent panics in a battle with other card data than the script was compiled for.
    pub fn agent(&self, seed: u64) -> Scripted {
        Scripted::new(self.clone(), seed)
    }

    /// The name that it was compiled under.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// That name, without the folders of a path.
    pub fn short_name(&self) -> &str {
        Path::new(self.name()).file_name().and_then(|name| name.to_str()).unwrap_or(self.name())
    }

    /// Its text, which compiles to the same script again.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// A hash of its words, and of any weights that it plays by. Comments, spacing and letter case do not change it.
    pub fn digest(&self) -> u64 {
        self.0.digest
    }

    /// Its deck.
    pub fn deck(&self) -> &DeckReading {
        &self.0.deck
    }

    /// Its rules and the later steps of its pushes, in the order of its text.
    pub fn rules(&self) -> &[Listing] {
        &self.0.listings
    }

    /// What is probably a mistake in it.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }
}

fn digest(passages: &[Passage]) -> u64 {
    let line = |passage: &Passage| passage.words.iter().map(Word::key).collect::<Vec<_>>().join(" ") + "\n";
    xxh64(passages.iter().map(line).collect::<String>().as_bytes(), 0)
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Script").field(&self.name()).finish()
    }
}

/// Scripts are equal if they have the same words, and were compiled for the same cards.
impl PartialEq for Script {
    fn eq(&self, other: &Self) -> bool {
        (self.0.digest, self.0.card_data) == (other.0.digest, other.0.card_data)
    }
}

impl Eq for Script {}

impl Hash for Script {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.digest.hash(state);
    }
}
