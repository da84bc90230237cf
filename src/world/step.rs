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
        let uniform = self.settings.attraction.is_none() && !self.controls.act_at_large();
        self.solver.begin_step(&mut self.balls, &self.settings, uniform);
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

        balls.acceleration[balls.dormant..].fill(settings.gravity);
        self.controls.open(balls, settings, span);
        let steady = !drag::acts(settings);
        self.attractor.open(balls, Surroundings { settings, walls, steady }, span);
        drag::open(balls, settings, span);

        let logged = self.solver.report.log.len();
        self.solver.drift(balls, links, Arena { settings, walls, newborn: &population.newborn }, span);
        self.correct_for_drag(logged, span);
        self.remove_merged();

        let Self { balls, settings, .. } = self;
        self.attractor.close(balls, settings, span);
        drag::close(balls, settings, span);
    }

    /// The next substep: an equal share of what is left of the step, short enough for every force.
    fn span_from(&mut self, start: f64) -> Span {
        let steady = !drag::acts(&self.settings);
        let surroundings = Surroundings { settings: &self.settings, walls: &self.walls, steady };
        let longest = self.attractor.longest_span(&self.balls, surroundings, start);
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
