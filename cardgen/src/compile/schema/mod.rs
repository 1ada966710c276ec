//! The JSON that people write. Every key's unit is in its name: `_mt` is thousandths of a tile, `_ms` milliseconds.

/// Declares records and their parts, which refuse keys that they do not know.
macro_rules! records {
    ($($record:item)*) => {$(
        #[derive(Clone, Debug, serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields, rename_all = "snake_case")]
        $record
    )*};
}

mod card;
mod effect;
mod figure;
mod machine;
mod reaction;
mod spawn;
mod unit;
mod world;

pub use card::*;
pub use effect::*;
pub use figure::*;
pub use machine::*;
pub use reaction::*;
pub use spawn::*;
pub use unit::*;
pub use world::*;
