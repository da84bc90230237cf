//! The images, emoji and words on things. Sizes are in pixels.

use glam::DVec2;

use super::{
    camera::Camera,
    marks::{Color, Mark, Shape},
    picture::{Layer, Picture},
};
use crate::balls::dress::{Artwork, Dress};

/// The least and the greatest side at which a sprite is made. Each is a power of two.
const SIDES: [f64; 2] = [16.0, 1024.0];
/// Words on a thing narrower than this could not be read.
const LEAST_LETTERED: f64 = 6.0;
const DARK: Color = [0x10, 0x16, 0x1d, 0xff];
const LIGHT: Color = [0xff; 4];

/// The order is that of `MEDIA` in lib/sprites.ts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Medium {
    RoundImage,
    Image,
    Emoji,
    Text,
}

/// A picture that the page is to make.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sprite {
    pub medium: Medium,
    pub artwork: Artwork,
    /// At least as large as it is shown, up to a limit.
    pub size: [u32; 2],
    /// Of words.
    pub ink: Color,
}

impl Sprite {
    /// The same for two that look the same.
    pub fn key(&self) -> [u64; 4] {
        let ([width, height], ink) = (self.size.map(u64::from), u32::from_be_bytes(self.ink));
        [self.artwork.fingerprint, self.medium as u64, width << 32 | height, ink.into()]
    }
}

/// The box round a thing, in the world.
#[derive(Clone, Copy)]
pub(super) struct Canvas {
    pub center: DVec2,
    pub size: DVec2,
    /// The unit vector along its width.
    pub turn: DVec2,
    pub is_round: bool,
}

impl Dress {
    /// Whether a picture takes the place of the thing's shape.
    pub(super) fn is_pictured(&self) -> bool {
        self.image.is_some() || self.emoji.is_some()
    }
}

/// Draws whatever of `dress` goes on a thing whose shape has the colour `fill`. Words on one that lets the stage show
/// through have the stage's `ink`.
pub(super) fn draw(
    dress: &Dress,
    on: Canvas,
    (fill, ink): (Color, Option<Color>),
    layer: Layer,
    camera: &Camera,
    picture: &mut Picture,
) {
    if !picture.pen(layer, camera).sees(on.center, on.size.length() / 2.0) {
        return;
    }
    let mut add = |medium, artwork: &Option<Artwork>, size: DVec2, ink: Color, opacity: u8| {
        let (Some(artwork), pixels) = (artwork, size * camera.scale) else { return };
        let mut side = SIDES[0];
        while side < pixels.max_element().min(SIDES[1]) {
            side *= 2.0;
        }
        let made = (size / size.max_element() * side).to_array().map(|length| ((length + 0.5) as u32).max(1));
        let sprite = Sprite { medium, artwork: artwork.clone(), size: made, ink };
        if picture.sprites.last().is_none_or(|last| last.key() != sprite.key()) {
            picture.sprites.push(sprite);
        }
        let corner = |x: f64, y: f64| camera.project(on.center + on.turn.rotate(size * DVec2::new(x, y))).as_vec2();
        let (corners, index) =
            ([corner(-0.5, 0.5), corner(0.5, 0.5), corner(-0.5, -0.5)], picture.sprites.len() as u32 - 1);
        picture.marks(layer).push(Mark { shape: Shape::Sprite { corners, index }, color: [0, 0, 0, opacity] });
    };
    add(if on.is_round { Medium::RoundImage } else { Medium::Image }, &dress.image, on.size, LIGHT, fill[3]);
    add(Medium::Emoji, &dress.emoji, DVec2::splat(on.size.min_element()), LIGHT, fill[3]);
    if on.size.min_element() * camera.scale >= LEAST_LETTERED {
        let own = if dress.is_pictured() || !is_bright(fill) { LIGHT } else { DARK };
        let is_clear = fill[3] == 0 && dress.color.is_some();
        let (ink, opacity) = (ink.unwrap_or(own), if is_clear { u8::MAX } else { fill[3] });
        add(Medium::Text, &dress.text, on.size, ink, opacity);
    }
}

/// Whether dark words stand out more than light ones. The weights are those of luminance, with a gamma of 2.
fn is_bright([red, green, blue, _]: Color) -> bool {
    let light = |channel: u8| u32::from(channel) * u32::from(channel);
    21 * light(red) + 72 * light(green) + 7 * light(blue) > 23 * light(u8::MAX)
}
