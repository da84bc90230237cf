//! Draws a rectangle of field or of liquid, from corner to corner. A click gives one of a usual size.

use glam::{DVec2, dvec2};
use serde::Deserialize;

use crate::{
    editor::{
        pointer::Pointer,
        snapping::{Guides, Snap},
        state::Editor,
        tools::gesture::{Gesture, Tool},
    },
    model::Region,
    render::{camera::Rect, marks::Theme, moment::Moment, picture::Picture, regions},
    world::Edit,
};

/// In pixels: the size that a click gives, and the least.
const USUAL: DVec2 = dvec2(240.0, 180.0);
const THINNEST: f64 = 12.0;

/// Where an electric field points.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Way {
    #[default]
    Up,
    Down,
    Left,
    Right,
}

/// Where a magnetic field points, against the screen.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Facing {
    #[default]
    Out,
    In,
}

#[derive(Clone, Copy)]
pub(crate) enum RegionTool {
    Electric(Way),
    Magnetic(Facing),
    Liquid,
}

impl Tool for RegionTool {
    fn press(&mut self, editor: &mut Editor, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        let mut guides = Guides::of(editor, |_| false);
        editor
            .session
            .world()
            .regions()
            .filter_map(|region| region.corners())
            .flatten()
            .for_each(|corner| guides.add(corner));
        let (first, snap) = guides.place(editor, editor.camera().unproject(pointer.pixel));
        let mut content = Region::default();
        match *self {
            Self::Electric(way) => {
                content.electric =
                    [DVec2::Y, DVec2::NEG_Y, DVec2::NEG_X, DVec2::X][way as usize] * editor.usual_electric();
            }
            Self::Magnetic(facing) => content.magnetic = [1.0, -1.0][facing as usize] * editor.usual_magnetic(),
            Self::Liquid => (content.density, content.drag) = editor.usual_liquid(),
        }
        Some(Box::new(Spreading { content, guides, snap, start: pointer.pixel, first, last: None }))
    }
}

struct Spreading {
    content: Region,
    guides: Guides,
    snap: Snap,
    /// In pixels.
    start: DVec2,
    first: DVec2,
    /// Nothing, for as long as it is a click.
    last: Option<DVec2>,
}

impl Spreading {
    fn region(&self, editor: &Editor) -> Region {
        let (pixel, first) = (1.0 / editor.camera().scale, self.first);
        let Rect { min, max } = self.last.map_or(Rect::around(first, USUAL * pixel), |last| {
            let (run, least) = (last - first, DVec2::splat(THINNEST * pixel));
            Rect::between(first, DVec2::select(run.abs().cmplt(least), first + least.copysign(run), last))
        });
        Region { min: Some(min), max: Some(max), ..self.content.clone() }
    }
}

impl Gesture for Spreading {
    fn drag(&mut self, editor: &mut Editor, pointer: Pointer) {
        if self.last.is_some() || pointer.has_left(self.start) {
            let (last, snap) = self.guides.place(editor, editor.camera().unproject(pointer.pixel));
            (self.last, self.snap) = (Some(last), snap);
        }
    }

    fn release(self: Box<Self>, editor: &mut Editor, _pointer: Pointer) {
        editor.place(Edit::AddRegion(self.region(editor)));
    }

    fn draw(&self, editor: &Editor, theme: &Theme, picture: &mut Picture) {
        let (world, camera, region) = (editor.session.world(), editor.camera(), self.region(editor));
        let (moment, mut pen) = (Moment::new(&world, 1.0), picture.pen_over(&camera));
        self.snap.draw(theme.accent, &mut pen);
        regions::field(moment, &region, theme.ink, &mut pen);
        regions::liquid(moment, &region, &mut pen);
    }
}
