//! Taylor expansions of the softened kernel `1/R`, with `R² = d² + softening²`, to the fourth order, four at a time.
//!
//! A symmetric tensor of order `n` has `n + 1` entries: entry `j` goes with `xⁿ⁻ʲ·yʲ`. A cell's tensors measure length
//! in the cell's own radius, which keeps them within the range of `f32` however large or small the cell is.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use wide::f32x4;

/// The sum of the lanes, in a fixed order.
#[inline(always)]
pub(super) fn total(lanes: f32x4) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    (a + c) + (b + d)
}

#[inline(always)]
pub(super) fn spread(lanes: &f32x4, lane: usize) -> f32x4 {
    f32x4::splat(lanes.as_array()[lane])
}

/// One entry of the contraction of `high` with `low`.
#[inline(always)]
fn dot<const N: usize>(low: &[f32x4; N], high: &[f32x4]) -> f32x4 {
    (1..N).fold(low[0] * high[0], |sum, j| sum + low[j] * high[j])
}

/// `xⁱ·yʲ / (i!·j!)` for the second and third orders.
#[inline(always)]
fn powers(x: f32x4, y: f32x4) -> ([f32x4; 3], [f32x4; 4]) {
    let (xx, yy) = (x * x * 0.5, y * y * 0.5);
    ([xx, x * y, yy], [xx * x * (1.0 / 3.0), xx * y, x * yy, yy * y * (1.0 / 3.0)])
}

/// How a cell's mass lies about its centre of mass, per unit of mass.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moments {
    second: [f32x4; 3],
    third: [f32x4; 4],
}

impl Moments {
    /// Adds points at `(x, y)` that each hold a `share` of the mass.
    #[inline(always)]
    pub fn add_points(&mut self, x: f32x4, y: f32x4, share: f32x4) {
        let (second, third) = powers(x, y);
        add(&mut self.second, share, second);
        add(&mut self.third, share, third);
    }

    /// Adds what cells of radius `size` at `(x, y)` have beyond being points.
    pub fn add_shapes(&mut self, x: f32x4, y: f32x4, share: f32x4, size: f32x4, shapes: &Self) {
        let [xx, xy, yy] = shapes.second;
        let weight = share * size * size;
        add(&mut self.second, weight, shapes.second);
        add(&mut self.third, weight, [x * xx, x * xy + y * xx, x * yy + y * xy, y * yy]);
        add(&mut self.third, weight * size, shapes.third);
    }

    /// Adds what dipoles at `(x, y)` have of the higher moments.
    pub fn add_dipoles(&mut self, x: f32x4, y: f32x4, [p, q]: [f32x4; 2]) {
        let ([xx, xy, yy], _) = powers(x, y);
        add(&mut self.second, f32x4::ONE, [x * p, x * q + y * p, y * q]);
        add(&mut self.third, f32x4::ONE, [xx * p, xx * q + xy * p, xy * q + yy * p, yy * q]);
    }

    /// Sets one lane to the sum of the lanes of `parts`.
    pub fn set(&mut self, lane: usize, parts: &Self) {
        let entries = self.second.iter_mut().chain(&mut self.third);
        for (entry, &part) in entries.zip(parts.second.iter().chain(&parts.third)) {
            entry.as_mut_array()[lane] = total(part);
        }
    }

    #[inline(always)]
    pub fn spread(&self, lane: usize) -> Self {
        Self { second: from_fn(|j| spread(&self.second[j], lane)), third: from_fn(|j| spread(&self.third[j], lane)) }
    }
}

/// A cell's net charge and its dipole, over the sum of the sizes of its charges. For masses they would be one and zero.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Poles {
    pub net: f32x4,
    pub dipole: [f32x4; 2],
}

impl Poles {
    pub fn spread(&self, lane: usize) -> Self {
        Self { net: spread(&self.net, lane), dipole: from_fn(|j| spread(&self.dipole[j], lane)) }
    }
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32x4; N], weight: f32x4, terms: [f32x4; N]) {
    for j in 0..N {
        sums[j] += weight * terms[j];
    }
}

/// The first four derivatives of a potential. The first is the pull.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Field {
    pub first: [f32x4; 2],
    second: [f32x4; 3],
    third: [f32x4; 4],
    fourth: [f32x4; 5],
}

impl Field {
    /// The kernel's derivatives, the `n`th times `Rⁿ⁺¹`, at the offset `R·(x, y)`.
    #[inline(always)]
    pub fn of_kernel(x: f32x4, y: f32x4) -> Self {
        let (xx, xy, yy) = (x * x, x * y, y * y);
        let (across_x, across_y) = (3.0 - xx * 15.0, 3.0 - yy * 15.0);
        let (along_x, along_y) = (xx * 105.0 - 45.0, yy * 105.0 - 45.0);
        Self {
            first: [-x, -y],
            second: [xx * 3.0 - 1.0, xy * 3.0, yy * 3.0 - 1.0],
            third: [x * (across_x + 6.0), y * across_x, x * across_y, y * (across_y + 6.0)],
            fourth: [
                xx * (along_x - 45.0) + 9.0,
                xy * along_x,
                xx * (along_y + 30.0) + across_y,
                xy * along_y,
                yy * (along_y - 45.0) + 9.0,
            ],
        }
    }

    /// From this kernel, the field of a source of `strength` `mass/R²`. `source` and `sink` are the two radii over `R`;
    /// the one at the tail of the kernel's offset is negative, and so is `strength` if that is the sink.
    #[inline(always)]
    pub fn of_source(&self, strength: f32x4, moments: &Moments, source: f32x4, sink: f32x4) -> Self {
        let squared = source * source;
        let shape = |j: usize| dot(&moments.second, &self.third[j..]) + source * dot(&moments.third, &self.fourth[j..]);
        Self {
            first: from_fn(|j| strength * (self.first[j] + squared * shape(j))),
            second: from_fn(|j| strength * sink * (self.second[j] + squared * dot(&moments.second, &self.fourth[j..]))),
            third: from_fn(|j| strength * sink * sink * self.third[j]),
            fourth: from_fn(|j| strength * sink * sink * sink * self.fourth[j]),
        }
    }

    /// What a source's `poles` add to [`Self::of_source`].
    #[inline(never)]
    pub fn of_poles(&self, strength: f32x4, poles: &Poles, source: f32x4, sink: f32x4) -> Self {
        let (lacking, dipole) = (poles.net - 1.0, poles.dipole.map(|along| along * source));
        Self {
            first: from_fn(|j| strength * (lacking * self.first[j] + dot(&dipole, &self.second[j..]))),
            second: from_fn(|j| strength * sink * (lacking * self.second[j] + dot(&dipole, &self.third[j..]))),
            third: from_fn(|j| strength * sink * sink * (lacking * self.third[j] + dot(&dipole, &self.fourth[j..]))),
            fourth: from_fn(|j| strength * sink * sink * sink * lacking * self.fourth[j]),
        }
    }

    /// The energy of two cells of charges at this kernel's offset, as a fraction of that of two points of their masses.
    pub fn signed_potential(&self, [own, its]: [(&Poles, &Moments); 2], sink: f32x4, source: f32x4) -> f32x4 {
        let mut field = self.of_source(f32x4::ONE, its.1, source, sink);
        field.add(&self.of_poles(f32x4::ONE, its.0, source, sink));
        let level = its.0.net + source * dot(&its.0.dipole, &self.first) + self.shape_potential(its.1, source);
        let shape =
            dot(&own.0.dipole, &field.first) + dot(&own.1.second, &field.second) + dot(&own.1.third, &field.third);
        own.0.net * level + sink * shape
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        let (own, other): (&mut Entries, &Entries) = (bytemuck::cast_mut(self), bytemuck::cast_ref(other));
        *own = from_fn(|j| own[j] + other[j]);
    }

    /// What the shape of a source adds to the potential of this kernel, as a fraction of a point's.
    pub fn shape_potential(&self, moments: &Moments, source: f32x4) -> f32x4 {
        source * source * (dot(&moments.second, &self.second) + source * dot(&moments.third, &self.third))
    }

    #[inline(always)]
    pub fn pull_at(&self, x: f32x4, y: f32x4) -> [f32x4; 2] {
        let (second, third) = powers(x, y);
        from_fn(|j| {
            self.first[j]
                + dot(&[x, y], &self.second[j..])
                + dot(&second, &self.third[j..])
                + dot(&third, &self.fourth[j..])
        })
    }

    /// Adds the field of `parent`, to cells of radius `size` at `(x, y)` within it.
    pub fn inherit(&mut self, parent: &Self, x: f32x4, y: f32x4, size: f32x4) {
        let (squares, _) = powers(x, y);
        let second =
            from_fn(|j| parent.second[j] + dot(&[x, y], &parent.third[j..]) + dot(&squares, &parent.fourth[j..]));
        add(&mut self.first, f32x4::ONE, parent.pull_at(x, y));
        add(&mut self.second, size, second);
        add(&mut self.third, size * size, from_fn(|j| parent.third[j] + dot(&[x, y], &parent.fourth[j..])));
        add(&mut self.fourth, size * size * size, parent.fourth);
    }

    /// In every lane, the sum of one lane of this field and `more`.
    #[inline(always)]
    pub fn gather(&self, lane: usize, more: &Packed) -> Self {
        let own: &Entries = bytemuck::cast_ref(self);
        bytemuck::cast::<Entries, _>(from_fn(|j| spread(&own[j], lane) + spread(&more.0[j / 4], j % 4)))
    }
}

type Entries = [f32x4; 14];

/// The field of a single cell, with four entries to a vector.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Packed([f32x4; 4]);

impl Packed {
    /// Adds all the lanes of `parts`.
    #[inline(always)]
    pub fn add(&mut self, parts: &Field) {
        let parts: &Entries = bytemuck::cast_ref(parts);
        // Of two vectors, the sums of the first and third lanes, and of the second and fourth.
        let halves = |j: usize| parts[j].interleave_low(parts[j + 1]) + parts[j].interleave_high(parts[j + 1]);
        let totals = |j: usize, k: usize| {
            let ([a, b, c, d], [e, f, g, h]) = (halves(j).to_array(), halves(k).to_array());
            f32x4::from([a, b, e, f]) + f32x4::from([c, d, g, h])
        };
        let [a, b, c, d] = self.0;
        self.0 = [a + totals(0, 2), b + totals(4, 6), c + totals(8, 10), d + totals(12, 12)];
    }
}
