//! What a world holds besides its balls.

use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Paint, Recipe,
    keys::{OptionalVector, Vector, given, is_default, is_origin, is_zero},
};

/// A fixed segment of no thickness, ends included.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Wall {
    /// By default, one more than the id before it in the list. An edit ignores it.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    /// One end.
    #[serde(with = "Vector")]
    pub from: DVec2,
    /// The other end.
    #[serde(with = "Vector")]
    pub to: DVec2,
    /// Caps the restitution of a ball that hits it.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub restitution: Option<f64>,
    /// Caps the friction of a ball that touches it.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub friction: Option<f64>,
    /// Caps the static friction likewise; `friction` by default.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub static_friction: Option<f64>,
    /// As for a ball.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub bump: f64,
    /// Whether it is solid only from its left side, as one looks from `from` to `to`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub one_way: bool,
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

impl Wall {
    /// A wall with every other key at its default.
    pub fn new(from: DVec2, to: DVec2) -> Self {
        Self { from, to, ..Self::default() }
    }
}

/// Pulls two centres with force `stiffness·stretch + damping·(rate of stretch)`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Spring {
    /// By default, one more than the id before it in the list. An edit ignores it.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    /// The id of the ball at one end.
    pub a: u32,
    /// The id of the ball at the other.
    pub b: u32,
    /// Force per unit of stretch.
    pub stiffness: f64,
    /// Its length at rest; by default, the distance between the balls.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub length: Option<f64>,
    /// Force per unit of the rate of stretch.
    #[serde(default)]
    pub damping: f64,
    /// It is removed once its force, averaged over a step, passes this.
    #[serde(rename = "breaksAt", default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub breaks_at: Option<f64>,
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

impl Spring {
    /// An undamped spring between the balls with these ids, at rest as they stand.
    pub fn new(a: u32, b: u32, stiffness: f64) -> Self {
        Self { a, b, stiffness, ..Self::default() }
    }
}

/// A rigid, massless link between two centres.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rod {
    /// By default, one more than the id before it in the list. An edit ignores it.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    /// The id of the ball at one end.
    pub a: u32,
    /// The id of the ball at the other.
    pub b: u32,
    /// By default, the distance between the balls.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub length: Option<f64>,
    /// It is removed once its force, averaged over a step, passes this.
    #[serde(rename = "breaksAt", default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub breaks_at: Option<f64>,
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

impl Rod {
    /// A rod between the balls with these ids, as they stand.
    pub fn new(a: u32, b: u32) -> Self {
        Self { a, b, ..Self::default() }
    }
}

/// A source of balls: a point, a line or a box.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Emitter {
    /// By default, one more than the id before it in the list. An edit ignores it.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    /// Where balls appear.
    #[serde(with = "Vector")]
    pub position: DVec2,
    /// Spreads them along the line from `position` to here.
    #[serde(default, with = "OptionalVector", skip_serializing_if = "Option::is_none")]
    pub to: Option<DVec2>,
    /// Spreads them over a box of this width and height, centred on `position`.
    #[serde(default, with = "Vector", skip_serializing_if = "is_origin")]
    pub size: DVec2,
    /// Balls per unit of time.
    pub rate: f64,
    /// It rests while this many of its balls are alive.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub cap: Option<u32>,
    /// What its balls are like.
    pub ball: Recipe,
    /// The time until its next ball, in intervals between balls.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub wait: f64,
    /// How many balls it has drawn, which with the seed decides the next.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drawn: u64,
    /// As for a ball.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data: Option<Arc<Value>>,
}

impl Emitter {
    /// A point source with no cap.
    pub fn new(position: DVec2, rate: f64, ball: Recipe) -> Self {
        let size = DVec2::ZERO;
        Self { id: None, position, to: None, size, rate, cap: None, ball, wait: 0.0, drawn: 0, data: None }
    }
}

impl Wall {
    /// The unit normal of its solid side, if it has only one.
    pub(crate) fn facing(&self) -> Option<DVec2> {
        self.one_way.then(|| (self.to - self.from).perp().try_normalize())?
    }

    /// Its static coefficient. An infinite one leaves that to whatever touches it.
    pub(crate) fn holding(&self) -> f64 {
        self.static_friction.or(self.friction).unwrap_or(f64::INFINITY)
    }
}
