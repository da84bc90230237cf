//! The simple pieces that shapes are cut into.

use glam::DVec2;

use super::{Rectangle, unturned};
use crate::math::{clamp, greater};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Corner {
    pub point: DVec2,
    /// The outward normal of the side that runs on to the next corner, counter-clockwise.
    pub normal: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outline {
    /// The convex hull of its corners: a point, a segment or a polygon.
    Hull,
    /// Round its one corner, whose normal points at the middle of the curve. Its ends are pieces of their own.
    Arc {
        radius: f64,
        /// The cosine of half the angle that it spans: −1 for a whole ring.
        opening: f64,
    },
    /// All that lies behind its one corner's normal.
    HalfPlane,
}

/// An outline that has grown by `round`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Piece {
    pub outline: Outline,
    pub round: f64,
    /// Where its corners lie in a list of them.
    pub first: u32,
    pub count: u32,
    /// The circle that holds it.
    pub centre: DVec2,
    pub reach: f64,
    /// The length by which its tolerances go: about half its width.
    pub size: f64,
    /// The rectangle round that centre which holds its outline: the direction of its width, and half of each side.
    pub axis: DVec2,
    pub half: DVec2,
    /// Whether that is the outline itself.
    pub is_rectangle: bool,
}

/// A piece, with its corners in some frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure<'a> {
    pub outline: Outline,
    pub round: f64,
    pub corners: &'a [Corner],
}

/// A piece of no thickness counts as this fraction of its reach thick.
const THINNEST: f64 = 0.05;

impl Piece {
    /// The hull of `points`, which run counter-clockwise. Its corners are added to `corners`.
    pub fn hull(points: &[DVec2], round: f64, corners: &mut Vec<Corner>) -> Self {
        let (first, count) = (corners.len() as u32, points.len() as u32);
        let (low, high) = points.iter().fold((points[0], points[0]), |(low, high), &p| (low.min(p), high.max(p)));
        let (centre, mut reach, mut width, mut axis) = (low.midpoint(high), 0.0, f64::INFINITY, DVec2::X);
        for (index, &point) in points.iter().enumerate() {
            let normal = -(points[(index + 1) % points.len()] - point).perp().normalize_or(DVec2::Y);
            corners.push(Corner { point, normal });
            reach = greater(reach, point.distance(centre));
            let depth = points.iter().fold(0.0, |deepest, &other| greater(deepest, normal.dot(point - other)));
            (width, axis) = if depth < width { (depth, normal) } else { (width, axis) };
        }
        let size = greater(0.5 * width + round, THINNEST * reach);
        let half = points.iter().fold(DVec2::ZERO, |half, &point| half.max(unturned(axis, point - centre).abs()));
        Self {
            outline: Outline::Hull,
            round,
            first,
            count,
            centre,
            reach: reach + round,
            size,
            axis,
            half,
            is_rectangle: false,
        }
    }

    /// The hull of the origin alone.
    #[inline(always)]
    pub fn disc(round: f64, corners: &mut Vec<Corner>) -> Self {
        let (first, centre, axis) = (corners.len() as u32, DVec2::ZERO, DVec2::NEG_Y);
        corners.push(Corner { point: centre, normal: axis });
        let (outline, half) = (Outline::Hull, DVec2::ZERO);
        Self { outline, round, first, count: 1, centre, reach: round, size: round, axis, half, is_rectangle: false }
    }

    /// An arc round `middle`'s point, which reaches to either side of its normal by the angle of the unit vector `half`.
    pub fn arc(middle: Corner, radius: f64, half: DVec2, round: f64, corners: &mut Vec<Corner>) -> Self {
        let (outline, first) = (Outline::Arc { radius, opening: half.x }, corners.len() as u32);
        corners.push(middle);
        let chord = if half.x > 0.0 { half * radius } else { DVec2::Y * radius };
        let (centre, size) = (middle.point + middle.normal * chord.x, greater(round, THINNEST * radius));
        let (axis, half) = (middle.normal, DVec2::splat(chord.y));
        Self { outline, round, first, count: 1, centre, reach: chord.y + round, size, axis, half, is_rectangle: false }
    }

    /// One that matters only within `reach` of its corner.
    pub fn half_plane(corner: Corner, reach: f64, corners: &mut Vec<Corner>) -> Self {
        let first = corners.len() as u32;
        corners.push(corner);
        Self {
            outline: Outline::HalfPlane,
            round: 0.0,
            first,
            count: 1,
            centre: corner.point,
            reach,
            size: reach,
            axis: DVec2::X,
            half: DVec2::INFINITY,
            is_rectangle: false,
        }
    }

    /// How far its outline is moved by a turn of one radian about its centre.
    #[inline(always)]
    pub fn swing(&self) -> f64 {
        if matches!(self.outline, Outline::Arc { opening: -1.0, .. }) { 0.0 } else { self.reach - self.round }
    }

    /// The rectangle that holds it, in a frame that lies at `origin` with this `turn`.
    #[inline(always)]
    pub fn rectangle(&self, origin: DVec2, turn: DVec2) -> Rectangle {
        Rectangle {
            centre: origin + turn.rotate(self.centre),
            axis: turn.rotate(self.axis),
            half: self.half,
            round: self.round,
        }
    }

    /// The piece, with the corners that the list has for it.
    #[inline(always)]
    pub fn figure<'a>(&self, corners: &'a [Corner]) -> Figure<'a> {
        let corners = &corners[self.first as usize..][..self.count as usize];
        Figure { outline: self.outline, round: self.round, corners }
    }
}

/// How a point stands to a figure's outline.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    /// Negative inside.
    pub distance: f64,
    /// From the outline towards the point.
    pub normal: DVec2,
    /// The outline's radius of curvature there: zero at a corner, infinite on a side, and negative in a hollow.
    pub radius: f64,
}

impl Nearest {
    #[inline(always)]
    pub fn corner(offset: DVec2, otherwise: DVec2) -> Self {
        let distance = offset.length();
        Self { distance, normal: if distance > 0.0 { offset / distance } else { otherwise }, radius: 0.0 }
    }
}

impl Figure<'_> {
    #[inline(always)]
    pub fn after(&self, index: usize) -> usize {
        if index + 1 < self.corners.len() { index + 1 } else { 0 }
    }

    /// How `point` stands to the outline, before that has grown by `round`.
    pub fn nearest(&self, point: DVec2) -> Nearest {
        let Corner { point: origin, normal: facing } = self.corners[0];
        match self.outline {
            Outline::HalfPlane => {
                Nearest { distance: facing.dot(point - origin), normal: facing, radius: f64::INFINITY }
            }
            Outline::Arc { radius, opening } => {
                let Nearest { distance, normal, .. } = Nearest::corner(point - origin, facing);
                if normal.dot(facing) >= opening || opening == -1.0 {
                    let side = if distance < radius { -1.0 } else { 1.0 };
                    return Nearest {
                        distance: (distance - radius) * side,
                        normal: normal * side,
                        radius: radius * side,
                    };
                }
                let across = clamp(1.0 - opening * opening, 0.0, 1.0).sqrt().copysign(facing.perp_dot(normal));
                Nearest::corner(point - origin - facing.rotate(DVec2::new(opening, across)) * radius, normal)
            }
            Outline::Hull if self.corners.len() == 1 => Nearest::corner(point - origin, DVec2::Y),
            Outline::Hull => self.nearest_side(point),
        }
    }

    fn nearest_side(&self, point: DVec2) -> Nearest {
        let (mut distance, mut side) = (f64::NEG_INFINITY, 0);
        for (index, corner) in self.corners.iter().enumerate() {
            let height = corner.normal.dot(point - corner.point);
            if height > distance {
                (distance, side) = (height, index);
            }
        }
        let (Corner { point: start, normal }, end) = (self.corners[side], self.corners[self.after(side)].point);
        match distance >= 0.0 {
            true if (point - start).dot(end - start) < 0.0 => Nearest::corner(point - start, normal),
            true if (point - end).dot(start - end) < 0.0 => Nearest::corner(point - end, normal),
            _ => Nearest { distance, normal, radius: f64::INFINITY },
        }
    }
}
