//! The camera, and the things as they are shown. lib/ has checked the arguments.

use glam::dvec2;
use wasm_bindgen::prelude::*;
use web_sys::Event;

use super::{
    Runner, input,
    world::{thing, to_js},
};
use crate::render::moment::Moment;

#[wasm_bindgen]
impl Runner {
    /// The x and y of the middle of the picture, its pixels to a unit, and its width and height in pixels.
    pub fn camera(&self) -> Vec<f64> {
        let camera = self.frames.stage.borrow().editor.camera();
        vec![camera.center.x, camera.center.y, camera.scale, camera.size.x, camera.size.y]
    }

    /// Puts this point in the middle, at so many pixels to a unit, and follows nothing.
    pub fn aim(&self, x: f64, y: f64, scale: f64) {
        self.frames.change(|stage| {
            let framing = &mut stage.editor.framing;
            (framing.camera.center, framing.camera.scale, framing.following) = (dvec2(x, y), scale, None);
        });
    }

    /// Keeps a ball or a body in the middle.
    pub fn chase(&self, is_body: bool, id: u32) {
        self.frames.change(|stage| {
            let editor = &mut stage.editor;
            editor.framing.following = Some(thing(is_body, id));
            editor.framing.track(Moment::new(&editor.session.world(), editor.clock.blend()));
        });
    }

    /// The thing that is kept in the middle, or `null`.
    pub fn chased(&self) -> JsValue {
        to_js(&self.frames.stage.borrow().editor.framing.following)
    }

    /// Shows the whole scene.
    pub fn fit(&self) {
        self.frames.change(|stage| stage.editor.framing.fit(&stage.editor.session.world()));
    }

    /// The x, y and angle at which a thing is shown, between two steps.
    pub fn pose(&self, is_body: bool, id: u32) -> Option<Vec<f64>> {
        let editor = &self.frames.stage.borrow().editor;
        let frame = Moment::new(&editor.session.world(), editor.clock.blend()).frame(thing(is_body, id))?;
        Some(vec![frame.origin.x, frame.origin.y, frame.angle])
    }

    /// The topmost thing under the pointer of `event`, or `null`.
    #[wasm_bindgen(js_name = thingUnder)]
    pub fn thing_under(&self, event: &Event) -> JsValue {
        let pointer = input::pointer(&self.frames, event);
        to_js(&self.frames.stage.borrow().editor.grip_under(pointer).map(|(thing, _)| thing))
    }

    /// Puts a thing in the hand of the pointer of `event`, until that lets go.
    pub fn grab(&self, is_body: bool, id: u32, event: &Event) {
        let pointer = input::pointer(&self.frames, event);
        if self.frames.change(|stage| stage.grab(thing(is_body, id), pointer)) {
            input::capture(&self.frames, pointer);
        }
    }
}
