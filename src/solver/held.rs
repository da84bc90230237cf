//! The balls that pressed contacts hold, which move tick by tick.

use glam::DVec2;
use wide::f64x2;

use super::{
    contacts::Contacts,
    drift::Drift,
    flights::State,
    rows::{Body, GROUND, Lane, Rows},
};
use crate::{
    collision::{Circle, Other},
    math::{greater, paired, unpaired},
};

/// The body of a ball that is not held.
pub(super) const FREE: u32 = GROUND;
/// A held ball's envelope leaves it this fraction of its radius to stray in.
const LEEWAY: f64 = 0.04;
/// Passes in a tick: at least these, and more while speeds change by `SETTLED` of what the weight gives in a tick.
const FEWEST_PASSES: usize = 4;
const SETTLED: f64 = 1e-5;
/// The batches that a tick may solve in its further passes, when masses are alike.
const SPARE_WORK: f64 = 300.0;
/// Each pass builds an impulse up by the speed of approach, so a contact is a spring, which sinks by its impulse times
/// a tick over the passes. Neighbours and damping make that up to this many times as much.
const GIVE: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Held {
    pub slot: u32,
    /// Whether it bears on another ball.
    pub wedged: bool,
    /// The scale of the accelerations that act on it. One that hangs from a rod has none, but still has a weight.
    pub weight: f64,
    /// Its velocity when it joined.
    velocity: DVec2,
    /// Where its centre may go before it must look for neighbours again.
    fence: Circle,
}

#[derive(Debug, Default)]
pub(super) struct Pressed {
    /// By body.
    pub held: Vec<Held>,
    pub contacts: Contacts,
    pub rows: Rows,
    /// The contacts that are aimed anew at every tick.
    pub turning: Vec<(u32, Other, Lane)>,
    /// The slots that must look for their neighbours again.
    pub lost: Vec<u32>,
    pub tick: f64,
    /// One over the length of a step.
    pub per_step: f64,
    heaviest: f64,
}

impl Pressed {
    pub fn begin(&mut self, tick: f64, dt: f64) {
        self.held.clear();
        self.held.push(Held::default());
        self.contacts.clear();
        self.contacts.add_body();
        self.rows.clear();
        self.turning.clear();
        (self.tick, self.per_step, self.heaviest) = (tick, 1.0 / dt, 0.0);
    }

    /// Light balls under heavy ones converge slowly, and are worth more passes.
    fn most_passes(&self) -> usize {
        let ratio = self.rows.mass_ratio();
        let affordable = SPARE_WORK * (ratio / 8.0).clamp(1.0, 24.0) / self.rows.batches().max(1) as f64;
        (affordable.min(12.0 + ratio) as usize).max(FEWEST_PASSES)
    }
}

impl Drift<'_> {
    /// The body of the ball in `slot`, which is held from now on, unless it is pinned.
    #[inline(always)]
    pub fn hold(&mut self, slot: usize) -> u32 {
        let flight = &self.work.flights[slot];
        if flight.is_held() || flight.state == State::Pinned { flight.body } else { self.add_body(slot) }
    }

    fn add_body(&mut self, slot: usize) -> u32 {
        let (balls, flight, pressed) = (&*self.balls, &mut self.work.flights[slot], &mut self.work.pressed);
        let (acceleration, gravity) = (balls.acceleration[slot], self.arena.settings.gravity);
        let weight = greater(acceleration.length_squared(), gravity.length_squared()).sqrt();
        // It glides to the end of this tick, and the next makes up for the forces that it has missed.
        let velocity = flight.path.velocity_at(self.tick_end);
        (flight.path, flight.body) = (flight.path.at(self.now), pressed.held.len() as u32);
        flight.path.acceleration = DVec2::ZERO;
        let body = Body {
            velocity,
            rim: balls.spin[slot] * flight.path.radius,
            inverse_mass: balls.inverse_mass[slot],
            inverse_inertia: 1.0 / balls.material[slot].inertia,
            inverse_radius: 1.0 / flight.path.radius,
        };
        pressed.held.push(Held { slot: slot as u32, wedged: false, weight, velocity, fence: Circle::default() });
        pressed.contacts.add_body();
        pressed.rows.add_body(body, acceleration * pressed.tick);
        pressed.heaviest = greater(pressed.heaviest, weight);
        flight.body
    }

    /// The circle that the ball in `slot` keeps to for the rest of the slice, or until it is given another.
    #[inline(always)]
    pub fn enclose(&mut self, slot: usize) -> Circle {
        let flight = &self.work.flights[slot];
        let mut envelope = flight.path.envelope(self.end);
        if flight.is_held() {
            let (held, left) = (&mut self.work.pressed.held[flight.body as usize], self.end - flight.path.clock);
            envelope.radius += LEEWAY * flight.path.radius + held.weight * left * left;
            held.fence = Circle { radius: envelope.radius - flight.path.radius, ..envelope };
        }
        envelope
    }

    /// A held ball's entry in `balls` is the spin that it joined with.
    #[inline(always)]
    pub fn spin(&self, slot: usize) -> f64 {
        let flight = &self.work.flights[slot];
        if flight.is_held() {
            self.work.pressed.rows.spin(flight.body, self.balls.spin[slot])
        } else {
            self.balls.spin[slot]
        }
    }

    /// Solves the pressed contacts for one tick, and gives the held balls their paths through it.
    #[inline(never)]
    pub fn press(&mut self) {
        if self.work.pressed.held.len() == 1 {
            return;
        }
        self.aim_turning_contacts();
        let pressed = &mut self.work.pressed;
        let passes = pressed.most_passes();
        self.solver.give = GIVE * pressed.tick / passes as f64;
        pressed.rows.tick(FEWEST_PASSES..passes, (SETTLED * pressed.heaviest * pressed.tick) as f32);
        self.steer_held();
        while let Some(slot) = self.work.pressed.lost.pop() {
            self.search(slot as usize, None);
        }
    }

    #[inline(never)]
    fn steer_held(&mut self) {
        let (flights, Pressed { held, rows, lost, tick, .. }) = (&mut self.work.flights[..], &mut self.work.pressed);
        let (now, tick, per_tick) = (self.now, *tick, 1.0 / *tick);
        for ((held, change), body) in held[1..].iter().zip(rows.changes()).zip(1..) {
            let flight = &mut flights[held.slot as usize];
            if flight.body != body {
                continue;
            }
            let (path, velocity) = (&mut flight.path, paired(held.velocity) + paired(change));
            // What the forces could have done is spread over the tick, which makes steady motion exact. A sudden stop
            // comes at its start.
            let (gain, most) = (velocity - paired(path.velocity_at(now)), f64x2::splat(2.0 * held.weight * tick));
            let smooth = gain.fast_min(most).fast_max(-most) + 0.0;
            let position = path.position_at(now);
            (path.position, path.velocity, path.acceleration, path.clock) =
                (position, unpaired(velocity - smooth), unpaired(smooth * per_tick), now);
            let astray = paired(position) + (velocity - 0.5 * smooth) * tick - paired(held.fence.centre);
            if unpaired(astray * astray).element_sum() > held.fence.radius * held.fence.radius {
                lost.push(held.slot);
            }
        }
    }

    /// Ends the slice for the held balls, with the speed that they are still owed.
    pub fn release_held(&mut self) {
        let Pressed { held, rows, .. } = &self.work.pressed;
        for ((held, change), body) in held[1..].iter().zip(rows.changes()).zip(1..) {
            let (slot, flight) = (held.slot as usize, &mut self.work.flights[held.slot as usize]);
            if flight.body == body {
                flight.path = flight.path.at(self.end);
                flight.path.velocity = held.velocity + change;
                self.balls.spin[slot] = rows.spin(flight.body, self.balls.spin[slot]);
            }
        }
    }
}
