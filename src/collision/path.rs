//! A ball's flight between two impacts.

use glam::DVec2;
use wide::f64x2;

use super::TOUCHING;
use crate::math::{paired, sums, unpaired};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Circle {
    pub centre: DVec2,
    pub radius: f64,
}

/// A parabola. Each has its own clock, so a ball that meets nothing is not touched while others collide.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Path {
    pub position: DVec2,
    pub velocity: DVec2,
    pub acceleration: DVec2,
    /// The time at which `position` and `velocity` hold.
    pub clock: f64,
    pub radius: f64,
}

impl Path {
    #[inline(always)]
    pub fn position_at(&self, time: f64) -> DVec2 {
        let elapsed = time - self.clock;
        unpaired(
            paired(self.position) + (paired(self.velocity) + paired(self.acceleration) * (0.5 * elapsed)) * elapsed,
        )
    }

    #[inline(always)]
    pub fn velocity_at(&self, time: f64) -> DVec2 {
        unpaired(paired(self.velocity) + paired(self.acceleration) * (time - self.clock))
    }

    /// The same parabola, told from `time` on.
    #[inline(always)]
    pub fn at(&self, time: f64) -> Self {
        Self { position: self.position_at(time), velocity: self.velocity_at(time), clock: time, ..*self }
    }

    /// This path as `other` sees it, from `time` on, with the radius at which the two touch.
    #[inline(always)]
    pub fn seen_from(&self, other: &Self, time: f64) -> Self {
        self.at(time).less(&other.at(time))
    }

    /// The same, for two paths with one clock.
    #[inline(always)]
    fn less(&self, other: &Self) -> Self {
        Self {
            position: unpaired(paired(self.position) - paired(other.position)),
            velocity: unpaired(paired(self.velocity) - paired(other.velocity)),
            acceleration: unpaired(paired(self.acceleration) - paired(other.acceleration)),
            clock: self.clock,
            radius: self.radius + other.radius,
        }
    }

    /// A bound on how far the centre moves until `end`.
    #[inline(always)]
    pub fn travel(&self, end: f64) -> f64 {
        let duration = end - self.clock;
        (self.velocity.abs() + self.acceleration.abs() * (0.5 * duration)).element_sum() * duration
    }

    /// A quick test that is true only if the ball does not touch `point` until `end`.
    #[inline(always)]
    pub fn keeps_clear_of(&self, point: DVec2, end: f64) -> bool {
        let (offset, duration) = (paired(point) - paired(self.position), end - self.clock);
        // Only the motion towards the point can close the gap; both terms are scaled by the distance.
        let towards = sums(offset * paired(self.velocity), offset * paired(self.acceleration)).fast_max(f64x2::ZERO);
        let closing = towards * f64x2::from([duration, 0.5 * duration * duration]);
        let [squared, closing] = sums(offset * offset, closing).to_array();
        let left = squared - closing;
        let radius = self.radius * (1.0 + 2.0 * TOUCHING);
        (left > 0.0) & (left * left > squared * radius * radius)
    }

    /// A quick test that is true only if the two do not touch until `end`. It gives up on paths with different clocks,
    /// and on balls that could get further apart than `near`.
    #[inline(always)]
    pub fn plainly_misses(&self, other: &Self, end: f64, near: f64) -> bool {
        let path = self.less(other);
        let misses = (self.clock == other.clock) & path.keeps_clear_of(DVec2::ZERO, end);
        if near == f64::INFINITY {
            return misses;
        }
        misses & (path.position.abs().element_sum() + path.travel(end) + path.radius < near)
    }

    /// A circle that holds the whole ball from its clock until `end`.
    #[inline(always)]
    pub fn swept_bound(&self, end: f64) -> Circle {
        let duration = end - self.clock;
        let acceleration = paired(self.acceleration);
        let half_chord = (paired(self.velocity) + acceleration * (0.5 * duration)) * (0.5 * duration);
        // A parabola strays from its chord by at most a·t²/8.
        let bulge = acceleration.abs() * (0.125 * duration * duration);
        let [squared, bulge] = sums(half_chord * half_chord, bulge).to_array();
        // Rounding must not hide a neighbour that just touches.
        let radius = self.radius * (1.0 + 4.0 * TOUCHING);
        Circle { centre: unpaired(paired(self.position) + half_chord), radius: radius + bulge + squared.sqrt() }
    }
}
