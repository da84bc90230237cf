//! Bounds that take the shape of the window.
//!
//! Around loose balls alone, the box keeps its area and the balls their places in it, so that no shape crushes them.
//! Once something is built, the box that it was built in is its *frame*. Nothing in the frame moves from then on, and
//! the box is the smallest of the window's shape that holds it, on the same floor.

use glam::{DVec2, dvec2};

use crate::{
    model::{Ball, Bounds, Emitter, Settings, Wall},
    render::camera::Rect,
    world::{Edit, World},
};

/// A change of proportions too small to see, and so not worth disturbing the world for.
const UNSEEN: f64 = 1e-4;
/// An emitter that covers this share of the box's width or height is weather, and is stretched with the box.
const SPANNING: f64 = 0.99;

/// The bounds, if they follow the window.
pub(crate) fn following_box(world: &World) -> Option<Rect> {
    let bounds = world.settings.bounds.filter(|_| world.about().view.bounds_follow_window)?;
    Some(Rect { min: bounds.min, max: bounds.max })
}

/// The frame of a scene that comes with something built.
pub(crate) fn frame_of(world: &World) -> Option<Rect> {
    structure(world).and(following_box(world))
}

/// Where the walls that show, the pegs, the bodies, the regions, the linked balls and the fixed points of joints are.
pub(crate) fn structure(world: &World) -> Option<Rect> {
    let balls = &world.balls;
    let mut extent: Option<Rect> = None;
    let mut hold = |part: Rect| extent = Some(extent.map_or(part, |extent| extent.union(part)));
    world.walls.iter().filter(|wall| !wall.hidden).for_each(|wall| hold(Rect::between(wall.from, wall.to)));
    world.regions.iter().filter_map(|region| region.corners()).for_each(|[min, max]| hold(Rect { min, max }));
    let centres = &world.bodies.centres;
    for (&centre, &reach) in centres.position.iter().zip(&centres.radius) {
        hold(Rect::around(centre, DVec2::splat(2.0 * reach)));
    }
    for joined in &world.joints.list {
        let ends = world.joint_ends(joined.id());
        ends.iter().flatten().chain(&joined.joint.over).for_each(|&point| hold(Rect::between(point, point)));
    }
    let springs = world.links.springs().iter().flat_map(|spring| [spring.a, spring.b]);
    let linked = springs.chain(world.links.rods().iter().flat_map(|rod| [rod.a, rod.b]));
    for slot in linked.filter_map(|id| balls.slot(id)).chain((0..balls.len()).filter(|&slot| balls.is_pinned(slot))) {
        hold(Rect::around(balls.position[slot], DVec2::splat(2.0 * balls.radius[slot])));
    }
    extent
}

/// A change of the box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Refit {
    to: Rect,
    /// Whether all that is in the box goes along, or only the balls that would be left outside.
    stretches: bool,
}

impl Refit {
    #[cfg(feature = "sandbox")]
    pub fn stretching(to: Rect) -> Self {
        Self { to, stretches: true }
    }

    /// What gives the box the shape of `room`, unless it has it.
    pub fn for_room(world: &World, frame: Option<Rect>, room: DVec2) -> Option<Self> {
        let now = following_box(world)?;
        let size = now.size();
        let widening = (room.x / room.y * size.y / size.x).sqrt();
        if (widening - 1.0).abs() < UNSEEN && frame.is_none_or(|frame| holds(now, frame)) {
            return None;
        }
        let Some(frame) = frame else {
            let to = Rect { min: now.min, max: now.min + size * dvec2(widening, 1.0 / widening) };
            return Some(Self { to, stretches: true });
        };
        // A bob may have swung out of the frame.
        let held = structure(world).map_or(frame, |structure| frame.union(structure.within(now)));
        Some(Self { to: held.grown_to_shape(room), stretches: false })
    }

    /// What takes all that is `seen` into the box, if a part has been put where it is seen and the box is not.
    #[cfg(feature = "sandbox")]
    pub fn for_part(now: Rect, part: Rect, seen: Rect, room: DVec2) -> Option<Self> {
        let part = part.within(seen);
        // A ramp that overshoots the floor is not meant to lower it.
        let above_floor = Rect { min: part.min.with_y(part.min.y.max(now.min.y).min(part.max.y)), ..part };
        (!holds(now, above_floor)).then(|| Self { to: now.union(seen).grown_to_shape(room), stretches: false })
    }

    pub fn apply(self, world: &mut World) {
        let Some(bounds) = world.settings.bounds else { return };
        let (from, to) = (Rect { min: bounds.min, max: bounds.max }, self.to);
        if from == to {
            return;
        }
        let stretch = to.size() / from.size();
        let moved = |point: DVec2| to.min + (point - from.min) * stretch;
        let bounds = Some(Bounds { min: to.min, max: to.max, ..bounds });
        if world.apply(Edit::Settings(Settings { bounds, ..world.settings.clone() })).is_err() {
            return;
        }
        // Only a number past the limits is refused, and that part then stays where it is.
        for slot in 0..world.count() {
            let (id, position) = (world.balls.id[slot], world.balls.position[slot]);
            if (self.stretches || from.contains(position) && !to.contains(position))
                && let Some(ball) = world.ball(id)
            {
                world.apply(Edit::SetBall(id, Ball { position: moved(position), home: None, ..ball })).ok();
            }
        }
        for index in (0..world.walls.len()).filter(|_| self.stretches) {
            let wall = world.walls[index].clone();
            let stretched = Wall { from: moved(wall.from), to: moved(wall.to), ..wall };
            world.apply(Edit::SetWall(wall.id.unwrap_or_default(), stretched)).ok();
        }
        for emitter in world.emitters().collect::<Vec<_>>() {
            let Emitter { id, position, to, size, .. } = emitter;
            let reach = size + to.map_or(DVec2::ZERO, |to| (to - position).abs());
            let (to, size) = match reach.cmpge(from.size() * SPANNING).any() {
                true => (to.map(moved), size * stretch),
                false if self.stretches => (to.map(|to| to + (moved(position) - position)), size),
                false => continue,
            };
            let emitter = Emitter { position: moved(position), to, size, ..emitter };
            world.apply(Edit::SetEmitter(id.unwrap_or_default(), emitter)).ok();
        }
        // A resize throws nothing.
        world.apply(Edit::Place).ok();
    }
}

/// Give or take what a pixel's rounding leaves.
fn holds(outer: Rect, inner: Rect) -> bool {
    let roomy = Rect::around(outer.center(), outer.size() * (1.0 + 20.0 * UNSEEN));
    roomy.contains(inner.min) && roomy.contains(inner.max)
}

#[cfg(all(test, feature = "sandbox"))]
mod tests;
