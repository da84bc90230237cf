//! What lies at a point, or in a rectangle.

use super::*;

fn shapes() -> World {
    let ell = json!([{"polygon": [[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]]}]);
    let bodies = json!([
        {"position": [10, 0], "shapes": ell},
        block([0.0, 0.0], [2.0, 2.0], json!({"angle": PI / 4.0, "sensor": true})),
        {"position": [20, 0], "shapes": [{"arc": 2, "round": 0.1}]},
    ]);
    start(json!({"balls": [bead([1.0, 0.0], 1.0, json!({})), bead([0.0, 0.0], 0.5, json!({}))], "bodies": bodies}))
}

#[test]
fn a_point_is_held_by_true_shapes_in_order() {
    let world = shapes();
    let at = |x, y| world.things_at(DVec2::new(x, y));
    assert_eq!(at(0.25, 0.0), [Thing::Ball(0), Thing::Ball(1), Thing::Body(1)]);
    assert_eq!(at(-1.4, 0.0), [Thing::Body(1)]);
    assert_eq!(at(22.05, 0.0), [Thing::Body(2)]);
    // Off a corner of the ball's square and of the turned box, in the notch, and inside the ring.
    assert!([at(1.8, 0.8), at(-0.9, 0.9), at(11.2, 1.2), at(20.0, 0.0)].iter().all(Vec::is_empty));
    for share in (1..100).map(|count| f64::from(count) / 100.0) {
        assert_eq!(at(10.0 + share, share), [Thing::Body(0)], "on a seam between pieces");
    }
}

#[test]
fn a_rectangle_finds_what_it_holds_crosses_or_lies_in() {
    let world = shapes();
    let within = |min: [f64; 2], max: [f64; 2]| world.things_in(min.into(), max.into());
    assert_eq!(within([-1e60, -1e60], [1e60, 1e60]).len(), 5);
    assert_eq!(within([10.2, 0.2], [10.3, 0.3]), [Thing::Body(0)]);
    assert_eq!(within([11.5, -5.0], [11.5, 5.0]), [Thing::Body(0)]);
    assert_eq!(within([1.7, 0.7], [3.0, 3.0]), [Thing::Ball(0)]);
    assert_eq!(within([19.0, -1.0], [23.0, 1.0]), [Thing::Body(2)]);
    let misses = [([1.72, 0.72], [3.0, 3.0]), ([11.1, 1.1], [13.0, 3.0]), ([19.0, -1.0], [21.0, 1.0])];
    assert!(misses.into_iter().all(|(min, max)| within(min, max).is_empty()));
}

#[test]
fn a_thing_is_found_across_a_seam() {
    let bounds = json!({"min": [0, 0], "max": [10, 10], "edges": "wrap"});
    let world = start(json!({"bounds": bounds, "balls": [bead([9.8, 5.0], 0.5, json!({}))]}));
    assert_eq!(world.things_at(DVec2::new(0.2, 5.0)), [Thing::Ball(0)]);
}
