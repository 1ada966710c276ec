//! A fast, deterministic Clash Royale battle simulator for AI search and reinforcement learning.
//!
//! An [`Engine`] starts and steps [`Battle`]s, which are plain data and fork in nanoseconds. A [`Catalog`] finds cards
//! by name, [`batch`] plays many matches between [`agents`], [`explain`] tells what happened and why,
//! [`viewer`] shows it, and [`formats`] reads and writes files.
//!
//! ```
//! use threecrown::{Catalog, Engine, Setup, Side, Tile};
//!
//! let cards = Catalog::built_in();
//! let hog_cycle = cards.deck("Hog Rider, Musketeer, Cannon, Knight, Skeletons, Archers, Fireball, Zap")?;
//! let beatdown = cards.deck("Giant, Wizard, Minions, Valkyrie, Goblins, Bomber, Arrows, Mini P.E.K.K.A")?;
//!
//! let mut engine = Engine::new();
//! let mut battle = engine.start(&Setup::ladder(hog_cycle, beatdown).shuffle(false))?;
//! engine.advance(&mut battle, 100);
//!
//! // Which bridge? Try both, each on a fork.
//! let mut fork = battle;
//! for column in [3, 14] {
//!     fork.fork_from(&battle);
//!     engine.play(&mut fork, Side::Blue, cards.card("Hog Rider")?, Tile::new(column, 14))?;
//!     engine.advance(&mut fork, 300);
//!     assert!(fork.units().any(|unit| unit.is_tower() && unit.hp() < unit.max_hp()));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/start-rust.md")]
struct WalkThrough;

pub mod advice;
pub mod agents;
pub mod batch;
mod builtin;
pub mod cards;
#[cfg(feature = "cli")]
pub mod cli;
pub mod decks;
pub mod explain;
mod files;
pub mod formats;
pub mod improve;
mod learned;
pub mod learning;
pub mod matches;
pub mod observation;
pub mod play;
pub mod reports;
pub mod script;
pub mod search;
pub mod tactics;
pub mod training;
pub mod viewer;
pub mod workers;

pub use cards::{CardChoice, Catalog, ChoiceError, UnknownCard, UnknownChoice};
pub use decks::DeckError;
pub use threecrown_cardgen::compile::{DataError, Source, data_schema, overlay_schema};
pub use threecrown_data::Game;
pub use threecrown_kernel::{
    ARENA, Actor, AreaKind, AreaView, Battle, BrokenInvariant, BySide, CardId, Cause, Cell, Command, Deck, DeckCard,
    Dice, Elixir, Engine, Event, Feat, Form, Hp, Id, ModeId, Ms, Mt, Observer, Obstacle, Outcome, Part, Phase,
    Placement, Point, Position, PositionError, ProjectileKind, Quote, ReactionId, Recorder, RedrawError, Refusal,
    Refused, RouteQuery, Setup, SetupError, ShotView, Side, Span, SpeedChange, Standing, StatusKind, Tables, Ticks,
    Tile, TileSet, Topics, Tower, Tuning, Unit, UnitKind, Usage, View, Waiting, What, built_in_tables, limits,
};

/// The rows of the [`Tables`], for a program that reads what cards do. Hit points and damage are level 1 figures.
pub mod rows {
    pub use threecrown_cardgen::rows::{
        Action, Ages, AreaRow, ArenaRow, AttackRow, Basis, Blows, ButtonRow, CardFlags, CardKind, CardRow, Centre,
        ChainRow, ChainStart, Condition, CookRow, Course, DashRow, Deed, Deflection, Figures, Filter, Flight, Form,
        HideRow, HookRow, HurlRow, Impact, Launch, Layers, MachineKind, MachineRow, MagazineRow, MatchRow, Member,
        ONE_ELIXIR, Pick, ProjectileRow, Query, Rarity, Rate, Reaction, RushRow, Scale, Shape, SidearmRow, Site,
        SnipeRow, Spawn, SpawnFlags, StatusFlags, StatusRow, Stroke, SwoopRow, TOP_LEVEL, Territory, Timer, Toward,
        TowerTroop, Traits, Trigger, UnitRow, WhirlRow,
    };
}
