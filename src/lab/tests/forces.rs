use glam::Vec2;

use super::{DROP, advance, assert_near, ball, lab, order};
use crate::{
    kit::{BOX, rewind, stage},
    lab::{orders::Orders, quantity::Quantity},
    part::Kind,
    render::marks::Shape,
    stage::state::Stage,
};

const PUSHED: &str = r#""gravity": [0, -10], "walls": [{"from": [0, 2], "to": [9, 2]}],
    "bodies": [{"position": [3, 2.2], "shapes": [{"box": [1, 0.4]}], "mass": 2, "force": [12, 0], "friction": 0.25}]"#;

fn opened(keys: &str, orders: Orders) -> Stage {
    let mut stage = stage(keys);
    order(&mut stage, Orders { open: true, ..orders });
    stage
}

/// Each arrow of the diagram in pixels, the sum last.
fn arrows(stage: &mut Stage) -> Vec<Vec2> {
    let shapes: Vec<Shape> = stage.compose().over.iter().map(|mark| mark.shape).collect();
    let arrow = |pair: &[Shape]| match *pair {
        [Shape::Line { from, .. }, Shape::Triangle([tip, ..])] => Some(tip - from),
        _ => None,
    };
    shapes.windows(2).filter_map(arrow).collect()
}

#[test]
fn free_body_arrows_are_to_one_scale_before_the_run_in_it_and_after_a_rewind() {
    let mut stage = opened(&format!("{BOX}, {PUSHED}"), Orders { body: Some(0), free_body: true, ..Orders::default() });
    for visit in 0..3 {
        let [weight, applied, normal, friction, sum] = arrows(&mut stage)[..] else { panic!("expected five arrows") };
        let newton = weight.y / 20.0;
        assert!(newton > 2.0);
        for (arrow, force) in
            [(applied, [12.0, 0.0]), (normal, [0.0, -20.0]), (friction, [-5.0, 0.0]), (sum, [7.0, 0.0])]
        {
            assert!(arrow.abs_diff_eq(Vec2::from(force) * newton, 0.1), "{arrow} is not {force:?} × {newton}");
        }
        if visit == 0 { advance(&mut stage, 30) } else { rewind(&mut stage, 0.2) }
    }
}

#[test]
fn a_force_that_fades_is_drawn_ever_shorter() {
    let charges = r#""coulomb": {"k": 9}, "balls": [{"position": [1, 3], "radius": 0.1, "charge": 1, "pinned": true},
        {"position": [2, 3], "radius": 0.1, "charge": 1, "mass": 1}]"#;
    let mut stage =
        opened(&format!("{BOX}, {charges}"), Orders { ball: Some(1), free_body: true, ..Orders::default() });
    let first = arrows(&mut stage)[0].x;
    advance(&mut stage, 50);
    let distance = lab(&stage).recording.column(ball(1), Quantity::X)[50] - 1.0;
    assert_near(f64::from(arrows(&mut stage)[0].x / first) * distance * distance, 1.0, 0.03);
    // The charges' energy has become motion, and none is lost.
    let [electric, lost] =
        [Quantity::ElectricEnergy, Quantity::Lost].map(|each| lab(&stage).recording.column(None, each)[50]);
    assert_near(electric, 9.0 / distance, 1e-9);
    assert_near(lost, 0.0, 0.01);
}

#[test]
fn each_kind_of_force_has_its_column_and_one_that_never_acts_is_zero() {
    let mut stage = opened(PUSHED, Orders::default());
    advance(&mut stage, 20);
    let column = |quantity| lab(&stage).recording.column(Some(Kind::Body.with(0)), quantity);
    use Quantity::{Applied, Drag, Friction, Normal, Weight};
    for (quantity, expected) in [(Weight, 20.0), (Normal, 20.0), (Friction, 5.0), (Applied, 12.0), (Drag, 0.0)] {
        column(quantity)[1..].iter().for_each(|&force| assert_near(force, expected, 1e-3));
    }
}

#[test]
fn a_bounce_leaves_a_gap_in_the_normal_force_and_no_spike() {
    let mut stage = opened(DROP, Orders::default());
    advance(&mut stage, 60);
    let normal = lab(&stage).recording.column(ball(0), Quantity::Normal);
    assert_eq!(normal[1..].iter().filter(|force| force.is_nan()).count(), 1);
    assert!(normal.iter().all(|&force| force.is_nan() || force == 0.0));
}

#[test]
fn a_tray_under_many_balls_has_one_arrow_for_all_their_pushes() {
    let ball =
        |index: u32| format!(r#"{{"position": [{}, 2.2], "radius": 0.1, "mass": 1}}"#, 1.0 + 0.25 * f64::from(index));
    let balls = (0..20).map(ball).collect::<Vec<_>>().join(", ");
    let tray = r#"{"position": [4, 2], "shapes": [{"box": [7, 0.2]}], "mass": 10, "pinned": true}"#;
    let keys = format!(r#"{BOX}, "gravity": [0, -10], "balls": [{balls}], "bodies": [{tray}]"#);
    let mut stage = opened(&keys, Orders { body: Some(0), free_body: true, ..Orders::default() });
    advance(&mut stage, 10);
    let [weight, normal, support] = arrows(&mut stage)[..] else { panic!("expected three arrows") };
    assert!(normal.abs_diff_eq(2.0 * weight, 0.2) && support.abs_diff_eq(-3.0 * weight, 0.2));
}
