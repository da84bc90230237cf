//! Point masses integrated to nearly the precision of `f64`.
//!
//! Each *step* is a fixed fraction of the time in which the closest pair changes. It is crossed by leapfrog in one, two,
//! three… substeps, and the results are extrapolated to substeps of no length (the method of Gragg, Bulirsch and Stoer).

use crate::tuning::attraction::{
    FINE, HANDFUL, MOST_SUBSTEPS, SUBSTEPS_PER_CHOICE, SUBSTEPS_PER_FALL, THRIFTY, WORK_PER_PARTICLE,
};
use glam::DVec2;

/// How far a flight departs from a straight line at constant speed.
#[derive(Clone, Copy, Debug, Default)]
struct Deflection {
    position: DVec2,
    velocity: DVec2,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Particle {
    pub position: DVec2,
    /// What rounding has dropped from `position`. A close pass far from the origin needs it.
    pub residue: DVec2,
    pub velocity: DVec2,
    /// The acceleration that other forces give.
    pub push: DVec2,
    /// `G` times the mass.
    pub strength: f64,
    /// Zero if pinned, otherwise one.
    pub freedom: f64,
    /// Within a step: from `position` to where it is now, its acceleration there, and that at the start.
    travel: DVec2,
    acceleration: DVec2,
    first_acceleration: DVec2,
    deflection: Deflection,
}

impl Particle {
    /// A pinned one.
    pub fn new(position: DVec2, velocity: DVec2, strength: f64) -> Self {
        Self { position, velocity, strength, ..Self::default() }
    }

    pub fn offset_from(&self, other: &Self) -> DVec2 {
        self.position - other.position + (self.residue - other.residue)
    }

    pub fn advance(&mut self, travel: DVec2, gain: DVec2) {
        let travel = travel + self.residue;
        let position = self.position + travel;
        self.residue = travel - (position - self.position);
        self.position = position;
        self.velocity += gain;
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct NBody {
    pub particles: Vec<Particle>,
    softening_squared: f64,
    /// For each particle, against each one before it. The pull goes as `1/√(R⁶ + core⁶)` in place of `1/R³`.
    cores: Vec<f64>,
    /// For each particle, the latest row of Neville's table.
    estimates: Vec<[Deflection; MOST_SUBSTEPS]>,
}

impl NBody {
    pub fn clear(&mut self, softening: f64) {
        self.particles.clear();
        self.cores.clear();
        self.estimates.clear();
        self.softening_squared = softening * softening;
    }

    /// `cores` has an entry for each particle so far.
    pub fn add(&mut self, particle: Particle, cores: impl Iterator<Item = f64>) {
        self.particles.push(particle);
        self.cores.extend(cores);
        self.estimates.push(Default::default());
    }

    pub fn core(&mut self, later: usize, earlier: usize) -> &mut f64 {
        &mut self.cores[later * (later - 1) / 2 + earlier]
    }

    pub fn work_per_substep(&self) -> f64 {
        self.cores.len() as f64 + WORK_PER_PARTICLE * self.particles.len() as f64
    }

    /// Flies an equal share of `left` and returns its length, unless that takes more than `work`.
    pub fn step(&mut self, left: f64, work: &mut f64) -> Option<f64> {
        let (longest, tolerance) = if self.particles.len() > HANDFUL { THRIFTY } else { FINE };
        let rate = self.quickest_rate();
        let step = left / (left * rate / longest).ceil().max(1.0);
        let order = order_for(step * rate, tolerance);
        *work -= (order * (order + 1) / 2 + SUBSTEPS_PER_CHOICE) as f64 * self.work_per_substep();
        if *work < 0.0 {
            return None;
        }
        self.begin_step();
        for substeps in 1..=order {
            self.leapfrog(step, substeps);
            self.extrapolate(substeps);
        }
        self.end_step(step);
        Some(step)
    }

    /// Flies for `duration` in equal substeps, with each pair's core wide enough for them.
    pub fn integrate_roughly(&mut self, duration: f64, substeps: usize) {
        let fall = SUBSTEPS_PER_FALL * duration / substeps as f64;
        for ((a, b), core) in pairs(&self.particles).zip(&mut self.cores) {
            *core = core.max(libm::cbrt(mutual_strength(a, b) * fall * fall));
        }
        self.begin_step();
        self.leapfrog(duration, substeps);
        self.end_step(duration);
    }

    /// One over the shortest time in which any pair's pull changes by about itself.
    fn quickest_rate(&self) -> f64 {
        let mut quickest = 0.0;
        for ((a, b), core) in pairs(&self.particles).zip(&self.cores) {
            // The pull turns sharply at the edge of the core.
            let squared = a.offset_from(b).length_squared() + self.softening_squared + core * core;
            let nearness = if squared < 16.0 * core * core { 3.0 } else { 1.0 } / squared.sqrt();
            let speeds = a.velocity.distance_squared(b.velocity) + mutual_strength(a, b) * nearness;
            let rate = (speeds * nearness + (a.push - b.push).abs().element_sum()) * nearness;
            if rate > quickest {
                quickest = rate;
            }
        }
        quickest.sqrt()
    }

    fn begin_step(&mut self) {
        for particle in &mut self.particles {
            particle.travel = particle.residue;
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
            particle.deflection =
                Deflection { position: DVec2::ZERO, velocity: particle.first_acceleration * (0.5 * substep) };
        }
        for taken in 1..=substeps {
            for particle in &mut self.particles {
                particle.deflection.position += particle.deflection.velocity * substep;
                particle.travel =
                    particle.residue + particle.deflection.position + particle.velocity * (substep * taken as f64);
            }
            self.accelerate();
            let kick = if taken == substeps { 0.5 * substep } else { substep };
            for particle in &mut self.particles {
                particle.deflection.velocity += particle.acceleration * kick;
            }
        }
    }

    fn accelerate(&mut self) {
        let mut cores = self.cores.iter();
        for index in 0..self.particles.len() {
            let (earlier, [particle, ..]) = self.particles.split_at_mut(index) else { unreachable!() };
            let mut acceleration = particle.push;
            for (other, core) in earlier.iter_mut().zip(&mut cores) {
                let offset = other.position - particle.position + (other.travel - particle.travel);
                let (squared, core_cubed) = (offset.length_squared() + self.softening_squared, core * core * core);
                let sixth = squared * squared * squared + core_cubed * core_cubed + f64::MIN_POSITIVE;
                let field = offset * (1.0 / sixth.sqrt());
                acceleration += field * other.strength;
                other.acceleration -= field * particle.strength;
            }
            particle.acceleration = acceleration;
        }
        for particle in &mut self.particles {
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

    fn end_step(&mut self, step: f64) {
        for particle in &mut self.particles {
            particle.advance(particle.deflection.position + particle.velocity * step, particle.deflection.velocity);
        }
    }
}

/// Each particle with each one before it.
fn pairs(particles: &[Particle]) -> impl Iterator<Item = (&Particle, &Particle)> {
    particles.iter().enumerate().flat_map(|(index, a)| particles[..index].iter().map(move |b| (a, b)))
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
