//! Gives a thing a constant force, the way that it is dragged. A click takes that away.

use glam::DVec2;

use super::snapped_way;
use crate::{
    editor::{
        motor::tidy,
        pointer::Pointer,
        state::Editor,
        tools::gesture::{Gesture, Tool},
    },
    model::{Ball, Body, SceneError, Thing},
    part::{Part, PartId},
    render::{marks::Theme, moment::Moment, picture::Picture, pushes},
};

/// A drag of so many pixels gives a force of the thing's weight.
const WEIGHT: f64 = 100.0;

pub(crate) struct ForceTool;

impl Tool for ForceTool {
    fn press(&mut self, editor: &mut Editor, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        let thing = editor.grip_under(pointer).map(|(thing, _)| thing);
        Some(Box::new(Pushing { thing, start: pointer.pixel, drag: None }))
    }
}

/// In pixels.
struct Pushing {
    thing: Option<Thing>,
    start: DVec2,
    drag: Option<DVec2>,
}

impl Gesture for Pushing {
    fn drag(&mut self, _editor: &mut Editor, pointer: Pointer) {
        self.drag = pointer.has_left(self.start).then(|| pointer.pixel - self.start);
    }

    fn release(self: Box<Self>, editor: &mut Editor, _pointer: Pointer) {
        let Some(thing) = self.thing else {
            editor.refusal = Some(SceneError::new("", "A force needs a ball or a shape. Begin the drag on one."));
            return;
        };
        let (id, mass) = (PartId::from(thing), editor.session.world().mass_of(thing).map_or(0.0, |(mass, _)| mass));
        let force = self.drag.map_or(DVec2::ZERO, |drag| {
            let size = tidy(mass * editor.usual_acceleration() * drag.length() / WEIGHT);
            snapped_way(editor, editor.camera().unproject_offset(drag)) * size
        });
        let pushed = match id.read(&editor.session.world()) {
            Some(Part::Ball(ball)) if ball.force != force => Part::Ball(Ball { force, ..ball }),
            Some(Part::Body(body)) if body.force != force => Part::Body(Body { force, ..body }),
            _ => return,
        };
        editor.place(pushed.replacement(id.id));
    }

    fn draw(&self, editor: &Editor, theme: &Theme, picture: &mut Picture) {
        let (world, camera) = (editor.session.world(), editor.camera());
        let center = self.thing.and_then(|thing| Moment::new(&world, editor.clock.blend()).center(thing));
        if let Some((center, run)) = center.zip(self.drag.map(|drag| camera.unproject_offset(drag))) {
            let tip = center + snapped_way(editor, run) * run.length();
            pushes::arrow(center, tip, theme.ink, &mut picture.pen_over(&camera));
        }
    }
}
