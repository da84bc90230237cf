//! Values that a scene has no key for, but that a teacher would type: a speed and its direction, the angle of a
//! pendulum, the temperature of a gas, and the slope of a ramp with all that rests on it. Angles are in radians.

use std::f64::consts::FRAC_PI_2;

use glam::DVec2;
use serde_json::{Value, json};

use super::{
    figure::{self, angle_of},
    motor::Pace,
    selection::{arrangement::rearranged, motion::Motion},
    things, typing,
};
use crate::{
    geometry::heading,
    lab::{gas, subject::Subject, ties::Line},
    model::{Ball, Body, Check, SceneError},
    part::{Keys, Part, PartId},
    world::{Edit, World},
};

/// So many balls have a temperature to type. Each is an edit of its own.
const GAS: std::ops::RangeInclusive<usize> = 11..=5000;
/// A thing rests on a side that is within this share of its size.
const TOUCH: f64 = 0.05;

pub(super) fn properties(id: PartId, part: &Part, world: &World) -> Keys {
    let derived = match part {
        Part::Ball(Ball { velocity, .. }) | Part::Body(Body { velocity, .. }) => {
            json!({"speed": velocity.length(), "direction": angle_of(*velocity + DVec2::ZERO)})
        }
        Part::World(_) if GAS.contains(&world.count()) => json!({"temperature": gas::temperature(world)}),
        _ => Line::of(id, world)
            .filter(|line| line.is_straight)
            .map_or(Value::Null, |line| json!({"swing": line.swing()})),
    };
    derived.as_object().cloned().unwrap_or_default()
}

/// As [`typing::typed`], which is left the keys that a scene has.
pub(crate) fn typed(id: PartId, world: &World, changes: &Keys, pace: Pace) -> Result<Vec<Edit>, SceneError> {
    let number = |key: &str, check: Check| {
        let number = changes.get(key).map(|value| value.as_f64().unwrap_or(f64::NAN));
        check.optional(key, number).map(|()| number)
    };
    let only = |key: &str, vector: DVec2| Keys::from_iter([(key.into(), json!(vector.to_array()))]);
    match id.read(world) {
        Some(Part::Ball(Ball { velocity, .. }) | Part::Body(Body { velocity, .. }))
            if changes.contains_key("speed") || changes.contains_key("direction") =>
        {
            let speed = number("speed", Check::NOT_NEGATIVE)?;
            if speed.is_none() && velocity == DVec2::ZERO {
                return Err(SceneError::new("direction", "needs a speed first"));
            }
            let way = number("direction", Check::ANY)?.map_or(velocity.normalize_or(DVec2::X), unit);
            typing::typed(id, world, &only("velocity", way * speed.unwrap_or(velocity.length())), pace)
        }
        Some(Part::World(_)) if changes.contains_key("temperature") => {
            heated(world, number("temperature", Check::POSITIVE)?.unwrap_or_default())
        }
        Some(old) if changes.contains_key("angle") && (matches!(old, Part::Wall(_)) || old.is_fixed()) => {
            let mut edits = typing::typed(id, world, changes, pace)?;
            let carried = tilt(id, &old, &edits).map(|motion| rearranged(world, &resting_on(id, world), motion));
            edits.extend(carried.into_iter().flatten().map(|(id, part)| part.replacement(id.id)));
            Ok(edits)
        }
        _ => match number("swing", Check::ANY)?.zip(Line::of(id, world)) {
            Some((swing, Line { bob, reach, .. })) => {
                let (from, _) = PartId::from(bob).read(world).and_then(|bob| bob.pose()).unwrap_or_default();
                let to = from - reach + unit(swing - FRAC_PI_2) * reach.length();
                typing::typed(bob.into(), world, &only("position", to), pace)
            }
            None => typing::typed(id, world, changes, pace),
        },
    }
}

/// A right angle gives exactly an axis.
fn unit(angle: f64) -> DVec2 {
    heading(angle).map(|part| if part.abs() < 4.0 * f64::EPSILON { 0.0 } else { part })
}

/// Scales the velocity of every loose ball.
fn heated(world: &World, temperature: f64) -> Result<Vec<Edit>, SceneError> {
    let scale = (temperature / gas::temperature(world)).sqrt();
    if !scale.is_finite() {
        return Err(SceneError::new("temperature", "cannot change while no ball moves"));
    }
    let edit = |ball: Ball| Some(Edit::SetBall(ball.id?, Ball { velocity: ball.velocity * scale, ..ball }));
    let edits: Vec<Edit> = world.balls().filter(|ball| !ball.pinned).filter_map(edit).collect();
    let mut trial = world.clone();
    edits.iter().try_for_each(|edit| trial.apply(edit.clone()).map(drop)).map(|()| edits)
}

/// How `edits` move a wall or a body.
fn tilt(id: PartId, old: &Part, edits: &[Edit]) -> Option<Motion> {
    let ((from, was), (to, angle)) = edits.iter().find_map(|edit| match (old, edit) {
        (Part::Wall(old), Edit::SetWall(_, new)) => {
            Some(((old.from, angle_of(old.to - old.from)), (new.from, angle_of(new.to - new.from))))
        }
        (_, Edit::SetBody(own, new)) if *own == id.id => Some((old.pose()?, (new.position, new.angle))),
        _ => None,
    })?;
    Some(Motion { shift: to - from, ..Motion::turning(from, angle - was) })
}

/// The loose things whose middles are over a side of `ramp` that they touch.
fn resting_on(ramp: PartId, world: &World) -> Vec<PartId> {
    let outline = figure::of(ramp, world);
    let rests = |subject: &Subject| {
        let reach = subject.id().thing().and_then(|thing| things::reach(world, thing)).unwrap_or_default();
        outline.iter().flat_map(|line| line.windows(2)).any(|side| {
            let (along, offset) = ((side[1] - side[0]).normalize_or_zero(), subject.position() - side[0]);
            let (above, is_over) =
                (along.perp_dot(offset), (0.0..side[0].distance(side[1])).contains(&along.dot(offset)));
            let gap = |point: DVec2| along.perp_dot(point - side[0]) * above.signum();
            let least = || figure::of(subject.id(), world).into_iter().flatten().map(gap).fold(f64::INFINITY, f64::min);
            is_over && above.abs() <= (1.0 + TOUCH) * reach && least().abs() <= TOUCH * reach
        })
    };
    Subject::free(world).filter(rests).map(Subject::id).collect()
}
