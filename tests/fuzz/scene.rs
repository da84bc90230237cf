//! Any text is refused, or gives a world that steps, stays finite, and saves to a scene that loads.

#![no_main]

use carom::{Scene, World};

/// Larger scenes only slow the search down.
const MOST_BALLS: u64 = 200;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(scene) = Scene::parse(text) else { return };
    let filled: u64 = scene.fills.iter().map(|fill| fill.count().min(MOST_BALLS + 1)).sum();
    let Some(mut world) = (filled <= MOST_BALLS).then(|| World::new(scene).ok()).flatten() else { return };
    if world.emitters().any(|emitter| emitter.rate * world.settings().dt > MOST_BALLS as f64) {
        return;
    }
    (0..3).for_each(|_| world.step());
    assert!(world.balls().all(|ball| ball.position.is_finite() && ball.velocity.is_finite() && ball.spin.is_finite()));
    let saved = Scene::parse(&world.save()).and_then(World::new).expect("a save loads");
    assert_eq!(saved.count(), world.count());
});
