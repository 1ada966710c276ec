//! The spatial grid for crowded boards. It tells a scan of a small circle which blocks of slots it can skip. Units that
//! were made together share a block, and mostly stay together.

use bytemuck::Zeroable;
use threecrown_cardgen::{ARENA, Mt, Point};

use super::circle::{Circle, LANES};
use crate::state::{Slot, Units};

/// A square is `1 << SHIFT` thousandths of a tile wide.
const SHIFT: u32 = 11;
/// The squares along each axis, with a border of at least two. Powers of two spare the checks of bounds.
const COLUMNS: usize = ((ARENA.x as usize >> SHIFT) + 5).next_power_of_two();
const ROWS: usize = ((ARENA.y as usize >> SHIFT) + 5).next_power_of_two();

/// The largest circle that it answers for, the largest body that it files, and how far along an axis that may then move.
const LARGEST_CIRCLE: Mt = Mt(750);
const LARGEST_BODY: Mt = Mt(750);
const LEEWAY: Mt = Mt((1 << SHIFT) - LARGEST_CIRCLE.0 - LARGEST_BODY.0);

/// A bit for each block.
pub type Blocks = u16;

#[derive(Clone, Copy, Zeroable)]
pub struct Grid {
    /// For each square, the blocks with a unit in it or next to it.
    around: [[Blocks; ROWS]; COLUMNS],
    /// The blocks with a unit that is too large, or has moved too far.
    anywhere: Blocks,
}

#[inline(always)]
fn square(point: Point) -> (usize, usize) {
    (((point.x >> SHIFT) + 2) as usize % COLUMNS, ((point.y >> SHIFT) + 2) as usize % ROWS)
}

#[inline(always)]
fn block_of(slot: Slot) -> Blocks {
    1 << (slot.index() / LANES)
}

impl Grid {
    pub fn fill(&mut self, units: &Units) {
        let mut within = [[0; ROWS]; COLUMNS];
        self.anywhere = 0;
        // Neighbouring slots often share a square, and writing it once for each would stall the processor.
        for lane in 0..LANES as u8 {
            for slot in (lane..units.len() as u8).step_by(LANES).map(Slot) {
                let (column, row) = square(units.position(slot));
                within[column][row] |= block_of(slot);
            }
        }
        for (block, radii) in units.radius.0[..units.len()].chunks(LANES).enumerate() {
            let largest = radii.iter().fold(0, |largest, &radius| radius.max(largest));
            self.anywhere |= Blocks::from(Mt(largest.into()) > LARGEST_BODY) << block;
        }
        for (around, three) in self.around[1..].iter_mut().zip(within.windows(3)) {
            let wide: [Blocks; ROWS] = std::array::from_fn(|row| three[0][row] | three[1][row] | three[2][row]);
            around[1..].iter_mut().zip(wide.windows(3)).for_each(|(blocks, run)| *blocks = run[0] | run[1] | run[2]);
        }
    }

    /// Notes how far a unit now is from where it was filed.
    #[inline(always)]
    pub fn allow_for(&mut self, slot: Slot, offset: Point) {
        if offset.longer_axis() > LEEWAY {
            crate::rarely();
            self.anywhere |= block_of(slot);
        }
    }

    /// At least the blocks with a unit that the circle takes in.
    #[inline(always)]
    pub fn find(&self, circle: Circle) -> Blocks {
        if circle.is_of_sight() || circle.radius > LARGEST_CIRCLE {
            return Blocks::MAX;
        }
        let (column, row) = square(circle.centre);
        self.around[column][row] | self.anywhere
    }
}
