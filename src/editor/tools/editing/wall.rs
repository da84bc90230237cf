//! Draws a wall: one segment, or a chain of them along the stroke.

use glam::DVec2;
use serde::Deserialize;

use crate::{
    editor::{
        pointer::Pointer,
        state::Editor,
        tools::gesture::{Gesture, Tool},
    },
    model::Wall,
    render::{marks::Theme, picture::Picture},
    world::Edit,
};

/// In pixels: the least length of a freehand segment, and how near an end must come to another wall's to join it.
const SEGMENT: f64 = 14.0;
const JOINING: f64 = 10.0;
/// A straight wall with a gentler slope than this is made level, and likewise upright.
const LEVEL: f64 = 0.025;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum WallTool {
    #[default]
    Straight,
    Freehand,
}

impl Tool for WallTool {
    fn press(&mut self, editor: &mut Editor, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        let point = editor.camera().unproject(pointer.pixel);
        let first = wall_end_near(editor, point).unwrap_or(point);
        Some(Box::new(Drawing { tool: *self, corners: vec![first], tip: first }))
    }
}

fn wall_end_near(editor: &Editor, point: DVec2) -> Option<DVec2> {
    let world = editor.session.world();
    let ends = world.walls.iter().flat_map(|wall| [wall.from, wall.to]);
    ends.filter(|end| end.distance(point) * editor.camera().scale <= JOINING)
        .min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
}

struct Drawing {
    tool: WallTool,
    /// Never empty.
    corners: Vec<DVec2>,
    tip: DVec2,
}

impl Drawing {
    fn segments(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        let ends = self.corners[1..].iter().copied().chain([self.tip]);
        self.corners.iter().copied().zip(ends).filter(|(from, to)| from != to)
    }
}

impl Gesture for Drawing {
    fn drag(&mut self, editor: &mut Editor, pointer: Pointer) {
        let camera = editor.camera();
        let (mut point, last) = (camera.unproject(pointer.pixel), self.corners[self.corners.len() - 1]);
        if self.tool == WallTool::Straight {
            let run = (point - last).abs();
            point = DVec2::select(run.cmplt(DVec2::splat(LEVEL * run.max_element())), last, point);
        } else if point.distance(last) * camera.scale >= SEGMENT {
            self.corners.push(point);
        }
        let is_click = self.corners.len() == 1 && !pointer.has_left(camera.project(last));
        self.tip = if is_click { last } else { wall_end_near(editor, point).unwrap_or(point) };
    }

    fn release(self: Box<Self>, editor: &mut Editor, _pointer: Pointer) {
        for (from, to) in self.segments() {
            editor.edit(Edit::AddWall(Wall { from, to, ..Wall::default() }));
        }
    }

    fn draw(&self, editor: &Editor, theme: &Theme, picture: &mut Picture) {
        let camera = editor.camera();
        let mut pen = picture.pen_over(&camera);
        pen.dot(self.corners[0], 3.5, theme.accent);
        self.segments().for_each(|(from, to)| pen.line(from, to, 2.5, theme.accent));
    }
}
