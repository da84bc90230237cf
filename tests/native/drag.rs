//! The three kinds of drag, against their closed forms.

use carom::engine::World;
use serde_json::{Value, json};

use crate::kit::*;

fn thrown(velocity: [f64; 2], gravity: f64, drag: Value) -> World {
    let ball = json!({ "position": [0, 0], "velocity": velocity, "radius": 0.1 });
    start(json!({ "gravity": [0, -gravity], "drag": drag, "balls": [ball] }))
}

#[test]
fn linear_drag_is_exact_however_strong() {
    for k in [0.01, 2.0, 50.0, 1e4] {
        let mut world = thrown([6.0, 8.0], G, json!({ "linear": k }));
        run(&mut world, 6);
        let (ball, terminal, lost) = (ball(&world, 0), -G / k, -libm::expm1(-k * 0.1));
        assert_near(ball.position.x, 6.0 * lost / k, 1e-12);
        assert_near(ball.position.y, terminal * 0.1 + (8.0 - terminal) * lost / k, 1e-12);
        assert_near(ball.velocity.y, 8.0 + (terminal - 8.0) * lost, 1e-12);
    }
}

#[test]
fn a_fall_through_air_follows_tanh() {
    let mut world = thrown([0.0, 0.0], G, json!({ "quadratic": 0.2 }));
    run(&mut world, 60);
    let terminal = (G / 0.2).sqrt();
    assert_about(-ball(&world, 0).velocity.y, terminal * libm::tanh(G / terminal), 1e-4);
    assert_about(-ball(&world, 0).position.y, libm::log(libm::cosh(G / terminal)) / 0.2, 1e-4);
}

#[test]
fn a_ball_falls_at_the_speed_where_drag_equals_weight() {
    for (k, c, b) in [(0.0, 1.0, 0.0), (0.0, 1e3, 0.0), (0.0, 1e7, 0.0), (3.0, 2.0, 4.0), (900.0, 50.0, 1.0)] {
        let mut world = thrown([20.0, 5.0], G, json!({ "linear": k, "quadratic": c, "braking": b }));
        let path = trace(&mut world, 600, |world| ball(world, 0));
        let terminal = ((k * k + 4.0 * c * (G - b)).sqrt() - k) / (2.0 * c);
        assert_about(-path[599].velocity.y, terminal, 1e-9);
        assert_about((path[598].position.y - path[599].position.y) / DT, terminal, 1e-9);
    }
}

#[test]
fn drag_alone_never_reverses_or_hastens_a_ball() {
    for strength in [0.1, 10.0, 1e3, 1e9] {
        for kind in ["linear", "quadratic", "braking"] {
            let mut world = thrown([30.0, 0.0], 0.0, json!({ kind: strength }));
            let speeds = trace(&mut world, 30, |world| ball(world, 0).velocity.x);
            assert!(speeds[0] < 30.0 && speeds[29] > -1e-12, "{kind} {strength}: {speeds:?}");
            assert!(speeds.windows(2).all(|pair| pair[1] <= pair[0] + 1e-12), "{kind} {strength}: {speeds:?}");
        }
    }
}

#[test]
fn braking_stops_a_ball_in_v_squared_over_2a() {
    let mut world = thrown([3.0, 4.0], 0.0, json!({ "braking": 1.7 }));
    run(&mut world, 300);
    assert_about(ball(&world, 0).position.length(), 25.0 / 3.4, 1e-4);
    assert_eq!(ball(&world, 0).velocity.length(), 0.0);
}

#[test]
fn braking_stronger_than_gravity_holds_a_ball_in_the_air() {
    let mut world = thrown([0.0, 0.0], G, json!({ "braking": 10 }));
    run(&mut world, 600);
    assert_near(ball(&world, 0).position.y, 0.0, 1e-12);
    assert_eq!(ball(&world, 0).velocity.length(), 0.0);
}

#[test]
fn drag_leaves_spin_alone() {
    let ball_in_syrup = json!({ "position": [0, 0], "spin": 5, "radius": 1 });
    let world = after(60, json!({ "drag": { "linear": 9, "quadratic": 9, "braking": 9 }, "balls": [ball_in_syrup] }));
    assert_eq!(ball(&world, 0).spin, 5.0);
}

fn on_a_spring(position: [f64; 2], gravity: f64, drag: Value) -> Value {
    json!({
        "gravity": [0, -gravity], "drag": drag,
        "balls": [{ "position": [0, 0], "radius": 0.1, "pinned": true }, { "position": position, "radius": 0.1, "mass": 1 }],
        "springs": [{ "a": 0, "b": 1, "stiffness": 10, "length": 3 }],
    })
}

#[test]
fn drag_does_not_shift_where_a_hanging_ball_rests() {
    let world = after(1200, on_a_spring([0.0, -3.0], G, json!({ "linear": 4 })));
    assert_near(ball(&world, 1).position.y, -3.0 - G / 10.0, 1e-9);
    assert_near(ball(&world, 1).velocity.y, 0.0, 1e-9);
}

#[test]
fn a_braked_oscillator_sticks_short_of_the_middle() {
    // Each swing loses 2b/k = 0.4 of its amplitude: 0.9, −0.5, and then 0.1, where the spring is weaker than the brake.
    let world = after(1200, on_a_spring([3.9, 0.0], 0.0, json!({ "braking": 2 })));
    assert_near(ball(&world, 1).position.x, 3.1, 0.005);
    assert_eq!(ball(&world, 1).velocity.length(), 0.0);
}

#[test]
fn drag_lets_a_stack_rest() {
    let stack =
        json!({ "grid": { "from": [0, 0.5], "columns": 1, "rows": 4, "spacing": 1 }, "ball": { "radius": 0.5 } });
    for drag in [json!({ "linear": 100 }), json!({ "quadratic": 5, "braking": 3 })] {
        let bounds = json!({ "min": [-5, 0], "max": [5, 9] });
        let world = after(300, json!({ "gravity": [0, -G], "drag": drag, "bounds": bounds, "fills": [stack] }));
        assert_eq!(world.totals().kinetic, 0.0);
        assert_near(ball(&world, 3).position.y, 3.5, 0.01);
    }
}

#[test]
fn braking_holds_a_ball_on_a_slope_whose_pull_is_weaker() {
    // The slope is 3 in 5, so the ball is pulled along it at 5.886.
    for (braking, distance) in [(6.5, 0.0), (4.886, 0.5 * 9.0)] {
        let mut world = start(json!({
            "gravity": [0, -G], "drag": { "braking": braking }, "walls": [{ "from": [-4, 3], "to": [40, -30] }],
            "balls": [{ "position": [0.3, 0.4], "radius": 0.5, "friction": 0, "restitution": 0 }],
        }));
        let from = ball(&world, 0).position;
        run(&mut world, 180);
        assert_near(ball(&world, 0).position.distance(from), distance, 0.01 + 0.02 * distance);
    }
}
