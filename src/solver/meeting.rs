//! When two neighbours next touch, as their paths stand.

use glam::DVec2;

use super::{drift::Drift, flights::Flight};
use crate::{
    collision::{Other, Shape},
    math::{greater, lesser},
    scene::Collisions,
};

/// An approach slower than this fraction of the balls' speeds is rounding error.
const NOISE: f64 = 1e-13;
/// A ball pressed on something fixed still strikes it at this fraction of a radius deep, so that no load can force it
/// through.
const CORE_DEPTH: f64 = 0.5;

/// The speed of approach that rounding alone could give.
#[inline(always)]
pub(super) fn noise(first: &Flight, second: &Flight) -> f64 {
    NOISE * (first.path.velocity.abs() + second.path.velocity.abs()).element_sum()
}

impl Drift<'_> {
    /// When two neighbours next meet, if they do while their paths hold.
    #[inline(always)]
    pub fn meeting(&self, slot: usize, other: Other, core: bool) -> Option<f64> {
        let own = &self.work.flights[slot];
        let its = other.slot().map_or(own, |second| &self.work.flights[second]);
        let end = if own.is_held() | its.is_held() { self.tick_end } else { self.end };
        let depth = if core { CORE_DEPTH * lesser(own.path.radius, its.path.radius) } else { 0.0 };
        if other.slot().is_some() {
            self.ball_meeting(own, its, depth, end)
        } else {
            self.fixture_meeting(own, other, depth, end)
        }
    }

    /// When paths that begin at `clock` can first meet. A ball that is not yet born has its clock at the end.
    #[inline(always)]
    fn start(&self, clock: f64, end: f64) -> Option<f64> {
        (clock <= self.now || clock < end).then_some(greater(self.now, clock))
    }

    #[inline(always)]
    pub fn ball_meeting(&self, own: &Flight, its: &Flight, depth: f64, end: f64) -> Option<f64> {
        let start = self.start(greater(own.path.clock, its.path.clock), end)?;
        let mut path = own.path.seen_from(&its.path, start);
        path.radius -= depth;
        if self.collisions == Collisions::Merge
            && self.period.shortest(path.position).length_squared() < path.radius * path.radius
        {
            return Some(start);
        }
        Shape::Point(DVec2::ZERO).meeting(&path, end, noise(own, its), self.period)
    }

    #[inline(never)]
    fn fixture_meeting(&self, own: &Flight, other: Other, depth: f64, end: f64) -> Option<f64> {
        let mut path = own.path.at(self.start(own.path.clock, end)?);
        path.radius -= depth;
        self.work.fixtures.shape(other)?.meeting(&path, end, noise(own, own), self.period)
    }
}
