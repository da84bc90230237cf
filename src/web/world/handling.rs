//! Carrying the things of a JavaScript `World`, and what its listeners in lib/listeners.ts rest on.

use glam::DVec2;
use wasm_bindgen::prelude::*;

use super::{
    JsWorld,
    edits::Outcome,
    numbers::{JsThing, JsVector, thing_of, vector},
    values::{Handed, to_js},
};
use crate::{
    model::{Body, SceneError, Thing},
    world::Edit,
};

pub(crate) fn thing(is_body: bool, id: u32) -> Thing {
    if is_body { Thing::Body(id) } else { Thing::Ball(id) }
}

#[wasm_bindgen(js_class = World)]
impl JsWorld {
    /// Takes hold of a thing, or moves the hand that holds it to `target`. It shoves what is loose, and walls stop it.
    /// A body is held at `grip` in its own frame: by default, at its centre of mass.
    pub fn carry(&self, thing: &JsThing, target: &JsVector, grip: Option<JsVector>) -> Outcome {
        let (thing, target) = (thing_of(thing)?, vector("target", target)?);
        let centre = self.world().frame_of(Some(thing))?.centre;
        self.apply(match thing {
            Thing::Ball(_) if grip.is_some() => Err(SceneError::new("grip", "is only for a body"))?,
            Thing::Ball(id) => Edit::Carry { id, target },
            Thing::Body(id) => {
                Edit::CarryBody { id, grip: grip.map_or(Ok(centre), |grip| vector("grip", &grip))?, target }
            }
        })?;
        Ok(())
    }

    /// Lets go of a carried thing, which leaves at `velocity`: by default, the one that it has.
    pub fn release(&self, thing: &JsThing, velocity: Option<JsVector>) -> Outcome {
        let thing = thing_of(thing)?;
        let thrown = velocity.map(|velocity| vector("velocity", &velocity)).transpose()?;
        let own = self.world().find(thing).map_or(DVec2::ZERO, |(list, slot)| list.velocity[slot]);
        match thing {
            Thing::Ball(id) => self.apply(Edit::Release { id, velocity: thrown.unwrap_or(own) })?,
            Thing::Body(id) => {
                self.apply(Edit::ReleaseBody(id))?;
                let body = self.world().body(id).zip(thrown);
                body.map_or(Ok(None), |(body, velocity)| self.apply(Edit::SetBody(id, Body { velocity, ..body })))?
            }
        };
        Ok(())
    }

    /// Whether the world has this ball or body.
    #[wasm_bindgen(js_name = _holds, skip_typescript)]
    pub fn holds(&self, is_body: bool, id: u32) -> bool {
        self.world().find(thing(is_body, id)).is_some()
    }

    /// Whether to keep every event for `_takeUnheard`.
    #[wasm_bindgen(js_name = _listen, skip_typescript)]
    pub fn listen(&self, is_on: bool) {
        self.shared.borrow_mut().listen(is_on);
    }

    /// The events since the last call.
    #[wasm_bindgen(js_name = _takeUnheard, skip_typescript)]
    pub fn take_unheard(&self) -> Handed<JsValue> {
        Ok(to_js(&self.shared.borrow_mut().take_unheard()))
    }

    /// Has a view that shows the world take steps again, if that is at rest.
    #[wasm_bindgen(js_name = _wake, skip_typescript)]
    pub fn wake(&self) {
        self.frames.upgrade().inspect(|frames| frames.wake());
    }
}
