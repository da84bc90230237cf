//! Newtonian attraction between balls.
//!
//! Attraction is a force of velocity Verlet, with one sum of the pulls for each substep (`field`). The pairs that Verlet
//! would follow badly (`encounters`) are gathered into `subsystems`, which take short steps of their own, to high order,
//! in the smooth field of the rest (`splitting`). Only an encounter of a ball that is not in free flight shortens the
//! world's substep (`criterion`). Nothing that bears on the result is carried from one step to the next.

mod bodies;
mod bulirsch_stoer;
mod charges;
mod clearance;
mod criterion;
mod direct;
mod encounters;
mod field;
mod law;
mod neighbours;
mod rebound;
mod splitting;
mod subsystems;
#[cfg(test)]
mod tests;
mod tree;

use glam::DVec2;

pub(crate) use self::{bodies::BodyAttractor, charges::Charges};
use self::{
    criterion::{Budget, Criterion},
    encounters::Encounters,
    field::Field,
    law::Law,
    rebound::Rebounds,
    splitting::{Splitting, Start},
    subsystems::{Subsystems, Terms},
};
use super::{Span, Surroundings, shares};
use crate::{
    balls::Balls,
    model::Settings,
    parallel,
    tuning::{attraction::MOST_GROWTH, threads::LIGHT_RUN},
};

/// A ball as a source of attraction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Body {
    position: DVec2,
    /// Or its charge, which may be negative.
    mass: f64,
    /// Its entry in a list of pulls.
    index: u32,
}

impl Body {
    #[inline(always)]
    fn of(balls: &Balls, slot: usize, index: usize, law: &Law) -> Self {
        Self { position: law.in_box(balls.position[slot]), mass: balls.mass[slot], index: index as u32 }
    }
}

/// Each substep calls `longest_span`, `open` and `close`, in that order. Between the first two, balls may only be added.
#[derive(Debug, Default)]
pub(crate) struct Attractor {
    field: Field,
    encounters: Encounters,
    criterion: Criterion,
    subsystems: Subsystems,
    splitting: Splitting,
    rebounds: Rebounds,
    /// How many substeps this step has had, and the length chosen for the latest.
    taken: f64,
    latest: f64,
    strained: bool,
}

impl Clone for Attractor {
    /// Between steps it holds only scratch memory, and pulls that can be summed again.
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Attractor {
    /// Plans the substep that starts `elapsed` into the step, and returns the longest that it may be.
    pub fn longest_span(&mut self, balls: &Balls, surroundings: Surroundings, elapsed: f64) -> f64 {
        let Surroundings { settings, steady, .. } = surroundings;
        let Some(law) = Law::of(settings) else { return f64::INFINITY };
        if elapsed == 0.0 {
            (self.taken, self.latest) = (0.0, settings.dt);
            self.splitting.begin_step(balls.len());
        }
        let Self { field, encounters, criterion, subsystems, splitting, .. } = self;
        let (left, budget) = (settings.dt - elapsed, Budget::new(balls, surroundings, elapsed, self.taken));
        let mut duration = left / shares(left, MOST_GROWTH * self.latest);
        field.update(balls, law);
        self.strained |= !encounters.find(field, balls, settings.collisions, duration);
        subsystems.clear();

        if !encounters.found.is_empty() {
            let mut longest = criterion.longest_span(encounters, field, balls, surroundings, budget, duration);
            self.strained |= loop {
                duration = left / shares(left, longest);
                let terms = Terms { duration, dt: settings.dt, steady };
                let followed = subsystems.form(encounters, &criterion.outlooks, field, terms);
                let start = Start { subsystems, field, surroundings, duration };
                if splitting.stays_clear(start, balls, &criterion.outlooks) {
                    break !followed || !splitting.can_try();
                }
                longest = 0.5 * duration;
                if longest < criterion.shortest_retry {
                    break true;
                }
            };
        }
        (self.taken, self.latest) = (self.taken + 1.0, duration);
        duration
    }

    /// Adds the pull to the accelerations, which must hold every other steady force already.
    pub fn open(&mut self, balls: &mut Balls, surroundings: Surroundings, Span { duration, .. }: Span) {
        let Some(law) = Law::of(surroundings.settings) else { return };
        let Self { field, subsystems, splitting, rebounds, .. } = self;
        if field.slots.len() != balls.len() {
            field.update(balls, law);
        }
        let length = parallel::run_length(balls.len(), LIGHT_RUN);
        let runs = balls.pull.spread().chunks_mut(length).zip(balls.acceleration.spread().chunks_mut(length));
        parallel::each(runs.zip(field.ranks.chunks(length)), |((pulls, accelerations), ranks)| {
            for ((pull, acceleration), &rank) in pulls.iter_mut().zip(accelerations).zip(ranks) {
                if !subsystems.has(rank as usize) {
                    *pull = field.pull[rank as usize];
                    *acceleration += *pull;
                }
            }
        });
        self.strained |= !splitting.open(Start { subsystems, field, surroundings, duration }, balls);
        rebounds.open(balls, field, surroundings, duration);
        for member in subsystems.members.iter().filter(|member| member.winding) {
            rebounds.distrust(member.rank);
        }
    }

    /// The closing kick: half the substep's worth of the change from `balls.pull`, which a merger averages by mass.
    pub fn close(&mut self, balls: &mut Balls, settings: &Settings, Span { duration, .. }: Span) {
        let Some(law) = Law::of(settings) else { return };
        self.field.update(balls, law);
        self.rebounds.close(balls, &self.field, duration);
        self.splitting.close(&self.subsystems, balls, law);
        let (Balls { velocity, pull: opening, inverse_mass, .. }, Field { pull, ranks, .. }) = (balls, &self.field);
        let (pull, ranks, inverse_mass, opening) = (&pull[..], &ranks[..], &inverse_mass[..], &*opening);
        parallel::runs(velocity, move |first, velocities| {
            for (velocity, slot) in velocities.iter_mut().zip(first..).filter(|&(_, slot)| inverse_mass[slot] != 0.0) {
                *velocity += (pull[ranks[slot] as usize] - opening[slot]) * (0.5 * duration);
            }
        });
    }

    /// Whether work has been cut short since the last call.
    pub fn take_strain(&mut self) -> bool {
        std::mem::take(&mut self.strained)
    }
}

/// The energy of attraction: zero for balls infinitely far apart.
pub(crate) fn potential(balls: &Balls, centres: &Balls, settings: &Settings) -> f64 {
    Law::of(settings).map_or(0.0, |law| Field::potential(balls, centres, law))
}

fn make_room<T>(scratch: &mut Vec<T>, count: usize) {
    scratch.clear();
    scratch.reserve(count);
}
