//! Runs the solver of bodies beside that of balls, and passes balls between the two.

use glam::DVec2;

use super::{
    cache::{CachedContact, Impulses},
    constraints::Bodies as Members,
    context::Context,
    flight::State,
    impacts::resume,
    prediction::Predictor,
    report::{Impact, Motion, Partner},
    sleep::Sleepers,
};
use crate::{
    bodies::{Bodies, Joints},
    collision::{Kind, Other, Path},
    forces::controls::Controls,
    model::Collisions,
    rigid::{Blow, Cached, Rigid, Setting, Speed, Sweep, Who},
};

/// What there is in a world besides balls, links and fixed scenery.
pub(crate) struct Machinery<'a> {
    pub bodies: &'a mut Bodies,
    pub joints: &'a mut Joints,
    pub controls: &'a Controls,
    pub sweeps: &'a [Sweep],
    /// The slots of the balls that have a torque.
    pub turned: &'a [usize],
    /// When the step began.
    pub time: f64,
}

impl Machinery<'_> {
    pub fn is_empty(&self) -> bool {
        // A fixed sensor takes no part, unless a hand moves it.
        let is_idle = |slot: usize| {
            let rigid = &self.bodies.rigid[slot];
            rigid.sensor && self.bodies.centres.is_pinned(slot) && !rigid.is_driven() && self.controls.grips.is_empty()
        };
        (0..self.bodies.len()).all(is_idle)
            && self.joints.list.is_empty()
            && self.sweeps.is_empty()
            && self.turned.is_empty()
    }

    fn setting<'a>(&'a mut self, cx: &'a mut Context) -> Setting<'a> {
        Setting {
            bodies: self.bodies,
            joints: self.joints,
            balls: cx.balls,
            colliders: cx.colliders,
            walls: cx.arena.walls,
            settings: cx.arena.settings,
            controls: self.controls,
            sweeps: self.sweeps,
            turned: self.turned,
            time: self.time + cx.offset,
            offset: cx.offset,
        }
    }
}

/// Lists whose memory is reused.
#[derive(Debug, Default)]
pub(super) struct Lists {
    claimed: Vec<u32>,
    adopted: Vec<u32>,
    contacts: Vec<CachedContact>,
    found: Vec<u32>,
    /// By index: whether the link has been handed over.
    is_handed_over: Vec<bool>,
}

pub(super) struct Escort<'a, 'b> {
    pub rigid: &'a mut Rigid,
    pub machinery: &'a mut Machinery<'b>,
    pub lists: &'a mut Lists,
}

/// The stages of the balls' solver that an adoption acts on.
pub(super) struct Hosts<'a> {
    pub members: &'a mut Members,
    pub predictor: &'a mut Predictor,
    pub sleepers: &'a mut Sleepers,
    pub cached: &'a mut Vec<CachedContact>,
}

impl From<CachedContact> for Cached {
    fn from(CachedContact { slot, other, impulses }: CachedContact) -> Self {
        let loads = [impulses.normal, 0.0, impulses.friction, 0.0, impulses.usual];
        Self { who: [Who::Ball(slot), who(other)], pieces: [0; 2], feature: 0, loads }
    }
}

pub(super) fn who(other: Other) -> Who {
    match other.kind() {
        Kind::Ball(slot) => Who::Ball(slot as u32),
        Kind::Wall(index) => Who::Wall(index as u32),
        Kind::Edge(side) => Who::Edge(side as u32),
    }
}

pub(super) fn other(who: Who) -> Option<Other> {
    match who {
        Who::Ball(slot) => Some(Other::ball(slot as usize)),
        Who::Wall(index) => Some(Other::wall(index as usize)),
        Who::Edge(side) => Some(Other::edge(side as usize)),
        Who::Body(_) => None,
    }
}

impl Escort<'_, '_> {
    /// Before the balls are launched. `radius` is that of a typical one.
    pub fn open(&mut self, cx: &mut Context, radius: f64) {
        let end = cx.end;
        self.rigid.open(&mut self.machinery.setting(cx), end, radius);
        self.lists.is_handed_over.clear();
    }

    /// Once the balls have their paths, and before their swept bounds are sorted.
    pub fn claim(&mut self, cx: &mut Context, hosts: &mut Hosts) {
        self.rigid.claims(&mut self.lists.claimed);
        self.adopt_claimed(cx, hosts);
        self.rigid.pair(&mut self.machinery.setting(cx));
        while let Some((parts, ball)) = self.rigid.search_next(&mut self.machinery.setting(cx)) {
            ball.into_iter().for_each(|slot| hosts.predictor.neighbours.restage(slot, self.rigid.bound(parts.start)));
        }
    }

    /// Once the balls have found their neighbours.
    pub fn start(&mut self, cx: &mut Context, hosts: &mut Hosts) {
        if cx.balls.len() > 0 {
            (0..self.rigid.listed as u32).for_each(|part| self.show_balls(cx, hosts, part, None));
        }
        self.exchange(cx, hosts);
        self.rigid.start();
    }

    /// Adopts the claimed balls, with all that they rest on or are linked to.
    fn adopt_claimed(&mut self, cx: &mut Context, hosts: &mut Hosts) {
        let Lists { claimed, adopted, contacts, is_handed_over, .. } = &mut *self.lists;
        for slot in claimed.drain(..).map(|slot| slot as usize) {
            if let Some((island, slots)) = hosts.sleepers.wake(cx.balls, slot, hosts.cached) {
                hosts.members.wake(cx, island, slots, hosts.cached);
            }
            resume(cx, slot);
            let known = adopted.len();
            match cx.flights[slot].state {
                State::Moving if cx.flights[slot].is_body() => hosts.members.evict(cx, slot, adopted, contacts),
                State::Moving => adopted.push(slot as u32),
                _ => {}
            }
            adopted[known..].iter().for_each(|&slot| cx.flights[slot as usize].state = State::Adopted);
        }
        let mut has_links = false;
        for slot in adopted.drain(..).map(|slot| slot as usize) {
            let flight = &mut cx.flights[slot];
            flight.version += 1;
            let (path, spin) = (flight.path.at(cx.now.max(flight.path.clock)), cx.balls.spin[slot]);
            has_links |= cx.links.linkage_at(slot).is_some();
            self.rigid.adopt(&self.machinery.setting(cx), slot, &path, spin);
        }
        if has_links {
            is_handed_over.resize(cx.links.len(), false);
            for (index, is_handed_over) in is_handed_over.iter_mut().enumerate() {
                let link = cx.links.link(index);
                if !*is_handed_over && link.slots.iter().any(|&slot| cx.flights[slot].state == State::Adopted) {
                    *is_handed_over = true;
                    self.rigid.adopt_link(&self.machinery.setting(cx), link);
                }
            }
            self.rigid.bind_adopted();
        }
        for contact in contacts.drain(..) {
            self.rigid.take_up(&self.machinery.setting(cx), contact.into());
        }
    }

    /// Pairs a part with the balls near it. It is that of the adopted ball in `own`, if that is given.
    fn show_balls(&mut self, cx: &mut Context, hosts: &mut Hosts, part: u32, own: Option<usize>) {
        let (bound, found) = (self.rigid.bound(part), &mut self.lists.found);
        match own {
            Some(slot) => hosts.predictor.neighbours.replace(slot, bound, found),
            None => hosts.predictor.neighbours.find(bound, found),
        }
        if own.is_some() && cx.collisions == Collisions::None {
            found.clear();
        }
        while let Some(slot) = self.lists.found.pop() {
            self.show_ball(cx, hosts, part, slot as usize);
        }
    }

    fn show_ball(&mut self, cx: &mut Context, hosts: &mut Hosts, part: u32, slot: usize) {
        hosts.predictor.call_back(cx, hosts.members, [slot; 2]);
        let flight = cx.flights[slot];
        let is_near =
            || flight.state == State::Adopted || self.rigid.may_reach(part, hosts.members.known_bound(cx, &flight));
        if flight.state != State::Gone && is_near() {
            let ball = self.rigid.visit(&self.machinery.setting(cx), slot, &flight.path);
            self.rigid.greet(part, ball);
        }
    }

    /// Tells the solver of bodies the paths of its visitors that have just taken a substep.
    pub fn follow_substeps(&mut self, cx: &mut Context) {
        self.lists.found.extend(self.rigid.visitors().iter().filter(|&&slot| cx.flights[slot as usize].is_body()));
        while let Some(slot) = self.lists.found.pop() {
            let path = cx.flights[slot as usize].path;
            self.rigid.visit(&self.machinery.setting(cx), slot as usize, &path);
        }
    }

    /// Has each solver learn what the other's things have done.
    #[inline(never)]
    pub fn exchange(&mut self, cx: &mut Context, hosts: &mut Hosts) {
        self.rigid.set_time(cx.now);
        loop {
            if let Some((slot, bound)) = hosts.predictor.rerouted.pop() {
                let (slot, flight) = (slot as usize, cx.flights[slot as usize]);
                if flight.state == State::Gone {
                    self.rigid.dismiss(slot);
                } else if flight.state != State::Adopted {
                    if self.rigid.knows(slot) {
                        hosts.predictor.call_back(cx, hosts.members, [slot; 2]);
                        let path = cx.flights[slot].path;
                        self.rigid.visit(&self.machinery.setting(cx), slot, &path);
                    }
                    self.rigid.find_parts(bound, &mut self.lists.found);
                    while let Some(part) = self.lists.found.pop() {
                        self.show_ball(cx, hosts, part, slot);
                    }
                }
            } else if let Some(pair @ [adopted, other]) = hosts.predictor.by_adopted.pop() {
                if cx.flights[other as usize].state == State::Adopted {
                    self.rigid.greet_adopted(pair);
                } else if let Some(part) = self.rigid.part_of(adopted as usize) {
                    self.show_ball(cx, hosts, part, other as usize);
                }
            } else if let Some((parts, ball)) = self.rigid.search_next(&mut self.machinery.setting(cx)) {
                if cx.balls.len() > 0 {
                    parts.for_each(|part| self.show_balls(cx, hosts, part, ball));
                }
            } else {
                return;
            }
        }
    }

    /// Takes the next event of the solver of bodies, which must be due now.
    pub fn take_event(&mut self, cx: &mut Context, hosts: &mut Hosts) {
        self.rigid.set_time(cx.now);
        if let Some(slot) = self.rigid.take_event(&self.machinery.setting(cx)) {
            hosts.predictor.call_back(cx, hosts.members, [slot; 2]);
            self.lists.claimed.push(slot as u32);
            self.adopt_claimed(cx, hosts);
            hosts.predictor.search_strayed(cx, hosts.members);
        }
        if let Some(blow) = self.rigid.blow.take() {
            cx.report.impacts += 1;
            if cx.report.has_room() {
                let impact = self.record(cx, blow);
                cx.report.log.push(impact);
            }
        }
    }

    /// A ball comes before a body, and of two alike, the one with the lower id.
    fn record(&self, cx: &Context, Blow { who, point, normal, speed, before, after }: Blow) -> Impact {
        let centres = &self.machinery.bodies.centres;
        let sides = who.map(|who| match who {
            Who::Ball(slot) => (Partner::Ball(cx.balls.id[slot as usize]), cx.balls.mass[slot as usize]),
            Who::Body(slot) => (Partner::Body(centres.id[slot as usize]), centres.mass[slot as usize]),
            Who::Wall(index) => (Partner::Wall(index), 0.0),
            Who::Edge(side) => (Partner::Edge(side as u8), 0.0),
        });
        let (order, normal) = if sides[0].0 < sides[1].0 { ([0, 1], normal) } else { ([1, 0], -normal) };
        let motions =
            |speeds: [Speed; 2]| order.map(|side| Motion { velocity: speeds[side].linear, spin: speeds[side].spin });
        let ([thing, partner], masses) = (order.map(|side| sides[side].0), order.map(|side| sides[side].1));
        let (time, before, after) = (cx.offset + cx.now, motions(before), motions(after));
        Impact { time, thing, partner, point, normal, speed, masses, before, after, is_free: false }
    }

    /// Ends the interval, and gives the adopted balls back their paths.
    pub fn finish(&mut self, cx: &mut Context, cached: &mut Vec<CachedContact>, mergers: &mut Vec<(u32, u32)>) {
        self.rigid.finish(&mut self.machinery.setting(cx));
        for leaver in self.rigid.leavers() {
            let (slot, flight, Speed { linear: velocity, spin }) =
                (leaver.slot, &mut cx.flights[leaver.slot], leaver.speed);
            flight.path =
                Path { position: leaver.position, velocity, acceleration: DVec2::ZERO, clock: cx.end, ..flight.path };
            (flight.state, flight.placed, cx.balls.rest[slot].clear) = (State::Moving, false, !leaver.is_buried);
            // Landing adds the turn of a whole interval.
            (cx.balls.spin[slot], cx.balls.angle[slot]) = (spin, leaver.angle - spin * cx.end);
        }
        for (index, tension, impulse) in self.rigid.tensions() {
            cx.links.take_back(index, tension, impulse, cx.balls);
        }
        for Cached { who, loads: [normal, _, friction, _, usual], .. } in self.rigid.returned.drain(..) {
            let [Some(first), Some(second)] = who.map(other) else { continue };
            let is_free = |side: &Other| side.slot().is_some_and(|slot| !cx.balls.is_pinned(slot));
            let (first, other) = if is_free(&first) { (first, second) } else { (second, first) };
            for slot in [first, other].into_iter().filter_map(Other::slot) {
                cx.balls.rest[slot].held = !cx.balls.is_pinned(slot);
            }
            let impulses = Impulses { normal, friction, rolling: 0.0, usual };
            cached.extend(first.slot().map(|slot| CachedContact { slot: slot as u32, other, impulses }));
        }
        for pair in self.rigid.mergers.drain(..) {
            if let [Who::Ball(a), Who::Ball(b)] = pair {
                mergers.push(if cx.balls.id[a as usize] < cx.balls.id[b as usize] { (a, b) } else { (b, a) });
            }
        }
        cx.report.strained |= std::mem::take(&mut self.rigid.strained);
        cx.report.contradicted |= std::mem::take(&mut self.rigid.contradicted);
    }
}
