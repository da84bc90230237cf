use super::*;

fn hung_on(spring: Value, drop: f64) -> Value {
    json!({ "gravity": [0, -G], "collisions": "none", "balls": [pivot(0.0, 0.0), bob(0.0, -drop, 2.0)], "springs": [spring] })
}

#[test]
fn damped_spring_follows_its_formula() {
    let (stiffness, mass, damping) = (60.0_f64, 1.0, 0.1);
    let mut world = start(json!({
        "balls": [pivot(0.0, 0.0), bob(2.5, 0.0, mass)],
        "springs": [{ "a": 0, "b": 1, "length": 2, "stiffness": stiffness, "damping": damping }],
    }));
    let decay = damping / (2.0 * mass);
    let rate = (stiffness / mass - decay * decay).sqrt();
    let exact = |t: f64| 0.5 * libm::exp(-decay * t) * (libm::cos(rate * t) + decay / rate * libm::sin(rate * t));
    let errors = trace(&mut world, 600, |world| ball(world, 1).position.x - 2.0 - exact(world.time()));
    assert_near(worst(errors), 0.0, 1e-3);
}

#[test]
fn undamped_spring_keeps_its_energy() {
    let mut world = start(json!({
        "balls": [moving(bob(0.0, 0.0, 1.0), 0.0, 1.0), bob(1.5, 0.0, 3.0)],
        "springs": [{ "a": 0, "b": 1, "length": 1, "stiffness": 200 }],
    }));
    let before = energy(&world);
    assert_near(worst(trace(&mut world, 3600, |world| energy(world) / before - 1.0)), 0.0, 2e-4);
}

#[test]
fn spring_of_any_stiffness_settles_at_hookes_stretch() {
    for stiffness in [1e2_f64, 1e4, 1e6, 1e7, 1e9, 1e12] {
        let critical = 2.0 * (2.0 * stiffness).sqrt();
        let world = after(300, hung_on(json!({ "a": 0, "b": 1, "stiffness": stiffness, "damping": critical }), 1.0));
        assert_about(distance(&world, 0, 1) - 1.0, 2.0 * G / stiffness, 1e-4);
        assert_near(top_speed(&world), 0.0, 1e-9);
    }
}

#[test]
fn dashpot_of_any_strength_creeps_at_the_weight_over_its_damping() {
    for damping in [50.0, 1e3, 1e4, 1e7] {
        let world = after(60, hung_on(json!({ "a": 0, "b": 1, "stiffness": 1e-9, "damping": damping }), 1.0));
        assert_about(-ball(&world, 1).velocity.y, 2.0 * G / damping, 1e-4);
    }
}

#[test]
fn stiff_spring_that_starts_stretched_keeps_its_energy() {
    for stiffness in [1e5, 1e7, 1e10, 1e14] {
        let mut world = start(hung_on(json!({ "a": 0, "b": 1, "length": 1, "stiffness": stiffness }), 1.2));
        let before = energy(&world);
        assert_near(worst(trace(&mut world, 60, |world| energy(world) / before - 1.0)), 0.0, 1e-6);
    }
}

#[test]
fn spring_of_no_length_swings_through_its_anchor() {
    let mut world = start(json!({
        "collisions": "none",
        "balls": [pivot(0.0, 0.0), moving(bob(0.0, 0.0, 1.0), 0.0, 2.0)],
        "springs": [{ "a": 0, "b": 1, "stiffness": 4 }],
    }));
    let errors = trace(&mut world, 300, |world| ball(world, 1).position.y - libm::sin(2.0 * world.time()));
    assert_near(worst(errors), 0.0, 3e-4);
}
