//! Turning a scene's fills into balls and links.

use std::ops::Range;

use super::World;
use crate::{
    model::{Fill, Mesh, Rod, SceneError, Spring},
    population::{
        layout::{Layout, neighbours},
        orbits,
    },
};

impl World {
    /// Adds the fill's balls, and returns their ids.
    pub(super) fn pour(&mut self, fill: &Fill, layout: &mut Layout) -> Result<Range<u32>, SceneError> {
        let (first_slot, first_id) = (self.balls.len(), self.population.next_id);
        layout.begin(fill, &self.balls, &self.settings);
        for index in 0..fill.count() as u32 {
            self.add_ball(layout.ball(fill, index)?).map_err(|error| error.within("ball"))?;
        }
        if let Some((disc, orbit)) = fill.disc.and_then(|disc| Some(disc).zip(disc.orbit)) {
            let attraction = self.settings.attraction.filter(|attraction| attraction.g >= 0.0);
            let attraction =
                attraction.ok_or_else(|| SceneError::new("disc.orbit", "needs `attraction` that pulls"))?;
            let slots = first_slot..self.balls.len();
            orbits::set_turning(&mut self.balls, slots, disc, orbit, attraction);
        }
        Ok(first_id..self.population.next_id)
    }

    /// Adds the links between the balls that `fill` made.
    pub(super) fn weave(&mut self, fill: &Fill, ids: Range<u32>) -> Result<(), SceneError> {
        let Some(Mesh { stiffness, damping, braced }) = fill.links else { return Ok(()) };
        for a in ids.clone() {
            for b in neighbours(fill, a - ids.start, braced).into_iter().flatten().map(|index| ids.start + index) {
                let added = match stiffness {
                    Some(stiffness) => self.add_spring(Spring { a, b, stiffness, damping, ..Spring::default() }),
                    None => self.add_rod(Rod { a, b, ..Rod::default() }),
                };
                added.map_err(|error| error.within("links"))?;
            }
        }
        Ok(())
    }
}
