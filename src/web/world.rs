//! The JavaScript `World`.

mod edits;
mod fields;
mod handling;
mod machines;
mod numbers;
mod play;
mod values;

use std::{
    cell::{Ref, RefCell},
    rc::{Rc, Weak},
};

use bytemuck::NoUninit;
use js_sys::{Float64Array, JsString, Uint32Array};
use wasm_bindgen::prelude::*;

use self::values::{Handed, Whole, whole};
pub(crate) use self::{
    handling::thing,
    values::{from_js, text_from_js, to_js, world_from_js},
};
use super::frame_loop::FrameLoop;
use crate::{
    balls::Balls,
    model::{Scene, SceneError},
    world::World,
};

/// A running scene. It needs no DOM, so it also works in Node and in a worker.
#[wasm_bindgen(js_name = World)]
pub struct JsWorld {
    shared: Rc<RefCell<World>>,
    /// The loop that shows the world, if any. Steps and edits go through it, so that it misses none.
    frames: Weak<FrameLoop>,
}

impl JsWorld {
    /// A handle on the world that `frames` runs.
    pub(super) fn shown_by(frames: &Rc<FrameLoop>) -> Self {
        Self { shared: frames.stage.borrow().editor.session.share(), frames: Rc::downgrade(frames) }
    }

    pub(super) fn alone(world: World) -> Self {
        Self { shared: Rc::new(RefCell::new(world)), frames: Weak::new() }
    }

    fn world(&self) -> Ref<'_, World> {
        self.shared.borrow()
    }

    /// The world, with the time that it has spent at rest counted in.
    fn world_now(&self) -> Ref<'_, World> {
        self.frames.upgrade().map(|frames| frames.tell_time(0.0));
        self.world()
    }

    /// A copy of `width` numbers a ball, in the order of the ids.
    fn column<T: NoUninit>(&self, pick: fn(&Balls, usize) -> T) -> Float64Array {
        let balls = &self.world().balls;
        let ordered: Vec<T> = balls.slots_by_id().map(|slot| pick(balls, slot)).collect();
        bytemuck::cast_slice::<T, f64>(&ordered).into()
    }
}

fn ids_of(balls: &Balls) -> Uint32Array {
    balls.slots_by_id().map(|slot| balls.id[slot]).collect::<Vec<_>>()[..].into()
}

#[wasm_bindgen(js_class = World)]
impl JsWorld {
    /// Starts a scene, given as JSON text or a plain object, or the one of its `starts` that has the name `start`.
    /// Throws an `Error` that names the place of any mistake.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Scene | string")] scene: &JsValue,
        start: Option<JsString>,
    ) -> Result<Self, JsError> {
        let Some(name) = start else { return Ok(Self::alone(world_from_js(scene)?)) };
        let scene = Scene::parse(&text_from_js(scene)?)?;
        let scene = scene.start(&name.as_string().ok_or(SceneError::new("start", "must be a name"))?)?;
        Ok(Self::alone(World::new(scene)?))
    }

    /// Takes that many steps of `dt`; one by default.
    pub fn step(&self, steps: Option<Whole>) -> Result<(), JsError> {
        for _ in 0..steps.map_or(Ok(1), |steps| whole("steps", &steps))? {
            match self.frames.upgrade() {
                Some(frames) => frames.change(|stage| stage.editor.step()),
                None => self.shared.borrow_mut().step(),
            }
        }
        Ok(())
    }

    /// The simulated time so far.
    #[wasm_bindgen(getter)]
    pub fn time(&self) -> f64 {
        self.world_now().time()
    }

    /// How many balls there are.
    #[wasm_bindgen(getter)]
    pub fn count(&self) -> usize {
        self.world().count()
    }

    /// The balls' ids, ascending. The other arrays follow this order.
    pub fn ids(&self) -> Handed<Uint32Array> {
        Ok(ids_of(&self.world().balls))
    }

    /// x0, y0, x1, y1, …
    pub fn positions(&self) -> Handed<Float64Array> {
        Ok(self.column(|balls, slot| balls.position[slot]))
    }

    /// x0, y0, x1, y1, …
    pub fn velocities(&self) -> Handed<Float64Array> {
        Ok(self.column(|balls, slot| balls.velocity[slot]))
    }

    /// Counter-clockwise radians per unit of time.
    pub fn spins(&self) -> Handed<Float64Array> {
        Ok(self.column(|balls, slot| balls.spin[slot]))
    }

    /// How far each ball has turned, in radians.
    pub fn angles(&self) -> Handed<Float64Array> {
        Ok(self.column(|balls, slot| balls.angle[slot]))
    }

    /// Each ball's mass.
    pub fn masses(&self) -> Handed<Float64Array> {
        Ok(self.column(|balls, slot| balls.mass[slot]))
    }

    /// Each ball's radius.
    pub fn radii(&self) -> Handed<Float64Array> {
        Ok(self.column(|balls, slot| balls.radius[slot]))
    }

    /// Energy, momentum and the count of bounces.
    #[wasm_bindgen(unchecked_return_type = "Totals")]
    pub fn totals(&self) -> Handed<JsValue> {
        Ok(to_js(&self.world().totals()))
    }

    /// The energy, by kind.
    #[wasm_bindgen(unchecked_return_type = "Energy")]
    pub fn energy(&self) -> Handed<JsValue> {
        Ok(to_js(&self.world().energy()))
    }

    /// Each way in which a step has fallen short so far, the latest last. Empty while all is well.
    #[wasm_bindgen(getter, unchecked_return_type = "Warning[]")]
    pub fn warnings(&self) -> Handed<JsValue> {
        Ok(to_js(&self.world().warnings()))
    }

    /// From now on, keeps up to `cap` impacts for `takeImpacts`. Zero switches the log off.
    #[wasm_bindgen(js_name = logImpacts)]
    pub fn log_impacts(&self, cap: &Whole) -> Result<(), JsError> {
        self.shared.borrow_mut().log_impacts(whole("cap", cap)? as usize);
        Ok(())
    }

    /// The impacts since the last call, in order of time. If the world has bodies, take them as `AnyImpact[]`.
    #[wasm_bindgen(js_name = takeImpacts, unchecked_return_type = "Impact[]")]
    pub fn take_impacts(&self) -> Handed<JsValue> {
        Ok(to_js(&self.shared.borrow_mut().take_impacts()))
    }

    /// The world as scene text, with every number exact. A new `World` of it goes on bit for bit as this one does.
    pub fn save(&self) -> String {
        self.world_now().save()
    }

    /// A separate world that goes on bit for bit as this one does.
    #[wasm_bindgen(js_name = clone)]
    pub fn duplicate(&self) -> Self {
        let mut copy = self.world_now().clone();
        copy.listen(false);
        Self::alone(copy)
    }
}
