use std::f64::consts::{FRAC_PI_2, FRAC_PI_6};

use glam::{DVec2, dvec2};
use serde_json::{Value, json};

use super::{DROP, assert_near, gas, order};
use crate::{
    geometry::heading,
    kit::{mouse, saved, stage, wall},
    lab::{gas::temperature, orders::Orders},
    model::{SceneError, Thing},
    part::{Kind, PartId},
    stage::state::Stage,
};

fn type_into(stage: &mut Stage, part: PartId, changes: Value) -> Result<(), SceneError> {
    stage.retype(part, changes.as_object().unwrap(), true)
}

fn centre(stage: &Stage, thing: Thing) -> DVec2 {
    stage.editor.session.world().center_of(thing).unwrap()
}

#[test]
fn a_speed_and_a_direction_make_a_velocity() {
    let (mut stage, ball) = (stage(DROP), Kind::Ball.with(0));
    assert!(type_into(&mut stage, ball, json!({"direction": 1})).is_err());
    assert!(type_into(&mut stage, ball, json!({"speed": -1})).is_err());
    for changes in [json!({"speed": 2}), json!({"direction": FRAC_PI_2}), json!({"speed": 5})] {
        type_into(&mut stage, ball, changes).unwrap();
    }
    assert_eq!(stage.editor.session.world().ball(0).unwrap().velocity, dvec2(0.0, 5.0));
}

#[test]
fn a_length_and_an_angle_place_a_bob_on_any_kind_of_link() {
    let bob = r#""position": [0, -1], "mass": 1"#;
    let peg = r#"{"position": [0, 0], "radius": 0.1, "pinned": true}"#;
    let rod = format!(r#""balls": [{{{bob}, "radius": 0.1}}, {peg}], "rods": [{{"a": 0, "b": 1}}]"#);
    let joint = |kind| {
        let joints = format!(r#""joints": [{{"type": "{kind}", "a": {{"body": 0}}, "to": [0, 0]}}]"#);
        format!(r#""bodies": [{{{bob}, "shapes": [{{"box": [0.2, 0.2]}}]}}], {joints}"#)
    };
    for (keys, link, bob) in [
        (rod, Kind::Rod, Thing::Ball(0)),
        (joint("rod"), Kind::Joint, Thing::Body(0)),
        (joint("rope"), Kind::Joint, Thing::Body(0)),
    ] {
        let mut stage = stage(&keys);
        type_into(&mut stage, link.with(0), json!({"swing": FRAC_PI_6})).unwrap();
        type_into(&mut stage, link.with(0), json!({"length": 0.5})).unwrap();
        assert_near(centre(&stage, bob).distance(0.5 * heading(FRAC_PI_6 - FRAC_PI_2)), 0.0, 1e-6);
    }
}

#[test]
fn a_ramp_that_is_tilted_carries_only_what_rests_on_it() {
    let things = r#""balls": [{"position": [1, 0.2], "radius": 0.2}, {"position": [2, 3], "radius": 0.2}],
        "bodies": [{"position": [3, 0.25], "shapes": [{"box": [1, 0.5]}]}"#;
    let plank = r#"{"position": [0, 0], "shapes": [{"box": [8, 0.2], "at": [0, -0.1]}], "pinned": true}"#;
    let on_wall = format!(r#"{things}], "walls": [{{"from": [0, 0], "to": [4, 0]}}]"#);
    for (keys, ramp) in [(on_wall, Kind::Wall.with(0)), (format!("{things}, {plank}]"), Kind::Body.with(1))] {
        let mut stage = stage(&keys);
        type_into(&mut stage, ramp, json!({"angle": 0.4})).unwrap();
        assert_near(centre(&stage, Thing::Ball(0)).distance(heading(0.4).rotate(dvec2(1.0, 0.2))), 0.0, 1e-12);
        assert_near(stage.editor.session.world().body(0).unwrap().angle, 0.4, 1e-12);
        assert_eq!(centre(&stage, Thing::Ball(1)), dvec2(2.0, 3.0));
    }
}

#[test]
fn a_typed_temperature_is_the_start_of_the_gas() {
    let mut stage = stage(&gas(30, r#""mass": [1, 3]"#));
    type_into(&mut stage, Kind::World.with(0), json!({"temperature": 7})).unwrap();
    stage.reset();
    assert_near(temperature(&stage.editor.session.world()), 7.0, 1e-12);
}

#[test]
fn a_lock_refuses_the_tools_and_takes_what_the_lab_types() {
    let mut stage = stage(DROP);
    order(&mut stage, Orders { locked: true, ..Orders::default() });
    type_into(&mut stage, Kind::Ball.with(0), json!({"mass": 9})).unwrap();
    let before = saved(&stage);
    stage.press(mouse(100.0, 100.0, 0.0), false);
    stage.release(mouse(100.0, 100.0, 0.1));
    assert_eq!(stage.editor.edit(wall([0.0, 0.0], [1.0, 1.0])), None);
    assert!(stage.editor.refusal.is_some() && before.contains("\"mass\":9") && saved(&stage) == before);
}
