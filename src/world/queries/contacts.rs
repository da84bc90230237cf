//! The force at each contact.

use glam::DVec2;
use serde::Serialize;

use super::{Key, Party};
use crate::{
    geometry::Manifold,
    math::lesser,
    model::Thing,
    rigid::{Cached, Manner, Push, Who},
    tuning::{
        contacts::{ADAPTING, YIELDING},
        fields::ONE_CONTACT,
    },
    world::World,
};

/// Where two things press on each other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Contact {
    /// A ball comes before a body, and of two alike, the one with the lower id.
    pub thing: Thing,
    /// What it touches.
    pub other: Party,
    /// The centre of pressure.
    #[cfg_attr(test, schemars(with = "[f64; 2]"))]
    pub point: DVec2,
    /// The unit normal, from `other` towards `thing`.
    #[cfg_attr(test, schemars(with = "[f64; 2]"))]
    pub normal: DVec2,
    /// The force on `thing`, friction included, averaged over the latest step.
    #[cfg_attr(test, schemars(with = "[f64; 2]"))]
    pub force: DVec2,
}

/// All that two parties have done to each other in a step, on one face.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pressure {
    pub sides: [Party; 2],
    /// From each side's centre to the centre of pressure.
    pub arms: [DVec2; 2],
    /// The mean forces on the second side.
    pub normal: DVec2,
    pub friction: DVec2,
    load: f64,
}

impl World {
    /// Every contact that bore a load in the latest step, and every impact of that step, once each.
    ///
    /// A world of more than 16 things leaves the impacts out, and gives the loads that the step ended with, unless
    /// [`log_contacts`](Self::log_contacts) has asked for more.
    pub fn contacts(&self) -> Vec<Contact> {
        let contact = |Pressure { sides, arms, normal, friction, .. }| {
            let (thing, other) = (sides[0].thing()?, sides[1]);
            let (centres, slot) = self.find(thing)?;
            let point = centres.position[slot] + arms[0];
            Some(Contact { thing, other, point, normal: -normal.normalize_or_zero(), force: -normal - friction })
        };
        self.pressures(None).into_iter().filter_map(contact).collect()
    }

    /// Has every step from now on sum the impulses for [`contacts`](Self::contacts), or no longer.
    pub fn log_contacts(&mut self, on: bool) {
        self.queries.wants_contacts = on;
    }

    /// What a lasting contact gives in so long a `duration`, as its sides lie now.
    pub(super) fn borne(
        &self,
        Cached { who: sides, pieces, feature, loads }: Cached,
        duration: f64,
    ) -> Option<Push<Party>> {
        let [first, second, friction, _, usual] = loads.map(f64::from);
        // A load is kept as it has given way towards its usual one, which is undone here.
        let surprise = if usual > 0.0 { (first + second - usual) / f64::from(1.0 - YIELDING - ADAPTING) } else { 0.0 };
        let load = first + second + f64::from(YIELDING) * surprise;
        let is_there =
            |side: usize| self.party(sides[side]).is_some() && (pieces[side] as usize) < self.piece_count(sides[side]);
        if !(lesser(load, first + second) > 0.0 && is_there(0) && is_there(1)) {
            return None;
        }
        let places = self.side_by_side(sides, sides.map(|side| self.place(side)));
        let [(own, own_size), (its, its_size)] =
            [0, 1].map(|side| self.lay(sides[side], pieces[side] as usize, places[side]));
        let touch = Manifold::of(own.figure(), its.figure(), feature.into(), lesser(own_size, its_size));
        let point =
            touch.points[0].at.lerp(touch.points[1].at, if touch.count > 1 { second / (first + second) } else { 0.0 });
        let [a, b] = sides.map(|side| self.centre(side).map_or(0.0, |(centres, slot)| centres.inverse_mass[slot]));
        let impulse = Some(DVec2::new(load, friction) * (duration / (a + b))).filter(|impulse| impulse.is_finite())?;
        let (arms, manner) = (places.map(|(centre, _)| point - centre), Manner::Load(duration));
        self.named(&Push { sides, arms, normal: touch.normal, impulse, time: 0.0, manner })
    }

    /// Hands `visit` the contacts that the solvers carry to the next step, each with whether it sleeps.
    pub(super) fn each_lasting(&self, visit: &mut dyn FnMut(Cached, bool)) {
        self.solver.each_lasting(visit);
        self.solver.rigid.memory.each_lasting(visit);
    }

    /// Those of every pair, or `only` of those that have this side.
    pub(super) fn pressures(&self, only: Option<Who>) -> Vec<Pressure> {
        // A pair is told by the best source that knows it: its loads if it sleeps, then the ledgers, then its loads.
        let (mut pushes, mut keys, dt) = (Vec::new(), Vec::<Key>::new(), self.settings.dt);
        let mut add = |push: Push<Party>, source: u64| {
            keys.push([push.sides[0].code(), push.sides[1].code(), source, pushes.len() as u64]);
            pushes.push(push);
        };
        self.each_lasting(&mut |contact, is_asleep| {
            if let Some(push) =
                only.is_none_or(|only| contact.who.contains(&only)).then(|| self.borne(contact, dt)).flatten()
            {
                add(push, if is_asleep { 0 } else { 2 });
            }
        });
        let only = only.and_then(|only| self.party(only));
        let is_wanted =
            |push: &&Push<Party>| push.impulse.x > 0.0 && only.is_none_or(|only| push.sides.contains(&only));
        self.queries.pushes.iter().filter(is_wanted).for_each(|&push| add(push, 1));
        keys.sort_unstable();

        let mut pressures: Vec<Pressure> = Vec::new();
        for pair in keys.chunk_by(|a, b| a[..2] == b[..2]) {
            let known = pressures.len();
            for key in pair.iter().filter(|key| key[2] == pair[0][2]) {
                let Push { sides, arms, normal, impulse, .. } = pushes[key[3] as usize];
                let is_alike = |pressure: &Pressure| pressure.normal.dot(normal) > ONE_CONTACT * pressure.load;
                let index = (known..pressures.len()).find(|&index| is_alike(&pressures[index])).unwrap_or_else(|| {
                    pressures.push(Pressure { sides, arms, normal: DVec2::ZERO, friction: DVec2::ZERO, load: 0.0 });
                    pressures.len() - 1
                });
                let (pressure, force) = (&mut pressures[index], impulse / dt);
                pressure.load += force.x;
                pressure.normal += normal * force.x;
                pressure.friction += normal.perp() * force.y;
                pressure.arms = [0, 1].map(|side| pressure.arms[side].lerp(arms[side], force.x / pressure.load));
            }
        }
        pressures
    }
}
