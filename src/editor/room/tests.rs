use glam::{DVec2, dvec2};

use super::following_box;
use crate::{
    kit::{SCREEN, act, mouse, rewind, saved, stage, steps, wall},
    model::Ball,
    render::camera::Rect,
    stage::state::Stage,
    world::Edit,
};

const PIT: &str = r#""bounds": {"min": [0, 0], "max": [8, 6], "edges": "remove"},
    "view": {"boundsFollowWindow": true}, "balls": [{"position": [7, 3], "radius": 0.1}]"#;
const UPRIGHT: DVec2 = dvec2(300.0, 900.0);
const BESIDE_A_PANEL: DVec2 = dvec2(400.0, 600.0);

fn turn(stage: &mut Stage, room: DVec2) {
    stage.editor.resize(room, room);
}

fn corners(stage: &Stage) -> [[f64; 2]; 2] {
    let Rect { min, max } = following_box(&stage.editor.session.world()).unwrap();
    [min, max].map(|corner| ((corner * 1e9).round() / 1e9).to_array())
}

#[test]
fn around_loose_balls_the_box_keeps_its_area_and_every_ball() {
    let mut stage = stage(PIT);
    turn(&mut stage, UPRIGHT);
    stage.editor.step();
    assert_eq!(corners(&stage), [[0.0, 0.0], [4.0, 12.0]]);
    assert_eq!(stage.editor.session.world().balls.position, [dvec2(3.5, 6.0)]);
    assert_eq!(stage.editor.camera().project(dvec2(4.0, 0.0)), UPRIGHT);
}

#[test]
fn around_something_built_the_box_only_grows_and_shrinks_back() {
    let mut stage = stage(PIT);
    act(&mut stage, wall([1.0, 3.0], [5.0, 1.0]));
    let before = saved(&stage);
    for (room, expected) in [(UPRIGHT, [[0.0, 0.0], [8.0, 24.0]]), (dvec2(900.0, 300.0), [[-5.0, 0.0], [13.0, 6.0]])] {
        turn(&mut stage, room);
        assert_eq!(corners(&stage), expected);
    }
    turn(&mut stage, SCREEN);
    assert_eq!(saved(&stage), before);
}

#[test]
fn a_ball_that_a_shrinking_box_would_leave_outside_is_brought_in() {
    let mut stage = stage(PIT);
    act(&mut stage, wall([1.0, 3.0], [5.0, 1.0]));
    turn(&mut stage, UPRIGHT);
    stage.set_playing(true);
    act(&mut stage, Edit::AddBall(Ball::new(dvec2(2.0, 20.0), 0.1)));
    turn(&mut stage, SCREEN);
    assert_eq!(stage.editor.session.world().balls.position, [dvec2(7.0, 3.0), dvec2(2.0, 5.0)]);
}

#[test]
fn weather_goes_on_spanning_the_box_and_a_spout_stays() {
    let emitter = |place| format!(r#"{{{place}, "rate": 0, "ball": {{"radius": 0.1}}}}"#);
    let mut stage = stage(&format!(
        r#"{PIT}, "walls": [{{"from": [1, 1], "to": [2, 2]}}], "emitters": [{}, {}]"#,
        emitter(r#""position": [0, 6], "to": [8, 6]"#),
        emitter(r#""position": [1, 4], "to": [2, 5]"#),
    ));
    turn(&mut stage, dvec2(900.0, 300.0));
    let lines: Vec<_> = stage.editor.session.world().emitters().map(|each| [each.position, each.to.unwrap()]).collect();
    assert_eq!(lines, [[dvec2(-5.0, 6.0), dvec2(13.0, 6.0)], [dvec2(1.0, 4.0), dvec2(2.0, 5.0)]]);
}

#[test]
fn beside_a_panel_the_world_is_the_same_and_fills_the_screen_with_what_was_built_in_view() {
    let mut stage = stage(PIT);
    let before = saved(&stage);
    stage.editor.resize(BESIDE_A_PANEL, SCREEN);
    let seen = stage.editor.camera().seen();
    assert_eq!((saved(&stage), seen.size(), seen.min.y), (before, dvec2(4.0, 6.0), 0.0));
    assert!(seen.contains(dvec2(7.1, 3.0)) && seen.max.x <= 8.0);
}

#[test]
fn a_click_above_the_box_makes_room_and_moves_neither_the_camera_nor_the_ball() {
    let mut stage = stage(PIT);
    act(&mut stage, wall([0.0, 3.0], [8.0, 1.0]));
    stage.editor.resize(BESIDE_A_PANEL, SCREEN);
    let camera = stage.editor.camera();
    stage.press(mouse(200.0, 50.0, 0.0), false);
    stage.release(mouse(200.0, 50.0, 0.1));
    for _ in 0..2 {
        stage.editor.step();
        stage.compose();
        assert_eq!(stage.editor.session.world().ball(1).unwrap().position, dvec2(4.0, 11.0));
        assert_eq!((corners(&stage), stage.editor.camera()), ([[-4.0, 0.0], [12.0, 12.0]], camera));
        stage.reset();
    }
}

#[test]
fn a_wall_that_overshoots_the_screen_or_the_floor_leaves_the_box_alone() {
    let mut stage = stage(PIT);
    act(&mut stage, wall([4.0, 3.0], [9.0, 7.0]));
    stage.editor.framing.zoom(0.5, SCREEN / 2.0);
    act(&mut stage, wall([4.0, 3.0], [5.0, -1.0]));
    assert_eq!(corners(&stage), [[0.0, 0.0], [8.0, 6.0]]);
}

#[test]
fn a_box_from_before_a_turn_is_shown_whole_and_fits_again_when_it_plays_on() {
    let mut stage = stage(PIT);
    steps(&mut stage, 30);
    turn(&mut stage, UPRIGHT);
    steps(&mut stage, 30);
    rewind(&mut stage, 0.25);
    assert_eq!(corners(&stage), [[0.0, 0.0], [8.0, 6.0]]);
    assert_eq!(stage.editor.camera().project(dvec2(8.0, 0.0)), UPRIGHT);
    steps(&mut stage, 1);
    stage.compose();
    assert_eq!(corners(&stage), [[0.0, 0.0], [4.0, 12.0]]);
    assert_eq!(stage.editor.camera().project(dvec2(4.0, 0.0)), UPRIGHT);
}
