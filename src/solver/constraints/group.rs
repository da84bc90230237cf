//! The solver bodies of all the islands that have one pace, which move substep by substep.

use glam::DVec2;
use wide::f64x2;

use super::{
    adjacency::Adjacency,
    linkages::Joined,
    rows::{Body, Lane, Rows},
};
use crate::{
    collision::{Circle, Other, Path, Stiction},
    math::{lesser, paired, unpaired},
    solver::{
        context::Context,
        flight::{Flight, State},
        islands::{Island, Pace, weight},
    },
    tuning::contacts::{COMPLIANCE, FEWEST_ITERATIONS, MARGIN, SETTLED, SUBSTEPS_AHEAD},
};

/// An island, as its balls know it during an interval.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::solver) struct Belonging {
    pub island: u32,
    /// How many balls the island began with.
    pub size: u32,
    /// In weights of a ball: a contact that bears more is not pushed back out.
    pub heaviest_load: f32,
}

impl Belonging {
    pub fn to(island: &Island, index: u32) -> Self {
        Self { island: index, size: island.size, heaviest_load: island.heaviest_load() }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::solver) struct Member {
    pub slot: u32,
    pub belonging: Belonging,
    /// Whether it bears on another ball.
    pub wedged: bool,
    /// Whether links move it too. Its path then holds its velocity, and the rows only a copy.
    pub linked: bool,
    /// The scale of the accelerations that act on it.
    pub weight: f64,
    /// Its velocity when it joined.
    velocity: DVec2,
    /// Where its centre may go before it must look for neighbours again.
    pub(super) margin: Circle,
}

#[derive(Debug, Default)]
pub(super) struct Group {
    pub number: u8,
    pub pace: Pace,
    /// The substeps that it has begun, and when the latest of them ends.
    pub ticks: u32,
    pub until: f64,
    pub substep: f64,
    /// By body. The first stands for the ground.
    pub members: Vec<Member>,
    pub linkages: Vec<Joined>,
    /// The linkage of each of the rows' struts.
    pub struts: Vec<Joined>,
    pub adjacency: Adjacency,
    pub rows: Rows,
    /// The contacts that get a new normal at every substep.
    pub turning: Vec<(u32, Other, Lane)>,
    /// Those that have static friction.
    pub holds: Vec<(Lane, Stiction)>,
    /// The slots that must look for their neighbours again.
    pub strayed: Vec<u32>,
    pub others: Vec<Other>,
    /// One over the length of a step.
    pub per_step: f64,
    /// How deep a contact sinks for each unit of its impulse.
    pub compliance: f64,
    least_weight: f64,
}

impl Group {
    /// Starts with no bodies, at any time of the interval.
    pub fn reset(&mut self, cx: &Context, number: u8, pace: Pace) {
        self.members.clear();
        self.members.push(Member::default());
        self.linkages.clear();
        self.struts.clear();
        self.adjacency.clear();
        self.adjacency.add_body();
        self.rows.clear();
        self.turning.clear();
        self.holds.clear();
        (self.number, self.pace, self.substep) = (number, pace, cx.end / f64::from(pace.substeps));
        (self.per_step, self.least_weight) = (1.0 / cx.arena.settings.dt, f64::INFINITY);
        self.compliance = COMPLIANCE * self.substep / f64::from(pace.iterations);
        self.set_ticks(cx, ((cx.now / self.substep).ceil() as u32).min(pace.substeps));
    }

    fn set_ticks(&mut self, cx: &Context, ticks: u32) {
        (self.ticks, self.until) = (ticks, cx.now.max(cx.end * (f64::from(ticks) / f64::from(self.pace.substeps))));
    }

    /// Whether a ball that joined as `body` is still that body.
    #[inline(always)]
    pub fn holds(&self, flight: &Flight, body: u32) -> bool {
        (flight.body == body) & (flight.group == self.number)
    }

    /// Makes a body of the ball in `slot`, and of all that are linked to it, unless it is one or is pinned.
    #[inline(always)]
    pub fn enrol(&mut self, cx: &mut Context, slot: usize, belonging: Belonging) {
        if !cx.flights[slot].is_body() && cx.flights[slot].state != State::Pinned {
            match cx.links.linkage_at(slot) {
                Some(index) => self.add_linkage(cx, index, belonging),
                None => self.add_body(cx, slot, belonging, false),
            }
        }
    }

    pub fn add_body(&mut self, cx: &mut Context, slot: usize, belonging: Belonging, linked: bool) {
        let (balls, flight) = (&*cx.balls, &mut cx.flights[slot]);
        let weight = weight(balls, slot, cx.arena.settings);
        // It coasts to the end of this substep, and the next makes up for the forces that it has missed.
        let velocity = flight.path.velocity_at(if linked { cx.now } else { self.until });
        (flight.path, flight.body, flight.group) = (flight.path.at(cx.now), self.members.len() as u32, self.number);
        flight.path.acceleration = DVec2::ZERO;
        let body = Body {
            velocity,
            rim: balls.spin[slot] * flight.path.radius,
            inverse_mass: balls.inverse_mass[slot],
            inverse_inertia: 1.0 / balls.material[slot].inertia,
            inverse_radius: 1.0 / flight.path.radius,
        };
        let (slot_number, margin) = (slot as u32, Circle::default());
        self.members.push(Member { slot: slot_number, belonging, wedged: false, linked, weight, velocity, margin });
        self.adjacency.add_body();
        self.rows.add_body(body, if linked { DVec2::ZERO } else { balls.acceleration[slot] * self.substep });
        self.least_weight = lesser(self.least_weight, weight);
    }

    /// The circle that a body keeps to until it is given another.
    #[inline(always)]
    pub fn swept_bound(&mut self, cx: &Context, flight: &Flight) -> Circle {
        let (member, mut path) = (&mut self.members[flight.body as usize], flight.path);
        let end = lesser(cx.end, self.until + SUBSTEPS_AHEAD * self.substep);
        let left = end - path.clock;
        let mut margin = MARGIN * path.radius + member.weight * left * left;
        if member.linked {
            // A link's force says little of the substeps to come, so the bound follows this one's chord.
            let (substep, acceleration) = (self.until - path.clock, std::mem::take(&mut path.acceleration));
            path.velocity += acceleration * (0.5 * substep);
            margin += acceleration.abs().element_sum() * (substep * substep);
        }
        let mut bound = path.swept_bound(end);
        bound.radius += margin;
        member.margin = Circle { radius: bound.radius - path.radius, ..bound };
        bound
    }

    /// Solves the next substep, and gives the bodies their paths through it.
    #[inline(never)]
    pub fn advance(&mut self, cx: &mut Context) {
        self.set_ticks(cx, self.ticks + 1);
        self.turn_contacts(cx);
        self.open_linkages(cx);
        if self.rows.len() > 0 || self.linked_count() + 1 < self.members.len() {
            self.rows.open();
            self.show_linkages(cx);
            let settled = (SETTLED * self.least_weight * self.substep) as f32;
            self.iterate(cx, settled, true);
            if !self.holds.is_empty() && self.revise_holds() {
                self.iterate(cx, settled, false);
            }
            self.iterate_linkages(cx, true);
            self.rows.close();
            self.steer(cx);
        }
        self.commit_linkages(cx);
    }

    /// Solves the open substep, for the `first` time or again.
    fn iterate(&mut self, cx: &mut Context, settled: f32, first: bool) {
        for iteration in 1..=self.pace.iterations {
            let is_settled = self.rows.iterate(first && iteration == 1, settled);
            self.iterate_linkages(cx, false);
            if is_settled && iteration >= FEWEST_ITERATIONS {
                break;
            }
        }
    }

    #[inline(never)]
    fn steer(&mut self, cx: &mut Context) {
        let (now, substep, per_substep, number) = (cx.now, self.substep, 1.0 / self.substep, self.number);
        for ((member, change), body) in self.members[1..].iter().zip(self.rows.changes()).zip(1..) {
            let flight = &mut cx.flights[member.slot as usize];
            if (flight.body != body) | (flight.group != number) | member.linked {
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

    /// The path of a body from now on, with the speed that it is still owed.
    pub fn true_path(&self, cx: &Context, flight: &Flight) -> Path {
        let (member, mut path) = (&self.members[flight.body as usize], flight.path.at(cx.now));
        if !member.linked {
            let owed = self.rows.added_to(flight.body, member.velocity) + member.velocity;
            path.velocity = owed - path.acceleration * (self.until - cx.now);
        }
        path
    }

    /// Ends the interval for the bodies.
    pub fn finish(&self, cx: &mut Context) {
        for ((member, change), body) in self.members[1..].iter().zip(self.rows.changes()).zip(1..) {
            let (slot, flight) = (member.slot as usize, &mut cx.flights[member.slot as usize]);
            if self.holds(flight, body) {
                flight.path = flight.path.at(cx.end);
                if !member.linked {
                    flight.path.velocity = member.velocity + change;
                }
                cx.balls.spin[slot] = self.rows.spin(flight.body, cx.balls.spin[slot]);
            }
        }
        self.finish_linkages(cx);
    }
}
