//! What lies at a point, or in a rectangle.

use glam::DVec2;

use crate::{collision::TOUCHING, geometry::Laid, model::Thing, rigid::Who, world::World};

impl World {
    /// The things whose shapes hold a point, sensors included: balls and then bodies, each by id.
    pub fn things_at(&self, point: DVec2) -> Vec<Thing> {
        self.things_in(point, point)
    }

    /// Likewise, those that overlap or touch the upright rectangle with these corners. There are none unless `min` is the
    /// bottom left one.
    pub fn things_in(&self, min: DVec2, max: DVec2) -> Vec<Thing> {
        let (area, middle, period, mut found) = (Laid::rectangle(min, max), min.midpoint(max), self.period(), vec![]);
        let kinds = [(&self.balls, Who::Ball as fn(u32) -> Who), (&self.bodies.centres, Who::Body)];
        for (centres, who) in kinds.into_iter().filter(|_| min.cmple(max).all()) {
            for slot in centres.slots_by_id() {
                let (who, radius) = (who(slot as u32), centres.radius[slot]);
                let centre = centres.position[slot] - period.laps(centres.position[slot] - middle);
                // Rounding must not let a point slip between two pieces of one shape.
                let (slack, outside) = (TOUCHING * radius, (min - centre).max(centre - max).max_element());
                let meets = |piece| self.lay(who, piece, (centre, centres.angle[slot])).0.gap(&area) <= slack;
                if outside <= radius + slack && (0..self.piece_count(who)).any(meets) {
                    found.extend(self.party(who).and_then(super::Party::thing));
                }
            }
        }
        found
    }
}
