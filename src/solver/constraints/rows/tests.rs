use super::*;
use crate::solver::context::Surface;

const DOWN: Heading = Heading { normal: DVec2::NEG_Y, bias: 0.0 };

fn disc(velocity: DVec2) -> Body {
    Body { velocity, inverse_mass: 1.0, inverse_inertia: 2.0, inverse_radius: 1.0, ..Body::default() }
}

fn row(bodies: [u32; 2], friction: f64) -> Row {
    let surface = Surface { restitution: 0.0, friction, rolling_arm: 0.0 };
    Row { bodies, heading: DOWN, surface, impulses: Impulses::default() }
}

fn substep(rows: &mut Rows) {
    rows.open();
    (0..60).for_each(|iteration| _ = rows.iterate(Round { is_first: iteration == 0, is_watched: false }, 0.0));
    rows.close();
}

#[test]
fn the_floor_bears_a_whole_stack() {
    let mut rows = Rows::default();
    rows.reset(1, 0);
    (0..3).for_each(|_| rows.add_body(disc(DVec2::ZERO), DVec2::NEG_Y));
    let lanes = [[1, GROUND], [2, 1], [3, 2]].map(|bodies| rows.add(row(bodies, 0.0)).unwrap());
    substep(&mut rows);
    assert!((rows.read(lanes[0]).2.normal - 3.0).abs() < 1e-5);
    assert!(rows.changes(1..4).all(|change| change.length() < 1e-5));
}

#[test]
fn friction_turns_sliding_into_rolling_at_two_thirds_of_the_speed() {
    let mut rows = Rows::default();
    rows.reset(1, 0);
    rows.add_body(disc(3.0 * DVec2::X), DVec2::NEG_Y);
    rows.add(row([1, GROUND], 0.25));
    substep(&mut rows);
    assert_eq!(rows.changes(1..2).next(), Some(DVec2::new(-0.25, 0.0)));
    (0..10).for_each(|_| substep(&mut rows));
    assert!((rows.changes(1..2).next().unwrap().x + 1.0).abs() < 1e-5);
    assert!((rows.spin(1, 0.0) + 2.0).abs() < 1e-5);
}

#[test]
fn a_stack_that_runs_through_every_zone_weighs_as_much() {
    let mut rows = Rows::default();
    rows.reset(8, 4);
    let stack = [GROUND, 1, 3, 5, 7, 8];
    rows.add_body(disc(DVec2::ZERO), DVec2::NEG_Y);
    for body in [1, 3, 5, 7] {
        (rows.bodies[body], rows.gain[body]) = (disc(DVec2::ZERO), pack(DVec2::NEG_Y, 0.0));
    }
    let lanes: Vec<_> = stack.windows(2).map(|two| rows.add(row([two[1], two[0]], 0.0)).unwrap()).collect();
    assert!(lanes.iter().map(|lane| lane.zone()).eq([1, 1, 2, 3, 0]));
    (0..20).for_each(|_| substep(&mut rows));
    assert!((rows.read(lanes[0]).2.normal - 5.0).abs() < 1e-3);
    assert_eq!([0, 2, 3].map(|contact| rows.read(lanes[contact]).0), [[1, GROUND], [5, 3], [7, 5]]);
}
