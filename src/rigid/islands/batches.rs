//! The rows of a crowd, in `f32`. They are coloured so that no two of a colour share a mover, and go in batches of four.

use wide::f32x4;

use super::Tick;
use crate::{
    math::{greater, lesser, set_bits},
    rigid::{
        pairs::{Pair, State},
        row::{IMPULSE, LEAST, Row, Sides, WIDTH},
        things::Things,
    },
    tuning::rigid::RECOVERY,
};

/// Contacts with what cannot be pushed take the last colours, so that they have the last word.
const GROUND_COLORS: u32 = !0 << 24 & !(1 << SPARE_COLOR);
/// A contact that finds no colour free has a batch to itself.
const SPARE_COLOR: usize = 31;

pub(in crate::rigid) type RowVisitor<'a> = dyn FnMut(u32, &mut Row<f64>, [f64; 4]) + 'a;

/// Four contacts side by side.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Lanes {
    pub row: Row<f32x4>,
    /// What each point's gap would be, were its sides back where the interval found them.
    pub gaps: [f32x4; 2],
    /// How deep it may sink, and how fast it may push back from further down.
    pub slop: f32x4,
    pub recovery: f32x4,
}

impl Lanes {
    #[inline(always)]
    pub fn numbers(&mut self) -> &mut [[f32; 4]; WIDTH + 4] {
        bytemuck::cast_mut(self)
    }
}

#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
pub(super) struct Batch {
    pub lanes: Lanes,
    movers: [[u32; 4]; 2],
    pub pairs: [u32; 4],
    pub used: usize,
    pub rolls: bool,
}

#[derive(Debug, Default)]
pub(in crate::rigid) struct Crowd {
    /// The pairs that have no row, some of them twice.
    pub watched: Vec<u32>,
    colors: Vec<Vec<Batch>>,
    /// A bit for each colour in use.
    in_use: u32,
    pub contacts: usize,
    /// The movers in its rows that cannot be pushed, and yet move.
    pub driven: Vec<u32>,
    /// How long the impulses in its rows took.
    pub duration: f64,
}

impl Batch {
    #[inline(always)]
    fn gather(&self, packed: &[f32x4]) -> Sides<f32x4> {
        let side = |[a, b, c, d]: [u32; 4]| {
            let [x, y, spin, _] =
                f32x4::transpose([packed[a as usize], packed[b as usize], packed[c as usize], packed[d as usize]]);
            [x, y, spin]
        };
        [side(self.movers[0]), side(self.movers[1])]
    }

    #[inline(always)]
    fn scatter(&self, packed: &mut [f32x4], sides: Sides<f32x4>) {
        for ([a, b, c, d], [x, y, spin]) in self.movers.into_iter().zip(sides) {
            [packed[a as usize], packed[b as usize], packed[c as usize], packed[d as usize]] =
                f32x4::transpose([x, y, spin, spin]);
        }
    }
}

impl Crowd {
    /// Gives the pair with this `index` a place in a batch, whose lane is returned to be filled.
    #[inline(always)]
    pub(super) fn seat(
        &mut self,
        things: &mut Things,
        pair: &mut Pair,
        index: u32,
        rolls: bool,
    ) -> (&mut Lanes, usize) {
        let [a, b] = things.sides(pair.movers);
        let allowed = if a.is_pushable() & b.is_pushable() { !GROUND_COLORS } else { GROUND_COLORS };
        let color = (allowed & !(a.colors | b.colors) | 1 << SPARE_COLOR).trailing_zeros();
        if self.colors.is_empty() {
            self.colors.resize(SPARE_COLOR + 1, Vec::new());
        }
        let batches = &mut self.colors[color as usize];
        if color as usize == SPARE_COLOR || batches.last().is_none_or(|batch| batch.used == 4) {
            batches.resize_with(batches.len() + 1, bytemuck::Zeroable::zeroed);
        }
        let batch = batches.last_mut().expect("it has just been made");
        let lane = batch.used % 4;
        if lane == 0 {
            (batch.movers, batch.pairs) = ([[things.ground; 4]; 2], [index; 4]);
        }
        for (side, index) in pair.movers.into_iter().enumerate() {
            let mover = &mut things.movers[index as usize];
            (batch.movers[side][lane], mover.colors) = (index, mover.colors | u32::from(mover.is_pushable()) << color);
        }
        (batch.pairs[lane], batch.used, batch.rolls) = (index, lane + 1, batch.rolls | rolls);
        (self.in_use, self.contacts) = (self.in_use | 1 << color, self.contacts + 1);
        (pair.state, pair.version) = (State::Packed, pair.version + 1);
        (&mut batch.lanes, lane)
    }

    pub(super) fn batches(&mut self) -> impl Iterator<Item = &mut Batch> {
        self.colors.iter_mut().flatten()
    }

    /// Takes its rows apart. Their pairs keep the loads, and are watched.
    #[inline(always)]
    pub fn unseat(&mut self, pairs: &mut [Pair]) {
        let rate = f32x4::splat((1.0 / self.duration) as f32);
        for color in set_bits(std::mem::take(&mut self.in_use).into()) {
            for batch in &self.colors[color] {
                let loads = f32x4::transpose(batch.lanes.row.impulses().map(|impulses| impulses * rate + 0.0));
                for (loads, &number) in loads.iter().zip(&batch.pairs).take(batch.used) {
                    let pair = &mut pairs[number as usize];
                    pair.loads[..4].copy_from_slice(loads.as_array());
                    pair.state = State::Resting;
                    self.watched.push(number);
                }
            }
            self.colors[color].clear();
        }
        self.driven.clear();
        self.contacts = 0;
    }

    /// Hands `visit` a copy of each row, with its pair's index and, given the movers' `speeds`, those of its levers. What it
    /// changes is kept.
    pub fn visit_rows(&mut self, speeds: Option<&[f32x4]>, visit: &mut RowVisitor) {
        for color in set_bits(self.in_use.into()) {
            for batch in &mut self.colors[color] {
                let levers = speeds.map_or([f32x4::ZERO; 4], |speeds| batch.lanes.row.speeds(&batch.gather(speeds)));
                for (lane, &pair) in batch.pairs.iter().enumerate().take(batch.used) {
                    let read = |four: f32x4| f64::from(four.as_array()[lane]);
                    let mut row = Row(batch.lanes.row.0.map(read));
                    visit(pair, &mut row, levers.map(read));
                    batch.lanes.numbers().iter_mut().zip(row.0).for_each(|(four, value)| four[lane] = value as f32);
                }
            }
        }
    }

    /// Applies the last kick's impulses again, and finds how fast each gap may close.
    #[inline(never)]
    pub fn warm_up(&mut self, speeds: &mut [f32x4], travels: &[f32x4], tick: Tick, dt: f64) {
        let recovery = if tick.drift > 0.0 { lesser(RECOVERY[0] / dt, RECOVERY[1] / tick.substep) } else { 0.0 };
        let [scale, per_horizon, recovery] =
            [tick.duration / self.duration, 1.0 / tick.horizon(), recovery].map(|x| f32x4::splat(x as f32));
        // A very short kick may stop something, and yet says little of the forces.
        self.duration = greater(tick.duration, 0.4 * tick.substep);
        for color in set_bits(self.in_use.into()) {
            for batch in &mut self.colors[color] {
                let [first, second, ..] = batch.lanes.row.speeds(&batch.gather(travels));
                for (point, opened) in [(0, first), (1, second)] {
                    let gap = batch.lanes.gaps[point] + opened;
                    let pushing =
                        ((-gap - batch.lanes.slop) * recovery).fast_min(batch.lanes.recovery).fast_max(f32x4::ZERO);
                    batch.lanes.row.0[LEAST + point] = pushing - gap.fast_max(f32x4::ZERO) * per_horizon;
                }
                batch.lanes.row.0[IMPULSE..IMPULSE + 4].iter_mut().for_each(|impulse| *impulse *= scale);
                let mut sides = batch.gather(speeds);
                batch.lanes.row.apply(&mut sides, batch.lanes.row.impulses(), batch.rolls);
                batch.scatter(speeds, sides);
            }
        }
    }

    #[inline(never)]
    pub fn iterate(&mut self, speeds: &mut [f32x4]) {
        for color in set_bits(self.in_use.into()) {
            for batch in &mut self.colors[color] {
                let mut sides = batch.gather(speeds);
                batch.lanes.row.solve(&mut sides, batch.rolls);
                batch.scatter(speeds, sides);
            }
        }
    }
}
