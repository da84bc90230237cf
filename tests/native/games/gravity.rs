use carom::engine::ForceKind;

use super::*;

#[test]
fn a_thing_falls_at_its_share_of_gravity_and_keeps_its_energy() {
    for (kind, scale) in BOTH.into_iter().flat_map(|kind| [0.0, -0.5, 3.0].map(|scale| (kind, scale))) {
        let mut world = start(with(kind, [0.0, 0.0], json!({"gravityScale": scale, "mass": 2}), falling(json!([]))));
        world.watch_forces(&[kind]);
        assert!(energy_error(&mut world, 60) < 1e-9);
        assert_near(place(&world, kind).y, -0.5 * scale * G, 1e-12);
        let forces = world.forces_on(kind).unwrap().forces;
        assert_eq!(forces.len(), usize::from(scale != 0.0));
        assert!(
            forces
                .iter()
                .all(|force| force.kind == ForceKind::Weight && (force.force.y + 2.0 * scale * G).abs() < 1e-9)
        );
    }
}

#[test]
fn a_balloon_sleeps_on_the_ceiling_and_falls_when_it_is_heavy_again() {
    for kind in BOTH {
        let mut world = after(240, with(kind, [0.0, 98.0], json!({"gravityScale": -2}), on_floor(json!([]))));
        assert!(is_still(&world));
        assert_about(world.contacts()[0].force.y, -2.0 * G, 1e-4);
        let heavy = match kind {
            Thing::Ball(id) => Edit::SetBall(id, with!(ball(&world, id), gravity_scale = 1.0)),
            _ => Edit::SetBody(0, with!(body(&world, 0), gravity_scale = 1.0)),
        };
        world.apply(heavy).unwrap();
        run(&mut world, 60);
        assert_about(velocity(&world, kind).y, -G, 1e-6);
    }
}

#[test]
fn a_liquid_lifts_by_its_own_weight_whatever_the_things_scale() {
    let pool =
        merged(falling(json!([])), json!({"regions": [{"min": [-9, -9], "max": [9, 0], "density": 4, "drag": 6}]}));
    let raft = json!({"gravityScale": 2, "shapes": [{"box": [4, 0.5]}]});
    let world = after(600, with(BOTH[1], [0.0, 0.25], raft, pool));
    assert_near(place(&world, BOTH[1]).y, 0.25 - 2.0 / (4.0 * 4.0), 1e-4);
}
