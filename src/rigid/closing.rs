//! How a gap changes as its two sides move.

use glam::DVec2;

use super::motion::{Motion, Speed};
use crate::geometry::{Manifold, Point};

/// How fast a gap closes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Closing {
    pub speed: f64,
    /// How fast that speed grows.
    pub pressing: f64,
}

#[inline(always)]
pub(super) fn approach(normal: DVec2, at: DVec2, [a, b]: &[Motion; 2]) -> f64 {
    normal.dot(a.speed.at(at - a.pose.position) - b.speed.at(at - b.pose.position))
}

impl Closing {
    pub fn at(touch: &Manifold, point: &Point, motions: &[Motion; 2]) -> Self {
        let [a, b] = motions;
        let gain = a.gain.at(point.at - a.pose.position) - b.gain.at(point.at - b.pose.position);
        let curving = curving(touch, point, [a.pose.position, b.pose.position], [a.speed, b.speed]);
        Self { speed: approach(touch.normal, point.at, motions), pressing: touch.normal.dot(gain) - curving }
    }
}

/// How fast a gap's rate of opening grows with no force at all, because the two turn or slide round a curve.
pub(super) fn curving(touch: &Manifold, point: &Point, centres: [DVec2; 2], speeds: [Speed; 2]) -> f64 {
    // Seen from the flat side, if there is one.
    let first = usize::from(touch.radii[1] == f64::INFINITY);
    let (normal, [a, b]) = (if first == 0 { touch.normal } else { -touch.normal }, [first, 1 - first]);
    let (tangent, hub) = (normal.perp(), point.at + normal * touch.radii[b]);
    let (velocity, whirl) =
        (speeds[b].at(hub - centres[b]), speeds[b].spin * speeds[b].spin * normal.dot(hub - centres[b]));
    let Speed { linear, spin } = speeds[a];
    if touch.radii[a] == f64::INFINITY {
        return spin * (2.0 * tangent.dot(velocity - linear) - spin * normal.dot(hub - centres[a])) - whirl;
    }
    let distance = touch.radii[a] + touch.radii[b] + point.gap;
    let arm = hub - normal * distance - centres[a];
    let sliding = tangent.dot(velocity - speeds[a].at(arm));
    spin * spin * normal.dot(arm) - whirl + if distance != 0.0 { sliding * sliding / distance } else { 0.0 }
}
