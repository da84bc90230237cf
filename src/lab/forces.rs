//! The forces on a thing by kind, as the recording keeps them.

use glam::DVec2;

use super::{quantity::Quantity, sample::impulse};
use crate::{
    part::PartId,
    world::{ForceKind, World},
};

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

/// The size of each kind's sum in the latest step. An impact has an impulse and no force, and so leaves a gap.
pub(super) fn measure(id: PartId, world: &World) -> Option<[(Quantity, f64); KINDS.len()]> {
    let (diagram, was_struck) = (world.forces_on(id.thing()?)?, impulse(world, Some(id)) != DVec2::ZERO);
    Some(KINDS.map(|(kind, quantity)| {
        let sum: DVec2 = diagram.forces.iter().filter(|each| each.kind == kind).map(|each| each.force).sum();
        let is_gap = was_struck && matches!(kind, ForceKind::Normal | ForceKind::Friction);
        (quantity, if is_gap { f64::NAN } else { sum.length() })
    }))
}
