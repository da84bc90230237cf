//! Carries a ball or a body, moves a wall or an emitter, or else drags the view.

use glam::DVec2;

use crate::{
    editor::{
        pointer::Pointer,
        selection::motion::Motion,
        state::Editor,
        tools::{
            carry::Carry,
            gesture::{Gesture, Tool},
            pan::Pan,
        },
    },
    part::{Kind, PartId},
};

pub(super) struct GrabTool;

impl Tool for GrabTool {
    fn press(&mut self, editor: &mut Editor, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        let pixel = pointer.pixel;
        Some(match (editor.part_under(pointer), editor.grip_under(pointer)) {
            (Some(id), _) if matches!(id.kind, Kind::Emitter | Kind::Wall) => {
                Box::new(Moving { id, pixel, has_begun: false })
            }
            (_, Some(grip)) => Carry::begin(editor, grip, pointer),
            _ => Box::new(Pan { pixel }),
        })
    }
}

struct Moving {
    id: PartId,
    pixel: DVec2,
    /// A click only chooses the part.
    has_begun: bool,
}

impl Gesture for Moving {
    fn drag(&mut self, editor: &mut Editor, pointer: Pointer) {
        self.has_begun |= pointer.has_left(self.pixel);
        let part = self.id.read(&editor.session.world());
        if let Some(part) = part.filter(|_| self.has_begun && pointer.pixel != self.pixel) {
            let shift =
                editor.camera().unproject_offset(pointer.pixel - std::mem::replace(&mut self.pixel, pointer.pixel));
            editor.sweep(Motion::shifting(shift).part(part).replacement(self.id.id));
        }
    }
}
