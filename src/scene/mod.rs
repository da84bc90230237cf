//! The scene format: its types, their defaults, and checks that name the place of a mistake.

mod about;
mod ball;
mod check;
mod color;
mod error;
mod fill;
pub(crate) mod json;
pub mod limits;
mod parts;
mod recipe;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod schema;
mod settings;
mod shapes;

use glam::DVec2;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub(crate) use self::check::{Check, surface};
use self::shapes::{Vector, is_default, is_origin, is_zero, long_list};
pub use self::{
    about::{About, ColorBy, Start, View},
    ball::{Ball, Home, Steering},
    color::Color,
    error::SceneError,
    fill::{Disc, Fill, Grid, Mesh, Orbit, Ring, Scatter},
    parts::{Emitter, Rod, Spring, Wall},
    recipe::{Range, Recipe},
    settings::{Attraction, Bounds, Collisions, Drag, EdgeMode, Edges, Settings},
};

/// The version of the format that this program reads and writes.
pub const VERSION: u32 = 1;

/// A world as a file holds it. Units are any consistent set, y points up, and angles are counter-clockwise radians.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Scene {
    /// Where an editor finds the JSON Schema of this format.
    #[serde(rename = "$schema", default, skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// The version of the format: 1.
    pub version: u32,
    /// The title.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// A line on what to watch or try.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// The author's message to whoever opens the scene.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// How the scene is first shown.
    #[serde(default, skip_serializing_if = "is_default")]
    pub view: View,
    /// The lab's set-up. The engine keeps it and does not read it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lab: Option<Map<String, Value>>,
    /// Simulated time per step; 1/60 by default.
    #[serde(default = "settings::default_dt")]
    pub dt: f64,
    /// Seeds every random draw.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: u64,
    /// Uniform acceleration.
    #[serde(default, with = "Vector", skip_serializing_if = "is_origin")]
    pub gravity: DVec2,
    /// What slows a ball along its path.
    #[serde(default, deserialize_with = "shapes::object_or_default", skip_serializing_if = "is_default")]
    pub drag: Drag,
    /// Gravitation between the balls.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attraction: Option<Attraction>,
    /// What happens when two balls meet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub collisions: Collisions,
    /// The box around the world.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bounds: Option<Bounds>,
    /// Balls, one by one.
    #[serde(default, deserialize_with = "long_list", skip_serializing_if = "Vec::is_empty")]
    pub balls: Vec<Ball>,
    /// Balls by the hundred. Their ids count on after those of `balls`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fills: Vec<Fill>,
    /// Fixed segments.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub walls: Vec<Wall>,
    /// Damped springs between balls.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub springs: Vec<Spring>,
    /// Rigid links between balls.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rods: Vec<Rod>,
    /// Sources of balls.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub emitters: Vec<Emitter>,
    /// Other ways to begin this scene.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub starts: Vec<Start>,
    /// The simulated time so far.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub time: f64,
    /// The bounces so far.
    #[serde(default, skip_serializing_if = "is_default")]
    pub impacts: u64,
    /// The lowest ids that have never been used.
    #[serde(default, skip_serializing_if = "is_default")]
    pub next_ids: NextIds,
}

/// The id that the next thing of each kind gets, unless the scene holds a higher one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(all(test, not(target_arch = "wasm32")), derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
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
}

impl Default for Scene {
    fn default() -> Self {
        Self::empty(Settings::default(), About::default())
    }
}

impl Scene {
    /// Reads JSON text. [`World::new`](crate::World::new) checks that its values make sense.
    pub fn parse(text: &str) -> Result<Self, SceneError> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        // A newer file may hold anything, so its version outranks every other fault.
        let scene: Self = json::read(text).or_else(|error| {
            json::read(text).map_or(Ok(()), |header: Header| check::version(header.version))?;
            Err(error)
        })?;
        check::version(scene.version)?;
        Ok(scene)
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
        let Self { dt, seed, gravity, drag, attraction, collisions, bounds, .. } = *self;
        Settings { dt, seed, gravity, drag, attraction, collisions, bounds }
    }

    pub(crate) fn empty(settings: Settings, about: About) -> Self {
        let Settings { dt, seed, gravity, drag, attraction, collisions, bounds } = settings;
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
            collisions,
            bounds,
            balls: Vec::new(),
            fills: Vec::new(),
            walls: Vec::new(),
            springs: Vec::new(),
            rods: Vec::new(),
            emitters: Vec::new(),
            starts: Vec::new(),
            time: 0.0,
            impacts: 0,
            next_ids: NextIds::default(),
        }
    }
}
