//! Bodies and joints.

mod bodies;
mod driven;
mod features;
mod joints;
mod motors;
mod properties;
pub mod random;

use carom::engine::{Body, World};
use serde_json::{Value, json};

use crate::kit::*;

#[track_caller]
pub fn body(world: &World, id: u32) -> Body {
    world.body(id).expect("the body is gone")
}

/// A dead box of this size and a mass of 1, with the keys of `more`.
pub fn block([x, y]: [f64; 2], size: [f64; 2], more: Value) -> Value {
    merged(json!({"position": [x, y], "shapes": [{"box": size}], "mass": 1, "restitution": 0}), more)
}

/// Bodies under Earth's gravity, with a floor at y = 0.
pub fn standing(bodies: Value) -> Value {
    merged(on_floor(json!([])), json!({"bodies": bodies}))
}

/// Bodies and joints under Earth's gravity, with no floor.
pub fn hanging(bodies: Value, joints: Value) -> Value {
    json!({"gravity": [0, -G], "bodies": bodies, "joints": joints})
}

/// The mean time between the upward crossings of zero, in a value for each step.
pub fn period(values: &[f64]) -> f64 {
    let rising = values.windows(2).zip(0..).filter(|(pair, _)| pair[0] < 0.0 && pair[1] >= 0.0);
    let times: Vec<_> = rising.map(|(pair, step)| DT * (f64::from(step) + pair[0] / (pair[0] - pair[1]))).collect();
    (times[times.len() - 1] - times[0]) / (times.len() - 1) as f64
}

/// How far the energy strays from its start in that many steps.
pub fn energy_error(world: &mut World, steps: usize) -> f64 {
    let before = energy(world);
    worst(trace(world, steps, |world| energy(world) - before))
}

pub fn is_still(world: &World) -> bool {
    world.totals().kinetic == 0.0
}
