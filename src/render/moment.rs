//! The world as it is shown: part of the way through its latest step.

use glam::DVec2;

use super::{marks::Color, swatches::Swatches};
use crate::{
    balls::Balls,
    bodies::Frame,
    geometry::heading,
    model::{self, Paint, Thing},
    space::Period,
    world::World,
};

#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub world: &'a World,
    pub period: Period,
    /// The share of the latest step that is yet to be shown.
    behind: f64,
    swatches: Option<&'a Swatches>,
}

impl<'a> Moment<'a> {
    pub fn new(world: &'a World, blend: f64) -> Self {
        Self { world, period: Period::of(world.settings.bounds.as_ref()), behind: 1.0 - blend, swatches: None }
    }

    /// One that shows the colours which only the page can work out.
    pub fn with(self, swatches: &'a Swatches) -> Self {
        Self { swatches: Some(swatches), ..self }
    }

    /// The colour that a part names, if it names one that the page can read.
    pub fn paint(&self, paint: &Option<Paint>) -> Option<Color> {
        self.swatches?.color(paint.as_ref()?)
    }

    /// The colour of a ball, or of the centre of a body.
    #[inline(always)]
    pub fn color(&self, list: &Balls, slot: usize) -> Color {
        let own = list.dress(slot).and_then(|dress| self.paint(&dress.color));
        let (color, opacity) = own.map_or((list.look[slot].color, u8::MAX), |[red, green, blue, opacity]| {
            (model::Color([red, green, blue]), opacity)
        });
        list.cycled_and_faded(slot, self.world.time(), color, opacity)
    }

    #[inline]
    pub fn position(&self, slot: usize) -> DVec2 {
        let (position, previous) = (self.world.balls.position[slot], self.world.balls.previous[slot]);
        position - (position - previous) * self.behind
    }

    #[inline]
    pub fn angle(&self, slot: usize) -> f64 {
        self.world.balls.angle[slot] - self.world.balls.spin[slot] * (self.world.settings.dt * self.behind)
    }

    /// The centre and the angle of the body in `slot`.
    #[inline]
    pub fn pose(&self, slot: usize) -> (DVec2, f64) {
        let (centres, rigid) = (&self.world.bodies.centres, &self.world.bodies.rigid[slot]);
        let (position, angle) = (centres.position[slot], centres.angle[slot]);
        (
            position - (position - centres.previous[slot]) * self.behind,
            angle - (angle - rigid.previous_angle) * self.behind,
        )
    }

    /// Where a thing's own frame is shown.
    pub fn frame(&self, thing: Thing) -> Option<Frame> {
        Some(match thing {
            Thing::Ball(id) => {
                let slot = self.world.balls.slot(id)?;
                Frame { origin: self.position(slot), angle: self.angle(slot), centre: DVec2::ZERO }
            }
            Thing::Body(id) => {
                let slot = self.world.bodies.centres.slot(id)?;
                let ((center, angle), rigid) = (self.pose(slot), &self.world.bodies.rigid[slot]);
                Frame { origin: center - heading(angle).rotate(rigid.centre), angle, centre: rigid.form.centroid }
            }
        })
    }

    /// Where a thing's centre of mass is shown.
    pub fn center(&self, thing: Thing) -> Option<DVec2> {
        self.frame(thing).map(|frame| frame.to_world(frame.centre))
    }

    /// By how much each showing of a box is shifted, beginning with none. What pokes out through a seam comes in on
    /// the other side.
    #[inline]
    pub fn copies(&self, center: DVec2, half: DVec2) -> impl Iterator<Item = DVec2> + use<> {
        let across = self.world.settings.bounds.as_ref().map_or(DVec2::ZERO, |bounds| {
            let (low, high) = ((center - half).cmplt(bounds.min), (center + half).cmpgt(bounds.max));
            let nearer = (bounds.min.midpoint(bounds.max) - center).signum();
            DVec2::select(low | high, self.period.0 * nearer, DVec2::ZERO)
        });
        let count = 1 + usize::from(across != DVec2::ZERO) + 2 * usize::from(across.x != 0.0 && across.y != 0.0);
        [DVec2::ZERO, across, across.with_x(0.0), across.with_y(0.0)].into_iter().take(count)
    }

    pub fn ships(&self) -> impl Iterator<Item = usize> {
        (0..self.world.balls.len()).filter(|&slot| self.world.balls.steering(slot).is_some())
    }

    /// The slot of the ball under `point`, or within `slack` of it. Of several, the highest in order, and then the one
    /// with the nearest centre.
    pub fn ball_at(&self, point: DVec2, slack: f64) -> Option<usize> {
        (0..self.world.balls.len())
            .map(|slot| (slot, self.period.shortest(self.position(slot) - point).length()))
            .filter(|&(slot, distance)| distance <= self.world.balls.radius[slot] + slack)
            .min_by(|a, b| {
                self.world.balls.order(b.0).total_cmp(&self.world.balls.order(a.0)).then(a.1.total_cmp(&b.1))
            })
            .map(|(slot, _)| slot)
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;
    use crate::kit::world;

    #[test]
    fn a_ball_that_crosses_a_seam_is_shown_going_the_short_way() {
        let mut world = world(
            r#""dt": 1, "bounds": {"min": [0, 0], "max": [8, 8], "edges": "wrap"},
            "balls": [{"position": [7.75, 4], "velocity": [1, 0], "radius": 0.5}]"#,
        );
        world.step();
        let moment = Moment::new(&world, 0.5);
        assert_eq!(moment.position(0), dvec2(0.25, 4.0));
        assert_eq!(moment.ball_at(dvec2(7.9, 4.0), 0.0), Some(0));
        assert_eq!(moment.ball_at(dvec2(7.6, 4.0), 0.0), None);
    }
}
