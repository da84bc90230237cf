//! Any CSS colour.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Color, limits};

/// Those of CSS that give a colour.
const FUNCTIONS: &str = "rgb rgba hsl hsla hwb lab lch oklab oklch color color-mix light-dark contrast-color var";
/// The colours that are a word, but no fixed red, green and blue.
const KEYWORDS: &str = "transparent currentcolor accentcolor accentcolortext activetext buttonborder buttonface \
    buttontext canvas canvastext field fieldtext graytext highlight highlighttext linktext mark marktext selecteditem \
    selecteditemtext visitedtext";

/// Any CSS colour. One that is no plain [`Color`] stays text, for the page that shows it to work out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Paint(Spelling);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Spelling {
    Plain(Color),
    Css(Arc<str>),
}

impl Paint {
    /// Its red, green and blue, if it was written `#rgb`, `#rrggbb` or as a name.
    pub fn plain(&self) -> Option<Color> {
        if let Spelling::Plain(color) = self.0 { Some(color) } else { None }
    }

    /// Otherwise, its text.
    pub fn css(&self) -> Option<&str> {
        if let Spelling::Css(text) = &self.0 { Some(text) } else { None }
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self(Spelling::Plain(color))
    }
}

impl TryFrom<String> for Paint {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.len() > limits::LABEL {
            return Err(format!("is longer than the limit of {} bytes", limits::LABEL));
        }
        let word = text.trim_ascii().to_ascii_lowercase();
        if let Some(color) = Color::read(&word) {
            return Ok(color.into());
        }
        let is_in = |list: &str, word: &str| list.split(' ').any(|known| known == word);
        let is_css = match (word.strip_prefix('#'), word.split_once('(')) {
            (Some(hex), _) => matches!(hex.len(), 4 | 8) && hex.bytes().all(|digit| digit.is_ascii_hexdigit()),
            (_, Some((function, inside))) => is_in(FUNCTIONS, function) && closes_at_the_end(inside),
            _ => is_in(KEYWORDS, &word),
        };
        match is_css {
            true => Ok(Self(Spelling::Css(text.trim_ascii().into()))),
            false => Err(format!("must be a CSS colour, such as #rrggbb, tomato or hsl(20 80% 60%), not `{text}`")),
        }
    }
}

/// Whether the bracket that was opened before `inside` holds something, and closes with its last byte.
fn closes_at_the_end(inside: &str) -> bool {
    let mut depth = 1;
    let closing = inside.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    });
    closing.is_some_and(|place| place > 0 && place + 1 == inside.len())
}

impl From<Paint> for String {
    fn from(paint: Paint) -> Self {
        match paint.0 {
            Spelling::Plain(color) => color.into(),
            Spelling::Css(text) => (*text).into(),
        }
    }
}
