//! Lone rods in a pile, as rows of the contact solver: a contact that can pull, and has no friction.
//!
//! Like the contacts around it, a strut keeps one direction through an interval. No two share a ball, so they all make
//! one colour.

use glam::DVec2;
use wide::f32x4;

use super::{
    batch::set,
    four::{Four, shared},
};

#[derive(Clone, Copy, Debug, Default)]
struct Batch {
    bodies: [[u32; 4]; 2],
    /// From the first body to the second.
    axis: [f32x4; 2],
    /// The speed at which the bodies approached before any change.
    approach: f32x4,
    /// Each body's inverse mass over the sum of both.
    share: [f32x4; 2],
    /// The speed of approach that it takes away in a substep.
    impulse: f32x4,
}

impl Batch {
    /// Returns by how much it has corrected the impulses.
    #[inline(always)]
    fn solve(&mut self, bodies: &mut [f32x4]) -> f32x4 {
        let bodies = shared(bodies);
        let (a, b) = (Four::of(bodies, self.bodies[0]), Four::of(bodies, self.bodies[1]));
        let ([ax, ay, _], [bx, by, _]) = (a.get(), b.get());
        let impulse = self.approach + (ax - bx) * self.axis[0] + (ay - by) * self.axis[1];
        let (x, y) = (self.axis[0] * impulse, self.axis[1] * impulse);
        a.subtract([x * self.share[0], y * self.share[0], f32x4::ZERO]);
        b.add([x * self.share[1], y * self.share[1], f32x4::ZERO]);
        self.impulse += impulse;
        impulse.abs()
    }
}

/// A rod between two bodies, of which either may be the ground.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strut {
    pub bodies: [u32; 2],
    pub axis: DVec2,
    /// The speed of approach that it takes away in a substep.
    pub impulse: f64,
}

#[derive(Debug, Default)]
pub(super) struct Struts {
    batches: Vec<Batch>,
    count: usize,
}

impl Struts {
    pub fn clear(&mut self) {
        self.batches.clear();
        self.count = 0;
    }

    /// Adds one, given its bodies' inverse masses and the first's velocity less the second's, and adds its impulse to
    /// their `gains`.
    #[inline(always)]
    pub fn add(&mut self, strut: Strut, inverse_masses: [f64; 2], relative: DVec2, gains: &mut [f32x4]) {
        let (index, lane) = (self.count / 4, self.count % 4);
        self.count += 1;
        if lane == 0 {
            self.batches.push(Batch::default());
        }
        let (batch, reduced_mass) = (&mut self.batches[index], 1.0 / (inverse_masses[0] + inverse_masses[1]));
        for (side, sign) in [(0, -1.0), (1, 1.0)] {
            let share = inverse_masses[side] * reduced_mass;
            batch.bodies[side][lane] = strut.bodies[side];
            set(&mut batch.axis[side], lane, strut.axis[side]);
            set(&mut batch.share[side], lane, share);
            let gain = (strut.axis * (sign * share * strut.impulse)).as_vec2();
            gains[strut.bodies[side] as usize] += f32x4::from_array([gain.x, gain.y, 0.0, 0.0]);
        }
        set(&mut batch.approach, lane, relative.dot(strut.axis));
        set(&mut batch.impulse, lane, strut.impulse);
    }

    pub fn impulse(&self, number: usize) -> f64 {
        (self.batches[number / 4].impulse.as_array()[number % 4] + 0.0).into()
    }

    /// Returns the largest change of speed in each lane.
    #[inline(always)]
    pub fn iterate(&mut self, changes: &mut [f32x4]) -> f32x4 {
        self.batches.iter_mut().fold(f32x4::ZERO, |largest, batch| largest.fast_max(batch.solve(changes)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_strut_pulls_parting_bodies_to_their_common_velocity() {
        let (mut struts, mut gains, mut changes) = (Struts::default(), [f32x4::ZERO; 3], [f32x4::ZERO; 3]);
        struts.add(
            Strut { bodies: [1, 2], axis: DVec2::X, impulse: 0.0 },
            [1.0, 1.0 / 3.0],
            -4.0 * DVec2::X,
            &mut gains,
        );
        struts.iterate(&mut changes);
        assert_eq!(changes.map(|change| change.as_array()[0]), [0.0, 3.0, -1.0]);
        assert_eq!(struts.impulse(0), -4.0);
    }
}
