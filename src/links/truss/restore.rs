//! Brings rods back to their lengths by moving balls, and leaves every velocity alone.

use glam::DVec2;

use super::{Law, Truss};
use crate::{balls::Balls, links::tether::Tether};

/// A rod is right when it is within this share of its length, or of its balls' radii if that is more.
const TOLERANCE: f64 = 1e-7;
/// The share of its radius that a ball may move in a substep: little enough for a wall to push it back.
const LONGEST_MOVE: f64 = 0.1;

impl Truss {
    pub(super) fn restore_lengths(&mut self, tethers: &mut [Tether], balls: &mut Balls, h: f64) {
        self.misshapen = false;
        if !self.pose_errors(tethers, balls) {
            return;
        }
        self.engage_props();
        self.solve_propped(0.5 * h * h);

        let moves = || self.nodes.iter().zip(&self.system.motion[1..]);
        let excess = moves().fold(1.0, |most, (node, step)| {
            f64::max(most, step.length() / (LONGEST_MOVE * balls.radius[node.slot(tethers)]))
        });
        for (node, &step) in moves() {
            balls.position[node.slot(tethers)] += step / excess;
        }
        for tie in &self.ties {
            let tether = &mut tethers[tie.tether];
            tether.offset = tether.across(&balls.position) + tether.seams;
        }
        if excess > 1.0 {
            self.misshapen = true;
            balls.revision += 1;
        }
    }

    /// Has each rod pull by its error, and says whether any error is worth it.
    fn pose_errors(&mut self, tethers: &[Tether], balls: &Balls) -> bool {
        let mut wrong = false;
        for (tie, coupling) in self.ties.iter().zip(&mut self.system.couplings) {
            let tether = &tethers[tie.tether];
            let length = tether.offset.length();
            (coupling.axis, coupling.along, coupling.across, coupling.pull) =
                (tether.axis(), tie.rigidity, 0.0, DVec2::ZERO);
            let Law::Rod { length: wanted } = tie.law else { continue };
            let error = length - wanted;
            let [a, b] = tether.slots.map(|slot| balls.radius[slot]);
            wrong |= error.abs() > TOLERANCE * wanted.max(a + b);
            // Without this, a nearly straight chain would overshoot sideways.
            coupling.across = tie.rigidity * if tie.is_joint() { 1.0 } else { error.abs() / length.max(wanted) };
            coupling.pull = coupling.axis * (tie.rigidity * error);
        }
        wrong
    }
}
