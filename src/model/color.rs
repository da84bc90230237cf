//! Colours.

use serde::{Deserialize, Serialize};

use super::color_names::digits_of;

/// Red, green and blue, written `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Color(pub [u8; 3]);

impl Color {
    /// After Okabe and Ito's colours for colour-blind readers, shifted to show on both a light and a dark stage.
    pub(crate) const PALETTE: [Self; 6] = [
        Self([0xff, 0xb5, 0x45]),
        Self([0x56, 0xb4, 0xe9]),
        Self([0x2f, 0xc4, 0x9a]),
        Self([0xf2, 0x70, 0x4b]),
        Self([0xd9, 0x8f, 0xc0]),
        Self([0x7d, 0x8c, 0xf0]),
    ];

    /// The colour of a pinned or driven body that names none. It is drawn sunk into the background.
    pub(crate) const SCENERY: Self = Self([0x7c, 0x88, 0x94]);

    /// From `#rgb`, `#rrggbb` or a name, in lower case.
    pub(super) fn read(text: &str) -> Option<Self> {
        let hex = text.strip_prefix('#').or_else(|| digits_of(text))?.as_bytes();
        let digit = |place: usize| char::from(hex[place * hex.len() / 6]).to_digit(16);
        let channel = |first: usize| Some((16 * digit(first)? + digit(first + 1)?) as u8);
        matches!(hex.len(), 3 | 6).then(|| Some(Self([channel(0)?, channel(2)?, channel(4)?])))?
    }

    /// The colour of a ball that names none.
    pub(crate) fn of_ball(id: u32, seed: u64) -> Self {
        Self::PALETTE[((u64::from(id) + seed) % Self::PALETTE.len() as u64) as usize]
    }

    /// The colour `share` of the way to `other`.
    pub(crate) fn blend(self, other: Self, share: f64) -> Self {
        Self(std::array::from_fn(|i| {
            let (from, to) = (f64::from(self.0[i]), f64::from(other.0[i]));
            (from + (to - from) * share + 0.5) as u8
        }))
    }

    /// The colour `turns` of the way round the colour wheel, as light and as strong as this one.
    pub(crate) fn turned(self, turns: f64) -> Self {
        let [red, green, blue] = self.0.map(f64::from);
        let (low, high) = (red.min(green).min(blue), red.max(green).max(blue));
        let chroma = high - low;
        // Hue is in sixths of a turn, from red.
        let hue = match high {
            _ if chroma == 0.0 => return self,
            _ if high == red => (green - blue) / chroma,
            _ if high == green => (blue - red) / chroma + 2.0,
            _ => (red - green) / chroma + 4.0,
        };
        Self([5.0, 3.0, 1.0].map(|offset| {
            let wheel = (offset + hue) / 6.0 + turns;
            let sixths = 6.0 * (wheel - wheel.floor());
            (high - chroma * sixths.min(4.0 - sixths).clamp(0.0, 1.0) + 0.5) as u8
        }))
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::read(&text.to_ascii_lowercase()).ok_or_else(|| format!("must be a colour written #rrggbb, not `{text}`"))
    }
}

impl From<Color> for String {
    fn from(Color([red, green, blue]): Color) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
