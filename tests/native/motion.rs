//! One ball: flight, bounce, friction and walls.

use carom::engine::{DVec2, World};
use serde_json::{Value, json};

use crate::kit::*;

fn down_slope(angle: f64, traits: Value) -> World {
    let (sin, cos) = libm::sincos(angle);
    let ball = merged(json!({"position": [0.25 * sin, 0.25 * cos], "radius": 0.25, "restitution": 0}), traits);
    let wall = json!({"from": [-5.0 * cos, 5.0 * sin], "to": [40.0 * cos, -40.0 * sin]});
    after(120, json!({"gravity": [0, -G], "walls": [wall], "balls": [ball]}))
}

#[test]
fn a_projectile_follows_its_parabola() {
    let world = after(120, on_floor(json!([{"position": [0, 1], "velocity": [4, 12], "radius": 0.2}])));
    assert_near(ball(&world, 0).position.distance(DVec2::new(8.0, 25.0 - 2.0 * G)), 0.0, 1e-10);
}

#[test]
fn each_rebound_is_lower_by_the_square_of_the_restitution_in_any_units() {
    for unit in [1e-6, 1.0, 1e9] {
        let mut world = start(json!({
            "gravity": [0, -G * unit],
            "bounds": {"min": [-unit, 0], "max": [unit, 9.0 * unit]},
            "balls": [{"position": [0, 4.2 * unit], "radius": 0.2 * unit, "restitution": 0.8}],
        }));
        let mut want = 4.0;
        for bounce in 1..=5 {
            while world.totals().impacts < bounce {
                world.step();
            }
            want *= 0.64;
            assert_about(energy(&world) / (ball(&world, 0).mass.unwrap() * G * unit * unit) - 0.2, want, 1e-7);
        }
    }
}

#[test]
fn a_bouncing_ball_is_still_once_the_series_of_its_bounces_ends() {
    let mut world = start(on_floor(json!([{"position": [0, 3.2], "radius": 0.2, "restitution": 0.7}])));
    run(&mut world, ((6.0 / G).sqrt() * (1.7 / 0.3) / DT) as usize + 3);
    for rest in trace(&mut world, 120, |world| ball(world, 0)) {
        assert_near(rest.velocity.length(), 0.0, 1e-6);
        assert_near(rest.position.y, 0.2, 1e-4);
    }
}

#[test]
fn with_nothing_pressing_even_a_crawl_bounces() {
    let balls = json!([{"position": [0.799_999_9, 0.5], "velocity": [1e-6, 0], "radius": 0.2, "restitution": 0.5}]);
    let world = after(60, json!({"bounds": {"min": [0, 0], "max": [1, 1]}, "balls": balls}));
    assert_about(ball(&world, 0).velocity.x, -5e-7, 1e-12);
}

#[test]
fn a_sliding_ball_ends_up_rolling_at_the_speed_that_its_inertia_sets() {
    for inertia in [0.4, 0.5, 1.0] {
        let world = after(
            180,
            on_floor(json!([{"position": [0, 0.25], "velocity": [5, 0], "radius": 0.25, "inertia": inertia}])),
        );
        assert_about(ball(&world, 0).velocity.x, 5.0 / (1.0 + inertia), 1e-6);
        assert_about(ball(&world, 0).spin, -20.0 / (1.0 + inertia), 1e-6);
    }
}

#[test]
fn on_a_slope_a_ball_rolls_or_slips_as_its_friction_allows() {
    let rolling = G * libm::sin(0.3) / 1.4;
    let sphere = ball(&down_slope(0.3, json!({"friction": 0.8, "inertia": 0.4})), 0);
    assert_about(sphere.velocity.length(), 2.0 * rolling, 1e-5);
    assert_about(sphere.position.length_squared() - 0.0625, 4.0 * rolling * rolling, 1e-4);
    let disc = ball(&down_slope(0.9, json!({"friction": 0.1})), 0);
    assert_about(disc.velocity.length(), 2.0 * G * (libm::sin(0.9) - 0.1 * libm::cos(0.9)), 1e-5);
}

#[test]
fn a_ball_on_the_faintest_slope_does_not_fall_asleep() {
    assert_about(ball(&down_slope(1e-5, json!({})), 0).velocity.length(), 2.0 * G * 1e-5 / 1.5, 1e-2);
}

#[test]
fn rolling_resistance_stops_a_ball_and_holds_it_on_a_gentle_slope() {
    let rolling = json!({"position": [0, 0.25], "velocity": [2, 0], "spin": -8, "radius": 0.25, "friction": 0.6, "rolling": 0.05});
    let stopped = ball(&after(600, on_floor(json!([rolling]))), 0);
    assert_about(stopped.position.x, 1.5 * 4.0 / (2.0 * 0.05 * G), 1e-4);
    assert_eq!(stopped.velocity, DVec2::ZERO);
    assert_near(ball(&down_slope(0.1, json!({"rolling": 0.2})), 0).position.length(), 0.25, 1e-4);
}

#[test]
fn friction_at_a_bounce_grips_or_slides_by_coulombs_limit() {
    for (friction, want) in [(1.0, 3.0 / 1.5), (0.05, 3.0 - 0.05 * 1.5 * 4.0)] {
        let balls =
            json!([{"position": [1, 1], "velocity": [3, -4], "radius": 0.2, "restitution": 0.5, "friction": friction}]);
        let world = after(30, json!({"bounds": {"min": [0, 0], "max": [9, 9]}, "balls": balls}));
        assert_about(ball(&world, 0).velocity.x, want, 1e-12);
        assert_about(ball(&world, 0).spin, -(3.0 - want) / (0.5 * 0.2), 1e-12);
    }
}

#[test]
fn a_contact_takes_the_smaller_restitution() {
    for (of_wall, want) in [(json!(0.2), 0.2), (json!(0.9), 0.6)] {
        let wall = json!({"from": [1, -1], "to": [1, 1], "restitution": of_wall});
        let balls = json!([{"position": [0, 0], "velocity": [1, 0], "radius": 0.2, "restitution": 0.6}]);
        assert_about(ball(&after(60, json!({"walls": [wall], "balls": balls})), 0).velocity.x, -want, 1e-12);
    }
}

#[test]
fn a_walls_end_deflects_like_a_point() {
    let balls = json!([{"position": [-2, 0.3], "velocity": [4, 0], "radius": 0.5, "restitution": 1, "friction": 0}]);
    for wall in [json!({"from": [0, 0], "to": [0, -3]}), json!({"from": [0, 0], "to": [0, 0]})] {
        let world = after(60, json!({"walls": [wall], "balls": balls}));
        // The normal is (−0.8, 0.6).
        assert_near(ball(&world, 0).velocity.distance(DVec2::new(4.0 - 6.4 * 0.8, 6.4 * 0.6)), 0.0, 1e-8);
    }
}

#[test]
fn a_ball_rolls_over_the_joints_of_a_slope_as_over_one_wall() {
    let point = |index: i32| json!([0.2 * f64::from(index), -0.05 * f64::from(index)]);
    let walls: Vec<_> = (-2..150).map(|index| json!({"from": point(index), "to": point(index + 1)})).collect();
    let (sin, cos) = (0.25 / 1.0625_f64.sqrt(), 1.0 / 1.0625_f64.sqrt());
    let balls = json!([{"position": [0.25 * sin, 0.25 * cos], "radius": 0.25, "friction": 0.8}]);
    let world = after(300, json!({"gravity": [0, -G], "walls": walls, "balls": balls}));
    assert_about(ball(&world, 0).velocity.length(), 5.0 * G * sin / 1.5, 1e-4);
    assert_eq!(world.totals().impacts, 0);
}

#[test]
fn a_ball_leaves_a_table_at_its_edge() {
    let balls = json!([{"position": [-1, 0.05], "velocity": [3.1, 0], "radius": 0.05, "friction": 0}]);
    let world = after(60, json!({"gravity": [0, -G], "walls": [{"from": [-2, 0], "to": [0, 0]}], "balls": balls}));
    assert_about(-ball(&world, 0).velocity.y, G * (1.0 - 1.0 / 3.1), 4e-3);
}

#[test]
fn a_ball_slides_off_a_dome_at_two_thirds_of_its_height() {
    let mut world = start(json!({"gravity": [0, -G], "balls": [
        {"position": [0, 1.1], "velocity": [0.01, 0], "radius": 0.1, "friction": 0},
        {"position": [0, 0], "radius": 1, "pinned": true},
    ]}));
    let before = energy(&world);
    run(&mut world, 180);
    // From there on its horizontal speed stays √(2gR/3)·2/3.
    assert_about(ball(&world, 0).velocity.x, (2.0 * G * 1.1 / 3.0).sqrt() * 2.0 / 3.0, 5e-3);
    assert_about(energy(&world), before, 5e-3);
}

#[test]
fn a_ball_rolls_round_a_planet_without_slowing() {
    let mut world = start(json!({"attraction": {"G": 1}, "balls": [
        {"position": [0, 1.1], "velocity": [2, 0], "spin": -20, "radius": 0.1, "mass": 1e-3, "friction": 1},
        {"position": [0, 0], "radius": 1, "mass": 12, "pinned": true},
    ]}));
    run(&mut world, 1200);
    assert_about(ball(&world, 0).velocity.length(), 2.0, 5e-3);
    assert_near(ball(&world, 0).position.length(), 1.1, 1e-3);
}

#[test]
fn nothing_tunnels_through_a_thin_wall_even_across_a_seam() {
    for speed in [10.0, 3e3, 1e6] {
        let shot = json!({"position": [0, 0], "velocity": [speed, 0], "radius": 0.01, "restitution": 1});
        let world = after(60, json!({"walls": [{"from": [5, -1], "to": [5, 1]}], "balls": [shot]}));
        assert_about(ball(&world, 0).velocity.x, -speed, 1e-12);
    }
    let world = after(
        30,
        json!({
            "bounds": {"min": [0, 0], "max": [10, 10], "edges": "wrap"},
            "walls": [{"from": [0.1, 2], "to": [0.1, 8]}],
            "balls": [{"position": [9, 5], "velocity": [2, 0], "radius": 0.5, "restitution": 1}],
        }),
    );
    assert_near(ball(&world, 0).position.x, 9.2, 1e-8);
}
