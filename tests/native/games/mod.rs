//! What games ask for: bumpers, one-way walls, a scale for gravity, drag on spin, and things that break.

mod breaking;
mod bumpers;
mod gravity;
mod keys;
mod one_way;
mod spin;

use carom::engine::{DVec2, Edit, Thing, World};
use serde_json::{Value, json};

use crate::{kit::*, machines::*};

/// A law holds for a ball and for a body.
const BOTH: [Thing; 2] = [Thing::Ball(0), Thing::Body(0)];

/// A ball of a mass of 1, with the keys of `more`.
fn bead([x, y]: [f64; 2], radius: f64, more: Value) -> Value {
    merged(json!({"position": [x, y], "radius": radius, "mass": 1}), more)
}

/// Adds a dead ball or box, as `kind` is, that is 1 wide and has a mass of 1 and the keys of `more`.
fn with(kind: Thing, position: [f64; 2], more: Value, mut scene: Value) -> Value {
    let (list, thing) = match kind {
        Thing::Ball(_) => ("balls", bead(position, 0.5, merged(json!({"restitution": 0}), more))),
        _ => ("bodies", block(position, [1.0, 1.0], more)),
    };
    let list = scene.as_object_mut().unwrap().entry(list).or_insert(json!([]));
    list.as_array_mut().unwrap().push(thing);
    scene
}

fn place(world: &World, thing: Thing) -> DVec2 {
    world.center_of(thing).expect("the thing is gone")
}

/// Its velocity, its spin and its angle.
fn motion(world: &World, thing: Thing) -> (DVec2, f64, f64) {
    match thing {
        Thing::Ball(id) => world.ball(id).map(|ball| (ball.velocity, ball.spin, ball.angle)),
        Thing::Body(id) => world.body(id).map(|body| (body.velocity, body.spin, body.angle)),
        _ => None,
    }
    .expect("the thing is gone")
}

fn velocity(world: &World, thing: Thing) -> DVec2 {
    motion(world, thing).0
}

fn falling(walls: Value) -> Value {
    json!({"gravity": [0, -G], "walls": walls})
}
