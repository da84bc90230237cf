//! Newtonian attraction between balls.
//!
//! While a few balls fly free their paths are integrated by Bulirsch–Stoer, and the drift is handed
//! parabolas that end in the right places. Otherwise attraction is a force of velocity Verlet like any other, in
//! substeps that are short against the free-fall time, and summed directly or by a tree according to the count.

mod bulirsch_stoer;
mod criterion;
mod direct;
mod rebound;
#[cfg(test)]
mod tests;
mod tree;

use crate::tuning::attraction::{
    BALL_SUBSTEPS, FEW, FINEST, INTEGRATION_COST, MODEST, RESTING_SUBSTEPS, VERLET_COST, WALLS_PER_BALL,
};
use glam::DVec2;

use self::{
    bulirsch_stoer::Integrator,
    criterion::{Clearance, Timescales},
    direct::Direct,
    rebound::Rebounds,
    tree::Tree,
};
use super::{Span, Surroundings};
use crate::{
    balls::Balls,
    scene::{Attraction, Collisions, Settings},
};

/// A ball as a source of attraction.
#[derive(Clone, Copy, Debug)]
struct Body {
    position: DVec2,
    mass: f64,
    slot: u32,
}

impl Body {
    /// By id, so that sums do not depend on how the slots are arranged.
    fn all(balls: &Balls) -> impl Iterator<Item = Self> {
        balls.slots_by_id().map(|slot| Self {
            position: balls.position[slot],
            mass: balls.mass[slot],
            slot: slot as u32,
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Attractor {
    direct: Direct,
    tree: Tree,
    integrator: Integrator,
    clearance: Clearance,
    rebounds: Rebounds,
    /// Whether this substep is integrated by Bulirsch–Stoer.
    integrating: bool,
    /// The revision of the balls and the law for which `balls.pull` was found, if it has been.
    found_for: Option<(u64, Attraction)>,
    /// For how long `balls.pull` has acted since then.
    age: f64,
    /// For how long it may, in this step.
    lifetime: f64,
    /// The substeps that this step has spent on close passes.
    spent: f64,
    /// The pulls that a close replaces.
    former_pull: Vec<DVec2>,
    strained: bool,
}

impl Attractor {
    /// The longest substep that keeps attraction accurate, `elapsed` into the step.
    pub fn longest_span(&mut self, balls: &Balls, surroundings: Surroundings, elapsed: f64) -> f64 {
        let Surroundings { settings, walls, steady } = surroundings;
        self.integrating = false;
        let Some(law) = law(settings) else { return f64::INFINITY };
        if elapsed == 0.0 {
            (self.spent, self.lifetime) = (0.0, 0.0);
            self.integrator.begin_step();
        }
        if balls.len() > MODEST {
            self.lifetime = f64::INFINITY;
            return self.lifetime;
        }
        let substeps = (BALL_SUBSTEPS / (balls.len() as f64 * (1.0 + walls.len() as f64 / WALLS_PER_BALL))).floor();
        let resting = balls.rest.iter().any(|rest| rest.held);
        // Contacts under load want even substeps, and few.
        let even_span = |timescales: Timescales| {
            let thrifty = if resting { timescales.coarse_span().min(settings.dt / RESTING_SUBSTEPS) } else { 0.0 };
            timescales.verlet_span().max(thrifty).max(settings.dt / substeps.max(1.0))
        };
        if balls.len() > FEW || self.age > 0.0 {
            if self.lifetime == 0.0 {
                self.lifetime = even_span(Timescales::of(balls, law, settings.collisions));
            }
            return self.lifetime;
        }
        self.lifetime = 0.0;
        if balls.len() < 2 {
            return f64::INFINITY;
        }

        if steady && !criterion::has_obstacles(settings, walls) {
            self.integrating = true;
            return f64::INFINITY;
        }
        let timescales = Timescales::of(balls, law, settings.collisions);
        if resting || self.spent >= substeps {
            let span = even_span(timescales);
            // Balls that pass through each other would be flung apart by a stray kick; integration only misplaces a bounce.
            self.integrating = timescales.outruns(span) && settings.collisions == Collisions::None;
            self.strained |= timescales.outruns(span);
            return span;
        }
        let clear = if steady {
            self.clearance.clear_time(balls, settings, walls, law).min(timescales.foresight())
        } else {
            0.0
        };
        self.integrating = clear >= timescales.verlet_span().min(settings.dt - elapsed);
        let (span, cost) =
            if self.integrating { (clear, INTEGRATION_COST) } else { (timescales.verlet_span(), VERLET_COST) };
        self.spent += cost;
        span.max(FINEST * settings.dt)
    }

    pub fn open(&mut self, balls: &mut Balls, surroundings: Surroundings, span: Span) {
        let settings = surroundings.settings;
        let Some(law) = law(settings) else {
            if self.found_for.take().is_some() {
                balls.pull.fill(DVec2::ZERO);
            }
            return;
        };
        // An emitter may have added balls since the substep was chosen.
        self.integrating &= balls.len() <= FEW;
        if self.integrating {
            self.strained |= !self.integrator.open(balls, law, span.duration, settings.dt);
            return;
        }
        if self.age == 0.0 && self.found_for != Some((balls.revision, law)) {
            self.find_pull(balls, law);
        }
        for (acceleration, &pull) in balls.acceleration.iter_mut().zip(&balls.pull) {
            *acceleration += pull;
        }
        self.rebounds.open(balls, surroundings, span.duration);
    }

    pub fn close(&mut self, balls: &mut Balls, settings: &Settings, span: Span) {
        let Some(law) = law(settings) else { return };
        if self.integrating {
            self.integrator.close(balls);
            return self.find_pull(balls, law);
        }
        self.age += span.duration;
        // Substeps that only links ask for share one pull.
        if !span.last && self.age + span.duration <= self.lifetime {
            return;
        }
        let half = 0.5 * std::mem::take(&mut self.age);
        self.former_pull.clone_from(&balls.pull);
        self.find_pull(balls, law);
        self.rebounds.close(balls, &self.former_pull, settings, span.duration);
        for slot in 0..balls.len() {
            if !balls.is_pinned(slot) {
                balls.velocity[slot] += (balls.pull[slot] - self.former_pull[slot]) * half;
            }
        }
    }

    /// Whether work has been cut short since the last call.
    pub fn take_strain(&mut self) -> bool {
        std::mem::take(&mut self.strained)
    }

    fn find_pull(&mut self, balls: &mut Balls, law: Attraction) {
        if balls.len() > MODEST {
            self.tree.pull(balls, law);
        } else {
            self.direct.pull(balls, law);
        }
        self.found_for = Some((balls.revision, law));
    }
}

/// The energy of attraction: zero for balls infinitely far apart.
pub(crate) fn potential(balls: &Balls, settings: &Settings) -> f64 {
    match law(settings) {
        None => 0.0,
        Some(law) if balls.len() > MODEST => Tree::default().potential(balls, law),
        Some(law) => direct::potential(balls, law),
    }
}

fn law(settings: &Settings) -> Option<Attraction> {
    settings.attraction.filter(|law| law.g != 0.0)
}
