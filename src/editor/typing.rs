//! From values that are typed for a part to edits. Besides a scene's keys, these take the ones that
//! [`properties`](super::inspector::properties) adds.

use std::f64::consts::FRAC_PI_4;

use glam::{DVec2, dvec2};
use serde_json::{Value, json};

use super::{
    figure::angle_of,
    linkage::Linkage,
    motor::{self, Pace},
    selection::{
        arrangement::rearranged,
        frame::{self, Frame},
        motion::{Motion, can_stretch},
    },
    things,
};
use crate::{
    geometry::heading,
    model::{Body, Check, Joint, JointKind, SceneError, Shake, Thing, Wall},
    part::{Keys, Part, PartId, is_fixed},
    render::framing::Framing,
    world::{Edit, World},
};

/// A new shake goes so many pixels up and down, so many times a real second.
const SHAKE: [f64; 2] = [12.0, 3.0];

/// The edits that change some keys of a part, and move whatever then needs moving. They have been tried.
pub(crate) fn typed(id: PartId, world: &World, changes: &Keys, pace: Pace) -> Result<Vec<Edit>, SceneError> {
    let old = id.read(world).ok_or_else(|| SceneError::new("", "that part is no longer in the scene"))?;
    let typing = Typing { id, world, changes: changes.clone(), pace };
    let mut edits = match old.clone() {
        Part::Body(body) => typing.body(body)?,
        Part::Joint(joint) => vec![Edit::SetJoint(id.id, typing.joint(joint)?)],
        Part::Wall(wall) => vec![Edit::SetWall(id.id, typing.wall(wall)?)],
        Part::Region(_) => vec![id.patch(world, &typing.region())?],
        Part::Ball(_) if world.joints.list.iter().any(|joined| joined.holds(Thing::Ball(id.id))) => {
            return tried(world, typing.posed(&old, old.patched(changes)?, DVec2::ONE)).map(|(edits, _)| edits);
        }
        _ => vec![id.patch(world, changes)?],
    };
    let trial;
    (edits, trial) = tried(world, edits)?;
    let loose_end = |a, b: Option<Thing>| b.filter(|&b| !is_fixed(&trial, b)).unwrap_or(a);
    let linkage = match (old, id.read(&trial)) {
        (Part::Ball(old), Some(Part::Ball(new))) if old.position != new.position => {
            let untouched = DVec2::select(old.position.cmpeq(new.position), DVec2::ONE, DVec2::ZERO);
            Linkage::of(&trial, Thing::Ball(id.id)).and_then(|linkage| linkage.fitted_with(untouched))
        }
        (_, Some(Part::Rod(rod))) => {
            Linkage::of(&trial, loose_end(Thing::Ball(rod.a), Some(Thing::Ball(rod.b)))).and_then(Linkage::fitted)
        }
        (_, Some(Part::Joint(joint))) if changes.contains_key("length") || changes.contains_key("limits") => {
            Linkage::of(&trial, loose_end(joint.a, joint.b)).and_then(Linkage::fitted)
        }
        _ => return Ok(edits),
    };
    edits.extend(linkage.ok_or_else(|| SceneError::new("", "is out of reach of the rods and pegs"))?.edits(&trial));
    Ok(edits)
}

/// The edits that change a surface, a colour or a pin in each of these parts that has one. They have been tried.
pub(crate) fn typed_for_all(parts: &[PartId], world: &World, changes: &Keys) -> Result<Vec<Edit>, SceneError> {
    let is_surface = changes.keys().all(|key| key == "restitution" || key == "friction");
    let edit = |&id: &PartId| match id.read(world)? {
        Part::Body(_) => Some(id.patch(world, &exclusive(changes.clone()))),
        Part::Ball(_) => Some(id.patch(world, changes)),
        Part::Wall(_) if is_surface => Some(id.patch(world, changes)),
        _ => None,
    };
    tried(world, parts.iter().filter_map(edit).collect::<Result<_, _>>()?).map(|(edits, _)| edits)
}

fn tried(world: &World, edits: Vec<Edit>) -> Result<(Vec<Edit>, World), SceneError> {
    let mut trial = world.clone();
    edits.iter().try_for_each(|edit| trial.apply(edit.clone()).map(drop))?;
    Ok((edits, trial))
}

/// A body is pinned or else driven, and the later word counts.
fn exclusive(mut changes: Keys) -> Keys {
    let is_set = |key| changes.get(key).is_some_and(|value| !matches!(value, Value::Null | Value::Bool(false)));
    if is_set("pinned") {
        changes.extend([("driven".into(), Value::Null), ("shake".into(), Value::Null)]);
    } else if is_set("driven") || is_set("shake") {
        changes.insert("pinned".into(), Value::Null);
    }
    changes
}

struct Typing<'a> {
    id: PartId,
    world: &'a World,
    /// Those that are yet to be dealt with.
    changes: Keys,
    pace: Pace,
}

impl Typing<'_> {
    fn number(&mut self, key: &str, check: Check) -> Result<Option<f64>, SceneError> {
        let number = self.changes.remove(key).map(|value| value.as_f64().unwrap_or(f64::NAN));
        check.optional(key, number).map(|()| number)
    }

    /// Turns the switch of this name into a value for `key`, or none.
    fn switch(&mut self, name: &str, key: &str, value: Value) {
        if let Some(on) = self.changes.remove(name) {
            self.changes.insert(key.into(), if on == true { value } else { Value::Null });
        }
    }

    fn wall(mut self, mut wall: Wall) -> Result<Wall, SceneError> {
        let (length, angle) = (self.number("length", Check::POSITIVE)?, self.number("angle", Check::ANY)?);
        if length.or(angle).is_some() {
            let run = wall.to - wall.from;
            wall.to = wall.from + heading(angle.unwrap_or(angle_of(run))) * length.unwrap_or(run.length());
        }
        crate::model::json::patched(&wall, Value::Object(self.changes))
    }

    /// One that stops being everywhere fills what the scene's view shows.
    fn region(mut self) -> Keys {
        if let Some(everywhere) = self.changes.remove("everywhere") {
            let home = Some(Framing::new(self.world, DVec2::ONE).home).filter(|_| everywhere != true);
            let (min, max) = home.map(|home| (home.min.to_array(), home.max.to_array())).unzip();
            self.changes.extend([("min".into(), json!(min)), ("max".into(), json!(max))]);
        }
        self.changes
    }

    fn body(mut self, body: Body) -> Result<Vec<Edit>, SceneError> {
        let Pace { pixel, second } = self.pace;
        self.switch("shaken", "shake", json!(Shake::new(DVec2::Y * SHAKE[0] * pixel, second / SHAKE[1])));
        let (width, height) = (self.number("width", Check::POSITIVE)?, self.number("height", Check::POSITIVE)?);
        let (radius, size) =
            (self.number("radius", Check::POSITIVE)?, frame::own_extent(&body).map_or(DVec2::ONE, |own| own.size()));
        let first = &body.shapes[0];
        let mut stretch = DVec2::splat(match (radius.zip(first.circle.or(first.arc)), width, height) {
            (Some((new, old)), ..) => new / old,
            (_, Some(width), _) => width / size.x,
            (_, _, height) => height.map_or(1.0, |height| height / size.y),
        });
        // Rounded corners keep their radius.
        let (wanted, rims) = (dvec2(width.unwrap_or(size.x), height.unwrap_or(size.y)), 2.0 * first.round);
        if can_stretch(&body) && size.min(wanted).min_element() > rims * (1.0 + 1e-9) {
            stretch = (wanted - rims) / (size - rims);
        }
        if !stretch.is_finite() {
            return Err(SceneError::new("", "cannot change, since the shape has no thickness"));
        }
        let old = Part::Body(body);
        let new = old.patched(&exclusive(self.changes.clone()))?;
        let mut edits = self.posed(&old, new, stretch);
        // What was typed is not to be a rounding error off.
        for edit in &mut edits {
            if let (Edit::SetBody(id, body), true) = (edit, stretch != DVec2::ONE)
                && let ([shape], true) = (&mut body.shapes[..], *id == self.id.id)
            {
                (shape.circle, shape.arc) =
                    (shape.circle.map(|old| radius.unwrap_or(old)), shape.arc.map(|old| radius.unwrap_or(old)));
                shape.rectangle =
                    shape.rectangle.map(|old| if rims == 0.0 && shape.angle == 0.0 { wanted } else { old });
            }
        }
        Ok(edits)
    }

    /// The edits that make a thing `new`, stretched, and bring along its joints and what rides on it. A turn is about
    /// its hinge, if it has just one.
    fn posed(&self, old: &Part, mut new: Part, stretch: DVec2) -> Vec<Edit> {
        let (selection, ((from, was), (to, angle))) = ([self.id], old.pose().zip(new.pose()).unwrap_or_default());
        let motion = match Frame::of(self.world, &selection).filter(|_| stretch != DVec2::ONE) {
            Some(frame) => Motion::stretching(frame.centre, stretch, frame.angle),
            None if from == to && was == angle => return vec![new.replacement(self.id.id)],
            None => {
                let hinge = frame::hinge(self.world, &selection).filter(|_| from == to);
                Motion { shift: to - from, ..Motion::turning(hinge.unwrap_or(from), angle - was) }
            }
        };
        match &mut new {
            new if !motion.is_rigid() => *new = motion.part(new.clone()),
            Part::Body(Body { position, .. }) | Part::Ball(crate::model::Ball { position, .. }) if from == to => {
                *position = motion.point(from);
            }
            _ => {}
        }
        let others = rearranged(self.world, &selection, motion).into_iter().filter(|(id, _)| *id != self.id);
        [(self.id, new)].into_iter().chain(others).map(|(id, part)| part.replacement(id.id)).collect()
    }

    fn joint(mut self, joint: Joint) -> Result<Joint, SceneError> {
        let limits = match joint.kind {
            JointKind::Hinge => [-FRAC_PI_4, FRAC_PI_4],
            JointKind::Slider => [-2.0, 2.0].map(|share| share * things::reach(self.world, joint.a).unwrap_or(1.0)),
            _ => [0.5, 2.0].map(|share| share * joint.length.unwrap_or(1.0)),
        };
        self.switch("limited", "limits", json!(limits));
        self.switch("powered", "motor", json!(motor::suited(self.world, &joint, self.pace)));
        if let Some(direction) = self.number("direction", Check::ANY)? {
            self.changes.insert("axis".into(), json!(heading(direction).to_array()));
        }
        if self.changes.contains_key("from") || self.changes.contains_key("to") {
            self.changes.entry("length").or_insert(Value::Null);
        }
        crate::model::json::patched(&joint, Value::Object(self.changes))
    }
}
