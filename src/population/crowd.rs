//! Which spots are free, for placing balls at random without overlaps.

use glam::DVec2;

const END: u32 = u32::MAX;
/// More giants than this get a coarser grid of their own.
const FEW_GIANTS: usize = 64;

/// Discs in a hashed grid whose cells are as wide as the largest disc that will be asked about.
pub(super) struct Crowd {
    cell: f64,
    /// The latest disc in each bucket.
    heads: Vec<u32>,
    /// Centre, radius, and the disc before it in its bucket.
    discs: Vec<(DVec2, f64, u32)>,
    /// The discs that are too wide for a cell.
    giants: Vec<(DVec2, f64)>,
    coarser: Option<Box<Crowd>>,
    /// How many discs have been looked at, as a measure of the work done.
    pub looks: u64,
}

impl Crowd {
    /// Holds `discs`, with room for `more` that are no larger than `largest_radius`.
    pub fn new(discs: Vec<(DVec2, f64)>, largest_radius: f64, more: usize) -> Self {
        let (fitting, mut giants): (Vec<_>, Vec<_>) =
            discs.into_iter().partition(|&(_, radius)| radius <= largest_radius);
        let coarser = (giants.len() > FEW_GIANTS).then(|| {
            let smallest = giants.iter().fold(f64::INFINITY, |smallest, &(_, radius)| smallest.min(radius));
            Box::new(Self::new(std::mem::take(&mut giants), 2.0 * smallest, 0))
        });
        let count = fitting.len() + more;
        let (heads, discs) = (vec![END; (2 * count).next_power_of_two()], Vec::with_capacity(count));
        let mut crowd = Self { cell: 2.0 * largest_radius, heads, discs, giants, coarser, looks: 0 };
        fitting.into_iter().for_each(|(center, radius)| crowd.add(center, radius));
        crowd
    }

    pub fn add(&mut self, center: DVec2, radius: f64) {
        let bucket = self.bucket((center / self.cell).floor());
        let before = std::mem::replace(&mut self.heads[bucket], self.discs.len() as u32);
        self.discs.push((center, radius, before));
    }

    pub fn is_clear(&mut self, center: DVec2, radius: f64) -> bool {
        let touches = |other: DVec2, reach: f64| center.distance_squared(other) < (radius + reach) * (radius + reach);
        let cell = (center / self.cell).floor();
        for column in [0.0, -1.0, 1.0] {
            for row in [0.0, -1.0, 1.0] {
                let mut next = self.heads[self.bucket(cell + DVec2::new(column, row))];
                while let Some(&(other, reach, before)) = self.discs.get(next as usize) {
                    self.looks += 1;
                    if touches(other, reach) {
                        return false;
                    }
                    next = before;
                }
            }
        }
        if let Some(coarser) = &mut self.coarser {
            let is_clear = coarser.is_clear(center, radius);
            self.looks += 1 + std::mem::take(&mut coarser.looks);
            return is_clear;
        }
        self.looks += self.giants.len() as u64;
        !self.giants.iter().any(|&(other, reach)| touches(other, reach))
    }

    /// A column's cells lie side by side, and columns are strewn by Fibonacci hashing.
    fn bucket(&self, cell: DVec2) -> usize {
        let column = (cell.x as i64 as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        (column.wrapping_add(cell.y as i64 as u64) & (self.heads.len() as u64 - 1)) as usize
    }
}
