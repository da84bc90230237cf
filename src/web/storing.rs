//! What stored works ask of the runner.

use wasm_bindgen::prelude::*;

use super::{
    Runner,
    world::{text_from_js, world_from_js},
};
use crate::{balls::Row, stage::parcel::packing::Packing};

/// In bytes: what a `Reserve` takes at a time, and in all.
const BLOCK: usize = 2_000_000;
const MOST_RESERVED: usize = 100_000_000;

/// A work on its way to storage. Like `Runner`, it is the sandbox's own, and may change.
#[wasm_bindgen]
pub struct Parcel(Packing);

#[wasm_bindgen]
impl Parcel {
    /// Of the two scenes of a work in format 1.
    #[wasm_bindgen(js_name = ofFormat1)]
    pub fn of_format_1(start: &JsValue, moment: &JsValue) -> Result<Self, JsError> {
        Ok(Self(Packing::of_format_1(world_from_js(start)?, world_from_js(moment)?)))
    }

    /// A scene to draw as its picture.
    pub fn sketch(&self) -> String {
        self.0.sketch.clone()
    }

    /// The next piece of its text, which takes a few milliseconds at most.
    pub fn piece(&mut self) -> Option<String> {
        self.0.next()
    }
}

/// Memory that is taken a little at a time and then freed, for copies of a large world to use. The first touch of new
/// memory costs several times as much as the copying does, which would hold up a frame.
#[wasm_bindgen]
pub struct Reserve {
    taken: Vec<Vec<u8>>,
    blocks: usize,
}

#[wasm_bindgen]
impl Reserve {
    /// Takes a little more, and returns whether it has all.
    pub fn fill(&mut self) -> bool {
        self.taken.push(vec![1; BLOCK]);
        self.taken.len() >= self.blocks
    }
}

#[wasm_bindgen]
impl Runner {
    /// For the copies that an edit and a `pack` make: of the run for undo, of the start, and of the moment.
    pub fn reserve(&self) -> Reserve {
        let bytes = 3 * self.frames.stage.borrow().editor.session.world().count() * size_of::<Row>();
        Reserve { taken: Vec::new(), blocks: bytes.min(MOST_RESERVED) / BLOCK }
    }

    /// The work and its run as they are now.
    pub fn pack(&self) -> Parcel {
        Parcel(Packing::of(&mut self.frames.stage.borrow_mut().editor))
    }

    /// Takes up the work that this is the text of.
    pub fn unpack(&self, parcel: &JsValue) -> Result<(), JsError> {
        let text = text_from_js(parcel)?;
        Ok(self.frames.change(|stage| stage.unpack(&text))?)
    }
}
