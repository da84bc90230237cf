//! Whatever can be touched, by id, and how it lies.

use glam::DVec2;
use serde::Serialize;

use crate::{
    geometry::{Corner, Laid, heading},
    math::lesser,
    model::Thing,
    rigid::{Push, Who},
    space::Period,
    world::World,
};

const EDGES: [&str; 4] = ["left", "right", "bottom", "top"];

/// A thing, a wall or an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Party {
    /// The ball with this id.
    Ball(u32),
    /// The body with this id.
    Body(u32),
    /// The wall with this id.
    Wall(u32),
    /// The `"left"`, `"right"`, `"bottom"` or `"top"` edge.
    Edge(&'static str),
}

impl From<Thing> for Party {
    fn from(thing: Thing) -> Self {
        match thing {
            Thing::Ball(id) => Self::Ball(id),
            Thing::Body(id) => Self::Body(id),
        }
    }
}

impl Party {
    pub(super) fn thing(self) -> Option<Thing> {
        match self {
            Self::Ball(id) => Some(Thing::Ball(id)),
            Self::Body(id) => Some(Thing::Body(id)),
            Self::Wall(_) | Self::Edge(_) => None,
        }
    }

    /// A number by which balls come before bodies, then walls, then edges.
    pub(super) fn code(self) -> u64 {
        let (kind, id) = match self {
            Self::Ball(id) => (0, id),
            Self::Body(id) => (1, id),
            Self::Wall(id) => (2, id),
            Self::Edge(name) => (3, EDGES.iter().position(|&edge| edge == name).unwrap_or(0) as u32),
        };
        kind << 32 | u64::from(id)
    }

    pub(super) fn of_code(code: u64) -> Self {
        let id = code as u32;
        [Self::Ball(id), Self::Body(id), Self::Wall(id), Self::Edge(EDGES[id as usize % 4])][(code >> 32) as usize % 4]
    }
}

/// Where something is: its centre, and its angle.
pub(super) type Place = (DVec2, f64);

impl World {
    pub(super) fn period(&self) -> Period {
        Period::of(self.settings.bounds.as_ref())
    }

    pub(super) fn party(&self, who: Who) -> Option<Party> {
        Some(match who {
            Who::Ball(slot) => Party::Ball(*self.balls.id.get(slot as usize)?),
            Who::Body(slot) => Party::Body(*self.bodies.centres.id.get(slot as usize)?),
            Who::Wall(index) => Party::Wall(self.walls.get(index as usize)?.id?),
            Who::Edge(side) => Party::Edge(EDGES.get(side as usize).filter(|_| self.settings.bounds.is_some())?),
        })
    }

    pub(super) fn who(&self, party: Party) -> Option<Who> {
        Some(match party {
            Party::Ball(id) => Who::Ball(self.balls.slot(id)? as u32),
            Party::Body(id) => Who::Body(self.bodies.centres.slot(id)? as u32),
            Party::Wall(id) => Who::Wall(self.walls.binary_search_by_key(&Some(id), |wall| wall.id).ok()? as u32),
            Party::Edge(_) => Who::Edge(self.settings.bounds.map(|_| party.code() as u32)?),
        })
    }

    /// The same push between parties, with the lesser first.
    pub(super) fn named(&self, &Push { sides, arms, normal, impulse, time, manner }: &Push) -> Option<Push<Party>> {
        let [a, b] = [self.party(sides[0])?, self.party(sides[1])?];
        let (sides, arms, normal) =
            if a.code() < b.code() { ([a, b], arms, normal) } else { ([b, a], [arms[1], arms[0]], -normal) };
        Some(Push { sides, arms, normal, impulse, time, manner })
    }

    /// The slot of a ball or a body, with the list that it is in.
    pub(super) fn centre(&self, who: Who) -> Option<(&crate::balls::Balls, usize)> {
        match who {
            Who::Ball(slot) => Some((&self.balls, slot as usize)),
            Who::Body(slot) => Some((&self.bodies.centres, slot as usize)),
            Who::Wall(_) | Who::Edge(_) => None,
        }
    }

    /// That of a wall is its middle, and that of an edge is a corner of the box.
    pub(super) fn place(&self, who: Who) -> Place {
        let of_scenery = || match (who, self.settings.bounds) {
            (Who::Wall(index), _) => self.walls[index as usize].from.midpoint(self.walls[index as usize].to),
            (Who::Edge(side), Some(bounds)) => [bounds.min, bounds.max][side as usize % 2],
            _ => DVec2::ZERO,
        };
        self.centre(who).map_or_else(|| (of_scenery(), 0.0), |(list, slot)| (list.position[slot], list.angle[slot]))
    }

    /// Those of two sides, with the second moved across any seam that lies between them.
    pub(super) fn side_by_side(&self, sides: [Who; 2], [own, (centre, angle)]: [Place; 2]) -> [Place; 2] {
        let is_edge = sides.iter().any(|side| matches!(side, Who::Edge(_)));
        [own, (centre - if is_edge { DVec2::ZERO } else { self.period().laps(centre - own.0) }, angle)]
    }

    pub(super) fn piece_count(&self, who: Who) -> usize {
        if let Who::Body(slot) = who { self.bodies.rigid[slot as usize].form.pieces.len() } else { 1 }
    }

    /// One piece of something that is in this place, and the length by which its tolerances go.
    pub(super) fn lay(&self, who: Who, piece: usize, (centre, angle): Place) -> (Laid, f64) {
        match who {
            Who::Ball(slot) => (Laid::disc(centre, self.balls.radius[slot as usize]), self.balls.radius[slot as usize]),
            Who::Body(slot) => {
                let (rigid, turn) = (&self.bodies.rigid[slot as usize], heading(angle));
                let piece = &rigid.form.pieces[piece];
                (Laid::new(piece, &rigid.form.corners, centre - turn.rotate(rigid.centre), turn), piece.size)
            }
            Who::Wall(index) => {
                let half = 0.5 * (self.walls[index as usize].to - self.walls[index as usize].from);
                (Laid::segment(centre - half, centre + half, 0.0), f64::INFINITY)
            }
            Who::Edge(side) => {
                let normal = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y][side as usize % 4];
                (Laid::half_plane(Corner { point: centre, normal }), f64::INFINITY)
            }
        }
    }

    /// The distance between two sides in these places, which is negative if they overlap, and the size of their thinnest
    /// piece.
    pub(super) fn gap(&self, sides: [Who; 2], places: [Place; 2]) -> (f64, f64) {
        let (places, mut gap, mut size) = (self.side_by_side(sides, places), f64::INFINITY, f64::INFINITY);
        for own in 0..self.piece_count(sides[0]) {
            let (own, own_size) = self.lay(sides[0], own, places[0]);
            for its in 0..self.piece_count(sides[1]) {
                let (its, its_size) = self.lay(sides[1], its, places[1]);
                (gap, size) = (lesser(gap, own.gap(&its)), lesser(size, lesser(own_size, its_size)));
            }
        }
        (gap, size)
    }
}
