//! The built-in cards, arena and match rules of threecrown, compiled from this crate's JSON when it is built.

mod game;

use std::sync::Arc;

pub use game::Game;
use threecrown_cardgen::Tables;
use threecrown_cardgen::route_table::RouteTable;

/// The name and the JSON of each file that the tables were compiled from, for overlays to be laid over.
pub static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The name and the JSON of the file that gives cards and units their permanent numbers. Only add to its lists' ends.
pub static NUMBERS: (&str, &str) = ("data/numbers.json", include_str!("../numbers.json"));

/// The most played decks of the ladder, as a JSON list of objects with a `name` and `cards`.
pub static PRESETS: &str = include_str!("../presets.json");

/// Well-known decks of base cards, in the same format.
pub static CLASSIC_PRESETS: &str = include_str!("../classic-presets.json");

/// What players call some cards, as a JSON object from nickname to name.
pub static NICKNAMES: &str = include_str!("../nicknames.json");

/// The tables of the default game version.
pub fn tables() -> Arc<Tables> {
    Game::default().tables()
}

/// The cheapest ways over the default game version's arena.
#[doc(hidden)]
pub fn route_table() -> &'static RouteTable {
    #[repr(C, align(64))]
    struct OnCacheLines([u8; size_of::<RouteTable>()]);
    static BYTES: OnCacheLines = OnCacheLines(*include_bytes!(concat!(env!("OUT_DIR"), "/routes.bin")));
    bytemuck::must_cast_ref(&BYTES.0)
}
