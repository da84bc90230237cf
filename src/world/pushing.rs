//! Impulses on one thing, and forces for one step.

use glam::DVec2;

use super::World;
use crate::{
    balls::Balls,
    forces::nudges::Nudge,
    model::{Check, SceneError, Thing},
    space::Period,
};

impl World {
    /// The list that holds the centres of the bodies, or else the balls.
    pub(super) fn centres_mut(&mut self, of_bodies: bool) -> &mut Balls {
        if of_bodies { &mut self.bodies.centres } else { &mut self.balls }
    }

    /// Has a `push` at `point`, and a `torque`, act on a thing: at once if it `is_impulse`, or else through the next step.
    pub(super) fn push(
        &mut self,
        thing: Thing,
        (push, point, mut torque): (DVec2, Option<DVec2>, f64),
        is_impulse: bool,
    ) -> Result<(), SceneError> {
        let (is_body, found) = match thing {
            Thing::Ball(id) => (false, self.slot_of(id)),
            Thing::Body(id) => (true, self.body_slot(id)),
        };
        let slot = found.map_err(|error| error.within("thing"))?;
        Check::ANY.vector(if is_impulse { "impulse" } else { "force" }, push)?;
        Check::ANY.vector("point", point.unwrap_or_default())?;
        Check::ANY.number("torque", torque)?;

        let moment = if is_body { self.bodies.rigid[slot].moment } else { self.moment_of_inertia(slot) };
        let (period, centres) = (Period::of(self.settings.bounds.as_ref()), self.centres_mut(is_body));
        if let Some(point) = point {
            torque += period.shortest(point - centres.position[slot]).perp_dot(push);
        }
        if centres.is_pinned(slot) || (push == DVec2::ZERO && torque == 0.0) {
            return Ok(());
        }
        let mut nudge = Nudge { thing, force: push, torque };
        if is_impulse {
            let (velocity, spin) =
                (centres.velocity[slot] + push * centres.inverse_mass[slot], centres.spin[slot] + torque / moment);
            for speed in [velocity.x, velocity.y, spin] {
                Check::ANY.number("impulse: the speed that it gives", speed)?;
            }
            (centres.velocity[slot], centres.spin[slot]) = (velocity, spin);
            self.balls.revision += u64::from(!is_body);
            // It is listed only to be woken.
            (nudge.force, nudge.torque) = (DVec2::ZERO, 0.0);
        }
        self.nudge(nudge, slot);
        Ok(())
    }

    /// For a thing in this slot that can be pushed.
    pub(super) fn nudge(&mut self, nudge: Nudge, slot: usize) {
        if let Thing::Ball(_) = nudge.thing {
            self.solver.wake(&mut self.balls, slot);
        }
        self.nudges.0.push(nudge);
    }

    /// To be called as a step begins. To find a thing among the sleepers of the solver of bodies takes a search, so that
    /// is done once for all.
    pub(super) fn take_up_nudges(&mut self) {
        if self.nudges.0.is_empty() {
            return;
        }
        for index in 0..self.nudges.0.len() {
            let thing @ (Thing::Ball(id) | Thing::Body(id)) = self.nudges.0[index].thing;
            let centres = self.centres_mut(matches!(thing, Thing::Body(_)));
            if let Some(slot) = centres.slot(id) {
                centres.coasting[slot].supported = false;
            }
        }
        self.solver.rigid.memory.wake_unmarked(&mut self.balls, &mut self.bodies);
        self.nudges.begin_step(&mut self.balls);
    }
}
