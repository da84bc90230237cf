//! One ball.

use std::{f64::consts::PI, sync::Arc};

use glam::DVec2;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Air, Paint,
    keys::{Vector, given, is_default, is_one, is_origin, is_zero, object_or_default, one},
};

/// One ball.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Ball {
    /// By default, one more than the id before it in the list. An edit ignores it.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    /// What tables and graphs call it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Box<str>>,
    /// Where its centre is.
    #[serde(with = "Vector")]
    pub position: DVec2,
    /// Its size.
    pub radius: f64,
    /// Zero by default.
    #[serde(default, with = "Vector", skip_serializing_if = "is_origin")]
    pub velocity: DVec2,
    /// Radians per unit of time.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub spin: f64,
    /// How far it has turned. A ship at angle 0 points along x.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub angle: f64,
    /// π·radius² by default.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub mass: Option<f64>,
    /// Moment of inertia over mass·radius²: 0.4 a sphere, 0.5 a disc (the default), 1 a hoop.
    #[serde(default = "inertia", skip_serializing_if = "is_usual_inertia")]
    pub inertia: f64,
    /// The normal speed after an impact over the one before, from 0 to 1; 0.7 by default.
    #[serde(default = "restitution", skip_serializing_if = "is_usual_restitution")]
    pub restitution: f64,
    /// Makes it a bumper: it and what it meets part this much faster.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub bump: f64,
    /// Coulomb's coefficient; 0.3 by default.
    #[serde(default = "friction", skip_serializing_if = "is_usual_friction")]
    pub friction: f64,
    /// The coefficient that holds a contact which is not sliding; `friction` by default, and never less.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub static_friction: Option<f64>,
    /// Rolling resistance: a torque of at most `rolling · normal force · radius` against the spin.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub rolling: f64,
    /// A pinned ball never moves or turns, but still attracts and collides.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pinned: bool,
    /// A number from 0 to 31, by which others can ignore it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layer: u32,
    /// The layers that it passes through.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ignores: Vec<u32>,
    /// What its weight is multiplied by; 1 by default.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub gravity_scale: f64,
    /// A constant force on its centre.
    #[serde(default, with = "Vector", skip_serializing_if = "is_origin")]
    pub force: DVec2,
    /// A constant torque.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub torque: f64,
    /// Air resistance, on top of the scene's `drag`.
    #[serde(default, deserialize_with = "object_or_default", skip_serializing_if = "is_default")]
    pub air: Air,
    /// Its electric charge.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub charge: f64,
    /// Simulated time until it is removed.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub lifetime: Option<f64>,
    /// Drawn from the palette by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color: Option<Paint>,
    /// The time that its colour takes to go round the colour wheel; 0 keeps it still.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cycle: f32,
    /// The last stretch of its lifetime, over which it fades away.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fade: f32,
    /// The URL of an image to draw in its place, cropped to its circle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub image: Option<Arc<str>>,
    /// An emoji to draw in its place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub emoji: Option<Arc<str>>,
    /// Words to write on it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<Arc<str>>,
    /// A thing of a higher order is drawn over one of a lower; 0 by default.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub order: f64,
    /// Whether it is left undrawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// Any JSON, which is kept for whoever put it there. A change replaces it whole.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data: Option<Arc<Value>>,
    /// Makes it a ship, which the player steers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub steering: Option<Box<Steering>>,
    /// Where a `respawn` edge sends it, if not to `position` and `velocity`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub home: Option<Box<Home>>,
    /// The id of the emitter that made it.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub emitter: Option<u32>,
}

impl Ball {
    /// A ball with every other key at its default.
    pub fn new(position: DVec2, radius: f64) -> Self {
        Self {
            id: None,
            name: None,
            position,
            radius,
            velocity: DVec2::ZERO,
            spin: 0.0,
            angle: 0.0,
            mass: None,
            inertia: inertia(),
            restitution: restitution(),
            bump: 0.0,
            friction: friction(),
            static_friction: None,
            rolling: 0.0,
            pinned: false,
            layer: 0,
            ignores: Vec::new(),
            gravity_scale: 1.0,
            force: DVec2::ZERO,
            torque: 0.0,
            air: Air::default(),
            charge: 0.0,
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
            steering: None,
            home: None,
            emitter: None,
        }
    }

    /// Takes away its id, words and looks, none of which bears on a run.
    pub(crate) fn bare(self) -> Self {
        let (image, emoji, text, data) = (None, None, None, None);
        let plain = Self { image, emoji, text, data, order: 0.0, hidden: false, ..self };
        Self { id: None, name: None, color: None, cycle: 0.0, fade: 0.0, ..plain }
    }

    /// The mass that it has when it names none.
    pub(crate) fn area(&self) -> f64 {
        PI * (self.radius * self.radius)
    }
}

/// How a ship answers its controls.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Steering {
    /// Its acceleration at full thrust.
    pub thrust: f64,
    /// Its spin at full turn.
    pub turn: f64,
}

impl Steering {
    /// Controls of this strength.
    pub fn new(thrust: f64, turn: f64) -> Self {
        Self { thrust, turn }
    }
}

/// The state that a ball respawns in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Home {
    /// Where it reappears.
    #[serde(with = "Vector")]
    pub position: DVec2,
    /// Zero by default.
    #[serde(default, with = "Vector", skip_serializing_if = "is_origin")]
    pub velocity: DVec2,
}

impl Home {
    /// At rest, there.
    pub fn new(position: DVec2) -> Self {
        Self { position, velocity: DVec2::ZERO }
    }
}

pub(super) fn inertia() -> f64 {
    0.5
}

pub(super) fn restitution() -> f64 {
    0.7
}

pub(super) fn friction() -> f64 {
    0.3
}

fn is_usual_inertia(value: &f64) -> bool {
    *value == inertia()
}

pub(super) fn is_usual_restitution(value: &f64) -> bool {
    *value == restitution()
}

pub(super) fn is_usual_friction(value: &f64) -> bool {
    *value == friction()
}
