use std::f64::consts::{FRAC_PI_2, FRAC_PI_6};

use glam::{DVec2, dvec2};
use serde_json::json;

use super::{Kind, assert_near, assert_unstrained, car, draw, stroke, take};
use crate::{
    editor::inspector::properties,
    kit::{BOX, saved, stage, steps},
    model::{SceneError, Thing},
    part::Kind::{Body, Joint, Wall},
    stage::state::Stage,
    world::World,
};

fn place(world: &World, id: u32) -> DVec2 {
    world.body(id).unwrap().position
}

fn retype(stage: &mut Stage, changes: serde_json::Value) -> Result<World, SceneError> {
    stage.editor.retype_selection(changes.as_object().unwrap()).map(|()| stage.editor.session.world().clone())
}

/// A plank from (2, 3) to (4, 3), hinged to the world at (2.2, 3), and selected.
fn lever() -> Stage {
    let mut stage = stage(BOX);
    draw(&mut stage, Kind::Plank, &[[2.0, 3.0], [4.0, 3.0]]);
    draw(&mut stage, Kind::Hinge, &[[2.2, 3.0]]);
    draw(&mut stage, Kind::Select, &[[3.4, 3.0]]);
    stage
}

#[test]
fn clicks_select_a_part_then_its_machine_and_shift_adds_and_takes_away() {
    let mut stage = car();
    take(&mut stage, Kind::Select);
    let mut click = |point: [f64; 2], adding| {
        stage.editor.held.adding = adding;
        stroke(&mut stage, &[point]);
        stage.editor.selected()
    };
    assert_eq!(click([1.8, 0.6], false), [Body.with(0)]);
    assert_eq!(click([1.8, 0.6], false), [0, 1, 2].map(|id| Body.with(id)));
    assert_eq!(click([1.4, 0.12], true), [Body.with(0), Body.with(2)]);
    assert_eq!(click([1.4, 0.3], true), [Body.with(0), Body.with(2), Joint.with(0)]);
    assert_eq!(click([6.0, 5.0], false), []);
    stroke(&mut stage, &[[3.5, 1.5], [2.3, 0.1]]);
    assert_eq!(stage.editor.selected(), [Body.with(2), Joint.with(1)]);
}

#[test]
fn a_chassis_takes_its_wheels_along_and_a_wheel_takes_its_hinge_along_the_chassis() {
    let mut stage = car();
    let before = saved(&stage);
    let world = draw(&mut stage, Kind::Select, &[[2.0, 0.6], [3.0, 2.0], [4.0, 2.6]]);
    assert_near(place(&world, 1), [3.4, 2.3]);
    let world = stroke(&mut stage, &[[3.4, 2.1], [3.2, 2.1]]);
    assert_near(place(&world, 0), [4.0, 2.55]);
    assert_near(world.joint_ends(0).unwrap()[1], [3.2, 2.3]);
    assert_unstrained(&stage);
    (0..2).for_each(|_| stage.undo());
    assert_eq!(saved(&stage), before);
}

#[test]
fn a_hinge_to_the_world_moves_and_stretches_with_its_body_which_turns_about_it() {
    let mut stage = lever();
    assert_near(stroke(&mut stage, &[[3.4, 3.0], [4.4, 4.0]]).joint_ends(0).unwrap()[1], [3.2, 4.0]);
    // The handle on its right side.
    let world = stroke(&mut stage, &[[5.07, 4.0], [7.07, 4.3]]);
    assert_near(world.body(0).unwrap().shapes[0].rectangle.unwrap(), [4.0, 0.15]);
    assert_near(world.joint_ends(0).unwrap()[1], [3.4, 4.0]);
    // The handle that turns it, a little short of a right angle.
    let world = stroke(&mut stage, &[[5.0, 4.5], [2.93, 5.6]]);
    assert_eq!(world.body(0).unwrap().angle, FRAC_PI_2);
    assert_near(place(&world, 0), [3.4, 5.6]);
    assert_unstrained(&stage);
}

#[test]
fn a_wider_chassis_spreads_its_wheels_and_a_machine_grows_whole_at_the_same_density() {
    let mut stage = car();
    draw(&mut stage, Kind::Select, &[[2.0, 0.6]]);
    let world = retype(&mut stage, json!({"width": 3})).unwrap();
    assert_near(dvec2(place(&world, 2).x, world.body(2).unwrap().shapes[0].circle.unwrap()), [2.9, 0.3]);
    stroke(&mut stage, &[[1.8, 0.6]]);
    let world = stroke(&mut stage, &[[3.57, 0.87], [6.57, 1.67]]);
    assert_near(place(&world, 2), [5.3, 0.6]);
    assert_near(
        dvec2(world.mass_of(Thing::Body(0)).unwrap().0, world.body(2).unwrap().shapes[0].circle.unwrap()),
        [6.0, 0.6],
    );
    assert_unstrained(&stage);
}

#[test]
fn a_machine_that_is_moved_in_play_waits_for_the_release_and_then_starts_there() {
    let mut stage = car();
    stage.hold_key("ArrowRight", true);
    steps(&mut stage, 30);
    stage.set_playing(true);
    let from = place(&stage.editor.session.world(), 0) + dvec2(0.0, 0.1);
    let world = draw(&mut stage, Kind::Select, &[from.into(), (from + dvec2(1.0, 2.0)).into()]);
    assert!(stage.editor.playing && from.x > 2.2);
    assert_eq!(stage.editor.session.start().poses().collect::<Vec<_>>(), world.poses().collect::<Vec<_>>());
    assert_unstrained(&stage);
}

#[test]
fn a_moved_bob_lengthens_its_rod_and_a_moved_peg_takes_its_rope_along() {
    let mut stage = stage(BOX);
    draw(&mut stage, Kind::Rod, &[[1.0, 5.0], [1.0, 4.0]]);
    assert_eq!(draw(&mut stage, Kind::Select, &[[1.0, 4.0], [1.0, 2.0]]).rods().next().unwrap().length, Some(3.0));
    draw(&mut stage, Kind::Pin, &[[5.0, 3.0]]);
    draw(&mut stage, Kind::Rope, &[[3.5, 1.0], [5.0, 3.5], [6.5, 1.0]]);
    let rope = draw(&mut stage, Kind::Select, &[[5.0, 3.0], [5.0, 4.6]]).joint(0).unwrap();
    assert_near(rope.over[0], [5.0, 4.6]);
    assert!((rope.length.unwrap() - 7.8).abs() < 1e-9);
}

#[test]
fn a_walls_end_snaps_to_another_and_to_a_round_slope_and_a_second_click_selects_the_chain() {
    let mut stage = stage(BOX);
    draw(&mut stage, Kind::Wall, &[[1.0, 1.0], [2.0, 3.0]]);
    draw(&mut stage, Kind::Wall, &[[4.0, 2.0], [7.0, 4.0]]);
    draw(&mut stage, Kind::Select, &[[1.5, 2.0]]);
    assert_eq!(stroke(&mut stage, &[[2.0, 3.0], [3.0, 1.08]]).walls[0].to.y, 1.0);
    assert_eq!(stroke(&mut stage, &[[3.0, 1.0], [3.96, 2.03]]).walls[0].to, dvec2(4.0, 2.0));
    stroke(&mut stage, &[[2.5, 1.5]]);
    assert_eq!(stage.editor.selected(), [Wall.with(0), Wall.with(1)]);
}

#[test]
fn a_copy_has_joints_of_its_own_and_fits_another_work() {
    let mut stage = car();
    take(&mut stage, Kind::Select);
    stage.editor.select(stage.editor.selectable(None));
    stage.editor.duplicate();
    let world = stage.editor.session.start();
    assert_near(place(&world, 3), [4.16, 0.55]);
    assert_eq!((world.joint(3).unwrap().a, world.joint(3).unwrap().b), (Thing::Body(5), Some(Thing::Body(3))));
    assert_eq!(stage.editor.selected(), [3, 4, 5].map(|id| Body.with(id)));

    stage.paste(&lever().editor.copy().unwrap());
    assert_near(stage.editor.session.world().joint_ends(4).unwrap()[1], [3.2, 3.0]);
    assert_unstrained(&stage);
    stage.remove_chosen();
    assert_eq!((stage.editor.session.start().bodies.len(), stage.editor.refusal.take()), (6, None));
}

#[test]
fn a_paste_that_is_wrong_says_why_and_adds_nothing() {
    let mut stage = lever();
    let (text, before) = (stage.editor.copy().unwrap(), saved(&stage));
    for (old, new, reason) in [
        (r#"{"body":0}"#, r#"{"body":7}"#, "not copied"),
        ("[2.0,0.15]", "[2.0,-1]", "box"),
        (r#"Parts":1"#, r#"Parts":2"#, "newer"),
    ] {
        stage.paste(&text.replace(old, new));
        assert!(stage.editor.refusal.take().unwrap().to_string().contains(reason));
        assert_eq!(saved(&stage), before);
    }
}

#[test]
fn the_keyboard_selects_moves_turns_and_resizes() {
    let mut stage = lever();
    stage.editor.select([]);
    stage.choose_next(true);
    stage.nudge(DVec2::X);
    stage.transform(2.0, 0.0);
    stage.transform(0.0, 1.0);
    let world = stage.editor.session.start();
    assert_near(world.joint_ends(0).unwrap()[0], [2.28, 3.0]);
    assert_near(
        dvec2(world.body(0).unwrap().angle, world.body(0).unwrap().shapes[0].rectangle.unwrap().x),
        [FRAC_PI_6, 2.2],
    );
    stage.choose_next(true);
    assert_eq!(stage.editor.selected(), [Joint.with(0)]);
}

#[test]
fn typed_values_hold_exactly_and_a_wrong_one_changes_nothing() {
    let mut stage = lever();
    let world = retype(&mut stage, json!({"position": [5.0, 1.1]})).unwrap();
    assert_eq!(place(&world, 0), dvec2(5.0, 1.1));
    assert_near(world.joint_ends(0).unwrap()[1], [4.2, 1.1]);
    assert_eq!(retype(&mut stage, json!({"angle": 0.3})).unwrap().body(0).unwrap().angle, 0.3);
    assert_eq!(
        retype(&mut stage, json!({"height": 0.7})).unwrap().body(0).unwrap().shapes[0].rectangle,
        Some(dvec2(2.0, 0.7))
    );
    assert_unstrained(&stage);
    retype(&mut stage, json!({"pinned": true})).unwrap();
    let body = retype(&mut stage, json!({"shaken": true})).unwrap().body(0).unwrap();
    assert!(body.shake.is_some() && !body.pinned);
    let before = saved(&stage);
    for wrong in [json!({"width": 0}), json!({"mass": -1}), json!({"restitution": 2})] {
        assert!(retype(&mut stage, wrong).is_err() && saved(&stage) == before);
    }
}

#[test]
fn a_joint_takes_a_motor_and_limits_which_bring_its_body_within_them() {
    let mut stage = lever();
    stage.editor.select([Joint.with(0)]);
    retype(&mut stage, json!({"powered": true})).unwrap();
    retype(&mut stage, json!({"motor": {"speed": 5, "keys": "left"}})).unwrap();
    let world = retype(&mut stage, json!({"limits": [0.5, 1.0]})).unwrap();
    let shown = properties(Joint.with(0), &world).unwrap();
    assert_eq!((&shown["motor"]["keys"], &shown["limited"]), (&json!("left"), &json!(true)));
    assert!((0.5 - 1e-6..=1.0).contains(&world.body(0).unwrap().angle));
    assert_unstrained(&stage);
}

#[test]
fn many_parts_take_one_colour_or_friction_as_one_step_and_a_crowd_moves_at_the_release() {
    let fill = r#""fills": [{"scatter": {"min": [1, 1], "max": [3, 3], "count": 150}, "ball": {"radius": 0.02}}]"#;
    let mut stage = stage(&format!(r#"{BOX}, {fill}, "walls": [{{"from": [1, 0.9], "to": [3, 0.9]}}]"#));
    let before = draw(&mut stage, Kind::Select, &[[0.5, 0.5], [3.5, 3.5]]);
    assert_eq!(stage.editor.selected().len(), 151);
    retype(&mut stage, json!({"color": "#010203"})).unwrap();
    let world = retype(&mut stage, json!({"friction": 0.25})).unwrap();
    assert!(
        world.balls().all(|ball| ball.friction == 0.25 && ball.color == Some(crate::model::Color([1, 2, 3]).into()))
    );
    assert_eq!(world.walls[0].friction, Some(0.25));
    let world = stroke(&mut stage, &[[2.5, 0.9], [4.0, 1.0], [5.5, 1.9]]);
    assert_near(world.ball(7).unwrap().position - before.ball(7).unwrap().position, [3.0, 1.0]);
    (0..3).for_each(|_| stage.undo());
    assert_eq!(saved(&stage), before.save());
}
