//! The bodies, at each place where they show. Sizes are in pixels.

use glam::DVec2;

use super::{
    camera::{Camera, Rect},
    forms,
    marks::{Color, Disc, Theme, mixed},
    moment::Moment,
    pen::Pen,
    picture::{Layer, Picture},
    sensors,
    sprites::{self, Canvas},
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

pub(super) fn draw(moment: Moment, slot: usize, theme: &Theme, layer: Layer, camera: &Camera, picture: &mut Picture) {
    let (centres, rigid) = (&moment.world.bodies.centres, &moment.world.bodies.rigid[slot]);
    let (form, (center, angle)) = (&*rigid.form, moment.pose(slot));
    let (dress, own) = (centres.dress(slot), moment.color(centres, slot));
    if dress.is_some_and(|dress| dress.hidden) {
        return;
    }
    let mut fill = if centres.is_pinned(slot) { own } else { picture.tint.shown(centres, slot, own) };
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
    let (scale, first) = (camera.scale, &form.pieces[0]);
    let has_rim = !is_line && fill[3] == u8::MAX && (form.pieces.len() > 1 || first.size * scale >= RIMMED);
    let width = if has_rim { (0.25 * centres.radius[slot] * scale).min(RIM) } else { 0.0 };

    let extent =
        if moment.period.wraps() { forms::extent(form, rigid.centre, angle) } else { Rect::between(center, center) };
    for shift in moment.copies(center + extent.center(), extent.size() / 2.0) {
        let pen = &mut picture.pen(layer, camera);
        if !pen.sees(center + shift, centres.radius[slot]) {
            continue;
        }
        let turn = heading(angle);
        let origin = center + shift - turn.rotate(rigid.centre);
        match dress {
            Some(dress) if dress.is_pictured() || own[3] == 0 => {}
            _ if rigid.sensor => {
                let is_lit = cfg!(feature = "sandbox") && moment.world.is_sensing(centres.id[slot]);
                sensors::draw(form, (origin, turn), own, is_lit, pen);
            }
            _ => {
                if has_rim {
                    pen.coat(form, origin, turn, [0.0, width], rim);
                }
                pen.coat(form, origin, turn, [width; 2], fill);
                let can_turn = !centres.is_pinned(slot) || centres.spin[slot] != 0.0;
                let needs_spokes = can_turn && dress.is_none_or(|dress| dress.text.is_none());
                for piece in form.pieces.iter().filter(|piece| needs_spokes && piece.count == 1) {
                    let hub = form.corners[piece.first as usize].point;
                    if hub.distance(rigid.centre) < 0.25 * piece.reach {
                        wheel(origin + turn.rotate(hub), turn, piece.outline, piece.round, rim, pen);
                    }
                }
            }
        }
        if let Some(dress) = dress {
            let frame = forms::extent(form, DVec2::ZERO, 0.0);
            let on = Canvas { center: origin + turn.rotate(frame.center()), size: frame.size(), turn, is_round: false };
            let beneath = [fill[0], fill[1], fill[2], own[3]];
            // A sensor is all but clear.
            let ink = (rigid.sensor || own[3] == 0).then_some(theme.ink);
            sprites::draw(dress, on, (beneath, ink), layer, camera, picture);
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
