//! How close leaves act on each other: body by body.

use std::ops::Range;

use glam::{DVec2, Vec2};
use wide::f32x4;

use super::{
    expansion::{spread, total},
    summary::Units,
    wrap::Wrap,
};

/// Four bodies of a leaf, placed from its centre.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    pub x: f32x4,
    pub y: f32x4,
    pub mass: f32x4,
    pub pull: [f32x4; 2],
}

impl Block {
    /// Turning the other block's lanes four times brings all sixteen pairs face to face.
    #[inline(always)]
    fn meet(&mut self, other: &mut Self, softening_squared: f32x4, wrap: Option<&Wrap>) {
        let Self { mut x, mut y, mut mass, mut pull } = *other;
        for _ in 0..4 {
            let ([dx, dy], squared) = separation([x - self.x, y - self.y], wrap);
            let squared = squared + softening_squared;
            let scale = 1.0 / (squared * squared.sqrt());
            let (dx, dy) = (dx * scale, dy * scale);
            self.pull = [self.pull[0] + dx * mass, self.pull[1] + dy * mass];
            pull = [turn(pull[0] - dx * self.mass), turn(pull[1] - dy * self.mass)];
            (x, y, mass) = (turn(x), turn(y), turn(mass));
        }
        other.pull = pull;
    }
}

/// The direction of a pull, as long as the distance but for the law's fade, and the square of that distance.
#[inline(always)]
fn separation(offset: [f32x4; 2], wrap: Option<&Wrap>) -> ([f32x4; 2], f32x4) {
    let [x, y] = wrap.map_or(offset, |wrap| wrap.shortest(offset));
    (wrap.map_or([x, y], |wrap| wrap.faded([x, y])), x * x + y * y)
}

/// From `from` to the nearest image of `to`.
#[inline(always)]
fn shift(from: DVec2, to: DVec2, wrap: Option<&Wrap>) -> Vec2 {
    wrap.map_or(to - from, |wrap| wrap.period.shortest(to - from)).as_vec2()
}

#[inline(always)]
fn turn(lanes: f32x4) -> f32x4 {
    let [a, b, c, d] = lanes.to_array();
    [b, c, d, a].into()
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Leaf {
    pub centre: DVec2,
    /// Its first block.
    pub first: usize,
    /// How many bodies it has.
    pub count: usize,
}

impl Leaf {
    pub fn blocks(self) -> Range<usize> {
        self.first..self.first + self.count.div_ceil(4)
    }
}

/// Adds to each body of one leaf the pull of another, and the other way round. Each is given by its centre and its blocks.
/// `WRAPS` keeps the test for it out of the hottest loop.
#[inline(never)]
pub(super) fn exchange<const WRAPS: bool>(centres: [DVec2; 2], [a, b]: [&mut [Block]; 2], units: &Units) {
    let wrap = units.wrap.as_ref().filter(|_| WRAPS);
    let (shift, softening_squared) = (shift(centres[1], centres[0], wrap), f32x4::splat(units.softening_squared));
    for block in a {
        let mut own = Block { x: block.x + shift.x, y: block.y + shift.y, ..*block };
        for other in &mut *b {
            own.meet(other, softening_squared, wrap);
        }
        block.pull = own.pull;
    }
}

/// The same among the bodies of one leaf.
#[inline(never)]
pub(super) fn exchange_within(blocks: &mut [Block], units: &Units) {
    let meet = if units.wrap.is_some() { exchange::<true> } else { exchange::<false> };
    for index in 0..blocks.len() {
        let (others, own) = blocks[..=index].split_at_mut(index);
        // Against a copy of itself, whose share is thrown away.
        let copy = &mut [own[0]];
        meet([DVec2::ZERO; 2], [own, copy], units);
        meet([DVec2::ZERO; 2], [own, others], units);
    }
}

/// Adds the pull of a leaf at `position`, in four parts.
#[inline(always)]
pub(super) fn add_pull(pull: &mut [f32x4; 2], position: DVec2, blocks: &[Block], leaf: Leaf, units: &Units) {
    let at = shift(leaf.centre, position, units.wrap.as_ref());
    for block in &blocks[leaf.blocks()] {
        let ([dx, dy], squared) = separation([block.x - at.x, block.y - at.y], units.wrap.as_ref());
        let squared = squared + units.softening_squared;
        let scale = block.mass / (squared * squared.sqrt());
        *pull = [pull[0] + dx * scale, pull[1] + dy * scale];
    }
}

/// `Σ m·m/R` over the pairs of a body of `a` and one of `b`, but for those on the same point.
pub(super) fn binding(blocks: &[Block], a: Leaf, b: Leaf, units: &Units) -> f64 {
    let shift = shift(b.centre, a.centre, units.wrap.as_ref());
    let mut sum = 0.0;
    for index in 0..a.count {
        let (body, lane) = (&blocks[a.first + index / 4], index % 4);
        let (x, y) = (spread(&body.x, lane) + shift.x, spread(&body.y, lane) + shift.y);
        let mut depth = f32x4::ZERO;
        for other in &blocks[b.blocks()] {
            let (_, squared) = separation([other.x - x, other.y - y], units.wrap.as_ref());
            depth += (other.mass / (squared + units.softening_squared).sqrt()) & squared.simd_gt(0.0);
        }
        sum += f64::from(body.mass.as_array()[lane]) * f64::from(total(depth));
    }
    if a.first == b.first { 0.5 * sum } else { sum }
}
