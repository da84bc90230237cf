//! The edges that let a ball through: `wrap`, `remove` and `respawn`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use glam::DVec2;

use crate::{
    balls::Balls,
    model::{Bounds, EdgeMode},
    parallel,
    space::Period,
    tuning::threads::LIGHT_RUN,
};

/// Brings every centre that has crossed a wrapping edge back into the box.
pub(crate) fn wrap(balls: &mut Balls, bounds: &Bounds) {
    let period = Period::of(Some(bounds));
    if !period.wraps() {
        return;
    }
    let (min, max) = fence(bounds, EdgeMode::Wrap);
    let middle = bounds.min.midpoint(bounds.max);
    let Balls { position, previous, velocity, inverse_mass, dormant: first, .. } = balls;
    let (length, has_wrapped) = (parallel::run_length(position.len() - *first, LIGHT_RUN), AtomicBool::new(false));
    let runs = position[*first..].chunks_mut(length).zip(previous[*first..].chunks_mut(length));
    parallel::each(runs.zip((*first..).step_by(length)), |((positions, previous), first)| {
        for ((position, previous), slot) in positions.iter_mut().zip(previous).zip(first..) {
            if (position.cmplt(min) | position.cmpgt(max)).any() && can_move(inverse_mass[slot], velocity[slot]) {
                let wrapped = (*position - period.laps(*position - middle)).clamp(min, max);
                (*previous, *position) = (*previous + (wrapped - *position), wrapped);
                has_wrapped.store(true, Relaxed);
            }
        }
    });
    balls.revision += u64::from(has_wrapped.into_inner());
}

/// Lists the slots of the balls that lie wholly beyond a `remove` edge.
pub(crate) fn find_lost(balls: &Balls, bounds: &Bounds, slots: &mut Vec<u32>) {
    if !bounds.edges.any(EdgeMode::Remove) {
        return;
    }
    let (min, max) = fence(bounds, EdgeMode::Remove);
    for (slot, (&position, &radius)) in balls.position.iter().zip(&balls.radius).enumerate().skip(balls.dormant) {
        if ((position + radius).cmplt(min) | (position - radius).cmpgt(max)).any() {
            slots.push(slot as u32);
        }
    }
}

/// Lists the slots of the balls that lie wholly beyond a `respawn` edge, by id. One that is heading in is left to
/// come, so that snow can start above the box.
pub(crate) fn find_strays(balls: &Balls, bounds: &Bounds, slots: &mut Vec<u32>) {
    if !bounds.edges.any(EdgeMode::Respawn) {
        return;
    }
    let (min, max) = fence(bounds, EdgeMode::Respawn);
    for (slot, (&position, &radius)) in balls.position.iter().zip(&balls.radius).enumerate().skip(balls.dormant) {
        let (below, above) = ((position + radius).cmplt(min), (position - radius).cmpgt(max));
        if (below | above).any() && can_move(balls.inverse_mass[slot], balls.velocity[slot]) {
            let velocity = balls.velocity[slot];
            if (below & velocity.cmple(DVec2::ZERO) | above & velocity.cmpge(DVec2::ZERO)).any() {
                slots.push(balls.id[slot]);
            }
        }
    }
    slots.sort_unstable();
    for entry in slots {
        *entry = balls.slot(*entry).expect("it was just seen") as u32;
    }
}

/// The centre of a driven body is pinned, and yet has a velocity.
fn can_move(inverse_mass: f64, velocity: DVec2) -> bool {
    inverse_mass != 0.0 || velocity != DVec2::ZERO
}

/// The corners of the box, with every edge of another mode moved out to infinity.
fn fence(bounds: &Bounds, mode: EdgeMode) -> (DVec2, DVec2) {
    let Bounds { min, max, edges, .. } = *bounds;
    let at = |edge, place: f64, otherwise| if edge == mode { place } else { otherwise };
    (
        DVec2::new(at(edges.left, min.x, f64::NEG_INFINITY), at(edges.bottom, min.y, f64::NEG_INFINITY)),
        DVec2::new(at(edges.right, max.x, f64::INFINITY), at(edges.top, max.y, f64::INFINITY)),
    )
}
