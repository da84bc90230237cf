//! What a game does to a JavaScript `World` at every step: pushing things, and writing many at once. None of it goes by
//! way of JSON.

use glam::DVec2;
use js_sys::Float64Array;
use wasm_bindgen::prelude::*;

use super::{
    JsWorld,
    edits::Outcome,
    numbers::{JsThing, JsVector, Numbers, Real, numbers, thing_of, vector, wholes},
    values::Handed,
};
use crate::{
    model::SceneError,
    world::{Column, Edit},
};

fn point_of(point: Option<JsVector>) -> Result<Option<DVec2>, SceneError> {
    point.map(|point| vector("point", &point)).transpose()
}

impl JsWorld {
    fn play(&self, edit: Edit) -> Outcome {
        self.apply(edit)?;
        Ok(())
    }

    fn write(&self, column: Column, values: &Numbers, ids: Option<Numbers>) -> Outcome {
        let (values, ids) = (numbers("values", values)?, ids.map(|ids| wholes("ids", &ids)).transpose()?);
        self.play(Edit::Write { column, values, ids })
    }
}

#[wasm_bindgen(js_class = World)]
impl JsWorld {
    /// Changes a thing's momentum at once. Away from its centre of mass, at a `point` of the world, that spins it too.
    #[wasm_bindgen(js_name = applyImpulse)]
    pub fn apply_impulse(&self, thing: &JsThing, impulse: &JsVector, point: Option<JsVector>) -> Outcome {
        let (thing, impulse, point) = (thing_of(thing)?, vector("impulse", impulse)?, point_of(point)?);
        self.play(Edit::Impulse { thing, impulse, point })
    }

    /// Pushes a thing through the next step only: at its centre of mass, or at a `point` of the world. Forces add up.
    #[wasm_bindgen(js_name = applyForce)]
    pub fn apply_force(&self, thing: &JsThing, force: &JsVector, point: Option<JsVector>) -> Outcome {
        let (thing, force, point) = (thing_of(thing)?, vector("force", force)?, point_of(point)?);
        self.play(Edit::Force { thing, force, point })
    }

    /// Turns a thing through the next step only. Torques add up.
    #[wasm_bindgen(js_name = applyTorque)]
    pub fn apply_torque(&self, thing: &JsThing, torque: &Real) -> Outcome {
        self.play(Edit::Torque { thing: thing_of(thing)?, torque: torque.as_f64().unwrap_or(f64::NAN) })
    }

    /// Pushes every ball, or those with these `ids`, through the next step only: x0, y0, x1, y1, …
    #[wasm_bindgen(js_name = applyForces)]
    pub fn apply_forces(&self, values: &Numbers, ids: Option<Numbers>) -> Outcome {
        self.write(Column::Forces, values, ids)
    }

    /// The reverse of `positions`, for every ball or for those with these `ids`.
    #[wasm_bindgen(js_name = setPositions)]
    pub fn set_positions(&self, values: &Numbers, ids: Option<Numbers>) -> Outcome {
        self.write(Column::Positions, values, ids)
    }

    /// The reverse of `velocities`, for every ball or for those with these `ids`.
    #[wasm_bindgen(js_name = setVelocities)]
    pub fn set_velocities(&self, values: &Numbers, ids: Option<Numbers>) -> Outcome {
        self.write(Column::Velocities, values, ids)
    }

    /// The reverse of `spins`, for every ball or for those with these `ids`.
    #[wasm_bindgen(js_name = setSpins)]
    pub fn set_spins(&self, values: &Numbers, ids: Option<Numbers>) -> Outcome {
        self.write(Column::Spins, values, ids)
    }

    /// The reverse of `angles`, for every ball or for those with these `ids`.
    #[wasm_bindgen(js_name = setAngles)]
    pub fn set_angles(&self, values: &Numbers, ids: Option<Numbers>) -> Outcome {
        self.write(Column::Angles, values, ids)
    }

    /// The reverse of `poses`, for every body or for those with these `ids`.
    #[wasm_bindgen(js_name = setPoses)]
    pub fn set_poses(&self, values: &Numbers, ids: Option<Numbers>) -> Outcome {
        self.write(Column::Poses, values, ids)
    }

    /// The bodies' velocities and spins, in the order of `bodyIds`: x0, y0, spin0, x1, …
    #[wasm_bindgen(js_name = bodyVelocities)]
    pub fn body_velocities(&self) -> Handed<Float64Array> {
        let (centres, mut numbers) = (&self.world().bodies.centres, Vec::new());
        for slot in centres.slots_by_id() {
            numbers.extend_from_slice(&centres.velocity[slot].extend(centres.spin[slot]).to_array());
        }
        Ok(numbers[..].into())
    }

    /// The reverse of `bodyVelocities`, for every body or for those with these `ids`.
    #[wasm_bindgen(js_name = setBodyVelocities)]
    pub fn set_body_velocities(&self, values: &Numbers, ids: Option<Numbers>) -> Outcome {
        self.write(Column::BodyVelocities, values, ids)
    }
}
