//! The solver bodies of all the islands that have one pace, which move substep by substep.

use glam::DVec2;
use wide::f64x2;

use super::{
    adjacency::Adjacency,
    batch::Round,
    linkages::Joined,
    lots::{Lot, by_lots},
    rows::{Body, Rows},
    tiles::Tile,
    zone::Lane,
};
use crate::{
    balls::Balls,
    collision::{Circle, Other, Path, Stiction},
    math::{lesser, paired, unpaired},
    parallel::Parts,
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
    /// Whether links move it too. Its path then holds its velocity, and the rows only a copy.
    pub linked: bool,
    /// The scale of the accelerations that act on it.
    pub weight: f64,
    /// Its velocity when it joined.
    velocity: DVec2,
    /// Where its centre may go before it must look for neighbours again.
    pub(super) margin: Circle,
}

impl Member {
    /// It has no margin yet.
    #[inline(always)]
    pub(super) fn new(slot: u32, belonging: Belonging, linked: bool, weight: f64, velocity: DVec2) -> Self {
        Self { slot, belonging, linked, weight, velocity, margin: Circle::default() }
    }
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
    /// The slots of the balls that are to be seated, in order.
    pub roll: Vec<(u32, Belonging)>,
    pub lots: Parts<Lot>,
    /// By cached contact, while they are taken up.
    pub zone_numbers: Vec<u8>,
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
    pub least_weight: f64,
}

impl Group {
    /// Starts over, at any time of the interval. It must then be seated.
    pub fn reset(&mut self, cx: &Context, number: u8, pace: Pace) {
        self.linkages.clear();
        self.struts.clear();
        self.turning.clear();
        self.holds.clear();
        (self.number, self.pace, self.substep) = (number, pace, cx.end / f64::from(pace.substeps));
        self.per_step = 1.0 / cx.arena.settings.dt;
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
        let (flight, weight) = (&mut cx.flights[slot], weight(cx.balls, slot, cx.arena.settings));
        // It coasts to the end of this substep, and the next makes up for the forces that it has missed.
        let velocity = flight.path.velocity_at(if linked { cx.now } else { self.until });
        let member = Member::new(slot as u32, belonging, linked, weight, velocity);
        flight.path = flight.path.at(cx.now);
        self.enlist(flight, self.members.len());
        self.members.push(member);
        self.adjacency.add_body();
        let gain = if linked { DVec2::ZERO } else { cx.balls.acceleration[slot] * self.substep };
        self.rows.add_body(self.body_of(cx.balls, flight, &member), gain);
        self.least_weight = lesser(self.least_weight, weight);
    }

    /// Makes a ball the body of this `number`. Its path must be told from now on.
    #[inline(always)]
    pub fn enlist(&self, flight: &mut Flight, number: usize) {
        (flight.path.acceleration, flight.body, flight.group) = (DVec2::ZERO, number as u32, self.number);
    }

    /// What the rows are to hold for a `member`.
    #[inline(always)]
    pub fn body_of(&self, balls: &Balls, flight: &Flight, member: &Member) -> Body {
        let (slot, material) = (member.slot as usize, &balls.material[member.slot as usize]);
        let body = Body {
            velocity: member.velocity,
            rim: balls.spin[slot] * flight.path.radius,
            inverse_mass: balls.inverse_mass[slot],
            inverse_inertia: 1.0 / material.inertia,
            inverse_radius: 1.0 / flight.path.radius,
            tile: Tile::default(),
        };
        Body { tile: Tile::of(flight, &body, member, material, self.substep), ..body }
    }

    /// The circle that a body keeps to until it is given another.
    #[inline(always)]
    pub fn swept_bound(&mut self, cx: &Context, flight: &Flight) -> Circle {
        let mut member = self.members[flight.body as usize];
        let bound = self.renew_margin(&mut member, flight, cx.end);
        self.members[flight.body as usize].margin = member.margin;
        bound
    }

    /// The same, in an interval that lasts until `end`.
    #[inline(always)]
    pub fn renew_margin(&self, member: &mut Member, flight: &Flight, end: f64) -> Circle {
        let (mut path, end) = (flight.path, lesser(end, self.until + SUBSTEPS_AHEAD * self.substep));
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
            let is_watched = (FEWEST_ITERATIONS..self.pace.iterations).contains(&iteration);
            let is_settled = self.rows.iterate(Round { is_first: first && iteration == 1, is_watched }, settled);
            self.iterate_linkages(cx, false);
            if is_settled {
                break;
            }
        }
    }

    #[inline(never)]
    fn steer(&mut self, cx: &mut Context) {
        let (now, substep, per_substep, number) = (cx.now, self.substep, 1.0 / self.substep, self.number);
        let (lots, members, rows) = (&mut self.lots, &self.members[..], &self.rows);
        by_lots(lots, members.len(), cx.flights, &move |lot, first, flights| {
            for (member, change, body) in seated(members, rows, lot) {
                let Some(flight) = flights.get_mut((member.slot as usize).wrapping_sub(first)) else { continue };
                if (flight.body != body) | (flight.group != number) | member.linked {
                    continue;
                }
                let (path, velocity) = (&mut flight.path, paired(member.velocity) + paired(change));
                // What the forces could have done is spread over the substep, which makes steady motion exact. A sudden
                // stop comes at its start.
                let (gain, most) =
                    (velocity - paired(path.velocity_at(now)), f64x2::splat(2.0 * member.weight * substep));
                let smooth = gain.fast_min(most).fast_max(-most) + 0.0;
                let position = path.position_at(now);
                (path.position, path.velocity, path.acceleration, path.clock) =
                    (position, unpaired(velocity - smooth), unpaired(smooth * per_substep), now);
                let astray = paired(position) + (velocity - 0.5 * smooth) * substep - paired(member.margin.centre);
                if unpaired(astray * astray).element_sum() > member.margin.radius * member.margin.radius {
                    lot.slots.push(member.slot);
                }
            }
        });
        lots.iter_mut().for_each(|lot| self.strayed.append(&mut lot.slots));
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
    pub fn finish(&mut self, cx: &mut Context) {
        let (Self { lots, members, rows, number, .. }, flights, end) = (&mut *self, &*cx.flights, cx.end);
        let holds = |flight: &Flight, body: u32| (flight.body == body) & (flight.group == *number);
        by_lots(lots, members.len(), cx.balls.spin.spread(), &|lot, first, spins| {
            for (&Member { slot, .. }, _, body) in seated(members, rows, lot) {
                if holds(&flights[slot as usize], body) {
                    spins[slot as usize - first] = rows.spin(body, spins[slot as usize - first]);
                }
            }
        });
        by_lots(lots, members.len(), cx.flights, &|lot, first, flights| {
            for (member, change, body) in seated(members, rows, lot) {
                let flight = flights.get_mut((member.slot as usize).wrapping_sub(first));
                if let Some(flight) = flight.filter(|flight| holds(flight, body)) {
                    flight.path = flight.path.at(end);
                    if !member.linked {
                        flight.path.velocity = member.velocity + change;
                    }
                }
            }
        });
        self.finish_linkages(cx);
    }
}

/// The members of a lot, each with its change of velocity and its number. An empty seat has a slot that is not its own.
#[inline(always)]
fn seated<'a>(
    members: &'a [Member],
    rows: &'a Rows,
    lot: &Lot,
) -> impl Iterator<Item = (&'a Member, DVec2, u32)> + use<'a> {
    // The ground has the number of a ball in flight.
    let bodies = lot.bodies.start.max(1)..lot.bodies.end;
    let seats = members[bodies.clone()].iter().zip(rows.changes(bodies.clone())).zip(bodies);
    seats.map(|((member, change), body)| (member, change, body as u32))
}
