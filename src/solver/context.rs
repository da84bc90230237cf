//! What every stage of a broad-phase interval is handed: the balls, their paths, the clock, and where to report.

use super::{
    flight::{Flight, State},
    quirks,
    report::Report,
};
use crate::{
    balls::{Balls, Material},
    collision::{Colliders, Kind, Other, Path, Touch},
    links::Links,
    math::{greater, lesser},
    model::{Collisions, Settings, Wall},
    space::Period,
};

/// What the balls move among.
#[derive(Clone, Copy)]
pub(crate) struct Arena<'a> {
    pub settings: &'a Settings,
    pub walls: &'a [Wall],
    /// The slots born in this span, each with the time into it at which its flight begins.
    pub newborn: &'a [(u32, f64)],
}

/// Two sides to be moved apart, and the fraction of the smaller radius by which they may go on overlapping.
pub(super) type Overlap = (u32, Other, f32);

pub(super) struct Context<'a> {
    pub balls: &'a mut Balls,
    pub links: &'a mut Links,
    /// By slot.
    pub flights: &'a mut [Flight],
    pub colliders: &'a mut Colliders,
    pub report: &'a mut Report,
    /// For position correction.
    pub overlaps: &'a mut Vec<Overlap>,
    pub arena: Arena<'a>,
    pub period: Period,
    pub collisions: Collisions,
    /// How long the forces hold still.
    pub span: f64,
    /// From the start of the step to that of the interval. Every other time counts from the start of the interval.
    pub offset: f64,
    pub now: f64,
    pub end: f64,
}

/// All that two balls in flight need of a [`Context`].
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub now: f64,
    pub period: Period,
    pub collisions: Collisions,
}

/// The coefficients of a contact.
pub(super) struct Surface {
    pub restitution: f64,
    pub friction: f64,
    /// The most torque against rolling, over the normal force.
    pub rolling_arm: f64,
}

impl Context<'_> {
    #[inline(always)]
    pub fn moment(&self) -> Moment {
        Moment { now: self.now, period: self.period, collisions: self.collisions }
    }

    /// The flights of both sides. A wall or an edge has none, and the first stands in for it.
    #[inline(always)]
    pub fn sides(&self, slot: usize, other: Other) -> [&Flight; 2] {
        [&self.flights[slot], &self.flights[other.slot().unwrap_or(slot)]]
    }

    /// How the ball in `slot` stands to `other` at `time`, and its path as `other` sees it.
    #[inline(always)]
    pub fn touch(&self, slot: usize, other: Other, time: f64) -> Option<(Touch, Path)> {
        let path = &self.flights[slot].path;
        let Some(second) = other.slot() else { return self.touch_collider(path.at(time), other) };
        let path = path.seen_from(&self.flights[second].path, time);
        Some((Touch::with_point(-self.period.shortest(path.position), path.radius), path))
    }

    fn touch_collider(&self, path: Path, other: Other) -> Option<(Touch, Path)> {
        let shape = self.colliders.shape(other)?;
        Some((shape.touch(shape.nearest_copy(path.position, self.period), path.radius), path))
    }

    #[inline(always)]
    pub fn surface(&self, slot: usize, other: Other) -> Surface {
        let of_ball = |slot: usize| {
            let Material { restitution, friction, rolling, .. } = self.balls.material[slot];
            Surface { restitution, friction, rolling_arm: rolling * self.flights[slot].path.radius }
        };
        let own = of_ball(slot);
        let of_collider = |restitution: Option<f64>, friction: Option<f64>| Surface {
            restitution: restitution.unwrap_or(own.restitution),
            friction: friction.unwrap_or(own.friction),
            rolling_arm: 0.0,
        };
        let bounds = self.arena.settings.bounds.as_ref();
        let its = match other.kind() {
            Kind::Ball(second) => of_ball(second),
            Kind::Wall(index) => of_collider(self.arena.walls[index].restitution, self.arena.walls[index].friction),
            Kind::Edge(_) => {
                of_collider(bounds.and_then(|edge| edge.restitution), bounds.and_then(|edge| edge.friction))
            }
        };
        Surface {
            restitution: lesser(own.restitution, its.restitution),
            friction: lesser(own.friction, its.friction),
            rolling_arm: greater(own.rolling_arm, its.rolling_arm),
        }
    }

    /// The speed that two sides add to their parting.
    #[inline(always)]
    pub fn bump(&self, slot: usize, other: Other) -> f64 {
        let may_bump = self.balls.has_quirks | (self.colliders.has_quirks & other.slot().is_none());
        if may_bump { quirks::bump(self.balls, self.arena.walls, slot, other) } else { 0.0 }
    }

    /// The smaller static coefficient of a contact's two sides.
    #[cold]
    pub fn static_friction(&self, slot: usize, other: Other) -> f64 {
        let its = match other.kind() {
            Kind::Ball(second) => self.balls.static_friction(second),
            Kind::Wall(index) => self.arena.walls[index].holding(),
            Kind::Edge(_) => self.arena.settings.bounds.map_or(f64::INFINITY, |bounds| bounds.holding()),
        };
        lesser(self.balls.static_friction(slot), its)
    }

    /// Whether any contact may have a static coefficient of its own.
    #[inline(always)]
    pub fn has_static_friction(&self) -> bool {
        self.balls.has_extras | self.colliders.has_static_friction
    }

    /// Two sides with the lower id first, so that a run does not depend on how the balls lie in memory.
    #[inline(always)]
    pub fn by_id(&self, slot: usize, other: Other) -> (usize, Other) {
        match other.slot() {
            Some(second) if self.balls.id[second] < self.balls.id[slot] => (second, Other::ball(slot)),
            _ => (slot, other),
        }
    }

    /// The radius of the smaller side of a contact.
    #[inline(always)]
    pub fn smaller_radius(&self, slot: usize, other: Other) -> f64 {
        let [own, its] = self.sides(slot, other);
        lesser(own.path.radius, its.path.radius)
    }

    #[inline(always)]
    pub fn is_moving(&self, slot: usize) -> bool {
        self.flights[slot].state == State::Moving
    }
}
