//! What is done before and after the substeps.

use glam::DVec2;
use wide::f64x8;

use super::{WarningKind, World};
use crate::{
    balls::Balls,
    model::limits::LARGEST,
    parallel,
    population::{self, edges},
};

impl World {
    pub(super) fn begin_step(&mut self) {
        let Balls { previous, position, dormant, .. } = &mut self.balls;
        parallel::runs(&mut previous[*dormant..], |first, run| {
            run.copy_from_slice(&position[*dormant + first..][..run.len()]);
        });
        self.redraw_strays();
        self.begin_queries();
        self.mark_linked();
        self.bodies.begin_step();
        self.find_sweeps();
        self.solver.rigid.memory.mark(&mut self.balls, &mut self.bodies, true);
        self.take_up_nudges();
    }

    pub(super) fn end_step(&mut self) {
        self.solver.end_step(&mut self.balls, &mut self.links, &self.settings);
        self.nudges.end_step(&mut self.balls);
        self.collect_impacts();
        self.find_touches();
        self.clock.tick();
        self.collect_warnings();
        self.break_overloaded();
        self.stop_runaways();
        self.population.age(&mut self.balls, self.settings.dt, &mut self.leaving);
        if let Some(bounds) = self.settings.bounds {
            edges::wrap(&mut self.balls, &bounds);
            edges::find_lost(&self.balls, &bounds, &mut self.leaving);
        }
        self.remove_leaving();
        self.send_strays_home();
        self.sweeps.clear();
        self.tend_bodies();
        self.settle_events();
    }

    /// Bodies age, wrap, respawn and leave, as balls do.
    fn tend_bodies(&mut self) {
        let centres = &mut self.bodies.centres;
        if stop_runaways(centres, &mut |_, _| {}) {
            self.solver.rigid.memory = Default::default();
            self.joints.edit().iter_mut().for_each(|joined| (joined.forces, joined.reaction) = Default::default());
            self.warn(WarningKind::Runaway);
        }
        let centres = &mut self.bodies.centres;
        population::age(centres, self.settings.dt, &mut self.leaving);
        self.strays.clear();
        if let Some(bounds) = self.settings.bounds {
            edges::wrap(centres, &bounds);
            edges::find_lost(centres, &bounds, &mut self.leaving);
            edges::find_strays(centres, &bounds, &mut self.strays);
        }
        for place in 0..self.strays.len() {
            self.respawn_body(self.strays[place] as usize);
        }
        (0..self.bodies.len()).for_each(|slot| self.bodies.follow_centre(slot));
        self.remove_leaving_bodies();
    }

    pub(super) fn remove_leaving(&mut self) {
        if self.leaving.is_empty() {
            return;
        }
        self.leaving.sort_unstable();
        self.leaving.dedup();
        self.note_leaving(false);
        for &slot in &self.leaving {
            self.solver.disturb(&mut self.balls, slot as usize);
            self.population.forget(&self.balls, slot as usize);
        }
        self.solver.follow(self.balls.remove(&mut self.leaving));
        self.links.prune(&self.balls);
        self.prune_joints();
    }

    fn find_strays(&mut self) {
        self.strays.clear();
        if let Some(bounds) = &self.settings.bounds {
            edges::find_strays(&self.balls, bounds, &mut self.strays);
        }
    }

    /// Respawns the balls that have no emitter.
    fn send_strays_home(&mut self) {
        self.find_strays();
        let Self { balls, population, solver, .. } = self;
        for slot in self.strays.iter().map(|&slot| slot as usize) {
            if population.source_of(balls, slot).is_none() {
                solver.disturb(balls, slot);
                let home = balls.home[slot];
                (balls.position[slot], balls.previous[slot]) = (home.position, home.position);
                balls.velocity[slot] = home.velocity;
                balls.revision += 1;
            }
        }
    }

    /// Respawns the balls that have an emitter.
    fn redraw_strays(&mut self) {
        if self.population.sources.is_empty() {
            return;
        }
        self.find_strays();
        for &slot in &self.strays {
            self.solver.disturb(&mut self.balls, slot as usize);
            self.population.redraw(&mut self.balls, slot as usize, self.settings.seed);
        }
    }

    /// Tells the forces which balls are linked.
    fn mark_linked(&mut self) {
        let Self { balls, links, marked, .. } = self;
        let is_unlinked = links.is_empty();
        if marked.map_or(is_unlinked, |revision| revision == balls.revision) {
            return;
        }
        balls.coasting.iter_mut().for_each(|coasting| coasting.linked = false);
        let springs = links.springs().iter().map(|spring| [spring.a, spring.b]);
        for id in springs.chain(links.rods().iter().map(|rod| [rod.a, rod.b])).flatten() {
            if let Some(slot) = balls.slot(id) {
                balls.coasting[slot].linked = true;
            }
        }
        *marked = (!is_unlinked).then_some(balls.revision);
    }

    fn stop_runaways(&mut self) {
        if stop_runaways(&mut self.balls, &mut |balls, slot| self.solver.disturb(balls, slot)) {
            self.warn(WarningKind::Runaway);
        }
    }
}

/// Puts a ball whose numbers have left the limits back where the step found it, at rest, before they spread. `disturb` is
/// told of it first. Returns whether there was one.
fn stop_runaways(balls: &mut Balls, disturb: &mut dyn FnMut(&mut Balls, usize)) -> bool {
    // NaN fails the comparisons too.
    let in_range = |numbers: &[f64]| numbers.iter().all(|number| number.abs() <= LARGEST);
    let has_runaway = parallel::any(balls.active(), |slots| {
        let vectors = [&balls.position, &balls.velocity].map(|column| bytemuck::cast_slice(&column[slots.clone()]));
        let columns = [vectors[0], vectors[1], balls.spin.kept(slots.clone()), balls.angle.kept(slots)];
        !columns.into_iter().all(|column| total_size(column) <= LARGEST || in_range(column))
    });
    if !has_runaway {
        return false;
    }
    for slot in 0..balls.len() {
        let (position, velocity) = (balls.position[slot], balls.velocity[slot]);
        if !in_range(&[position.x, position.y, velocity.x, velocity.y, balls.spin[slot], balls.angle[slot]]) {
            disturb(balls, slot);
            balls.position[slot] = balls.previous[slot].clamp(DVec2::splat(-LARGEST), DVec2::splat(LARGEST));
            (balls.velocity[slot], balls.spin[slot], balls.angle[slot]) = (DVec2::ZERO, 0.0, 0.0);
        }
    }
    balls.revision += 1;
    true
}

/// The sum of the numbers' sizes, which is quicker to find than the greatest.
fn total_size(numbers: &[f64]) -> f64 {
    let (eights, rest) = numbers.as_chunks::<8>();
    let sums = eights.iter().fold(f64x8::ZERO, |sums, &eight| sums + f64x8::from(eight).abs());
    sums.reduce_add() + rest.iter().map(|number| number.abs()).sum::<f64>()
}
