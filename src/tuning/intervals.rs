//! Dividing a step.

/// The balls from which typical sizes and speeds are estimated.
pub const SAMPLE: usize = 64;
/// So few balls are cheaper to test in pairs than to divide a step for.
pub const FEW: usize = 16;
/// Each broad-phase interval costs a sort of every ball.
pub const MOST_INTERVALS: f64 = 32.0;
/// For the sake of a few fast balls, the cells of a thin gas grow to this many times what the rest need.
pub const ROOMIEST: f64 = 2.5;
