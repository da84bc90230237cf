//! Point masses flown to nearly the precision of `f64`.
//!
//! Each *hop* is a fixed fraction of the time in which the closest pair changes. It is crossed by leapfrog in one, two,
//! three… strides, and the results are extrapolated to strides of no length (the method of Gragg, Bulirsch and Stoer).

use glam::DVec2;

/// A hop's length, as a fraction of the quickest pair's time, and its error, as a fraction of its change in velocity.
const FINE: (f64, f64) = (0.18, 1e-13);
/// The same for more than a handful, whose every hop is dear.
const THRIFTY: (f64, f64) = (0.3, 1e-9);
const HANDFUL: usize = 16;
/// Beyond this many strides, extrapolation magnifies rounding by more than it gains.
const MOST_STRIDES: usize = 7;
/// A flier's own motion in a stride counts as this many pulls, and choosing a hop as this many strides.
const WORK_PER_FLIER: f64 = 4.0;
const STRIDES_PER_CHOICE: usize = 4;
/// In a rough flight, cores are so wide that a free fall takes this many strides.
const STRIDES_PER_FALL: f64 = 4.0;

/// How far a flight departs from a straight line at constant speed.
#[derive(Clone, Copy, Debug, Default)]
struct Bend {
    position: DVec2,
    velocity: DVec2,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flier {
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
    /// Within a hop: from `position` to where it is now, its acceleration there, and that at the start.
    travel: DVec2,
    acceleration: DVec2,
    first_acceleration: DVec2,
    bend: Bend,
}

impl Flier {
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
pub(super) struct Flock {
    pub fliers: Vec<Flier>,
    softening_squared: f64,
    /// For each flier, against each one before it. The pull goes as `1/√(R⁶ + core⁶)` in place of `1/R³`.
    cores: Vec<f64>,
    /// For each flier, the latest row of Neville's table.
    estimates: Vec<[Bend; MOST_STRIDES]>,
}

impl Flock {
    pub fn clear(&mut self, softening: f64) {
        self.fliers.clear();
        self.cores.clear();
        self.estimates.clear();
        self.softening_squared = softening * softening;
    }

    /// `cores` has an entry for each flier so far.
    pub fn add(&mut self, flier: Flier, cores: impl Iterator<Item = f64>) {
        self.fliers.push(flier);
        self.cores.extend(cores);
        self.estimates.push(Default::default());
    }

    pub fn core(&mut self, later: usize, earlier: usize) -> &mut f64 {
        &mut self.cores[later * (later - 1) / 2 + earlier]
    }

    pub fn work_per_stride(&self) -> f64 {
        self.cores.len() as f64 + WORK_PER_FLIER * self.fliers.len() as f64
    }

    /// Flies an equal share of `left` and returns its length, unless that takes more than `work`.
    pub fn hop(&mut self, left: f64, work: &mut f64) -> Option<f64> {
        let (longest, tolerance) = if self.fliers.len() > HANDFUL { THRIFTY } else { FINE };
        let rate = self.quickest_rate();
        let hop = left / (left * rate / longest).ceil().max(1.0);
        let order = order_for(hop * rate, tolerance);
        *work -= (order * (order + 1) / 2 + STRIDES_PER_CHOICE) as f64 * self.work_per_stride();
        if *work < 0.0 {
            return None;
        }
        self.begin_hop();
        for strides in 1..=order {
            self.leapfrog(hop, strides);
            self.extrapolate(strides);
        }
        self.end_hop(hop);
        Some(hop)
    }

    /// Flies for `duration` in equal strides, with each pair's core wide enough for them.
    pub fn fly_roughly(&mut self, duration: f64, strides: usize) {
        let fall = STRIDES_PER_FALL * duration / strides as f64;
        for ((a, b), core) in pairs(&self.fliers).zip(&mut self.cores) {
            *core = core.max(libm::cbrt(mutual_strength(a, b) * fall * fall));
        }
        self.begin_hop();
        self.leapfrog(duration, strides);
        self.end_hop(duration);
    }

    /// One over the shortest time in which any pair's pull changes by about itself.
    fn quickest_rate(&self) -> f64 {
        let mut quickest = 0.0;
        for ((a, b), core) in pairs(&self.fliers).zip(&self.cores) {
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

    fn begin_hop(&mut self) {
        for flier in &mut self.fliers {
            flier.travel = flier.residue;
        }
        self.accelerate();
        for flier in &mut self.fliers {
            flier.first_acceleration = flier.acceleration;
        }
    }

    /// Sets each flier's `bend` over a hop.
    fn leapfrog(&mut self, hop: f64, strides: usize) {
        let stride = hop / strides as f64;
        for flier in &mut self.fliers {
            flier.bend = Bend { position: DVec2::ZERO, velocity: flier.first_acceleration * (0.5 * stride) };
        }
        for taken in 1..=strides {
            for flier in &mut self.fliers {
                flier.bend.position += flier.bend.velocity * stride;
                flier.travel = flier.residue + flier.bend.position + flier.velocity * (stride * taken as f64);
            }
            self.accelerate();
            let kick = if taken == strides { 0.5 * stride } else { stride };
            for flier in &mut self.fliers {
                flier.bend.velocity += flier.acceleration * kick;
            }
        }
    }

    fn accelerate(&mut self) {
        let mut cores = self.cores.iter();
        for index in 0..self.fliers.len() {
            let (earlier, [flier, ..]) = self.fliers.split_at_mut(index) else { unreachable!() };
            let mut acceleration = flier.push;
            for (other, core) in earlier.iter_mut().zip(&mut cores) {
                let offset = other.position - flier.position + (other.travel - flier.travel);
                let (squared, core_cubed) = (offset.length_squared() + self.softening_squared, core * core * core);
                let sixth = squared * squared * squared + core_cubed * core_cubed + f64::MIN_POSITIVE;
                let field = offset * (1.0 / sixth.sqrt());
                acceleration += field * other.strength;
                other.acceleration -= field * flier.strength;
            }
            flier.acceleration = acceleration;
        }
        for flier in &mut self.fliers {
            flier.acceleration *= flier.freedom;
        }
    }

    /// Improves each `bend`, found with this many strides, by those found with fewer.
    fn extrapolate(&mut self, strides: usize) {
        for (column, fewer) in (1..strides).rev().enumerate() {
            let weight = (fewer * fewer) as f64 / (strides * strides - fewer * fewer) as f64;
            for (Flier { bend, .. }, estimates) in self.fliers.iter_mut().zip(&mut self.estimates) {
                let coarser = std::mem::replace(&mut estimates[column], *bend);
                bend.position += (bend.position - coarser.position) * weight;
                bend.velocity += (bend.velocity - coarser.velocity) * weight;
            }
        }
        for (flier, estimates) in self.fliers.iter().zip(&mut self.estimates) {
            estimates[strides - 1] = flier.bend;
        }
    }

    fn end_hop(&mut self, hop: f64) {
        for flier in &mut self.fliers {
            flier.advance(flier.bend.position + flier.velocity * hop, flier.bend.velocity);
        }
    }
}

/// Each flier with each one before it.
fn pairs(fliers: &[Flier]) -> impl Iterator<Item = (&Flier, &Flier)> {
    fliers.iter().enumerate().flat_map(|(index, a)| fliers[..index].iter().map(move |b| (a, b)))
}

/// The acceleration of two fliers towards each other, at unit distance.
fn mutual_strength(a: &Flier, b: &Flier) -> f64 {
    (a.strength * b.freedom + b.strength * a.freedom).abs()
}

/// How many strides the finest leapfrog needs, in a hop that is `fraction` of the quickest pair's time. Each one more
/// cuts the error by about `(fraction/2)²`.
fn order_for(fraction: f64, tolerance: f64) -> usize {
    let gain = fraction * fraction / 4.0;
    let (mut order, mut error) = (1, gain);
    while error > tolerance && order < MOST_STRIDES {
        (order, error) = (order + 1, error * gain);
    }
    order
}
