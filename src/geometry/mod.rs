//! The shapes of bodies: their pieces, their mass, and how two of them touch. Nothing here moves.

mod boxes;
mod form;
mod hulls;
mod manifold;
mod mass;
mod piece;
mod polygon;
mod turn;

pub(crate) use self::{
    boxes::{Boxes, FourTouches},
    form::Form,
    hulls::Rectangle,
    manifold::{Manifold, Point},
    piece::{Corner, Figure, Outline, Piece},
    polygon::MOST_CORNERS,
    turn::{heading, unturned},
};
