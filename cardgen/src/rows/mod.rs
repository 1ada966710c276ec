//! The rows of the [`Tables`](crate::Tables). Hit points and damage are level 1 figures.
//!
//! Rows pack to bytes, so the compiler may leave no gaps in them: wide fields come first, and a private `padding` field
//! fills any gap at the end.

/// Declares rows: plain data that packs to bytes.
macro_rules! rows {
    ($($row:item)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit, bytemuck::CheckedBitPattern)]
        #[repr(C)]
        $row
    )*};
}

/// Declares choices that rows hold and that the JSON names in snake case.
macro_rules! choices {
    ($($choice:item)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
        #[derive(bytemuck::NoUninit, bytemuck::CheckedBitPattern)]
        #[display(rename_all = "snake_case")]
        #[cfg_attr(feature = "compile", derive(serde::Deserialize, schemars::JsonSchema), serde(rename_all = "snake_case"))]
        #[repr(u16)]
        $choice
    )*};
}

/// Declares sets of flags that rows hold.
macro_rules! flags {
    ($($(#[$doc:meta])* pub struct $name:ident: $bits:ty { $($flags:tt)* })*) => {$(
        bitflags::bitflags! {
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
            #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
            #[repr(transparent)]
            pub struct $name: $bits { $($flags)* }
        }
    )*};
}

mod action;
mod arena;
mod card;
mod effect;
mod machine;
mod query;
mod reaction;
mod rules;
mod unit;

pub use action::*;
pub use arena::*;
pub use card::*;
pub use effect::*;
pub use machine::*;
pub use query::*;
pub use reaction::*;
pub use rules::*;
pub use unit::*;
