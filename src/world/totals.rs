//! Sums over the whole world, taken in the order of the ids.

use glam::DVec2;
use serde::Serialize;

use super::World;
use crate::{
    forces::{
        attraction::{self, Charges},
        fields::{Medium, Roster, Swimmer},
    },
    model::{Thing, is_zero},
    space::Period,
};

/// What a closed world conserves, and its count of bounces.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Totals {
    /// Of motion and of spin.
    pub kinetic: f64,
    /// Of uniform gravity (zero at the origin), attraction, springs, applied forces, charges and liquids.
    pub potential: f64,
    /// Linear momentum.
    #[cfg_attr(test, schemars(with = "[f64; 2]"))]
    pub momentum: DVec2,
    /// About the origin, spin included.
    pub angular_momentum: f64,
    /// Every bounce so far, walls included.
    pub impacts: u64,
}

/// The world's energy, by kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Energy {
    /// Of the centres' motion.
    pub translation: f64,
    /// Of turning.
    pub spin: f64,
    /// Of height in uniform gravity, zero at the origin.
    pub gravity: f64,
    /// Of the pull of things on each other, zero when they are far apart.
    pub attraction: f64,
    /// Of the springs' stretch.
    pub springs: f64,
    /// Of constant forces and torques: minus the work that they do on the way from the origin, and from no angle.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub applied: f64,
    /// Of charges: among each other, and in the electric fields of regions.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub electric: f64,
    /// Of liquids: the work that it took to push things under.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub buoyancy: f64,
}

impl Energy {
    /// All but that of motion and of spin.
    pub fn potential(&self) -> f64 {
        self.gravity + self.attraction + self.springs + self.applied + self.electric + self.buoyancy
    }
}

impl World {
    /// Energy, momentum and the count of bounces.
    pub fn totals(&self) -> Totals {
        let (balls, energy) = (&self.balls, self.energy());
        let (mut momentum, mut angular_momentum) = (DVec2::ZERO, 0.0);
        for slot in balls.slots_by_id() {
            let own = balls.velocity[slot] * balls.mass[slot];
            momentum += own;
            angular_momentum += balls.position[slot].perp_dot(own) + self.moment_of_inertia(slot) * balls.spin[slot];
        }
        let centres = &self.bodies.centres;
        for slot in self.free_bodies() {
            let own = centres.velocity[slot] * centres.mass[slot];
            momentum += own;
            angular_momentum +=
                centres.position[slot].perp_dot(own) + self.bodies.rigid[slot].moment * centres.spin[slot];
        }
        Totals {
            kinetic: energy.translation + energy.spin,
            potential: energy.potential(),
            momentum,
            angular_momentum,
            impacts: self.solver.report.impacts,
        }
    }

    /// The energy, by kind.
    pub fn energy(&self) -> Energy {
        let Self { balls, bodies, settings, links, .. } = self;
        let mut energy = Energy {
            attraction: attraction::potential(balls, &bodies.centres, settings),
            springs: links.potential(balls, settings),
            ..Energy::default()
        };
        for slot in balls.slots_by_id() {
            energy.translation += 0.5 * balls.mass[slot] * balls.velocity[slot].length_squared();
            energy.spin += 0.5 * self.moment_of_inertia(slot) * balls.spin[slot] * balls.spin[slot];
            energy.gravity -= balls.mass[slot] * balls.fall(slot, settings.gravity).dot(balls.position[slot]);
        }
        let centres = &bodies.centres;
        for slot in self.free_bodies() {
            energy.translation += 0.5 * centres.mass[slot] * centres.velocity[slot].length_squared();
            energy.spin += 0.5 * bodies.rigid[slot].moment * centres.spin[slot] * centres.spin[slot];
            energy.gravity -= centres.mass[slot] * centres.fall(slot, settings.gravity).dot(centres.position[slot]);
        }
        for joined in &self.joints.list {
            if let (Some(stiffness), Ok(frames)) = (joined.joint.stiffness, self.frames_of(&joined.joint)) {
                let [from, to] = joined.ends(frames);
                let length = Period::of(settings.bounds.as_ref()).shortest(to - from).length();
                let stretch = length - joined.joint.length.unwrap_or(length);
                energy.springs += 0.5 * stiffness * stretch * stretch;
            }
        }
        self.add_field_energies(&mut energy);
        energy
    }

    /// The `applied`, `electric` and `buoyancy` energy of one thing, and no other kind. A charge has the whole energy of
    /// each pair that it is in.
    pub fn field_energy_of(&self, thing: Thing) -> Option<Energy> {
        let (centres, slot) = self.find(thing)?;
        let rigid = matches!(thing, Thing::Body(_)).then(|| &self.bodies.rigid[slot]);
        let [applied, electric, buoyancy] =
            Medium::new(&self.regions, &self.settings).energies(Swimmer { centres, slot, rigid });
        let electric = electric + Charges::potential_of(centres, slot, &self.settings);
        Some(Energy { applied, electric, buoyancy, ..Energy::default() })
    }

    fn add_field_energies(&self, energy: &mut Energy) {
        let (Self { balls, bodies, settings, regions, .. }, mut roster) = (self, Roster::default());
        roster.update(balls);
        energy.electric = Charges::potential(balls, &roster.charged, settings) + 0.0;
        let felt = if balls.has_extras || !regions.is_empty() { balls.len() } else { 0 };
        let of_balls = balls.slots_by_id().take(felt).filter(|&slot| !balls.is_pinned(slot));
        let of_bodies =
            self.free_bodies().map(|slot| Swimmer { centres: &bodies.centres, slot, rigid: Some(&bodies.rigid[slot]) });
        for swimmer in of_balls.map(|slot| Swimmer { centres: balls, slot, rigid: None }).chain(of_bodies) {
            let [applied, electric, buoyancy] = Medium::new(regions, settings).energies(swimmer);
            energy.applied += applied;
            energy.electric += electric;
            energy.buoyancy += buoyancy;
        }
    }

    /// The slots of the bodies that can be pushed. The rest are scenery, which has no energy to give or take.
    fn free_bodies(&self) -> impl Iterator<Item = usize> {
        self.bodies.centres.slots_by_id().filter(|&slot| !self.bodies.centres.is_pinned(slot))
    }

    pub(crate) fn moment_of_inertia(&self, slot: usize) -> f64 {
        self.balls.moment(slot)
    }
}
