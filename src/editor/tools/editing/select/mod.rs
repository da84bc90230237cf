//! Selects parts by a click or with a box, and drags them and their handles.

mod dragging;
mod handles;

use glam::DVec2;

use self::{
    dragging::{Dragging, Pressed},
    handles::Handles,
};
use super::highlight::outline;
use crate::{
    editor::{
        figure,
        pointer::Pointer,
        state::Editor,
        tools::gesture::{Gesture, Tool},
    },
    part::PartId,
    render::{
        camera::Rect,
        marks::{Theme, faded},
        picture::Picture,
    },
};

pub(super) struct SelectTool;

impl Tool for SelectTool {
    fn press(&mut self, editor: &mut Editor, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        let (selected, is_adding) = (editor.selected(), editor.is_adding());
        let (handles, point) = (Handles::of(editor, &selected), editor.camera().unproject(pointer.pixel));
        if let Some(handle) = handles.under(editor, pointer) {
            return Some(Dragging::begin(pointer, Pressed::Handle(handle)));
        }
        Some(match editor.part_under(pointer) {
            Some(id) if selected.contains(&id) => Dragging::begin(pointer, Pressed::Again(id)),
            Some(id) => {
                editor.select(selected.into_iter().filter(|_| is_adding).chain([id]));
                Dragging::begin(pointer, Pressed::New)
            }
            None if !is_adding && handles.surround(point) => Dragging::begin(pointer, Pressed::Gap),
            None => {
                let kept = if is_adding { selected } else { Vec::new() };
                Box::new(Marquee { kept, start: point, end: point })
            }
        })
    }

    fn selects(&self) -> bool {
        true
    }

    fn follows_pointer(&self) -> bool {
        true
    }

    fn draw(&self, editor: &Editor, hover: Option<Pointer>, theme: &Theme, picture: &mut Picture) {
        let (camera, selected) = (editor.camera(), editor.selected());
        let (mut pen, handles) = (picture.pen_over(&camera), Handles::of(editor, &selected));
        let hovered = hover.filter(|&at| handles.under(editor, at).is_none()).and_then(|at| editor.part_under(at));
        hovered.into_iter().for_each(|id| outline(editor, id, 1.5, faded(theme.ink, 0.6), &mut pen));
        // A thing may have the colour of the accent, and a wall has that of the ink.
        let color = |id: PartId| if id.thing().is_some() { theme.ink } else { theme.accent };
        selected.iter().for_each(|&id| outline(editor, id, 2.0, color(id), &mut pen));
        handles.draw(theme, &mut pen);
    }
}

/// Selects the parts whose middles it encloses. A mere click selects the region that it is in.
struct Marquee {
    kept: Vec<PartId>,
    start: DVec2,
    end: DVec2,
}

impl Gesture for Marquee {
    fn drag(&mut self, editor: &mut Editor, pointer: Pointer) {
        self.end = editor.camera().unproject(pointer.pixel);
    }

    fn release(self: Box<Self>, editor: &mut Editor, pointer: Pointer) {
        let enclosed = editor.selectable(Some(Rect::between(self.start, self.end)));
        let clicked = editor.region_at(self.end).filter(|_| !pointer.has_left(editor.camera().project(self.start)));
        editor.select(self.kept.into_iter().chain(enclosed).chain(clicked));
    }

    fn draw(&self, editor: &Editor, theme: &Theme, picture: &mut Picture) {
        let camera = editor.camera();
        let (mut pen, [a, b, c, d]) = (picture.pen_over(&camera), figure::corners(Rect::between(self.start, self.end)));
        [[a, b, c], [a, c, d]].into_iter().for_each(|half| pen.triangle(half, faded(theme.accent, 0.08)));
        figure::draw(&[a, b, c, d, a], 1.0, theme.accent, &mut pen);
    }
}
