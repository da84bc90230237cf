//! Times a scene on one thread and on several, and measures how much of a step stays serial. `cores.mjs` runs it.
//!
//! Its arguments are a scene file, the steps to warm up with, the steps to time, and the number of threads.

use std::{
    error::Error,
    sync::LazyLock,
    sync::atomic::{AtomicI64, Ordering::Relaxed},
    time::Instant,
};

use carom::engine::World;

const TURNS: usize = 10;

static START: LazyLock<Instant> = LazyLock::new(Instant::now);
/// The nanoseconds that have passed in shared stretches.
static SHARED: AtomicI64 = AtomicI64::new(0);

fn now() -> i64 {
    START.elapsed().as_nanos() as i64
}

fn main() -> Result<(), Box<dyn Error>> {
    let [file, warmup, steps, threads] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: cores SCENE WARMUP STEPS THREADS".into());
    };
    let (world, steps) = (World::load(&std::fs::read_to_string(file)?)?, steps.parse::<usize>()?.div_ceil(TURNS));
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let (pools, warmup) = ([pool(1)?, pool(threads.parse()?)?], warmup.parse()?);
    let (mut worlds, mut times) = ([world.clone(), world], [0; 2]);
    for (pool, world) in pools.iter().zip(&mut worlds) {
        pool.install(|| (0..warmup).for_each(|_| world.step()));
    }
    carom::watch_sharing(|begins| _ = SHARED.fetch_add(if begins { -now() } else { now() }, Relaxed));
    // They take turns, so that a change in the machine's speed falls on both alike.
    for _ in 0..TURNS {
        for ((pool, world), time) in pools.iter().zip(&mut worlds).zip(&mut times) {
            let began = now();
            pool.install(|| (0..steps).for_each(|_| world.step()));
            *time += now() - began;
        }
    }
    if !worlds[0].balls().eq(worlds[1].balls()) || !worlds[0].bodies().eq(worlds[1].bodies()) {
        return Err("the two runs differ".into());
    }
    let [alone, shared, serial] =
        [times[0], times[1], times[1] - SHARED.load(Relaxed)].map(|time| time as f64 / 1e6 / (TURNS * steps) as f64);
    println!(r#"{{"alone": {alone:.3}, "shared": {shared:.3}, "serial": {serial:.3}}}"#);
    Ok(())
}
