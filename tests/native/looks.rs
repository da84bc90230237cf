//! Colours, images, words and data: a save keeps them, and none bears on a run.

use carom::engine::{Color, Edit, Paint, World};
use serde_json::{Value, json};

use crate::kit::{after, ball, run, start, try_start};

const PARTS: [&str; 8] = ["balls", "bodies", "walls", "springs", "rods", "joints", "emitters", "regions"];

/// One of each kind of part, at least, with a pile that the solver has to remember.
fn one_of_each() -> Value {
    json!({
        "gravity": [0, -9.81], "bounds": {"min": [0, 0], "max": [9, 9]},
        "balls": [
            {"position": [1, 0.5], "radius": 0.5}, {"position": [2.5, 0.5], "radius": 0.5},
            {"position": [4, 0.5], "radius": 0.5},
        ],
        "bodies": [{"position": [7, 0.5], "shapes": [{"box": [1, 1]}]}],
        "walls": [{"from": [0, 5], "to": [2, 5]}],
        "springs": [{"a": 0, "b": 1, "stiffness": 5}],
        "rods": [{"a": 1, "b": 2}],
        "joints": [{"type": "rope", "a": {"body": 0}, "to": [7, 5]}],
        "emitters": [{"position": [1, 8], "rate": 1, "ball": {"radius": 0.1}}],
        "regions": [{"magnetic": 1}],
    })
}

fn saved(world: &World) -> Value {
    serde_json::from_str(&world.save()).unwrap()
}

#[test]
fn a_save_keeps_the_data_and_the_looks_of_every_part_and_they_change_no_bit_of_the_run() {
    let (mut scene, data) = (one_of_each(), json!({"kind": "é<b>", "list": [1, null, 0.1], "none": null}));
    let looks = json!({"text": "7", "emoji": "🍒", "order": -2.5});
    for (index, list) in PARTS.into_iter().enumerate() {
        let part = scene[list][0].as_object_mut().unwrap();
        part.insert("data".into(), data.clone());
        if index < 6 {
            part.extend([("color".into(), json!("hsl(20 80% 60% / 0.5)")), ("hidden".into(), json!(true))]);
        }
        if index < 2 {
            part.extend(looks.as_object().unwrap().clone());
        }
    }
    let (plain, dressed) = (after(30, one_of_each()), after(30, scene.clone()));
    let (mut plain, mut save) = (saved(&plain), saved(&World::load(&dressed.save()).unwrap()));
    for list in PARTS {
        for key in ["data", "color", "hidden", "text", "emoji", "order"] {
            assert_eq!(
                save[list][0].as_object_mut().unwrap().remove(key).as_ref(),
                scene[list][0].get(key),
                "{list} {key}"
            );
            plain[list][0].as_object_mut().unwrap().remove(key);
        }
    }
    assert!(plain["solver"].is_string());
    assert_eq!(save, plain);
}

#[test]
fn a_change_of_looks_alone_changes_no_bit_of_the_run() {
    let mut plain = after(20, one_of_each());
    let mut restyled = plain.clone();
    let text = Some("hit".into());
    restyled.apply(Edit::SetBall(0, with!(ball(&plain, 0), text = text.clone()))).unwrap();
    restyled.apply(Edit::SetBody(0, with!(plain.body(0).unwrap(), text))).unwrap();
    assert_eq!(restyled.body(0).unwrap().text.as_deref(), Some("hit"));
    assert_eq!(ball(&restyled, 0).text.as_deref(), Some("hit"));
    [&mut plain, &mut restyled].into_iter().for_each(|world| run(world, 5));
    assert_eq!(restyled.save().replace(r#","text":"hit""#, ""), plain.save());
}

#[test]
fn a_recipe_hands_its_looks_and_data_to_its_balls_and_its_bodies() {
    let recipe = json!({"radius": 0.1, "image": "coin.png", "data": "coin", "colors": ["var(--gold)"]});
    let mut boxes = recipe.clone();
    boxes["shapes"] = json!([{"box": [1, 1]}]);
    let emitters =
        json!([{"position": [0, 0], "rate": 1, "ball": recipe}, {"position": [5, 0], "rate": 1, "ball": boxes}]);
    let save = saved(&after(1, json!({"emitters": emitters})));
    for made in [&save["balls"][0], &save["bodies"][0]] {
        assert_eq!([&made["image"], &made["data"], &made["color"]], ["coin.png", "coin", "var(--gold)"]);
    }
}

#[test]
fn a_colour_is_plain_if_it_can_be_and_otherwise_keeps_its_text() {
    let read = |text: &str| Paint::try_from(text.to_owned()).unwrap();
    for text in ["#ff0000", "#F00", "red", " Red "] {
        assert_eq!(read(text).plain(), Some(Color([255, 0, 0])));
    }
    assert_eq!(read("rebeccapurple").plain(), Some(Color([0x66, 0x33, 0x99])));
    for text in ["#ff000080", "transparent", "currentColor", "oklch(70% 0.1 200)", "var(--Brand, rgb(1 2 3))"] {
        assert_eq!(read(text).css(), Some(text));
    }
}

#[test]
fn a_start_replaces_data_whole() {
    let scene = json!({
        "version": 1, "balls": [{"position": [0, 0], "radius": 1, "data": [1, 2]}],
        "starts": [{"name": "other", "patch": {"balls": {"0": {"data": {"level": null}}}}}],
    });
    let scene = carom::engine::Scene::parse(&scene.to_string()).unwrap().start("other").unwrap();
    assert_eq!(scene.balls[0].data.as_deref(), Some(&json!({"level": null})));
}

#[test]
fn looks_and_data_past_a_limit_are_refused_by_their_place() {
    let deep = (0..65).fold(json!(1), |inner, _| json!([inner]));
    let with = |keys: Value| {
        let mut scene = json!({"balls": [{"position": [0, 0], "radius": 1}]});
        scene["balls"][0].as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        scene
    };
    let grid = json!({"from": [0, 0], "columns": 1000, "rows": 1000, "spacing": 3});
    for (scene, place) in [
        (with(json!({"data": deep})), "balls[0].data"),
        (with(json!({"text": "x".repeat(1001)})), "balls[0].text"),
        (with(json!({"image": "a.png", "emoji": "🍒"})), "balls[0].emoji"),
        (json!({"walls": [{"from": [0, 0], "to": [1, 0], "data": deep}]}), "walls[0].data"),
        (json!({"fills": [{"grid": grid, "ball": {"radius": 1, "data": "x".repeat(600)}}]}), "fills[0].ball"),
        (
            json!({"fills": [{"grid": grid, "ball": {"radius": 1, "colors": ["#0008"], "blend": true}}]}),
            "fills[0].ball.blend",
        ),
    ] {
        assert_eq!(try_start(scene).unwrap_err().place(), place);
    }
    start(with(json!({"text": "x".repeat(1000)})));
}
