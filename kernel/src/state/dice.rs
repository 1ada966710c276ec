use bytemuck::{Pod, Zeroable};
use oorandom::Rand32;

/// The random generator of a battle or an agent: PCG32, as plain data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Dice {
    pub(crate) state: u64,
    /// PCG's increment is odd, so zero can mark loaded dice, whose `state` is their face.
    pub(crate) increment: u64,
}

impl Dice {
    /// Dice with this seed as both their first state and their stream.
    pub fn new(seed: u64) -> Self {
        let (state, increment) = Rand32::new_inc(seed, seed).state();
        Self { state, increment }
    }

    /// Dice whose every draw is `face`, or the highest possible if that is less. They fix the draws of a test.
    pub fn loaded(face: u32) -> Self {
        Self { state: face.into(), increment: 0 }
    }

    /// An even draw from `0..bound`.
    ///
    /// # Panics
    /// If `bound` is zero.
    pub fn below(&mut self, bound: u32) -> u32 {
        let biased = bound.wrapping_neg() % bound;
        if self.increment == 0 {
            return (self.state as u32).min(bound - 1);
        }
        let mut generator = Rand32::from_state((self.state, self.increment));
        loop {
            let draw = generator.rand_u32();
            if draw >= biased {
                self.state = generator.state().0;
                return draw % bound;
            }
        }
    }

    /// Shuffles from the last place to the second.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for place in (1..items.len()).rev() {
            items.swap(place, self.below(place as u32 + 1) as usize);
        }
    }
}
