//! The order of a step's stages.
//!
//! A substep is velocity Verlet: forces *open* it by giving each ball an acceleration, balls drift along the parabolas
//! that follow, meeting on the way, and forces *close* it by making up for how they changed meanwhile.

use super::World;
use crate::{
    forces::{Span, Surroundings, drag, shares},
    solver::Arena,
};

impl World {
    /// Advances the world by one `dt`.
    pub fn step(&mut self) {
        self.solver.begin_step(&mut self.balls, &self.settings);
        self.begin_step();
        let mut span = self.span_from(0.0);
        loop {
            self.substep(span);
            if span.last {
                break;
            }
            span = self.span_from(span.start + span.duration);
        }
        self.end_step();
    }

    fn substep(&mut self, span: Span) {
        let Self { balls, settings, walls, links, population, .. } = self;
        population.emit(balls, settings, span);

        balls.acceleration.fill(settings.gravity);
        self.controls.open(balls, settings, span);
        let steady = !drag::acts(settings);
        self.attractor.open(balls, Surroundings { settings, walls, steady }, span);
        drag::open(balls, settings, span);
        links.open(balls, settings, span);

        let logged = self.solver.report.log.len();
        self.solver.drift(balls, Arena { settings, walls, links, newborn: &population.newborn }, span);
        self.correct_for_drag(logged, span);
        self.remove_merged();

        let Self { balls, settings, links, .. } = self;
        self.attractor.close(balls, settings, span);
        drag::close(balls, settings, span);
        links.lean(balls, settings, self.solver.bearings());
        links.close(balls, settings, span);
    }

    /// The next substep: an equal share of what is left of the step, short enough for every force.
    fn span_from(&mut self, start: f64) -> Span {
        let steady = !drag::acts(&self.settings);
        let surroundings = Surroundings { settings: &self.settings, walls: &self.walls, steady };
        let for_attraction = self.attractor.longest_span(&self.balls, surroundings, start);
        let longest = for_attraction.min(self.links.longest_span(&self.balls, &self.settings));
        let left = self.settings.dt - start;
        let shares = shares(left, longest);
        Span { start, duration: left / shares, last: shares == 1.0 }
    }

    fn remove_merged(&mut self) {
        for (gone, survivor) in self.solver.report.mergers.drain(..) {
            self.links.follow(self.balls.id[gone as usize], self.balls.id[survivor as usize]);
            self.leaving.push(gone);
        }
        self.remove_leaving();
    }
}
