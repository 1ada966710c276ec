//! The envelope of the files that only threecrown writes: their format, version, card data and checksum.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh64::xxh64;

use crate::cards::{Recipe, StoredOverlay};
use crate::{ChoiceError, Tables};

/// The version whose files name no game version, and hold no overlays.
const FIRST_VERSION: u32 = 1;

/// Why a snapshot or a saved run cannot be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StoredError {
    /// It is some other file, or has been cut short.
    #[error("this is not a {format}: {cause}")]
    Foreign {
        /// The format that was expected.
        format: &'static str,
        /// What is amiss.
        cause: String,
    },
    /// It is of a version that this release does not read.
    #[error("the file is of version {found}, and this release reads up to version {known}")]
    Version {
        /// The file's.
        found: u32,
        /// This release's.
        known: u32,
    },
    /// Its checksum does not match.
    #[error("the file is damaged: its checksum does not match its content")]
    Damaged,
    /// It was written with other cards or figures than those in use.
    #[error("the file was made with other card data: give the overlays that it had, and no others")]
    OtherCardData,
    /// Its own cards cannot be had, or are not those that were asked for.
    #[error(transparent)]
    Cards(#[from] ChoiceError),
    /// Its content is not possible. This has the place and the cause.
    #[error("{0}")]
    Invalid(String),
}

#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub name: &'static str,
    pub version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope {
    format: String,
    version: u32,
    game: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    overlays: Vec<StoredOverlay>,
    card_data: String,
    checksum: String,
    content: Value,
}

/// The keys that every version has.
#[derive(Deserialize)]
struct Label {
    format: String,
    version: u32,
}

pub(crate) struct Opened {
    pub version: u32,
    pub content: Value,
    pub recipe: Recipe,
    /// The digest of its tables, unless it is older than game versions.
    pub card_data: Option<u64>,
}

fn hex(number: u64) -> String {
    format!("{number:016x}")
}

/// It covers the values, and not their spacing or the order of keys.
fn checksum(content: &Value) -> String {
    let mut sorted = content.clone();
    sorted.sort_all_objects();
    hex(xxh64(sorted.to_string().as_bytes(), 0))
}

impl Format {
    pub fn write(self, content: Value, tables: &Tables) -> String {
        let (format, card_data, checksum) = (self.name.to_owned(), hex(tables.digest()), checksum(&content));
        let (game, overlays) = (Some(tables.game().to_owned()), StoredOverlay::all_of(tables));
        let envelope = Envelope { format, version: self.version, game, overlays, card_data, checksum, content };
        format!("{}\n", serde_json::json!(envelope))
    }

    pub fn open(self, text: &str) -> Result<Opened, StoredError> {
        let Label { format, version } = self.parse(text)?;
        if format != self.name {
            return Err(StoredError::Foreign { format: self.name, cause: format!("its format is {format:?}") });
        }
        if !(FIRST_VERSION..=self.version).contains(&version) {
            return Err(StoredError::Version { found: version, known: self.version });
        }
        let Envelope { game, overlays, card_data, checksum: stored, content, .. } = self.parse(text)?;
        if stored != checksum(&content) {
            return Err(StoredError::Damaged);
        }
        let foreign = |cause: &str| StoredError::Foreign { format: self.name, cause: cause.to_owned() };
        let digest = u64::from_str_radix(&card_data, 16).map_err(|_| foreign("its card_data is not 16 hex digits"))?;
        if version == FIRST_VERSION {
            return Ok(Opened { version, content, recipe: Recipe::of_digest(digest), card_data: None });
        }
        let game = game.ok_or_else(|| foreign("it names no game version"))?;
        Ok(Opened { version, content, recipe: Recipe::new(Some(&game), overlays)?, card_data: Some(digest) })
    }

    fn parse<T: DeserializeOwned>(self, text: &str) -> Result<T, StoredError> {
        serde_json::from_str(text).map_err(|error| StoredError::Foreign { format: self.name, cause: error.to_string() })
    }
}
