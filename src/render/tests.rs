//! How bodies and joints are drawn, at 100 pixels to a unit.

use glam::{DVec2, Vec2, dvec2, vec2};

use super::{
    framing::Framing,
    marks::{Mark, Shape, Theme},
    moment::Moment,
    pen::Pen,
    tint::RAMP,
};
use crate::{
    kit::{SCREEN, play, stage, world},
    model::Thing,
};

const VIEW: &str = r#""view": {"min": [0, 0], "max": [8, 6]}"#;

fn marks(keys: &str) -> Vec<Mark> {
    let mut stage = stage(keys);
    stage.theme = Theme { background: [0, 0, 0, 255], ink: [255; 4], ..Theme::default() };
    let picture = stage.compose();
    [&picture.under[..], &picture.over].concat()
}

fn quads(marks: &[Mark]) -> Vec<[Vec2; 4]> {
    marks
        .iter()
        .filter_map(|mark| if let Shape::Quad { corners, .. } = mark.shape { Some(corners) } else { None })
        .collect()
}

fn lines(marks: &[Mark]) -> Vec<[Vec2; 2]> {
    marks
        .iter()
        .filter_map(|mark| if let Shape::Line { from, to, .. } = mark.shape { Some([from, to]) } else { None })
        .collect()
}

fn length(marks: &[Mark]) -> f32 {
    lines(marks).iter().map(|[from, to]| from.distance(*to)).sum()
}

#[test]
fn a_box_is_drawn_at_its_size_with_its_rim_inside() {
    let drawn = quads(&marks(&format!(r#"{VIEW}, "bodies": [{{"position": [2, 3], "shapes": [{{"box": [2, 1]}}]}}]"#)));
    assert_eq!(drawn[0], [vec2(100.0, 350.0), vec2(300.0, 350.0), vec2(300.0, 250.0), vec2(100.0, 250.0)]);
    assert_eq!((drawn.len(), drawn[1][0]), (2, vec2(101.25, 348.75)));
}

#[test]
fn a_body_is_shown_between_steps_turning_about_its_centre_of_mass() {
    let mut world = world(
        r#""dt": 0.5, "bodies": [{"position": [0, 0], "velocity": [4, 0], "spin": 2, "shapes": [{"box": [1, 1], "at": [3, 0]}]}]"#,
    );
    world.step();
    let frame = Moment::new(&world, 0.25).frame(Thing::Body(0)).unwrap();
    assert!((frame.angle - 0.25).abs() < 1e-12 && frame.to_world(dvec2(3.0, 0.0)).abs_diff_eq(dvec2(3.5, 0.0), 1e-12));
}

#[test]
fn only_a_body_that_pokes_through_a_seam_shows_twice() {
    let count = |angle: f64| {
        let body = format!(r#"{{"position": [4, 0.5], "angle": {angle}, "shapes": [{{"box": [3, 0.2]}}]}}"#);
        quads(&marks(&format!(r#""bounds": {{"min": [0, 0], "max": [8, 6], "edges": "wrap"}}, "bodies": [{body}]"#)))
            .len()
    };
    assert_eq!([count(0.0), count(1.0)], [2, 4]);
}

#[test]
fn the_side_of_a_vast_box_stays_where_it_is() {
    let ground = r#"{"position": [0, -999999998.75], "shapes": [{"box": [4e9, 2e9]}], "pinned": true}"#;
    let corners = quads(&marks(&format!(r#"{VIEW}, "bodies": [{ground}]"#))).concat();
    assert!(corners.iter().all(|corner| corner.abs().max_element() < 810.0));
    assert!((corners.iter().fold(f32::MAX, |top, corner| top.min(corner.y)) - 475.0).abs() < 0.6);
}

#[test]
fn an_arc_is_round_at_any_zoom_and_takes_few_lines() {
    for radius in [2.0, 2e6] {
        let arc = format!(
            r#"{{"position": [4, {}], "shapes": [{{"arc": {radius}, "from": 0, "to": 3}}], "pinned": true}}"#,
            3.0 - radius
        );
        let drawn = lines(&marks(&format!(r#"{VIEW}, "bodies": [{arc}]"#)));
        assert!((1..100).contains(&drawn.len()), "{}", drawn.len());
        for [from, to] in drawn {
            let distance = from.midpoint(to).as_dvec2().distance(dvec2(400.0, 300.0 + 100.0 * radius));
            assert!((distance - 100.0 * radius).abs() < 0.1);
        }
    }
}

#[test]
fn scenery_is_grey_lies_behind_and_keeps_its_colour_whatever_colours_show() {
    let drawn = marks(
        r##""view": {"colorBy": "mass"}, "bodies": [
        {"position": [0, 0], "shapes": [{"box": [1, 1]}], "mass": 1}, {"position": [2, 0], "shapes": [{"box": [1, 1]}], "mass": 9},
        {"position": [4, 0], "shapes": [{"box": [1, 1]}], "pinned": true},
        {"position": [6, 0], "shapes": [{"box": [1, 1]}], "pinned": true, "color": "#ff0000"}]"##,
    );
    let fills: Vec<_> =
        drawn.iter().skip(1).step_by(2).map(|mark| [mark.color[0], mark.color[1], mark.color[2]]).collect();
    assert_eq!(fills, [[55, 60, 65], [255, 0, 0], RAMP[0].0, RAMP[3].0]);
}

#[test]
fn a_wheel_has_spokes_that_turn_with_it() {
    let wheel = r#"{"position": [4, 3], "angle": 1.5707963267948966, "shapes": [{"circle": 1}]}"#;
    assert!(lines(&marks(&format!(r#"{VIEW}, "bodies": [{wheel}]"#)))[0][1].abs_diff_eq(vec2(400.0, 228.0), 1e-3));
}

#[test]
fn a_taut_rope_is_drawn_straight_between_two_steps() {
    let mut world = world(
        r#""gravity": [0, -10], "balls": [{"position": [4, 1], "radius": 0.1}],
        "joints": [{"type": "rope", "a": {"ball": 0}, "to": [4, 4], "motor": {"speed": 1, "most": 100}}]"#,
    );
    (0..30).for_each(|_| world.step());
    let (stage, mut picture) = (stage(VIEW), super::picture::Picture::default());
    super::joints::draw(Moment::new(&world, 0.0), &stage.theme, &stage.editor.camera(), &mut picture);
    let drawn = lines(&picture.under);
    assert!(!drawn.is_empty() && drawn.iter().all(|[from, to]| from.x == to.x));
}

#[test]
fn a_rope_is_drawn_about_as_long_as_it_is_and_over_its_pulleys() {
    for rope in [7.0, 7.5, 9.0] {
        let drawn = marks(&format!(
            r#"{VIEW}, "balls": [{{"position": [1, 2], "radius": 0.1}}],
            "joints": [{{"type": "rope", "a": {{"ball": 0}}, "over": [[1, 5]], "to": [5, 5], "length": {rope}}}]"#
        ));
        assert!(lines(&drawn).iter().any(|[_, to]| *to == vec2(100.0, 100.0)));
        assert!((length(&drawn) / (100.0 * rope) - 1.0).abs() < 0.1, "{rope}: {}", length(&drawn));
    }
}

#[test]
fn each_kind_of_joint_has_a_mark_of_its_own() {
    let kinds = [
        r#""hinge""#,
        r#""hinge", "motor": {"speed": 1, "most": 1}"#,
        r#""hinge", "motor": {"speed": -1, "most": 1}"#,
        r#""weld""#,
        r#""slider", "axis": [1, 0]"#,
        r#""rod""#,
        r#""spring", "stiffness": 1"#,
        r#""rope""#,
        r#""gear", "ratio": 2"#,
    ];
    let drawn = kinds.map(|kind| {
        marks(&format!(
            r#"{VIEW}, "joints": [{{"a": {{"body": 0}}, "b": {{"body": 1}}, "type": {kind}}}],
            "bodies": [{{"position": [2, 3], "shapes": [{{"box": [1, 1]}}]}}, {{"position": [5, 3], "shapes": [{{"box": [1, 1]}}]}}]"#
        ))
    });
    for (index, marks) in drawn.iter().enumerate() {
        assert!(marks.len() > 4 && !drawn[..index].contains(marks), "{}", kinds[index]);
    }
}

#[cfg(feature = "sandbox")]
#[test]
fn an_outline_is_as_long_as_the_perimeter_with_no_line_across() {
    use std::f32::consts::TAU;
    let shapes = [
        (r#"{"polygon": [[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]]}"#, 8.0),
        (r#"{"box": [2, 1]}, {"box": [1, 2], "at": [1, 1]}"#, 10.0),
        (r#"{"box": [2, 1], "round": 0.25}"#, 6.0 + 0.25 * TAU),
        (r#"{"segment": [[0, 0], [1, 0]], "round": 0.5}"#, 2.0 + 0.5 * TAU),
        (r#"{"arc": 1, "round": 0.1}"#, 2.0 * TAU),
    ];
    for (shape, perimeter) in shapes {
        let world = world(&format!(r#"{VIEW}, "bodies": [{{"position": [4, 3], "angle": 1, "shapes": [{shape}]}}]"#));
        let (camera, mut drawn) = (Framing::new(&world, SCREEN).camera, Vec::new());
        Pen::new(&camera, &mut drawn).outline_form(&world.bodies.rigid[0].form, world.bodies.frame(0), 1.0, [0; 4]);
        assert!((length(&drawn) - 100.0 * perimeter).abs() < 1.0, "{shape}: {}", length(&drawn));
    }
}

#[test]
fn the_fitted_view_holds_every_body_and_pulley() {
    let world = world(
        r#""bodies": [{"position": [0, 0], "shapes": [{"arc": 50, "from": 3, "to": 6}], "pinned": true},
        {"position": [200, 0], "shapes": [{"box": [2, 2]}]}],
        "joints": [{"type": "rope", "a": {"body": 1}, "over": [[200, 300]], "to": [0, 0]}]"#,
    );
    let seen = Framing::new(&world, SCREEN).home;
    assert!(
        [[-50.0, 0.0], [0.0, -50.0], [201.0, 0.0], [200.0, 300.0]]
            .into_iter()
            .all(|point| seen.contains(DVec2::from(point)))
    );
    assert!(seen.size().y < 600.0);
}

#[test]
fn a_followed_body_stays_in_the_middle_and_leaves_a_trail() {
    let mut stage = stage(
        r#""view": {"followBody": 0, "trails": true, "min": [0, 0], "max": [8, 6]},
        "bodies": [{"position": [0, 0], "velocity": [3, 0], "spin": 1, "shapes": [{"box": [1, 1]}]}]"#,
    );
    play(&mut stage, 0.0, 60);
    let drawn = &stage.compose().under;
    let [first, _, third, _] = quads(drawn)[0];
    assert!(first.midpoint(third).abs_diff_eq(vec2(400.0, 300.0), 1e-3));
    assert!((length(drawn) - 300.0).abs() < 0.01);
}

#[test]
fn a_rod_shows_on_both_sides_of_a_seam_that_its_bodies_poke_through() {
    let drawn = lines(&marks(&format!(
        r#"{VIEW}, "bounds": {{"min": [0, 0], "max": [8, 6], "edges": "wrap"}},
        "bodies": [{{"position": [7.5, 2], "shapes": [{{"box": [3, 0.2]}}]}}, {{"position": [7.5, 4], "shapes": [{{"box": [3, 0.2]}}]}}],
        "joints": [{{"type": "rod", "a": {{"body": 0}}, "b": {{"body": 1}}, "from": [8.5, 2], "to": [8.5, 4]}}]"#
    )));
    assert!(drawn.contains(&[vec2(50.0, 400.0), vec2(50.0, 200.0)]));
}
