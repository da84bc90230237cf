//! What is measured of a ball, or of the whole world, at one moment.

use glam::DVec2;
use serde::Deserialize;

use crate::{
    space::Period,
    world::{Energy, Struck, World},
};

/// Something to graph. The world's position, velocity and acceleration are those of its centre of mass.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Quantity {
    X,
    Y,
    Height,
    Vx,
    Vy,
    Speed,
    Ax,
    Ay,
    Acceleration,
    Px,
    Py,
    Momentum,
    Spin,
    AngularMomentum,
    Kinetic,
    Potential,
    Mechanical,
    Lost,
    /// The kinetic energy of moving along, as against that of `Rotation`.
    Translation,
    Rotation,
    Gravity,
    Attraction,
    Springs,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub position: DVec2,
    pub velocity: DVec2,
    /// The mean over the step that led here, leaving out impacts. NaN where no step did.
    pub acceleration: DVec2,
    mass: f64,
    /// Of a ball's lowest point, or of the centre of mass, above the bottom edge.
    height: f64,
    spin: f64,
    angular_momentum: f64,
    energy: Energy,
    /// The mechanical energy that steps have taken away. What an edit gives or takes does not count.
    lost: f64,
}

impl Sample {
    pub(super) const NUMBERS: usize = 16;

    /// A ball's potential energy is that of all its ties, in full, as if the other ends were fixed.
    pub fn of_ball(world: &World, slot: usize) -> Self {
        let balls = &world.balls;
        let (position, velocity, mass) = (balls.position[slot], balls.velocity[slot], balls.mass[slot]);
        let (spin, inertia) = (balls.spin[slot], world.moment_of_inertia(slot));
        Self {
            position,
            velocity,
            acceleration: DVec2::NAN,
            mass,
            height: position.y - (floor(world) + balls.radius[slot]),
            spin,
            angular_momentum: mass * position.perp_dot(velocity) + inertia * spin,
            energy: Energy {
                translation: 0.5 * mass * velocity.length_squared(),
                spin: 0.5 * inertia * spin * spin,
                gravity: 0.0 - mass * world.settings.gravity.dot(position),
                attraction: attraction_energy(world, slot),
                springs: spring_energy(world, balls.id[slot]),
            },
            lost: 0.0,
        }
    }

    pub fn of_world(world: &World) -> Self {
        let balls = &world.balls;
        let (mass, position) = weighted_mean(world, |slot| balls.position[slot]);
        let own = |slot: usize| {
            balls.mass[slot] * balls.position[slot].perp_dot(balls.velocity[slot])
                + world.moment_of_inertia(slot) * balls.spin[slot]
        };
        Self {
            position,
            velocity: if mass > 0.0 { weighted_mean(world, |slot| balls.velocity[slot]).1 } else { DVec2::ZERO },
            acceleration: DVec2::NAN,
            mass,
            height: position.y - floor(world),
            spin: f64::NAN,
            angular_momentum: (0..balls.len()).map(own).sum(),
            energy: world.energy(),
            lost: 0.0,
        }
    }

    /// As the sample one step after `before`, of the ball with this id or else of the world.
    pub fn following(self, before: &Self, world: &World, id: Option<u32>) -> Self {
        let change = self.velocity - before.velocity - impulse(world, id) / self.mass;
        let lost = before.lost + (before.read(Quantity::Mechanical) - self.read(Quantity::Mechanical));
        Self { acceleration: change / world.settings.dt, lost, ..self }
    }

    /// As a new reading of the moment at which `old` was taken.
    pub fn replacing(self, old: &Self) -> Self {
        Self { acceleration: old.acceleration, lost: old.lost, ..self }
    }

    /// Stored works hold them in this order.
    pub(super) fn numbers(&self) -> [f64; Self::NUMBERS] {
        let Self { position: r, velocity: v, acceleration: a, mass, height, spin, angular_momentum, energy, lost } =
            *self;
        let Energy { translation, spin: rotation, gravity, attraction, springs } = energy;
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
        ]
    }

    pub(super) fn from_numbers(numbers: [f64; Self::NUMBERS]) -> Self {
        let [x, y, vx, vy, ax, ay, mass, height, spin, angular_momentum, lost, energies @ ..] = numbers;
        let [translation, rotation, gravity, attraction, springs] = energies;
        let energy = Energy { translation, spin: rotation, gravity, attraction, springs };
        let [position, velocity, acceleration] = [[x, y], [vx, vy], [ax, ay]].map(DVec2::from);
        Self { position, velocity, acceleration, mass, height, spin, angular_momentum, energy, lost }
    }

    pub fn read(&self, quantity: Quantity) -> f64 {
        let Energy { translation, spin, gravity, attraction, springs } = self.energy;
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
            Quantity::Spin => self.spin,
            Quantity::AngularMomentum => self.angular_momentum,
            Quantity::Kinetic => translation + spin,
            Quantity::Potential => gravity + attraction + springs,
            Quantity::Mechanical => (translation + spin) + (gravity + attraction + springs),
            Quantity::Lost => self.lost,
            Quantity::Translation => translation,
            Quantity::Rotation => spin,
            Quantity::Gravity => gravity,
            Quantity::Attraction => attraction,
            Quantity::Springs => springs,
        }
    }
}

/// The mass of the balls that are free to move, and the mean of `vector` over that mass: NaN if there are none.
pub(super) fn weighted_mean(world: &World, vector: impl Fn(usize) -> DVec2) -> (f64, DVec2) {
    let (mut mass, mut sum) = (0.0, DVec2::ZERO);
    for slot in (0..world.count()).filter(|&slot| !world.balls.is_pinned(slot)) {
        mass += world.balls.mass[slot];
        sum += vector(slot) * world.balls.mass[slot];
    }
    (mass, sum / mass)
}

/// The momentum that the latest step's impacts gave to the ball with this id, or else to all.
pub(super) fn impulse(world: &World, id: Option<u32>) -> DVec2 {
    let sides = world.latest_impacts().iter().flat_map(|impact| match impact.struck {
        Struck::Ball(other) => [impact.ball, Some(other)],
        Struck::Body(_) | Struck::Wall(_) | Struck::Edge(_) => [impact.ball, None],
    });
    let own = sides.flatten().filter(|side| id.is_none_or(|id| id == side.id));
    own.map(|side| (side.velocity_after - side.velocity_before) * side.mass).sum()
}

fn floor(world: &World) -> f64 {
    world.settings.bounds.map_or(0.0, |bounds| bounds.min.y)
}

fn attraction_energy(world: &World, slot: usize) -> f64 {
    let (balls, Some(law)) = (&world.balls, world.settings.attraction) else { return 0.0 };
    let (period, mut depth) = (Period::of(world.settings.bounds.as_ref()), 0.0);
    for other in (0..balls.len()).filter(|&other| other != slot) {
        let squared = period.shortest(balls.position[other] - balls.position[slot]).length_squared()
            + law.softening * law.softening;
        if squared > 0.0 {
            depth -= balls.mass[other] / squared.sqrt();
        }
    }
    law.g * balls.mass[slot] * depth
}

fn spring_energy(world: &World, id: u32) -> f64 {
    let (balls, period) = (&world.balls, Period::of(world.settings.bounds.as_ref()));
    let mut energy = 0.0;
    for spring in world.links.springs().iter().filter(|spring| spring.a == id || spring.b == id) {
        if let [Some(a), Some(b)] = [spring.a, spring.b].map(|end| balls.slot(end)) {
            let stretch = period.shortest(balls.position[b] - balls.position[a]).length() - spring.length;
            energy += 0.5 * spring.stiffness * stretch * stretch;
        }
    }
    energy
}
