//! Dragging the selection, or one of its handles.
//!
//! Walls that are dragged in play push and throw. For anything else, time stands still until the release.

use glam::DVec2;

use super::handles::{self, Handle};
use crate::{
    editor::{
        figure,
        pointer::Pointer,
        selection::{self, arrangement::rearranged, frame, motion::Motion},
        snapping::{Guides, Snap, landmarks},
        state::Editor,
        tools::gesture::Gesture,
    },
    geometry::heading,
    model::{Joint, Wall},
    part::{Kind, Part, PartId},
    render::{marks::Theme, picture::Picture},
    world::{Edit, World},
};

/// More parts than this are shown in outline while they are dragged, and move at the release.
const MOST_LIVE: usize = 100;

/// What was pressed, which says what a click there does. A drag on anything but a handle moves the whole.
#[derive(Clone, Copy)]
pub(super) enum Pressed {
    Handle(Handle),
    /// A part that this press has selected.
    New,
    /// One that was selected already.
    Again(PartId),
    /// The space between the selected parts.
    Gap,
}

pub(super) struct Dragging {
    pressed: Pressed,
    start: DVec2,
    drag: Option<Drag>,
}

struct Drag {
    before: World,
    guides: Guides,
    snap: Snap,
    motion: Motion,
    is_live: bool,
    /// Whether it has stopped time.
    has_paused: bool,
}

impl Dragging {
    pub fn begin(pointer: Pointer, pressed: Pressed) -> Box<dyn Gesture> {
        Box::new(Self { pressed, start: pointer.pixel, drag: None })
    }
}

impl Drag {
    fn begin(editor: &mut Editor) -> Self {
        // Parts of the past must not take back what has been built since.
        editor.session.branch();
        editor.selection = editor.selected();
        let has_paused = editor.playing && editor.selection.iter().any(|id| id.kind != Kind::Wall);
        if has_paused {
            editor.playing = false;
            editor.clock.stop();
        }
        let before = editor.session.world().clone();
        let moving = rearranged(&before, &editor.selection, Motion::NONE);
        let guides = Guides::of(editor, |id| moving.iter().any(|(other, _)| *other == id));
        Self {
            before,
            guides,
            snap: Snap::default(),
            motion: Motion::NONE,
            is_live: moving.len() <= MOST_LIVE,
            has_paused,
        }
    }

    fn follow(&mut self, editor: &mut Editor, pressed: Pressed, [from, to]: [DVec2; 2]) -> Option<()> {
        let (before, drag) = (&self.before, to - from);
        (self.motion, self.snap) = match pressed {
            Pressed::Handle(Handle::End(end)) => return self.move_end(editor, end, drag),
            Pressed::Handle(Handle::Turn) => (handles::turning(editor, before, [from, to])?, Snap::default()),
            Pressed::Handle(Handle::Resize(way)) => handles::resizing(editor, before, way, drag, &self.guides)?,
            _ => {
                let points = landmarks(frame::extent(before, &editor.selection)?).map(|point| point + drag);
                let snap = self.guides.snap(editor, &points);
                (Motion::shifting(drag + snap.shift), snap)
            }
        };
        self.is_live.then(|| editor.rearrange(before, self.motion, true))
    }

    fn move_end(&mut self, editor: &mut Editor, end: usize, drag: DVec2) -> Option<()> {
        let id = *editor.selection.first()?;
        let edit = match id.read(&self.before)? {
            Part::Wall(wall) => {
                let mut ends = [wall.from, wall.to];
                let (point, other) = (ends[end] + drag, ends[1 - end]);
                (ends[end], self.snap) = self.guides.place(editor, point);
                let angle = figure::angle_of(point - other);
                if !(self.snap.holds(0) && self.snap.holds(1)) && editor.snapped_angle(angle) != angle {
                    let along = heading(editor.snapped_angle(angle));
                    // Or a level wall would rise by a rounding error.
                    let along = DVec2::select(along.abs().cmplt(DVec2::splat(1e-9)), DVec2::ZERO, along);
                    ends[end] = other + along * along.dot(ends[end] - other);
                }
                (ends[0] != ends[1]).then_some(Edit::SetWall(id.id, Wall { from: ends[0], to: ends[1], ..wall }))?
            }
            Part::Joint(joint) => {
                let point;
                (point, self.snap) = self.guides.place(editor, self.before.joint_ends(id.id)?[end] + drag);
                let pointer = Pointer { id: 0, pixel: editor.camera().project(point), time: 0.0, coarse: false };
                let thing = [Some(joint.a), joint.b][end];
                // An end stays on its thing.
                thing.is_none_or(|thing| editor.things_under(pointer).contains(&thing)).then_some(())?;
                let [from, to] = [0, 1].map(|each| (each == end).then_some(point));
                Edit::SetJoint(id.id, Joint { from, to, length: None, ..joint })
            }
            _ => return None,
        };
        editor.sweep(edit);
        Some(())
    }
}

impl Gesture for Dragging {
    fn drag(&mut self, editor: &mut Editor, pointer: Pointer) {
        if self.drag.is_some() || pointer.has_left(self.start) {
            let ends = [self.start, pointer.pixel].map(|pixel| editor.camera().unproject(pixel));
            self.drag.get_or_insert_with(|| Drag::begin(editor)).follow(editor, self.pressed, ends);
        }
    }

    fn release(self: Box<Self>, editor: &mut Editor, _pointer: Pointer) {
        match (&self.drag, self.pressed) {
            (Some(drag), _) if !drag.is_live => editor.rearrange(&drag.before, drag.motion, false),
            (None, Pressed::Again(id)) if editor.is_adding() => editor.selection.retain(|&other| other != id),
            // A second click selects all that is joined to the part, and a third the part alone again.
            (None, Pressed::Again(id)) if editor.selected() == [id] => {
                let whole = selection::whole(&editor.session.world(), id);
                editor.select(whole);
            }
            (None, Pressed::Again(id)) => editor.select([id]),
            (None, Pressed::Gap) => editor.select([]),
            _ => {}
        }
        self.cancel(editor);
    }

    fn cancel(self: Box<Self>, editor: &mut Editor) {
        editor.playing |= self.drag.is_some_and(|drag| drag.has_paused);
    }

    fn draw(&self, editor: &Editor, theme: &Theme, picture: &mut Picture) {
        let (Some(drag), camera) = (&self.drag, editor.camera()) else { return };
        let mut pen = picture.pen_over(&camera);
        drag.snap.draw(theme.accent, &mut pen);
        for line in editor.selection.iter().filter(|_| !drag.is_live).flat_map(|&id| figure::of(id, &drag.before)) {
            let moved: Vec<DVec2> = line.into_iter().map(|point| drag.motion.point(point)).collect();
            figure::draw(&moved, 1.0, theme.accent, &mut pen);
        }
    }
}
