//! Dragging the view.

use glam::DVec2;

use super::{Bench, Gesture, Pointer};

pub(crate) struct Pan {
    pub pixel: DVec2,
}

impl Gesture for Pan {
    fn drag(&mut self, bench: &mut Bench, pointer: Pointer) {
        if pointer.pixel != self.pixel {
            bench.framing.pan(pointer.pixel - std::mem::replace(&mut self.pixel, pointer.pixel));
        }
    }
}
