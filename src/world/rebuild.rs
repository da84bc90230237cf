//! What the sandbox needs to carry parts from one moment of a run to another.

use super::{Edit, World, parts::Part};
use crate::model::SceneError;

impl World {
    /// Makes an edit that adds something, which gets this id. No such part may have it, and only a thing's may be
    /// lower than one that has been given out.
    pub(crate) fn add_as(&mut self, id: u32, edit: Edit) -> Result<Option<u32>, SceneError> {
        let next = match edit {
            Edit::AddBall(_) => &mut self.population.next_id,
            Edit::AddWall(_) => &mut self.next_ids[Part::Wall as usize],
            Edit::AddSpring(_) => &mut self.next_ids[Part::Spring as usize],
            Edit::AddRod(_) => &mut self.next_ids[Part::Rod as usize],
            Edit::AddEmitter(_) => &mut self.next_ids[Part::Emitter as usize],
            Edit::AddBody(_) => &mut self.bodies.next_id,
            Edit::AddJoint(_) => &mut self.next_ids[Part::Joint as usize],
            Edit::AddRegion(_) => &mut self.next_ids[Part::Region as usize],
            _ => return self.apply(edit),
        };
        if id >= *next {
            *next = id;
            return self.apply(edit);
        }
        match edit {
            Edit::AddBall(ball) => {
                self.population.next_id = self.add_ball(ball)?;
                self.balls.renumber_newest(id);
            }
            Edit::AddBody(body) => {
                self.bodies.next_id = self.add_body(body)?;
                self.bodies.centres.renumber_newest(id);
            }
            _ => return Err(SceneError::new("id", "has been used")),
        }
        Ok(Some(id))
    }

    /// What its save loads as, without the text in between.
    pub(crate) fn as_saved(&self) -> Self {
        let started = || Self::new(self.scene()).expect("a world's own save loads");
        self.released().tape().and_then(|tape| started().recalling(&tape)).unwrap_or_else(started)
    }
}
