//! Sensors, touches and departures.

use carom::engine::{Event, Party};

use super::*;

fn gate(x: f64) -> Value {
    json!({"shapes": [{"segment": [[0, -1], [0, 1]]}], "position": [x, 0], "pinned": true, "sensor": true})
}

fn events(steps: usize, scene: Value) -> Vec<Event> {
    let mut world = start(scene);
    world.log_events(1000);
    run(&mut world, steps);
    world.take_events()
}

#[track_caller]
fn assert_crossings(events: &[Event], times: &[f64], tolerance: f64) {
    let crossings: Vec<_> =
        events.iter().filter(|event| matches!(event, Event::Enter { .. } | Event::Leave { .. })).collect();
    assert_eq!(crossings.len(), times.len(), "{events:?}");
    for (index, (event, &time)) in crossings.iter().zip(times).enumerate() {
        assert_eq!(matches!(event, Event::Enter { .. }), index % 2 == 0);
        assert_near(event.time(), time, tolerance);
    }
}

#[test]
fn a_photogate_times_a_falling_ball_and_a_falling_box() {
    let times = [1.9, 2.1].map(|fall: f64| (2.0 * fall / G).sqrt());
    let sideways = json!({"gravity": [G, 0], "bodies": [gate(2.0)]});
    assert_crossings(
        &events(60, merged(sideways.clone(), json!({"balls": [bead([0.0, 0.0], 0.1, json!({}))]}))),
        &times,
        1e-12,
    );
    let bodies = json!({"bodies": [gate(2.0), block([0.0, 0.0], [0.2, 0.5], json!({}))]});
    assert_crossings(&events(60, merged(sideways, bodies)), &times, 1e-12);
}

#[test]
fn a_gate_is_crossed_and_recrossed_in_one_step_whatever_the_bounce_is_on() {
    let bullet = elastic(json!({"velocity": [500, 0], "mass": 1e-9}));
    let (shot, slug) = (bead([-1.0, 0.0], 0.05, bullet.clone()), block([-1.0, 0.0], [0.1, 0.1], bullet));
    let (wall, boulder) =
        (json!([{"from": [1, -1], "to": [1, 1]}]), elastic(bead([1.5, 0.0], 0.5, json!({"mass": 1e6}))));
    for scene in [
        json!({"balls": [shot], "walls": wall, "bodies": [gate(0.0)]}),
        json!({"balls": [shot, boulder], "bodies": [gate(0.0)]}),
        json!({"walls": wall, "bodies": [gate(0.0), slug]}),
    ] {
        assert_crossings(&events(1, scene), &[0.95, 1.05, 2.85, 2.95].map(|way| way / 500.0), 1e-9);
    }
}

#[test]
fn a_gate_times_a_ball_under_drag_and_across_a_seam() {
    let thrown = bead([9.0, 0.0], 0.25, json!({"velocity": [4, 0], "air": {"linear": 1}}));
    let room = json!({"min": [0, -5], "max": [10, 5], "edges": "wrap"});
    let times = [0.85, 1.35].map(|way: f64| -libm::log(1.0 - way / 4.0));
    assert_crossings(&events(60, json!({"bounds": room, "balls": [thrown], "bodies": [gate(0.1)]})), &times, 1e-8);
}

#[test]
fn a_turning_sensor_sweeps_over_a_post() {
    let beam = json!({"shapes": [{"segment": [[0, 0], [3, 0]]}], "position": [0, 0], "spin": 20, "driven": true, "sensor": true});
    let post = bead([0.0, 2.0], 0.02, json!({"pinned": true}));
    let times = [-1.0, 1.0].map(|side| (0.5 * PI + side * libm::asin(0.01)) / 20.0);
    assert_crossings(&events(10, json!({"balls": [post], "bodies": [beam]})), &times, 1e-9);
}

#[test]
fn a_sensor_falls_through_the_floor_and_stops_nothing() {
    let ghost = block([0.0, 0.6], [1.0, 1.0], json!({"sensor": true}));
    let world = after(60, standing(json!([ghost, block([0.0, 0.1], [0.2, 0.2], json!({}))])));
    assert_near(body(&world, 0).position.y, 0.6 - G / 2.0, 1e-9);
    assert_close(body(&world, 1).position, [0.0, 0.1], 1e-4);
}

#[test]
fn what_goes_leaves_and_parts_first() {
    let mayfly = bead([0.0, 0.5], 0.5, json!({"lifetime": 0.5}));
    let found = events(60, merged(on_floor(json!([mayfly])), json!({"bodies": [gate(0.0)]})));
    let (thing, other, time) = (Thing::Ball(0), Party::Edge("bottom"), 0.5);
    let begun = [Event::Enter { time: 0.0, sensor: 0, thing }, Event::Touch { time: 0.0, thing, other }];
    let ended =
        [Event::Leave { time, sensor: 0, thing }, Event::Part { time, thing, other }, Event::Gone { time, thing }];
    assert_eq!(found, [&begun[..], &ended].concat());
}

#[test]
fn each_bounce_touches_and_parts_and_the_rest_at_the_end_only_touches() {
    let lively = json!({"restitution": 0.5});
    for scene in [
        on_floor(json!([bead([0.0, 1.5], 0.5, lively.clone())])),
        standing(json!([block([0.0, 1.5], [1.0, 1.0], lively)])),
    ] {
        let (found, fall) = (events(600, scene), (2.0 / G).sqrt());
        for (index, event) in found.iter().enumerate() {
            assert_eq!(matches!(event, Event::Touch { .. }), index % 2 == 0, "{found:?}");
        }
        assert_eq!(found.len() % 2, 1);
        found
            .iter()
            .zip([1.0, 1.0, 2.0, 2.0, 2.5])
            .for_each(|(event, falls)| assert_near(event.time(), falls * fall, 1e-6));
    }
}

#[test]
fn the_gentlest_touch_is_told_once_and_so_is_an_overlap_at_the_start() {
    let slow =
        |x: f64, speed: f64| bead([x, 0.5], 0.5, json!({"velocity": [speed, 0], "restitution": 0, "friction": 0}));
    let found = events(240, on_floor(json!([slow(0.0, 0.01), slow(1.02, 0.0), slow(5.0, 0.0), slow(5.99, 0.0)])));
    let of = |id| {
        found.iter().filter(move |event| matches!(event, Event::Touch { other, .. } | Event::Part { other, .. } if *other == Party::Ball(id)))
    };
    assert_eq!(of(1).count(), 1);
    assert_near(of(1).next().unwrap().time(), 2.0, 1e-5);
    assert_eq!(of(3).next().unwrap().time(), 0.0);
}

#[test]
fn a_puck_parts_from_a_table_as_it_flies_off_the_end() {
    let puck = bead([0.0, 0.1], 0.1, json!({"velocity": [3, 0], "friction": 0}));
    let found = events(60, json!({"gravity": [0, -G], "walls": [{"from": [-1, 0], "to": [1.52, 0]}], "balls": [puck]}));
    assert!(matches!(found[..], [Event::Touch { .. }, Event::Part { other: Party::Wall(0), .. }]), "{found:?}");
    assert_near(found[1].time(), 1.52 / 3.0, DT / 2.0);
}

#[test]
fn a_log_that_begins_late_tells_of_sleepers_and_keeps_to_its_cap() {
    let mut world =
        after(600, standing((0..3).map(|x| block([2.0 * f64::from(x), 0.5], [1.0, 1.0], json!({}))).collect()));
    world.log_events(2);
    run(&mut world, 5);
    assert_eq!(world.take_events().len(), 2);
    run(&mut world, 5);
    assert_eq!(world.take_events(), []);
}
