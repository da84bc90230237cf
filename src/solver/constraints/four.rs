//! Four solver bodies, read and changed a quantity to a vector: x, y and the speed of the rim.

use std::cell::Cell;

use wide::f32x4;

use crate::math::side_by_side;

/// Any of them may be the ground, which only ever has zero added to it.
#[derive(Clone, Copy)]
pub(super) struct Four<'a>([&'a Cell<f32x4>; 4]);

#[inline(always)]
pub(super) fn shared(bodies: &mut [f32x4]) -> &[Cell<f32x4>] {
    Cell::from_mut(bodies).as_slice_of_cells()
}

impl<'a> Four<'a> {
    #[inline(always)]
    pub fn of(bodies: &'a [Cell<f32x4>], [a, b, c, d]: [u32; 4]) -> Self {
        Self([&bodies[a as usize], &bodies[b as usize], &bodies[c as usize], &bodies[d as usize]])
    }

    #[inline(always)]
    pub fn get(self) -> [f32x4; 3] {
        let [a, b, c, d] = self.0;
        side_by_side([a.get(), b.get(), c.get(), d.get()])
    }

    #[inline(always)]
    pub fn add(self, [x, y, rim]: [f32x4; 3]) {
        let changes = f32x4::transpose([x, y, rim, f32x4::ZERO]);
        (0..4).for_each(|lane| self.0[lane].set(self.0[lane].get() + changes[lane]));
    }

    #[inline(always)]
    pub fn subtract(self, [x, y, rim]: [f32x4; 3]) {
        let changes = f32x4::transpose([x, y, rim, f32x4::ZERO]);
        (0..4).for_each(|lane| self.0[lane].set(self.0[lane].get() - changes[lane]));
    }
}
