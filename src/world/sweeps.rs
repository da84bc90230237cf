//! Walls and edges that have been moved since the last step. They travel to their new places during the next.

use glam::DVec2;

use super::World;
use crate::{
    collision::Shape,
    model::{Bounds, EdgeMode, Wall},
    rigid::{Sweep, Who},
    tape::{Reader, Writer},
    tuning::rigid::JUMP,
};

/// Where they were when the last step ended.
#[derive(Clone, Debug, Default)]
pub(super) struct Departures {
    /// The id and the ends of each wall.
    walls: Vec<(u32, [DVec2; 2])>,
    /// The corners of the box.
    bounds: Option<[DVec2; 2]>,
}

impl Departures {
    /// To be called before a wall is replaced.
    pub fn note_wall(&mut self, id: u32, wall: &Wall) {
        if let Err(place) = self.walls.binary_search_by_key(&id, |&(id, _)| id) {
            self.walls.insert(place, (id, [wall.from, wall.to]));
        }
    }

    /// To be called before the settings are replaced.
    pub fn note_bounds(&mut self, bounds: Option<Bounds>) {
        self.bounds = self.bounds.or(bounds.map(|bounds| [bounds.min, bounds.max]));
    }

    pub fn clear(&mut self) {
        self.walls.clear();
        self.bounds = None;
    }

    pub fn remember(&self, tape: &mut Writer) {
        tape.count(self.walls.len());
        self.walls.iter().for_each(|&(id, _)| tape.whole(id));
        tape.whole(self.bounds.is_some().into());
        for &point in self.walls.iter().map(|(_, ends)| ends).chain(&self.bounds).flatten() {
            tape.vector(point, DVec2::ZERO);
        }
    }

    pub fn recall(&mut self, tape: &mut Reader, walls: usize) -> Option<()> {
        for _ in 0..tape.below(walls + 1)? {
            self.note_wall(tape.whole()?, &Wall::default());
        }
        self.bounds = (tape.below(2)? == 1).then_some([DVec2::ZERO; 2]);
        for point in self.walls.iter_mut().map(|(_, ends)| ends).chain(&mut self.bounds).flatten() {
            *point = tape.vector(DVec2::ZERO)?;
        }
        Some(())
    }

    pub fn forget_wall(&mut self, id: u32) {
        self.walls.retain(|&(known, _)| known != id);
    }
}

impl World {
    /// Lists the walls and the solid edges that travel in this step. One that has jumped far is simply there.
    pub(super) fn find_sweeps(&mut self) {
        for &(id, [from, to]) in &self.departures.walls {
            let Ok(index) = self.walls.binary_search_by_key(&Some(id), |wall| wall.id) else { continue };
            let wall = &self.walls[index];
            let travel = from.distance(wall.from).max(to.distance(wall.to));
            if travel > 0.0 && travel <= JUMP * from.distance(to) {
                let (who, from, to) =
                    (Who::Wall(index as u32), Shape::Segment(from, to), Shape::Segment(wall.from, wall.to));
                self.sweeps.push(Sweep { who, from, to });
            }
        }
        if let Some(([min, max], new)) = self.departures.bounds.zip(self.settings.bounds) {
            for (side, mode) in
                [new.edges.left, new.edges.right, new.edges.bottom, new.edges.top].into_iter().enumerate()
            {
                let (from, to, axis) = (Shape::edge(side, [min, max]), Shape::edge(side, [new.min, new.max]), side / 2);
                let travel = ([new.min - min, new.max - max][side % 2][axis]).abs();
                if mode == EdgeMode::Bounce && travel > 0.0 && travel <= JUMP * (max - min)[axis] {
                    self.sweeps.push(Sweep { who: Who::Edge(side as u32), from, to });
                }
            }
        }
        self.departures.clear();
    }
}
