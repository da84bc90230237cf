//! Balls that can be steered are drawn as ships.

use glam::{DVec2, dvec2};

use super::{marks::Color, moment::Moment, pen::Pen};

/// The left half of a ship of unit radius that points along x.
const HULL: [DVec2; 3] = [dvec2(1.0, 0.0), dvec2(-0.72, 0.69), dvec2(-0.4, 0.0)];
const FLAME: [DVec2; 3] = [dvec2(-1.4, 0.0), dvec2(-0.4, 0.3), dvec2(-0.4, -0.3)];
const FLAME_COLOR: Color = [0xf2, 0x70, 0x4b, 0xff];
/// The least radius in pixels at which a ship's heading can be seen.
const LEAST_RADIUS: f64 = 6.0;

#[cold]
pub(super) fn hull(moment: Moment, slot: usize, position: DVec2, pen: &mut Pen) {
    let (nose, color) = (nose(moment, slot, pen), moment.color(&moment.world.balls, slot));
    let place = |point: DVec2| position + nose.rotate(point);
    pen.triangle(HULL.map(place), color);
    pen.triangle(HULL.map(|point| place(point.with_y(-point.y))), color);
    // Two smooth edges that meet leave a hairline.
    pen.line(place(HULL[0] * 0.9), place(HULL[2] * 0.9), 1.5, color);
}

pub(crate) fn flames(moment: Moment, pen: &mut Pen) {
    for slot in moment.ships() {
        let nose = nose(moment, slot, pen);
        pen.triangle(FLAME.map(|point| moment.position(slot) + nose.rotate(point)), FLAME_COLOR);
    }
}

/// The way from a ship's centre to its tip.
fn nose(moment: Moment, slot: usize, pen: &Pen) -> DVec2 {
    let (sine, cosine) = libm::sincos(moment.angle(slot));
    dvec2(cosine, sine) * moment.world.balls.radius[slot].max(LEAST_RADIUS / pen.camera.scale)
}
