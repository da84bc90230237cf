//! Brings rods back to their lengths by moving balls, which gives them no speed.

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
        let gained = self.project(self.substep, 0.0, &mut []);
        if let Some(made) = made {
            let spun = if self.touched == Touched::Not { self.keep_angular_momentum(angular_momentum) } else { 0.0 };
            self.balance(made + gained + spun);
        }
    }

    /// The share of their stretch that its stiff springs must give up to pay its debt, if it has one.
    #[inline]
    pub fn unearned_stretch(&self) -> Option<f64> {
        let stored = || self.rows[..self.hard].iter().map(|row| row.stored_energy()).sum::<f64>();
        (self.debt > 0.0 && stored() > 0.0).then(|| 1.0 - (1.0 - self.debt / stored()).max(0.0).sqrt())
    }

    /// Moves the nodes' positions by one step of Newton's method, after `misfit`. Stiff springs give up the share
    /// `slackening` of their stretch.
    pub fn restore_lengths(&mut self, slackening: f64) {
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
            let (mass, share) =
                if row.law.is_rod() { (row.rigidity, 1.0) } else { (RIGIDITY / row.inverse_mass, slackening) };
            let error = share * (row.length - row.law.length);
            (coupling.axis, coupling.along, coupling.pull) = (row.axis(), mass, row.axis() * (mass * error));
            // Without this, a nearly straight chain would overshoot sideways.
            coupling.across = mass * if row.is_pin() { share } else { error.abs() / row.length.max(row.law.length) };
        }
        self.nodes.iter_mut().zip(block.respond()).for_each(|(node, &step)| node.position += step);
    }
}
