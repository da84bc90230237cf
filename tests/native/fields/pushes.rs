//! Impulses, forces for one step, and writing many things at once.

use carom::engine::Column;

use super::*;

const BALL: Thing = Thing::Ball(0);
const BODY: Thing = Thing::Body(0);

/// Each has a mass of 2 and a moment of 0.25.
fn ball_and_body(more: Value) -> World {
    let heavy = merged(json!({"mass": 2}), more);
    let bodies = [block([0.0, 9.0], [1.0, 1.0], merged(heavy.clone(), json!({"moment": 0.25})))];
    start(json!({"balls": [bead([0.0, 0.0], 0.5, heavy)], "bodies": bodies}))
}

fn motions(world: &World) -> [[f64; 6]; 2] {
    let (ball, body) = (ball(world, 0), body(world, 0));
    [(ball.position, ball.velocity, ball.angle, ball.spin), (body.position, body.velocity, body.angle, body.spin)]
        .map(|(position, velocity, angle, spin)| [position.x, position.y, velocity.x, velocity.y, angle, spin])
}

fn force(thing: Thing, force: [f64; 2]) -> Edit {
    Edit::Force { thing, force: force.into(), point: None }
}

fn write(column: Column, values: &[f64], ids: Option<&[u32]>) -> Edit {
    Edit::Write { column, values: values.into(), ids: ids.map(Vec::from) }
}

/// A row of 300 balls, a box, and ball 300 on a second box, all asleep.
fn sleepers() -> World {
    let mut balls: Vec<_> = (0..300).map(|x| bead([0.25 * f64::from(x) - 90.0, 0.1], 0.1, json!({}))).collect();
    balls.push(bead([20.0, 1.1], 0.1, json!({})));
    let bodies = [10.0, 20.0].map(|x| block([x, 0.5], [1.0, 1.0], json!({})));
    let world = after(240, merged(on_floor(balls.into()), json!({"bodies": bodies})));
    assert!(is_still(&world));
    world
}

#[test]
fn an_impulse_off_the_centre_gives_its_momentum_and_its_moment() {
    let mut world = ball_and_body(json!({}));
    for (thing, y) in [(BALL, 0.5), (BODY, 9.5)] {
        world.apply(Edit::Impulse { thing, impulse: DVec2::new(3.0, 1.0), point: Some(DVec2::new(0.0, y)) }).unwrap();
    }
    for [_, _, x, y, _, spin] in motions(&world) {
        assert_eq!([x, y, spin], [1.5, 0.5, -0.5 * 3.0 / 0.25]);
    }
}

#[test]
fn forces_at_every_step_add_up_to_a_constant_one_and_then_end() {
    let (mut pushed, mut constant) =
        (ball_and_body(json!({})), ball_and_body(json!({"force": [3, -1], "torque": 0.5})));
    for _ in 0..60 {
        for thing in [BALL, BODY] {
            let torque = Edit::Torque { thing, torque: 0.25 };
            for edit in [force(thing, [3.0, 0.0]), force(thing, [0.0, -1.0]), torque.clone(), torque] {
                pushed.apply(edit).unwrap();
            }
        }
        pushed.step();
        constant.step();
    }
    assert_eq!(motions(&pushed), motions(&constant));
    run(&mut pushed, 30);
    for [_, _, x, y, _, spin] in motions(&pushed) {
        assert!(worst([x - 1.5, y + 0.5, spin - 2.0]) < 1e-12);
    }
}

#[test]
fn what_is_pinned_or_driven_is_not_pushed() {
    let bodies = [block([0.0, 9.0], [1.0, 1.0], json!({"driven": true, "velocity": [1, 0]}))];
    let mut world = start(json!({"balls": [bead([0.0, 0.0], 0.5, json!({"pinned": true}))], "bodies": bodies}));
    let before = world.save();
    for thing in [BALL, BODY] {
        world.apply(Edit::Impulse { thing, impulse: DVec2::ONE, point: Some(DVec2::X) }).unwrap();
        world.apply(force(thing, [1.0, 1.0])).unwrap();
        world.apply(Edit::Torque { thing, torque: 1.0 }).unwrap();
    }
    for column in [Column::Velocities, Column::Forces] {
        world.apply(write(column, &[1.0, 1.0], None)).unwrap();
    }
    assert_eq!(world.save(), before);
}

#[test]
fn every_push_wakes_a_sleeper_and_survives_a_save_and_a_clone() {
    let (asleep, up) = (sleepers(), [0.0, 2.0 / DT]);
    for (thing, id) in [(Thing::Ball(7), 7), (Thing::Ball(300), 300), (BODY, 0)] {
        let mut edits = vec![force(thing, up), Edit::Impulse { thing, impulse: 2.0 * DVec2::Y, point: None }];
        if thing == BODY {
            edits.push(write(Column::BodyVelocities, &[0.0, 2.0, 0.0], Some(&[id])));
        } else {
            edits
                .extend([write(Column::Velocities, &[0.0, 2.0], Some(&[id])), write(Column::Forces, &up, Some(&[id]))]);
        }
        for edit in edits {
            let mut world = asleep.clone();
            world.apply(edit).unwrap();
            world.apply(Edit::Torque { thing: Thing::Ball(9), torque: 0.1 }).unwrap();
            let mut worlds = [World::load(&world.save()).unwrap(), world.clone(), world];
            worlds.iter_mut().for_each(|world| run(world, 6));
            let [loaded, cloned, world] = worlds;
            let velocity = if thing == BODY { body(&world, id).velocity } else { ball(&world, id).velocity };
            assert_near(velocity.y, 2.0 - 6.0 * G * DT, 1e-3);
            assert!(ball(&world, 9).spin > 0.0);
            assert!(loaded.save() == world.save() && cloned.save() == world.save());
        }
    }
}

#[test]
fn a_force_for_one_step_shows_in_the_free_body_diagram() {
    let mut world = ball_and_body(json!({}));
    world.apply(force(BODY, [3.0, 4.0])).unwrap();
    let forces = world.forces_ahead(BODY).unwrap().forces;
    assert_eq!(forces.iter().map(|force| force.kind).collect::<Vec<_>>(), [carom::engine::ForceKind::Applied]);
    assert_close(forces[0].force, [3.0, 4.0], 1e-9);
}

#[test]
fn a_write_does_what_setting_each_thing_does() {
    let (mut written, mut set) = (sleepers(), sleepers());
    written.apply(write(Column::Positions, &[10.2, 3.0], Some(&[5]))).unwrap();
    written.apply(write(Column::Angles, &[1.0], Some(&[5]))).unwrap();
    written.apply(write(Column::Spins, &[4.0], Some(&[5]))).unwrap();
    written.apply(write(Column::Poses, &[30.0, 2.0, 0.3], Some(&[1]))).unwrap();
    set.apply(Edit::SetBall(5, with!(ball(&set, 5), position = DVec2::new(10.2, 3.0), angle = 1.0, spin = 4.0)))
        .unwrap();
    set.apply(Edit::SetBody(1, with!(body(&set, 1), position = DVec2::new(30.0, 2.0), angle = 0.3))).unwrap();
    run(&mut written, 90);
    run(&mut set, 90);
    assert!(ball(&written, 300).position.y < 1.0, "it has lost its box");
    assert_eq!(written.scene(), set.scene());
}

#[test]
fn writing_back_what_was_read_changes_nothing() {
    let mut world = sleepers();
    let (before, positions): (_, Vec<_>) =
        (world.save(), world.balls().flat_map(|ball| ball.position.to_array()).collect());
    let poses: Vec<_> = world.poses().flat_map(|(position, angle)| [position.x, position.y, angle]).collect();
    world.apply(write(Column::Positions, &positions, None)).unwrap();
    world.apply(write(Column::Poses, &poses, None)).unwrap();
    assert_eq!(world.save(), before);
}

#[test]
fn what_rests_on_a_peg_falls_once_that_is_written_elsewhere() {
    let balls = [bead([0.0, 0.0], 0.5, json!({"pinned": true})), bead([0.0, 1.0], 0.5, json!({}))];
    let mut world = after(240, json!({"gravity": [0, -G], "balls": balls}));
    world.apply(write(Column::Positions, &[5.0, 0.0], Some(&[0]))).unwrap();
    run(&mut world, 60);
    assert_about(ball(&world, 1).velocity.y, -G, 1e-6);
}

#[test]
fn a_wrong_push_or_write_names_its_place_and_changes_nothing() {
    let mut world = ball_and_body(json!({}));
    let before = world.save();
    for (edit, message) in [
        (write(Column::Positions, &[1.0], None), "values: must hold 2 numbers, 2 for each ball, not 1"),
        (write(Column::Spins, &[1.0, f64::NAN], Some(&[0, 0])), "values[1]: must be a finite number"),
        (write(Column::Poses, &[1.0; 6], Some(&[0, 4])), "ids[1]: no body has the id 4"),
        (force(Thing::Ball(3), [1.0, 0.0]), "thing: no ball has the id 3"),
        (force(BALL, [f64::INFINITY, 0.0]), "force: must be a finite number"),
        (Edit::Torque { thing: BODY, torque: f64::NAN }, "torque: must be a finite number"),
    ] {
        assert_eq!(world.apply(edit).unwrap_err().to_string(), message);
    }
    let overwhelming = Edit::Impulse { thing: BALL, impulse: 1e60 * DVec2::X, point: Some(DVec2::Y) };
    assert!(world.apply(overwhelming).unwrap_err().place().starts_with("impulse"));
    assert_eq!(world.save(), before);
}
