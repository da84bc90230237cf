//! Motors, the keys that work them, and the hand.

use carom::engine::{DVec2, Edit};

use super::*;

fn motor_on_wheel(motor: Value) -> World {
    let wheel = json!({"position": [0, 0], "shapes": [{"circle": 1}], "mass": 4});
    start(hanging(json!([wheel]), json!([{"type": "hinge", "a": {"body": 0}, "motor": motor}])))
}

fn hold(world: &mut World, [left, right]: [bool; 2], steps: usize) {
    world.apply(Edit::Arrows { left, right, up: false, down: false }).unwrap();
    run(world, steps);
}

#[test]
fn a_motor_gives_its_greatest_torque_until_it_is_up_to_speed() {
    let spins = trace(&mut motor_on_wheel(json!({"speed": 5, "most": 6})), 180, |world| body(world, 0).spin);
    assert_about(spins[59], 3.0, 1e-5);
    assert_about(spins[179], 5.0, 1e-5);
}

#[test]
fn the_arrow_keys_run_a_motor_either_way_and_it_holds_still_between() {
    let mut world = motor_on_wheel(json!({"speed": 5, "most": 600, "keys": "horizontal"}));
    for (keys, spin) in [([false; 2], 0.0), ([false, true], 5.0), ([true, false], -5.0), ([false; 2], 0.0)] {
        hold(&mut world, keys, 90);
        assert_near(body(&world, 0).spin, spin, 1e-5);
    }
}

#[test]
fn a_flipper_wakes_to_its_key_and_throws_a_ball() {
    let motor = json!({"speed": 15, "most": 1000, "keys": "left"});
    let hinge = json!({"type": "hinge", "a": {"body": 0}, "at": [0, 0], "limits": [0, 0.5], "motor": motor});
    let rider = json!([{"position": [0.8, 0.15], "radius": 0.1, "mass": 0.1}]);
    let flipper = hanging(json!([block([0.5, 0.0], [1.0, 0.1], json!({}))]), json!([hinge]));
    let mut world = after(120, merged(flipper, json!({"balls": rider})));
    assert!(is_still(&world));
    hold(&mut world, [true, false], 10);
    assert_near(body(&world, 0).angle, 0.5, 1e-4);
    assert!(ball(&world, 0).velocity.length() > 9.0);
}

#[test]
fn a_winch_lifts_what_it_can_and_stops_at_its_limit() {
    let height = |most: f64, steps| {
        let rope = json!({"type": "rope", "a": {"body": 0}, "to": [0, 5], "limits": [3, 6], "motor": {"speed": -1, "most": most}});
        body(&after(steps, hanging(json!([block([0.0, 0.0], [0.4, 0.4], json!({}))]), json!([rope]))), 0).position.y
    };
    // It takes 1/(9g) of a second to get up to speed.
    assert_near(height(10.0 * G, 60), 1.0 - 0.5 / (9.0 * G), 1e-3);
    assert_near(height(10.0 * G, 240), 2.0, 1e-3);
    assert_near(height(0.9 * G, 60), -0.05 * G, 1e-3);
    assert_near(height(0.9 * G, 240), -1.0, 1e-3);
}

#[test]
fn a_car_drives_at_the_speed_of_its_wheels_rims() {
    let wheel = |x: f64| json!({"position": [x, 0.4], "shapes": [{"circle": 0.4}], "friction": 1});
    let axle = |wheel: i32| json!({"type": "hinge", "a": {"body": wheel}, "b": {"body": 0}, "motor": {"speed": -10, "most": 1}});
    let car = standing(json!([block([0.0, 0.6], [2.0, 0.3], json!({})), wheel(-0.7), wheel(0.7)]));
    assert_about(body(&after(240, merged(car, json!({"joints": [axle(1), axle(2)]}))), 0).velocity.x, 4.0, 1e-4);
}

#[test]
fn a_hand_carries_a_body_and_a_wall_stops_it() {
    let scene = merged(
        standing(json!([block([0.0, 0.25], [0.5, 0.5], json!({}))])),
        json!({"walls": [{"from": [3, 0], "to": [3, 9]}]}),
    );
    let mut world = after(60, scene);
    let mut carry_to = |target: DVec2| {
        world.apply(Edit::CarryBody { id: 0, grip: DVec2::ZERO, target }).unwrap();
        run(&mut world, 120);
        body(&world, 0).position
    };
    assert_near(carry_to(DVec2::new(1.0, 2.0)).distance(DVec2::new(1.0, 2.0)), 0.0, 1e-3);
    assert_near(carry_to(DVec2::new(6.0, 2.0)).x, 2.75, 1e-2);
    world.apply(Edit::ReleaseBody(0)).unwrap();
    run(&mut world, 120);
    assert_near(body(&world, 0).position.y, 0.25, 1e-3);
}
