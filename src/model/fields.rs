//! What acts on things through the space that they are in: air, charge, and regions of field and of liquid.

use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    SceneError,
    check::{Check, Checked, data, rectangle},
    keys::{OptionalVector, Vector, given, is_origin, is_zero},
};

/// A force of `linear·s + quadratic·s²` against the motion of one thing of speed s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Air {
    /// Force per unit of speed.
    pub linear: f64,
    /// Force per unit of speed squared.
    pub quadratic: f64,
    /// Torque per unit of spin, against that.
    #[serde(skip_serializing_if = "is_zero")]
    pub spin: f64,
}

/// Two charges at offset d repel with force `k·q₁·q₂·d / (|d|² + softening²)^1.5`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Coulomb {
    /// Coulomb's constant.
    pub k: f64,
    /// The distance within which the force stops growing.
    #[serde(default)]
    pub softening: f64,
}

impl Coulomb {
    /// Coulomb's law, with no softening.
    pub fn new(k: f64) -> Self {
        Self { k, softening: 0.0 }
    }
}

/// A rectangle of uniform field, or of still liquid. Where regions overlap, they add.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Region {
    /// By default, one more than the id before it in the list. An edit ignores it.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    /// The bottom left corner. With neither corner, the region is everywhere.
    #[serde(default, with = "OptionalVector", skip_serializing_if = "Option::is_none")]
    pub min: Option<DVec2>,
    /// The top right corner.
    #[serde(default, with = "OptionalVector", skip_serializing_if = "Option::is_none")]
    pub max: Option<DVec2>,
    /// The force on a unit of charge whose centre is inside.
    #[serde(default, with = "Vector", skip_serializing_if = "is_origin")]
    pub electric: DVec2,
    /// The magnetic field, out of the screen.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub magnetic: f64,
    /// The liquid's mass per unit of area.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub density: f64,
    /// The liquid resists a thing with a force of `drag · displaced mass · speed`, and slows its spin at the same rate.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub drag: f64,
    /// As for a ball.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data: Option<Arc<Value>>,
}

impl Region {
    /// A rectangle that holds nothing yet. The default region is everywhere.
    pub fn new(min: DVec2, max: DVec2) -> Self {
        Self { min: Some(min), max: Some(max), ..Self::default() }
    }

    /// Nothing, if it is everywhere.
    pub(crate) fn corners(&self) -> Option<[DVec2; 2]> {
        Some([self.min?, self.max?])
    }

    pub(crate) fn check(&self) -> Checked {
        data(self.data.as_deref())?;
        match (self.min, self.max) {
            (Some(min), Some(max)) => rectangle(min, max)?,
            (None, None) => {}
            _ => return Err(SceneError::new("", "needs both `min` and `max`, or neither")),
        }
        Check::ANY.vector("electric", self.electric)?;
        Check::ANY.number("magnetic", self.magnetic)?;
        Check::NOT_NEGATIVE.number("density", self.density)?;
        Check::NOT_NEGATIVE.number("drag", self.drag)
    }
}
