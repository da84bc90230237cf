//! The stages of a drift, and the state that they share.

use glam::DVec2;

use super::{
    Arena, Solver,
    assembly::Assembly,
    easing::Overlaps,
    events::Events,
    flights::{Flight, Watch},
    pressed::Pressed,
    survey::Survey,
};
use crate::{
    balls::Balls,
    collision::{Fixtures, Grid, Kind, Other, Path, Shape, Touch},
    space::Period,
};

/// Memory that is reused, so that a steady step allocates nothing.
#[derive(Debug, Default)]
pub(super) struct Workspace {
    /// By slot.
    pub flights: Vec<Flight>,
    pub grid: Grid,
    pub fixtures: Fixtures,
    pub events: Events,
    /// The neighbours whose meeting has to be worked out again at every tick.
    pub watches: Vec<Watch>,
    pub pressed: Pressed,
    pub assembly: Assembly,
    pub overlaps: Overlaps,
    pub pairs: Vec<(u32, u32)>,
    pub slots: Vec<u32>,
    pub others: Vec<Other>,
    pub near_fixtures: Vec<(u32, Other)>,
}

pub(super) struct Drift<'a> {
    pub solver: &'a mut Solver,
    pub balls: &'a mut Balls,
    pub arena: Arena<'a>,
    pub survey: Survey,
    pub period: Period,
    pub work: Workspace,
    /// From the start of the step to that of the slice. Every other time here counts from the start of the slice.
    pub offset: f64,
    pub now: f64,
    pub tick_end: f64,
    pub end: f64,
}

/// The coefficients of a contact.
pub(super) struct Surface {
    pub restitution: f64,
    pub friction: f64,
    /// The most torque against rolling, over the normal force.
    pub rolling_arm: f64,
}

impl<'a> Drift<'a> {
    pub fn new(solver: &'a mut Solver, balls: &'a mut Balls, arena: Arena<'a>, survey: &Survey) -> Self {
        let work = std::mem::take(&mut solver.workspace);
        let period = Period::of(arena.settings.bounds.as_ref());
        let (survey, end) = (*survey, survey.slice);
        Self { solver, balls, arena, survey, period, work, offset: 0.0, now: 0.0, tick_end: 0.0, end }
    }

    /// Runs the slice that begins `elapsed` into a substep, which began `span_start` into the step.
    pub fn run(&mut self, span_start: f64, elapsed: f64) {
        (self.offset, self.now, self.tick_end) = (span_start + elapsed, 0.0, 0.0);
        self.launch(elapsed);
        self.restore_contacts();
        self.find_neighbours();
        for tick in 1..=self.survey.ticks {
            self.tick_end = self.end * (f64::from(tick) / f64::from(self.survey.ticks));
            self.press();
            self.watch();
            self.take_impacts();
            self.now = self.tick_end;
        }
        self.keep_contacts();
        self.land();
        self.ease();
    }

    pub fn finish(mut self) {
        self.solver.report.strained |= std::mem::take(&mut self.work.grid.crowded);
        self.solver.workspace = self.work;
    }

    /// The shape of `other`, and the path of the ball in `slot` from `time` on as that shape sees it.
    #[inline]
    pub fn encounter(&self, slot: usize, other: Other, time: f64) -> Option<(Shape, Path)> {
        let path = &self.work.flights[slot].path;
        Some(match other.slot() {
            Some(other) => (Shape::Point(DVec2::ZERO), path.seen_from(&self.work.flights[other].path, time)),
            None => (self.work.fixtures.shape(other)?, path.at(time)),
        })
    }

    /// How the ball in `slot` stands to `other` at `time`, and its path as `other` sees it.
    #[inline]
    pub fn touch(&self, slot: usize, other: Other, time: f64) -> Option<(Touch, Path)> {
        let (shape, path) = self.encounter(slot, other, time)?;
        Some((shape.touch(shape.nearest_copy(path.position, self.period), path.radius), path))
    }

    #[inline]
    pub fn surface(&self, slot: usize, other: Other) -> Surface {
        let own = &self.balls.material[slot];
        let arm = |slot: usize| self.balls.material[slot].rolling * self.work.flights[slot].path.radius;
        let (restitution, friction) = match other.kind() {
            Kind::Ball(other) => {
                (Some(self.balls.material[other].restitution), Some(self.balls.material[other].friction))
            }
            Kind::Wall(index) => (self.arena.walls[index].restitution, self.arena.walls[index].friction),
            Kind::Edge(_) => self.arena.settings.bounds.as_ref().map_or((None, None), |b| (b.restitution, b.friction)),
        };
        let least = |own: f64, other: Option<f64>| other.filter(|&other| other < own).unwrap_or(own);
        Surface {
            restitution: least(own.restitution, restitution),
            friction: least(own.friction, friction),
            rolling_arm: other.slot().map_or(0.0, arm).max(arm(slot)),
        }
    }

    /// The radius of the smaller side of a contact.
    pub fn smaller_radius(&self, slot: usize, other: Other) -> f64 {
        let radius = |slot: usize| self.work.flights[slot].path.radius;
        other.slot().map_or(f64::INFINITY, radius).min(radius(slot))
    }

    /// The scale of the accelerations that act on a ball. One that hangs from a rod has none, but still has a weight.
    pub fn weight(&self, slot: usize) -> f64 {
        self.balls.acceleration[slot].length_squared().max(self.arena.settings.gravity.length_squared()).sqrt()
    }
}

/// The drift of balls that have nothing to meet.
pub(super) fn coast(balls: &mut Balls, arena: Arena, duration: f64) {
    let fly = |balls: &mut Balls, slot: usize, duration: f64| {
        if !balls.is_pinned(slot) {
            let gain = balls.acceleration[slot] * duration;
            balls.position[slot] += (balls.velocity[slot] + 0.5 * gain) * duration;
            balls.velocity[slot] += gain;
            balls.angle[slot] += balls.spin[slot] * duration;
        }
    };
    // With nothing in the way, a late start is the same as a start from further back.
    arena.newborn.iter().for_each(|&(slot, delay)| fly(balls, slot as usize, -delay));
    (0..balls.len()).for_each(|slot| fly(balls, slot, duration));
}
