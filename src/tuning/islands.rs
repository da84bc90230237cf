//! How finely an island is solved. Only the island itself decides that.

/// A substep is short enough that a ball falls this fraction of its radius in it, within the bounds below.
pub const FALL_PER_SUBSTEP: f64 = 3.84e-4;
pub const SUBSTEPS_FOR_CONTACTS: [f64; 2] = [5.0, 40.0];
/// The lower bound for an island that cannot afford even the fewest iterations.
pub const FEWEST_IF_LARGE: f64 = 4.0;

/// Links get the substeps that they ask for up to this many in a step. Beyond it they ring too fast for the eye, and
/// get `STIFF_SHARE` of them, which leaves their frequency right to 0.2%.
pub const EXACT_SUBSTEPS: f64 = 64.0;
pub const STIFF_SHARE: f64 = 0.125;
/// An island's work in a step, in balls, contacts and links times substeps, beyond which its links get no further substeps.
pub const LINK_WORK: f64 = 16_384.0;

/// The substeps of a step and the iterations of a substep come from these ladders, so that islands with like needs
/// share their SIMD batches.
pub const SUBSTEPS: [u16; 23] =
    [2, 3, 4, 5, 7, 10, 14, 20, 28, 40, 56, 80, 112, 160, 224, 320, 448, 640, 896, 1280, 1792, 2560, 3584];
pub const ITERATIONS: [u8; 8] = [4, 6, 9, 13, 24, 48, 96, 192];
/// The contacts that an island may solve in a substep, when its masses are alike. Unlike ones converge slowly, and
/// raise this by their ratio over `LIKE_MASSES`, up to `MOST_RAISE` times.
pub const CONTACT_WORK: f64 = 1200.0;
pub const LIKE_MASSES: f64 = 8.0;
pub const MOST_RAISE: f64 = 24.0;

/// Rods answer every iteration. They may do so for this many balls in a substep, or else the fewest times.
pub const ANSWER_WORK: f64 = 3600.0;
pub const FEWEST_ANSWERS: f64 = 6.0;

/// A wedge makes a contact bear up to this many times the weight above it.
pub const WEDGING: f64 = 4.0;

/// The rows that an island's multi-contact impacts may solve in a step: the first figure and four more for each
/// ball, up to the second.
pub const SPREADING: [f64; 2] = [1500.0, 6000.0];
