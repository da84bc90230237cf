//! The scene format: its types, their defaults, and checks that name the place of a mistake.

mod about;
mod ball;
mod body;
#[cfg(any(target_arch = "wasm32", test))]
#[cfg_attr(test, allow(dead_code, reason = "the browser layer is its caller"))]
mod body_state;
mod check;
mod check_machines;
mod color;
mod color_names;
mod error;
mod fields;
mod fill;
mod joint;
pub(crate) mod json;
mod keys;
pub mod limits;
mod paint;
mod parts;
mod recipe;
#[cfg(test)]
mod schema;
mod settings;

use glam::DVec2;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

#[cfg(any(target_arch = "wasm32", test))]
pub(crate) use self::body_state::BodyState;
use self::keys::{Vector, is_default, is_origin, long_list};
pub use self::{
    about::{About, ColorBy, Start, View},
    ball::{Ball, Home, Steering},
    body::{Body, Shake, Shape},
    color::Color,
    error::SceneError,
    fields::{Air, Coulomb, Region},
    fill::{Disc, Fill, Grid, Mesh, Orbit, Ring, Scatter},
    joint::{Fixing, Joint, JointKind, Motor, MotorKeys, Thing},
    paint::Paint,
    parts::{Emitter, Rod, Spring, Wall},
    recipe::{Range, Recipe},
    settings::{Attraction, Bounds, Collisions, Drag, EdgeMode, Edges, Settings},
};
pub(crate) use self::{
    check::{Check, surface},
    keys::is_zero,
};

/// The version of the format that this program reads and writes.
pub const VERSION: u32 = 1;

/// A file has one key more than [`Scene`] has fields, and the two share this list.
macro_rules! keys {
    ($($(#[$attribute:meta])* $name:ident: $kind:ty,)*) => {
        /// A world as a file holds it. Units are any consistent set, y points up, and angles are counter-clockwise
        /// radians.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[serde(rename_all = "camelCase")]
        #[non_exhaustive]
        pub struct Scene {
            $($(#[$attribute])* pub $name: $kind,)*
        }

        /// A world as a file holds it. Units are any consistent set, y points up, and angles are counter-clockwise radians.
        #[derive(Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename = "Scene", deny_unknown_fields, rename_all = "camelCase")]
        pub(crate) struct Saved {
            $($(#[$attribute])* $name: $kind,)*
            /// What the solver remembers, so that a save goes on bit for bit. Ignored once the scene has been changed.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            solver: Option<String>,
        }

        impl Saved {
            /// The scene, and the `solver` key.
            pub fn split(self) -> (Scene, Option<String>) {
                (Scene { $($name: self.$name,)* }, self.solver)
            }
        }
    };
}

keys! {
    /// Where an editor finds the JSON Schema of this format.
    #[serde(rename = "$schema", default, skip_serializing_if = "Option::is_none")]
    schema: Option<String>,
    /// The version of the format: 1.
    version: u32,
    /// The title.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// A line on what to watch or try.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    /// The author's message to whoever opens the scene.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    /// How the scene is first shown.
    #[serde(default, skip_serializing_if = "is_default")]
    view: View,
    /// The lab's set-up. The engine keeps it and does not read it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lab: Option<Map<String, Value>>,
    /// Simulated time per step; 1/60 by default.
    #[serde(default = "settings::default_dt")]
    dt: f64,
    /// Seeds every random draw.
    #[serde(default, skip_serializing_if = "is_default")]
    seed: u64,
    /// Uniform acceleration.
    #[serde(default, with = "Vector", skip_serializing_if = "is_origin")]
    gravity: DVec2,
    /// What slows a ball along its path.
    #[serde(default, deserialize_with = "keys::object_or_default", skip_serializing_if = "is_default")]
    drag: Drag,
    /// Gravitation between the balls.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    attraction: Option<Attraction>,
    /// The force between charged balls.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    coulomb: Option<Coulomb>,
    /// What happens when two balls meet.
    #[serde(default, skip_serializing_if = "is_default")]
    collisions: Collisions,
    /// The box around the world.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bounds: Option<Bounds>,
    /// Balls, one by one.
    #[serde(default, deserialize_with = "long_list", skip_serializing_if = "Vec::is_empty")]
    balls: Vec<Ball>,
    /// Balls by the hundred. Their ids count on after those of `balls`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    fills: Vec<Fill>,
    /// Fixed segments.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    walls: Vec<Wall>,
    /// Damped springs between balls.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    springs: Vec<Spring>,
    /// Rigid links between balls.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rods: Vec<Rod>,
    /// Rigid bodies.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bodies: Vec<Body>,
    /// Hinges, sliders, welds, rods, springs, ropes and gears.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    joints: Vec<Joint>,
    /// Electric and magnetic fields, and liquids.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    regions: Vec<Region>,
    /// Sources of balls.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    emitters: Vec<Emitter>,
    /// Other ways to begin this scene.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    starts: Vec<Start>,
    /// The simulated time so far.
    #[serde(default, skip_serializing_if = "is_zero")]
    time: f64,
    /// The bounces so far.
    #[serde(default, skip_serializing_if = "is_default")]
    impacts: u64,
    /// The lowest ids that have never been used.
    #[serde(default, skip_serializing_if = "is_default")]
    next_ids: NextIds,
}

/// The id that the next thing of each kind gets, unless the scene holds a higher one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct NextIds {
    /// For balls.
    pub ball: u32,
    /// For walls.
    pub wall: u32,
    /// For springs.
    pub spring: u32,
    /// For rods.
    pub rod: u32,
    /// For emitters.
    pub emitter: u32,
    /// For bodies.
    #[serde(skip_serializing_if = "is_default")]
    pub body: u32,
    /// For joints.
    #[serde(skip_serializing_if = "is_default")]
    pub joint: u32,
    /// For regions.
    #[serde(skip_serializing_if = "is_default")]
    pub region: u32,
}

impl Default for Scene {
    fn default() -> Self {
        Self::empty(Settings::default(), About::default())
    }
}

impl<'de> Deserialize<'de> for Scene {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Saved::deserialize(deserializer).map(|saved| saved.split().0)
    }
}

impl Saved {
    pub fn parse(text: &str) -> Result<Self, SceneError> {
        // A newer file may hold anything, so its version outranks every other fault.
        let saved: Self = json::read(text).or_else(|error| {
            json::read_key(text, "version").map_or(Ok(()), check::version)?;
            Err(error)
        })?;
        check::version(saved.version)?;
        Ok(saved)
    }
}

impl Scene {
    /// Reads JSON text. [`World::new`](crate::world::World::new) checks that its values make sense. The `solver` key of a save
    /// is passed over: [`World::load`](crate::world::World::load) reads that too.
    pub fn parse(text: &str) -> Result<Self, SceneError> {
        Saved::parse(text).map(|saved| saved.split().0)
    }

    /// The scene as JSON text, with every number exact.
    pub fn to_json(&self) -> String {
        json::write(self)
    }

    /// The scene as its start of that name changes it.
    pub fn start(&self, name: &str) -> Result<Self, SceneError> {
        let index = self.starts.iter().position(|start| start.name == name);
        let index = index.ok_or_else(|| SceneError::new("starts", format!("none is named `{name}`")))?;
        json::patched(self, Value::Object(self.starts[index].patch.clone()))
            .map_err(|error| error.within("patch").within_item("starts", index))
    }

    /// What holds for the whole world.
    pub fn settings(&self) -> Settings {
        let Self { dt, seed, gravity, drag, attraction, coulomb, collisions, bounds, .. } = *self;
        Settings { dt, seed, gravity, drag, attraction, coulomb, collisions, bounds }
    }

    pub(crate) fn empty(settings: Settings, about: About) -> Self {
        let Settings { dt, seed, gravity, drag, attraction, coulomb, collisions, bounds } = settings;
        let About { name, description, note, view, lab } = about;
        Self {
            schema: None,
            version: VERSION,
            name,
            description,
            note,
            view,
            lab,
            dt,
            seed,
            gravity,
            drag,
            attraction,
            coulomb,
            collisions,
            bounds,
            balls: Vec::new(),
            fills: Vec::new(),
            walls: Vec::new(),
            springs: Vec::new(),
            rods: Vec::new(),
            bodies: Vec::new(),
            joints: Vec::new(),
            regions: Vec::new(),
            emitters: Vec::new(),
            starts: Vec::new(),
            time: 0.0,
            impacts: 0,
            next_ids: NextIds::default(),
        }
    }
}
