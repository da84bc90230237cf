//! Dividing a step.

/// The balls from which typical sizes and speeds are estimated.
pub const SAMPLE: usize = 64;
/// So few balls are cheaper to test in pairs than to divide a step for.
pub const FEW: usize = 16;
/// Each broad-phase interval costs a sort of every ball.
pub const MOST_INTERVALS: f64 = 32.0;
