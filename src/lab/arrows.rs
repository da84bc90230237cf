//! Arrows for velocity, momentum and acceleration. Sizes are in pixels.

use std::cell::Cell;

use glam::DVec2;

use super::{
    orders::is_small,
    recorder::Lab,
    sample::{impulse, weighted_mean},
    subject::Subject,
};
use crate::{
    render::{
        marks::{Color, faded},
        pen::Pen,
    },
    world::World,
};

/// In real seconds: a velocity arrow reaches to where its thing would be after this long.
const LEAD: f64 = 0.6;
/// The share of the screen's longer side that an arrow may take.
const LONGEST: f64 = 0.2;
const HEAD: f64 = 10.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Vector {
    Momentum,
    Acceleration,
    Velocity,
}

impl Vector {
    pub fn symbol(self) -> &'static str {
        ["p", "a", "v"][self as usize]
    }

    /// Its value for each of `subjects`.
    fn values(self, lab: &Lab, world: &World, subjects: &[Subject]) -> Vec<DVec2> {
        match self {
            Self::Velocity => subjects.iter().map(|each| each.velocity()).collect(),
            Self::Momentum => subjects.iter().map(|each| each.velocity() * each.mass()).collect(),
            Self::Acceleration if is_small(world) => coming_accelerations(world, subjects),
            Self::Acceleration => {
                let row = lab.recording.rows_until(world.time()).saturating_sub(1);
                let recorded = |each: &Subject| Some(lab.recording.track(Some(each.id()))?.at(row)?.acceleration);
                subjects.iter().map(|each| recorded(each).unwrap_or(DVec2::NAN)).collect()
            }
        }
    }
}

/// Over the next step, tried on a copy. That counts every force, contacts too, and works before the run has begun.
fn coming_accelerations(world: &World, subjects: &[Subject]) -> Vec<DVec2> {
    let mut next = world.clone();
    next.step();
    let change = |each: &Subject| {
        let after = Subject::of(&next, each.id()).map_or(DVec2::NAN, Subject::velocity);
        after - each.velocity() - impulse(&next, Some(each.id())) / each.mass().max(f64::MIN_POSITIVE)
    };
    subjects.iter().map(|each| change(each) / world.settings.dt).collect()
}

/// Arrows of one kind share a scale. It holds through a run, but is halved whenever an arrow would grow too long.
#[derive(Default)]
pub(super) struct Arrows {
    /// The largest of each kind of vector so far.
    largest: [Cell<f64>; 3],
}

impl Arrows {
    /// The arrow of each of `subjects`, as a length in the world. `second` is the time that a real one takes,
    /// and `screen` the length of the screen's longer side.
    pub fn measure(
        &self,
        vector: Vector,
        lab: &Lab,
        world: &World,
        subjects: &[Subject],
        [second, screen]: [f64; 2],
    ) -> Vec<DVec2> {
        let values = vector.values(lab, world, subjects);
        let largest = &self.largest[vector as usize];
        largest.set(values.iter().fold(largest.get(), |largest, value| largest.max(value.length())));
        let lead = LEAD * second;
        let natural = match vector {
            Vector::Velocity => lead,
            Vector::Acceleration => lead * lead,
            Vector::Momentum => {
                let free = Subject::free(world).count();
                lead * free as f64 / weighted_mean(world, |_| DVec2::ZERO).0
            }
        };
        let halvings = libm::log2(natural * largest.get() / (LONGEST * screen)).ceil().max(0.0);
        values.into_iter().map(|value| value * (natural / libm::exp2(halvings))).collect()
    }
}

/// Returns whether the arrow is long enough to be seen. Velocity is solid, momentum broad and pale, and acceleration
/// has an open head.
pub(super) fn draw(vector: Vector, from: DVec2, arrow: DVec2, ink: Color, pen: &mut Pen) -> bool {
    let pixels = arrow.length() * pen.camera.scale;
    if !(2.0..f64::INFINITY).contains(&pixels) {
        return false;
    }
    match vector {
        Vector::Velocity => solid(from, arrow, [2.0, HEAD], ink, pen),
        Vector::Momentum => solid(from, arrow, [7.0, 1.8 * HEAD], faded(ink, 0.3), pen),
        Vector::Acceleration => {
            let (tip, head) = (from + arrow, arrow * (HEAD / pixels).min(1.0));
            for start in [from, tip - head + head.perp() * 0.5, tip - head - head.perp() * 0.5] {
                pen.line(start, tip, 1.5, ink);
            }
        }
    }
    true
}

/// With a shaft of this `width`, and a filled head of this `size`.
pub(super) fn solid(from: DVec2, arrow: DVec2, [width, size]: [f64; 2], color: Color, pen: &mut Pen) {
    let pixels = arrow.length() * pen.camera.scale;
    let (tip, head) = (from + arrow, arrow * (size / pixels).min(1.0));
    pen.line(from, from + arrow * (1.0 - (size + 0.4 * width) / pixels).max(0.0), width, color);
    pen.triangle([tip, tip - head + head.perp() * 0.5, tip - head - head.perp() * 0.5], color);
}
