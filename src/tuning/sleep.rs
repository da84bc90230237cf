//! When an island sleeps.

/// Islands are looked at once in this many steps, and sleep when they have been calm this many times in a row.
pub const CHECK_STEPS: u32 = 12;
pub const CALM_CHECKS: u8 = 3;
/// An island is calm when no ball is faster than a fraction of the speed that its weight gives in a step. The fraction
/// is tiny for one ball, whose motion is exact, and grows to `CALMEST` for a pile, which never quite stops trembling.
pub const CALM_PER_PAIR: f64 = 2e-6;
pub const CALMEST: f64 = 0.02;
/// The same for links with no contacts, which do not tremble, and so can be left to find their rest exactly.
pub const CALMEST_HANGING: f64 = 1e-8;
/// The same for a ball that is loose in a hollow of a pile, which would roll from side to side for minutes. It is the
/// highest of these.
pub const CALMEST_CAGED: f64 = 0.2;
/// A ball that position correction has moved by this fraction of its radius in a step is not calm, whatever its speed.
pub const EASED: f64 = 0.02;
/// A sleeper wakes when its acceleration changes by this fraction.
pub const UNFELT: f64 = 1e-4;

/// Sleeping and pinned balls are set aside once they are this many, and this many times the rest, which pays for
/// moving them in memory.
pub const FEWEST_DORMANT: usize = 256;
pub const DORMANT_PER_ACTIVE: usize = 2;
