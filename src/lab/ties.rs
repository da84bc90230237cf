//! What is measured of a spring, a rod or a joint.

use glam::DVec2;

use super::{quantity::Quantity, subject::Subject};
use crate::{
    model::{Joint, JointKind, Thing},
    part::{Part, PartId, is_fixed},
    space::Period,
    world::World,
};

/// A spring, a rod or a rope, from the end that holds it to the end that hangs.
pub(crate) struct Line {
    /// At the hanging end.
    pub bob: Thing,
    /// The last straight stretch, up to the bob.
    pub reach: DVec2,
    /// Whether that stretch is all of it.
    pub is_straight: bool,
    length: f64,
    /// The velocity of the hanging end, against the other.
    velocity: DVec2,
}

/// A link between two balls is the joint between their centres.
fn as_joint(id: PartId, world: &World) -> Option<(Joint, [DVec2; 2])> {
    let between = |kind, a, b| Joint::new(kind, Thing::Ball(b), Some(Thing::Ball(a)));
    let joint = match id.read(world)? {
        Part::Joint(joint) => return Some((joint, world.joint_ends(id.id)?)),
        Part::Rod(rod) => Joint { length: rod.length, ..between(JointKind::Rod, rod.a, rod.b) },
        Part::Spring(spring) => {
            let (stiffness, damping) = (Some(spring.stiffness), Some(spring.damping));
            Joint { length: spring.length, stiffness, damping, ..between(JointKind::Spring, spring.a, spring.b) }
        }
        _ => return None,
    };
    let ends = [world.center_of(joint.a)?, world.center_of(joint.b?)?];
    Some((joint, ends))
}

impl Line {
    pub fn of(id: PartId, world: &World) -> Option<Self> {
        let (joint, ends) = as_joint(id, world).filter(|(joint, _)| joint.kind.has_ends())?;
        let period = Period::of(world.settings.bounds.as_ref());
        let path = [&ends[..1], &joint.over, &ends[1..]].concat();
        let legs: Vec<DVec2> = path.windows(2).map(|leg| period.shortest(leg[0] - leg[1])).collect();
        let velocity_of = |thing: Option<Thing>, point: DVec2| {
            let subject = thing.and_then(|thing| Subject::of(world, thing.into()));
            subject.map_or(DVec2::ZERO, |each| each.velocity() + (point - each.position()).perp() * each.spin())
        };
        let [own, other] = [velocity_of(Some(joint.a), ends[0]), velocity_of(joint.b, ends[1])];
        let is_straight = joint.over.is_empty();
        let (bob, reach, [moving, holding]) = match joint.b.filter(|_| is_fixed(world, joint.a)) {
            Some(b) => (b, -legs[legs.len() - 1], [other, own]),
            None => (joint.a, legs[0], [own, other]),
        };
        let velocity = if is_straight { moving - holding } else { moving };
        Some(Self { bob, reach, is_straight, length: legs.iter().map(|leg| leg.length()).sum(), velocity })
    }

    /// Counter-clockwise from straight down, in radians.
    pub fn swing(&self) -> f64 {
        libm::atan2(self.reach.x, -self.reach.y)
    }
}

/// A tension is a pull, and negative where a link pushes. With no `stepped`, only what needs no step is measured.
pub(super) fn measure(id: PartId, world: &World, stepped: bool) -> Vec<(Quantity, f64)> {
    let Some((joint, ends)) = as_joint(id, world) else { return Vec::new() };
    let reaction = (id.kind == crate::part::Kind::Joint).then(|| world.reaction(id.id)).flatten();
    let Some(line) = Line::of(id, world) else {
        let force = reaction.filter(|_| stepped);
        let parts =
            |force: DVec2| [(Quantity::Force, force.length()), (Quantity::Fx, force.x), (Quantity::Fy, force.y)];
        return force.into_iter().flat_map(parts).collect();
    };
    let stretch = line.length - joint.length.unwrap_or(line.length);
    let tension = match (joint.stiffness, reaction) {
        (Some(stiffness), _) => {
            Some(stiffness * stretch + joint.damping.unwrap_or(0.0) * line.velocity.dot(line.reach.normalize_or_zero()))
        }
        _ if !stepped => None,
        (_, Some(force)) => Some(force.length().copysign(force.dot(*joint.over.first().unwrap_or(&ends[1]) - ends[0]))),
        (_, None) => world.links.rod_tension(id.id),
    };
    let mut measured = vec![
        (Quantity::Length, line.length),
        (Quantity::Stretch, stretch),
        (Quantity::Swing, line.swing().to_degrees()),
        (Quantity::Spin, line.reach.perp_dot(line.velocity) / line.reach.length_squared()),
    ];
    measured.extend(tension.map(|tension| (Quantity::Tension, tension)));
    measured
}

/// The way in which a spring, a rod or a rope leaves `subject`, if it holds it.
pub(super) fn departure(id: PartId, subject: Subject) -> Option<DVec2> {
    let (joint, [from, to]) = as_joint(id, subject.world).filter(|(joint, _)| joint.kind.has_ends())?;
    match subject.id().thing()? {
        thing if thing == joint.a => Some(*joint.over.first().unwrap_or(&to) - from),
        thing if Some(thing) == joint.b => Some(*joint.over.last().unwrap_or(&from) - to),
        _ => None,
    }
}
