//! The bits of a run depend neither on how many threads it has, nor on whether the crate is built with any.
//!
//! Each scene is large enough to be cut into parts, and most have a pendulum, a wall and a body in them.

#![cfg(not(target_arch = "wasm32"))]

use carom::engine::World;
use serde_json::Value;

const SCENES: &str = include_str!("golden/large.json");

/// A hash of all that a caller can see of a run: its impacts, its events, and the save at its end.
fn hash_of_run(scene: &Value, steps: u64) -> String {
    let mut world = World::load(&scene.to_string()).unwrap();
    world.log_impacts(1000);
    world.log_events(1000);
    // FNV-1a.
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    let mut add =
        |text: String| text.bytes().for_each(|byte| hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3));
    for _ in 0..steps {
        world.step();
        add(serde_json::to_string(&(world.take_impacts(), world.take_events())).unwrap());
    }
    add(world.save());
    format!("{hash:016x}")
}

/// A step that takes the scene's own shared paths has at least so many shared `stretches`.
#[track_caller]
#[cfg_attr(not(feature = "threads"), allow(unused_variables))]
fn assert_same_bits(name: &str, stretches: u64) {
    let case = &serde_json::from_str::<Value>(SCENES).unwrap()[name];
    let (scene, steps) = (&case["scene"], case["steps"].as_u64().unwrap());
    #[cfg(not(feature = "threads"))]
    assert_eq!(hash_of_run(scene, steps), case["hash"]);
    #[cfg(feature = "threads")]
    for threads in [1, 2, 3, 8] {
        thread_local!(static STRETCHES: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });
        carom::watch_sharing(|begins| STRETCHES.set(STRETCHES.get() + u64::from(begins)));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let (hash, shared) = pool.install(|| (hash_of_run(scene, steps), STRETCHES.get() / steps));
        assert_eq!(hash, case["hash"], "with {threads} threads");
        assert!(
            if threads == 1 { shared == 0 } else { shared >= stretches },
            "{threads} threads shared {shared} stretches"
        );
    }
}

#[test]
fn a_gas_gives_the_same_bits() {
    assert_same_bits("gas", 10);
}

#[test]
fn a_galaxy_gives_the_same_bits() {
    assert_same_bits("galaxy", 40);
}

/// Each is too small for the curve that the tree sorts the rest along.
#[test]
fn clumps_give_the_same_bits() {
    assert_same_bits("clumps", 10);
}

#[test]
fn a_pile_gives_the_same_bits() {
    assert_same_bits("pile", 28);
}

#[test]
fn crates_give_the_same_bits() {
    assert_same_bits("crates", 20);
}
