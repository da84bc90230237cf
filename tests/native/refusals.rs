//! Bodies and joints that are wrong, or past a limit, are refused at their place.

use carom::engine::{Body, DVec2, Edit, Joint, JointKind, Shape, Thing, World, limits};
use serde_json::{Value, json};

use crate::kit::*;

fn block() -> Value {
    json!({"position": [0, 0], "shapes": [{"box": [1, 1]}]})
}

fn of_shape(shape: Value) -> Value {
    merged(block(), json!({"shapes": [{"circle": 1}, shape]}))
}

/// A ball, two blocks, a sound hinge and then `joint`.
fn joined(joint: Value) -> Value {
    let hinge = json!({"type": "hinge", "a": {"body": 0}});
    let balls = json!([{"position": [5, 0], "radius": 1}]);
    json!({"balls": balls, "bodies": [block(), block()], "joints": [hinge, merged(hinge.clone(), joint)]})
}

fn regular(corners: usize) -> Value {
    let angle = |index| std::f64::consts::TAU * index as f64 / corners as f64;
    (0..corners).map(|index| json!([libm::cos(angle(index)), libm::sin(angle(index))])).collect()
}

#[track_caller]
fn assert_refused(scene: Value, place: &str, words: &str) {
    let Err(error) = try_start(scene) else { panic!("nothing was refused at {place}: {words}") };
    assert!(error.place() == place && error.problem().contains(words), "`{error}` is not `{place}: …{words}…`");
}

#[test]
fn a_wrong_body_is_refused_at_its_key() {
    let line = json!([{"segment": [[0, 0], [1, 0]]}]);
    let shake = json!({"amplitude": [1, 0], "period": 1});
    for (keys, place, words) in [
        (json!({"mass": 0}), "mass", "must be positive"),
        (json!({"mass": null}), "mass", "expected a number"),
        (json!({"shapes": line}), "mass", "no area"),
        (json!({"shapes": [{"arc": 1}]}), "mass", "no area"),
        (json!({"moment": -1}), "moment", "must be positive"),
        (json!({"shapes": []}), "shapes", "at least one"),
        (json!({"shapes": {"box": [1, 1]}}), "shapes", "expected a list"),
        (json!({"position": [1e61, 0]}), "position", "limits"),
        (json!({"velocity": [0]}), "velocity", "two numbers"),
        (json!({"angle": "90deg"}), "angle", "expected a number"),
        (json!({"restitution": 2}), "restitution", "from 0 to 1"),
        (json!({"friction": -1}), "friction", "0 or more"),
        (json!({"force": [0, 1e61]}), "force", "limits"),
        (json!({"torque": 1e61}), "torque", "limits"),
        (json!({"pinned": true, "driven": true}), "pinned", "`driven`"),
        (json!({"pinned": true, "shake": shake}), "pinned", "`shake`"),
        (json!({"shake": {"amplitude": [1, 0], "period": 0}}), "shake.period", "must be positive"),
        (json!({"shake": {"amplitude": [1, 0]}}), "shake", "missing key `period`"),
        (json!({"color": "rouge"}), "color", "#rrggbb"),
        (json!({"emitter": 3}), "emitter", "no emitter has the id 3"),
        (json!({"id": 0}), "id", "higher"),
        (json!({"shape": []}), "shape", "did you mean `shapes`?"),
        (json!({"drivn": true}), "drivn", "did you mean `driven`?"),
    ] {
        assert_refused(json!({"bodies": [block(), merged(block(), keys)]}), &format!("bodies[1].{place}"), words);
    }
    for keys in [json!({"mass": 1}), json!({"pinned": true}), json!({"driven": true}), json!({"shake": shake})] {
        start(json!({"bodies": [merged(json!({"position": [0, 0], "shapes": line}), keys)]}));
    }
}

#[test]
fn a_wrong_shape_is_refused_at_its_key_in_a_body_and_in_a_recipe() {
    for (shape, place, words) in [
        (json!({}), "", "exactly one of"),
        (json!({"box": [1, 1], "circle": 1}), "", "exactly one of"),
        (json!({"box": [1, 0]}), ".box", "must be positive"),
        (json!({"box": 1}), ".box", "expected a list"),
        (json!({"circle": -1}), ".circle", "must be positive"),
        (json!({"circle": 1, "round": -1}), ".round", "0 or more"),
        (json!({"circle": 1, "from": 0}), ".from", "only for an `arc`"),
        (json!({"arc": 1, "from": 2, "to": 2}), ".to", "must differ"),
        (json!({"segment": [[0, 0]]}), ".segment", "two points"),
        (json!({"segment": [[1, 1], [1, 1]]}), ".segment", "different ends"),
        (json!({"polygon": [[0, 0], [1, 1]]}), ".polygon", "three corners"),
        (json!({"polygon": [[0, 0], [1, 1], [2, 2]]}), ".polygon", "not in a line"),
        (json!({"polygon": [[0, 0], [1, 0], [1]]}), ".polygon[2]", "two numbers"),
        (json!({"polygon": [[0, 0], [1, 0], [1, 1e61]]}), ".polygon[2]", "limits"),
        (json!({"polygon": [[0, 0], [1, 1], [1, 0], [0, 1]]}), ".polygon", "corners 0 and 2 meet"),
        // One corner lies on a side, two corners coincide, and a side doubles back.
        (json!({"polygon": [[0, 0], [2, 0], [2, 2], [1, 0], [0, 2]]}), ".polygon", "crosses itself"),
        (json!({"polygon": [[0, 0], [2, 0], [1, 1], [2, 2], [0, 2], [1, 1]]}), ".polygon", "crosses itself"),
        (json!({"polygon": [[0, 0], [3, 0], [2, 0], [2, 2], [0, 2]]}), ".polygon", "crosses itself"),
        (json!({"polygon": regular(limits::CORNERS + 1)}), ".polygon", "limit of 256"),
        (json!({"poligon": []}), ".poligon", "did you mean `polygon`?"),
    ] {
        let body = of_shape(shape);
        let place = |owner| format!("{owner}.shapes[1]{place}");
        assert_refused(json!({"bodies": [body]}), &place("bodies[0]"), words);
        let ball = json!({"radius": 1, "shapes": body["shapes"]});
        let emitter = json!({"position": [0, 0], "rate": 1, "ball": ball});
        assert_refused(json!({"emitters": [emitter]}), &place("emitters[0].ball"), words);
        let fill = json!({"ring": {"radius": 9, "count": 2}, "ball": ball});
        assert_refused(json!({"fills": [fill]}), &place("fills[0].ball"), words);
    }
}

#[test]
fn a_wrong_joint_is_refused_at_its_key() {
    let rope = |keys| merged(json!({"type": "rope", "to": [0, 5]}), keys);
    for (keys, place, words) in [
        (json!({"a": {"body": 2}}), "a", "no body has the id 2"),
        (json!({"b": {"ball": 1}}), "b", "no ball has the id 1"),
        (json!({"b": {"body": 0}}), "b", "another thing"),
        (json!({"b": {}}), "b", "exactly one of `ball` and `body`"),
        (json!({"b": {"ball": 0, "body": 1}}), "b", "exactly one of `ball` and `body`"),
        (json!({"b": 1}), "b", "expected an object"),
        (json!({"b": {"bodie": 1}}), "b.bodie", "did you mean `body`?"),
        (json!({"type": "hinje"}), "type", "did you mean `hinge`?"),
        (json!({"type": {}}), "type", "expected a string, not an object"),
        (json!({"type": "pulley"}), "type", "`rope`"),
        (json!({"limit": [0, 1]}), "limit", "did you mean `limits`?"),
        (json!({"limits": [1, 0]}), "limits", "lower number first"),
        (json!({"at": [1e61, 0]}), "at", "limits"),
        (json!({"length": 1}), "length", "is not for"),
        (json!({"motor": {"speed": 1}}), "motor", "missing key `most`"),
        (json!({"motor": {"speed": 1, "most": -1}}), "motor.most", "0 or more"),
        (json!({"motor": {"sped": 1, "most": 1}}), "motor.sped", "did you mean `speed`?"),
        (json!({"motor": {"speed": 1, "most": 1, "keys": "horisontal"}}), "motor.keys", "did you mean `horizontal`?"),
        (json!({"type": "weld", "motor": {"speed": 1, "most": 1}}), "motor", "is not for"),
        (json!({"type": "slider"}), "axis", "is needed by"),
        (json!({"type": "slider", "axis": [0, 0]}), "axis", "not be zero"),
        (json!({"type": "gear", "b": {"body": 1}}), "ratio", "is needed by"),
        (json!({"type": "rod"}), "to", "is needed by"),
        (json!({"type": "spring", "b": {"ball": 0}}), "stiffness", "is needed by"),
        (json!({"type": "spring", "b": {"ball": 0}, "stiffness": -1}), "stiffness", "0 or more"),
        (rope(json!({"length": -1})), "length", "0 or more"),
        (rope(json!({"restitution": 2})), "restitution", "from 0 to 1"),
        (rope(json!({"over": [[0, 1], [0, 1e61]]})), "over[1]", "limits"),
        (rope(json!({"over": regular(limits::PULLEYS + 1)})), "over", "limit of 64"),
    ] {
        assert_refused(joined(keys), &format!("joints[1].{place}"), words);
    }
    start(joined(rope(json!({"over": regular(limits::PULLEYS)}))));
}

#[test]
fn a_save_is_refused_in_the_words_that_a_scene_is() {
    let save = after(3, joined(json!({"b": {"body": 1}, "at": [0.5, 0]}))).save();
    for (right, wrong, message) in [
        ("\"shapes\"", "\"shaeps\"", "bodies[0].shaeps: unknown key `shaeps`; did you mean `shapes`?"),
        ("\"fixing\"", "\"fixin\"", "joints[0].fixin: unknown key `fixin`; did you mean `fixing`?"),
        ("\"joints\"", "\"joins\"", "joins: unknown key `joins`; did you mean `joints`?"),
        ("{\"body\":1}", "{\"body\":7}", "joints[1].b: no body has the id 7"),
    ] {
        assert_eq!(World::load(&save.replacen(right, wrong, 1)).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_list_past_its_limit_is_refused_before_its_items_are_worked_on() {
    // Each item is wrong too, which would be named first if it were looked at.
    let shapes = |count, shape: Value| json!({"bodies": [{"position": [0, 0], "shapes": vec![shape; count]}]});
    assert_refused(shapes(limits::SHAPES + 1, json!({})), "bodies[0].shapes", "limit of 256");
    let corners = vec![[0, 0]; 100_000];
    assert_refused(shapes(1, json!({"polygon": corners})), "bodies[0].shapes[0].polygon", "limit of 256");
    let empty = json!({"position": [0, 0], "shapes": []});
    assert_refused(json!({"bodies": vec![empty; limits::BODIES + 1]}), "bodies", "limit of 100000");
    let loose = json!({"type": "weld", "a": {"body": 0}});
    assert_refused(json!({"joints": vec![loose; limits::JOINTS + 1]}), "joints", "limit of 100000");

    start(shapes(limits::SHAPES, json!({"circle": 1})));
    start(shapes(1, json!({"polygon": regular(limits::CORNERS)})));
}

#[test]
fn a_refused_edit_of_a_body_or_a_joint_changes_nothing() {
    let mut world = start(joined(json!({"b": {"body": 1}})));
    let before = world.save();
    let bow_tie = [[0.0, 0.0], [1.0, 1.0], [1.0, 0.0], [0.0, 1.0]].map(DVec2::from).into();
    let crossed = Body::new(DVec2::ZERO, vec![Shape::polygon(bow_tie)]);
    let loose = Joint::new(JointKind::Weld, Thing::Body(0), Some(Thing::Body(9)));
    for (edit, place) in [
        (Edit::AddBody(crossed.clone()), "shapes[0].polygon"),
        (Edit::SetBody(0, crossed), "shapes[0].polygon"),
        (Edit::SetBody(0, with!(world.body(0).unwrap(), spin = f64::NAN)), "spin"),
        (Edit::AddJoint(loose.clone()), "b"),
        (Edit::SetJoint(1, loose), "b"),
        (Edit::RemoveBody(2), ""),
        (Edit::RemoveJoint(2), ""),
    ] {
        assert_eq!(world.apply(edit).unwrap_err().place(), place);
        assert_eq!(world.save(), before);
    }
}
