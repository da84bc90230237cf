//! Orbits, encounters, and attraction together with everything else.

use std::f64::consts::{PI, TAU};

use carom::engine::{DVec2, World};
use serde_json::{Value, json};

use crate::kit::{DT, G, after, assert_about, assert_near, ball, energy, run, start, trace};

fn body(position: [f64; 2], velocity: [f64; 2], mass: f64) -> Value {
    json!({ "position": position, "velocity": velocity, "mass": mass, "radius": 1e-5 })
}

/// Unit mass, pinned at the origin.
fn sun(radius: f64) -> Value {
    json!({ "position": [0, 0], "mass": 1, "radius": radius, "pinned": true, "restitution": 1 })
}

fn sky(dt: f64, collisions: &str, balls: Vec<Value>) -> Value {
    json!({ "dt": dt, "attraction": { "G": 1 }, "collisions": collisions, "balls": balls })
}

fn with(mut object: Value, key: &str, value: Value) -> Value {
    object[key] = value;
    object
}

/// At the far end of an orbit of semi-major axis 1 about the sun, whose period is 2π.
fn planet(eccentricity: f64) -> Value {
    body([1.0 + eccentricity, 0.0], [0.0, ((1.0 - eccentricity) / (1.0 + eccentricity)).sqrt()], 1e-3)
}

/// A turning disc of radius 1 and mass 1, laid out like a sunflower's seeds.
fn disc(count: usize, radius: f64, turn: f64) -> Vec<Value> {
    let seed = |index: usize| {
        let (sin, cos) = libm::sincos(index as f64 * PI * (3.0 - 5_f64.sqrt()));
        let position = DVec2::new(cos, sin) * ((index as f64 + 0.5) / count as f64).sqrt();
        json!({ "position": position, "velocity": position.perp() * turn, "mass": 1.0 / count as f64, "radius": radius })
    };
    (0..count).map(seed).collect()
}

fn motion(world: &World) -> Vec<[DVec2; 2]> {
    world.balls().map(|ball| [ball.position, ball.velocity]).collect()
}

#[track_caller]
fn assert_at(world: &World, id: u32, want: [f64; 2], tolerance: f64) {
    assert_near(ball(world, id).position.distance(want.into()), 0.0, tolerance);
}

#[test]
fn orbit_closes_whatever_its_eccentricity_and_step() {
    for collisions in ["none", "bounce"] {
        for eccentricity in [0.0, 0.88, 0.99] {
            for steps in [3, 100, 5000] {
                let mut world =
                    start(sky(100.0 * TAU / steps as f64, collisions, vec![planet(eccentricity), sun(1e-3)]));
                let before = energy(&world);
                run(&mut world, steps);
                assert_about(energy(&world), before, 1e-9);
                assert_at(&world, 0, [1.0 + eccentricity, 0.0], 1e-6);
                assert_at(&world, 1, [0.0, 0.0], 0.0);
            }
        }
    }
}

#[test]
fn earth_keeps_its_year_and_the_moon_its_distance_in_days_and_astronomical_units() {
    let (g, earth, moon, apart): (f64, f64, f64, f64) = (2.959122e-4, 3.003e-6, 3.694e-8, 2.57e-3);
    let (pair, whole) = (earth + moon, 1.0 + earth + moon);
    let (speed, lunar_speed) = ((g * whole).sqrt(), (g * pair / apart).sqrt());
    let member = |share: f64, mass| body([1.0 + share * apart, 0.0], [0.0, speed + share * lunar_speed], mass);
    let balls = vec![body([0.0; 2], [0.0; 2], 1.0), member(-moon / pair, earth), member(earth / pair, moon)];
    let scene = |steps: f64| with(sky(TAU / speed / steps, "bounce", balls.clone()), "attraction", json!({ "G": g }));

    let mut world = start(scene(365.0));
    for distance in trace(&mut world, 365, |world| ball(world, 1).position.distance(ball(world, 2).position)) {
        assert_about(distance, apart, 0.04);
    }
    assert_at(&world, 1, (ball(&world, 0).position + DVec2::X).into(), 1e-4);
    assert_at(&after(1, scene(1.0)), 2, ball(&world, 2).position.into(), 1e-9);
}

/// Chenciner and Montgomery's orbit, from Simó's figures, which have eight digits.
#[test]
fn figure_eight_returns() {
    let ([x, y], [vx, vy]) = ([0.97000436, -0.24308753], [-0.93240737, -0.86473146]);
    let outer = [-vx / 2.0, -vy / 2.0];
    let balls = vec![body([x, y], outer, 1.0), body([-x, -y], outer, 1.0), body([0.0; 2], [vx, vy], 1.0)];
    assert_at(&after(200, sky(6.32591398 / 10.0, "none", balls)), 0, [x, y], 1e-5);
}

/// Burrau's problem. The place at time 70 is that found by REBOUND's IAS15.
#[test]
fn pythagorean_triangle_throws_out_its_lightest_body() {
    let balls =
        vec![body([1.0, 3.0], [0.0; 2], 3.0), body([-2.0, -1.0], [0.0; 2], 4.0), body([1.0, -1.0], [0.0; 2], 5.0)];
    for collisions in ["none", "bounce"] {
        for steps in [7, 4200] {
            let world = after(steps, sky(70.0 / steps as f64, collisions, balls.clone()));
            assert_about(energy(&world), -769.0 / 60.0, 1e-9);
            assert_at(&world, 0, [6.934, 20.263], 0.01);
        }
    }
}

#[test]
fn softened_orbit_has_the_period_of_its_weaker_pull() {
    let speed = 1.0 / (8_f64.sqrt()).sqrt();
    let scene = sky(TAU / speed / 4.0, "none", vec![body([1.0, 0.0], [0.0, speed], 1.0), sun(0.1)]);
    assert_at(&after(41, with(scene, "attraction", json!({ "G": 1, "softening": 1 }))), 0, [0.0, 1.0], 1e-9);
}

#[test]
fn a_few_dozen_bodies_keep_energy_and_both_momenta() {
    let mut world = start(sky(0.05, "none", disc(40, 1e-3, 0.9)));
    let (before, energy_before) = (world.totals(), energy(&world));
    run(&mut world, 30);
    assert_about(energy(&world), energy_before, 1e-5);
    assert_about(world.totals().angular_momentum, before.angular_momentum, 1e-8);
    assert_near(world.totals().momentum.distance(before.momentum), 0.0, 1e-12);
}

#[test]
fn dead_centre_fall_passes_through_and_keeps_its_energy() {
    let fall = PI / 8_f64.sqrt();
    let world = after(37, sky(2.0 * fall / 37.0, "none", vec![body([1.0, 0.0], [0.0; 2], 1.0), sun(0.1)]));
    assert_about(energy(&world), -1.0, 1e-4);
    assert_at(&world, 0, [-1.0, 0.0], 1e-4);
}

#[test]
fn step_of_a_billion_orbits_ends_with_a_warning() {
    let world = after(1, sky(1e9 * TAU, "none", vec![planet(0.0), sun(0.1)]));
    assert!(ball(&world, 0).position.is_finite());
    assert!(!world.warnings().is_empty());
}

#[test]
fn masses_on_one_point_do_not_pull_each_other() {
    for count in [2, 100, 1000] {
        let world = after(3, sky(0.1, "none", vec![body([3.0, 4.0], [0.0; 2], 1.0); count]));
        assert_eq!(motion(&world), vec![[DVec2::new(3.0, 4.0), DVec2::ZERO]; count]);
        assert_eq!(energy(&world), 0.0);
    }
}

#[test]
fn binary_in_uniform_gravity_falls_as_one_and_keeps_its_period() {
    let balls = vec![body([0.5, 0.0], [0.0, 0.5], 0.5), body([-0.5, 0.0], [0.0, -0.5], 0.5)];
    let world = after(5, with(sky(TAU / 5.0, "bounce", balls), "gravity", json!([0, -G])));
    assert_at(&world, 0, [0.5, -0.5 * G * TAU * TAU], 1e-9);
}

#[test]
fn linear_drag_wears_angular_momentum_away_exponentially() {
    let mut world = start(with(sky(1.0, "none", vec![planet(0.0), sun(0.01)]), "drag", json!({ "linear": 0.01 })));
    let before = world.totals().angular_momentum;
    run(&mut world, 30);
    let left = libm::exp(-0.3);
    assert_about(world.totals().angular_momentum, before * left, 1e-5);
    assert_about(ball(&world, 0).position.length(), left * left, 0.02);
}

#[test]
fn spring_and_attraction_hold_a_circle_together() {
    // At distance 1 each gives an acceleration of 1.
    let scene = sky(TAU / 2_f64.sqrt() / 10.0, "none", vec![body([1.0, 0.0], [0.0, 2_f64.sqrt()], 1.0), sun(0.1)]);
    let world = after(30, with(scene, "springs", json!([{ "a": 0, "b": 1, "stiffness": 2, "length": 0.5 }])));
    assert_at(&world, 0, [1.0, 0.0], 1e-3);
}

#[test]
fn galaxy_keeps_momentum_and_nearly_energy() {
    let mut world =
        start(with(sky(0.02, "none", disc(2000, 1e-3, 1.0)), "attraction", json!({ "G": 1, "softening": 0.1 })));
    let (before, energy_before) = (world.totals(), energy(&world));
    run(&mut world, 50);
    assert_near(world.totals().momentum.distance(before.momentum), 0.0, 1e-14);
    assert_about(world.totals().angular_momentum, before.angular_momentum, 1e-4);
    assert_about(energy(&world), energy_before, 2e-3);
}

#[test]
fn saved_world_goes_on_with_the_same_bits() {
    for count in [5, 100, 1000] {
        let mut balls = disc(count, 1e-3, 1.0);
        balls[1]["lifetime"] = json!(0.03);
        let mut world = after(4, with(sky(0.02, "none", balls), "attraction", json!({ "G": 1, "softening": 0.05 })));
        let mut reloaded = start(serde_json::from_str(&world.save()).unwrap());
        run(&mut world, 4);
        run(&mut reloaded, 4);
        assert_eq!(motion(&world), motion(&reloaded));
    }
}

#[test]
fn many_bodies_with_a_stiff_spring_move_as_they_do_without() {
    let scene = with(sky(0.02, "none", disc(600, 1e-3, 1.0)), "attraction", json!({ "G": 1, "softening": 0.1 }));
    let linked = with(scene.clone(), "springs", json!([{ "a": 598, "b": 599, "stiffness": 100 }]));
    assert_at(&after(5, linked), 0, ball(&after(5, scene), 0).position.into(), 1e-6);
}

#[test]
fn ball_stays_at_rest_on_a_planet() {
    let pebble = json!({ "position": [0.66, 0.88], "radius": 0.1, "mass": 0.01 });
    let world = after(600, sky(DT, "bounce", vec![pebble, sun(1.0)]));
    assert_at(&world, 0, [0.66, 0.88], 1e-5);
    assert_near(ball(&world, 0).velocity.length(), 0.0, 1e-6);
}

#[test]
fn elastic_ball_bounces_round_a_planet_without_gain() {
    let rubber = json!({ "position": [3, 0], "velocity": [0, 0.15], "radius": 0.1, "restitution": 1, "friction": 0 });
    for steps in [50, 5000] {
        let mut world = start(sky(500.0 / steps as f64, "bounce", vec![rubber.clone(), sun(1.0)]));
        let before = energy(&world);
        run(&mut world, steps);
        assert!(world.totals().impacts > 40);
        assert_about(energy(&world), before, 1e-5);
    }
}

#[test]
fn elastic_cloud_keeps_its_energy() {
    let elastic = |ball| with(with(ball, "restitution", json!(1)), "friction", json!(0));
    let mut world = start(sky(DT, "bounce", disc(150, 0.016, 0.8).into_iter().map(elastic).collect()));
    let (before, energy_before) = (world.totals(), energy(&world));
    run(&mut world, 120);
    assert!(world.totals().impacts > 500);
    assert_about(energy(&world), energy_before, 1e-4);
    assert_near(world.totals().momentum.distance(before.momentum), 0.0, 1e-8);
}

#[test]
fn cold_cloud_settles_into_a_rubble_pile() {
    let clay = |ball| with(ball, "restitution", json!(0.3));
    let world = after(480, sky(DT, "bounce", disc(40, 0.1, 0.0).into_iter().map(clay).collect()));
    let balls: Vec<_> = world.balls().collect();
    for (index, ball) in balls.iter().enumerate() {
        assert!(ball.position.length() < 0.8 && ball.velocity.length() < 5e-3, "{ball:?}");
        assert!(balls[..index].iter().all(|other| other.position.distance(ball.position) > 0.198));
    }
}

#[test]
fn disc_merges_into_planets_and_keeps_mass_and_both_momenta() {
    for count in [30, 200] {
        let mut world = start(sky(DT, "merge", disc(count, 0.1 / (count as f64).sqrt(), 1.0)));
        let before = world.totals();
        run(&mut world, 300);
        assert!(world.count() <= count / 2);
        assert_about(world.balls().filter_map(|ball| ball.mass).sum(), 1.0, 1e-12);
        assert_near(world.totals().momentum.distance(before.momentum), 0.0, 1e-12);
        assert_about(world.totals().angular_momentum, before.angular_momentum, 1e-5);
    }
}

/// The pair goes round over 200,000 times in each step.
#[test]
fn tight_binary_orbits_as_one_body() {
    let half = |side: f64| body([1.0 + side * 5e-6, 0.0], [0.0, 1.0 + side * 7.0], 1e-3);
    let world = after(6, sky(TAU / 6.0, "none", vec![half(1.0), half(-1.0), sun(0.1)]));
    assert_at(&world, 0, [1.0, 0.0], 2e-5);
    assert_at(&world, 0, ball(&world, 1).position.into(), 1.01e-5);
    assert!(world.warnings().is_empty());
}

/// `count` specks on circles about a mass of 1,000 at the origin, from 20 to 30 away.
fn among_dust(balls: Vec<Value>, count: usize, collisions: &str) -> Value {
    let dust = json!({ "disc": { "radius": 30, "hole": 20, "count": count, "orbit": "counterclockwise" },
        "ball": { "radius": 0.005, "mass": 1e-15 } });
    with(sky(DT, collisions, balls), "fills", if count == 0 { json!([]) } else { json!([dust]) })
}

/// Adds a rod and a spring, too light and far off to pull on anything.
fn with_far_links(mut scene: Value) -> Value {
    let balls = scene["balls"].as_array_mut().unwrap();
    let first = balls.len();
    balls.extend((0..3).map(|index| body([1e3 + f64::from(index), 0.0], [0.0, f64::from(index)], 1e-9)));
    scene["rods"] = json!([{ "a": first, "b": first + 1 }]);
    with(scene, "springs", json!([{ "a": first + 1, "b": first + 2, "stiffness": 1e-9 }]))
}

/// The semi-major axis of the orbit of ball `b` about ball `a`, by the vis-viva equation.
fn axis(world: &World, a: u32, b: u32, mass: f64) -> f64 {
    let (a, b) = (ball(world, a), ball(world, b));
    1.0 / (2.0 / a.position.distance(b.position) - a.velocity.distance_squared(b.velocity) / mass)
}

/// Its periapsis is 0.3, which it passes in a quarter of a step.
#[test]
fn comet_keeps_its_orbit_among_any_amount_of_dust() {
    for (count, collisions) in [(0, "bounce"), (100, "bounce"), (600, "none"), (3000, "bounce")] {
        for (pinned, comet) in [(true, 1.0), (false, 1.0), (false, 1e-15)] {
            let sun = json!({ "position": [0, 0], "mass": 1000, "radius": 0.1, "pinned": pinned });
            let balls = vec![sun, body([8.0, 0.0], [0.0, 3.0], comet)];
            let world = after(110, with_far_links(among_dust(balls, count, collisions)));
            let mass = if pinned { 1000.0 } else { 1000.0 + comet };
            assert_about(axis(&world, 0, 1, mass), 1.0 / (0.25 - 9.0 / mass), 1e-9);
            assert!(world.warnings().is_empty());
        }
    }
}

/// The stars go round two and a half times in a step.
#[test]
fn double_star_keeps_its_period_among_dust() {
    let star = |side: f64| body([side * 0.05, 0.0], [0.0, side * 50.0], 500.0);
    for count in [100, 20_000] {
        let scene = among_dust(vec![star(1.0), star(-1.0)], count, "bounce");
        let world = after(4, with_far_links(with(scene, "dt", json!(2.5 * TAU / 1000.0))));
        assert_at(&world, 0, [0.05, 0.0], 1e-9);
    }
}

/// The stars go round 84 times in a step. Their quadrupole, which the formula leaves out, is 10⁻⁴ of the pull at most.
#[test]
fn speck_keeps_its_orbit_about_a_tight_double_star() {
    let star = |side: f64| body([side * 0.005, 0.0], [0.0, side * 25_000_f64.sqrt()], 500.0);
    let world = after(110, among_dust(vec![body([8.0, 0.0], [0.0, 3.3], 1e-15), star(1.0), star(-1.0)], 600, "merge"));
    let speck = ball(&world, 0);
    assert_about(
        0.5 * speck.velocity.length_squared() - 1000.0 / speck.position.length(),
        0.5 * 3.3 * 3.3 - 125.0,
        1e-4,
    );
}

/// The moon goes round twice in a step.
#[test]
fn moon_moves_among_dust_as_it_does_without() {
    let sun = json!({ "position": [0, 0], "mass": 1000, "radius": 0.1 });
    let balls = vec![sun, body([10.0, 0.0], [0.0, 10.0], 1.0), body([10.0125, 0.0], [0.0, 19.0], 0.01)];
    let alone = after(30, among_dust(balls.clone(), 0, "none"));
    assert_about(axis(&alone, 1, 2, 1.01), 1.0 / (160.0 - 81.0 / 1.01), 1e-4);
    for (count, collisions) in [(100, "none"), (600, "merge"), (3000, "bounce")] {
        let world = after(30, among_dust(balls.clone(), count, collisions));
        assert_at(&world, 2, ball(&alone, 2).position.into(), 1e-8);
    }
}

#[test]
fn dozens_of_comets_keep_their_orbits_and_the_sun_recoils() {
    let comet = |index: u32| {
        let (sin, cos) = libm::sincos(f64::from(index));
        let place = DVec2::new(cos, sin) * (1.0 + f64::from(index) / 60.0);
        body(place.into(), (place.perp() * 0.1).into(), 1e-14)
    };
    let balls = [body([0.0; 2], [0.0; 2], 1.0)].into_iter().chain((1..60).map(comet)).collect();
    let mut world = start(sky(0.05, "none", balls));
    let axes = |world: &World| (1..60).map(|id| axis(world, 0, id, 1.0)).collect::<Vec<_>>();
    let (before, momentum) = (axes(&world), world.totals().momentum);
    run(&mut world, 80);
    axes(&world).into_iter().zip(before).for_each(|(after, before)| assert_about(after, before, 1e-9));
    assert_near(world.totals().momentum.distance(momentum), 0.0, 1e-24);
}

/// No mass stands out, so the pairs are found by their distance.
#[test]
fn hundreds_of_binaries_alike_keep_their_periods() {
    let member = |index: u32| {
        let side = f64::from(index % 2) - 0.5;
        body([f64::from(index / 2 % 20) * 200.0 + side, f64::from(index / 40) * 200.0], [0.0, side], 0.5)
    };
    // Neighbours raise a tide of 10⁻⁷ for two laps. In the tree, `f32` also rounds places in a leaf 1,000 wide by 10⁻⁴,
    // and an orbit's phase drifts by some twenty times that.
    for (count, tolerance) in [(500, 1e-4), (800, 2e-3)] {
        let world = after(8, sky(TAU / 4.0, "none", (0..count).map(member).collect()));
        for id in (0..count).step_by(2) {
            assert_at(&world, id + 1, (ball(&world, id).position + DVec2::X).into(), tolerance);
        }
        assert_near(world.totals().momentum.length(), 0.0, 1e-11);
    }
}

#[test]
fn comet_among_dust_strikes_a_sun_that_it_would_cross_within_a_step() {
    let sun = json!({ "position": [0, 0], "mass": 1000, "radius": 0.1, "pinned": true, "restitution": 1 });
    let comet = json!({ "position": [2, 0], "mass": 1, "radius": 0.05, "restitution": 1, "friction": 0 });
    let world = after(12, among_dust(vec![sun, comet], 600, "bounce"));
    assert!(ball(&world, 1).position.x > 1.9);
    assert_about(axis(&world, 0, 1, 1000.0), 1.0, 1e-5);
}

fn wrapping(scene: Value, half: f64, edges: Value) -> Value {
    with(scene, "bounds", json!({ "min": [-half, -half], "max": [half, half], "edges": edges }))
}

#[test]
fn binary_keeps_its_period_and_energy_across_the_seams() {
    let across = json!({ "left": "wrap", "right": "wrap", "top": "open", "bottom": "open" });
    for (edges, drift) in [(json!("wrap"), DVec2::new(1.0, 0.7)), (across, DVec2::X)] {
        let member = |side: f64| body([side, 0.0], (drift + DVec2::Y * side).into(), 0.5);
        let mut world = start(wrapping(sky(TAU / 20.0, "bounce", vec![member(0.5), member(-0.5)]), 3.0, edges));
        for now in trace(&mut world, 100, energy) {
            assert_near(now, 0.5 * drift.length_squared() - 0.125, 1e-10);
        }
        let apart = ball(&world, 0).position - ball(&world, 1).position;
        assert_near((apart - (apart / 6.0).round() * 6.0).distance(DVec2::X), 0.0, 1e-9);
    }
}

#[test]
fn ball_that_laps_a_wrapping_world_keeps_its_energy() {
    let mut world =
        start(wrapping(sky(0.05, "none", vec![body([0.0, 1.0], [2.0, 0.0], 1.0), sun(0.1)]), 3.0, json!("wrap")));
    let path = trace(&mut world, 2000, energy);
    path.into_iter().for_each(|now| assert_near(now, 1.0, 1e-6));
}

#[test]
fn lattice_that_fills_a_wrapping_world_feels_no_pull() {
    for side in [4, 32] {
        let place = |index: u32| (f64::from(index) + 0.25) / f64::from(side) * 2.0 - 1.0;
        let balls = (0..side * side).map(|index| body([place(index % side), place(index / side)], [0.0; 2], 1.0));
        let world = after(1, wrapping(sky(1e-4, "none", balls.collect()), 1.0, json!("wrap")));
        let from_a_neighbour = 1e-4 * f64::from(side * side) / 4.0;
        world.balls().for_each(|ball| assert_near(ball.velocity.length(), 0.0, 0.01 * from_a_neighbour));
    }
}

#[test]
fn saved_world_with_close_passes_and_seams_goes_on_with_the_same_bits() {
    for (count, collisions) in [(5, "bounce"), (100, "merge"), (2100, "none")] {
        let mut balls = disc(count, 1e-3, 3.0);
        balls.push(body([0.01, 0.02], [0.0; 2], 1.0));
        let mut world = after(5, wrapping(sky(0.05, collisions, balls), 1.0, json!("wrap")));
        let mut reloaded = start(serde_json::from_str(&world.save()).unwrap());
        run(&mut world, 3);
        run(&mut reloaded, 3);
        assert_eq!(motion(&world), motion(&reloaded));
    }
}
