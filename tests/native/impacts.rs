//! Balls that strike each other.

use carom::engine::World;
use serde_json::{Value, json};

use crate::kit::*;

fn gas(count: u32, side: f64, radius: Value, speed: f64) -> Value {
    let recipe = elastic(json!({"radius": radius, "speed": [0, speed], "direction": [0, std::f64::consts::TAU]}));
    json!({
        "bounds": {"min": [0, 0], "max": [side, side]},
        "fills": [{"scatter": {"min": [0, 0], "max": [side, side], "count": count}, "ball": recipe}],
    })
}

/// Large enough for its bounces to be taken in spatial blocks.
fn large_gas(side: f64, speed: f64) -> Value {
    gas(30_000, side, json!([0.2, 0.3]), speed)
}

/// A missed impact would show as an overlap, to a search of all pairs.
#[track_caller]
fn assert_no_impact_is_missed(mut world: World, steps: usize) {
    let before = energy(&world);
    for _ in 0..steps {
        world.step();
        assert_near(deepest_overlap(&world), 0.0, 1e-6);
    }
    assert!(world.totals().impacts > world.count() as u64 / 4);
    assert_about(energy(&world), before, 1e-9);
}

#[test]
fn a_head_on_impact_follows_newtons_law_of_restitution() {
    for restitution in [0.0, 0.3, 1.0] {
        let traits = |x, speed, mass| json!({"position": [x, 0], "velocity": [speed, 0], "mass": mass, "radius": 0.25, "restitution": restitution});
        let world = after(60, json!({"balls": [traits(-1, 3, 2), traits(1, -1, 3)]}));
        assert_near(ball(&world, 0).velocity.x, 0.6 - restitution * 2.4, 1e-12);
        assert_near(ball(&world, 1).velocity.x, 0.6 + restitution * 1.6, 1e-12);
        assert_eq!(world.totals().impacts, 1);
    }
}

#[test]
fn a_glancing_impact_happens_at_its_true_time() {
    let world = after(
        60,
        json!({"balls": [
            elastic(json!({"position": [-2, 0], "velocity": [5, 0], "radius": 0.25})),
            elastic(json!({"position": [0, 0.3], "radius": 0.25})),
        ]}),
    );
    let flight = 5.0 * 0.8 * (1.0 - 1.6 / 5.0);
    assert_near(ball(&world, 1).position.x, 0.8 * flight, 1e-10);
    assert_near(ball(&world, 1).position.y, 0.3 + 0.6 * flight, 1e-10);
}

#[test]
fn newtons_cradle_works_in_space_and_on_a_floor() {
    for (gravity, speed, lifted) in [(0.0, 2.0, 1), (0.0, 2.0, 3), (G, 2.0, 2), (G, 0.02, 1)] {
        let row = (0..5).map(|index| {
            let (lead, speed) = if index < lifted { (1.2 * speed, speed) } else { (0.0, 0.0) };
            elastic(json!({"position": [0.5 * f64::from(index) - lead, 0.25], "velocity": [speed, 0], "radius": 0.25}))
        });
        let world = after(120, merged(on_floor(row.collect()), json!({"gravity": [0, -gravity]})));
        for index in 0..5 {
            assert_near(ball(&world, index).velocity.x, if index >= 5 - lifted { speed } else { 0.0 }, 1e-5 * speed);
        }
    }
}

#[test]
fn impacts_count_the_digits_of_pi() {
    for (mass, digits) in [(1e2, 31), (1e6, 3141), (1e8, 31415)] {
        let balls = [
            elastic(json!({"position": [2, 5], "radius": 0.2, "mass": 1})),
            elastic(json!({"position": [4, 5], "velocity": [-1, 0], "radius": 0.5, "mass": mass})),
        ];
        assert_eq!(
            after(1800, json!({"bounds": {"min": [0, 0], "max": [200, 10]}, "balls": balls})).totals().impacts,
            digits
        );
    }
}

#[test]
fn a_ball_that_lies_on_the_floor_returns_a_drop_as_the_floor_would() {
    for (restitution, mass) in [(1.0, 1.0), (0.6, 1.0), (0.6, 30.0)] {
        let traits =
            |height, mass| json!({"position": [0, height], "radius": 0.25, "mass": mass, "restitution": restitution});
        let world = after(60, on_floor(json!([traits(0.25, 1.0), traits(3.75, mass)])));
        let top = ball(&world, 1);
        assert_about(
            top.position.y - 0.75 + top.velocity.length_squared() / (2.0 * G),
            3.0 * restitution * restitution,
            1e-4,
        );
    }
}

#[test]
fn a_gas_misses_no_impact() {
    assert_no_impact_is_missed(start(gas(400, 16.0, json!([0.2, 0.3]), 8.0)), 60);
}

#[test]
fn a_gas_that_crosses_many_radii_in_a_step_misses_no_impact() {
    assert_no_impact_is_missed(start(gas(200, 16.0, json!(0.2), 400.0)), 20);
}

#[test]
fn a_gas_of_mixed_sizes_with_a_bullet_in_it_misses_no_impact() {
    let giant = elastic(json!({"position": [20, 20], "velocity": [1, 2], "radius": 10}));
    let bullet = elastic(json!({"position": [3, 3], "velocity": [900, 700], "radius": 0.1}));
    assert_no_impact_is_missed(
        start(merged(gas(400, 40.0, json!([0.05, 0.9]), 8.0), json!({"balls": [giant, bullet]}))),
        60,
    );
}

#[test]
fn a_wrapping_gas_misses_no_impact_however_small_its_box() {
    for (count, side) in [(300, 14.0), (12, 3.0), (2, 1.3)] {
        let mut scene = gas(count, side, json!([0.2, 0.25]), 20.0);
        scene["bounds"]["edges"] = json!("wrap");
        assert_no_impact_is_missed(start(scene), 60);
    }
}

#[test]
fn an_elastic_pit_with_pegs_and_walls_keeps_its_energy() {
    let pegs: Vec<_> = (1..8).map(|x| elastic(json!({"position": [x, 3], "radius": 0.1, "pinned": true}))).collect();
    let more = json!({"gravity": [0, -G], "balls": pegs, "walls": [{"from": [2, 9], "to": [5, 8.5]}]});
    let mut scene = merged(gas(40, 8.0, json!(0.2), 8.0), more);
    scene["bounds"]["max"] = json!([8, 12]);
    let mut world = start(scene);
    let before = energy(&world);
    run(&mut world, 1800);
    assert_about(energy(&world), before, 1e-4);
}

#[test]
fn a_far_stray_changes_nothing_in_a_gas() {
    let mut scene = gas(300, 14.0, json!(0.2), 8.0);
    scene["bounds"]["edges"] = json!({"right": "open"});
    let (mut alone, mut with_stray) = (start(scene.clone()), start(scene));
    with_stray
        .apply(carom::engine::Edit::AddBall(
            serde_json::from_value(json!({"position": [1e12, 5], "radius": 0.2})).unwrap(),
        ))
        .unwrap();
    run(&mut alone, 60);
    run(&mut with_stray, 60);
    assert!(alone.balls().eq(with_stray.balls().take(300)));
}

#[test]
fn rough_inelastic_impacts_keep_both_momenta_and_gain_no_energy() {
    let mut scene = gas(150, 9.0, json!([0.2, 0.3]), 6.0);
    scene["bounds"]["edges"] = json!("open");
    scene["fills"][0]["ball"] = merged(scene["fills"][0]["ball"].take(), json!({"restitution": 0.3, "friction": 0.5}));
    let mut world = start(scene);
    let before = world.totals();
    let energies = trace(&mut world, 120, energy);
    assert!(energies.windows(2).all(|pair| pair[1] <= pair[0] * (1.0 + 1e-9)));
    assert_near(world.totals().momentum.distance(before.momentum), 0.0, 1e-5);
    assert_about(world.totals().angular_momentum, before.angular_momentum, 1e-4);
}

#[test]
fn an_inelastic_collapse_ends_with_the_row_moving_as_one() {
    let row = (0..40).map(|index| {
        json!({"position": [0.51 * f64::from(index), 0], "velocity": [if index < 20 { 3 } else { -1 }, 0], "radius": 0.25, "restitution": 0.1})
    });
    let world = after(120, json!({"balls": row.collect::<Value>()}));
    // Of the energy that it had about its centre of mass, 4 for each ball in these terms, less than 1% is left.
    let left: f64 = world.balls().map(|ball| (ball.velocity.x - 1.0) * (ball.velocity.x - 1.0)).sum();
    assert_near(left / 40.0, 0.0, 0.04);
    assert_near(deepest_overlap(&world), 0.0, 0.02);
}

#[test]
fn keeping_a_log_changes_no_impact() {
    let falling = json!({"gravity": [0, -G]});
    let lattice = json!({
        "bounds": {"min": [0, 0], "max": [100, 100]},
        "balls": (0..25_600).map(|index| elastic(json!({
            "position": [0.625 * f64::from(index % 160) + 0.3125, 0.625 * f64::from(index / 160) + 0.3125],
            "velocity": [index * 7 % 5 * 4 - 8, index * 11 % 3 * 8 - 8],
            "radius": 0.28125,
        }))).collect::<Vec<_>>(),
    });
    let small = merged(gas(200, 10.0, json!([0.2, 0.3]), 8.0), falling.clone());
    for (scene, steps) in [(small, 120), (merged(large_gas(125.0, 9.0), falling), 4), (lattice, 3)] {
        let mut plain = start(scene);
        let (mut logged, mut capped) = (plain.clone(), plain.clone());
        logged.log_impacts(1_000_000);
        capped.log_impacts(500);
        [&mut plain, &mut logged, &mut capped].into_iter().for_each(|world| run(world, steps));
        let impacts = logged.take_impacts();
        assert_eq!(impacts.len() as u64, plain.totals().impacts);
        assert!(impacts.is_sorted_by(|a, b| a.time <= b.time + 1e-15));
        assert_eq!(capped.take_impacts(), impacts[..500]);
        assert!(plain.balls().eq(logged.balls()) && plain.balls().eq(capped.balls()));
    }
}

#[test]
fn a_crowd_that_merges_in_one_step_keeps_what_one_merger_keeps() {
    let crowd = (0..30).map(|index| {
        let (sin, cos) = libm::sincos(f64::from(index));
        json!({"position": [2.0 * cos, 2.0 * sin], "velocity": [-200.0 * cos + sin, -200.0 * sin], "spin": index, "radius": 0.3, "mass": 1 + index})
    });
    let mut world = start(json!({"collisions": "merge", "balls": crowd.collect::<Value>()}));
    let centre =
        |world: &World| world.balls().map(|ball| ball.position * ball.mass.unwrap()).sum::<carom::engine::DVec2>();
    let (before, centre_before) = (world.totals(), centre(&world));
    world.step();
    let survivor = world.balls().next().unwrap();
    assert_eq!((world.count(), survivor.mass), (1, Some(465.0)));
    assert_about(survivor.radius, 0.3 * 30.0_f64.sqrt(), 1e-12);
    assert_near(world.totals().momentum.distance(before.momentum), 0.0, 1e-8);
    assert_about(world.totals().angular_momentum, before.angular_momentum, 1e-10);
    assert_near(centre(&world).distance(centre_before + before.momentum * DT), 0.0, 1e-9);
}

#[test]
fn the_heavier_id_survives_a_merger_and_a_pin_keeps_its_place() {
    let world = after(
        60,
        json!({"collisions": "merge", "balls": [
            {"position": [0, 0], "radius": 0.3, "mass": 1, "pinned": true},
            {"position": [2, 0.1], "velocity": [-4, 0], "radius": 0.4, "mass": 5},
        ]}),
    );
    let survivor = ball(&world, 1);
    assert_eq!((ids(&world), survivor.pinned, survivor.radius), (vec![1], true, 0.5));
    assert_near(survivor.position.length(), 0.0, 1e-12);
}
