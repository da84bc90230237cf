//! The numbers that trade the accuracy of charge, magnetism, liquids and sensors against their cost.
//!
//! A world's *size* is what one of its spans costs, counted in spans of one ball.

/// What a body adds to the size, and how many pairs of charges add as much as a ball.
pub const BALLS_PER_BODY: f64 = 4.0;
pub const PAIRS_PER_BALL: f64 = 40.0;

/// In a span, a charge turns this far in a magnetic field, and a floating thing gets this far through its bobbing, in
/// radians. A period is then right to 10⁻⁴, and a path lies within 3·10⁻⁴ of its radius from its chord.
pub const TURN: f64 = 0.05;
/// The spans that those may ask of a step: this much over the size, and never more than the second number.
pub const REGION_SPANS: [f64; 2] = [4800.0, 256.0];
/// Whatever the size, a step takes up to this many spans to keep a turn below one radian, past which it is unstable.
pub const STABLE_SPANS: f64 = 16.0;
/// A charge's path is cut into at most this many pieces in a span, on its way to the edges of regions.
pub const MOST_PIECES: usize = 200;
/// The shortest piece, as a share of the span, which is how it gets across an edge.
pub const SHORTEST_PIECE: f64 = 1e-13;
/// A velocity that is off its course by more than this share has met something.
pub const DEFLECTED: f64 = 1e-9;

/// What a unit of error is worth, where a pair's error is the square of the step over its free-fall time.
pub const CHARGE_WORTH: f64 = 2e7;
/// Whatever the price, a span is at most this share of a pair's free-fall time, and this one of the time of its pass.
pub const CHARGE_FALL: f64 = 1.0 / 16.0;
pub const CHARGE_PASS: f64 = 0.25;
/// A pass that could not turn a pair by this many radians asks for nothing.
pub const SLIGHTEST_PASS: f64 = 1e-4;
/// The spans that charges may ask of a step, times the size: the first for any number of them, and the second over that
/// number. The last is the most, whatever the size.
pub const CHARGE_SPANS: [f64; 3] = [20_000.0, 4e5, 8000.0];
/// Among more charges than this, some pair is always close, so the quickest are looked for only once in a step.
pub const FEW_CHARGES: usize = 64;

/// Each span has its own budget of impacts. So once those of a step have caused this much work, and the second number for
/// each thing, no field asks for more spans.
pub const BUSY_STEP: [u64; 2] = [10_000, 200];

/// A visit to a sensor is seen if it moves the thing by more than this share of the thinner one's size.
pub const BRIEFEST_VISIT: f64 = 0.05;
/// How often a thing is held against a sensor in one span, at most, and how many halvings then find a crossing's time.
pub const MOST_LOOKS: f64 = 4096.0;
pub const TIMING_HALVINGS: u32 = 48;
/// The chords that stand for an arc, when a sensor meets it with anything but a disc.
pub const ARC_CHORDS: usize = 64;

/// A world of up to this many things always books its contacts' impulses, which costs it next to nothing.
pub const FEW_TO_BOOK: usize = 16;

/// The impulses that a step may book: the first number, the second for each thing, and as many as the log of events has room
/// for, up to the third. A ball with no room to move would fill the memory.
pub const BOOKINGS: [usize; 3] = [4000, 400, 1_000_000];
/// Two pushes between the same things are one contact if the cosine between their normals exceeds this.
pub const ONE_CONTACT: f64 = 0.9;
/// Two things that bear no load have parted once their gap exceeds this share of the thinner one's size. The second is for
/// things at rest, which may have fallen asleep with a gap under their load.
pub const PARTING: [f64; 2] = [1e-3, 0.02];
/// A free-body diagram leaves out forces below this share of its largest: the rounding of contacts solved in `f32`.
pub const SLIGHTEST_FORCE: f64 = 1e-5;

/// A contact is held by static friction while it slips by less than this share of what its load gives in a step. The second
/// is for piles, which are solved more roughly. A pile of balls has more than the next number.
pub const STUCK: [f64; 2] = [1e-3, 0.1];
pub const LARGEST_EXACT: u32 = 3;
/// Rolling round a curve looks like a slip of up to this share of the speed, from one substep to the next.
pub const CURVED_SLIP: f64 = 0.01;
/// Friction within this share of its limit has reached it.
pub const AT_LIMIT: f64 = 1e-3;
