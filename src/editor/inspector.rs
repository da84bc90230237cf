//! Reading and typing the properties of one part of a scene, at the start of the run or as it is now.

use glam::DVec2;

use super::{linkage::Linkage, state::Editor};
use crate::{
    model::{About, SceneError, Thing},
    part::{Keys, Kind, Part, PartId},
    world::{Edit, World},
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

/// The edits that change some keys of a part, and move whatever its rods then need moved. They have been tried.
pub(crate) fn typed(id: PartId, world: &World, changes: &Keys) -> Result<Vec<Edit>, SceneError> {
    let (edit, mut trial) = (id.patch(world, changes)?, world.clone());
    trial.apply(edit.clone())?;
    let linkage = match (id.read(world), id.read(&trial)) {
        (Some(Part::Ball(old)), Some(Part::Ball(new))) if old.position != new.position => {
            let untouched = DVec2::select(old.position.cmpeq(new.position), DVec2::ONE, DVec2::ZERO);
            Linkage::of(&trial, Thing::Ball(id.id)).and_then(|linkage| linkage.fitted_with(untouched))
        }
        (_, Some(Part::Rod(rod))) => {
            let is_pinned = trial.ball(rod.b).is_some_and(|ball| ball.pinned);
            Linkage::of(&trial, Thing::Ball(if is_pinned { rod.a } else { rod.b })).and_then(Linkage::fitted)
        }
        _ => return Ok(vec![edit]),
    };
    let moves = linkage.ok_or_else(|| SceneError::new("", "is out of reach of the rods and pegs"))?.edits(&trial);
    Ok([edit].into_iter().chain(moves).collect())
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
