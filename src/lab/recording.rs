//! The run as a table: a row for its start and one for each step, with a track of samples for each thing followed.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    face::Face,
    forces, gas,
    gauges::{self, Gauges},
    orders::{Orders, is_small},
    quantity::Quantity,
    sample::{Sample, torque},
    subject::Subject,
    ties,
};
use crate::{
    part::{Kind, PartId},
    world::World,
};

/// Recording stops after this many steps, so that it always reaches back to the start.
pub(crate) const MOST_STEPS: usize = 60_000;
/// In a scene of up to this many, every ball and loose body is followed.
pub(super) const FEW_THINGS: usize = 10;
/// How many tracks are kept. One more takes the place of the one that ended first.
const MOST_TRACKS: usize = 16;
/// How many numbers the first release stored of a sample.
const FIRST_NUMBERS: usize = 16;
const WORLD: PartId = PartId { kind: Kind::World, id: 0 };

/// Samples for the rows from `first` on, without a gap.
#[derive(Clone, Default)]
pub(crate) struct Track {
    first: usize,
    samples: Vec<Sample>,
}

impl Track {
    pub fn at(&self, row: usize) -> Option<&Sample> {
        self.samples.get(row.checked_sub(self.first)?)
    }

    fn end(&self) -> usize {
        self.first + self.samples.len()
    }

    /// Takes the sample that the latest step has led to, or a new reading of a moment.
    fn put(&mut self, row: usize, sample: Sample, world: &World, id: Option<PartId>) {
        if let Some(old) = self.at(row) {
            self.samples[row - self.first] = sample.replacing(old);
        } else if let Some(before) = self.samples.last().filter(|_| row == self.end()) {
            self.samples.push(sample.following(before, world, id));
        } else if self.samples.is_empty() || row > self.end() {
            *self = Self { first: row, samples: vec![sample] };
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Recording {
    times: Vec<f64>,
    /// Balls by ascending id, and then bodies.
    things: Vec<(Face, Track)>,
    totals: Track,
    gauges: Gauges,
}

impl Recording {
    pub fn times(&self) -> &[f64] {
        &self.times
    }

    pub fn is_full(&self) -> bool {
        self.times.len() > MOST_STEPS
    }

    /// The balls and bodies that have a track.
    pub fn faces(&self) -> impl Iterator<Item = &Face> {
        self.things.iter().map(|(face, _)| face)
    }

    /// The track of this ball or body, or else of the world.
    pub fn track(&self, id: Option<PartId>) -> Option<&Track> {
        let Some(id) = id else { return Some(&self.totals) };
        self.things.iter().find(|(face, _)| face.id() == id).map(|(_, track)| track)
    }

    /// A number for each row, of this part or else of the world: NaN where none was recorded.
    pub fn column(&self, id: Option<PartId>, quantity: Quantity) -> Vec<f64> {
        let (track, rows) = (self.track(id), self.times.len());
        let read = |row| track.and_then(|track| Some(track.at(row)?.read_since(&track.samples[0], quantity)));
        let gauged = self.gauges.column(id.unwrap_or(WORLD), quantity, rows);
        gauged.unwrap_or_else(|| (0..rows).map(|row| read(row).unwrap_or(f64::NAN)).collect())
    }

    /// Whether it has a column of its own, and is not in the samples.
    pub(super) fn is_gauged(&self, id: Option<PartId>, quantity: Quantity) -> bool {
        self.gauges.has(id.unwrap_or(WORLD), quantity)
    }

    /// How many rows are no later than `time`.
    pub fn rows_until(&self, time: f64) -> usize {
        self.times.partition_point(|&each| each <= time)
    }

    pub(super) fn add_row(&mut self, world: &World, orders: &Orders) {
        if !self.is_full() {
            self.times.push(world.time());
            self.fill(self.times.len() - 1, world, orders);
            self.gauge(self.times.len() - 1, world, orders, true);
        }
    }

    /// Measures the present moment again, after a change to the world or to what is wanted.
    pub(super) fn retake_row(&mut self, world: &World, orders: &Orders) {
        if self.times.is_empty() {
            self.times.push(world.time());
        }
        let row = self.rows_until(world.time()).checked_sub(1);
        if let Some(row) = row.filter(|&row| self.times[row] == world.time()) {
            self.fill(row, world, orders);
            self.gauge(row, world, orders, false);
        }
        for (face, _) in &mut self.things {
            if let Some(subject) = Subject::of(world, face.id()) {
                *face = Face::of(subject);
            }
        }
    }

    pub(super) fn drop_after(&mut self, time: f64) {
        let rows = self.rows_until(time);
        self.times.truncate(rows);
        self.gauges.truncate(rows);
        for track in self.things.iter_mut().map(|(_, track)| track).chain([&mut self.totals]) {
            track.samples.truncate(rows.saturating_sub(track.first));
        }
        self.things.retain(|(_, track)| !track.samples.is_empty());
    }

    fn fill(&mut self, row: usize, world: &World, orders: &Orders) {
        self.follow_present(row, world);
        for subject in Subject::few(world, FEW_THINGS).chain(orders.followed(world)) {
            self.begin_track(row, subject);
        }
        if orders.totals || is_small(world) {
            self.totals.put(row, Sample::of_world(world), world, None);
        }
    }

    /// Gauges work only while the lab is open. Without `stepped`, they leave what a step has measured as it is.
    fn gauge(&mut self, row: usize, world: &World, orders: &Orders, stepped: bool) {
        if !orders.open {
            return;
        }
        let are_few = world.links.len() + world.joints.list.len() <= FEW_THINGS;
        let links = crate::part::links(world).take(if are_few { FEW_THINGS } else { 0 }).map(|(id, _)| id);
        let parts: BTreeSet<PartId> = links.chain(orders.watched.iter().copied()).chain(orders.part).collect();
        for id in parts {
            self.gauges.put(row, id, ties::measure(id, world, stepped));
        }
        if orders.gas {
            let measured = gas::measure(world).into_iter();
            self.gauges.put(row, WORLD, measured.filter(|(quantity, _)| stepped || !quantity.is_over_a_step()));
        }
        for (face, track) in self.things.iter().filter(|_| stepped) {
            if let (Some(subject), Some(before)) = (Subject::of(world, face.id()), track.at(row.wrapping_sub(1))) {
                self.gauges.put(row, face.id(), [(Quantity::Torque, torque(subject, before))]);
            }
            if let Some(measured) = forces::measure(face.id(), world) {
                self.gauges.put_forces(row, face.id(), measured);
            }
        }
    }

    fn follow_present(&mut self, row: usize, world: &World) {
        for (face, track) in &mut self.things {
            match Subject::of(world, face.id()) {
                Some(subject) => track.put(row, Sample::of(subject), world, Some(face.id())),
                None => track.samples.truncate(row.saturating_sub(track.first)),
            }
        }
        self.things.retain(|(_, track)| !track.samples.is_empty());
    }

    fn begin_track(&mut self, row: usize, subject: Subject) {
        let id = subject.id();
        if self.track(Some(id)).is_some() {
            return;
        }
        if self.things.len() == MOST_TRACKS {
            let stalest =
                (0..MOST_TRACKS).min_by_key(|&index| (self.things[index].1.end(), self.things[index].1.first));
            self.things.remove(stalest.expect("there are tracks"));
        }
        let place = self.things.partition_point(|(face, _)| face.id() < id);
        let track = Track { first: row, samples: vec![Sample::of(subject)] };
        self.things.insert(place, (Face::of(subject), track));
    }
}

/// Says what a recording's numbers are: the time of each row, the world's samples, each thing's, and then
/// the gauges.
#[derive(Serialize, Deserialize)]
pub(super) struct Layout {
    rows: usize,
    /// The first row and the count of samples.
    totals: [usize; 2],
    balls: Vec<(Face, [usize; 2])>,
    /// How many numbers a sample has beyond those of the first release.
    #[serde(default)]
    added: usize,
    #[serde(default)]
    gauges: Vec<gauges::Span>,
}

impl Layout {
    fn spans(&self) -> impl Iterator<Item = [usize; 2]> {
        [self.totals].into_iter().chain(self.balls.iter().map(|&(_, span)| span))
    }

    pub fn numbers(&self) -> usize {
        let gauged: usize = self.gauges.iter().map(|span| span.count).sum();
        self.rows + gauged + self.spans().map(|[_, samples]| samples * Sample::NUMBERS).sum::<usize>()
    }
}

/// To and from storage.
impl Recording {
    pub(super) fn layout_until(&self, time: f64) -> Layout {
        let rows = self.rows_until(time);
        let span = |track: &Track| [track.first.min(rows), track.end().min(rows).saturating_sub(track.first)];
        let balls = self.things.iter().map(|(face, track)| (face.clone(), span(track))).collect();
        Layout {
            rows,
            totals: span(&self.totals),
            balls,
            added: Sample::NUMBERS - FIRST_NUMBERS,
            gauges: self.gauges.spans(rows),
        }
    }

    pub(super) fn numbers(&self, layout: &Layout) -> Vec<f64> {
        let mut numbers = Vec::with_capacity(layout.numbers());
        numbers.extend(&self.times[..layout.rows]);
        let tracks = [&self.totals].into_iter().chain(self.things.iter().map(|(_, track)| track));
        for (track, [_, count]) in tracks.zip(layout.spans()) {
            track.samples[..count].iter().for_each(|sample| numbers.extend(sample.numbers()));
        }
        layout.gauges.iter().for_each(|&span| numbers.extend(self.gauges.numbers(span)));
        numbers
    }

    /// None if there are too few or too many for `layout`.
    pub(super) fn from_numbers(layout: Layout, numbers: &[f64]) -> Option<Self> {
        let (times, samples) = numbers.split_at_checked(layout.rows)?;
        let (mut samples, width) = (samples, FIRST_NUMBERS.saturating_add(layout.added).min(Sample::NUMBERS));
        let mut track = |[first, count]: [usize; 2]| {
            let own = samples
                .split_off(..count.checked_mul(width)?)
                .filter(|_| first <= times.len().saturating_sub(count))?;
            Some(Track { first, samples: own.chunks(width).map(Sample::from_numbers).collect() })
        };
        let totals = track(layout.totals)?;
        let balls: Vec<_> =
            layout.balls.into_iter().map(|(face, span)| Some((face, track(span)?))).collect::<Option<_>>()?;
        let gauges = Gauges::from_numbers(&layout.gauges, times.len(), &mut samples)?;
        (samples.is_empty() && balls.len() <= MOST_TRACKS).then(|| Self {
            times: times.to_vec(),
            things: balls,
            totals,
            gauges,
        })
    }
}
