//! What links, files, stored works and the theme switch ask of the runner.

use wasm_bindgen::prelude::*;

use super::{
    Runner,
    world::{JsWorld, scene_from_js, text_from_js},
};
use crate::{World, stage::parcel::packing::Packing};

/// A work on its way to storage. Like `Runner`, it is the sandbox's own, and may change.
#[wasm_bindgen]
pub struct Parcel(Packing);

#[wasm_bindgen]
impl Parcel {
    /// Of the two scenes of a work in format 1.
    #[wasm_bindgen(js_name = ofFormat1)]
    pub fn of_format_1(start: &JsValue, moment: &JsValue) -> Result<Self, JsError> {
        let (start, moment) = (World::new(scene_from_js(start)?)?, World::new(scene_from_js(moment)?)?);
        Ok(Self(Packing::of_format_1(start, &moment)))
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

#[wasm_bindgen]
impl Runner {
    /// The work and its run as they are now.
    pub fn pack(&self) -> Parcel {
        Parcel(Packing::of(&mut self.frames.stage.borrow_mut().editor))
    }

    /// Takes up the work that this is the text of.
    pub fn unpack(&self, parcel: &JsValue) -> Result<(), JsError> {
        let text = text_from_js(parcel)?;
        Ok(self.frames.change(|stage| stage.unpack(&text))?)
    }

    /// A separate world, as this one would play on from the moment on show.
    pub fn moment(&self) -> JsWorld {
        let session = &self.frames.stage.borrow().editor.session;
        JsWorld::alone(session.continued().unwrap_or_else(|| session.world().clone()))
    }

    /// A separate world, as Reset would leave this one.
    pub fn start(&self) -> JsWorld {
        JsWorld::alone(self.frames.stage.borrow().editor.session.start())
    }

    /// Has the run go on bit for bit as the save of `moment` does.
    #[wasm_bindgen(js_name = matchSave)]
    pub fn match_save(&self) {
        self.frames.change(|stage| {
            stage.let_go();
            stage.editor.session.match_save();
        });
    }

    /// Reads the page's colours again.
    pub fn retheme(&self) {
        self.frames.change(|stage| stage.theme = self.frames.surface.borrow().theme());
    }
}
