//! Sorts bodies along a Z-shaped curve that just covers them, so that a clump gets as fine a curve as it needs.

use glam::DVec2;

use super::Body;
use crate::{
    math::nearest,
    parallel::{self, Parts, front},
    tuning::threads::{LIGHT_RUN, MOST_PARTS},
};

const DIGIT_BITS: usize = 11;
/// The keys from which the curve is cut into like stretches.
const SAMPLE: usize = 1024;

/// Scratch memory.
#[derive(Debug, Default)]
pub(super) struct Curve {
    extents: Parts<Vec<[DVec2; 2]>>,
    unsorted: Vec<u64>,
    /// For each thread: the keys on its stretch of the curve.
    stretches: Parts<Vec<u64>>,
}

impl Curve {
    /// Puts `bodies` into `sorted`, and their `keys` beside them: the place on the curve in the high half, and in the low
    /// half the index before the sort. Stable.
    #[inline(never)]
    pub fn sort(&mut self, bodies: &[Body], sorted: &mut [Body], keys: &mut [u64]) {
        let none = [DVec2::INFINITY, DVec2::NEG_INFINITY];
        let both = |[low, high]: [DVec2; 2], [lower, higher]: [DVec2; 2]| [low.min(lower), high.max(higher)];
        let extents = self.extents.map(bodies, |run| run.iter().map(|body| [body.position; 2]).fold(none, both));
        let [low, high] = extents.copied().fold(none, both);
        let scale = f64::from(u16::MAX) / (high - low).max_element();

        self.unsorted.resize(self.unsorted.len().max(bodies.len()), 0);
        let unsorted = &mut self.unsorted[..bodies.len()];
        parallel::runs(unsorted, move |first, keys| {
            for ((key, body), index) in keys.iter_mut().zip(&bodies[first..]).zip(first as u64..) {
                let place = (body.position - low) * scale;
                *key = interleave(nearest(place.x) as u16, nearest(place.y) as u16) << 32 | index;
            }
        });
        match parallel::hands().min(bodies.len() / LIGHT_RUN).min(MOST_PARTS) {
            0 | 1 => sort_keys(unsorted, keys),
            parts => self.sort_stretches(parts, keys),
        }
        let keys = &*keys;
        parallel::runs_of(LIGHT_RUN / 2, sorted, move |first, sorted| {
            sorted.iter_mut().zip(&keys[first..]).for_each(|(place, &key)| *place = bodies[key as u32 as usize]);
        });
    }

    /// Has each of so many `parts` pick out the keys on a stretch of the curve, and sort those.
    fn sort_stretches(&mut self, parts: usize, mut keys: &mut [u64]) {
        let unsorted = &self.unsorted[..keys.len()];
        let mut sample: [u64; SAMPLE] = std::array::from_fn(|index| unsorted[index * (unsorted.len() / SAMPLE)]);
        sample.sort_unstable();
        let border = |part: usize| if part == 0 { 0 } else { *sample.get(part * SAMPLE / parts).unwrap_or(&u64::MAX) };
        parallel::each(self.stretches.take(parts).enumerate(), |(part, picked)| {
            let (low, width, mut count) = (border(part), border(part + 1) - border(part), 0);
            for run in unsorted.chunks(SAMPLE) {
                picked.resize(picked.len().max(count + SAMPLE), 0);
                // With no branch, which would be mispredicted.
                for &key in run {
                    (picked[count], count) = (key, count + usize::from(key.wrapping_sub(low) < width));
                }
            }
            picked.truncate(count);
        });
        let stretches = self.stretches.iter_mut().map(|picked| (front(&mut keys, picked.len()), picked));
        parallel::each(stretches, |(keys, picked)| sort_keys(picked, keys));
    }
}

/// A radix sort by the high halves. It spoils `from`.
#[inline(never)]
fn sort_keys<'a>(mut from: &'a mut [u64], mut to: &'a mut [u64]) {
    let digit = |key: u64, place: usize| (key >> (32 + place * DIGIT_BITS)) as usize % (1 << DIGIT_BITS);
    let mut counts = [[0_u32; 1 << DIGIT_BITS]; 3];
    for &key in from.iter() {
        counts.iter_mut().enumerate().for_each(|(place, counts)| counts[digit(key, place)] += 1);
    }
    for (place, counts) in counts.iter_mut().enumerate() {
        let mut before = 0;
        for count in counts.iter_mut() {
            before += std::mem::replace(count, before);
        }
        for &key in from.iter() {
            let next = &mut counts[digit(key, place)];
            to[*next as usize] = key;
            *next += 1;
        }
        std::mem::swap(&mut from, &mut to);
    }
}

/// The bits of two numbers, in turns.
fn interleave(x: u16, y: u16) -> u64 {
    let mut bits = u64::from(x) | u64::from(y) << 32;
    bits = (bits | bits << 8) & 0x00ff_00ff_00ff_00ff;
    bits = (bits | bits << 4) & 0x0f0f_0f0f_0f0f_0f0f;
    bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
    bits = (bits | bits << 1) & 0x5555_5555_5555_5555;
    (bits | bits >> 31) & 0xffff_ffff
}
