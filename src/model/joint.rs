//! One joint.

use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Paint,
    keys::{OptionalVector, Vector, Vectors, given, is_default, is_origin, is_zero},
};

/// A ball or a body, by id: `{"ball": 0}` or `{"body": 0}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase", try_from = "Named")]
#[cfg_attr(test, schemars(!try_from))]
#[non_exhaustive]
pub enum Thing {
    /// The ball with this id.
    Ball(u32),
    /// The body with this id.
    Body(u32),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Named {
    #[serde(default, deserialize_with = "given")]
    ball: Option<u32>,
    #[serde(default, deserialize_with = "given")]
    body: Option<u32>,
}

impl TryFrom<Named> for Thing {
    type Error = &'static str;

    fn try_from(named: Named) -> Result<Self, Self::Error> {
        match (named.ball, named.body) {
            (Some(id), None) => Ok(Self::Ball(id)),
            (None, Some(id)) => Ok(Self::Body(id)),
            _ => Err("needs exactly one of `ball` and `body`"),
        }
    }
}

/// What a joint allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum JointKind {
    /// The two turn about one point.
    Hinge,
    /// `a` only moves along an axis that turns with `b`.
    Slider,
    /// The two move as one.
    Weld,
    /// Two points keep their distance.
    Rod,
    /// Two points pull on each other with `stiffness·stretch + damping·(rate of stretch)`.
    Spring,
    /// Pulls and never pushes.
    Rope,
    /// The spin of `a` is `ratio` times that of `b`.
    Gear,
}

/// Joins two things, or one to the fixed world. Points and axes are in the world's frame, as the joint is made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Joint {
    /// By default, one more than the id before it in the list. An edit ignores it.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    /// What it allows.
    #[serde(rename = "type")]
    pub kind: JointKind,
    /// One thing.
    pub a: Thing,
    /// The other; the fixed world by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub b: Option<Thing>,
    /// Where a hinge, a slider or a weld is; the centre of mass of `a` by default.
    #[serde(default, with = "OptionalVector", skip_serializing_if = "Option::is_none")]
    pub at: Option<DVec2>,
    /// The direction of a slider.
    #[serde(default, with = "OptionalVector", skip_serializing_if = "Option::is_none")]
    pub axis: Option<DVec2>,
    /// The end of a rod, a spring or a rope on `a`; its centre of mass by default.
    #[serde(default, with = "OptionalVector", skip_serializing_if = "Option::is_none")]
    pub from: Option<DVec2>,
    /// The end on `b`; its centre of mass by default.
    #[serde(default, with = "OptionalVector", skip_serializing_if = "Option::is_none")]
    pub to: Option<DVec2>,
    /// The fixed points that a rope runs through, from `a` to `b`: ideal pulleys.
    #[serde(default, with = "Vectors", skip_serializing_if = "Vec::is_empty")]
    pub over: Vec<DVec2>,
    /// Of a rod, a spring or a rope; by default, the distance between its ends.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub length: Option<f64>,
    /// A spring's force per unit of stretch.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub stiffness: Option<f64>,
    /// A spring's force per unit of the rate of stretch; 0 by default.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub damping: Option<f64>,
    /// With which a rope snaps taut; 0 by default.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub restitution: Option<f64>,
    /// Of a gear.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub ratio: Option<f64>,
    /// `[low, high]`: how far `a` may turn on a hinge, or move on a slider, from where the joint was made. For a winch,
    /// its shortest and its longest length.
    #[serde(default, with = "OptionalVector", skip_serializing_if = "Option::is_none")]
    pub limits: Option<DVec2>,
    /// Drives a hinge or a slider, or changes the length of a rod or a rope.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub motor: Option<Motor>,
    /// It is removed once its force, averaged over a step, passes this.
    #[serde(rename = "breaksAt", default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub breaks_at: Option<f64>,
    /// How it is fixed to its things. A save has this in place of `at`, `axis`, `from` and `to`, which override it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fixing: Option<Fixing>,
    /// The colour of the page's ink by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color: Option<Paint>,
    /// Whether it is left undrawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// As for a ball.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data: Option<Arc<Value>>,
}

impl Joint {
    /// A joint with every other key at its default.
    pub fn new(kind: JointKind, a: Thing, b: Option<Thing>) -> Self {
        Self {
            id: None,
            kind,
            a,
            b,
            at: None,
            axis: None,
            from: None,
            to: None,
            over: Vec::new(),
            length: None,
            stiffness: None,
            damping: None,
            restitution: None,
            ratio: None,
            limits: None,
            motor: None,
            breaks_at: None,
            fixing: None,
            color: None,
            hidden: false,
            data: None,
        }
    }
}

/// A joint's place in the frames of its things, which holds wherever they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Fixing {
    /// Its point in the frame of `a`.
    #[serde(default, with = "Vector", skip_serializing_if = "is_origin")]
    pub a: DVec2,
    /// Its point in the frame of `b`.
    #[serde(default, with = "Vector", skip_serializing_if = "is_origin")]
    pub b: DVec2,
    /// A slider's direction in the frame of `b`.
    #[serde(default, with = "Vector", skip_serializing_if = "is_origin")]
    pub axis: DVec2,
    /// The angle of `a` less that of `b` (times a gear's ratio) as the joint was made.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub angle: f64,
}

/// Drives a joint.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Motor {
    /// The rate at which `a` is to turn or slide against `b`, or a winch to lengthen.
    pub speed: f64,
    /// The greatest torque or force that it may use.
    pub most: f64,
    /// The arrow keys that work it. Without any it always runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub keys: Option<MotorKeys>,
}

impl Motor {
    /// A motor that always runs.
    pub fn new(speed: f64, most: f64) -> Self {
        Self { speed, most, keys: None }
    }
}

/// The arrow keys that work a motor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MotorKeys {
    /// Right runs it at `speed`, and left the other way. With neither, it holds still.
    Horizontal,
    /// Up runs it at `speed`, and down the other way. With neither, it holds still.
    Vertical,
    /// It runs at `speed` while left is held, and otherwise back, as a flipper does.
    Left,
    /// Likewise, for right.
    Right,
    /// Likewise, for up.
    Up,
    /// Likewise, for down.
    Down,
}
