//! Springs and rods.

mod contacts;
mod rods;
mod springs;

use carom::engine::{DVec2, Edit, World};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

use crate::kit::*;

fn pivot(x: f64, y: f64) -> Value {
    json!({ "position": [x, y], "radius": 0.01, "pinned": true })
}

fn bob(x: f64, y: f64, mass: f64) -> Value {
    json!({ "position": [x, y], "radius": 0.04, "mass": mass })
}

fn moving(mut ball: Value, x: f64, y: f64) -> Value {
    ball["velocity"] = json!([x, y]);
    ball
}

/// Rods from each of the first `count` balls to the next.
fn in_series(count: usize) -> Vec<Value> {
    (0..count).map(|a| json!({ "a": a, "b": a + 1 })).collect()
}

fn distance(world: &World, a: u32, b: u32) -> f64 {
    ball(world, a).position.distance(ball(world, b).position)
}

/// The largest error in a rod's length, as a share of that length.
fn worst_stretch(world: &World) -> f64 {
    worst(world.rods().map(|rod| distance(world, rod.a, rod.b) / rod.length.unwrap() - 1.0))
}

#[test]
fn link_across_a_seam_moves_as_in_open_space() {
    for (kind, link) in [
        ("rods", json!({ "a": 0, "b": 1, "length": 1 })),
        ("springs", json!({ "a": 0, "b": 1, "length": 1, "stiffness": 30 })),
    ] {
        let pair = |x| json!({ "balls": [moving(bob(3.5, 2.0, 1.0), 2.0, 1.0), moving(bob(x, 2.0, 2.0), 2.0, -2.0)], kind: [link] });
        let mut wrapping = pair(0.5);
        wrapping["bounds"] = json!({ "min": [0, 0], "max": [4, 4], "edges": "wrap" });
        let (open, wrapped) = (after(400, pair(4.5)), after(400, wrapping));
        for id in [0, 1] {
            assert_near(ball(&wrapped, id).velocity.distance(ball(&open, id).velocity), 0.0, 1e-6);
        }
        assert_about(energy(&wrapped), energy(&open), 1e-9);
    }
}

#[test]
fn rod_longer_than_half_a_wrapping_world_keeps_its_way_round() {
    let mut world = start(json!({
        "bounds": { "min": [0, 0], "max": [4, 4], "edges": "wrap" },
        "balls": [moving(bob(0.5, 2.0, 1.0), 1.0, 1.5), moving(bob(3.5, 2.0, 1.0), 1.0, -1.5)],
        "rods": [{ "a": 0, "b": 1, "length": 3 }],
    }));
    // It turns at one radian a second, also after being saved half way.
    run(&mut world, 100);
    let world = after(140, serde_json::from_str(&world.save()).unwrap());
    let want = DVec2::new(1.0 - 1.5 * libm::sin(-4.0), 1.5 * libm::cos(4.0));
    assert_near(ball(&world, 0).velocity.distance(want), 0.0, 1e-3);
}

#[test]
fn links_between_pinned_balls_move_nothing() {
    let world = after(
        10,
        json!({
            "balls": [pivot(0.0, 0.0), pivot(2.0, 0.0)],
            "rods": [{ "a": 0, "b": 1, "length": 1 }],
            "springs": [{ "a": 0, "b": 1, "length": 1, "stiffness": 6 }],
        }),
    );
    assert_eq!(distance(&world, 0, 1), 2.0);
    assert_eq!(energy(&world), 3.0);
}

#[test]
fn removing_a_ball_frees_those_linked_to_it() {
    let mut world = after(
        5,
        json!({
            "gravity": [0, -G],
            "balls": [pivot(0.0, 0.0), bob(0.0, -1.0, 1.0), bob(0.0, -2.0, 1.0)],
            "rods": in_series(2),
        }),
    );
    world.apply(Edit::RemoveBall(0)).unwrap();
    run(&mut world, 60);
    assert_eq!(world.rods().len(), 1);
    assert_about(ball(&world, 2).velocity.y, -G, 1e-6);
}

#[test]
fn pinning_a_linked_ball_makes_it_a_pivot() {
    let mut world = after(5, json!({ "balls": [bob(0.0, 0.0, 1.0), bob(0.0, -1.0, 1.0)], "rods": in_series(1) }));
    let (mut top, mut bottom) = (ball(&world, 0), ball(&world, 1));
    (top.pinned, bottom.velocity) = (true, DVec2::X);
    world.apply(Edit::SetBall(0, top)).unwrap();
    world.apply(Edit::SetBall(1, bottom)).unwrap();
    run(&mut world, 60);
    assert_near(ball(&world, 1).position.distance(DVec2::new(libm::sin(1.0), -libm::cos(1.0))), 0.0, 1e-4);
}

#[test]
fn rod_follows_a_merger_and_takes_its_new_length() {
    let world = after(
        60,
        json!({
            "collisions": "merge",
            "balls": [pivot(0.0, 0.0), bob(1.0, 0.0, 1.0), moving(bob(1.5, 0.0, 3.0), -1.0, 0.0)],
            "rods": in_series(1),
            "springs": [{ "a": 1, "b": 2, "stiffness": 1e-9 }],
        }),
    );
    let rod = world.rods().next().unwrap();
    assert_eq!((rod.a, rod.b, world.springs().len()), (0, 2, 0));
    // The centre of mass at the touch, less what it coasts before the substep ends.
    assert_near(rod.length.unwrap(), 1.06, 0.75 * DT);
    assert_near(worst_stretch(&world), 0.0, 1e-6);
    assert_near(top_speed(&world), 0.0, 1e-6);
}

/// Balls on a ring, each with a velocity and a mass, and links that are rods or springs of any stiffness.
fn linkage() -> impl Strategy<Value = Value> {
    let balls = prop::collection::vec((-2.0..2.0, -2.0..2.0, 0.1..10.0), 3..9);
    let links = prop::collection::vec((0..8_usize, 0..8_usize, prop::option::of(0.0..9.0), 0.0..2.0), 1..14);
    (balls, links).prop_map(|(balls, links)| {
        let count = balls.len();
        let place = |i: usize| libm::sincos(std::f64::consts::TAU * i as f64 / count as f64);
        let balls: Vec<_> =
            (0..).zip(balls).map(|(i, (x, y, mass))| moving(bob(place(i).0, place(i).1, mass), x, y)).collect();
        let (mut rods, mut springs) = (Vec::new(), Vec::new());
        for (a, skip, exponent, damping) in links {
            let (a, b) = (a % count, (a + 1 + skip % (count - 1)) % count);
            match exponent {
                None => rods.push(json!({ "a": a, "b": b })),
                Some(exponent) => {
                    springs.push(json!({ "a": a, "b": b, "stiffness": libm::exp10(exponent), "damping": damping }))
                }
            }
        }
        json!({ "collisions": "none", "balls": balls, "rods": rods, "springs": springs })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn free_linkage_keeps_its_momenta_and_gains_no_energy(scene in linkage()) {
        let mut world = start(scene);
        let (before, mass) = (world.totals(), world.balls().map(|ball| ball.mass.unwrap()).sum::<f64>());
        let most = worst(trace(&mut world, 60, energy));
        let now = world.totals();
        prop_assert!(now.momentum.distance(before.momentum) < 1e-12 * mass, "{now:?} from {before:?}");
        prop_assert!((now.angular_momentum - before.angular_momentum).abs() < 1e-5 * mass);
        // Verlet's energy ripples by a quarter of the squared phase of a substep, which is at most a half.
        prop_assert!(most < before.kinetic * (1.0 + 1.0 / 16.0));
    }
}
