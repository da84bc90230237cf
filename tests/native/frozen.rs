//! Where the types of the first release meet what came later. tests/released.rs holds them to their old shapes.

use carom::engine;
use serde_json::{Value, json};

use crate::kit::*;

fn block() -> Value {
    json!({"position": [0, 5], "shapes": [{"box": [1, 1]}]})
}

#[test]
fn what_the_old_types_cannot_hold_is_refused_by_name() {
    let balls = json!([{"position": [0, 0], "radius": 1}]);
    let recipe = json!({"radius": 1, "shapes": [{"circle": 1}]});
    let plain = json!({"position": [0, 0], "rate": 1, "ball": {"radius": 1}});
    for (keys, place) in [
        (json!({"bodies": [block()]}), "bodies"),
        (json!({"balls": balls, "joints": [{"type": "hinge", "a": {"ball": 0}}]}), "joints"),
        (json!({"emitters": [plain, merged(plain.clone(), json!({"ball": recipe}))]}), "emitters[1].ball.shapes"),
        (json!({"fills": [{"ring": {"radius": 9, "count": 2}, "ball": recipe}]}), "fills[0].ball.shapes"),
    ] {
        let scene = merged(json!({"version": 1}), keys);
        let error = carom::Scene::parse(&scene.to_string()).unwrap_err();
        assert_eq!(error.place(), place);
        assert!(error.problem().contains("carom::engine"), "{error}");
        assert_eq!(serde_json::from_value::<carom::Scene>(scene).unwrap_err().to_string(), error.to_string());
    }
    assert!(serde_json::from_value::<carom::scene::Recipe>(recipe).is_err());

    let scene = json!({"version": 1, "starts": [{"name": "block", "patch": {"bodies": [block()]}}]});
    assert_eq!(carom::Scene::parse(&scene.to_string()).unwrap().start("block").unwrap_err().place(), "bodies");
}

#[test]
fn the_old_types_read_a_save_that_holds_only_balls() {
    let mut world = start(merged(on_floor(json!([{"position": [3, 1], "radius": 1}])), json!({"bodies": [block()]})));
    world.apply(engine::Edit::RemoveBody(0)).unwrap();
    run(&mut world, 5);
    let old = carom::World::new(carom::Scene::parse(&world.save()).unwrap()).unwrap();
    assert_eq!((old.time(), old.ball(0).unwrap().position), (world.time(), ball(&world, 0).position));
}

#[test]
fn an_old_world_runs_as_the_engine_does_and_can_become_one() {
    let fill = json!({"scatter": {"min": [-2, 0], "max": [2, 4], "count": 30}, "ball": {"radius": 0.2, "speed": 3}});
    let scene = merged(on_floor(json!([])), json!({"version": 1, "fills": [fill]}));
    let mut old = carom::World::new(carom::Scene::parse(&scene.to_string()).unwrap()).unwrap();
    (0..60).for_each(|_| old.step());
    let mut world = engine::World::from(old);
    run(&mut world, 60);
    assert_eq!(world.save(), after(120, scene).save());
}
