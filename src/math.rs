//! What hot loops need to be fast in wasm.

use glam::DVec2;
use wide::{f32x4, f64x2};

/// Both coordinates in one register. A `DVec2` is two numbers, which the compiler seldom pairs up by itself.
#[inline(always)]
pub(crate) fn paired(vector: DVec2) -> f64x2 {
    bytemuck::cast(vector)
}

#[inline(always)]
pub(crate) fn unpaired(pair: f64x2) -> DVec2 {
    bytemuck::cast(pair)
}

/// The sum of the two coordinates of each.
#[inline(always)]
pub(crate) fn sums(a: f64x2, b: f64x2) -> f64x2 {
    let ([ax, ay], [bx, by]) = (a.to_array(), b.to_array());
    f64x2::from([ax, bx]) + f64x2::from([ay, by])
}

/// The first three rows of a transposition. One whose last row goes unused is compiled to twice the shuffles.
#[inline(always)]
pub(crate) fn side_by_side(four: [f32x4; 4]) -> [f32x4; 3] {
    let [a, b, c, d]: [[f64; 2]; 4] = bytemuck::cast(four);
    let halves = |half: usize| -> [[f32; 4]; 2] {
        bytemuck::cast([f64x2::from([a[half], b[half]]), f64x2::from([c[half], d[half]])])
    };
    let row = |[ab, cd]: [[f32; 4]; 2], lane: usize| f32x4::from([ab[lane], ab[lane + 2], cd[lane], cd[lane + 2]]);
    [row(halves(0), 0), row(halves(0), 1), row(halves(1), 0)]
}

/// `f64::clamp` for bounds that are not constants. That one panics at a NaN bound, and printing it takes 8 kB of wasm.
#[inline(always)]
pub(crate) fn clamp(value: f64, low: f64, high: f64) -> f64 {
    let value = if value < low { low } else { value };
    if value > high { high } else { value }
}

/// The whole number nearest to `value`, of which a negative one wraps round. It is read off the bits, since a cast has to
/// check its range, which is slow in wasm.
#[inline(always)]
pub(crate) fn nearest(value: f64) -> u32 {
    const UNITS: f64 = (3_u64 << 51) as f64;
    (value + UNITS).to_bits() as u32
}

/// The places of the bits that are set, from the lowest.
#[inline(always)]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Reads `words` only to bring them into the cache. In a tight loop their misses overlap, and wasm has no instruction
/// that only fetches.
#[inline(always)]
pub(crate) fn read_ahead(words: impl Iterator<Item = u32>) {
    std::hint::black_box(words.fold(0, |sum, word| sum ^ word));
}

// `f64::min` is a function call, and an `if` is a branch that is mispredicted half the time. The vector instruction is
// neither, and gives the same bits as the `if`.
pub(crate) use target::{greater, lesser};

#[cfg(target_feature = "simd128")]
mod target {
    use std::arch::wasm32::{f64x2_extract_lane, f64x2_pmax, f64x2_pmin, f64x2_splat};

    #[inline(always)]
    pub fn lesser(a: f64, b: f64) -> f64 {
        f64x2_extract_lane::<0>(f64x2_pmin(f64x2_splat(a), f64x2_splat(b)))
    }

    #[inline(always)]
    pub fn greater(a: f64, b: f64) -> f64 {
        f64x2_extract_lane::<0>(f64x2_pmax(f64x2_splat(a), f64x2_splat(b)))
    }
}

#[cfg(not(target_feature = "simd128"))]
mod target {
    #[inline(always)]
    pub fn lesser(a: f64, b: f64) -> f64 {
        if b < a { b } else { a }
    }

    #[inline(always)]
    pub fn greater(a: f64, b: f64) -> f64 {
        if a < b { b } else { a }
    }
}
