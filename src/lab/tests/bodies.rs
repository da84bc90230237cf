use super::{advance, assert_near, ball, lab, order, run};
use crate::{
    kit::stage,
    lab::{archive::Index, orders::Orders, quantity::Quantity, recorder::Lab},
    part::{Kind, PartId},
};

fn body(id: u32) -> Option<PartId> {
    Some(Kind::Body.with(id))
}

#[test]
fn a_thrown_plank_is_recorded_at_its_centre_of_mass_as_it_turns() {
    let stage = run(
        r#""gravity": [0, -10], "balls": [{"position": [50, 0], "radius": 1}], "bodies": [
        {"position": [0, 9], "velocity": [2, 0], "spin": 3, "mass": 6, "shapes": [{"box": [2, 1], "at": [1, 0]}]},
        {"position": [0, -50], "shapes": [{"box": [9, 1]}], "pinned": true}]"#,
        30,
    );
    let recording = &lab(&stage).recording;
    assert_eq!(recording.faces().map(|face| Some(face.id())).collect::<Vec<_>>(), [ball(0), body(0)]);
    let (moment, (sine, cosine)) = (6.0 * (4.0 + 1.0) / 12.0, libm::sincos(1.5));
    let expected = [
        (Quantity::X, 2.0),
        (Quantity::Y, 7.75),
        (Quantity::Height, 7.75 - sine - 0.5 * cosine),
        (Quantity::Ay, -10.0),
        (Quantity::Angle, 1.5),
        (Quantity::Spin, 3.0),
        (Quantity::Px, 12.0),
        (Quantity::Rotation, 0.5 * moment * 9.0),
        (Quantity::AngularMomentum, 6.0 * (2.0 * -5.0 - 7.75 * 2.0) + moment * 3.0),
        (Quantity::Lost, 0.0),
    ];
    for (quantity, value) in expected {
        assert_near(recording.column(body(0), quantity)[30], value, 1e-9);
    }
    assert_near(recording.column(None, Quantity::Px)[30], 12.0, 1e-9);
}

#[test]
fn a_block_on_a_spring_keeps_its_own_energy() {
    let stage = run(
        r#""bodies": [{"position": [3, 0], "mass": 2, "shapes": [{"box": [1, 1]}]}],
        "joints": [{"type": "spring", "a": {"body": 0}, "to": [0, 0], "length": 2, "stiffness": 8}]"#,
        47,
    );
    let column = |quantity| lab(&stage).recording.column(body(0), quantity);
    assert_eq!(column(Quantity::Springs)[0], 4.0);
    // A quarter of a period later.
    assert_near(column(Quantity::Kinetic)[47], 4.0, 0.02);
}

#[test]
fn an_impact_has_a_row_for_each_loose_thing_and_names_scenery() {
    let stage = run(
        r#""balls": [{"position": [0, 0], "velocity": [3, 0], "radius": 0.5, "mass": 1, "restitution": 1}], "bodies": [
        {"position": [2, 0], "mass": 2, "restitution": 1, "shapes": [{"box": [1, 1]}]},
        {"position": [-2, 0], "pinned": true, "shapes": [{"box": [1, 4]}]}]"#,
        150,
    );
    let [first, second] = lab(&stage).impacts.entries() else { panic!("expected two impacts") };
    assert_eq!(first.parties.iter().map(|party| Some(party.id())).collect::<Vec<_>>(), [ball(0), body(0)]);
    assert_near(first.time, 1.0 / 3.0, 1e-6);
    assert_near(first.parties[0].after.momentum.x, -1.0, 1e-6);
    assert_near(first.parties[1].after.kinetic, 4.0, 1e-6);
    assert_eq!((second.parties.len(), second.scenery), (1, Some(1)));
    lab(&stage).recording.column(body(0), Quantity::Ax)[1..].iter().for_each(|&ax| assert_near(ax, 0.0, 1e-6));
}

#[test]
fn in_a_crowd_a_body_is_recorded_from_when_it_is_chosen() {
    let boxes: Vec<_> = (0..11)
        .map(|x| format!(r#"{{"position": [{x}, 0], "spin": {x}, "shapes": [{{"box": [0.5, 0.5]}}]}}"#))
        .collect();
    let mut stage = run(&format!(r#""bodies": [{}]"#, boxes.join(",")), 2);
    assert!(lab(&stage).recording.faces().next().is_none());
    order(&mut stage, Orders { body: Some(7), ..Orders::default() });
    advance(&mut stage, 1);
    assert_eq!(lab(&stage).recording.column(body(7), Quantity::Spin)[2..], [7.0; 2]);
}

#[test]
fn what_the_first_release_measured_is_read_as_of_balls_with_no_angle() {
    let motion = r#"{"velocity": [0, 0], "momentum": [0, 0], "kinetic": 0}"#;
    let index: Index = serde_json::from_str(&format!(
        r##"{{"disturbed": false,
        "recording": {{"rows": 2, "totals": [0, 0], "balls": [[{{"id": 0, "name": null, "color": "#ff0000"}}, [0, 2]]]}},
        "impacts": {{"entries": [{{"time": 0, "known_at": 0, "wall": 3, "edge": null,
            "balls": [{{"id": 0, "mass": 1, "before": {motion}, "after": {motion}}}]}}]}}}}"##
    ))
    .unwrap();
    let numbers: Vec<f64> = [-1.0, 0.0].into_iter().chain((0..32).map(f64::from)).collect();
    let (stage, mut lab) = (stage(r#""balls": [{"position": [5, 0], "radius": 1}]"#), Lab::default());
    lab.restore(index, &numbers, &mut stage.editor.session.share().borrow_mut());
    assert_eq!(lab.recording.column(ball(0), Quantity::Y)[0], 1.0);
    assert_eq!(lab.recording.column(ball(0), Quantity::Lost), [10.0, 26.0]);
    assert!(lab.recording.column(ball(0), Quantity::Angle)[0].is_nan());
    assert_eq!(Some(lab.impacts.entries()[0].parties[0].id()), ball(0));
}
