use std::fmt;

/// A fault in the card data.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct DataError {
    /// The file that holds it.
    pub file: String,
    /// The record that holds it, such as `unit "Archer"`, unless the whole file is at fault.
    pub record: Option<String>,
    /// What is wrong.
    pub cause: String,
}

impl DataError {
    pub(super) fn in_file(file: &str, cause: impl fmt::Display) -> Self {
        Self { file: file.to_owned(), record: None, cause: cause.to_string() }
    }
}

impl fmt::Display for DataError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.record {
            Some(record) => write!(f, "{}: {record}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

/// The kinds of record.
#[derive(Clone, Copy, Debug, derive_more::Display, PartialEq, Eq, PartialOrd, Ord)]
#[display(rename_all = "lowercase")]
pub(super) enum Kind {
    Card,
    Unit,
    Projectile,
    Area,
    Status,
    Arena,
    Mode,
}

/// Where a record is written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub file: String,
    pub kind: Kind,
    pub name: String,
}

impl Place {
    pub fn fault(&self, cause: impl fmt::Display) -> DataError {
        DataError { record: Some(self.to_string()), ..DataError::in_file(&self.file, cause) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {:?}", self.kind, self.name)
    }
}

/// The cause of a fault in the record that is being compiled.
pub(super) type Checked<T> = Result<T, String>;

pub(super) fn require(holds: bool, otherwise: &str) -> Checked<()> {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}
