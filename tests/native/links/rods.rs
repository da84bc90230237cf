use std::f64::consts::TAU;

use super::*;

fn hanging(balls: Vec<Value>, rods: Vec<Value>) -> Value {
    json!({ "gravity": [0, -G], "collisions": "none", "balls": balls, "rods": rods })
}

/// A level chain of light balls from a pivot, and `last` at its end.
fn chain(links: usize, last: impl Fn(f64) -> Value) -> Value {
    let inner = (1..links).map(|i| bob(0.1 * i as f64, 0.0, 1.0));
    hanging([pivot(0.0, 0.0)].into_iter().chain(inner).chain([last(0.1 * links as f64)]).collect(), in_series(links))
}

/// A square grid of rods, hung by the balls `pinned`. Bracing gives each square both diagonals.
fn grid(side: usize, braced: bool, pinned: &[usize]) -> Value {
    let (mut balls, mut rods) = (Vec::new(), Vec::new());
    for id in 0..side * side {
        let (column, row) = (id % side, id / side);
        let (x, y) = (0.1 * column as f64, -0.1 * row as f64);
        balls.push(if pinned.contains(&id) { pivot(x, y) } else { moving(bob(x, y, 1.0), -y, 0.0) });
        let mut join = |back: usize, other: usize| rods.push(json!({ "a": id - back, "b": id - other }));
        if column > 0 {
            join(1, 0);
        }
        if row > 0 {
            join(side, 0);
        }
        if braced && column > 0 && row > 0 {
            join(side + 1, 0);
            join(side, 1);
        }
    }
    hanging(balls, rods)
}

/// Runs a scene that must gain no energy, and returns the worst stretch of a rod on the way.
fn stretch_over(steps: usize, scene: Value) -> f64 {
    let mut world = start(scene);
    let (before, weight) = (energy(&world), G * world.balls().filter_map(|ball| ball.mass).sum::<f64>());
    let stretches = trace(&mut world, steps, |world| {
        assert!(energy(world) < before + 1e-6 * weight, "gained energy at {}", world.time());
        worst_stretch(world)
    });
    worst(stretches)
}

#[test]
fn pendulum_keeps_its_exact_period_and_its_energy() {
    for (length, angle) in [(1.0, 0.05), (1.0, 2.6), (0.1, 1.0)] {
        let (sin, cos) = libm::sincos(angle);
        let mut world = start(hanging(vec![pivot(0.0, 0.0), bob(length * sin, -length * cos, 1.0)], in_series(1)));
        let before = energy(&world);
        let swing = trace(&mut world, 3600, |world| ball(world, 1).position.x);
        let rising = (0..).zip(swing.windows(2)).filter(|(_, x)| x[0] < 0.0 && x[1] >= 0.0);
        let times: Vec<_> = rising.map(|(step, x)| (f64::from(step) + x[0] / (x[0] - x[1])) * DT).collect();
        let period = (times[times.len() - 1] - times[0]) / (times.len() - 1) as f64;

        let (mean, _) = (0..8).fold((1.0, libm::cos(angle / 2.0)), |(a, b), _| ((a + b) / 2.0, f64::sqrt(a * b)));
        assert_about(period, TAU * (length / G).sqrt() / mean, 5e-4);
        assert_near(energy(&world), before, 1e-3 * G * length * (1.0 - cos));
    }
}

#[test]
fn double_pendulum_keeps_its_energy() {
    let mut world = start(hanging(vec![pivot(0.0, 0.0), bob(1.0, 0.0, 1.0), bob(2.0, 0.3, 1.0)], in_series(2)));
    let before = energy(&world);
    assert_near(worst(trace(&mut world, 3600, |world| energy(world) - before)), 0.0, 1e-3 * 3.0 * G);
}

#[test]
fn chain_does_not_stretch_under_a_heavy_end() {
    for (links, mass) in [(20, 1.0), (20, 1e3), (20, 1e6), (200, 1e3)] {
        assert_near(stretch_over(120, chain(links, |x| bob(x, 0.0, mass))), 0.0, 1e-6);
    }
}

#[test]
fn chain_pulled_straight_between_pins_stays_so() {
    let world = after(120, chain(20, |x| pivot(x, 0.0)));
    assert_near(worst(world.balls().map(|ball| ball.position.y)), 0.0, 1e-3);
    assert_near(top_speed(&world), 0.0, 0.01);
}

#[test]
fn cloth_hung_by_two_corners_keeps_its_lengths() {
    assert_near(stretch_over(120, grid(10, false, &[0, 9])), 0.0, 1e-5);
}

#[test]
fn truss_with_redundant_rods_swings_as_one_body() {
    let mut world = after(1, grid(6, true, &[0]));
    let (before, diagonal) = (energy(&world), distance(&world, 5, 30));
    run(&mut world, 300);
    assert_about(distance(&world, 5, 30), diagonal, 1e-6);
    assert_about(energy(&world), before, 1e-4);
}

#[test]
fn wheel_of_a_thousand_spokes_is_solved_exactly() {
    let spoke = |i: u32| {
        let (sin, cos) = libm::sincos(TAU * f64::from(i) / 1000.0);
        moving(bob(cos, sin, 1.0), -sin, cos)
    };
    let balls: Vec<_> = (0..1000).map(spoke).chain([bob(0.0, 0.0, 1.0)]).collect();
    let rods: Vec<_> =
        (0..1000).flat_map(|a| [json!({ "a": a, "b": 1000 }), json!({ "a": a, "b": (a + 1) % 1000 })]).collect();
    let world = after(15, json!({ "collisions": "none", "balls": balls, "rods": rods }));
    assert!(world.warnings().is_empty());
    assert_near(ball(&world, 0).position.distance(DVec2::new(libm::cos(0.25), libm::sin(0.25))), 0.0, 1e-5);
}

#[test]
fn tangle_too_dense_to_solve_is_reported_and_gains_no_energy() {
    let count = 1500;
    let place = |i: usize| moving(bob((i % 40) as f64, (i / 40) as f64, 1.0), (i % 3) as f64, 0.0);
    let pairs =
        (0..count).flat_map(|a| [(a, (7 * a + 1) % count), (a, (a * a + 3) % count), (a, (601 * a + 5) % count)]);
    let rods: Vec<_> = pairs.filter(|(a, b)| a != b).map(|(a, b)| json!({ "a": a, "b": b })).collect();
    let mut world =
        start(json!({ "collisions": "none", "balls": (0..count).map(place).collect::<Vec<_>>(), "rods": rods }));
    let before = world.totals();
    run(&mut world, 2);
    assert!(!world.warnings().is_empty());
    assert!(world.totals().kinetic <= before.kinetic);
    assert_about(world.totals().momentum.x, before.momentum.x, 1e-12);
}

#[test]
fn rod_of_the_wrong_length_is_put_right_without_speed() {
    for (apart, length) in [(1.0, 0.3), (1.0, 4.0), (0.0, 1.0), (1.0, 0.0)] {
        let world = after(
            60,
            json!({
                "collisions": "none",
                "balls": [bob(0.0, 0.0, 1.0), bob(apart, 0.0, 3.0)],
                "rods": [{ "a": 0, "b": 1, "length": length }],
            }),
        );
        assert_near(distance(&world, 0, 1), length, 1e-6);
        assert_near(ball(&world, 0).position.x + 3.0 * ball(&world, 1).position.x, 3.0 * apart, 1e-9);
        assert_eq!(top_speed(&world), 0.0);
    }
}

#[test]
fn rod_of_no_length_joins_two_balls_into_one_mass() {
    let balls = [moving(bob(0.0, 0.0, 1.0), 4.0, 0.0), moving(bob(0.0, 0.0, 3.0), 0.0, 4.0)];
    let world = after(60, json!({ "collisions": "none", "balls": balls, "rods": in_series(1) }));
    for id in [0, 1] {
        assert_near(ball(&world, id).position.distance(DVec2::new(1.0, 3.0)), 0.0, 1e-6);
    }
}

#[test]
fn pendulum_swings_alike_in_any_units() {
    let swing = |unit: f64| {
        let balls = [(0.0, true), (1.0, false), (2.0, false)]
            .map(|(x, pinned)| json!({ "position": [x * unit, 0], "radius": 0.05 * unit, "pinned": pinned }));
        ball(&after(60, json!({ "gravity": [0, -G * unit], "balls": balls, "rods": in_series(2) })), 2).position / unit
    };
    for unit in [1e-6, 1e9] {
        assert_near(swing(unit).distance(swing(1.0)), 0.0, 1e-6);
    }
}
