//! The linear problem behind everything a truss does: masses, joined by couplings that resist relative motion.
//!
//! It is posed on the balls rather than on the links, so it has one solution even where links are redundant. The
//! unknown `motion` may be an acceleration, a velocity or a move; `pull` is then a force, an impulse or a mass times
//! a length.

use glam::{DMat2, DVec2};

use super::cholesky::Cholesky;

/// Stands for any pinned ball.
pub(super) const GROUND: u32 = 0;
/// The passes that take the place of a factor that would cost too much.
const SWEEPS: u32 = 16;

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
    /// The part of the pull that answers the motion, after a solve.
    pub reaction: DVec2,
}

impl Coupling {
    /// The second node's value less the first's.
    pub fn relative(&self, values: &[DVec2]) -> DVec2 {
        values[self.nodes[1] as usize] - values[self.nodes[0] as usize]
    }

    /// The whole pull on the first node, after a solve.
    pub fn total(&self) -> DVec2 {
        self.pull + self.reaction
    }

    /// The pull that answers a relative motion.
    pub fn resist(&self, motion: DVec2) -> DVec2 {
        let (axis, normal) = (self.axis, self.axis.perp());
        axis * (self.along * axis.dot(motion)) + normal * (self.across * normal.dot(motion))
    }

    fn apply(&self, pull: DVec2, inverse_masses: &[f64], motion: &mut [DVec2]) {
        let [a, b] = self.nodes.map(|node| node as usize);
        motion[a] += pull * inverse_masses[a];
        motion[b] -= pull * inverse_masses[b];
    }
}

#[derive(Clone, Debug)]
pub(super) struct System {
    pub couplings: Vec<Coupling>,
    /// Couplings from the ground to a node, which may come and go between solves.
    pub props: Vec<Coupling>,
    /// By node. The ground's mass is a placeholder; its inverse is zero.
    pub masses: Vec<f64>,
    inverse_masses: Vec<f64>,
    pub motion: Vec<DVec2>,
    cholesky: Option<Cholesky>,
    /// Whether any coupling ends at a pinned ball.
    pub grounded: bool,
}

impl System {
    pub fn new(masses: Vec<f64>, ends: &[[u32; 2]]) -> Self {
        let edges: Vec<_> = ends.iter().copied().filter(|ends| !ends.contains(&GROUND)).collect();
        let mut inverse_masses: Vec<_> = masses.iter().map(|mass| 1.0 / mass).collect();
        inverse_masses[GROUND as usize] = 0.0;
        Self {
            couplings: ends.iter().map(|&nodes| Coupling { nodes, ..Coupling::default() }).collect(),
            props: Vec::new(),
            motion: vec![DVec2::ZERO; masses.len()],
            cholesky: Cholesky::plan(masses.len(), &edges),
            grounded: edges.len() < ends.len(),
            masses,
            inverse_masses,
        }
    }

    pub fn is_exact(&self) -> bool {
        self.cholesky.is_some()
    }

    /// Roughly, the products of blocks in one factor and solve.
    pub fn work(&self) -> u64 {
        let size = self.couplings.len() as u64;
        self.cholesky.as_ref().map_or(u64::from(SWEEPS) * size, |cholesky| cholesky.work + 4 * size)
    }

    /// To be called once the couplings' axes or masses have changed.
    pub fn prepare(&mut self) {
        let Some(cholesky) = &mut self.cholesky else { return };
        cholesky.reset(&self.masses);
        for coupling in self.couplings.iter().chain(&self.props) {
            let block = DMat2::from_cols(coupling.resist(DVec2::X), coupling.resist(DVec2::Y));
            coupling.nodes.iter().for_each(|&node| cholesky.add_to_diagonal(node, block));
            if !coupling.nodes.contains(&GROUND) {
                cholesky.add_to_edge(coupling.nodes, -block);
            }
        }
        cholesky.factor(&self.masses);
    }

    /// Adds to `motion` what the couplings give it, their reactions to the outcome included.
    pub fn solve(&mut self) {
        let moment = self.moment();
        let Some(cholesky) = &self.cholesky else {
            self.couplings.iter_mut().chain(&mut self.props).for_each(|coupling| coupling.reaction = -coupling.pull);
            return (0..SWEEPS).for_each(|_| self.sweep());
        };
        for coupling in self.couplings.iter().chain(&self.props) {
            coupling.apply(coupling.pull, &self.inverse_masses, &mut self.motion);
        }
        self.motion.iter_mut().zip(&self.masses).for_each(|(motion, &mass)| *motion *= mass);
        cholesky.solve(&mut self.motion);
        for coupling in self.couplings.iter_mut().chain(&mut self.props) {
            coupling.reaction = coupling.resist(coupling.relative(&self.motion));
        }
        if !self.grounded {
            // Couplings cannot move the centre of mass, but their great masses magnify rounding, which does.
            let propped: DVec2 = self.props.iter().map(Coupling::total).sum();
            let drift = (self.moment() + propped - moment) / self.masses[1..].iter().sum::<f64>();
            self.motion[1..].iter_mut().for_each(|motion| *motion -= drift);
        }
    }

    fn moment(&self) -> DVec2 {
        self.motion.iter().zip(&self.masses).map(|(&motion, &mass)| motion * mass).sum()
    }

    /// One pass of Gauss–Seidel.
    fn sweep(&mut self) {
        for coupling in self.couplings.iter_mut().chain(&mut self.props) {
            let inverse_mass: f64 = coupling.nodes.iter().map(|&node| self.inverse_masses[node as usize]).sum();
            let motion = coupling.relative(&self.motion);
            let change = |axis: DVec2, mass: f64| {
                axis * ((mass * axis.dot(motion) - axis.dot(coupling.reaction)) / (1.0 + mass * inverse_mass))
            };
            let change = change(coupling.axis, coupling.along) + change(coupling.axis.perp(), coupling.across);
            coupling.reaction += change;
            coupling.apply(change, &self.inverse_masses, &mut self.motion);
        }
    }
}
