//! The forces of a ball's springs and rods, for a free-body diagram.

use glam::DVec2;

use super::{Links, tether::Tether};
use crate::{balls::Balls, model::Settings, space::Period};

impl Links {
    /// Hands `visit` each link of the ball with this id: whether it is a rod, and its force on that ball in the middle of
    /// the latest step.
    pub fn each_pull(&self, ball: u32, balls: &Balls, settings: &Settings, mut visit: impl FnMut(bool, DVec2)) {
        let period = Period::of(settings.bounds.as_ref());
        // The way to the other end, and how that has changed in the step.
        let measure = |tether: &Tether| {
            let [own, its] = tether.slots.map(|slot| balls.position[slot] - balls.previous[slot]);
            let sign = if tether.ends[0] == ball { 1.0 } else { -1.0 };
            ((tether.offset - 0.5 * (its - own)) * sign, (its - own) * sign)
        };
        for spring in self.springs.iter().filter(|spring| spring.a == ball || spring.b == ball) {
            let (offset, change) = measure(&self.network.tether_spring(spring, balls, period));
            let (along, length) = (offset.normalize_or_zero(), offset.length());
            let tension =
                spring.stiffness * (length - spring.length) + spring.damping * along.dot(change) / settings.dt;
            visit(false, along * tension);
        }
        for rod in self.rods.iter().filter(|rod| rod.a == ball || rod.b == ball) {
            let tether = self.network.tether_rod(rod, balls, period);
            visit(true, measure(&tether).0.normalize_or_zero() * tether.tension);
        }
    }
}
