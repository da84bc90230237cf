use glam::dvec2;
use serde_json::json;

use super::{Choice, Kind, assert_near, draw, stroke, take};
use crate::{
    editor::{inspector, tools::editing::fields::Sign, world_settings::SettingChange},
    kit::{BOX, saved, stage, steps},
    part,
    stage::state::Stage,
};

fn earth() -> Stage {
    stage(&format!(r#"{BOX}, "gravity": [0, -10]"#))
}

#[test]
fn a_drag_of_a_hundred_pixels_pushes_with_the_weight_and_a_click_takes_that_away() {
    let mut stage = earth();
    draw(&mut stage, Kind::Box, &[[1.0, 0.0], [3.0, 1.0]]);
    assert_eq!(draw(&mut stage, Kind::Force, &[[2.0, 0.5], [3.0, 0.52]]).body(0).unwrap().force, dvec2(20.0, 0.0));
    assert_eq!(stage.editor.session.start().body(0).unwrap().force, dvec2(20.0, 0.0));
    assert_near(stroke(&mut stage, &[[2.0, 0.5]]).body(0).unwrap().force, [0.0, 0.0]);
    stroke(&mut stage, &[[6.0, 4.0], [7.0, 4.0]]);
    assert!(stage.editor.refusal.is_some());
}

#[test]
fn the_first_charge_brings_coulombs_law_and_one_undo_takes_both_back() {
    let mut stage = stage(BOX);
    let before = saved(&stage);
    assert!(draw(&mut stage, Kind::Charge, &[[3.0, 3.0]]).settings().coulomb.is_some());
    stage.undo();
    assert_eq!(stage.editor.session.start().settings(), crate::world::World::load(&before).unwrap().settings());
    assert_eq!(stage.editor.session.world().count(), 0);
}

#[test]
fn new_charges_visibly_repel_or_attract_and_a_second_click_discharges_one() {
    for (sign, way) in [(Sign::Positive, 1.0), (Sign::Negative, -1.0)] {
        let mut stage = stage(BOX);
        draw(&mut stage, Kind::Charge, &[[3.0, 3.0]]);
        stage.take_up(Choice { tool: Kind::Charge, sign, ..Choice::default() });
        stroke(&mut stage, &[[4.0, 3.0]]);
        steps(&mut stage, 15);
        let position = stage.editor.session.world().ball(1).unwrap().position;
        assert!((position.x - 4.0) * way > 0.1, "{position}");
        assert_eq!(stroke(&mut stage, &[position.into()]).ball(1).unwrap().charge, 0.0);
        SettingChange::Coulomb(false).apply(&mut stage.editor);
        assert_eq!(stroke(&mut stage, &[[6.0, 5.0]]).settings().coulomb, None);
    }
}

#[test]
fn a_new_liquid_floats_a_new_box_half_under_and_a_new_field_lifts_a_new_charge() {
    let mut stage = earth();
    draw(&mut stage, Kind::Liquid, &[[0.02, 0.03], [4.0, 2.0]]);
    draw(&mut stage, Kind::Box, &[[1.0, 2.5], [3.0, 3.0]]);
    draw(&mut stage, Kind::Electric, &[[5.0, 0.0], [7.0, 6.0]]);
    draw(&mut stage, Kind::Charge, &[[6.0, 1.0]]);
    steps(&mut stage, 600);
    let world = stage.editor.session.world();
    assert_eq!(world.region(0).unwrap().corners(), Some([dvec2(0.0, 0.0), dvec2(4.0, 2.0)]));
    assert!((world.body(0).unwrap().position.y - 2.0).abs() < 1e-3 && world.ball(0).unwrap().position.y > 5.5);
}

#[test]
fn a_region_is_selected_moved_resized_typed_copied_and_erased() {
    let mut stage = earth();
    draw(&mut stage, Kind::Magnetic, &[[1.0, 1.0], [3.0, 2.0]]);
    let id = part::Kind::Region.with(0);
    draw(&mut stage, Kind::Select, &[[2.0, 1.5]]);
    assert_eq!(stage.editor.selected(), [id]);
    stroke(&mut stage, &[[2.0, 1.5], [3.0, 2.5]]);
    let [min, max] = stroke(&mut stage, &[[4.07, 2.5], [5.07, 2.5]]).region(0).unwrap().corners().unwrap();
    assert_near(min, [2.0, 2.0]);
    assert_near(max, [5.0, 3.0]);

    stage.editor.duplicate();
    let copy = stage.editor.session.world().region(1).unwrap();
    assert!(copy.min.unwrap().distance(min) > 1.0 && copy.magnetic > 0.0);
    for everywhere in [true, false] {
        stage.editor.retype_selection(json!({"everywhere": everywhere}).as_object().unwrap()).unwrap();
        let properties = inspector::properties(part::Kind::Region.with(1), &stage.editor.session.start()).unwrap();
        assert_eq!((&properties["everywhere"], &properties["form"]), (&json!(everywhere), &json!("magnetic field")));
    }
    take(&mut stage, Kind::Eraser);
    assert_eq!(stroke(&mut stage, &[[3.0, 3.0]]).region(0), None);
}

#[test]
fn a_beam_stops_nothing_and_lights_up_while_a_ball_is_in_it() {
    let mut stage = stage(&format!(r#"{BOX}, "balls": [{{"position": [1, 3], "velocity": [3, 0], "radius": 0.3}}]"#));
    assert_near(draw(&mut stage, Kind::Sensor, &[[4.0, 2.0], [4.02, 4.0]]).body(0).unwrap().position, [4.0, 3.0]);
    let lit = [30, 30, 30].map(|count| {
        steps(&mut stage, count);
        stage.editor.session.world().is_sensing(0)
    });
    assert_eq!(lit, [false, true, false]);
    assert_near(stage.editor.session.world().ball(0).unwrap().position, [5.5, 3.0]);
}
