//! A work's picture, as a scene: it is small, and is drawn in whichever theme the page has.

use crate::{
    model::{About, Ball, Body, Scene, Thing, View},
    render::camera::Rect,
    world::World,
};

/// Of each kind of part. A larger crowd is shown by an even sample, of balls that together cover as much.
const MOST_PARTS: usize = 1500;

pub(super) fn sketch(world: &World, Rect { min, max }: Rect) -> Scene {
    let stride = world.count().div_ceil(MOST_PARTS).max(1);
    let sample = world.balls.slots_by_id().step_by(stride).filter_map(|slot| world.ball(world.balls.id[slot]));
    let look =
        |Ball { id, position, radius, angle, pinned, color, steering, charge, emoji, text, order, hidden, .. }| Ball {
            emoji,
            text,
            order,
            hidden,
            id,
            charge,
            angle,
            pinned,
            color,
            steering,
            ..Ball::new(position, radius * (stride as f64).sqrt())
        };
    let balls: Vec<Ball> = sample.map(look).collect();
    let are_shown =
        |ends: [u32; 2]| ends.iter().all(|&id| balls.binary_search_by_key(&Some(id), |ball| ball.id).is_ok());
    // Of a crowd of bodies, the largest say most.
    let centres = &world.bodies.centres;
    let mut slots: Vec<usize> = centres.slots_by_id().collect();
    slots.sort_by(|&a, &b| centres.radius[b].total_cmp(&centres.radius[a]));
    let mut corners = 0;
    slots.retain(|&slot| {
        corners += world.bodies.rigid[slot].form.corners.len();
        corners <= 4 * MOST_PARTS
    });
    slots.truncate(MOST_PARTS);
    slots.sort_by_key(|&slot| centres.id[slot]);
    let still = |Body {
                     id,
                     shapes,
                     position,
                     angle,
                     mass,
                     pinned,
                     driven,
                     shake,
                     color,
                     sensor,
                     emoji,
                     text,
                     order,
                     hidden,
                     ..
                 }| Body {
        emoji,
        text,
        order,
        hidden,
        id,
        sensor,
        angle,
        mass,
        pinned,
        driven: driven || shake.is_some(),
        color,
        ..Body::new(position, shapes)
    };
    let bodies: Vec<Body> = slots.into_iter().map(|slot| still(world.bodies.describe(slot))).collect();
    let is_shown = |thing: Thing| match thing {
        Thing::Ball(id) => are_shown([id; 2]),
        Thing::Body(id) => bodies.binary_search_by_key(&Some(id), |body| body.id).is_ok(),
    };
    let joints = world.joints().take(MOST_PARTS).filter(|joint| is_shown(joint.a) && joint.b.is_none_or(is_shown));
    let view = View { min: Some(min), max: Some(max), ..View::default() };
    Scene {
        walls: world.walls().take(MOST_PARTS).collect(),
        springs: world.springs().take(MOST_PARTS).filter(|spring| are_shown([spring.a, spring.b])).collect(),
        rods: world.rods().take(MOST_PARTS).filter(|rod| are_shown([rod.a, rod.b])).collect(),
        emitters: world.emitters().collect(),
        regions: world.regions.clone(),
        joints: joints.collect(),
        bodies,
        balls,
        ..Scene::empty(world.settings().clone(), About { view, ..About::default() })
    }
}
