//! Draws a body in one stroke. A click gives one of a usual size.

mod maker;
pub(super) mod polygon;
mod stroke;

use glam::{DVec2, dvec2};

use self::maker::Maker;
use crate::{
    editor::{
        figure::angle_of,
        pointer::Pointer,
        snapping::{Guides, Snap},
        state::Editor,
        tools::gesture::{Gesture, Tool},
    },
    geometry::heading,
    model::{Body, SceneError, Shape},
    render::{marks::Theme, picture::Picture},
};

/// In pixels: the sizes that a click gives. A plank is always so thick, and no box is thinner.
const BOX: DVec2 = DVec2::splat(60.0);
const PLANK: DVec2 = dvec2(200.0, 14.0);
const WHEEL_RADIUS: f64 = 32.0;
/// In pixels: the thickness of an arc or a bent bar, and how far a freehand shape may stray from its stroke.
const BAR: f64 = 10.0;
const TOLERANCE: f64 = 2.0;
/// A wheel whose radius is within so many pixels of the latest wheel's is made the same.
const MATCHING: f64 = 5.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outline {
    Box,
    Plank,
    Wheel,
    Arc,
    Freehand,
}

#[derive(Clone, Copy)]
pub(super) struct ShapeTool {
    pub outline: Outline,
    pub pinned: bool,
}

impl Tool for ShapeTool {
    fn press(&mut self, editor: &mut Editor, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        let is_traced = matches!(self.outline, Outline::Arc | Outline::Freehand);
        let guides = if is_traced { Guides::default() } else { Guides::of(editor, |_| false) };
        let (first, snap) = guides.place(editor, editor.camera().unproject(pointer.pixel));
        let maker = Maker::new(editor, self.pinned);
        Some(Box::new(Drawing {
            outline: self.outline,
            maker,
            guides,
            snap,
            start: pointer.pixel,
            points: vec![first],
        }))
    }
}

struct Drawing {
    outline: Outline,
    maker: Maker,
    guides: Guides,
    snap: Snap,
    /// In pixels.
    start: DVec2,
    /// Only one, for as long as it is a click.
    points: Vec<DVec2>,
}

impl Drawing {
    /// None for a freehand click.
    fn body(&self, editor: &Editor) -> Option<Result<Body, SceneError>> {
        let pixel = 1.0 / editor.camera().scale;
        let (first, last, is_click) = (self.points[0], self.points[self.points.len() - 1], self.points.len() == 1);
        let (run, rounded) = (last - first, |pixels: f64| editor.snapped_length(pixels * pixel));
        let body = |shape, origin, angle| self.maker.body(editor, vec![shape], origin, angle);
        Some(match self.outline {
            Outline::Box if is_click => body(Shape::rectangle(BOX.map(rounded)), first, 0.0),
            Outline::Plank if is_click => body(Shape::rectangle(PLANK.map(rounded)), first, 0.0),
            Outline::Box => {
                let side = |axis: usize| {
                    if self.snap.holds(axis) { run[axis].abs() } else { editor.snapped_length(run[axis].abs()) }
                };
                let size = dvec2(side(0), side(1)).max(DVec2::splat(rounded(PLANK.y / 2.0)));
                body(Shape::rectangle(size), first + size.copysign(run) / 2.0, 0.0)
            }
            Outline::Plank => {
                let (is_led, thickness) = (self.snap.holds(0) && self.snap.holds(1), rounded(PLANK.y));
                let (length, way) = (run.length().max(thickness), if run.x < 0.0 { -1.0 } else { 1.0 });
                let angle = angle_of(run * way);
                let (length, angle) =
                    if is_led { (length, angle) } else { (editor.snapped_length(length), editor.snapped_angle(angle)) };
                body(Shape::rectangle(dvec2(length, thickness)), first + heading(angle) * (way * length / 2.0), angle)
            }
            Outline::Wheel => {
                let drawn = run.length().max(PLANK.y / 2.0 * pixel);
                let matches = |latest: &f64| match is_click {
                    true => (0.25..4.0).contains(&(latest / (WHEEL_RADIUS * pixel))),
                    false => editor.snaps() && (latest - drawn).abs() <= MATCHING * pixel,
                };
                let usual = if is_click { rounded(WHEEL_RADIUS) } else { editor.snapped_length(drawn) };
                body(Shape::circle(latest_wheel(editor).filter(matches).unwrap_or(usual)), first, 0.0)
            }
            Outline::Arc if is_click => {
                let bowl = [dvec2(-0.5, 0.25), DVec2::ZERO, dvec2(0.5, 0.25)].map(|at| first + at * PLANK.x * pixel);
                body(stroke::arc(&bowl, BAR * pixel), DVec2::ZERO, 0.0)
            }
            Outline::Arc => body(stroke::arc(&self.points, BAR * pixel), DVec2::ZERO, 0.0),
            Outline::Freehand if is_click => return None,
            Outline::Freehand => {
                let shapes = stroke::freehand(&self.points, TOLERANCE * pixel, BAR * pixel);
                // An outline that only grazes itself is no polygon, but its sides still make a body.
                let sides = shapes
                    .iter()
                    .flat_map(|shape| {
                        stroke::bar(
                            &[&shape.polygon[..], &shape.polygon[..1.min(shape.polygon.len())]].concat(),
                            BAR * pixel,
                        )
                    })
                    .collect();
                self.maker
                    .body(editor, shapes, DVec2::ZERO, 0.0)
                    .or_else(|_| self.maker.body(editor, sides, DVec2::ZERO, 0.0))
            }
        })
    }
}

/// The radius of the newest body that is one disc.
fn latest_wheel(editor: &Editor) -> Option<f64> {
    let bodies = &editor.session.world().bodies;
    let radius = |slot: usize| if let [shape] = &bodies.rigid[slot].form.shapes[..] { shape.circle } else { None };
    bodies.centres.slots_by_id().filter_map(radius).last()
}

impl Gesture for Drawing {
    fn drag(&mut self, editor: &mut Editor, pointer: Pointer) {
        if self.points.len() == 1 && !pointer.has_left(self.start) {
            return;
        }
        let mut point = editor.camera().unproject(pointer.pixel);
        if matches!(self.outline, Outline::Box | Outline::Plank) {
            (point, self.snap) = self.guides.place(editor, point);
        }
        if self.points.last() != Some(&point) {
            self.points.push(point);
        }
    }

    fn release(self: Box<Self>, editor: &mut Editor, _pointer: Pointer) {
        if let Some(body) = self.body(editor) {
            maker::add(editor, body);
        }
    }

    fn draw(&self, editor: &Editor, theme: &Theme, picture: &mut Picture) {
        let camera = editor.camera();
        let mut pen = picture.pen_over(&camera);
        self.snap.draw(theme.accent, &mut pen);
        if let Some(Ok(body)) = self.body(editor) {
            self.maker.draw(&body, theme, &mut pen);
        }
    }
}
