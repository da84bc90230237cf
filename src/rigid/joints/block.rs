//! Two lines of a tie, which are one 2×2 block of a mechanism's matrix.

use glam::DVec2;
use wide::f64x2;

use super::{law::Law, tie::Line};
use crate::{
    cholesky::Square,
    math::{greater, paired, sums, unpaired},
    rigid::{motion::Speed, mover::Working},
    tuning::rigid::COMPLIANCE,
};

/// The pivot of a line whose impulse is known. Its inverse is no subnormal number, which would be slow.
const UNSOLVED: f64 = 1e300;

/// Each `DVec2` holds a number for either line. What a plain hinge needs comes first.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct Block {
    pub ends: [u32; 2],
    /// The index of its tie, and of the first of its lines.
    pub tie: u32,
    pub line: u8,
    /// Whether that tie is a plain hinge, whose lines are the axes and are always solved for.
    pub is_plain: bool,
    /// Whether that tie is known to be in no loop, and so cannot be one to spare.
    pub is_essential: bool,
    /// For each end: what its spin adds to the lines' speeds.
    pub turning: [DVec2; 2],
    pub values: DVec2,
    /// How fast they have to be brought back to what they measured as the interval began. With what their curving adds
    /// to their speeds over the substep, that makes `bend`.
    pub error: DVec2,
    pub bend: DVec2,
    pub target: DVec2,
    pub give: DVec2,
    /// One where the speed is solved for, and zero where the impulse is known.
    pub solved: DVec2,
    pub impulse: DVec2,
    /// For a spring that is left out of the factor, how many ties meet at its ends, and else zero. It answers that many
    /// times as gently, so that all of them together do not overshoot.
    pub crowding: f64,
    /// For each end: what its velocity along x and along y adds to the lines' speeds.
    pub moving: [[DVec2; 2]; 2],
}

impl Block {
    /// Returns the speed that a unit of impulse gives each.
    pub fn set_lines(&mut self, first: Line, second: Line, working: &[Working]) -> DVec2 {
        let mut response = DVec2::ZERO;
        self.values = DVec2::new(first.value, second.value);
        (self.error, self.bend, self.target, self.solved, self.impulse) = Default::default();
        for end in 0..2 {
            let ([own, its], mover) = ([first.linear[end], second.linear[end]], &working[self.ends[end] as usize]);
            let [x, y, spin] = [[own.x, its.x], [own.y, its.y], [first.spin[end], second.spin[end]]].map(DVec2::from);
            (self.moving[end], self.turning[end]) = ([x, y], spin);
            response += (x * x + y * y) * mover.inverse_mass + spin * spin * mover.inverse_moment;
        }
        response
    }

    /// What it gives way by, where a joint in a loop does so by `compliance`.
    #[inline(always)]
    pub fn compliance(&self, compliance: f64) -> f64 {
        if self.is_essential & (compliance == COMPLIANCE[1]) { COMPLIANCE[0] } else { compliance }
    }

    /// The speeds of its lines, if its ends have these.
    #[inline(always)]
    pub fn rate(&self, [a, b]: [&Speed; 2]) -> DVec2 {
        let [own, its] = &self.moving;
        let along = |[x, y]: &[DVec2; 2], velocity: DVec2| paired(*x) * velocity.x + paired(*y) * velocity.y;
        let linear = if self.is_plain {
            paired(a.linear) - paired(b.linear)
        } else {
            along(own, a.linear) + along(its, b.linear)
        };
        unpaired(linear + (paired(self.turning[0]) * a.spin + paired(self.turning[1]) * b.spin))
    }

    #[inline(always)]
    pub fn speed(&self, working: &[Working]) -> DVec2 {
        self.rate([&working[self.ends[0] as usize].speed, &working[self.ends[1] as usize].speed])
    }

    /// The speed by which each solved line falls short of its law.
    #[inline(always)]
    pub fn lack(&self, working: &[Working]) -> f64x2 {
        let speed = paired(self.speed(working)) + paired(self.bend) + paired(self.give) * paired(self.impulse);
        (paired(self.target) - speed) * paired(self.solved)
    }

    #[inline(always)]
    pub fn push(&mut self, working: &mut [Working], impulse: DVec2) {
        let (impulse, [own, its]) = (paired(impulse), &self.moving);
        self.impulse = unpaired(paired(self.impulse) + impulse);
        let dots = |a: DVec2, b: DVec2| sums(paired(a) * impulse, paired(b) * impulse);
        let pushes = if self.is_plain { [impulse, -impulse] } else { [dots(own[0], own[1]), dots(its[0], its[1])] };
        let torques = dots(self.turning[0], self.turning[1]).to_array();
        for end in 0..2 {
            let Working { speed, inverse_mass, inverse_moment } = &mut working[self.ends[end] as usize];
            speed.linear = unpaired(paired(speed.linear) + pushes[end] * *inverse_mass);
            speed.spin += torques[end] * *inverse_moment;
        }
    }

    /// What impulses along its solved lines do to their own speeds, and the part of that which is their give.
    #[inline(always)]
    pub fn response(&self, working: &[Working]) -> (Square, DVec2) {
        let pivots = DVec2::select(self.solved.cmpgt(DVec2::ZERO), self.give, DVec2::splat(UNSOLVED));
        let (mut square, times) = (Square::diagonal(pivots), greater(self.crowding, 1.0));
        square.add(self.coupling(self, [0, 0], working).scaled(times));
        square.add(self.coupling(self, [1, 1], working).scaled(times));
        (square, pivots)
    }

    /// What impulses along `other`'s solved lines do to its own, through the mover that is at these ends of theirs.
    #[inline(always)]
    pub fn coupling(&self, other: &Self, [own, its]: [usize; 2], working: &[Working]) -> Square {
        let Working { inverse_mass, inverse_moment, .. } = working[self.ends[own & 1] as usize];
        let term = |left: DVec2, right: DVec2, weight: f64| {
            Square::outer(paired(left) * paired(self.solved) * weight, paired(right) * paired(other.solved))
        };
        let mut square = term(self.turning[own & 1], other.turning[its & 1], inverse_moment);
        if self.is_plain & other.is_plain {
            square.add(Square::diagonal(DVec2::splat(if own == its { inverse_mass } else { -inverse_mass })));
        } else {
            let (left, right) = (self.moving[own & 1], other.moving[its & 1]);
            square.add(term(left[0], right[0], inverse_mass));
            square.add(term(left[1], right[1], inverse_mass));
        }
        square
    }

    pub fn obey(&mut self, line: usize, law: &Law, working: &mut [Working]) {
        self.solved[line] = f64::from(u8::from(law.demand().is_ok()));
        match law.demand() {
            Ok(speed) => self.target[line] = speed,
            Err(impulse) => self.push(working, DVec2::AXES[line] * (impulse - self.impulse[line])),
        }
    }

    /// How far a plain hinge opens beyond what its speed says, if its ends turn by these small angles.
    #[inline(always)]
    pub fn curving(&self, angles: f64x2) -> DVec2 {
        let square = angles * angles;
        let series = |[a, b, c]: [f64; 3]| square * ((square * (1.0 / c) - 1.0 / b) * square + 1.0 / a);
        // 1 − cos θ, and θ − sin θ.
        let (sag, lag) = (series([2.0, 24.0, 720.0]).to_array(), (series([6.0, 120.0, 5040.0]) * angles).to_array());
        let (own, its) = (self.turning[0], self.turning[1] + self.values.perp());
        own.perp() * sag[0] - own * lag[0] + its.perp() * sag[1] - its * lag[1]
            + self.values.perp() * angles.to_array()[1]
    }
}
