//! Dividing a step.

/// The balls from which typical sizes and speeds are estimated.
pub const SAMPLE: usize = 64;
/// So few balls are cheaper to test in pairs than to divide a step for.
pub const FEW: usize = 16;
/// Each broad-phase interval costs a sort of every ball.
pub const MOST_INTERVALS: f64 = 32.0;
/// A substep is short enough that a ball falls this fraction of its radius in it, within the bounds below.
pub const FALL_PER_SUBSTEP: f64 = 1.5e-4;
pub const SUBSTEPS_PER_STEP: [f64; 2] = [8.0, 40.0];
/// Beyond this many balls, where no single path is studied, a step takes this fraction of those substeps.
pub const MANY: usize = 1000;
pub const THRIFT: f64 = 0.625;
