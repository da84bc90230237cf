//! What holds for any machine.

use carom::engine::{Ball, DVec2, Edit};

use super::{random::*, *};

const SEEDS: std::ops::Range<u32> = 0..32;

#[test]
fn a_machine_stays_in_its_pen_stays_joined_and_gains_no_energy() {
    for seed in SEEDS {
        let mut world = start(scene(seed));
        // Mending a joint or an overlap may lift a thing a little.
        let most = energy(&world) + 0.1 * lift(&world);
        for step in 0..180 {
            world.step();
            assert!(energy(&world) <= most, "seed {seed} gained energy by step {step}");
            assert!(widest_gap(&world) < 0.1 * REACH, "seed {seed} came apart in step {step}");
        }
        assert!(things(&world).into_iter().all(|thing| is_in_pen(&world, thing)), "seed {seed} leaked");
    }
}

#[test]
fn a_machines_save_and_its_clone_go_on_bit_for_bit() {
    for seed in SEEDS {
        let mut world = after(40 + 3 * seed as usize, scene(seed));
        let copies = [world.clone(), World::load(&world.save()).unwrap()];
        run(&mut world, 40);
        for mut copy in copies {
            run(&mut copy, 40);
            assert!(copy.save() == world.save(), "seed {seed}");
        }
    }
}

/// A clone makes its ties anew, where the world has kept them.
#[test]
fn a_machine_goes_on_as_its_clone_does_after_any_handling() {
    for seed in SEEDS {
        let mut world = after(5, scene(seed));
        let pin = |world: &World, pinned: bool| {
            let id = world.balls().next()?.id?;
            Some(Edit::SetBall(id, with!(ball(world, id), pinned = pinned)))
        };
        for turn in 0..7 {
            let edit = match turn {
                0 => Some(Edit::CarryBody { id: 0, grip: DVec2::ZERO, target: DVec2::new(0.5, 1.0) }),
                1 => Some(Edit::ReleaseBody(0)),
                2 | 3 => pin(&world, turn == 2),
                4 => Some(Edit::AddBall(Ball::new(DVec2::new(0.0, 1.0), 0.1))),
                5 => Some(Edit::RemoveBall(0)),
                _ => Some(Edit::RemoveJoint(0)),
            };
            let _refusal = edit.map(|edit| world.apply(edit));
            let mut copy = world.clone();
            [&mut world, &mut copy].into_iter().for_each(|world| run(world, 4));
            assert!(copy.save() == world.save(), "seed {seed}, turn {turn}");
        }
    }
}

#[test]
fn a_machine_adrift_keeps_both_its_momenta() {
    for seed in SEEDS {
        let mut scene = merged(scene(seed), json!({"gravity": [0, 0], "walls": []}));
        scene["joints"].as_array_mut().unwrap().retain(|joint| joint.get("b").is_some() && joint.get("over").is_none());
        for list in ["balls", "bodies"] {
            for thing in scene[list].as_array_mut().unwrap() {
                let [x, y] = [0, 1].map(|axis| thing["position"][axis].as_f64().unwrap());
                (thing["pinned"], thing["velocity"]) = (false.into(), json!([-x - y, x - y]));
            }
        }
        let mut world = start(scene);
        let (before, mass) = (world.totals(), lift(&world) / (G * REACH));
        run(&mut world, 90);
        assert_near(world.totals().momentum.distance(before.momentum), 0.0, 1e-4 * mass);
        assert_about(world.totals().angular_momentum, before.angular_momentum, 1e-2);
    }
}
