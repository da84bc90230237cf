//! A row between two movers, in `f64`.

use glam::DVec2;

use super::{
    mover::Working,
    pairs::Pair,
    row::{IMPULSE, MASS, ROLLING, Row, Sides},
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub row: Row<f64>,
    pub pair: u32,
    pub movers: [u32; 2],
    /// The latest change of its impulses, and the direction in which they are being hurried.
    pub change: [f64; 4],
    pub trend: [f64; 4],
    /// The impulses of an impact's earlier phase.
    pub earlier: [f64; 4],
}

impl Contact {
    pub fn new(row: Row<f64>, index: u32, pair: &Pair) -> Self {
        Self { row, pair: index, movers: pair.movers, change: [0.0; 4], trend: [0.0; 4], earlier: [0.0; 4] }
    }

    #[inline(always)]
    fn sides(&self, working: &[Working]) -> Sides<f64> {
        self.movers.map(|mover| {
            let speed = working[mover as usize].speed;
            [speed.linear.x, speed.linear.y, speed.spin]
        })
    }

    #[inline(always)]
    fn store(&self, working: &mut [Working], sides: Sides<f64>) {
        for (mover, [x, y, spin]) in self.movers.into_iter().zip(sides) {
            let speed = &mut working[mover as usize].speed;
            (speed.linear, speed.spin) = (DVec2::new(x, y) + 0.0, spin + 0.0);
        }
    }

    #[inline(never)]
    pub fn speeds(&self, working: &[Working]) -> [f64; 4] {
        self.row.speeds(&self.sides(working))
    }

    #[inline(never)]
    pub fn apply(&self, working: &mut [Working], impulses: [f64; 4]) {
        let mut sides = self.sides(working);
        self.row.apply(&mut sides, impulses, true);
        self.store(working, sides);
    }

    /// Carries its impulses on by `share` of their trend, which then takes up the latest change.
    #[inline(always)]
    pub fn hurry(&mut self, working: &mut [Working], share: f64) {
        let push = self.trend.map(|trend| trend * share);
        if share > 0.0 {
            self.apply(working, push);
        }
        for (lever, push) in push.into_iter().enumerate() {
            self.row.0[IMPULSE + lever] += push;
            self.trend[lever] = push + self.change[lever];
        }
    }

    /// Returns the sum of the squares of the changes.
    #[inline(always)]
    pub fn solve(&mut self, working: &mut [Working]) -> f64 {
        let mut sides = self.sides(working);
        self.change = self.row.solve(&mut sides, self.row.0[MASS + ROLLING] > 0.0);
        self.store(working, sides);
        self.change.iter().map(|change| change * change).sum()
    }
}
