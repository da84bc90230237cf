//! The arithmetic of pressed contacts: sequential impulses with a warm start (Catto, *Solver2D*, 2024).
//!
//! Contacts are coloured so that no two of a colour share a body, and solved four at a time in `f32`. Only *changes*
//! of velocity since the slice began are `f32`, and impulses are kept as the change of relative speed that they make,
//! so neither a pile's own speed nor the unit of mass costs any digits.
//!
//! The warm start takes no pass over the contacts: applying last tick's impulses again changes each body's velocity
//! exactly as it changed in the last tick, so that change is simply repeated.

#![allow(clippy::disallowed_methods, reason = "fast_min and fast_max differ only in the sign of a zero, which is lost")]

use glam::{DVec2, Vec2};
use wide::f32x4;

/// The body that stands for everything that cannot move.
pub(super) const GROUND: u32 = 0;
/// Contacts with the ground take the last colours, so that they have the last word.
const GROUND_COLORS: u64 = !0 << 58;
/// A contact that finds no colour free has a batch to itself.
const SPARE_COLOR: usize = 64;

/// One side of a contact.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Side {
    pub body: u32,
    /// Its share of the change of relative speed: its inverse mass over the sum of both.
    pub share: f64,
    /// The same for the speed of its rim: `share` over its inertia.
    pub rim_share: f64,
    /// The smaller radius of the two over its own.
    pub gearing: f64,
    /// Its velocity and the speed of its rim, apart from the changes kept here.
    pub velocity: DVec2,
    pub rim: f64,
}

/// A contact's impulses in one tick, each over the contact's reduced mass.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Impulses {
    pub normal: f32,
    pub friction: f32,
    pub rolling: f32,
}

/// Where a contact is kept.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lane {
    color: u8,
    index: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Batch {
    bodies: [[u32; 4]; 2],
    normal: [f32x4; 2],
    /// The speed of approach, and of slip, that the sides had before any change.
    approach: f32x4,
    slip: f32x4,
    /// The gap, as the speed that would close it in a tick.
    slack: f32x4,
    share: [f32x4; 2],
    rim_share: [f32x4; 2],
    slip_mass: f32x4,
    coefficient: f32x4,
    push: f32x4,
    rub: f32x4,
}

#[derive(Clone, Copy, Debug, Default)]
struct Rolling {
    gearing: [f32x4; 2],
    roll: f32x4,
    mass: f32x4,
    coefficient: f32x4,
    torque: f32x4,
}

#[derive(Debug, Default)]
struct Color {
    batches: Vec<Batch>,
    /// Runs beside `batches`, as far as the last that resists rolling.
    rolling: Vec<Rolling>,
    lanes: u32,
}

#[derive(Debug, Default)]
pub(super) struct Rows {
    /// By body: the change of its velocity and of the speed of its rim, and what the last tick added to that.
    change: Vec<f32x4>,
    gain: Vec<f32x4>,
    used_colors: Vec<u64>,
    colors: Vec<Color>,
}

fn pack(velocity: DVec2, rim: f64) -> f32x4 {
    f32x4::from_array([velocity.x as f32, velocity.y as f32, rim as f32, 0.0])
}

fn set(values: &mut f32x4, lane: usize, value: f64) {
    values.as_mut_array()[lane] = value as f32;
}

impl Rows {
    pub fn clear(&mut self) {
        self.change.clear();
        self.gain.clear();
        self.used_colors.clear();
        for color in &mut self.colors {
            color.batches.clear();
            color.rolling.clear();
            color.lanes = 0;
        }
        self.add_body(DVec2::ZERO);
    }

    /// Adds a body to which the other forces give `gain` in every tick.
    pub fn add_body(&mut self, gain: DVec2) {
        self.change.push(f32x4::ZERO);
        self.gain.push(pack(gain, 0.0));
        self.used_colors.push(0);
    }

    pub fn kick(&mut self, body: u32, velocity: DVec2, rim: f64) {
        self.change[body as usize] += pack(velocity, rim);
    }

    /// How much a body's velocity, and the speed of its rim, have changed.
    #[inline]
    pub fn change(&self, body: usize) -> (DVec2, f64) {
        // Adding zero makes every zero positive.
        let [x, y, rim, _] = (self.change[body] + 0.0).to_array();
        (Vec2::new(x, y).as_dvec2(), rim.into())
    }

    pub fn batches(&self) -> usize {
        self.colors.iter().map(|color| color.batches.len()).sum()
    }

    fn take_lane(&mut self, [a, b]: [u32; 2]) -> Lane {
        let allowed = if a == GROUND || b == GROUND { GROUND_COLORS } else { !GROUND_COLORS };
        let color = (allowed & !(self.used_colors[a as usize] | self.used_colors[b as usize])).trailing_zeros();
        for body in [a, b].into_iter().filter(|&body| body != GROUND) {
            self.used_colors[body as usize] |= 1_u64.unbounded_shl(color);
        }
        self.colors.resize_with(SPARE_COLOR + 1, Color::default);
        let Color { batches, lanes, .. } = &mut self.colors[color as usize];
        let index = *lanes;
        *lanes += if color as usize == SPARE_COLOR { 4 } else { 1 };
        if index % 4 == 0 {
            batches.push(Batch::default());
        }
        Lane { color: color as u8, index }
    }

    /// Adds a contact, which does nothing until it is aimed. `rolling` is the most torque against rolling, over the
    /// normal force and the smaller radius.
    pub fn add(&mut self, sides: &[Side; 2], friction: f64, rolling: f64, impulses: Impulses) -> Lane {
        let place = self.take_lane(sides.map(|side| side.body));
        let (color, index, lane) =
            (&mut self.colors[place.color as usize], place.index as usize / 4, place.index as usize % 4);
        let batch = &mut color.batches[index];
        for (which, side) in sides.iter().enumerate() {
            batch.bodies[which][lane] = side.body;
            set(&mut batch.share[which], lane, side.share);
            set(&mut batch.rim_share[which], lane, side.rim_share);
        }
        let [a, b] = sides;
        set(&mut batch.slip_mass, lane, 1.0 / (1.0 + a.rim_share + b.rim_share));
        set(&mut batch.coefficient, lane, friction);
        set(&mut batch.push, lane, impulses.normal.into());
        set(&mut batch.rub, lane, impulses.friction.into());
        if rolling > 0.0 {
            color.rolling.resize(index + 1, Rolling::default());
            let row = &mut color.rolling[index];
            set(&mut row.gearing[0], lane, a.gearing);
            set(&mut row.gearing[1], lane, b.gearing);
            set(&mut row.roll, lane, a.gearing * a.rim - b.gearing * b.rim);
            set(&mut row.mass, lane, 1.0 / (a.rim_share * a.gearing * a.gearing + b.rim_share * b.gearing * b.gearing));
            set(&mut row.coefficient, lane, rolling);
            set(&mut row.torque, lane, impulses.rolling.into());
        }
        place
    }

    /// Points a contact along `normal`, with a gap that the speed `slack` would close in a tick, and starts repeating
    /// its impulses. One that has been aimed before must first be `withdrawn`.
    pub fn aim(&mut self, place: Lane, sides: &[Side; 2], normal: DVec2, slack: f64) {
        let (batch, lane) = self.batch_mut(place);
        let relative = sides[0].velocity - sides[1].velocity;
        set(&mut batch.normal[0], lane, normal.x);
        set(&mut batch.normal[1], lane, normal.y);
        set(&mut batch.approach, lane, relative.dot(normal));
        set(&mut batch.slip, lane, relative.dot(normal.perp()) + sides[0].rim + sides[1].rim);
        set(&mut batch.slack, lane, slack);
        self.repeat(place, 1.0);
    }

    /// Stops repeating a contact's impulses.
    pub fn withdraw(&mut self, place: Lane) {
        self.repeat(place, -1.0);
    }

    pub fn remove(&mut self, place: Lane) {
        self.withdraw(place);
        let (batch, lane) = self.batch_mut(place);
        let ([x, y], [a, b], [rim_a, rim_b]) = (&mut batch.normal, &mut batch.share, &mut batch.rim_share);
        for values in [x, y, a, b, rim_a, rim_b, &mut batch.approach, &mut batch.push, &mut batch.rub] {
            set(values, lane, 0.0);
        }
    }

    fn batch_mut(&mut self, place: Lane) -> (&mut Batch, usize) {
        (&mut self.colors[place.color as usize].batches[place.index as usize / 4], place.index as usize % 4)
    }

    pub fn impulses(&self, place: Lane) -> Impulses {
        let (color, index, lane) =
            (&self.colors[place.color as usize], place.index as usize / 4, place.index as usize % 4);
        let Batch { push, rub, .. } = &color.batches[index];
        let rolling = color.rolling.get(index).map_or(0.0, |row| row.torque.as_array()[lane]);
        Impulses { normal: push.as_array()[lane], friction: rub.as_array()[lane], rolling }
    }

    fn repeat(&mut self, place: Lane, sign: f32) {
        let Impulses { normal: push, friction: rub, rolling: torque } = self.impulses(place);
        let (color, index, lane) =
            (&self.colors[place.color as usize], place.index as usize / 4, place.index as usize % 4);
        let batch = &color.batches[index];
        let read = |values: &f32x4| values.as_array()[lane];
        let normal = Vec2::from(batch.normal.each_ref().map(read));
        let impulse = normal * push + normal.perp() * rub;
        for (which, way) in [(0, -1.0), (1, 1.0)] {
            let gearing = color.rolling.get(index).map_or(0.0, |row| read(&row.gearing[which]));
            let velocity = impulse * (way * read(&batch.share[which]));
            let rim = (way * torque * gearing - rub) * read(&batch.rim_share[which]);
            self.gain[batch.bodies[which][lane] as usize] +=
                f32x4::from_array([velocity.x, velocity.y, rim, 0.0]) * sign;
        }
    }

    /// Runs one tick of `passes.start` to `passes.end` passes, which stop once none changes a speed by `settled`.
    pub fn tick(&mut self, passes: std::ops::Range<usize>, settled: f32) {
        // Until the end, `gain` holds the change from before the tick.
        for (change, gain) in self.change.iter_mut().zip(&mut self.gain) {
            (*change, *gain) = (*change + *gain, *change);
        }
        for pass in 0..passes.end {
            let mut largest = f32x4::ZERO;
            for Color { batches, rolling, .. } in &mut self.colors {
                let (resisting, free) = batches.split_at_mut(rolling.len());
                for (batch, rolling) in resisting.iter_mut().zip(rolling) {
                    largest = largest.fast_max(batch.solve(&mut self.change, Some(rolling), pass == 0));
                }
                for batch in free {
                    largest = largest.fast_max(batch.solve(&mut self.change, None, pass == 0));
                }
            }
            if pass + 1 >= passes.start && largest.simd_le(f32x4::splat(settled)).all() {
                break;
            }
        }
        for (change, gain) in self.change.iter().zip(&mut self.gain) {
            *gain = *change - *gain;
        }
    }
}

impl Batch {
    /// Returns how much each contact changed a speed.
    #[inline(always)]
    fn solve(&mut self, change: &mut [f32x4], rolling: Option<&mut Rolling>, first: bool) -> f32x4 {
        let gather = |[a, b, c, d]: [u32; 4]| {
            f32x4::transpose([change[a as usize], change[b as usize], change[c as usize], change[d as usize]])
        };
        let ([mut ax, mut ay, mut a_rim, _], [mut bx, mut by, mut b_rim, _]) =
            (gather(self.bodies[0]), gather(self.bodies[1]));
        let [nx, ny] = self.normal;
        let (x, y) = (ax - bx, ay - by);
        let limit = |wanted: f32x4, most: f32x4| wanted.fast_min(most).fast_max(-most);

        let approach = self.approach + x * nx + y * ny;
        if first {
            // What is left of the gap after the last tick. A loaded contact has none.
            let left = (self.slack - approach).fast_max(f32x4::ZERO);
            self.slack = left & self.push.simd_eq(f32x4::ZERO);
        }
        let push = (approach - self.slack).fast_max(-self.push);
        self.push += push;

        let mut largest = push.abs();
        if let Some(row) = rolling {
            let roll = row.roll + row.gearing[0] * a_rim - row.gearing[1] * b_rim;
            let torque = limit(row.torque + roll * row.mass, row.coefficient * self.push) - row.torque;
            row.torque += torque;
            a_rim -= torque * row.gearing[0] * self.rim_share[0];
            b_rim += torque * row.gearing[1] * self.rim_share[1];
            largest = largest.fast_max(torque.abs());
        }

        let slip = self.slip + y * nx - x * ny + a_rim + b_rim;
        let rub = limit(self.rub + slip * self.slip_mass, self.coefficient * self.push) - self.rub;
        self.rub += rub;

        let (x, y) = (push * nx - rub * ny, push * ny + rub * nx);
        (ax, ay, a_rim) = (ax - x * self.share[0], ay - y * self.share[0], a_rim - rub * self.rim_share[0]);
        (bx, by, b_rim) = (bx + x * self.share[1], by + y * self.share[1], b_rim - rub * self.rim_share[1]);
        for (bodies, values) in
            [(self.bodies[0], [ax, ay, a_rim, f32x4::ZERO]), (self.bodies[1], [bx, by, b_rim, f32x4::ZERO])]
        {
            for (body, value) in bodies.into_iter().zip(f32x4::transpose(values)) {
                change[body as usize] = value;
            }
        }
        largest.fast_max(rub.abs())
    }
}
