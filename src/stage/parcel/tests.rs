use glam::{DVec2, dvec2};

use super::packing::Packing;
use crate::{
    kit::{BOX, act, rewind, saved, stage, steps, wall, world},
    lab::quantity::Quantity,
    model::{Ball, Rod, Scene, Settings},
    stage::state::Stage,
    world::{Edit, World},
};

const DROP: &str = r#""gravity": [0, -10], "bounds": {"min": [0, 0], "max": [8, 6]}, "view": {"trails": true},
    "balls": [{"position": [2, 2], "radius": 0.25}]"#;

fn reopened(parcel: &str) -> Stage {
    let mut stage = stage(BOX);
    stage.unpack(parcel).unwrap();
    stage
}

fn packed(stage: &mut Stage) -> String {
    Packing::of(&mut stage.editor).collect()
}

#[test]
fn a_parcel_gives_back_the_work_the_moment_the_picture_and_the_measurements() {
    let mut first = stage(DROP);
    steps(&mut first, 60);
    act(&mut first, wall([5.0, 1.0], [7.0, 2.0]));
    first.editor.framing.zoom(2.0, DVec2::ZERO);
    (first.editor.playing, first.editor.speed) = (true, 0.5);
    let mut second = reopened(&packed(&mut first));
    let [before, after] = [&mut first, &mut second].map(|stage| {
        let (marks, editor) = (stage.compose().under.clone(), &stage.editor);
        let lab = &editor.session.lab;
        let measured = (
            lab.recording.column(Some(crate::part::Kind::Ball.with(0)), Quantity::Lost),
            format!("{:?}", lab.impacts.entries()),
        );
        (saved(stage), editor.session.start().save(), editor.playing, editor.speed, marks, measured)
    });
    assert!(before.5.1.contains("bottom"));
    assert_eq!(before, after);
}

#[test]
fn a_stored_pile_goes_on_bit_for_bit_from_its_moment_and_from_its_start() {
    let mut first = stage(&format!(
        r#"{BOX}, "gravity": [0, -10],
        "fills": [{{"scatter": {{"min": [0, 0], "max": [8, 3], "count": 80}}, "ball": {{"radius": 0.2}}}}]"#
    ));
    steps(&mut first, 120);
    first.start_here();
    steps(&mut first, 20);
    let mut second = reopened(&packed(&mut first));
    let [before, after] = [&mut first, &mut second].map(|stage| {
        steps(stage, 30);
        let played_on = saved(stage);
        stage.reset();
        steps(stage, 50);
        assert_eq!(saved(stage), played_on);
        played_on
    });
    assert_eq!(before, after);
}

#[test]
fn a_rewound_moment_is_stored_with_what_was_built_since_and_without_its_future() {
    let mut stage = stage(DROP);
    steps(&mut stage, 60);
    act(&mut stage, wall([5.0, 1.0], [7.0, 2.0]));
    rewind(&mut stage, 0.5);
    let session = reopened(&packed(&mut stage)).editor.session;
    assert_eq!((session.world().time(), session.world().walls.len()), (0.5, 1));
    assert_eq!((session.lab.recording.times().len(), session.lab.impacts.entries().len()), (31, 0));
}

#[test]
fn a_large_work_comes_in_small_pieces_that_do_not_follow_the_run() {
    let grid = r#""grid": {"from": [0, 0], "columns": 100, "rows": 80, "spacing": 1}"#;
    let mut stage =
        stage(&format!(r#""fills": [{{{grid}, "ball": {{"radius": 0.1, "speed": 1}}, "links": {{"stiffness": 1}}}}]"#));
    let (packing, before) = (Packing::of(&mut stage.editor), saved(&stage));
    assert!(World::new(Scene::parse(&packing.sketch).unwrap()).unwrap().count() <= 1500);
    act(&mut stage, Edit::RemoveBall(0));
    let pieces: Vec<String> = packing.collect();
    assert!(pieces.iter().all(|piece| piece.len() < before.len() / 2));
    let second = reopened(&pieces.concat());
    assert!(saved(&second) == before && second.editor.session.start().save() == before);
}

#[test]
fn a_parcel_opens_without_its_last_two_lines_and_changes_nothing_without_the_others() {
    let mut first = stage(DROP);
    steps(&mut first, 10);
    let parcel = packed(&mut first);
    let lines: Vec<&str> = parcel.lines().collect();
    for damaged in [lines[..3].join("\n"), lines[..4].join("\n"), parcel[..parcel.len() - 8].into()] {
        assert_eq!(saved(&reopened(&damaged)), saved(&first));
    }
    let mut other = stage(BOX);
    let before = saved(&other);
    assert!(other.unpack(&lines[..2].join("\n")).is_err());
    assert_eq!(saved(&other), before);
}

/// Plays for a while before and after `edits`, and returns the start of the work that format 1 would have stored.
fn recovered(keys: &str, edits: Vec<Edit>) -> World {
    let (start, mut moment) = (world(keys), world(keys));
    (0..30).for_each(|_| moment.step());
    for edit in edits {
        moment.apply(edit).unwrap();
    }
    (0..30).for_each(|_| moment.step());
    let stage = reopened(&Packing::of_format_1(start, moment.clone()).collect::<String>());
    assert_eq!(saved(&stage), moment.save());
    stage.editor.session.start()
}

#[test]
fn what_format_1_held_only_in_its_moment_joins_the_start() {
    let settings = Settings { gravity: dvec2(0.0, -3.0), ..world(DROP).settings };
    let start = recovered(
        DROP,
        vec![
            wall([5.0, 1.0], [7.0, 2.0]),
            Edit::AddBall(Ball::new(dvec2(7.0, 5.0), 0.1)),
            Edit::AddBall(Ball { pinned: true, ..Ball::new(dvec2(4.0, 5.0), 0.1) }),
            Edit::AddBall(Ball::new(dvec2(5.0, 5.0), 0.1)),
            Edit::AddRod(Rod { a: 2, b: 3, ..Rod::default() }),
            Edit::Settings(settings.clone()),
        ],
    );
    assert_eq!(start.balls().map(|ball| ball.id.unwrap()).collect::<Vec<_>>(), [0, 2, 3]);
    assert_eq!((start.time(), start.walls.len(), start.rods().len(), start.settings()), (0.0, 1, 1, &settings));
    assert_eq!(start.ball(0).unwrap().position, dvec2(2.0, 2.0));
    assert!((start.ball(3).unwrap().position.distance(dvec2(4.0, 5.0)) - 1.0).abs() < 1e-9);
}

#[test]
fn what_was_cleared_in_format_1_stays_gone_and_a_ball_that_only_left_comes_back() {
    let cleared = recovered(DROP, vec![Edit::Clear, Edit::AddBall(Ball::new(dvec2(7.0, 5.0), 0.1))]);
    assert_eq!(cleared.balls().map(|ball| ball.position.x).collect::<Vec<_>>(), [7.0]);
    let leaky = DROP.replace("[8, 6]}", r#"[8, 6], "edges": "remove"}"#);
    assert_eq!(recovered(&leaky, vec![]).save(), world(&leaky).save());
}

#[test]
fn a_sketch_holds_the_largest_bodies_and_the_joints_among_them() {
    let mut bodies: Vec<_> =
        (0..2000).map(|x| format!(r#"{{"position": [{x}, 0], "shapes": [{{"box": [0.5, 0.5]}}]}}"#)).collect();
    bodies.push(r#"{"position": [0, 9], "shapes": [{"arc": 3}], "shake": {"amplitude": [1, 0], "period": 1}}"#.into());
    let world = crate::kit::world(&format!(
        r#""bodies": [{}], "joints": [{{"type": "hinge", "a": {{"body": 0}}}}, {{"type": "hinge", "a": {{"body": 1999}}}}]"#,
        bodies.join(",")
    ));
    let seen = crate::render::camera::Rect::around(glam::DVec2::ZERO, glam::DVec2::ONE);
    let sketch = World::new(super::sketch::sketch(&world, seen)).unwrap();
    assert!(sketch.bodies().len() <= 1500 && sketch.body(2000).is_some());
    assert_eq!(sketch.joints().map(|joint| joint.id).collect::<Vec<_>>(), [Some(0)]);
}
