//! When work is worth sharing. Only `SUM_RUN` bears on the bits.

/// A step calls on other threads if it has this many balls awake. A body counts as `BODY_WORK` of them.
pub const FEWEST_SHARED: usize = 2000;
pub const BODY_WORK: usize = 2;
/// The fewest items for a thread, where one takes a nanosecond or two, and where it takes some tens.
pub const LIGHT_RUN: usize = 8192;
pub const HEAVY_RUN: usize = 384;
/// With several runs each, threads that get on at different speeds still end together.
pub const RUNS_PER_THREAD: usize = 8;
/// The parts that are handed out at a time.
pub const MOST_PARTS: usize = 128;
/// Within a step, a worker that has looked this often for a part goes to sleep. That takes about a millisecond.
#[cfg(feature = "threads")]
pub const IDLE_LOOKS: u32 = 30_000;
/// A long sum is taken in runs of this many terms.
pub const SUM_RUN: usize = 2048;
