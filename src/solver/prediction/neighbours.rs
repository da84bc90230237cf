//! The broad phase: one grid for the active balls, sorted anew in every interval, and one that the dormant wait in.

use crate::{
    collision::{Circle, Grid},
    solver::{context::Context, estimate::Estimate, flight::State},
    space::Period,
};

#[derive(Debug, Default)]
pub(in crate::solver) struct Neighbours {
    pub active: Grid,
    pub dormant: Grid,
    /// The slots below this one are listed as dormant.
    boundary: usize,
    /// The pairs of a moving and a dormant ball, as the interval opens.
    with_dormant: Vec<(u32, u32)>,
    slots: Vec<u32>,
}

impl Neighbours {
    pub fn allow(&mut self, tests: usize) {
        (self.active.allowance, self.dormant.allowance) = (tests, tests);
    }

    /// Whether a search has given up since the last call.
    pub fn take_crowded(&mut self) -> bool {
        std::mem::take(&mut self.active.crowded) | std::mem::take(&mut self.dormant.crowded)
    }

    /// How many of the first slots it lists as dormant.
    pub fn boundary(&self) -> usize {
        self.boundary
    }

    pub fn forget_dormant(&mut self) {
        self.boundary = 0;
    }

    /// Lists the dormant balls, which must have their paths.
    #[cold]
    pub fn list_dormant(&mut self, cx: &Context) {
        self.boundary = cx.balls.dormant;
        if self.boundary > 0 {
            let Estimate { reach, extent, .. } = Estimate::at_rest(cx.balls, 0..self.boundary);
            self.dormant.begin(0..self.boundary, reach, extent, cx.period);
            for (slot, flight) in cx.flights[..self.boundary].iter().enumerate() {
                self.dormant.stage(slot, flight.path.swept_bound(0.0));
            }
            self.dormant.sort();
            self.dormant.list_all();
        }
    }

    /// Starts an interval. Each of the `count` balls that is not dormant must then be staged.
    pub fn begin(&mut self, count: usize, estimate: &Estimate, period: Period) {
        self.active.begin(self.boundary..count, estimate.reach, estimate.extent, period);
        self.with_dormant.clear();
    }

    #[inline(always)]
    pub fn stage(&mut self, slot: usize, bound: Circle, moving: bool) {
        self.active.stage(slot, bound);
        if moving & (self.boundary > 0) {
            self.pair_with_dormant(slot, bound);
        }
    }

    #[inline(never)]
    pub fn pair_with_dormant(&mut self, slot: usize, bound: Circle) {
        self.slots.clear();
        self.dormant.find(slot, bound, &mut self.slots);
        self.with_dormant.extend(self.slots.iter().map(|&second| (slot as u32, second)));
    }

    /// Lists the pairs of neighbours that no sweep finds. With `few_moving`, that is all of them.
    #[inline(never)]
    pub fn find_pairs(&mut self, cx: &Context, few_moving: bool, pairs: &mut Vec<(u32, u32)>) {
        self.slots.clear();
        if few_moving {
            let active = cx.flights[self.boundary..].iter().zip(self.boundary as u32..);
            self.slots.extend(
                active
                    .filter(|(flight, _)| matches!(flight.state, State::Moving | State::Adopted))
                    .map(|(_, slot)| slot),
            );
        }
        pairs.clear();
        // Or the first that a thin scene has would allocate.
        pairs.reserve(64);
        self.active.find_pairs(few_moving.then_some(&self.slots), pairs);
        pairs.append(&mut self.with_dormant);
    }

    /// Gives `slot` a new swept bound, and adds to `found` the other slots whose swept bounds overlap it.
    #[inline(always)]
    pub fn replace(&mut self, slot: usize, bound: Circle, found: &mut Vec<u32>) {
        let Self { active, dormant, boundary, .. } = self;
        let (own, other) = if slot < *boundary { (dormant, active) } else { (active, dormant) };
        own.replace(slot, bound, found);
        if *boundary > 0 {
            other.find(slot, bound, found);
        }
    }

    /// Gives a ball another swept bound, before the sort.
    pub fn restage(&mut self, slot: usize, bound: Circle) {
        if slot >= self.boundary {
            self.stage(slot, bound, true);
        }
    }

    /// Sorts the swept bounds where balls do not meet, so that bodies can find them.
    pub fn list_without_pairs(&mut self) {
        self.active.sort();
        self.active.list_all();
    }

    /// Adds to `found` the slots whose swept bounds overlap `bound`.
    pub fn find(&mut self, bound: Circle, found: &mut Vec<u32>) {
        self.active.find(0, bound, found);
        if self.boundary > 0 {
            self.dormant.find(0, bound, found);
        }
    }

    pub fn remove(&mut self, slot: usize) {
        if slot < self.boundary { &mut self.dormant } else { &mut self.active }.remove(slot);
    }
}
