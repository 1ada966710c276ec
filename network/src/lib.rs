//! The network of threecrown's learned agent, its gradient and its optimizer. It knows nothing of the game's rules.
//!
//! 1. A [`Lexicon`] gives the figures of every kind of thing and card. The [`Network`] reads it once into a [`Codebook`].
//! 2. For a decision, a [`Pass`] lets each of a [`Scene`]'s things see its neighbours, pools them by zone, runs three
//!    layers, and scores each choice.
//! 3. For a play, each thing stamps its pull on the tiles round it, and the pass scores every legal tile.
//!
//! A pass only adds and multiplies, in an order that does not depend on the width of the vectors, and never fuses the
//! two. So it gives the same bits on every platform.

mod backward;
mod codebook;
mod file;
mod input;
mod layers;
mod optimizer;
mod pass;
mod placement;
mod softmax;
#[cfg(test)]
mod tests;
mod weights;

pub use backward::{Gradient, Slopes};
pub use codebook::Codebook;
pub use file::{FileError, Format};
pub use input::{
    COLUMNS, Choice, Entry, FIGURES, Footprint, Held, Lexicon, Pairing, Pile, Placing, ROWS, Rival, SCALARS, Scene,
    Thing,
};
pub use optimizer::{Optimizer, Pace, Update};
pub use pass::{Judgement, Pass, Reader};
pub use softmax::{Softmax, sigmoid};
pub use weights::Network;
