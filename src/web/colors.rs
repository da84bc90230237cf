//! Has the browser work out CSS colours as they would be on the canvas.

use web_sys::HtmlCanvasElement;

use super::window;
use crate::render::marks::{Color, Theme};

/// The colours that the page's CSS gives. The defaults suit a host page of any brightness.
pub(super) fn theme(canvas: &HtmlCanvasElement) -> Theme {
    let color = |value| resolve(canvas, value).unwrap_or_default();
    Theme {
        background: color("var(--carom-stage, transparent)"),
        ink: color("var(--carom-ink, #7c8894)"),
        line: color("var(--carom-line, #7c889455)"),
        accent: color("var(--carom-accent, #ffb545)"),
    }
}

pub(super) fn resolve(canvas: &HtmlCanvasElement, value: &str) -> Option<Color> {
    let style = canvas.style();
    let own = style.css_text();
    // Either would give another colour than the one that is set.
    for name in ["transition", "forced-color-adjust"] {
        style.set_property_with_priority(name, "none", "important").ok();
    }
    let color = channels(canvas, value);
    style.set_css_text(&own);
    color
}

/// The browser computes an sRGB colour to `rgb(r, g, b)` or `rgba(r, g, b, a)`. Any other stays in its own space, but a
/// mixture of it with itself comes as `color(srgb r g b / a)`.
fn channels(canvas: &HtmlCanvasElement, value: &str) -> Option<Color> {
    let compute = |value: &str| {
        let style = canvas.style();
        style.remove_property("color").ok()?;
        style.set_property("color", value).ok()?;
        // A value that is no colour is not taken.
        style.get_property_value("color").ok().filter(|taken| !taken.is_empty())?;
        window().get_computed_style(canvas).ok()??.get_property_value("color").ok()
    };
    let (computed, full) = match compute(value)? {
        computed if computed.starts_with("rgb") => (computed, 1.0),
        _ => (compute(&["color-mix(in srgb,", value, ",", value, ")"].concat())?, 255.0),
    };
    let mut numbers = computed.split(['(', ' ']).map(js_sys::parse_float).filter(|number| !number.is_nan());
    let [red, green, blue] = [numbers.next()?, numbers.next()?, numbers.next()?].map(|channel| channel * full);
    Some([red, green, blue, 255.0 * numbers.next().unwrap_or(1.0)].map(|channel| (channel + 0.5) as u8))
}
