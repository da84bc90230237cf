//! Finds the forces that a truss holds through a drift, by Newton's method from those of the last.

use glam::DVec2;

use super::{Node, Tie, Truss};
use crate::{
    balls::Balls,
    links::{system::Coupling, tether::Tether},
};

const MOST_ITERATIONS: u32 = 6;
/// Iteration ends once it changes the accelerations by this share of their size.
const TOLERANCE: f64 = 1e-5;
/// The matrix is made anew when an iteration leaves more than this share of the error.
const SLOW: f64 = 0.25;

impl Truss {
    pub(super) fn aim(&mut self, tethers: &[Tether], balls: &Balls, h: f64) {
        let (mut stale, mut last_change) = (true, f64::INFINITY);
        self.nodes.iter_mut().for_each(|node| node.previous = node.acceleration);
        self.engage_props();
        for iteration in 1..=MOST_ITERATIONS {
            self.pose(tethers, balls, h, stale);
            if stale {
                self.system.prepare();
            }
            let (change, size) = self.improve();
            if iteration < MOST_ITERATIONS && self.release_props(1.0) {
                self.drop_supports();
                (stale, last_change) = (true, f64::INFINITY);
            } else if change <= TOLERANCE * size {
                break;
            } else {
                (stale, last_change) = (change > SLOW * last_change, change);
            }
        }
        self.leave_to_contacts();
        self.withhold_torque(tethers, balls, h);
        self.withhold_energy(tethers, balls, h);
    }

    /// Sets each coupling's pull to the link's force on the path foreseen so far.
    fn pose(&mut self, tethers: &[Tether], balls: &Balls, h: f64, new_matrix: bool) {
        for (node, path) in self.nodes.iter().zip(&mut self.system.motion[1..]) {
            *path = node.unaided_path(tethers, balls, h) + node.acceleration * (0.5 * h * h);
        }
        for (tie, coupling) in self.ties.iter_mut().zip(&mut self.system.couplings) {
            let shift = coupling.relative(&self.system.motion);
            tie.pose(coupling, tethers[tie.tether].offset, shift, h, new_matrix);
        }
        for (prop, coupling) in self.props.iter().zip(&mut self.system.props) {
            let node = &self.nodes[prop.node as usize - 1];
            let slot = node.slot(tethers);
            // A ball follows a partner as it last did, and stops at what cannot move.
            let expected = match prop.partner {
                Some(_) => node.previous,
                None => -(balls.velocity[slot] / h + balls.acceleration[slot] + node.support),
            };
            coupling.pull = coupling.resist(node.acceleration - expected);
        }
    }

    /// A ball that is lifted off a contact loses its push.
    fn drop_supports(&mut self) {
        for prop in self.system.props.iter().filter(|prop| prop.along == 0.0) {
            self.nodes[prop.nodes[1] as usize - 1].support = DVec2::ZERO;
        }
    }

    /// Takes the props' part out of the accelerations, since the contact solver will give it.
    fn leave_to_contacts(&mut self) {
        for prop in &self.system.props {
            let node = prop.nodes[1] as usize;
            let push = -prop.total() / self.system.masses[node];
            self.nodes[node - 1].acceleration -= push;
            self.nodes[node - 1].support += push;
        }
    }

    /// Takes one step of Newton's method, and returns its size and that of the accelerations.
    fn improve(&mut self) -> (f64, f64) {
        for (node, motion) in self.nodes.iter().zip(&mut self.system.motion[1..]) {
            *motion = -node.acceleration;
        }
        self.system.solve();
        for (tie, coupling) in self.ties.iter_mut().zip(&self.system.couplings) {
            tie.tension += coupling.reaction.dot(coupling.axis);
        }
        let (mut change, mut size) = (0.0, 0.0);
        for (node, &step) in self.nodes.iter_mut().zip(&self.system.motion[1..]) {
            node.acceleration += step;
            change += step.length_squared();
            size += node.acceleration.length_squared();
        }
        (f64::sqrt(change), f64::sqrt(size))
    }

    /// Where the iteration has not settled, as when a cloth folds flat, the forces could turn a free truss.
    fn withhold_torque(&mut self, tethers: &[Tether], balls: &Balls, h: f64) {
        if self.system.grounded || self.ties.iter().any(|tie| tethers[tie.tether].seams != DVec2::ZERO) {
            return;
        }
        let masses = &self.system.masses[1..];
        let midway = |node: &Node| balls.position[node.slot(tethers)] + 0.5 * node.unaided_path(tethers, balls, h);
        let moment: DVec2 = self.nodes.iter().zip(masses).map(|(node, &mass)| midway(node) * mass).sum();
        let centre = moment / masses.iter().sum::<f64>();
        let (mut torque, mut inertia) = (0.0, 0.0);
        for (node, &mass) in self.nodes.iter().zip(masses) {
            let arm = midway(node) - centre;
            torque += mass * arm.perp_dot(node.acceleration);
            inertia += mass * arm.length_squared();
        }
        // A truss that has shrunk to a point has no turn to measure.
        let radius = balls.radius[self.nodes[0].slot(tethers)];
        if inertia > f64::EPSILON * masses[0] * radius * radius {
            for node in &mut self.nodes {
                node.acceleration -= (midway(node) - centre).perp() * (torque / inertia);
            }
        }
    }

    /// They could also add energy that no spring gives up. This weakens them until they do not.
    fn withhold_energy(&mut self, tethers: &[Tether], balls: &Balls, h: f64) {
        // Scaled by s, the forces do the work `linear·s + square·s²`.
        let (mut linear, mut square) = (0.0, 0.0);
        for (node, &mass) in self.nodes.iter().zip(&self.system.masses[1..]) {
            linear += mass * node.acceleration.dot(node.unaided_path(tethers, balls, h));
            square += mass * node.acceleration.length_squared() * (0.5 * h * h);
        }
        let stored: f64 = self.ties.iter().map(|tie| tie.stored_energy(&tethers[tie.tether], h)).sum();
        if linear + square > stored {
            let scale = ((linear * linear + 4.0 * square * stored).sqrt() - linear) / (2.0 * square);
            self.nodes.iter_mut().for_each(|node| node.acceleration *= scale);
            self.ties.iter_mut().for_each(|tie| tie.tension *= scale);
        }
    }
}

impl Node {
    /// How far the ball would move in a substep without the truss.
    fn unaided_path(&self, tethers: &[Tether], balls: &Balls, h: f64) -> DVec2 {
        let slot = self.slot(tethers);
        (balls.velocity[slot] + (balls.acceleration[slot] + self.support) * (0.5 * h)) * h
    }
}

impl Tie {
    /// Linearises the link about a drift that changes its `offset` by `shift`.
    fn pose(&mut self, coupling: &mut Coupling, offset: DVec2, shift: DVec2, h: f64, new_matrix: bool) {
        let (stiffness, mass) = self.response(h);
        let reach = 0.5 * h * h;
        if self.is_joint() {
            (coupling.axis, coupling.along, coupling.across) = (DVec2::X, mass, mass);
            coupling.pull = offset * stiffness + shift * (mass / reach);
            self.tension = 0.0;
            return;
        }
        let (before, after) = (offset.length(), (offset + shift).length());
        let lengths = (before + after).max(f64::EPSILON * self.law.length());
        // Nearly a unit vector. Its product with `shift` is the change in length, exactly.
        let direction = (2.0 * offset + shift) / lengths;
        if new_matrix {
            coupling.axis = direction.normalize_or(DVec2::X);
            coupling.along = mass;
            // Tension resists a sideways move, as in a plucked string.
            coupling.across = crate::math::clamp(self.tension * reach / lengths, 0.0, mass);
        }
        let tension = stiffness * (before - self.law.length()) + direction.dot(shift) * (mass / reach);
        coupling.pull = direction * self.tension + coupling.axis * (tension - self.tension);
        self.tension = tension;
    }

    fn stored_energy(&self, tether: &Tether, h: f64) -> f64 {
        let stretch = tether.offset.length() - self.law.length();
        0.5 * self.response(h).0 * stretch * stretch
    }
}
