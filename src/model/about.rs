//! What a scene says to people and to the page. None of it changes the physics.

use glam::DVec2;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::keys::{OptionalVector, given, is_default};

/// A world's words and looks, which a save keeps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct About {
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
    #[serde(default)]
    pub view: View,
    /// The lab's set-up. The engine keeps it and does not read it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lab: Option<Map<String, Value>>,
}

/// How a scene is first shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[non_exhaustive]
pub struct View {
    /// The bottom left corner of the rectangle to show. Without one, the view fits the scene.
    #[serde(default, with = "OptionalVector", skip_serializing_if = "Option::is_none")]
    pub min: Option<DVec2>,
    /// The top right corner of the rectangle to show.
    #[serde(default, with = "OptionalVector", skip_serializing_if = "Option::is_none")]
    pub max: Option<DVec2>,
    /// Whether the bounds take the shape of the window.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bounds_follow_window: bool,
    /// The id of a ball to keep in the middle.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub follow: Option<u32>,
    /// The id of a body to keep in the middle, if no ball is.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub follow_body: Option<u32>,
    /// Whether balls leave trails.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trails: bool,
    /// What a ball's colour shows.
    #[serde(default, skip_serializing_if = "is_default")]
    pub color_by: ColorBy,
    /// Simulated time per real second. By default 1, or 60 steps a second if `dt` is not from 0.001 to 0.1.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub speed: Option<f64>,
}

/// What a ball's colour shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ColorBy {
    /// Its own colour.
    #[default]
    Ball,
    /// Its speed.
    Speed,
    /// Its mass.
    Mass,
}

/// Another way to begin a scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Start {
    /// What it is called.
    pub name: String,
    /// A JSON merge patch of the scene. An object patches a list by index: `{"balls": {"1": {"mass": 2}}}`.
    #[serde(default)]
    pub patch: Map<String, Value>,
}

impl Start {
    /// A start that patches the scene so.
    pub fn new(name: impl Into<String>, patch: Map<String, Value>) -> Self {
        Self { name: name.into(), patch }
    }
}
