//! Persistent contacts.

/// A contact counts as closed while its gap is within this fraction of the smaller radius.
pub const SLOP: f64 = 0.004;
/// The fraction of a wider gap that it may close in a step.
pub const SETTLING: f64 = 0.1;
/// A contact that has opened by this fraction is dropped, even under a load.
pub const PARTED: f64 = 0.02;
/// A contact that carries less than this fraction of a ball's weight merely touches.
pub const BEARING: f64 = 0.02;
/// A contact gets a new normal at every substep if it turns by more than this angle in an interval, times the square of
/// its island's size: in a pile, the energy that a straight normal costs is lost in what friction takes.
pub const TURNING: f64 = 1e-5;
/// Walls that meet at less than this angle run straight on.
pub const STRAIGHT: f64 = 1e-5;
/// Discs that do not overlap have at most three.
pub const MOST_CONTACTS_PER_BALL: usize = 6;
/// A solver body's swept bound leaves it this fraction of its radius to stray in.
pub const MARGIN: f64 = 0.04;

/// It covers this many substeps at the most, since a stiff spring turns a ball round long before the interval ends.
pub const SUBSTEPS_AHEAD: f64 = 40.0;

/// Iterations in a substep: at least these, and more while speeds change by `SETTLED` of what the weight gives in one.
pub const FEWEST_ITERATIONS: u32 = 4;
pub const SETTLED: f64 = 1e-5;
/// Each iteration builds an impulse up by the speed of approach, so a contact is a spring, which sinks by its impulse
/// times a substep over the iterations. A contact is pushed back from this share of that depth.
pub const COMPLIANCE: f64 = 0.9;
/// A contact that has sunk further is pushed back by this fraction in a step, and by at most `FASTEST_RECOVERY` of the
/// speed that its weight gives in a step.
pub const RECOVERY: f64 = 0.1;
pub const FASTEST_RECOVERY: f64 = 0.5;
/// In a step, a cached impulse gives up this fraction of its difference from the usual one, and the usual one takes on
/// this fraction. That damps a deep pile, which would otherwise ring for many seconds.
pub const YIELDING: f32 = 0.1;
pub const ADAPTING: f32 = 0.1;

/// An island of this many balls has its contacts measured in `f32`, whose rounding is far below its overlaps.
pub const FEWEST_TILED: u32 = 48;
/// A large pile is cut into lots of at least this many balls.
pub const LOT_BALLS: usize = 600;
/// A lot has this many times as many as lie between two that touch: at the least, and if the pile is large enough.
/// Contacts between lots cost a pass of their own.
pub const LOT_SPANS: [f64; 2] = [1.25, 2.0];
/// The fewest lots that are worth it, and the most that a contact's place can name.
pub const LOTS: [usize; 2] = [4, 32];
