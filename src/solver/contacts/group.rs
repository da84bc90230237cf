//! The solver bodies: balls that persistent contacts hold, which move substep by substep.

use glam::DVec2;
use wide::f64x2;

use super::{
    adjacency::Adjacency,
    rows::{Body, Lane, Rows},
};
use crate::{
    collision::{Circle, Other},
    math::{greater, paired, unpaired},
    solver::{context::Context, flight::State},
    tuning::contacts::{COMPLIANCE, FEWEST_ITERATIONS, MARGIN, SETTLED, SPARE_WORK},
};

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::solver) struct Member {
    pub slot: u32,
    /// Whether it bears on another ball.
    pub wedged: bool,
    /// The scale of the accelerations that act on it. One that hangs from a rod has none, but still has a weight.
    pub weight: f64,
    /// Its velocity when it joined.
    velocity: DVec2,
    /// Where its centre may go before it must look for neighbours again.
    margin: Circle,
}

#[derive(Debug, Default)]
pub(in crate::solver) struct Group {
    /// By body. The first stands for the ground.
    pub members: Vec<Member>,
    pub(super) adjacency: Adjacency,
    pub(super) rows: Rows,
    /// The contacts that get a new normal at every substep.
    pub(super) turning: Vec<(u32, Other, Lane)>,
    /// The slots that must look for their neighbours again.
    pub strayed: Vec<u32>,
    pub(super) others: Vec<Other>,
    pub(super) substep: f64,
    /// One over the length of a step.
    pub(super) per_step: f64,
    heaviest: f64,
    /// How deep a contact sinks for each unit of its impulse, as of the latest substep.
    pub compliance: f64,
}

impl Group {
    pub(super) fn clear(&mut self, substep: f64, dt: f64) {
        self.members.clear();
        self.members.push(Member::default());
        self.adjacency.clear();
        self.adjacency.add_body();
        self.rows.clear();
        self.turning.clear();
        (self.substep, self.per_step, self.heaviest) = (substep, 1.0 / dt, 0.0);
    }

    /// Light balls under heavy ones converge slowly, and are worth more iterations.
    fn most_iterations(&self) -> usize {
        let ratio = self.rows.mass_ratio();
        let affordable = SPARE_WORK * (ratio / 8.0).clamp(1.0, 24.0) / self.rows.batches().max(1) as f64;
        (affordable.min(12.0 + ratio) as usize).max(FEWEST_ITERATIONS)
    }

    /// The body of the ball in `slot`, which becomes one unless it is pinned.
    #[inline(always)]
    pub fn enrol(&mut self, cx: &mut Context, slot: usize) -> u32 {
        let flight = &cx.flights[slot];
        if flight.is_body() || flight.state == State::Pinned { flight.body } else { self.add_body(cx, slot) }
    }

    fn add_body(&mut self, cx: &mut Context, slot: usize) -> u32 {
        let (balls, flight) = (&*cx.balls, &mut cx.flights[slot]);
        let (acceleration, gravity) = (balls.acceleration[slot], cx.arena.settings.gravity);
        let weight = greater(acceleration.length_squared(), gravity.length_squared()).sqrt();
        // It coasts to the end of this substep, and the next makes up for the forces that it has missed.
        let velocity = flight.path.velocity_at(cx.substep_end);
        (flight.path, flight.body) = (flight.path.at(cx.now), self.members.len() as u32);
        flight.path.acceleration = DVec2::ZERO;
        let body = Body {
            velocity,
            rim: balls.spin[slot] * flight.path.radius,
            inverse_mass: balls.inverse_mass[slot],
            inverse_inertia: 1.0 / balls.material[slot].inertia,
            inverse_radius: 1.0 / flight.path.radius,
        };
        self.members.push(Member { slot: slot as u32, wedged: false, weight, velocity, margin: Circle::default() });
        self.adjacency.add_body();
        self.rows.add_body(body, acceleration * self.substep);
        self.heaviest = greater(self.heaviest, weight);
        flight.body
    }

    /// The circle that the ball in `slot` keeps to for the rest of the interval, or until it is given another.
    #[inline(always)]
    pub fn swept_bound(&mut self, cx: &Context, slot: usize) -> Circle {
        let flight = &cx.flights[slot];
        let mut bound = flight.path.swept_bound(cx.end);
        if flight.is_body() {
            let (member, left) = (&mut self.members[flight.body as usize], cx.end - flight.path.clock);
            bound.radius += MARGIN * flight.path.radius + member.weight * left * left;
            member.margin = Circle { radius: bound.radius - flight.path.radius, ..bound };
        }
        bound
    }

    /// A ball's spin now. The entry in `balls` of a solver body is the spin that it joined with.
    #[inline(always)]
    pub fn spin(&self, cx: &Context, slot: usize) -> f64 {
        let flight = &cx.flights[slot];
        if flight.is_body() { self.rows.spin(flight.body, cx.balls.spin[slot]) } else { cx.balls.spin[slot] }
    }

    /// Changes a ball's velocity and spin now. It must look for its neighbours afterwards.
    #[inline(always)]
    pub fn kick(&mut self, cx: &mut Context, slot: usize, velocity: DVec2, spin: f64) {
        let flight = &mut cx.flights[slot];
        if flight.state == State::Pinned {
            return;
        }
        flight.path = flight.path.at(cx.now);
        flight.path.velocity += velocity;
        if flight.is_body() {
            self.rows.kick(flight.body, velocity, spin * flight.path.radius);
        } else if spin != 0.0 {
            cx.balls.spin[slot] += spin;
        }
    }

    /// Stops a ball where it is.
    pub fn halt(&mut self, cx: &mut Context, slot: usize) {
        self.kick(cx, slot, -cx.flights[slot].path.velocity_at(cx.now), 0.0);
        cx.flights[slot].path.acceleration = DVec2::ZERO;
    }

    /// Solves the contacts for one substep, and gives the bodies their paths through it.
    #[inline(never)]
    pub(super) fn solve(&mut self, cx: &mut Context) {
        let iterations = self.most_iterations();
        self.compliance = COMPLIANCE * self.substep / iterations as f64;
        self.rows.solve(FEWEST_ITERATIONS..iterations, (SETTLED * self.heaviest * self.substep) as f32);
        self.steer(cx);
    }

    #[inline(never)]
    fn steer(&mut self, cx: &mut Context) {
        let (now, substep, per_substep) = (cx.now, self.substep, 1.0 / self.substep);
        for ((member, change), body) in self.members[1..].iter().zip(self.rows.changes()).zip(1..) {
            let flight = &mut cx.flights[member.slot as usize];
            if flight.body != body {
                continue;
            }
            let (path, velocity) = (&mut flight.path, paired(member.velocity) + paired(change));
            // What the forces could have done is spread over the substep, which makes steady motion exact. A sudden
            // stop comes at its start.
            let (gain, most) = (velocity - paired(path.velocity_at(now)), f64x2::splat(2.0 * member.weight * substep));
            let smooth = gain.fast_min(most).fast_max(-most) + 0.0;
            let position = path.position_at(now);
            (path.position, path.velocity, path.acceleration, path.clock) =
                (position, unpaired(velocity - smooth), unpaired(smooth * per_substep), now);
            let astray = paired(position) + (velocity - 0.5 * smooth) * substep - paired(member.margin.centre);
            if unpaired(astray * astray).element_sum() > member.margin.radius * member.margin.radius {
                self.strayed.push(member.slot);
            }
        }
    }

    /// Ends the interval for the bodies, with the speed that they are still owed.
    pub fn finish(&self, cx: &mut Context) {
        for ((member, change), body) in self.members[1..].iter().zip(self.rows.changes()).zip(1..) {
            let (slot, flight) = (member.slot as usize, &mut cx.flights[member.slot as usize]);
            if flight.body == body {
                flight.path = flight.path.at(cx.end);
                flight.path.velocity = member.velocity + change;
                cx.balls.spin[slot] = self.rows.spin(flight.body, cx.balls.spin[slot]);
            }
        }
    }
}
