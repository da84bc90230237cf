use carom::engine::Scene;

use super::*;

const KEYS: [&str; 5] = ["bump", "oneWay", "gravityScale", "\"spin\"", "breaksAt"];

/// Every key at once, in a crowd of balls and bodies.
fn fairground(seed: u32) -> Value {
    let odd = json!({"radius": 0.2, "speed": 4, "bump": 1, "gravityScale": -0.2, "air": {"spin": 0.01}});
    let cloth = json!({
        "grid": {"from": [1, 7], "columns": 4, "rows": 4, "spacing": 0.3},
        "ball": {"radius": 0.1, "mass": 0.1},
        "links": if seed.is_multiple_of(2) { json!({"breaksAt": 9}) } else { json!({"stiffness": 300, "breaksAt": 9}) },
    });
    json!({
        "seed": seed, "gravity": [0, -G], "drag": {"spin": 0.3}, "bounds": {"min": [0, 0], "max": [8, 9]},
        "walls": [{"from": [0, 3], "to": [5, 2], "oneWay": true}, {"from": [4, 0.1], "to": [8, 0.5], "bump": 7}],
        "bodies": [block([6.0, 4.0], [2.0, 0.2], json!({}))],
        "joints": [{"type": "weld", "a": {"body": 0}, "breaksAt": 40}],
        "fills": [cloth, {"scatter": {"min": [0, 0.6], "max": [8, 6], "count": 40}, "ball": {"radius": 0.15}}],
        "emitters": [
            {"position": [2, 1], "rate": 2, "ball": odd},
            {"position": [6, 2], "rate": 2, "ball": merged(odd.clone(), json!({"shapes": [{"box": [2, 1]}]}))},
        ],
    })
}

#[test]
fn a_save_goes_on_bit_for_bit_with_every_key() {
    for seed in 0..4 {
        let mut world = start(fairground(seed));
        let rods = world.rods().len() + world.springs().len();
        for _ in 0..12 {
            let mut loaded = World::load(&world.save()).unwrap();
            run(&mut world, 17);
            run(&mut loaded, 17);
            assert!(loaded.save() == world.save(), "seed {seed}, at {}", world.time());
        }
        assert!(world.rods().len() + world.springs().len() < rods);
        let (ball, body) = (world.balls().last().unwrap(), world.bodies().last().unwrap());
        assert_eq!(
            [(ball.bump, ball.gravity_scale, ball.air.spin), (body.bump, body.gravity_scale, body.air.spin)],
            [(1.0, -0.2, 0.01); 2]
        );
    }
}

#[test]
fn keys_at_their_defaults_are_not_written() {
    let usual = json!({"bump": 0, "gravityScale": 1, "air": {"linear": 1, "spin": 0}});
    let scene = json!({"drag": {"linear": 1, "spin": 0}, "walls": [{"from": [0, 0], "to": [1, 0], "bump": 0, "oneWay": false}]});
    let text = start(BOTH.into_iter().fold(scene, |scene, kind| with(kind, [0.0, 5.0], usual.clone(), scene))).save();
    assert!(KEYS.iter().all(|key| !text.contains(key)), "{text}");
}

#[test]
fn a_wrong_value_is_refused_by_its_place() {
    for (pointer, place) in [
        ("/drag/spin", "drag.spin"),
        ("/walls/1/bump", "walls[1].bump"),
        ("/joints/0/breaksAt", "joints[0].breaksAt"),
        ("/fills/0/links/breaksAt", "fills[0].links.breaksAt"),
        ("/emitters/0/ball/bump", "emitters[0].ball.bump"),
        ("/emitters/1/ball/air/spin", "emitters[1].ball.air.spin"),
    ] {
        let mut scene = fairground(0);
        *scene.pointer_mut(pointer).unwrap() = json!(-1);
        assert_eq!(try_start(scene).unwrap_err().to_string(), format!("{place}: must be 0 or more, not -1"));
    }
    let gear = json!([{"type": "gear", "a": {"body": 0}, "ratio": 1, "breaksAt": 1}]);
    assert_eq!(try_start(merged(fairground(0), json!({"joints": gear}))).unwrap_err().place(), "joints[0].breaksAt");
}

#[test]
fn the_first_releases_types_refuse_drag_on_spin() {
    let text = r#"{"version": 1, "drag": {"linear": 1, "spin": 2}}"#;
    assert_eq!(Scene::parse(text).unwrap().drag.spin, 2.0);
    assert_eq!(carom::Scene::parse(text).unwrap_err().place(), "drag.spin");
}
