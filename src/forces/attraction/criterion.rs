//! The step criterion: how long the world's substep may be.
//!
//! A ball in free flight asks nothing of it, since it can take steps of its own. One that is constrained, or about to
//! touch something, moves by Verlet. Its encounters then ask for the number of substeps `n` that makes the sum of the
//! error, which goes as `1/n²`, and of the cost, which goes as `n` times the size of the world, least.

use glam::DVec2;

use super::{
    clearance::{self, Parabola},
    encounters::{Encounter, Encounters, MOST_PARTIES},
    field::Field,
    make_room,
};
use crate::{
    balls::Balls,
    forces::{Surroundings, is_asleep, is_constrained},
    math::{greater, lesser},
    model::Collisions,
    tuning::attraction::{
        APPROACH, BOUNCE_FALL, COMMON_SUBSTEPS, COMMON_WORK, FINEST, FORESIGHT, MOST_WORLD_SUBSTEPS,
        PROMINENT_SUBSTEPS, SUBSTEP_WORTH, UNMOVED, VERLET_FALL, WALLS_PER_BALL,
    },
};

/// The substeps that a step can afford.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    dt: f64,
    /// The time that is left of the step, and the substeps that it has taken.
    left: f64,
    taken: f64,
    /// The cost of a substep, in balls.
    size: f64,
}

impl Budget {
    pub fn new(balls: &Balls, surroundings: Surroundings, elapsed: f64, taken: f64) -> Self {
        let (dt, walls) = (surroundings.settings.dt, surroundings.walls.len() as f64);
        Self { dt, left: dt - elapsed, taken, size: balls.len() as f64 * (1.0 + walls / WALLS_PER_BALL) }
    }

    /// The shortest substep that an encounter may ask for. A `brief` need may spend half of the budget unevenly.
    fn shortest(&self, encounter: &Encounter, brief: bool) -> f64 {
        let prominent = PROMINENT_SUBSTEPS * encounter.prominence * lesser(encounter.error(self.dt), 1.0);
        let most = lesser(greater(COMMON_SUBSTEPS, prominent) / self.size, MOST_WORLD_SUBSTEPS);
        if brief && self.taken + 2.0 <= 0.5 * most {
            FINEST * self.dt
        } else {
            self.left / greater((most - self.taken).floor(), 1.0)
        }
    }

    /// The substep in which Verlet is to follow an encounter, which is at most `fall` of its free-fall time.
    fn verlet_span(&self, encounter: &Encounter, fall: f64) -> f64 {
        // A pair that hardly moves, as in a pile, errs only by as much as it would start to fall.
        let error = encounter.error(self.dt);
        let error = lesser(error, encounter.pass * self.dt * self.dt + error * error);
        let cubed = SUBSTEP_WORTH * error / self.size;
        let substeps = if cubed < 8.0 { 1.0 } else { libm::cbrt(cubed) };
        self.dt / greater(greater(substeps, error.sqrt() / fall).floor(), 1.0)
    }
}

/// What lies ahead of a ball.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    /// For how long it is known to fly free.
    pub free: f64,
    /// For how long its present acceleration tells its path. Where this is finite, a trial has to look further.
    pub foresight: f64,
    walls_checked: bool,
}

#[derive(Debug, Default)]
pub(super) struct Criterion {
    /// For the parties to encounters.
    pub outlooks: Vec<Outlook>,
    /// The shortest substep that a failed trial may ask for.
    pub shortest_retry: f64,
}

impl Criterion {
    /// The longest substep that the encounters allow, up to `horizon`.
    pub fn longest_span(
        &mut self,
        Encounters { found: encounters, parties, .. }: &Encounters,
        field: &Field,
        balls: &Balls,
        surroundings: Surroundings,
        budget: Budget,
        horizon: f64,
    ) -> f64 {
        make_room(&mut self.outlooks, MOST_PARTIES.min(balls.len()));
        self.outlooks.extend(parties.iter().map(|&rank| field.slots[rank as usize]).map(|slot| Outlook {
            free: if is_constrained(balls, slot) { 0.0 } else { f64::INFINITY },
            foresight: f64::INFINITY,
            walls_checked: balls.is_pinned(slot),
        }));
        self.shortest_retry = f64::INFINITY;
        if clearance::has_obstacles(surroundings) {
            self.limit_foresight(encounters, budget, horizon);
            self.predict_contacts(encounters, field, balls, surroundings, horizon);
        }

        let mut longest = horizon;
        for encounter in encounters {
            let [a, b] = encounter.places.map(|place| self.outlooks[place].free);
            let free = if surroundings.steady { lesser(a, b) } else { 0.0 };
            if free >= longest {
                continue;
            }
            let slots = encounter.ranks.map(|rank| field.slots[rank]);
            if !slots.iter().all(|&slot| is_asleep(balls, slot) || balls.is_pinned(slot)) {
                // Lasting contacts want even substeps.
                let loose = !slots.iter().any(|&slot| is_constrained(balls, slot));
                let shortest = budget.shortest(encounter, loose);
                let bounces = loose && lesser(a, b) < horizon && surroundings.settings.collisions != Collisions::Merge;
                let fall = if bounces { BOUNCE_FALL } else { VERLET_FALL };
                if shortest < longest {
                    longest = lesser(longest, greater(greater(free, shortest), budget.verlet_span(encounter, fall)));
                }
            }
        }
        longest
    }

    /// An encounter that could not afford a shorter substep is not worth a trial, and is judged by its parabolas.
    fn limit_foresight(&mut self, encounters: &[Encounter], budget: Budget, horizon: f64) {
        for encounter in encounters.iter().filter(|encounter| encounter.rate * horizon > FORESIGHT) {
            let shortest = budget.shortest(encounter, true);
            if shortest <= 0.5 * horizon && encounter.error(horizon) > FORESIGHT * FORESIGHT {
                self.shortest_retry = lesser(self.shortest_retry, shortest);
                for place in encounter.places {
                    let foresight = &mut self.outlooks[place].foresight;
                    *foresight = lesser(*foresight, FORESIGHT / encounter.rate);
                }
            }
        }
    }

    fn predict_contacts(
        &mut self,
        encounters: &[Encounter],
        field: &Field,
        balls: &Balls,
        surroundings: Surroundings,
        horizon: f64,
    ) {
        let (settings, period) = (surroundings.settings, field.law.period);
        let path = |rank: usize| {
            let slot = field.slots[rank];
            let acceleration = if balls.is_pinned(slot) { DVec2::ZERO } else { settings.gravity + field.pull[rank] };
            let (position, velocity, radius) = (balls.position[slot], balls.velocity[slot], balls.radius[slot]);
            Parabola { position, velocity, acceleration, radius }
        };
        let mut wall_work = 0.0;
        for encounter in encounters {
            let [heavy, light] = encounter.ranks;
            let [a, b] = encounter.places.map(|place| self.outlooks[place]);
            let mut contact = f64::INFINITY;
            // No parabola resembles a close pass, but its periapsis tells whether it touches.
            let passes = encounter.error(horizon) > 1.0 && encounter.misses;
            if settings.collisions != Collisions::None && greater(a.free, b.free) > 0.0 && !passes {
                let ahead = lesser(horizon, lesser(a.foresight, b.foresight)) / APPROACH;
                contact = APPROACH * path(heavy).clear_of(&path(light), period, ahead);
            }
            for ((rank, other), place) in [(heavy, light), (light, heavy)].into_iter().zip(encounter.places) {
                let outlook = &mut self.outlooks[place];
                if contact < outlook.free && !balls.is_pinned(field.slots[rank]) {
                    let shrugs = field.bodies[other].mass < UNMOVED * field.bodies[rank].mass;
                    if !shrugs || balls.is_pinned(field.slots[other]) {
                        outlook.free = contact;
                    }
                }
                if !std::mem::replace(&mut outlook.walls_checked, true) && outlook.free > 0.0 {
                    wall_work += surroundings.walls.len() as f64;
                    outlook.free = if wall_work < COMMON_WORK || field.is_dominant(rank) {
                        let ahead = lesser(horizon, outlook.foresight) / APPROACH;
                        lesser(outlook.free, APPROACH * path(rank).clear_of_walls(surroundings, period, ahead))
                    } else {
                        0.0
                    };
                }
            }
        }
    }
}
