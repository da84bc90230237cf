//! One thing that was built, in a form that any moment of the run can take: its start, or a past that plays on.

use super::room::Refit;
use crate::{
    part::{Keys, Kind, Part, PartId},
    world::{Edit, World},
};

#[derive(Debug)]
pub(crate) enum Amendment {
    /// The part stands just so, whether or not it was there before.
    Put(PartId, Part),
    /// Only these keys change, so that a heavier ball still starts where it did.
    Patch(PartId, Keys),
    /// An edit that means the same at any moment.
    Apply(Edit),
    Refit(Refit),
}

impl Amendment {
    /// A world that lacks the part to be changed, as when a ball has left or merged, is left as it is.
    pub fn apply(&self, world: &mut World) {
        let _refusal = match self {
            Self::Put(id, part) if id.read(world).is_some() => world.apply(part.clone().replacement(id.id)),
            Self::Put(id, part) => world.add_as(id.id, part.clone().addition()),
            Self::Patch(id, patch) => id.patch(world, patch).and_then(|edit| world.apply(edit)),
            Self::Apply(edit) => world.apply(edit.clone()),
            Self::Refit(refit) => return refit.apply(world),
        };
        // What was built stands in its place, and does not travel there.
        if self.part().is_some_and(|part| matches!(part.kind, Kind::Wall | Kind::World)) {
            world.apply(Edit::Place).ok();
        }
    }

    /// The part that it puts somewhere or changes.
    pub fn part(&self) -> Option<PartId> {
        match *self {
            Self::Put(id, _) | Self::Patch(id, _) => Some(id),
            Self::Apply(_) | Self::Refit(_) => None,
        }
    }
}
