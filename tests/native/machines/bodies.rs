//! Free bodies: their mass, their impacts and their lasting contacts.

use std::f64::consts::PI;

use carom::engine::Thing;

use super::*;

#[test]
fn shapes_have_the_masses_and_moments_of_the_tables() {
    let ell = json!([[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]]);
    for (shape, area, moment_over_mass) in [
        (json!({"box": [3, 4]}), 12.0, 25.0 / 12.0),
        (json!({"circle": 2, "at": [5, 1]}), 4.0 * PI, 2.0),
        (json!({"polygon": [[0, 0], [0, 3], [4, 0]]}), 6.0, 25.0 / 18.0),
        (json!({"polygon": ell, "angle": 1}), 3.0, 11.0 / 18.0),
    ] {
        let world = start(json!({"bodies": [{"position": [1, 2], "shapes": [shape]}]}));
        let (mass, moment) = world.mass_of(Thing::Body(0)).unwrap();
        assert_about(mass, area, 1e-12);
        assert_about(moment / mass, moment_over_mass, 1e-12);
    }
    for (shape, moment) in [(json!({"segment": [[0, 0], [6, 0]]}), 3.0), (json!({"arc": 2}), 4.0)] {
        let world = start(json!({"bodies": [{"position": [0, 0], "shapes": [shape], "mass": 1}]}));
        assert_about(world.mass_of(Thing::Body(0)).unwrap().1, moment, 1e-12);
    }
}

#[test]
fn a_thrown_hammer_turns_about_a_centre_that_follows_a_parabola() {
    let shapes = json!([{"box": [2, 0.1]}, {"box": [0.3, 0.6], "at": [1.15, 0]}]);
    let hammer = json!({"position": [0, 0], "shapes": shapes, "velocity": [3, 8], "spin": 7});
    let mut world = start(hanging(json!([hammer]), json!([])));
    let before = world.center_of(Thing::Body(0)).unwrap();
    run(&mut world, 120);
    let moved = world.center_of(Thing::Body(0)).unwrap() - before;
    assert_near(moved.x, 6.0, 1e-10);
    assert_near(moved.y, 16.0 - 2.0 * G, 1e-10);
    assert_near(body(&world, 0).angle, 14.0, 1e-10);
}

#[test]
fn a_ball_that_strikes_a_rod_off_centre_does_so_at_its_true_time_with_the_textbooks_impulse() {
    let (arm, moment, restitution) = (0.7, 2.0 * (4.0 + 0.01) / 12.0, 0.6);
    let rod = block([0.0, 0.0], [0.1, 2.0], json!({"mass": 2, "restitution": 1, "friction": 0}));
    let shot =
        json!({"position": [-2, arm], "velocity": [7, 0], "radius": 0.1, "mass": 0.5, "restitution": restitution});
    let mut world = start(json!({"bodies": [rod], "balls": [shot]}));
    world.log_impacts(4);
    run(&mut world, 17);
    let impulse = (1.0 + restitution) * 7.0 / (1.0 / 0.5 + 1.0 / 2.0 + arm * arm / moment);
    assert_near(world.take_impacts()[0].time, 1.85 / 7.0, 1e-9);
    assert_about(body(&world, 0).velocity.x, impulse / 2.0, 1e-8);
    assert_about(body(&world, 0).spin, -impulse * arm / moment, 1e-8);
    assert_about(ball(&world, 0).velocity.x, 7.0 - impulse / 0.5, 1e-8);
}

#[test]
fn a_box_that_lands_flat_rises_to_the_square_of_its_restitution_and_does_not_turn() {
    let mut world = start(standing(json!([block([0.0, 2.25], [1.0, 0.5], json!({"restitution": 0.8}))])));
    let heights = trace(&mut world, 90, |world| body(world, 0).position.y - 0.25);
    assert_about(worst(heights[45..].iter().copied()), 2.0 * 0.64, 1e-3);
    assert_near(body(&world, 0).angle, 0.0, 1e-7);
}

#[test]
fn a_gas_of_elastic_boxes_and_balls_keeps_its_energy() {
    let recipe = elastic(json!({"radius": [0.2, 0.35], "speed": [1, 6], "spin": [-4, 4]}));
    let fill = |recipe| json!({"scatter": {"min": [0, 0], "max": [12, 12], "count": 50}, "ball": recipe});
    let boxes = merged(recipe.clone(), json!({"shapes": [{"box": [1.6, 1]}], "angle": [0, 6]}));
    let mut world = start(json!({"bounds": {"min": [0, 0], "max": [12, 12]}, "fills": [fill(boxes), fill(recipe)]}));
    let before = energy(&world);
    assert_near(energy_error(&mut world, 600), 0.0, 1e-6 * before);
    assert!(world.totals().impacts > 2000);
}

#[test]
fn no_shape_passes_through_a_wall_of_no_thickness_at_any_speed() {
    let shapes = [
        json!({"box": [0.2, 0.02]}),
        json!({"segment": [[-0.1, 0], [0.1, 0]]}),
        json!({"arc": 0.1, "from": 0, "to": 3}),
        json!({"polygon": [[0, 0], [0.1, 0.1], [-0.1, 0], [0.1, -0.1]]}),
    ];
    for (shape, speed) in shapes.iter().flat_map(|shape| [30, 3000].map(|speed| (shape, speed))) {
        let dart = json!({"position": [0, 0], "shapes": [shape], "mass": 1, "velocity": [speed, 0], "spin": speed});
        let world = after(10, json!({"bodies": [dart], "walls": [{"from": [1, -900], "to": [1, 900]}]}));
        assert!(world.center_of(Thing::Body(0)).unwrap().x < 1.0, "{shape} at {speed}");
    }
}

/// The speed after a second on a slope of this angle, which is a floor under a tilted gravity.
fn speed_on_slope(angle: f64, thing: Value) -> f64 {
    let (sin, cos) = libm::sincos(angle);
    body(&after(60, merged(standing(json!([thing])), json!({"gravity": [G * sin, -G * cos]}))), 0).velocity.x
}

#[test]
fn a_block_holds_up_to_its_angle_of_friction_and_then_slides_by_coulombs_law() {
    let speed = |angle| speed_on_slope(angle, block([0.0, 0.25], [1.0, 0.5], json!({"friction": 0.5})));
    assert_near(speed(libm::atan(0.49)), 0.0, 1e-6);
    assert_about(speed(0.6), G * (libm::sin(0.6) - 0.5 * libm::cos(0.6)), 1e-4);
}

#[test]
fn a_disc_and_a_hoop_roll_down_a_slope_as_their_moments_say() {
    for (shape, inertia) in [(json!({"circle": 0.5}), 0.5), (json!({"arc": 0.5}), 1.0)] {
        let wheel = json!({"position": [0, 0.5], "shapes": [shape], "mass": 1, "friction": 1});
        assert_about(speed_on_slope(0.3, wheel), G * libm::sin(0.3) / (1.0 + inertia), 1e-4);
    }
}

#[test]
fn a_tall_block_topples_once_its_centre_is_past_its_corner() {
    let speed = |slope: f64| speed_on_slope(libm::atan(slope), block([0.0, 1.0], [0.5, 2.0], json!({"friction": 1})));
    assert_near(speed(0.24), 0.0, 1e-5);
    assert!(speed(0.26) > 0.05);
}

#[test]
fn a_ball_in_a_true_arc_swings_as_a_pendulum() {
    let bowl = json!({"position": [0, 0], "shapes": [{"arc": 2.1, "from": PI, "to": 0}], "pinned": true});
    let bead = json!({"position": [2.0 * libm::sin(0.1), -2.0 * libm::cos(0.1)], "radius": 0.1, "friction": 0});
    let mut world = start(merged(hanging(json!([bowl]), json!([])), json!({"balls": [bead]})));
    let swing = period(&trace(&mut world, 900, |world| ball(world, 0).position.x));
    assert_about(swing, 2.0 * PI * (2.0 / G).sqrt() * (1.0 + 0.01 / 16.0), 2e-4);
}

#[test]
fn a_box_slides_over_tiles_without_catching_on_their_seams() {
    let tile = |x: i32| block([f64::from(x), -0.5], [1.0, 1.0], json!({"pinned": true}));
    let slider = block([0.0, 0.25], [0.7, 0.5], json!({"velocity": [4, 0], "friction": 0}));
    let world = after(120, hanging([slider].into_iter().chain((0..10).map(tile)).collect(), json!([])));
    assert_about(body(&world, 0).velocity.x, 4.0, 1e-6);
}

#[test]
fn a_tower_and_a_pyramid_stand_and_sleep() {
    let brick = |x: f64, row: i32| block([x, 0.25 + 0.5 * f64::from(row)], [1.0, 0.5], json!({"friction": 0.6}));
    let tower = (0..15).map(|row| brick(-5.0, row));
    let pyramid =
        (0..12).flat_map(|row| (row..12).map(move |x| brick(1.05 * (f64::from(x) - 0.5 * f64::from(row)), row)));
    let mut world = start(standing(tower.chain(pyramid).collect()));
    let before: Vec<_> = world.poses().collect();
    run(&mut world, 420);
    assert_near(worst(world.poses().zip(before).map(|(now, then)| now.0.distance(then.0))), 0.0, 0.02);
    assert!(is_still(&world));
}

#[test]
fn a_crooked_tower_of_any_height_stops_swaying() {
    for height in 4..14 {
        let place = |floor: i32| [0.02 * libm::sin(7.0 * f64::from(floor)), 0.5 + f64::from(floor)];
        let floors = (0..height).map(|floor| block(place(floor), [1.0; 2], json!({"restitution": 0.7})));
        assert!(is_still(&after(900, standing(floors.collect()))), "{height}");
    }
}

#[test]
fn a_pyramid_of_ninety_rows_does_not_shake_itself_down() {
    let place = |row: u32, column: u32| [0.26 * f64::from(2 * column + row), 0.25 + 0.5 * f64::from(row)];
    let row = |row: u32| (0..90 - row).map(move |column| block(place(row, column), [0.5; 2], json!({"friction": 0.6})));
    let world = after(540, standing((0..90).flat_map(row).collect()));
    assert_about(world.bodies().last().unwrap().position.y, 44.75, 0.01);
}

#[test]
fn a_deep_heap_of_crates_comes_to_rest() {
    let grid = json!({"from": [0.4, 0.4], "columns": 12, "rows": 30, "spacing": 0.75, "jitter": 0.02});
    let recipe = json!({"shapes": [{"box": [1.4, 1.2]}], "radius": [0.25, 0.36], "angle": [0, 6], "restitution": 0.1, "friction": 0.5});
    let bounds = json!({"min": [0, 0], "max": [9.2, 40]});
    let world = after(900, json!({"gravity": [0, -G], "bounds": bounds, "fills": [{"grid": grid, "ball": recipe}]}));
    assert!(is_still(&world), "{}", world.totals().kinetic);
}

/// These `bodies`, and a wall of forty crates that is 2 high. It begins at x = 0.2, and its second course at x = 0.
fn beside_a_crowd(mut bodies: Vec<Value>) -> Value {
    let place = |row: u32, column: u32| {
        [0.45 + 0.52 * f64::from(column) - 0.2 * f64::from(row % 2), 0.25 + 0.5 * f64::from(row)]
    };
    bodies.extend((0..40).map(|index| block(place(index / 10, index % 10), [0.5; 2], json!({}))));
    standing(bodies.into())
}

#[test]
fn what_reaches_under_a_crowd_without_touching_it_moves_as_it_does_alone() {
    let wheel = json!({"shapes": [{"circle": 0.26}], "position": [-0.175, 0.26], "spin": 1, "restitution": 0});
    let [alone, beside] = [standing(json!([wheel])), beside_a_crowd(vec![wheel])].map(|scene| after(45, scene));
    assert_eq!(body(&alone, 0), body(&beside, 0));
}

#[test]
fn a_crate_that_comes_fast_from_just_above_a_crowd_strikes_it_at_the_true_time() {
    let (gap, speed) = (0.01, 6.0);
    let thrown = block([2.33, 2.25 + gap], [0.5; 2], json!({"velocity": [0, -speed], "restitution": 0.3}));
    let mut scene = beside_a_crowd(vec![thrown]);
    scene["bodies"].as_array_mut().unwrap().iter_mut().for_each(|each| each["restitution"] = json!(0.3));
    let mut world = start(scene);
    world.log_impacts(9);
    world.step();
    assert_about(world.take_impacts()[0].time, ((speed * speed + 2.0 * G * gap).sqrt() - speed) / G, 0.01);
}

#[test]
fn a_light_box_bears_one_a_hundred_times_as_heavy() {
    let pair = json!([block([0.0, 0.25], [0.5, 0.5], json!({})), block([0.0, 1.0], [1.0, 1.0], json!({"mass": 100}))]);
    let world = after(180, standing(pair));
    assert_near(body(&world, 1).position.y, 1.0, 1e-3);
    assert!(is_still(&world));
}

#[test]
fn boxes_that_start_inside_each_other_are_eased_apart_and_gain_no_speed() {
    let pair = json!([block([0.0, 0.0], [1.0, 1.0], json!({})), block([0.4, 0.1], [1.0, 1.0], json!({}))]);
    let world = after(60, json!({"bodies": pair}));
    assert!(body(&world, 0).position.distance(body(&world, 1).position) > 0.99);
    assert!(is_still(&world));
}
