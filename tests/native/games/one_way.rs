use super::*;

fn platform() -> Value {
    falling(json!([{"from": [-9, 0], "to": [9, 0], "oneWay": true}]))
}

/// Thrown from 2 below the platform, for its centre to turn at this height.
fn thrown(apex: f64) -> Value {
    json!({"velocity": [0, (2.0 * G * (apex + 2.0)).sqrt()]})
}

/// Asserts that a thing thrown so keeps to its parabola for that many steps.
#[track_caller]
fn assert_flies(world: &mut World, thing: Thing, steps: usize) {
    let (start, speed) = (place(world, thing).y, velocity(world, thing).y);
    let astray = |world: &World| place(world, thing).y - start - (speed - 0.5 * G * world.time()) * world.time();
    assert_near(worst(trace(world, steps, astray)), 0.0, 1e-9);
}

#[test]
fn a_thing_jumps_up_through_a_platform_and_lands_on_it() {
    for (kind, apex) in BOTH.into_iter().flat_map(|kind| [0.51, 2.0].map(|apex| (kind, apex))) {
        let mut world = start(with(kind, [0.0, -2.0], thrown(apex), platform()));
        assert_flies(&mut world, kind, 43);
        run(&mut world, 300);
        assert_near(place(&world, kind).y, 0.5, 2e-3);
        assert!(is_still(&world));
    }
}

#[test]
fn it_does_so_within_one_long_step() {
    for kind in BOTH {
        let world = after(1, with(kind, [0.0, -2.0], thrown(2.0), merged(platform(), json!({"dt": 2}))));
        assert_near(place(&world, kind).y, 0.5, 1e-2);
    }
}

#[test]
fn one_that_gets_only_halfway_falls_back_untouched() {
    for (kind, apex) in BOTH.into_iter().flat_map(|kind| [-0.48, -0.2, 0.0, 0.2, 0.44].map(|apex| (kind, apex))) {
        assert_flies(&mut start(with(kind, [0.0, -2.0], thrown(apex), platform())), kind, 120);
    }
}

#[test]
fn a_body_does_not_hang_by_the_piece_that_is_through() {
    let tee = json!({"shapes": [{"box": [2, 0.2], "at": [0, 0.5]}, {"box": [0.2, 1]}]});
    let mut world = start(with(BOTH[1], [0.0, -2.0], merged(thrown(0.0), tee), platform()));
    assert_flies(&mut world, BOTH[1], 120);
}

#[test]
fn the_solid_side_is_on_the_left_and_is_an_ordinary_wall() {
    for (kind, side) in BOTH.into_iter().flat_map(|kind| [-1.0, 1.0].map(|side| (kind, side))) {
        let walls = json!({"walls": [{"from": [0, -5], "to": [0, 5], "oneWay": true}]});
        let shot = json!({"velocity": [-400.0 * side, 0], "restitution": 0.5});
        let world = after(3, with(kind, [3.0 * side, 0.0], shot, walls));
        assert_near(velocity(&world, kind).x, if side < 0.0 { -200.0 } else { -400.0 }, 1e-6);
    }
}

#[test]
fn a_thing_slides_along_a_row_of_platforms_and_through_the_back_of_a_gate() {
    let mut walls: Vec<_> = (0..9).map(|x| json!({"from": [x - 1, 0], "to": [x, 0], "oneWay": true})).collect();
    walls.push(json!({"from": [3, 2], "to": [3, 0], "oneWay": true}));
    for kind in BOTH {
        let world =
            after(120, with(kind, [0.0, 0.5], json!({"velocity": [3, 0], "friction": 0}), falling(json!(walls))));
        assert!(place(&world, kind).distance(DVec2::new(6.0, 0.5)) < 1e-2, "{kind:?} is at {}", place(&world, kind));
    }
}

#[test]
fn what_rests_on_a_wall_falls_once_that_faces_down() {
    for kind in BOTH {
        let mut world =
            after(240, with(kind, [0.0, 0.5], json!({}), falling(json!([{"from": [9, 0], "to": [-9, 0]}]))));
        let wall = world.walls().next().unwrap();
        world.apply(Edit::SetWall(0, with!(wall, one_way = true))).unwrap();
        run(&mut world, 60);
        assert_about(velocity(&world, kind).y, -G, 1e-6);
    }
}

#[test]
fn a_rising_platform_passes_what_is_above_its_back_and_lifts_what_is_on_it() {
    for (kind, facing) in BOTH.into_iter().flat_map(|kind| [-1.0, 1.0].map(|facing| (kind, facing))) {
        let walls = json!({"walls": [{"from": [-9.0 * facing, 0], "to": [9.0 * facing, 0], "oneWay": true}]});
        let mut world = start(with(kind, [0.0, 1.0], json!({}), walls));
        for _ in 0..120 {
            let (wall, rise) = (world.walls().next().unwrap(), DVec2::Y * DT);
            world.apply(Edit::SetWall(0, with!(wall, from = wall.from + rise, to = wall.to + rise))).unwrap();
            world.step();
        }
        assert_near(place(&world, kind).y, if facing > 0.0 { 2.5 } else { 1.0 }, 1e-2);
    }
}

#[test]
fn a_heap_that_is_poured_on_a_platform_does_not_leak() {
    for (shapes, restitution) in
        [json!([]), json!([{"box": [1.6, 1.2]}])].iter().flat_map(|shapes| [0.0, 0.7].map(|e| (shapes, e)))
    {
        let ball = json!({"radius": [0.1, 0.2], "restitution": restitution, "shapes": shapes, "spin": [-3, 3]});
        let grid = json!({"from": [-1.7, 1], "columns": 8, "rows": 40, "spacing": 0.48, "jitter": 0.02});
        let more = json!({"fills": [{"grid": grid, "ball": ball}], "bounds": {"min": [-2, -5], "max": [2, 50]}});
        let world = after(300, merged(platform(), more));
        let places = world.balls().map(|ball| ball.position).chain(world.poses().map(|pose| pose.0));
        assert_eq!(places.filter(|place| place.y < 0.0).count(), 0, "of {shapes} at {restitution}");
    }
}

#[test]
fn a_ray_meets_only_the_solid_side() {
    let (world, [above, below]) = (start(platform()), [DVec2::Y, DVec2::NEG_Y]);
    assert_eq!(world.cast(above, below).map(|hit| hit.normal), Some(DVec2::Y));
    assert_eq!(world.cast(below, above), None);
}
