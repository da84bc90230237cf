//! The N-body state, and one step of it by the method of Gragg, Bulirsch and Stoer.
//!
//! A step is a fixed fraction of the time in which the quickest pair's pull changes. It is crossed by leapfrog in one,
//! two, three… substeps, and the results are extrapolated to substeps of no length.

use glam::DVec2;

use crate::{
    forces::attraction::{clearance::Parabola, law::Law, make_room},
    math::{greater, lesser},
    space::Period,
    tuning::attraction::{
        CORE, DEAR_PAIRS, FINE_STEP, MOST_SUBSTEPS, RIDGE, STEP_TOLERANCE, SUBSTEPS_PER_FALL, SUMS_PER_CHOICE,
        THRIFTY_STEP, WORK_PER_PARTICLE,
    },
};

/// How far a path departs from a straight line at constant speed.
#[derive(Clone, Copy, Debug, Default)]
struct Deflection {
    position: DVec2,
    velocity: DVec2,
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::forces::attraction) struct Particle {
    pub position: DVec2,
    /// What rounding has dropped from `position`. A close pass far from the origin needs it.
    pub residue: DVec2,
    pub velocity: DVec2,
    /// The acceleration that other forces give.
    pub push: DVec2,
    /// `G` times the mass.
    pub strength: f64,
    pub radius: f64,
    /// Zero if pinned, otherwise one.
    pub freedom: f64,
    /// Within a step: how far it has come, its acceleration there, and that at the start.
    travel: DVec2,
    acceleration: DVec2,
    first_acceleration: DVec2,
    deflection: Deflection,
}

impl Particle {
    pub fn pinned(position: DVec2, strength: f64, radius: f64) -> Self {
        Self { position, strength, radius, ..Self::default() }
    }

    pub fn offset_from(&self, other: &Self, period: Period) -> DVec2 {
        period.shortest(self.position - other.position) + (self.residue - other.residue)
    }

    pub fn advance(&mut self, travel: DVec2, gain: DVec2) {
        let travel = travel + self.residue;
        let position = self.position + travel;
        self.residue = travel - (position - self.position);
        self.position = position;
        self.velocity += gain;
    }

    /// The parabola that fits the step that has been prepared.
    pub fn arc(&self, step: f64) -> Parabola {
        let Self { position, velocity, radius, .. } = *self;
        Parabola { position, velocity, acceleration: self.deflection.position * (2.0 / (step * step)), radius }
    }
}

/// Two particles that pull on each other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    pub members: [usize; 2],
    /// The pull goes as `1/√(R⁶ + core⁶)` in place of `1/R³`. An infinite core turns it off.
    pub core: f64,
    /// From the first member to the second as the step starts, and the law's fade there.
    offset: DVec2,
    fade: DVec2,
}

#[derive(Debug, Default)]
pub(in crate::forces::attraction) struct NBody {
    pub particles: Vec<Particle>,
    pub(super) law: Law,
    /// How many particles, from the first, pull on all the others.
    pub(super) active: usize,
    /// Whether the particles are balls that collide.
    pub(super) solid: bool,
    pub(super) pairs: Vec<Pair>,
    /// For each particle, the latest row of Neville's table.
    estimates: Vec<[Deflection; MOST_SUBSTEPS]>,
}

impl NBody {
    /// For `count` particles, of which a few are active.
    pub(super) fn make_room(&mut self, count: usize) {
        make_room(&mut self.particles, count);
        make_room(&mut self.estimates, count);
        make_room(&mut self.pairs, count * 4);
    }

    pub(super) fn reset(&mut self, particles: &[Particle]) {
        self.particles.clear();
        self.particles.extend_from_slice(particles);
        self.estimates.resize(particles.len(), Default::default());
        self.pairs.clear();
        for (first, a) in particles[..self.active].iter().enumerate() {
            for (second, b) in particles.iter().enumerate().skip(first + 1).filter(|(_, b)| a.freedom + b.freedom > 0.0)
            {
                let offset = b.offset_from(a, self.law.period);
                // Two that start on one point would have an endless well to climb out of.
                let stuck = self.law.softened(offset) == 0.0;
                let core = if stuck { a.radius + b.radius } else { CORE * offset.length() };
                self.pairs.push(Pair { members: [first, second], core, offset, fade: DVec2::ONE });
            }
        }
    }

    /// The pairs that could collide. A folded binary is known not to.
    pub fn solid_pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        self.pairs.iter().filter(|pair| self.solid && pair.core.is_finite()).map(|pair| pair.members)
    }

    /// The work of finding every acceleration once.
    pub(super) fn work_per_sum(&self) -> f64 {
        self.pairs.len() as f64 + WORK_PER_PARTICLE * self.particles.len() as f64
    }

    /// Finds the deflections over an equal share of `left` and returns its length, unless that takes more than `work`.
    pub(super) fn prepare_step(&mut self, left: f64, work: &mut f64) -> Option<f64> {
        // The dearer a sum, the longer the steps, and the tolerance loosens by up to 10⁴.
        let thrift = lesser(0.5 * (self.active * (self.active - 1)) as f64 / DEAR_PAIRS, 1.0);
        let slack = (1.0 + 9.0 * thrift) * (1.0 + 9.0 * thrift);
        let rate = self.quickest_rate();
        let mut step = left / greater((left * rate / (FINE_STEP + (THRIFTY_STEP - FINE_STEP) * thrift)).ceil(), 1.0);
        if self.law.period.wraps() {
            step = self.choose_images(step);
        }
        let order = order_for(step * rate, STEP_TOLERANCE * slack * slack);
        *work -= (order * (order + 1) / 2 + SUMS_PER_CHOICE) as f64 * self.work_per_sum();
        if *work < 0.0 {
            return None;
        }
        self.begin_step();
        for substeps in 1..=order {
            self.leapfrog(step, substeps);
            self.extrapolate(substeps);
        }
        Some(step)
    }

    pub(super) fn take_step(&mut self, step: f64) {
        for particle in &mut self.particles {
            particle.advance(particle.deflection.position + particle.velocity * step, particle.deflection.velocity);
        }
    }

    /// Integrates for `duration` by plain leapfrog, with each pair's core wide enough for its substeps.
    pub(super) fn integrate_roughly(&mut self, duration: f64, substeps: usize) {
        let fall = SUBSTEPS_PER_FALL * duration / substeps as f64;
        for pair in &mut self.pairs {
            let [a, b] = pair.members.map(|index| &self.particles[index]);
            pair.core = greater(pair.core, libm::cbrt(mutual_strength(a, b) * fall * fall));
        }
        self.begin_step();
        self.leapfrog(duration, substeps);
        self.take_step(duration);
    }

    /// Measures the pairs, and returns one over the shortest time in which any one's pull changes by about itself.
    fn quickest_rate(&mut self) -> f64 {
        let mut quickest = 0.0;
        for Pair { members, core, offset, .. } in &mut self.pairs {
            let [a, b] = members.map(|index| &self.particles[index]);
            *offset = b.offset_from(a, self.law.period);
            // The pull turns sharply at the edge of the core.
            let squared = self.law.softened(*offset) + *core * *core;
            let nearness = if squared < 16.0 * *core * *core { 3.0 } else { 1.0 } / squared.sqrt();
            let speeds = a.velocity.distance_squared(b.velocity) + mutual_strength(a, b) * nearness;
            quickest = greater(quickest, (speeds * nearness + (a.push - b.push).abs().element_sum()) * nearness);
        }
        quickest.sqrt()
    }

    /// Extrapolation needs a smooth pull, so a pair keeps one image through a step: the nearest at its middle. Returns
    /// the step, cut short to end where a pair changes images.
    fn choose_images(&mut self, longest: f64) -> f64 {
        let Self { pairs, particles, law, .. } = self;
        let velocity = |pair: &Pair| particles[pair.members[1]].velocity - particles[pair.members[0]].velocity;
        // Among many pairs some are always changing, so the dearer a sum, the less a step is cut.
        let dearness = pairs.len() as f64 / DEAR_PAIRS;
        let (mut step, shortest) = (longest, dearness * dearness * longest);
        for pair in pairs.iter() {
            let velocity = velocity(pair);
            let times = (0.5 * law.period.0 - pair.offset * velocity.signum()) / velocity.abs();
            for (time, size) in [(times.x, law.period.0.x), (times.y, law.period.0.y)] {
                if size > 0.0 && time > shortest {
                    step = lesser(step, time);
                }
            }
        }
        for pair in pairs {
            let middle = pair.offset + velocity(pair) * (0.5 * step);
            let laps = law.period.laps(middle);
            // Only a pair that stays on the ridge needs the fade.
            (pair.offset, pair.fade) = (pair.offset - laps, law.fade(middle - laps, RIDGE * RIDGE));
        }
        step
    }

    fn begin_step(&mut self) {
        for particle in &mut self.particles {
            particle.travel = DVec2::ZERO;
        }
        self.accelerate();
        for particle in &mut self.particles {
            particle.first_acceleration = particle.acceleration;
        }
    }

    /// Sets each particle's `deflection` over a step.
    fn leapfrog(&mut self, step: f64, substeps: usize) {
        let substep = step / substeps as f64;
        for particle in &mut self.particles {
            let velocity = particle.first_acceleration * (0.5 * substep);
            particle.deflection = Deflection { position: DVec2::ZERO, velocity };
        }
        for taken in 1..=substeps {
            for Particle { deflection, travel, velocity, .. } in &mut self.particles {
                deflection.position += deflection.velocity * substep;
                *travel = deflection.position + *velocity * (substep * taken as f64);
            }
            self.accelerate();
            let kick = if taken == substeps { 0.5 * substep } else { substep };
            for particle in &mut self.particles {
                particle.deflection.velocity += particle.acceleration * kick;
            }
        }
    }

    #[inline(never)]
    fn accelerate(&mut self) {
        let particles = &mut self.particles[..];
        for particle in particles.iter_mut() {
            particle.acceleration = particle.push;
        }
        for &Pair { members: [a, b], core, offset, fade } in &self.pairs {
            let offset = offset + (particles[b].travel - particles[a].travel);
            let (squared, core_cubed) = (self.law.softened(offset), core * core * core);
            let sixth = squared * squared * squared + core_cubed * core_cubed + f64::MIN_POSITIVE;
            let field = offset * fade * (1.0 / sixth.sqrt());
            let (on_a, on_b) = (field * particles[b].strength, field * particles[a].strength);
            particles[a].acceleration += on_a;
            particles[b].acceleration -= on_b;
        }
        for particle in particles {
            particle.acceleration *= particle.freedom;
        }
    }

    /// Improves each `deflection`, found with this many substeps, by those found with fewer.
    fn extrapolate(&mut self, substeps: usize) {
        for (column, fewer) in (1..substeps).rev().enumerate() {
            let weight = (fewer * fewer) as f64 / (substeps * substeps - fewer * fewer) as f64;
            for (Particle { deflection, .. }, estimates) in self.particles.iter_mut().zip(&mut self.estimates) {
                let coarser = std::mem::replace(&mut estimates[column], *deflection);
                deflection.position += (deflection.position - coarser.position) * weight;
                deflection.velocity += (deflection.velocity - coarser.velocity) * weight;
            }
        }
        for (particle, estimates) in self.particles.iter().zip(&mut self.estimates) {
            estimates[substeps - 1] = particle.deflection;
        }
    }
}

/// The acceleration of two particles towards each other, at unit distance.
fn mutual_strength(a: &Particle, b: &Particle) -> f64 {
    (a.strength * b.freedom + b.strength * a.freedom).abs()
}

/// How many substeps the finest leapfrog needs, in a step that is `fraction` of the quickest pair's time. Each one more
/// cuts the error by about `(fraction/2)²`.
fn order_for(fraction: f64, tolerance: f64) -> usize {
    let gain = fraction * fraction / 4.0;
    let (mut order, mut error) = (1, gain);
    while error > tolerance && order < MOST_SUBSTEPS {
        (order, error) = (order + 1, error * gain);
    }
    order
}
