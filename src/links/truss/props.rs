//! What a truss knows of the contacts that press on its balls.
//!
//! The contact solver and the trusses take turns. Left at that, a load would need many substeps to find its way
//! through a light ball to the floor, and would bounce meanwhile. So a truss expects each contact to go on pushing as
//! it did, and to resist any change with the mass that lies behind it.

use glam::DVec2;

use super::{Truss, rigidity};
use crate::{
    balls::Balls,
    links::{
        system::{Coupling, GROUND},
        tether::Tether,
    },
};

/// How often a solve is repeated without the props that would have had to pull.
const MOST_RELEASES: u32 = 2;

/// A pressed contact on one of a truss's balls.
#[derive(Clone, Copy, Debug)]
pub(in crate::links) struct Prop {
    pub node: u32,
    /// Towards the node.
    pub normal: DVec2,
    /// The slot of the ball behind the contact and this contact's share of its mass, unless it cannot move.
    pub partner: Option<(usize, f64)>,
}

impl Truss {
    pub fn add_prop(&mut self, prop: Prop) {
        self.props.push(prop);
    }

    pub fn clear_props(&mut self) {
        self.props.clear();
    }

    /// Learns from the drift what pressed contacts do to each ball, to allow for it in the next.
    pub fn sense_contacts(&mut self, tethers: &[Tether], balls: &Balls, h: f64) {
        for node in &mut self.nodes {
            let slot = node.slot(tethers);
            let untouched = node.untouched.take().filter(|_| balls.rest[slot].held);
            let support = untouched.map_or(DVec2::ZERO, |untouched| (balls.velocity[slot] - untouched) / h);
            // Whatever goes beyond holding the ball, and moving it as its weight might, is a blow and will not recur.
            let holding = -balls.acceleration[slot].dot(support.normalize_or_zero());
            node.support = support.clamp_length_max(holding.max(0.0) + node.weight);
        }
    }

    /// Has every prop resist its ball's motion along the normal.
    pub(super) fn engage_props(&mut self) {
        self.system.props.clear();
        self.system.props.extend(self.props.iter().map(|prop| {
            let firm = rigidity(self.mass, self.system.masses[prop.node as usize]);
            let along = prop.partner.map_or(firm, |(_, mass)| mass.min(firm));
            Coupling { nodes: [GROUND, prop.node], axis: prop.normal, along, ..Coupling::default() }
        }));
    }

    /// Drops the props that pull by more than their contact pushes in the time `span`, and says if there were any.
    pub(super) fn release_props(&mut self, span: f64) -> bool {
        let mut released = false;
        for prop in &mut self.system.props {
            let node = prop.nodes[1] as usize;
            let load = self.system.masses[node] * self.nodes[node - 1].support.dot(prop.axis).max(0.0) * span;
            if prop.total().dot(prop.axis) > load {
                (prop.along, prop.pull, prop.reaction, released) = (0.0, DVec2::ZERO, DVec2::ZERO, true);
            }
        }
        released
    }

    /// Solves the couplings as they stand, from no motion, with the props that hold.
    pub(super) fn solve_propped(&mut self, span: f64) {
        for round in 0..=MOST_RELEASES {
            self.system.prepare();
            self.system.motion.fill(DVec2::ZERO);
            self.system.solve();
            if round == MOST_RELEASES || !self.release_props(span) {
                break;
            }
        }
    }
}
