//! A ball or a body, as the instruments see it: a centre of mass that moves and turns.

use glam::DVec2;

use crate::{
    balls::Balls,
    model::Thing,
    part::{Kind, PartId},
    render::{camera::Rect, forms, moment::Moment},
    world::World,
};

#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub world: &'a World,
    /// The balls, or the centres of the bodies.
    pub list: &'a Balls,
    pub slot: usize,
    kind: Kind,
}

impl<'a> Subject<'a> {
    /// None unless `part` is a ball or a body of this world.
    pub fn of(world: &'a World, part: PartId) -> Option<Self> {
        let (list, id) = match part.thing()? {
            Thing::Ball(id) => (&world.balls, id),
            Thing::Body(id) => (&world.bodies.centres, id),
        };
        Some(Self { world, list, slot: list.slot(id)?, kind: part.kind })
    }

    /// Every ball, and then every body.
    pub fn all(world: &'a World) -> impl Iterator<Item = Self> + Clone {
        let each =
            move |(kind, list): (Kind, &'a Balls)| (0..list.len()).map(move |slot| Self { world, list, slot, kind });
        each((Kind::Ball, &world.balls)).chain(each((Kind::Body, &world.bodies.centres)))
    }

    /// Those that forces can move.
    pub fn free(world: &'a World) -> impl Iterator<Item = Self> + Clone {
        Self::all(world).filter(|subject| !subject.is_pinned())
    }

    /// Every ball and every loose body, unless there are more than `most`. Scenery is left out.
    pub fn few(world: &'a World, most: usize) -> impl Iterator<Item = Self> {
        let all = Self::all(world).filter(|subject| !(subject.is_body() && subject.is_pinned()));
        let are_few = world.count() <= most && all.clone().nth(most).is_none();
        all.take(if are_few { most } else { 0 })
    }

    pub fn id(self) -> PartId {
        self.kind.with(self.list.id[self.slot])
    }

    pub fn is_body(self) -> bool {
        self.kind == Kind::Body
    }

    /// A driven body counts as pinned.
    pub fn is_pinned(self) -> bool {
        self.list.is_pinned(self.slot)
    }

    pub fn position(self) -> DVec2 {
        self.list.position[self.slot]
    }

    pub fn velocity(self) -> DVec2 {
        let own = self.list.velocity[self.slot];
        if self.is_body() { own + self.world.bodies.rigid[self.slot].shaken(self.world.time())[1] } else { own }
    }

    pub fn mass(self) -> f64 {
        self.list.mass[self.slot]
    }

    pub fn spin(self) -> f64 {
        self.list.spin[self.slot]
    }

    pub fn moment_of_inertia(self) -> f64 {
        if self.is_body() { self.world.bodies.rigid[self.slot].moment } else { self.world.moment_of_inertia(self.slot) }
    }

    /// About the origin.
    pub fn angular_momentum(self) -> f64 {
        self.mass() * self.position().perp_dot(self.velocity()) + self.moment_of_inertia() * self.spin()
    }

    /// The upright box round it, from its centre.
    pub fn extent(self) -> Rect {
        if !self.is_body() {
            return Rect::around(DVec2::ZERO, DVec2::splat(2.0 * self.list.radius[self.slot]));
        }
        let rigid = &self.world.bodies.rigid[self.slot];
        forms::extent(&rigid.form, rigid.centre, self.list.angle[self.slot])
    }

    /// `point`, or if that lies in its box when it is drawn at `centre`, where a line from there leaves the box this `way`.
    pub fn clear_of(self, centre: DVec2, point: DVec2, way: DVec2) -> DVec2 {
        let (extent, offset) = (self.extent(), point - centre);
        let ahead = DVec2::select(way.cmpgt(DVec2::ZERO), extent.max - offset, offset - extent.min) / way.abs();
        if extent.contains(offset) { point + way * ahead.min_element() } else { point }
    }

    /// Where its centre is drawn.
    pub fn shown(self, moment: Moment) -> DVec2 {
        if self.is_body() { moment.pose(self.slot).0 } else { moment.position(self.slot) }
    }
}

/// What a measurement is of that was stored before there were bodies.
pub(super) fn ball() -> Kind {
    Kind::Ball
}
