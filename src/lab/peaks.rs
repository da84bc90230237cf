//! The crests of a recorded quantity.
//!
//! A crest seldom falls on a step, so it is taken from the parabola through the three samples around it. That is exact
//! for the height of a ball in free flight. Next to an impact the curve has a corner, and the greatest of the sample
//! and the two sides of the impact stands.
//! A hop that is too short for three samples is taken from the bounce that begins it.

use serde::Serialize;

use super::{course::Course, impacts::Entry, quantity::Quantity, recorder::Lab};
use crate::part::{Kind, PartId};

/// A rise smaller than this share of the largest value is rounding.
const NOISE: f64 = 1e-9;
/// A run starts on a crest if the parabola through its first samples has its top within this many steps of the start.
const LEVEL_START: f64 = 0.05;
const MOST_PEAKS: usize = 1000;

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Peak {
    pub time: f64,
    pub value: f64,
}

/// Of this ball or body, or else of the world.
pub(crate) fn peaks(lab: &Lab, id: Option<PartId>, quantity: Quantity) -> Vec<Peak> {
    let (times, values) = (lab.recording.times(), lab.recording.column(id, quantity));
    let noise = NOISE * values.iter().fold(0.0, |largest: f64, value| largest.max(value.abs()));
    let around = |row: usize| [values[row - 1], values[row], values[row + 1]];
    let mut peaks = Vec::new();
    let course = (!lab.impacts.entries().is_empty() && !quantity.is_over_a_step()).then(|| Course::of(lab, id));
    if values.len() > 2 && values[0] - values[1] > noise && (vertex(around(1)).0 + 1.0).abs() < LEVEL_START {
        peaks.push(Peak { time: times[0], value: values[0] });
    }
    // The lowest value since the last crest, and the highest row since that.
    let (mut trough, mut top) = (f64::INFINITY, None::<usize>);
    for (row, &value) in values.iter().enumerate() {
        match top {
            Some(crest) if value < values[crest] - noise => {
                let is_smooth = !lab.impacts.any_between(times[crest - 1], times[crest + 1], id);
                let (shift, height) = if is_smooth { vertex(around(crest)) } else { (0.0, values[crest]) };
                let peak = Peak { time: times[crest] + shift * (times[crest + 1] - times[crest]), value: height };
                let corners = course.iter().filter(|_| !is_smooth);
                let corners = corners.flat_map(|course| course.knots(quantity, [times[crest - 1], times[crest + 1]]));
                let higher = |peak: Peak, (time, value)| if value > peak.value { Peak { time, value } } else { peak };
                peaks.push(corners.fold(peak, higher));
                (trough, top) = (value, None);
            }
            _ if value > top.map_or(trough + noise, |crest| values[crest]) => top = Some(row),
            _ => trough = trough.min(value),
        }
    }
    // A body's lowest point does not fly freely, since the body turns.
    if let Some(id) = id.filter(|id| quantity == Quantity::Y || (quantity == Quantity::Height && id.kind == Kind::Ball))
    {
        for (hop, [from, to]) in short_hops(lab, id, quantity) {
            peaks.retain(|peak| !(from..=to).contains(&peak.time));
            peaks.insert(peaks.partition_point(|peak| peak.time < hop.time), hop);
        }
    }
    peaks.truncate(MOST_PEAKS);
    peaks
}

/// The top of each flight that has it within two steps of its bounce, and the times between which it has no other.
fn short_hops(lab: &Lab, id: PartId, quantity: Quantity) -> Vec<(Peak, [f64; 2])> {
    let (times, track) = (lab.recording.times(), lab.recording.track(Some(id)));
    let party = |entry: &Entry| Some((entry.time, *entry.parties.iter().find(|party| party.id() == id)?));
    let mut bounces = lab.impacts.entries().iter().filter_map(party).peekable();
    // The latest moment at which the ball's height and upward speed are known from a bounce.
    let (mut known, mut hops) = (None::<[f64; 3]>, Vec::new());
    while let Some((from, party)) = bounces.next() {
        let to = bounces.peek().map_or(*times.last().unwrap_or(&0.0), |&(time, _)| time);
        let Some(row) = times.partition_point(|&time| time < from).checked_sub(1) else { continue };
        let (Some(sample), Some(&next)) = (track.and_then(|track| track.at(row)), times.get(row + 1)) else { continue };
        let sampled = [times[row], sample.read(quantity), sample.velocity.y];
        let [time, height, speed] = known.filter(|&[time, ..]| time > times[row]).unwrap_or(sampled);
        let (arrival, rebound) = (party.before.velocity.y, party.after.velocity.y);
        let height = height + 0.5 * (speed + arrival) * (from - time);
        known = Some([from, height, rebound]);
        let (step, rise) = (next - times[row], -rebound / sample.acceleration.y);
        let top = Peak { time: from + rise, value: height + 0.5 * rebound * rise };
        if sample.acceleration.y < 0.0 && from < top.time && top.time < to.min(from + 2.0 * step) {
            hops.push((top, [from, to.min(top.time + 2.0 * step)]));
        }
    }
    hops
}

/// The top of the parabola through three samples: how many steps after the middle one it comes, and its height.
fn vertex([before, middle, after]: [f64; 3]) -> (f64, f64) {
    let (slope, bend) = (0.5 * (after - before), before - 2.0 * middle + after);
    let shift = if bend < 0.0 { -slope / bend } else { 0.0 };
    (shift, middle + 0.5 * slope * shift)
}
