//! The force at each contact, and free-body diagrams.

use carom::engine::{
    ForceKind::{self, *},
    FreeBody, Party,
};

use super::*;

fn floors_push(world: &World) -> DVec2 {
    world.contacts().iter().filter(|contact| contact.other == Party::Edge("bottom")).map(|contact| contact.force).sum()
}

/// Of the last of so many steps.
fn diagram(steps: usize, thing: Thing, scene: Value) -> FreeBody {
    let mut world = start(scene);
    world.watch_forces(&[thing]);
    run(&mut world, steps);
    world.forces_on(thing).unwrap()
}

#[track_caller]
fn assert_forces(diagram: &FreeBody, wanted: &[(ForceKind, [f64; 2])], tolerance: f64) {
    assert!(diagram.forces.iter().map(|force| force.kind).eq(wanted.iter().map(|wanted| wanted.0)), "{diagram:?}");
    diagram.forces.iter().zip(wanted).for_each(|(force, wanted)| assert_close(force.force, wanted.1, tolerance));
}

#[test]
fn the_floor_bears_the_weight_awake_asleep_and_in_a_save() {
    let scene = merged(
        on_floor(json!([bead([0.0, 1.25], 0.25, json!({"mass": 2}))])),
        json!({"bodies": [block([0.0, 0.5], [1.0, 1.0], json!({}))]}),
    );
    for world in [after(3, scene.clone()), after(600, scene)] {
        assert_close(floors_push(&world), [0.0, 3.0 * G], 1e-3);
        assert_close(floors_push(&World::load(&world.save()).unwrap()), [0.0, 3.0 * G], 1e-3);
        let upper = world.contacts()[0];
        assert_eq!((upper.thing, upper.other), (Thing::Ball(0), Party::Body(0)));
        assert_close(upper.force, [0.0, 2.0 * G], 1e-3);
        assert_close(upper.point, [0.0, 1.0], 1e-3);
    }
}

#[test]
fn the_floors_push_accounts_for_the_momentum_of_a_heap_as_it_lands() {
    let place = |n: u32| [0.45 * f64::from(n % 8) + 0.03 * f64::from(n / 8), 0.5 + 0.45 * f64::from(n / 8)];
    let balls = on_floor((0..64).map(|n| bead(place(n), 0.2, json!({"restitution": 0.3}))).collect());
    for scene in [balls, standing((0..64).map(|n| block(place(n), [0.4, 0.4], json!({}))).collect())] {
        let mut world = start(scene);
        world.log_contacts(true);
        let pushed: DVec2 = trace(&mut world, 90, floors_push).into_iter().sum();
        assert_close(world.totals().momentum - pushed * DT, [0.0, -64.0 * G * 1.5], 0.002 * 64.0 * G);
    }
}

#[test]
fn a_bounce_is_a_force_of_its_impulse_over_the_step() {
    let balls =
        [elastic(bead([0.0, 0.0], 0.5, json!({"velocity": [3, 0]}))), elastic(bead([1.01, 0.0], 0.5, json!({})))];
    let mut world = after(1, json!({"balls": balls}));
    assert_close(world.contacts()[0].force, [-3.0 / DT, 0.0], 1e-9);
    world.step();
    assert_eq!(world.contacts(), []);
}

#[test]
fn a_pushed_box_has_friction_and_a_normal_force_that_has_moved_ahead() {
    let pushed = block([0.0, 0.2], [1.0, 0.4], json!({"force": [6, 0], "friction": 0.25}));
    let found = diagram(30, Thing::Body(0), standing(json!([pushed])));
    assert_forces(
        &found,
        &[(Weight, [0.0, -G]), (Applied, [6.0, 0.0]), (Normal, [0.0, G]), (Friction, [-0.25 * G, 0.0])],
        1e-4,
    );
    assert_close(found.forces[2].point - found.center, [0.25 * 0.2, -0.2], 1e-4);
    assert_close(found.net, [6.0 - 0.25 * G, 0.0], 1e-4);
}

#[test]
fn static_friction_spins_a_rolling_disc_up() {
    let found = diagram(30, Thing::Ball(0), on_floor(json!([bead([0.0, 0.5], 0.5, json!({"force": [3, 0]}))])));
    assert_forces(
        &found,
        &[(Weight, [0.0, -G]), (Applied, [3.0, 0.0]), (Normal, [0.0, G]), (Friction, [-1.0, 0.0])],
        1e-3,
    );
    assert_about(found.torque, -0.5, 1e-3);
}

#[test]
fn both_ends_of_atwoods_rope_have_one_tension() {
    let rope = json!({"type": "rope", "a": {"body": 0}, "b": {"body": 1}, "over": [[0, 5], [2, 5]]});
    let scene = hanging(
        json!([block([0.0, 0.0], [0.2, 0.2], json!({})), block([2.0, 0.0], [0.2, 0.2], json!({"mass": 3}))]),
        json!([rope]),
    );
    for (id, mass) in [(0, 1.0), (1, 3.0)] {
        assert_forces(
            &diagram(20, Thing::Body(id), scene.clone()),
            &[(Weight, [0.0, -mass * G]), (Tension, [0.0, 1.5 * G])],
            1e-6,
        );
    }
}

#[test]
fn a_rod_and_a_spring_share_a_weight() {
    let pin = |at| bead(at, 0.1, json!({"pinned": true}));
    let links = json!({"rods": [{"a": 1, "b": 0}], "springs": [{"a": 0, "b": 2, "stiffness": G, "length": 1}]});
    let scene = merged(
        json!({"gravity": [0, -G], "balls": [bead([0.0, 0.0], 0.1, json!({})), pin([-1.0, 1.0]), pin([2.0, 0.0])]}),
        links,
    );
    for steps in [2, 600] {
        assert_forces(
            &diagram(steps, Thing::Ball(0), scene.clone()),
            &[(Weight, [0.0, -G]), (Spring, [G, 0.0]), (Tension, [-G, G])],
            1e-3,
        );
    }
}

#[test]
fn a_sinking_ball_ends_with_weight_buoyancy_and_drag_in_balance() {
    let sea = json!({"gravity": [0, -G], "regions": [{"density": 0.25 / PI, "drag": 20}], "balls": [bead([0.0, 0.0], 1.0, json!({}))]});
    assert_forces(
        &diagram(300, Thing::Ball(0), sea),
        &[(Weight, [0.0, -G]), (Buoyancy, [0.0, 0.25 * G]), (Drag, [0.0, 0.75 * G])],
        1e-6,
    );
}

#[test]
fn a_velocity_selector_balances_the_electric_force_with_the_magnetic() {
    let ion = bead([0.0, 0.0], 0.1, json!({"velocity": [3, 0], "charge": 2}));
    let found = diagram(5, Thing::Ball(0), json!({"regions": [{"electric": [0, 6], "magnetic": 2}], "balls": [ion]}));
    assert_forces(&found, &[(Electric, [0.0, 12.0]), (Magnetic, [0.0, -12.0])], 1e-9);
}

#[test]
fn a_pin_holds_a_charge_against_coulombs_force_before_any_step() {
    let held = |x: f64| bead([x, 0.0], 0.1, json!({"charge": 3, "pinned": true}));
    let world = start(json!({"coulomb": {"k": 2}, "balls": [held(0.0), held(2.0)]}));
    assert_eq!(world.forces_on(Thing::Ball(1)), None);
    assert_forces(
        &world.forces_ahead(Thing::Ball(1)).unwrap(),
        &[(Electric, [4.5, 0.0]), (Support, [-4.5, 0.0])],
        1e-12,
    );
}

#[test]
fn a_ball_that_has_just_landed_and_fallen_asleep_presses_with_its_whole_weight() {
    let mut world = after(40, on_floor(json!([bead([0.0, 1.5], 0.5, json!({"restitution": 0}))])));
    trace(&mut world, 120, floors_push).into_iter().for_each(|push| assert_close(push, [0.0, G], 1e-4));
}
