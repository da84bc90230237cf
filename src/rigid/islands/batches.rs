//! The rows of a crowd, in `f32`. They are coloured so that no two of a colour share a mover, and go in batches of four.

use wide::f32x4;

use super::Tick;
use crate::{
    lots::Lots,
    math::{greater, lesser, set_bits},
    parallel::{self, Keyed, Parts},
    rigid::{
        mover::Mover,
        pairs::{Pair, Pairs, State},
        row::{IMPULSE, LEAST, Row, Sides, WIDTH},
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
    /// Counted from the first of its zone. A lane that is not in use has those of the first lane.
    movers: [[u32; 4]; 2],
    pub pairs: [u32; 4],
    pub used: usize,
    pub rolls: bool,
}

/// The rows of one [zone](crate::lots). Those with what cannot be pushed are all in zone 0.
#[derive(Debug, Default)]
pub(super) struct Zone {
    /// Its first mover.
    first: usize,
    colors: [Vec<Batch>; SPARE_COLOR + 1],
    /// A bit for each colour in use.
    in_use: u32,
    contacts: usize,
    /// Some of its pairs, for the pass that is under way.
    pub listed: Vec<u32>,
}

#[derive(Debug, Default)]
pub(in crate::rigid) struct Crowd {
    /// The pairs that have no row, some of them twice.
    pub watched: Vec<u32>,
    pub(super) lots: Lots,
    pub(super) zones: Parts<Zone>,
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
            // The first lane has the last word.
            let [first, second, third, fourth] = f32x4::transpose([x, y, spin, spin]);
            (packed[d as usize], packed[c as usize], packed[b as usize], packed[a as usize]) =
                (fourth, third, second, first);
        }
    }
}

impl Zone {
    /// Gives the pair with this `index` a place in a batch, whose lane is returned to be filled. The `movers` are its own.
    #[inline(always)]
    pub fn seat(&mut self, movers: &mut [Mover], pair: &mut Pair, index: u32, rolls: bool) -> (&mut Lanes, usize) {
        let sides = pair.movers.map(|mover| mover - self.first as u32);
        let [a, b] = [&movers[sides[0] as usize], &movers[sides[1] as usize]];
        let allowed = if a.is_pushable() & b.is_pushable() { !GROUND_COLORS } else { GROUND_COLORS };
        let color = (allowed & !(a.colors | b.colors) | 1 << SPARE_COLOR).trailing_zeros();
        let batches = &mut self.colors[color as usize];
        if color as usize == SPARE_COLOR || batches.last().is_none_or(|batch| batch.used == 4) {
            batches.resize_with(batches.len() + 1, bytemuck::Zeroable::zeroed);
        }
        let batch = batches.last_mut().expect("it has just been made");
        let lane = batch.used % 4;
        if lane == 0 {
            (batch.movers, batch.pairs) = (sides.map(|side| [side; 4]), [index; 4]);
        }
        for (side, index) in sides.into_iter().enumerate() {
            let mover = &mut movers[index as usize];
            (batch.movers[side][lane], mover.colors) = (index, mover.colors | u32::from(mover.is_pushable()) << color);
        }
        (batch.pairs[lane], batch.used, batch.rolls) = (index, lane + 1, batch.rolls | rolls);
        (self.in_use, self.contacts) = (self.in_use | 1 << color, self.contacts + 1);
        (pair.state, pair.version) = (State::Packed, pair.version + 1);
        (&mut batch.lanes, lane)
    }

    #[inline(always)]
    pub fn each_batch(&mut self, mut visit: impl FnMut(&mut Batch)) {
        for color in set_bits(self.in_use.into()) {
            for batch in &mut self.colors[color % 32] {
                visit(batch);
            }
        }
    }

    /// Takes its rows apart, and lists their pairs, which keep the impulses times `rate` as their loads.
    #[inline(never)]
    fn unseat(&mut self, pairs: &mut Keyed<Pair>, rate: f32x4) {
        for color in set_bits(std::mem::take(&mut self.in_use).into()) {
            for batch in &self.colors[color] {
                let loads = f32x4::transpose(batch.lanes.row.impulses().map(|impulses| impulses * rate + 0.0));
                for (loads, &number) in loads.iter().zip(&batch.pairs).take(batch.used) {
                    let pair = &mut pairs[number as usize];
                    pair.loads[..4].copy_from_slice(loads.as_array());
                    pair.state = State::Resting;
                    self.listed.push(number);
                }
            }
            self.colors[color].clear();
        }
        self.contacts = 0;
    }
}

impl Crowd {
    pub fn contacts(&self) -> usize {
        self.zones.iter().map(|zone| zone.contacts).sum()
    }

    /// For one that has no rows.
    pub(super) fn cut_into(&mut self, lots: Lots) {
        self.lots = lots;
        self.zones.take(lots.zones()).enumerate().for_each(|(number, zone)| zone.first = lots.first(number));
    }

    /// As [`Zone::seat`], among all the `movers`.
    #[inline(always)]
    pub(super) fn seat(
        &mut self,
        movers: &mut [Mover],
        pairs: &mut Pairs,
        index: u32,
        rolls: bool,
    ) -> (&mut Lanes, usize) {
        let pair = &mut pairs.list[index as usize];
        let is_inner = pair.movers.iter().all(|&mover| movers[mover as usize].is_pushable());
        let number = if is_inner { self.lots.zone_of(pair.movers) } else { 0 };
        pairs.zones[index as usize] = number as u32;
        let zone = &mut self.zones[number];
        zone.seat(&mut movers[zone.first..], pair, index, rolls)
    }

    /// Takes its rows apart. Their pairs keep the loads, and are watched.
    #[inline(always)]
    pub fn unseat(&mut self, pairs: &mut Pairs) {
        let (rate, mut pairs) =
            (f32x4::splat((1.0 / self.duration) as f32), Keyed::new(&mut pairs.list, 0, &pairs.zones));
        let parts = self.zones.iter_mut().zip(1..).map(|(zone, next)| (zone, pairs.take_below(next)));
        parallel::each(parts, |(zone, mut pairs)| zone.unseat(&mut pairs, rate));
        self.zones.iter_mut().for_each(|zone| self.watched.append(&mut zone.listed));
        self.driven.clear();
    }

    /// Hands `visit` a copy of each row, with its pair's index and, given the movers' `speeds`, those of its levers. What it
    /// changes is kept.
    pub fn visit_rows(&mut self, speeds: Option<&[f32x4]>, visit: &mut RowVisitor) {
        for zone in self.zones.iter_mut() {
            let speeds = speeds.map(|speeds| &speeds[zone.first..]);
            zone.each_batch(|batch| {
                let levers = speeds.map_or([f32x4::ZERO; 4], |speeds| batch.lanes.row.speeds(&batch.gather(speeds)));
                for (lane, &pair) in batch.pairs.iter().enumerate().take(batch.used) {
                    let read = |four: f32x4| f64::from(four.as_array()[lane]);
                    let mut row = Row(batch.lanes.row.0.map(read));
                    visit(pair, &mut row, levers.map(read));
                    batch.lanes.numbers().iter_mut().zip(row.0).for_each(|(four, value)| four[lane] = value as f32);
                }
            });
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
        self.lots.each_zone(&mut self.zones, speeds, &|zone, speeds| {
            let travels = &travels[zone.first..];
            zone.each_batch(|batch| {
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
            });
        });
    }

    #[inline(never)]
    pub fn iterate(&mut self, speeds: &mut [f32x4]) {
        self.lots.each_zone(&mut self.zones, speeds, &|zone, speeds| {
            zone.each_batch(|batch| {
                let mut sides = batch.gather(speeds);
                batch.lanes.row.solve(&mut sides, batch.rolls);
                batch.scatter(speeds, sides);
            });
        });
    }
}
