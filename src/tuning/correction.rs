//! Position correction.

/// A solver body may sink this fraction of the smaller radius into a neighbour. It is moved back only from
/// `CORRECTED_FROM`, so that correction comes to an end.
pub const SINK: f64 = 0.004;
pub const CORRECTED_FROM: f64 = 0.005;
/// A ball is moved by at most this fraction of its radius at a time: too little to cross a wall.
pub const MOST_SHIFT: f64 = 0.3;
/// A ball that is far outside an edge comes back by this fraction of the way instead.
pub const RETURN: f64 = 0.3;
/// The overlaps that an interval may correct in its further iterations, and the most of those.
pub const SPARE_WORK: usize = 4000;
pub const MOST_ITERATIONS: usize = 8;

/// Rods are brought back to their lengths in up to this many rounds, or fewer if those would cost more than
/// `RESTORING_WORK` balls. A round that leaves more than `STALLED` of the least squared error so far is a setback, as
/// a wall in the way can cause, and so many in a row end it.
pub const RESTORING_ROUNDS: [f64; 2] = [2.0, 32.0];
pub const RESTORING_WORK: f64 = 32_768.0;
pub const STALLED: f64 = 0.999;
pub const MOST_SETBACKS: u32 = 4;
/// Overlaps stay as they are, if to correct them leaves rods wrong by this fraction of a radius.
pub const STRAINED: f64 = 0.003;
/// A move of less than this fraction of a radius is made without a look for walls.
pub const SLIGHT: f64 = 1e-3;

/// The shares of its shifts that a linkage with springs tries, in turn.
pub const SHARES: [f64; 4] = [1.0, 1.0 / 4.0, 1.0 / 16.0, 1.0 / 64.0];
/// Even without weight, a shift may strain springs with the force that would move a ball this many radii a step squared.
pub const LEAST_LIFT: f64 = 0.002;
