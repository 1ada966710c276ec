//! What a policy sees and does: [`Observations`] as arrays, and numbered [`Action`]s.

mod action;
mod arrays;
mod board;
pub mod columns;
mod crowding;
mod writer;

pub use action::Action;
pub use arrays::{Buffers, Field, Fields, Layout, Observations};
pub(crate) use writer::write;

/// Why an action or an observation cannot be made as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ObservationError {
    /// A number is no action's.
    #[error("{0} is not from 0 to {last}", last = Action::COUNT - 1)]
    NoSuchAction(i64),
    /// The rows of entities are too few for the towers, or more than a board can fill.
    #[error("entities: {0} is not from {fewest} to {most}", fewest = columns::TOWERS, most = Layout::MOST_ENTITIES)]
    Entities(usize),
    /// A buffer has the wrong length.
    #[error("{field}: it has {given} entries, not {wanted}")]
    BufferLength {
        /// The observation's key.
        field: &'static str,
        /// Its length.
        given: usize,
        /// The length that it should have.
        wanted: usize,
    },
    /// The system has refused the memory for this many observations.
    #[error("there is not enough memory for {0} observations")]
    OutOfMemory(usize),
}
