//! Follows the pointers that are down. One makes a gesture; two pinch.

use crate::editor::{pointer::Pointer, state::Editor, tools::gesture::Gesture};

/// Real seconds. A second finger that lands this soon was part of a pinch all along.
#[cfg(feature = "sandbox")]
const PINCH_DELAY: f64 = 0.3;

#[derive(Default)]
pub(crate) struct Pointers {
    /// Two at most.
    down: Vec<Pointer>,
    /// When the first was pressed.
    #[cfg(feature = "sandbox")]
    began: f64,
    pub gesture: Option<Box<dyn Gesture>>,
}

impl Pointers {
    pub fn is_idle(&self) -> bool {
        self.down.is_empty()
    }

    pub fn is_down(&self, id: i32) -> bool {
        self.down.iter().any(|pointer| pointer.id == id)
    }

    pub fn begin(&mut self, pointer: Pointer, gesture: Option<Box<dyn Gesture>>) {
        self.down = vec![pointer];
        #[cfg(feature = "sandbox")]
        {
            self.began = pointer.time;
        }
        self.gesture = gesture;
    }

    /// Turns what the first pointer began into a pinch.
    pub fn join(&mut self, editor: &mut Editor, pointer: Pointer) {
        if self.down.len() == 1 {
            self.drop_gesture(editor);
            #[cfg(feature = "sandbox")]
            if pointer.time - self.began < PINCH_DELAY {
                editor.session.take_back_open_action();
            }
            self.down.push(pointer);
        }
    }

    pub fn drag(&mut self, editor: &mut Editor, pointer: Pointer) {
        let Some(index) = self.down.iter().position(|down| down.id == pointer.id) else { return };
        let before = std::mem::replace(&mut self.down[index], pointer).pixel;
        if let Some(gesture) = &mut self.gesture {
            gesture.drag(editor, pointer);
        } else if self.down.len() == 2 {
            let (other, after) = (self.down[1 - index].pixel, pointer.pixel);
            editor.framing.camera.pan((after - before) / 2.0);
            editor
                .framing
                .zoom(other.distance(after).max(1.0) / other.distance(before).max(1.0), other.midpoint(after));
        }
    }

    pub fn release(&mut self, editor: &mut Editor, pointer: Pointer) {
        if self.is_down(pointer.id)
            && let Some(mut gesture) = self.gesture.take()
        {
            gesture.drag(editor, pointer);
            gesture.release(editor, pointer);
        }
        self.down.retain(|down| down.id != pointer.id);
    }

    /// Ends everything, with nothing more done to the world than letting go of it.
    pub fn cancel(&mut self, editor: &mut Editor) {
        self.drop_gesture(editor);
        self.down.clear();
    }

    fn drop_gesture(&mut self, editor: &mut Editor) {
        if let Some(gesture) = self.gesture.take() {
            gesture.cancel(editor);
        }
    }
}
