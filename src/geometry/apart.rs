//! How far apart two outlines are, for what only asks and never pushes: sensors, and reports of contacts.

use glam::DVec2;

use super::{Corner, Figure, MOST_CORNERS, Outline, Piece, heading};
use crate::{
    math::{greater, lesser},
    tuning::fields::ARC_CHORDS,
};

/// A piece as it lies in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Laid {
    outline: Outline,
    round: f64,
    count: usize,
    corners: [Corner; MOST_CORNERS],
}

impl Laid {
    /// A piece that has these `corners` in a frame at `origin`, which is turned by the unit vector `turn`.
    pub fn new(piece: &Piece, corners: &[Corner], origin: DVec2, turn: DVec2) -> Self {
        let given = piece.figure(corners).corners;
        let mut laid = Self { outline: piece.outline, count: given.len(), ..Self::disc(origin, piece.round) };
        for (laid, corner) in laid.corners.iter_mut().zip(given) {
            *laid = Corner { point: origin + turn.rotate(corner.point), normal: turn.rotate(corner.normal) };
        }
        laid
    }

    pub fn disc(centre: DVec2, radius: f64) -> Self {
        Self {
            outline: Outline::Hull,
            round: radius,
            count: 1,
            corners: [Corner { point: centre, normal: DVec2::Y }; _],
        }
    }

    pub fn segment(from: DVec2, to: DVec2, round: f64) -> Self {
        let (mut laid, normal) = (Self::disc(from, round), -(to - from).perp().normalize_or_zero());
        (laid.corners[0].normal, laid.corners[1]) = (normal, Corner { point: to, normal: -normal });
        Self { count: 1 + usize::from(from != to), ..laid }
    }

    /// An upright one, which may be as thin as a segment or a point.
    pub fn rectangle(min: DVec2, max: DVec2) -> Self {
        let mut laid = Self::segment(min, max, 0.0);
        if min.cmplt(max).all() {
            let (points, mut normal) = ([min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)], DVec2::NEG_X);
            for (corner, point) in laid.corners.iter_mut().zip(points) {
                normal = normal.perp();
                *corner = Corner { point, normal };
            }
            laid.count = points.len();
        }
        laid
    }

    /// All that lies behind the corner's normal.
    pub fn half_plane(corner: Corner) -> Self {
        Self { outline: Outline::HalfPlane, round: 0.0, count: 1, corners: [corner; _] }
    }

    pub fn figure(&self) -> Figure<'_> {
        Figure { outline: self.outline, round: self.round, corners: &self.corners[..self.count] }
    }

    fn is_disc(&self) -> bool {
        self.outline == Outline::Hull && self.count == 1
    }

    /// The distance between two that are not both half-planes. For two that overlap it is negative, and no more than it takes to
    /// part them.
    pub fn gap(&self, other: &Self) -> f64 {
        let (own, its) = (self.figure(), other.figure());
        let between = match (own.outline, its.outline) {
            _ if other.is_disc() => own.nearest(its.corners[0].point).distance,
            (Outline::Arc { radius, opening }, _) if !self.is_disc() => {
                let Corner { point: centre, normal } = own.corners[0];
                let half = libm::atan2(greater(1.0 - opening * opening, 0.0).sqrt(), opening);
                let end = |end: usize| {
                    centre + normal.rotate(heading(half * (2.0 * end as f64 / ARC_CHORDS as f64 - 1.0))) * radius
                };
                let chords =
                    (0..ARC_CHORDS).map(|chord| other.gap(&Self::segment(end(chord), end(chord + 1), self.round)));
                return chords.fold(f64::INFINITY, lesser);
            }
            (_, Outline::Arc { .. }) => return other.gap(self),
            _ if self.is_disc() => return other.gap(self),
            (_, Outline::HalfPlane) => widest_strip(its, own),
            (Outline::HalfPlane, _) => widest_strip(own, its),
            _ => {
                let width = greater(widest_strip(own, its), widest_strip(its, own));
                if width < 0.0 { width } else { lesser(nearest_corner(own, its), nearest_corner(its, own)) }
            }
        };
        between - own.round - its.round
    }
}

/// How far `other` lies beyond the side of `hull` that it is furthest beyond.
fn widest_strip(hull: Figure, other: Figure) -> f64 {
    let height = |side: &Corner| {
        other.corners.iter().map(|corner| side.normal.dot(corner.point - side.point)).fold(f64::INFINITY, lesser)
    };
    hull.corners.iter().map(height).fold(f64::NEG_INFINITY, greater)
}

fn nearest_corner(hull: Figure, other: Figure) -> f64 {
    other.corners.iter().map(|corner| hull.nearest(corner.point).distance).fold(f64::INFINITY, lesser)
}
