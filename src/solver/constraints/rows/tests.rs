use super::*;

const DOWN: Heading = Heading { normal: DVec2::NEG_Y, bias: 0.0 };

fn disc(velocity: DVec2) -> Body {
    Body { velocity, rim: 0.0, inverse_mass: 1.0, inverse_inertia: 2.0, inverse_radius: 1.0 }
}

fn surface(friction: f64) -> Surface {
    Surface { restitution: 0.0, friction, rolling_arm: 0.0 }
}

fn substep(rows: &mut Rows) {
    rows.open();
    (0..60).for_each(|iteration| _ = rows.iterate(iteration == 0, 0.0));
    rows.close();
}

#[test]
fn the_floor_bears_a_whole_stack() {
    let mut rows = Rows::default();
    rows.clear();
    (0..3).for_each(|_| rows.add_body(disc(DVec2::ZERO), DVec2::NEG_Y));
    let lanes = [[1, GROUND], [2, 1], [3, 2]].map(|bodies| rows.add(bodies, DOWN, surface(0.0), Impulses::default()));
    substep(&mut rows);
    assert!((rows.read(lanes[0]).2.normal - 3.0).abs() < 1e-5);
    assert!(rows.changes().all(|change| change.length() < 1e-5));
}

#[test]
fn friction_turns_sliding_into_rolling_at_two_thirds_of_the_speed() {
    let mut rows = Rows::default();
    rows.clear();
    rows.add_body(disc(3.0 * DVec2::X), DVec2::NEG_Y);
    rows.add([1, GROUND], DOWN, surface(0.25), Impulses::default());
    substep(&mut rows);
    assert_eq!(rows.changes().next(), Some(DVec2::new(-0.25, 0.0)));
    (0..10).for_each(|_| substep(&mut rows));
    assert!((rows.changes().next().unwrap().x + 1.0).abs() < 1e-5);
    assert!((rows.spin(1, 0.0) + 2.0).abs() < 1e-5);
}
