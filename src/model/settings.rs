//! What holds for the whole world.

use std::fmt;

use glam::DVec2;
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, IntoDeserializer, MapAccess, Visitor, value::MapAccessDeserializer},
};

use super::{
    Coulomb,
    keys::{Vector, given, is_zero, object_or_default},
};

/// What holds for the whole world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// Simulated time per step.
    pub dt: f64,
    /// Seeds every random draw.
    pub seed: u64,
    /// Uniform acceleration.
    #[serde(with = "Vector")]
    pub gravity: DVec2,
    /// What slows a ball along its path.
    #[serde(deserialize_with = "object_or_default")]
    pub drag: Drag,
    /// Gravitation between the balls.
    pub attraction: Option<Attraction>,
    /// The force between charged balls.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coulomb: Option<Coulomb>,
    /// What happens when two balls meet.
    pub collisions: Collisions,
    /// The box around the world.
    pub bounds: Option<Bounds>,
}

pub(super) fn default_dt() -> f64 {
    1.0 / 60.0
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            dt: default_dt(),
            seed: 0,
            gravity: DVec2::ZERO,
            drag: Drag::default(),
            attraction: None,
            coulomb: None,
            collisions: Collisions::default(),
            bounds: None,
        }
    }
}

/// A ball of speed s slows at `linear·s + quadratic·s² + braking`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Drag {
    /// As in a thick fluid, per unit of time.
    pub linear: f64,
    /// As in air, per unit of length.
    pub quadratic: f64,
    /// A constant deceleration, which stops a ball and never reverses it.
    pub braking: f64,
    /// A spin dies away as `exp(−spin·t)`.
    #[serde(skip_serializing_if = "is_zero")]
    pub spin: f64,
}

/// A ball of mass m at offset d pulls with acceleration `G·m·d / (|d|² + softening²)^1.5`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Attraction {
    /// The gravitational constant.
    #[serde(rename = "G")]
    pub g: f64,
    /// The distance within which the pull stops growing.
    #[serde(default)]
    pub softening: f64,
}

impl Attraction {
    /// Newton's law, with no softening.
    pub fn new(g: f64) -> Self {
        Self { g, softening: 0.0 }
    }
}

/// What happens when two balls meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Collisions {
    /// They bounce.
    #[default]
    Bounce,
    /// They pass through each other.
    None,
    /// They become one, with the heavier one's id.
    Merge,
}

/// The box around the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Bounds {
    /// The bottom left corner.
    #[serde(with = "Vector")]
    pub min: DVec2,
    /// The top right corner.
    #[serde(with = "Vector")]
    pub max: DVec2,
    /// One mode for all four edges, or one for each.
    #[serde(default, deserialize_with = "one_or_each")]
    #[cfg_attr(test, schemars(with = "super::schema::OneOr<EdgeMode, Edges>"))]
    pub edges: Edges,
    /// Caps the restitution of a ball that hits an edge.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub restitution: Option<f64>,
    /// Caps the friction of a ball that touches an edge.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub friction: Option<f64>,
    /// Caps the static friction likewise; `friction` by default.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub static_friction: Option<f64>,
}

impl Bounds {
    /// A box whose edges all bounce.
    pub fn new(min: DVec2, max: DVec2) -> Self {
        Self { min, max, edges: Edges::default(), restitution: None, friction: None, static_friction: None }
    }
}

/// A mode for each edge. One that is not named bounces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Edges {
    /// The edge at the least x.
    pub left: EdgeMode,
    /// The edge at the greatest x.
    pub right: EdgeMode,
    /// The edge at the least y.
    pub bottom: EdgeMode,
    /// The edge at the greatest y.
    pub top: EdgeMode,
}

impl Edges {
    /// The same mode on every edge.
    pub fn all(mode: EdgeMode) -> Self {
        Self { left: mode, right: mode, bottom: mode, top: mode }
    }

    pub(crate) fn any(self, mode: EdgeMode) -> bool {
        [self.left, self.right, self.bottom, self.top].contains(&mode)
    }
}

/// What an edge does to a ball.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EdgeMode {
    /// A solid wall, which runs on past an open neighbour.
    #[default]
    Bounce,
    /// A centre that crosses comes in at the opposite edge, which must wrap too.
    Wrap,
    /// The ball is deleted once all of it is outside.
    Remove,
    /// Once all of it is outside, the ball returns to its start, or to a fresh draw from its emitter.
    Respawn,
    /// Nothing.
    Open,
}

fn one_or_each<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Edges, D::Error> {
    struct Modes;

    impl<'de> Visitor<'de> for Modes {
        type Value = Edges;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("an edge mode, or an object with one for each edge")
        }

        fn visit_str<E: de::Error>(self, mode: &str) -> Result<Edges, E> {
            EdgeMode::deserialize(mode.into_deserializer()).map(Edges::all)
        }

        fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Edges, A::Error> {
            Edges::deserialize(MapAccessDeserializer::new(fields))
        }
    }

    deserializer.deserialize_any(Modes)
}

impl Bounds {
    /// As for a wall.
    pub(crate) fn holding(&self) -> f64 {
        self.static_friction.or(self.friction).unwrap_or(f64::INFINITY)
    }
}
