//! What JavaScript is told of a body besides what a scene would say.

use glam::DVec2;
use serde::Serialize;

use super::{Air, Body, keys::Vector};

/// The keys that `world.body(id)` always has, though a scene may leave them out.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct BodyState {
    id: u32,
    angle: f64,
    #[serde(with = "Vector")]
    velocity: DVec2,
    spin: f64,
    mass: f64,
    moment: f64,
    restitution: f64,
    friction: f64,
    static_friction: f64,
    pinned: bool,
    driven: bool,
    sensor: bool,
    layer: u32,
    ignores: Vec<u32>,
    #[serde(with = "Vector")]
    force: DVec2,
    torque: f64,
    air: Air,
}

impl BodyState {
    pub fn new(id: u32, body: &Body, mass: f64, moment: f64) -> Self {
        let Body { angle, velocity, spin, restitution, friction, pinned, driven, force, torque, .. } = *body;
        let (static_friction, sensor, air) = (body.static_friction.unwrap_or(friction), body.sensor, body.air);
        Self {
            id,
            angle,
            velocity,
            spin,
            mass,
            moment,
            restitution,
            friction,
            static_friction,
            pinned,
            driven,
            sensor,
            layer: body.layer,
            ignores: body.ignores.clone(),
            force,
            torque,
            air,
        }
    }
}
