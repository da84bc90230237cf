use std::f64::consts::{PI, TAU};

use glam::dvec2;

use super::{DROP, HEAD_ON, advance, assert_near, ball, gas, lab, order};
use crate::{
    kit::{play, rewind, stage},
    lab::{
        fit::{Law, noise},
        gates::passes,
        orders::Orders,
        peaks::peaks,
        quantity::Quantity,
        reading::{Mark, Reading, Take},
        recorder::Lab,
    },
    part::{Kind, PartId},
    stage::state::Stage,
};

const SPRING: &str = r#""dt": 0.01, "balls": [{"position": [0, 0], "radius": 0.1, "pinned": true},
    {"position": [3, 0], "radius": 0.1, "mass": 2}], "springs": [{"a": 0, "b": 1, "length": 2, "stiffness": 50"#;

fn watched(keys: &str, orders: Orders, steps: usize) -> Stage {
    let mut stage = stage(keys);
    order(&mut stage, Orders { open: true, ..orders });
    advance(&mut stage, steps);
    stage
}

fn read(stage: &Stage, of: Option<PartId>, take: Take, y: Quantity, [from, to]: [Mark; 2]) -> f64 {
    Reading { of, take, y: Some(y), x: None, from, to }.take(lab(stage), stage.editor.session.world().time())
}

const WHOLE: [Mark; 2] = [Mark::Start, Mark::Now];

#[test]
fn a_gate_times_a_fall_between_steps_and_the_rebound_within_the_step_of_its_impact() {
    let beam = |y| [dvec2(-1.0, y), dvec2(1.0, y)];
    let missed = [dvec2(1.0, 1.0), dvec2(2.0, 1.0)];
    let stage = watched(DROP, Orders { gates: vec![beam(1.0), beam(0.251), missed], ..Orders::default() }, 45);
    let [first, down, up] = &passes(lab(&stage), 1.0)[..] else { panic!("expected three passes") };
    assert_eq!([first.gate, down.gate, up.gate], [1, 2, 2]);
    assert_near(first.time, 0.5, 1e-12);
    assert_near(down.speed, (20.0 * 1.999_f64).sqrt(), 1e-9);
    assert_near(up.speed, (0.64 * 40.0 - 20.0 * 0.001_f64).sqrt(), 1e-9);
    assert_near(read(&stage, ball(0), Take::Change, Quantity::Y, [Mark::Gate(1), Mark::Gate(2)]), -0.749, 1e-12);
    assert!(read(&stage, ball(0), Take::Value, Quantity::Y, [Mark::Start, Mark::Gate(3)]).is_nan());
}

#[test]
fn a_thing_that_wraps_round_crosses_no_gate_on_the_way() {
    let keys = r#""bounds": {"min": [0, 0], "max": [4, 4], "edges": "wrap"},
        "balls": [{"position": [3.5, 2], "velocity": [1, 0], "radius": 0.1}]"#;
    let stage = watched(keys, Orders { gates: vec![[dvec2(2.0, 0.0), dvec2(2.0, 4.0)]], ..Orders::default() }, 60);
    assert!(passes(lab(&stage), 1.0).is_empty());
}

#[test]
fn the_area_under_a_force_is_the_change_of_momentum_with_a_rigid_impact_too() {
    for (keys, force, momentum) in [(DROP, Quantity::Fy, Quantity::Py), (HEAD_ON, Quantity::Fx, Quantity::Px)] {
        let stage = watched(keys, Orders::default(), 70);
        let [early, late] = [Mark::Time(0.123), Mark::Time(0.987)];
        for span in [WHOLE, [early, late], [early, Mark::Impact(1)], [Mark::Impact(1), Mark::Rebound(1)]] {
            let change = read(&stage, ball(0), Take::Change, momentum, span);
            assert_near(read(&stage, ball(0), Take::Area, force, span), change, 1e-9);
        }
    }
}

#[test]
fn a_reading_waits_for_its_moment_and_follows_a_rewind() {
    let mut stage = watched(DROP, Orders::default(), 60);
    let landing = |stage: &Stage| read(stage, ball(0), Take::Value, Quantity::Speed, [Mark::Start, Mark::Impact(1)]);
    assert_near(landing(&stage), 40.0_f64.sqrt(), 1e-9);
    assert_near(read(&stage, ball(0), Take::Max, Quantity::Speed, WHOLE), 40.0_f64.sqrt(), 1e-9);
    rewind(&mut stage, 0.5);
    assert!(landing(&stage).is_nan());
    assert_near(read(&stage, ball(0), Take::Slope, Quantity::Vy, WHOLE), -10.0, 1e-9);
    assert!(read(&stage, ball(0), Take::Period, Quantity::Y, WHOLE).is_nan());
    assert!(read(&stage, ball(7), Take::Mean, Quantity::Y, WHOLE).is_nan());
}

#[test]
fn a_swing_that_dies_away_has_the_period_of_a_damped_oscillator() {
    let stage = watched(&format!(r#"{SPRING}, "damping": 1}}]"#), Orders::default(), 2000);
    assert_near(read(&stage, ball(1), Take::Period, Quantity::X, WHOLE) * (25.0 - 0.0625_f64).sqrt() / TAU, 1.0, 1e-3);
}

#[test]
fn a_springs_tension_against_its_stretch_has_its_stiffness_for_a_slope_and_its_energy_for_an_area() {
    let stage = watched(&format!("{SPRING}}}]"), Orders::default(), 20);
    let (of, [from, to]) = (Some(Kind::Spring.with(0)), WHOLE);
    let against = |take| Reading { of, take, y: Some(Quantity::Tension), x: Some(Quantity::Stretch), from, to };
    assert_near(against(Take::Slope).take(lab(&stage), 0.2), 50.0, 1e-9);
    let gained = read(&stage, ball(1), Take::Change, Quantity::Kinetic, WHOLE);
    assert_near(against(Take::Area).take(lab(&stage), 0.2), -gained, 1e-3 * gained);
}

#[test]
fn a_net_torque_is_the_one_that_is_applied() {
    let keys = r#""bodies": [{"position": [0, 0], "shapes": [{"box": [2, 1]}], "torque": 3}]"#;
    let stage = watched(keys, Orders::default(), 10);
    assert_near(read(&stage, Some(Kind::Body.with(0)), Take::Mean, Quantity::Torque, WHOLE), 3.0, 1e-9);
}

#[test]
fn a_gas_has_the_area_of_what_holds_it_and_none_in_the_open() {
    let area = |keys: &str| {
        let stage = watched(keys, Orders { gas: true, ..Orders::default() }, 0);
        lab(&stage).recording.column(None, Quantity::Area)[0]
    };
    let cloud = r#""fills": [{"disc": {"center": [6, 6], "radius": 2, "count": 50}, "ball": {"radius": 0.02}}]"#;
    let post = r#"{"position": [6, 6], "shapes": [{"box": [0.1, 0.1]}], "pinned": true}"#;
    let ring = r#"{"position": [6, 6], "shapes": [{"arc": 3}], "pinned": true}"#;
    let wedge = r#""walls": [{"from": [0, 0], "to": [20, 0]}, {"from": [0, 0], "to": [0, 20]}, {"from": [20, 0], "to": [0, 20]}]"#;
    assert_near(area(&gas(50, r#""mass": 1"#)), 144.0, 1e-9);
    assert_near(area(&format!(r#"{cloud}, "bodies": [{ring}, {post}]"#)), 9.0 * PI, 0.02);
    assert_near(area(&format!("{cloud}, {wedge}")), 200.0, 1e-9);
    assert!(area(&format!(r#"{cloud}, "walls": [{{"from": [0, 0], "to": [20, 0]}}]"#)).is_nan());
}

#[test]
fn gauges_are_stored_with_the_recording() {
    let stage = watched(&format!("{SPRING}}}]"), Orders::default(), 20);
    let (index, numbers) = lab(&stage).archive(0.2).unwrap();
    let (index, mut restored) =
        (serde_json::from_str(&serde_json::to_string(&index).unwrap()).unwrap(), Lab::default());
    restored.restore(index, &numbers, &mut stage.editor.session.world().clone());
    let tensions = |lab: &Lab| lab.recording.column(Some(Kind::Spring.with(0)), Quantity::Tension);
    assert_eq!((tensions(&restored).len(), tensions(&restored)), (21, tensions(lab(&stage))));
}

#[test]
fn a_run_pauses_once_at_its_time() {
    let mut stage = watched(DROP, Orders { stop_at: Some(0.5), ..Orders::default() }, 0);
    play(&mut stage, 0.0, 60);
    assert_near(stage.editor.session.world().time(), 0.5, 1e-12);
    play(&mut stage, 9.0, 30);
    assert!(stage.editor.playing);
}

#[test]
fn each_law_is_found_again_from_its_own_points() {
    type Curve = fn(f64) -> f64;
    let laws: [(Law, Curve); 5] = [
        (Law::Line, |x| -3.0 * x + 2.0),
        (Law::Square, |x| -3.0 * x * x + 2.0),
        (Law::Root, |x| -3.0 * x.sqrt() + 2.0),
        (Law::Inverse, |x| -3.0 / x + 2.0),
        (Law::Power, |x| -3.0 * x * x),
    ];
    for (law, y) in laws {
        let fit = law.fit(&[0.5, 1.0, f64::NAN, 4.0].map(|x| [x, y(x)])).unwrap();
        assert_near(fit.a, -3.0, 1e-12);
        assert_near(fit.b, 2.0, 1e-12);
        assert_eq!(fit.count, 3);
        fit.curve.iter().for_each(|&[x, drawn]| assert_near(drawn, y(x), 1e-9));
        assert!(law.fit(&[[2.0, 1.0], [2.0, 3.0]]).is_none() && law.fit(&[]).is_none());
    }
}

#[test]
fn a_fits_uncertainty_is_the_scatter_that_noise_gives_its_coefficients() {
    let fit = |seed: u64| {
        let points: Vec<_> = (0..8).map(|x| [x as f64, 2.0 * x as f64 + 0.5 * noise(&[seed, x])]).collect();
        Law::Line.fit(&points).unwrap()
    };
    let fits: Vec<_> = (0..2000).map(fit).collect();
    let spread = |of: &dyn Fn(usize) -> f64| ((0..2000).map(|each| of(each) * of(each)).sum::<f64>() / 2000.0).sqrt();
    // Σ(x − mean)² is 42.
    let expected = [0.5 / 42.0_f64.sqrt(), 0.5 * (1.0 / 8.0 + 3.5 * 3.5 / 42.0_f64).sqrt()];
    assert_near(spread(&|each| fits[each].a - 2.0) / expected[0], 1.0, 0.05);
    for (index, expected) in expected.into_iter().enumerate() {
        assert_near(spread(&|each| fits[each].errors.unwrap()[index]) / expected, 1.0, 0.05);
    }
}

#[test]
fn the_peak_of_a_falling_speed_is_the_speed_at_the_floor() {
    let stage = watched(DROP, Orders::default(), 60);
    let [landing] = peaks(lab(&stage), ball(0), Quantity::Speed)[..] else { panic!("expected one peak") };
    assert_near(landing.value, (2.0 * 10.0 * 2.0_f64).sqrt(), 1e-9);
}
