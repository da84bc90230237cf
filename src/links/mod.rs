//! Springs and rods: the lists of them, and the [`Linkage`]s that they make, which the solver moves.

mod linkage;
mod loads;
mod memory;
mod network;
mod pulls;
mod tether;

use std::sync::Arc;

use glam::DVec2;
use serde_json::Value;

pub(crate) use self::linkage::{Linkage, Touched};
use self::network::Network;
use crate::{
    balls::Balls,
    model::{Paint, Settings},
    space::Period,
};

/// What a link has that does not bear on a run. The fields are those of a scene's spring.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Trim {
    pub color: Option<Paint>,
    pub hidden: bool,
    pub data: Option<Arc<Value>>,
}

/// A spring between two ball ids.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spring {
    pub id: u32,
    pub a: u32,
    pub b: u32,
    pub length: f64,
    pub stiffness: f64,
    pub damping: f64,
    pub breaks_at: Option<f64>,
    pub trim: Trim,
}

/// A rod between two ball ids.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rod {
    pub id: u32,
    pub a: u32,
    pub b: u32,
    pub length: f64,
    pub breaks_at: Option<f64>,
    pub trim: Trim,
}

/// A spring or a rod, for the solver of bodies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// Springs come first.
    pub index: u32,
    pub slots: [usize; 2],
    pub length: f64,
    /// A spring's stiffness and damping.
    pub spring: Option<[f64; 2]>,
    pub tension: f64,
}

/// Every link. Each kind is kept in the order of its ids.
#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    springs: Vec<Spring>,
    rods: Vec<Rod>,
    /// The ids of the rods that have changed hands in a merger and have yet to take their new length.
    inherited: Vec<u32>,
    network: Network,
}

impl Links {
    pub fn is_empty(&self) -> bool {
        self.springs.is_empty() && self.rods.is_empty()
    }

    pub fn len(&self) -> usize {
        self.springs.len() + self.rods.len()
    }

    /// Once the linkages are up to date.
    pub fn link(&self, index: usize) -> Link {
        let (tether, spring) = (&self.network.tethers[index], self.springs.get(index));
        let length = spring.map_or_else(|| self.rods[index - self.springs.len()].length, |spring| spring.length);
        let spring = spring.map(|spring| [spring.stiffness, spring.damping]);
        Link { index: index as u32, slots: tether.slots, length, spring, tension: tether.tension }
    }

    /// Keeps what the next interval needs of a link that the solver of bodies has moved, and books the `impulse` that
    /// it has given its first end.
    pub fn take_back(&mut self, index: u32, tension: f64, impulse: DVec2, balls: &Balls) {
        loads::book(&mut self.network.impulses, index, impulse);
        let tether = &mut self.network.tethers[index as usize];
        let offset = balls.position[tether.slots[1]] - balls.position[tether.slots[0]];
        (tether.offset, tether.tension) = (self.network.period.shortest(offset), tension);
    }

    /// That of the rod with this id, in the latest substep.
    #[cfg(all(feature = "sandbox", any(target_arch = "wasm32", test)))]
    pub fn rod_tension(&self, id: u32) -> Option<f64> {
        let tethers = self.network.tethers.get(self.springs.len()..)?;
        tethers.binary_search_by_key(&id, |tether| tether.id).ok().map(|index| tethers[index].tension)
    }

    pub fn springs(&self) -> &[Spring] {
        &self.springs
    }

    pub fn rods(&self) -> &[Rod] {
        &self.rods
    }

    pub fn springs_mut(&mut self) -> &mut Vec<Spring> {
        self.network.invalidate();
        &mut self.springs
    }

    pub fn rods_mut(&mut self) -> &mut Vec<Rod> {
        self.network.invalidate();
        &mut self.rods
    }

    /// Hands the links of ball id `gone` to `survivor`, which has absorbed it. [`Self::prune`] must come next.
    pub fn follow(&mut self, gone: u32, survivor: u32) {
        for rod in &self.rods {
            if [rod.a, rod.b].iter().any(|&end| end == gone || end == survivor) {
                self.inherited.push(rod.id);
            }
        }
        let springs = self.springs.iter_mut().flat_map(|spring| [&mut spring.a, &mut spring.b]);
        let rods = self.rods.iter_mut().flat_map(|rod| [&mut rod.a, &mut rod.b]);
        let mut changed = false;
        for end in springs.chain(rods).filter(|end| **end == gone || **end == survivor) {
            (*end, changed) = (survivor, true);
        }
        if changed {
            self.network.follow(gone, survivor);
        }
    }

    /// Drops the links whose balls have been removed or have become one.
    pub fn prune(&mut self, balls: &Balls) {
        let count = self.springs.len() + self.rods.len();
        let joins = |a, b| a != b && balls.slot(a).is_some() && balls.slot(b).is_some();
        self.springs.retain(|spring| joins(spring.a, spring.b));
        self.rods.retain(|rod| joins(rod.a, rod.b));
        if self.springs.len() + self.rods.len() < count || !self.inherited.is_empty() {
            self.network.invalidate();
        }
        for id in self.inherited.drain(..) {
            if let Ok(index) = self.rods.binary_search_by_key(&id, |rod| rod.id) {
                let rod = &mut self.rods[index];
                rod.length = self.network.tether_rod(rod, balls, self.network.period).offset.length();
            }
        }
    }

    /// Brings the linkages up to date with the links and the balls.
    pub fn update(&mut self, balls: &Balls, settings: &Settings) {
        self.network.update(&self.springs, &self.rods, balls, settings);
    }

    #[inline(always)]
    pub fn linkages(&self) -> &[Linkage] {
        &self.network.linkages
    }

    #[inline(always)]
    pub fn linkage_mut(&mut self, index: u32) -> &mut Linkage {
        &mut self.network.linkages[index as usize]
    }

    /// The index of the linkage that moves the ball in `slot`.
    #[inline]
    pub fn linkage_at(&self, slot: usize) -> Option<u32> {
        self.network.places.get(slot)?.linkage.checked_sub(1)
    }

    /// Tells the linkage at `slot`, if there is one, that something has acted on that ball.
    #[inline]
    pub fn touch(&mut self, slot: usize, how: Touched) {
        if let Some(index) = self.linkage_at(slot) {
            let touched = &mut self.linkage_mut(index).touched;
            *touched = how.max(*touched);
        }
    }

    /// Has a linkage take up the state of its balls, at the start of an interval.
    pub fn load(&mut self, index: u32, balls: &Balls) -> &Linkage {
        let Network { linkages, tethers, period, .. } = &mut self.network;
        linkages[index as usize].load(tethers, balls, *period);
        &linkages[index as usize]
    }

    /// Keeps what the next interval needs of a linkage.
    pub fn store(&mut self, index: u32) {
        self.network.linkages[index as usize].store(&mut self.network.tethers);
    }

    /// The links at `slot` that pass an impact on at once: the slot at the other end, what to add to the difference of
    /// the positions (other less this) for the seams that the link crosses, and whether it is a rod.
    pub fn rigid_at(&self, slot: usize, balls: &Balls) -> impl Iterator<Item = (usize, DVec2, bool)> {
        self.network.rigid_at(slot).map(move |(tether, is_rod)| {
            let ([a, b], seams) = (tether.slots, tether.seams(balls, self.network.period));
            if a == slot { (b, seams, is_rod) } else { (a, -seams, is_rod) }
        })
    }

    /// Whether a rod joins the balls in two slots.
    #[inline(always)]
    pub fn has_rod(&self, slot: usize, second: usize) -> bool {
        // A pinned end is in no linkage.
        let are_apart =
            matches!([slot, second].map(|slot| self.linkage_at(slot)), [Some(own), Some(its)] if own != its);
        !are_apart && self.network.rigid_at(slot).any(|(tether, is_rod)| is_rod && tether.slots.contains(&second))
    }

    pub fn potential(&self, balls: &Balls, settings: &Settings) -> f64 {
        let period = Period::of(settings.bounds.as_ref());
        self.springs.iter().fold(0.0, |sum, spring| {
            let stretch = self.network.tether_spring(spring, balls, period).offset.length() - spring.length;
            sum + 0.5 * spring.stiffness * stretch * stretch
        })
    }
}
