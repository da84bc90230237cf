//! Which edits build, and so belong to the work, and which only play, and belong to the run.
//!
//! All that stays put or holds together is built: settings, walls, emitters, pegs, pinned and driven bodies, links,
//! joints and the things that they hold. A loose thing is built only when it is *placed*: drawn, or put somewhere while
//! time stands still.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::{amendment::Amendment, work::Work};
use crate::{
    model::{Ball, Body, Thing},
    part::{Kind, Part, PartId, Target, is_fixed, is_linked, links},
    world::{Edit, World},
};

/// The keys of a thing that a run changes by itself.
const MOTION: [&str; 6] = ["position", "velocity", "spin", "angle", "lifetime", "home"];

/// An edit that `run` has just taken.
pub(crate) struct Made<'a> {
    pub edit: &'a Edit,
    pub run: &'a World,
    /// The id of what it added.
    pub added: Option<u32>,
    /// What it replaced.
    pub replaced: Option<Part>,
    /// Whether a loose thing counts as placed.
    pub placing: bool,
}

impl Made<'_> {
    /// What it does to `work`. None if it belongs to the run.
    pub fn amendments(&self, work: &Work) -> Option<Vec<Amendment>> {
        let as_it_is = || vec![Amendment::Apply(self.edit.clone())];
        match Target::of(self.edit) {
            Target::New(kind) => self.addition(kind.with(self.added?), work),
            Target::Changed(id) => self.change(id, work),
            Target::Removed(id) => id.read(&work.start()).map(|_| as_it_is()),
            Target::Everything => Some(as_it_is()),
            Target::Released(thing) => is_fixed(self.run, thing).then(|| posed([thing], self.run, &work.start())),
            Target::Nothing => None,
        }
    }

    fn addition(&self, id: PartId, work: &Work) -> Option<Vec<Amendment>> {
        match id.read(self.run)? {
            part if id.thing().is_some() && !part.is_fixed() && !self.placing => None,
            part if part.held().is_empty() => Some(vec![Amendment::Put(id, part)]),
            part => Some(built(id, part, self.run, &work.start())),
        }
    }

    fn change(&self, id: PartId, work: &Work) -> Option<Vec<Amendment>> {
        let (old, new) = (self.replaced.as_ref()?, id.read(self.run)?);
        // Such a joint fits its things only as they stand now.
        let is_refixed = matches!((old, &new), (Part::Joint(old), Part::Joint(new)) if old.fixing != new.fixing || old.over != new.over);
        if is_refixed || old.held() != new.held() {
            return Some(built(id, new, self.run, &work.start()));
        }
        let mut patch = old.patch_to(&new);
        if let Some(thing) = id.thing() {
            let is_fixed = old.is_fixed() || new.is_fixed();
            let is_held = is_fixed || is_linked(self.run, thing);
            if !self.placing && !is_fixed {
                patch.retain(|key, _| !MOTION.contains(&key.as_str()));
                return (is_held && !patch.is_empty()).then(|| vec![Amendment::Patch(id, patch)]);
            }
            let (start, is_moved) = (work.start(), (old.pose(), old.is_fixed()) != (new.pose(), new.is_fixed()));
            if is_held && is_moved || id.read(&start).is_none() {
                let mut amendments = posed([thing], self.run, &start);
                amendments.push(Amendment::Put(id, as_placed(new)));
                return Some(amendments);
            }
            // A body that was put on a slope must not start there at the angle that it once had.
            if let (Part::Body(body), true) = (&new, is_moved) {
                patch.extend([
                    ("position".into(), json!(body.position.to_array())),
                    ("angle".into(), json!(body.angle)),
                ]);
            }
        }
        Some(if patch.is_empty() { Vec::new() } else { vec![Amendment::Patch(id, patch)] })
    }
}

/// Puts a part of `run` into `start`, after the things that it holds.
pub(crate) fn built(id: PartId, part: Part, run: &World, start: &World) -> Vec<Amendment> {
    let mut amendments = posed(part.held(), run, start);
    amendments.push(Amendment::Put(id, part));
    amendments
}

/// Has these things start as they stand in `run`. One that then starts somewhere new takes along the things that it is
/// linked to, or a rod would start stretched.
pub(crate) fn posed(things: impl IntoIterator<Item = Thing>, run: &World, start: &World) -> Vec<Amendment> {
    let pose = |world: &World, thing| world.frame_of(Some(thing)).ok().map(|frame| (frame.origin, frame.angle));
    let has_shifted = |thing: Thing| pose(run, thing) != pose(start, thing);
    let mut waiting: Vec<Thing> = things.into_iter().filter(|&thing| has_shifted(thing)).collect();
    if waiting.is_empty() {
        return Vec::new();
    }
    let mut neighbours: BTreeMap<Thing, Vec<Thing>> = BTreeMap::new();
    for held in links(run).map(|(_, link)| link.held()) {
        held.iter().for_each(|&thing| neighbours.entry(thing).or_default().extend(&held));
    }
    let mut shifted = BTreeSet::new();
    while let Some(thing) = waiting.pop() {
        if has_shifted(thing) && shifted.insert(thing) {
            waiting.extend(neighbours.get(&thing).into_iter().flatten());
        }
    }
    let put = |id: PartId| Some(Amendment::Put(id, as_placed(id.read(run)?)));
    // A winch must start at the length that it has wound to.
    let wound = run.joints.list.iter().filter(|joined| {
        let is_shifted = shifted.contains(&joined.joint.a) || joined.joint.b.is_some_and(|b| shifted.contains(&b));
        is_shifted && start.joint(joined.id()).is_some_and(|old| old.length != joined.joint.length)
    });
    let wound = wound.map(|joined| Kind::Joint.with(joined.id()));
    shifted.iter().map(|&thing| thing.into()).chain(wound).filter_map(put).collect()
}

/// A thing respawns where it now starts, and is no emitter's any more.
pub(crate) fn as_placed(part: Part) -> Part {
    match part {
        Part::Ball(ball) => Part::Ball(Ball { home: None, emitter: None, ..ball }),
        Part::Body(body) => Part::Body(Body { home: None, emitter: None, ..body }),
        part => part,
    }
}
