//! Fast paths, against the slow ways that they stand for.

use serde_json::{Value, json};

use super::World;
use crate::model::Scene;

/// Large enough for its bounces to be taken in spatial blocks.
fn gas(side: f64, speed: f64, more: Value) -> Value {
    let mut ball =
        json!({"radius": [0.2, 0.3], "speed": [0, speed], "direction": [0, 6.3], "restitution": 1, "friction": 0});
    ball.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let pegs = [30, 60].map(|x| json!({"position": [x, 100], "radius": 6, "pinned": true}));
    json!({
        "version": 1,
        "bounds": {"min": [0, 0], "max": [side, side]},
        "balls": pegs,
        "fills": [{"scatter": {"min": [0, 0], "max": [side, side], "count": 30_000}, "ball": ball}],
    })
}

#[track_caller]
fn assert_blocks_change_nothing(scene: &Value) {
    let [strict, blocked] = [true, false].map(|strict| {
        let mut world = World::new(Scene::parse(&scene.to_string()).unwrap()).unwrap();
        world.solver.set_strict_order(strict);
        world.log_impacts(1_000_000);
        (0..6).for_each(|_| world.step());
        assert_eq!(world.solver.bounces_in_blocks() == 0, strict);
        (world.take_impacts(), world.balls().collect::<Vec<_>>())
    });
    assert!(strict == blocked);
}

#[test]
fn a_gas_taken_in_spatial_blocks_ends_as_in_strict_order() {
    assert_blocks_change_nothing(&gas(120.0, 6.0, json!({})));
    assert_blocks_change_nothing(&gas(130.0, 12.0, json!({"restitution": 0.9, "friction": 0.3})));
    // A fast ball can be struck far from where it had bounced ahead of its turn.
    assert_blocks_change_nothing(&gas(135.0, 50.0, json!({"radius": 0.07})));
    // So hot that its steps are divided for the sake of its impacts.
    assert_blocks_change_nothing(&gas(120.0, 16.0, json!({})));
    let mut wrapping = gas(140.0, 20.0, json!({}));
    wrapping["bounds"]["edges"] = json!("wrap");
    assert_blocks_change_nothing(&wrapping);
}

#[test]
fn so_does_one_with_gravity_a_giant_and_a_bullet() {
    let mut scene = gas(135.0, 10.0, json!({}));
    scene["gravity"] = json!([0, -1]);
    scene["balls"].as_array_mut().unwrap().extend([
        json!({"position": [100, 30], "radius": 4, "velocity": [-30, 5], "restitution": 1, "friction": 0}),
        json!({"position": [5, 120], "radius": 0.3, "velocity": [900, -200], "restitution": 1, "friction": 0}),
    ]);
    assert_blocks_change_nothing(&scene);
}

#[test]
fn so_does_one_with_a_pendulum_and_a_spring_in_its_midst() {
    let mut scene = gas(135.0, 10.0, json!({}));
    let bob = |x: f64| json!({"position": [x, 40], "radius": 0.5, "velocity": [0, 3], "restitution": 1, "friction": 0});
    scene["balls"].as_array_mut().unwrap().extend([bob(50.0), bob(53.0), bob(70.0), bob(72.0)]);
    scene["rods"] = json!([{"a": 2, "b": 3}]);
    scene["springs"] = json!([{"a": 4, "b": 5, "stiffness": 500}]);
    assert_blocks_change_nothing(&scene);
}
