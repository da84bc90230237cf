//! The solver of persistent contacts: sequential impulses with a warm start (Catto, *Solver2D*, 2024).
//!
//! Contacts are coloured so that no two of a colour share a body, and solved four at a time. Only *changes* of velocity
//! since the interval began are `f32`, so neither a pile's own speed nor the unit of mass costs any digits.
//!
//! A substep's warm start takes no iteration over the contacts: applying the last substep's impulses again would change each
//! body's velocity exactly as it changed in that substep, so that change is simply repeated.

use std::ops::Range;

use glam::{DVec2, Vec2};
use wide::f32x4;

use super::{
    batch::{Batch, Round, set},
    struts::{Strut, Struts},
    tiles::Tile,
    zone::{Lane, Row, Zone, zone_of},
};
use crate::{
    lots::Lots,
    parallel::{self, Parts},
    solver::cache::Impulses,
    tuning::threads::LIGHT_RUN,
};

/// The body that stands for everything that cannot move.
pub(super) const GROUND: u32 = 0;

/// A ball, as it was when it joined.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Body {
    pub velocity: DVec2,
    /// Its spin times its radius.
    pub rim: f64,
    pub inverse_mass: f64,
    pub inverse_inertia: f64,
    pub inverse_radius: f64,
    pub tile: Tile,
}

/// Which way a contact points, and how fast its sides may approach.
#[derive(Clone, Copy, Debug)]
pub(super) struct Heading {
    pub normal: DVec2,
    pub bias: f64,
}

impl Heading {
    #[inline(always)]
    pub fn apply(self, batch: &mut Batch, lane: usize, a: &Body, b: &Body) {
        let (normal, relative) = (self.normal, a.velocity - b.velocity);
        set(&mut batch.normal[0], lane, normal.x);
        set(&mut batch.normal[1], lane, normal.y);
        set(&mut batch.approach, lane, relative.dot(normal) - self.bias);
        set(&mut batch.slip, lane, relative.dot(normal.perp()) + a.rim + b.rim);
    }
}

#[derive(Debug, Default)]
pub(super) struct Rows {
    pub bodies: Vec<Body>,
    /// By body: the change of its velocity and of the speed of its rim, and what the last substep added to that.
    pub change: Vec<f32x4>,
    pub gain: Vec<f32x4>,
    pub used_colors: Vec<u64>,
    pub zones: Parts<Zone>,
    /// Those of the first bodies.
    pub lots: Lots,
    pub struts: Struts,
}

pub fn pack(velocity: DVec2, rim: f64) -> f32x4 {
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
    /// Starts over with no contacts, and with `count` bodies that are yet to be filled in, in so many `lots`.
    pub fn reset(&mut self, count: usize, lots: usize) {
        self.bodies.resize(count, Body::default());
        self.change.resize(count, f32x4::ZERO);
        self.gain.resize(count, f32x4::ZERO);
        self.used_colors.resize(count, 0);
        self.lots = Lots::new(lots, count);
        for (number, zone) in self.zones.take(self.lots.zones()).enumerate() {
            zone.reset(number, self.lots.first(number));
        }
        self.struts.clear();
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

    /// The change of velocity of these `bodies`.
    #[inline(always)]
    pub fn changes(&self, bodies: Range<usize>) -> impl Iterator<Item = DVec2> {
        self.change[bodies].iter().map(|&change| pair(change).as_dvec2())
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
        self.zones.iter().map(|zone| zone.count).sum()
    }

    /// Adds a contact, unless there is no more room.
    #[inline(always)]
    pub fn add(&mut self, row: Row) -> Option<Lane> {
        let zone = &mut self.zones[zone_of(row.bodies, self.lots)];
        zone.add(row, &self.bodies, &mut self.used_colors[zone.first..])
    }

    #[inline(always)]
    pub fn add_strut(&mut self, strut: Strut) {
        let [a, b] = strut.bodies.map(|body| &self.bodies[body as usize]);
        self.struts.add(strut, [a.inverse_mass, b.inverse_mass], a.velocity - b.velocity, &mut self.gain);
    }

    pub fn redirect(&mut self, place: Lane, heading: Heading) {
        let (color, index, lane) = place.parts();
        let Zone { first, colors, .. } = &mut self.zones[place.zone()];
        let batch = &mut colors[color].batches[index];
        let [a, b] = batch.bodies.map(|side| &self.bodies[*first + side[lane] as usize]);
        heading.apply(batch, lane, a, b);
        set(&mut batch.next_slack, lane, 0.0);
    }

    /// Has every substep start with a contact's impulses, `times` more over: 1 to begin, and −1 to stop.
    pub fn repeat(&mut self, place: Lane, times: f64) {
        let ((color, index, lane), mut mask) = (place.parts(), f32x4::ZERO);
        set(&mut mask, lane, times);
        let Zone { first, colors, .. } = &self.zones[place.zone()];
        colors[color].batches[index].repeat(&mut self.gain[*first..], colors[color].rolling.get(index), mask);
    }

    /// The same as to `repeat` every contact once.
    pub fn repeat_all(&mut self) {
        self.lots.each_zone(&mut self.zones, &mut self.gain, &|zone, gain| zone.repeat(gain));
    }

    /// Gives a contact a token load, if it has none, so that it counts as loaded until it is next solved.
    pub fn keep(&mut self, place: Lane) {
        let (color, index, lane) = place.parts();
        self.zones[place.zone()].colors[color].batches[index].normal_impulse.as_mut_array()[lane] += 1e-30;
    }

    pub fn remove(&mut self, place: Lane) {
        self.repeat(place, -1.0);
        let (color, index, lane) = place.parts();
        let Batch { normal: [x, y], approach, normal_impulse, friction_impulse, .. } =
            &mut self.zones[place.zone()].colors[color].batches[index];
        [x, y, approach, normal_impulse, friction_impulse].into_iter().for_each(|values| set(values, lane, 0.0));
        if let Some(rolling) = self.zones[place.zone()].colors[color].rolling.get_mut(index) {
            set(&mut rolling.torque, lane, 0.0);
        }
    }

    /// A contact's second body, and its impulses.
    #[inline(always)]
    pub fn load(&self, place: Lane) -> (u32, Impulses) {
        let ((color, index, lane), zone) = (place.parts(), &self.zones[place.zone()]);
        let (color, read) = (&zone.colors[color], |values: &f32x4| values.as_array()[lane]);
        let Batch { bodies, normal_impulse, friction_impulse, usual, .. } = &color.batches[index];
        let rolling = color.rolling.get(index).map_or(0.0, |row| read(&row.torque));
        (
            zone.body(bodies[1][lane]),
            Impulses { normal: read(normal_impulse), friction: read(friction_impulse), rolling, usual: read(usual) },
        )
    }

    /// Both its bodies, its normal, and its impulses.
    #[inline(always)]
    pub fn read(&self, place: Lane) -> ([u32; 2], DVec2, Impulses) {
        let ((color, index, lane), zone, (second, impulses)) =
            (place.parts(), &self.zones[place.zone()], self.load(place));
        let Batch { bodies, normal: [x, y], .. } = &zone.colors[color].batches[index];
        ([zone.body(bodies[0][lane]), second], Vec2::new(x.as_array()[lane], y.as_array()[lane]).as_dvec2(), impulses)
    }

    /// How fast a contact's surfaces slide over each other, as the velocities stand.
    pub fn slip(&self, place: Lane) -> f64 {
        let (color, index, lane) = place.parts();
        let (batch, read) =
            (&self.zones[place.zone()].colors[color].batches[index], |values: &f32x4| values.as_array()[lane]);
        let [a, b] =
            batch.bodies.map(|side| self.change[self.zones[place.zone()].first + side[lane] as usize].to_array());
        let across = (a[1] - b[1]) * read(&batch.normal[0]) - (a[0] - b[0]) * read(&batch.normal[1]);
        (read(&batch.slip) + a[2] + b[2] + across).into()
    }

    pub fn set_friction(&mut self, place: Lane, coefficient: f64) {
        let (color, index, lane) = place.parts();
        set(&mut self.zones[place.zone()].colors[color].batches[index].friction, lane, coefficient);
    }

    /// Opens a substep with the warm start. Until it closes, `gain` holds the change from before it.
    #[inline(never)]
    pub fn open(&mut self) {
        let length = parallel::run_length(self.change.len(), LIGHT_RUN / 4);
        parallel::each(self.change.chunks_mut(length).zip(self.gain.chunks_mut(length)), |(changes, gains)| {
            for (change, gain) in changes.iter_mut().zip(gains) {
                (*change, *gain) = (*change + *gain, *change);
            }
        });
    }

    /// Runs an iteration. Returns whether it was watched, and no speed changed by over `settled`.
    #[inline(never)]
    pub fn iterate(&mut self, round: Round, settled: f32) -> bool {
        self.lots.each_zone(&mut self.zones, &mut self.change, &move |zone, change| zone.iterate(change, round));
        let largest = self.zones.iter().fold(f32x4::ZERO, |largest, zone| largest.fast_max(zone.largest));
        largest.fast_max(self.struts.iterate(&mut self.change)).simd_le(f32x4::splat(settled)).all() & round.is_watched
    }

    #[inline(never)]
    pub fn close(&mut self) {
        parallel::runs_of(LIGHT_RUN / 4, &mut self.gain, |first, gains| {
            gains.iter_mut().zip(&self.change[first..]).for_each(|(gain, change)| *gain = *change - *gain);
        });
    }
}

#[cfg(test)]
mod tests;
