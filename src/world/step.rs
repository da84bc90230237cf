//! The order of a step's stages.
//!
//! A substep is velocity Verlet: forces *open* it by giving each ball an acceleration, balls drift along the parabolas
//! that follow, meeting on the way, and forces *close* it by making up for how they changed meanwhile.

use super::{World, queries::Stage};
use crate::{
    forces::{Span, Surroundings, attraction::BodyAttractor, drag, fields::Medium, shares, spin_drag},
    parallel,
    solver::{Arena, Machinery},
    tuning::{
        fields::BUSY_STEP,
        threads::{BODY_WORK, FEWEST_SHARED},
    },
};

impl World {
    /// Advances the world by one `dt`.
    pub fn step(&mut self) {
        let work = self.balls.active().len() + BODY_WORK * self.bodies.len();
        parallel::team(work >= FEWEST_SHARED, || self.take_step());
    }

    fn take_step(&mut self) {
        let uniform = self.settings.attraction.is_none() && !self.controls.act_at_large();
        self.solver.begin_step(&mut self.balls, &self.settings, uniform);
        self.begin_step();
        let things = (self.balls.len() + self.bodies.len()) as u64;
        let (before, most) = (self.solver.work(), BUSY_STEP[0] + BUSY_STEP[1] * things);
        let mut span = self.span_from(0.0, false);
        loop {
            self.substep(span);
            if span.last {
                break;
            }
            let is_busy = self.solver.work().wrapping_sub(before) > most;
            span = self.span_from(span.start + span.duration, is_busy);
        }
        self.end_step();
    }

    fn substep(&mut self, span: Span) {
        self.population.emit(&mut self.balls, &mut self.bodies, &self.settings, span);
        self.open_ledgers(span);
        self.open_tally(span.duration);
        self.open_forces(span);

        let (time, logged) = (self.time(), self.solver.report.log.len());
        let Self { balls, bodies, joints, settings, walls, links, population, controls, sweeps, fields, .. } = self;
        let machinery = &mut Machinery { bodies, joints, controls, sweeps, turned: &fields.roster.turned, time };
        self.solver.drift(balls, links, machinery, Arena { settings, walls, newborn: &population.newborn }, span);
        self.tally(Stage::Drift, span.duration);
        self.read_ledgers(logged);

        self.close_forces(span, logged);
        self.close_tally(span.duration);
        self.sense(span);
    }

    /// A hand overrules the forces before it. Attraction, steering and drag each need all that come before them.
    fn open_forces(&mut self, span @ Span { duration, .. }: Span) {
        self.balls.acceleration.fill_from(self.balls.dormant, self.settings.gravity);
        self.bodies.open(self.settings.gravity);
        self.fields.open_applied(&mut self.balls, self.settings.gravity);
        self.nudges.open(&mut self.balls, &mut self.bodies);
        self.tally(Stage::Applied, duration);
        self.fields.open_liquid(
            &mut self.balls,
            &mut self.bodies,
            Medium::new(&self.regions, &self.settings),
            duration,
        );
        self.tally(Stage::Buoyancy, duration);
        self.fields.open_charges(&mut self.balls, &self.settings);
        self.tally(Stage::Electric, duration);
        let (medium, newborn) = (Medium::new(&self.regions, &self.settings), &self.population.newborn);
        self.fields.open_regions(&mut self.balls, medium, newborn, duration);
        self.tally(Stage::Magnetic, duration);
        self.controls.open(&mut self.balls, &self.settings, span);
        self.controls.brush_centres(&mut self.bodies.centres, &self.settings);
        self.tally(Stage::Controls, duration);
        self.body_attractor.open(&mut self.balls, &mut self.bodies.centres, &self.settings);
        let surroundings = Surroundings { steady: self.is_steady(), settings: &self.settings, walls: &self.walls };
        self.attractor.open(&mut self.balls, surroundings, span);
        self.tally(Stage::Attraction, duration);
        self.fields.steer(&mut self.balls, Medium::new(&self.regions, &self.settings));
        self.tally(Stage::Magnetic, duration);
        drag::open(&mut self.balls, &self.settings, span);
        drag::open(&mut self.bodies.centres, &self.settings, span);
        spin_drag::slow(&mut self.balls, &mut self.bodies, &self.settings, span, true);
        self.tally(Stage::Drag, duration);
    }

    /// The drift's first impact is at `logged` in the log.
    fn close_forces(&mut self, span @ Span { duration, .. }: Span, logged: usize) {
        self.body_attractor.close(&mut self.balls, &mut self.bodies.centres, &self.settings, span);
        self.tally(Stage::Attraction, duration);
        self.fields.close_liquid(
            &mut self.balls,
            &mut self.bodies,
            Medium::new(&self.regions, &self.settings),
            duration,
        );
        self.tally_liquid(duration);
        self.correct_for_drag(logged, span);
        self.remove_merged();

        self.attractor.close(&mut self.balls, &self.settings, span);
        self.tally(Stage::Attraction, duration);
        drag::close(&mut self.balls, &self.settings, span);
        drag::close(&mut self.bodies.centres, &self.settings, span);
        spin_drag::slow(&mut self.balls, &mut self.bodies, &self.settings, span, false);
        self.tally(Stage::Drag, duration);
        self.fields.close_steering(&mut self.balls, Medium::new(&self.regions, &self.settings));
        self.tally(Stage::Magnetic, duration);
        self.fields.close_charges(&mut self.balls, &self.settings, duration);
        self.tally(Stage::Electric, duration);
    }

    /// Whether no force but attraction depends on a free ball's path through a substep.
    fn is_steady(&mut self) -> bool {
        !drag::acts(&self.settings) && self.fields.is_steady(&self.balls, Medium::new(&self.regions, &self.settings))
    }

    /// The next substep: an equal share of what is left of the step, short enough for every force. Once a step `is_busy` with
    /// impacts, the fields must make do.
    fn span_from(&mut self, start: f64, is_busy: bool) -> Span {
        let (steady, Self { balls, bodies, settings, walls, regions, attractor, fields, solver, .. }) =
            (self.is_steady(), self);
        let longest = attractor.longest_span(balls, Surroundings { settings, walls, steady }, start);
        let longest = longest.min(BodyAttractor::longest_span(balls, &bodies.centres, settings));
        let of_fields = fields.longest_span(balls, bodies, Medium::new(regions, settings), settings, start);
        solver.report.strained |= is_busy && of_fields < settings.dt - start;
        let longest = if is_busy { longest } else { longest.min(of_fields) };
        let left = settings.dt - start;
        let shares = shares(left, longest);
        Span { start, duration: left / shares, last: shares == 1.0 }
    }

    fn remove_merged(&mut self) {
        for (gone, survivor) in self.solver.report.mergers.drain(..) {
            self.balls.absorb_extras(survivor as usize, gone as usize);
            let [gone_id, survivor] = [gone, survivor].map(|slot| self.balls.id[slot as usize]);
            self.links.follow(gone_id, survivor);
            self.joints.follow(gone_id, survivor);
            self.nudges.follow(gone_id, survivor);
            self.leaving.push(gone);
        }
        self.remove_leaving();
    }
}
