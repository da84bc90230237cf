use super::*;

fn trampoline(bump: f64) -> Value {
    falling(json!([{"from": [-9, 0], "to": [9, 0], "bump": bump}]))
}

#[test]
fn what_strikes_a_fixed_bumper_leaves_that_much_faster() {
    let fixed = json!({"pinned": true, "bump": 3, "restitution": 1});
    let bumpers = [
        json!({"walls": [{"from": [2, -5], "to": [2, 5], "bump": 3}]}),
        json!({"balls": [bead([2.5, 0.0], 0.5, fixed.clone())]}),
        json!({"bodies": [block([2.5, 0.0], [1.0, 4.0], fixed)]}),
    ];
    for (kind, bumper, restitution) in BOTH
        .into_iter()
        .flat_map(|kind| bumpers.iter().flat_map(move |bumper| [0.0, 0.5, 1.0].map(|e| (kind, bumper, e))))
    {
        let world =
            after(40, with(kind, [0.0, 0.0], json!({"velocity": [4, 0], "restitution": restitution}), bumper.clone()));
        let thing = match kind {
            Thing::Ball(_) => Thing::Ball(world.count() as u32 - 1),
            _ => Thing::Body(world.bodies().len() as u32 - 1),
        };
        assert_near(velocity(&world, thing).x, -(4.0 * restitution + 3.0), 1e-6);
    }
}

#[test]
fn free_bumpers_add_both_their_bumps_and_keep_the_momentum() {
    for (first, second) in [(BOTH[0], Thing::Ball(1)), (BOTH[0], BOTH[1]), (BOTH[1], Thing::Body(1))] {
        let scene = with(first, [0.0, 0.0], json!({"velocity": [4, 0], "restitution": 0.5, "bump": 1}), json!({}));
        let world = after(40, with(second, [2.0, 0.0], json!({"mass": 3, "restitution": 0.5, "bump": 2}), scene));
        assert_near(velocity(&world, second).x - velocity(&world, first).x, 0.5 * 4.0 + 3.0, 1e-6);
        assert_near(world.totals().momentum.x, 4.0, 1e-9);
    }
}

#[test]
fn a_pendulum_leaves_a_bumper_that_much_faster() {
    let balls = [
        bead([0.0, 0.0], 0.5, json!({"velocity": [2, 0], "restitution": 0.5, "friction": 0})),
        bead([0.0, 3.0], 0.1, json!({"pinned": true})),
    ];
    let scene = json!({"balls": balls, "walls": [{"from": [0.5, -2], "to": [0.5, 2], "bump": 3}]});
    let joints = json!({"joints": [{"type": "rod", "a": {"ball": 0}, "b": {"ball": 1}}]});
    for tie in [json!({"rods": [{"a": 0, "b": 1}]}), joints] {
        assert_about(velocity(&after(20, merged(scene.clone(), tie)), BOTH[0]).length(), 0.5 * 2.0 + 3.0, 1e-3);
    }
}

#[test]
fn nothing_rests_on_a_bumper() {
    for kind in BOTH {
        let mut world = after(600, with(kind, [0.0, 0.5], json!({}), trampoline(2.0)));
        let highest = worst(trace(&mut world, 60, |world| place(world, kind).y - 0.5));
        assert_about(highest, 2.0 * 2.0 / (2.0 * G), 0.01);
    }
}

#[test]
fn a_sleeper_leaps_once_its_floor_becomes_a_bumper() {
    for kind in BOTH {
        let mut world = after(240, with(kind, [0.0, 0.5], json!({}), trampoline(0.0)));
        let wall = world.walls().next().unwrap();
        world.apply(Edit::SetWall(0, with!(wall, bump = 2.0))).unwrap();
        run(&mut world, 6);
        assert_near(velocity(&world, kind).y, 2.0 - 6.0 * G * DT, G * DT);
    }
}

#[test]
fn a_heap_on_a_bumper_stays_astir_and_above_it() {
    for shapes in [json!([]), json!([{"box": [1.6, 1.6]}])] {
        let ball = json!({"radius": 0.2, "restitution": 0, "shapes": shapes});
        let fills = json!([{"grid": {"from": [-1.7, 0.3], "columns": 8, "rows": 10, "spacing": 0.48, "jitter": 0.02}, "ball": ball}]);
        let bounds = json!({"min": [-2, -5], "max": [2, 50]});
        let world = after(300, merged(trampoline(1.0), json!({"fills": fills, "bounds": bounds})));
        assert!(
            world
                .balls()
                .map(|ball| ball.position)
                .chain(world.poses().map(|pose| pose.0))
                .all(|place| (0.0..10.0).contains(&place.y))
        );
        assert!(!is_still(&world));
    }
}

#[test]
fn what_is_trapped_between_bumpers_stays_between_them_at_a_bounded_cost() {
    for (kind, room) in BOTH.into_iter().flat_map(|kind| [0.0, 1e-3, 0.5].map(|room| (kind, room))) {
        let walls = [-0.5, 0.5 + room].map(|x| json!({"from": [x, -5], "to": [x, 5], "bump": 5}));
        let lively = json!({"velocity": [1, 0], "restitution": 1, "friction": 0});
        let mut world = start(with(kind, [0.0, 0.0], lively, json!({"walls": walls})));
        for _ in 0..120 {
            let before = world.totals().impacts;
            world.step();
            assert!(world.totals().impacts - before < 2000);
            assert_near(place(&world, kind).x, 0.5 * room, 0.5 * room + 1e-3);
        }
        assert!(room == 0.0 || !is_still(&world), "{kind:?} has stopped in a room of {room}");
    }
}
