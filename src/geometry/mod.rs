//! The shapes of bodies: their pieces, their mass, and how two of them touch. Nothing here moves.

mod apart;
mod boxes;
mod form;
mod hulls;
mod immersion;
mod manifold;
mod mass;
mod piece;
mod polygon;
mod ray;
mod turn;

pub(crate) use self::{
    apart::Laid,
    boxes::{Boxes, FourTouches},
    form::Form,
    hulls::Rectangle,
    immersion::Immersion,
    manifold::{Manifold, Point},
    piece::{Corner, Figure, Outline, Piece},
    polygon::MOST_CORNERS,
    ray::Sighting,
    turn::{heading, unturned},
};
