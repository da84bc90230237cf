//! The contacts of one [zone](crate::lots) of a group. A lot begins with a body that stands for the ground.

use wide::f32x4;

use super::{
    batch::{Batch, Rolling, Round, set},
    four::shared,
    rows::{Body, GROUND, Heading},
};
use crate::{
    lots::Lots,
    math::{greater, set_bits},
    solver::{cache::Impulses, context::Surface},
};

/// Contacts with the ground take the last colours, so that they have the last word.
const GROUND_COLORS: u64 = !0 << 57 & !(1 << SPARE_COLOR);
/// A contact that finds no colour free has a batch to itself.
const SPARE_COLOR: usize = 63;
const PLACE_BITS: u32 = 21;

/// Where a contact is kept: its zone in the top five bits, its colour in the next six, and then its place in the colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lane(u32);

impl Lane {
    pub const FIRST: Self = Self(0);

    #[inline(always)]
    pub fn zone(self) -> usize {
        (self.0 >> (PLACE_BITS + 6)) as usize
    }

    /// The colour, the batch, and the lane of the batch.
    #[inline(always)]
    pub fn parts(self) -> (usize, usize, usize) {
        ((self.0 >> PLACE_BITS) as usize % 64, (self.0 % (1 << PLACE_BITS)) as usize / 4, self.0 as usize % 4)
    }
}

/// The zone that is to have a contact, of which the second body may be the ground.
#[inline(always)]
pub(super) fn zone_of([a, b]: [u32; 2], lots: Lots) -> usize {
    lots.zone_of([a, if b == GROUND { a } else { b }])
}

#[derive(Debug, Default)]
pub(super) struct Color {
    pub batches: Vec<Batch>,
    /// Runs beside `batches`, as far as the last that resists rolling.
    pub rolling: Vec<Rolling>,
    lanes: u32,
}

impl Color {
    #[inline(always)]
    fn add_batches(&mut self) {
        while 4 * self.batches.len() < self.lanes as usize {
            self.batches.push(Batch::empty());
        }
    }

    /// For the contact of two bodies that has just been given this `place`, and has this `torque`.
    #[inline(always)]
    pub fn resist_rolling(&mut self, place: Lane, [a, b]: [&Body; 2], arm: f64, torque: f32) {
        let (_, index, lane) = place.parts();
        let rim_share = self.batches[index].rim_share.map(|shares| f64::from(shares.as_array()[lane]));
        let inverse_arm = greater(a.inverse_radius, b.inverse_radius);
        let gearing = [a.inverse_radius / inverse_arm, b.inverse_radius / inverse_arm];
        self.rolling.resize(index + 1, Rolling::default());
        let row = &mut self.rolling[index];
        set(&mut row.gearing[0], lane, gearing[0]);
        set(&mut row.gearing[1], lane, gearing[1]);
        set(&mut row.roll, lane, gearing[0] * a.rim - gearing[1] * b.rim);
        set(
            &mut row.mass,
            lane,
            1.0 / (rim_share[0] * gearing[0] * gearing[0] + rim_share[1] * gearing[1] * gearing[1]),
        );
        set(&mut row.resistance, lane, arm * inverse_arm);
        row.torque.as_mut_array()[lane] = torque;
    }
}

#[derive(Debug)]
pub(super) struct Zone {
    number: u32,
    /// Its first body, from which its batches count theirs.
    pub first: usize,
    pub colors: [Color; SPARE_COLOR + 1],
    /// A bit for each colour in use.
    in_use: u64,
    /// Contacts, with those that have been removed.
    pub count: usize,
    /// The most that its latest iteration has changed a speed by.
    pub largest: f32x4,
}

impl Default for Zone {
    fn default() -> Self {
        let colors = std::array::from_fn(|_| Color::default());
        Self { number: 0, first: 0, colors, in_use: 0, count: 0, largest: f32x4::ZERO }
    }
}

/// A contact that is to be added.
pub(super) struct Row {
    /// Only the second may be the ground.
    pub bodies: [u32; 2],
    pub heading: Heading,
    pub surface: Surface,
    /// They take effect once they are repeated.
    pub impulses: Impulses,
}

impl Zone {
    pub fn reset(&mut self, number: usize, first: usize) {
        for color in set_bits(std::mem::take(&mut self.in_use)) {
            let Color { batches, rolling, lanes } = &mut self.colors[color];
            batches.clear();
            rolling.clear();
            *lanes = 0;
        }
        (self.number, self.first, self.count) = (number as u32, first, 0);
    }

    /// A body of a batch, as the group counts it.
    #[inline(always)]
    pub fn body(&self, own: u32) -> u32 {
        if own == GROUND { GROUND } else { own + self.first as u32 }
    }

    /// Two bodies of the group, as its batches count them.
    #[inline(always)]
    pub fn own(&self, bodies: [u32; 2]) -> [u32; 2] {
        bodies.map(|body| body.saturating_sub(self.first as u32))
    }

    /// Finds a lane for the contact of two of its [own](Self::own) bodies, unless there is no more room. Its batch is there
    /// only after [`Self::add_batches`]. `used_colors` goes by those bodies too.
    #[inline(always)]
    pub fn take_lane(&mut self, [a, b]: [u32; 2], used_colors: &mut [u64]) -> Option<Lane> {
        let allowed = if b == GROUND { GROUND_COLORS } else { !GROUND_COLORS };
        let taken = used_colors[a as usize] | used_colors[b as usize];
        let color = (allowed & !taken | 1 << SPARE_COLOR).trailing_zeros();
        used_colors[a as usize] |= 1 << color;
        used_colors[b as usize] |= 1 << color;
        used_colors[GROUND as usize] = 0;
        let lanes = &mut self.colors[color as usize % 64].lanes;
        let index = Some(*lanes).filter(|&index| index < 1 << PLACE_BITS)?;
        *lanes += if color as usize == SPARE_COLOR { 4 } else { 1 };
        (self.in_use, self.count) = (self.in_use | 1 << color, self.count + 1);
        Some(Lane((self.number << 6 | color) << PLACE_BITS | index))
    }

    /// Adds the batches for the lanes that have been taken.
    #[inline(always)]
    pub fn add_batches(&mut self) {
        set_bits(self.in_use).for_each(|color| self.colors[color % 64].add_batches());
    }

    /// Adds a contact, unless there is no more room.
    #[inline(always)]
    pub fn add(&mut self, row: Row, all: &[Body], used_colors: &mut [u64]) -> Option<Lane> {
        let Row { bodies, heading, surface: Surface { friction, rolling_arm, .. }, impulses } = row;
        let (a, b, own) = (&all[bodies[0] as usize], &all[bodies[1] as usize], self.own(bodies));
        let place = self.take_lane(own, used_colors)?;
        let (color, index, lane) = place.parts();
        let color = &mut self.colors[color];
        color.add_batches();
        color.batches[index].set_bodies(lane, own);
        let reduced_mass = 1.0 / (a.inverse_mass + b.inverse_mass);
        let share = [a.inverse_mass * reduced_mass, b.inverse_mass * reduced_mass];
        let rim_share = [share[0] * a.inverse_inertia, share[1] * b.inverse_inertia];
        let batch = &mut color.batches[index];
        heading.apply(batch, lane, a, b);
        for side in 0..2 {
            set(&mut batch.share[side], lane, share[side]);
            set(&mut batch.rim_share[side], lane, rim_share[side]);
        }
        set(&mut batch.slip_mass, lane, 1.0 / (1.0 + rim_share[0] + rim_share[1]));
        set(&mut batch.friction, lane, friction);
        (batch.normal_impulse.as_mut_array()[lane], batch.friction_impulse.as_mut_array()[lane]) =
            (impulses.normal, impulses.friction);
        batch.usual.as_mut_array()[lane] = impulses.usual;
        if rolling_arm > 0.0 {
            color.resist_rolling(place, [a, b], rolling_arm, impulses.rolling);
        }
        Some(place)
    }

    /// Has every substep start with the impulses of all its contacts. `gain` goes by body from its first.
    pub fn repeat(&self, gain: &mut [f32x4]) {
        for color in set_bits(self.in_use) {
            let Color { batches, rolling, .. } = &self.colors[color % 64];
            for (index, batch) in batches.iter().enumerate() {
                batch.repeat(gain, rolling.get(index), f32x4::ONE);
            }
        }
    }

    #[inline(never)]
    pub fn iterate(&mut self, change: &mut [f32x4], round: Round) {
        let (change, mut largest) = (shared(change), f32x4::ZERO);
        for color in set_bits(self.in_use) {
            let Color { batches, rolling, .. } = &mut self.colors[color % 64];
            let in_turn = if color == SPARE_COLOR { batches.len() } else { rolling.len() };
            let (in_turn, free) = batches.split_at_mut(in_turn);
            for (index, batch) in in_turn.iter_mut().enumerate() {
                let push = batch.solve(change, rolling.get_mut(index), round, &mut largest);
                batch.apply(push);
            }
            // These share no body, so each can be applied while the processor waits for the next one's impulses.
            let Some((mut before, free)) = free.split_first_mut() else { continue };
            let mut pending = before.solve(change, None, round, &mut largest);
            for batch in free {
                let push = batch.solve(change, None, round, &mut largest);
                before.apply(pending);
                (before, pending) = (batch, push);
            }
            before.apply(pending);
        }
        self.largest = largest;
    }
}
