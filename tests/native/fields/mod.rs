//! Applied forces, static friction, charge, regions, and what can be asked of a world.

mod applied;
mod charges;
mod events;
mod forces;
mod friction;
mod liquids;
mod places;
mod properties;
mod pushes;
mod rays;
mod regions;

use std::f64::consts::{PI, TAU};

use carom::engine::{DVec2, Edit, Thing, World};
use serde_json::{Value, json};

use crate::{kit::*, machines::*};

/// A ball of a mass of 1, with the keys of `more`.
fn bead([x, y]: [f64; 2], radius: f64, more: Value) -> Value {
    merged(json!({"position": [x, y], "radius": radius, "mass": 1}), more)
}

#[track_caller]
fn assert_close(got: DVec2, want: [f64; 2], tolerance: f64) {
    assert!(got.distance(want.into()) <= tolerance, "got {got}, want {want:?} ± {tolerance}");
}
