//! What follows from which balls are linked, kept until that changes.

use glam::DVec2;

use super::{
    Rod, Spring,
    linkage::{Law, Linkage},
    tether::Tether,
};
use crate::{balls::Balls, disjoint_sets::DisjointSets, model::Settings, space::Period};

/// What a ball has to do with links.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    /// One more than the index of its linkage; zero for none.
    pub linkage: u32,
    /// Where its entries in `rigid_ends` begin.
    first_end: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Network {
    /// The springs' tethers, then the rods'.
    pub tethers: Vec<Tether>,
    /// By tether: what it has given its first end in this step. Empty if no link can break.
    pub impulses: Vec<DVec2>,
    spring_count: usize,
    pub linkages: Vec<Linkage>,
    pub period: Period,
    /// By slot, as far as the last linked ball.
    pub places: Vec<Place>,
    /// `(slot, tether)` for both ends of every link that passes an impact on at once, by slot.
    rigid_ends: Vec<(u32, u32)>,
    /// The inverse masses at each tether's ends, and the step, that all this was made for.
    inverse_masses: Vec<[f64; 2]>,
    dt: f64,
    valid: bool,
    /// The balls' counters, as last seen.
    revision: u64,
    arrangement: u64,
}

impl Network {
    pub fn invalidate(&mut self) {
        self.valid = false;
    }

    pub fn is_valid(&self) -> bool {
        self.valid
    }

    pub fn follow(&mut self, gone: u32, survivor: u32) {
        for end in self.tethers.iter_mut().flat_map(|tether| &mut tether.ends).filter(|end| **end == gone) {
            *end = survivor;
        }
        self.invalidate();
    }

    pub fn tether_spring(&self, spring: &Spring, balls: &Balls, period: Period) -> Tether {
        let known = &self.tethers[..self.spring_count];
        Tether::new(spring.id, [spring.a, spring.b], spring.length, known, balls, period)
    }

    pub fn tether_rod(&self, rod: &Rod, balls: &Balls, period: Period) -> Tether {
        Tether::new(rod.id, [rod.a, rod.b], rod.length, &self.tethers[self.spring_count..], balls, period)
    }

    pub fn tether_all(&self, springs: &[Spring], rods: &[Rod], balls: &Balls, period: Period) -> Vec<Tether> {
        let of_springs = springs.iter().map(|spring| self.tether_spring(spring, balls, period));
        of_springs.chain(rods.iter().map(|rod| self.tether_rod(rod, balls, period))).collect()
    }

    /// The tethers of the links at `slot` that pass an impact on at once, each with whether it is a rod's.
    #[inline]
    pub fn rigid_at(&self, slot: usize) -> impl Iterator<Item = (&Tether, bool)> {
        self.rigid_ends_at(slot).map(|&(_, index)| (&self.tethers[index as usize], index as usize >= self.spring_count))
    }

    /// The index of such a link from `slot` to `second`, with 1 if that is its own direction, and else −1.
    pub fn rigid_between(&self, slot: usize, second: usize) -> Option<(u32, f64)> {
        let (_, index) = *self.rigid_ends_at(slot).find(|end| self.tethers[end.1 as usize].slots.contains(&second))?;
        Some((index, if self.tethers[index as usize].slots[0] == slot { 1.0 } else { -1.0 }))
    }

    #[inline(always)]
    fn rigid_ends_at(&self, slot: usize) -> impl Iterator<Item = &(u32, u32)> {
        let first = self.places.get(slot).map_or(self.rigid_ends.len(), |place| place.first_end as usize);
        self.rigid_ends[first..].iter().take_while(move |&&(end, _)| end as usize == slot)
    }

    /// Catches up with the links and the balls, doing no more than their changes call for.
    pub fn update(&mut self, springs: &[Spring], rods: &[Rod], balls: &Balls, settings: &Settings) {
        let period = Period::of(settings.bounds.as_ref());
        if self.valid && self.arrangement != balls.arrangement {
            for tether in &mut self.tethers {
                tether.slots = tether.ends.map(|end| balls.slot(end).expect("links to removed balls are pruned"));
            }
            self.linkages.iter_mut().for_each(|linkage| linkage.follow(&self.tethers));
            self.index_slots();
        }
        if self.valid && self.revision != balls.revision {
            self.valid =
                self.tethers.iter().map(|tether| tether.inverse_masses(balls)).eq(self.inverse_masses.iter().copied());
        }
        (self.revision, self.arrangement) = (balls.revision, balls.arrangement);
        if !(self.valid && self.dt == settings.dt && self.period == period) {
            self.rebuild(springs, rods, balls, period, settings.dt);
        }
    }

    fn rebuild(&mut self, springs: &[Spring], rods: &[Rod], balls: &Balls, period: Period, dt: f64) {
        self.tethers = self.tether_all(springs, rods, balls, period);
        self.inverse_masses = self.tethers.iter().map(|tether| tether.inverse_masses(balls)).collect();
        (self.spring_count, self.period, self.dt, self.valid) = (springs.len(), period, dt, true);
        let is_fragile =
            springs.iter().any(|spring| spring.breaks_at.is_some()) || rods.iter().any(|rod| rod.breaks_at.is_some());
        self.impulses = vec![DVec2::ZERO; if is_fragile { self.tethers.len() } else { 0 }];

        let mut laws = self.spring_laws(springs, balls);
        laws.extend(rods.iter().map(|rod| Law::rod(rod.length)));
        let linkage = |links: &Vec<(u32, Law)>| Linkage::new(links, &self.tethers, balls, dt);
        self.linkages = self.connected(&laws, balls).iter().map(linkage).collect();
        self.index_slots();
    }

    /// The length of a table by slot that has every linked ball.
    fn slots_spanned(&self) -> usize {
        self.tethers.iter().flat_map(|tether| tether.slots).max().map_or(0, |last| last + 1)
    }

    fn index_slots(&mut self) {
        self.rigid_ends.clear();
        for tether in self.linkages.iter().flat_map(Linkage::rigid_tethers) {
            self.rigid_ends.extend(self.tethers[tether as usize].slots.map(|slot| (slot as u32, tether)));
        }
        self.rigid_ends.sort_unstable();
        self.places.clear();
        self.places.resize(self.slots_spanned(), Place::default());
        for (index, &(slot, _)) in self.rigid_ends.iter().enumerate().rev() {
            self.places[slot as usize].first_end = index as u32;
        }
        for (number, linkage) in (1..).zip(&self.linkages) {
            linkage.nodes().iter().for_each(|node| self.places[node.slot as usize].linkage = number);
        }
    }

    fn spring_laws(&self, springs: &[Spring], balls: &Balls) -> Vec<Law> {
        // With each ball's mass shared among its springs, no mode of the whole is faster than the fastest spring.
        let mut shares = vec![0.0; self.slots_spanned()];
        for slot in self.tethers[..springs.len()].iter().flat_map(|tether| tether.slots) {
            shares[slot] += balls.inverse_mass[slot];
        }
        let law = |(&Spring { length, stiffness, damping, .. }, tether): (&Spring, &Tether)| {
            let inverse_mass = shares[tether.slots[0]] + shares[tether.slots[1]];
            let rate = (stiffness * inverse_mass).sqrt().max(damping * inverse_mass).min(f64::MAX);
            Law { length, stiffness, damping, rate }
        };
        springs.iter().zip(&self.tethers).map(law).collect()
    }

    /// Groups the links that act on each other, each with the index of its tether. Nothing passes through a pinned ball.
    fn connected(&self, laws: &[Law], balls: &Balls) -> Vec<Vec<(u32, Law)>> {
        let free_ends = |tether: &Tether| tether.slots.into_iter().filter(|&slot| !balls.is_pinned(slot));
        let mut sets = DisjointSets::default();
        sets.reserve(self.slots_spanned());
        self.tethers.iter().flat_map(free_ends).for_each(|slot| sets.insert(slot));
        for mut ends in self.tethers.iter().map(free_ends) {
            if let (Some(a), Some(b)) = (ends.next(), ends.next()) {
                sets.join(a, b);
            }
        }
        let mut groups = Vec::new();
        let mut group_at = vec![None; self.slots_spanned()];
        for (index, (tether, &law)) in (0..).zip(self.tethers.iter().zip(laws)) {
            if let Some(slot) = free_ends(tether).next() {
                let group = *group_at[sets.root(slot)].get_or_insert_with(|| {
                    groups.push(Vec::new());
                    groups.len() - 1
                });
                groups[group].push((index, law));
            }
        }
        groups
    }
}
