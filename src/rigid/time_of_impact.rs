//! When two parts next touch, by conservative advancement (Mirtich, 1996).
//!
//! A line that turns with one part lies between the two. Each corner of the other has an exact speed towards that line
//! and a bounded acceleration, so the time before which it cannot cross is a quadratic's root. Repeating from there closes
//! in on the first touch from below, as fast as Newton's method does.

use super::{
    closing::{Closing, approach},
    motion::Motion,
    pairs::{Pair, Pairs, measure},
    things::Things,
};
use crate::{
    collision::time_to_cover,
    geometry::{Manifold, Outline},
    math::{greater, lesser},
    tuning::{
        impacts::{CATCHING_DEPTH, NOISE},
        rigid::{ARRIVAL, GRAZE, MOST_ADVANCES, SKIM},
    },
};

/// The speed of approach that rounding alone could give.
#[inline(always)]
pub(super) fn noise(things: &Things, pair: &Pair) -> f64 {
    let [a, b] = things.sides(pair.movers);
    16.0 * NOISE * (a.fastest + b.fastest)
}

/// Whether a gap that is all but closed goes on closing, or is pressed shut.
#[inline(always)]
pub(super) fn is_meeting(Closing { speed, pressing }: Closing, noise: f64, size: f64) -> bool {
    speed > noise || (pressing > 0.0 && speed * speed <= 2.0 * pressing * SKIM * size)
}

impl Pairs {
    /// The first time from `start` up to `end` at which a pair may meet. If the search is long, it is an earlier one.
    #[inline(never)]
    pub fn time_of_impact(&mut self, things: &Things, index: u32, start: f64, end: f64) -> Option<f64> {
        let (mut touch, mut motions) = self.update(things, index, start);
        let pair = &self.list[index as usize];
        let ([a, b], mut time) = (things.sides(pair.movers), start);
        for _ in 0..MOST_ADVANCES {
            let meets = |point| is_meeting(Closing::at(&touch, point, &motions), noise(things, pair), pair.size);
            if touch.points().iter().any(|point| point.gap <= ARRIVAL * pair.size && meets(point)) {
                return Some(time);
            }
            if touch.gap > (a.fastest + b.fastest) * (end - time) {
                return None;
            }
            time += safe_time(things, pair, &touch, &motions, end - time);
            if time > end || time.is_nan() {
                return None;
            }
            motions = pair.motions(things, time);
            touch = measure(things, pair, [motions[0].pose, motions[1].pose], &mut self.room);
        }
        Some(time).filter(|&time| time > start)
    }
}

/// For how long, up to about `left`, two parts cannot close their gap. Those that touch may sink a little further.
fn safe_time(things: &Things, pair: &Pair, touch: &Manifold, motions: &[Motion; 2], left: f64) -> f64 {
    let pieces = pair.parts.map(|part| &things.parts[part as usize].piece);
    let sinking = if touch.count == 0 { 0.5 * GRAZE } else { SKIM } * pair.size;
    let room = if touch.gap > ARRIVAL * pair.size { touch.gap - 0.5 * ARRIVAL * pair.size } else { sinking };
    let arms = pieces.map(|piece| piece.centre.length() + piece.swing());
    let spins = motions.each_ref().map(|motion| motion.speed.spin.abs() + motion.gain.spin.abs() * left);
    let (velocity, gain) =
        (motions[0].speed.linear - motions[1].speed.linear, motions[0].gain.linear - motions[1].gain.linear);
    let speed = velocity.length() + gain.length() * left;
    let whirl = |side: usize| (spins[side] * spins[side] + motions[side].gain.spin.abs()) * arms[side];

    let is_one_way = things.quirks.is_in_use() && things.quirks.one_way(pair).is_some();
    let (is_passing, mut latest) = (is_one_way && touch.count == 0, f64::INFINITY);
    let fastest = speed + spins[0] * arms[0] + spins[1] * arms[1];
    if is_one_way && touch.gap < -SKIM * pair.size {
        // One that is on its way out must land on the wall, and not at the depth that it has now.
        latest = 0.5 * CATCHING_DEPTH * pair.size / fastest;
    }
    if is_passing || pieces.iter().any(|piece| matches!(piece.outline, Outline::Arc { .. })) {
        let (Some(point), plain) = (touch.points().first(), room / fastest) else { return room / fastest };
        // No line lies between these. The gap's own curve is followed instead, and never far.
        let Closing { speed, pressing } = Closing::at(touch, point, motions);
        let curved = time_to_cover(room, speed, pressing + 0.5 * pressing.abs()).unwrap_or(f64::INFINITY);
        let nearest_bend = lesser(touch.radii[0].abs() + touch.radii[1].abs(), 8.0 * pair.size);
        return greater(plain, lesser(curved, 0.125 * greater(nearest_bend, pair.size) / fastest));
    }

    // The line belongs to the flat side, or else to one that is no disc. A disc's own turning does not count.
    let owner =
        usize::from(touch.radii[1] == f64::INFINITY || (pieces[0].count == 1 && touch.radii[0] != f64::INFINITY));
    let (other, normal) = (1 - owner, if owner == 0 { touch.normal } else { -touch.normal });
    let (is_disc, pose) = (pieces[owner].count == 1 && touch.radii[owner] != f64::INFINITY, motions[other].pose);
    let mut most = touch.normal.dot(gain) + whirl(other);
    if is_disc {
        most += whirl(owner);
    } else {
        let distance = pose.position.distance(motions[owner].pose.position) + arms[other] + speed * left;
        let spin = spins[owner];
        most += spin * (2.0 * (speed + spins[other] * arms[other]) + gain.length() * left)
            + (spin * spin + motions[owner].gain.spin.abs()) * distance;
    }
    let corners = pieces[other].figure(&things.corners).corners.iter().map(|corner| pose.turn.rotate(corner.point));
    let lowest = corners.clone().fold(f64::INFINITY, |lowest, arm| lesser(lowest, normal.dot(arm)));
    corners.fold(latest, |soonest, arm| {
        let speed = approach(touch.normal, pose.position + arm, motions);
        lesser(soonest, time_to_cover(room + (normal.dot(arm) - lowest), speed, most).unwrap_or(f64::INFINITY))
    })
}
