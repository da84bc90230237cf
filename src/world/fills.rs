//! Turning a scene's fills into balls and links.

use std::ops::Range;

use super::World;
use crate::{
    model::{Check, Fill, Mesh, Rod, SceneError, Spring, limits},
    population::{
        layout::{Layout, neighbours},
        orbits,
    },
};

impl World {
    /// Adds the fill's balls, and returns their ids.
    pub(super) fn pour(&mut self, fill: &Fill, layout: &mut Layout) -> Result<Range<u32>, SceneError> {
        let (first_slot, first_id) = (self.balls.len(), self.population.next_id);
        let (first_body, makes_bodies) = (self.bodies.len(), !fill.ball.shapes.is_empty());
        Self::check_recipe(&fill.ball)?;
        if makes_bodies {
            Check::count("", first_body as u64 + fill.count(), limits::BODIES)?;
        }
        if makes_bodies && fill.links.is_some() {
            return Err(SceneError::new("links", "join only balls, and this fill makes bodies"));
        }
        layout.begin(fill, &self.balls, &self.bodies, &self.settings);
        for index in 0..fill.count() as u32 {
            let ball = layout.ball(fill, index, &self.bodies)?;
            let added = if makes_bodies { self.add_body(layout.body(fill, ball)) } else { self.add_ball(ball) };
            added.map_err(|error| error.within("ball"))?;
        }
        if let Some((disc, orbit)) = fill.disc.and_then(|disc| Some(disc).zip(disc.orbit)) {
            let attraction = self.settings.attraction.filter(|attraction| attraction.g >= 0.0);
            let attraction =
                attraction.ok_or_else(|| SceneError::new("disc.orbit", "needs `attraction` that pulls"))?;
            let (things, others, first) = match makes_bodies {
                true => (&mut self.bodies.centres, &self.balls, first_body),
                false => (&mut self.balls, &self.bodies.centres, first_slot),
            };
            orbits::set_turning(things, others, first, disc, orbit, attraction);
        }
        Ok(first_id..self.population.next_id)
    }

    /// Adds the links between the balls that `fill` made.
    pub(super) fn weave(&mut self, fill: &Fill, ids: Range<u32>) -> Result<(), SceneError> {
        let Some(Mesh { stiffness, damping, braced, breaks_at }) = fill.links else { return Ok(()) };
        for a in ids.clone() {
            for b in neighbours(fill, a - ids.start, braced).into_iter().flatten().map(|index| ids.start + index) {
                let added = match stiffness {
                    Some(stiffness) => {
                        self.add_spring(Spring { a, b, stiffness, damping, breaks_at, ..Spring::default() })
                    }
                    None => self.add_rod(Rod { a, b, breaks_at, ..Rod::default() }),
                };
                added.map_err(|error| error.within("links"))?;
            }
        }
        Ok(())
    }
}
