//! Joins to each crowd, as an interval begins, what it would take in at its first kick.
//!
//! A pile that is astir has its loads on few of its contacts, and so begins in fragments. It is far quicker to review whole.

use super::{
    Islands,
    forming::{BOUND, LOOSE},
    review::is_gentle,
};
use crate::{
    rigid::{Rigid, mover::NONE, pairs::weight},
    tuning::rigid::{DULL, LARGEST_SMALL, NEAR},
};

impl Rigid {
    /// The `open` pairs are those that may lie between two sets. Returns the root of the largest.
    #[inline(never)]
    pub(super) fn gather_crowds(&mut self, open: &[u32]) -> usize {
        let (mut sizes, mut largest) = (std::mem::take(&mut self.found), 0);
        sizes.resize(self.islands.of_movers.len(), 0);
        for mover in 0..sizes.len() {
            let root = self.islands.sets.root(mover);
            sizes[root] += 1;
            largest = if sizes[root] > sizes[largest] { root } else { largest };
        }
        let is_crowd = |size: u32| size as usize > LARGEST_SMALL[0];
        if is_crowd(sizes[largest]) && !open.is_empty() {
            self.islands.heaps.copy(&self.islands.sets);
            for &index in open {
                let [a, b] = self.pairs.adjacency.links[index as usize].movers.map(|mover| mover as usize);
                if self.islands.heaps.root(a) != self.islands.heaps.root(b) && self.is_heaped(index) {
                    self.islands.heaps.join(a, b);
                }
            }
            let Islands { sets, heaps, of_movers, .. } = &mut self.islands;
            for mover in 0..sizes.len() {
                let root = heaps.root(mover);
                sizes[root] = sizes[root].max(sizes[mover]);
            }
            for (mover, place) in of_movers.iter_mut().enumerate() {
                let root = heaps.root(mover);
                if is_crowd(sizes[root]) {
                    sets.join(mover, root);
                    *place = BOUND;
                }
            }
        }
        sizes.clear();
        self.found = sizes;
        self.islands.sets.root(largest)
    }

    /// Whether two things all but touch, and would not bounce if one were of a crowd.
    #[inline(always)]
    fn is_heaped(&mut self, index: u32) -> bool {
        let pair = &self.pairs.list[index as usize];
        let (places, near) = (pair.movers.map(|mover| self.islands.of_movers[mover as usize]), NEAR * pair.size);
        let (sides @ [a, b], restitution) = (self.things.sides(pair.movers), pair.restitution(&self.things));
        if places.contains(&NONE) || pair.clearance > near || restitution >= DULL {
            return false;
        }
        if places.contains(&LOOSE) {
            let (own, its) = (a.motion.speed, b.motion.speed);
            let speed = own.linear.distance(its.linear) + own.spin.abs() * a.arm + its.spin.abs() * b.arm;
            if !is_gentle(restitution, false, speed, weight(sides) * self.dt) {
                return false;
            }
        }
        // The clearance that two boxes have been found to have is their gap.
        let are_boxes = pair.parts.iter().all(|&part| self.things.parts[part as usize].piece.is_rectangle);
        (are_boxes && pair.clearance.is_finite()) || self.pairs.update(&self.things, index, 0.0).0.gap <= near
    }
}
