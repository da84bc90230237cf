//! Dragging the view.

use glam::DVec2;

use super::gesture::Gesture;
use crate::editor::{pointer::Pointer, state::Editor};

pub(crate) struct Pan {
    pub pixel: DVec2,
}

impl Gesture for Pan {
    fn drag(&mut self, editor: &mut Editor, pointer: Pointer) {
        if pointer.pixel != self.pixel {
            editor.framing.pan(pointer.pixel - std::mem::replace(&mut self.pixel, pointer.pixel));
        }
    }
}
