//! Taking in, changing and reading bodies and joints.

use glam::DVec2;

use super::{World, parts::Part};
use crate::{
    bodies::{Fitted, Frame, Joined},
    forces::controls::Grip,
    model::{Ball, Body, Check, Joint, Recipe, SceneError, Thing, limits},
    rigid::Who,
    space::Period,
};

impl World {
    /// The body with this id, with its `id` and `color` spelled out. [`mass_of`](Self::mass_of) gives a mass and a
    /// moment that follow from its shapes.
    pub fn body(&self, id: u32) -> Option<Body> {
        self.bodies.centres.slot(id).map(|slot| self.bodies.describe(slot))
    }

    /// Every body, as [`body`](Self::body) gives it.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = Body> + '_ {
        self.bodies.centres.slots_by_id().map(|slot| self.bodies.describe(slot))
    }

    /// The position and the angle of every body.
    pub fn poses(&self) -> impl ExactSizeIterator<Item = (DVec2, f64)> + '_ {
        let bodies = &self.bodies;
        bodies.centres.slots_by_id().map(|slot| (bodies.rigid[slot].origin, bodies.centres.angle[slot]))
    }

    /// A thing's mass, and its moment of inertia about its centre of mass.
    pub fn mass_of(&self, thing: Thing) -> Option<(f64, f64)> {
        let Self { balls, bodies, .. } = self;
        match thing {
            Thing::Ball(id) => balls.slot(id).map(|slot| (balls.mass[slot], self.moment_of_inertia(slot))),
            Thing::Body(id) => {
                bodies.centres.slot(id).map(|slot| (bodies.centres.mass[slot], bodies.rigid[slot].moment))
            }
        }
    }

    /// Where a thing's centre of mass is.
    pub fn center_of(&self, thing: Thing) -> Option<DVec2> {
        self.frame_of(Some(thing)).ok().map(|frame| frame.to_world(frame.centre))
    }

    /// The joint with this id. It has a `fixing` in place of its points, which [`joint_ends`](Self::joint_ends) gives.
    pub fn joint(&self, id: u32) -> Option<Joint> {
        self.joints.index_of(id).map(|index| self.joints.list[index].joint.as_ref().clone())
    }

    /// Every joint, as [`joint`](Self::joint) gives it.
    pub fn joints(&self) -> impl ExactSizeIterator<Item = Joint> + '_ {
        self.joints.list.iter().map(|joined| joined.joint.as_ref().clone())
    }

    /// Where the joint with this id is now, on `a` and on `b`.
    pub fn joint_ends(&self, id: u32) -> Option<[DVec2; 2]> {
        let joined = &self.joints.list[self.joints.index_of(id)?];
        self.frames_of(&joined.joint).ok().map(|frames| joined.ends(frames))
    }

    /// The force of the joint with this id on its `a`, averaged over the latest step.
    pub fn reaction(&self, id: u32) -> Option<DVec2> {
        self.joints.index_of(id).map(|index| self.joints.list[index].reaction)
    }

    pub(crate) fn body_slot(&self, id: u32) -> Result<usize, SceneError> {
        self.bodies.centres.slot(id).ok_or_else(|| SceneError::missing("body", id))
    }

    /// With no thing, the world's own.
    pub(crate) fn frame_of(&self, thing: Option<Thing>) -> Result<Frame, SceneError> {
        let of_ball =
            |slot| Frame { origin: self.balls.position[slot], angle: self.balls.angle[slot], centre: DVec2::ZERO };
        match thing {
            None => Ok(Frame::default()),
            Some(Thing::Ball(id)) => self.slot_of(id).map(of_ball),
            Some(Thing::Body(id)) => self.body_slot(id).map(|slot| self.bodies.frame(slot)),
        }
    }

    pub(crate) fn frames_of(&self, joint: &Joint) -> Result<[Frame; 2], SceneError> {
        let frame = |key, thing| self.frame_of(thing).map_err(|error| error.within(key));
        Ok([frame("a", Some(joint.a))?, frame("b", joint.b)?])
    }

    fn fit_body(&self, body: Body) -> Result<Fitted, SceneError> {
        self.check_emitter(body.emitter)?;
        Fitted::new(body)
    }

    pub(super) fn add_body(&mut self, body: Body) -> Result<u32, SceneError> {
        let body = self.fit_body(body)?;
        super::parts::check_room("bodies", self.bodies.len(), limits::BODIES, self.bodies.next_id)?;
        let slot = self.population.add_body(&mut self.bodies, body, self.settings.seed);
        Ok(self.bodies.centres.id[slot])
    }

    pub(super) fn set_body(&mut self, id: u32, body: Body) -> Result<(), SceneError> {
        let slot = self.body_slot(id)?;
        let (is_restyled, body) = (self.bodies.describe(slot).bare() == body.clone().bare(), self.fit_body(body)?);
        if is_restyled {
            self.bodies.restyle(slot, body, self.settings.seed);
            return Ok(());
        }
        self.disturb_body(slot);
        self.population.replace_body(&mut self.bodies, slot, body, self.settings.seed);
        Ok(())
    }

    /// Refuses a recipe whose smallest or largest body could not be made.
    pub(super) fn check_recipe(recipe: &Recipe) -> Result<(), SceneError> {
        for radius in [recipe.radius.low, recipe.radius.high].into_iter().filter(|_| !recipe.shapes.is_empty()) {
            let ball = Ball { radius, mass: recipe.mass.map(|mass| mass.low), ..recipe.shared() };
            Fitted::new(recipe.body(ball)).map_err(|error| error.within("ball"))?;
        }
        Ok(())
    }

    /// To be called before the body in `slot` is changed, moved or removed: wakes whatever rests with it.
    pub(super) fn disturb_body(&mut self, slot: usize) {
        let who = Some(Who::Body(slot as u32)).filter(|_| !self.bodies.centres.is_pinned(slot));
        if who.is_none() || self.bodies.centres.coasting[slot].supported {
            self.solver.rigid.memory.wake(who);
        }
    }

    /// Sends a body that has left by a `respawn` edge home, or swaps it for a fresh draw from its emitter.
    pub(super) fn respawn_body(&mut self, slot: usize) {
        self.disturb_body(slot);
        if let Some(body) = self.population.redrawn_body(&self.bodies, slot, self.settings.seed) {
            return self.population.replace_body(&mut self.bodies, slot, body, self.settings.seed);
        }
        let centres = &mut self.bodies.centres;
        let home = centres.home[slot];
        (centres.position[slot], centres.previous[slot], centres.velocity[slot]) =
            (home.position, home.position, home.velocity);
        centres.rest[slot].clear = false;
    }

    /// Takes hold of a body, or moves the hand that holds it.
    pub(super) fn carry_body(&mut self, grip: Grip) -> Result<(), SceneError> {
        Check::ANY.vector("grip", grip.point)?;
        Check::ANY.vector("target", grip.target)?;
        self.release_body(grip.body)?;
        self.controls.grips.push(grip);
        Ok(())
    }

    pub(super) fn release_body(&mut self, id: u32) -> Result<(), SceneError> {
        self.disturb_body(self.body_slot(id)?);
        self.controls.grips.retain(|grip| grip.body != id);
        Ok(())
    }

    /// Holds the left, right, up and down keys so far.
    pub(super) fn press(&mut self, arrows: [f64; 4]) {
        if self.controls.steer(&mut self.balls, arrows) {
            for index in 0..self.joints.list.len() {
                if self.joints.list[index].joint.motor.is_some_and(|motor| motor.keys.is_some()) {
                    self.disturb_joint(index);
                }
            }
        }
    }

    /// Wakes the things of a joint that is about to change, or is new.
    fn disturb_joint(&mut self, index: usize) {
        let Joint { a, b, .. } = *self.joints.list[index].joint;
        for thing in [a].into_iter().chain(b) {
            match thing {
                Thing::Ball(id) => {
                    self.balls.slot(id).into_iter().for_each(|slot| self.solver.disturb(&mut self.balls, slot))
                }
                Thing::Body(id) => self.bodies.centres.slot(id).into_iter().for_each(|slot| self.disturb_body(slot)),
            }
        }
    }

    pub(super) fn remove_body(&mut self, id: u32) -> Result<(), SceneError> {
        self.leaving.push(self.body_slot(id)? as u32);
        self.remove_leaving_bodies();
        Ok(())
    }

    /// Removes the bodies whose slots are in `leaving`.
    pub(super) fn remove_leaving_bodies(&mut self) {
        if !self.leaving.is_empty() {
            self.leaving.sort_unstable();
            self.leaving.dedup();
            self.note_leaving(true);
            for place in 0..self.leaving.len() {
                self.disturb_body(self.leaving[place] as usize);
                self.population.forget(&self.bodies.centres, self.leaving[place] as usize);
            }
            self.solver.rigid.memory.follow(true, self.bodies.remove(&mut self.leaving));
            self.prune_joints();
        }
    }

    pub(super) fn prune_joints(&mut self) {
        let Self { balls, bodies, joints, .. } = self;
        joints.prune(|thing| match thing {
            Thing::Ball(id) => balls.slot(id).is_some(),
            Thing::Body(id) => bodies.centres.slot(id).is_some(),
        });
    }

    fn fit_joint(&mut self, id: u32, joint: Joint) -> Result<Joined, SceneError> {
        let frames = self.frames_of(&joint)?;
        joint.check()?;
        self.joints.has_fragile |= joint.breaks_at.is_some();
        Joined::new(id, joint, frames, Period::of(self.settings.bounds.as_ref()))
    }

    pub(super) fn add_joint(&mut self, joint: Joint) -> Result<u32, SceneError> {
        let joined = self.fit_joint(self.next_ids[Part::Joint as usize], joint)?;
        let id = self.take_id(Part::Joint)?;
        self.joints.edit().push(joined);
        self.disturb_joint(self.joints.list.len() - 1);
        Ok(id)
    }

    pub(super) fn set_joint(&mut self, id: u32, joint: Joint) -> Result<(), SceneError> {
        let (index, joined) = (self.index_of(Part::Joint, id)?, self.fit_joint(id, joint)?);
        self.disturb_joint(index);
        let old = &mut self.joints.edit()[index];
        // Its forces are still the best guess, when only its motor has been turned up.
        let forces = if old.kind() == joined.kind() { old.forces } else { joined.forces };
        *old = Joined { forces, reaction: old.reaction, ..joined };
        self.disturb_joint(index);
        Ok(())
    }

    pub(super) fn remove_joint(&mut self, id: u32) -> Result<(), SceneError> {
        let index = self.index_of(Part::Joint, id)?;
        self.disturb_joint(index);
        self.joints.edit().remove(index);
        Ok(())
    }
}
