//! One hash of some chaotic runs, which must be the same natively and in every browser.

use carom::engine::{Scene, World};

/// A change to the engine's arithmetic changes this, and with it every run that a link replays.
const GOLDEN: &str = include_str!("golden/hash.txt");
const SCENES: &str = include_str!("golden/scenes.json");
const STEPS: usize = 150;

#[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
#[cfg_attr(not(target_arch = "wasm32"), test)]
fn chaotic_runs_give_the_golden_hash() {
    assert_golden();
}

#[cfg(all(feature = "threads", not(target_arch = "wasm32")))]
#[test]
fn so_do_they_on_any_number_of_threads() {
    let pools = [1, 2, 3, 8].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    std::thread::scope(|scope| pools.iter().for_each(|pool| _ = scope.spawn(|| pool.install(assert_golden))));
}

fn assert_golden() {
    // FNV-1a, a word at a time.
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for scene in serde_json::from_str::<Vec<serde_json::Value>>(SCENES).unwrap() {
        let mut world = World::new(Scene::parse(&scene.to_string()).unwrap()).unwrap();
        (0..STEPS).for_each(|_| world.step());
        let balls = world
            .balls()
            .flat_map(|ball| [ball.position.x, ball.position.y, ball.velocity.x, ball.velocity.y, ball.spin]);
        for number in balls.chain(world.bodies().flat_map(|body| [body.position.x, body.position.y, body.angle])) {
            hash = (hash ^ number.to_bits()).wrapping_mul(0x0100_0000_01b3).rotate_left(29);
        }
    }
    assert_eq!(format!("{hash:016x}"), GOLDEN.trim());
}

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
