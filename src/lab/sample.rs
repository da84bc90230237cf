//! What is measured of a ball or a body, or of the whole world, at one moment.

use glam::DVec2;

use super::{impacts::Motion, quantity::Quantity, subject::Subject};
use crate::{
    model::JointKind,
    part::{Kind, PartId},
    space::Period,
    world::{Energy, World},
};

/// An acceleration under this share of gravity is what rounding leaves of forces that balance.
const BALANCED: f64 = 1e-9;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    pub position: DVec2,
    pub velocity: DVec2,
    /// The mean over the step that led here, leaving out impacts. NaN where no step did.
    pub acceleration: DVec2,
    mass: f64,
    /// Of a thing's lowest point, or of the centre of mass, above the bottom edge.
    height: f64,
    angle: f64,
    spin: f64,
    angular_momentum: f64,
    energy: Energy,
    /// The mechanical energy that steps have taken away. What an edit gives or takes does not count.
    lost: f64,
}

impl Sample {
    pub(super) const NUMBERS: usize = 20;

    /// A thing's potential energy is that of all its ties, in full, as if the other ends were fixed.
    pub fn of(subject: Subject) -> Self {
        let (position, velocity, mass) = (subject.position(), subject.velocity(), subject.mass());
        let (world, spin, inertia) = (subject.world, subject.spin(), subject.moment_of_inertia());
        Self {
            position,
            velocity,
            acceleration: DVec2::NAN,
            mass,
            height: position.y - (floor(world) - subject.extent().min.y),
            angle: subject.list.angle[subject.slot],
            spin,
            angular_momentum: subject.angular_momentum(),
            energy: Energy {
                translation: 0.5 * mass * velocity.length_squared(),
                spin: 0.5 * inertia * spin * spin,
                gravity: 0.0 - mass * subject.list.fall(subject.slot, world.settings.gravity).dot(position),
                attraction: attraction_energy(subject),
                springs: spring_energy(world, subject.id()),
                ..subject.id().thing().and_then(|thing| world.field_energy_of(thing)).unwrap_or_default()
            },
            lost: 0.0,
        }
    }

    pub fn of_world(world: &World) -> Self {
        let (mass, position) = weighted_mean(world, Subject::position);
        Self {
            position,
            velocity: if mass > 0.0 { weighted_mean(world, Subject::velocity).1 } else { DVec2::ZERO },
            acceleration: DVec2::NAN,
            mass,
            height: position.y - floor(world),
            angle: f64::NAN,
            spin: f64::NAN,
            angular_momentum: Subject::free(world).map(Subject::angular_momentum).sum(),
            energy: world.energy(),
            lost: 0.0,
        }
    }

    /// As the sample one step after `before`, of this ball or body or else of the world.
    pub fn following(self, before: &Self, world: &World, id: Option<PartId>) -> Self {
        let change = self.velocity - before.velocity - impulse(world, id) / self.mass.max(f64::MIN_POSITIVE);
        let lost = before.lost + (before.read(Quantity::Mechanical) - self.read(Quantity::Mechanical));
        let (acceleration, floor) = (change / world.settings.dt, BALANCED * world.settings.gravity.length());
        let acceleration = DVec2::select(acceleration.abs().cmplt(DVec2::splat(floor)), DVec2::ZERO, acceleration);
        Self { acceleration, lost, ..self }
    }

    /// As a new reading of the moment at which `old` was taken.
    pub fn replacing(self, old: &Self) -> Self {
        Self { acceleration: old.acceleration, lost: old.lost, ..self }
    }

    /// Stored works hold them in this order.
    pub(super) fn numbers(&self) -> [f64; Self::NUMBERS] {
        let Self {
            position: r,
            velocity: v,
            acceleration: a,
            mass,
            height,
            angle,
            spin,
            angular_momentum,
            energy,
            lost,
        } = *self;
        let Energy { translation, spin: rotation, gravity, attraction, springs, applied, electric, buoyancy } = energy;
        [
            r.x,
            r.y,
            v.x,
            v.y,
            a.x,
            a.y,
            mass,
            height,
            spin,
            angular_momentum,
            lost,
            translation,
            rotation,
            gravity,
            attraction,
            springs,
            angle,
            applied,
            electric,
            buoyancy,
        ]
    }

    /// Earlier releases stored fewer: they measured no angle, and had no other kinds of energy.
    pub(super) fn from_numbers(stored: &[f64]) -> Self {
        let mut numbers = Self { angle: f64::NAN, ..Self::default() }.numbers();
        numbers[..stored.len()].copy_from_slice(stored);
        let [x, y, vx, vy, ax, ay, mass, height, spin, angular_momentum, lost, rest @ ..] = numbers;
        let [translation, rotation, gravity, attraction, springs, angle, applied, electric, buoyancy] = rest;
        let energy = Energy { translation, spin: rotation, gravity, attraction, springs, applied, electric, buoyancy };
        let [position, velocity, acceleration] = [[x, y], [vx, vy], [ax, ay]].map(DVec2::from);
        Self { position, velocity, acceleration, mass, height, angle, spin, angular_momentum, energy, lost }
    }

    pub fn read(&self, quantity: Quantity) -> f64 {
        let Energy { translation, spin, gravity, attraction, springs, applied, electric, buoyancy } = self.energy;
        match quantity {
            Quantity::X => self.position.x,
            Quantity::Y => self.position.y,
            Quantity::Height => self.height,
            Quantity::Vx => self.velocity.x,
            Quantity::Vy => self.velocity.y,
            Quantity::Speed => self.velocity.length(),
            Quantity::Ax => self.acceleration.x,
            Quantity::Ay => self.acceleration.y,
            Quantity::Acceleration => self.acceleration.length(),
            Quantity::Px => self.mass * self.velocity.x,
            Quantity::Py => self.mass * self.velocity.y,
            Quantity::Momentum => self.mass * self.velocity.length(),
            Quantity::Angle => self.angle,
            Quantity::Spin => self.spin,
            Quantity::AngularMomentum => self.angular_momentum,
            Quantity::Kinetic => translation + spin,
            Quantity::Potential => self.energy.potential(),
            Quantity::Mechanical => (translation + spin) + self.energy.potential(),
            Quantity::Lost => self.lost,
            Quantity::Translation => translation,
            Quantity::Rotation => spin,
            Quantity::Gravity => gravity,
            Quantity::Attraction => attraction,
            Quantity::Springs => springs,
            Quantity::AppliedEnergy => applied,
            Quantity::ElectricEnergy => electric,
            Quantity::BuoyancyEnergy => buoyancy,
            Quantity::Direction if self.velocity != DVec2::ZERO => {
                libm::atan2(self.velocity.y, self.velocity.x).to_degrees()
            }
            Quantity::Force => self.mass * self.acceleration.length(),
            Quantity::Fx => self.mass * self.acceleration.x,
            Quantity::Fy => self.mass * self.acceleration.y,
            _ => f64::NAN,
        }
    }

    /// Likewise, in a track that begins with `first`.
    pub(super) fn read_since(&self, first: &Self, quantity: Quantity) -> f64 {
        if quantity == Quantity::Distance { self.position.distance(first.position) } else { self.read(quantity) }
    }

    /// This `share` of the way to `next` in a straight line, and then `bulge` aside.
    pub(super) fn blended(&self, next: &Self, share: f64, bulge: DVec2) -> Self {
        let (from, to) = (self.numbers(), next.numbers());
        let numbers: [f64; Self::NUMBERS] =
            std::array::from_fn(|index| from[index] + (to[index] - from[index]) * share);
        let straight = Self::from_numbers(&numbers);
        Self { position: straight.position + bulge, height: straight.height + bulge.y, ..straight }
    }

    /// The same thing a moment away, on one side of an impact.
    pub(super) fn moved(&self, position: DVec2, motion: Motion) -> Self {
        let translation = 0.5 * motion.momentum.dot(motion.velocity);
        let energy = Energy { translation, spin: motion.kinetic - translation, ..self.energy };
        Self {
            position,
            velocity: motion.velocity,
            height: self.height + (position - self.position).y,
            energy,
            ..*self
        }
    }
}

/// The mass of all that is free to move, and the mean of `vector` over that mass: NaN if there is none.
pub(super) fn weighted_mean<'a>(world: &'a World, vector: impl Fn(Subject<'a>) -> DVec2) -> (f64, DVec2) {
    let (mut mass, mut sum) = (0.0, DVec2::ZERO);
    for subject in Subject::free(world) {
        mass += subject.mass();
        sum += vector(subject) * subject.mass();
    }
    (mass, sum / mass)
}

/// The momentum that the latest step's impacts gave to this ball or body, or else to all.
pub(super) fn impulse(world: &World, id: Option<PartId>) -> DVec2 {
    let sides = world.latest_impacts().iter().flat_map(super::impacts::sides);
    let own = sides.filter(|(kind, side)| id.is_none_or(|id| id == kind.with(side.id)));
    own.map(|(_, side)| (side.velocity_after - side.velocity_before) * side.mass).sum()
}

/// The net torque on a thing through the latest step, which began with `before`, leaving out impacts.
pub(super) fn torque(subject: Subject, before: &Sample) -> f64 {
    let sides = subject.world.latest_impacts().iter().flat_map(super::impacts::sides);
    let own = sides.filter(|(kind, side)| subject.id() == kind.with(side.id));
    let jolts: f64 = own.map(|(_, side)| side.spin_after - side.spin_before).sum();
    subject.moment_of_inertia() * (subject.spin() - before.spin - jolts) / subject.world.settings.dt
}

fn floor(world: &World) -> f64 {
    world.settings.bounds.map_or(0.0, |bounds| bounds.min.y)
}

fn attraction_energy(subject: Subject) -> f64 {
    let (world, Some(law)) = (subject.world, subject.world.settings.attraction) else { return 0.0 };
    let (period, mut depth) = (Period::of(world.settings.bounds.as_ref()), 0.0);
    for other in Subject::all(world).filter(|other| other.id() != subject.id()) {
        let squared =
            period.shortest(other.position() - subject.position()).length_squared() + law.softening * law.softening;
        if squared > 0.0 {
            depth -= other.mass() / squared.sqrt();
        }
    }
    law.g * subject.mass() * depth
}

fn spring_energy(world: &World, own: PartId) -> f64 {
    let (balls, period) = (&world.balls, Period::of(world.settings.bounds.as_ref()));
    let stored = |[from, to]: [DVec2; 2], length: f64, stiffness: f64| {
        let stretch = period.shortest(to - from).length() - length;
        0.5 * stiffness * stretch * stretch
    };
    let mut energy = 0.0;
    for spring in world.links.springs() {
        if own.kind == Kind::Ball
            && (spring.a == own.id || spring.b == own.id)
            && let [Some(a), Some(b)] = [spring.a, spring.b].map(|end| balls.slot(end))
        {
            energy += stored([balls.position[a], balls.position[b]], spring.length, spring.stiffness);
        }
    }
    for joined in world.joints.list.iter().filter(|joined| joined.kind() == JointKind::Spring) {
        if own.thing().is_some_and(|thing| joined.joint.a == thing || joined.joint.b == Some(thing))
            && let (Some(ends), Some(length), Some(stiffness)) =
                (world.joint_ends(joined.id()), joined.joint.length, joined.joint.stiffness)
        {
            energy += stored(ends, length, stiffness);
        }
    }
    energy
}
