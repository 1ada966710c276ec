//! The envelope of the files that only threecrown writes: their format, version, card data and checksum.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh64::xxh64;

use crate::Tables;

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
    #[error("the file was made with other card data")]
    OtherCardData,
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
    pub has_same_card_data: bool,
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
        format!("{}\n", serde_json::json!(Envelope { format, version: self.version, card_data, checksum, content }))
    }

    pub fn open(self, text: &str, tables: &Tables) -> Result<Opened, StoredError> {
        let Label { format, version } = self.parse(text)?;
        if format != self.name {
            return Err(StoredError::Foreign { format: self.name, cause: format!("its format is {format:?}") });
        }
        if !(1..=self.version).contains(&version) {
            return Err(StoredError::Version { found: version, known: self.version });
        }
        let envelope: Envelope = self.parse(text)?;
        if envelope.checksum != checksum(&envelope.content) {
            return Err(StoredError::Damaged);
        }
        Ok(Opened {
            version,
            content: envelope.content,
            has_same_card_data: envelope.card_data == hex(tables.digest()),
        })
    }

    fn parse<T: DeserializeOwned>(self, text: &str) -> Result<T, StoredError> {
        serde_json::from_str(text).map_err(|error| StoredError::Foreign { format: self.name, cause: error.to_string() })
    }
}
