//! What the sandbox's buttons and panels ask of the runner.

use glam::dvec2;
use wasm_bindgen::prelude::*;

use super::{
    Runner,
    world::{from_js, to_js},
};
use crate::{
    editor::world_settings::{SettingChange, WorldSettings},
    stage::{state::Stage, status::Status},
};

#[wasm_bindgen]
impl Runner {
    /// Whether a fault has stopped it for good.
    #[wasm_bindgen(getter)]
    pub fn crashed(&self) -> bool {
        self.frames.crashed()
    }

    /// What the controls show.
    pub fn status(&self) -> JsValue {
        to_js(&Status::of(&self.frames.stage.borrow()))
    }

    /// Pauses, and takes one step.
    pub fn step(&self) {
        self.frames.change(|stage| {
            stage.set_playing(false);
            stage.editor.step();
        });
    }

    /// Plays so many times faster than the scene's own pace.
    #[wasm_bindgen(js_name = setSpeed)]
    pub fn set_speed(&self, speed: f64) {
        self.frames.change(|stage| stage.editor.speed = speed);
    }

    /// Has heavy steps wait a moment, as the user has pressed something.
    #[wasm_bindgen(js_name = giveWay)]
    pub fn give_way(&self) {
        if let Ok(mut stage) = self.frames.stage.try_borrow_mut() {
            stage.courtesy.give_way(super::stopwatch()());
        }
    }

    /// Plays the work from its start.
    pub fn reset(&self) {
        self.frames.change(Stage::reset);
    }

    /// Begins a new work.
    pub fn clear(&self) {
        self.frames.change(Stage::clear);
    }

    /// The values and ranges of the World panel.
    #[wasm_bindgen(js_name = worldSettings)]
    pub fn world_settings(&self) -> JsValue {
        to_js(&WorldSettings::of(&self.frames.stage.borrow().editor))
    }

    /// Changes one setting, as in `{ gravity: 9.8 }`. Until `endAction`, further changes join the same step for undo.
    /// Returns what is wrong with a value that is refused.
    #[wasm_bindgen(js_name = changeSetting)]
    pub fn change_setting(&self, change: &JsValue) -> Result<Option<String>, JsError> {
        let change: SettingChange = from_js(change)?;
        let refusal = self.frames.change(|stage| {
            change.apply(&mut stage.editor);
            stage.editor.refusal.take()
        });
        Ok(refusal.map(|refusal| refusal.problem().into()))
    }

    /// Magnifies about the middle.
    pub fn zoom(&self, factor: f64) {
        self.frames.change(|stage| stage.editor.framing.zoom(factor, stage.editor.camera().size / 2.0));
    }

    /// Moves the picture by this many pixels.
    pub fn pan(&self, right: f64, down: f64) {
        self.frames.change(|stage| stage.editor.framing.pan(dvec2(right, down)));
    }

    /// Starts or stops following the ball last touched.
    pub fn follow(&self, on: bool) {
        self.frames.change(|stage| stage.editor.follow(on));
    }

    /// Holds or lets go of an arrow key, for the on-screen pad.
    #[wasm_bindgen(js_name = holdKey)]
    pub fn hold_key(&self, key: &str, held: bool) {
        self.frames.change(|stage| stage.hold_key(key, held));
    }
}
