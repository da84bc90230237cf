//! Nearest images, four at a time, in a world whose edges wrap.

use std::array::from_fn;

use glam::DVec2;
use wide::f32x4;

use crate::{space::Period, tuning::attraction::RIDGE};

/// Adding this and taking it away again rounds an `f32` to a whole number, alike on every target.
const ROUNDER: f32 = (3 << 22) as f32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Wrap {
    /// In the tree's units.
    pub period: Period,
    /// The period and its inverse, both zero along an axis that does not wrap.
    size: [f32x4; 2],
    per_size: [f32x4; 2],
}

impl Wrap {
    pub fn new(period: DVec2) -> Self {
        let size = period.as_vec2().to_array();
        let per_size = size.map(|size| f32x4::splat(if size > 0.0 { 1.0 / size } else { 0.0 }));
        Self { period: Period(period), size: size.map(f32x4::splat), per_size }
    }

    #[inline(always)]
    pub fn shortest(&self, offset: [f32x4; 2]) -> [f32x4; 2] {
        from_fn(|axis| offset[axis] - self.size[axis] * (offset[axis] * self.per_size[axis] + ROUNDER - ROUNDER))
    }

    /// A shortest `offset` times the law's fade.
    #[inline(always)]
    pub fn faded(&self, offset: [f32x4; 2]) -> [f32x4; 2] {
        from_fn(|axis| offset[axis] * (self.room(offset[axis].abs(), axis) * (1.0 / RIDGE as f32)).fast_min(f32x4::ONE))
    }

    /// The shortest `offsets`, and a bit for each that stays clear of the ridge when it changes by up to `reach`.
    #[inline(never)]
    pub fn images(&self, offsets: [DVec2; 4], reach: f32x4) -> ([f32x4; 2], u32) {
        let offsets = offsets.map(|offset| self.period.shortest(offset).as_vec2());
        let shortest = [offsets.map(|offset| offset.x), offsets.map(|offset| offset.y)].map(f32x4::from);
        let clear = |axis: usize| self.room(shortest[axis].abs() + reach, axis).simd_gt(RIDGE as f32);
        (shortest, (clear(0) & clear(1)).to_bitmask())
    }

    /// What `distance` lacks of half the period, as a fraction of the period.
    #[inline(always)]
    fn room(&self, distance: f32x4, axis: usize) -> f32x4 {
        0.5 - distance * self.per_size[axis]
    }
}
