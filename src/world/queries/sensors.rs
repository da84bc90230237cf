//! When things enter and leave sensors: conservative advancement along their [tracks](super::track), and then bisection.

use std::{f64::consts::TAU, ops::Range};

use glam::DVec2;

use super::{
    Key, Party,
    events::Events,
    track::{Knot, Track, vector},
};
use crate::{
    balls::{Balls, pass_through},
    collision::{Circle, Grid},
    forces::Span,
    geometry::heading,
    math::{greater, lesser},
    model::Shake,
    rigid::{Jolt, Who},
    tuning::fields::{BRIEFEST_VISIT, MOST_LOOKS, TIMING_HALVINGS},
    world::World,
};

/// A thing or a sensor, with its way through the span.
#[derive(Clone, Debug)]
struct Traveller {
    code: u64,
    who: Who,
    knots: Range<usize>,
    fastest: f64,
    bound: Circle,
}

#[derive(Debug, Default)]
pub(super) struct Sensors {
    /// The codes of each thing and a sensor that it is in, in order.
    pub inside: Vec<[u64; 2]>,
    were_inside: Vec<[u64; 2]>,
    /// The knots of this span so far, each with a key of its thing's code, its time and its index.
    loose: Vec<Knot>,
    keys: Vec<Key>,
    knots: Vec<Knot>,
    /// The things, and the sensors.
    travellers: [Vec<Traveller>; 2],
    grid: Grid,
    near: Vec<u32>,
}

impl Clone for Sensors {
    fn clone(&self) -> Self {
        Self { inside: self.inside.clone(), ..Self::default() }
    }
}

impl Sensors {
    fn add(&mut self, party: Party, knot: Knot) {
        self.keys.push([party.code(), knot.time.to_bits(), self.loose.len() as u64, 0]);
        self.loose.push(knot);
    }
}

impl World {
    /// Gives every thing a knot of how it is now, which is `time` into the step.
    fn tie_knots(&mut self, time: f64) {
        let (now, Self { balls, bodies, population, queries, .. }) = (self.time() + time, self);
        let (centres, sensors) = (&bodies.centres, &mut queries.sensors);
        let known = sensors.loose.len();
        for slot in 0..balls.len() {
            let (pose, speed) = (balls.position[slot].extend(0.0), balls.velocity[slot].extend(0.0));
            sensors.add(Party::Ball(balls.id[slot]), Knot { time, pose, before: speed, after: speed });
        }
        for &(slot, delay) in population.newborn.iter().filter(|_| known == 0) {
            sensors.loose[slot as usize].time += delay;
        }
        for (slot, rigid) in bodies.rigid.iter().enumerate() {
            let swing = |Shake { amplitude, period }| amplitude * (TAU / period * heading(TAU * (now / period)).x);
            let speed = (centres.velocity[slot] + rigid.shake.map_or(DVec2::ZERO, swing)).extend(centres.spin[slot]);
            let pose = centres.position[slot].extend(centres.angle[slot]);
            sensors.add(Party::Body(centres.id[slot]), Knot { time, pose, before: speed, after: speed });
        }
    }

    pub(super) fn start_tracks(&mut self, span: Span) {
        self.tie_knots(span.start);
    }

    pub(super) fn take_jolts(&mut self) {
        for &Jolt { who, time, pose, before, after } in
            [&self.solver.report.ledger, &self.solver.rigid.ledger].into_iter().flat_map(|ledger| &ledger.jolts)
        {
            // A ball looks the same at any angle.
            let kept = DVec2::ONE.extend(f64::from(matches!(who, Who::Body(_))));
            let [pose, before, after] = [pose, before, after].map(|speed| vector(speed) * kept);
            if let Some(party) = self.party(who) {
                self.queries.sensors.add(party, Knot { time, pose, before, after });
            }
        }
    }

    /// To be called once every force has closed a span.
    pub(in crate::world) fn sense(&mut self, span: Span) {
        let Sensors { loose, inside, .. } = &self.queries.sensors;
        if loose.is_empty() && inside.is_empty() {
            return;
        }
        // Rounding may have put a jolt after the end.
        let end = loose.iter().fold(span.start + span.duration, |end, knot| greater(end, knot.time));
        if !loose.is_empty() {
            self.tie_knots(end);
        }
        let mut queries = std::mem::take(&mut self.queries);
        self.list_travellers(&mut queries.sensors, span.duration);
        let Sensors { inside, were_inside, knots, travellers: [things, sensors], grid, near, .. } =
            &mut queries.sensors;
        std::mem::swap(inside, were_inside);
        let (mut earlier, start) = (were_inside.drain(..).peekable(), self.time() + span.start);
        for thing in things.iter().filter(|_| !sensors.is_empty()) {
            grid.find(sensors.len(), thing.bound, near);
            near.sort_unstable();
            near.dedup();
            for sensor in near.drain(..).map(|index| &sensors[index as usize]) {
                let pair = [thing.code, sensor.code];
                if self.can_sense(sensor.who, thing.who) {
                    while let Some(lost) = earlier.next_if(|known| *known < pair) {
                        queries.events.cross(lost, start, false);
                    }
                    let was_inside = earlier.next_if_eq(&pair).is_some();
                    if self.follow_visit([thing, sensor], knots, was_inside, end, &mut queries.events) {
                        inside.push(pair);
                    }
                }
            }
        }
        earlier.for_each(|lost| queries.events.cross(lost, start, false));
        self.queries = queries;
    }

    /// Sorts the knots into tracks, and the sensors into the grid.
    fn list_travellers(&self, Sensors { loose, keys, knots, travellers, grid, .. }: &mut Sensors, duration: f64) {
        keys.sort_unstable();
        knots.clear();
        travellers.iter_mut().for_each(Vec::clear);
        for run in keys.chunk_by(|a, b| a[0] == b[0]) {
            let (code, first) = (run[0][0], knots.len());
            let Some(who) = self.who(Party::of_code(code)) else { continue };
            for mut knot in run.iter().map(|key| loose[key[2] as usize]) {
                // The log may have a bounce on the other side of a seam.
                if let Some(last) = knots[first..].last() {
                    let astray = knot.pose - last.pose - last.after * (knot.time - last.time);
                    knot.pose -= self.period().laps(astray.truncate()).extend(0.0);
                }
                knots.push(knot);
            }
            let reach = self.centre(who).map_or(0.0, |(centres, slot)| centres.radius[slot]);
            let fastest = Track(&knots[first..]).fastest(reach);
            let bound = Circle { centre: knots[first].pose.truncate(), radius: reach + fastest * duration };
            let is_sensor = matches!(who, Who::Body(slot) if self.bodies.rigid[slot as usize].sensor);
            travellers[usize::from(is_sensor)].push(Traveller { code, who, knots: first..knots.len(), fastest, bound });
        }
        loose.clear();
        keys.clear();

        let (mut low, mut high, mut radius) = (DVec2::MAX, DVec2::MIN, 0.0);
        for Traveller { bound, .. } in &travellers[1] {
            (low, high, radius) = (low.min(bound.centre), high.max(bound.centre), greater(radius, bound.radius));
        }
        if radius > 0.0 {
            grid.begin(0..travellers[1].len(), radius, high - low, self.period());
            grid.allowance = usize::MAX;
            travellers[1].iter().enumerate().for_each(|(index, sensor)| grid.stage(index, sensor.bound));
            grid.sort();
            grid.list_all();
        }
    }

    /// Whether the body with this id is a sensor that something overlaps now.
    pub fn is_sensing(&self, id: u32) -> bool {
        let (centres, rigid) = (&self.bodies.centres, &self.bodies.rigid);
        let Some(slot) = centres.slot(id).filter(|&slot| rigid[slot].sensor) else { return false };
        let (sensor, period) = (Who::Body(slot as u32), self.period());
        let is_near = |list: &Balls, other: usize| {
            let reach = centres.radius[slot] + list.radius[other];
            period.shortest(list.position[other] - centres.position[slot]).length_squared() < reach * reach
        };
        let balls =
            (0..self.balls.len()).filter(|&other| is_near(&self.balls, other)).map(|other| Who::Ball(other as u32));
        let bodies = (0..rigid.len()).filter(|&other| !rigid[other].sensor && is_near(centres, other));
        balls.chain(bodies.map(|other| Who::Body(other as u32))).any(|thing| {
            self.can_sense(sensor, thing)
                && self.gap([sensor, thing], [sensor, thing].map(|who| self.place(who))).0 < 0.0
        })
    }

    /// A sensor overlooks the layers that it would pass through, and scenery that is as fixed as itself.
    fn can_sense(&self, sensor: Who, thing: Who) -> bool {
        let is_fixed = |who| match who {
            Who::Body(slot) if self.bodies.rigid[slot as usize].is_driven() => false,
            _ => self.centre(who).is_some_and(|(centres, slot)| centres.is_pinned(slot)),
        };
        let [own, its] = [sensor, thing].map(|who| match who {
            Who::Body(slot) => self.bodies.rigid[slot as usize].layers,
            _ => self.centre(who).map_or([0; 2], |(balls, slot)| balls.extras(slot).layers),
        });
        !(pass_through(own, its) || (is_fixed(sensor) && is_fixed(thing)))
    }

    /// Tells each time that a thing crosses a sensor's outline until `end`, and returns whether it is inside then.
    fn follow_visit(
        &self,
        pair: [&Traveller; 2],
        knots: &[Knot],
        mut is_inside: bool,
        end: f64,
        events: &mut Events,
    ) -> bool {
        let (tracks, speed) = (pair.map(|side| Track(&knots[side.knots.clone()])), pair[0].fastest + pair[1].fastest);
        let measure = |time: f64| self.gap(pair.map(|side| side.who), tracks.map(|track| track.at(time)));
        let start = greater(tracks[0].start(), tracks[1].start());
        let (mut before, mut time) = (start, start);
        loop {
            let (gap, size) = measure(time);
            if (gap < 0.0) != is_inside {
                let mut after = time;
                for _ in 0..if before < after { TIMING_HALVINGS } else { 0 } {
                    let middle = 0.5 * (before + after);
                    *if (measure(middle).0 < 0.0) == is_inside { &mut before } else { &mut after } = middle;
                }
                is_inside = !is_inside;
                events.cross(pair.map(|side| side.code), self.time() + after, is_inside);
            }
            if time >= end || gap.abs() > speed * (end - time) {
                return is_inside;
            }
            let stride = greater(greater(gap.abs(), BRIEFEST_VISIT * size) / speed, (end - start) / MOST_LOOKS);
            let turn = lesser(lesser(tracks[0].next_knot(time), tracks[1].next_knot(time)), end);
            let next = time + stride;
            (before, time) = (time, if next > time && next < turn { next } else { turn });
        }
    }
}
