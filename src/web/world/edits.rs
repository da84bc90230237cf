//! Reading and changing the things in a JavaScript `World`. `set…` takes only the keys that are to change.

use glam::DVec2;
use js_sys::{Array, Object, Reflect};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use wasm_bindgen::prelude::*;

use super::{
    JsWorld,
    numbers::vector,
    values::{Handed, Whole, from_js, to_js, whole},
};
use crate::{
    editor::session::Author,
    model::{Ball, Coulomb, SceneError, json},
    world::{Edit, World},
};

#[wasm_bindgen(typescript_custom_section)]
const PATCH: &str = "
/** The keys that are to change, at any depth. `null` puts one back to its default. */
export type Patch<T> = T extends unknown[] ? T : T extends object ? { [K in keyof T]?: Patch<T[K]> | null } : T;
";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Ball")]
    pub type JsBall;
    #[wasm_bindgen(typescript_type = "Patch<Ball>")]
    pub type BallPatch;
    #[wasm_bindgen(typescript_type = "Wall")]
    pub type JsWall;
    #[wasm_bindgen(typescript_type = "Patch<Wall>")]
    pub type WallPatch;
    #[wasm_bindgen(typescript_type = "Spring")]
    pub type JsSpring;
    #[wasm_bindgen(typescript_type = "Patch<Spring>")]
    pub type SpringPatch;
    #[wasm_bindgen(typescript_type = "Rod")]
    pub type JsRod;
    #[wasm_bindgen(typescript_type = "Patch<Rod>")]
    pub type RodPatch;
    #[wasm_bindgen(typescript_type = "Emitter")]
    pub type JsEmitter;
    #[wasm_bindgen(typescript_type = "Patch<Emitter>")]
    pub type EmitterPatch;
    #[wasm_bindgen(typescript_type = "Patch<Settings>")]
    pub type SettingsPatch;
    #[wasm_bindgen(typescript_type = "Patch<About>")]
    pub type AboutPatch;
}

/// The keys of a ball that a scene leaves out when they are at their defaults.
#[derive(Serialize)]
struct Usual {
    velocity: DVec2,
    spin: f64,
    angle: f64,
    inertia: f64,
    restitution: f64,
    friction: f64,
    rolling: f64,
    pinned: bool,
    cycle: f32,
    fade: f32,
}

/// Likewise, of the settings.
#[derive(Serialize)]
struct UsualSettings {
    coulomb: Option<Coulomb>,
}

pub(super) type Outcome<T = ()> = Result<T, JsError>;

impl JsWorld {
    pub(super) fn apply(&self, edit: Edit) -> Result<Option<u32>, SceneError> {
        match self.frames.upgrade() {
            Some(frames) => frames.change(|stage| stage.editor.try_edit(Author::Script, !stage.editor.playing, edit)),
            None => self.shared.borrow_mut().apply(edit),
        }
    }

    pub(super) fn add<T: DeserializeOwned>(&self, kind: &str, value: &JsValue, edit: fn(T) -> Edit) -> Outcome<u32> {
        let added = from_js(value).and_then(|value| self.apply(edit(value))).map_err(|error| error.within(kind))?;
        Ok(added.expect("an addition has an id"))
    }

    pub(super) fn set<T: Serialize + DeserializeOwned>(
        &self,
        kind: &str,
        (id, patch): (&Whole, &JsValue),
        find: fn(&World, u32) -> Option<T>,
        edit: fn(u32, T) -> Edit,
    ) -> Outcome {
        let (id, patch) = (whole("id", id)?, from_js(patch).map_err(|error| error.within(kind))?);
        let old = find(&self.world(), id).ok_or_else(|| SceneError::missing(kind, id))?;
        let new = json::patched(&old, Value::Object(patch));
        new.and_then(|new| self.apply(edit(id, new))).map_err(|error| error.within(kind))?;
        Ok(())
    }

    /// The ball with `changes`, if they are sound and name only its motion. Those are made in loops, and so are spared the
    /// way through JSON, which takes ten times as long.
    fn moved_ball(&self, id: &Whole, changes: &JsValue) -> Option<(u32, Ball)> {
        let id = whole("id", id).ok().filter(|_| changes.is_object() && !Array::is_array(changes))?;
        let (mut ball, keys) = (self.world().ball(id)?, Object::keys(changes.unchecked_ref::<Object>()));
        for key in keys.iter() {
            let value = Reflect::get(changes, &key).ok()?;
            match key.as_string()?.as_str() {
                "position" => ball.position = vector("", value.unchecked_ref()).ok()?,
                "velocity" => ball.velocity = vector("", value.unchecked_ref()).ok()?,
                "spin" => ball.spin = value.as_f64()?,
                "angle" => ball.angle = value.as_f64()?,
                _ => return None,
            }
        }
        Some((id, ball)).filter(|_| keys.length() > 0)
    }

    pub(super) fn remove(&self, id: &Whole, edit: fn(u32) -> Edit) -> Outcome {
        self.apply(edit(whole("id", id)?))?;
        Ok(())
    }
}

#[wasm_bindgen(js_class = World)]
impl JsWorld {
    /// The ball with this id, with its defaults spelled out, or `undefined`.
    pub fn ball(&self, id: &Whole) -> Outcome<Option<JsBall>> {
        let id = whole("id", id)?;
        Ok(self.world().ball(id).map(|ball| {
            let Ball { velocity, spin, angle, inertia, restitution, friction, rolling, pinned, cycle, fade, .. } = ball;
            let usual = Usual { velocity, spin, angle, inertia, restitution, friction, rolling, pinned, cycle, fade };
            Object::assign(to_js(&usual).unchecked_ref::<Object>(), to_js(&ball).unchecked_ref()).unchecked_into()
        }))
    }

    /// Adds a ball, and returns its id.
    #[wasm_bindgen(js_name = addBall)]
    pub fn add_ball(&self, ball: &JsBall) -> Outcome<u32> {
        self.add("ball", ball, Edit::AddBall)
    }

    /// Changes some keys of a ball. `null` puts one back to its default.
    #[wasm_bindgen(js_name = setBall)]
    pub fn set_ball(&self, id: &Whole, changes: &BallPatch) -> Outcome {
        if let Some((id, ball)) = self.moved_ball(id, changes) {
            self.apply(Edit::SetBall(id, ball)).map_err(|error| error.within("ball"))?;
            return Ok(());
        }
        self.set("ball", (id, changes), World::ball, Edit::SetBall)
    }

    /// Removes a ball and its links.
    #[wasm_bindgen(js_name = removeBall)]
    pub fn remove_ball(&self, id: &Whole) -> Outcome {
        self.remove(id, Edit::RemoveBall)
    }

    /// Every wall, with its id.
    #[wasm_bindgen(unchecked_return_type = "(Wall & { id: number })[]")]
    pub fn walls(&self) -> Handed<JsValue> {
        Ok(to_js(&self.world().walls))
    }

    /// Adds a wall, and returns its id.
    #[wasm_bindgen(js_name = addWall)]
    pub fn add_wall(&self, wall: &JsWall) -> Outcome<u32> {
        self.add("wall", wall, Edit::AddWall)
    }

    /// Changes some keys of a wall.
    #[wasm_bindgen(js_name = setWall)]
    pub fn set_wall(&self, id: &Whole, changes: &WallPatch) -> Outcome {
        self.set("wall", (id, changes), |world, id| world.walls().find(|wall| wall.id == Some(id)), Edit::SetWall)
    }

    /// Removes a wall.
    #[wasm_bindgen(js_name = removeWall)]
    pub fn remove_wall(&self, id: &Whole) -> Outcome {
        self.remove(id, Edit::RemoveWall)
    }

    /// Every spring, with its id.
    #[wasm_bindgen(unchecked_return_type = "(Spring & Required<Omit<Spring, 'breaksAt'>>)[]")]
    pub fn springs(&self) -> Handed<JsValue> {
        Ok(to_js(&self.world().springs().collect::<Vec<_>>()))
    }

    /// Adds a spring, and returns its id.
    #[wasm_bindgen(js_name = addSpring)]
    pub fn add_spring(&self, spring: &JsSpring) -> Outcome<u32> {
        self.add("spring", spring, Edit::AddSpring)
    }

    /// Changes some keys of a spring.
    #[wasm_bindgen(js_name = setSpring)]
    pub fn set_spring(&self, id: &Whole, changes: &SpringPatch) -> Outcome {
        let find = |world: &World, id| world.springs().find(|spring| spring.id == Some(id));
        self.set("spring", (id, changes), find, Edit::SetSpring)
    }

    /// Removes a spring.
    #[wasm_bindgen(js_name = removeSpring)]
    pub fn remove_spring(&self, id: &Whole) -> Outcome {
        self.remove(id, Edit::RemoveSpring)
    }

    /// Every rod, with its id.
    #[wasm_bindgen(unchecked_return_type = "(Rod & Required<Omit<Rod, 'breaksAt'>>)[]")]
    pub fn rods(&self) -> Handed<JsValue> {
        Ok(to_js(&self.world().rods().collect::<Vec<_>>()))
    }

    /// Adds a rod, and returns its id.
    #[wasm_bindgen(js_name = addRod)]
    pub fn add_rod(&self, rod: &JsRod) -> Outcome<u32> {
        self.add("rod", rod, Edit::AddRod)
    }

    /// Changes some keys of a rod.
    #[wasm_bindgen(js_name = setRod)]
    pub fn set_rod(&self, id: &Whole, changes: &RodPatch) -> Outcome {
        self.set("rod", (id, changes), |world, id| world.rods().find(|rod| rod.id == Some(id)), Edit::SetRod)
    }

    /// Removes a rod.
    #[wasm_bindgen(js_name = removeRod)]
    pub fn remove_rod(&self, id: &Whole) -> Outcome {
        self.remove(id, Edit::RemoveRod)
    }

    /// Every emitter, with its id.
    #[wasm_bindgen(unchecked_return_type = "(Emitter & { id: number })[]")]
    pub fn emitters(&self) -> Handed<JsValue> {
        Ok(to_js(&self.world().emitters().collect::<Vec<_>>()))
    }

    /// Adds an emitter, and returns its id.
    #[wasm_bindgen(js_name = addEmitter)]
    pub fn add_emitter(&self, emitter: &JsEmitter) -> Outcome<u32> {
        self.add("emitter", emitter, Edit::AddEmitter)
    }

    /// Changes some keys of an emitter.
    #[wasm_bindgen(js_name = setEmitter)]
    pub fn set_emitter(&self, id: &Whole, changes: &EmitterPatch) -> Outcome {
        let find = |world: &World, id| world.emitters().find(|emitter| emitter.id == Some(id));
        self.set("emitter", (id, changes), find, Edit::SetEmitter)
    }

    /// Removes an emitter. Its balls stay.
    #[wasm_bindgen(js_name = removeEmitter)]
    pub fn remove_emitter(&self, id: &Whole) -> Outcome {
        self.remove(id, Edit::RemoveEmitter)
    }

    /// What holds for the whole world: `dt`, `seed`, `gravity`, `drag`, `attraction`, `coulomb`, `collisions` and `bounds`.
    #[wasm_bindgen(unchecked_return_type = "Required<Settings>")]
    pub fn settings(&self) -> Handed<JsValue> {
        let usual = to_js(&UsualSettings { coulomb: None });
        Ok(Object::assign(usual.unchecked_ref::<Object>(), to_js(self.world().settings()).unchecked_ref()).into())
    }

    /// Changes some settings, at any depth: `{ drag: { linear: 1 }, attraction: null }`.
    #[wasm_bindgen(js_name = setSettings)]
    pub fn set_settings(&self, changes: &SettingsPatch) -> Outcome {
        let changes = Value::Object(from_js(changes)?);
        let settings = json::patched(self.world().settings(), changes)?;
        self.apply(Edit::Settings(settings))?;
        Ok(())
    }

    /// The world's `name`, `description`, `note`, `view` and `lab`.
    #[wasm_bindgen(unchecked_return_type = "About")]
    pub fn about(&self) -> Handed<JsValue> {
        Ok(to_js(self.world().about()))
    }

    /// Changes some of what `about` returns.
    #[wasm_bindgen(js_name = setAbout)]
    pub fn set_about(&self, changes: &AboutPatch) -> Outcome {
        let changes = Value::Object(from_js(changes)?);
        let about = json::patched(self.world().about(), changes)?;
        self.apply(Edit::About(about))?;
        Ok(())
    }

    /// Removes every ball, body, wall, link, joint, region and emitter.
    pub fn clear(&self) -> Outcome {
        self.apply(Edit::Clear)?;
        Ok(())
    }

    /// Holds the controls of every ship, and of the motors that have `keys`, each from −1 to 1. Positive is counter-clockwise, and forward.
    pub fn steer(&self, turn: f64, thrust: f64) -> Outcome {
        self.apply(Edit::Steer { turn, thrust })?;
        Ok(())
    }
}
