//! The solver of persistent contacts: sequential impulses with a warm start (Catto, *Solver2D*, 2024).
//!
//! Contacts are coloured so that no two of a colour share a body, and solved four at a time. Only *changes* of velocity
//! since the interval began are `f32`, so neither a pile's own speed nor the unit of mass costs any digits.
//!
//! A substep's warm start takes no iteration over the contacts: applying the last substep's impulses again would change each
//! body's velocity exactly as it changed in that substep, so that change is simply repeated.

use glam::{DVec2, Vec2};
use wide::f32x4;

use super::{
    batch::{Batch, Rolling, set},
    struts::{Strut, Struts},
};
use crate::{
    math::{greater, set_bits},
    solver::{cache::Impulses, context::Surface},
};

/// The body that stands for everything that cannot move.
pub(super) const GROUND: u32 = 0;
/// Contacts with the ground take the last colours, so that they have the last word.
const GROUND_COLORS: u64 = !0 << 57 & !(1 << SPARE_COLOR);
/// A contact that finds no colour free has a batch to itself.
const SPARE_COLOR: usize = 63;

/// A ball, as it was when it joined.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Body {
    pub velocity: DVec2,
    /// Its spin times its radius.
    pub rim: f64,
    pub inverse_mass: f64,
    pub inverse_inertia: f64,
    pub inverse_radius: f64,
}

/// Which way a contact points, and how fast its sides may approach.
#[derive(Clone, Copy, Debug)]
pub(super) struct Heading {
    pub normal: DVec2,
    pub bias: f64,
}

impl Heading {
    #[inline(always)]
    fn apply(self, batch: &mut Batch, lane: usize, a: &Body, b: &Body) {
        let (normal, relative) = (self.normal, a.velocity - b.velocity);
        set(&mut batch.normal[0], lane, normal.x);
        set(&mut batch.normal[1], lane, normal.y);
        set(&mut batch.approach, lane, relative.dot(normal) - self.bias);
        set(&mut batch.slip, lane, relative.dot(normal.perp()) + a.rim + b.rim);
    }
}

/// Where a contact is kept: its colour in the top seven bits, and below them its place in the colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lane(u32);

impl Lane {
    pub const FIRST: Self = Self(0);

    /// The colour, the batch, and the lane of the batch.
    #[inline(always)]
    fn parts(self) -> (usize, usize, usize) {
        ((self.0 >> 25) as usize, (self.0 & 0x1ff_ffff) as usize / 4, self.0 as usize % 4)
    }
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
    bodies: Vec<Body>,
    /// By body: the change of its velocity and of the speed of its rim, and what the last substep added to that.
    change: Vec<f32x4>,
    gain: Vec<f32x4>,
    used_colors: Vec<u64>,
    colors: Vec<Color>,
    /// A bit for each colour in use.
    in_use: u64,
    /// Contacts, with those that have been removed.
    count: usize,
    pub struts: Struts,
}

fn pack(velocity: DVec2, rim: f64) -> f32x4 {
    f32x4::from_array([velocity.x as f32, velocity.y as f32, rim as f32, 0.0])
}

#[inline(always)]
fn pair(values: f32x4) -> Vec2 {
    // Adding zero makes every zero positive, so that targets that choose differently between the two still agree.
    Vec2::from_slice((values + 0.0).as_array())
}

#[inline(always)]
fn set_pair(values: &mut f32x4, pair: DVec2) {
    set(values, 0, pair.x);
    set(values, 1, pair.y);
}

impl Rows {
    pub fn clear(&mut self) {
        self.bodies.clear();
        self.change.clear();
        self.gain.clear();
        self.used_colors.clear();
        self.colors.resize_with(SPARE_COLOR + 1, Color::default);
        for color in set_bits(std::mem::take(&mut self.in_use)) {
            let Color { batches, rolling, lanes } = &mut self.colors[color];
            batches.clear();
            rolling.clear();
            *lanes = 0;
        }
        self.count = 0;
        self.struts.clear();
        self.add_body(Body::default(), DVec2::ZERO);
    }

    /// Adds a body to which the other forces give `gain` in every substep.
    #[inline(always)]
    pub fn add_body(&mut self, body: Body, gain: DVec2) {
        self.bodies.push(body);
        self.change.push(f32x4::ZERO);
        self.gain.push(pack(gain, 0.0));
        self.used_colors.push(0);
    }

    pub fn kick(&mut self, body: u32, velocity: DVec2, rim: f64) {
        self.change[body as usize] += pack(velocity, rim);
    }

    /// The change of velocity of every body but the ground.
    #[inline(always)]
    pub fn changes(&self) -> impl Iterator<Item = DVec2> {
        self.change[1..].iter().map(|&change| pair(change).as_dvec2())
    }

    /// Puts a body's velocity at `velocity`, which links have decided.
    #[inline(always)]
    pub fn set_velocity(&mut self, body: u32, velocity: DVec2) {
        set_pair(&mut self.change[body as usize], velocity - self.bodies[body as usize].velocity);
    }

    /// What the contacts have added to a body's velocity since it was set to `velocity`.
    #[inline(always)]
    pub fn added_to(&self, body: u32, velocity: DVec2) -> DVec2 {
        (pair(self.change[body as usize]) - (velocity - self.bodies[body as usize].velocity).as_vec2()).as_dvec2()
    }

    /// What the next substep will add to a body's velocity before its first iteration.
    #[inline(always)]
    pub fn gain(&self, body: u32) -> DVec2 {
        pair(self.gain[body as usize]).as_dvec2()
    }

    #[inline(always)]
    pub fn set_gain(&mut self, body: u32, gain: DVec2) {
        set_pair(&mut self.gain[body as usize], gain);
    }

    /// A body's spin, given that which it joined with.
    pub fn spin(&self, body: u32, joined: f64) -> f64 {
        joined + f64::from(self.change[body as usize].as_array()[2] + 0.0) * self.bodies[body as usize].inverse_radius
    }

    pub fn len(&self) -> usize {
        self.count
    }

    #[inline(always)]
    fn take_lane(&mut self, [a, b]: [u32; 2]) -> Lane {
        let allowed = if b == GROUND { GROUND_COLORS } else { !GROUND_COLORS };
        let taken = self.used_colors[a as usize] | self.used_colors[b as usize];
        let color = (allowed & !taken | 1 << SPARE_COLOR).trailing_zeros();
        self.used_colors[a as usize] |= 1 << color;
        self.used_colors[b as usize] |= 1 << color;
        self.used_colors[GROUND as usize] = 0;
        let Color { batches, lanes, .. } = &mut self.colors[color as usize];
        let index = *lanes;
        *lanes += if color as usize == SPARE_COLOR { 4 } else { 1 };
        if index % 4 == 0 {
            batches.push(Batch::empty());
            self.in_use |= 1 << color;
        }
        Lane(color << 25 | index)
    }

    /// Adds a contact, of which only the second body may be the ground. Its `impulses` take effect once they are
    /// repeated.
    #[inline(always)]
    pub fn add(&mut self, bodies: [u32; 2], heading: Heading, surface: Surface, impulses: Impulses) -> Lane {
        let Surface { friction, rolling_arm, .. } = surface;
        let place = self.take_lane(bodies);
        self.count += 1;
        let (color, index, lane) = place.parts();
        let (color, a, b) =
            (&mut self.colors[color], &self.bodies[bodies[0] as usize], &self.bodies[bodies[1] as usize]);
        let reduced_mass = 1.0 / (a.inverse_mass + b.inverse_mass);
        let share = [a.inverse_mass * reduced_mass, b.inverse_mass * reduced_mass];
        let rim_share = [share[0] * a.inverse_inertia, share[1] * b.inverse_inertia];
        let batch = &mut color.batches[index];
        heading.apply(batch, lane, a, b);
        for side in 0..2 {
            batch.bodies[side][lane] = bodies[side];
            set(&mut batch.share[side], lane, share[side]);
            set(&mut batch.rim_share[side], lane, rim_share[side]);
        }
        set(&mut batch.slip_mass, lane, 1.0 / (1.0 + rim_share[0] + rim_share[1]));
        set(&mut batch.friction, lane, friction);
        (batch.normal_impulse.as_mut_array()[lane], batch.friction_impulse.as_mut_array()[lane]) =
            (impulses.normal, impulses.friction);
        batch.usual.as_mut_array()[lane] = impulses.usual;
        if rolling_arm > 0.0 {
            let inverse_arm = greater(a.inverse_radius, b.inverse_radius);
            let gearing = [a.inverse_radius / inverse_arm, b.inverse_radius / inverse_arm];
            color.rolling.resize(index + 1, Rolling::default());
            let row = &mut color.rolling[index];
            set(&mut row.gearing[0], lane, gearing[0]);
            set(&mut row.gearing[1], lane, gearing[1]);
            set(&mut row.roll, lane, gearing[0] * a.rim - gearing[1] * b.rim);
            set(
                &mut row.mass,
                lane,
                1.0 / (rim_share[0] * gearing[0] * gearing[0] + rim_share[1] * gearing[1] * gearing[1]),
            );
            set(&mut row.resistance, lane, rolling_arm * inverse_arm);
            row.torque.as_mut_array()[lane] = impulses.rolling;
        }
        place
    }

    #[inline(always)]
    pub fn add_strut(&mut self, strut: Strut) {
        let [a, b] = strut.bodies.map(|body| &self.bodies[body as usize]);
        self.struts.add(strut, [a.inverse_mass, b.inverse_mass], a.velocity - b.velocity, &mut self.gain);
    }

    pub fn redirect(&mut self, place: Lane, heading: Heading) {
        let (color, index, lane) = place.parts();
        let batch = &mut self.colors[color].batches[index];
        let [a, b] = batch.bodies.map(|side| &self.bodies[side[lane] as usize]);
        heading.apply(batch, lane, a, b);
        set(&mut batch.next_slack, lane, 0.0);
    }

    /// Has every substep start with a contact's impulses, `times` more over: 1 to begin, and −1 to stop.
    pub fn repeat(&mut self, place: Lane, times: f64) {
        let ((color, index, lane), mut mask) = (place.parts(), f32x4::ZERO);
        set(&mut mask, lane, times);
        let color = &self.colors[color];
        color.batches[index].repeat(&mut self.gain, color.rolling.get(index), mask);
    }

    /// The same as to `repeat` every contact once.
    pub fn repeat_all(&mut self) {
        for color in set_bits(self.in_use) {
            let Color { batches, rolling, .. } = &self.colors[color];
            for (index, batch) in batches.iter().enumerate() {
                batch.repeat(&mut self.gain, rolling.get(index), f32x4::ONE);
            }
        }
    }

    /// Gives a contact a token load, if it has none, so that it counts as loaded until it is next solved.
    pub fn keep(&mut self, place: Lane) {
        let (color, index, lane) = place.parts();
        self.colors[color].batches[index].normal_impulse.as_mut_array()[lane] += 1e-30;
    }

    pub fn remove(&mut self, place: Lane) {
        self.repeat(place, -1.0);
        let (color, index, lane) = place.parts();
        let Batch { normal: [x, y], approach, normal_impulse, friction_impulse, .. } =
            &mut self.colors[color].batches[index];
        [x, y, approach, normal_impulse, friction_impulse].into_iter().for_each(|values| set(values, lane, 0.0));
        if let Some(rolling) = self.colors[color].rolling.get_mut(index) {
            set(&mut rolling.torque, lane, 0.0);
        }
    }

    /// A contact's bodies, its normal, and its impulses.
    #[inline(always)]
    pub fn read(&self, place: Lane) -> ([u32; 2], DVec2, Impulses) {
        let (color, index, lane) = place.parts();
        let (color, read) = (&self.colors[color], |values: &f32x4| values.as_array()[lane]);
        let Batch { bodies, normal: [x, y], normal_impulse, friction_impulse, usual, .. } = &color.batches[index];
        let rolling = color.rolling.get(index).map_or(0.0, |row| read(&row.torque));
        (
            [bodies[0][lane], bodies[1][lane]],
            Vec2::new(read(x), read(y)).as_dvec2(),
            Impulses { normal: read(normal_impulse), friction: read(friction_impulse), rolling, usual: read(usual) },
        )
    }

    /// How fast a contact's surfaces slide over each other, as the velocities stand.
    pub fn slip(&self, place: Lane) -> f64 {
        let (color, index, lane) = place.parts();
        let (batch, read) = (&self.colors[color].batches[index], |values: &f32x4| values.as_array()[lane]);
        let [a, b] = batch.bodies.map(|side| self.change[side[lane] as usize].to_array());
        let across = (a[1] - b[1]) * read(&batch.normal[0]) - (a[0] - b[0]) * read(&batch.normal[1]);
        (read(&batch.slip) + a[2] + b[2] + across).into()
    }

    pub fn set_friction(&mut self, place: Lane, coefficient: f64) {
        let (color, index, lane) = place.parts();
        set(&mut self.colors[color].batches[index].friction, lane, coefficient);
    }

    /// Opens a substep with the warm start. Until it closes, `gain` holds the change from before it.
    #[inline(never)]
    pub fn open(&mut self) {
        for (change, gain) in self.change.iter_mut().zip(&mut self.gain) {
            (*change, *gain) = (*change + *gain, *change);
        }
    }

    /// Runs an iteration, the `first` of its substep or a later one. Returns whether no speed changed by over `settled`.
    #[inline(never)]
    pub fn iterate(&mut self, first: bool, settled: f32) -> bool {
        let (change, mut largest) = (&mut self.change[..], f32x4::ZERO);
        for color in set_bits(self.in_use) {
            let Color { batches, rolling, .. } = &mut self.colors[color];
            let (resisting, free) = batches.split_at_mut(rolling.len());
            for (batch, rolling) in resisting.iter_mut().zip(rolling) {
                largest = largest.fast_max(batch.solve(change, Some(rolling), first));
            }
            for batch in free {
                largest = largest.fast_max(batch.solve(change, None, first));
            }
        }
        largest.fast_max(self.struts.iterate(change)).simd_le(f32x4::splat(settled)).all()
    }

    #[inline(never)]
    pub fn close(&mut self) {
        for (change, gain) in self.change.iter().zip(&mut self.gain) {
            *gain = *change - *gain;
        }
    }
}

#[cfg(test)]
mod tests;
