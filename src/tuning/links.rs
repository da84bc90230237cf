//! Springs and rods.

/// The phase, in radians, that a spring may pass in a substep. Its frequency is then off by phase² / 12.
pub const SPRING_PHASE: f64 = 0.0175;
/// The angle that a rod may turn through in a substep. Its rate of turning is off by angle² / 12.
pub const TURN: f64 = 0.025;
/// The phase of a small swing under gravity that may pass in a substep. Its period is off by phase² / 12.
pub const SWING_PHASE: f64 = 0.07;
/// The same for the sideways shiver of light balls on a taut chain, which need only be stable.
pub const SHIVER_PHASE: f64 = 0.5;

/// A spring that swings or decays by up to this many radians in a step is solved on its own: each sweep then leaves at
/// most a quarter of the error. A stiffer one is solved directly, with the rods.
pub const SOFT_PHASE: f64 = 5.0;
/// One that passes this many is too quick for any substep, and is paced and passes an impact on as a rod does.
pub const RIGID_PHASE: f64 = 120.0;

/// A rod resists like a mass this many times that of its whole linkage. Being finite, it bounds the tension of a chain
/// pulled straight, and lets redundant rods share their load.
pub const RIGIDITY: f64 = 1e10;
/// No link resists with more than this many times its lighter ball's mass, which rounding would otherwise lose.
pub const MOST_RIGIDITY: f64 = 1e13;

/// Newton's method ends once it changes the velocities by this share of what the links give, or turns no link by more
/// than this angle, or after so many steps.
pub const TOLERANCE: f64 = 1e-5;
pub const MOST_ITERATIONS: u32 = 8;
/// A first guess that moves a link's ends by more than this share of its length is not trusted for its direction.
pub const WILD: f64 = 0.25;
/// A rod that stretches at less than this share of the speeds about it is left so: after a substep, and otherwise.
/// Where rods lie in line, to stop even that would cost much of the motion.
pub const STILL: [f64; 2] = [1e-7, 1e-4];
/// A rod is right when it is within this share of its length, or of its balls' radii if that is more.
pub const LENGTH_TOLERANCE: f64 = 3e-7;
/// To keep their energy, velocities are scaled up by at most this much in a substep: more would only magnify rounding.
pub const MOST_SCALE: f64 = 1000.0;

/// The products of blocks that a Cholesky factor may take, for each edge of its graph.
pub const WORK_PER_EDGE: u64 = 512;
/// Large graphs get no more than this, beyond what a chain as long would need.
pub const MOST_WORK: u64 = 20_000_000;
/// The products of blocks that cost as much as one more ball in an island.
pub const PRODUCTS_PER_BALL: f64 = 4.0;

/// A linkage that changes its group with less than this share of a substep to go coasts through it.
pub const SHORTEST_SHARE: f64 = 1e-3;
