//! Any text is refused, or gives a world that steps, stays finite, and saves to a scene that loads.

#![no_main]

use carom::engine::{Scene, World, Fill};

/// Larger scenes only slow the search down.
const MOST_BALLS: u64 = 200;

fn size(fill: &Fill) -> u64 {
    let counts =
        [fill.scatter.map(|scatter| scatter.count), fill.disc.map(|disc| disc.count), fill.ring.map(|ring| ring.count)];
    let grid = fill.grid.map(|grid| u64::from(grid.columns) * u64::from(grid.rows));
    grid.into_iter().chain(counts.into_iter().flatten().map(u64::from)).max().unwrap_or(0)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(scene) = Scene::parse(text) else { return };
    if scene.fills.iter().map(size).fold(0, u64::saturating_add) > MOST_BALLS {
        return;
    }
    let Ok(mut world) = World::load(text) else { return };
    if world.emitters().any(|emitter| emitter.rate * world.settings().dt > MOST_BALLS as f64) {
        return;
    }
    (0..3).for_each(|_| world.step());
    assert!(world.balls().all(|ball| ball.position.is_finite() && ball.velocity.is_finite() && ball.spin.is_finite()));
    let saved = World::load(&world.save()).expect("a save loads");
    assert_eq!(saved.count(), world.count());
});
