//! Shows which part a tool means.

use crate::{
    editor::{figure, state::Editor},
    model::Thing,
    part::{Kind, PartId},
    render::{marks::Color, moment::Moment, pen::Pen},
};

/// Of the ring round a part that is one point, in pixels.
const RING: f64 = 11.0;

/// Draws a line of `width` pixels round a thing, and over anything else one wide enough to cover a wall.
pub(super) fn outline(editor: &Editor, id: PartId, width: f64, color: Color, pen: &mut Pen) {
    let world = editor.session.world();
    let moment = Moment::new(&world, editor.clock.blend());
    match id.thing().and_then(|thing| Some((thing, moment.frame(thing)?))) {
        Some((Thing::Ball(id), frame)) => {
            let radius = world.balls.slot(id).map_or(0.0, |slot| world.balls.radius[slot]);
            pen.ring(frame.origin, radius * pen.camera.scale, width, color);
        }
        Some((Thing::Body(id), frame)) => {
            let forms = world.bodies.centres.slot(id).map(|slot| &world.bodies.rigid[slot].form);
            forms.into_iter().for_each(|form| pen.outline_form(form, frame, width, color));
        }
        None => figure::of(id, &world).into_iter().for_each(|line| match line[..] {
            [point] => pen.ring(point, RING, width, color),
            _ if id.kind == Kind::Region => figure::draw(&line, 0.5 * width, color, pen),
            _ => figure::draw(&line, 2.0 * width, color, pen),
        }),
    }
}
