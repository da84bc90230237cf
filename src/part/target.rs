//! Which part an edit acts on.

use super::{Kind, PartId};
use crate::{model::Thing, world::Edit};

/// What an edit acts on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    New(Kind),
    Changed(PartId),
    Removed(PartId),
    /// What a hand lets go of.
    Released(Thing),
    Everything,
    /// No part: it moves a hand, say.
    Nothing,
}

impl Target {
    pub fn of(edit: &Edit) -> Self {
        match *edit {
            Edit::AddBall(_) => Self::New(Kind::Ball),
            Edit::SetBall(id, _) => Self::Changed(Kind::Ball.with(id)),
            Edit::RemoveBall(id) => Self::Removed(Kind::Ball.with(id)),
            Edit::AddWall(_) => Self::New(Kind::Wall),
            Edit::SetWall(id, _) => Self::Changed(Kind::Wall.with(id)),
            Edit::RemoveWall(id) => Self::Removed(Kind::Wall.with(id)),
            Edit::AddSpring(_) => Self::New(Kind::Spring),
            Edit::SetSpring(id, _) => Self::Changed(Kind::Spring.with(id)),
            Edit::RemoveSpring(id) => Self::Removed(Kind::Spring.with(id)),
            Edit::AddRod(_) => Self::New(Kind::Rod),
            Edit::SetRod(id, _) => Self::Changed(Kind::Rod.with(id)),
            Edit::RemoveRod(id) => Self::Removed(Kind::Rod.with(id)),
            Edit::AddEmitter(_) => Self::New(Kind::Emitter),
            Edit::SetEmitter(id, _) => Self::Changed(Kind::Emitter.with(id)),
            Edit::RemoveEmitter(id) => Self::Removed(Kind::Emitter.with(id)),
            Edit::AddBody(_) => Self::New(Kind::Body),
            Edit::SetBody(id, _) => Self::Changed(Kind::Body.with(id)),
            Edit::RemoveBody(id) => Self::Removed(Kind::Body.with(id)),
            Edit::AddJoint(_) => Self::New(Kind::Joint),
            Edit::SetJoint(id, _) => Self::Changed(Kind::Joint.with(id)),
            Edit::RemoveJoint(id) => Self::Removed(Kind::Joint.with(id)),
            Edit::AddRegion(_) => Self::New(Kind::Region),
            Edit::SetRegion(id, _) => Self::Changed(Kind::Region.with(id)),
            Edit::RemoveRegion(id) => Self::Removed(Kind::Region.with(id)),
            Edit::Settings(_) => Self::Changed(Kind::World.with(0)),
            Edit::Release { id, .. } => Self::Released(Thing::Ball(id)),
            Edit::ReleaseBody(id) => Self::Released(Thing::Body(id)),
            Edit::Material { .. } | Edit::Clear => Self::Everything,
            Edit::About(_) | Edit::Place | Edit::Carry { .. } | Edit::CarryBody { .. } => Self::Nothing,
            Edit::Brush(_) | Edit::Steer { .. } | Edit::Arrows { .. } => Self::Nothing,
            Edit::Impulse { .. } | Edit::Force { .. } | Edit::Torque { .. } | Edit::Write { .. } => Self::Nothing,
        }
    }

    pub fn changed(self) -> Option<PartId> {
        if let Self::Changed(id) = self { Some(id) } else { None }
    }

    /// The part that is new or changed, after an edit that returned `added`.
    pub fn part(self, added: Option<u32>) -> Option<PartId> {
        if let Self::New(kind) = self { added.map(|id| kind.with(id)) } else { self.changed() }
    }
}
