//! Removes whatever its stroke touches. A stroke that begins on a hinge, a weld or a slider removes only those.

use glam::DVec2;

use crate::{
    editor::{
        pointer::Pointer,
        state::Editor,
        tools::gesture::{Gesture, Tool},
    },
    part::PartId,
    render::{marks::Theme, picture::Picture},
};

/// In pixels.
const RADIUS: f64 = 10.0;

pub(super) struct EraserTool;

impl Tool for EraserTool {
    fn press(&mut self, editor: &mut Editor, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        let is_unjoining = !editor.joints_along([pointer.pixel; 2], RADIUS, false).is_empty();
        let mut erasing = Erasing { pixel: pointer.pixel, has_begun: !pointer.coarse, is_unjoining };
        erasing.drag(editor, pointer);
        Some(Box::new(erasing))
    }
}

struct Erasing {
    pixel: DVec2,
    /// A finger may be the first of a pinch, so it erases only once it has moved off or lifted.
    has_begun: bool,
    is_unjoining: bool,
}

impl Erasing {
    fn sweep_to(&mut self, editor: &mut Editor, pixel: DVec2) {
        let stroke = [std::mem::replace(&mut self.pixel, pixel), pixel];
        let touched = if self.is_unjoining {
            editor.joints_along(stroke, RADIUS, false)
        } else {
            editor.parts_along(stroke, RADIUS)
        };
        for removal in touched.into_iter().filter_map(PartId::removal) {
            editor.edit(removal);
        }
    }
}

impl Gesture for Erasing {
    fn drag(&mut self, editor: &mut Editor, pointer: Pointer) {
        self.has_begun |= pointer.has_left(self.pixel);
        if self.has_begun {
            self.sweep_to(editor, pointer.pixel);
        }
    }

    fn hold(&mut self, editor: &mut Editor, _seconds: f64) {
        if self.has_begun {
            self.sweep_to(editor, self.pixel);
        }
    }

    fn release(mut self: Box<Self>, editor: &mut Editor, pointer: Pointer) {
        self.sweep_to(editor, pointer.pixel);
    }

    fn draw(&self, editor: &Editor, theme: &Theme, picture: &mut Picture) {
        let camera = editor.camera();
        picture.pen_over(&camera).ring(camera.unproject(self.pixel), RADIUS, 1.5, theme.accent);
    }
}
