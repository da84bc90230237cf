//! Draws a sensor's beam from end to end. A click gives an upright one.

use glam::DVec2;

use super::snapped_way;
use crate::{
    editor::{
        figure::angle_of,
        pointer::Pointer,
        state::Editor,
        tools::gesture::{Gesture, Tool},
    },
    geometry::{Form, heading},
    model::{Body, Color, Shape},
    render::{marks::Theme, picture::Picture, sensors},
    world::Edit,
};

/// In pixels.
const USUAL_LENGTH: f64 = 120.0;

pub(crate) struct SensorTool;

impl Tool for SensorTool {
    fn press(&mut self, _editor: &mut Editor, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        Some(Box::new(Beaming { start: pointer.pixel, drag: None }))
    }
}

/// In pixels.
struct Beaming {
    start: DVec2,
    drag: Option<DVec2>,
}

impl Beaming {
    fn body(&self, editor: &Editor) -> Body {
        let (camera, first) = (editor.camera(), editor.camera().unproject(self.start));
        let run = self.drag.map_or(DVec2::Y * (USUAL_LENGTH / camera.scale), |drag| camera.unproject_offset(drag));
        let (way, half) = (snapped_way(editor, run), editor.snapped_length(run.length()) / 2.0);
        let middle = if self.drag.is_some() { first + way * half } else { first };
        let beam = Shape { segment: vec![DVec2::NEG_X * half, DVec2::X * half], ..Shape::default() };
        Body { angle: angle_of(way), pinned: true, sensor: true, ..Body::new(middle, vec![beam]) }
    }
}

impl Gesture for Beaming {
    fn drag(&mut self, _editor: &mut Editor, pointer: Pointer) {
        self.drag = pointer.has_left(self.start).then(|| pointer.pixel - self.start);
    }

    fn release(self: Box<Self>, editor: &mut Editor, _pointer: Pointer) {
        editor.place(Edit::AddBody(self.body(editor)));
    }

    fn draw(&self, editor: &Editor, _theme: &Theme, picture: &mut Picture) {
        let (Body { shapes, position, angle, .. }, [red, green, blue]) = (self.body(editor), Color::SCENERY.0);
        if let Ok(form) = Form::new(shapes) {
            let (frame, camera) = ((position, heading(angle)), editor.camera());
            sensors::draw(&form, frame, [red, green, blue, u8::MAX], false, &mut picture.pen_over(&camera));
        }
    }
}
