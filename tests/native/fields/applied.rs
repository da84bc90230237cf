//! Constant forces and torques, air resistance, and layers.

use super::*;

#[test]
fn a_force_and_a_torque_accelerate_a_ball_and_a_body_and_keep_the_energy() {
    let pushed = json!({"mass": 2, "force": [3, -1], "torque": 0.5});
    let bodies = [block([0.0, 9.0], [1.0, 1.0], merged(pushed.clone(), json!({"moment": 0.25})))];
    let mut world = start(json!({"balls": [bead([0.0, 0.0], 0.5, pushed)], "bodies": bodies}));
    assert!(energy_error(&mut world, 120) < 1e-9);
    let (ball, body) = (ball(&world, 0), body(&world, 0));
    assert_close(ball.position, [3.0, -1.0], 1e-9);
    assert_close(body.position, [3.0, 8.0], 1e-9);
    for (angle, spin) in [(ball.angle, ball.spin), (body.angle, body.spin)] {
        assert_close(DVec2::new(angle, spin), [4.0, 4.0], 1e-9);
    }
}

#[test]
fn a_torque_rolls_a_disc_along_the_floor() {
    let world = after(120, on_floor(json!([bead([0.0, 0.5], 0.5, json!({"torque": -0.75, "friction": 1}))])));
    assert_about(ball(&world, 0).velocity.x, 2.0 * 0.75 / (1.5 * 0.5), 1e-4);
}

#[test]
fn a_force_wakes_one_ball_of_a_sleeping_row() {
    let row: Vec<_> = (0..300).map(|x| bead([0.5 * f64::from(x - 150), 0.1], 0.1, json!({}))).collect();
    let mut world = after(240, on_floor(row.into()));
    world.apply(Edit::SetBall(7, with!(ball(&world, 7), force = DVec2::new(0.0, G + 2.0)))).unwrap();
    run(&mut world, 60);
    assert_about(ball(&world, 7).velocity.y, 2.0, 1e-3);
}

#[test]
fn terminal_speed_in_air_goes_as_the_root_of_the_mass() {
    let filter = |mass: f64| json!({"mass": mass, "air": {"quadratic": 3}});
    let (balls, bodies) = ([bead([0.0, 0.0], 0.1, filter(1.0))], [block([5.0, 0.0], [1.0, 1.0], filter(4.0))]);
    let world = after(600, json!({"gravity": [0, -G], "balls": balls, "bodies": bodies}));
    assert_about(ball(&world, 0).velocity.y, -(G / 3.0).sqrt(), 1e-9);
    assert_about(body(&world, 0).velocity.y, -(4.0 * G / 3.0).sqrt(), 1e-9);
}

#[test]
fn air_adds_to_the_scenes_drag() {
    let thrown = bead([0.0, 0.0], 0.1, json!({"mass": 2, "velocity": [4, 0], "air": {"linear": 1}}));
    let world = after(60, json!({"drag": {"linear": 0.25}, "balls": [thrown]}));
    assert_about(ball(&world, 0).velocity.x, 4.0 * libm::exp(-0.75), 1e-9);
}

#[test]
fn a_ball_passes_through_the_layers_that_it_ignores_and_no_others() {
    let at = |x: f64, more: Value| elastic(bead([x, 0.0], 0.5, more));
    let balls = [
        at(0.0, json!({"velocity": [1, 0], "ignores": [3]})),
        at(2.0, json!({"layer": 3})),
        at(6.0, json!({"layer": 4})),
    ];
    let screen = block([4.0, 0.0], [0.5, 2.0], json!({"layer": 3, "pinned": true}));
    let world = after(420, json!({"balls": balls, "bodies": [screen]}));
    assert_eq!(ball(&world, 1).velocity, DVec2::ZERO);
    assert_about(ball(&world, 2).velocity.x, 1.0, 1e-9);
}

#[test]
fn a_ball_falls_through_what_it_rests_on_once_it_ignores_that() {
    let post = bead([0.0, 3.0], 0.5, json!({"pinned": true, "layer": 1}));
    let mut world = after(200, on_floor(json!([post, bead([0.0, 4.0], 0.5, json!({}))])));
    world.apply(Edit::SetBall(1, with!(ball(&world, 1), ignores = vec![1]))).unwrap();
    run(&mut world, 30);
    assert_near(ball(&world, 1).position.y, 4.0 - G / 8.0, 1e-3);
}

#[test]
fn a_wrong_value_is_refused_by_its_place() {
    let with_ball = |more| json!({"balls": [bead([0.0, 0.0], 1.0, more)]});
    let with_body = |more| json!({"bodies": [block([0.0, 0.0], [1.0, 1.0], more)]});
    for (scene, place) in [
        (with_ball(json!({"air": {"linear": -1}})), "balls[0].air.linear"),
        (with_ball(json!({"air": {"cubic": 1}})), "balls[0].air"),
        (with_ball(json!({"staticFriction": -1})), "balls[0].staticFriction"),
        (with_ball(json!({"charge": "much"})), "balls[0].charge"),
        (with_ball(json!({"force": [1]})), "balls[0].force"),
        (with_ball(json!({"torque": 1e300})), "balls[0].torque"),
        (with_ball(json!({"layer": 32})), "balls[0].layer"),
        (with_ball(json!({"ignores": [99]})), "balls[0].ignores"),
        (with_body(json!({"air": {"quadratic": -1}})), "bodies[0].air.quadratic"),
        (with_body(json!({"staticFriction": -1})), "bodies[0].staticFriction"),
        (with_body(json!({"sensor": 1})), "bodies[0].sensor"),
        (json!({"walls": [{"from": [0, 0], "to": [1, 0], "staticFriction": -1}]}), "walls[0].staticFriction"),
        (json!({"coulomb": {"k": 1, "softening": -1}}), "coulomb.softening"),
        (json!({"coulomb": {}}), "coulomb"),
        (json!({"regions": [{}, {"min": [0, 0]}]}), "regions[1]"),
        (json!({"regions": [{"min": [0, 0], "max": [0, 1]}]}), "regions[0].max"),
        (json!({"regions": [{"density": -1}]}), "regions[0].density"),
    ] {
        let message = try_start(scene).unwrap_err().to_string();
        assert!(message.starts_with(place), "{message}");
    }
}
