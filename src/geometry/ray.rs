//! Where a ray first meets a piece from outside.

use glam::DVec2;

use super::{Figure, Outline};

/// A point on a ray.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub distance: f64,
    /// Of the surface, towards the ray.
    pub normal: DVec2,
}

impl Figure<'_> {
    /// Hands `visit` the places where the line from `start` along the unit vector `along` runs into it, but for some that
    /// another such place comes before.
    pub fn sight(&self, start: DVec2, along: DVec2, visit: &mut dyn FnMut(Sighting)) {
        // On the way into a circle if `side` is 1, and on the way out if it is −1.
        let circle = |centre: DVec2, radius: f64, side: f64| {
            let (ahead, aside) = (along.dot(centre - start), along.perp_dot(centre - start));
            let distance = ahead - side * (radius * radius - aside * aside).sqrt();
            let outward = (start - centre + along * distance) / radius;
            (radius > 0.0 && distance.is_finite()).then_some((Sighting { distance, normal: outward * side }, outward))
        };
        if let Outline::Arc { radius, opening } = self.outline {
            let middle = self.corners[0];
            for side in [1.0, -1.0] {
                let found = circle(middle.point, radius + side * self.round, side);
                let spans = |&(_, outward): &(_, DVec2)| opening == -1.0 || outward.dot(middle.normal) >= opening;
                found.filter(spans).into_iter().for_each(|(sighting, _)| visit(sighting));
            }
            return;
        }
        for (index, corner) in self.corners.iter().enumerate() {
            circle(corner.point, self.round, 1.0).into_iter().for_each(|(sighting, _)| visit(sighting));
            let (normal, next) = (corner.normal, self.corners[self.after(index)].point);
            // By which side of the ray each end lies on, so that none slips between two sides that share a corner.
            let [from, to] = [corner.point, next].map(|end| end + normal * self.round - start);
            if along.dot(normal) < 0.0 && from != to && along.perp_dot(from) * along.perp_dot(to) <= 0.0 {
                visit(Sighting { distance: normal.dot(from) / normal.dot(along), normal });
            }
        }
    }
}
