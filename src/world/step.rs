//! The order of a step's stages.
//!
//! A substep is velocity Verlet: forces *open* it by giving each ball an acceleration, balls drift along the parabolas
//! that follow, meeting on the way, and forces *close* it by making up for how they changed meanwhile.

use super::World;
use crate::{
    forces::{Span, Surroundings, attraction::BodyAttractor, drag, shares},
    solver::{Arena, Machinery},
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
        let time = self.time();
        let Self { balls, bodies, joints, settings, walls, links, population, controls, sweeps, .. } = self;
        population.emit(balls, bodies, settings, span);

        balls.acceleration[balls.dormant..].fill(settings.gravity);
        bodies.open(settings.gravity);
        controls.open(balls, settings, span);
        controls.brush_centres(&mut bodies.centres, settings);
        self.body_attractor.open(balls, &mut bodies.centres, settings);
        let steady = !drag::acts(settings);
        self.attractor.open(balls, Surroundings { settings, walls, steady }, span);
        drag::open(balls, settings, span);
        drag::open(&mut bodies.centres, settings, span);

        let logged = self.solver.report.log.len();
        let machinery = &mut Machinery { bodies, joints, controls, sweeps, time };
        self.solver.drift(balls, links, machinery, Arena { settings, walls, newborn: &population.newborn }, span);
        self.body_attractor.close(balls, &mut bodies.centres, settings, span);
        self.correct_for_drag(logged, span);
        self.remove_merged();

        let Self { balls, settings, .. } = self;
        self.attractor.close(balls, settings, span);
        drag::close(balls, settings, span);
        drag::close(&mut self.bodies.centres, settings, span);
    }

    /// The next substep: an equal share of what is left of the step, short enough for every force.
    fn span_from(&mut self, start: f64) -> Span {
        let steady = !drag::acts(&self.settings);
        let surroundings = Surroundings { settings: &self.settings, walls: &self.walls, steady };
        let longest = self.attractor.longest_span(&self.balls, surroundings, start);
        let longest = longest.min(BodyAttractor::longest_span(&self.balls, &self.bodies.centres, &self.settings));
        let left = self.settings.dt - start;
        let shares = shares(left, longest);
        Span { start, duration: left / shares, last: shares == 1.0 }
    }

    fn remove_merged(&mut self) {
        for (gone, survivor) in self.solver.report.mergers.drain(..) {
            let [gone_id, survivor] = [gone, survivor].map(|slot| self.balls.id[slot as usize]);
            self.links.follow(gone_id, survivor);
            self.joints.follow(gone_id, survivor);
            self.leaving.push(gone);
        }
        self.remove_leaving();
    }
}
