//! Newtonian attraction between balls.
//!
//! While a few balls fly free they *glide*: their paths are integrated to high order, and the drift is handed
//! parabolas that end in the right places. Otherwise attraction is a force of velocity Verlet like any other, in
//! substeps that are short against the free-fall time, and summed directly or by a tree according to the count.

mod direct;
mod glide;
mod pace;
mod rebound;
#[cfg(test)]
mod tests;
mod tree;

use glam::DVec2;

use self::{
    direct::Direct,
    glide::Glide,
    pace::{Lookout, Pace},
    rebound::Rebounds,
    tree::Tree,
};
use super::Span;
use crate::{
    balls::Balls,
    scene::{Attraction, Collisions, Drag, Settings, Wall},
};

/// The most balls that glide.
const FEW: usize = 64;
/// The most balls whose pulls are summed directly. Beyond it attraction does not divide the step.
const MODEST: usize = 512;
/// Each substep costs a pass for collisions. A step has at most this many even ones, over the number of balls.
const BALL_SUBSTEPS: f64 = 2400.0;
/// To a ball, this many walls cost as much as another ball's substep.
const WALLS_PER_BALL: f64 = 64.0;
/// While a ball rests on something, a step has more substeps than this only to follow the motion at all.
const RESTING_SUBSTEPS: f64 = 8.0;
/// A few balls that rest on nothing may take further substeps through a close pass, each for this fraction of one.
const GLIDE_COST: f64 = 1.0 / 16.0;
const VERLET_COST: f64 = 1.0 / 4.0;
/// No substep is a smaller fraction of the step, or the time within it could not be told.
const FINEST: f64 = 1e-12;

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
    /// Whether the world has springs or rods.
    pub linked: bool,
    direct: Direct,
    tree: Tree,
    glide: Glide,
    lookout: Lookout,
    rebounds: Rebounds,
    /// Whether this substep is a glide.
    gliding: bool,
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
    pub fn longest_span(&mut self, balls: &Balls, settings: &Settings, walls: &[Wall], elapsed: f64) -> f64 {
        self.gliding = false;
        let Some(law) = law(settings) else { return f64::INFINITY };
        if elapsed == 0.0 {
            (self.spent, self.lifetime) = (0.0, 0.0);
            self.glide.begin_step();
        }
        if balls.len() > MODEST {
            self.lifetime = f64::INFINITY;
            return self.lifetime;
        }
        let substeps = (BALL_SUBSTEPS / (balls.len() as f64 * (1.0 + walls.len() as f64 / WALLS_PER_BALL))).floor();
        let resting = balls.rest.iter().any(|rest| rest.held);
        // Contacts under load want even substeps, and few.
        let even_span = |pace: Pace| {
            let thrifty = if resting { pace.coarse_span().min(settings.dt / RESTING_SUBSTEPS) } else { 0.0 };
            pace.verlet_span().max(thrifty).max(settings.dt / substeps.max(1.0))
        };
        if balls.len() > FEW || self.age > 0.0 {
            if self.lifetime == 0.0 {
                self.lifetime = even_span(Pace::of(balls, law, settings.collisions));
            }
            return self.lifetime;
        }
        self.lifetime = 0.0;
        if balls.len() < 2 {
            return f64::INFINITY;
        }

        // Drag and links change with the path, which a glide would not follow.
        let free = !self.linked && settings.drag == Drag::default();
        if free && !pace::has_obstacles(settings, walls) {
            self.gliding = true;
            return f64::INFINITY;
        }
        let pace = Pace::of(balls, law, settings.collisions);
        if resting || self.spent >= substeps {
            let span = even_span(pace);
            // Balls that pass through each other would be flung apart by a stray kick; a glide only misplaces a bounce.
            self.gliding = pace.outruns(span) && settings.collisions == Collisions::None;
            self.strained |= pace.outruns(span);
            return span;
        }
        let clear = if free { self.lookout.clear_time(balls, settings, walls, law).min(pace.foresight()) } else { 0.0 };
        self.gliding = clear >= pace.verlet_span().min(settings.dt - elapsed);
        let (span, cost) = if self.gliding { (clear, GLIDE_COST) } else { (pace.verlet_span(), VERLET_COST) };
        self.spent += cost;
        span.max(FINEST * settings.dt)
    }

    pub fn open(&mut self, balls: &mut Balls, settings: &Settings, span: Span) {
        let Some(law) = law(settings) else {
            if self.found_for.take().is_some() {
                balls.pull.fill(DVec2::ZERO);
            }
            return;
        };
        // An emitter may have made the few many.
        self.gliding &= balls.len() <= FEW;
        if self.gliding {
            self.strained |= !self.glide.open(balls, law, span.duration, settings.dt);
            return;
        }
        if self.age == 0.0 && self.found_for != Some((balls.revision, law)) {
            self.find_pull(balls, law);
        }
        for (acceleration, &pull) in balls.acceleration.iter_mut().zip(&balls.pull) {
            *acceleration += pull;
        }
        self.rebounds.open(balls, settings, self.linked, span.duration);
    }

    pub fn close(&mut self, balls: &mut Balls, settings: &Settings, span: Span) {
        let Some(law) = law(settings) else { return };
        if self.gliding {
            self.glide.close(balls);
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
