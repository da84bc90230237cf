//! A recorded thing's motion between the rows too.
//!
//! Its *knots* are the rows, and the instants just before and just after each of its impacts. From knot to knot its
//! position follows the cubic that has both velocities (Hermite's), which is exact under a steady force.

use glam::DVec2;

use super::{quantity::Quantity, recorder::Lab, sample::Sample};
use crate::part::PartId;

/// Halving a step so often leaves only rounding.
const HALVINGS: u32 = 50;
/// A thing that covers this many times what its speed allows has been put elsewhere, as by an edge that wraps.
const JUMP: f64 = 4.0;

/// A time, and which side of an impact at that time is meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Instant {
    At(f64),
    Before(f64),
    After(f64),
}

impl Instant {
    pub fn time(self) -> f64 {
        let (Self::At(time) | Self::Before(time) | Self::After(time)) = self;
        time
    }

    /// The two of these ascending `times` that it lies between, and how far along. None if it lies outside them.
    pub fn among(self, times: &[f64]) -> Option<([usize; 2], f64)> {
        let time = self.time();
        let (first, end) = (times.partition_point(|&each| each < time), times.partition_point(|&each| each <= time));
        let only = |index| Some(([index; 2], 0.0));
        match self {
            Self::Before(_) if first < end => only(first),
            _ if first < end => only(end - 1),
            _ if first == 0 || end == times.len() => None,
            Self::Before(_) => only(first - 1),
            Self::After(_) => only(end),
            Self::At(_) => Some(([first - 1, end], (time - times[first - 1]) / (times[end] - times[first - 1]))),
        }
    }
}

#[derive(Default)]
pub(super) struct Course {
    /// Of the knots.
    pub times: Vec<f64>,
    samples: Vec<Sample>,
}

impl Course {
    /// Of this ball or body, or else of the world, whose knots are only the rows.
    pub fn of(lab: &Lab, id: Option<PartId>) -> Self {
        let (mut course, mut impacts) = (Self::default(), 0);
        let Some(track) = lab.recording.track(id) else { return course };
        for (row, &time) in lab.recording.times().iter().enumerate() {
            let known = lab.impacts.count_until(time);
            let entries = &lab.impacts.entries()[std::mem::replace(&mut impacts, known)..known];
            let Some(next) = track.at(row) else { continue };
            for entry in entries {
                let party = entry.parties.iter().find(|party| Some(party.id()) == id);
                let (Some(party), Some(&since), Some(&last)) = (party, course.times.last(), course.samples.last())
                else {
                    continue;
                };
                let struck = entry.time.clamp(since, time);
                let position = last.position + (last.velocity + party.before.velocity) * (0.5 * (struck - since));
                course.push(struck, last.moved(position, party.before));
                course.push(struck, next.moved(position, party.after));
            }
            course.push(time, *next);
        }
        course
    }

    fn push(&mut self, time: f64, sample: Sample) {
        self.times.push(time);
        self.samples.push(sample);
    }

    pub fn at(&self, instant: Instant) -> Option<Sample> {
        let ([from, to], share) = instant.among(&self.times)?;
        Some(if from == to { self.samples[from] } else { self.between(from, share) })
    }

    /// NaN outside the recording.
    pub fn read(&self, quantity: Quantity, instant: Instant) -> f64 {
        self.at(instant).map_or(f64::NAN, |sample| sample.read_since(&self.samples[0], quantity))
    }

    /// The time and the value at each knot from one time until another.
    pub fn knots(&self, quantity: Quantity, span: [f64; 2]) -> impl Iterator<Item = (f64, f64)> {
        let [first, end] = span.map(|time| self.times.partition_point(|&each| each < time));
        (first..end).map(move |knot| (self.times[knot], self.samples[knot].read_since(&self.samples[0], quantity)))
    }

    fn between(&self, knot: usize, share: f64) -> Sample {
        let ([a, b], duration) = ([knot, knot + 1].map(|each| &self.samples[each]), self.duration(knot));
        let (chord, rest) = (b.position - a.position, 1.0 - share);
        let bulge = ((a.velocity * duration - chord) * rest - (b.velocity * duration - chord) * share) * (share * rest);
        a.blended(b, share, if self.jumps(knot) { DVec2::ZERO } else { bulge })
    }

    fn duration(&self, knot: usize) -> f64 {
        self.times[knot + 1] - self.times[knot]
    }

    fn jumps(&self, knot: usize) -> bool {
        let [a, b] = [knot, knot + 1].map(|each| &self.samples[each]);
        a.position.distance(b.position) > JUMP * self.duration(knot) * (a.velocity.length() + b.velocity.length())
    }

    /// Each time at which the centre crosses a beam, either way, and its speed then.
    pub fn crossings(&self, [from, to]: [DVec2; 2]) -> impl Iterator<Item = (f64, f64)> {
        let beam = to - from;
        let is_left = move |sample: &Sample| beam.perp_dot(sample.position - from) > 0.0;
        (0..self.times.len().saturating_sub(1)).filter_map(move |knot| {
            let began_left = is_left(&self.samples[knot]);
            if began_left == is_left(&self.samples[knot + 1]) || self.jumps(knot) {
                return None;
            }
            let (mut early, mut late) = (0.0, 1.0);
            for _ in 0..HALVINGS {
                let middle = 0.5 * (early + late);
                *(if is_left(&self.between(knot, middle)) == began_left { &mut early } else { &mut late }) = middle;
            }
            let there = self.between(knot, late);
            let is_on_beam = (0.0..=beam.length_squared()).contains(&beam.dot(there.position - from));
            is_on_beam.then(|| (self.times[knot] + late * self.duration(knot), there.velocity.length()))
        })
    }
}
