//! What keeps to its path whatever it meets: driven and shaken bodies, and walls and edges that are moved.

use std::f64::consts::TAU;

use carom::engine::{DVec2, Edit};

use super::*;

fn lone_ball() -> Value {
    json!([elastic(json!({"position": [2, 0], "radius": 0.1}))])
}

fn shift_wall(world: &mut World, by: DVec2) {
    let wall = world.walls().next().unwrap();
    world.apply(Edit::SetWall(0, with!(wall, from = wall.from + by, to = wall.to + by))).unwrap();
}

fn shift_left_edge(world: &mut World, by: f64) {
    let mut settings = world.settings().clone();
    settings.bounds.as_mut().unwrap().min.x += by;
    world.apply(Edit::Settings(settings)).unwrap();
}

#[test]
fn a_paddle_a_dragged_wall_and_a_moving_edge_each_throw_a_ball_at_twice_their_speed() {
    let paddle = block([0.0, 0.0], [0.2, 2.0], elastic(json!({"driven": true, "velocity": [3, 0]})));
    let batted = after(60, json!({"balls": lone_ball(), "bodies": [paddle]}));
    let mut walled = start(json!({"balls": lone_ball(), "walls": [{"from": [0, -1], "to": [0, 1]}]}));
    let mut edged = start(json!({"balls": lone_ball(), "bounds": {"min": [0, -1], "max": [20, 1]}}));
    for _ in 0..60 {
        shift_wall(&mut walled, DVec2::X * 3.0 * DT);
        shift_left_edge(&mut edged, 3.0 * DT);
        walled.step();
        edged.step();
    }
    for world in [batted, walled, edged] {
        assert_about(ball(&world, 0).velocity.x, 6.0, 1e-8);
        assert_near(ball(&world, 0).position.x, 2.0 + 6.0 * (1.0 - 1.9 / 3.0), 0.21);
    }
}

#[test]
fn a_wall_that_is_placed_throws_nothing() {
    let mut world = start(json!({"balls": lone_ball(), "walls": [{"from": [1.8, -1], "to": [1.8, 1]}]}));
    shift_wall(&mut world, DVec2::X * 0.4);
    world.apply(Edit::Place).unwrap();
    run(&mut world, 10);
    assert!(is_still(&world));
}

#[test]
fn a_wall_that_is_dragged_through_a_sleeping_pile_lets_no_ball_through() {
    let fill = json!({"grid": {"from": [1.2, 0.2], "columns": 15, "rows": 5, "spacing": 0.25}, "ball": {"radius": [0.08, 0.11], "rolling": 0.1}});
    let walls = json!([{"from": [1, -1], "to": [1, 9]}]);
    let bounds = json!({"min": [0, 0], "max": [6, 8]});
    let mut world = after(400, json!({"gravity": [0, -G], "bounds": bounds, "walls": walls, "fills": [fill]}));
    let behind = |world: &World, x: f64| world.balls().filter(|ball| ball.position.x < x).count();
    assert_eq!(behind(&world, 1.0), 0);
    for _ in 0..60 {
        shift_wall(&mut world, DVec2::X * 0.06);
        world.step();
    }
    assert_eq!(behind(&world, 4.6), 0);
}

#[test]
fn a_slow_piston_heats_a_gas_adiabatically() {
    let recipe = elastic(json!({"radius": 0.02, "mass": 1, "speed": 20}));
    let gas = json!({"scatter": {"min": [0.1, 0], "max": [8, 4], "count": 300}, "ball": recipe});
    let piston = block([-0.5, 2.0], [1.0, 4.0], elastic(json!({"driven": true, "velocity": [0.2, 0]})));
    let mut world = start(json!({"bounds": {"min": [-1, 0], "max": [8, 4]}, "fills": [gas], "bodies": [piston]}));
    let heat = |world: &World| world.balls().map(|ball| ball.velocity.length_squared()).sum::<f64>();
    let before = heat(&world);
    run(&mut world, 1200);
    // In two dimensions, the energy goes as one over the area. The discs themselves take up 1% of it.
    assert_about(heat(&world) / before, 2.0, 0.06);
    assert!(world.balls().all(|ball| ball.position.x > 4.0));
}

#[test]
fn a_box_rides_a_shaken_table_only_while_that_falls_no_faster_than_gravity() {
    let lift_off = |share: f64| {
        let shake = json!({"amplitude": [0, share * G / (TAU * TAU)], "period": 1});
        let rider = block([0.0, 0.3], [0.4, 0.4], json!({"velocity": [0, share * G / TAU]}));
        let mut world =
            start(hanging(json!([block([0.0, 0.0], [3.0, 0.2], json!({"shake": shake})), rider]), json!([])));
        worst(trace(&mut world, 120, |world| body(world, 1).position.y - body(world, 0).position.y - 0.3))
    };
    assert_near(lift_off(0.9), 0.0, 1e-3);
    assert!(lift_off(1.3) > 0.02);
}

#[test]
fn a_turning_drum_keeps_its_pace_and_all_that_is_in_it() {
    let paddle = json!({"segment": [[2, 0], [3, 0]]});
    let drum =
        json!({"position": [0, 0], "shapes": [{"arc": 3}, paddle], "driven": true, "spin": 1.5, "friction": 0.8});
    let recipe = json!({"radius": 0.2, "restitution": 0.2});
    let fill =
        |y: f64, recipe| json!({"grid": {"from": [-1.4, y], "columns": 7, "rows": 3, "spacing": 0.45}, "ball": recipe});
    let fills =
        json!([fill(-1.4, merged(recipe.clone(), json!({"shapes": [{"box": [1.4, 1.2]}]}))), fill(0.2, recipe)]);
    let world = after(600, merged(hanging(json!([drum]), json!([])), json!({"fills": fills})));
    assert_near(body(&world, 0).angle, 15.0, 1e-9);
    assert!(random::things(&world).into_iter().all(|thing| world.center_of(thing).unwrap().length() < 3.0));
}
