//! Which thing a hand would take hold of.

use glam::DVec2;

use super::{pointer::Pointer, state::Editor};
use crate::{model::Thing, render::moment::Moment, space::Period};

/// By how many pixels a finger may miss a ball.
const FINGER_SLACK: f64 = 4.0;
/// A body is at least this easy to hit, however thin it is.
const BODY_SLACK: f64 = 3.0;

impl Editor {
    /// The id of each body under the pointer, the topmost last, and the pointer's place in its frame.
    pub fn bodies_under(&self, pointer: Pointer) -> Vec<(u32, DVec2)> {
        let (world, camera) = (self.session.world(), self.camera());
        let (bodies, period) = (&world.bodies, Period::of(world.settings.bounds.as_ref()));
        let slack = (BODY_SLACK + if pointer.coarse { FINGER_SLACK } else { 0.0 }) / camera.scale;
        let (mut found, mut pinned) = (Vec::new(), 0);
        for slot in bodies.centres.slots_by_id() {
            let centre = bodies.centres.position[slot];
            let offset = period.shortest(camera.unproject(pointer.pixel) - centre);
            if offset.length() <= bodies.centres.radius[slot] + slack {
                let grip = bodies.frame(slot).to_own(centre + offset);
                if bodies.rigid[slot].form.distance(grip) <= slack {
                    // What never moves is drawn behind the rest.
                    let is_behind = bodies.centres.is_pinned(slot) && !bodies.rigid[slot].is_driven();
                    found.insert(if is_behind { pinned } else { found.len() }, (bodies.centres.id[slot], grip));
                    pinned += usize::from(is_behind);
                }
            }
        }
        found
    }

    /// What a hand would take, and where: the way to a ball's centre, or the place in a body's frame.
    pub fn grip_under(&self, pointer: Pointer) -> Option<(Thing, DVec2)> {
        let world = self.session.world();
        let order = |thing| world.find(thing).map_or(0.0, |(list, slot)| list.order(slot));
        let bodies = self.bodies_under(pointer).into_iter().map(|(id, grip)| (Thing::Body(id), grip));
        let things = bodies.chain(self.ball_under(pointer).map(|(id, grip)| (Thing::Ball(id), grip)));
        things.max_by(|a, b| order(a.0).total_cmp(&order(b.0)))
    }

    /// Where a hand at the pointer would hold `thing`, wherever that is.
    pub fn grip_on(&self, thing: Thing, pointer: Pointer) -> Option<DVec2> {
        let point = self.camera().unproject(pointer.pixel);
        let frame = Moment::new(&self.session.world(), self.clock.blend()).frame(thing)?;
        Some(if matches!(thing, Thing::Ball(_)) { frame.origin - point } else { frame.to_own(point) })
    }

    /// The id of the ball under the pointer, and the way from the pointer to its centre.
    pub fn ball_under(&self, pointer: Pointer) -> Option<(u32, DVec2)> {
        let (world, camera) = (self.session.world(), self.camera());
        let (moment, point) = (Moment::new(&world, self.clock.blend()), camera.unproject(pointer.pixel));
        let slot = moment.ball_at(point, if pointer.coarse { FINGER_SLACK / camera.scale } else { 0.0 })?;
        Some((world.balls.id[slot], moment.position(slot) - point))
    }
}
