//! Scenes at the limits: every step ends, with finite numbers, and says so if it cut its work short.

use carom::engine::{WarningKind, World};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

use crate::kit::*;

fn warned_of_impacts(world: &World) -> bool {
    world.warnings().iter().any(|warning| warning.kind == WarningKind::Impacts)
}

/// Mostly of a usual size, and now and then anywhere from 1e-20 to 1e20.
fn size() -> impl Strategy<Value = f64> {
    prop_oneof![3 => -1.0..1.0, 1 => -20.0..20.0].prop_map(libm::exp10)
}

fn vector() -> impl Strategy<Value = [f64; 2]> {
    prop::array::uniform2(prop_oneof![Just(0.0), size(), size().prop_map(|size| -size)])
}

fn wild_ball() -> impl Strategy<Value = Value> {
    let restitution = prop::sample::select(&[0.0, 0.5, 1.0][..]);
    (vector(), vector(), [size(), size(), size(), size()], restitution, prop::bool::weighted(0.1)).prop_map(
        |(position, velocity, [radius, mass, friction, spin], restitution, pinned)| {
            json!({"position": position, "velocity": velocity, "radius": radius, "mass": mass, "friction": friction, "rolling": friction,
                "spin": spin, "restitution": restitution, "pinned": pinned})
        },
    )
}

fn wild_scene() -> impl Strategy<Value = Value> {
    let walls =
        prop::collection::vec((vector(), vector()).prop_map(|(from, to)| json!({"from": from, "to": to})), 0..4);
    let modes = (
        prop::sample::select(&["bounce", "merge", "none"][..]),
        prop::sample::select(&["bounce", "wrap", "respawn", "open"][..]),
    );
    (prop::collection::vec(wild_ball(), 3..12), walls, vector(), prop::array::uniform7(size()), any::<[bool; 4]>(), modes).prop_map(
        |(balls, walls, gravity, [dt, width, height, g, stiffness, damping, drag], wanted, (collisions, edges))| {
            let mut scene = json!({"dt": dt / 60.0, "gravity": gravity, "collisions": collisions, "balls": balls, "walls": walls,
                "bounds": {"min": [-width, -height], "max": [width, height], "edges": edges}});
            let extras = [
                ("attraction", json!({"G": g})),
                ("springs", json!([{"a": 0, "b": 1, "stiffness": stiffness, "damping": damping}])),
                ("rods", json!([{"a": 1, "b": 2}])),
                ("drag", json!({"linear": drag, "quadratic": damping, "braking": g})),
            ];
            extras.into_iter().zip(wanted).filter(|&(_, wanted)| wanted).for_each(|((key, value), _)| scene[key] = value);
            scene
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn any_magnitudes_leave_a_world_that_saves_and_loads(scene in wild_scene()) {
        let world = after(3, scene);
        prop_assert!(world.balls().all(|ball| ball.position.is_finite() && ball.velocity.is_finite() && ball.spin.is_finite()));
        prop_assert_eq!(start(serde_json::from_str(&world.save()).unwrap()).count(), world.count());
    }
}

#[test]
fn a_crowd_that_does_not_fit_its_box_stays_in_it_and_is_reported() {
    let grid = json!({"from": [0.3, 0.3], "columns": 30, "rows": 30, "spacing": 0.05});
    let ball = json!({"radius": 0.25, "speed": [0, 2], "direction": [0, 6], "restitution": 1});
    let world = after(
        3,
        json!({"gravity": [0, -G], "bounds": {"min": [0, 0], "max": [2, 2]}, "fills": [{"grid": grid, "ball": ball}]}),
    );
    assert!(world.balls().all(|ball| ball.position.min_element() > 0.0 && ball.position.max_element() < 2.0));
    assert!(warned_of_impacts(&world));
}

#[test]
fn a_ball_that_would_bounce_a_billion_times_in_a_step_stays_in_its_box_and_is_reported() {
    let balls =
        json!([{"position": [0.5, 0.5], "velocity": [1e12, 3e11], "radius": 0.1, "restitution": 1, "friction": 0}]);
    let world = after(2, json!({"bounds": {"min": [0, 0], "max": [1, 1]}, "balls": balls}));
    assert!((ball(&world, 0).position - 0.5).abs().max_element() < 0.5);
    assert!(warned_of_impacts(&world));
}

#[test]
fn thousands_of_walls_on_one_point_still_hold_a_ball() {
    let walls = vec![json!({"from": [0, 0], "to": [0, 0]}); 3000];
    let world =
        after(5, json!({"walls": walls, "balls": [{"position": [0, 0.3], "velocity": [0, -9], "radius": 0.25}]}));
    assert!(ball(&world, 0).position.y > 0.24);
}
