//! The shapes of bodies: their pieces, their mass, and how two of them touch. Nothing here moves.

mod apart;
mod form;
mod hulls;
mod immersion;
mod manifold;
mod mass;
mod piece;
mod polygon;

use glam::DVec2;

pub(crate) use self::{
    apart::Laid,
    form::Form,
    immersion::Immersion,
    hulls::Rectangle,
    manifold::{Manifold, Point},
    piece::{Corner, Figure, Outline, Piece},
    polygon::MOST_CORNERS,
};

/// The unit vector at `angle` from the x axis. `DVec2::rotate` turns by it.
#[inline(never)]
pub(crate) fn heading(angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    DVec2::new(cos, sin)
}

/// Undoes a turn by the unit vector `turn`.
#[inline(always)]
pub(crate) fn unturned(turn: DVec2, vector: DVec2) -> DVec2 {
    DVec2::new(turn.dot(vector), turn.perp_dot(vector))
}
