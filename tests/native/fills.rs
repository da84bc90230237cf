//! Many balls from a few lines.

use carom::engine::{DVec2, World};
use serde_json::json;

use crate::kit::*;

fn least_gap(world: &World) -> f64 {
    let balls: Vec<_> = world.balls().collect();
    let gaps = balls
        .iter()
        .enumerate()
        .flat_map(|(i, a)| balls[..i].iter().map(|b| a.position.distance(b.position) - a.radius - b.radius));
    gaps.fold(f64::INFINITY, f64::min)
}

#[test]
fn a_grid_counts_on_from_the_listed_balls() {
    let world = start(json!({
        "balls": [{ "position": [-9, 0], "radius": 1 }],
        "fills": [{ "grid": { "from": [1, 2], "columns": 3, "rows": 2, "spacing": 0.5 }, "ball": { "radius": 0.1 } }],
        "rods": [{ "a": 0, "b": 6 }],
    }));
    assert_eq!(world.count(), 7);
    assert_eq!(ball(&world, 6).position, DVec2::new(2.0, 2.5));
}

#[test]
fn links_join_each_pair_of_neighbours_once() {
    let lengths = |mut fill: serde_json::Value, braced| {
        (fill["ball"], fill["links"]) = (json!({ "radius": 0.1 }), json!({ "stiffness": 5, "braced": braced }));
        start(json!({ "fills": [fill] })).springs().filter_map(|spring| spring.length).collect::<Vec<_>>()
    };
    let grid = |hex| json!({ "grid": { "columns": 4, "rows": 3, "spacing": 1, "hex": hex } });
    let ring = |count| json!({ "ring": { "radius": 1, "count": count } });
    for (fill, count) in [(grid(false), 9 + 8), (grid(true), 9 + 2 * 7), (ring(6), 6)] {
        let lengths = lengths(fill, false);
        assert_eq!(lengths.len(), count);
        lengths.into_iter().for_each(|length| assert_near(length, 1.0, 1e-12));
    }
    assert_eq!(lengths(grid(false), true).len(), 17 + 2 * 6);
    assert_eq!([0, 1, 2, 3, 4, 12].map(|count| lengths(ring(count), true).len()), [0, 0, 1, 3, 6, 36]);
}

#[test]
fn scattered_balls_lie_inside_and_clear_of_everything() {
    let scene = |seed| {
        let scatter = json!({ "min": [0, 0], "max": [20, 10], "count": 700 });
        let fills = [json!({ "scatter": scatter, "ball": { "radius": [0.1, 0.2] } })];
        json!({ "seed": seed, "balls": [{ "position": [5, 5], "radius": 3 }], "fills": fills })
    };
    let world = start(scene(1));
    assert_eq!(world.count(), 701);
    assert!(least_gap(&world) >= 0.0);
    for ball in world.balls() {
        assert!(ball.position.min(DVec2::new(20.0, 10.0) - ball.position).min_element() >= ball.radius);
    }
    assert_eq!(start(scene(1)).save(), world.save());
    assert_ne!(ball(&start(scene(2)), 1).position, ball(&world, 1).position);
}

#[test]
fn a_fill_that_cannot_fit_says_so() {
    let fill = json!({ "scatter": { "min": [0, 0], "max": [5, 5], "count": 100 }, "ball": { "radius": 1 } });
    assert!(
        try_start(json!({ "fills": [fill] })).unwrap_err().to_string().starts_with("fills[0]: found room for only")
    );
}

#[test]
fn a_disc_circles_a_heavy_ball_at_keplers_speeds() {
    let disc = json!({ "center": [3, 4], "hole": 5, "radius": 9, "count": 200, "orbit": "clockwise" });
    let world = start(json!({
        "attraction": { "G": 2 },
        "balls": [{ "position": [3, 4], "radius": 1, "mass": 1000 }],
        "fills": [{ "disc": disc, "ball": { "radius": 0.1, "mass": 1e-9 } }],
    }));
    for ball in world.balls().skip(1) {
        let offset = ball.position - DVec2::new(3.0, 4.0);
        assert!((5.0..=9.0).contains(&offset.length()));
        assert_about(offset.normalize().perp_dot(ball.velocity), -(2000.0 / offset.length()).sqrt(), 1e-9);
    }
}

#[test]
fn an_exponential_disc_has_a_mean_radius_of_two_falloffs() {
    let fill = json!({ "disc": { "radius": 100, "count": 20_000, "falloff": 3 }, "ball": { "radius": 1 } });
    let world = start(json!({ "collisions": "none", "fills": [fill] }));
    // Four standard errors of the mean.
    assert_about(world.balls().map(|ball| ball.position.length()).sum::<f64>() / 20_000.0, 6.0, 0.02);
}

#[test]
fn small_balls_are_scattered_among_many_larger_ones() {
    let fill = |count: u32, radius: f64| json!({"scatter": {"min": [0, 0], "max": [100, 100], "count": count}, "ball": {"radius": radius}});
    let world = start(json!({"fills": [fill(3, 8.0), fill(100, 1.5), fill(9000, 0.25), fill(11_000, 0.1)]}));
    assert_eq!(world.count(), 20_103);
    assert_eq!(deepest_overlap(&world), 0.0);
}
