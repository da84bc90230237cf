//! The first thing on a ray.

use carom::engine::Party;

use super::*;

#[test]
fn a_ray_meets_each_shape_on_its_true_outline() {
    let root = 0.75_f64.sqrt();
    for (shape, x, normal) in [
        (json!({"circle": 1}), -root, [-root, 0.5]),
        (json!({"box": [2, 2], "round": 0.25}), -1.25, [-1.0, 0.0]),
        (json!({"segment": [[0, 0], [3, 0]], "round": 1}), -root, [-root, 0.5]),
        (json!({"polygon": [[-1, 0], [1, 0], [0, 1]]}), -0.5, [-(0.5_f64.sqrt()), 0.5_f64.sqrt()]),
        (json!({"arc": 1, "from": -1, "to": 1}), root, [-root, -0.5]),
    ] {
        let world = start(json!({"bodies": [{"position": [0, 0], "pinned": true, "shapes": [shape]}]}));
        let hit = world.cast(DVec2::new(-5.0, 0.5), DVec2::new(5.0, 0.5)).unwrap();
        assert_close(hit.point, [x, 0.5], 1e-12);
        assert_close(hit.normal, normal, 1e-12);
    }
}

#[test]
fn a_ray_takes_the_nearest_but_for_sensors_and_what_it_starts_in() {
    let bodies = [block([0.0, 0.0], [1.0, 1.0], json!({})), block([2.0, 0.0], [1.0, 1.0], json!({"sensor": true}))];
    let world = start(
        json!({"bodies": bodies, "balls": [bead([6.0, 0.0], 1.0, json!({}))], "walls": [{"from": [4, -1], "to": [4, 1]}]}),
    );
    let struck = |from: f64, to: f64| world.cast(DVec2::X * from, DVec2::X * to).map(|hit| hit.struck);
    assert_eq!(
        [struck(0.0, 9.0), struck(9.0, 0.0), struck(6.0, 0.0)],
        [Party::Wall(0), Party::Ball(0), Party::Wall(0)].map(Some)
    );
    assert_eq!([struck(0.0, 3.9), struck(1.0, 1.0), struck(3.0, -3.0)], [None, None, Some(Party::Body(0))]);
}
