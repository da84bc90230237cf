//! A work's picture, as a scene: it is small, and is drawn in whichever theme the page has.

use crate::{
    model::{About, Ball, Scene, View},
    render::camera::Rect,
    world::World,
};

/// Of each kind of part. A larger crowd is shown by an even sample, of balls that together cover as much.
const MOST_PARTS: usize = 1500;

pub(super) fn sketch(world: &World, Rect { min, max }: Rect) -> Scene {
    let stride = world.count().div_ceil(MOST_PARTS).max(1);
    let sample = world.balls.slots_by_id().step_by(stride).filter_map(|slot| world.ball(world.balls.id[slot]));
    let look = |Ball { id, position, radius, angle, pinned, color, steering, .. }| Ball {
        id,
        angle,
        pinned,
        color,
        steering,
        ..Ball::new(position, radius * (stride as f64).sqrt())
    };
    let balls: Vec<Ball> = sample.map(look).collect();
    let are_shown =
        |ends: [u32; 2]| ends.iter().all(|&id| balls.binary_search_by_key(&Some(id), |ball| ball.id).is_ok());
    let view = View { min: Some(min), max: Some(max), ..View::default() };
    Scene {
        walls: world.walls().take(MOST_PARTS).collect(),
        springs: world.springs().take(MOST_PARTS).filter(|spring| are_shown([spring.a, spring.b])).collect(),
        rods: world.rods().take(MOST_PARTS).filter(|rod| are_shown([rod.a, rod.b])).collect(),
        emitters: world.emitters().collect(),
        balls,
        ..Scene::empty(world.settings().clone(), About { view, ..About::default() })
    }
}
