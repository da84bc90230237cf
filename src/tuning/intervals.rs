//! Dividing a step.

/// How many things are looked at to tell a typical size or speed.
pub const SAMPLE: usize = 64;
/// So few balls are cheaper to test in pairs than to divide a step for.
pub const FEW: usize = 16;
/// Each broad-phase interval costs a sort of every ball.
pub const MOST_INTERVALS: f64 = 32.0;
/// For the sake of a few fast balls, the cells of a thin gas grow to this many times what the rest need.
pub const ROOMIEST: f64 = 2.5;

/// With fewer balls than this, a step is not divided for how often they are struck. So many at most are asked.
pub const FEWEST_BUSTLING: usize = 256;
pub const BUSTLE_SAMPLE: usize = 1024;
/// Each pair of impacts that one ball has in an interval wastes as much as an interval costs for so many balls.
pub const WASTE_PER_PAIR: f64 = 14.0;
/// No more of them count, or a few balls that are trapped would have the step cut ever finer.
pub const MOST_HITS: u8 = 4;
/// An interval costs as much for a body, or for a ball in an island, as for so many in flight.
pub const BALLS_PER_HELD: usize = 16;
