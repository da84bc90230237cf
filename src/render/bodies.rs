//! The bodies, at each place where they show. Sizes are in pixels.

use glam::DVec2;

use super::{
    camera::Rect,
    forms,
    marks::{Color, Disc, Theme, mixed},
    moment::Moment,
    pen::Pen,
    sensors,
    tint::Tint,
};
use crate::{
    geometry::{Outline, heading},
    model,
};

/// The darker band inside an outline, which tells a body from another of its colour.
const RIM: f64 = 1.25;
const RIM_SHADE: f64 = 0.24;
/// The least half-width of a body that has room for a rim.
const RIMMED: f64 = 1.5;
/// How far the colour of scenery sinks into the background.
const SUNK: f64 = 0.56;

pub(crate) fn draw(moment: Moment, tint: Tint, theme: &Theme, pen: &mut Pen) {
    let bodies = &moment.world.bodies;
    // What never moves lies behind the rest.
    for layer in [true, false] {
        for slot in bodies.centres.slots_by_id() {
            if layer == (bodies.centres.is_pinned(slot) && !bodies.rigid[slot].is_driven()) {
                body(moment, slot, tint, theme, pen);
            }
        }
    }
}

fn body(moment: Moment, slot: usize, tint: Tint, theme: &Theme, pen: &mut Pen) {
    let (centres, rigid) = (&moment.world.bodies.centres, &moment.world.bodies.rigid[slot]);
    let (form, (center, angle)) = (&*rigid.form, moment.pose(slot));
    let own = centres.color(slot, moment.world.time());
    let mut fill = if centres.is_pinned(slot) { own } else { tint.shown(centres, slot, own) };
    let mut rim = mixed(fill, [0, 0, 0, fill[3]], RIM_SHADE);
    let (is_backed, is_line) = (theme.background[3] == u8::MAX, form.area == 0.0);
    if is_backed && fill[..3] == model::Color::SCENERY.0 {
        (fill, rim) = (
            mixed(fill, theme.background, if is_line { 0.0 } else { SUNK }),
            mixed(fill, theme.background, SUNK / 3.0),
        );
    }
    // Coats and pieces overlap, so a body fades into the background if there is one, and otherwise loses its rim.
    if is_backed && own[3] < u8::MAX {
        let gone = 1.0 - f64::from(own[3]) / 255.0;
        [fill, rim] =
            [fill, rim].map(|[red, green, blue, _]| mixed([red, green, blue, u8::MAX], theme.background, gone));
    }
    let (scale, first) = (pen.camera.scale, &form.pieces[0]);
    let has_rim = !is_line && fill[3] == u8::MAX && (form.pieces.len() > 1 || first.size * scale >= RIMMED);
    let width = if has_rim { (0.25 * centres.radius[slot] * scale).min(RIM) } else { 0.0 };

    let extent =
        if moment.period.wraps() { forms::extent(form, rigid.centre, angle) } else { Rect::between(center, center) };
    for shift in moment.copies(center + extent.center(), extent.size() / 2.0) {
        if !pen.sees(center + shift, centres.radius[slot]) {
            continue;
        }
        let turn = heading(angle);
        let origin = center + shift - turn.rotate(rigid.centre);
        if rigid.sensor {
            let is_lit = cfg!(feature = "sandbox") && moment.world.is_sensing(centres.id[slot]);
            sensors::draw(form, (origin, turn), own, is_lit, pen);
            continue;
        }
        if has_rim {
            pen.coat(form, origin, turn, [0.0, width], rim);
        }
        pen.coat(form, origin, turn, [width; 2], fill);
        if !centres.is_pinned(slot) || centres.spin[slot] != 0.0 {
            for piece in form.pieces.iter().filter(|piece| piece.count == 1) {
                let hub = form.corners[piece.first as usize].point;
                if hub.distance(rigid.centre) < 0.25 * piece.reach {
                    wheel(origin + turn.rotate(hub), turn, piece.outline, piece.round, rim, pen);
                }
            }
        }
    }
}

/// Marks what would look the same at any angle: a disc with spokes, and a ring with studs.
fn wheel(hub: DVec2, mut turn: DVec2, outline: Outline, round: f64, color: Color, pen: &mut Pen) {
    let size = round * pen.camera.scale;
    for _ in 0..3 {
        match outline {
            Outline::Arc { radius, opening: -1.0 } => pen.dot(hub + turn * radius, (0.45 * size).max(2.5), color),
            Outline::Hull if size >= f64::from(Disc::DETAILED_RADIUS) => {
                pen.line(hub, hub + turn * (0.72 * round), (0.12 * size).clamp(RIM, 4.0), color);
            }
            _ => {}
        }
        turn = turn.rotate(DVec2::new(-0.5, 0.75_f64.sqrt()));
    }
}
