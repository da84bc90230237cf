//! What the tests are written with. Scenes are JSON, so that a failure can be opened in the sandbox.

use carom::engine::{Ball, Scene, SceneError, World};
use serde_json::Value;

/// Earth's gravity.
pub const G: f64 = 9.81;
/// The default step.
pub const DT: f64 = 1.0 / 60.0;

/// A value with some of its fields set: `with!(ball, pinned, spin = 2.0)`.
macro_rules! with {
    ($base:expr, $($field:ident $(= $value:expr)?),+ $(,)?) => {{
        let mut changed = $base.clone();
        $(changed.$field = with!(@value $field $($value)?);)+
        changed
    }};
    (@value $field:ident) => { $field };
    (@value $field:ident $value:expr) => { $value };
}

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

/// An object with the keys of `more` laid over its own.
pub fn merged(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

/// A scene under Earth's gravity, with a floor at y = 0 and the other edges far away.
pub fn on_floor(balls: Value) -> Value {
    serde_json::json!({"gravity": [0, -G], "bounds": {"min": [-100, 0], "max": [100, 100]}, "balls": balls})
}

/// The deepest overlap of any two balls, over the smaller radius, by trying all pairs.
pub fn deepest_overlap(world: &World) -> f64 {
    let wrapping = world.settings().bounds.filter(|bounds| bounds.edges.left == carom::engine::EdgeMode::Wrap);
    let balls: Vec<_> = world.balls().map(|ball| (ball.position, ball.radius)).collect();
    let mut deepest = 0.0_f64;
    for (index, &(position, radius)) in balls.iter().enumerate() {
        for &(other, other_radius) in &balls[..index] {
            let mut offset = position - other;
            if let Some(size) = wrapping.map(|bounds| bounds.max - bounds.min) {
                offset -= (offset / size).round() * size;
            }
            deepest = deepest.max((radius + other_radius - offset.length()) / radius.min(other_radius));
        }
    }
    deepest
}

/// The largest magnitude; not a number if any value is not.
pub fn worst(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().map(f64::abs).max_by(f64::total_cmp).unwrap()
}

pub fn top_speed(world: &World) -> f64 {
    worst(world.balls().map(|ball| ball.velocity.length()))
}

pub fn elastic(ball: Value) -> Value {
    merged(serde_json::json!({"restitution": 1, "friction": 0}), ball)
}
