//! The properties of a ball that are kept together.

use std::sync::Arc;

use glam::DVec2;
use serde_json::Value;

use super::dress::Dress;
use crate::{
    math::set_bits,
    model::{Air, Color, Steering},
};

/// How a ball answers a touch.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::NoUninit)]
#[repr(C)]
pub(crate) struct Material {
    pub inertia: f64,
    pub restitution: f64,
    pub friction: f64,
    pub rolling: f64,
}

/// What the solver remembers of a ball between steps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rest {
    /// The sleeping island that the ball belongs to; zero while it is awake.
    pub island: u32,
    /// For how many drifts in a row it has been all but still.
    pub calm: u8,
    /// Whether it ended the last drift pressed against something.
    pub held: bool,
    /// Whether it has been clear of overlaps since it was put where it is.
    pub clear: bool,
    /// Whether a pile has stopped it, and it has been slow since.
    pub caged: bool,
}

/// How a ball is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Look {
    /// The palette's, if its own is in its [`Dress`].
    pub color: Color,
}

/// How its colour changes. The fields are those of a scene's ball.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::NoUninit)]
#[repr(C)]
pub(crate) struct Shimmer {
    pub cycle: f32,
    pub fade: f32,
}

/// What drag needs to know of a ball.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Coasting {
    /// Whether a spring or a rod ends on it.
    pub linked: bool,
    /// Whether it rests on a body or hangs from a joint, at first hand or not.
    pub supported: bool,
    /// Whether braking brought it to a stop as the substep opened.
    pub stopped: bool,
    /// Whether a contact or a link may have been bearing it up as the substep opened.
    pub borne: bool,
}

/// What the forces and friction know of some balls only. The fields are those of a scene's ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extras {
    pub force: DVec2,
    pub torque: f64,
    pub air: Air,
    pub charge: f64,
    pub gravity_scale: f64,
    pub bump: f64,
    pub static_friction: Option<f64>,
    /// A bit for its own layer, and one for each that it ignores.
    pub layers: [u32; 2],
}

impl Default for Extras {
    fn default() -> Self {
        Self::NONE
    }
}

/// As [`Extras`] keeps them.
pub(crate) fn layer_bits(layer: u32, ignores: &[u32]) -> [u32; 2] {
    [1 << layer, ignores.iter().fold(0, |bits, layer| bits | 1 << layer)]
}

/// The reverse.
pub(crate) fn layer_numbers([own, ignored]: [u32; 2]) -> (u32, Vec<u32>) {
    (own.trailing_zeros(), set_bits(ignored.into()).map(|layer| layer as u32).collect())
}

/// Whether either of two things with these layers ignores the other.
#[inline(always)]
pub(crate) fn pass_through(a: [u32; 2], b: [u32; 2]) -> bool {
    a[0] & b[1] | b[0] & a[1] != 0
}

impl Extras {
    pub const NONE: Self = Self {
        force: DVec2::ZERO,
        torque: 0.0,
        air: Air { linear: 0.0, quadratic: 0.0, spin: 0.0 },
        charge: 0.0,
        gravity_scale: 1.0,
        bump: 0.0,
        static_friction: None,
        layers: [1, 0],
    };

    pub fn has_quirks(&self) -> bool {
        self.bump != 0.0 || self.gravity_scale != 1.0 || self.air.spin != 0.0
    }
}

/// What few balls have, kept out of line.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rare {
    pub name: Option<Box<str>>,
    pub steering: Option<Box<Steering>>,
    pub dress: Option<Box<Dress>>,
    pub data: Option<Arc<Value>>,
    pub extras: Extras,
    /// The force of the other charges as the substep opened.
    pub repulsion: DVec2,
    /// A torque for the step that is under way.
    pub twist: f64,
}
