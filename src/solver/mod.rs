//! Moves the balls through a substep, meeting each other, walls and edges on the way.
//!
//! Two kinds of contact take two methods. An *impact* is over at once: impacts are taken one by one, at their true
//! times (`forecast`, `impact`). A *pressed* contact lasts and carries a load: those are solved together, in short
//! *ticks* (`pressed`, `rows`). Both run on one clock. Each tick gives the pressed balls their next piece of path, and
//! the impacts that fall within it follow; an impact too slow to bounce becomes a pressed contact there and then. A large
//! gas takes most of its bounces before all that, in order of place (`patches`).

mod assembly;
mod batch;
mod budget;
mod contacts;
mod drift;
mod easing;
mod events;
mod flights;
mod forecast;
mod held;
mod impact;
mod load;
mod meeting;
mod merging;
mod patches;
mod pressed;
mod report;
mod rows;
mod sleep;
mod strike;
mod survey;

pub(crate) use report::{Impact, Motion, Partner, Report};

use crate::{
    balls::{Balls, GONE, Rest},
    collision::Circle,
    forces::Span,
    links::{Bearing, Links},
    scene::{Collisions, Settings, Wall},
    space::Period,
};
use budget::Budget;
use drift::{Drift, Workspace};
use load::Load;
use rows::Lane;
use sleep::Sleepers;
use survey::Survey;

/// Balls are put in the order of their cells once in this many steps, if there are enough to overflow a cache.
const TIDY_STEPS: u32 = 32;
const TIDY_COUNT: usize = 2000;

/// What the balls move among.
#[derive(Clone, Copy)]
pub(crate) struct Arena<'a> {
    pub settings: &'a Settings,
    pub walls: &'a [Wall],
    pub links: &'a Links,
    /// The slots born in this substep, each with the time into it at which its flight begins.
    pub newborn: &'a [(u32, f64)],
}

#[derive(Debug, Default)]
pub(crate) struct Solver {
    pub report: Report,
    /// The pressed contacts between drifts.
    loads: Vec<Load>,
    /// How deep a pressed contact sinks for each unit of its impulse, as of the latest tick.
    give: f64,
    sleepers: Sleepers,
    /// The closed contacts of balls on rods, as the latest drift left them.
    bearings: Vec<(Bearing, Lane)>,
    steps: u32,
    /// Whether the latest drift had many balls that move and collide.
    astir: bool,
    budget: Budget,
    workspace: Workspace,
}

impl Clone for Solver {
    /// Leaves out the workspace, which carries nothing from one step to the next.
    fn clone(&self) -> Self {
        let Self { report, loads, sleepers, .. } = self;
        Self {
            report: report.clone(),
            loads: loads.clone(),
            bearings: Vec::new(),
            sleepers: sleepers.clone(),
            workspace: Workspace { fixtures: self.workspace.fixtures.unbuilt(), ..Workspace::default() },
            ..*self
        }
    }
}

impl Solver {
    pub fn begin_step(&mut self, balls: &mut Balls, settings: &Settings) {
        self.renew_budget(balls.len());
        if self.steps % TIDY_STEPS == 1 && balls.len() >= TIDY_COUNT && self.astir {
            self.tidy(balls, settings);
        }
        self.steps = self.steps.wrapping_add(1);
    }

    /// Moves every ball through one substep.
    pub fn drift(&mut self, balls: &mut Balls, arena: Arena, span: Span) {
        let settings = arena.settings;
        self.astir = false;
        self.bearings.clear();
        if settings.collisions == Collisions::None && settings.bounds.is_none() && arena.walls.is_empty() {
            if !self.loads.is_empty() {
                self.loads.clear();
                balls.rest.fill(Rest::default());
            }
            return drift::coast(balls, arena, span.duration);
        }

        if !self.sleepers.rouse(balls, settings.gravity, &mut self.loads) {
            return;
        }
        let survey = Survey::of(balls, settings, span.duration);
        self.workspace.fixtures.prepare(settings.bounds.as_ref(), arena.walls, survey.radius);
        let mut drift = Drift::new(self, balls, arena, &survey);
        for slice in 0..survey.slices {
            drift.run(span.start, f64::from(slice) * survey.slice);
        }
        drift.finish();
        if span.last {
            self.sleepers.settle(balls, settings, &mut self.loads, self.steps);
        }
    }

    /// The contacts that ended the latest drift closed, with rods on either side.
    pub fn bearings(&self) -> impl Iterator<Item = Bearing> {
        self.bearings.iter().map(|&(bearing, _)| bearing)
    }

    /// To be called before the ball in `slot` is changed, moved or removed: wakes whatever rests with it.
    pub fn disturb(&mut self, balls: &mut Balls, slot: usize) {
        balls.rest[slot].clear = false;
        if balls.is_pinned(slot) {
            self.sleepers.wake_all(balls, &mut self.loads);
        } else {
            self.sleepers.wake(balls, slot, &mut self.loads);
        }
    }

    /// To be called after a wall or a setting has changed.
    pub fn rearrange(&mut self, balls: &mut Balls) {
        self.workspace.fixtures.invalidate();
        balls.rest.iter_mut().for_each(|rest| rest.clear = false);
        self.sleepers.wake_all(balls, &mut self.loads);
    }

    /// Follows balls to their new slots.
    pub fn follow(&mut self, moved: &[u32]) {
        self.loads.retain_mut(|load| load.follow(moved));
        self.sleepers.follow(moved);
        self.bearings.retain_mut(|(Bearing { slot, other, .. }, _)| {
            std::iter::once(slot).chain(other).all(|slot| {
                *slot = moved[*slot] as usize;
                *slot != GONE as usize
            })
        });
    }

    /// Brings neighbours together in memory: in a large world, cache misses set the time.
    fn tidy(&mut self, balls: &mut Balls, settings: &Settings) {
        let survey = Survey::of(balls, settings, settings.dt);
        let Workspace { grid, slots, .. } = &mut self.workspace;
        grid.begin(balls.len(), survey.reach, survey.extent, Period::of(settings.bounds.as_ref()));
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
