//! Marks that show the builder of a scene its emitters and its pins. Sizes are in pixels.

use std::f64::consts::PI;

use glam::{DVec2, dvec2};

use super::{
    marks::{Color, Disc, faded},
    moment::Moment,
    pen::Pen,
};
use crate::model::Emitter;

pub(crate) const EMITTER_RADIUS: f64 = 8.0;
const WIDTH: f64 = 1.5;
const ARROW: f64 = 7.0;
const PIN_RADIUS: f64 = 2.5;

pub(crate) fn emitter(emitter: &Emitter, color: Color, pen: &mut Pen) {
    let Emitter { position, to, size, ref ball, .. } = *emitter;
    pen.ring(position, EMITTER_RADIUS, WIDTH, color);
    pen.dot(position, WIDTH, color);
    if let Some(to) = to {
        pen.line(position, to, WIDTH, faded(color, 0.4));
    }
    if size != DVec2::ZERO {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(x, y)| position + size * dvec2(x, y));
        (0..4).for_each(|side| pen.line(corners[side], corners[(side + 1) % 4], WIDTH, faded(color, 0.4)));
    }
    let (sine, cosine) = libm::sincos(ball.direction.low.midpoint(ball.direction.high));
    let aimed_speed = if ball.direction.high - ball.direction.low <= PI { ball.speed.high } else { 0.0 };
    if let Some(heading) = (ball.velocity + dvec2(cosine, sine) * aimed_speed).try_normalize() {
        let pixel = heading / pen.camera.scale;
        arrowhead(position + pixel * (EMITTER_RADIUS + 2.0 * WIDTH), pixel * ARROW, color, pen);
    }
}

/// Puts a pinhead on each pinned ball that has room for one.
pub(crate) fn pinheads(moment: Moment, color: Color, pen: &mut Pen) {
    let balls = &moment.world.balls;
    for slot in (0..balls.len()).filter(|&slot| balls.is_pinned(slot)) {
        match balls.radius[slot] * pen.camera.scale {
            radius if radius < f64::from(Disc::DETAILED_RADIUS) => {}
            // Its middle has the sign of its charge.
            radius if balls.extras(slot).charge != 0.0 => pen.ring(balls.position[slot], 0.76 * radius, WIDTH, color),
            _ => pen.dot(balls.position[slot], PIN_RADIUS, color),
        }
    }
}

/// A triangle that stands on `base` and ends at `base + along`.
pub(crate) fn arrowhead(base: DVec2, along: DVec2, color: Color, pen: &mut Pen) {
    let side = along.perp() * 0.6;
    pen.triangle([base + along, base + side, base - side], color);
}
