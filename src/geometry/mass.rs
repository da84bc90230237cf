//! How an even mass lies on a shape.

use glam::DVec2;

use super::heading;

/// The integrals of 1, of the place, and of its square, over an area or along a line.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moments {
    pub size: f64,
    pub first: DVec2,
    pub second: f64,
}

impl Moments {
    /// Adds `size` of stuff, which lies on average at `mean` from `origin`, and `square` is the mean of that squared.
    #[inline(never)]
    fn add(&mut self, size: f64, origin: DVec2, mean: DVec2, square: f64) {
        self.size += size;
        self.first += (origin + mean) * size;
        self.second += (origin.length_squared() + 2.0 * origin.dot(mean) + square) * size;
    }

    pub fn add_line(&mut self, from: DVec2, to: DVec2) {
        self.add(from.distance(to), from, (to - from) / 2.0, from.distance_squared(to) / 3.0);
    }

    /// `middle` is the direction of the curve's middle, from which it reaches `half` an angle to either side.
    pub fn add_curve(&mut self, centre: DVec2, radius: f64, middle: DVec2, half: f64) {
        self.add(2.0 * half * radius, centre, middle * (radius * heading(half).y / half), radius * radius);
    }

    /// A slice of a disc, which is taken away if `weight` is −1.
    pub fn add_sector(&mut self, centre: DVec2, radius: f64, middle: DVec2, half: f64, weight: f64) {
        if half != 0.0 {
            let mean = middle * (2.0 / 3.0 * radius * heading(half).y / half);
            self.add(weight * half * radius * radius, centre, mean, 0.5 * radius * radius);
        }
    }

    /// A counter-clockwise polygon, or a segment, that has grown by `round`. At a hollow corner the strips along two
    /// sides overlap, and a sector of that is taken away.
    pub fn add_polygon(&mut self, corners: &[DVec2], round: f64) {
        let origin = corners[0];
        let side = |index: usize| corners[(index + 1) % corners.len()] - corners[index % corners.len()];
        for (index, &corner) in corners.iter().enumerate() {
            let (along, next) = (side(index), side(index + 1));
            let (p, q) = (corner - origin, corner + along - origin);
            self.add(0.5 * p.perp_dot(q), origin, (p + q) / 3.0, (p.dot(p) + p.dot(q) + q.dot(q)) / 6.0);
            if round > 0.0 {
                let (normal, square) = (-along.perp().normalize(), (along.length_squared() + round * round) / 12.0);
                self.add(along.length() * round, corner + (along + normal * round) / 2.0, DVec2::ZERO, square);
                let across = if corners.len() == 2 { 0.0 } else { along.perp_dot(next) };
                let half = 0.5 * libm::atan2(across, along.dot(next));
                self.add_sector(corner + along, round, normal.rotate(heading(half)), half, 1.0);
            }
        }
    }
}
