//! The pegs that a rope has caught on while it is drawn.

use std::cmp::Ordering;

use glam::DVec2;

use crate::{
    editor::{figure::angle_between, picking::distance, things},
    model::{Thing, limits},
    world::World,
};

/// A peg with a smaller radius, in pixels, is one point of the rope. A larger one has it run round its rim.
const POINT: f64 = 12.0;

#[derive(Clone, Copy)]
pub(super) struct Peg {
    pub thing: Thing,
    centre: DVec2,
    radius: f64,
    /// The sign of the rope's turn there, if it was wound round rather than drawn through.
    winding: Option<f64>,
}

pub(super) struct Route {
    pub caught: Vec<Peg>,
    /// Every peg but the one that the rope starts on.
    pegs: Vec<Peg>,
    start: DVec2,
    tip: DVec2,
}

impl Route {
    pub fn new(world: &World, start: DVec2) -> Self {
        let pegs = things::pegs(world).into_iter().filter_map(|thing| {
            let (centre, radius) = things::disc(world, thing)?;
            (centre.distance(start) > radius).then_some(Peg { thing, centre, radius, winding: None })
        });
        Self { caught: Vec::new(), pegs: pegs.collect(), start, tip: start }
    }

    /// Moves its free end. It catches on each peg that it sweeps across or passes through, and comes off one that it is
    /// unwound from.
    pub fn lead_to(&mut self, tip: DVec2) {
        let (mut before, mut dropped) = (std::mem::replace(&mut self.tip, tip), None);
        // Where the end was when the rope from `bend` lay across `peg`. It sweeps on from there.
        let passing = |before: DVec2, bend: DVec2, peg: DVec2| {
            let share = (bend - before).perp_dot(peg - bend) / (tip - before).perp_dot(peg - bend);
            if (0.0..=1.0).contains(&share) { before.lerp(tip, share) } else { before }
        };
        while let Some(&Peg { thing, centre, winding: Some(winding), .. }) = self.caught.last() {
            let (inward, onward) = (centre - self.bend(1), tip - centre);
            if inward.perp_dot(onward) * winding >= 0.0 || inward.dot(onward) < 0.0 {
                break;
            }
            (before, dropped) = (passing(before, self.bend(1), centre), Some(thing));
            self.caught.pop();
        }
        while self.caught.len() < limits::PULLEYS / 2 {
            let bend = self.bend(0);
            let winding = (before - bend).perp_dot(tip - bend).signum();
            let is_free =
                |peg: &&Peg| Some(peg.thing) != dropped && self.caught.iter().all(|old| old.thing != peg.thing);
            let catches = self.pegs.iter().filter(is_free).filter_map(|&peg| {
                let sides = [[bend, before], [before, tip], [tip, bend]];
                let is_swept = sides.iter().all(|&[from, to]| (to - from).perp_dot(peg.centre - from) * winding > 0.0);
                let is_touched = distance(peg.centre, [before, tip]) <= peg.radius;
                (is_swept || is_touched).then_some(Peg { winding: (!is_touched).then_some(winding), ..peg })
            });
            // It meets first the one that is the least turn away, and of those in a line the nearest.
            let lean = |peg: &Peg| {
                let way = peg.centre - bend;
                (angle_between(before - bend, way).abs(), way.length())
            };
            let first = catches.min_by(|a, b| lean(a).partial_cmp(&lean(b)).unwrap_or(Ordering::Equal));
            let Some(first) = first else { break };
            before = passing(before, bend, first.centre);
            self.caught.push(first);
        }
    }

    /// The centre of the peg so many before the last, or else the start.
    fn bend(&self, back: usize) -> DVec2 {
        self.caught.iter().rev().nth(back).map_or(self.start, |peg| peg.centre)
    }

    /// The fixed points of a rope between these ends. It does not run over the thing that it ends on.
    pub fn over(&self, [from, to]: [DVec2; 2], ends_on: Option<Thing>, pixel: f64) -> Vec<DVec2> {
        let pegs: Vec<&Peg> = self.caught.iter().filter(|peg| Some(peg.thing) != ends_on).collect();
        let path: Vec<DVec2> = [from].into_iter().chain(pegs.iter().map(|peg| peg.centre)).chain([to]).collect();
        let turn = |index: usize| (path[index + 1] - path[index]).perp_dot(path[index + 2] - path[index + 1]).signum();
        // Each bend's radius, which is positive where the rope turns left.
        let radii = pegs.iter().enumerate().map(|(index, peg)| match peg.radius > POINT * pixel {
            true => peg.radius * peg.winding.unwrap_or_else(|| turn(index)),
            false => 0.0,
        });
        let radii: Vec<f64> = [0.0].into_iter().chain(radii).chain([0.0]).collect();
        // The left-hand normal of the line that touches two bends.
        let normal = |leg: usize| {
            let run = path[leg + 1] - path[leg];
            let sine = ((radii[leg + 1] - radii[leg]) / run.length()).clamp(-1.0, 1.0);
            (run * sine + run.perp() * (1.0 - sine * sine).sqrt()).normalize_or_zero()
        };
        let mut points: Vec<DVec2> = (1..=pegs.len())
            .flat_map(|bend| [bend - 1, bend].map(|leg| path[bend] - normal(leg) * radii[bend]))
            .collect();
        points.dedup();
        points
    }
}
