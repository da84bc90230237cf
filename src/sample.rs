//! Tells what is typical of many things from a few of them.

use std::ops::Range;

use crate::tuning::intervals::SAMPLE;

/// A measure of things that are evenly spread through a list, in ascending order.
pub(crate) struct Sample {
    bits: [u64; SAMPLE],
    count: usize,
}

impl Sample {
    /// The places that a sample of `all` looks at.
    #[inline]
    pub fn places(all: &Range<usize>) -> impl ExactSizeIterator<Item = usize> + use<> {
        let (start, length, count) = (all.start, all.len() as u64, all.len().min(SAMPLE));
        (0..count).map(move |index| start + (index as u64 * length / count as u64) as usize)
    }

    /// `all` must not be empty, and no measure negative, so that they sort as their bits do.
    #[inline(never)]
    pub fn of(all: &Range<usize>, measure: &dyn Fn(usize) -> f64) -> Self {
        let (mut bits, places) = ([0; SAMPLE], Self::places(all));
        let count = places.len();
        bits.iter_mut().zip(places).for_each(|(bits, place)| *bits = measure(place).to_bits());
        bits[..count].sort_unstable();
        Self { bits, count }
    }

    /// What this `share` of the things stay below.
    #[inline(never)]
    pub fn quantile(&self, share: f64) -> f64 {
        f64::from_bits(self.bits[((self.count - 1) as f64 * share).round() as usize])
    }
}
