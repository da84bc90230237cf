//! What links, files and the theme switch ask of the runner.

use wasm_bindgen::prelude::*;

use super::{Runner, world::JsWorld};
use crate::model::{Scene, json};

/// The text of the scene that begins at the start with this `name`. Its fills stay fills, so it is as short as it was.
#[wasm_bindgen(js_name = sceneAtStart)]
pub fn scene_at_start(text: &str, name: &str) -> Result<String, JsError> {
    Ok(json::write(&Scene { starts: Vec::new(), ..Scene::parse(text)?.start(name)? }))
}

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
}
