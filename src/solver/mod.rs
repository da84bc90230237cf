//! Moves the balls through a span of constant forces, meeting each other, walls and edges on the way.
//!
//! An *impact* is over at once: impacts are taken one by one, at their true times (`prediction`, `impacts`). Persistent
//! contacts, rods and springs last and carry a load: those are solved together, an island at a time, in short substeps
//! (`islands`, `constraints`). Both run on one clock. Each substep gives an island's balls their next piece of path, and
//! the impacts that fall within it follow; an impact too slow to bounce becomes a persistent contact there and then.
//! Bodies have a solver of their own, which takes turns with this one (`escort`).

mod booking;
mod budget;
mod bustle;
mod cache;
mod constraints;
mod context;
mod correction;
mod escort;
mod estimate;
mod flight;
mod impacts;
mod islands;
mod launch;
mod memory;
mod prediction;
mod quirks;
mod report;
mod sleep;

use self::{
    budget::Budget,
    cache::CachedContact,
    constraints::Bodies,
    context::{Context, Overlap},
    correction::Correction,
    escort::{Escort, Hosts},
    estimate::Estimate,
    flight::Flight,
    impacts::{Blocks, Impacts, MultiContact, Stalls},
    islands::Islands,
    prediction::Predictor,
    sleep::Sleepers,
};
pub(crate) use self::{
    context::Arena,
    escort::Machinery,
    report::{Impact, Motion, Partner, Report},
};
use crate::{
    balls::Balls,
    collision::{Circle, Colliders},
    forces::Span,
    links::Links,
    model::{Collisions, Settings},
    parallel::{self, Parts},
    rigid::{Cached, Rigid, Who},
    space::Period,
    tuning::{
        broad_phase::{BALLS_PER_BODY, FEW_MOVING, SORT_COUNT, SORT_STEPS},
        intervals::BALLS_PER_HELD,
        sleep::{CHECK_STEPS, DORMANT_PER_ACTIVE, FEWEST_DORMANT},
        threads::LIGHT_RUN,
    },
};

/// The stages, whose memory is reused so that a steady step allocates nothing.
#[derive(Debug, Default)]
struct Stages {
    flights: Vec<Flight>,
    launched: Parts<launch::Launched>,
    colliders: Colliders,
    overlaps: Vec<Overlap>,
    slots: Vec<u32>,
    counts: Parts<Vec<usize>>,
    predictor: Predictor,
    blocks: Blocks,
    islands: Islands,
    bodies: Bodies,
    /// The groups that have just taken a substep, each with when that ends.
    advanced: Vec<(usize, f64)>,
    late_mergers: Vec<(u32, u32)>,
    multi_contact: MultiContact,
    stalls: Stalls,
    correction: Correction,
    escort: escort::Lists,
}

#[derive(Debug, Default)]
pub(crate) struct Solver {
    pub report: Report,
    /// The solver of bodies, which runs on this one's clock.
    pub rigid: Rigid,
    /// The persistent contacts between intervals.
    cached: Vec<CachedContact>,
    sleepers: Sleepers,
    steps: u32,
    /// Whether the latest span had many balls that move and collide.
    astir: bool,
    /// How many intervals beyond one its impacts ask of a step.
    bustle: u8,
    budget: Budget,
    stages: Stages,
}

impl Clone for Solver {
    fn clone(&self) -> Self {
        let stages = Stages { colliders: self.stages.colliders.unbuilt(), ..Stages::default() };
        Self {
            report: self.report.clone(),
            rigid: Rigid::with_memory(self.rigid.memory.clone()),
            cached: self.cached.clone(),
            sleepers: self.sleepers.clone(),
            stages,
            ..*self
        }
    }
}

impl Solver {
    /// `uniform` says that no force but gravity and drag will act on a ball that is left alone.
    pub fn begin_step(&mut self, balls: &mut Balls, settings: &Settings, uniform: bool) {
        if !uniform {
            balls.dormant = 0;
        } else if self.steps % CHECK_STEPS == 1 {
            self.set_aside(balls, settings);
        }
        let count = balls.active().len();
        self.budget = Budget::new(count);
        self.stages.colliders.allowance = prediction::allowance(balls);
        self.stages.predictor.neighbours.allow(self.stages.colliders.allowance);
        if self.steps % SORT_STEPS == 1 && count >= SORT_COUNT && self.astir {
            self.sort(balls, settings);
        }
        self.steps = self.steps.wrapping_add(1);
    }

    /// Moves every ball and body through one span.
    pub fn drift(&mut self, balls: &mut Balls, links: &mut Links, machinery: &mut Machinery, arena: Arena, span: Span) {
        let settings = arena.settings;
        self.astir = false;
        let wanted = f64::from(1 + std::mem::take(&mut self.bustle));
        links.update(balls, settings);
        let is_open = settings.collisions == Collisions::None && settings.bounds.is_none() && arena.walls.is_empty();
        let is_escorted = !(machinery.is_empty() && self.rigid.memory.is_empty());
        self.stages.predictor.is_escorted = is_escorted;
        if is_open && links.is_empty() && !is_escorted {
            self.cached.clear();
            return launch::coast(balls, arena, span.duration);
        }

        if !self.sleepers.rouse(balls, settings.dt, &mut self.cached) && !is_escorted {
            return;
        }
        let estimate = match balls.active().len() {
            0 => Estimate::idle(balls, &machinery.bodies.centres, span.duration),
            _ => Estimate::of(balls, settings, span.duration, wanted),
        };
        self.stages.colliders.prepare(settings.bounds.as_ref(), arena.walls, estimate.radius);
        machinery
            .sweeps
            .iter()
            .filter_map(|sweep| escort::other(sweep.who))
            .for_each(|other| self.stages.colliders.lift(other));
        for interval in 0..estimate.intervals {
            self.run_interval(balls, links, machinery, arena, &estimate, (span.start, interval));
        }
        self.report.strained |= self.stages.predictor.neighbours.take_crowded();
    }

    /// Runs an interval of a span, which began `span_start` into the step.
    fn run_interval(
        &mut self,
        balls: &mut Balls,
        links: &mut Links,
        machinery: &mut Machinery,
        arena: Arena,
        estimate: &Estimate,
        (span_start, interval): (f64, u32),
    ) {
        let Self { report, rigid, cached, sleepers, budget, stages, .. } = self;
        let Stages { flights, colliders, overlaps, predictor, islands, bodies, late_mergers, multi_contact, .. } =
            stages;
        let elapsed = f64::from(interval) * estimate.interval;
        (report.ledger.offset, rigid.ledger.offset) = (span_start + elapsed, span_start + elapsed);
        let period = Period::of(arena.settings.bounds.as_ref());
        if balls.has_quirks | colliders.has_quirks {
            quirks::end_contacts(cached, balls, (arena.walls, colliders), period);
        }
        islands.find(balls, links, arena.settings, cached);
        flights.resize(balls.len(), Flight::default());
        let cx = &mut Context {
            balls,
            links,
            flights,
            colliders,
            report,
            overlaps,
            arena,
            period,
            collisions: arena.settings.collisions,
            span: estimate.interval * f64::from(estimate.intervals),
            offset: span_start + elapsed,
            now: 0.0,
            end: estimate.interval,
        };

        if predictor.neighbours.boundary() != cx.balls.dormant {
            launch::launch_dormant(cx);
            predictor.neighbours.list_dormant(cx);
        }
        let held = islands.members.len() + machinery.bodies.len();
        let mut escort = predictor.is_escorted.then_some(Escort { rigid, machinery, lists: &mut stages.escort });
        if let Some(escort) = &mut escort {
            escort.open(cx, estimate.radius);
        }
        predictor.begin(cx, estimate);
        let moving = launch::launch(cx, predictor, &mut stages.launched, elapsed);
        bodies.begin(cx, islands, cached);
        launch::stage_members(cx, bodies, predictor, &mut stages.launched, &islands.members);
        predictor.meet_colliders(cx, bodies);
        if let Some(escort) = &mut escort {
            escort.claim(cx, &mut Hosts { members: bodies, predictor, sleepers, cached });
        }
        let is_gas = islands.members.len() * BALLS_PER_BODY <= moving;
        if cx.collisions != Collisions::None {
            self.astir = moving * FEW_MOVING >= cx.balls.active().len();
            stages.blocks.open(cx, bodies, predictor, !self.astir, is_gas);
        } else if escort.is_some() {
            predictor.neighbours.list_without_pairs();
        }
        if let Some(escort) = &mut escort {
            escort.start(cx, &mut Hosts { members: bodies, predictor, sleepers, cached });
        }
        while cx.now < cx.end {
            let due = (0..bodies.group_count()).filter_map(|group| Some((group, bodies.advance(cx, group)?)));
            stages.advanced.extend(due);
            bodies.schedule(cx);
            predictor.search_strayed(cx, bodies);
            stages.advanced.drain(..).for_each(|(group, end)| predictor.review_candidates(cx, bodies, group, end));
            let stalls = &mut stages.stalls;
            let mut impacts =
                Impacts { bodies, predictor, sleepers, cached, multi_contact, budget, late_mergers, stalls };
            if let Some(escort) = &mut escort {
                escort.follow_substeps(cx);
                impacts.take_due_with(cx, escort);
            } else {
                impacts.take_due(cx);
            }
            cx.now = bodies.next_tick;
        }
        stages.blocks.close(cx, predictor);
        stages.stalls.resume_all(cx);
        bodies.finish(cx, cached);
        if let Some(escort) = &mut escort {
            escort.finish(cx, cached, late_mergers);
        }
        let is_last = interval + 1 == estimate.intervals;
        if is_last && is_gas && cx.collisions == Collisions::Bounce {
            let (flights, per_step) = (&cx.flights[cx.balls.active()], arena.settings.dt / estimate.interval);
            self.bustle = bustle::intervals(flights, BALLS_PER_HELD * held, per_step) - 1;
        }
        // Rods take their new lengths from the merged balls.
        let is_merging = is_last && !late_mergers.is_empty();
        if is_merging {
            impacts::merge_late(cx, late_mergers);
        }
        launch::land(cx);
        if cx.report.ledger.is_whole {
            cx.book_overlaps();
        }
        stages.correction.run(cx, |balls, slot| _ = sleepers.wake(balls, slot, cached));
        bodies.linkages().filter(|_| !is_merging).for_each(|index| stages.correction.mend_linkage(cx, index));
    }

    /// Now and then, puts the islands that have stayed calm to sleep.
    pub fn end_step(&mut self, balls: &mut Balls, links: &mut Links, settings: &Settings) {
        if self.steps.is_multiple_of(CHECK_STEPS) && !(self.cached.is_empty() && links.is_empty()) {
            links.update(balls, settings);
            self.stages.islands.find(balls, links, settings, &self.cached);
            self.sleepers.settle(balls, links, settings, &self.stages.islands, &mut self.cached);
        }
    }

    /// To be called before the ball in `slot` is changed, moved or removed: wakes whatever rests with it.
    pub fn disturb(&mut self, balls: &mut Balls, slot: usize) {
        balls.activate(slot);
        balls.rest[slot].clear = false;
        if balls.is_pinned(slot) {
            self.wake_all(balls);
        } else if balls.coasting[slot].supported {
            self.rigid.memory.wake(Some(Who::Ball(slot as u32)));
        } else {
            self.sleepers.wake(balls, slot, &mut self.cached);
        }
    }

    /// To be called after a wall or a setting has changed.
    pub fn rearrange(&mut self, balls: &mut Balls) {
        self.stages.colliders.invalidate();
        balls.dormant = 0;
        balls.rest.iter_mut().for_each(|rest| rest.clear = false);
        self.wake_all(balls);
    }

    /// Wakes the ball in `slot`, unless it sleeps with bodies.
    pub fn wake(&mut self, balls: &mut Balls, slot: usize) {
        balls.activate(slot);
        self.sleepers.wake(balls, slot, &mut self.cached);
    }

    pub fn wake_all(&mut self, balls: &mut Balls) {
        self.rigid.memory.wake(None);
        self.sleepers.wake_all(balls, &mut self.cached);
    }

    /// A count that rises with each bounce, and with the work that the impacts of bodies cause.
    pub fn work(&self) -> u64 {
        self.report.impacts.wrapping_add(self.rigid.spent)
    }

    /// Hands `visit` every persistent contact of balls, with whether it sleeps.
    pub fn each_lasting(&self, visit: &mut dyn FnMut(Cached, bool)) {
        self.cached.iter().for_each(|&contact| visit(contact.into(), false));
        self.sleepers.list.iter().flat_map(|sleeper| &sleeper.cached).for_each(|&contact| visit(contact.into(), true));
    }

    /// Follows balls to their new slots.
    pub fn follow(&mut self, moved: &[u32]) {
        self.cached.retain_mut(|contact| contact.follow(moved));
        self.sleepers.follow(moved);
        self.rigid.memory.follow(false, moved);
    }

    /// Makes the sleeping and the pinned balls dormant, if they are most of those that are still active.
    fn set_aside(&mut self, balls: &mut Balls, settings: &Settings) {
        let is_idle = |&slot: &usize| {
            // One that fell asleep under some other force has yet to notice that it is gone.
            let is_asleep = balls.rest[slot].island != 0 && balls.acceleration[slot] == settings.gravity;
            (is_asleep || balls.is_pinned(slot)) && balls.rest[slot].clear && balls.spin[slot] == 0.0
        };
        let counts = self.stages.counts.collect(balls.active(), LIGHT_RUN, |run, counts| {
            counts.push(run.filter(is_idle).count());
        });
        let idle: usize = counts.sum();
        if idle < FEWEST_DORMANT.max(DORMANT_PER_ACTIVE * (balls.active().len() - idle)) {
            return;
        }
        let (slots, known) = (&mut self.stages.slots, balls.dormant);
        slots.clear();
        let order =
            (0..known).chain(balls.active().filter(is_idle)).chain(balls.active().filter(|slot| !is_idle(slot)));
        order.for_each(|slot| slots.push(slot as u32));
        self.reorder(balls);
        balls.previous.copy_from_slice(&balls.position);
        balls.dormant = known + idle;
        self.stages.predictor.neighbours.forget_dormant();
    }

    /// Brings neighbours together in memory: in a large world, cache misses set the time.
    fn sort(&mut self, balls: &mut Balls, settings: &Settings) {
        let estimate = Estimate::of(balls, settings, settings.dt, f64::from(1 + self.bustle));
        let (grid, slots) = (&mut self.stages.predictor.neighbours.active, &mut self.stages.slots);
        grid.begin(balls.active(), estimate.reach, estimate.extent, Period::of(settings.bounds.as_ref()));
        parallel::each(grid.stagers(parallel::run_length(balls.active().len(), LIGHT_RUN)), |mut stager| {
            stager.slots().for_each(|slot| stager.stage(slot, Circle { centre: balls.position[slot], radius: 0.0 }));
        });
        grid.sort();
        slots.clear();
        slots.extend((0..balls.dormant as u32).chain(grid.order()));
        self.reorder(balls);
    }

    fn reorder(&mut self, balls: &mut Balls) {
        let moved = balls.reorder(&mut self.stages.slots);
        self.follow(moved);
    }
}

#[cfg(test)]
impl Solver {
    pub fn set_strict_order(&mut self, strict: bool) {
        self.stages.blocks.strict = strict;
    }

    /// In the latest interval that used them.
    pub fn bounces_in_blocks(&self) -> usize {
        self.stages.predictor.undo_log.pages.iter().flat_map(Parts::iter).map(|page| page.bounces()).sum()
    }
}
