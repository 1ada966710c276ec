//! Asks the processor for state that is about to be needed.

use bytemuck::Pod;
use prefetch_index::prefetch_index;

pub const CACHE_LINE: usize = 64;

/// Fetches the first `bytes` of a value, without reading it.
#[inline(always)]
pub fn prefetch(value: &impl Pod, bytes: usize) {
    for offset in (0..bytes).step_by(CACHE_LINE) {
        prefetch_index(bytemuck::bytes_of(value), offset);
    }
}
