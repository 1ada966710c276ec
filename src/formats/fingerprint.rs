//! How a replay says that it must end, and whether it did.

use std::fmt;

use serde::Serialize;

use super::error::fault;
use super::replay::VERSION;
use super::{ScenarioError, ScenarioFault};
use crate::{Battle, Tables};

/// What a replay records, so that a later run can be checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    /// The digest of the tables that it was played with.
    pub card_data: u64,
    /// The hash of its final state.
    pub hash: u64,
}

/// Whether a replay came out as recorded. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It did, with the same card data.
    Verified,
    /// It was made with other card data, so its end proves nothing.
    OtherCardData,
    /// It did not, though the card data is the same.
    Diverged,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Verified => "the replay is verified",
            Self::OtherCardData => "the replay was made with other card data, and cannot be verified",
            Self::Diverged => "the replay does not end as recorded: it was edited, or made under other rules",
        })
    }
}

impl Fingerprint {
    /// Whether the replay was made with these tables.
    pub fn fits(self, tables: &Tables) -> bool {
        self.card_data == tables.digest()
    }

    pub(super) fn judge(self, end: &Battle, tables: &Tables) -> Verdict {
        match (self.fits(tables), self.hash == end.hash()) {
            (false, _) => Verdict::OtherCardData,
            (true, true) => Verdict::Verified,
            (true, false) => Verdict::Diverged,
        }
    }

    pub(super) fn read(
        version: Option<u32>,
        card_data: Option<&str>,
        hash: Option<&str>,
    ) -> Result<Option<Self>, ScenarioError> {
        let hex = |key, text: &str| u64::from_str_radix(text, 16).map_err(|_| fault(key, ScenarioFault::NotHex));
        match (version, card_data, hash) {
            (None | Some(VERSION), None, None) => Ok(None),
            (Some(VERSION), Some(card_data), Some(hash)) => {
                Ok(Some(Self { card_data: hex("card_data", card_data)?, hash: hex("hash", hash)? }))
            }
            (Some(other), ..) if other != VERSION => Err(fault("version", ScenarioFault::Version(other))),
            _ => Err(ScenarioFault::PartOfFingerprint.into()),
        }
    }
}
