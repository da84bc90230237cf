//! What a picture is made of: colours, discs and marks, in CSS pixels.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

/// Red, green, blue and opacity, not premultiplied.
pub(crate) type Color = [u8; 4];

/// `color` with its opacity multiplied by `share`.
pub(crate) fn faded([red, green, blue, opacity]: Color, share: f64) -> Color {
    [red, green, blue, (f64::from(opacity) * share) as u8]
}

/// The colour `share` of the way from `color` to `other`.
pub(crate) fn mixed(color: Color, other: Color, share: f64) -> Color {
    std::array::from_fn(|i| (f64::from(color[i]) * (1.0 - share) + f64::from(other[i]) * share + 0.5) as u8)
}

/// The colours of everything but the balls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Theme {
    pub background: Color,
    /// Walls and links.
    pub ink: Color,
    /// Edges and other guides.
    pub line: Color,
    /// What is active.
    pub accent: Color,
}

/// A ball, laid out as the GPU reads it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Disc {
    pub center: Vec2,
    pub radius: f32,
    /// Counter-clockwise as seen, in turns.
    pub turn: f32,
    pub color: Color,
}

/// How every painter draws a disc.
impl Disc {
    /// The least radius in device pixels, so that no ball falls between them.
    pub const LEAST_RADIUS: f32 = 0.75;
    /// The least radius in CSS pixels that has room for the shade and for the dot that shows spin.
    pub const DETAILED_RADIUS: f32 = 5.0;
    /// The dot's distance from the centre, over the ball's radius.
    pub const DOT_OFFSET: f32 = 0.58;
    /// The dot's radius, over the ball's.
    pub const DOT_RADIUS: f32 = 0.15;
    /// The opacity of the black that makes the dot.
    pub const DOT_SHADE: f32 = 0.26;
    /// The opacity of the white at the top and of the black at the bottom.
    pub const SHADE: f32 = 0.11;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    /// With round ends.
    Line {
        from: Vec2,
        to: Vec2,
        width: f32,
    },
    Dot {
        center: Vec2,
        radius: f32,
    },
    Ring {
        center: Vec2,
        radius: f32,
        width: f32,
    },
    Triangle([Vec2; 3]),
    /// All within `reach` of a convex polygon, whose last corner may repeat the third.
    Quad {
        corners: [Vec2; 4],
        reach: f32,
    },
    /// A ball that lies among the marks.
    Disc(Disc),
    /// One of the picture's sprites, with its top left, top right and bottom left corners here. Of the mark's colour,
    /// only the opacity counts.
    Sprite {
        corners: [Vec2; 3],
        index: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub shape: Shape,
    pub color: Color,
}
