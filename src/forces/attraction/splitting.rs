//! Moves a subsystem through a substep, in the field of everything else.
//!
//! The pulls are split into *near* ones, within the subsystem, and *far* ones (Chambers 1999). The far ones give half a
//! kick at each end of the substep, as in Verlet, and the near ones are integrated between the two. Each pair is wholly
//! near or wholly far, so both momenta are kept. The drift is handed a parabola that ends in the right place.

use glam::DVec2;

use super::{
    Body,
    bulirsch_stoer::{Integrator, NBody, Outcome, Particle},
    clearance::Parabola,
    criterion::Outlook,
    direct,
    field::Field,
    law::Law,
    make_room,
    subsystems::{Member, Subsystem, Subsystems},
};
use crate::{
    balls::Balls,
    forces::Surroundings,
    model::Collisions,
    tuning::attraction::{MOST_ATTEMPTS, MOST_ENCOUNTERS, PROMINENT_WORK},
};

#[derive(Debug, Default)]
pub(super) struct Splitting {
    integrator: Integrator,
    /// The work that this step has left for trials, and for the integrations that count.
    trial_budget: f64,
    budget: f64,
    /// The ids of the members of all subsystems, whose ranks a merger may change.
    ids: Vec<u32>,
    /// One subsystem at a time: its members, the near pull on each, and their paths.
    bodies: Vec<Body>,
    near: Vec<DVec2>,
    paths: Vec<Parabola>,
}

/// What the subsystems start from.
#[derive(Clone, Copy)]
pub(super) struct Start<'a> {
    pub subsystems: &'a Subsystems,
    pub field: &'a Field,
    pub surroundings: Surroundings<'a>,
    pub duration: f64,
}

impl Splitting {
    /// Renews the budgets. It also makes room, since subsystems come and go even in a steady world of `count` balls.
    pub fn begin_step(&mut self, count: usize) {
        let room = count.min(MOST_ENCOUNTERS);
        make_room(&mut self.bodies, room);
        make_room(&mut self.near, room);
        make_room(&mut self.paths, room);
        self.integrator.make_room(room);
        (self.trial_budget, self.budget) = (PROMINENT_WORK, MOST_ATTEMPTS * PROMINENT_WORK);
    }

    pub fn can_try(&self) -> bool {
        self.trial_budget > 0.0
    }

    /// A trial: whether the balls of limited foresight would touch nothing, on their true paths or on their parabolas.
    pub fn stays_clear(&mut self, start: Start, balls: &Balls, outlooks: &[Outlook]) -> bool {
        let Start { subsystems, field, surroundings, duration } = start;
        let (period, dt) = (field.law.period, surroundings.settings.dt);
        subsystems.list.iter().all(|subsystem| {
            let members = &subsystems.members[subsystem.members.clone()];
            let watched = |index: usize| outlooks[members[index].place].foresight < duration;
            if !(0..members.len()).any(watched) || !self.can_try() {
                return true;
            }
            let is_clear = |system: &NBody, paths: &[Parabola], time: f64| {
                let hits_wall = |index: usize| {
                    let moves = system.particles[index].freedom > 0.0;
                    moves && watched(index) && paths[index].clear_of_walls(surroundings, period, time) < time
                };
                let collide = |[a, b]: [usize; 2]| {
                    (watched(a) || watched(b)) && paths[a].clear_of(&paths[b], period, time) < time
                };
                !(0..members.len()).any(hits_wall) && !system.solid_pairs().any(collide)
            };
            self.load(start, subsystem, balls, |_| surroundings.settings.gravity);
            let Self { integrator, paths, trial_budget, .. } = self;
            let mut watch = |system: &NBody, step| {
                paths.clear();
                paths.extend(system.particles.iter().map(|particle| particle.arc(step)));
                is_clear(system, paths, step)
            };
            if integrator.run(duration, dt, subsystem.work, trial_budget, &mut watch) == Outcome::Stopped {
                return false;
            }
            self.fit_paths(start, members, balls);
            is_clear(&self.integrator.system, &self.paths, duration)
        })
    }

    /// Gives each member its parabola, and leaves in `balls.pull` what makes the closing kick complete its velocity.
    /// `balls.acceleration` must hold the other forces only. Returns whether the work was enough.
    pub fn open(&mut self, start: Start, balls: &mut Balls) -> bool {
        let Start { subsystems, field, surroundings, duration } = start;
        self.ids.clear();
        self.ids.reserve(subsystems.members.capacity());
        self.ids.extend(subsystems.members.iter().map(|member| balls.id[field.slots[member.rank]]));
        let mut exact = true;
        for subsystem in &subsystems.list {
            self.load(start, subsystem, balls, |slot| balls.acceleration[slot]);
            let outcome = self.integrator.run(
                duration,
                surroundings.settings.dt,
                subsystem.work,
                &mut self.budget,
                &mut |_, _| true,
            );
            exact &= outcome == Outcome::Exact;
            let members = &subsystems.members[subsystem.members.clone()];
            self.fit_paths(start, members, balls);
            let system = &self.integrator.system;
            for ((particle, member), path) in system.particles.iter().zip(members).zip(&self.paths) {
                let (slot, Parabola { velocity, acceleration, .. }) = (field.slots[member.rank], *path);
                if !balls.is_pinned(slot) {
                    (balls.velocity[slot], balls.acceleration[slot]) = (velocity, acceleration);
                    balls.pull[slot] = (acceleration - (particle.velocity - velocity) / duration) * 2.0;
                }
            }
        }
        exact
    }

    /// Adds the near pulls to `balls.pull`, so that the closing kick leaves them out.
    pub fn close(&mut self, subsystems: &Subsystems, balls: &mut Balls, law: Law) {
        for subsystem in &subsystems.list {
            let ids = &self.ids[subsystem.members.clone()];
            let active = ids[..subsystem.active].iter().filter_map(|&id| balls.slot(id)).count();
            let slots = |balls: &Balls, index: usize| balls.slot(ids[index]);
            self.bodies.clear();
            self.bodies
                .extend((0..ids.len()).filter_map(|index| Some(Body::of(balls, slots(balls, index)?, index, &law))));
            self.near.clear();
            self.near.resize(ids.len(), DVec2::ZERO);
            direct::add_pulls(&self.bodies, active, law, &mut self.near);
            for (index, &near) in self.near.iter().enumerate() {
                if let Some(slot) = slots(balls, index) {
                    balls.pull[slot] += near;
                }
            }
        }
    }

    /// Hands the integrator a subsystem that has had its opening kick.
    fn load(&mut self, start: Start, subsystem: &Subsystem, balls: &Balls, push: impl Fn(usize) -> DVec2) {
        let Start { subsystems, field, surroundings, duration } = start;
        let (members, law) = (&subsystems.members[subsystem.members.clone()], field.law);
        self.bodies.clear();
        self.bodies.extend(members.iter().zip(0..).map(|(member, index)| Body { index, ..field.bodies[member.rank] }));
        self.near.clear();
        self.near.resize(members.len(), DVec2::ZERO);
        direct::add_pulls(&self.bodies, subsystem.active, law, &mut self.near);

        let particles =
            self.integrator.begin(law, subsystem.active, surroundings.settings.collisions != Collisions::None);
        for (member, &near) in members.iter().zip(&self.near) {
            let slot = field.slots[member.rank];
            let mut particle = Particle::pinned(balls.position[slot], law.g * balls.mass[slot], balls.radius[slot]);
            if !balls.is_pinned(slot) {
                particle.velocity = balls.velocity[slot] + (field.pull[member.rank] - near) * (0.5 * duration);
                (particle.freedom, particle.push) = (1.0, push(slot));
            }
            particles.push(particle);
        }
    }

    /// Finds a parabola from each ball to where its particle has arrived. It sets off at the ball's velocity, unless the
    /// true path winds: it would then swing far outside the orbit, so it takes the chord, and goes round what is in the way.
    fn fit_paths(&mut self, Start { field, duration, .. }: Start, members: &[Member], balls: &Balls) {
        let system = &self.integrator.system;
        self.paths.clear();
        self.paths.extend(system.particles.iter().zip(members).map(|(arrived, member)| {
            let slot = field.slots[member.rank];
            let (position, radius) = (balls.position[slot], balls.radius[slot]);
            let mean = (arrived.position - position + arrived.residue) / duration;
            let velocity = if member.winding { mean - arrived.push * (0.5 * duration) } else { balls.velocity[slot] };
            Parabola { position, velocity, acceleration: (mean - velocity) * (2.0 / duration), radius }
        }));
        for [a, b] in system.solid_pairs().filter(|&[a, b]| members[a].winding && members[b].winding) {
            let [a, b] = if system.particles[b].freedom > 0.0 { [a, b] } else { [b, a] };
            self.paths[b] = self.paths[b].around(&self.paths[a], field.law.period, duration);
        }
    }
}
