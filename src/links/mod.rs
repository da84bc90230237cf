//! Springs and rods.
//!
//! A spring that substeps can follow is a plain force ([`springs`]). Rods, and springs too stiff for that, are solved
//! together, one connected [`truss`] at a time.

mod cholesky;
mod network;
mod pace;
mod springs;
mod system;
mod tether;
mod truss;

use std::mem::take;

use glam::DVec2;

use self::network::Network;
use crate::{balls::Balls, forces::Span, scene::Settings, space::Period};

/// A spring between two ball ids.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spring {
    pub id: u32,
    pub a: u32,
    pub b: u32,
    pub length: f64,
    pub stiffness: f64,
    pub damping: f64,
}

/// A rod between two ball ids.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rod {
    pub id: u32,
    pub a: u32,
    pub b: u32,
    pub length: f64,
}

/// A pressed contact: the slot of a ball, that of the other if it is one, and the normal towards that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bearing {
    pub slot: usize,
    pub other: Option<usize>,
    pub normal: DVec2,
}

/// Every link. Each kind is kept in the order of its ids.
#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    springs: Vec<Spring>,
    rods: Vec<Rod>,
    /// The ids of the rods that have changed hands in a merger and have yet to take their new length.
    inherited: Vec<u32>,
    network: Network,
    strained: bool,
}

impl Links {
    pub fn is_empty(&self) -> bool {
        self.springs.is_empty() && self.rods.is_empty()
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
        for end in springs.chain(rods).filter(|end| **end == gone) {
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

    /// The longest substep that follows the links closely enough.
    pub fn longest_span(&mut self, balls: &Balls, settings: &Settings) -> f64 {
        if self.is_empty() {
            return f64::INFINITY;
        }
        self.network.update(&self.springs, &self.rods, balls, settings);
        pace::longest_span(&self.network, balls, settings)
    }

    /// Adds the links' forces to the accelerations. It comes after every other force, since rods answer those.
    pub fn open(&mut self, balls: &mut Balls, settings: &Settings, span: Span) {
        self.network.update(&self.springs, &self.rods, balls, settings);
        let Network { supple, trusses, tethers, .. } = &mut self.network;
        for spring in supple {
            spring.open(tethers, balls);
        }
        for truss in trusses {
            truss.open(tethers, balls, span.duration);
            self.strained |= truss.is_strained();
        }
    }

    /// Takes note of the contacts that ended the drift closed. It comes before [`Self::close`].
    pub fn lean(&mut self, balls: &Balls, settings: &Settings, bearings: impl Iterator<Item = Bearing>) {
        if !self.network.trusses.is_empty() {
            self.network.update(&self.springs, &self.rods, balls, settings);
            self.network.lean(bearings, balls);
        }
    }

    pub fn close(&mut self, balls: &mut Balls, settings: &Settings, span: Span) {
        self.network.update(&self.springs, &self.rods, balls, settings);
        let Network { supple, trusses, tethers, .. } = &mut self.network;
        for truss in trusses.iter_mut() {
            truss.sense_contacts(tethers, balls, span.duration);
        }
        springs::close(supple, tethers, balls, span.duration);
        for truss in trusses {
            truss.close(tethers, balls, span.duration);
        }
    }

    /// The rods at `slot` as of the latest `open`: the slot at the other end, and what to add to the difference of
    /// the positions (other less this) for the seams that the rod crosses. A spring too stiff to follow counts as a rod.
    pub fn rods_at(&self, slot: usize) -> impl Iterator<Item = (usize, DVec2)> + '_ {
        self.network.rods_at(slot)
    }

    pub fn potential(&self, balls: &Balls, settings: &Settings) -> f64 {
        let period = Period::of(settings.bounds.as_ref());
        self.springs.iter().fold(0.0, |sum, spring| {
            let stretch = self.network.tether_spring(spring, balls, period).offset.length() - spring.length;
            sum + 0.5 * spring.stiffness * stretch * stretch
        })
    }

    /// Whether work has been cut short since the last call.
    pub fn take_strain(&mut self) -> bool {
        take(&mut self.strained)
    }
}
