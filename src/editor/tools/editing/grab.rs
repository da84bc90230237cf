//! Carries a ball, moves an emitter, or else drags the view.

use glam::DVec2;

use crate::{
    editor::{
        pointer::Pointer,
        state::Editor,
        tools::{
            carry::Carry,
            gesture::{Gesture, Tool},
            pan::Pan,
        },
    },
    model::Emitter,
    part::{Kind, PartId},
    world::Edit,
};

pub(super) struct GrabTool;

impl Tool for GrabTool {
    fn press(&mut self, editor: &mut Editor, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        let pixel = pointer.pixel;
        Some(match editor.part_under(pointer) {
            Some(PartId { kind: Kind::Emitter, id }) => Box::new(MovingEmitter { id, pixel }),
            Some(PartId { kind: Kind::Ball | Kind::Body, .. }) => {
                Carry::begin(editor, editor.grip_under(pointer)?, pointer)
            }
            _ => Box::new(Pan { pixel }),
        })
    }
}

struct MovingEmitter {
    id: u32,
    pixel: DVec2,
}

impl Gesture for MovingEmitter {
    fn drag(&mut self, editor: &mut Editor, pointer: Pointer) {
        let shift = editor.camera().unproject_offset(pointer.pixel - std::mem::replace(&mut self.pixel, pointer.pixel));
        let emitter = editor.session.world().emitters().find(|emitter| emitter.id == Some(self.id));
        if let Some(old) = emitter.filter(|_| shift != DVec2::ZERO) {
            let moved = Emitter { position: old.position + shift, to: old.to.map(|to| to + shift), ..old };
            editor.edit(Edit::SetEmitter(self.id, moved));
        }
    }
}
