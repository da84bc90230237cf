//! What the tests are written with. Scenes are JSON, so that a failure can be opened in the sandbox.

use carom::{Scene, SceneError, World, scene::Ball};
use serde_json::Value;

/// Earth's gravity.
pub const G: f64 = 9.81;
/// The default step.
pub const DT: f64 = 1.0 / 60.0;

/// Starts a scene, whose `version` may be left out.
pub fn try_start(mut scene: Value) -> Result<World, SceneError> {
    scene.as_object_mut().unwrap().entry("version").or_insert(1.into());
    World::new(Scene::parse(&scene.to_string())?)
}

#[track_caller]
pub fn start(scene: Value) -> World {
    try_start(scene).unwrap()
}

pub fn run(world: &mut World, steps: usize) {
    for _ in 0..steps {
        world.step();
    }
}

/// Starts a scene and takes that many steps.
#[track_caller]
pub fn after(steps: usize, scene: Value) -> World {
    let mut world = start(scene);
    run(&mut world, steps);
    world
}

/// What `read` gives after each of that many steps.
pub fn trace<T>(world: &mut World, steps: usize, read: impl Fn(&World) -> T) -> Vec<T> {
    let mut step = |_| {
        world.step();
        read(world)
    };
    (0..steps).map(&mut step).collect()
}

#[track_caller]
pub fn ball(world: &World, id: u32) -> Ball {
    world.ball(id).expect("the ball is gone")
}

pub fn ids(world: &World) -> Vec<u32> {
    world.balls().filter_map(|ball| ball.id).collect()
}

/// Kinetic plus potential.
pub fn energy(world: &World) -> f64 {
    let totals = world.totals();
    totals.kinetic + totals.potential
}

#[track_caller]
pub fn assert_near(got: f64, want: f64, tolerance: f64) {
    assert!((got - want).abs() <= tolerance, "got {got}, want {want} ± {tolerance}");
}

/// `got` is within a fraction of `want`.
#[track_caller]
pub fn assert_about(got: f64, want: f64, fraction: f64) {
    assert_near(got, want, want.abs() * fraction);
}
