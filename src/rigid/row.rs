//! One contact of up to two points, or four side by side: sequential impulses with a warm start (Catto, 2005).
//!
//! An impulse is kept as the change of relative velocity that it would make at the centres, so that the unit of mass
//! costs no digits.

use std::ops::{Add, Div, Mul, Neg, Sub};

use bytemuck::Pod;
use glam::DVec2;
use wide::f32x4;

use super::{mover::Mover, pairs::Loads};
use crate::{
    geometry::Manifold,
    math::{greater, lesser},
};

/// Two points that answer more alike than this are solved one after the other.
const DISTINCT: f32 = 1e-3;

/// One number, or four.
pub(super) trait Lanes:
    Pod + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> + Neg<Output = Self>
{
    fn of(value: f32) -> Self;
    /// `then` where it is positive, and else zero.
    fn if_positive(self, then: Self) -> Self;
    fn at_least(self, other: Self) -> Self;
    fn at_most(self, other: Self) -> Self;
}

impl Lanes for f64 {
    #[inline(always)]
    fn of(value: f32) -> Self {
        value.into()
    }

    #[inline(always)]
    fn if_positive(self, then: Self) -> Self {
        if self > 0.0 { then } else { 0.0 }
    }

    #[inline(always)]
    fn at_least(self, other: Self) -> Self {
        greater(self, other)
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Self {
        lesser(self, other)
    }
}

impl Lanes for f32x4 {
    #[inline(always)]
    fn of(value: f32) -> Self {
        Self::splat(value)
    }

    #[inline(always)]
    fn if_positive(self, then: Self) -> Self {
        self.simd_gt(Self::ZERO) & then
    }

    #[inline(always)]
    fn at_least(self, other: Self) -> Self {
        self.fast_max(other)
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Self {
        self.fast_min(other)
    }
}

/// The velocity along x and y, and the spin, of each side.
pub(super) type Sides<T> = [[T; 3]; 2];

/// A row pushes along four *levers*: the normal at each of its two points, and then these.
pub(super) const FRICTION: usize = 2;
pub(super) const ROLLING: usize = 3;

// Where a row's numbers begin. It is a plain list, so that one row is copied into a lane of four by a loop.
/// From the first side to the second.
const NORMAL: usize = 0;
/// Each side's inverse mass over the sum of both.
const SHARE: usize = 2;
/// What an impulse at one point does at the other, and the first row of the inverse of their 2×2 matrix.
const COUPLING: usize = 4;
const INVERSE: usize = 5;
const COEFFICIENT: usize = 7;
/// The least speed at which each point is to open.
pub(super) const LEAST: usize = 8;
/// A normal impulse that has been applied apart, and yet allows friction.
pub(super) const PRELOAD: usize = 10;
/// By lever: its impulse, and the impulse that changes its speed by one, which is zero if it is not in use.
pub(super) const IMPULSE: usize = 11;
pub(super) const MASS: usize = 15;
/// By lever and side: the speed that a unit of spin gives it, and the spin that a unit of its impulse gives.
const ARM: usize = 19;
const TURN: usize = 27;
pub(super) const WIDTH: usize = 35;

#[derive(Clone, Copy, Debug, Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Row<T>(pub [T; WIDTH]);

/// What a row is worked out from.
pub(super) struct Footing<T> {
    pub normal: [T; 2],
    /// By lever and side: the speed that a unit of spin gives it.
    pub arms: [[T; 2]; 4],
    /// Each side's inverse mass, and its inverse moment, over the sum of both inverse masses.
    pub shares: [T; 2],
    pub turning: [T; 2],
    pub coefficient: T,
    /// One for each point that is in use, and else zero.
    pub wanted: [T; 2],
}

impl Footing<f64> {
    /// Of those points of `touch` that are `wanted`, whose sides have these centres.
    #[inline(always)]
    pub fn of(touch: &Manifold, [a, b]: [&Mover; 2], centres: [DVec2; 2], wanted: [bool; 2]) -> Self {
        let (reduced, normal, [first, second]) = (1.0 / (a.inverse_mass + b.inverse_mass), touch.normal, touch.points);
        let arms = |at: DVec2, along: DVec2| [(at - centres[0]).perp_dot(along), (at - centres[1]).perp_dot(along)];
        // Both points lie along one side, so one friction serves them.
        let (deeper, rolling) =
            (if second.gap < first.gap { second.at } else { first.at }, greater(a.rolling_arm, b.rolling_arm));
        Self {
            normal: normal.into(),
            arms: [arms(first.at, normal), arms(second.at, normal), arms(deeper, normal.perp()), [rolling; 2]],
            shares: [a.inverse_mass * reduced, b.inverse_mass * reduced],
            turning: [a.inverse_moment * reduced, b.inverse_moment * reduced],
            coefficient: lesser(a.friction, b.friction),
            wanted: wanted.map(f64::from),
        }
    }
}

impl<T: Lanes> Row<T> {
    /// Sets all but its impulses and its least speeds.
    #[inline(always)]
    pub fn lay_out(&mut self, Footing { normal, arms, shares, turning, coefficient, wanted }: &Footing<T>) {
        let (row, one) = (&mut self.0, T::of(1.0));
        let turns = |[own, its]: [T; 2]| [own * turning[0], its * turning[1]];
        let dot = |a: [T; 2], b: [T; 2]| a[0] * b[0] + a[1] * b[1];
        let stiffness = |lever: usize| one + dot(arms[lever], turns(arms[lever]));
        let (first, second, coupling) = (stiffness(0), stiffness(1), one + dot(arms[0], turns(arms[1])));
        let rolling = dot(arms[ROLLING], turns(arms[ROLLING]));
        let masses =
            [wanted[0] / first, wanted[1] / second, one / stiffness(FRICTION), rolling.if_positive(one / rolling)];
        for lever in 0..4 {
            [row[ARM + 2 * lever], row[ARM + 2 * lever + 1]] = arms[lever];
            [row[TURN + 2 * lever], row[TURN + 2 * lever + 1]] = turns(arms[lever]);
            row[MASS + lever] = masses[lever];
        }
        let determinant = first * second - coupling * coupling;
        let inverse = (determinant - T::of(DISTINCT) * first * second).if_positive(wanted[0] * wanted[1] / determinant);
        [row[INVERSE], row[INVERSE + 1]] = [second * inverse, -coupling * inverse];
        ([row[NORMAL], row[NORMAL + 1]], [row[SHARE], row[SHARE + 1]]) = (*normal, *shares);
        (row[COUPLING], row[COEFFICIENT]) = (coupling, *coefficient);
    }

    #[inline(always)]
    pub fn impulses(&self) -> [T; 4] {
        std::array::from_fn(|lever| self.0[IMPULSE + lever])
    }

    /// The second side's speed less the first's, along each lever.
    #[inline(always)]
    pub fn speeds(&self, [a, b]: &Sides<T>) -> [T; 4] {
        let (row, x, y) = (&self.0, b[0] - a[0], b[1] - a[1]);
        let (opening, sliding) = (x * row[NORMAL] + y * row[NORMAL + 1], y * row[NORMAL] - x * row[NORMAL + 1]);
        let turning = |lever: usize| row[ARM + 2 * lever + 1] * b[2] - row[ARM + 2 * lever] * a[2];
        [opening + turning(0), opening + turning(1), sliding + turning(FRICTION), turning(ROLLING)]
    }

    #[inline(always)]
    fn twist(&self, [a, b]: &mut Sides<T>, lever: usize, impulse: T) {
        a[2] = a[2] - self.0[TURN + 2 * lever] * impulse;
        b[2] = b[2] + self.0[TURN + 2 * lever + 1] * impulse;
    }

    #[inline(always)]
    fn shove(&self, [a, b]: &mut Sides<T>, normal: T, friction: T) {
        let row = &self.0;
        let (x, y) =
            (normal * row[NORMAL] - friction * row[NORMAL + 1], normal * row[NORMAL + 1] + friction * row[NORMAL]);
        (a[0], a[1]) = (a[0] - x * row[SHARE], a[1] - y * row[SHARE]);
        (b[0], b[1]) = (b[0] + x * row[SHARE + 1], b[1] + y * row[SHARE + 1]);
    }

    /// Gives the sides these impulses, of which the row keeps no count.
    #[inline(always)]
    pub fn apply(&self, sides: &mut Sides<T>, impulses: [T; 4], rolls: bool) {
        self.shove(sides, impulses[0] + impulses[1], impulses[FRICTION]);
        self.twist(sides, 0, impulses[0]);
        self.twist(sides, 1, impulses[1]);
        self.twist(sides, FRICTION, impulses[FRICTION]);
        if rolls {
            self.twist(sides, ROLLING, impulses[ROLLING]);
        }
    }

    /// Brings a lever's speed to zero with an impulse of at most `most`, and returns the change in that.
    #[inline(always)]
    fn resist(&mut self, sides: &mut Sides<T>, lever: usize, speed: T, most: T) -> T {
        let before = self.0[IMPULSE + lever];
        self.0[IMPULSE + lever] = (before - speed * self.0[MASS + lever]).at_most(most).at_least(-most);
        let change = self.0[IMPULSE + lever] - before;
        self.twist(sides, lever, change);
        change
    }

    /// Corrects its impulses, and returns by how much. The two points are solved together, exactly.
    #[inline(always)]
    pub fn solve(&mut self, sides: &mut Sides<T>, rolls: bool) -> [T; 4] {
        let (zero, [speed, other_speed, sliding, _], row) = (T::zeroed(), self.speeds(sides), &mut self.0);
        let (short, other_short, held, other_held) =
            (row[LEAST] - speed, row[LEAST + 1] - other_speed, row[IMPULSE], row[IMPULSE + 1]);
        let guess = (short * row[INVERSE] + other_short * row[INVERSE + 1]).at_least(-held);
        let second = ((other_short - guess * row[COUPLING]) * row[MASS + 1]).at_least(-other_held);
        let first = ((short - second * row[COUPLING]) * row[MASS]).at_least(-held);
        (row[IMPULSE], row[IMPULSE + 1]) = (held + first, other_held + second);
        let (load, coefficient) = (row[IMPULSE] + row[IMPULSE + 1] + row[PRELOAD], row[COEFFICIENT]);
        let before = [sides[0][2], sides[1][2]];
        self.twist(sides, 0, first);
        self.twist(sides, 1, second);
        let mut rolling = zero;
        if rolls {
            rolling = self.resist(sides, ROLLING, self.speeds(sides)[ROLLING], load);
        }
        let arm = |side: usize| self.0[ARM + 2 * FRICTION + side] * (sides[side][2] - before[side]);
        let friction = self.resist(sides, FRICTION, sliding + arm(1) - arm(0), load * coefficient);
        self.shove(sides, first + second, friction);
        [first, second, friction, rolling]
    }
}

impl Row<f64> {
    #[inline(never)]
    pub fn new(touch: &Manifold, sides: [&Mover; 2], centres: [DVec2; 2], wanted: [bool; 2]) -> Self {
        let mut row = Self([0.0; WIDTH]);
        row.lay_out(&Footing::of(touch, sides, centres, wanted));
        row
    }

    pub fn has_friction(&self) -> bool {
        self.0[COEFFICIENT] > 0.0 || self.0[MASS + ROLLING] > 0.0
    }

    pub fn set_coefficient(&mut self, coefficient: f64) {
        self.0[COEFFICIENT] = coefficient;
    }

    /// Its normal, and the way from each side's centre to the point that lies this `share` of the way to its second.
    pub fn bearing(&self, share: f64) -> (DVec2, [DVec2; 2]) {
        let (normal, arm) = (DVec2::new(self.0[NORMAL], self.0[NORMAL + 1]), |lever: usize, side: usize| {
            self.0[ARM + 2 * lever + side]
        });
        let across = |side| arm(0, side) + (arm(1, side) - arm(0, side)) * share;
        (normal, [0, 1].map(|side| normal * arm(FRICTION, side) - normal.perp() * across(side)))
    }

    pub fn frictionless(mut self) -> Self {
        (self.0[COEFFICIENT], self.0[MASS + ROLLING]) = (0.0, 0.0);
        self
    }

    /// Stops using one of its points.
    pub fn drop_point(&mut self, point: usize) {
        (self.0[MASS + point], self.0[INVERSE], self.0[INVERSE + 1]) = (0.0, 0.0, 0.0);
    }

    /// Takes up the impulses that these loads give in so long a time.
    #[inline(always)]
    pub fn load(&mut self, loads: Loads, duration: f64) {
        for (lever, load) in loads.map(f64::from).into_iter().enumerate().take(4) {
            self.0[IMPULSE + lever] = if self.0[MASS + lever] > 0.0 { load * duration } else { 0.0 };
        }
    }
}
