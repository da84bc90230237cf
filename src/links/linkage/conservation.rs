//! Keeps a linkage's energy and angular momentum where the method alone would not: when Newton's method has not
//! settled, in a pose where rods lie in line, or when an impact has turned a link whose force was already chosen.

use glam::DVec2;

use super::{Linkage, Node, Touched};
use crate::{math::clamp, tuning::links::MOST_SCALE};

/// The motion of a rigid body.
#[derive(Clone, Copy, Default)]
struct Rigid {
    centre: DVec2,
    velocity: DVec2,
    spin: f64,
    inertia: f64,
}

impl Rigid {
    /// The one that has the momentum and the angular momentum of `nodes`, given each one's place and velocity.
    fn fit(nodes: &[Node], state: impl Fn(&Node) -> [DVec2; 2]) -> Self {
        let (mut mass, mut centre, mut velocity) = (0.0, DVec2::ZERO, DVec2::ZERO);
        for node in nodes {
            let [place, own] = state(node);
            (mass, centre, velocity) = (mass + node.mass, centre + place * node.mass, velocity + own * node.mass);
        }
        (centre, velocity) = (centre / mass, velocity / mass);
        let (mut moment, mut inertia) = (0.0, 0.0);
        for node in nodes {
            let [place, own] = state(node);
            moment += node.mass * (place - centre).perp_dot(own - velocity);
            inertia += node.mass * place.distance_squared(centre);
        }
        // A linkage that has shrunk to a point has no turn to measure.
        let is_point = inertia <= f64::EPSILON * f64::EPSILON * 1e6 * mass * centre.length_squared();
        Self { centre, velocity, spin: if is_point { 0.0 } else { moment / inertia }, inertia }
    }

    fn turn_at(self, place: DVec2) -> DVec2 {
        (place - self.centre).perp() * self.spin
    }

    /// What a node's velocity has beyond this motion.
    fn excess(self, node: &Node) -> DVec2 {
        node.velocity - self.velocity - self.turn_at(node.position)
    }

    fn excess_energy(self, nodes: &[Node]) -> f64 {
        nodes.iter().map(|node| 0.5 * node.mass * self.excess(node).length_squared()).sum()
    }
}

impl Linkage {
    /// What the springs held when they were last measured.
    #[inline]
    pub fn stored_energy(&self) -> f64 {
        self.rows.iter().map(|row| row.stored_energy()).sum()
    }

    /// Whether it is a body in open space, which keeps its angular momentum. One that reaches across a seam is so too,
    /// but its positions do not show its shape.
    fn can_turn_freely(&self) -> bool {
        !self.grounded && self.rows.iter().all(|row| row.anchor == DVec2::ZERO)
    }

    fn as_rigid(&self) -> Rigid {
        Rigid::fit(self.nodes(), |node| [node.position, node.velocity])
    }

    /// About its centre of mass.
    pub fn angular_momentum(&self) -> f64 {
        let whole = self.as_rigid();
        whole.spin * whole.inertia
    }

    /// Gives a free linkage back the `angular_momentum` that it had, if its flexing can pay for that. Returns the
    /// kinetic energy that this adds.
    pub(super) fn keep_angular_momentum(&mut self, angular_momentum: f64) -> f64 {
        let whole = self.as_rigid();
        let spin = angular_momentum / whole.inertia;
        let gained = 0.5 * whole.inertia * (spin * spin - whole.spin * whole.spin);
        if !(self.can_turn_freely() && gained.abs() < 0.5 * whole.excess_energy(self.nodes())) {
            return 0.0;
        }
        let twist = Rigid { spin: spin - whole.spin, ..whole };
        self.nodes_mut().iter_mut().for_each(|node| node.velocity += twist.turn_at(node.position));
        gained
    }

    /// Takes out of the links' impulses whatever would turn a free linkage.
    pub(super) fn withhold_torque(&mut self, h: f64) {
        if self.can_turn_freely() {
            let midway = |node: &Node| node.position + (node.start + node.unlinked) * (0.25 * h);
            let twist = Rigid::fit(self.nodes(), |node| [midway(node), node.velocity - node.unlinked]);
            self.nodes_mut().iter_mut().for_each(|node| node.velocity -= twist.turn_at(midway(node)));
        }
    }

    /// Weakens the links' impulses until they do no more work than the springs hold.
    pub(super) fn withhold_energy(&mut self) {
        // Scaled by s, they do the work `linear·s + square·s²`.
        let (mut linear, mut square) = (0.0, 0.0);
        for node in self.nodes() {
            let gain = node.velocity - node.unlinked;
            linear += 0.5 * node.mass * gain.dot(node.start + node.unlinked);
            square += 0.5 * node.mass * gain.length_squared();
        }
        let stored = self.stored_energy();
        if linear + square > stored {
            let scale = ((linear * linear + 4.0 * square * stored).sqrt() - linear) / (2.0 * square);
            self.nodes_mut().iter_mut().for_each(|node| node.velocity = node.unlinked.lerp(node.velocity, scale));
            self.rows.iter_mut().for_each(|row| row.tension *= scale);
            if let Some(block) = &mut self.block {
                block.forget();
            }
        }
    }

    /// Scales the linkage's own motion so that it has made no energy, and lost none unless something that takes
    /// energy had a part in it. `made` leaves out what the springs hold now.
    pub(super) fn balance(&mut self, mut made: f64) {
        let stored = self.stored_energy();
        made += stored + std::mem::take(&mut self.debt);
        let is_lossy = self.touched == Touched::Lossily
            || self.is_strained()
            || self.rows[..self.hard].iter().any(|row| row.law.damping > 0.0);
        if made == 0.0 || (made < 0.0 && is_lossy) {
            return;
        }
        let mut kept = Rigid::default();
        if !self.grounded {
            kept = self.as_rigid();
            // After a blow, rods have stretched. Restoring them takes back the angular momentum that scaling adds.
            if self.touched != Touched::Not || !self.can_turn_freely() {
                kept.spin = 0.0;
            }
        }
        let energy = kept.excess_energy(self.nodes());
        self.debt = clamp(made - energy, 0.0, stored);
        // Rounding alone must not be blown up into motion.
        if energy > 0.0 && -made < (MOST_SCALE * MOST_SCALE - 1.0) * energy {
            let growth = (1.0 - made / energy).max(0.0).sqrt() - 1.0;
            self.nodes_mut().iter_mut().for_each(|node| node.velocity += kept.excess(node) * growth);
        }
    }
}
