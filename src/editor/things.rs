//! What the tools ask about a ball or a body, whichever it is.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

use crate::{
    model::{Joint, JointKind, Thing},
    part::{Part, is_fixed, links},
    world::World,
};

/// A hinge within this share of a disc's radius of its centre is its axle.
const OFF_CENTRE: f64 = 0.05;

/// The radius of the circle round its centre that holds it.
pub(crate) fn reach(world: &World, thing: Thing) -> Option<f64> {
    match thing {
        Thing::Ball(id) => world.balls.slot(id).map(|slot| world.balls.radius[slot]),
        Thing::Body(id) => world.bodies.centres.slot(id).map(|slot| world.bodies.centres.radius[slot]),
    }
}

/// The centre and the radius of a ball, or of a body that is one disc.
pub(crate) fn disc(world: &World, thing: Thing) -> Option<(DVec2, f64)> {
    let radius = match thing {
        Thing::Ball(_) => reach(world, thing)?,
        Thing::Body(id) => match &world.bodies.rigid[world.bodies.centres.slot(id)?].form.shapes[..] {
            [shape] => shape.circle? + shape.round,
            _ => return None,
        },
    };
    Some((world.center_of(thing)?, radius))
}

/// The discs that a rope can run over: those that are fixed, and those that turn on an axle that is.
pub(crate) fn pegs(world: &World) -> BTreeSet<Thing> {
    let (balls, centres) = (&world.balls, &world.bodies.centres);
    let pinned = (0..balls.len()).filter(|&slot| balls.is_pinned(slot)).map(|slot| Thing::Ball(balls.id[slot]));
    let fixed = (0..centres.len()).filter(|&slot| centres.is_pinned(slot)).map(|slot| Thing::Body(centres.id[slot]));
    let on_axles = world.joints.list.iter().filter_map(|joined| {
        let (Joint { kind, a, b, .. }, [at, _]) = (&*joined.joint, world.joint_ends(joined.id())?);
        let is_axle = *kind == JointKind::Hinge
            && disc(world, *a).is_some_and(|(hub, radius)| hub.distance(at) < OFF_CENTRE * radius);
        (is_axle && b.is_none_or(|b| is_fixed(world, b))).then_some(*a)
    });
    pinned.chain(fixed).chain(on_axles).filter(|&thing| disc(world, thing).is_some()).collect()
}

/// `thing`, and all that the links which pass `follows` join to it. The way leads through nothing that is fixed.
pub(crate) fn assembly(world: &World, thing: Thing, follows: impl Fn(&Part) -> bool) -> BTreeSet<Thing> {
    let mut neighbours: BTreeMap<Thing, Vec<Thing>> = BTreeMap::new();
    for held in links(world).filter(|(_, link)| follows(link)).map(|(_, link)| link.held()) {
        held.iter().for_each(|&end| neighbours.entry(end).or_default().extend(&held));
    }
    let (mut found, mut waiting) = (BTreeSet::new(), vec![thing]);
    while let Some(next) = waiting.pop() {
        if found.insert(next) && (next == thing || !is_fixed(world, next)) {
            waiting.extend(neighbours.get(&next).into_iter().flatten());
        }
    }
    found
}
