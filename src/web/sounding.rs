//! The notes that lib/sound.ts plays.

use wasm_bindgen::prelude::*;

use super::Runner;

#[wasm_bindgen]
impl Runner {
    /// Whether impacts are to make notes.
    pub fn hear(&self, is_on: bool) {
        self.frames.stage.borrow_mut().ear.is_open = is_on;
    }

    /// The time, pitch, gain, ring and pan of each note since the last call.
    #[wasm_bindgen(js_name = takeNotes)]
    pub fn take_notes(&self) -> Vec<f64> {
        let notes = self.frames.stage.borrow_mut().ear.take();
        notes.iter().flat_map(|note| [note.time, note.pitch, note.gain, note.ring, note.pan]).collect()
    }
}
