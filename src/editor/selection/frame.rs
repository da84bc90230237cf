//! The box round a selection, and the point that it turns about.

use glam::DVec2;

use crate::{
    editor::figure,
    geometry::heading,
    model::{Body, JointKind},
    part::{Kind, Part, PartId},
    render::camera::Rect,
    world::World,
};

/// It lies along the axes of a body that is selected alone, and otherwise along the world's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub centre: DVec2,
    pub angle: f64,
    pub size: DVec2,
}

impl Frame {
    pub fn of(world: &World, selection: &[PartId]) -> Option<Self> {
        if let Some(Part::Body(body)) = only(world, selection) {
            let own = own_extent(&body)?;
            let centre = body.position + heading(body.angle).rotate(own.center());
            return Some(Self { centre, angle: body.angle, size: own.size() });
        }
        extent(world, selection).map(|extent| Self { centre: extent.center(), angle: 0.0, size: extent.size() })
    }

    /// The point at `offset` from its centre, along its own axes.
    pub fn point(self, offset: DVec2) -> DVec2 {
        self.centre + heading(self.angle).rotate(offset)
    }
}

/// The part, if exactly one is selected.
pub(crate) fn only(world: &World, selection: &[PartId]) -> Option<Part> {
    if let [id] = selection { id.read(world) } else { None }
}

pub(crate) fn extent(world: &World, selection: &[PartId]) -> Option<Rect> {
    selection.iter().filter_map(|&id| figure::bounds(figure::of(id, world).concat())).reduce(Rect::union)
}

/// In its own frame.
pub(crate) fn own_extent(body: &Body) -> Option<Rect> {
    figure::bounds(body.shapes.iter().flat_map(|shape| figure::of_shape(shape, DVec2::ZERO, 0.0)))
}

/// A point of the part that goes with it when it turns.
pub(crate) fn middle(world: &World, id: PartId) -> Option<DVec2> {
    if id.kind == Kind::Region {
        return id.read(world)?.extent().map(Rect::center);
    }
    id.thing().map_or_else(|| mean(figure::of(id, world).concat()), |thing| world.center_of(thing))
}

/// Where the hinge is of a thing that is selected alone and has only one.
pub(crate) fn hinge(world: &World, selection: &[PartId]) -> Option<DVec2> {
    let thing = selection.first().filter(|_| selection.len() == 1)?.thing()?;
    let mut hinges = world.joints.list.iter().filter(|joined| joined.kind() == JointKind::Hinge && joined.holds(thing));
    let only = hinges.next().filter(|_| hinges.next().is_none())?;
    world.joint_ends(only.id()).map(|[point, _]| point)
}

/// That hinge, or else the middle of the parts' middles.
pub(crate) fn pivot(world: &World, selection: &[PartId]) -> Option<DVec2> {
    hinge(world, selection).or_else(|| mean(selection.iter().filter_map(|&id| middle(world, id)).collect()))
}

fn mean(points: Vec<DVec2>) -> Option<DVec2> {
    (!points.is_empty()).then(|| points.iter().sum::<DVec2>() / points.len() as f64)
}
