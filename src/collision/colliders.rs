//! The static colliders: walls and solid edges.

use glam::DVec2;

use super::{
    Circle, Kind, Other, Path, Shape, TOUCHING, Touch,
    cells::{Block, Cover, Torus},
    lets_pass,
};
use crate::{
    math::{lesser, paired},
    model::{Bounds, EdgeMode, Wall},
    space::Period,
    tuning::broad_phase::{BASE_PIECES, CELL_RADII, JOINED, PIECES_PER_WALL},
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Colliders {
    /// The corners of the room inside the solid edges: infinite where an edge is not solid.
    room: [DVec2; 2],
    period: Period,
    segments: Vec<Shape>,
    /// By wall: the solid side of one that has only one. Empty unless `has_quirks`.
    facings: Vec<Option<DVec2>>,
    torus: Torus,
    cover: Cover,
    /// The ball radius that the index is made for.
    pub radius: f64,
    current: bool,
    /// Whether any of them has a static coefficient of its own.
    pub has_static_friction: bool,
    /// Whether any is a bumper, or is one-way.
    pub has_quirks: bool,
    /// How many more walls it may test. With none left, it finds no more.
    pub allowance: usize,
}

impl Colliders {
    /// To be called when a wall or the bounds have changed.
    pub fn invalidate(&mut self) {
        self.current = false;
    }

    /// An empty index that will be built just as this one was, and so list walls in the same order.
    pub fn unbuilt(&self) -> Self {
        Self { radius: self.radius, ..Self::default() }
    }

    /// Brings the index up to date, for balls of about `radius`.
    pub fn prepare(&mut self, bounds: Option<&Bounds>, walls: &[Wall], radius: f64) {
        if !(0.5 * self.radius..2.0 * self.radius).contains(&radius) {
            (self.radius, self.current) = (radius, false);
        }
        if std::mem::replace(&mut self.current, true) {
            return;
        }
        self.period = Period::of(bounds);
        self.has_static_friction = bounds.is_some_and(|bounds| bounds.static_friction.is_some())
            || walls.iter().any(|wall| wall.static_friction.is_some());
        self.room = bounds.map_or([DVec2::NEG_INFINITY, DVec2::INFINITY], |&Bounds { min, max, edges, .. }| {
            let solid = |mode, at: f64, side: f64| if mode == EdgeMode::Bounce { at } else { side * f64::INFINITY };
            [
                DVec2::new(solid(edges.left, min.x, -1.0), solid(edges.bottom, min.y, -1.0)),
                DVec2::new(solid(edges.right, max.x, 1.0), solid(edges.top, max.y, 1.0)),
            ]
        });
        self.has_quirks = walls.iter().any(|wall| wall.one_way || wall.bump > 0.0);
        self.facings.clear();
        walls.iter().filter(|_| self.has_quirks).for_each(|wall| self.facings.push(wall.facing()));
        self.segments.clear();
        self.segments.extend(walls.iter().map(|wall| Shape::Segment(wall.from, wall.to)));
        if !walls.is_empty() {
            self.index(walls);
        }
    }

    /// Takes a wall or an edge away, until the index is next built.
    pub fn lift(&mut self, other: Other) {
        match other.kind() {
            Kind::Wall(index) => self.segments[index] = Shape::Point(DVec2::ZERO),
            Kind::Edge(side) => self.room[side % 2][side / 2] = [f64::NEG_INFINITY, f64::INFINITY][side % 2],
            Kind::Ball(_) => {}
        }
        self.current = false;
    }

    fn index(&mut self, walls: &[Wall]) {
        let most_pieces = BASE_PIECES + PIECES_PER_WALL * walls.len();
        let length: f64 = walls.iter().map(|wall| wall.from.distance(wall.to)).sum();
        let cell = (CELL_RADII * self.radius).max(length / most_pieces as f64);
        let ends = || walls.iter().flat_map(|wall| [wall.from, wall.to]);
        let extent = ends().fold(DVec2::NEG_INFINITY, DVec2::max) - ends().fold(DVec2::INFINITY, DVec2::min);
        self.torus = Torus::new(cell, extent, 8 * most_pieces, self.period);
        self.cover.clear(&self.torus);
        for (index, wall) in walls.iter().enumerate() {
            let pieces = (wall.from.distance(wall.to) / cell).ceil().max(1.0);
            let piece = (wall.to - wall.from) / pieces;
            for count in 0..pieces as u32 {
                let block = self.block(wall.from + piece * (f64::from(count) + 0.5), 0.5 * piece.abs());
                self.cover.insert(&self.torus, block, index);
            }
        }
    }

    #[inline(always)]
    fn block(&self, middle: DVec2, reach: DVec2) -> Block {
        let reach = (reach * self.torus.scale).as_vec2() + self.torus.rounding;
        self.torus.block(self.torus.locate(middle), reach.to_array())
    }

    /// The shape of a wall or a solid edge; nothing for a ball, or for what is no longer there.
    #[inline]
    pub fn shape(&self, other: Other) -> Option<Shape> {
        match other.kind() {
            Kind::Ball(_) => None,
            Kind::Wall(index) => self.segments.get(index).copied().filter(|wall| matches!(wall, Shape::Segment(..))),
            Kind::Edge(side) => self.room[side % 2][side / 2].is_finite().then(|| Shape::edge(side, self.room)),
        }
    }

    /// The unit normal of the solid side of a one-way wall.
    #[inline(always)]
    pub fn facing(&self, other: Other) -> Option<DVec2> {
        if let Kind::Wall(index) = other.kind() { *self.facings.get(index)? } else { None }
    }

    /// Whether it is a one-way wall that lets a ball of this `radius` pass, which stands so to it.
    #[inline(never)]
    pub fn lets_pass(&self, other: Other, touch: Touch, radius: f64) -> bool {
        self.facing(other).is_some_and(|facing| lets_pass(facing, -touch.normal, touch.gap / radius))
    }

    /// A quick test that is true only if `other` is an edge which a `path` does not get `depth` into until `end`.
    #[inline(always)]
    pub fn plainly_misses(&self, path: &Path, other: Other, depth: f64, end: f64) -> bool {
        let Kind::Edge(side) = other.kind() else { return false };
        let (axis, duration) = (side / 2 % 2, end - path.clock);
        let travel = (path.velocity[axis].abs() + path.acceleration[axis].abs() * (0.5 * duration)) * duration;
        let height = (path.position[axis] - self.room[side % 2][axis]) * [1.0, -1.0][side % 2];
        height - travel > path.radius * (1.0 + 2.0 * TOUCHING) - depth
    }

    /// True only if no wall or solid edge reaches into `circle`.
    #[inline(always)]
    pub fn is_clear(&self, circle: Circle) -> bool {
        let (centre, [min, max]) = (paired(circle.centre), self.room.map(paired));
        ((centre - circle.radius).simd_le(min) | (centre + circle.radius).simd_ge(max)).to_bitmask() == 0
            && (self.segments.is_empty() || self.is_clear_of_walls(circle))
    }

    #[inline(never)]
    fn is_clear_of_walls(&self, circle: Circle) -> bool {
        let block = self.block(circle.centre, DVec2::splat(circle.radius));
        self.cover.glance(&self.torus, block, |index| !self.segments[index].may_reach(circle, self.period))
    }

    /// Visits every wall and solid edge that reaches into `circle`.
    #[inline(always)]
    pub fn search(&mut self, circle: Circle, mut visit: impl FnMut(Other)) {
        let (centre, [min, max]) = (paired(circle.centre), self.room.map(paired));
        let (below, above) = ((centre - circle.radius).simd_le(min), (centre + circle.radius).simd_ge(max));
        if (below | above).to_bitmask() != 0 {
            let reached = |side: usize| [below, above][side % 2].to_bitmask() >> (side / 2) & 1 == 1;
            (0..4).filter(|&side| reached(side)).for_each(|side| visit(Other::edge(side)));
        }
        if !self.segments.is_empty() {
            self.search_walls(circle, |index, _| visit(Other::wall(index)));
        }
    }

    #[inline(never)]
    fn search_walls(&mut self, circle: Circle, mut visit: impl FnMut(usize, &Shape)) {
        let block = self.block(circle.centre, DVec2::splat(circle.radius));
        self.cover.search(&self.torus, block, &mut self.allowance, |index| {
            let segment = &self.segments[index];
            if segment.may_reach(circle, self.period) {
                visit(index, segment);
            }
            true
        });
    }

    /// Where the nearest point of `wall` to `ball` is an end, and another wall runs on from that end and comes nearer
    /// still, that other wall. The end is then part of a longer surface, and no corner to trip on.
    pub fn continuation(&mut self, wall: Other, ball: Circle) -> Option<Other> {
        let period = self.period;
        let touch = |shape: &Shape, centre, radius| shape.touch(shape.nearest_copy(centre, period), radius);
        let corner = touch(&self.shape(wall)?, ball.centre, ball.radius);
        if corner.bend == 0.0 {
            return None;
        }
        let end = Circle { centre: ball.centre + corner.normal / corner.bend, radius: JOINED * ball.radius };
        let (mut nearest, facings) = ((corner.gap, None), std::mem::take(&mut self.facings));
        self.search_walls(end, |index, segment| {
            let Touch { gap, normal, .. } = touch(segment, ball.centre, ball.radius);
            // A ball that has sunk under its load is borne on.
            let beyond = (gap - lesser(corner.gap, 0.0)) / ball.radius;
            let is_open = matches!(facings.get(index), Some(&Some(facing)) if lets_pass(facing, -normal, beyond));
            if gap < nearest.0 && touch(segment, end.centre, end.radius).gap <= 0.0 && !is_open {
                nearest = (gap, Some(Other::wall(index)));
            }
        });
        self.facings = facings;
        nearest.1
    }
}
