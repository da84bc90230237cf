//! Electric and magnetic fields.

use super::*;

fn ion(at: [f64; 2], velocity: [f64; 2]) -> Value {
    elastic(bead(at, 0.01, json!({"velocity": velocity, "charge": 1})))
}

#[test]
fn a_charge_keeps_to_its_cyclotron_circle_however_fast_it_turns() {
    for field in [3.0, 300.0, 3e5] {
        let world = after(60, json!({"regions": [{"magnetic": field}], "balls": [ion([0.0, 0.0], [2.0, 0.0])]}));
        let (ion, (sin, cos)) = (ball(&world, 0), libm::sincos(field));
        assert_close(ion.position * field / 2.0, [sin, cos - 1.0], 1e-7);
        assert_about(ion.velocity.length(), 2.0, 1e-10);
    }
}

#[test]
fn crossed_fields_select_a_speed_and_a_magnet_sorts_by_mass() {
    let selector = json!({"min": [-10, -1], "max": [0, 1], "electric": [0, 12], "magnetic": 2});
    let regions = json!([selector, {"min": [0, -20], "max": [20, 20], "magnetic": -5}]);
    for mass in [1.0, 2.7] {
        let world = after(
            240,
            json!({"regions": regions, "balls": [merged(ion([-3.0, 0.0], [6.0, 0.0]), json!({"mass": mass}))]}),
        );
        assert_about(ball(&world, 0).position.y, 2.0 * mass * 6.0 / 5.0, 1e-9);
        assert_close(ball(&world, 0).velocity, [-6.0, 0.0], 1e-8);
    }
}

#[test]
fn a_gap_thinner_than_a_step_does_all_its_work() {
    let gap = json!({"min": [1, -1], "max": [1.001, 1], "electric": [50_000, 0]});
    let mut world = start(json!({"regions": [gap], "balls": [ion([0.0, 0.0], [7.0, 0.0])]}));
    assert!(energy_error(&mut world, 30) < 1e-7);
    assert_about(ball(&world, 0).velocity.x, 149.0_f64.sqrt(), 1e-9);
}

#[test]
fn a_magnet_does_no_work_on_a_gas_or_a_pendulum() {
    let gas: Vec<_> = (0..25)
        .map(|n| [f64::from(n % 5), f64::from(n / 5)])
        .map(|[x, y]| merged(ion([x, y], [y - 2.1, 1.7 - x]), json!({"radius": 0.3})))
        .collect();
    let magnet = json!([{"min": [-9, -9], "max": [2, 9], "magnetic": 4}]);
    let mut world = start(json!({"regions": magnet, "bounds": {"min": [-1, -1], "max": [5, 5]}, "balls": gas}));
    assert!(energy_error(&mut world, 600) < 1e-6 * energy(&world));

    let balls = json!([ion([1.0, 0.0], [0.0, 0.0]), bead([0.0, 0.0], 0.01, json!({"pinned": true}))]);
    let mut world = start(json!({"regions": magnet, "gravity": [0, -G], "balls": balls, "rods": [{"a": 0, "b": 1}]}));
    assert!(energy_error(&mut world, 600) < 1e-3 * G);
}

#[test]
fn a_region_reaches_across_a_seam() {
    let strip = json!({"min": [9, 0], "max": [11, 10], "electric": [3, 0]});
    let room = json!({"min": [0, 0], "max": [10, 10], "edges": "wrap"});
    let world = after(120, json!({"regions": [strip], "bounds": room, "balls": [ion([8.0, 5.0], [2.0, 0.0])]}));
    assert_about(ball(&world, 0).velocity.x, 4.0, 1e-9);
}

#[test]
fn a_new_region_lifts_a_sleeper() {
    let mut world = after(240, on_floor(json!([bead([0.0, 0.1], 0.1, json!({"charge": 2}))])));
    world.apply(Edit::AddRegion(with!(carom::engine::Region::default(), electric = DVec2::new(0.0, G)))).unwrap();
    run(&mut world, 60);
    assert_about(ball(&world, 0).velocity.y, G, 1e-3);
}
