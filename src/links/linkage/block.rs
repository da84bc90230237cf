//! Rods and stiff springs, solved directly as one block, so that a heavy end does not stretch a chain.

use glam::DVec2;

use super::{
    Node,
    row::Row,
    system::{Coupling, System},
};
use crate::tuning::links::{SLOW, WILD};

#[derive(Clone, Debug)]
pub(super) struct Block {
    /// Its couplings follow the linkage's first rows.
    pub system: System,
    /// By node: the velocity that the block gives it over the substep, which is the next one's first guess.
    gains: Vec<DVec2>,
    /// The length of that substep.
    substep: f64,
    /// Whether the matrix must be factored anew, and the squared size of Newton's latest step.
    stale: bool,
    last_change: f64,
    /// Whether the velocities are still the warm start's.
    is_guess: bool,
}

impl Block {
    /// `None` if the rows are too tangled.
    pub fn new(nodes: &[Node], rows: &[Row]) -> Option<Self> {
        let ends: Vec<_> = rows.iter().map(|row| row.nodes).collect();
        let system = System::new(nodes.iter().map(|node| node.mass).collect(), &ends)?;
        Some(Self { system, gains: vec![DVec2::ZERO; nodes.len()], substep: 1.0, stale: true, last_change: 0.0, is_guess: true })
    }

    pub fn len(&self) -> usize {
        self.system.couplings.len()
    }

    pub fn forget(&mut self) {
        self.gains.fill(DVec2::ZERO);
    }

    /// Opens a substep of length `h` with the accelerations of the last.
    pub fn warm_start(&mut self, nodes: &mut [Node], h: f64) {
        let scale = h / std::mem::replace(&mut self.substep, h);
        for (node, gain) in nodes.iter_mut().zip(&mut self.gains) {
            *gain *= scale;
            node.velocity += *gain;
        }
        (self.stale, self.last_change, self.is_guess) = (true, f64::INFINITY, true);
    }

    /// To be called when something else has changed the velocities, so that a long step is no sign of a poor matrix.
    pub fn disturb(&mut self) {
        self.last_change = f64::INFINITY;
    }

    /// Takes one step of Newton's method. Returns the squares of its size, and of all that the block gives.
    pub fn improve(&mut self, nodes: &mut [Node], rows: &mut [Row], h: f64) -> [f64; 2] {
        for (row, coupling) in rows.iter_mut().zip(&mut self.system.couplings) {
            linearize(row, coupling, row.shift(nodes, h), h, self.stale, self.is_guess);
        }
        self.is_guess = false;
        if self.stale {
            self.system.factor();
        }
        self.system.motion.iter_mut().zip(&self.gains).for_each(|(motion, &gain)| *motion = -gain);
        self.system.solve();
        for (row, coupling) in rows.iter_mut().zip(&self.system.couplings) {
            row.tension += coupling.reaction.dot(coupling.axis) / h;
            if row.is_pin() {
                row.tension = 0.0;
            }
        }
        let (mut change, mut size) = (0.0, 0.0);
        for ((node, gain), &step) in nodes.iter_mut().zip(&mut self.gains).zip(&self.system.motion) {
            node.velocity += step;
            *gain += step;
            change += step.length_squared();
            size += gain.length_squared();
        }
        (self.stale, self.last_change) = (change > SLOW * SLOW * self.last_change, change);
        [change, size]
    }

    /// Solves the couplings as they have been posed, from no motion, and returns each node's.
    pub fn respond(&mut self) -> &[DVec2] {
        self.system.factor();
        self.system.motion.fill(DVec2::ZERO);
        self.system.solve();
        &self.system.motion
    }
}

/// Poses a link's impulse, linearised about a substep that changes its offset by `shift`.
fn linearize(row: &mut Row, coupling: &mut Coupling, shift: DVec2, h: f64, new_matrix: bool, is_guess: bool) {
    let reach = 0.5 * h * h;
    let mass = row.slope * reach;
    if row.is_pin() {
        (coupling.axis, coupling.along, coupling.across) = (DVec2::X, mass, mass);
        coupling.pull = (row.offset * row.stiffness + shift * row.slope) * h;
        return;
    }
    // A stiff spring's force may reverse from one substep to the next, so that the guess throws its ends past each other.
    let is_wild = is_guess && shift.length_squared() > WILD * WILD * row.length * row.length;
    let (direction, lengths) = row.direction(if is_wild { DVec2::ZERO } else { shift });
    if new_matrix {
        coupling.axis = direction.normalize_or(DVec2::X);
        coupling.along = mass;
        // Tension resists a sideways move, as in a plucked string.
        coupling.across = crate::math::clamp(row.tension * reach / lengths, 0.0, mass);
    }
    // The tension that is yet to be relieved may be vast, so it acts along the axis that the matrix relieves it on.
    let tension = row.preload() + row.slope * direction.dot(shift);
    coupling.pull = (direction * row.tension + coupling.axis * (tension - row.tension)) * h;
    row.tension = tension;
}
