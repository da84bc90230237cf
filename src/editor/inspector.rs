//! Reading the properties of one part of a scene, at the start of the run or as it is now.

use glam::DVec2;
use serde_json::{Value, json};

use super::{figure::angle_of, selection::frame, state::Editor};
use crate::{
    model::{About, Ball, Body, SceneError, Thing, Wall},
    part::{Keys, Kind, Part, PartId},
    world::{Edit, World},
};

/// What is selected.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Selection {
    pub count: usize,
    /// The part, if there is just one.
    pub part: Option<PartId>,
    /// Its own, or those that all have.
    pub properties: Keys,
}

/// How many parts of each kind are offered in a list. The rest are chosen on the stage.
const LISTED: usize = 50;

/// The lab has no fields for an emitter.
pub(crate) fn is_inspected(kind: Kind) -> bool {
    kind != Kind::Emitter
}

/// The world itself, and the first parts of each kind.
pub(crate) fn list(world: &World) -> Vec<PartId> {
    let kinds = Kind::ALL.into_iter().filter(|&kind| is_inspected(kind));
    kinds.flat_map(|kind| kind.parts(world).take(LISTED).map(|(id, _)| id)).collect()
}

/// A part's keys as a scene has them, and some that follow from those. One that is left out is zero, false or not given.
pub(crate) fn properties(id: PartId, world: &World) -> Option<Keys> {
    let part = id.read(world)?;
    let mut properties = part.keys();
    let derived = match &part {
        Part::Ball(ball) => {
            json!({"inertia": ball.inertia, "restitution": ball.restitution, "friction": ball.friction,
                "gravityScale": ball.gravity_scale})
        }
        Part::Wall(Wall { from, to, .. }) => json!({"length": from.distance(*to), "angle": angle_of(*to - *from)}),
        Part::Body(body) => {
            let ((mass, moment), size) = (world.mass_of(Thing::Body(id.id))?, frame::own_extent(body)?.size());
            let (form, radius) = match &body.shapes[..] {
                _ if body.sensor => ("sensor", body.shapes[0].circle.filter(|_| body.shapes.len() == 1)),
                [shape] if shape.rectangle.is_some() => ("box", None),
                [shape] if shape.circle.is_some() => ("wheel", shape.circle),
                [shape] if shape.arc.is_some() => ("arc", shape.arc),
                _ => ("shape", None),
            };
            json!({
                "form": form, "width": size.x, "height": size.y, "radius": radius, "mass": mass, "moment": moment,
                "restitution": body.restitution, "friction": body.friction, "shaken": body.shake.is_some(),
                "gravityScale": body.gravity_scale,
            })
        }
        Part::Joint(joint) => {
            let ([from, to], [_, frame]) = (world.joint_ends(id.id)?, world.frames_of(joint).ok()?);
            json!({
                "at": from.to_array(), "from": from.to_array(), "to": to.to_array(),
                "direction": angle_of(frame.to_world(joint.fixing?.axis) - frame.origin),
                "powered": joint.motor.is_some(), "limited": joint.limits.is_some(),
            })
        }
        Part::Region(region) => {
            let form = match (region.density > 0.0, region.electric != DVec2::ZERO, region.magnetic != 0.0) {
                (true, false, false) => "liquid",
                (false, true, false) => "electric field",
                (false, false, true) => "magnetic field",
                _ => "region",
            };
            let size = part.extent().map(|extent| extent.size());
            let (width, height) = size.map(<(f64, f64)>::from).unzip();
            json!({"form": form, "everywhere": size.is_none(), "width": width, "height": height})
        }
        _ => Value::Null,
    };
    properties.extend(super::derived::properties(id, &part, world));
    properties.extend(derived.as_object().cloned().unwrap_or_default());
    Some(properties)
}

/// The keys on which these parts agree, of those parts that have a surface. One on which they differ is null.
pub(crate) fn shared_properties(parts: &[PartId], world: &World) -> Keys {
    let mut shared = Keys::new();
    for part in parts.iter().filter_map(|id| id.read(world)) {
        let own = match part {
            Part::Ball(Ball { restitution, friction, pinned, color, .. })
            | Part::Body(Body { restitution, friction, pinned, color, .. }) => {
                json!({"restitution": restitution, "friction": friction, "pinned": pinned, "color": color})
            }
            Part::Wall(Wall { restitution, friction, .. }) => json!({"restitution": restitution, "friction": friction}),
            _ => continue,
        };
        for (key, value) in own.as_object().into_iter().flatten() {
            let agreed = shared.get(key).is_none_or(|other| other == value);
            shared.insert(key.clone(), if agreed { value.clone() } else { Value::Null });
        }
    }
    shared
}

impl Editor {
    pub fn is_at_start(&self) -> bool {
        self.session.world().time() == self.session.work().start_time()
    }

    /// Calls `look` with the world at the start of the run, or as it is now.
    pub fn inspect<T>(&self, at_start: bool, look: impl FnOnce(&World) -> T) -> T {
        if at_start && !self.is_at_start() { look(&self.session.work().start()) } else { look(&self.session.world()) }
    }

    /// Sets the scene's `lab`. A look at another graph is not work to be saved, so this does not count as an edit.
    pub fn keep_lab_setup(&mut self, lab: Option<Keys>) -> Result<(), SceneError> {
        let about = About { lab, ..self.session.world().about().clone() };
        self.session.share().borrow_mut().apply(Edit::About(about)).map(drop)
    }
}
