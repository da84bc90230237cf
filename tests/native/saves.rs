//! A save goes on bit for bit, and one that has been changed or damaged opens as a plain scene.

use carom::engine::{Ball, Brush, DVec2, Edit, Rod, Scene, Spring, Wall, World};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

use crate::kit::*;

/// Loads the world's save, and compares the two worlds' texts and impacts before and after so many steps. A text has
/// every bit of every number.
#[track_caller]
fn assert_goes_on(world: &mut World, steps: usize) {
    let (text, time) = (world.save(), world.time());
    let mut loaded = World::load(&text).unwrap();
    assert!(loaded.save() == text, "saved at {time}, it loads as another");
    let [own, its] = [world, &mut loaded].map(|world| {
        world.log_impacts(100_000);
        world.take_impacts();
        run(world, steps);
        (world.scene().to_json(), world.take_impacts(), world.save())
    });
    assert!(own.0 == its.0, "saved at {time}, it moves otherwise");
    assert!(own.1 == its.1, "saved at {time}, it has other impacts");
    assert!(own.2 == its.2, "saved at {time}, it remembers otherwise");
}

/// So many dull balls, loose in a box that they will fill to a depth of about five.
fn pit(count: u32) -> Value {
    let max = json!([f64::from(count) / 20.0, 2]);
    let ball = json!({"radius": [0.09, 0.14], "restitution": 0.2, "rolling": 0.05});
    json!({
        "gravity": [0, -G], "bounds": {"min": [0, 0], "max": max},
        "fills": [{"scatter": {"min": [0, 0], "max": max, "count": count}, "ball": ball}],
    })
}

fn is_still(world: &World) -> bool {
    world.balls().all(|ball| ball.velocity == DVec2::ZERO)
}

fn cold_start(text: &str) -> World {
    World::new(Scene::parse(text).unwrap()).unwrap()
}

#[test]
fn a_pile_goes_on_as_it_settles_sleeps_and_wakes() {
    let mut world = start(pit(60));
    while world.time() == 0.0 || !is_still(&world) {
        assert!(world.time() < 30.0, "it never sleeps");
        assert_goes_on(&mut world, 17);
    }
    world.apply(Edit::AddBall(Ball::new(DVec2::new(1.5, 1.8), 0.15))).unwrap();
    assert_goes_on(&mut world, 40);
    assert!(!is_still(&world));
}

/// Enough sleepers to be set aside, each on its own, so that a blow wakes a few and leaves the rest.
#[test]
fn dormant_balls_go_on_as_they_wake() {
    let row = json!({"grid": {"from": [0, 0.1], "columns": 300, "rows": 1, "spacing": 0.25}, "ball": {"radius": 0.1}});
    let pin = json!({"position": [30, 0.5], "radius": 0.1, "pinned": true});
    let drag = json!({"linear": 0.1, "braking": 3});
    let mut world = start(merged(on_floor(json!([pin])), json!({"fills": [row], "drag": drag})));
    for wait in 60..73 {
        run(&mut world, wait);
        let thrown = with!(Ball::new(DVec2::new(wait as f64 - 30.1, 0.9), 0.1), velocity = DVec2::new(2.0, -6.0));
        let (id, impacts) = (world.apply(Edit::AddBall(thrown)).unwrap().unwrap(), world.totals().impacts);
        assert_goes_on(&mut world, 20);
        assert!(world.totals().impacts > impacts);
        world.apply(Edit::RemoveBall(id)).unwrap();
    }
}

/// The blow comes ever later in a step, and at last too late for the linkage to take a substep.
#[test]
fn a_sleeping_linkage_goes_on_whenever_it_is_struck() {
    let bob = |y: f64| json!({"position": [0, y], "radius": 0.1, "mass": 1});
    let asleep = after(
        600,
        json!({
            "gravity": [0, -G], "balls": [merged(bob(0.0), json!({"pinned": true})), bob(-1.0), bob(-2.0), bob(-3.0)],
            "rods": [{"a": 0, "b": 1}, {"a": 1, "b": 2}], "springs": [{"a": 2, "b": 3, "stiffness": 400, "damping": 20}],
        }),
    );
    assert!(is_still(&asleep));
    for left in [0.9, 0.5, 0.1, 1e-2, 1e-3, 1e-4, 1e-6, 1e-9] {
        let (mut world, time) = (asleep.clone(), (1.0 - left) * DT);
        let (velocity, fall) = (DVec2::new(30.0, G * time), DVec2::new(0.0, -0.5 * G * time * time));
        let position = ball(&world, 2).position - DVec2::new(0.2, 0.0) - velocity * time - fall;
        world.apply(Edit::AddBall(with!(Ball::new(position, 0.1), velocity))).unwrap();
        assert_goes_on(&mut world, 10);
        assert!(ball(&world, 2).position.x > 0.0);
    }
}

#[test]
fn a_world_so_large_that_it_is_sorted_goes_on() {
    let mut world = after(20, pit(2400));
    assert_goes_on(&mut world, 16);
    assert_goes_on(&mut world, 4);
}

/// Its steps are divided by how often its balls were struck in the one before.
#[test]
fn a_dense_hot_gas_goes_on_and_keeps_its_energy() {
    let ball = json!({"radius": 0.28, "speed": [0, 30], "restitution": 1, "friction": 0});
    let fill = json!({"grid": {"from": [0.3, 0.3], "columns": 20, "rows": 20, "spacing": 0.6}, "ball": ball});
    let mut world = start(json!({"bounds": {"min": [0, 0], "max": [12, 12]}, "fills": [fill]}));
    let before = world.totals().kinetic;
    (0..4).for_each(|_| assert_goes_on(&mut world, 5));
    assert!(world.totals().impacts > 20 * 400, "it is not as busy as it should be");
    assert!((world.totals().kinetic / before - 1.0).abs() < 1e-9);
}

#[test]
fn a_spring_keeps_its_way_round_a_wrapping_world() {
    let flying = |x: f64, speed: f64| json!({"position": [x, 1], "velocity": [speed, 0], "radius": 0.1});
    let mut world = after(
        90,
        json!({
            "collisions": "none", "bounds": {"min": [0, 0], "max": [4, 4], "edges": "wrap"},
            "balls": [flying(1.0, -3.0), flying(2.0, 3.0)], "springs": [{"a": 0, "b": 1, "stiffness": 0.001}],
        }),
    );
    assert!(energy(&cold_start(&world.save())) < 0.99 * energy(&world), "the spring has not gone round");
    assert_goes_on(&mut world, 30);
}

#[test]
fn the_clock_keeps_time_after_a_change_of_step() {
    let mut world = after(7, json!({}));
    world.apply(Edit::Settings(with!(world.settings().clone(), dt = 0.007))).unwrap();
    (0..20).for_each(|_| assert_goes_on(&mut world, 11));
}

#[test]
fn a_save_lets_go_of_what_is_carried() {
    for pinned in [false, true] {
        let mut world = after(60, pit(40));
        world.apply(Edit::SetBall(0, with!(ball(&world, 0), pinned))).unwrap();
        world.apply(Edit::Carry { id: 0, target: DVec2::new(1.0, 0.3) }).unwrap();
        run(&mut world, 10);
        let text = world.save();
        world.apply(Edit::Release { id: 0, velocity: ball(&world, 0).velocity }).unwrap();
        assert_eq!(world.save(), text);
        assert_goes_on(&mut world, 20);
    }
}

#[test]
fn a_world_with_nothing_to_remember_saves_as_its_scene() {
    let planets = json!([{"position": [0, 0], "radius": 1, "pinned": true}, {"position": [3, 0], "velocity": [0, 1], "radius": 0.1}]);
    let orbit = after(50, json!({"collisions": "none", "attraction": {"G": 1}, "balls": planets}));
    for world in [start(pit(30)), orbit] {
        assert_eq!(world.save(), world.scene().to_json());
    }
}

#[test]
fn a_scene_reads_a_save_by_either_way_and_leaves_the_key_out() {
    let world = after(60, pit(30));
    assert_eq!(Scene::parse(&world.save()).unwrap(), world.scene());
    assert_eq!(serde_json::from_str::<Scene>(&world.save()).unwrap(), world.scene());
}

#[test]
fn a_save_may_be_laid_out_anew_renamed_and_lose_the_signs_of_its_zeros() {
    let mut world = after(60, merged(pit(30), json!({"gravity": [-0.0, -G]})));
    let mut save: Value = serde_json::from_str(&world.save()).unwrap();
    (save["name"], save["gravity"][0], save["balls"][0]["color"]) = (json!("Mine"), json!(0), json!("#ff0000"));
    let mut loaded = World::load(&format!("{save:#}")).unwrap();
    let mut cold = cold_start(&world.save());
    let [own, its, colds] = [&mut world, &mut loaded, &mut cold].map(|world| {
        run(world, 30);
        world.balls().map(|ball| ball.position).collect::<Vec<_>>()
    });
    assert!(own == its && own != colds);
}

#[test]
fn a_save_that_was_edited_or_damaged_opens_whole_as_a_cold_start() {
    let save: Value = serde_json::from_str(&after(60, pit(30)).save()).unwrap();
    let (key, balls) = (save["solver"].as_str().unwrap(), save["balls"].as_array().unwrap());
    let mut changes = vec![
        json!({"gravity": [0, G]}),
        json!({"balls": balls[..29]}),
        json!({"balls": ([&[merged(balls[0].clone(), json!({"friction": 0}))], &balls[1..]].concat())}),
        json!({"walls": [{"from": [0, 1], "to": [1, 1]}]}),
        json!({"rods": [{"a": 0, "b": 1}]}),
        json!({"solver": ""}),
        json!({"solver": null}),
        json!({"solver": "not base64 ☃"}),
        json!({"solver": key[..key.len() - 4]}),
    ];
    for place in (0..key.len() - 4).step_by(7) {
        let other = if &key[place..=place] == "A" { "B" } else { "A" };
        changes.push(json!({"solver": ([&key[..place], other, &key[place + 1..]].concat())}));
    }
    for change in changes {
        let text = merged(save.clone(), change).to_string();
        let loaded = World::load(&text).unwrap();
        assert_eq!(loaded.save(), cold_start(&text).scene().to_json());
    }
}

/// Loose balls, a chain from a pin and a soft body, with each other feature or without it.
fn mixtures() -> impl Strategy<Value = Value> {
    let collisions = prop::sample::select(&["bounce", "bounce", "bounce", "none", "merge"][..]);
    let sides = prop::sample::select(&["bounce", "bounce", "wrap", "remove", "respawn"][..]);
    (any::<u32>(), 2..30_u32, any::<[bool; 8]>(), collisions, sides).prop_map(
        |(seed, count, has, collisions, sides)| {
            let [weightless, attraction, drag, walls, emitter, chain, jelly, stiff] = has;
            let ball = json!({"radius": [0.15, 0.3], "speed": [0, 3], "restitution": 0.3, "rolling": 0.1});
            let grid =
                |y: f64, columns, rows| json!({"from": [1, y], "columns": columns, "rows": rows, "spacing": 0.5});
            let mesh = json!({"stiffness": if stiff { 1e5 } else { 50.0 }, "damping": 0.5, "braced": true});
            let fills = [
                (chain, json!({"grid": grid(3.5, 4, 1), "ball": {"radius": 0.2}, "links": {}})),
                (jelly, json!({"grid": grid(1.0, 2, 2), "ball": {"radius": 0.2, "restitution": 0.1}, "links": mesh})),
                (true, json!({"scatter": {"min": [0, 0], "max": [6, 4], "count": count}, "ball": ball})),
            ];
            let fills: Vec<_> = fills.into_iter().filter_map(|(wanted, fill)| wanted.then_some(fill)).collect();
            let mut scene = json!({
                "seed": seed, "collisions": collisions, "fills": fills,
                "bounds": {"min": [0, 0], "max": [6, 5], "edges": {"left": sides, "right": sides}},
                "balls": [{"position": [0.5, 3.5], "radius": 0.1, "pinned": true}],
            });
            let mortal = merged(ball, json!({"lifetime": [0.5, 3]}));
            for (wanted, key, value) in [
                (!(weightless && attraction), "gravity", json!([0, -G])),
                (attraction, "attraction", json!({"G": 0.5, "softening": 0.1})),
                (drag, "drag", json!({"linear": 1, "quadratic": 0.05, "braking": 0.3})),
                (walls, "walls", json!([{"from": [2, 0.8], "to": [4, 0.2]}, {"from": [4, 0.2], "to": [5.5, 0.9]}])),
                (emitter, "emitters", json!([{"position": [4, 4], "rate": 3, "cap": 4, "ball": mortal}])),
                (chain, "rods", json!([{"a": 0, "b": 1}])),
            ] {
                if wanted {
                    scene[key] = value;
                }
            }
            scene
        },
    )
}

/// Makes the edit with this number, if the world has the parts for it.
fn meddle(world: &mut World, kind: u8, [first, second]: [usize; 2]) {
    let ids = ids(world);
    let Some([a, b]) = ids.first().map(|_| [first, second].map(|index| ids[index % ids.len()])) else { return };
    let (old, settings) = (ball(world, a), world.settings().clone());
    let place = DVec2::new(0.5 + (first % 50) as f64 / 10.0, 0.5 + (second % 40) as f64 / 10.0);
    let edit = match kind {
        0 => Edit::RemoveBall(a),
        1 => Edit::AddBall(Ball::new(place, 0.2)),
        2 => Edit::SetBall(a, with!(old, pinned = !old.pinned)),
        3 => Edit::SetBall(a, with!(old, position = place)),
        4 => Edit::AddRod(Rod::new(a, b)),
        5 => Edit::AddSpring(Spring::new(a, b, 20.0)),
        6 => Edit::RemoveRod(first as u32 % 4),
        7 => Edit::AddWall(Wall::new(place, place + DVec2::X)),
        8 => Edit::RemoveWall(first as u32 % 2),
        9 => Edit::Settings(with!(settings, dt = 0.013, gravity = DVec2::new(0.5, -8.0))),
        10 => {
            world.apply(Edit::Brush(Some(Brush::new(place, 2.0, 5.0)))).unwrap();
            run(world, 3);
            Edit::Brush(None)
        }
        _ => return,
    };
    let _refusal = world.apply(edit);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("SEEDS").map_or(32, |seeds| seeds.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 24, ..ProptestConfig::default()
    })]

    #[test]
    fn any_mixture_goes_on_from_any_step_and_straight_after_any_edit(
        scene in mixtures(),
        turns in prop::collection::vec((0..90_usize, 0..16_u8, any::<[usize; 2]>()), 4),
    ) {
        let mut world = start(scene);
        for (steps, kind, choices) in turns {
            run(&mut world, steps);
            meddle(&mut world, kind, choices);
            assert_goes_on(&mut world, 25);
        }
    }
}
