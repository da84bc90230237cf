//! Taking in one thing at a time, from a scene or from an edit. Each is checked before anything changes.

use std::fmt::Display;

use super::World;
use crate::{
    links::{self, Trim},
    model::{Ball, Emitter, Region, Rod, SceneError, Spring, Wall, limits},
    population::Source,
    space::Period,
};

/// The kinds of thing, besides balls and bodies, that have ids.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Wall,
    Spring,
    Rod,
    Emitter,
    Joint,
    Region,
}

pub(super) fn check_room(kinds: impl Display, count: usize, limit: usize, next_id: u32) -> Result<(), SceneError> {
    if count >= limit {
        Err(SceneError::new("", format!("more than the limit of {limit} {kinds}")))
    } else if next_id > limits::ID {
        Err(SceneError::new("id", format!("more than the limit of {}", limits::ID)))
    } else {
        Ok(())
    }
}

impl World {
    pub(crate) fn slot_of(&self, id: u32) -> Result<usize, SceneError> {
        self.balls.slot(id).ok_or_else(|| SceneError::missing("ball", id))
    }

    /// Where the part with this id stands in its list.
    pub(super) fn index_of(&self, part: Part, id: u32) -> Result<usize, SceneError> {
        let found = match part {
            Part::Wall => self.walls.iter().position(|wall| wall.id == Some(id)),
            Part::Spring => self.links.springs().iter().position(|spring| spring.id == id),
            Part::Rod => self.links.rods().iter().position(|rod| rod.id == id),
            Part::Emitter => self.population.sources.iter().position(|source| source.id == id),
            Part::Joint => self.joints.index_of(id),
            Part::Region => self.regions.iter().position(|region| region.id == Some(id)),
        };
        found.ok_or_else(|| SceneError::missing(self.census(part).0, id))
    }

    /// What the part is called, how many there are, and how many there may be.
    fn census(&self, part: Part) -> (&'static str, usize, usize) {
        match part {
            Part::Wall => ("wall", self.walls.len(), limits::WALLS),
            Part::Spring => ("spring", self.links.springs().len(), limits::LINKS),
            Part::Rod => ("rod", self.links.rods().len(), limits::LINKS),
            Part::Emitter => ("emitter", self.population.sources.len(), limits::EMITTERS),
            Part::Joint => ("joint", self.joints.list.len(), limits::JOINTS),
            Part::Region => ("region", self.regions.len(), limits::REGIONS),
        }
    }

    pub(super) fn take_id(&mut self, part: Part) -> Result<u32, SceneError> {
        let ((kind, count, limit), id) = (self.census(part), self.next_ids[part as usize]);
        check_room(format_args!("{kind}s"), count, limit, id)?;
        self.next_ids[part as usize] += 1;
        Ok(id)
    }

    pub(super) fn check_ball(&self, ball: &Ball) -> Result<(), SceneError> {
        self.check_emitter(ball.emitter).and_then(|()| ball.check())
    }

    /// A thing's emitter may be gone, but must not be yet to come.
    pub(super) fn check_emitter(&self, emitter: Option<u32>) -> Result<(), SceneError> {
        match emitter {
            Some(id) if id >= self.next_ids[Part::Emitter as usize] => {
                Err(SceneError::missing("emitter", id).within("emitter"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn add_ball(&mut self, ball: Ball) -> Result<u32, SceneError> {
        self.check_ball(&ball)?;
        check_room("balls", self.balls.len(), limits::BALLS, self.population.next_id)?;
        let slot = self.population.add(&mut self.balls, ball, self.settings.seed);
        Ok(self.balls.id[slot])
    }

    pub(super) fn add_wall(&mut self, wall: Wall) -> Result<u32, SceneError> {
        wall.check()?;
        let id = self.take_id(Part::Wall)?;
        self.walls.push(Wall { id: Some(id), ..wall });
        Ok(id)
    }

    pub(super) fn add_region(&mut self, region: Region) -> Result<u32, SceneError> {
        region.check()?;
        let id = self.take_id(Part::Region)?;
        self.regions.push(Region { id: Some(id), ..region });
        Ok(id)
    }

    pub(super) fn add_spring(&mut self, spring: Spring) -> Result<u32, SceneError> {
        let spring = self.fit_spring(spring)?;
        let id = self.take_id(Part::Spring)?;
        self.links.springs_mut().push(links::Spring { id, ..spring });
        Ok(id)
    }

    pub(super) fn add_rod(&mut self, rod: Rod) -> Result<u32, SceneError> {
        let rod = self.fit_rod(rod)?;
        let id = self.take_id(Part::Rod)?;
        self.links.rods_mut().push(links::Rod { id, ..rod });
        Ok(id)
    }

    pub(super) fn add_emitter(&mut self, emitter: Emitter) -> Result<u32, SceneError> {
        emitter.check(self.settings.dt)?;
        Self::check_recipe(&emitter.ball)?;
        let id = self.take_id(Part::Emitter)?;
        self.population.sources.push(Source { id, emitter, living: 0 });
        Ok(id)
    }

    /// The spring as the links hold it, but for its id.
    pub(super) fn fit_spring(&self, spring: Spring) -> Result<links::Spring, SceneError> {
        let Spring { a, b, stiffness, damping, breaks_at, .. } = spring;
        let length = spring.length.unwrap_or(self.distance(a, b)?);
        let spring = Spring { length: Some(length), ..spring };
        spring.check()?;
        let trim = Trim { color: spring.color, hidden: spring.hidden, data: spring.data };
        Ok(links::Spring { id: 0, a, b, length, stiffness, damping, breaks_at, trim })
    }

    /// The rod as the links hold it, but for its id.
    pub(super) fn fit_rod(&self, rod: Rod) -> Result<links::Rod, SceneError> {
        let length = rod.length.unwrap_or(self.distance(rod.a, rod.b)?);
        let rod = Rod { length: Some(length), ..rod };
        rod.check()?;
        let trim = Trim { color: rod.color, hidden: rod.hidden, data: rod.data };
        Ok(links::Rod { id: 0, a: rod.a, b: rod.b, length, breaks_at: rod.breaks_at, trim })
    }

    /// The distance between the two ends of a link, which must be two balls.
    fn distance(&self, a: u32, b: u32) -> Result<f64, SceneError> {
        let end = |key, id| self.slot_of(id).map(|slot| self.balls.position[slot]).map_err(|error| error.within(key));
        let (from, to) = (end("a", a)?, end("b", b)?);
        if a == b {
            return Err(SceneError::new("b", "must be another ball than `a`"));
        }
        Ok(Period::of(self.settings.bounds.as_ref()).shortest(to - from).length())
    }
}
