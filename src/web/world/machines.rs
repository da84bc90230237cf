//! The bodies and joints of a JavaScript `World`.

use js_sys::{Float64Array, Object, Uint32Array};
use wasm_bindgen::prelude::*;

use super::{
    JsWorld,
    edits::Outcome,
    values::{Handed, Whole, to_js, whole},
};
use crate::{
    geometry::heading,
    model::{BodyState, Joint, JointKind, SceneError, Thing},
    world::{Edit, World},
};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Body")]
    pub type JsBody;
    #[wasm_bindgen(typescript_type = "(Body & BodyState)")]
    pub type SpelledBody;
    #[wasm_bindgen(typescript_type = "Patch<Body>")]
    pub type BodyPatch;
    #[wasm_bindgen(typescript_type = "Joint")]
    pub type JsJoint;
    #[wasm_bindgen(typescript_type = "Patch<Joint>")]
    pub type JointPatch;
}

/// The joint with its points and its axis as they lie in the world now.
fn placed(world: &World, mut joint: Joint) -> Option<Joint> {
    let ([from, to], [_, b]) = (world.joint_ends(joint.id?)?, world.frames_of(&joint).ok()?);
    let axis = heading(b.angle).rotate(joint.fixing.take()?.axis);
    if joint.kind.has_ends() {
        (joint.from, joint.to) = (Some(from), Some(to));
    }
    joint.at = joint.kind.stops_collisions().then_some(from);
    joint.axis = (joint.kind == JointKind::Slider).then_some(axis);
    Some(joint)
}

#[wasm_bindgen(js_class = World)]
impl JsWorld {
    /// The bodies' ids, ascending. `poses` follows this order.
    #[wasm_bindgen(js_name = bodyIds)]
    pub fn body_ids(&self) -> Handed<Uint32Array> {
        Ok(super::ids_of(&self.world().bodies.centres))
    }

    /// The bodies' positions and angles: x0, y0, angle0, x1, …
    pub fn poses(&self) -> Handed<Float64Array> {
        let mut numbers = Vec::new();
        self.world().poses().for_each(|(position, angle)| numbers.extend_from_slice(&[position.x, position.y, angle]));
        Ok(numbers[..].into())
    }

    /// The body with this id, with its defaults spelled out, or `undefined`.
    pub fn body(&self, id: &Whole) -> Outcome<Option<SpelledBody>> {
        let (id, world) = (whole("id", id)?, self.world());
        Ok(world.body(id).zip(world.mass_of(Thing::Body(id))).map(|(body, (mass, moment))| {
            let usual = BodyState::new(id, &body, mass, moment);
            Object::assign(to_js(&usual).unchecked_ref::<Object>(), to_js(&body).unchecked_ref()).unchecked_into()
        }))
    }

    /// Adds a body, and returns its id.
    #[wasm_bindgen(js_name = addBody)]
    pub fn add_body(&self, body: &JsBody) -> Outcome<u32> {
        self.add("body", body, Edit::AddBody)
    }

    /// Changes some keys of a body.
    #[wasm_bindgen(js_name = setBody)]
    pub fn set_body(&self, id: &Whole, changes: &BodyPatch) -> Outcome {
        self.set("body", (id, changes), World::body, Edit::SetBody)
    }

    /// Removes a body and its joints.
    #[wasm_bindgen(js_name = removeBody)]
    pub fn remove_body(&self, id: &Whole) -> Outcome {
        self.remove(id, Edit::RemoveBody)
    }

    /// Every joint, with its id, and with its points where they are now.
    #[wasm_bindgen(unchecked_return_type = "(Joint & { id: number })[]")]
    pub fn joints(&self) -> Handed<JsValue> {
        let world = self.world();
        Ok(to_js(&world.joints().filter_map(|joint| placed(&world, joint)).collect::<Vec<_>>()))
    }

    /// Adds a joint, and returns its id.
    #[wasm_bindgen(js_name = addJoint)]
    pub fn add_joint(&self, joint: &JsJoint) -> Outcome<u32> {
        self.add("joint", joint, Edit::AddJoint)
    }

    /// Changes some keys of a joint.
    #[wasm_bindgen(js_name = setJoint)]
    pub fn set_joint(&self, id: &Whole, changes: &JointPatch) -> Outcome {
        self.set("joint", (id, changes), World::joint, Edit::SetJoint)
    }

    /// Removes a joint.
    #[wasm_bindgen(js_name = removeJoint)]
    pub fn remove_joint(&self, id: &Whole) -> Outcome {
        self.remove(id, Edit::RemoveJoint)
    }

    /// The force of the joint with this id on its `a`, averaged over the latest step.
    #[wasm_bindgen(unchecked_return_type = "Vector")]
    pub fn reaction(&self, id: &Whole) -> Outcome<JsValue> {
        let id = whole("id", id)?;
        Ok(to_js(&self.world().reaction(id).ok_or_else(|| SceneError::missing("joint", id))?))
    }
}
