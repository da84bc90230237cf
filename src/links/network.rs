//! What follows from which balls are linked, kept until that changes.

use glam::DVec2;

use super::{
    Bearing, Rod, Spring, pace,
    springs::Supple,
    tether::Tether,
    truss::{Law, Prop, Truss},
};
use crate::{balls::Balls, scene::Settings, space::Period};

#[derive(Clone, Debug, Default)]
pub(super) struct Network {
    /// The springs' tethers, then the rods'.
    pub tethers: Vec<Tether>,
    spring_count: usize,
    pub supple: Vec<Supple>,
    pub trusses: Vec<Truss>,
    /// Bounds from above how fast any supple spring swings or decays, in radians per unit of time.
    pub supple_rate: f64,
    /// Whether any spring is too stiff to be supple.
    pub has_stiff_springs: bool,
    pub period: Period,
    /// `(slot, tether)` for both ends of every link in a truss, by slot.
    rod_ends: Vec<(u32, u32)>,
    /// `(truss, node)` by slot, for the balls that trusses move.
    nodes: Vec<Option<(u32, u32)>>,
    /// Scratch for `lean`: the bearings on trusses, and `(partner, index)` for each of them.
    bearings: Vec<(u32, Prop)>,
    partners: Vec<(u32, u32)>,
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

    pub fn rods_at(&self, slot: usize) -> impl Iterator<Item = (usize, DVec2)> + '_ {
        let first = self.rod_ends.partition_point(|&(end, _)| (end as usize) < slot);
        self.rod_ends[first..].iter().take_while(move |&&(end, _)| end as usize == slot).map(move |&(_, index)| {
            let Tether { slots: [a, b], seams, .. } = self.tethers[index as usize];
            if a == slot { (b, seams) } else { (a, -seams) }
        })
    }

    /// Catches up with the links and the balls, doing no more than their changes call for.
    pub fn update(&mut self, springs: &[Spring], rods: &[Rod], balls: &Balls, settings: &Settings) {
        let period = Period::of(settings.bounds.as_ref());
        if self.valid && self.arrangement != balls.arrangement {
            for tether in &mut self.tethers {
                tether.slots = tether.ends.map(|end| balls.slot(end).expect("links to removed balls are pruned"));
            }
            self.index_slots();
        }
        if self.valid && self.revision != balls.revision {
            self.valid =
                self.tethers.iter().map(|tether| tether.inverse_masses(balls)).eq(self.inverse_masses.iter().copied());
        }
        (self.revision, self.arrangement) = (balls.revision, balls.arrangement);
        if self.valid && self.dt == settings.dt && self.period == period {
            self.tethers.iter_mut().for_each(|tether| tether.measure(balls, period));
        } else {
            self.rebuild(springs, rods, balls, period, settings.dt);
        }
    }

    fn rebuild(&mut self, springs: &[Spring], rods: &[Rod], balls: &Balls, period: Period, dt: f64) {
        let of_springs = springs.iter().map(|spring| self.tether_spring(spring, balls, period));
        self.tethers = of_springs.chain(rods.iter().map(|rod| self.tether_rod(rod, balls, period))).collect();
        self.inverse_masses = self.tethers.iter().map(|tether| tether.inverse_masses(balls)).collect();
        (self.spring_count, self.period, self.dt, self.valid) = (springs.len(), period, dt, true);

        let mut laws = self.sort_springs(springs, balls);
        laws.extend((springs.len()..).zip(rods).map(|(tether, rod)| (tether, Law::Rod { length: rod.length })));
        self.trusses = self.islands(&laws, balls).iter().map(|laws| Truss::new(laws, &self.tethers, balls)).collect();
        self.index_slots();
    }

    /// The length of a table by slot that has every linked ball.
    fn slots_spanned(&self) -> usize {
        self.tethers.iter().flat_map(|tether| tether.slots).max().map_or(0, |last| last + 1)
    }

    fn index_slots(&mut self) {
        self.rod_ends.clear();
        for tether in self.trusses.iter().flat_map(Truss::tethers) {
            self.rod_ends.extend(self.tethers[tether].slots.map(|slot| (slot as u32, tether as u32)));
        }
        self.rod_ends.sort_unstable();
        self.nodes.clear();
        self.nodes.resize(self.slots_spanned(), None);
        for (index, truss) in (0..).zip(&self.trusses) {
            truss.slots(&self.tethers).zip(1..).for_each(|(slot, node)| self.nodes[slot] = Some((index, node)));
        }
    }

    /// Gives each truss the contacts that press on it.
    pub fn lean(&mut self, bearings: impl Iterator<Item = Bearing>, balls: &Balls) {
        let node_at = |slot: Option<usize>| *self.nodes.get(slot?)?;
        for Bearing { slot, other, normal } in bearings {
            // Between two trusses' balls neither can take the other for a mere mass.
            let ((truss, node), partner, normal) = match (node_at(Some(slot)), node_at(other)) {
                (Some(node), None) => (node, other, -normal),
                (None, Some(node)) => (node, Some(slot), normal),
                _ => continue,
            };
            let partner = partner.filter(|&slot| !balls.is_pinned(slot)).map(|slot| (slot, balls.mass[slot]));
            self.partners.extend(partner.map(|(slot, _)| (slot as u32, self.bearings.len() as u32)));
            self.bearings.push((truss, Prop { node, normal, partner }));
        }
        // A ball that touches several shares its mass among them, or it would count for more than it weighs.
        self.partners.sort_unstable();
        for sharers in self.partners.chunk_by(|a, b| a.0 == b.0) {
            for &(slot, index) in sharers {
                let slot = slot as usize;
                self.bearings[index as usize].1.partner = Some((slot, balls.mass[slot] / sharers.len() as f64));
            }
        }
        self.partners.clear();
        self.trusses.iter_mut().for_each(Truss::clear_props);
        for (truss, prop) in self.bearings.drain(..) {
            self.trusses[truss as usize].add_prop(prop);
        }
    }

    /// Keeps the springs that substeps can follow, and returns the others by tether.
    fn sort_springs(&mut self, springs: &[Spring], balls: &Balls) -> Vec<(usize, Law)> {
        // With each ball's mass shared among its springs, no mode of the whole is faster than the fastest spring.
        let mut shares = vec![0.0; self.slots_spanned()];
        for slot in self.tethers[..springs.len()].iter().flat_map(|tether| tether.slots) {
            shares[slot] += balls.inverse_mass[slot];
        }
        let mut stiff = Vec::new();
        self.supple.clear();
        self.supple_rate = 0.0;
        for (index, &spring) in springs.iter().enumerate() {
            let [a, b] = self.tethers[index].slots;
            let inverse_mass = shares[a] + shares[b];
            let rate = (spring.stiffness * inverse_mass).sqrt().max(spring.damping * inverse_mass);
            if pace::can_follow(rate, self.dt) {
                self.supple.push(Supple::new(index, spring));
                self.supple_rate = self.supple_rate.max(rate);
            } else {
                stiff.push((index, Law::Spring(spring)));
            }
        }
        self.has_stiff_springs = !stiff.is_empty();
        stiff
    }

    /// Groups links that act on each other. Nothing passes through a pinned ball.
    fn islands(&self, laws: &[(usize, Law)], balls: &Balls) -> Vec<Vec<(usize, Law)>> {
        let free_ends = |tether: usize| self.tethers[tether].slots.into_iter().filter(|&slot| !balls.is_pinned(slot));
        let mut parent: Vec<usize> = (0..self.slots_spanned()).collect();
        for &(tether, _) in laws {
            let mut ends = free_ends(tether);
            if let (Some(a), Some(b)) = (ends.next(), ends.next()) {
                let joined = root(&mut parent, a);
                parent[joined] = root(&mut parent, b);
            }
        }
        let mut islands = Vec::new();
        let mut island_at = vec![None; parent.len()];
        for &(tether, law) in laws {
            if let Some(slot) = free_ends(tether).next() {
                let island = *island_at[root(&mut parent, slot)].get_or_insert_with(|| {
                    islands.push(Vec::new());
                    islands.len() - 1
                });
                islands[island].push((tether, law));
            }
        }
        islands
    }
}

fn root(parent: &mut [usize], mut slot: usize) -> usize {
    while parent[slot] != slot {
        parent[slot] = parent[parent[slot]];
        slot = parent[slot];
    }
    slot
}
