//! Bumpers and one-way walls, among balls.

use super::cache::CachedContact;
use crate::{
    balls::Balls,
    collision::{Colliders, Kind, Other, Touch},
    model::Wall,
    space::Period,
};

/// The speed that two sides add to their parting.
#[cold]
pub(super) fn bump(balls: &Balls, walls: &[Wall], slot: usize, other: Other) -> f64 {
    let its = match other.kind() {
        Kind::Ball(second) => balls.extras(second).bump,
        Kind::Wall(index) => walls.get(index).map_or(0.0, |wall| wall.bump),
        Kind::Edge(_) => 0.0,
    };
    balls.extras(slot).bump + its
}

/// Ends the contacts that must not outlast an interval: those with a bumper, and those that an edit has left on the wrong
/// side of a one-way wall, or deep in it.
#[cold]
pub(super) fn end_contacts(
    cached: &mut Vec<CachedContact>,
    balls: &Balls,
    (walls, colliders): (&[Wall], &Colliders),
    period: Period,
) {
    cached.retain(|&CachedContact { slot, other, .. }| {
        let (slot, radius) = (slot as usize, balls.radius[slot as usize]);
        let passes = colliders.shape(other).is_some_and(|shape| {
            let touch = shape.touch(shape.nearest_copy(balls.position[slot], period), radius);
            // One that has sunk under its load is still borne.
            colliders.lets_pass(
                other,
                Touch { gap: if balls.rest[slot].clear { 0.0 } else { touch.gap }, ..touch },
                radius,
            )
        });
        !passes && bump(balls, walls, slot, other) == 0.0
    });
}
