//! One number from the recording: a quantity at a moment, or what it did between two.

use serde::Deserialize;

use super::{
    course::{Course, Instant},
    curve::{self, Point},
    gates::passes,
    impacts::Entry,
    peaks::peaks,
    quantity::Quantity,
    recorder::Lab,
};
use crate::part::PartId;

/// A time that is within this share of the present is the present, and a value under this share of its curve is zero.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Take {
    /// At the later moment.
    Value,
    Change,
    /// Over time.
    Mean,
    Max,
    Min,
    /// Half of the way from the least to the greatest.
    Amplitude,
    Period,
    Slope,
    Area,
}

/// Gates, impacts and peaks are counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mark {
    Start,
    Now,
    Time(f64),
    /// The first crossing of this gate.
    Gate(usize),
    /// Just before this impact.
    Impact(usize),
    /// Just after it.
    Rebound(usize),
    Peak(usize),
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Reading {
    /// None for the world.
    pub of: Option<PartId>,
    pub take: Take,
    /// None for time.
    pub y: Option<Quantity>,
    /// What a slope or an area is against. None for time.
    pub x: Option<Quantity>,
    pub from: Mark,
    pub to: Mark,
}

/// A quantity at any instant.
struct Signal<'a> {
    quantity: Option<Quantity>,
    course: &'a Course,
    times: &'a [f64],
    /// Its rows, unless the course has it.
    column: Option<Vec<f64>>,
}

impl Signal<'_> {
    fn at(&self, instant: Instant) -> f64 {
        let Some(quantity) = self.quantity else { return instant.time() };
        let Some(column) = &self.column else { return self.course.read(quantity, instant) };
        match instant.among(self.times) {
            None => f64::NAN,
            // No step leads to the first row.
            Some(([_, row], _)) if quantity.is_over_a_step() => column.get(row.max(1)).copied().unwrap_or(f64::NAN),
            Some(([from, to], share)) => column[from] + (column[to] - column[from]) * share,
        }
    }
}

impl Reading {
    /// From the run up to the time `now`. NaN until its moments have come.
    pub fn take(&self, lab: &Lab, now: f64) -> f64 {
        self.taken(lab, now).unwrap_or(f64::NAN)
    }

    fn taken(&self, lab: &Lab, now: f64) -> Option<f64> {
        let (course, times) = (Course::of(lab, self.of), lab.recording.times());
        let now = now.min(*times.last()?);
        let from = self.instant(self.from, lab, &course, [f64::NEG_INFINITY, now])?;
        let to = self.instant(self.to, lab, &course, [from.time(), now]).filter(|to| to.time() >= from.time())?;
        let signal = |quantity: Option<Quantity>| {
            let in_rows = |each: &Quantity| each.is_over_a_step() || lab.recording.is_gauged(self.of, *each);
            let column = quantity.filter(in_rows).map(|each| lab.recording.column(self.of, each));
            Signal { quantity, course: &course, times, column }
        };
        let y = signal(self.y);
        let points = |x: Option<Quantity>| {
            let (x, knots) =
                (signal(x), if y.column.is_some() || course.times.is_empty() { times } else { &course.times });
            let point = |instant| Point { x: x.at(instant), y: y.at(instant) };
            let points = instants(knots, [from, to]).map(point);
            points.filter(|point| point.x.is_finite() && point.y.is_finite()).collect::<Vec<_>>()
        };
        let in_steps = self.y.is_some_and(Quantity::is_over_a_step);
        let taken = match self.take {
            Take::Value => y.at(to),
            Take::Change => y.at(to) - y.at(from),
            Take::Mean => {
                let points = points(None);
                curve::area(&points, in_steps) / (points.last()?.x - points[0].x)
            }
            Take::Max => curve::extreme(&points(None), 1.0)?,
            Take::Min => curve::extreme(&points(None), -1.0)?,
            Take::Amplitude => {
                let points = points(None);
                0.5 * (curve::extreme(&points, 1.0)? - curve::extreme(&points, -1.0)?)
            }
            Take::Period => curve::period(&points(None))?,
            Take::Slope => curve::line(&points(self.x))?.slope,
            Take::Area => {
                let points = Some(points(self.x)).filter(|points| !points.is_empty())?;
                curve::area(&points, in_steps) + self.impulses(lab, [from, to])
            }
        };
        let is_of_y = !matches!(self.take, Take::Period | Take::Slope | Take::Area);
        let is_rounding = is_of_y && points(None).iter().any(|point| taken.abs() < ROUNDING * point.y.abs());
        Some(if is_rounding { 0.0 } else { taken })
    }

    /// A gate's is its first crossing after `since`.
    fn instant(&self, mark: Mark, lab: &Lab, course: &Course, [since, now]: [f64; 2]) -> Option<Instant> {
        let thing = self.of.filter(|id| id.thing().is_some());
        let concerns = |entry: &&Entry| thing.is_none_or(|id| entry.parties.iter().any(|party| party.id() == id));
        let impact =
            |number: usize| Some(lab.impacts.entries().iter().filter(concerns).nth(number.checked_sub(1)?)?.time);
        let instant = match mark {
            Mark::Start => Instant::Before(lab.recording.times()[0]),
            Mark::Now => Instant::At(now),
            Mark::Time(time) if (time - now).abs() <= ROUNDING * now.abs() => Instant::At(now),
            Mark::Time(time) => Instant::At(time.max(lab.recording.times()[0])),
            Mark::Gate(number) if thing.is_some() => {
                let beam = *lab.orders.gates.get(number.checked_sub(1)?)?;
                Instant::At(course.crossings(beam).find(|&(time, _)| time > since)?.0)
            }
            Mark::Gate(number) => {
                Instant::At(passes(lab, now).iter().find(|pass| pass.gate == number && pass.time > since)?.time)
            }
            Mark::Impact(number) => Instant::Before(impact(number)?),
            Mark::Rebound(number) => Instant::After(impact(number)?),
            Mark::Peak(number) => {
                Instant::At(peaks(lab, self.of, self.y.unwrap_or(Quantity::Height)).get(number.checked_sub(1)?)?.time)
            }
        };
        (instant.time() <= now).then_some(instant)
    }

    /// A rigid impact takes no time, so its impulse is not in the graph of a force, but is in the area under it.
    fn impulses(&self, lab: &Lab, [from, to]: [Instant; 2]) -> f64 {
        let is_within = |entry: &&Entry| {
            (entry.time > from.time() || from == Instant::Before(entry.time))
                && entry.time <= to.time()
                && to != Instant::Before(entry.time)
        };
        let impulse = |entry: &Entry| {
            let own = entry.parties.iter().filter(|party| self.of.is_none_or(|id| id == party.id()));
            let change: glam::DVec2 = own.map(|party| party.after.momentum - party.before.momentum).sum();
            match (self.y, self.x) {
                (Some(Quantity::Fx), None) => change.x,
                (Some(Quantity::Fy), None) => change.y,
                (Some(Quantity::Force), None) => change.length(),
                _ => 0.0,
            }
        };
        lab.impacts.entries().iter().filter(is_within).map(impulse).sum()
    }
}

/// Both ends, and each of `knots` between them. Two knots at one time are the two sides of an impact.
fn instants(knots: &[f64], [from, to]: [Instant; 2]) -> impl Iterator<Item = Instant> {
    let within = knots.partition_point(|&time| time <= from.time())..knots.partition_point(|&time| time < to.time());
    let side = |knot: usize| match knots[knot] {
        time if knots.get(knot + 1) == Some(&time) => Instant::Before(time),
        time => Instant::At(time),
    };
    [from].into_iter().chain(within.map(side)).chain([to])
}
