//! Where the words over the stage go. Marks have no text, so the page writes them. Sizes are in pixels.

use glam::{DVec2, dvec2};
use serde::Serialize;

use super::{face::Face, quantity::Quantity, subject::Subject, ties};
use crate::{
    model::Color,
    part,
    render::{camera::Camera, moment::Moment},
};

/// How far a label stands from what it names.
const GAP: f64 = 8.0;
/// A name keeps clear of so many of the scene's links, and of the things whose outlines are this near its own.
const MOST_LINKS: usize = 64;
const NEAR: f64 = 30.0;
/// The sides of a thing where its name may go, the best first, and the cosine of the angle that it needs clear there.
const SIDES: [(DVec2, f64); 6] = [
    (dvec2(0.0, 1.0), 0.45),
    (dvec2(1.0, 0.0), 0.85),
    (dvec2(-1.0, 0.0), 0.85),
    (dvec2(1.0, 1.0), 0.8),
    (dvec2(-1.0, 1.0), 0.8),
    (dvec2(0.0, -1.0), 0.45),
];

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Label {
    #[cfg_attr(test, schemars(with = "[f64; 2]"))]
    pub pixel: DVec2,
    /// Where its middle is from that pixel, in halves of its width and height.
    #[cfg_attr(test, schemars(with = "[f64; 2]"))]
    pub side: DVec2,
    pub face: Option<Face>,
    pub speed: Option<f64>,
    pub symbol: Option<&'static str>,
    /// Which force on the chosen thing it names, and that force.
    #[cfg_attr(test, schemars(with = "Option<(String, [f64; 2])>"))]
    pub force: Option<(Quantity, DVec2)>,
    /// That of its arrow.
    pub color: Option<Color>,
}

impl Label {
    /// One with no words yet, that lies beyond `point` in the direction `way`.
    pub(super) fn beyond(point: DVec2, way: DVec2, camera: &Camera) -> Self {
        let way = way.normalize_or(DVec2::Y) * dvec2(1.0, -1.0);
        let side = (2.0 * way).clamp(DVec2::NEG_ONE, DVec2::ONE);
        Self { pixel: camera.project(point) + way * GAP, side, ..Self::default() }
    }

    /// The name of `subject`, on a side that is clear of its `arrows`, its links and its neighbours.
    pub(super) fn naming(subject: Subject, arrows: &[DVec2], few: &[Subject], moment: Moment, camera: &Camera) -> Self {
        let (centre, extent) = (subject.shown(moment), subject.extent());
        let mut taken = arrows.to_vec();
        for (id, _) in part::links(moment.world).take(MOST_LINKS) {
            taken.extend(ties::departure(id, subject));
        }
        for other in few.iter().filter(|other| other.id() != subject.id()) {
            let (offset, theirs) = (other.position() - subject.position(), other.extent());
            let gap = (offset + theirs.min - extent.max).max(extent.min - offset - theirs.max).max_element();
            if gap * camera.scale < NEAR {
                taken.extend([offset, offset + offset.perp(), offset - offset.perp()]);
            }
        }
        let is_clear = |&(side, cosine): &(DVec2, f64)| {
            taken.iter().all(|way| way.normalize_or_zero().dot(side.normalize()) < cosine)
        };
        let (side, _) = SIDES.into_iter().find(is_clear).unwrap_or((dvec2(-1.0, 1.0), 0.0));
        let corner = extent.min * (-side).max(DVec2::ZERO) + extent.max * side.max(DVec2::ZERO);
        // On a slant, it need only clear what stands upright on the middle.
        let corner = if side.y == 0.0 { corner } else { dvec2(side.x * GAP / camera.scale, corner.y) };
        Self { face: Some(Face::of(subject)), ..Self::beyond(centre + corner, side, camera) }
    }
}
