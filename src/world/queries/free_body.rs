//! The forces on one thing, by kind.

use glam::DVec2;

use super::{Party, tally::Stage};
use crate::{
    balls::Balls,
    forces::fields::{Medium, Swimmer},
    math::greater,
    model::{JointKind, Thing},
    tuning::fields::SLIGHTEST_FORCE,
    world::World,
};

/// What a force comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ForceKind {
    /// Uniform gravity.
    Weight,
    /// The pull of other masses.
    Attraction,
    /// The push of a contact or an impact.
    Normal,
    /// The friction there.
    Friction,
    /// A rope or a rod.
    Tension,
    /// A spring, with its damping.
    Spring,
    /// A hinge, a slider or a weld, or whatever holds a thing that is pinned or driven.
    Support,
    /// The scene's drag, the thing's air resistance, and the drag of liquids.
    Drag,
    /// The lift of liquids.
    Buoyancy,
    /// Other charges, and the electric fields of regions.
    Electric,
    /// The magnetic fields of regions.
    Magnetic,
    /// Its own `force`, and a player's hand, brush or thrust.
    Applied,
}

/// One force on a thing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Force {
    /// What it comes from.
    pub kind: ForceKind,
    /// Its mean over the step.
    pub force: DVec2,
    /// Where it acts.
    pub point: DVec2,
}

/// All the forces on a thing in one step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FreeBody {
    /// Its centre of mass.
    pub center: DVec2,
    /// One for each contact's push and friction, for each link and joint, and for each other kind that acts.
    pub forces: Vec<Force>,
    /// Their sum, which is its mass times its mean acceleration.
    pub net: DVec2,
    /// Its moment of inertia times its mean angular acceleration.
    pub torque: f64,
}

impl FreeBody {
    fn add(&mut self, kind: ForceKind, force: DVec2, point: DVec2) {
        self.forces.push(Force { kind, force, point });
    }

    /// Shares out what the forces lack of the net one, among those in `range`, by their sizes.
    fn balance(&mut self, range: std::ops::Range<usize>) {
        let lacking = self.forces.iter().fold(self.net, |lacking, force| lacking - force.force);
        let size = |force: &Force| force.force.length() + f64::MIN_POSITIVE;
        let whole: f64 = self.forces[range.clone()].iter().map(size).sum();
        self.forces[range].iter_mut().for_each(|force| force.force += lacking * (size(force) / whole));
    }
}

impl World {
    /// The forces on a thing, averaged over the latest step. Nothing, unless it was [watched](Self::watch_forces) in that.
    pub fn forces_on(&self, thing: Thing) -> Option<FreeBody> {
        let account = self.queries.accounts.iter().find(|account| account.thing == thing)?;
        let (gains, (centres, slot), (mass, moment)) = (account.gains?, self.find(thing)?, self.mass_of(thing)?);
        let (center, dt, (change, turn)) = (centres.position[slot], self.settings.dt, account.change);
        let mut diagram =
            FreeBody { center, forces: Vec::new(), net: change * (mass / dt), torque: turn * moment / dt };
        self.add_distant_forces(&mut diagram, thing, gains.map(|gain| gain * (mass / dt)), (centres, slot));

        let (party, distant) = (Party::from(thing), diagram.forces.len());
        for pressure in self.pressures(Some(self.who(party)?)) {
            let (side, sign) = if pressure.sides[0] == party { (0, -1.0) } else { (1, 1.0) };
            diagram.add(ForceKind::Normal, pressure.normal * sign, center + pressure.arms[side]);
            diagram.add(ForceKind::Friction, pressure.friction * sign, center + pressure.arms[side]);
        }
        self.add_joint_forces(&mut diagram, thing);
        let mut marks = [diagram.forces.len(); 3];
        if let Thing::Ball(id) = thing {
            self.links.each_pull(id, &self.balls, &self.settings, |is_rod, force| {
                diagram.add(if is_rod { ForceKind::Tension } else { ForceKind::Spring }, force, center);
                (marks[1], marks[2]) = (marks[1] + usize::from(!is_rod), marks[2] + 1);
            });
        }

        // The rest is known only as what is missing: a pin's or a hand's force, and the jerks of links. Else it is rounding.
        let is_held = self.controls.grips.iter().any(|grip| thing == Thing::Body(grip.body));
        let [springs, rods, end] = marks;
        let range = match () {
            () if is_held || centres.is_pinned(slot) => {
                diagram.add(if is_held { ForceKind::Applied } else { ForceKind::Support }, DVec2::ZERO, center);
                end..end + 1
            }
            () if rods < end => rods..end,
            () if springs < end => springs..end,
            () if distant < end => distant..end,
            () => 0..end,
        };
        diagram.balance(range);
        let largest = diagram.forces.iter().fold(0.0, |largest, force| greater(largest, force.force.length()));
        // Rounding in a velocity looks like a force.
        let noise = greater(SLIGHTEST_FORCE * largest, 1e-13 * mass * centres.velocity[slot].length() / dt);
        diagram.forces.retain(|force| force.force.length() > noise);
        Some(diagram)
    }

    /// The forces on a thing in the step that is to come, placed on the thing as it is now. It steps a copy of the world.
    pub fn forces_ahead(&self, thing: Thing) -> Option<FreeBody> {
        let (center, mut ahead) = (self.find(thing).map(|(centres, slot)| centres.position[slot])?, self.clone());
        ahead.watch_forces(&[thing]);
        ahead.step();
        let mut diagram = ahead.forces_on(thing)?;
        let shift = center - std::mem::replace(&mut diagram.center, center);
        diagram.forces.iter_mut().for_each(|force| force.point += shift);
        Some(diagram)
    }

    /// `tallied` has the forces by stage, which say nothing of a thing that cannot be pushed.
    fn add_distant_forces(
        &self,
        diagram: &mut FreeBody,
        thing: Thing,
        mut tallied: [DVec2; 8],
        (centres, slot): (&Balls, usize),
    ) {
        let rigid = matches!(thing, Thing::Body(_)).then(|| &self.bodies.rigid[slot]);
        let (center, medium, gravity) =
            (diagram.center, Medium::new(&self.regions, &self.settings), self.settings.gravity);
        let (displaced, extras) = (medium.displaced_by(Swimmer { centres, slot, rigid }), centres.extras(slot));
        if centres.is_pinned(slot) {
            let is_repelled = self.settings.coulomb.is_some() && extras.charge != 0.0;
            let repulsion =
                centres.rare[slot].as_ref().filter(|_| is_repelled).map_or(DVec2::ZERO, |rare| rare.repulsion);
            tallied[Stage::Applied as usize] = rigid.map_or(extras.force, |rigid| rigid.force);
            tallied[Stage::Buoyancy as usize] = -gravity * displaced.mass;
            tallied[Stage::Electric as usize] = repulsion + medium.fields_along(center, DVec2::ZERO).0 * extras.charge;
        }
        let [applied, buoyancy, electric, magnetic, controls, attraction, drag, _] = tallied;
        let centroid = if displaced.mass > 0.0 { center + displaced.moment / displaced.mass } else { center };
        diagram.add(ForceKind::Weight, centres.fall(slot, gravity) * centres.mass[slot], center);
        diagram.add(ForceKind::Attraction, attraction, center);
        diagram.add(ForceKind::Applied, applied + controls, center);
        diagram.add(ForceKind::Buoyancy, buoyancy, centroid);
        diagram.add(ForceKind::Electric, electric, center);
        diagram.add(ForceKind::Magnetic, magnetic, center);
        diagram.add(ForceKind::Drag, drag, center);
    }

    fn add_joint_forces(&self, diagram: &mut FreeBody, thing: Thing) {
        for joined in self.joints.list.iter().filter(|joined| joined.joint.a == thing || joined.joint.b == Some(thing))
        {
            let (joint, Ok(frames)) = (&joined.joint, self.frames_of(&joined.joint)) else { continue };
            let point = joined.ends(frames)[usize::from(joint.a != thing)];
            let force = match joint.over.last() {
                _ if joint.a == thing => joined.reaction,
                Some(&pulley) => self.period().shortest(pulley - point).normalize_or_zero() * joined.reaction.length(),
                None => -joined.reaction,
            };
            let kind = match joint.kind {
                JointKind::Rod | JointKind::Rope => ForceKind::Tension,
                JointKind::Spring => ForceKind::Spring,
                _ => ForceKind::Support,
            };
            diagram.add(kind, force, point);
        }
    }
}
