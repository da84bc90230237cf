//! Moves the balls through a span of constant forces, meeting each other, walls and edges on the way.
//!
//! Two kinds of contact take two methods. An *impact* is over at once: impacts are taken one by one, at their true
//! times (`prediction`, `impacts`). A *persistent* contact lasts and carries a load: those are solved together, in short
//! substeps (`contacts`). Both run on one clock. Each substep gives the solver bodies their next piece of path, and the
//! impacts that fall within it follow; an impact too slow to bounce becomes a persistent contact there and then.

mod budget;
mod cache;
mod contacts;
mod context;
mod correction;
mod estimate;
mod flight;
mod impacts;
mod launch;
mod prediction;
mod report;
mod sleep;

use self::{
    budget::Budget,
    cache::CachedContact,
    contacts::{Group, Lane},
    context::{Context, Overlap},
    correction::Correction,
    estimate::Estimate,
    flight::Flight,
    impacts::{Blocks, Impacts, MultiContact},
    prediction::Predictor,
    sleep::Sleepers,
};
pub(crate) use self::{
    context::Arena,
    report::{Impact, Partner, Report},
};
use crate::{
    balls::{Balls, GONE, Rest},
    collision::{Circle, Colliders},
    forces::Span,
    links::Bearing,
    scene::{Collisions, Settings},
    space::Period,
    tuning::broad_phase::{FEW_MOVING, SORT_COUNT, SORT_STEPS, TESTS, TESTS_PER_BALL},
};

/// The stages, whose memory is reused so that a steady step allocates nothing.
#[derive(Debug, Default)]
struct Stages {
    flights: Vec<Flight>,
    colliders: Colliders,
    overlaps: Vec<Overlap>,
    slots: Vec<u32>,
    predictor: Predictor,
    blocks: Blocks,
    bodies: Group,
    multi_contact: MultiContact,
    correction: Correction,
}

#[derive(Debug, Default)]
pub(crate) struct Solver {
    pub report: Report,
    /// The persistent contacts between intervals.
    cached: Vec<CachedContact>,
    sleepers: Sleepers,
    /// The closed contacts of balls on rods, as the latest span left them.
    bearings: Vec<(Bearing, Lane)>,
    steps: u32,
    /// Whether the latest span had many balls that move and collide.
    astir: bool,
    budget: Budget,
    stages: Stages,
}

impl Clone for Solver {
    fn clone(&self) -> Self {
        let mut stages = Stages { colliders: self.stages.colliders.unbuilt(), ..Stages::default() };
        stages.bodies.compliance = self.stages.bodies.compliance;
        Self {
            report: self.report.clone(),
            cached: self.cached.clone(),
            bearings: Vec::new(),
            sleepers: self.sleepers.clone(),
            stages,
            ..*self
        }
    }
}

impl Solver {
    pub fn begin_step(&mut self, balls: &mut Balls, settings: &Settings) {
        self.budget = Budget::new(balls.len());
        self.stages.predictor.grid.allowance = TESTS + TESTS_PER_BALL * balls.len();
        self.stages.colliders.allowance = self.stages.predictor.grid.allowance;
        if self.steps % SORT_STEPS == 1 && balls.len() >= SORT_COUNT && self.astir {
            self.sort(balls, settings);
        }
        self.steps = self.steps.wrapping_add(1);
    }

    /// Moves every ball through one span.
    pub fn drift(&mut self, balls: &mut Balls, arena: Arena, span: Span) {
        let settings = arena.settings;
        self.astir = false;
        self.bearings.clear();
        if settings.collisions == Collisions::None && settings.bounds.is_none() && arena.walls.is_empty() {
            if !self.cached.is_empty() {
                self.cached.clear();
                balls.rest.fill(Rest::default());
            }
            return launch::coast(balls, arena, span.duration);
        }

        if !self.sleepers.rouse(balls, settings.gravity, &mut self.cached) {
            return;
        }
        let estimate = Estimate::of(balls, settings, span.duration);
        self.stages.colliders.prepare(settings.bounds.as_ref(), arena.walls, estimate.radius);
        for interval in 0..estimate.intervals {
            self.run_interval(balls, arena, &estimate, span.start, f64::from(interval) * estimate.interval);
        }
        self.report.strained |= std::mem::take(&mut self.stages.predictor.grid.crowded);
        if span.last {
            self.sleepers.settle(balls, settings, &mut self.cached, self.steps);
        }
    }

    /// Runs the interval that begins `elapsed` into a span, which began `span_start` into the step.
    fn run_interval(&mut self, balls: &mut Balls, arena: Arena, estimate: &Estimate, span_start: f64, elapsed: f64) {
        let Self { report, cached, sleepers, budget, stages, .. } = self;
        let Stages { flights, colliders, overlaps, slots, predictor, blocks, bodies, multi_contact, correction } =
            stages;
        flights.resize(balls.len(), Flight::default());
        let cx = &mut Context {
            balls,
            flights,
            colliders,
            report,
            overlaps,
            arena,
            period: Period::of(arena.settings.bounds.as_ref()),
            collisions: arena.settings.collisions,
            span: estimate.interval * f64::from(estimate.intervals),
            offset: span_start + elapsed,
            now: 0.0,
            substep_end: 0.0,
            end: estimate.interval,
        };

        predictor.begin(cx.balls.len(), estimate, cx.period);
        let moving = launch::launch(cx, predictor, slots, elapsed);
        bodies.begin(cx, estimate.substeps, slots, cached);
        predictor.meet_colliders(cx, bodies);
        if cx.collisions != Collisions::None {
            self.astir = moving * FEW_MOVING >= cx.balls.len();
            blocks.open(cx, bodies, predictor, !self.astir);
        }
        for substep in 1..=estimate.substeps {
            cx.substep_end = cx.end * (f64::from(substep) / f64::from(estimate.substeps));
            bodies.advance(cx);
            while let Some(slot) = bodies.strayed.pop() {
                predictor.search(cx, bodies, slot as usize, None);
            }
            predictor.review_candidates(cx);
            Impacts { bodies, predictor, sleepers, cached, multi_contact, budget }.take_until(cx, cx.substep_end);
            cx.now = cx.substep_end;
        }
        blocks.close(cx, predictor);
        if !arena.links.rods().is_empty() {
            bodies.list_bearings(cx, &mut self.bearings);
        }
        bodies.cache(cx, estimate.thrifty, cached);
        bodies.finish(cx);
        launch::land(cx);
        correction.run(cx, |balls, slot| _ = sleepers.wake(balls, slot, cached));
    }

    /// The contacts that ended the latest span closed, with rods on either side.
    pub fn bearings(&self) -> impl Iterator<Item = Bearing> {
        self.bearings.iter().map(|&(bearing, _)| bearing)
    }

    /// To be called before the ball in `slot` is changed, moved or removed: wakes whatever rests with it.
    pub fn disturb(&mut self, balls: &mut Balls, slot: usize) {
        balls.rest[slot].clear = false;
        if balls.is_pinned(slot) {
            self.sleepers.wake_all(balls, &mut self.cached);
        } else {
            self.sleepers.wake(balls, slot, &mut self.cached);
        }
    }

    /// To be called after a wall or a setting has changed.
    pub fn rearrange(&mut self, balls: &mut Balls) {
        self.stages.colliders.invalidate();
        balls.rest.iter_mut().for_each(|rest| rest.clear = false);
        self.sleepers.wake_all(balls, &mut self.cached);
    }

    /// Follows balls to their new slots.
    pub fn follow(&mut self, moved: &[u32]) {
        self.cached.retain_mut(|contact| contact.follow(moved));
        self.sleepers.follow(moved);
        self.bearings.retain_mut(|(Bearing { slot, other, .. }, _)| {
            std::iter::once(slot).chain(other).all(|slot| {
                *slot = moved[*slot] as usize;
                *slot != GONE as usize
            })
        });
    }

    /// Brings neighbours together in memory: in a large world, cache misses set the time.
    fn sort(&mut self, balls: &mut Balls, settings: &Settings) {
        let estimate = Estimate::of(balls, settings, settings.dt);
        let (grid, slots) = (&mut self.stages.predictor.grid, &mut self.stages.slots);
        grid.begin(balls.len(), estimate.reach, estimate.extent, Period::of(settings.bounds.as_ref()));
        for (slot, &centre) in balls.position.iter().enumerate() {
            grid.stage(slot, Circle { centre, radius: 0.0 });
        }
        grid.sort();
        slots.clear();
        slots.extend(grid.order());
        let moved = balls.reorder(slots);
        self.follow(moved);
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
impl Solver {
    pub fn set_strict_order(&mut self, strict: bool) {
        self.stages.blocks.strict = strict;
    }

    /// In the latest interval that used them.
    pub fn bounces_in_blocks(&self) -> usize {
        self.stages.predictor.undo_log.bounces()
    }
}
