//! A lone rod, which the contact solver may take over as one of its own rows.

use glam::DVec2;

use super::{Linkage, Touched};

impl Linkage {
    #[inline(always)]
    pub(super) fn is_lone_rod(&self) -> bool {
        self.rows.len() == 1 && self.rows[0].law.is_rod()
    }

    /// If it is a lone rod that turns no faster than `rate`, gives up solving it. Returns the nodes at its ends, unless
    /// they are pinned, its direction, and the acceleration with which it draws them together.
    #[inline(always)]
    pub fn hand_over_rod(&mut self, rate: f64) -> Option<([Option<u32>; 2], DVec2, f64)> {
        if !self.is_lone_rod() || self.rows[0].is_pin() {
            return None;
        }
        let row = &mut self.rows[0];
        row.measure(&self.nodes);
        let axis = row.axis();
        if row.across(&self.nodes, |node| node.velocity).perp_dot(axis).abs() > rate * row.length {
            return None;
        }
        (self.allowance, self.touched) = (None, Touched::Lossily);
        Some((row.nodes.map(|node| node.checked_sub(1)), axis, row.tension * row.inverse_mass))
    }

    /// The reverse, given that acceleration as it has become.
    #[inline(always)]
    pub fn take_back_rod(&mut self, acceleration: f64) {
        self.rows[0].tension = acceleration / self.rows[0].inverse_mass;
    }
}
