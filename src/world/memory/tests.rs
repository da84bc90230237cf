//! Tapes that no world wrote, under a seal that fits. `tests/native/saves.rs` has what the public surface shows.

use base64::{Engine, engine::general_purpose::STANDARD};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

use super::{LAYOUT, OPENING};
use crate::{kit::world, world::World};

/// In a wrapping world: a pile that sleeps, one that has been woken, a swinging chain, and a ball on a wall.
fn varied() -> World {
    let mut world = world(
        r#""gravity": [0, -10], "drag": {"linear": 0.1},
        "bounds": {"min": [0, 0], "max": [20, 9], "edges": {"left": "wrap", "right": "wrap"}},
        "walls": [{"from": [8, 1], "to": [10, 1]}],
        "balls": [{"position": [2, 0.5], "radius": 0.5}, {"position": [2, 1.5], "radius": 0.5},
            {"position": [5, 0.5], "radius": 0.5}, {"position": [5, 1.5], "radius": 0.5},
            {"position": [9, 1.5], "radius": 0.5}, {"position": [19, 8], "radius": 0.2, "pinned": true},
            {"position": [0.5, 8], "radius": 0.2}, {"position": [2, 8], "radius": 0.2}, {"position": [3, 8], "radius": 0.2}],
        "rods": [{"a": 5, "b": 6}, {"a": 6, "b": 7}], "springs": [{"a": 7, "b": 8, "stiffness": 30}]"#,
    );
    (0..100).for_each(|_| world.step());
    world.solver.disturb(&mut world.balls, 2);
    world.step();
    assert!(world.balls.rest[0].island != 0 && world.balls.rest[2].island == 0);
    world
}

fn with_key(world: &World, bytes: &[u8]) -> String {
    let scene = world.scene().to_json();
    format!("{}{OPENING}{}\"}}", &scene[..scene.len() - 1], STANDARD.encode(bytes))
}

fn is_cold(text: &str) -> bool {
    World::load(text).unwrap().tape().is_none()
}

#[test]
fn a_tape_of_another_layout_or_length_is_ignored() {
    let world = varied();
    let tape = world.tape().unwrap();
    let mut bytes = world.sealed(&tape);
    assert_eq!(with_key(&world, &bytes), world.save());
    assert!(!is_cold(&world.save()));
    bytes[0] = LAYOUT + 1;
    assert!(is_cold(&with_key(&world, &bytes)));
    for wrong in (0..tape.len()).map(|length| tape[..length].to_vec()).chain([[&tape[..], &[1]].concat()]) {
        assert!(is_cold(&with_key(&world, &world.sealed(&wrong))), "{} bytes", wrong.len());
    }
}

#[test]
fn any_tape_is_ignored_or_gives_a_world_that_steps_and_stays_finite() {
    let (world, mut random) = (varied(), Pcg32::seed_from_u64(1));
    let (tape, mut taken) = (world.tape().unwrap(), 0);
    let trials = std::env::var("SEEDS").map_or(1500, |seeds| seeds.parse().unwrap());
    for _ in 0..trials {
        let mut forged = tape.clone();
        for _ in 0..=random.next_u32() % 3 {
            let byte = &mut forged[random.next_u32() as usize % tape.len()];
            let [any, kind, ..] = random.next_u32().to_le_bytes();
            *byte = [any, any % 16, *byte ^ (1 << (any % 8))][usize::from(kind % 3)];
        }
        let mut loaded = World::load(&with_key(&world, &world.sealed(&forged))).unwrap();
        assert!(loaded.balls().map(|ball| ball.position).eq(world.balls().map(|ball| ball.position)));
        taken += u32::from(loaded.tape().is_some());
        for step in 0..16 {
            if step == 13 {
                loaded.solver.rearrange(&mut loaded.balls);
            }
            loaded.step();
        }
        assert!(loaded.balls().all(|ball| ball.position.is_finite() && ball.velocity.is_finite()), "{forged:?}");
    }
    assert!(trials / 10 < taken && taken < trials, "{taken} were taken");
}
