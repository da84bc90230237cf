//! Sizes up a drift from a sample of the balls: how large a cell, and how many intervals.

use std::ops::Range;

use glam::DVec2;

use crate::{
    balls::Balls,
    model::{Collisions, Settings},
    sample::Sample,
    space::Period,
    tuning::intervals::*,
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    /// The median radius.
    pub radius: f64,
    /// The radius of swept bound that the grid's cells should fit.
    pub reach: f64,
    pub extent: DVec2,
    /// Fast balls in a crowd would all be each other's neighbours, so their drift is cut into intervals this long.
    pub interval: f64,
    pub intervals: u32,
}

impl Estimate {
    /// For the active balls, of which there must be one at least. Their impacts have `wanted` so many intervals in a step.
    pub fn of(balls: &Balls, settings: &Settings, duration: f64, wanted: f64) -> Self {
        let in_crowd = balls.active().len() > FEW && settings.collisions != Collisions::None;
        let fewest = laps(balls, settings, duration).max((wanted * duration / settings.dt).round());
        Self::sampled(balls, balls.active(), duration, in_crowd, fewest)
    }

    /// For a world in which no ball is active, from the others, or else from the `centres` of its bodies.
    pub fn idle(balls: &Balls, centres: &Balls, duration: f64) -> Self {
        let sample = [balls, centres].into_iter().find(|things| things.len() > 0);
        let radius = sample.map_or(1.0, |things| Self::at_rest(things, 0..things.len()).radius);
        Self { radius, reach: radius, extent: DVec2::ZERO, interval: duration, intervals: 1 }
    }

    /// For balls that stay where they are.
    pub fn at_rest(balls: &Balls, slots: Range<usize>) -> Self {
        Self::sampled(balls, slots, 0.0, false, 0.0)
    }

    fn sampled(balls: &Balls, all: Range<usize>, duration: f64, in_crowd: bool, fewest: f64) -> Self {
        let slots = || Sample::places(&all);
        let corners = slots().map(|slot| balls.position[slot]);
        let (low, high) =
            corners.fold((DVec2::MAX, DVec2::MIN), |(low, high), place| (low.min(place), high.max(place)));
        let extent = 1.1 * (high - low);
        let radius = Sample::of(&all, &|slot| balls.radius[slot]).quantile(0.5);
        let speed = Sample::of(&all, &|slot| balls.velocity[slot].length_squared()).quantile(0.75).sqrt();
        let weight = Sample::of(&all, &|slot| balls.acceleration[slot].length_squared()).quantile(0.75).sqrt();

        let spacing = (extent.element_product() / all.len() as f64).sqrt().max(2.0 * radius);
        let for_crowd = if in_crowd { speed * duration / spacing } else { 0.0 };
        let intervals = for_crowd.max(fewest).max(1.0).ceil().min(MOST_INTERVALS);
        let interval = duration / intervals;

        let bound =
            |slot: usize| balls.radius[slot] + 0.5 * interval * (balls.velocity[slot].length() + weight * interval);
        let bounds = Sample::of(&all, &bound);
        let (narrow, wide) = (bounds.quantile(0.25), bounds.quantile(0.95));
        // Cells fit nearly every ball, unless that would crowd them with small ones; the large then cover several.
        let mean_square = slots().map(|slot| bound(slot).min(wide)).map(|r| r * r).sum::<f64>() / slots().len() as f64;
        // Where there is room, they fit a hot few too, whose impacts would else all wait for the strict order.
        let has_outlier = slots().any(|slot| bound(slot) > 1.12 * wide);
        let fitting = (1.12 * wide).max(if has_outlier { (0.5 * spacing).min(ROOMIEST * wide) } else { 0.0 });
        let reach = fitting.min((4.0 * narrow).max(0.4 * mean_square.sqrt()));
        Self { radius, reach, extent, interval, intervals: intervals as u32 }
    }
}

/// How many intervals keep every ball within half a lap of a wrapping world.
fn laps(balls: &Balls, settings: &Settings, duration: f64) -> f64 {
    let period = Period::of(settings.bounds.as_ref());
    if !period.wraps() {
        return 0.0;
    }
    let fastest =
        balls.velocity[balls.active()].iter().fold(DVec2::ZERO, |fastest, velocity| fastest.max(velocity.abs()));
    DVec2::select(period.0.cmpgt(DVec2::ZERO), 2.0 * duration * fastest / period.0, DVec2::ZERO).max_element()
}
