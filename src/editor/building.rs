//! Which edits build, and so belong to the work, and which only play, and belong to the run.
//!
//! All that stays put or holds together is built: settings, walls, emitters, pegs, links and the balls that they hold.
//! A loose ball is built only when it is *placed*, while time stands still.

use std::collections::BTreeSet;

use super::{amendment::Amendment, work::Work};
use crate::{
    model::Ball,
    part::{Kind, Part, PartId, Target, is_linked, links},
    world::{Edit, World},
};

/// The keys of a ball that a run changes by itself.
const MOTION: [&str; 6] = ["position", "velocity", "spin", "angle", "lifetime", "home"];

/// An edit that `run` has just taken.
pub(crate) struct Made<'a> {
    pub edit: &'a Edit,
    pub run: &'a World,
    /// The id of what it added.
    pub added: Option<u32>,
    /// What it replaced.
    pub replaced: Option<Part>,
    /// Whether a loose ball counts as placed.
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
            Target::Released(id) => self.run.ball(id)?.pinned.then(|| posed([id], self.run, &work.start())),
            Target::Nothing => None,
        }
    }

    fn addition(&self, id: PartId, work: &Work) -> Option<Vec<Amendment>> {
        match id.read(self.run)? {
            Part::Ball(ball) if !ball.pinned && !self.placing => None,
            part if part.held_balls().is_some() => Some(built(id, part, self.run, &work.start())),
            part => Some(vec![Amendment::Put(id, part)]),
        }
    }

    fn change(&self, id: PartId, work: &Work) -> Option<Vec<Amendment>> {
        let (old, new) = (self.replaced.as_ref()?, id.read(self.run)?);
        if old.held_balls() != new.held_balls() {
            return Some(built(id, new, self.run, &work.start()));
        }
        if let (Part::Ball(before), Part::Ball(after)) = (old, &new) {
            let is_placed = self.placing || before.pinned || after.pinned;
            let is_held = before.pinned || after.pinned || is_linked(self.run, id.id);
            if !is_placed {
                let mut patch = is_held.then(|| old.patch_to(&new))?;
                patch.retain(|key, _| !MOTION.contains(&key.as_str()));
                return (!patch.is_empty()).then(|| vec![Amendment::Patch(id, patch)]);
            }
            let (start, is_moved) = (work.start(), (before.position, before.pinned) != (after.position, after.pinned));
            if is_held && is_moved || start.ball(id.id).is_none() {
                let mut amendments = posed([id.id], self.run, &start);
                amendments.push(Amendment::Put(id, Part::Ball(as_placed(after.clone()))));
                return Some(amendments);
            }
        }
        let patch = old.patch_to(&new);
        Some(if patch.is_empty() { Vec::new() } else { vec![Amendment::Patch(id, patch)] })
    }
}

/// Puts a part of `run` into `start`, after the balls that it holds.
pub(crate) fn built(id: PartId, part: Part, run: &World, start: &World) -> Vec<Amendment> {
    let mut amendments = posed(part.held_balls().into_iter().flatten(), run, start);
    amendments.push(Amendment::Put(id, part));
    amendments
}

/// Has these balls start as they stand in `run`. One that then starts somewhere new takes along the balls that it is
/// linked to, or a rod would start stretched.
pub(crate) fn posed(balls: impl IntoIterator<Item = u32>, run: &World, start: &World) -> Vec<Amendment> {
    let has_shifted = |id: u32| run.ball(id).map(|ball| ball.position) != start.ball(id).map(|ball| ball.position);
    let mut waiting: Vec<u32> = balls.into_iter().filter(|&id| has_shifted(id)).collect();
    if waiting.is_empty() {
        return Vec::new();
    }
    let neighbours: BTreeSet<[u32; 2]> = links(run).flat_map(|[a, b]| [[a, b], [b, a]]).collect();
    let mut shifted = BTreeSet::new();
    while let Some(id) = waiting.pop() {
        if has_shifted(id) && shifted.insert(id) {
            waiting.extend(neighbours.range([id, 0]..=[id, u32::MAX]).map(|&[_, other]| other));
        }
    }
    let put = |id| Some(Amendment::Put(Kind::Ball.with(id), Part::Ball(as_placed(run.ball(id)?))));
    shifted.into_iter().filter_map(put).collect()
}

/// It respawns where it now starts, and is no emitter's any more.
fn as_placed(ball: Ball) -> Ball {
    Ball { home: None, emitter: None, ..ball }
}
