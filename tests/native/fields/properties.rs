//! What holds for any machine among fields.

use carom::engine::{Event, Joint};

use super::*;

const SEEDS: std::ops::Range<u32> = 0..16;

/// A machine whose things have every key of these tests, in turn.
fn scene(seed: u32) -> Value {
    let mut scene = random::scene(seed);
    let keys = [
        json!({"force": [1, 2]}),
        json!({"torque": 0.05}),
        json!({"air": {"quadratic": 0.3}}),
        json!({"staticFriction": 0.9}),
    ];
    for list in ["balls", "bodies"] {
        for (index, thing) in scene[list].as_array_mut().unwrap().iter_mut().enumerate() {
            *thing = merged(thing.take(), keys[(index + seed as usize) % 4].clone());
            if list == "balls" {
                thing["charge"] = [1, -1][index % 2].into();
            }
        }
    }
    let zone = json!({"position": [0, -3], "shapes": [{"circle": 1}], "pinned": true, "sensor": true});
    scene["bodies"].as_array_mut().unwrap().push(zone);
    let regions = json!([{"min": [-9, -9], "max": [9, -3], "density": 4, "drag": 1}, {"min": [0, -9], "max": [9, 9], "electric": [-2, 0], "magnetic": 1}]);
    merged(scene, json!({"regions": regions, "coulomb": {"k": 0.2, "softening": 0.1}}))
}

#[test]
fn a_save_and_a_clone_go_on_bit_for_bit_whatever_is_asked_of_them() {
    for seed in SEEDS {
        let mut world = after(30 + 3 * seed as usize, scene(seed));
        let copies = [world.clone(), World::load(&world.save()).unwrap()];
        run(&mut world, 30);
        for mut copy in copies {
            copy.log_events(100);
            copy.watch_forces(&random::things(&copy));
            run(&mut copy, 30);
            assert!(copy.save() == world.save(), "seed {seed}");
        }
    }
}

#[test]
fn the_forces_on_each_thing_sum_to_its_mass_times_its_acceleration() {
    for seed in SEEDS {
        let mut world = start(scene(seed));
        let things = random::things(&world);
        world.watch_forces(&things);
        for _ in 0..90 {
            let before = world.clone();
            world.step();
            for &thing in &things {
                let (mass, forces) = (world.mass_of(thing).unwrap().0, world.forces_on(thing).unwrap().forces);
                let wanted = (velocity(&world, thing).unwrap_or_default()
                    - velocity(&before, thing).unwrap_or_default())
                    * (mass / DT);
                let scale: f64 = forces.iter().map(|force| force.force.length()).sum();
                assert_close(forces.iter().map(|force| force.force).sum(), wanted.into(), 1e-3 * scale);
            }
        }
    }
}

#[test]
fn contacts_and_joints_account_for_every_change_of_momentum() {
    for seed in SEEDS {
        let mut world = start(merged(random::scene(seed), json!({"rods": []})));
        world.log_contacts(true);
        // The two ends of a rope over a pulley are not pulled opposite ways.
        let is_plain = |&thing: &Thing| world.joints().all(|joint| joint.b != Some(thing) || joint.over.is_empty());
        let free = random::things(&world).into_iter().filter(|&thing| velocity(&world, thing).is_some());
        let things: Vec<_> = free.filter(is_plain).collect();
        for _ in 0..90 {
            let before = world.clone();
            world.step();
            for &thing in &things {
                let gain = (force_on(&world, thing) / world.mass_of(thing).unwrap().0 - DVec2::Y * G) * DT;
                let change = velocity(&world, thing).unwrap() - velocity(&before, thing).unwrap();
                // Part of a step's weight is mislaid as a thing wakes, or changes solvers.
                assert_close(gain, change.into(), G * DT);
            }
        }
    }
}

/// Nothing, if it is pinned.
fn velocity(world: &World, thing: Thing) -> Option<DVec2> {
    match thing {
        Thing::Ball(id) => world.ball(id).filter(|ball| !ball.pinned).map(|ball| ball.velocity),
        Thing::Body(id) => world.body(id).filter(|body| !body.pinned).map(|body| body.velocity),
        _ => None,
    }
}

/// That of its contacts and its joints.
fn force_on(world: &World, thing: Thing) -> DVec2 {
    let side = |is_first: bool, is_second: bool| f64::from(is_first) - f64::from(is_second);
    let contacts =
        world.contacts().into_iter().map(|each| each.force * side(each.thing == thing, each.other == thing.into()));
    let reaction =
        |joint: Joint| world.reaction(joint.id.unwrap()).unwrap() * side(joint.a == thing, joint.b == Some(thing));
    contacts.chain(world.joints().map(reaction)).sum()
}

#[test]
fn events_come_in_order_and_each_ending_follows_its_beginning() {
    for seed in SEEDS {
        let (mut world, mut open) = (start(scene(seed)), std::collections::BTreeSet::new());
        world.log_events(usize::MAX);
        run(&mut world, 90);
        world.apply(Edit::Clear).unwrap();
        let events = world.take_events();
        assert!(events.is_sorted_by(|a, b| a.time() <= b.time() + 1e-12), "seed {seed}");
        for event in events {
            assert!(match event {
                Event::Enter { sensor, thing, .. } => open.insert(format!("{thing:?} {sensor}")),
                Event::Leave { sensor, thing, .. } => open.remove(&format!("{thing:?} {sensor}")),
                Event::Touch { thing, other, .. } => open.insert(format!("{thing:?} {other:?}")),
                Event::Part { thing, other, .. } => open.remove(&format!("{thing:?} {other:?}")),
                _ => true,
            });
        }
        assert!(open.is_empty(), "seed {seed}");
    }
}
