use super::*;

#[test]
fn spin_dies_away_exponentially_at_any_rate_and_leaves_the_path_alone() {
    for (kind, rate) in BOTH.into_iter().flat_map(|kind| [0.5, 4.0, 900.0].map(|rate| (kind, rate))) {
        let moment = start(with(kind, [0.0, 0.0], json!({}), json!({}))).mass_of(kind).unwrap().1;
        for share in [0.0, 0.5, 1.0] {
            let spun = json!({"spin": 10, "velocity": [1, 0], "air": {"spin": share * rate * moment}});
            let world = after(60, with(kind, [0.0, 0.0], spun, json!({"drag": {"spin": (1.0 - share) * rate}})));
            let ((velocity, spin, angle), left) = (motion(&world, kind), libm::exp(-rate));
            assert_near(spin, 10.0 * left, 1e-9);
            assert_near(angle, 10.0 * (1.0 - left) / rate, 1e-9);
            assert_eq!(velocity, DVec2::X);
        }
    }
}

#[test]
fn a_torque_reaches_the_spin_at_which_the_air_answers_it() {
    for kind in BOTH {
        let mut world = start(with(kind, [0.0, 0.0], json!({"torque": 4, "air": {"spin": 3}}), json!({})));
        for _ in 0..120 {
            world.apply(Edit::Torque { thing: kind, torque: 2.0 }).unwrap();
            world.step();
        }
        assert_about(motion(&world, kind).1, (4.0 + 2.0) / 3.0, 1e-9);
    }
}

#[test]
fn a_rolling_disc_shares_the_drag_with_its_motion() {
    let disc = bead([0.0, 0.5], 0.5, json!({"velocity": [1, 0], "spin": -2, "friction": 1}));
    let world = after(60, merged(on_floor(json!([disc])), json!({"drag": {"spin": 1.5}})));
    assert_about(ball(&world, 0).velocity.x, libm::exp(-1.5 * 0.5 / 1.5), 1e-2);
}

#[test]
fn a_driven_body_keeps_its_spin() {
    let world = after(60, with(BOTH[1], [0.0, 0.0], json!({"driven": true, "spin": 2}), json!({"drag": {"spin": 5}})));
    assert_eq!(body(&world, 0).spin, 2.0);
}
