//! The card data of threecrown: the packed [`Tables`] that the kernel reads and, with the `compile`
//! feature, the JSON schema and the compiler that checks it and makes them.

mod angle;
#[cfg(feature = "compile")]
pub mod compile;
mod grid;
#[cfg(feature = "serde")]
mod named;
mod numbers;
mod point;
mod provenance;
mod quantity;
#[doc(hidden)]
pub mod route_table;
pub mod rows;
mod tables;

pub use angle::Angle;
pub use grid::{ARENA, Cell, CellBox, CellMap, Tile};
#[cfg(feature = "serde")]
pub use named::with_names;
pub use point::Point;
pub use provenance::Source;
pub use quantity::{Hp, Ms, Mt, Ticks};
pub use tables::*;
