//! The versions of the game that `games.json` lists. Each is compiled when this crate is built.

use std::fmt;
use std::sync::{Arc, OnceLock};

use threecrown_cardgen::Tables;

#[repr(C, align(8))]
struct Aligned<Bytes: ?Sized>(Bytes);

struct Version {
    name: &'static str,
    build: Option<&'static str>,
    files: &'static [(&'static str, &'static str)],
    packed: &'static Aligned<[u8]>,
    tables: OnceLock<Arc<Tables>>,
}

macro_rules! version {
    ($name:literal, $build:expr, $files:expr) => {
        Version {
            name: $name,
            build: $build,
            files: $files,
            packed: &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".bin"))),
            tables: OnceLock::new(),
        }
    };
}

// `VERSIONS`, with the default first.
include!(concat!(env!("OUT_DIR"), "/versions.rs"));

/// A version of the game: its figures, its forms, and the few rules that differ from another's.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Game(usize);

impl Game {
    /// The name of the version whose figures every file has that is older than game versions.
    pub const BEFORE_VERSIONS: &str = "release-0.1.0";

    /// Every version, the default first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..VERSIONS.len()).map(Self)
    }

    /// The version with this name, such as `15.535`, or with this build, such as `15.535.29`.
    pub fn find(name: &str) -> Option<Self> {
        Self::all().find(|game| game.name() == name || VERSIONS[game.0].build == Some(name))
    }

    /// What options and files call it.
    pub fn name(self) -> &'static str {
        VERSIONS[self.0].name
    }

    /// The name and the JSON of each overlay that makes it of the [data files](crate::FILES), in order.
    #[doc(hidden)]
    pub fn files(self) -> &'static [(&'static str, &'static str)] {
        VERSIONS[self.0].files
    }

    /// Its tables. Their rows are borrowed from the program's own image.
    pub fn tables(self) -> Arc<Tables> {
        let version = &VERSIONS[self.0];
        Arc::clone(version.tables.get_or_init(|| Arc::new(Tables::unpack(&version.packed.0).of_game(version.name))))
    }
}

impl fmt::Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Game").field(&self.name()).finish()
    }
}
