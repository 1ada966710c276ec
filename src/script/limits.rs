//! The limits of a script. They keep its compilation quick, and its state in a match small.

/// The size of its text, in bytes.
pub const BYTES: usize = 64 << 10;
/// Its rules.
pub const RULES: usize = 64;
/// Its names of each kind (places, groups, pushes and marks), and its uses of `odds`.
pub const NAMES: usize = 16;
/// The steps of a push.
pub const STEPS: usize = 8;
/// The facts of one condition.
pub const FACTS: usize = 32;
/// The terms of one sum.
pub const TERMS: usize = 8;
/// The brackets that may be open at once.
pub const NESTING: usize = 8;
/// Any number.
pub const NUMBER: u32 = 1_000_000;
/// The time for which a mark lasts, in seconds. It is longer than any match.
pub const MARK_SECONDS: u32 = 600;
/// The time between decisions, and the time that `odds` looks ahead, in seconds.
pub const WAIT_SECONDS: u32 = 60;
/// The forks of one `odds`.
pub const ROLLOUTS: u32 = 256;
