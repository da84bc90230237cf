//! The linear problem behind all that is solved directly: masses, joined by couplings that resist relative motion.
//!
//! It is posed on the balls rather than on the links, so it has one solution even where links are redundant. The
//! unknown `motion` may be an acceleration, a velocity or a move; `pull` is then a force, an impulse or a mass times
//! a length.

use glam::DVec2;

use crate::cholesky::{Cholesky, Order, Square};

/// Stands for any pinned ball.
pub(super) const GROUND: u32 = 0;

/// Pulls its first node by `pull`, plus the relative motion times a mass; and its second node the opposite way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Coupling {
    pub nodes: [u32; 2],
    /// A unit vector.
    pub axis: DVec2,
    /// The masses along and across the axis.
    pub along: f64,
    pub across: f64,
    pub pull: DVec2,
    /// Where the matrix keeps it, unless it ends at the ground.
    place: Option<u32>,
}

impl Coupling {
    /// The pull that answers a relative motion.
    fn resist(&self, motion: DVec2) -> DVec2 {
        let (axis, normal) = (self.axis, self.axis.perp());
        axis * (self.along * axis.dot(motion)) + normal * (self.across * normal.dot(motion))
    }
}

#[derive(Clone, Debug)]
pub(super) struct System {
    pub couplings: Vec<Coupling>,
    /// By node. The ground's mass is a placeholder.
    masses: Vec<f64>,
    pub motion: Vec<DVec2>,
    cholesky: Cholesky,
    /// One over the mass of the whole, or zero if any coupling ends at a pinned ball.
    freedom: f64,
}

impl System {
    /// `None` if the couplings are so tangled that a factor would cost too much.
    pub fn new(masses: Vec<f64>, ends: &[[u32; 2]]) -> Option<Self> {
        let edges: Vec<_> = ends.iter().copied().filter(|ends| !ends.contains(&GROUND)).collect();
        let cholesky = Cholesky::plan(masses.len(), &edges, Order::Lowest)?;
        let place = |nodes: [u32; 2]| (!nodes.contains(&GROUND)).then(|| cholesky.place_of(nodes));
        Some(Self {
            couplings: ends
                .iter()
                .map(|&nodes| Coupling { nodes, place: place(nodes), ..Coupling::default() })
                .collect(),
            motion: vec![DVec2::ZERO; masses.len()],
            freedom: if edges.len() < ends.len() { 0.0 } else { 1.0 / masses[1..].iter().sum::<f64>() },
            cholesky,
            masses,
        })
    }

    /// Roughly, the products of blocks in one factor and solve.
    pub fn work(&self) -> u64 {
        self.cholesky.work + 4 * self.couplings.len() as u64
    }

    /// To be called once the couplings' axes or masses have changed.
    pub fn factor(&mut self) {
        self.cholesky.reset(&self.masses);
        for coupling in &self.couplings {
            let block = Square::from_columns(coupling.resist(DVec2::X), coupling.resist(DVec2::Y));
            self.cholesky.couple(coupling.nodes, coupling.place, block);
        }
        self.cholesky.factor(&self.masses);
    }

    /// Adds to `motion` the couplings' reactions to the outcome, and their pulls if they are `pulling`.
    pub fn solve(&mut self, pulling: bool) {
        let mut moment = DVec2::ZERO;
        for (motion, &mass) in self.motion.iter_mut().zip(&self.masses).skip(1) {
            *motion *= mass;
            moment += *motion;
        }
        for &Coupling { nodes: [a, b], pull, .. } in self.couplings.iter().take_while(|_| pulling) {
            self.motion[a as usize] += pull;
            self.motion[b as usize] -= pull;
        }
        self.motion[GROUND as usize] = DVec2::ZERO;
        self.cholesky.solve(&mut self.motion);
        if self.freedom > 0.0 {
            // Couplings cannot move the centre of mass, but their great masses magnify rounding, which does.
            let found: DVec2 = self.motion.iter().zip(&self.masses).map(|(&motion, &mass)| motion * mass).sum();
            let drift = (found - moment) * self.freedom;
            self.motion[1..].iter_mut().for_each(|motion| *motion -= drift);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solve_balances_every_node_of_a_graph_with_loops() {
        let (masses, ends) = (vec![1.0, 2.0, 3.0, 0.5, 4.0], [[0, 1], [1, 2], [2, 3], [3, 4], [4, 1], [2, 1]]);
        let mut system = System::new(masses.clone(), &ends).unwrap();
        for (coupling, turn) in system.couplings.iter_mut().zip(1..) {
            let axis = DVec2::new(f64::from(turn), 2.0).normalize();
            (coupling.axis, coupling.along, coupling.across, coupling.pull) = (axis, 50.0, 3.0, axis.perp());
        }
        system.factor();
        system.solve(true);
        let mut unbalanced: Vec<_> = system.motion.iter().zip(masses).map(|(&motion, mass)| motion * mass).collect();
        for coupling in &system.couplings {
            let [a, b] = coupling.nodes.map(|node| node as usize);
            let pull = coupling.pull + coupling.resist(system.motion[b] - system.motion[a]);
            unbalanced[a] -= pull;
            unbalanced[b] += pull;
        }
        assert!(unbalanced[1..].iter().all(|rest| rest.length() < 1e-12), "{unbalanced:?}");
    }
}
