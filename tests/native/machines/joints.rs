//! Joints that nothing drives.

use std::f64::consts::TAU;

use carom::engine::WarningKind;

use super::{random::widest_gap, *};

fn hinge(a: usize, b: Option<usize>, at: [f64; 2]) -> Value {
    let joint = json!({"type": "hinge", "a": {"body": a}, "at": at});
    merged(joint, b.map_or(json!({}), |b| json!({"b": {"body": b}})))
}

/// Links of a length of 1 and a mass of 1, out along x from a hinge at the origin. The last has this mass.
fn chain(links: usize, last: f64) -> Value {
    let mass = |link| if link + 1 == links { last } else { 1.0 };
    let bodies =
        (0..links).map(|link| block([link as f64 + 0.5, 0.0], [1.0, 0.1], json!({"mass": mass(link), "ignores": [0]})));
    hanging(bodies.collect(), (0..links).map(|link| hinge(link, link.checked_sub(1), [link as f64, 0.0])).collect())
}

#[test]
fn a_plank_on_a_hinge_has_the_period_of_a_physical_pendulum() {
    let (sin, cos) = libm::sincos(0.1);
    let plank = block([sin, -cos], [0.1, 2.0], json!({"angle": 0.1}));
    let mut world = start(hanging(json!([plank]), json!([hinge(0, None, [0.0, 0.0])])));
    let swing = period(&trace(&mut world, 900, |world| body(world, 0).angle));
    assert_about(swing, TAU * ((1.0 + 4.01 / 12.0) / G).sqrt() * (1.0 + 0.01 / 16.0), 1e-5);
}

#[test]
fn a_double_pendulum_keeps_its_energy_for_a_minute() {
    assert_near(energy_error(&mut start(chain(2, 1.0)), 3600), 0.0, 1e-3 * 2.0 * G);
}

#[test]
fn a_long_chain_that_whips_gains_no_energy() {
    let (mut world, released) = (start(chain(60, 1.0)), 60.0 * 30.0 * G);
    let before = energy(&world);
    let changes = trace(&mut world, 1800, |world| (energy(world) - before) / released);
    assert!(changes.iter().all(|change| (-0.03..0.003).contains(change)), "{}", worst(changes));
}

#[test]
fn a_chain_holds_a_load_a_thousand_times_as_heavy_as_a_link() {
    let mut world = start(chain(8, 1000.0));
    assert_near(worst(trace(&mut world, 300, widest_gap)), 0.0, 1e-3);
}

#[test]
fn a_welded_boom_does_not_creep_under_a_load_a_thousand_times_as_heavy_as_a_link() {
    let mut scene = chain(20, 1000.0);
    let weld = |joint: &Value| {
        merged(json!({"type": "weld", "a": joint["a"]}), joint.get("b").map_or(json!({}), |b| json!({"b": b})))
    };
    scene["joints"] = scene["joints"].as_array().unwrap().iter().map(weld).collect();
    let world = after(300, scene);
    assert_near(body(&world, 19).position.y, 0.0, 1e-3);
    assert_about(world.reaction(0).unwrap().y, 1019.0 * G, 1e-4);
}

#[test]
fn a_cradle_of_hinged_discs_moves_one_at_a_time_for_a_minute() {
    let disc = |id: usize| {
        let speed = f64::from(u8::from(id == 0));
        elastic(
            json!({"position": [0.5 * id as f64, 0], "shapes": [{"circle": 0.25}], "velocity": [speed, 0], "spin": 0.5 * speed}),
        )
    };
    let mut world =
        start(hanging((0..5).map(disc).collect(), (0..5).map(|id| hinge(id, None, [0.5 * id as f64, 2.0])).collect()));
    let inner = trace(&mut world, 3600, |world| worst((1..4).map(|id| body(world, id).angle)));
    assert_near(worst(inner), 0.0, 1e-3);
}

#[test]
fn a_seesaw_balances_when_its_torques_do_and_its_hinge_bears_the_whole_weight() {
    let load = |x, mass: f64| block([x, 0.3], [0.4, 0.4], json!({"mass": mass}));
    let seesaw = |right| json!([block([0.0, 0.0], [6.0, 0.2], json!({})), load(-1.0, 4.0), load(2.0, right)]);
    let after = |right| after(30, hanging(seesaw(right), json!([hinge(0, None, [0.0, 0.0])])));
    assert_near(body(&after(2.0), 0).angle, 0.0, 1e-5);
    assert_about(after(2.0).reaction(0).unwrap().y, 7.0 * G, 1e-4);
    assert!(body(&after(2.1), 0).angle < -0.005);
}

#[test]
fn a_limit_stops_a_hinge_and_a_slider() {
    let bodies = json!([block([1.0, 0.0], [2.0, 0.1], json!({})), block([9.0, 0.0], [1.0, 1.0], json!({}))]);
    let slider = json!({"type": "slider", "a": {"body": 1}, "axis": [3, 4], "limits": [-1, 1]});
    let world = after(
        180,
        hanging(bodies, json!([merged(hinge(0, None, [0.0, 0.0]), json!({"limits": [-0.5, 0.1]})), slider])),
    );
    assert_near(body(&world, 0).angle, -0.5, 1e-5);
    assert_near(body(&world, 1).position.y, -0.8, 1e-5);
}

#[test]
fn a_slider_falls_with_the_part_of_gravity_along_its_axis() {
    let slider = json!({"type": "slider", "a": {"body": 0}, "axis": [3, 4]});
    let world = after(60, hanging(json!([block([0.0, 0.0], [1.0, 1.0], json!({}))]), json!([slider])));
    assert_about(body(&world, 0).velocity.length(), 0.8 * G, 1e-5);
    assert_about(world.reaction(0).unwrap().length(), 0.6 * G, 1e-5);
}

#[test]
fn two_welded_boxes_move_as_one_body() {
    let pair =
        json!([block([-1.0, 0.0], [1.0, 1.0], json!({"velocity": [0, 2]})), block([1.0, 0.0], [1.0, 1.0], json!({}))]);
    let world = after(60, json!({"bodies": pair, "joints": [{"type": "weld", "a": {"body": 0}, "b": {"body": 1}}]}));
    for id in [0, 1] {
        assert_about(body(&world, id).spin, -2.0 / (2.0 + 2.0 / 6.0), 1e-4);
    }
}

#[test]
fn atwoods_machine_has_the_textbooks_acceleration_and_tension() {
    let weights =
        json!([block([-1.0, 0.0], [0.4, 0.4], json!({"mass": 3})), block([1.0, 0.0], [0.4, 0.4], json!({"mass": 2}))]);
    let rope = json!({"type": "rope", "a": {"body": 0}, "b": {"body": 1}, "over": [[-1, 5], [1, 5]]});
    let mut world = after(60, hanging(weights, json!([rope])));
    assert_about(body(&world, 1).velocity.y, G / 5.0, 1e-5);
    assert_about(world.reaction(0).unwrap().y, 12.0 / 5.0 * G, 1e-5);
    run(&mut world, 300);
    assert!(body(&world, 1).position.y < 5.0, "it went through its pulley");
}

#[test]
fn a_slack_rope_snaps_taut_with_its_restitution() {
    for restitution in [0.0, 0.5, 1.0] {
        let rope = json!({"type": "rope", "a": {"body": 0}, "to": [0, 0], "length": 2, "restitution": restitution});
        let flier = block([1.0, 0.0], [0.2, 0.2], json!({"velocity": [1.9, 0]}));
        let world = after(60, json!({"bodies": [flier], "joints": [rope]}));
        assert_near(body(&world, 0).velocity.x, -1.9 * restitution, 1e-5);
        assert_near(body(&world, 0).position.x, 2.0 - 0.9 * restitution, 1e-5);
    }
}

#[test]
fn a_box_on_a_spring_has_the_period_of_its_mass_and_keeps_its_energy() {
    let spring = json!({"type": "spring", "a": {"body": 0}, "to": [-3, 0], "length": 2.5, "stiffness": 40});
    let mut world = start(json!({"bodies": [block([0.0, 0.0], [0.4, 0.4], json!({"mass": 2}))], "joints": [spring]}));
    assert_about(period(&trace(&mut world, 600, |world| body(world, 0).velocity.x)), TAU * 0.05_f64.sqrt(), 1e-4);
    assert_near(energy_error(&mut world, 600), 0.0, 1e-3 * 5.0);
}

#[test]
fn a_gear_shares_a_torque_between_two_wheels() {
    let wheel =
        |x: i32, torque: i32| json!({"position": [x, 0], "shapes": [{"circle": 1}], "mass": 2, "torque": torque});
    let gear = json!({"type": "gear", "a": {"body": 0}, "b": {"body": 1}, "ratio": -2});
    let joints = json!([hinge(0, None, [0.0, 0.0]), hinge(1, None, [3.0, 0.0]), gear]);
    let world = after(60, hanging(json!([wheel(0, 5), wheel(3, 0)]), joints));
    assert_about(body(&world, 0).spin, 4.0, 1e-5);
    assert_about(body(&world, 1).spin, -2.0, 1e-5);
}

#[test]
fn a_bullet_that_stops_in_a_hinged_plank_gives_it_its_angular_momentum() {
    let bullet = json!({"position": [-1, -1.5], "velocity": [30, 0], "radius": 0.05, "mass": 0.1, "restitution": 0, "friction": 0});
    let plank = block([0.0, -1.0], [0.1, 2.0], json!({}));
    let world = after(2, json!({"balls": [bullet], "bodies": [plank], "joints": [hinge(0, None, [0.0, 0.0])]}));
    assert_about(body(&world, 0).spin, 0.1 * 30.0 * 1.5 / (1.0 + 4.01 / 12.0 + 0.1 * 2.25), 2e-3);
    assert_about(world.totals().angular_momentum, 4.5, 1e-6);
}

#[test]
fn joints_to_spare_do_no_harm() {
    let twice = json!([hinge(0, None, [0.0, 0.0]), hinge(0, None, [0.0, 0.0])]);
    let mut world = start(merged(chain(1, 1.0), json!({"joints": twice})));
    assert_near(energy_error(&mut world, 600), 0.0, 1e-3 * G);
    assert!(world.warnings().is_empty());
}

#[test]
fn a_mechanism_that_contradicts_itself_stays_calm_and_warns() {
    let rod = |x: i32| json!({"type": "rod", "a": {"body": 0}, "to": [x, 0], "length": 1});
    let mut world = start(hanging(json!([block([0.0, 0.0], [0.5, 0.5], json!({}))]), json!([rod(-2), rod(2)])));
    assert_near(worst(trace(&mut world, 300, |world| body(world, 0).velocity.length())), 0.0, 1.0);
    assert!(world.warnings().iter().any(|warning| warning.kind == WarningKind::Joints));
}

#[test]
fn a_taut_bridge_bears_a_crate_and_does_not_warn() {
    let mut scene = chain(8, 1.0);
    scene["joints"].as_array_mut().unwrap().push(hinge(7, None, [8.0, 0.0]));
    scene["bodies"].as_array_mut().unwrap().push(block([3.5, 0.5], [0.6, 0.6], json!({"layer": 1, "mass": 5})));
    let world = after(300, scene);
    assert!(world.warnings().is_empty() && body(&world, 8).position.y > 0.0);
    assert_near(widest_gap(&world), 0.0, 5e-3);
}
