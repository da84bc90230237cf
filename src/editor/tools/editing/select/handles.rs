//! The handles round a selection, and what a drag of each one does. Sizes are in pixels.

use glam::{DVec2, dvec2};

use crate::{
    editor::{
        figure::{self, angle_between},
        picking::slack,
        pointer::Pointer,
        selection::{
            frame::{self, Frame},
            motion::{Motion, can_stretch},
        },
        snapping::{Guides, Snap},
        state::Editor,
        things,
    },
    geometry::{heading, unturned},
    part::{Part, PartId},
    render::{
        camera::Rect,
        marks::{Theme, faded},
        pen::Pen,
    },
    world::World,
};

/// The frame stands off from what it holds, and is never so small that its handles would cover that.
const MARGIN: f64 = 7.0;
const LEAST_FRAME: f64 = 48.0;
/// From the frame to the handle that turns it.
const STALK: f64 = 26.0;
const RADIUS: f64 = 4.5;
const LEAST_SIZE: f64 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Handle {
    /// A corner or the middle of a side: −1, 0 or 1 along each of the frame's axes.
    Resize(DVec2),
    Turn,
    /// The first or the second end of a wall, a rod, a spring or a rope.
    End(usize),
}

pub(super) struct Handles {
    /// What is a line or a point by itself has none.
    frame: Option<Frame>,
    /// Half the size of the frame as it is drawn, in the world's units.
    reach: DVec2,
    places: Vec<(Handle, DVec2)>,
}

impl Handles {
    pub fn of(editor: &Editor, selected: &[PartId]) -> Self {
        let (world, pixel) = (editor.session.world(), 1.0 / editor.camera().scale);
        let only = frame::only(&world, selected);
        let ends = match &only {
            Some(Part::Wall(wall)) => Some([wall.from, wall.to]),
            Some(Part::Joint(joint)) if joint.kind.has_ends() => world.joint_ends(selected[0].id),
            _ => None,
        };
        let mut places: Vec<_> =
            ends.into_iter().flatten().enumerate().map(|(end, at)| (Handle::End(end), at)).collect();
        let is_region = matches!(only, Some(Part::Region(_)));
        let frame =
            Frame::of(&world, selected).filter(|_| only.is_none() || is_region || selected[0].thing().is_some());
        let reach = frame.map_or(DVec2::ZERO, |frame| {
            (frame.size / 2.0 + MARGIN * pixel).max(DVec2::splat(LEAST_FRAME / 2.0 * pixel))
        });
        if let Some(frame) = frame {
            let has_sides = is_region || matches!(&only, Some(Part::Body(body)) if can_stretch(body));
            let sides = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter().filter(|_| has_sides);
            let ways = figure::corners(Rect::around(DVec2::ZERO, DVec2::splat(2.0))).into_iter().chain(sides);
            places.extend(ways.map(|way| (Handle::Resize(way), frame.point(reach * way))));
            places.extend((!is_region).then(|| (Handle::Turn, frame.point(dvec2(0.0, reach.y + STALK * pixel)))));
        }
        Self { frame, reach, places }
    }

    pub fn under(&self, editor: &Editor, pointer: Pointer) -> Option<Handle> {
        let distances =
            self.places.iter().map(|&(handle, at)| (editor.camera().project(at).distance(pointer.pixel), handle));
        let nearest = distances.min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.filter(|&(distance, _)| distance <= slack(pointer) + RADIUS / 2.0).map(|(_, handle)| handle)
    }

    pub fn surround(&self, point: DVec2) -> bool {
        self.frame
            .is_some_and(|frame| unturned(heading(frame.angle), point - frame.centre).abs().cmple(self.reach).all())
    }

    pub fn draw(&self, theme: &Theme, pen: &mut Pen) {
        if let Some(frame) = self.frame {
            let corners =
                figure::corners(Rect::around(DVec2::ZERO, 2.0 * self.reach)).map(|corner| frame.point(corner));
            figure::draw(&[&corners[..], &corners[..1]].concat(), 1.0, faded(theme.accent, 0.7), pen);
            if let Some(&(Handle::Turn, at)) = self.places.last() {
                pen.line(corners[2].midpoint(corners[3]), at, 1.0, faded(theme.accent, 0.7));
            }
        }
        for &(handle, at) in &self.places {
            let (radius, fill) =
                if handle == Handle::Turn { (RADIUS + 1.0, theme.accent) } else { (RADIUS, theme.background) };
            pen.dot(at, radius, fill);
            pen.ring(at, radius, 1.5, theme.accent);
        }
    }
}

/// What a drag from one point to another does to the selection as it stood in `before`.
pub(super) fn turning(editor: &Editor, before: &World, [from, to]: [DVec2; 2]) -> Option<Motion> {
    let (pivot, angle) = (frame::pivot(before, &editor.selection)?, Frame::of(before, &editor.selection)?.angle);
    Some(Motion::turning(pivot, editor.snapped_angle(angle + angle_between(from - pivot, to - pivot)) - angle))
}

/// Likewise. The opposite corner or side stays, or the centre of a disc. A corner keeps the proportions.
pub(super) fn resizing(
    editor: &Editor,
    before: &World,
    way: DVec2,
    drag: DVec2,
    guides: &Guides,
) -> Option<(Motion, Snap)> {
    let frame = Frame::of(before, &editor.selection)?;
    let is_disc =
        matches!(editor.selection[..], [id] if id.thing().is_some_and(|thing| things::disc(before, thing).is_some()));
    let (handle, is_corner) = (frame.point(way * frame.size / 2.0), way.x * way.y != 0.0);
    let anchor = if is_disc { frame.centre } else { frame.point(-way * frame.size / 2.0) };
    let span = (handle - anchor).try_normalize()? / handle.distance(anchor);
    // A side that faces along an axis lines up with others.
    let facing = (0..2).find(|&axis| !is_corner && span[1 - axis].abs() < 1e-9 * span[axis].abs());
    let (led, snap) = facing.map_or((handle + drag, Snap::default()), |axis| {
        let mut point = DVec2::INFINITY;
        point[axis] = (handle + drag)[axis];
        let snap = guides.snap(editor, &[point]);
        (handle + drag + snap.shift, snap)
    });
    let length = (frame.size * way.abs()).max_element();
    let wanted = (length * span.dot(led - anchor)).max(LEAST_SIZE / editor.camera().scale);
    let factor = if snap.holds(0) || snap.holds(1) { wanted } else { editor.snapped_length(wanted) } / length;
    let stretch = DVec2::select(way.cmpeq(DVec2::ZERO), DVec2::ONE, DVec2::splat(factor));
    Some((Motion::stretching(anchor, stretch, frame.angle), snap))
}
