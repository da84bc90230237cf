//! What each link bears in a step. It is summed only while some link can break.

use glam::DVec2;

use super::{Linkage, Links};

/// Adds an impulse on the first end of the link with this tether, if there are `sums`.
#[inline(always)]
pub(super) fn book(sums: &mut [DVec2], tether: u32, impulse: DVec2) {
    if let Some(sum) = sums.get_mut(tether as usize) {
        *sum += impulse;
    }
}

impl Links {
    #[inline(always)]
    pub fn has_fragile(&self) -> bool {
        !self.network.impulses.is_empty()
    }

    /// A linkage, and the sums that it is to add its impulses to.
    #[inline(always)]
    pub fn linkage_with_sums(&mut self, index: u32) -> (&mut Linkage, &mut [DVec2]) {
        (&mut self.network.linkages[index as usize], &mut self.network.impulses)
    }

    /// The id of the spring, or else of the rod, that has this tether, and the force that breaks it.
    fn strength(&self, tether: usize) -> (Option<u32>, Option<u32>, Option<f64>) {
        match self.springs.get(tether) {
            Some(spring) => (Some(spring.id), None, spring.breaks_at),
            None => {
                let rod = &self.rods[tether - self.springs.len()];
                (None, Some(rod.id), rod.breaks_at)
            }
        }
    }

    /// Whether the first of a linkage's rigid links can break.
    #[cold]
    pub fn begins_fragile(&self, index: u32) -> bool {
        let first = self.network.linkages[index as usize].rigid_tethers().next();
        first.is_some_and(|tether| self.strength(tether as usize).2.is_some())
    }

    /// Books the `impulse` that an impact has given the ball in `slot`, through its link to that in `second`.
    pub fn book_blow(&mut self, slot: usize, second: usize, impulse: DVec2) {
        if let Some((tether, sign)) = self.network.rigid_between(slot, second) {
            book(&mut self.network.impulses, tether, impulse * sign);
        }
    }

    /// Ends a step of `dt`. `visit` gets the id of each spring, or else rod, that has borne too much, and its mean force.
    pub fn take_overloaded(&mut self, dt: f64, visit: &mut dyn FnMut(Option<u32>, Option<u32>, f64)) {
        // After a merger the sums no longer follow the links, and are about to be begun anew.
        for tether in 0..if self.network.is_valid() { self.network.impulses.len() } else { 0 } {
            let force = std::mem::take(&mut self.network.impulses[tether]).length() / dt;
            let (spring, rod, most) = self.strength(tether);
            if most.is_some_and(|most| force > most) {
                visit(spring, rod, force);
            }
        }
    }
}
