//! The regions of a JavaScript `World`, and what can be asked of its contacts, sensors, rays and places.

use wasm_bindgen::prelude::*;

use super::{
    JsWorld,
    edits::Outcome,
    numbers::{JsVector, vector},
    values::{Handed, Whole, to_js, whole},
};
use crate::{
    model::SceneError,
    world::{Edit, World},
};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Region")]
    pub type JsRegion;
    #[wasm_bindgen(typescript_type = "Patch<Region>")]
    pub type RegionPatch;
}

#[wasm_bindgen(js_class = World)]
impl JsWorld {
    /// Every region, with its id.
    #[wasm_bindgen(unchecked_return_type = "(Region & { id: number })[]")]
    pub fn regions(&self) -> Handed<JsValue> {
        Ok(to_js(&self.world().regions))
    }

    /// Adds a region, and returns its id.
    #[wasm_bindgen(js_name = addRegion)]
    pub fn add_region(&self, region: &JsRegion) -> Outcome<u32> {
        self.add("region", region, Edit::AddRegion)
    }

    /// Changes some keys of a region.
    #[wasm_bindgen(js_name = setRegion)]
    pub fn set_region(&self, id: &Whole, changes: &RegionPatch) -> Outcome {
        self.set("region", (id, changes), World::region, Edit::SetRegion)
    }

    /// Removes a region.
    #[wasm_bindgen(js_name = removeRegion)]
    pub fn remove_region(&self, id: &Whole) -> Outcome {
        self.remove(id, Edit::RemoveRegion)
    }

    /// The force at each contact, averaged over the latest step. In a world of more than 16 things, the first call gives
    /// the loads that the step ended with, and no impacts; from then on, each step keeps the sums.
    #[wasm_bindgen(unchecked_return_type = "Contact[]")]
    pub fn contacts(&self) -> Handed<JsValue> {
        self.shared.borrow_mut().log_contacts(true);
        Ok(to_js(&self.world().contacts()))
    }

    /// From now on, keeps up to `cap` events for `takeEvents`. Zero switches the log off.
    #[wasm_bindgen(js_name = logEvents)]
    pub fn log_events(&self, cap: &Whole) -> Outcome {
        self.shared.borrow_mut().log_events(whole("cap", cap)? as usize);
        self.wake();
        Ok(())
    }

    /// What has entered or left a sensor, touched, parted or gone since the last call, in order of time.
    #[wasm_bindgen(js_name = takeEvents, unchecked_return_type = "WorldEvent[]")]
    pub fn take_events(&self) -> Handed<JsValue> {
        Ok(to_js(&self.shared.borrow_mut().take_events()))
    }

    /// The first ball, body or wall on the straight way from one point to another, or `null`.
    #[wasm_bindgen(unchecked_return_type = "RayHit | null")]
    pub fn cast(&self, from: &JsVector, to: &JsVector) -> Outcome<JsValue> {
        Ok(to_js(&self.world().cast(vector("from", from)?, vector("to", to)?)))
    }

    /// The things whose shapes hold a point, sensors included: balls and then bodies, each by id.
    #[wasm_bindgen(js_name = thingsAt, unchecked_return_type = "Thing[]")]
    pub fn things_at(&self, point: &JsVector) -> Outcome<JsValue> {
        Ok(to_js(&self.world().things_at(vector("point", point)?)))
    }

    /// Likewise, those that overlap the upright rectangle with these corners.
    #[wasm_bindgen(js_name = thingsIn, unchecked_return_type = "Thing[]")]
    pub fn things_in(&self, min: &JsVector, max: &JsVector) -> Outcome<JsValue> {
        let (min, max) = (vector("min", min)?, vector("max", max)?);
        if max.cmplt(min).any() {
            return Err(SceneError::new("max", "must not be below or to the left of `min`").into());
        }
        Ok(to_js(&self.world().things_in(min, max)))
    }
}
