//! The grid, the ruler, the protractor and the photogates, as they are drawn. Sizes are in pixels.

use glam::{DVec2, dvec2};

use crate::{
    geometry::heading,
    render::{
        marks::{Color, faded},
        pen::Pen,
    },
};

/// The degrees between a protractor's ticks. Every third is longer.
const TICK: f64 = 5.0;
/// The length of each dash of a gate's beam.
const DASH: f64 = 5.0;
const MOST_DASHES: f64 = 200.0;

pub(super) fn grid(step: f64, color: Color, pen: &mut Pen) {
    let camera = *pen.camera;
    let half = camera.size / (2.0 * camera.scale);
    let (min, max) = (camera.center - half, camera.center + half);
    let first = (min / step).ceil();
    for line in (0..=(2.0 * half.max_element() / step) as u32).map(f64::from) {
        let at = (first + line) * step;
        pen.line(dvec2(at.x, min.y), dvec2(at.x, max.y), 1.0, color);
        pen.line(dvec2(min.x, at.y), dvec2(max.x, at.y), 1.0, color);
    }
}

/// A line with a tick at every `step` from its first end, and a longer one at every fifth.
pub(super) fn ruler([from, to]: [DVec2; 2], step: f64, color: Color, pen: &mut Pen) {
    let along = (to - from).normalize_or_zero();
    pen.line(from, to, 2.0, color);
    // Zoomed far in, only the ticks near the screen are worth making.
    let (middle, reach) = ((pen.camera.center - from).dot(along), pen.camera.size.length() / pen.camera.scale);
    let (first, last) = (((middle - reach) / step).max(0.0), from.distance(to).min(middle + reach) / step);
    for tick in (first as u32..=last as u32).take((2.0 * reach / step) as usize) {
        let (at, length) = (from + along * (f64::from(tick) * step), if tick.is_multiple_of(5) { 10.0 } else { 5.0 });
        pen.line(at, at + along.perp() * (length / pen.camera.scale), 1.0, color);
    }
}

/// Two arms, and a scale of degrees from the first to the second.
pub(super) fn protractor([first, corner, second]: [DVec2; 3], color: Color, pen: &mut Pen) {
    let [from, to] = [first - corner, second - corner];
    pen.line(corner, first, 2.0, color);
    pen.line(corner, second, 2.0, color);
    let (angle, radius) = (libm::atan2(from.perp_dot(to), from.dot(to)), 0.8 * from.length().min(to.length()));
    for tick in 1..=(angle.abs().to_degrees() / TICK) as u32 {
        let way = from.normalize_or_zero().rotate(heading((f64::from(tick) * TICK).to_radians().copysign(angle)));
        let length = if tick.is_multiple_of(3) { 10.0 } else { 5.0 } / pen.camera.scale;
        pen.line(corner + way * radius, corner + way * (radius - length).max(0.0), 1.0, color);
    }
}

/// A dashed beam between two posts.
pub(super) fn gate([from, to]: [DVec2; 2], color: Color, pen: &mut Pen) {
    let dashes = (from.distance(to) * pen.camera.scale / (2.0 * DASH)).round().clamp(1.0, MOST_DASHES);
    for dash in (0..dashes as u32).map(f64::from) {
        let [start, end] = [0.25, 0.75].map(|share| from.lerp(to, (dash + share) / dashes));
        pen.line(start, end, 1.5, faded(color, 0.8));
    }
    pen.dot(from, 3.5, color);
    pen.dot(to, 3.5, color);
}
