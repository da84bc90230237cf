//! Draws a polygon a corner at a time. A press on its first corner, or on its last again, closes it.

use std::{cell::RefCell, rc::Rc};

use glam::DVec2;

use super::{
    BAR,
    maker::{self, Maker},
    stroke,
};
use crate::{
    editor::{
        figure,
        picking::slack,
        pointer::Pointer,
        snapping::{Guides, Snap},
        state::Editor,
        tools::gesture::{Gesture, Tool},
    },
    model::{SceneError, limits},
    render::{
        marks::{Theme, faded},
        picture::Picture,
    },
};

/// In pixels.
const CORNER_RADIUS: f64 = 4.0;

/// A clone shares the corners, which lets a gesture add to them.
#[derive(Clone)]
pub(crate) struct PolygonTool {
    corners: Rc<RefCell<Vec<DVec2>>>,
    pinned: bool,
}

impl PolygonTool {
    pub fn new(pinned: bool) -> Self {
        Self { corners: Rc::default(), pinned }
    }

    /// Whether the pointer is on the first corner, and on the last.
    fn is_on_ends(&self, editor: &Editor, pointer: Pointer) -> [bool; 2] {
        let corners = self.corners.borrow();
        let is_near =
            |&corner: &DVec2| editor.camera().project(corner).distance(pointer.pixel) <= slack(pointer) + CORNER_RADIUS;
        [corners.first(), corners.last()].map(|corner| corner.is_some_and(is_near))
    }

    fn next_corner(&self, editor: &Editor, pointer: Pointer) -> (DVec2, Snap) {
        let mut guides = Guides::of(editor, |_| false);
        self.corners.borrow().iter().for_each(|&corner| guides.add(corner));
        guides.place(editor, editor.camera().unproject(pointer.pixel))
    }

    fn add_corner(&self, editor: &mut Editor, pointer: Pointer) {
        let (is_on_end, count) = (self.is_on_ends(editor, pointer).contains(&true), self.corners.borrow().len());
        if !is_on_end {
            let (corner, _) = self.next_corner(editor, pointer);
            self.corners.borrow_mut().push(corner);
        }
        if is_on_end && count >= 3 || count + 1 == limits::CORNERS / 2 {
            self.close(editor);
        }
    }

    /// A polygon that is refused stays on the stage, to be gone on with.
    fn close(&self, editor: &mut Editor) {
        let shapes = stroke::solid(self.corners.borrow().clone(), BAR / 4.0 / editor.camera().scale);
        let maker = Maker::new(editor, self.pinned);
        let body = maker.body(editor, shapes, DVec2::ZERO, 0.0).inspect(|_| self.corners.borrow_mut().clear());
        let refusal =
            |_| SceneError::new("", "These corners enclose no shape yet. Add another, or undo to start again.");
        maker::add(editor, body.map_err(refusal));
    }
}

impl Tool for PolygonTool {
    fn press(&mut self, _editor: &mut Editor, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        Some(Box::new(Cornering { tool: self.clone(), start: pointer, pointer }))
    }

    fn is_drafting(&self) -> bool {
        !self.corners.borrow().is_empty()
    }

    fn abandon(&mut self) {
        self.corners.borrow_mut().clear();
    }

    fn follows_pointer(&self) -> bool {
        self.is_drafting()
    }

    fn draw(&self, editor: &Editor, hover: Option<Pointer>, theme: &Theme, picture: &mut Picture) {
        let (camera, corners) = (editor.camera(), self.corners.borrow());
        let (mut pen, Some(&first), Some(&last)) = (picture.pen_over(&camera), corners.first(), corners.last()) else {
            return;
        };
        figure::draw(&corners, 2.0, theme.accent, &mut pen);
        corners.iter().for_each(|&corner| pen.dot(corner, CORNER_RADIUS, theme.accent));
        if corners.len() >= 3 {
            pen.ring(first, 2.5 * CORNER_RADIUS, 1.5, theme.accent);
        }
        match hover {
            Some(pointer) if !self.is_on_ends(editor, pointer).contains(&true) => {
                let (next, snap) = self.next_corner(editor, pointer);
                snap.draw(theme.accent, &mut pen);
                pen.line(last, next, 2.0, theme.accent);
                pen.line(next, first, 1.0, faded(theme.accent, 0.5));
            }
            _ => pen.line(last, first, 1.0, faded(theme.accent, 0.5)),
        }
    }
}

/// It acts on the release, since a press may yet turn into a pinch. A first drag gives two corners.
struct Cornering {
    tool: PolygonTool,
    start: Pointer,
    pointer: Pointer,
}

impl Gesture for Cornering {
    fn drag(&mut self, _editor: &mut Editor, pointer: Pointer) {
        self.pointer = pointer;
    }

    fn release(self: Box<Self>, editor: &mut Editor, pointer: Pointer) {
        if !self.tool.is_drafting() {
            self.tool.add_corner(editor, self.start);
        }
        self.tool.add_corner(editor, pointer);
    }

    fn draw(&self, editor: &Editor, theme: &Theme, picture: &mut Picture) {
        let camera = editor.camera();
        let from = self.tool.corners.borrow().last().copied().unwrap_or(camera.unproject(self.start.pixel));
        picture.pen_over(&camera).line(from, self.tool.next_corner(editor, self.pointer).0, 2.0, theme.accent);
    }
}
