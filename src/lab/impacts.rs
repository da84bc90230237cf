//! The run's impacts, with each side's velocity, momentum and kinetic energy before and after.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::subject::{self, Subject};
use crate::{
    part::{Kind, PartId},
    world::{Impact, Side, Struck, World},
};

/// The log stops at this many.
pub(crate) const MOST_IMPACTS: usize = 1000;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Motion {
    #[cfg_attr(test, schemars(with = "[f64; 2]"))]
    pub velocity: DVec2,
    #[cfg_attr(test, schemars(with = "[f64; 2]"))]
    pub momentum: DVec2,
    /// Spin included.
    pub kinetic: f64,
}

/// A ball's or a body's part in an impact.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Party {
    #[serde(default = "subject::ball")]
    #[cfg_attr(test, schemars(with = "crate::schema::ThingKind"))]
    kind: Kind,
    id: u32,
    pub mass: f64,
    pub before: Motion,
    pub after: Motion,
}

impl Party {
    pub fn id(&self) -> PartId {
        self.kind.with(self.id)
    }

    fn of((kind, side): (Kind, Side), world: &World) -> Self {
        let Side { id, mass, .. } = side;
        let inertia = Subject::of(world, kind.with(id)).map_or(0.0, Subject::moment_of_inertia);
        let motion = |velocity: DVec2, spin: f64| Motion {
            velocity,
            momentum: velocity * mass,
            kinetic: 0.5 * (mass * velocity.length_squared() + inertia * spin * spin),
        };
        let before = motion(side.velocity_before, side.spin_before);
        Self { kind, id, mass, before, after: motion(side.velocity_after, side.spin_after) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Entry {
    pub time: f64,
    /// One or two: balls by ascending id, and then bodies.
    #[serde(alias = "balls")]
    pub parties: Vec<Party>,
    /// The id of the pinned or driven body that was struck. Its mass plays no part, so it is no party.
    #[serde(default)]
    pub scenery: Option<u32>,
    pub wall: Option<u32>,
    pub edge: Option<Box<str>>,
    /// The end of its step. An impact may fall on the very instant between two steps.
    known_at: f64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Impacts {
    entries: Vec<Entry>,
}

impl Impacts {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// How many had happened in a world that has reached `time`.
    pub fn count_until(&self, time: f64) -> usize {
        self.entries.partition_point(|entry| entry.known_at <= time)
    }

    /// Whether an impact came in a step that ended after `from` and by `to`, or may have come unlogged.
    pub(super) fn any_between(&self, from: f64, to: f64, id: Option<PartId>) -> bool {
        let (first, end) = (self.count_until(from), self.count_until(to));
        let concerns = |entry: &Entry| entry.parties.iter().any(|party| id.is_none_or(|id| id == party.id()));
        end == MOST_IMPACTS || self.entries[first..end].iter().any(concerns)
    }

    pub(super) fn collect(&mut self, world: &World) {
        for impact in world.latest_impacts().iter().take(MOST_IMPACTS - self.entries.len()) {
            let (time, known_at) = (impact.time, world.time());
            let mut entry = Entry { time, parties: Vec::new(), scenery: None, wall: None, edge: None, known_at };
            for party in sides(impact).map(|side| Party::of(side, world)) {
                match Subject::of(world, party.id()) {
                    Some(subject) if subject.is_body() && subject.is_pinned() => entry.scenery = Some(party.id),
                    _ => entry.parties.push(party),
                }
            }
            entry.parties.sort_by_key(Party::id);
            match impact.struck {
                _ if entry.parties.is_empty() => continue,
                Struck::Ball(_) | Struck::Body(_) => {}
                Struck::Wall(id) => entry.wall = Some(id),
                Struck::Edge(side) => entry.edge = Some(side.into()),
            }
            self.entries.push(entry);
        }
    }

    pub(super) fn drop_after(&mut self, time: f64) {
        self.entries.truncate(self.count_until(time));
    }
}

/// The one or two things that took part.
pub(super) fn sides(impact: &Impact) -> impl Iterator<Item = (Kind, Side)> + use<> {
    let struck = match impact.struck {
        Struck::Ball(side) => Some((Kind::Ball, side)),
        Struck::Body(side) => Some((Kind::Body, side)),
        Struck::Wall(_) | Struck::Edge(_) => None,
    };
    [impact.ball.map(|side| (Kind::Ball, side)), impact.body.map(|side| (Kind::Body, side)), struck]
        .into_iter()
        .flatten()
}
