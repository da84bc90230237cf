//! The parts that are selected, and all that can be done to them at once. Each command builds, even in play.

pub(crate) mod arrangement;
mod clipping;
pub(crate) mod frame;
pub(crate) mod motion;

use std::collections::BTreeSet;

use glam::{DVec2, dvec2};

use self::{arrangement::rearranged, clipping::Clipping, motion::Motion};
use super::{session::Author, state::Editor, things, typing};
use crate::{
    model::{SceneError, Wall, json},
    part::{Keys, Kind, Part, PartId, links},
    render::camera::Rect,
    world::World,
};

/// Each is an edit of its own whenever the selection moves.
pub(crate) const MOST_SELECTED: usize = 2000;
/// Between a duplicate and its original, in pixels.
const GAP: f64 = 16.0;

impl Editor {
    /// Without the parts that are not in the world at this moment.
    pub fn selected(&self) -> Vec<PartId> {
        let world = self.session.world();
        self.selection.iter().copied().filter(|id| id.read(&world).is_some()).collect()
    }

    pub fn select(&mut self, parts: impl IntoIterator<Item = PartId>) {
        let parts: BTreeSet<PartId> = parts.into_iter().collect();
        if parts.len() > MOST_SELECTED {
            let problem = format!("At most {MOST_SELECTED} parts can be selected at once.");
            self.refusal = Some(SceneError::new("", problem));
        } else {
            self.selection = parts.into_iter().collect();
        }
    }

    /// Every part that shows, or those whose middles lie `within` a box.
    pub fn selectable(&self, within: Option<Rect>) -> Vec<PartId> {
        let world = self.session.world();
        let is_within = |id| within.is_none_or(|area| frame::middle(&world, id).is_some_and(|at| area.contains(at)));
        let shows = |part: &Part| !matches!(part, Part::World(_) | Part::Wall(Wall { hidden: true, .. }));
        let parts = Kind::ALL.into_iter().flat_map(|kind| kind.parts(&world));
        parts.filter(|(id, part)| shows(part) && is_within(*id)).map(|(id, _)| id).collect()
    }

    /// Moves, turns or resizes the selection as it stood in `before`. With `sweeping`, walls push what they meet.
    pub fn rearrange(&mut self, before: &World, motion: Motion, sweeping: bool) {
        for (id, part) in rearranged(before, &self.selection, motion) {
            if id.read(&self.session.world()).is_some_and(|now| now != part) {
                let edit = part.replacement(id.id);
                if sweeping {
                    self.sweep(edit);
                } else {
                    self.place(edit);
                }
            }
        }
    }

    /// As one step for undo. `motion` is given the point that the selection turns about.
    pub fn move_selection(&mut self, motion: impl FnOnce(DVec2) -> Motion) {
        if self.selection.is_empty() {
            return;
        }
        // Parts of the past must not take back what has been built since.
        self.session.branch();
        let world = self.session.world().clone();
        if let Some(pivot) = frame::pivot(&world, &self.selected()) {
            self.act(|editor| editor.rearrange(&world, motion(pivot), false));
        }
    }

    pub fn remove_selection(&mut self) {
        self.act(|editor| {
            for id in std::mem::take(&mut editor.selection) {
                // A link goes with either of its things.
                let removal = id.read(&editor.session.world()).and(id.removal());
                if let Some(removal) = removal {
                    editor.place(removal);
                }
            }
        });
    }

    /// Changes some keys of each selected part that has them all. Either all take the change or none does.
    pub fn retype_selection(&mut self, changes: &Keys) -> Result<(), SceneError> {
        let (selected, world) =
            (self.selected(), self.session.continued().unwrap_or_else(|| self.session.world().clone()));
        let edits = match selected[..] {
            [id] => crate::editor::derived::typed(id, &world, changes, self.pace())?,
            _ => typing::typed_for_all(&selected, &world, changes)?,
        };
        self.session.branch();
        self.act(|editor| edits.into_iter().try_for_each(|edit| editor.try_edit(Author::User, true, edit).map(drop)))
    }

    /// The text of the selection, unless it holds nothing that can stand alone.
    pub fn copy(&self) -> Option<String> {
        self.clipping().map(|(clipping, _)| json::write(&clipping))
    }

    /// Adds what `copy` gave, with its middle at `place`, and selects it.
    pub fn paste(&mut self, text: &str, place: DVec2) -> Result<(), SceneError> {
        let clipping = Clipping::read(text)?;
        self.add_copy(&clipping, place - clipping.center)
    }

    /// Puts a copy beside the selection, where there is room on the screen, and selects that.
    pub fn duplicate(&mut self) {
        let Some((clipping, extent)) = self.clipping() else { return };
        let camera = self.camera();
        let stride = extent.size() + GAP / camera.scale;
        let shifts = [dvec2(stride.x, 0.0), dvec2(0.0, stride.y), dvec2(-stride.x, 0.0), dvec2(0.0, -stride.y)];
        let shift = shifts.into_iter().find(|&shift| camera.seen().contains(extent.center() + shift * 1.5));
        self.refusal = self.add_copy(&clipping, shift.unwrap_or(DVec2::splat(GAP / camera.scale))).err();
    }

    fn clipping(&self) -> Option<(Clipping, Rect)> {
        let (selected, world) = (self.selected(), self.session.world());
        let extent = frame::extent(&world, &selected)?;
        Some((Clipping::of(&world, &selected, extent.center()), extent)).filter(|(clipping, _)| !clipping.is_empty())
    }

    /// A copy that is refused changes nothing.
    fn add_copy(&mut self, clipping: &Clipping, shift: DVec2) -> Result<(), SceneError> {
        let mut trial = self.session.world().clone();
        clipping.paste(shift, |edit| trial.apply(edit))?;
        let added = self.act(|editor| clipping.paste(shift, |edit| editor.try_edit(Author::User, true, edit)))?;
        // A lone thing keeps its handles, and its joints go with it anyway.
        let has_line = |id: &PartId| id.read(&self.session.world()).is_some_and(|part| shows_alone(&part));
        self.select(added.iter().copied().filter(has_line).collect::<Vec<_>>());
        Ok(())
    }
}

/// Whether it would stay behind if only the things that it holds were moved.
fn shows_alone(part: &Part) -> bool {
    !matches!(part, Part::Joint(joint) if !joint.kind.has_ends())
}

/// All that is joined to a part: the machine that it is in, or the chain of walls.
pub(crate) fn whole(world: &World, id: PartId) -> Vec<PartId> {
    let thing = match id.read(world) {
        Some(Part::Wall(wall)) => return chain(world, wall),
        part => id.thing().or_else(|| part?.held().first().copied()),
    };
    let Some(things) = thing.map(|thing| things::assembly(world, thing, |_| true)) else { return vec![id] };
    let within =
        links(world).filter(|(_, link)| shows_alone(link) && link.held().iter().all(|end| things.contains(end)));
    things.iter().map(|&thing| thing.into()).chain(within.map(|(id, _)| id)).collect()
}

/// The walls that share an end with `first`, those that share one with them, and so on.
fn chain(world: &World, first: Wall) -> Vec<PartId> {
    let (mut rest, mut ends, mut found) = (world.walls.clone(), vec![first.from], Vec::new());
    while let Some(end) = ends.pop().filter(|_| found.len() <= MOST_SELECTED) {
        for wall in rest.extract_if(.., |wall| wall.from == end || wall.to == end) {
            ends.push(if wall.from == end { wall.to } else { wall.from });
            found.extend(wall.id.map(|id| Kind::Wall.with(id)));
        }
    }
    found
}
