//! Balls that rest on each other.

use carom::engine::{DVec2, Edit, World};
use serde_json::{Value, json};

use crate::kit::*;

/// Rows of balls that fall into a box, with every length in `unit`s and Earth's gravity times `heavier`.
fn pile(columns: u32, rows: u32, restitution: f64, unit: f64, heavier: f64) -> Value {
    let grid = json!({"from": [0.35 * unit, 0.35 * unit], "columns": columns, "rows": rows, "spacing": 0.7 * unit, "jitter": 0.04 * unit});
    json!({
        "gravity": [0, -G * unit * heavier],
        "bounds": {"min": [0, 0], "max": [0.7 * f64::from(columns) * unit, 60.0 * unit]},
        "fills": [{"grid": grid, "ball": {"radius": [0.2 * unit, 0.3 * unit], "restitution": restitution}}],
    })
}

fn column(masses: &[f64]) -> Value {
    let balls = masses.iter().zip(0..).map(|(mass, index)| {
        json!({"position": [0.25, 0.25 + 0.5 * f64::from(index)], "radius": 0.25, "mass": mass, "restitution": 0, "friction": 0})
    });
    json!({"gravity": [0, -G], "bounds": {"min": [0, 0], "max": [0.5, 30]}, "balls": balls.collect::<Value>()})
}

fn add(world: &mut World, ball: Value) -> u32 {
    world.apply(Edit::AddBall(serde_json::from_value(ball).unwrap())).unwrap().unwrap()
}

fn asleep() -> World {
    let mut scene = pile(12, 10, 0.7, 1.0, 1.0);
    // With none, a ball that is loose on the floor may rightly roll on for minutes.
    scene["fills"][0]["ball"]["rolling"] = json!(0.005);
    let world = after(900, scene);
    assert_eq!(top_speed(&world), 0.0);
    world
}

#[test]
fn a_pile_comes_to_a_dead_stop_sunk_by_under_a_twentieth_of_a_radius_in_any_units() {
    for unit in [1e-3, 1.0, 1.5e11] {
        let mut world = after(900, pile(10, 30, 0.2, unit, 1.0));
        assert_near(deepest_overlap(&world), 0.0, 0.05);
        let settled: Vec<_> = world.balls().collect();
        run(&mut world, 300);
        assert!(world.balls().eq(settled), "it crept, in units of {unit}");
    }
}

#[test]
fn marbles_that_fall_a_radius_in_a_step_pile_up_too() {
    let world = after(240, pile(10, 15, 0.5, 0.02, 50.0));
    assert_near(deepest_overlap(&world), 0.0, 0.03);
    assert_near(top_speed(&world), 0.0, 1e-3);
}

#[test]
fn light_balls_carry_a_heavy_one() {
    for mass in [100.0, 1000.0] {
        let world = after(300, column(&[1.0, 1.0, 1.0, mass]));
        assert_near(ball(&world, 3).position.y, 1.75, 0.01);
        assert_near(top_speed(&world), 0.0, 1e-3);
    }
}

#[test]
fn a_ball_thrown_at_a_sleeping_pile_bounces_and_adds_no_energy() {
    let mut world = asleep();
    let top = world.balls().max_by(|a, b| a.position.y.total_cmp(&b.position.y)).unwrap().position;
    let thrown = add(&mut world, json!({"position": [top.x, top.y + 1.0], "velocity": [0, -12], "radius": 0.25}));
    let before = energy(&world);
    let after = trace(&mut world, 30, |world| (ball(world, thrown).velocity.y, energy(world)));
    assert!(after.iter().any(|&(rise, _)| rise > 2.0), "it did not rebound");
    assert!(after.iter().all(|&(_, energy)| energy <= before * (1.0 + 1e-9)));
}

#[test]
fn a_sleeping_column_comes_down_when_its_support_goes() {
    let mut on_floor = after(120, column(&[1.0; 5]));
    on_floor.apply(Edit::RemoveBall(0)).unwrap();
    run(&mut on_floor, 60);
    assert_near(ball(&on_floor, 4).position.y, 1.75, 0.005);

    let lowered = |mut scene: Value, edit: Edit| {
        scene["bounds"]["min"] = json!([0, -2]);
        let mut world = after(120, scene);
        assert_eq!(top_speed(&world), 0.0);
        world.apply(edit).unwrap();
        run(&mut world, 90);
        ball(&world, 2).position.y
    };
    let shelf = merged(column(&[1.0; 3]), json!({"walls": [{"from": [0, 0], "to": [0.5, 0]}]}));
    assert_near(lowered(shelf, Edit::RemoveWall(0)), -0.75, 0.005);
    let mut pinned = column(&[1.0; 3]);
    pinned["balls"][0]["pinned"] = json!(true);
    assert_near(lowered(pinned, Edit::RemoveBall(0)), -1.25, 0.005);
}

#[test]
fn a_sleeping_pile_falls_up_when_gravity_turns() {
    let mut world = asleep();
    let mut settings = world.settings().clone();
    settings.gravity = DVec2::new(0.0, G);
    world.apply(Edit::Settings(settings)).unwrap();
    run(&mut world, 30);
    let mass: f64 = world.balls().filter_map(|ball| ball.mass).sum();
    assert_about(world.totals().momentum.y / mass, 0.5 * G, 0.03);
}

#[test]
fn overlaps_at_the_start_are_eased_apart_with_no_speed() {
    let mut balls = vec![json!({"position": [5, 5], "radius": 0.25}); 40];
    balls.extend([json!({"position": [0.05, 9], "radius": 0.25}), json!({"position": [-30, 2], "radius": 0.25})]);
    let world = after(240, json!({"bounds": {"min": [0, 0], "max": [10, 10]}, "balls": balls}));
    assert_near(deepest_overlap(&world), 0.0, 1e-6);
    assert_eq!(top_speed(&world), 0.0);
    world.balls().for_each(|ball| assert!(ball.position.x > 0.25 - 1e-6));
}

#[test]
fn no_load_forces_a_ball_through_a_wall() {
    let walls = json!([{"from": [0, 9], "to": [0, 0]}, {"from": [0, 0], "to": [3, 0]}, {"from": [3, 0], "to": [3, 9]}]);
    let hammer = json!({"position": [1.5, 7], "velocity": [0, -60], "radius": 1.49, "mass": 1e4, "restitution": 0.2});
    let grains = json!({"grid": {"from": [0.15, 0.15], "columns": 12, "rows": 6, "spacing": 0.24}, "ball": {"radius": 0.1, "restitution": 0.2}});
    let mut world = start(json!({"gravity": [0, -G], "walls": walls, "balls": [hammer], "fills": [grains]}));
    for _ in 0..120 {
        world.step();
        for ball in
            world.balls().filter(|ball| ball.position.y < 8.0 && ball.velocity.y > -5.0 || ball.position.y.abs() < 0.5)
        {
            assert!(ball.position.y > 0.0 || !(0.0..3.0).contains(&ball.position.x), "{ball:?}");
        }
    }
    assert!(ball(&world, 0).position.y > 1.4);
}

#[test]
fn a_ball_too_large_for_its_box_stays_calm() {
    let balls = json!([{"position": [0.5, 0.5], "velocity": [1, 2], "radius": 2, "restitution": 1}]);
    let world = after(60, json!({"gravity": [0, -G], "bounds": {"min": [0, 0], "max": [1, 1]}, "balls": balls}));
    assert!(ball(&world, 0).position.length() < 4.0);
    assert_near(top_speed(&world), 0.0, 1e-3);
}

#[test]
fn a_clone_of_a_large_settling_pile_goes_on_bit_for_bit() {
    let mut world =
        after(30, merged(pile(210, 10, 0.3, 1.0, 1.0), json!({"walls": [{"from": [3, 0], "to": [9, 0.05]}]})));
    let mut copy = world.clone();
    run(&mut world, 10);
    run(&mut copy, 10);
    assert!(world.balls().eq(copy.balls()));
}

/// A large pile's contacts are measured in `f32`, unless its masses are out of that type's reach.
#[test]
fn a_large_pile_moves_alike_in_any_unit_of_mass() {
    let places = |mass: f64, rolling: f64| {
        let grid =
            json!({"from": [0.251, 0.251], "columns": 12, "rows": 12, "spacing": 0.502, "jitter": 0.001, "hex": true});
        let ball =
            json!({"radius": 0.25, "mass": mass, "restitution": 0, "friction": 0.4, "rolling": rolling, "spin": 3});
        let bounds = json!({"min": [0, 0], "max": [7, 9], "friction": 0.1});
        let world =
            after(12, json!({"gravity": [1, -9.81], "bounds": bounds, "fills": [{"grid": grid, "ball": ball}]}));
        world.balls().map(|ball| ball.position.extend(ball.angle * ball.radius)).collect::<Vec<_>>()
    };
    for rolling in [0.0, 0.05] {
        let [usual, vast] = [1.0, (1_u64 << 60) as f64].map(|mass| places(mass, rolling));
        let furthest = worst(usual.iter().zip(&vast).map(|(usual, vast)| usual.distance(*vast)));
        assert!(furthest > 0.0 && furthest < 2e-5, "{furthest}");
    }
}
