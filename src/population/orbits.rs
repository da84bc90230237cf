//! Setting a disc of balls turning.

use std::collections::BinaryHeap;

use crate::{
    balls::Balls,
    model::{Attraction, Disc, Orbit},
};

/// Adds to each ball from the slot `first` on the velocity of a circular orbit about the disc's middle. The mass nearer the middle
/// than the ball, that of earlier balls and of the `others` included, is taken to sit there: exact around one heavy ball.
pub(crate) fn set_turning(
    balls: &mut Balls,
    others: &Balls,
    first: usize,
    disc: Disc,
    orbit: Orbit,
    attraction: Attraction,
) {
    let slots = first..balls.len();
    let distances = balls.position.iter().chain(&others.position).map(|position| position.distance(disc.center));
    // The bits of distances, which are never negative, sort as they do. A heap sort is the least code to ship.
    let outward: BinaryHeap<(u64, usize)> = distances
        .zip(0..)
        .filter(|&(distance, slot)| distance <= disc.radius || slots.contains(&slot))
        .map(|(distance, slot)| (distance.to_bits(), slot))
        .collect();

    let sense = if orbit == Orbit::Clockwise { -1.0 } else { 1.0 };
    let mut enclosed = 0.0;
    for (_, slot) in outward.into_sorted_vec() {
        if let Some(other) = slot.checked_sub(balls.len()) {
            enclosed += others.mass[other];
            continue;
        }
        let offset = balls.position[slot] - disc.center;
        let square = offset.length_squared() + attraction.softening * attraction.softening;
        if slots.contains(&slot) && !balls.is_pinned(slot) && square > 0.0 {
            let angular_speed = (attraction.g * enclosed / (square * square.sqrt())).sqrt();
            balls.velocity[slot] += offset.perp() * (sense * angular_speed);
            balls.home[slot].velocity = balls.velocity[slot];
        }
        enclosed += balls.mass[slot];
    }
}
