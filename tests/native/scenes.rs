//! Reading, refusing and saving scenes.

use carom::engine::{Edit, Scene, World, limits};
use serde_json::{Value, json};

use crate::kit::*;

#[track_caller]
fn assert_says(message: impl ToString, words: &str) {
    assert!(message.to_string().contains(words), "`{}` lacks `{words}`", message.to_string());
}

fn with(mut base: Value, changes: Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

fn plain() -> Value {
    json!({ "position": [0, 0], "radius": 1 })
}

#[test]
fn a_ball_takes_the_documented_defaults() {
    let world = start(json!({ "balls": [{ "position": [1, 2], "radius": 3 }] }));
    let ball = ball(&world, 0);
    assert_eq!((ball.inertia, ball.restitution, ball.friction, ball.rolling), (0.5, 0.7, 0.3, 0.0));
    assert_eq!(ball.mass, Some(9.0 * std::f64::consts::PI));
    assert_eq!(world.settings().dt, DT);
}

#[test]
fn a_wrong_ball_is_refused_at_its_key() {
    let wrong = json!({
        "radius": [0, -1, "1", null, 1e30],
        "mass": [0, null, 1e61],
        "position": [[0], [0, 0, 0], 0, { "x": 0, "y": 0 }, [null, 0], [1e61, 0]],
        "restitution": [1.5, -0.1],
        "friction": [-1],
        "inertia": [0],
        "lifetime": [-1, null],
        "pinned": [1, "true"],
        "color": ["rouge", "rgb(1 2 3", "url(x)", "rgb()", "#12345", "#+12345", "#12345é", 7],
        "fade": [-1, 1e50],
        "steering": [[1, 1], { "thrust": -1, "turn": 1 }],
        "emitter": [0],
        "id": [0, -1, 0.5, 4294967295u32],
    });
    for (key, values) in wrong.as_object().unwrap() {
        for value in values.as_array().unwrap() {
            let error = try_start(json!({ "balls": [plain(), with(plain(), json!({ key: value }))] })).unwrap_err();
            assert!(error.place().starts_with(&format!("balls[1].{key}")), "{key} = {value}: {error}");
        }
    }
}

#[test]
fn a_wrong_scene_is_refused_at_its_place() {
    let (unit, recipe) = (json!({ "min": [0, 0], "max": [1, 1] }), json!({ "radius": 1 }));
    let cases = [
        (json!({ "dt": 0 }), "dt"),
        (json!({ "version": 0 }), "version"),
        (json!({ "drag": [1, 2] }), "drag"),
        (json!({ "drag": { "linear": -1 } }), "drag.linear"),
        (json!({ "attraction": {} }), "attraction"),
        (json!({ "bounds": { "min": [5, 0], "max": [1, 1] } }), "bounds.max"),
        (json!({ "bounds": with(unit.clone(), json!({ "edges": { "left": "wrap" } })) }), "bounds.edges"),
        (json!({ "bounds": with(unit, json!({ "edges": { "top": "opne" } })) }), "bounds.edges.top"),
        (json!({ "balls": [[0, 0, 1]] }), "balls[0]"),
        (json!({ "walls": [{ "from": [0, 0], "to": [1, 0], "friction": -1 }] }), "walls[0].friction"),
        (json!({ "balls": [plain()], "springs": [{ "a": 0, "b": 1, "stiffness": 1 }] }), "springs[0].b"),
        (json!({ "balls": [plain()], "rods": [{ "a": 0, "b": 0, "length": 1 }] }), "rods[0].b"),
        (json!({ "balls": [plain(), plain()], "rods": [{ "a": 0, "b": 1, "length": -1 }] }), "rods[0].length"),
        (json!({ "emitters": [{ "position": [0, 0], "rate": 1e9, "ball": recipe }] }), "emitters[0].rate"),
        (
            json!({ "emitters": [{ "position": [0, 0], "rate": 1, "ball": { "radius": [2, 1] } }] }),
            "emitters[0].ball.radius",
        ),
        (json!({ "fills": [{ "ball": recipe }] }), "fills[0]"),
        (json!({ "view": { "min": [0, 0] } }), "view"),
    ];
    for (scene, place) in cases {
        assert_eq!(try_start(scene).unwrap_err().place(), place);
    }
}

#[test]
fn a_mistyped_word_suggests_the_nearest() {
    let refusal = |scene| try_start(scene).unwrap_err();
    assert_says(refusal(json!({ "balls": [{ "raduis": 1 }] })), "`raduis`; did you mean `radius`?");
    assert_says(refusal(json!({ "balls": [{ "colour": 1 }] })), "did you mean `color`?");
    assert_says(refusal(json!({ "attraction": { "g": 1 } })), "did you mean `G`?");
    assert_says(refusal(json!({ "collisions": "Merged" })), "did you mean `merge`?");
    assert_says(refusal(json!({ "drag": { "xyz": 1 } })), "expected one of `linear`, `quadratic`, `braking`");
}

#[test]
fn broken_text_is_refused_with_its_line_and_column() {
    let refusal = |text| Scene::parse(text).unwrap_err();
    assert_says(refusal("{\"version\": 1,\n\"balls\": ["), "ends too soon, at line 2, column 10");
    assert_says(refusal("{\"version\": 1,\n\n  dt: 1}"), "line 3, column 3");
    assert_says(refusal("{\"version\": 1} x"), "line 1, column 16");
    assert_says(refusal("[1]"), "expected an object");
    assert_says(refusal("{}"), "missing key `version`");
}

#[test]
fn a_newer_file_says_so_whatever_else_it_holds() {
    assert_says(Scene::parse(r#"{ "magnets": [], "version": 2 }"#).unwrap_err(), "newer");
}

#[test]
fn a_byte_order_mark_and_a_schema_are_allowed() {
    assert!(Scene::parse("\u{feff}{ \"$schema\": \"scene.schema.json\", \"version\": 1 }").is_ok());
}

#[test]
fn a_refusal_names_the_limit_that_was_passed() {
    let grid = json!({ "grid": { "columns": 1001, "rows": 1000, "spacing": 1 }, "ball": { "radius": 0.1 } });
    assert_says(try_start(json!({ "fills": [grid] })).unwrap_err(), "limit of 1000000");
    let nest = |depth| format!(r#"{{ "version": 1, "lab": {}0{} }}"#, r#"{"a":"#.repeat(depth), "}".repeat(depth));
    let load = |depth| Scene::parse(&nest(depth)).and_then(World::new);
    assert!(load(limits::NESTING).is_ok());
    assert_says(load(limits::NESTING + 1).unwrap_err(), "limit of 64");
    assert_says(load(100_000).unwrap_err(), "limit");
}

#[test]
fn a_start_patches_the_scene() {
    let scene = json!({
        "version": 1,
        "gravity": [0, -1],
        "balls": [plain(), with(plain(), json!({ "mass": 5 }))],
        "starts": [
            { "name": "Fast", "patch": { "gravity": null, "balls": { "1": { "velocity": [9, 0] } } } },
            { "name": "Broken", "patch": { "balls": { "2": {} } } },
        ],
    });
    let scene = Scene::parse(&scene.to_string()).unwrap();
    let fast = scene.start("Fast").unwrap();
    assert_eq!((fast.gravity.y, fast.balls[1].velocity.x, fast.balls[1].mass), (0.0, 9.0, Some(5.0)));
    assert_eq!(scene.start("Broken").unwrap_err().place(), "starts[1].patch.balls.2");
    assert_says(scene.start("Slow").unwrap_err(), "none is named `Slow`");
}

#[test]
fn totals_follow_their_definitions() {
    let ball = json!({ "position": [1, 5], "velocity": [3, 4], "spin": 2, "radius": 0.5, "mass": 2 });
    let totals = start(json!({ "gravity": [0, -G], "balls": [ball] })).totals();
    assert_eq!((totals.kinetic, totals.momentum.y, totals.angular_momentum), (25.5, 8.0, -21.5));
    assert_about(totals.potential, 10.0 * G, 1e-15);
}

#[test]
fn a_saved_world_goes_on_as_its_original_does() {
    let recipe = json!({ "radius": [0.05, 0.1], "speed": [2, 9], "lifetime": [1, 3], "fade": 0.3, "cycle": 2 });
    let mut world = start(json!({
        "name": "Everything", "note": "=1+1", "lab": { "graphs": [{ "y": "speed" }] }, "view": { "follow": 1 },
        "seed": 7, "gravity": [0, -G], "drag": { "quadratic": 0.1 }, "collisions": "none",
        "bounds": { "min": [-3, -3], "max": [3, 3], "edges": "respawn" },
        "balls": [plain(), with(plain(), json!({ "name": "Faller", "spin": 3, "lifetime": 9.1 })), plain()],
        "walls": [{ "from": [8, 0], "to": [9, 0] }, { "from": [8, 1], "to": [9, 1] }],
        "emitters": [{ "position": [0, 0], "size": [1, 1], "rate": 37, "cap": 50, "ball": recipe }],
    }));
    for edit in [Edit::RemoveBall(0), Edit::RemoveWall(0), Edit::RemoveWall(1)] {
        world.apply(edit).unwrap();
    }
    run(&mut world, 100);
    let mut loaded = World::load(&world.save()).unwrap();
    assert_eq!(loaded.about(), world.about());
    run(&mut world, 200);
    run(&mut loaded, 200);
    assert_eq!(loaded.save(), world.save());
    assert_eq!(ball(&loaded, 1).name.as_deref(), Some("Faller"));
    assert_eq!(loaded.apply(Edit::AddWall(Default::default())), Ok(Some(2)));
}

#[test]
fn a_save_leaves_out_what_loading_fills_in() {
    let saved = start(json!({ "dt": 1, "balls": [plain()] })).save();
    assert_eq!(saved, r#"{"version":1,"dt":1.0,"balls":[{"position":[0.0,0.0],"radius":1.0}]}"#);
}

#[test]
fn the_examples_in_the_manual_run() {
    let examples: Vec<_> = include_str!("../../docs/scene-format.md").split("```json").skip(1).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let scene = Scene::parse(example.split("```").next().unwrap()).unwrap();
        let starts = scene.starts.iter().map(|start| scene.start(&start.name).unwrap());
        for scene in starts.chain([scene.clone()]) {
            let mut world = World::new(scene).unwrap();
            run(&mut world, 10);
            assert!(world.count() + world.bodies().count() > 0 && world.warnings().is_empty());
        }
    }
}
