//! What links, files, autosave and the theme switch ask of the runner.

use wasm_bindgen::prelude::*;

use super::{
    Runner,
    world::{JsWorld, scene_from_js},
};
use crate::World;

#[wasm_bindgen]
impl Runner {
    /// Goes on from the world's own save, bit for bit as whoever opens that will.
    pub fn reload(&self) -> Result<(), JsError> {
        Ok(self.frames.change(|stage| {
            stage.let_go();
            stage.editor.session.reload()
        })?)
    }

    /// A separate world, as Reset would leave this one.
    pub fn start(&self) -> JsWorld {
        JsWorld::alone(self.frames.stage.borrow().start())
    }

    /// Has Reset return to this scene.
    #[wasm_bindgen(js_name = setStart)]
    pub fn set_start(&self, scene: &JsValue) -> Result<(), JsError> {
        let world = World::new(scene_from_js(scene)?)?;
        self.frames.change(|stage| stage.editor.session.amend_start(|start| *start = world));
        Ok(())
    }

    /// Reads the page's colours again.
    pub fn retheme(&self) {
        self.frames.change(|stage| stage.theme = self.frames.surface.borrow().theme());
    }
}
