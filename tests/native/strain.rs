//! Ordinary things to build, where links, contacts and crowds meet.

use carom::engine::{Ball, Edit, World};
use glam::DVec2;
use serde_json::{Value, json};

use crate::kit::*;

fn room(width: f64, height: f64, more: Value) -> Value {
    merged(json!({"gravity": [0, -G], "bounds": {"min": [0, 0], "max": [width, height]}}), more)
}

fn worst_stretch(world: &World) -> f64 {
    let length = |a, b| ball(world, a).position.distance(ball(world, b).position);
    world.rods().fold(0.0, |worst, rod| (length(rod.a, rod.b) - rod.length.unwrap()).abs().max(worst))
}

/// A wide pile of 600, which has gone to sleep.
fn sleeping_pile() -> World {
    let grid = json!({"from": [0.3, 0.3], "columns": 100, "rows": 6, "spacing": 0.55, "jitter": 0.02});
    let fill =
        json!({"grid": grid, "ball": {"radius": [0.2, 0.25], "restitution": 0.1, "friction": 0.5, "rolling": 0.1}});
    let world = after(900, room(55.0, 20.0, json!({"fills": [fill]})));
    assert_eq!(top_speed(&world), 0.0);
    world
}

#[test]
fn a_heavy_ball_on_a_gas_keeps_the_energy() {
    let gas = json!({"scatter": {"min": [0, 0], "max": [2, 5], "count": 200}, "ball": elastic(json!({"radius": 0.03, "speed": 2}))});
    let piston = elastic(json!({"position": [1.025, 8], "radius": 1, "mass": 100}));
    let mut world = start(room(2.05, 10.0, json!({"balls": [piston], "fills": [gas]})));
    let before = energy(&world);
    run(&mut world, 100);
    assert_about(energy(&world), before, 1e-9);
    assert!(ball(&world, 0).velocity.y > 0.0);
    assert_near(deepest_overlap(&world), 0.0, 1e-6);
}

#[test]
fn a_settled_pit_that_is_made_elastic_keeps_its_energy() {
    let recipe = json!({"radius": [0.15, 0.25], "friction": 0, "restitution": 0.2});
    let fill = json!({"scatter": {"min": [0, 0], "max": [5, 6], "count": 60}, "ball": recipe});
    let mut world = after(600, room(5.0, 40.0, json!({"fills": [fill]})));
    let thrown = with!(Ball::new(DVec2::new(2.5, 5.0), 0.4), velocity = DVec2::new(0.0, -10.0), mass = Some(0.5));
    world.apply(Edit::AddBall(thrown)).unwrap();
    world.apply(Edit::Material { restitution: Some(1.0), friction: Some(0.0) }).unwrap();
    let before = energy(&world);
    run(&mut world, 180);
    // The thrown ball brings about 45.
    assert_near(energy(&world), before, 2.0);
}

#[test]
fn braced_rings_stack_and_sleep() {
    let ring = |[x, y]: [f64; 2]| json!({"ring": {"center": [x, y], "radius": 1, "count": 24}, "ball": {"radius": 0.12, "rolling": 0.05}, "links": {"braced": true}});
    let world = after(900, room(4.8, 30.0, json!({"fills": ([[1.2, 1.5], [3.6, 1.6], [2.3, 4.0]].map(ring))})));
    assert_eq!(top_speed(&world), 0.0);
    assert_near(deepest_overlap(&world), 0.0, 0.05);
    assert_near(worst_stretch(&world), 0.0, 1e-5);
}

#[test]
fn a_blow_reaches_every_ball_of_a_large_braced_block() {
    let grid = json!({"from": [0, 0], "columns": 9, "rows": 9, "spacing": 0.25});
    let block = json!({"grid": grid, "ball": elastic(json!({"radius": 0.1, "mass": 1})), "links": {"braced": true}});
    let bullet = elastic(json!({"position": [-1, 1], "velocity": [5, 0], "radius": 0.1, "mass": 81}));
    let world = after(30, json!({"balls": [bullet], "fills": [block]}));
    // Equal masses trade their velocities.
    assert_near(ball(&world, 0).velocity.length(), 0.0, 1e-4);
    assert!(world.balls().skip(1).all(|ball| ball.velocity.distance(DVec2::new(5.0, 0.0)) < 5e-4));
}

#[test]
fn a_pile_of_dumbbells_keeps_its_rods_and_comes_to_rest() {
    let grid = json!({"from": [0.35, 0.35], "columns": 12, "rows": 20, "spacing": 0.65, "jitter": 0.02});
    let fill =
        json!({"grid": grid, "ball": {"radius": [0.2, 0.3], "restitution": 0.2, "friction": 0.3, "rolling": 0.02}});
    let mut world = start(room(7.85, 20.0, json!({"fills": [fill]})));
    for a in (0..240).filter(|id| id / 12 % 2 == 0) {
        world.apply(Edit::AddRod(carom::engine::Rod::new(a, a + 12))).unwrap();
    }
    let stretches = trace(&mut world, 420, worst_stretch);
    assert_near(stretches.into_iter().fold(0.0, f64::max), 0.0, 1e-5);
    // A ball that hangs free in a hollow may rightly swing on.
    assert!(world.balls().filter(|ball| ball.velocity.length() > 0.002).count() <= 2);
    assert_near(deepest_overlap(&world), 0.0, 0.1);
}

#[test]
fn a_pile_that_has_long_been_asleep_wakes_under_a_ball() {
    let mut world = sleeping_pile();
    let dropped = with!(Ball::new(DVec2::new(20.0, 12.0), 0.5), restitution = 0.1, mass = Some(50.0));
    world.apply(Edit::AddBall(dropped)).unwrap();
    let before: Vec<_> = world.balls().map(|ball| ball.position).collect();
    run(&mut world, 180);
    assert!(world.balls().zip(before).take(600).any(|(ball, was)| ball.position.distance(was) > 0.1));
    assert_near(deepest_overlap(&world), 0.0, 0.1);
}

#[test]
fn it_also_wakes_when_gravity_turns() {
    let mut world = sleeping_pile();
    let settings = with!(world.settings().clone(), gravity = DVec2::new(0.0, G));
    world.apply(Edit::Settings(settings)).unwrap();
    run(&mut world, 30);
    assert!(world.balls().all(|ball| ball.velocity.y > 1.0));
}

#[test]
fn a_puck_on_a_smooth_planet_keeps_its_speed() {
    let puck = json!({"position": [3.1, 0], "velocity": [0, 1.5], "radius": 0.1, "mass": 1e-3, "restitution": 0, "friction": 0});
    let planet = json!({"position": [0, 0], "radius": 3, "mass": 100, "pinned": true});
    let world = after(3600, json!({"attraction": {"G": 1}, "balls": [puck, planet]}));
    assert_about(ball(&world, 0).velocity.length(), 1.5, 0.01);
}

#[test]
fn a_parallelogram_coasts_through_its_flat_pose() {
    let peg = |x: f64| json!({"position": [x, 0], "radius": 0.01, "pinned": true});
    let bob = |x: f64| json!({"position": [x, -1], "velocity": [4, 0], "radius": 0.05, "mass": 1});
    let rods = [0, 1, 2].map(|a| json!({"a": a, "b": a + 1}));
    let world =
        after(1200, json!({"collisions": "none", "balls": [peg(0.0), bob(0.0), bob(2.0), peg(2.0)], "rods": rods}));
    assert_about(energy(&world), 16.0, 1e-3);
}

#[test]
fn a_ball_inside_another_does_not_wind_up_its_stiff_spring() {
    let peg = |x: f64, radius: f64| json!({"position": [x, 0], "radius": radius, "pinned": true});
    let held = json!({"position": [1, 0], "radius": 0.2, "mass": 0.1});
    let spring = json!({"a": 0, "b": 1, "stiffness": 1e6});
    let mut world = start(json!({"balls": [peg(0.0, 0.05), held, peg(1.2, 0.3)], "springs": [spring]}));
    assert_near(trace(&mut world, 120, energy).into_iter().fold(0.0, f64::max), 0.0, 0.1);
}

#[test]
fn no_spring_pulls_a_ball_through_the_joint_of_two_walls() {
    let on_circle = |radius: f64, turns: f64| {
        let (sin, cos) = libm::sincos(std::f64::consts::TAU * turns);
        [radius * cos, radius * sin]
    };
    let corner = |index: u32| on_circle(1.5, f64::from(index % 30) / 30.0);
    let walls: Vec<_> = (0..30).map(|side| json!({"from": corner(side), "to": corner(side + 1)})).collect();
    for pull in 0..24 {
        let peg = json!({"position": on_circle(4.0, f64::from(pull) / 720.0), "radius": 0.01, "pinned": true});
        let spring = json!({"a": 0, "b": 1, "stiffness": 8e5, "length": 0, "damping": 600});
        let balls = json!([{"position": [0, 0], "radius": 0.08, "mass": 0.5}, peg]);
        let mut world = start(json!({"balls": balls, "walls": walls, "springs": [spring]}));
        assert!(trace(&mut world, 30, |world| ball(world, 0).position.length()).iter().all(|&reach| reach < 1.5));
    }
}
