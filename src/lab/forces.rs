//! The forces on a thing by kind, as the recording keeps them.

use glam::DVec2;

use super::{quantity::Quantity, sample::impulse};
use crate::{
    part::PartId,
    world::{ForceKind, FreeBody, World},
};

/// An impact that gives less than this share of a step's largest impulse is lost in the forces.
const GRAZE: f64 = 0.02;

pub(super) const KINDS: [(ForceKind, Quantity); 12] = [
    (ForceKind::Weight, Quantity::Weight),
    (ForceKind::Attraction, Quantity::Pull),
    (ForceKind::Normal, Quantity::Normal),
    (ForceKind::Friction, Quantity::Friction),
    (ForceKind::Tension, Quantity::Tension),
    (ForceKind::Spring, Quantity::Spring),
    (ForceKind::Support, Quantity::Support),
    (ForceKind::Drag, Quantity::Drag),
    (ForceKind::Buoyancy, Quantity::Buoyancy),
    (ForceKind::Electric, Quantity::Electric),
    (ForceKind::Magnetic, Quantity::Magnetic),
    (ForceKind::Applied, Quantity::Applied),
];

pub(super) fn sum(diagram: &FreeBody, kind: ForceKind) -> DVec2 {
    diagram.forces.iter().filter(|each| each.kind == kind).map(|each| each.force).sum()
}

/// The size of each kind's sum in the latest step. An impact has an impulse and no force, and so leaves a gap.
pub(super) fn measure(id: PartId, world: &World) -> Option<[(Quantity, f64); KINDS.len()]> {
    let diagram = world.forces_on(id.thing()?)?;
    let largest = diagram.forces.iter().fold(0.0, |largest: f64, each| largest.max(each.force.length()));
    let was_struck = impulse(world, Some(id)).length() > GRAZE * largest * world.settings.dt;
    Some(KINDS.map(|(kind, quantity)| {
        let is_gap = was_struck && matches!(kind, ForceKind::Normal | ForceKind::Friction);
        (quantity, if is_gap { f64::NAN } else { sum(&diagram, kind).length() })
    }))
}
