//! Draws balls in, or drives them off, for as long as it is held.

use glam::DVec2;
use serde::Deserialize;

use crate::{
    editor::{
        pointer::Pointer,
        state::Editor,
        tools::gesture::{Gesture, Tool},
    },
    forces::controls::Brush,
    render::{
        marks::{Theme, faded},
        picture::Picture,
    },
    world::Edit,
};

/// In pixels.
const RADIUS: f64 = 150.0;
/// Pixels a second squared, on top of so many times the world's gravity.
const STRENGTH: f64 = 2500.0;
const OVER_GRAVITY: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum BrushTool {
    #[default]
    Attract,
    Repel,
}

impl Tool for BrushTool {
    fn press(&mut self, _editor: &mut Editor, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        Some(Box::new(Brushing { tool: *self, pixel: pointer.pixel, applied: None }))
    }
}

struct Brushing {
    tool: BrushTool,
    pixel: DVec2,
    /// What the world has been told.
    applied: Option<Brush>,
}

impl Gesture for Brushing {
    fn drag(&mut self, _editor: &mut Editor, pointer: Pointer) {
        self.pixel = pointer.pixel;
    }

    fn hold(&mut self, editor: &mut Editor, _seconds: f64) {
        let (camera, second) = (editor.camera(), editor.second());
        let gravity = editor.session.world().settings.gravity.length();
        let pull = STRENGTH / camera.scale / (second * second) + OVER_GRAVITY * gravity;
        let strength = if self.tool == BrushTool::Attract { pull } else { -pull };
        let brush = Brush { center: camera.unproject(self.pixel), radius: RADIUS / camera.scale, strength };
        if self.applied.replace(brush) != Some(brush) {
            editor.edit(Edit::Brush(Some(brush)));
        }
    }

    fn release(self: Box<Self>, editor: &mut Editor, _pointer: Pointer) {
        self.cancel(editor);
    }

    fn cancel(self: Box<Self>, editor: &mut Editor) {
        if self.applied.is_some() {
            editor.edit(Edit::Brush(None));
        }
    }

    fn draw(&self, editor: &Editor, theme: &Theme, picture: &mut Picture) {
        let camera = editor.camera();
        let (mut pen, center) = (picture.pen_over(&camera), camera.unproject(self.pixel));
        pen.dot(center, RADIUS, faded(theme.accent, 0.08));
        pen.ring(center, RADIUS, 1.5, faded(theme.accent, 0.6));
    }
}
