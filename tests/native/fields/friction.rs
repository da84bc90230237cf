//! Static friction, in each of the solvers.

use super::*;

const HOLD: f64 = 0.5;
const SLIDE: f64 = 0.25;

fn rough(more: Value) -> Value {
    merged(json!({"friction": SLIDE, "staticFriction": HOLD, "restitution": 0}), more)
}

fn pushed(share: f64) -> Value {
    rough(json!({"force": [share * HOLD * G, 0]}))
}

#[test]
fn a_box_holds_up_to_the_static_limit_and_then_slides_against_the_kinetic_one() {
    let slid = |share| body(&after(120, standing(json!([block([0.0, 0.2], [1.0, 0.4], pushed(share))]))), 0);
    assert_near(slid(0.995).position.x, 0.0, 1e-6);
    assert_about(slid(1.02).velocity.x, 2.0 * G * (1.02 * HOLD - SLIDE), 1e-3);
}

#[test]
fn so_does_a_ball_that_cannot_turn() {
    let puck = |share| bead([0.0, 0.2], 0.2, merged(pushed(share), json!({"inertia": 1e9})));
    let slid = |share| ball(&after(120, on_floor(json!([puck(share)]))), 0);
    assert_near(slid(0.99).position.x, 0.0, 1e-4);
    assert_about(slid(1.02).velocity.x, 2.0 * G * (1.02 * HOLD - SLIDE), 1e-2);
}

#[test]
fn so_does_a_long_row_of_boxes() {
    let slid = |share| {
        let row: Vec<_> = (0..60).map(|x| block([f64::from(x - 50), 0.2], [1.0, 0.4], pushed(share))).collect();
        body(&after(120, standing(row.into())), 30)
    };
    assert_near(slid(0.9).position.x, -20.0, 5e-3);
    assert_about(slid(1.2).velocity.x, 2.0 * G * (1.2 * HOLD - SLIDE), 0.02);
}

#[test]
fn a_box_that_is_already_sliding_goes_on_under_a_force_that_would_not_start_it() {
    let moving = merged(pushed(0.8), json!({"velocity": [0.05, 0]}));
    let world = after(60, standing(json!([block([0.0, 0.2], [1.0, 0.4], moving)])));
    assert_about(body(&world, 0).velocity.x, 0.05 + G * (0.8 * HOLD - SLIDE), 1e-6);
}

#[test]
fn what_slides_against_such_a_force_stays_where_it_stops() {
    let against = merged(pushed(0.9), json!({"velocity": [-3, 0]}));
    let puck = bead([50.0, 0.2], 0.2, merged(against.clone(), json!({"inertia": 1e9})));
    let world =
        after(120, merged(on_floor(json!([puck])), json!({"bodies": [block([0.0, 0.2], [2.0, 0.4], against)]})));
    let stop = -9.0 / (2.0 * G * (0.9 * HOLD + SLIDE));
    assert_near(body(&world, 0).position.x, stop, 1e-3);
    assert_near(ball(&world, 0).position.x - 50.0, stop, 1e-3);
}

#[test]
fn a_disc_rolls_down_a_slope_that_only_static_friction_lets_it() {
    // Rolling takes a third of tan θ.
    let (slope, disc) = (libm::atan(1.2), bead([0.0, 0.5], 0.5, rough(json!({}))));
    let gravity = [G * libm::sin(slope), -G * libm::cos(slope)];
    let rolled = ball(&after(60, merged(on_floor(json!([disc])), json!({"gravity": gravity}))), 0);
    assert_about(rolled.velocity.x, gravity[0] / 1.5, 1e-3);
    assert_about(rolled.spin, -2.0 * rolled.velocity.x, 1e-3);
}

#[test]
fn a_contact_takes_the_smaller_static_coefficient() {
    let speed = |wall: Value, more: Value| {
        let floor = merged(json!({"from": [-50, 0], "to": [50, 0]}), wall);
        let bodies = [block([0.0, 0.2], [1.0, 0.4], merged(pushed(0.8), more))];
        body(&after(60, json!({"gravity": [0, -G], "walls": [floor], "bodies": bodies})), 0).velocity.x
    };
    let sliding = G * (0.8 * HOLD - SLIDE);
    assert_near(speed(json!({}), json!({})), 0.0, 1e-6);
    assert_about(speed(json!({"friction": 0.3}), json!({})), sliding, 1e-3);
    assert_about(speed(json!({"staticFriction": 0.3}), json!({})), sliding, 1e-3);
    assert_near(speed(json!({"friction": 0.1, "staticFriction": 0.45}), json!({"friction": HOLD})), 0.0, 1e-6);
}

#[test]
fn a_box_that_is_set_down_on_a_slope_stays_there() {
    let dropped = standing(json!([block([0.0, 0.1005], [2.0, 0.2], rough(json!({})))]));
    assert_near(body(&after(120, merged(dropped, json!({"gravity": [0.4 * G, -G]}))), 0).position.x, 0.0, 1e-3);
}
