//! Links together with impacts and pressed contacts.

use super::*;

fn on_floor(balls: Vec<Value>, rods: Vec<Value>) -> Value {
    json!({ "gravity": [0, -G], "bounds": { "min": [-50, 0], "max": [50, 50] }, "balls": balls, "rods": rods })
}

fn elastic(x: f64, y: f64) -> Value {
    json!({ "position": [x, y], "radius": 0.25, "mass": 1, "restitution": 1, "friction": 0 })
}

fn dull(x: f64, y: f64, mass: f64) -> Value {
    json!({ "position": [x, y], "radius": 0.1, "mass": mass, "restitution": 0.2, "friction": 0.5, "rolling": 0.1 })
}

/// Runs a scene for ten seconds, and then sees it stay still for one.
#[track_caller]
fn at_rest(scene: Value) -> World {
    let mut world = after(600, scene);
    assert_near(worst(trace(&mut world, 60, top_speed)), 0.0, 1e-3);
    assert_near(worst_stretch(&world), 0.0, 1e-4);
    world
}

#[test]
fn hanging_cradle_passes_its_swing_to_the_last_ball() {
    let (sin, cos) = libm::sincos(0.6);
    let bobs = (0..5).map(|i| if i == 0 { elastic(-2.0 * sin, -2.0 * cos) } else { elastic(0.5 * f64::from(i), -2.0) });
    let balls: Vec<_> = bobs.chain((0..5).map(|i| pivot(0.5 * f64::from(i), 0.0))).collect();
    let rods: Vec<_> = (0..5).map(|a| json!({ "a": a, "b": a + 5 })).collect();
    let mut world = after(1200, json!({ "gravity": [0, -G], "balls": balls, "rods": rods }));
    let swings = trace(&mut world, 180, |world| (ball(world, 4).position.x - 2.0, ball(world, 2).position.x - 1.0));
    assert_about(worst(swings.iter().map(|swing| swing.0)), 2.0 * sin, 0.01);
    assert_near(worst(swings.iter().map(|swing| swing.1)), 0.0, 0.01);
}

#[test]
fn struck_pendulum_rises_by_the_energy_of_the_blow() {
    // The striker is thrown so as to arrive level, at 3 m/s, in the middle of a step.
    let flight = 12.3 * DT;
    let striker = moving(elastic(-0.5 - 3.0 * flight, -0.5 - 0.5 * G * flight * flight), 3.0, G * flight);
    let balls = [pivot(0.0, 0.0), elastic(0.0, -0.5), striker];
    let mut world = start(json!({ "gravity": [0, -G], "balls": balls, "rods": in_series(1) }));
    let rise = worst(trace(&mut world, 60, |world| ball(world, 1).position.y + 0.5));
    assert_about(rise, 3.0 * 3.0 / (2.0 * G), 0.005);
}

#[test]
fn dumbbell_struck_from_rest_keeps_the_energy_of_the_blow() {
    let balls = [elastic(0.0, 0.0), elastic(0.0, 0.6), moving(elastic(-0.5 - 8.0 * 3.1 * DT, 0.0), 8.0, 0.0)];
    let world = after(30, json!({ "balls": balls, "rods": in_series(1) }));
    assert!(world.totals().impacts > 0);
    assert_about(energy(&world), 0.5 * 8.0 * 8.0, 1e-3);
}

#[test]
fn dropped_chain_comes_to_rest_on_the_floor() {
    let balls = (0..12).map(|i| dull(0.25 * f64::from(i), 0.5 + 0.15 * f64::from(i), 1.0)).collect();
    let world = at_rest(on_floor(balls, in_series(11)));
    assert_near(worst(world.balls().map(|ball| ball.position.y - 0.1)), 0.0, 0.002);
}

#[test]
fn pendulum_comes_to_rest_leaning_on_a_wall() {
    let mut scene = on_floor(vec![pivot(0.0, 3.0), dull(1.0, 3.0, 1.0)], in_series(1));
    scene["walls"] = json!([{ "from": [0.5, 0], "to": [0.5, 2.5] }]);
    let rest = ball(&at_rest(scene), 1).position;
    assert_near(rest.distance(DVec2::new(0.6, 2.2)), 0.0, 0.002);
}

#[test]
fn triangle_stands_under_a_heavy_apex() {
    for mass in [1.0, 10.0, 100.0] {
        let mut rods = in_series(2);
        rods.push(json!({ "a": 2, "b": 0 }));
        let world = at_rest(on_floor(vec![dull(-1.0, 0.2, 1.0), dull(0.0, 1.2, mass), dull(1.0, 0.2, 1.0)], rods));
        assert_near(ball(&world, 1).position.y, 1.1, 0.005);
    }
}

#[test]
fn hammock_of_rods_holds_a_heavy_ball() {
    let place = |i: i32| (0.22 * f64::from(i), 2.0 + 0.01 * f64::from(i * i));
    let mut balls: Vec<_> = (-6..=6)
        .map(|i: i32| if i.abs() == 6 { pivot(place(i).0, place(i).1) } else { dull(place(i).0, place(i).1, 1.0) })
        .collect();
    balls.push(json!({ "position": [0.05, 2.6], "radius": 0.4, "mass": 20, "restitution": 0.2, "rolling": 0.1 }));
    let mut scene = on_floor(balls, in_series(12));
    scene["drag"] = json!({ "linear": 2 });
    assert!(ball(&at_rest(scene), 13).position.y > 2.0);
}

#[test]
fn rod_that_a_wall_keeps_from_its_length_gives_no_speed() {
    let mut world = start(json!({
        "balls": [pivot(0.0, 0.0), dull(1.0, 0.0, 1.0)],
        "rods": [{ "a": 0, "b": 1, "length": 3 }],
        "walls": [{ "from": [2, -5], "to": [2, 5] }],
    }));
    assert_near(worst(trace(&mut world, 120, top_speed)), 0.0, 1e-9);
    assert_near(ball(&world, 1).position.x, 1.9, 0.05);
}

#[test]
fn soft_ring_settles_and_keeps_its_shape() {
    // It lands on two balls, since on one it would balance for a long time.
    let count = 12;
    let place = |i: usize| libm::sincos(std::f64::consts::TAU * (i as f64 + 0.5) / count as f64);
    let balls = (0..count).map(|i| dull(0.5 * place(i).0, 1.5 + 0.5 * place(i).1, 0.1)).collect();
    let spring = |a: usize, skip: usize| json!({ "a": a, "b": (a + skip) % count, "stiffness": 500, "damping": 2 });
    let mut scene = on_floor(balls, Vec::new());
    scene["springs"] = (0..count).flat_map(|a| [1, 2, 5].map(|skip| spring(a, skip))).collect();
    scene["drag"] = json!({ "linear": 2 });
    let world = after(900, scene);
    assert_near(top_speed(&world), 0.0, 1e-3);
    assert_about(distance(&world, 0, 6), 1.0, 0.02);
}
