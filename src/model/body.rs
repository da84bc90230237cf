//! One rigid body, and the shapes that it is made of.

use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Air, Ball, Home, Paint, ball,
    keys::{OptionalVector, Vector, Vectors, given, is_default, is_one, is_origin, is_zero, object_or_default, one},
};

/// A rigid body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Body {
    /// By default, one more than the id before it in the list. An edit ignores it.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    /// What tables and graphs call it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Box<str>>,
    /// What it is made of, in its own frame.
    pub shapes: Vec<Shape>,
    /// Where the origin of that frame is.
    #[serde(with = "Vector")]
    pub position: DVec2,
    /// How far that frame has turned. It does not wrap.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub angle: f64,
    /// That of its centre of mass, or of `position` if it is driven. It leaves out a `shake`.
    #[serde(default, with = "Vector", skip_serializing_if = "is_origin")]
    pub velocity: DVec2,
    /// Radians per unit of time.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub spin: f64,
    /// Its area by default. It is spread evenly over the shapes, or along them if they have no area.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub mass: Option<f64>,
    /// The moment of inertia about the centre of mass; by default, what the shapes and the mass give.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub moment: Option<f64>,
    /// As for a ball.
    #[serde(default = "ball::restitution", skip_serializing_if = "ball::is_usual_restitution")]
    pub restitution: f64,
    /// As for a ball.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub bump: f64,
    /// As for a ball.
    #[serde(default = "ball::friction", skip_serializing_if = "ball::is_usual_friction")]
    pub friction: f64,
    /// As for a ball.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub static_friction: Option<f64>,
    /// A pinned body never moves or turns, but still attracts and collides.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pinned: bool,
    /// A driven body keeps its `velocity` and `spin`, whatever it meets, and turns about `position`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub driven: bool,
    /// Drives it to and fro.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shake: Option<Shake>,
    /// A sensor collides with nothing, and reports what enters and leaves it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sensor: bool,
    /// A number from 0 to 31, by which others can ignore it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layer: u32,
    /// The layers whose balls and bodies it passes through.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ignores: Vec<u32>,
    /// As for a ball.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub gravity_scale: f64,
    /// A constant force on its centre of mass.
    #[serde(default, with = "Vector", skip_serializing_if = "is_origin")]
    pub force: DVec2,
    /// A constant torque.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub torque: f64,
    /// As for a ball.
    #[serde(default, deserialize_with = "object_or_default", skip_serializing_if = "is_default")]
    pub air: Air,
    /// Simulated time until it is removed.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub lifetime: Option<f64>,
    /// Drawn from the palette by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color: Option<Paint>,
    /// As for a ball.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cycle: f32,
    /// As for a ball.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fade: f32,
    /// The URL of an image to draw in its place, stretched over the box round its shapes.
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
    /// Where a `respawn` edge sends its centre of mass, if not to where that starts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub home: Option<Box<Home>>,
    /// The id of the emitter that made it.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub emitter: Option<u32>,
}

impl Body {
    /// A body with every other key at its default.
    pub fn new(position: DVec2, shapes: Vec<Shape>) -> Self {
        Self {
            id: None,
            name: None,
            shapes,
            position,
            angle: 0.0,
            velocity: DVec2::ZERO,
            spin: 0.0,
            mass: None,
            moment: None,
            restitution: ball::restitution(),
            bump: 0.0,
            friction: ball::friction(),
            static_friction: None,
            pinned: false,
            driven: false,
            shake: None,
            sensor: false,
            layer: 0,
            ignores: Vec::new(),
            gravity_scale: 1.0,
            force: DVec2::ZERO,
            torque: 0.0,
            air: Air::default(),
            lifetime: None,
            color: None,
            cycle: 0.0,
            fade: 0.0,
            image: None,
            emoji: None,
            text: None,
            order: 0.0,
            hidden: false,
            data: None,
            home: None,
            emitter: None,
        }
    }

    /// The same body with the name, looks and data of `ball`.
    pub(crate) fn dressed_as(self, ball: &Ball) -> Self {
        let Ball { name, color, cycle, fade, image, emoji, text, order, hidden, data, .. } = ball.clone();
        Self { name, color, cycle, fade, image, emoji, text, order, hidden, data, ..self }
    }

    /// Takes away its id, words and looks, none of which bears on a run.
    pub(crate) fn bare(self) -> Self {
        Self { id: None, ..self.dressed_as(&Ball::new(DVec2::ZERO, 0.0)) }
    }
}

/// Adds `amplitude·sin(2π·time/period)` to a body's position.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Shake {
    /// How far it goes to either side.
    #[serde(with = "Vector")]
    pub amplitude: DVec2,
    /// The time from one swing to the next.
    pub period: f64,
}

impl Shake {
    /// A shake of this size and period.
    pub fn new(amplitude: DVec2, period: f64) -> Self {
        Self { amplitude, period }
    }
}

/// Exactly one of `box`, `circle`, `polygon`, `segment` and `arc`, and its place in the body.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Shape {
    /// The width and height of a centred rectangle.
    #[serde(rename = "box", default, with = "OptionalVector", skip_serializing_if = "Option::is_none")]
    pub rectangle: Option<DVec2>,
    /// The radius of a disc.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub circle: Option<f64>,
    /// The corners of any polygon that does not cross itself, in either winding.
    #[serde(default, with = "Vectors", skip_serializing_if = "Vec::is_empty")]
    pub polygon: Vec<DVec2>,
    /// The two ends of a line of no thickness, solid from both sides.
    #[serde(default, with = "Vectors", skip_serializing_if = "Vec::is_empty")]
    pub segment: Vec<DVec2>,
    /// The radius of a curve of no thickness, solid from both sides.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub arc: Option<f64>,
    /// The angle at which an arc begins; 0 by default.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub from: Option<f64>,
    /// The angle at which it ends, counter-clockwise from there. By default it is a whole ring.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub to: Option<f64>,
    /// Where its own origin lies in the body.
    #[serde(default, with = "Vector", skip_serializing_if = "is_origin")]
    pub at: DVec2,
    /// How far it is turned about that origin.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub angle: f64,
    /// Grows it by this radius: a round segment is a capsule.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub round: f64,
}

impl Shape {
    /// A centred `box`.
    pub fn rectangle(size: DVec2) -> Self {
        Self { rectangle: Some(size), ..Self::default() }
    }

    /// A disc.
    pub fn circle(radius: f64) -> Self {
        Self { circle: Some(radius), ..Self::default() }
    }

    /// A polygon.
    pub fn polygon(corners: Vec<DVec2>) -> Self {
        Self { polygon: corners, ..Self::default() }
    }

    /// A segment.
    pub fn segment(from: DVec2, to: DVec2) -> Self {
        Self { segment: vec![from, to], ..Self::default() }
    }

    /// An arc, counter-clockwise between two angles.
    pub fn arc(radius: f64, from: f64, to: f64) -> Self {
        Self { arc: Some(radius), from: Some(from), to: Some(to), ..Self::default() }
    }

    /// The same shape in a body that is `factor` times as large.
    pub fn scaled(&self, factor: f64) -> Self {
        let points = |points: &[DVec2]| points.iter().map(|&point| point * factor).collect();
        Self {
            rectangle: self.rectangle.map(|size| size * factor),
            circle: self.circle.map(|radius| radius * factor),
            polygon: points(&self.polygon),
            segment: points(&self.segment),
            arc: self.arc.map(|radius| radius * factor),
            at: self.at * factor,
            round: self.round * factor,
            ..*self
        }
    }
}
