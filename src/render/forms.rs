//! Draws a body's shapes. Sizes are in pixels.

use glam::DVec2;

use super::{
    camera::Rect,
    marks::{Color, Shape},
    pen::Pen,
};
#[cfg(feature = "sandbox")]
use crate::bodies::Frame;
use crate::geometry::{Form, Outline, Piece, heading};

/// Two smooth edges that meet leave a hairline, so pieces that share a side each reach this far over it.
const LAP: f64 = 0.55;
/// Half the width of a segment or an arc of no thickness, which is that of a wall.
const THINNEST: f64 = 1.25;
/// The least half-width of anything solid, so that it does not fall between pixels.
const SLIGHTEST: f64 = 0.5;
/// How far a curve may stray from the lines that stand for it.
const FLATNESS: f64 = 0.08;
/// A polygon that reaches further than this is cut down to the screen, so that `f32` holds it.
const LARGEST_REACH: f64 = 1e4;

impl Pen<'_> {
    /// Fills `form`, which lies in `frame`. Where pieces overlap, a colour that is not opaque shows twice.
    #[cfg(feature = "sandbox")]
    pub fn fill_form(&mut self, form: &Form, frame: Frame, color: Color) {
        self.coat(form, frame.origin, heading(frame.angle), [0.0; 2], color);
    }

    /// Fills `form` to `depth` inside its outline, as one of several coats of which the last is `deepest` inside.
    ///
    /// A form of several pieces cannot shrink, since they would part. Its outline moves out instead.
    pub(super) fn coat(&mut self, form: &Form, origin: DVec2, turn: DVec2, [depth, deepest]: [f64; 2], color: Color) {
        let scale = self.camera.scale;
        let place = |point: DVec2| origin + turn.rotate(point);
        for piece in &form.pieces {
            let (corners, round) = (piece.figure(&form.corners).corners, piece.round * scale);
            if !self.sees(place(piece.centre), piece.reach) {
                continue;
            }
            let least = match corners.len() {
                1 if piece.outline == Outline::Hull && piece.round > 0.0 => SLIGHTEST + deepest,
                1 | 2 => THINNEST,
                _ if form.pieces.len() > 1 => LAP + deepest,
                _ => 0.0,
            };
            let (reach, first) = (round.max(least) - depth, place(corners[0].point));
            match (piece.outline, corners) {
                (Outline::Arc { radius, opening: -1.0 }, _) => self.ring(first, radius * scale, 2.0 * reach, color),
                (Outline::Arc { radius, opening }, _) => {
                    let ends = arc_ends(turn.rotate(corners[0].normal), opening);
                    self.arc(first, radius, ends, 2.0 * reach, color);
                }
                (_, [_]) => self.dot(first, reach, color),
                (_, [_, end]) => self.line(first, place(end.point), 2.0 * reach, color),
                _ => self.polygon(form, piece, &place, reach, color),
            }
        }
    }

    /// Whether any of a circle of the world may show.
    #[inline]
    pub(super) fn sees(&self, center: DVec2, radius: f64) -> bool {
        let (camera, margin) = (self.camera, radius * self.camera.scale + 8.0);
        ((center - camera.center).abs() * camera.scale).cmplt(camera.size / 2.0 + margin).all()
    }

    /// A curve through three directions from `center`, of which each is at most half a turn on from the one before.
    pub fn arc(&mut self, center: DVec2, radius: f64, [from, middle, to]: [DVec2; 3], width: f64, color: Color) {
        for [from, to] in [[from, middle], [middle, to]] {
            let ends = [center + from * radius, center + to * radius];
            if !self.sees(ends[0].midpoint(ends[1]), ends[0].distance(ends[1]) + width / self.camera.scale) {
                continue;
            }
            let sag = radius * self.camera.scale * from.distance_squared(to) / 8.0;
            match (from - to).perp().try_normalize().filter(|_| sag > FLATNESS) {
                Some(between) => self.arc(center, radius, [from, between, to], width, color),
                None => self.line(ends[0], ends[1], width, color),
            }
        }
    }

    /// A convex piece that has grown by `reach`, or shrunk if that is negative, as a fan of quads.
    fn polygon(&mut self, form: &Form, piece: &Piece, place: &dyn Fn(DVec2) -> DVec2, reach: f64, color: Color) {
        let (corners, camera) = (piece.figure(&form.corners).corners, self.camera);
        let is_large = piece.reach * camera.scale > LARGEST_REACH;
        let sliver = if piece.size * camera.scale < SLIGHTEST { SLIGHTEST } else { 0.0 };
        let grown = reach.max(if corners.len() > 4 || is_large { LAP } else { sliver });
        let inset = ((grown - reach - sliver).max(0.0) / camera.scale).min(piece.size / 2.0);

        let (mut points, mut count) = ([DVec2::ZERO; MOST_POINTS], corners.len().min(MOST_POINTS));
        let mut before = corners[corners.len() - 1].normal;
        for (point, corner) in points.iter_mut().zip(corners) {
            let mitre = (before + corner.normal) / (1.0 + before.dot(corner.normal)).max(0.1);
            (*point, before) = (camera.project(place(corner.point - mitre * inset)), corner.normal);
        }
        if is_large {
            for outward in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
                count = cut(&mut points, count, outward, outward.dot(camera.size).max(0.0) + grown + 2.0);
            }
        }
        for second in (1..count.saturating_sub(1)).step_by(2) {
            let corners = [0, second, second + 1, (second + 2).min(count - 1)].map(|index| points[index].as_vec2());
            self.add(Shape::Quad { corners, reach: grown as f32 }, color);
        }
    }
}

/// The box round `form`, when its point `centre` is at the origin and it has turned by `angle`.
pub(crate) fn extent(form: &Form, centre: DVec2, angle: f64) -> Rect {
    let (turn, mut all) = (heading(angle), Rect { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY });
    for piece in &form.pieces {
        let mut hold = |point: DVec2| all = all.union(Rect::around(point, DVec2::splat(2.0 * piece.round)));
        for corner in piece.figure(&form.corners).corners {
            let point = turn.rotate(corner.point - centre);
            let Outline::Arc { radius, opening } = piece.outline else {
                hold(point);
                continue;
            };
            for way in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
                if opening == -1.0 || way.dot(turn.rotate(corner.normal)) >= opening {
                    hold(point + way * radius);
                }
            }
        }
    }
    all
}

/// Room for the corners of a piece, and for one more from each side of the screen.
const MOST_POINTS: usize = 20;

/// Keeps what of a convex polygon lies no further than `limit` along `outward`, and returns its count of corners.
#[cold]
fn cut(points: &mut [DVec2; MOST_POINTS], count: usize, outward: DVec2, limit: f64) -> usize {
    let (whole, mut kept) = (*points, 0);
    for index in 0..count {
        let (from, to) = (whole[index], whole[(index + 1) % count]);
        let (above, next) = (from.dot(outward) - limit, to.dot(outward) - limit);
        let crossing = ((above < 0.0) != (next < 0.0)).then(|| from.lerp(to, above / (above - next)));
        for point in [(above < 0.0).then_some(from), crossing].into_iter().flatten() {
            points[kept] = point;
            kept = (kept + 1).min(MOST_POINTS - 1);
        }
    }
    kept
}

/// The directions of an arc's start, its `middle` and its end.
pub(super) fn arc_ends(middle: DVec2, opening: f64) -> [DVec2; 3] {
    let across = (1.0 - opening * opening).max(0.0).sqrt();
    [middle.rotate(DVec2::new(opening, -across)), middle, middle.rotate(DVec2::new(opening, across))]
}
