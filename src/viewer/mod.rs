//! Battles, advice and batches as web pages, and a battle as a picture.
//!
//! A page is one file that needs no server and no network. It draws what the kernel computed, and holds no rules.
//!
//! ```
//! use threecrown::formats::{Playback, Scenario};
//! use threecrown::{Catalog, viewer};
//!
//! let cards = Catalog::built_in();
//! let mut engine = cards.engine();
//! let text = r#"{"ticks": 300, "plays": [{"tick": 100, "side": "blue", "card": "Knight", "x": 3.5, "y": 8.5}]}"#;
//! let mut playback = Playback::start(&mut engine, Scenario::parse(text, &cards)?)?;
//!
//! let page = viewer::Film::of(&mut playback, &mut engine).page("A Knight walks");
//! let picture = viewer::Picture::of(&engine, playback.battle());
//! assert!(viewer::is_page(&page) && picture.rgb().len() == viewer::Picture::WIDTH * viewer::Picture::HEIGHT * 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod coach;
mod effects;
mod film;
mod ground;
mod heading;
mod looks;
mod outlines;
pub(crate) mod page;
mod picture;
mod reports;
mod scoreboard;

pub use coach::{advice_page, review_page, tables_page};
pub use film::Film;
pub use heading::{Heading, SeatLabel};
pub use page::{embedded, is_page};
pub use picture::Picture;
pub use reports::{batch_page, tournament_page};
