//! Balls described by ranges, for emitters and fills to draw from.

use std::{f64::consts::TAU, fmt, sync::Arc};

use glam::DVec2;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, SeqAccess, Visitor},
};
use serde_json::Value;

use super::{
    Air, Ball, Body, Paint, Shape, ball,
    keys::{Vector, given, is_default, is_one, is_origin, is_zero, object_or_default, one, pair},
};

/// Balls described by ranges. Each is drawn evenly from them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Recipe {
    /// Their size.
    pub radius: Range,
    /// Makes them bodies of these shapes, each scaled by its `radius`, in place of balls.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shapes: Vec<Shape>,
    /// How far such a body is turned; 0 by default.
    #[serde(default, skip_serializing_if = "is_default")]
    pub angle: Range,
    /// Their area by default.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub mass: Option<Range>,
    /// A velocity that they share, to which `speed` adds.
    #[serde(default, with = "Vector", skip_serializing_if = "is_origin")]
    pub velocity: DVec2,
    /// Their speed along `direction`.
    #[serde(default)]
    pub speed: Range,
    /// Radians from the x axis; any by default.
    #[serde(default = "any_direction")]
    pub direction: Range,
    /// Radians per unit of time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spin: Range,
    /// As for a ball.
    #[serde(default = "ball::inertia")]
    pub inertia: f64,
    /// As for a ball.
    #[serde(default = "ball::restitution")]
    pub restitution: f64,
    /// As for a ball.
    #[serde(default = "ball::friction")]
    pub friction: f64,
    /// As for a ball.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub rolling: f64,
    /// As for a ball.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pinned: bool,
    /// As for a ball.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub static_friction: Option<f64>,
    /// As for a ball.
    #[serde(default, deserialize_with = "object_or_default", skip_serializing_if = "is_default")]
    pub air: Air,
    /// As for a ball.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub bump: f64,
    /// As for a ball.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub gravity_scale: f64,
    /// As for a ball. Bodies have none.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub charge: f64,
    /// Simulated time until each is removed.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub lifetime: Option<Range>,
    /// The colours to pick from; the palette by default.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub colors: Vec<Paint>,
    /// Whether the shades between neighbouring `colors` are picked too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blend: bool,
    /// As for a ball.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cycle: f32,
    /// As for a ball.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fade: f32,
    /// As for a ball.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub image: Option<Arc<str>>,
    /// As for a ball.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub emoji: Option<Arc<str>>,
    /// As for a ball.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<Arc<str>>,
    /// As for a ball.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub order: f64,
    /// As for a ball.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// As for a ball.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data: Option<Arc<Value>>,
}

impl Recipe {
    /// A recipe with every other key at its default.
    pub fn new(radius: Range) -> Self {
        Self {
            radius,
            shapes: Vec::new(),
            angle: Range::default(),
            mass: None,
            velocity: DVec2::ZERO,
            speed: Range::default(),
            direction: any_direction(),
            spin: Range::default(),
            inertia: ball::inertia(),
            restitution: ball::restitution(),
            friction: ball::friction(),
            rolling: 0.0,
            pinned: false,
            static_friction: None,
            air: Air::default(),
            bump: 0.0,
            gravity_scale: 1.0,
            charge: 0.0,
            lifetime: None,
            colors: Vec::new(),
            blend: false,
            cycle: 0.0,
            fade: 0.0,
            image: None,
            emoji: None,
            text: None,
            order: 0.0,
            hidden: false,
            data: None,
        }
    }
}

impl Recipe {
    /// The body of its shapes that is as large as `ball`, and otherwise like it.
    pub(crate) fn body(&self, ball: Ball) -> Body {
        let Ball { position, radius, velocity, spin, mass, restitution, friction, pinned, .. } = ball;
        let Ball { static_friction, air, bump, gravity_scale, lifetime, emitter, .. } = ball;
        let shapes = self.shapes.iter().map(|shape| shape.scaled(radius)).collect();
        let plain = Body { static_friction, air, bump, gravity_scale, ..Body::new(position, shapes).dressed_as(&ball) };
        Body { velocity, spin, mass, restitution, friction, pinned, lifetime, emitter, ..plain }
    }
}

fn any_direction() -> Range {
    Range { low: 0.0, high: TAU }
}

/// Written `[low, high]`, or as one number.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Range {
    /// The least value.
    pub low: f64,
    /// The greatest value.
    pub high: f64,
}

impl From<f64> for Range {
    fn from(value: f64) -> Self {
        Self { low: value, high: value }
    }
}

impl Serialize for Range {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.low == self.high { self.low.serialize(serializer) } else { [self.low, self.high].serialize(serializer) }
    }
}

impl<'de> Deserialize<'de> for Range {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Ends;

        impl<'de> Visitor<'de> for Ends {
            type Value = Range;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a number or [low, high]")
            }

            fn visit_f64<E: de::Error>(self, value: f64) -> Result<Range, E> {
                Ok(value.into())
            }

            fn visit_i64<E: de::Error>(self, value: i64) -> Result<Range, E> {
                self.visit_f64(value as f64)
            }

            fn visit_u64<E: de::Error>(self, value: u64) -> Result<Range, E> {
                self.visit_f64(value as f64)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Range, A::Error> {
                pair(items).map(|[low, high]| Range { low, high })
            }
        }

        deserializer.deserialize_any(Ends)
    }
}
