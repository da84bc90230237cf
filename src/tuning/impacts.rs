//! Which touches bounce, and how far a blow spreads.

/// An approach slower than this fraction of the balls' speeds is rounding error.
pub const NOISE: f64 = 1e-13;
/// A ball that rests on something fixed still strikes it at this fraction of a radius deep, so that no load can force
/// it through.
pub const CORE_DEPTH: f64 = 0.5;
/// The impacts that a ball may have in an interval before it draws on a budget: the first figure if it is dead, and up
/// to the second the livelier it is, since it then takes more of them to come to rest.
pub const FREE_HITS: [u8; 2] = [4, 32];
/// An inelastic impact beyond those counts once more for every so many balls that it moves.
pub const BALLS_PER_IMPACT: usize = 6;
/// A rebound too slow to last a span is taken for a rest. That limit is lowered for lively balls, in proportion to the
/// energy that a bounce would lose, and by this factor at the most.
pub const LIVELIEST: f64 = 1.0 / 64.0;
/// A link's force changes quickly, so a linked ball's rebound need last only this many substeps.
pub const LINKED_REBOUND: f64 = 5.0;
/// A ball that has moved less than this fraction of its radius since its last impact is jammed.
pub const JAMMED: f64 = 1e-5;
/// A ball that merely lies on something presses its neighbours with at least this fraction of its weight.
pub const LEAST_PRESSING: f64 = 1e-3;
/// Two solver bodies that meet slower than this fraction of the speed that their weight gives in a step are left to the
/// contact solver.
pub const NUDGE: f64 = 0.5;

/// A one-way wall catches a thing that is no deeper in it than this fraction of its size. With less, one that has sunk
/// a little under a pile would drop through when it is jolted.
pub const CATCHING_DEPTH: f64 = 0.1;
/// It lets pass what it would push less squarely than this cosine, so that a thing which comes at its end is not tripped.
pub const LEAST_FACING: f64 = 0.01;

/// The balls that one impact moves at the most: enough to outweigh the one that strikes.
pub const MOST_MEMBERS: usize = 32;
/// The rows that one impact may solve: more for a few rows, or for rods, whose answer can be exact.
pub const MOST_WORK: usize = 600;
pub const FEW_ROWS: usize = 8;
pub const MOST_WORK_IF_RIGID: usize = 12_000;
/// In a dull pile the blow soon dies anyway, so the rows of a wide impact count this many times against the budget.
pub const DULL_PRICE: usize = 5;
/// An iteration that changes no speed by more than this fraction of the approach is an impact's last.
pub const SETTLED: f64 = 1e-9;
