//! The list of joints, each fixed to its things.

use glam::DVec2;

use crate::{
    geometry::{heading, unturned},
    model::{Fixing, Joint, JointKind, SceneError, Thing},
    space::Period,
    tape::{Reader, Writer},
};

/// Where a thing's own frame lies. The default is the world's.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Frame {
    pub origin: DVec2,
    pub angle: f64,
    /// The thing's centre of mass, in this frame.
    pub centre: DVec2,
}

impl Frame {
    pub fn to_world(self, point: DVec2) -> DVec2 {
        self.origin + heading(self.angle).rotate(point)
    }

    pub fn to_own(self, point: DVec2) -> DVec2 {
        unturned(heading(self.angle), point - self.origin)
    }
}

/// A joint in a world.
#[derive(Clone, Debug)]
pub(crate) struct Joined {
    /// With its `id`, its `fixing` and any `length`, and with none of the points that those stand for.
    /// It is out of line, since every step writes the rest.
    pub joint: Box<Joint>,
    /// The force along each of the lines that it measures, in the latest substep.
    pub forces: [f64; 3],
    /// The force on `a`, averaged over the latest step.
    pub reaction: DVec2,
}

impl Joined {
    /// Fixes a joint that has passed its checks to things that lie in these frames.
    pub fn new(id: u32, mut joint: Joint, [a, b]: [Frame; 2], period: Period) -> Result<Self, SceneError> {
        let (at, from, to, axis) = (joint.at.take(), joint.from.take(), joint.to.take(), joint.axis.take());
        let near = |frame: Frame, point: DVec2| frame.to_own(point - period.laps(point - frame.origin));
        let on_b = |point| if joint.b.is_some() { near(b, point) } else { point };
        let mut fixing = joint.fixing.unwrap_or_else(|| Fixing {
            a: a.centre,
            b: if joint.kind.has_ends() { b.centre } else { on_b(a.to_world(a.centre)) },
            axis: DVec2::ZERO,
            angle: if joint.kind.has_ends() { 0.0 } else { a.angle - joint.ratio.unwrap_or(1.0) * b.angle },
        });
        fixing.a = at.or(from).map_or(fixing.a, |point| near(a, point));
        fixing.b = at.or(to).map_or(fixing.b, on_b);
        fixing.axis = axis.map_or(fixing.axis, |axis| unturned(heading(b.angle), axis));
        (joint.id, joint.fixing) = (Some(id), Some(fixing));
        let mut joined = Self { joint: Box::new(joint), forces: [0.0; 3], reaction: DVec2::ZERO };
        if joined.joint.kind.has_ends() && joined.joint.length.is_none() {
            let [mut point, end] = joined.ends([a, b]);
            let legs = joined.joint.over.iter().chain([&end]).map(|&next| next - std::mem::replace(&mut point, next));
            joined.joint.length = Some(legs.map(|leg| period.shortest(leg).length()).sum());
        }
        joined.joint.check().map(|()| joined)
    }

    pub fn id(&self) -> u32 {
        self.joint.id.unwrap_or_default()
    }

    #[inline(always)]
    pub fn fixing(&self) -> Fixing {
        self.joint.fixing.unwrap_or_default()
    }

    pub fn kind(&self) -> JointKind {
        self.joint.kind
    }

    #[cfg(all(feature = "sandbox", any(target_arch = "wasm32", test)))]
    pub fn holds(&self, thing: Thing) -> bool {
        self.joint.a == thing || self.joint.b == Some(thing)
    }

    /// Its point on each of its things, which lie in these frames.
    pub fn ends(&self, [a, b]: [Frame; 2]) -> [DVec2; 2] {
        [a.to_world(self.fixing().a), b.to_world(self.fixing().b)]
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Joints {
    /// By ascending id.
    pub list: Vec<Joined>,
    /// Goes up with every change to the list, but for those that the solver makes itself.
    pub revision: u64,
    /// False only if none can break.
    pub has_fragile: bool,
}

impl Joints {
    pub fn index_of(&self, id: u32) -> Option<usize> {
        self.list.binary_search_by_key(&id, Joined::id).ok()
    }

    /// The list, for a change.
    pub fn edit(&mut self) -> &mut Vec<Joined> {
        self.revision += 1;
        &mut self.list
    }

    pub fn remember(&self, tape: &mut Writer) {
        for &Joined { joint: _, forces, reaction } in &self.list {
            forces.into_iter().for_each(|force| tape.number(force, 0.0));
            tape.vector(reaction, DVec2::ZERO);
        }
    }

    pub fn recall(&mut self, tape: &mut Reader) -> Option<()> {
        for Joined { forces, reaction, .. } in self.edit() {
            (*forces, *reaction) =
                ([tape.number(0.0)?, tape.number(0.0)?, tape.number(0.0)?], tape.vector(DVec2::ZERO)?);
        }
        Some(())
    }

    /// Hands the joints of ball id `gone` to `survivor`, which has absorbed it. [`Self::prune`] must come next.
    pub fn follow(&mut self, gone: u32, survivor: u32) {
        for Joined { joint, .. } in &mut self.list {
            for end in [&mut joint.a].into_iter().chain(&mut joint.b).filter(|end| **end == Thing::Ball(gone)) {
                (*end, self.revision) = (Thing::Ball(survivor), self.revision + 1);
            }
        }
    }

    /// Drops the joints that have lost a thing, or whose things have become one.
    pub fn prune(&mut self, exists: impl Fn(Thing) -> bool) {
        let count = self.list.len();
        self.list.retain(|Joined { joint, .. }| exists(joint.a) && joint.b.is_none_or(|b| b != joint.a && exists(b)));
        self.revision += u64::from(self.list.len() < count);
    }
}
