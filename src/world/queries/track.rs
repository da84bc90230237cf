//! A thing's way through a span, from where it began, where it was jolted, and where it ended.
//!
//! Between two such knots it is the cubic that has their places and velocities. That is exact for a parabola, and for any
//! other smooth motion it is off by the fourth power of the span.

use glam::DVec3;

use super::party::Place;
use crate::{math::greater, rigid::Speed};

/// Each vector has a place or a velocity, and then an angle or a spin.
#[derive(Clone, Copy, Debug)]
pub(super) struct Knot {
    pub time: f64,
    pub pose: DVec3,
    pub before: DVec3,
    pub after: DVec3,
}

pub(super) fn vector(Speed { linear, spin }: Speed) -> DVec3 {
    linear.extend(spin)
}

/// At least two knots, in order of time.
#[derive(Clone, Copy)]
pub(super) struct Track<'a>(pub &'a [Knot]);

impl Track<'_> {
    pub fn start(self) -> f64 {
        self.0[0].time
    }

    /// The time of the first knot after `time`.
    pub fn next_knot(self, time: f64) -> f64 {
        self.0.get(self.0.partition_point(|knot| knot.time <= time)).map_or(f64::INFINITY, |knot| knot.time)
    }

    pub fn at(self, time: f64) -> Place {
        let next = self.0.partition_point(|knot| knot.time <= time);
        let pose = match (self.0[next.saturating_sub(1)], self.0.get(next).filter(|_| next > 0)) {
            (from, Some(to)) => {
                let (length, elapsed) = (to.time - from.time, time - from.time);
                let (share, mean) = (elapsed / length, (to.pose - from.pose) / length);
                let bend = (mean - from.after) + (from.after + to.before - 2.0 * mean) * (share - 1.0);
                from.pose + (from.after + bend * share) * elapsed
            }
            (end, None) => end.pose,
        };
        (pose.truncate(), pose.z)
    }

    /// A bound on the speed of every point within `reach` of the centre.
    pub fn fastest(self, reach: f64) -> f64 {
        self.0.windows(2).filter(|ends| ends[1].time > ends[0].time).fold(0.0, |fastest, ends| {
            // The control points of the velocity, as a Bézier curve.
            let (first, last) = (ends[0].after, ends[1].before);
            let middle = (ends[1].pose - ends[0].pose) * (3.0 / (ends[1].time - ends[0].time)) - first - last;
            let speeds = [first, middle, last].map(|speed| speed.truncate().length() + speed.z.abs() * reach);
            speeds.into_iter().fold(fastest, greater)
        })
    }
}
