//! The stages of a drift, and the state that they share. Each stage is kept out of line, so that a profile names it.

use super::{
    Arena, Solver, assembly::Assembly, easing::Overlaps, events::Events, flights::Flight, forecast::Watch,
    held::Pressed, patches::Journal, survey::Survey,
};
use crate::{
    balls::{Balls, Material},
    collision::{Fixtures, Grid, Kind, Other, Path, Touch},
    math::{greater, lesser},
    scene::Collisions,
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
    pub journal: Journal,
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
    pub collisions: Collisions,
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
        // The workspace moves in and out, so that the hot loops reach it without another pointer.
        let work = std::mem::take(&mut solver.workspace);
        let period = Period::of(arena.settings.bounds.as_ref());
        let (survey, end) = (*survey, survey.slice);
        Self {
            solver,
            balls,
            arena,
            survey,
            period,
            collisions: arena.settings.collisions,
            work,
            offset: 0.0,
            now: 0.0,
            tick_end: 0.0,
            end,
        }
    }

    /// Runs the slice that begins `elapsed` into a substep, which began `span_start` into the step.
    pub fn run(&mut self, span_start: f64, elapsed: f64) {
        (self.offset, self.now, self.tick_end) = (span_start + elapsed, 0.0, 0.0);
        let moving = self.launch(elapsed);
        self.restore_contacts();
        self.find_neighbours(moving);
        for tick in 1..=self.survey.ticks {
            self.tick_end = self.end * (f64::from(tick) / f64::from(self.survey.ticks));
            self.press();
            self.watch();
            self.take_impacts();
            self.now = self.tick_end;
        }
        self.merge_logs();
        self.keep_contacts();
        self.release_held();
        self.land();
        self.ease();
    }

    pub fn finish(mut self) {
        self.solver.report.strained |= std::mem::take(&mut self.work.grid.crowded);
        self.solver.workspace = self.work;
    }

    /// How the ball in `slot` stands to `other` at `time`, and its path as `other` sees it.
    #[inline(always)]
    pub fn touch(&self, slot: usize, other: Other, time: f64) -> Option<(Touch, Path)> {
        let path = &self.work.flights[slot].path;
        let Some(second) = other.slot() else { return self.touch_fixture(path.at(time), other) };
        let path = path.seen_from(&self.work.flights[second].path, time);
        Some((Touch::with_point(-self.period.shortest(path.position), path.radius), path))
    }

    fn touch_fixture(&self, path: Path, other: Other) -> Option<(Touch, Path)> {
        let shape = self.work.fixtures.shape(other)?;
        Some((shape.touch(shape.nearest_copy(path.position, self.period), path.radius), path))
    }

    #[inline(always)]
    pub fn surface(&self, slot: usize, other: Other) -> Surface {
        let of_ball = |slot: usize| {
            let Material { restitution, friction, rolling, .. } = self.balls.material[slot];
            Surface { restitution, friction, rolling_arm: rolling * self.work.flights[slot].path.radius }
        };
        let own = of_ball(slot);
        let of_fixture = |restitution: Option<f64>, friction: Option<f64>| Surface {
            restitution: restitution.unwrap_or(own.restitution),
            friction: friction.unwrap_or(own.friction),
            rolling_arm: 0.0,
        };
        let bounds = self.arena.settings.bounds.as_ref();
        let its = match other.kind() {
            Kind::Ball(second) => of_ball(second),
            Kind::Wall(index) => of_fixture(self.arena.walls[index].restitution, self.arena.walls[index].friction),
            Kind::Edge(_) => {
                of_fixture(bounds.and_then(|edge| edge.restitution), bounds.and_then(|edge| edge.friction))
            }
        };
        Surface {
            restitution: lesser(own.restitution, its.restitution),
            friction: lesser(own.friction, its.friction),
            rolling_arm: greater(own.rolling_arm, its.rolling_arm),
        }
    }

    /// Two sides with the lower id first, so that a run does not depend on how the balls lie in memory.
    #[inline(always)]
    pub fn by_id(&self, slot: usize, other: Other) -> (usize, Other) {
        match other.slot() {
            Some(second) if self.balls.id[second] < self.balls.id[slot] => (second, Other::ball(slot)),
            _ => (slot, other),
        }
    }

    /// The radius of the smaller side of a contact.
    #[inline(always)]
    pub fn smaller_radius(&self, slot: usize, other: Other) -> f64 {
        lesser(self.work.flights[slot].path.radius, self.work.flights[other.slot().unwrap_or(slot)].path.radius)
    }
}

/// The drift of balls that have nothing to meet.
pub(super) fn coast(balls: &mut Balls, arena: Arena, duration: f64) {
    // With nothing in the way, a late start is the same as a start from further back.
    arena.newborn.iter().for_each(|&(slot, delay)| fly(balls, slot as usize, -delay));
    for slot in 0..balls.len() {
        fly(balls, slot, duration);
    }
}

#[inline(always)]
fn fly(balls: &mut Balls, slot: usize, duration: f64) {
    if !balls.is_pinned(slot) {
        let gain = balls.acceleration[slot] * duration;
        balls.position[slot] += (balls.velocity[slot] + 0.5 * gain) * duration;
        balls.velocity[slot] += gain;
        balls.angle[slot] += balls.spin[slot] * duration;
    }
}
