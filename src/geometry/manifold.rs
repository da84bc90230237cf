//! Where two pieces touch, or come nearest.

use glam::DVec2;

use super::{Corner, Figure, Outline, hulls::of_hulls, piece::Nearest};
use crate::{
    math::{greater, lesser},
    tuning::rigid::ARC_DEPTH,
};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Point {
    /// On the surface of the side that is not flat.
    pub at: DVec2,
    /// Negative for an overlap.
    pub gap: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Manifold {
    /// From the first piece towards the second.
    pub normal: DVec2,
    /// In the order of `normal.perp()`.
    pub points: [Point; 2],
    /// Zero where the two could only graze each other.
    pub count: usize,
    /// The width of a strip across `normal` that lies between the two.
    pub gap: f64,
    /// Each side's radius of curvature: zero at a sharp corner, infinite on a flat, and negative in a hollow.
    pub radii: [f64; 2],
}

impl Manifold {
    #[inline(always)]
    pub fn points(&self) -> &[Point] {
        &self.points[..self.count.min(2)]
    }

    /// Of a disc with the figure whose outline, grown by `round`, is `nearest` to its centre.
    #[inline(always)]
    pub(super) fn with_disc(nearest: Nearest, round: f64, centre: DVec2, radius: f64) -> Self {
        let Nearest { distance, normal, .. } = nearest;
        let point = Point { at: centre - normal * radius, gap: distance - round - radius };
        Self { normal, points: [point; 2], count: 1, gap: point.gap, radii: [nearest.radius + round, radius] }
    }

    #[inline(always)]
    pub(super) fn flipped(self) -> Self {
        let (points, radii) = ([self.points[1], self.points[0]], [self.radii[1], self.radii[0]]);
        Self { normal: -self.normal, points, radii, ..self }
    }

    /// Where a curve is missing, the two are looked at again when they have moved a little.
    fn unless(self, is_missing: bool, size: f64) -> Self {
        let is_missing = is_missing || self.gap < -ARC_DEPTH * size;
        if is_missing { Self { count: 0, gap: greater(self.gap, ARC_DEPTH * size), ..self } } else { self }
    }

    /// How `a` stands to `b`, where `size` is that of the thinner. A hull can touch an arc in many places, so each of
    /// its corners is a `feature` of its own, and its sides are the last.
    #[inline(always)]
    pub fn of(a: Figure, b: Figure, feature: usize, size: f64) -> Self {
        match (a.outline, b.outline) {
            (Outline::Hull, Outline::Hull) if a.corners.len() > 1 && b.corners.len() > 1 => of_hulls(a, b, size),
            _ if b.rank() > a.rank() => of_unlike(b, a, feature, size).flipped(),
            _ => of_unlike(a, b, feature, size),
        }
    }
}

impl Figure<'_> {
    /// Half-planes come before arcs, larger arcs before smaller ones, and discs last.
    fn rank(&self) -> f64 {
        match self.outline {
            Outline::HalfPlane => f64::INFINITY,
            Outline::Arc { radius, .. } => radius,
            Outline::Hull => -1.0 / self.corners.len() as f64,
        }
    }

    /// Whether the curve of an arc lies in this direction from its centre.
    fn spans(&self, direction: DVec2) -> bool {
        !matches!(self.outline, Outline::Arc { opening, .. } if opening > -1.0 && direction.dot(self.corners[0].normal) < opening)
    }

    /// The ends of the side that most nearly faces `normal`, in the order of `normal.perp()`.
    #[inline(always)]
    pub(super) fn side_against(&self, normal: DVec2) -> [DVec2; 2] {
        let mut best = (0, f64::INFINITY);
        for (index, corner) in self.corners.iter().enumerate() {
            let facing = corner.normal.dot(normal);
            best = (if facing < best.1 { index } else { best.0 }, lesser(facing, best.1));
        }
        [self.corners[self.after(best.0)].point, self.corners[best.0].point]
    }
}

/// `a` has the higher rank.
#[inline(never)]
fn of_unlike(a: Figure, b: Figure, feature: usize, size: f64) -> Manifold {
    let (Corner { point: origin, normal }, centre) = (a.corners[0], b.corners[0].point);
    match (a.outline, b.outline) {
        (_, Outline::Arc { radius, .. }) => {
            let whole = if let Outline::Arc { radius, .. } = a.outline {
                Outline::Arc { radius, opening: -1.0 }
            } else {
                a.outline
            };
            let touch =
                Manifold::with_disc(Figure { outline: whole, ..a }.nearest(centre), a.round, centre, radius + b.round);
            let is_missing = !b.spans(-touch.normal) || !a.spans(touch.normal * touch.radii[0].signum());
            // Nothing can pass through an edge, so a ring that is deep in one still counts.
            if a.outline == Outline::HalfPlane && !is_missing { touch } else { touch.unless(is_missing, size) }
        }
        _ if b.corners.len() == 1 => Manifold::with_disc(a.nearest(centre), a.round, centre, b.round),
        (Outline::Arc { radius, .. }, _) => of_arc_and_hull(a, radius, b, feature, size),
        _ => {
            let point = |end: DVec2| Point { at: end - normal * b.round, gap: normal.dot(end - origin) - b.round };
            let points = b.side_against(normal).map(point);
            Manifold {
                normal,
                points,
                count: 2,
                gap: lesser(points[0].gap, points[1].gap),
                radii: [f64::INFINITY, b.round],
            }
        }
    }
}

fn of_arc_and_hull(arc: Figure, radius: f64, hull: Figure, feature: usize, size: f64) -> Manifold {
    let centre = arc.corners[0].point;
    let to_hull = hull.nearest(centre);
    let Some(&Corner { point, .. }) = hull.corners.get(feature) else {
        let touch = Manifold::with_disc(to_hull, hull.round, centre, radius + arc.round).flipped();
        return touch.unless(!arc.spans(touch.normal) || to_hull.radius == 0.0, size);
    };
    let mut nearest = arc.nearest(point);
    // A curve has no thickness, so a corner that has just gone through is told by where the rest of its hull is.
    let inward = hull.corners.iter().fold(0.0, |sum, corner| sum + nearest.normal.dot(corner.point - point));
    let is_clear_outside = nearest.radius > 0.0 && to_hull.distance > radius - ARC_DEPTH * size;
    if inward < 0.0 && nearest.radius != 0.0 && nearest.distance < ARC_DEPTH * size && !is_clear_outside {
        nearest = Nearest { distance: -nearest.distance, normal: -nearest.normal, radius: -nearest.radius };
    }
    Manifold::with_disc(nearest, arc.round, point, hull.round)
}
