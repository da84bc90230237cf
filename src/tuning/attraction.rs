//! The numbers that trade the accuracy of attraction against its cost.

// World substeps.

/// The most balls that are integrated to high order.
pub const FEW: usize = 64;
/// The most balls whose pulls are summed directly. Beyond it attraction does not divide the step.
pub const MODEST: usize = 512;
/// Each substep costs a pass for collisions. A step has at most this many even ones, over the number of balls.
pub const BALL_SUBSTEPS: f64 = 2400.0;
/// To a ball, this many walls cost as much as another ball's substep.
pub const WALLS_PER_BALL: f64 = 64.0;
/// While a ball rests on something, a step has more substeps than this only to follow the motion at all.
pub const RESTING_SUBSTEPS: f64 = 8.0;
/// A few balls that rest on nothing may take further substeps through a close pass, each for this fraction of one.
pub const INTEGRATION_COST: f64 = 1.0 / 16.0;
pub const VERLET_COST: f64 = 1.0 / 4.0;
/// No substep is a smaller fraction of the step, or the time within it could not be told.
pub const FINEST: f64 = 1e-12;

// The step criterion.

/// A Verlet substep, as fractions of the free-fall and fly-by times. The error in energy goes as the first one squared.
pub const VERLET_FALL: f64 = 1.0 / 512.0;
pub const VERLET_PASS: f64 = 1.0 / 8.0;
pub const COARSE_FALL: f64 = 1.0 / 16.0;
/// Within this fraction of both times, no pull more than doubles.
pub const FORESIGHT: f64 = 0.25;
/// A ball within this fraction of its radius from something counts as touching it.
pub const SKIN: f64 = 1e-4;

// Bulirsch–Stoer integration.

/// Two balls pull less hard within this fraction of their distance at the start, so that a dead-centre fall passes
/// through in a finite number of steps. A hundred times farther out the pull is within 10⁻¹² of Newton's.
pub const CORE: f64 = 1e-7;
/// The work allowed in one step, in pulls between two balls.
pub const WORK_PER_STEP: f64 = 4e7;
/// However short a substep, it may take this many substeps.
pub const FEWEST_SUBSTEPS: f64 = 200.0;
/// The share of the work that goes to a rough flight, when both attempts at a fine one have run out.
pub const ROUGH_SHARE: f64 = 1.0 / 16.0;
/// A binary is integrated apart from the rest if its laps in one step would take more work than this, at so many substeps each.
pub const WORK_PER_BINARY: f64 = 1e6;
pub const SUBSTEPS_PER_LAP: f64 = 2000.0;
/// It must also be this many times its own size from the rest; on a second attempt, when work has run out, fewer.
pub const ISOLATION: f64 = 50.0;
pub const ROUGH_ISOLATION: f64 = 5.0;

// Its steps.

/// A step's length, as a fraction of the quickest pair's time, and its error, as a fraction of its change in velocity.
pub const FINE: (f64, f64) = (0.18, 1e-13);
/// The same for more than a handful, whose every step is dear.
pub const THRIFTY: (f64, f64) = (0.3, 1e-9);
pub const HANDFUL: usize = 16;
/// Beyond this many substeps, extrapolation magnifies rounding by more than it gains.
pub const MOST_SUBSTEPS: usize = 7;
/// A particle's own motion in a substep counts as this many pulls, and choosing a step as this many substeps.
pub const WORK_PER_PARTICLE: f64 = 4.0;
pub const SUBSTEPS_PER_CHOICE: usize = 4;
/// In a rough flight, cores are so wide that a free fall takes this many substeps.
pub const SUBSTEPS_PER_FALL: f64 = 4.0;

// Elastic bounces.

/// No bounce is changed by more than this fraction.
pub const MOST_CHANGE: f64 = 0.1;

// The tree.

/// The error allowed of one expansion, as a fraction of all that pulls on a cell.
pub const TOLERANCE: f32 = 0.0015;
/// A field is smooth if the softening is at least this fraction of a typical cell.
pub const SMOOTH: f64 = 0.25;
/// A smooth field is first tried with this tolerance, or with a tighter one if it has fewer than so many bodies.
pub const LOOSEST: f32 = 0.02;
pub const MANY: f32 = 1e5;
/// A try stands if its sampled error is no more than this.
pub const GOOD_ENOUGH: f32 = 0.0055;
pub const MOST_TRIES: usize = 3;

// Its leaves.

/// The most bodies in a leaf, unless they are all on one point.
pub const LEAF: usize = 20;

// Its check of a smooth field.

pub const SAMPLES: usize = 48;
/// No sample counts for more than this error: a rare weak one is for `refine_weak`.
pub const WORST: f32 = 0.02;
/// A body is weak if its pull, as a fraction of that expected, is below this many times the tolerance.
pub const WEAK: f32 = 7.0;
/// A body's own walk takes a cell whole below this angle, if `pull·angle⁴` is below this fraction of its result.
pub const FINE_ANGLE: f32 = 0.5;
pub const FINE_TOLERANCE: f32 = 0.004;
