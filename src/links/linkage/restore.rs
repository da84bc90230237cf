//! Brings rods back to their lengths by moving balls, which gives them no speed.

use glam::DVec2;

use super::{Linkage, Touched};
use crate::tuning::links::{LENGTH_TOLERANCE, RIGIDITY};

impl Linkage {
    /// Measures the rods from the nodes' positions, and returns the sum of their squared errors if any is worth
    /// correcting. `radius` is that of the balls.
    #[inline]
    pub fn misfit(&mut self, radius: f64) -> Option<f64> {
        let (mut wrong, mut sum) = (false, 0.0);
        for row in &mut self.rows {
            row.measure(&self.nodes);
            if row.law.is_rod() {
                let error = row.length - row.law.length;
                wrong |= error.abs() > LENGTH_TOLERANCE * row.law.length.max(2.0 * radius);
                sum += error * error;
            }
        }
        wrong.then_some(sum)
    }

    /// Turns the velocities with the rods, once those have been restored. Given the energy that restoring has `made`
    /// but for what the springs hold now, the linkage's motion pays for that, and keeps its `angular_momentum`.
    pub fn realign(&mut self, made: Option<f64>, angular_momentum: f64) {
        let gained = self.project(self.substep, 0.0);
        if let Some(made) = made {
            let spun = if self.touched == Touched::Not { self.keep_angular_momentum(angular_momentum) } else { 0.0 };
            self.balance(made + gained + spun);
        }
    }

    /// Moves the nodes' positions by one step of Newton's method, after `misfit`.
    pub fn restore_lengths(&mut self) {
        let Some(block) = &mut self.block else {
            for row in self.rows[..self.hard].iter_mut().filter(|row| row.law.is_rod()) {
                row.measure(&self.nodes);
                let pull = row.axis() * ((row.length - row.law.length) / row.inverse_mass);
                for (node, pull) in row.nodes.into_iter().zip([pull, -pull]) {
                    let node = &mut self.nodes[node as usize];
                    node.position += pull * node.inverse_mass;
                }
            }
            return;
        };
        for (row, coupling) in self.rows.iter().zip(&mut block.system.couplings) {
            // A stiff spring keeps its stretch, and so its energy.
            let mass = if row.law.is_rod() { row.rigidity } else { 1.0 / row.inverse_mass * RIGIDITY };
            (coupling.axis, coupling.along, coupling.across, coupling.pull) = (row.axis(), mass, 0.0, DVec2::ZERO);
            if row.law.is_rod() {
                let error = row.length - row.law.length;
                // Without this, a nearly straight chain would overshoot sideways.
                coupling.across = mass * if row.is_pin() { 1.0 } else { error.abs() / row.length.max(row.law.length) };
                coupling.pull = coupling.axis * (mass * error);
            }
        }
        self.nodes.iter_mut().zip(block.respond()).for_each(|(node, &step)| node.position += step);
    }
}
