//! Reading and typing the properties of one part of a scene, at the start of the run or as it is now.

use super::state::Editor;
use crate::{
    Edit, World,
    part::{Keys, Kind, Part, PartId},
    scene::{About, SceneError},
};

/// How many parts of each kind are offered in a list. The rest are chosen on the stage.
const LISTED: usize = 50;

/// The lab has no fields for an emitter.
pub(crate) fn is_inspected(kind: Kind) -> bool {
    kind != Kind::Emitter
}

/// The world itself, and the first parts of each kind.
pub(crate) fn list(world: &World) -> Vec<PartId> {
    let kinds = Kind::ALL.into_iter().filter(|&kind| is_inspected(kind));
    kinds.flat_map(|kind| kind.parts(world).take(LISTED).map(|(id, _)| id)).collect()
}

/// A part's keys as a scene has them. One that is left out is zero, false or not given.
pub(crate) fn properties(id: PartId, world: &World) -> Option<Keys> {
    let part = id.read(world)?;
    let mut properties = part.keys();
    if let Part::Ball(ball) = part {
        let usual = [("inertia", ball.inertia), ("restitution", ball.restitution), ("friction", ball.friction)];
        properties.extend(usual.map(|(key, value)| (key.into(), value.into())));
    }
    Some(properties)
}

impl Editor {
    pub fn is_at_start(&self) -> bool {
        self.session.world().time() == self.session.work().start_time()
    }

    /// Calls `look` with the world at the start of the run, or as it is now.
    pub fn inspect<T>(&self, at_start: bool, look: impl FnOnce(&World) -> T) -> T {
        if at_start && !self.is_at_start() { look(&self.session.work().start()) } else { look(&self.session.world()) }
    }

    /// Sets the scene's `lab`. A look at another graph is not work to be saved, so this does not count as an edit.
    pub fn keep_lab_setup(&mut self, lab: Option<Keys>) -> Result<(), SceneError> {
        let about = About { lab, ..self.session.world().about().clone() };
        self.session.share().borrow_mut().apply(Edit::About(about)).map(drop)
    }
}
