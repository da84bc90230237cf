//! The path that a ball would take, found by running it in a small copy of the world.
//!
//! The copy holds what stays put, and the heaviest bodies where they attract. Other balls are left out: meetings with
//! them are too chancy to promise, and a crowd would cost a crowd's steps.

use glam::DVec2;

use crate::{
    editor::state::Editor,
    model::{About, Ball, Body, Scene},
    render::{
        marks::{Color, faded},
        pen::Pen,
    },
    world::{Edit, World},
};

/// Real seconds ahead, where nothing attracts. An orbit needs longer to show its shape.
const SECONDS: f64 = 1.2;
const ORBIT_SECONDS: f64 = 6.0;
const MOST_STEPS: f64 = 600.0;
const DOTS_A_SECOND: f64 = 25.0;
const DOT_RADIUS: f64 = 2.0;
const MOST_PINNED: usize = 500;
const MOST_ATTRACTORS: usize = 8;

pub(super) fn draw(editor: &Editor, ball: Ball, color: Color, pen: &mut Pen) {
    let (world, rate) = (editor.session.world(), editor.steps_per_second());
    let seconds = if world.settings.attraction.is_some() { ORBIT_SECONDS } else { SECONDS };
    let steps = (seconds * rate).min(MOST_STEPS);
    let stride = (rate / DOTS_A_SECOND).ceil() as usize;
    for (step, position) in path(&world, ball).take(steps as usize).enumerate().skip(stride - 1).step_by(stride) {
        pen.dot(position, DOT_RADIUS, faded(color, 0.7 * (1.0 - step as f64 / steps)));
    }
}

/// Where `ball` is after each step, for as long as it lasts.
pub(super) fn path(world: &World, ball: Ball) -> impl Iterator<Item = DVec2> {
    let mut trial = small_copy(world).and_then(|mut copy| Some((copy.apply(Edit::AddBall(ball)).ok()??, copy)));
    std::iter::from_fn(move || {
        let (id, copy) = trial.as_mut()?;
        copy.step();
        Some(copy.balls.position[copy.balls.slot(*id)?])
    })
}

fn small_copy(world: &World) -> Option<World> {
    let balls = &world.balls;
    let mut slots: Vec<usize> = (0..balls.len()).filter(|&slot| balls.is_pinned(slot)).take(MOST_PINNED).collect();
    if world.settings.attraction.is_some() {
        let mut heaviest: Vec<usize> = Vec::new();
        for slot in (0..balls.len()).filter(|&slot| !balls.is_pinned(slot)) {
            heaviest.insert(heaviest.partition_point(|&other| balls.mass[other] >= balls.mass[slot]), slot);
            heaviest.truncate(MOST_ATTRACTORS);
        }
        slots.extend(heaviest);
    }
    let kept = slots.into_iter().filter_map(|slot| world.ball(balls.id[slot]));
    let centres = &world.bodies.centres;
    let scenery = (0..centres.len()).filter(|&slot| centres.is_pinned(slot) && !world.bodies.rigid[slot].is_driven());
    let scenery = scenery.take(MOST_PINNED).map(|slot| world.bodies.describe(slot));
    World::new(Scene {
        balls: kept.map(|ball| Ball { id: None, emitter: None, ..ball }).collect(),
        bodies: scenery.map(|body| Body { id: None, emitter: None, ..body }).collect(),
        regions: world.regions.clone(),
        walls: world.walls.clone(),
        ..Scene::empty(world.settings.clone(), About::default())
    })
    .ok()
}
