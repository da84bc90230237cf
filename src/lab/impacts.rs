//! The run's impacts, with each side's velocity, momentum and kinetic energy before and after.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::world::{Side, Struck, World};

/// The log stops at this many.
pub(crate) const MOST_IMPACTS: usize = 1000;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Motion {
    pub velocity: DVec2,
    pub momentum: DVec2,
    /// Spin included.
    pub kinetic: f64,
}

/// A ball's part in an impact.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Party {
    pub id: u32,
    pub mass: f64,
    pub before: Motion,
    pub after: Motion,
}

impl Party {
    fn of(side: Side, world: &World) -> Self {
        let Side { id, mass, .. } = side;
        let inertia = world.balls.slot(id).map_or(0.0, |slot| world.moment_of_inertia(slot));
        let motion = |velocity: DVec2, spin: f64| Motion {
            velocity,
            momentum: velocity * mass,
            kinetic: 0.5 * (mass * velocity.length_squared() + inertia * spin * spin),
        };
        let before = motion(side.velocity_before, side.spin_before);
        Self { id, mass, before, after: motion(side.velocity_after, side.spin_after) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub time: f64,
    /// One ball, or two by ascending id.
    pub balls: Vec<Party>,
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
    pub(super) fn any_between(&self, from: f64, to: f64, id: Option<u32>) -> bool {
        let (first, end) = (self.count_until(from), self.count_until(to));
        let concerns = |entry: &Entry| entry.balls.iter().any(|party| id.is_none_or(|id| id == party.id));
        end == MOST_IMPACTS || self.entries[first..end].iter().any(concerns)
    }

    pub(super) fn collect(&mut self, world: &World) {
        for impact in world.latest_impacts().iter().take(MOST_IMPACTS - self.entries.len()) {
            let Some(ball) = impact.ball else { continue };
            let balls = vec![Party::of(ball, world)];
            let mut entry = Entry { time: impact.time, balls, wall: None, edge: None, known_at: world.time() };
            match impact.struck {
                Struck::Ball(other) => entry.balls.insert(usize::from(other.id > ball.id), Party::of(other, world)),
                Struck::Body(_) => {}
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
