//! Bodies and joints, with each of the features that balls have.

use std::f64::consts::TAU;

use carom::engine::{Edit, Struck, Thing};

use super::*;

fn flier(velocity: [f64; 2]) -> Value {
    block([5.0, 5.0], [0.6, 0.4], elastic(json!({"velocity": velocity})))
}

fn boxed(edges: &str, bodies: Value) -> Value {
    json!({"bounds": {"min": [0, 0], "max": [10, 10], "edges": edges}, "bodies": bodies})
}

#[test]
fn drag_slows_a_body_as_it_does_a_ball() {
    let world = after(60, json!({"drag": {"linear": 0.7}, "bodies": [flier([4.0, 0.0])]}));
    assert_about(body(&world, 0).velocity.x, 4.0 * libm::exp(-0.7), 1e-9);
}

#[test]
fn a_box_orbits_a_ball_with_keplers_period() {
    let sun = json!({"position": [3, 5], "radius": 0.3, "mass": 8, "pinned": true});
    let mut world = start(json!({"attraction": {"G": 1}, "balls": [sun], "bodies": [flier([0.0, 2.0])]}));
    assert_about(period(&trace(&mut world, 1200, |world| body(world, 0).velocity.x)), TAU, 1e-4);
}

#[test]
fn each_edge_mode_treats_a_body_as_it_does_a_ball() {
    let x = |edges| after(120, boxed(edges, json!([flier([4.0, 0.0])]))).body(0).map(|body| body.position.x);
    assert_near(x("bounce").unwrap(), 9.7 - 3.3, 1e-6);
    assert_near(x("wrap").unwrap(), 3.0, 1e-9);
    assert_near(x("open").unwrap(), 13.0, 1e-9);
    assert_near(x("respawn").unwrap(), 5.0 + 2.6, 0.1);
    assert_eq!(x("remove"), None);
}

#[test]
fn bodies_collide_and_stay_joined_across_a_seam() {
    let at = |x: f64, y: f64, speed: f64| merged(flier([speed, 0.0]), json!({"position": [x, y]}));
    let scene = boxed("wrap", json!([at(9.0, 2.0, 2.0), at(0.1, 2.0, 0.0), at(8.5, 7.0, 2.0), at(9.1, 7.0, 2.0)]));
    let hinge = json!({"type": "hinge", "a": {"body": 2}, "b": {"body": 3}, "at": [8.8, 7]});
    let world = after(35, merged(scene, json!({"joints": [hinge]})));
    for (id, x) in [(0, 9.5), (1, 0.6 + 1.0 / 6.0), (2, 9.5 + 1.0 / 6.0), (3, 0.1 + 1.0 / 6.0)] {
        assert_near(body(&world, id).position.x, x, 1e-6);
    }
}

#[test]
fn an_emitter_makes_bodies_that_age() {
    let recipe = json!({"shapes": [{"box": [2, 1]}], "radius": 0.1, "velocity": [5, 0], "lifetime": 1});
    let world = after(183, json!({"emitters": [{"position": [0, 0], "rate": 10, "ball": recipe}]}));
    assert_eq!((world.count(), world.bodies().len()), (0, 10));
}

#[test]
fn the_log_names_the_bodies_of_an_impact() {
    let mut world =
        start(json!({"bodies": [merged(flier([0.0, 0.0]), json!({"position": [7, 5]})), flier([2.0, 0.0])]}));
    world.log_impacts(9);
    run(&mut world, 60);
    let [impact] = &world.take_impacts()[..] else { panic!("there was not just one") };
    let (Some(first), Struck::Body(second)) = (&impact.body, &impact.struck) else { panic!("{impact:?}") };
    assert_eq!((first.id, second.id), (0, 1));
    assert_near(impact.time, 0.7, 1e-9);
    assert_near(first.velocity_after.x, 2.0, 1e-7);
}

#[test]
fn merging_leaves_bodies_whole_and_passes_a_balls_joint_to_the_survivor() {
    let balls = json!([{"position": [0, 0], "radius": 0.2, "mass": 1}, {"position": [0, 1], "velocity": [0, -2], "radius": 0.2, "mass": 3}]);
    let rope = json!({"type": "rope", "a": {"ball": 0}, "to": [0, 0], "length": 1});
    let bodies = json!([flier([2.0, 0.0]), merged(flier([0.0, 0.0]), json!({"position": [7, 5]}))]);
    let world = after(120, json!({"collisions": "merge", "balls": balls, "bodies": bodies, "joints": [rope]}));
    assert_eq!((ids(&world), world.joint(0).unwrap().a), (vec![1], Thing::Ball(1)));
    assert!(ball(&world, 1).position.y > -1.5);
    assert_near(body(&world, 1).velocity.x, 2.0, 1e-7);
}

#[test]
fn layers_let_bodies_pass_through_each_other() {
    let ghost = merged(flier([0.0, 0.0]), json!({"position": [7, 5], "ignores": [3]}));
    for (layer, speed) in [(3, 2.0), (2, 0.0)] {
        let world = after(120, json!({"bodies": [merged(flier([2.0, 0.0]), json!({"layer": layer})), ghost]}));
        assert_near(body(&world, 0).velocity.x, speed, 1e-7);
    }
}

#[test]
fn a_sleeping_stack_falls_when_its_base_is_removed_and_wakes_to_a_ball() {
    let stack = json!([block([0.0, 0.5], [1.0, 1.0], json!({})), block([0.0, 1.5], [1.0, 1.0], json!({}))]);
    let shot = json!([{"position": [-20, 0.2], "velocity": [10, 0], "spin": -50, "radius": 0.2, "mass": 5}]);
    let mut world = after(100, merged(standing(stack), json!({"balls": shot})));
    assert_eq!(body(&world, 1).velocity.length(), 0.0);
    let mut struck = world.clone();
    run(&mut struck, 60);
    assert!(body(&struck, 0).position.x > 1.0);
    world.apply(Edit::RemoveBall(0)).unwrap();
    world.apply(Edit::RemoveBody(0)).unwrap();
    run(&mut world, 60);
    assert_near(body(&world, 1).position.y, 0.5, 1e-3);
}

#[test]
fn newtons_cradle_works_through_boxes_and_balls_alike() {
    let cube = |x: f64| block([x, 0.0], [1.0, 1.0], elastic(json!({})));
    let disc =
        |x: f64, speed: i32| elastic(json!({"position": [x, 0], "radius": 0.5, "mass": 1, "velocity": [speed, 0]}));
    let world = after(60, json!({"balls": [disc(-2.0, 3), disc(1.0, 0)], "bodies": [cube(0.0), cube(2.0), cube(3.0)]}));
    assert_about(body(&world, 2).velocity.x, 3.0, 1e-6);
    assert_about(world.totals().kinetic, 4.5, 1e-6);
}
