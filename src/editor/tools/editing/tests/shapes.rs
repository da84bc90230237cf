use std::f64::consts::{PI, TAU};

use glam::dvec2;

use super::{Choice, Kind, Material, assert_near, draw, holding, stroke};
use crate::{
    editor::{figure, world_settings::SettingChange},
    geometry::heading,
    kit::{BOX, stage, steps},
    model::Thing,
    world::World,
};

fn area(world: &World, id: u32) -> f64 {
    world.mass_of(Thing::Body(id)).unwrap().0
}

/// A stroke through `count` points of a curve whose parameter runs from 0 to 1.
fn traced(count: u32, curve: impl Fn(f64) -> glam::DVec2) -> Vec<[f64; 2]> {
    (0..=count).map(|index| curve(f64::from(index) / f64::from(count)).into()).collect()
}

#[test]
fn a_box_stands_on_the_floor_that_it_was_drawn_near_and_has_round_sides() {
    let body = draw(&mut stage(BOX), Kind::Box, &[[1.0, 1.0], [2.51, 0.04]]).body(0).unwrap();
    assert_eq!((body.shapes[0].rectangle, body.position), (Some(dvec2(1.5, 1.0)), dvec2(1.75, 0.5)));
}

#[test]
fn a_plank_snaps_to_thirty_degrees_whichever_way_it_is_drawn_unless_alt_is_held() {
    let mut stage = stage(BOX);
    let body = draw(&mut stage, Kind::Plank, &[[3.0, 2.0], [1.25, 1.03]]).body(0).unwrap();
    assert_eq!((body.angle, body.shapes[0].rectangle.unwrap().x), (PI / 6.0, 2.0));
    assert_near(body.position + heading(body.angle), [3.0, 2.0]);
    stage.editor.held.free = true;
    let body = stroke(&mut stage, &[[5.0, 4.0], [7.0, 4.03]]).body(1).unwrap();
    assert_near(body.position, [6.0, 4.015]);
}

#[test]
fn a_second_wheel_matches_the_first_in_size_and_in_height() {
    let mut stage = stage(BOX);
    draw(&mut stage, Kind::Wheel, &[[2.0, 2.0], [2.5, 2.0]]);
    stroke(&mut stage, &[[4.0, 2.04], [4.46, 2.04]]);
    let world = stroke(&mut stage, &[[6.0, 1.97]]);
    assert!(world.bodies().all(|wheel| (wheel.shapes[0].circle, wheel.position.y) == (Some(0.5), 2.0)));
}

#[test]
fn a_polygon_closes_on_its_first_corner_or_its_last_and_can_be_dropped() {
    let mut stage = holding(Kind::Polygon, BOX);
    let corners = [[1.0, 1.0], [3.0, 1.0], [3.0, 3.0], [2.0, 2.0], [1.0, 3.0]];
    for last in [corners[0], corners[4]] {
        corners.iter().for_each(|&corner| drop(stroke(&mut stage, &[corner])));
        assert!(stage.tool.is_drafting() && stage.editor.session.world().bodies.rigid.is_empty());
        let world = stroke(&mut stage, &[last]);
        assert!((area(&world, 0) - 3.0).abs() < 1e-9 && !stage.tool.is_drafting());
        stage.undo();
    }
    stroke(&mut stage, &[[1.0, 1.0], [3.0, 1.0]]);
    stage.let_go();
    assert!(!stage.tool.is_drafting());
}

#[test]
fn corners_in_a_line_are_refused_and_kept() {
    let mut stage = holding(Kind::Polygon, BOX);
    for x in [1.0, 2.0, 3.0, 1.0] {
        stroke(&mut stage, &[[x, 1.0]]);
    }
    assert!(stage.editor.refusal.take().unwrap().problem().contains("enclose no shape"));
    stroke(&mut stage, &[[3.0, 2.0]]);
    assert!((area(&stroke(&mut stage, &[[1.0, 1.0]]), 0) - 1.0).abs() < 1e-9);
}

#[test]
fn an_arc_is_the_circle_that_was_traced_either_way_round() {
    for (from, span) in [(PI, PI), (0.5, 4.0), (2.0, -1.5)] {
        let points = traced(40, |share| dvec2(4.0, 3.0) + heading(from + span * share) * 2.0);
        let body = draw(&mut stage(BOX), Kind::Arc, &points).body(0).unwrap();
        let line = figure::of_shape(&body.shapes[0], body.position, 0.0);
        assert_near(body.position + body.shapes[0].at, [4.0, 3.0]);
        let [first, last] = if span > 0.0 { [0, 40] } else { [40, 0] };
        assert_near(line[0], points[first]);
        assert_near(line[line.len() - 1], points[last]);
    }
    let ring = draw(&mut stage(BOX), Kind::Arc, &traced(40, |share| dvec2(4.0, 3.0) + heading(TAU * share)));
    assert_eq!(ring.body(0).unwrap().shapes[0].to, None);
}

#[test]
fn a_freehand_loop_is_solid_with_few_corners_however_far_it_overshoots() {
    for turns in [0.9, 1.0, 1.2] {
        let points = traced(400, |share| {
            dvec2(4.0, 3.0) + heading(TAU * turns * share) * dvec2(1.5, 1.5 + 0.1 * (0.6 - share).abs())
        });
        let world = draw(&mut stage(BOX), Kind::Freehand, &points);
        let shapes = world.body(0).unwrap().shapes;
        assert!(shapes.len() == 1 && shapes[0].polygon.len() <= 40, "{turns}: {shapes:?}");
        assert!((area(&world, 0) / (PI * 1.5 * 1.52) - 1.0).abs() < 0.04, "{turns}: {}", area(&world, 0));
    }
}

#[test]
fn a_figure_of_eight_keeps_both_lobes_and_an_open_stroke_is_a_bent_bar() {
    let eight = draw(&mut stage(BOX), Kind::Freehand, &[[1.0, 1.0], [5.0, 3.0], [5.0, 1.0], [1.0, 3.0], [1.0, 1.0]]);
    assert!(eight.body(0).unwrap().shapes.len() == 2 && (area(&eight, 0) - 4.0).abs() < 1e-9);
    let cup = draw(&mut stage(BOX), Kind::Freehand, &[[1.0, 3.0], [1.0, 1.0], [3.0, 1.0], [3.0, 3.0]]).body(0).unwrap();
    assert!(cup.shapes.len() == 3 && cup.shapes.iter().all(|shape| shape.segment.len() == 2));
}

#[test]
fn any_scribble_becomes_a_body() {
    for seed in 1..200 {
        let mut stage = stage(BOX);
        // On a coarse grid, as the keyboard draws, sides overlap and corners touch.
        let mut place = || (2.0 * stage.editor.template.between([1.0, 2.0 + f64::from(seed % 4)])).round() / 2.0;
        let mut points: Vec<_> =
            (0..seed * 3).map(|_| [place(), place()]).skip(seed as usize * 3 - 2 - seed as usize % 60).collect();
        points.push([6.0, 5.5]);
        points.push(points[0]);
        assert_eq!(draw(&mut stage, Kind::Freehand, &points).bodies.len(), 1, "{points:?}");
    }
}

#[test]
fn a_shape_that_is_drawn_in_play_belongs_to_the_work_and_takes_the_material_or_the_worlds_friction() {
    let mut stage = stage(BOX);
    stage.set_playing(true);
    steps(&mut stage, 3);
    stage.take_up(Choice { tool: Kind::Box, material: Material::Steel, pinned: true, ..Choice::default() });
    stroke(&mut stage, &[[1.0, 1.0], [2.0, 3.0]]);
    stage.editor.act(|editor| SettingChange::Friction(0.0).apply(editor));
    draw(&mut stage, Kind::Wheel, &[[5.0, 4.0]]);
    let start = stage.editor.session.start();
    assert_eq!((area(&start, 0), start.body(0).unwrap().pinned, start.body(1).unwrap().friction), (14.0, true, 0.0));
}
