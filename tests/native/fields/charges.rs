//! Coulomb's law.

use rand_core::{RngCore, SeedableRng};

use super::*;

fn charged(balls: Value) -> Value {
    json!({"coulomb": {"k": 1}, "balls": balls})
}

#[test]
fn a_charge_scatters_by_rutherfords_angle() {
    for aim in [0.002, 0.02, 0.2] {
        let alpha = bead([-50.0, aim], 1e-4, json!({"velocity": [10, 0], "charge": 1}));
        let mut world = start(charged(json!([alpha, bead([0.0, 0.0], 1e-4, json!({"charge": 2, "pinned": true}))])));
        let before = energy(&world);
        run(&mut world, 600);
        let velocity = ball(&world, 0).velocity;
        assert_near(libm::atan2(velocity.y, velocity.x), 2.0 * libm::atan(2.0 / (aim * 100.0)), 1e-3);
        assert_about(energy(&world), before, 1e-4);
    }
}

#[test]
fn unlike_charges_orbit_with_keplers_period() {
    let at = |side: f64| bead([side, 0.0], 0.01, json!({"velocity": [0, side], "charge": 2.0 * side}));
    let mut world = start(charged(json!([at(1.0), at(-1.0)])));
    assert_about(period(&trace(&mut world, 1200, |world| ball(world, 0).velocity.x)), TAU, 1e-4);
    assert_near(world.totals().momentum.length(), 0.0, 1e-12);
}

#[test]
fn a_pith_ball_hangs_at_the_angle_of_its_repulsion() {
    // At 30°, the two are a unit apart.
    let (bob, charge) = ([0.5, -(0.75_f64.sqrt())], G / 3.0_f64.sqrt());
    let other = bead([-0.5, bob[1]], 0.05, json!({"charge": charge, "pinned": true}));
    let scene = charged(json!([bead([0.0, -1.0], 0.05, json!({"charge": 1, "air": {"linear": 4}})), other]));
    let rope = json!({"type": "rope", "a": {"ball": 0}, "to": [0, 0]});
    let world = after(900, merged(scene, json!({"gravity": [0, -G], "joints": [rope]})));
    assert_close(ball(&world, 0).position, bob, 1e-3);
}

#[test]
fn the_tree_gives_a_neutral_crowd_the_forces_and_the_energy_of_direct_summation() {
    let mut dice = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let mut draw = || 40.0 * f64::from(dice.next_u32()) / f64::from(u32::MAX);
    let charges: Vec<_> = (0..3000).map(|index| (DVec2::new(draw(), draw()), [1.0, -1.0][index % 2])).collect();
    let balls: Vec<_> = charges.iter().map(|&(at, charge)| bead(at.into(), 0.01, json!({"charge": charge}))).collect();
    let mut world =
        start(json!({"dt": 1e-5, "coulomb": {"k": 1, "softening": 0.5}, "collisions": "none", "balls": balls}));
    let potential = world.energy().electric;
    world.step();
    let (mut error, mut size, mut binding) = (0.0, 0.0, 0.0);
    for (ball, &(at, own)) in world.balls().zip(&charges) {
        let mut force = DVec2::ZERO;
        for &(other, its) in charges.iter().filter(|&&(other, _)| other != at) {
            let squared = at.distance_squared(other) + 0.25;
            force += (at - other) * (own * its / (squared * squared.sqrt()));
            binding += 0.5 * own * its / squared.sqrt();
        }
        (error, size) = (error + force.distance_squared(ball.velocity / 1e-5), size + force.length_squared());
    }
    assert!((error / size).sqrt() < 0.01, "{}", (error / size).sqrt());
    assert_about(potential, binding, 0.01);
}

#[test]
fn a_gas_of_both_charges_keeps_its_energy_through_its_bounces() {
    let ion = |id: i32| {
        let (place, way) = ([id % 20, id / 20].map(|at| f64::from(at) + 0.5), libm::sincos(f64::from(id * id)));
        elastic(bead(place, 0.1, json!({"charge": 1 - 2 * ((id + id / 20) % 2), "velocity": [way.0, way.1]})))
    };
    let bounds = json!({"min": [0, 0], "max": [20, 20]});
    let ions: Vec<_> = (0..400).map(ion).collect();
    let mut world = start(json!({"coulomb": {"k": 1, "softening": 0.1}, "bounds": bounds, "balls": ions}));
    let before = energy(&world);
    run(&mut world, 180);
    assert_near(energy(&world), before, 0.01 * world.totals().kinetic);
}

#[test]
fn charges_pull_across_a_seam_and_add_up_as_they_merge() {
    let balls = json!([bead([0.5, 5.0], 0.1, json!({"charge": 3})), bead([9.5, 5.0], 0.1, json!({"charge": -1}))]);
    let room = json!({"bounds": {"min": [0, 0], "max": [10, 10], "edges": "wrap"}, "collisions": "merge"});
    let world = after(60, merged(charged(balls), room));
    assert_eq!((world.count(), ball(&world, 0).charge), (1, 2.0));
    assert_near(ball(&world, 0).velocity.length(), 0.0, 1e-9);
}

#[test]
fn a_passing_charge_wakes_a_sleeping_one() {
    let mut row: Vec<_> = (0..300).map(|x| bead([0.5 * f64::from(x - 150), 0.1], 0.1, json!({}))).collect();
    row[150]["charge"] = 1.into();
    let mut world = after(240, merged(on_floor(row.into()), json!({"coulomb": {"k": 1}})));
    let magnet = with!(carom::engine::Ball::new(DVec2::new(0.0, 10.1), 0.1), pinned = true, charge = -200.0 * G);
    world.apply(Edit::AddBall(magnet)).unwrap();
    run(&mut world, 6);
    assert_about(ball(&world, 150).velocity.y, 0.1 * G, 0.02);
}

#[test]
fn an_absurd_force_in_a_box_costs_a_bounded_number_of_impacts_and_warns() {
    let balls = json!([bead([0.5, 0.5], 0.1, json!({"charge": 1})), bead([0.2, 0.9], 0.1, json!({"charge": -1e20}))]);
    let room = json!({"coulomb": {"k": 1e20}, "bounds": {"min": [-2, -2], "max": [2, 2]}});
    let world =
        after(3, merged(charged(balls), merged(room, json!({"bodies": [block([0.5, 0.1], [0.3, 0.2], json!({}))]}))));
    assert!(world.totals().impacts < 100_000 && !world.warnings().is_empty());
}
