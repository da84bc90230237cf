//! The edges that let a ball through: `wrap`, `remove` and `respawn`.

use glam::DVec2;

use crate::{
    balls::Balls,
    model::{Bounds, EdgeMode},
    space::Period,
};

/// Brings every centre that has crossed a wrapping edge back into the box.
pub(crate) fn wrap(balls: &mut Balls, bounds: &Bounds) {
    let period = Period::of(Some(bounds));
    if !period.wraps() {
        return;
    }
    let (min, max) = fence(bounds, EdgeMode::Wrap);
    let middle = bounds.min.midpoint(bounds.max);
    for slot in balls.active() {
        let position = balls.position[slot];
        if (position.cmplt(min) | position.cmpgt(max)).any() && can_move(balls, slot) {
            let wrapped = (position - period.laps(position - middle)).clamp(min, max);
            balls.previous[slot] += wrapped - position;
            balls.position[slot] = wrapped;
            balls.revision += 1;
        }
    }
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
        if (below | above).any() && can_move(balls, slot) {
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
fn can_move(balls: &Balls, slot: usize) -> bool {
    !balls.is_pinned(slot) || balls.velocity[slot] != DVec2::ZERO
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
