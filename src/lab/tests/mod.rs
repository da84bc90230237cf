mod bodies;
mod forces;
mod readings;
mod typed;

use std::f64::consts::TAU;

use serde_json::{Value, json};

use super::{
    orbit::Orbit, orders::Orders, peaks::peaks, quantity::Quantity, recorder::Lab, recording::MOST_STEPS,
    speeds::Speeds,
};
use crate::{
    kit::{play, stage, world},
    model::{Ball, SceneError},
    part::{Kind, PartId},
    stage::state::Stage,
    world::{Edit, World},
};

const DROP: &str = r#""gravity": [0, -10], "bounds": {"min": [-5, 0], "max": [5, 9]},
    "balls": [{"position": [0, 2.25], "radius": 0.25, "mass": 3, "restitution": 0.8}]"#;
const HEAD_ON: &str = r#""balls": [
    {"position": [0, 0], "velocity": [1.5, 0], "radius": 0.25, "mass": 2, "restitution": 0.8},
    {"position": [1.51, 0], "velocity": [-0.5, 0], "radius": 0.25, "mass": 1, "restitution": 0.8}]"#;

fn gas(count: u32, recipe: &str) -> String {
    format!(
        r#""bounds": {{"min": [0, 0], "max": [12, 12]}}, "fills": [{{"scatter": {{"min": [0, 0], "max": [12, 12], "count": {count}}},
        "ball": {{"radius": 0.08, "speed": 3, {recipe}}}}}]"#
    )
}

fn run(keys: &str, steps: usize) -> Stage {
    let mut stage = stage(keys);
    advance(&mut stage, steps);
    stage
}

fn advance(stage: &mut Stage, steps: usize) {
    (0..steps).for_each(|_| stage.editor.step());
}

fn ball(id: u32) -> Option<PartId> {
    Some(Kind::Ball.with(id))
}

fn lab(stage: &Stage) -> &Lab {
    &stage.editor.session.lab
}

fn order(stage: &mut Stage, orders: Orders) {
    let world = stage.editor.session.share();
    stage.editor.session.lab.obey(orders, &mut world.borrow_mut());
}

fn retype(stage: &mut Stage, changes: Value, at_start: bool) -> Result<(), SceneError> {
    stage.retype(Kind::Ball.with(0), changes.as_object().unwrap(), at_start)
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[test]
fn a_fall_is_recorded_at_every_step_from_time_zero() {
    let stage = run(DROP, 30);
    let recording = &lab(&stage).recording;
    assert_eq!(recording.times().len(), 31);
    for (row, height) in recording.column(ball(0), Quantity::Height).into_iter().enumerate() {
        let time = row as f64 / 60.0;
        assert_near(recording.times()[row], time, 1e-15);
        assert_near(height, 2.0 - 5.0 * time * time, 1e-12);
    }
}

#[test]
fn acceleration_is_gravity_through_every_bounce() {
    let stage = run(DROP, 200);
    assert!(lab(&stage).impacts.entries().len() > 2);
    for id in [ball(0), None] {
        lab(&stage).recording.column(id, Quantity::Ay)[1..].iter().for_each(|&ay| assert_near(ay, -10.0, 1e-9));
    }
}

#[test]
fn each_peak_is_the_one_before_times_the_restitution_squared() {
    let stage = run(DROP, 240);
    let peaks = peaks(lab(&stage), ball(0), Quantity::Height);
    assert!(peaks.len() >= 5);
    for (bounces, peak) in peaks.iter().enumerate() {
        assert_near(peak.value, 2.0 * libm::pow(0.64, bounces as f64), 1e-9);
    }
    assert_near(peaks[1].time, 1.8 * 0.4_f64.sqrt(), 1e-9);
}

#[test]
fn a_conserved_quantity_has_no_peaks() {
    let stage = run(&DROP.replace("0.8", "1"), 600);
    assert!(peaks(lab(&stage), None, Quantity::Mechanical).is_empty());
}

#[test]
fn lost_energy_is_what_bounces_take_and_not_what_edits_give() {
    let mut stage = run(DROP, 60);
    stage.editor.edit(Edit::AddBall(Ball::new(glam::dvec2(3.0, 8.0), 0.5)));
    advance(&mut stage, 5);
    assert_near(lab(&stage).recording.column(None, Quantity::Lost)[65], (1.0 - 0.64) * 3.0 * 10.0 * 2.0, 1e-9);
}

#[test]
fn an_impact_is_logged_at_its_time_with_newtons_velocities() {
    let stage = run(HEAD_ON, 60);
    let [impact] = lab(&stage).impacts.entries() else { panic!("expected one impact") };
    assert_near(impact.time, 1.01 / 2.0, 1e-12);
    assert_near(impact.parties[0].after.momentum.x, 2.0 * 0.3, 1e-12);
    assert_near(impact.parties[1].after.kinetic, 0.5 * 1.9 * 1.9, 1e-12);
}

#[test]
fn the_lab_takes_no_impacts_from_the_worlds_own_log() {
    let mut stage = stage(HEAD_ON);
    let world = stage.editor.session.share();
    world.borrow_mut().log_impacts(10);
    advance(&mut stage, 60);
    assert_eq!((world.borrow_mut().take_impacts().len(), lab(&stage).impacts.entries().len()), (1, 1));
}

#[test]
fn measuring_changes_no_bit_of_a_run() {
    let keys = gas(200, r#""mass": [1, 4], "restitution": 0.9"#);
    let mut unwatched = world(&keys);
    (0..300).for_each(|_| unwatched.step());
    assert!(run(&keys, 300).editor.session.world().save() == unwatched.save());
}

#[test]
fn play_pauses_after_the_step_of_an_impact() {
    let mut stage = stage(HEAD_ON);
    order(&mut stage, Orders { open: true, pause_at_impacts: true, ..Orders::default() });
    play(&mut stage, 0.0, 100);
    assert!(!stage.editor.playing);
    assert_near(stage.editor.session.world().time(), 31.0 / 60.0, 1e-12);
}

#[test]
fn a_new_future_replaces_the_old_one() {
    let mut stage = run(HEAD_ON, 60);
    stage.seek(20.0 / 60.0);
    stage.catch_up(&|| 0.0);
    assert_eq!((lab(&stage).recording.times().len(), lab(&stage).impacts.entries().len()), (61, 1));
    advance(&mut stage, 1);
    assert_eq!(lab(&stage).recording.column(ball(1), Quantity::Vx), [-0.5; 22]);
    assert!(lab(&stage).impacts.entries().is_empty());
}

#[test]
fn recording_stops_at_its_cap_and_keeps_its_start() {
    let stage = run(r#""balls": [{"position": [0, 0], "radius": 1}]"#, MOST_STEPS + 5);
    let recording = &lab(&stage).recording;
    assert_eq!((recording.times().len(), recording.times()[0], recording.is_full()), (MOST_STEPS + 1, 0.0, true));
}

#[test]
fn a_big_scene_records_only_what_is_asked_for() {
    let mut stage = run(&gas(300, r#""restitution": 1"#), 5);
    assert!(lab(&stage).recording.faces().next().is_none() && lab(&stage).impacts.entries().is_empty());
    order(&mut stage, Orders { open: true, ball: Some(7), totals: true, ..Orders::default() });
    advance(&mut stage, 5);
    for id in [ball(7), None] {
        let recorded: Vec<bool> =
            lab(&stage).recording.column(id, Quantity::Kinetic).iter().map(|each| each.is_finite()).collect();
        assert_eq!(recorded, [[false; 5].as_slice(), &[true; 6]].concat());
    }
}

#[test]
fn a_typed_start_is_what_reset_returns_to_and_a_wrong_one_changes_nothing() {
    let mut stage = run(HEAD_ON, 10);
    order(&mut stage, Orders { open: true, ..Orders::default() });
    assert_eq!(retype(&mut stage, json!({"mass": -1}), true).unwrap_err().place(), "mass");
    assert_eq!(lab(&stage).recording.times().len(), 11);
    retype(&mut stage, json!({"mass": 5}), true).unwrap();
    assert_eq!(lab(&stage).recording.column(ball(0), Quantity::Px), [7.5]);
    advance(&mut stage, 10);
    retype(&mut stage, json!({"mass": 9}), false).unwrap();
    assert_eq!(stage.editor.session.world().ball(0).unwrap().mass, Some(9.0));
    stage.reset();
    assert_eq!(stage.editor.session.world().ball(0).unwrap().mass, Some(5.0));
}

#[test]
fn undo_and_redo_leave_a_row_for_each_step_of_the_run() {
    let mut stage = run(HEAD_ON, 10);
    retype(&mut stage, json!({"mass": 4}), false).unwrap();
    advance(&mut stage, 50);
    let momenta = |stage: &Stage| lab(stage).recording.column(ball(0), Quantity::Px);
    let whole = momenta(&stage);
    stage.undo();
    assert_eq!((momenta(&stage), lab(&stage).impacts.entries().len()), (vec![3.0; 11], 0));
    stage.redo();
    assert_eq!((momenta(&stage), lab(&stage).impacts.entries().len()), (whole, 1));
}

#[test]
fn undoing_a_reset_does_not_mix_two_runs() {
    let mut stage = run(HEAD_ON, 10);
    retype(&mut stage, json!({"mass": 4}), false).unwrap();
    stage.reset();
    advance(&mut stage, 20);
    stage.undo();
    assert_eq!(lab(&stage).recording.times(), [stage.editor.session.world().time()]);
}

#[test]
fn an_orbit_has_keplers_elements_and_takes_keplers_time() {
    // At the near end of an ellipse with a = 4 and e = 0.5, about a total mass of 3: v² = μ(1 + e)/r = 2.25.
    let stage = run(
        r#""dt": 0.02, "attraction": {"G": 1}, "balls": [{"position": [0, 0], "radius": 0.1, "mass": 2},
        {"position": [2, 0], "velocity": [0, 1.5], "radius": 0.1, "mass": 1}]"#,
        1600,
    );
    let (world, recording) = (stage.editor.session.world(), &lab(&stage).recording);
    let (orbit, period) = (Orbit::of(&world, Kind::Ball.with(1), recording).unwrap(), TAU * (64.0_f64 / 3.0).sqrt());
    assert_near(orbit.semi_major_axis, 4.0, 1e-4);
    assert_near(orbit.eccentricity, 0.5, 1e-4);
    assert_near(orbit.period, period, 1e-3);
    assert_near(orbit.timed_period.unwrap(), period, 1e-3);
    assert!(Orbit::of(&world, Kind::Ball.with(0), recording).is_none());
}

#[test]
fn a_moon_orbits_its_planet_and_a_fast_comet_nothing() {
    let world = world(
        r#""attraction": {"G": 1}, "balls": [{"position": [0, 0], "radius": 1, "mass": 1000, "pinned": true},
        {"position": [100, 0], "velocity": [0, 3], "radius": 0.1, "mass": 1},
        {"position": [101, 0], "velocity": [0, 4], "radius": 0.1, "mass": 0.01},
        {"position": [0, 80], "velocity": [5.1, 0], "radius": 0.1, "mass": 0.01}]"#,
    );
    let primary = |id| Orbit::of(&world, Kind::Ball.with(id), &Default::default()).map(|orbit| orbit.primary.id);
    assert_eq!([0, 1, 2, 3].map(primary), [None, Some(0), Some(1), None]);
}

#[test]
fn a_mixed_gas_settles_to_maxwells_law() {
    let mut gas = world(&gas(1000, r#""mass": [1, 6], "restitution": 1, "friction": 0"#));
    let misfit = |gas: &World| {
        let Speeds { counts, expected, .. } = Speeds::of(gas);
        let bins = counts.into_iter().zip(expected).filter(|&(_, expected)| expected > 5.0);
        bins.map(|(count, expected)| (f64::from(count) - expected) * (f64::from(count) - expected) / expected)
            .sum::<f64>()
    };
    assert!(misfit(&gas) > 1000.0);
    (0..300).for_each(|_| gas.step());
    // χ² over some 22 bins passes 50 once in a thousand.
    assert!(misfit(&gas) < 50.0, "{}", misfit(&gas));
    let Speeds { curve, counts, .. } = Speeds::of(&gas);
    assert_near(curve.iter().sum::<f64>() * counts.len() as f64 / (curve.len() - 1) as f64, 1000.0, 10.0);
}

#[test]
fn an_edit_in_a_large_scene_is_measured_before_the_next_step() {
    let mut stage = stage(&gas(300, r#""restitution": 1, "friction": 0"#));
    order(&mut stage, Orders { totals: true, ..Orders::default() });
    advance(&mut stage, 2);
    stage.editor.edit(Edit::RemoveBall(0));
    advance(&mut stage, 2);
    let kinetic = lab(&stage).recording.column(None, Quantity::Kinetic);
    assert_near(kinetic[2] / kinetic[1], 299.0 / 300.0, 1e-9);
    assert_near(lab(&stage).recording.column(None, Quantity::Lost)[4], 0.0, 1e-9);
}

#[test]
fn the_last_peaks_of_a_bounce_keep_the_ratio_too() {
    for (restitution, dt) in [(0.8, 0.01), (0.9, 1.0 / 60.0), (0.93, 1.0 / 60.0), (0.6, 0.02)] {
        let stage = run(&format!(r#""dt": {dt}, {}"#, DROP.replace("0.8", &restitution.to_string())), 1200);
        let peaks = peaks(lab(&stage), ball(0), Quantity::Height);
        assert_eq!(peaks.len(), 1 + lab(&stage).impacts.entries().len());
        for pair in peaks.windows(2) {
            assert_near(pair[1].value / pair[0].value, restitution * restitution, 1e-6);
        }
    }
}

#[test]
fn a_tight_orbit_is_timed_rightly_from_either_end() {
    for (distance, speed) in [(0.5, 4.5), (1.0, 4.5), (0.1, 42.0)] {
        let stage = run(
            &format!(
                r#""dt": 0.01, "attraction": {{"G": 1}}, "collisions": "none", "balls": [
                {{"position": [0, 0], "radius": 0.01, "mass": 100, "pinned": true}},
                {{"position": [{distance}, 0], "velocity": [0, {speed}], "radius": 0.01, "mass": 1}}]"#
            ),
            60,
        );
        let orbit = Orbit::of(&stage.editor.session.world(), Kind::Ball.with(1), &lab(&stage).recording).unwrap();
        let axis: f64 = 1.0 / (2.0 / distance - speed * speed / 100.0);
        assert_near(orbit.timed_period.unwrap() / (TAU * (axis * axis * axis / 100.0).sqrt()), 1.0, 1e-4);
    }
}

#[test]
fn a_fall_through_drag_strikes_at_the_terminal_speed_wherever_in_the_step() {
    for (drag, terminal) in [(r#""linear": 8"#, 1.25), (r#""linear": 40"#, 0.25), (r#""quadratic": 10"#, 1.0)] {
        for height in ["3.25", "3.252", "3.257", "3.263"] {
            let stage = run(&format!(r#""drag": {{{drag}}}, {}"#, DROP.replace("2.25", height)), 800);
            let party = lab(&stage).impacts.entries()[0].parties[0];
            assert_near(party.before.velocity.y, -terminal, 1e-6);
            assert_near(party.after.velocity.y, 0.8 * terminal, 1e-6);
        }
    }
}
