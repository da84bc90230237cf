//! What links, files and the theme switch ask of the runner.

use wasm_bindgen::prelude::*;

use super::{Runner, world::JsWorld};

#[wasm_bindgen]
impl Runner {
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
