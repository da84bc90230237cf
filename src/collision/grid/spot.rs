//! A swept bound as the grid keeps it: four `f32` in units of cells, to be tested four at a time.

use std::ops::Range;

use wide::{f32x4, u32x4};

use crate::{
    collision::cells::UNITS,
    math::{set_bits, side_by_side},
};

/// A place on the torus, a reach, and the bits of a slot.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spot(f32x4);

impl Spot {
    /// Overlaps nothing.
    pub const HIDDEN: Self = Self(f32x4::from_array([0.0, 0.0, f32::NAN, 0.0]));

    #[inline(always)]
    pub fn new([x, y]: [f32; 2], reach: f32, slot: usize) -> Self {
        Self(f32x4::from_array([x, y, reach, f32::from_bits(slot as u32)]))
    }

    #[inline(always)]
    pub fn place(&self) -> [f32; 2] {
        [self.0.as_array()[0], self.0.as_array()[1]]
    }

    #[inline(always)]
    pub fn reach(&self) -> f32 {
        self.0.as_array()[2]
    }

    #[inline(always)]
    pub fn slot(&self) -> u32 {
        self.0.as_array()[3].to_bits()
    }

    /// The row and column of each one's cell, in the high and the low half; all ones, for one that is large.
    #[inline(always)]
    pub fn keys([a, b, c, d]: &[Self; 4]) -> [u32; 4] {
        let [x, y, reach] = side_by_side([a.0, b.0, c.0, d.0]);
        // As in `whole`.
        let [column, row] = [x, y].map(|place| bytemuck::cast::<_, u32x4>(place.floor() + UNITS));
        // A place that is not a number would fail this test too.
        let is_small: u32x4 = bytemuck::cast((reach + (x + y) * 0.0).simd_le(f32x4::splat(0.5)));
        (row << 16_u32 | column & u32x4::splat(0xffff) | !is_small).to_array()
    }

    /// The columns and rows within `margin` of it: left, bottom, right and top. One that is off the torus is huge.
    #[inline(always)]
    pub fn corners(self, margin: f32) -> [usize; 4] {
        let [x, y, reach, _] = self.0.to_array();
        let corners = f32x4::from([x, y, x, y]) + (f32x4::splat(reach) + margin) * f32x4::from([-1.0, -1.0, 1.0, 1.0]);
        // As in `whole`. A negative number changes the exponent, and so do one that is vast and one that is no number.
        let bits: u32x4 = bytemuck::cast(corners.floor() + UNITS);
        (bits ^ u32x4::splat(UNITS.to_bits())).min(u32x4::splat(1 << 23)).to_array().map(|corner| corner as usize)
    }

    /// A bit for each of four spots that overlaps this one, the short way round a torus of `size`, if that is given.
    #[inline(always)]
    pub fn overlaps(self, [a, b, c, d]: &[Self; 4], size: Option<[f32; 2]>) -> u32 {
        let [mut x, mut y, reach] = side_by_side([a.0, b.0, c.0, d.0]);
        let [own_x, own_y, own_reach, _] = self.0.to_array();
        (x, y) = (x - own_x, y - own_y);
        if let Some([width, height]) = size {
            (x, y) = (x.abs().fast_min(width - x.abs()), y.abs().fast_min(height - y.abs()));
        }
        let reach = reach + own_reach;
        (x * x + y * y).simd_le(reach * reach).to_bitmask()
    }

    /// The same for the first four of `range`, or as many as it has. `spots` must run on for three more.
    #[inline(always)]
    pub fn overlaps_first(self, spots: &[Self], range: Range<usize>, size: Option<[f32; 2]>) -> u32 {
        let four = spots[range.start..range.start + 4].try_into().expect("four spots");
        self.overlaps(four, size) & !(!0 << (range.end - range.start).min(4))
    }

    /// Visits the slots of the spots in `range` that overlap this one, while `room` lasts.
    #[inline(always)]
    pub fn scan(
        self,
        spots: &[Self],
        range: Range<usize>,
        size: [f32; 2],
        room: &mut usize,
        mut visit: impl FnMut(u32),
    ) {
        let mut first = range.start;
        loop {
            for bit in set_bits(self.overlaps_first(spots, first..range.end, Some(size)).into()) {
                visit(spots[first + bit].slot());
                *room = room.saturating_sub(1);
            }
            first += 4;
            if first >= range.end || *room == 0 {
                return;
            }
        }
    }
}
