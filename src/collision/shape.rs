//! Where and when a ball touches a fixed shape. Another ball is a point, in that ball's own frame.
//!
//! Every shape is convex, so it lies behind the line that touches it nearest to the ball. The ball cannot meet the
//! shape before it reaches that line, and that time is a quadratic's root. Repeating from there closes in on the first
//! touch from below, as fast as Newton's method does (conservative advancement: Mirtich, 1996).

use glam::DVec2;

use super::{Circle, Path};
use crate::{math::greater, space::Period};

/// A gap below this fraction of the radius is a touch.
pub(crate) const TOUCHING: f64 = 1e-10;
/// Only a path that skims a curved surface needs more than a few.
const MOST_ADVANCES: usize = 24;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    Point(DVec2),
    Segment(DVec2, DVec2),
    /// Every point `p` with `p · normal ≥ offset`.
    HalfPlane {
        normal: DVec2,
        offset: f64,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    /// From the ball towards the shape.
    pub normal: DVec2,
    /// Negative for an overlap.
    pub gap: f64,
    /// The curvature of a path that keeps this gap: zero along a flat side.
    pub bend: f64,
}

impl Touch {
    /// With the point at `offset` from the ball's centre.
    #[inline(always)]
    pub fn with_point(offset: DVec2, radius: f64) -> Self {
        let distance = offset.length();
        if distance > 0.0 {
            let bend = 1.0 / distance;
            Self { normal: offset * bend, gap: distance - radius, bend }
        } else {
            Self { normal: DVec2::NEG_Y, gap: -radius, bend: 0.0 }
        }
    }

    /// How fast the speed of approach grows: what presses the two together, less what it takes to follow the bend.
    pub fn pressing(&self, velocity: DVec2, acceleration: DVec2) -> f64 {
        let sliding = velocity.perp_dot(self.normal);
        acceleration.dot(self.normal) - self.bend * sliding * sliding
    }
}

impl Shape {
    /// The left, right, bottom or top edge of a box with these corners.
    #[inline]
    pub fn edge(side: usize, [min, max]: [DVec2; 2]) -> Self {
        let (normal, offset) =
            [(DVec2::NEG_X, -min.x), (DVec2::X, max.x), (DVec2::NEG_Y, -min.y), (DVec2::Y, max.y)][side];
        Self::HalfPlane { normal, offset }
    }

    #[inline]
    pub fn touch(&self, centre: DVec2, radius: f64) -> Touch {
        let to_point = |point: DVec2| Touch::with_point(point - centre, radius);
        match *self {
            Self::Point(point) => to_point(point),
            Self::HalfPlane { normal, offset } => {
                Touch { normal, gap: offset - centre.dot(normal) - radius, bend: 0.0 }
            }
            Self::Segment(from, to) => {
                let (along, offset) = (to - from, centre - from);
                let progress = offset.dot(along);
                if progress <= 0.0 {
                    to_point(from)
                } else if progress >= along.length_squared() {
                    to_point(to)
                } else {
                    let side = along.perp() / along.length();
                    let height = offset.dot(side);
                    Touch { normal: if height < 0.0 { side } else { -side }, gap: height.abs() - radius, bend: 0.0 }
                }
            }
        }
    }

    /// Whether it is a segment that may reach into `circle`, or into its copies across wrapping edges.
    #[inline(always)]
    pub fn may_reach(&self, circle: Circle, period: Period) -> bool {
        let Self::Segment(from, to) = *self else { return false };
        let (half, offset) = ((to - from) * 0.5, period.shortest(circle.centre - (from + to) * 0.5));
        let aside = offset.perp_dot(half);
        let in_box = (offset.abs() - half.abs()).cmple(DVec2::splat(circle.radius)).all();
        // Across a seam, the nearest copy need not be the one that touches the line.
        in_box & ((aside * aside <= circle.radius * circle.radius * half.length_squared()) | period.wraps())
    }

    /// The copy of `centre`, across wrapping edges, that is nearest to the shape.
    #[inline]
    pub fn nearest_copy(&self, centre: DVec2, period: Period) -> DVec2 {
        match self.enclosure() {
            Some((middle, _)) if period.wraps() => centre - period.laps(centre - middle),
            _ => centre,
        }
    }

    /// The middle, and how far the shape runs from it along each axis.
    #[inline]
    fn enclosure(&self) -> Option<(DVec2, DVec2)> {
        match *self {
            Self::Point(point) => Some((point, DVec2::ZERO)),
            Self::Segment(from, to) => Some(((from + to) * 0.5, (to - from).abs() * 0.5)),
            Self::HalfPlane { .. } => None,
        }
    }

    /// The first time up to `end` at which `path` touches the shape, and is either approaching it faster than `noise`
    /// or being pressed into it.
    #[inline(always)]
    pub fn time_of_impact(&self, path: &Path, end: f64, noise: f64, period: Period) -> Option<f64> {
        let Some((middle, half)) = self.enclosure().filter(|_| period.wraps()) else {
            return self.impact_in_place(path, end, noise);
        };
        let laps = period.laps(path.position - middle);
        let path = Path { position: path.position - laps, ..*path };
        let clearance = period.0 - (path.position - middle).abs() - half - (path.radius + path.travel(end));
        let more = period.0.cmpgt(DVec2::ZERO) & clearance.cmple(DVec2::ZERO);
        if more.any() {
            self.impact_with_any_copy(&path, end, noise, DVec2::select(more, period.0, DVec2::ZERO))
        } else {
            self.impact_in_place(&path, end, noise)
        }
    }

    /// Also tries the copies of `path` that lie `period` to either side.
    fn impact_with_any_copy(&self, path: &Path, end: f64, noise: f64, period: DVec2) -> Option<f64> {
        let copies = |size: f64| if size > 0.0 { -1..2 } else { 0..1 };
        let mut first = None;
        for column in copies(period.x) {
            for row in copies(period.y) {
                let position = path.position + period * DVec2::new(column.into(), row.into());
                first = self.impact_in_place(&Path { position, ..*path }, first.unwrap_or(end), noise).or(first);
            }
        }
        first
    }

    #[inline(always)]
    fn impact_in_place(&self, path: &Path, end: f64, noise: f64) -> Option<f64> {
        match *self {
            Self::Point(point) if path.acceleration == DVec2::ZERO => straight_impact(point, path, end, noise),
            Self::Point(point) if path.keeps_clear_of(point, end) => None,
            _ => self.advance(path, end, noise),
        }
    }

    fn advance(&self, path: &Path, end: f64, noise: f64) -> Option<f64> {
        let touching = TOUCHING * path.radius;
        let mut time = path.clock;
        for _ in 0..MOST_ADVANCES {
            let touch = self.touch(path.position_at(time), path.radius);
            let velocity = path.velocity_at(time);
            let approach = velocity.dot(touch.normal);
            if touch.gap <= touching {
                let pressing = touch.pressing(velocity, path.acceleration);
                if approach > noise || (pressing > 0.0 && approach * approach <= 2.0 * pressing * touching) {
                    return Some(time);
                }
            }
            // A ball that is leaving an overlap meets the shape again when it is back as deep.
            time += time_to_cover(greater(touch.gap, touching), approach, path.acceleration.dot(touch.normal))?;
            if time > end {
                return None;
            }
        }
        Some(time).filter(|time| time.is_finite())
    }
}

#[inline(always)]
fn straight_impact(point: DVec2, path: &Path, end: f64, noise: f64) -> Option<f64> {
    let offset = point - path.position;
    let closing = offset.dot(path.velocity);
    // The discriminant in this form keeps its digits when the point is many radii away.
    let miss = offset.perp_dot(path.velocity);
    let discriminant = path.velocity.length_squared() * path.radius * path.radius - miss * miss;
    let excess = greater(offset.length_squared() - path.radius * path.radius, 0.0);
    let time = path.clock + excess / (closing + discriminant.abs().sqrt());
    ((closing > noise * path.radius) & (discriminant > 0.0) & (time <= end)).then_some(time)
}

/// When `speed·t + acceleration·t²/2` first reaches `distance`, by whichever form of the root does not cancel.
#[inline]
pub(crate) fn time_to_cover(distance: f64, speed: f64, acceleration: f64) -> Option<f64> {
    let discriminant = speed * speed + 2.0 * acceleration * distance;
    if speed > 0.0 && discriminant >= 0.0 {
        Some(2.0 * distance / (speed + discriminant.sqrt()))
    } else {
        (acceleration > 0.0).then(|| (discriminant.sqrt() - speed) / acceleration)
    }
}
