//! The linear problem behind all that is solved directly: masses, joined by couplings that resist relative motion.
//!
//! It is posed on the balls rather than on the links, so it has one solution even where links are redundant. The
//! unknown `motion` may be an acceleration, a velocity or a move; `pull` is then a force, an impulse or a mass times
//! a length.

use glam::{DMat2, DVec2};

use super::cholesky::Cholesky;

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
    /// The part of the pull that answers the motion, after a solve.
    pub reaction: DVec2,
}

impl Coupling {
    /// The second node's value less the first's.
    pub fn relative(&self, values: &[DVec2]) -> DVec2 {
        values[self.nodes[1] as usize] - values[self.nodes[0] as usize]
    }

    /// The pull that answers a relative motion.
    pub fn resist(&self, motion: DVec2) -> DVec2 {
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
    /// Whether any coupling ends at a pinned ball.
    grounded: bool,
}

impl System {
    /// `None` if the couplings are so tangled that a factor would cost too much.
    pub fn new(masses: Vec<f64>, ends: &[[u32; 2]]) -> Option<Self> {
        let edges: Vec<_> = ends.iter().copied().filter(|ends| !ends.contains(&GROUND)).collect();
        Some(Self {
            cholesky: Cholesky::plan(masses.len(), &edges)?,
            couplings: ends.iter().map(|&nodes| Coupling { nodes, ..Coupling::default() }).collect(),
            motion: vec![DVec2::ZERO; masses.len()],
            grounded: edges.len() < ends.len(),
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
            let block = DMat2::from_cols(coupling.resist(DVec2::X), coupling.resist(DVec2::Y));
            coupling.nodes.iter().for_each(|&node| self.cholesky.add_to_diagonal(node, block));
            if !coupling.nodes.contains(&GROUND) {
                self.cholesky.add_to_edge(coupling.nodes, -block);
            }
        }
        self.cholesky.factor(&self.masses);
    }

    /// Adds to `motion` what the couplings give it, their reactions to the outcome included.
    pub fn solve(&mut self) {
        self.motion.iter_mut().zip(&self.masses).for_each(|(motion, &mass)| *motion *= mass);
        let moment: DVec2 = self.motion[1..].iter().sum();
        for &Coupling { nodes: [a, b], pull, .. } in &self.couplings {
            self.motion[a as usize] += pull;
            self.motion[b as usize] -= pull;
        }
        self.motion[GROUND as usize] = DVec2::ZERO;
        self.cholesky.solve(&mut self.motion);
        for coupling in &mut self.couplings {
            coupling.reaction = coupling.resist(coupling.relative(&self.motion));
        }
        if !self.grounded {
            // Couplings cannot move the centre of mass, but their great masses magnify rounding, which does.
            let found: DVec2 = self.motion.iter().zip(&self.masses).map(|(&motion, &mass)| motion * mass).sum();
            let drift = (found - moment) / self.masses[1..].iter().sum::<f64>();
            self.motion[1..].iter_mut().for_each(|motion| *motion -= drift);
        }
    }
}
