//! What `mount` in lib/view.ts drives.

use std::rc::Rc;

use js_sys::Function;
use serde::Deserialize;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlCanvasElement};

use super::{
    colors, crash,
    frame_loop::FrameLoop,
    host::Host,
    input,
    listeners::Listeners,
    surface::Surface,
    world::{JsWorld, from_js, world_from_js},
};
use crate::{
    editor::tools::gesture::Actions,
    render::swatches::Swatches,
    stage::{embed::enclose::enclose, state::Stage},
    world::World,
};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Setup {
    paused: bool,
    pointer: Actions,
    page_keys: bool,
    webgl: bool,
    walls: bool,
}

/// Runs a world on a canvas until it is freed. This is the inside of `mount`, and may change: use that.
#[wasm_bindgen]
pub struct Runner {
    _listeners: Listeners,
    pub(super) frames: Rc<FrameLoop>,
    /// Whether every scene's bounds follow the room.
    encloses: bool,
}

#[wasm_bindgen]
impl Runner {
    /// Draws the first frame at once. `report` is called after each later one, and with a message if an edit is refused.
    /// `image`, if any, is drawn in place of each ball. With no `host`, no sprite is drawn and the world never rests.
    #[wasm_bindgen(constructor)]
    pub fn new(
        canvas: HtmlCanvasElement,
        room: Element,
        scene: &JsValue,
        setup: &JsValue,
        report: Function,
        image: Option<HtmlCanvasElement>,
        host: Option<Host>,
    ) -> Result<Runner, JsValue> {
        crash::announce_panics();
        let setup: Setup = from_js(setup).map_err(JsError::from)?;
        let mut stage = Stage::new(world_from(scene, setup.walls)?, setup.pointer);
        let mut surface = Surface::new(canvas.clone(), room, setup.webgl, image, host.clone())?;
        let styled = canvas.clone();
        stage.theme = colors::theme(&canvas);
        stage.swatches = Swatches::new(Box::new(move |text| colors::resolve(&styled, text)));
        surface.measure(&mut stage);

        let frames = FrameLoop::new(stage, surface, report, host);
        let mut listeners = Listeners::new(&frames)?;
        input::listen(&mut listeners, &canvas, setup.pointer, setup.page_keys);
        frames.draw();
        frames.change(|stage| stage.set_playing(!setup.paused));
        Ok(Self { _listeners: listeners, frames, encloses: setup.walls })
    }

    /// A new handle to the running world, which stays good through every `load`.
    pub fn world(&self) -> JsWorld {
        JsWorld::shown_by(&self.frames)
    }

    /// Replaces the scene, and fits the view to it.
    pub fn load(&self, scene: &JsValue) -> Result<(), JsError> {
        let world = world_from(scene, self.encloses)?;
        self.frames.change(|stage| stage.load(world));
        Ok(())
    }

    /// Whether time passes.
    #[wasm_bindgen(getter)]
    pub fn playing(&self) -> bool {
        self.frames.stage.borrow().editor.playing
    }

    /// Plays or pauses.
    #[wasm_bindgen(setter)]
    pub fn set_playing(&self, playing: bool) {
        self.frames.change(|stage| stage.set_playing(playing));
    }

    /// Keeps balls out of these boxes, in pixels: for each, the numbers of an `Obstacle`. It asks for no frame.
    #[wasm_bindgen(js_name = placeObstacles)]
    pub fn place_obstacles(&self, boxes: &[f64]) {
        let Stage { editor, obstacles, rest, .. } = &mut *self.frames.stage.borrow_mut();
        if obstacles.aim(editor, bytemuck::try_cast_slice(boxes).unwrap_or_default()) {
            rest.end();
        }
    }

    /// Whether it is in sight, and yet has asked for no frame.
    #[wasm_bindgen(getter)]
    pub fn idle(&self) -> bool {
        self.frames.is_idle()
    }

    /// Asks for a frame. A world at rest takes the steps of the last so many `seconds` after all.
    pub fn wake(&self, seconds: f64) {
        self.frames.wake_as_of(seconds);
    }

    /// Reads the page's colours again, and has every sprite made anew.
    pub fn restyle(&self) {
        self.frames.restyle();
    }

    /// Draws now. A WebGL canvas can be read only in the task that drew it.
    pub fn draw(&self) {
        self.frames.draw();
    }
}

fn world_from(scene: &JsValue, enclosed: bool) -> Result<World, JsError> {
    let mut world = world_from_js(scene)?;
    if enclosed {
        enclose(&mut world)?;
    }
    Ok(world)
}
