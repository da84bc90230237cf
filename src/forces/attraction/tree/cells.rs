//! Sorts bodies along a Z-shaped curve, and cuts the curve into nested cells.

use crate::tuning::attraction::LEAF;
use std::ops::Range;

use glam::DVec2;

use super::Body;

const DIGIT_BITS: usize = 11;

/// A run of the sorted bodies.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::forces::attraction) struct Cell {
    start: u32,
    end: u32,
    /// The index of its four children; zero for a leaf.
    pub family: u32,
}

impl Cell {
    fn leaf(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32, family: 0 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    /// Whether a leaf's bodies are too many for one, which they are only if nothing can part them.
    pub fn is_point(self) -> bool {
        self.len() > LEAF
    }
}

#[derive(Debug, Default)]
pub(in crate::forces::attraction) struct Cells {
    pub bodies: Vec<Body>,
    /// Four siblings each, some perhaps empty, parents first. The first four hold every body.
    pub families: Vec<[Cell; 4]>,
    /// For each body: its place on the curve in the high half, and in the low half its index before the sort.
    keys: Vec<u64>,
    spare_keys: Vec<u64>,
    spare_bodies: Vec<Body>,
    /// The family and lane of the cells yet to be divided.
    pending: Vec<(usize, usize)>,
}

impl Cells {
    pub fn build(&mut self, bodies: &[Body]) {
        self.bodies.clear();
        self.bodies.extend_from_slice(bodies);
        let count = self.bodies.len();
        self.keys.clear();
        self.keys.resize(count, 0);
        self.spare_keys.resize(count, 0);
        self.families.clear();
        self.families.reserve(count / 16);
        self.add_family(0..count);
        while let Some((family, lane)) = self.pending.pop() {
            self.families[family][lane].family = self.families.len() as u32;
            self.add_family(self.families[family][lane].range());
        }
    }

    /// Cuts `range` into four, taking the widest part that is still too full each time.
    fn add_family(&mut self, range: Range<usize>) {
        let mut family = [Cell::default(); 4];
        let mut widths = [0; 4];
        widths[0] = self.width(range.clone());
        family[0] = Cell::leaf(range);
        for lane in 1..4 {
            let widest = (1..lane).fold(0, |best, other| if widths[other] > widths[best] { other } else { best });
            if widths[widest] == 0 {
                break;
            }
            let Range { start, end } = family[widest].range();
            let bit = 1 << (widths[widest] - 1);
            let cut = start + self.keys[start..end].partition_point(|key| key & bit == 0);
            (family[widest], widths[widest]) = (Cell::leaf(start..cut), self.width(start..cut));
            (family[lane], widths[lane]) = (Cell::leaf(cut..end), self.width(cut..end));
        }
        self.pending.extend((0..4).filter(|&lane| widths[lane] > 0).map(|lane| (self.families.len(), lane)));
        self.families.push(family);
    }

    /// One more than the highest bit in which the keys of `range` differ; zero if it is to be a leaf.
    fn width(&mut self, range: Range<usize>) -> u32 {
        if range.len() <= LEAF {
            return 0;
        }
        let differences = |keys: &[u64]| (keys[range.start] ^ keys[range.end - 1]) >> 32 << 32;
        if differences(&self.keys) == 0 {
            self.sort(range.clone());
        }
        u64::BITS - differences(&self.keys).leading_zeros()
    }

    /// Sorts `range` along a curve that just covers it, so that a clump gets as fine a curve as it needs. Stable.
    #[inline(never)]
    fn sort(&mut self, range: Range<usize>) {
        let (count, bodies) = (self.bodies.len(), &mut self.bodies[range.clone()]);
        let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        for body in bodies.iter() {
            (low, high) = (low.min(body.position), high.max(body.position));
        }
        let scale = f64::from(u16::MAX) / (high - low).max_element();

        let (keys, spare) = (&mut self.keys[range.clone()], &mut self.spare_keys[range]);
        let digit = |key: u64, place: usize| (key >> (32 + place * DIGIT_BITS)) as usize % (1 << DIGIT_BITS);
        let mut counts = [[0_u32; 1 << DIGIT_BITS]; 3];
        for (index, (key, body)) in spare.iter_mut().zip(bodies.iter()).enumerate() {
            let place = (body.position - low) * scale;
            *key = interleave(nearest(place.x), nearest(place.y)) << 32 | index as u64;
            for (place, counts) in counts.iter_mut().enumerate() {
                counts[digit(*key, place)] += 1;
            }
        }
        let (mut from, mut to) = (spare, keys);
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
        self.spare_bodies.clear();
        self.spare_bodies.extend(from.iter().map(|&key| bodies[key as u32 as usize]));
        if bodies.len() == count {
            std::mem::swap(&mut self.bodies, &mut self.spare_bodies);
        } else {
            bodies.copy_from_slice(&self.spare_bodies);
        }
    }
}

/// Rounds to 16 bits, read off the number's own: a cast has to check its range, which is slow in wasm.
fn nearest(place: f64) -> u32 {
    const UNITS: f64 = (1_u64 << 52) as f64;
    u32::from((place + UNITS).to_bits() as u16)
}

/// The bits of two 16-bit numbers, in turns.
fn interleave(x: u32, y: u32) -> u64 {
    let mut bits = u64::from(x) | u64::from(y) << 32;
    bits = (bits | bits << 8) & 0x00ff_00ff_00ff_00ff;
    bits = (bits | bits << 4) & 0x0f0f_0f0f_0f0f_0f0f;
    bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
    bits = (bits | bits << 1) & 0x5555_5555_5555_5555;
    (bits | bits >> 31) & 0xffff_ffff
}
