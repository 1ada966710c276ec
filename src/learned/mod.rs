//! The agents that play by a trained network. [`crate::agents`] exports them.
//!
//! The network itself is in the crate `threecrown-network`. This module tells it what the cards do, and what a player
//! sees.

mod agent;
mod expert;
mod figures;
mod groups;
mod lines;
mod lookahead;
mod mind;
mod model;
mod pairing;
mod scalars;
mod sight;
mod value;
mod vocabulary;

pub use agent::Learned;
pub use expert::Expert;
pub(crate) use figures::radius_of_play;
pub(crate) use lines::{Agenda, Follower, Line, finishing_lines};
pub(crate) use lookahead::{Arm, Judge, Lookahead, Sequel, rank};
pub(crate) use mind::{Brain, Decision, Mind, unit_draw};
pub use model::{Model, ModelError};
pub(crate) use pairing::Move;
pub(crate) use value::Value;
pub(crate) use vocabulary::Vocabulary;

/// A figure of the network's input that is either so or not.
fn flag(holds: bool) -> f32 {
    holds.into()
}

/// Fills the front of an array with runs of figures.
struct Filler<'a>(&'a mut [f32]);

impl Filler<'_> {
    #[inline]
    fn put<const N: usize>(&mut self, figures: [f32; N]) {
        self.skip(N).copy_from_slice(&figures);
    }

    /// Sets one of the next so many.
    fn one_of(&mut self, count: usize, which: Option<usize>) {
        let run = self.skip(count);
        if let Some(which) = which {
            run[which] = 1.0;
        }
    }

    #[inline]
    fn skip(&mut self, count: usize) -> &mut [f32] {
        self.0.split_off_mut(..count).expect("the network has room for every figure")
    }
}

/// Some figures, and then zeros.
#[inline]
fn padded<const N: usize, const ALL: usize>(figures: [f32; N]) -> [f32; ALL] {
    let mut all = [0.0; ALL];
    Filler(&mut all).put(figures);
    all
}
