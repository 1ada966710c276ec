//! Whether a stored match came out as recorded.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Divergence;

/// Whether a replay came out as recorded. It displays as a sentence, and its JSON is its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It did, with its own figures.
    Verified,
    /// It did, but with other overlays than it was made with.
    OtherCardData,
    /// It did not.
    Diverged(Divergence),
}

impl Verdict {
    /// Where the replay diverged, if it did.
    pub fn divergence(self) -> Option<Divergence> {
        if let Self::Diverged(divergence) = self { Some(divergence) } else { None }
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(match self {
            Self::Verified => "verified",
            Self::OtherCardData => "other_card_data",
            Self::Diverged(_) => "diverged",
        })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Verified => f.write_str("the replay is verified"),
            Self::OtherCardData => f.write_str("the replay was made with other card data, and cannot be verified"),
            Self::Diverged(divergence) => divergence.fmt(f),
        }
    }
}
