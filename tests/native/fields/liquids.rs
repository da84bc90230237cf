//! Archimedes' law.

use super::*;

fn afloat(drag: f64, things: Value) -> Value {
    let pond = json!({"min": [-50, -50], "max": [50, 0], "density": 1000, "drag": drag});
    merged(json!({"gravity": [0, -G], "regions": [pond]}), things)
}

#[test]
fn a_raft_bobs_with_the_period_of_its_draught_and_keeps_its_energy() {
    let mut world = start(afloat(0.0, json!({"bodies": [block([0.0, 0.1], [2.0, 0.5], json!({"mass": 400}))]})));
    let bob = trace(&mut world, 600, |world| body(world, 0).position.y - 0.05);
    assert_about(period(&bob), TAU * (0.2 / G).sqrt(), 1e-3);
    assert!(energy_error(&mut world, 600) < 0.01 * (0.5 * 2000.0 * G * 0.05 * 0.05));
}

#[test]
fn a_raft_rocks_with_the_period_of_its_metacentre() {
    let raft = block([0.0, 0.0], [2.0, 0.5], json!({"mass": 500, "angle": 0.01}));
    let rock = trace(&mut start(afloat(0.0, json!({"bodies": [raft]}))), 600, |world| body(world, 0).angle);
    let (height, gyration) = (4.0 / (12.0 * 0.25) - 0.125, 4.25 / 12.0);
    assert_about(period(&rock), TAU * (gyration / (G * height)).sqrt(), 1e-3);
}

#[test]
fn a_ball_and_a_round_body_settle_at_the_same_waterline() {
    // A chord half a radius below the centre cuts off this much.
    let mass = 1000.0 * 0.25 * (PI / 3.0 - 0.75_f64.sqrt() / 2.0);
    let buoy = json!({"position": [5, 1], "shapes": [{"circle": 0.5}], "mass": mass});
    let world =
        after(900, afloat(5.0, json!({"balls": [bead([0.0, 1.0], 0.5, json!({"mass": mass}))], "bodies": [buoy]})));
    assert_near(ball(&world, 0).position.y, 0.25, 1e-6);
    assert_near(body(&world, 0).position.y, 0.25, 1e-6);
}

#[test]
fn every_shape_is_lifted_by_the_part_of_it_that_is_under() {
    let hook = json!({"polygon": [[-1, -1], [1, -1], [1, 0], [0, 0], [0, 1], [-1, 1]]});
    let (pill, ring) = (json!({"segment": [[-1, 0], [1, 0]], "round": 0.5}), json!({"arc": 1, "round": 0.25}));
    for (shape, under) in [(hook, 2.0), (pill, 1.0 + PI / 8.0), (ring, PI / 2.0)] {
        let thing = json!({"position": [0, 0], "shapes": [shape], "mass": 1e4});
        let world = after(1, afloat(0.0, json!({"dt": 1e-6, "bodies": [thing]})));
        assert_about(body(&world, 0).velocity.y / 1e-6, G * (0.1 * under - 1.0), 1e-6);
    }
}

#[test]
fn a_stone_on_a_rope_weighs_less_by_what_it_displaces() {
    let stone = block([0.0, -2.0], [1.0, 0.5], json!({"mass": 1500}));
    let world = after(
        300,
        afloat(0.0, json!({"bodies": [stone], "joints": [{"type": "rope", "a": {"body": 0}, "to": [0, 1]}]})),
    );
    assert_about(world.reaction(0).unwrap().y, 1000.0 * G, 1e-6);
}
