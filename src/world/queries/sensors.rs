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
    space::Period,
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
    /// Each thing as the span opened, by its code.
    starts: Vec<(u64, Knot)>,
    /// The span's jolts, each with a key of its thing's code, its time and its index.
    jolts: Vec<Knot>,
    keys: Vec<Key>,
    /// Those of the sensors, and then those of the thing in hand.
    knots: Vec<Knot>,
    sensors: Vec<Traveller>,
    grid: Grid,
    near: Vec<u32>,
}

impl Clone for Sensors {
    fn clone(&self) -> Self {
        Self { inside: self.inside.clone(), ..Self::default() }
    }
}

impl World {
    /// How a ball or a body is now, which is `time` into the step.
    fn knot(&self, who: Who, time: f64) -> Knot {
        let (pose, speed) = match (who, self.centre(who)) {
            (Who::Body(_), Some((centres, slot))) => {
                let now = self.time() + time;
                let swing = |Shake { amplitude, period }| amplitude * (TAU / period * heading(TAU * (now / period)).x);
                let velocity = centres.velocity[slot] + self.bodies.rigid[slot].shake.map_or(DVec2::ZERO, swing);
                (centres.position[slot].extend(centres.angle[slot]), velocity.extend(centres.spin[slot]))
            }
            (_, Some((balls, slot))) => (balls.position[slot].extend(0.0), balls.velocity[slot].extend(0.0)),
            (_, None) => Default::default(),
        };
        Knot { time, pose, before: speed, after: speed }
    }

    pub(super) fn start_tracks(&mut self, span: Span) {
        let (mut starts, centres) = (std::mem::take(&mut self.queries.sensors.starts), &self.bodies.centres);
        let start = |party: Party, who| (party.code(), self.knot(who, span.start));
        starts.extend(
            self.balls.slots_by_id().map(|slot| start(Party::Ball(self.balls.id[slot]), Who::Ball(slot as u32))),
        );
        for &(slot, delay) in &self.population.newborn {
            let code = Party::Ball(self.balls.id[slot as usize]).code();
            let index = starts.partition_point(|&(known, _)| known < code);
            starts[index].1.time += delay;
        }
        starts.extend(centres.slots_by_id().map(|slot| start(Party::Body(centres.id[slot]), Who::Body(slot as u32))));
        self.queries.sensors.starts = starts;
    }

    pub(super) fn take_jolts(&mut self) {
        let ledgers = [&self.solver.report.ledger, &self.solver.rigid.ledger];
        for &Jolt { who, time, pose, before, after } in ledgers.into_iter().flat_map(|ledger| &ledger.jolts) {
            // A ball looks the same at any angle.
            let kept = DVec2::ONE.extend(f64::from(matches!(who, Who::Body(_))));
            let [pose, before, after] = [pose, before, after].map(|speed| vector(speed) * kept);
            if let Some(party) = self.party(who) {
                let Sensors { jolts, keys, .. } = &mut self.queries.sensors;
                keys.push([party.code(), time.to_bits(), jolts.len() as u64, 0]);
                jolts.push(Knot { time, pose, before, after });
            }
        }
    }

    /// To be called once every force has closed a span.
    pub(in crate::world) fn sense(&mut self, span: Span) {
        if self.queries.sensors.starts.is_empty() && self.queries.sensors.inside.is_empty() {
            return;
        }
        let mut queries = std::mem::take(&mut self.queries);
        let Sensors { inside, were_inside, starts, jolts, keys, knots, sensors, grid, near } = &mut queries.sensors;
        // Rounding may have put a jolt after the end.
        let end = jolts.iter().fold(span.start + span.duration, |end, knot| greater(end, knot.time));
        keys.sort_unstable();
        let is_sensor = |who| matches!(who, Who::Body(slot) if self.bodies.rigid[slot as usize].sensor);
        let first_body = starts.partition_point(|&(code, _)| code < Party::Body(0).code());
        let mut later = &keys[..];
        for &start in &starts[first_body..] {
            let sensor = self.who(Party::of_code(start.0)).filter(|&who| is_sensor(who));
            sensors.extend(sensor.map(|who| self.traveller(who, start, (&mut later, jolts), end, knots)));
        }
        let [low, high] = list(sensors, grid, self.period());

        std::mem::swap(inside, were_inside);
        let (mut earlier, opening) = (were_inside.drain(..).peekable(), self.time() + span.start);
        let (mut later, known) = (&keys[..], knots.len());
        for start in starts.drain(..) {
            let Some(who) = self.who(Party::of_code(start.0)).filter(|&who| !is_sensor(who)) else { continue };
            knots.truncate(known);
            let thing = self.traveller(who, start, (&mut later, jolts), end, knots);
            if (low - thing.bound.centre).max(thing.bound.centre - high).max_element() <= thing.bound.radius {
                grid.find(sensors.len(), thing.bound, near);
                near.sort_unstable();
                near.dedup();
            }
            for sensor in
                near.drain(..).map(|index| &sensors[index as usize]).filter(|sensor| self.can_sense(sensor.who, who))
            {
                let pair = [thing.code, sensor.code];
                while let Some(lost) = earlier.next_if(|known| *known < pair) {
                    queries.events.cross(lost, opening, false);
                }
                let was_inside = earlier.next_if_eq(&pair).is_some();
                if self.follow_visit([&thing, sensor], knots, was_inside, end, &mut queries.events) {
                    inside.push(pair);
                }
            }
        }
        earlier.for_each(|lost| queries.events.cross(lost, opening, false));
        sensors.clear();
        keys.clear();
        [jolts, knots].into_iter().for_each(Vec::clear);
        self.queries = queries;
    }

    /// Adds a thing's track until `end` to `knots`. It uses up the keys of the `jolts` as far as its own.
    fn traveller(
        &self,
        who: Who,
        (code, start): (u64, Knot),
        (keys, jolts): (&mut &[Key], &[Knot]),
        end: f64,
        knots: &mut Vec<Knot>,
    ) -> Traveller {
        let (first, mut last) = (knots.len(), start);
        knots.push(start);
        while let Some((key, rest)) = keys.split_first().filter(|(key, _)| key[0] <= code) {
            *keys = rest;
            if key[0] == code {
                // The log may have a bounce on the other side of a seam.
                let jolt = jolts[key[2] as usize];
                let astray = jolt.pose - last.pose - last.after * (jolt.time - last.time);
                last = Knot { pose: jolt.pose - self.period().laps(astray.truncate()).extend(0.0), ..jolt };
                knots.push(last);
            }
        }
        knots.push(self.knot(who, end));
        let reach = self.centre(who).map_or(0.0, |(centres, slot)| centres.radius[slot]);
        let fastest = Track(&knots[first..]).fastest(reach);
        let bound = Circle { centre: start.pose.truncate(), radius: reach + fastest * (end - start.time) };
        Traveller { code, who, knots: first..knots.len(), fastest, bound }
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

/// Puts the sensors in the grid, and returns the corners of a box beyond which there is none.
fn list(sensors: &[Traveller], grid: &mut Grid, period: Period) -> [DVec2; 2] {
    let (mut low, mut high, mut radius) = (DVec2::INFINITY, DVec2::NEG_INFINITY, 0.0);
    for Traveller { bound, .. } in sensors {
        (low, high) = (low.min(bound.centre - bound.radius), high.max(bound.centre + bound.radius));
        radius = greater(radius, bound.radius);
    }
    if sensors.is_empty() {
        return [low, high];
    }
    grid.begin(0..sensors.len(), radius, high - low, period);
    grid.allowance = usize::MAX;
    sensors.iter().enumerate().for_each(|(index, sensor)| grid.stage(index, sensor.bound));
    grid.sort();
    grid.list_all();
    if period.wraps() { [DVec2::NEG_INFINITY, DVec2::INFINITY] } else { [low, high] }
}
