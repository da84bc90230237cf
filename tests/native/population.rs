//! Time, lifetimes, open edges and emitters.

use carom::engine::{DVec2, Edit, Settings, WarningKind};
use serde_json::{Value, json};

use crate::kit::*;

fn in_box(edges: Value, balls: Value) -> Value {
    json!({ "bounds": { "min": [0, 0], "max": [10, 10], "edges": edges }, "balls": balls })
}

fn emitting(emitter: Value) -> Value {
    json!({ "collisions": "none", "emitters": [emitter] })
}

#[test]
fn time_gathers_no_rounding_and_survives_a_change_of_step() {
    let mut world = after(100_000, json!({ "dt": 0.1 }));
    assert_eq!(world.time(), 10_000.0);
    world.apply(Edit::Settings(with!(Settings::default(), dt = 0.375))).unwrap();
    run(&mut world, 8);
    assert_eq!(world.time(), 10_003.0);
}

#[test]
fn a_ball_goes_on_the_step_that_ends_its_lifetime() {
    let mut world = after(119, json!({ "balls": [{ "position": [0, 0], "radius": 1, "lifetime": 2 }] }));
    assert_eq!(world.count(), 1);
    world.step();
    assert_eq!(world.count(), 0);
}

#[test]
fn a_colour_cycles_through_the_hues_and_fades_at_the_end() {
    let ball = json!({ "position": [0, 0], "radius": 1, "color": "#ff0000", "cycle": 3, "lifetime": 3.5, "fade": 2 });
    let mut world = start(json!({ "dt": 1, "balls": [ball] }));
    assert_eq!(
        trace(&mut world, 3, |world| world.shade(0).unwrap()),
        [[0, 255, 0, 255], [0, 0, 255, 191], [255, 0, 0, 64]]
    );
}

#[test]
fn a_wrapped_ball_moves_by_whole_boxes_at_any_speed() {
    let world =
        after(60, in_box(json!("wrap"), json!([{ "position": [5, 5], "velocity": [7, -2003], "radius": 0.3 }])));
    assert_near(ball(&world, 0).position.distance(DVec2::new(2.0, 2.0)), 0.0, 1e-9);
}

#[test]
fn a_ball_is_removed_once_all_of_it_is_outside() {
    let mut world =
        after(89, in_box(json!("remove"), json!([{ "position": [9, 2], "velocity": [1, 0], "radius": 0.5 }])));
    assert_eq!(world.count(), 1);
    run(&mut world, 2);
    assert_eq!(world.count(), 0);
}

#[test]
fn a_ball_respawns_at_its_start_even_if_that_is_outside() {
    let mut world =
        start(in_box(json!("respawn"), json!([{ "position": [5, 12], "velocity": [0, -60], "radius": 0.5 }])));
    let heights = trace(&mut world, 14, |world| ball(world, 0).position.y.round());
    assert_eq!(heights[10..], [1.0, 0.0, 12.0, 11.0]);
}

#[test]
fn a_stream_is_evenly_spaced_whatever_the_step() {
    let recipe = json!({ "radius": 0.001, "speed": 5, "direction": 0 });
    let mut scene = emitting(json!({ "position": [0, 0], "rate": 250, "ball": recipe }));
    scene["gravity"] = json!([0, -G]);
    let world = after(60, scene);
    assert_eq!(world.count(), 250);
    for (index, ball) in world.balls().enumerate() {
        let age = 1.0 - index as f64 / 250.0;
        assert_near(ball.position.distance(DVec2::new(5.0 * age, -0.5 * G * age * age)), 0.0, 1e-9);
    }
}

#[test]
fn an_emitter_draws_from_its_ranges_and_its_place() {
    let recipe = json!({ "radius": [0.1, 0.2], "spin": [-1, 1], "colors": ["#000000", "#0000ff"], "blend": true });
    let world =
        after(60, emitting(json!({ "position": [0, 0], "to": [8, 0], "size": [0, 2], "rate": 4000, "ball": recipe })));
    let mean = |read: fn(carom::engine::Ball) -> f64| world.balls().map(read).sum::<f64>() / 4000.0;
    assert_about(mean(|ball| ball.radius), 0.15, 0.02);
    assert_about(mean(|ball| ball.position.x), 4.0, 0.04);
    assert_about(mean(|ball| ball.position.y.abs()), 0.5, 0.04);
    assert_about(mean(|ball| ball.color.as_ref().unwrap().plain().unwrap().0[2].into()), 127.5, 0.04);
}

#[test]
fn the_population_settles_at_rate_times_lifetime_or_at_the_cap() {
    for (cap, count) in [(1000, 180), (50, 50)] {
        let recipe = json!({ "radius": 1, "lifetime": 2 });
        let mut world = after(300, emitting(json!({ "position": [0, 0], "rate": 90, "cap": cap, "ball": recipe })));
        let counts = trace(&mut world, 300, |world| world.count());
        assert!(counts.iter().all(|&living| living <= count && living + 3 >= count), "{counts:?}");
    }
}

#[test]
fn endless_snow_keeps_its_count_and_its_ids() {
    let recipe = json!({ "radius": 0.1, "velocity": [0, -9] });
    let mut scene = emitting(json!({ "position": [0, 11], "to": [10, 11], "rate": 100, "cap": 40, "ball": recipe }));
    scene["bounds"] = json!({ "min": [0, 0], "max": [10, 10], "edges": "respawn" });
    let mut world = after(30, scene);
    let first = ball(&world, 0).position.x;
    run(&mut world, 600);
    assert_eq!(ids(&world), (0..40).collect::<Vec<_>>());
    assert_ne!(ball(&world, 0).position.x, first);
    assert!(world.balls().all(|ball| ball.position.y > -0.3));
}

#[test]
fn an_emitter_that_runs_out_of_ids_says_so() {
    let mut scene = emitting(json!({ "position": [0, 0], "rate": 600, "ball": { "radius": 1 } }));
    scene["nextIds"] = json!({ "ball": u32::MAX - 3 });
    let world = after(2, scene);
    assert_eq!((world.count(), world.warnings()[0].kind), (3, WarningKind::Full));
}

#[test]
fn a_runaway_is_stopped_and_reported() {
    let world = after(1, json!({ "dt": 1e9, "balls": [{ "position": [1, 2], "velocity": [1e60, 0], "radius": 1 }] }));
    assert_eq!((ball(&world, 0).position, ball(&world, 0).velocity), (DVec2::new(1.0, 2.0), DVec2::ZERO));
    assert_eq!(world.warnings().last().map(|warning| warning.kind), Some(WarningKind::Runaway));
}
