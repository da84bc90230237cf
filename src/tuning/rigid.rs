//! Bodies and joints. A *size* is about half the width of the thinner of two pieces.

/// A gap below this fraction of the size is a touch, at which an impact is taken.
pub const ARRIVAL: f64 = 1e-9;
/// Pieces that touch without closing are looked at again when they could have sunk by this fraction.
pub const SKIM: f64 = 1e-5;
/// A contact is closed, and can bear a load, up to this gap.
pub const CLOSED: f64 = 1e-4;
/// One that bears a load stays so up to this gap.
pub const PARTED: f64 = 0.01;
/// Sharp corners that overlap by less than this pass each other.
pub const GRAZE: f64 = 0.02;
/// What lies deeper than this beyond an arc is on its other side.
pub const ARC_DEPTH: f64 = 0.5;
/// The search for one time of impact is broken off after this many advances, and taken up again later.
pub const MOST_ADVANCES: usize = 24;

/// A thing in an island has this fraction of its reach to stray in, before it must look for neighbours again.
pub const LEEWAY: f64 = 0.08;
/// A thing is *bulky* from this many typical reaches on. Its neighbours are then tested against its outline.
pub const BULKY: f64 = 2.5;
/// So are those of a thing that turns by less than this in an interval.
pub const SLOW_TURN: f64 = 0.2;

/// The work that events may cause in an interval, in contacts and things: this, and `EVENTS_PER_THING` more for each thing.
pub const EVENTS: usize = 20_000;
pub const EVENTS_PER_THING: usize = 24;
/// After this many times as many touches, things pass through each other for the rest of the interval.
pub const OVERDRAFT: usize = 2;
/// A dead thing stops bouncing after this many impacts in an interval, and a lively one after more.
pub const MOST_HITS: f64 = 6.0;
/// A thing that is trapped at a bumper gains speed without end. After the first so many impacts in an interval it leaves
/// with the bump alone, and after the second it is jammed, and rests until the next.
pub const MOST_BUMPS: [u32; 2] = [200, 240];
/// The contacts and things that one impact is passed on to: the first figure in a dull crowd.
pub const IMPACT_REACH: [usize; 2] = [3, 24];
/// The contacts that a phase of an impact may solve, over all its iterations: in a dull crowd, in any other crowd or
/// among dull things, and else.
pub const IMPACT_WORK: [usize; 3] = [16, 96, 400];
/// Its iterations end once no speed changes by this fraction of the approach.
pub const IMPACT_SETTLED: f64 = 1e-9;
/// From this restitution on, a blow passes from thing to thing through a crowd of up to `MOST_CUT`, which begins anew
/// after each.
pub const LIVELY: f64 = 0.9;
pub const MOST_CUT: usize = 128;
/// Two such things answer a blow as one only if they press on each other with this fraction of their weight.
pub const BEARING: f64 = 0.01;
/// An impact counts as lasting this fraction of a step, for which a motor can resist it.
pub const IMPACT_TIME: f64 = 1.0 / 16.0;

/// An island of more things, or of more lasting contacts, than this is a crowd.
pub const LARGEST_SMALL: [usize; 2] = [32, 10];
/// So is one of more contacts than this, if it is a dull heap of like masses with no joints.
pub const LARGEST_HEAP: usize = 4;
/// The iterations that a substep of a small island may take: the first figure, or the second for each contact up to the
/// third. A tower sways for ever on fewer. They end once no speed changes by `SETTLED` of what is at stake.
pub const SMALL_ITERATIONS: [usize; 3] = [40, 24, 240];
pub const SETTLED: f64 = 1e-6;
/// In so many of a substep's iterations, a mechanism finds anew how its joints curve.
pub const MOST_BENDS: usize = 6;
/// In a crowd it does so only if a link turns by more than `WHIRL` in a substep, and until the change has fallen to `BENT`
/// of the first, or below a `NUDGE`. To stop sooner makes a whipping chain gain energy.
pub const BENT: f64 = 1e-3;
pub const WHIRL: f64 = 0.02;
/// Unlike masses raise an island's work by up to this factor, as far as that times its contacts stays within `UNLIKE_WORK`.
pub const MOST_UNLIKE: f64 = 16.0;
pub const UNLIKE_WORK: f64 = 4000.0;
/// A crowd's contacts are solved this many times in a substep, over all its iterations, within `CROWD_ITERATIONS`.
pub const CROWD_WORK: usize = 6000;
pub const CROWD_ITERATIONS: [usize; 2] = [4, 16];
/// A mechanism in a crowd answers a push from this fraction on of the speed that its weight gives in a substep.
pub const NUDGE: f64 = 1e-3;
/// A crowd with no more contacts than this measures them anew at every substep.
pub const FRESH_CONTACTS: usize = 32;
/// A crowd with more pairs than this measures its boxes and discs four at a time.
pub const FEWEST_TILED: usize = 64;
/// In a crowd, pieces that could come within this fraction of their size get a row.
pub const NEAR: f64 = 0.1;
/// Two things of a crowd with less restitution than this meet without a bounce.
pub const DULL: f64 = 0.35;

/// A substep lasts this fraction of √(size / weight), where contacts bear the weight.
pub const FALL_TIME: f64 = 0.034;
/// A crowd with more contacts than the first figure gets fewer substeps in proportion, down to the second as a share.
pub const THRIFT: [f64; 2] = [1200.0, 0.4];
/// In a substep, nothing that a joint or a curve guides turns by more than this, and no spring gets further through
/// its swing. The error in energy is about an eighth of its square.
pub const TURN: f64 = 0.03;
/// The same for an island too large to afford that, and the turn at which substeps are shortened within a step.
pub const COARSE_TURN: f64 = 2.0 * TURN;
pub const OUTGROWN_TURN: f64 = 5.0 * TURN;
/// A crowd whose links turn by this much in a step is whipping, and its tensions may grow fast.
pub const WHIPPING_TURN: f64 = 4.0 * TURN;
/// The substeps of a step, times the things of the island: what a mechanism gets unasked, the most that it gets for
/// accuracy, and the most that it gets for stability.
pub const SUBSTEP_WORK: [f64; 3] = [64.0, 1024.0, 8192.0];
/// The substeps of a step: the fewest of a small island, the most that come unasked or for contacts, and the most of all.
pub const SUBSTEPS: [f64; 3] = [2.0, 16.0, 256.0];
/// A tension makes light links shiver. A substep should cover the first angle of that swing, and beyond the second
/// they are damped.
pub const SHIVER: [f64; 2] = [1.3, 1.6];
/// An island whose links whirl looks at its tensions again after every so many substeps.
pub const REVIEW_DRIFTS: f64 = 4.0;
/// A shake is followed in this many pieces to a period, and in at most `SUBSTEPS[2]` to an interval.
pub const SHAKE_PIECES: f64 = 64.0;

/// An overlap up to this fraction of the size is undone by the contact's own push, and a deeper one by moving the two.
pub const SHALLOW: f64 = 1e-3;
/// The same for a crowd under its weight, which to move would keep astir.
pub const SHALLOW_IN_CROWD: f64 = 0.25;
/// A crowd's contact may sink by `SLOP` of the size. It pushes back by at most `RECOVERY` of the rest in a step, and in a
/// substep: any more would shake a pyramid of 100 rows down. That is at most `FASTEST_RECOVERY` of the speed that its weight
/// gives in a step.
pub const SLOP: f64 = 0.02;
pub const RECOVERY: [f64; 2] = [0.05, 0.01];
pub const FASTEST_RECOVERY: f64 = 1.0;
/// As [`super::contacts::ADAPTING`], but slower, since boxes are stacked higher than balls and so ring more slowly.
pub const ADAPTING: f32 = 0.05;
/// Correction moves a thing by at most this fraction of its size in an interval: too little to cross a wall.
pub const MOST_SHIFT: f64 = 0.4;
pub const CORRECTION_ROUNDS: usize = 4;

/// A joint gives way by this fraction of its impulse. In a loop it is the second figure, so that one to spare leaves the
/// matrix regular. That much would let a welded boom creep under a heavy load.
pub const COMPLIANCE: [f64; 2] = [1e-11, 1e-7];
/// Following the curves of its joints may add this fraction to a mechanism's kinetic energy in one kick.
pub const BENDING_WORK: f64 = 0.15;
/// What a joint gives way by, while joints are closed by moving their things. Where one fails, the next is tried.
pub const MENDING_COMPLIANCE: [f64; 3] = [COMPLIANCE[1], 1e-4, 1e-2];
/// A joint is closed again once it has opened by this fraction of its things' reach: in a small island, and in a crowd.
pub const OPEN: [f64; 2] = [1e-6, 2e-3];
/// One that stays open by this fraction contradicts another.
pub const CONTRADICTED: f64 = 0.02;
/// The rounds of that, and the iterations of each with the contacts in the way.
pub const MENDING_ROUNDS: usize = 6;
pub const MENDING_ITERATIONS: usize = 12;
/// The times that a mechanism may change its mind about which limits, motors and ropes hold, in one solve.
pub const MOST_PIVOTS: usize = 8;
/// A mechanism is solved in parts once its joints meet each other more often than this, on average.
pub const MOST_COUPLINGS: usize = 48;
/// More springs than this in one mechanism are left out of its factor, which they would fill, and answer one by one.
pub const MOST_COUPLED_SPRINGS: usize = 12;
/// The end of a rope is stopped this fraction of its thing's reach from a pulley.
pub const PULLEY: f64 = 0.4;
/// A hand closes this share of its distance in a step, with at most `GRIP` times the weight of what it holds.
pub const EAGERNESS: f64 = 0.5;
pub const GRIP: f64 = 40.0;

/// An island sleeps once it has been calm for this many intervals. It is calm below this fraction of the speed that
/// its weight gives in a step: a small island, and a crowd, which never quite stops trembling.
pub const CALM_INTERVALS: u8 = 30;
pub const CALMEST: [f64; 2] = [1e-4, 0.03];

/// A wall or an edge that is moved by more than this fraction of its length has jumped, and sweeps nothing along.
pub const JUMP: f64 = 0.25;

/// A large crowd is cut into lots of at least this many movers, as a pile of balls is.
pub const LOT_MOVERS: usize = 300;
