//! How much of a shape lies in an upright rectangle.
//!
//! An outline whose every point has been moved to the nearest point of the rectangle encloses just the part that the two
//! share. So the outline is cut where it crosses the lines of the rectangle's sides, and its pieces are summed by Green's
//! theorem. Curves are exact. Shapes that overlap, and the hollow corners of a round polygon, count as they do for the mass.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::{Form, heading};
use crate::{math::greater, model::Shape};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Immersion {
    pub area: f64,
    /// The area times its centroid.
    pub moment: DVec2,
}

impl Immersion {
    /// Of a disc at the origin. `tank` has the rectangle's corners, which may be infinite.
    pub fn of_disc(radius: f64, tank: [DVec2; 2]) -> Self {
        if holds(tank, radius) {
            return Self { area: PI * (radius * radius), moment: DVec2::ZERO };
        }
        let mut outline = Outline::new(tank, radius);
        outline.curve(DVec2::ZERO, radius, 0.0, TAU);
        outline.finish()
    }

    /// Of a form that has its point `centre` at the origin, is turned by the unit vector `turn`, and lies within `reach`.
    pub fn of_form(form: &Form, centre: DVec2, turn: DVec2, reach: f64, tank: [DVec2; 2]) -> Self {
        if holds(tank, reach) {
            return Self { area: form.area, moment: turn.rotate(form.centroid - centre) * form.area };
        }
        let mut outline = Outline::new(tank, reach);
        for shape in &form.shapes {
            let own = if shape.angle == 0.0 { turn } else { turn.rotate(heading(shape.angle)) };
            outline.shape(shape, turn.rotate(shape.at - centre), own);
        }
        outline.finish()
    }
}

fn holds([min, max]: [DVec2; 2], reach: f64) -> bool {
    min.max(-max).max_element() <= -reach
}

fn angle_of(way: DVec2) -> f64 {
    libm::atan2(way.y, way.x)
}

struct Outline {
    tank: [DVec2; 2],
    sum: Immersion,
}

impl Outline {
    fn new([min, max]: [DVec2; 2], reach: f64) -> Self {
        // Sums about the origin keep their digits only if the sides are near.
        let far = DVec2::splat(2.0 * reach);
        Self { tank: [min.max(-far), max.min(far)], sum: Immersion::default() }
    }

    fn finish(self) -> Immersion {
        if self.sum.area > 0.0 { self.sum } else { Immersion::default() }
    }

    fn within(&self, point: DVec2) -> DVec2 {
        point.max(self.tank[0]).min(self.tank[1])
    }

    /// A straight piece that crosses no side's line.
    fn chord(&mut self, from: DVec2, to: DVec2) {
        let (from, to) = (self.within(from), self.within(to));
        let area = 0.5 * from.perp_dot(to);
        self.sum.area += area;
        self.sum.moment += (from + to) * (area / 3.0);
    }

    fn line(&mut self, from: DVec2, to: DVec2) {
        let cuts = self.tank.map(|corner| ((corner - from) / (to - from)).to_array());
        each_piece(cuts.as_flattened(), |first, last| self.chord(from.lerp(to, first), from.lerp(to, last)));
    }

    /// From the angle `from`, counter-clockwise by `span`, or the other way if that is negative.
    fn curve(&mut self, centre: DVec2, radius: f64, from: f64, span: f64) {
        if radius == 0.0 || span == 0.0 {
            return;
        }
        let mut cuts = [f64::NAN; 8];
        for (side, cuts) in cuts.chunks_mut(2).enumerate() {
            let (axis, cosine) = (side % 2, (self.tank[side / 2] - centre)[side % 2] / radius);
            if cosine.abs() <= 1.0 {
                let opening = angle_of(DVec2::new(cosine, (1.0 - cosine * cosine).sqrt()));
                for (cut, sign) in cuts.iter_mut().zip([-1.0, 1.0]) {
                    let laps = (0.5 * PI * axis as f64 + sign * opening - from) * span.signum() / TAU;
                    *cut = (laps - laps.floor()) * TAU / span.abs();
                }
            }
        }
        each_piece(&cuts, |first, last| {
            let (middle, half) = (heading(from + 0.5 * (first + last) * span), 0.5 * (last - first) * span);
            let (turn, top) = (heading(half), centre + middle * radius);
            let end = |sign: f64| centre + middle.rotate(turn * DVec2::new(1.0, sign)) * radius;
            self.chord(end(-1.0), end(1.0));
            if self.within(top) == top {
                let area = radius * radius * (half - turn.x * turn.y);
                let height = radius * turn.y;
                self.sum.area += area;
                self.sum.moment += centre * area + middle * (2.0 / 3.0 * height * height * height);
            }
        });
    }

    /// A shape whose own origin is `at`, and which is turned by the unit vector `turn`.
    fn shape(&mut self, shape: &Shape, at: DVec2, turn: DVec2) {
        let round = shape.round + shape.circle.unwrap_or(0.0);
        if let Some(radius) = shape.arc {
            let (from, span) = (shape.from.unwrap_or(0.0), shape.to.map_or(TAU, |to| to - shape.from.unwrap_or(0.0)));
            let span = if span >= TAU { TAU } else { span - TAU * (span / TAU).ceil() + TAU };
            return self.band(at, radius, round, angle_of(turn) + from, span);
        }
        let rectangle = shape
            .rectangle
            .map(|size| [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|sign| size * DVec2::from(sign)));
        let given = rectangle
            .as_ref()
            .map_or(if shape.polygon.is_empty() { &shape.segment[..] } else { &shape.polygon[..] }, |corners| {
                &corners[..]
            });
        let count = given.len();
        let area: f64 = (1..count).map(|index| (given[index - 1] - given[0]).perp_dot(given[index] - given[0])).sum();
        let corner =
            |index: usize| at + turn.rotate(given[if area < 0.0 { count - 1 - index % count } else { index % count }]);
        let sides = (0..count).map(|index| [corner(index), corner(index + 1)]).filter(|[from, to]| from != to);
        let Some([from, to]) = sides.clone().next_back() else {
            return self.curve(if count > 0 { corner(0) } else { at }, round, 0.0, TAU);
        };
        let mut before = -(to - from).perp().normalize();
        for [from, to] in sides.filter(|_| count > 2 || round > 0.0) {
            let normal = -(to - from).perp().normalize();
            if round > 0.0 {
                let span =
                    if count == 2 { PI } else { angle_of(DVec2::new(before.dot(normal), before.perp_dot(normal))) };
                self.curve(from, round, angle_of(before), span);
            }
            self.line(from + normal * round, to + normal * round);
            before = normal;
        }
    }

    /// An arc that has grown by `round`.
    fn band(&mut self, centre: DVec2, radius: f64, round: f64, from: f64, span: f64) {
        if round == 0.0 {
            return;
        }
        let inner = greater(radius - round, 0.0);
        self.curve(centre, radius + round, from, span);
        self.curve(centre, inner, from + span, -span);
        for (angle, is_last) in [(from, false), (from + span, true)].into_iter().filter(|_| span < TAU) {
            let (outward, start) = (heading(angle), if is_last { angle } else { angle + PI });
            self.curve(centre + outward * radius, round, start, PI);
            let ends = [radius - round, inner].map(|distance| centre + outward * distance);
            self.line(ends[usize::from(!is_last)], ends[usize::from(is_last)]);
        }
    }
}

/// Visits the stretches into which those of the `cuts` that lie between 0 and 1 divide that range.
fn each_piece(cuts: &[f64], mut visit: impl FnMut(f64, f64)) {
    let mut first = 0.0;
    while first < 1.0 {
        let last = cuts.iter().fold(1.0, |next, &cut| if cut > first && cut < next { cut } else { next });
        visit(std::mem::replace(&mut first, last), last);
    }
}
