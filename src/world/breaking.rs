//! Joints, springs and rods that give way under their loads.

use super::{Edit, Event, World};

impl World {
    /// Removes those whose force, averaged over the step that has just ended, is past their `breaksAt`.
    pub(super) fn break_overloaded(&mut self) {
        if !(self.joints.has_fragile || self.links.has_fragile()) {
            return;
        }
        let (time, mut broken) = (self.time(), Vec::new());
        for joined in &self.joints.list {
            let force = joined.reaction.length();
            if joined.joint.breaks_at.is_some_and(|most| force > most) {
                broken.push(([Some(joined.id()), None, None], force));
            }
        }
        self.links
            .take_overloaded(self.settings.dt, &mut |spring, rod, force| broken.push(([None, spring, rod], force)));
        for ([joint, spring, rod], force) in broken {
            let removal = joint.map(Edit::RemoveJoint).or(spring.map(Edit::RemoveSpring)).or(rod.map(Edit::RemoveRod));
            assert!(removal.is_some_and(|removal| self.apply(removal).is_ok()), "what breaks is there");
            self.note_event(Event::Break { time, joint, spring, rod, force });
        }
    }
}
