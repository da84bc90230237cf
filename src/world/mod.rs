mod step;

use crate::{
    balls::Balls,
    forces::{attraction::Attractor, controls::Controls},
    links::Links,
    population::Population,
    scene::{Settings, Wall},
    solver::Solver,
};

#[derive(Clone, Debug)]
pub struct World {
    pub(crate) settings: Settings,
    pub(crate) balls: Balls,
    pub(crate) walls: Vec<Wall>,
    pub(crate) links: Links,
    population: Population,
    controls: Controls,
    attractor: Attractor,
    solver: Solver,
    time: f64,
    /// The slots of the balls about to be removed.
    leaving: Vec<u32>,
}

impl World {
    fn begin_step(&mut self) {
        self.balls.previous.copy_from_slice(&self.balls.position);
    }

    fn end_step(&mut self) {
        self.time += self.settings.dt;
        self.population.retire(&mut self.balls, &self.settings, self.time, &mut self.leaving);
        self.remove_leaving();
    }

    pub fn time(&self) -> f64 {
        self.time
    }

    fn remove_leaving(&mut self) {
        if self.leaving.is_empty() {
            return;
        }
        for &slot in &self.leaving {
            self.solver.disturb(&mut self.balls, slot as usize);
        }
        self.solver.follow(self.balls.remove(&mut self.leaving));
        self.links.prune(&self.balls);
    }
}
