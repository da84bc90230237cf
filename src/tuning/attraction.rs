//! The numbers that trade the accuracy of attraction against its cost.
//!
//! *Work* is counted in pulls between two balls, and a *sum* finds every acceleration of a subsystem once. A pair's
//! *error* and a ball's *prominence* are defined in `encounters.rs` and `field.rs`.

// The sum of the pulls.

/// Within this fraction of the period from the ridge between two images, the pull fades. `f32` can still resolve it.
pub const RIDGE: f64 = 1.0 / 2048.0;
/// A ball is dominant if it has over this share of the mass that is not. The tree errs most around such a ball.
pub const DOMINANT_SHARE: f64 = 1.0 / 16.0;
/// Summing this many dominant balls directly adds about a quarter to the cost of the tree.
pub const MOST_DOMINANT: usize = 32;
/// Above this many light balls the tree is clearly cheaper than the direct sum.
pub const TREE_BREAKS_EVEN: usize = 512;

// What an encounter is worth.

/// The work that a unit of error is worth to any pair. At an error of 10⁻² it is about that of a tree of 1,000 balls.
pub const COMMON_WORTH: f64 = 1e7;
/// The same for a prominent pair. A planet is then integrated wherever Verlet would err by more than rounding does.
pub const PROMINENT_WORTH: f64 = 1e13;
/// The most work in a step for any pair, a few milliseconds; and for a prominent one, a tenth of a second.
pub const COMMON_WORK: f64 = 1e6;
pub const PROMINENT_WORK: f64 = 4e7;
/// Below this prominence the work falls in proportion, and the worth as the fourth power. A few dozen balls alike are
/// then still followed closely, and one of 250 counts for no more than dust, so that a crowd stays cheap.
pub const FULL_PROMINENCE: f64 = 1.0 / 8.0;
/// A step's trials stop at `PROMINENT_WORK`, and its integrations at this many times that, which allows two attempts.
/// After that a subsystem gets only so many sums for each substep.
pub const MOST_ATTEMPTS: f64 = 3.0;
pub const FEWEST_SUMS: f64 = 200.0;
/// However short a substep, it has this share of the step's work, which is enough for a close pass.
pub const LEAST_BUDGET_SHARE: f64 = 1.0 / 64.0;
/// A comet of a tight double star shares its short steps. So that a few can, light balls may take this many times the
/// work of the dominant ones, on top of their own worth.
pub const RIDING_ALLOWANCE: f64 = 3.0;
/// Where the other forces are not steady, integration has errors of its own, and pays only above this one.
pub const UNSTEADY_ERROR: f64 = 1e-3;

// The search for encounters.

/// Its work for each light ball. A pair of them that is worth less than the whole search is not looked for.
pub const LIGHT_SEARCH_WORK: f64 = 30.0;
/// It looks at no more neighbours than this for each ball, so that it stays linear.
pub const LOOKS_PER_BALL: usize = 400;
/// About the least work that an encounter adds to a subsystem.
pub const LEAST_WORK: f64 = 50.0;
/// More encounters than this could not be afforded, even if none were quick.
pub const MOST_ENCOUNTERS: usize = 2048;

// The estimate of a subsystem's work. Its *sweep* is how many times its quickest pull changes in a substep.

/// A particle's own motion in a sum costs as much as this many pulls.
pub const WORK_PER_PARTICLE: f64 = 4.0;
/// The sums of one step of low order, and of the steps of high order that a unit of sweep takes.
pub const SUMS_AT_LEAST: f64 = 10.0;
pub const SUMS_PER_SWEEP: f64 = 150.0;
/// The sweep of a pass grows only as the logarithm of its closeness, and is seldom above this.
pub const PASS_SWEEP: f64 = 10.0;
/// Beyond this sweep, a pair is likely to be taken as an ellipse.
pub const LONGEST_SWEEP: f64 = 100.0;
/// A subsystem may always take this many times its estimate, which covers a dead-centre fall.
pub const WORK_MARGIN: f64 = 8.0;

// Bulirsch–Stoer integration.

/// A step's length as a fraction of the quickest pair's time: where sums are cheap, and where they have `DEAR_PAIRS`.
/// With the first, the highest order reaches the precision of `f64`.
pub const FINE_STEP: f64 = 0.18;
pub const THRIFTY_STEP: f64 = 0.3;
pub const DEAR_PAIRS: f64 = 400.0;
/// A cheap step's error, as a fraction of its change in velocity: just above rounding.
pub const STEP_TOLERANCE: f64 = 1e-13;
/// Beyond this many substeps, extrapolation magnifies rounding by more than it gains.
pub const MOST_SUBSTEPS: usize = 7;
/// Choosing a step costs as much as this many sums.
pub const SUMS_PER_CHOICE: usize = 4;
/// Two balls pull less hard within this fraction of their distance at the start, so that a dead-centre fall passes
/// through in a finite number of steps. A hundred times farther out the pull is within 10⁻¹² of Newton's.
pub const CORE: f64 = 1e-7;
/// A binary is taken as an ellipse if its laps in one step would take more work than this, at so many sums each.
pub const WORK_PER_BINARY: f64 = 1e6;
pub const SUMS_PER_LAP: f64 = 2000.0;
/// It must also be this many times its own size from the rest, which keeps the neglected tide below 10⁻⁵ of its own
/// pull; on a second attempt, when the work has run out, below 10⁻².
pub const ISOLATION: f64 = 50.0;
pub const ROUGH_ISOLATION: f64 = 5.0;
/// When both attempts have run out, plain leapfrog gets this share of the work, with cores so wide that a free fall
/// takes this many of its substeps, which keeps it stable.
pub const ROUGH_SHARE: f64 = 1.0 / 16.0;
pub const SUBSTEPS_PER_FALL: f64 = 4.0;

// The world's substeps. Each costs a pass for collisions, so they are counted in substeps of one ball.

/// What a unit of error is worth. Two balls whose step is a tenth of their free-fall time get about 20 substeps.
pub const SUBSTEP_WORTH: f64 = 1.3e6;
/// Whatever the price, Verlet asks for a substep of at most this fraction of the free-fall time, or it would miss falls.
pub const VERLET_FALL: f64 = 1.0 / 16.0;
/// The same at a bounce, which is soon over, and whose error does not cancel later as an orbit's does.
pub const BOUNCE_FALL: f64 = 1.0 / 256.0;
/// The most that a step has for any encounter, about a millisecond; and for a prominent one with an error of 1.
pub const COMMON_SUBSTEPS: f64 = 2400.0;
pub const PROMINENT_SUBSTEPS: f64 = 4e5;
/// However small the world, a substep has a fixed cost too.
pub const MOST_WORLD_SUBSTEPS: f64 = 1200.0;
/// To a ball, this many walls cost as much as another ball's substep.
pub const WALLS_PER_BALL: f64 = 64.0;
/// No substep is a smaller fraction of the step, or the time within it could not be told.
pub const FINEST: f64 = 1e-12;
/// A substep is at most this many times as long as the one before, which spares searches and trials that would fail.
pub const MOST_GROWTH: f64 = 8.0;

// Predicting contacts.

/// Within this fraction of a pair's time, a parabola stays within 0.3% of their distance from the true path.
pub const FORESIGHT: f64 = 0.25;
/// A ball in free flight goes this fraction of the way to a predicted contact, as the prediction is not exact.
pub const APPROACH: f64 = 0.9;
/// A ball within this fraction of its radius from something counts as touching it.
pub const SKIN: f64 = 1e-4;
/// After this many advances towards an obstacle, the path is grazing it.
pub const MOST_ADVANCES: usize = 24;
/// A ball stays in free flight when it is struck by one with less than this fraction of its mass.
pub const UNMOVED: f64 = 1.0 / 16.0;
/// A chord that cuts through another ball is bowed by twice as much each time, up to this many times.
pub const MOST_DETOURS: usize = 8;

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
/// A tree is cut into about this many districts for threads to share, each of so many bodies at the least.
pub const DISTRICTS: usize = 48;
pub const DISTRICT_BODIES: usize = 1024;

// Its check of a smooth field.

pub const SAMPLES: usize = 48;
/// No sample counts for more than this error: a rare weak one is for `refine_weak`.
pub const WORST: f32 = 0.02;
/// A body is weak if its pull, as a fraction of that expected, is below this many times the tolerance.
pub const WEAK: f32 = 7.0;
/// A body's own walk takes a cell whole below this angle, if `pull·angle⁴` is below this fraction of its result.
pub const FINE_ANGLE: f32 = 0.5;
pub const FINE_TOLERANCE: f32 = 0.004;

/// Up to this many bodies are summed directly against everything, and can shorten a span.
pub const FEW_BODIES: usize = 64;
/// In a span, a body gets this far round an orbit, in radians.
pub const BODY_TURN: f64 = 0.01;
/// The most spans that bodies ask of a step, and the most pairs that those may sum.
pub const BODY_SPANS: [f64; 2] = [64.0, 100_000.0];
