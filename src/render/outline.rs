//! The line round a body's shapes, for previews and for what is selected.

use glam::DVec2;

use super::{forms::arc_ends, marks::Color, pen::Pen};
use crate::{
    bodies::Frame,
    geometry::{Form, Outline, heading},
};

/// In pixels: how far outside a stretch of outline to look for another piece that buries it.
const PROBE: f64 = 0.25;
/// A curve is buried or not by stretches, which are halved this many times.
const HALVINGS: u32 = 3;

struct Tracer<'a, 'b> {
    pen: &'a mut Pen<'b>,
    form: &'a Form,
    origin: DVec2,
    turn: DVec2,
    width: f64,
    color: Color,
}

impl Pen<'_> {
    /// Draws a line of `width` pixels round `form`, which lies in `frame`, and none where it is cut into pieces.
    pub fn outline_form(&mut self, form: &Form, frame: Frame, width: f64, color: Color) {
        let mut tracer = Tracer { pen: self, form, origin: frame.origin, turn: heading(frame.angle), width, color };
        for piece in &form.pieces {
            let (figure, round) = (piece.figure(&form.corners), piece.round);
            let first = figure.corners[0];
            match (piece.outline, figure.corners.len()) {
                (Outline::Arc { radius, opening }, _) => {
                    let ends = arc_ends(first.normal, opening);
                    tracer.curve(first.point, radius + round, 1.0, ends, HALVINGS);
                    if round > 0.0 && round < radius {
                        tracer.curve(first.point, radius - round, -1.0, ends, HALVINGS);
                    }
                }
                (_, 1) => tracer.curve(first.point, round, 1.0, arc_ends(DVec2::X, -1.0), HALVINGS),
                _ => {
                    for (index, corner) in figure.corners.iter().enumerate() {
                        let (next, outward) = (figure.corners[figure.after(index)], corner.normal * round);
                        tracer.side(corner.point + outward, next.point + outward, corner.normal);
                        if let Some(ends) = bisected(corner.normal, next.normal).filter(|_| round > 0.0) {
                            tracer.curve(next.point, round, 1.0, ends, 1);
                        }
                    }
                }
            }
        }
    }
}

fn bisected(from: DVec2, to: DVec2) -> Option<[DVec2; 3]> {
    Some([from, (from - to).perp().try_normalize()?, to])
}

impl Tracer<'_, '_> {
    fn place(&self, point: DVec2) -> DVec2 {
        self.origin + self.turn.rotate(point)
    }

    fn is_buried(&self, point: DVec2, outward: DVec2) -> bool {
        self.form.pieces.len() > 1 && self.form.distance(point + outward * (PROBE / self.pen.camera.scale)) < 0.0
    }

    fn side(&mut self, from: DVec2, to: DVec2, outward: DVec2) {
        if ![0.5, 0.1, 0.9].into_iter().all(|share| self.is_buried(from.lerp(to, share), outward)) {
            self.pen.line(self.place(from), self.place(to), self.width, self.color);
        }
    }

    /// `side` is −1 for the inside of a curve.
    fn curve(&mut self, center: DVec2, radius: f64, side: f64, ends: [DVec2; 3], halvings: u32) {
        if halvings > 0 {
            for half in [bisected(ends[0], ends[1]), bisected(ends[1], ends[2])].into_iter().flatten() {
                self.curve(center, radius, side, half, halvings - 1);
            }
        } else if !self.is_buried(center + ends[1] * radius, ends[1] * side) {
            self.pen.arc(self.place(center), radius, ends.map(|end| self.turn.rotate(end)), self.width, self.color);
        }
    }
}
