//! Who may touch whom, where, and when. Nothing here changes a ball.

mod cells;
mod colliders;
mod grid;
mod one_way;
mod path;
mod shape;
mod stiction;

pub(crate) use colliders::Colliders;
pub(crate) use grid::{Grid, Stager, Strip, Toll, key_of_row};
pub(crate) use one_way::lets_pass;
pub(crate) use path::{Circle, Path};
pub(crate) use shape::{Shape, TOUCHING, Touch, time_to_cover};
pub(crate) use stiction::{Rubbing, Stiction};

use crate::{math::clamp, tuning::impacts::LIVELIEST};

/// What a ball may touch, packed into one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Other(u32);

/// An [`Other`], unpacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Ball(usize),
    Wall(usize),
    /// Left, right, bottom, top.
    Edge(usize),
}

impl Other {
    const WALL: u32 = 1 << 30;
    const EDGE: u32 = 1 << 31;
    /// Marks an empty place in a list.
    pub const NOTHING: Self = Self(u32::MAX);

    pub fn ball(slot: usize) -> Self {
        Self(slot as u32)
    }

    pub fn wall(index: usize) -> Self {
        Self(Self::WALL + index as u32)
    }

    pub fn edge(side: usize) -> Self {
        Self(Self::EDGE + side as u32)
    }

    #[inline]
    pub fn kind(self) -> Kind {
        match self.0 {
            slot @ ..Self::WALL => Kind::Ball(slot as usize),
            wall @ Self::WALL..Self::EDGE => Kind::Wall((wall - Self::WALL) as usize),
            edge => Kind::Edge((edge - Self::EDGE) as usize),
        }
    }

    /// `slot`, and then its own slot if it is a ball.
    #[inline]
    pub fn balls_with(self, slot: usize) -> impl Iterator<Item = usize> {
        std::iter::once(slot).chain(self.slot())
    }

    /// The slot, if it is a ball.
    #[inline]
    pub fn slot(self) -> Option<usize> {
        (self.0 < Self::WALL).then_some(self.0 as usize)
    }
}

/// About the share of its energy that a bounce loses, kept from falling to zero.
pub(crate) fn lossiness(restitution: f64) -> f64 {
    clamp(4.0 * (1.0 - restitution), LIVELIEST, 1.0)
}
