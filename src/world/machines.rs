//! Taking in, changing and reading bodies and joints.

use glam::DVec2;

use super::{World, parts::Part};
use crate::{
    bodies::{Fitted, Frame, Joined},
    model::{Body, Joint, SceneError, Thing, limits},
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
        self.joints.index_of(id).map(|index| self.joints.list[index].joint.clone())
    }

    /// Every joint, as [`joint`](Self::joint) gives it.
    pub fn joints(&self) -> impl ExactSizeIterator<Item = Joint> + '_ {
        self.joints.list.iter().map(|joined| joined.joint.clone())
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
        let slot = self.bodies.add(body, self.settings.seed);
        Ok(self.bodies.centres.id[slot])
    }

    pub(super) fn set_body(&mut self, id: u32, body: Body) -> Result<(), SceneError> {
        let (slot, body) = (self.body_slot(id)?, self.fit_body(body)?);
        self.bodies.replace(slot, body, self.settings.seed);
        Ok(())
    }

    pub(super) fn remove_body(&mut self, id: u32) -> Result<(), SceneError> {
        self.leaving.push(self.body_slot(id)? as u32);
        self.remove_leaving_bodies();
        Ok(())
    }

    /// Removes the bodies whose slots are in `leaving`.
    pub(super) fn remove_leaving_bodies(&mut self) {
        if !self.leaving.is_empty() {
            self.bodies.remove(&mut self.leaving);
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

    fn fit_joint(&self, id: u32, joint: Joint) -> Result<Joined, SceneError> {
        let frames = self.frames_of(&joint)?;
        joint.check()?;
        Joined::new(id, joint, frames, Period::of(self.settings.bounds.as_ref()))
    }

    pub(super) fn add_joint(&mut self, joint: Joint) -> Result<u32, SceneError> {
        let joined = self.fit_joint(self.next_ids[Part::Joint as usize], joint)?;
        self.take_id(Part::Joint).inspect(|_| self.joints.edit().push(joined))
    }

    pub(super) fn set_joint(&mut self, id: u32, joint: Joint) -> Result<(), SceneError> {
        let (index, joined) = (self.index_of(Part::Joint, id)?, self.fit_joint(id, joint)?);
        self.joints.edit()[index] = joined;
        Ok(())
    }

    pub(super) fn remove_joint(&mut self, id: u32) -> Result<(), SceneError> {
        let index = self.index_of(Part::Joint, id)?;
        self.joints.edit().remove(index);
        Ok(())
    }
}
