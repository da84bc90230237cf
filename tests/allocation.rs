//! Once its buffers have grown to fit, a step allocates nothing. This is a binary of its own, to have its own allocator.

#![cfg(not(target_arch = "wasm32"))]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use carom::engine::{Scene, World};
use serde_json::{Value, json};

const WARMING_STEPS: usize = 600;
const STEADY_STEPS: usize = 200;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: `System` does the work. The default `realloc` and `alloc_zeroed` call `alloc`, and so are counted too.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn allocates(work: impl FnOnce()) -> bool {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() > before
}

#[track_caller]
fn assert_steady(scene: &Value) {
    let mut world = World::new(Scene::parse(&scene.to_string()).unwrap()).unwrap();
    let mut run = || {
        (0..WARMING_STEPS).for_each(|_| world.step());
        (0..STEADY_STEPS).filter(|_| allocates(|| world.step())).collect::<Vec<_>>()
    };
    // Rayon allocates now and then for a caller that is not in its pool.
    #[cfg(feature = "threads")]
    let mut run = || rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(&mut run);
    let steps = run();
    assert!(steps.is_empty(), "these steps allocated: {steps:?}");
    assert!(world.totals().kinetic > 0.0, "it has come to rest, and so shows nothing");
}

/// Each part has lists of its own, and now and then one of them meets a new record.
#[cfg(feature = "threads")]
#[test]
fn threads_seldom_allocate() {
    let ball = json!({"radius": 0.25, "speed": [0, 6], "restitution": 1, "friction": 0});
    let fill = json!({"scatter": {"min": [0, 0], "max": [100, 100], "count": 14_500}, "ball": ball});
    let scene = json!({"version": 1, "bounds": {"min": [0, 0], "max": [100, 100]}, "fills": [fill]});
    let mut world = World::load(&scene.to_string()).unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let [before, after] = [STEADY_STEPS; 2].map(|steps| {
        pool.install(|| (0..steps).for_each(|_| world.step()));
        pool.broadcast(|_| ALLOCATIONS.get()).into_iter().sum::<usize>()
    });
    assert!(after - before < STEADY_STEPS / 10, "{} allocations", after - before);
}

#[test]
fn the_counter_sees_an_allocation() {
    assert!(allocates(|| drop(std::hint::black_box(Box::new(1)))));
}

#[test]
fn a_gas_allocates_nothing() {
    assert_steady(&json!({
        "version": 1,
        "bounds": {"min": [0, 0], "max": [50, 50]},
        "fills": [{
            "scatter": {"min": [0, 0], "max": [50, 50], "count": 3000},
            "ball": {"radius": 0.2, "speed": [0, 6], "direction": [0, 6], "restitution": 1, "friction": 0}
        }]
    }));
}

#[test]
fn a_pile_under_a_ball_on_a_spring_allocates_nothing() {
    // The ball spins without friction, so that the pile cannot sleep.
    assert_steady(&json!({
        "version": 1,
        "gravity": [0, -9.81],
        "bounds": {"min": [0, 0], "max": [8, 20]},
        "balls": [{"position": [4, 19], "radius": 0.1, "pinned": true}, {"position": [4, 11], "radius": 0.4, "spin": 5, "friction": 0}],
        "springs": [{"a": 0, "b": 1, "stiffness": 0.05, "length": 1}],
        "fills": [{"scatter": {"min": [0, 0], "max": [8, 10], "count": 300}, "ball": {"radius": [0.12, 0.2]}}]
    }));
}

#[test]
fn a_galaxy_allocates_nothing() {
    assert_steady(&json!({
        "version": 1,
        "attraction": {"G": 1, "softening": 0.2},
        "collisions": "none",
        "balls": [{"position": [0, 0], "radius": 0.1, "mass": 20}],
        "fills": [{
            "disc": {"radius": 6, "count": 1000, "orbit": "counterclockwise"},
            "ball": {"radius": 0.01, "mass": 0.001}
        }]
    }));
}

#[test]
fn a_comet_among_dust_allocates_nothing() {
    assert_steady(&json!({
        "version": 1,
        "attraction": {"G": 1},
        "balls": [
            {"position": [0, 0], "radius": 0.1, "mass": 1000},
            {"position": [8, 0], "velocity": [0, 3], "radius": 0.05, "mass": 1}
        ],
        "fills": [{
            "disc": {"radius": 30, "hole": 20, "count": 600, "orbit": "counterclockwise"},
            "ball": {"radius": 0.002, "mass": 1e-9}
        }]
    }));
}

#[test]
fn a_chain_of_rods_and_springs_allocates_nothing() {
    let balls: Vec<_> = (0..30).map(|id| json!({"position": [id, 0], "radius": 0.2, "pinned": id == 0})).collect();
    let rods: Vec<_> = (0..20).map(|id| json!({"a": id, "b": id + 1})).collect();
    let springs: Vec<_> = (20..29).map(|id| json!({"a": id, "b": id + 1, "stiffness": 50})).collect();
    assert_steady(&json!({"version": 1, "gravity": [0, -9.81], "balls": balls, "rods": rods, "springs": springs}));
}

#[test]
fn a_respawning_snowfall_allocates_nothing() {
    let flake = json!({"radius": [0.02, 0.07], "velocity": [0.2, -2], "speed": [0, 0.6]});
    assert_steady(&json!({
        "version": 1,
        "gravity": [0.1, -1],
        "drag": {"linear": 0.5},
        "collisions": "none",
        "bounds": {
            "min": [0, 0],
            "max": [16, 9],
            "edges": {"left": "wrap", "right": "wrap", "bottom": "respawn", "top": "open"}
        },
        "fills": [{"scatter": {"min": [0, 0], "max": [16, 9], "count": 300}, "ball": flake}],
        "emitters": [{"position": [0, 9.5], "to": [16, 9.5], "rate": 100, "cap": 400, "ball": flake}]
    }));
}

#[test]
fn a_motor_that_swings_a_chain_allocates_nothing() {
    let link = |id: i32| json!({"position": [0, -0.5 - f64::from(id)], "shapes": [{"box": [0.1, 1]}]});
    let hinge = |id: i32| json!({"type": "hinge", "a": {"body": id}, "b": {"body": id - 1}, "at": [0, -id]});
    let crank = json!({"type": "hinge", "a": {"body": 0}, "at": [0, 0], "motor": {"speed": 0.5, "most": 100}});
    let mut bodies: Vec<_> = (0..8).map(link).collect();
    bodies.iter_mut().for_each(|body| body["ignores"] = json!([0]));
    let joints: Vec<_> = (1..8).map(hinge).chain([crank]).collect();
    assert_steady(&json!({"version": 1, "gravity": [0, -9.81], "bodies": bodies, "joints": joints}));
}

#[test]
fn crates_on_a_lift_allocate_nothing() {
    let place = |id: i32| [0.51 * f64::from(id % 12), 0.75 + 0.5 * f64::from(id / 12)];
    let crates = (0..60).map(|id| json!({"position": place(id), "shapes": [{"box": [0.5, 0.5]}], "restitution": 0}));
    let lift = json!({"position": [0, 0], "shapes": [{"box": [20, 1]}], "driven": true, "velocity": [0, 0.1]});
    assert_steady(&json!({"version": 1, "gravity": [0, -9.81], "bodies": crates.chain([lift]).collect::<Vec<_>>()}));
}
