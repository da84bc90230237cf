use carom::engine::Event;

use super::*;

/// Ball 0 hangs from a pin by each kind of tie in turn, of which the first breaks at this force.
fn hangers(most: f64) -> Vec<Value> {
    let chain = |count: u32, length: f64| {
        let balls = (0..=count).map(|id| {
            let mass = if id == 0 { 1.0 } else { 1e-3 };
            bead([0.0, length * f64::from(id)], 0.2, json!({"pinned": id == count, "mass": mass, "restitution": 0, "ignores": if length > 0.0 { vec![] } else { vec![0] }}))
        });
        let mut rods: Vec<_> = (0..count).map(|id| json!({"a": id, "b": id + 1})).collect();
        rods[0]["breaksAt"] = most.into();
        json!({"gravity": [0, -G], "balls": balls.collect::<Vec<_>>(), "rods": rods})
    };
    let instead = |more: Value| merged(merged(chain(1, 1.0), json!({"rods": []})), more);
    let joint =
        |kind: &str| instead(json!({"joints": [{"type": kind, "a": {"ball": 0}, "b": {"ball": 1}, "breaksAt": most}]}));
    let stiff = json!({"a": 0, "b": 1, "stiffness": 1e7, "length": 1.0 - G / 1e7, "damping": 1e4, "breaksAt": most});
    let mut pinned_chain = chain(3, 1.0);
    (pinned_chain["balls"][0]["position"], pinned_chain["balls"][0]["ignores"]) = (json!([0, 1]), json!([0]));
    let mut by_a_body = chain(1, 1.0);
    by_a_body["balls"][0]["torque"] = 1e-9.into();
    let mut all = vec![chain(1, 1.0), chain(3, 1.0), chain(40, 1.0), chain(1, 0.0), pinned_chain, by_a_body];
    all.extend([instead(json!({"springs": [stiff]})), joint("rod"), joint("rope"), joint("hinge"), joint("weld")]);
    all
}

fn ties(world: &World) -> usize {
    world.rods().len() + world.springs().len() + world.joints().len()
}

/// The force of each break in that many steps.
fn breaks(world: &mut World, steps: usize) -> Vec<f64> {
    world.log_events(100);
    run(world, steps);
    let force = |event| if let Event::Break { force, .. } = event { Some(force) } else { None };
    world.take_events().into_iter().filter_map(force).collect()
}

#[test]
fn a_tie_holds_just_under_its_limit_and_breaks_just_over() {
    for (strong, weak) in hangers(1.02 * G).into_iter().zip(hangers(0.98 * G)) {
        assert_eq!(breaks(&mut start(strong.clone()), 120), [0.0; 0], "{strong}");
        let mut world = start(weak.clone());
        let (before, forces) = (ties(&world), breaks(&mut world, 61));
        assert_eq!((forces.len(), ties(&world)), (1, before - 1), "{weak}");
        assert_about(forces[0], G, 0.01);
        assert_about(ball(&world, 0).velocity.y, -G, 0.02);
    }
}

#[test]
fn a_jerk_counts_as_its_impulse_over_a_step() {
    for scene in hangers(5.0 * G) {
        let mut world = after(120, scene.clone());
        world.apply(Edit::Impulse { thing: BOTH[0], impulse: DVec2::new(0.0, -2.0), point: None }).unwrap();
        let forces = breaks(&mut world, 1);
        assert!(forces.len() == 1 && (forces[0] / (G + 2.0 / DT) - 1.0).abs() < 0.02, "{forces:?} in {scene}");
    }
}

#[test]
fn so_does_an_impact() {
    for scene in hangers(5.0 * G).into_iter().filter(|scene| scene["balls"][0]["ignores"] == json!([])) {
        let mut world = after(120, scene.clone());
        let shot = json!({"velocity": [0, -3], "gravityScale": 0, "restitution": 0, "friction": 0});
        world.apply(Edit::AddBall(serde_json::from_value(bead([0.0, 0.42], 0.2, shot)).unwrap())).unwrap();
        let forces = breaks(&mut world, 1);
        assert!(forces.len() == 1 && (forces[0] / (G + 3.0 / DT) - 1.0).abs() < 0.1, "{forces:?} in {scene}");
    }
}

#[test]
fn a_soft_spring_snaps_at_the_stretch_that_gives_its_limit() {
    let balls = [bead([1.0, 0.0], 0.1, json!({"velocity": [1, 0]})), bead([0.0, 0.0], 0.1, json!({"pinned": true}))];
    let mut world =
        start(json!({"balls": balls, "springs": [{"id": 4, "a": 0, "b": 1, "stiffness": 1, "breaksAt": 0.6}]}));
    world.log_events(9);
    run(&mut world, 120);
    let [Event::Break { time, joint: None, spring: Some(4), rod: None, force }] = world.take_events()[..] else {
        panic!()
    };
    assert_near(time, libm::asin(0.6) + DT, DT);
    assert_near(force, 0.6, DT);
    assert_near(ball(&world, 0).velocity.x, 0.8, DT);
}

#[test]
fn a_sleeper_breaks_once_it_is_too_weak() {
    for scene in hangers(12.5) {
        let mut world = after(300, scene.clone());
        let mut edited = World::load(&world.save().replace("\"breaksAt\":12.5", "\"breaksAt\":5")).unwrap();
        let weakening = match (world.joint(0), world.springs().next(), world.rods().next()) {
            (Some(joint), ..) => Edit::SetJoint(0, with!(joint, breaks_at = Some(5.0))),
            (_, Some(spring), _) => Edit::SetSpring(0, with!(spring, breaks_at = Some(5.0))),
            (.., rod) => Edit::SetRod(0, with!(rod.unwrap(), breaks_at = Some(5.0))),
        };
        world.apply(weakening).unwrap();
        assert_eq!([breaks(&mut world, 1).len(), breaks(&mut edited, 1).len()], [1, 1], "{scene}");
    }
}
