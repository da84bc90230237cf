//! The canvas: its size, its colours and its painter.

use glam::{DVec2, dvec2};
use wasm_bindgen::JsError;
use web_sys::{Element, HtmlCanvasElement};

use super::{
    painter::{self, Painter},
    window,
};
use crate::{
    render::{
        marks::{Color, Theme},
        picture::Picture,
    },
    stage::state::Stage,
};

pub(super) struct Surface {
    pub canvas: HtmlCanvasElement,
    /// The element whose shape the bounds may follow.
    pub room: Element,
    pub painter: Box<dyn Painter>,
    measures: Measures,
}

/// The canvas in its own pixels and in CSS pixels, and the room in CSS pixels.
#[derive(Clone, Copy, Default, PartialEq)]
struct Measures {
    pixels: DVec2,
    size: DVec2,
    room: DVec2,
}

impl Surface {
    pub fn new(
        canvas: HtmlCanvasElement,
        room: Element,
        try_webgl: bool,
        image: Option<HtmlCanvasElement>,
    ) -> Result<Self, JsError> {
        Ok(Self {
            painter: painter::for_canvas(&canvas, try_webgl, image)?,
            canvas,
            room,
            measures: Measures::default(),
        })
    }

    /// Gives the canvas one pixel for each of the device's, and tells `stage`. Returns whether anything changed.
    pub fn measure(&mut self, stage: &mut Stage) -> bool {
        let density = window().device_pixel_ratio();
        let pixels = device_pixels(&self.canvas, density);
        let measures = Measures { pixels, size: pixels / density, room: layout_size(&self.room) };
        if std::mem::replace(&mut self.measures, measures) == measures {
            return false;
        }
        self.canvas.set_width(pixels.x as u32);
        self.canvas.set_height(pixels.y as u32);
        stage.editor.resize(measures.size, measures.room);
        true
    }

    pub fn paint(&mut self, picture: &Picture) {
        self.painter.paint(picture, self.measures.pixels.x / self.measures.size.x);
    }

    /// Where on the picture a point of the window lies.
    pub fn locate(&self, x: f64, y: f64) -> DVec2 {
        let frame = self.canvas.get_bounding_client_rect();
        (dvec2(x, y) - dvec2(frame.x(), frame.y())) / dvec2(frame.width(), frame.height()) * self.measures.size
    }

    /// The colours that the page's CSS gives. The defaults suit a host page of any brightness.
    pub fn theme(&self) -> Theme {
        // Either would give another colour than the one that is set.
        let (style, overrides) = (self.canvas.style(), ["transition", "forced-color-adjust"]);
        let own = overrides.map(|name| style.get_property_value(name).unwrap_or_default());
        for name in overrides {
            style.set_property_with_priority(name, "none", "important").ok();
        }
        let color = |value| self.resolve(value).unwrap_or_default();
        let theme = Theme {
            background: color("var(--carom-stage, transparent)"),
            ink: color("var(--carom-ink, #7c8894)"),
            line: color("var(--carom-line, #7c889455)"),
            accent: color("var(--carom-accent, #ffb545)"),
        };
        for (name, value) in overrides.into_iter().zip(own) {
            style.set_property(name, &value).ok();
        }
        theme
    }

    /// The browser computes an sRGB colour to `rgb(r, g, b)` or `rgba(r, g, b, a)`. Any other stays in its own space,
    /// but a mixture of it with itself comes as `color(srgb r g b / a)`.
    fn resolve(&self, value: &str) -> Option<Color> {
        let compute = |value: &str| {
            self.canvas.style().set_property("color", value).ok()?;
            window().get_computed_style(&self.canvas).ok()??.get_property_value("color").ok()
        };
        let (computed, full) = match compute(value)? {
            computed if computed.starts_with("rgb") => (computed, 1.0),
            _ => (compute(&["color-mix(in srgb,", value, ",", value, ")"].concat())?, 255.0),
        };
        let mut numbers = computed.split(['(', ' ']).map(js_sys::parse_float).filter(|number| !number.is_nan());
        let [red, green, blue] = [numbers.next()?, numbers.next()?, numbers.next()?].map(|channel| channel * full);
        Some([red, green, blue, 255.0 * numbers.next().unwrap_or(1.0)].map(|channel| (channel + 0.5) as u8))
    }
}

fn layout_size(element: &Element) -> DVec2 {
    dvec2(element.client_width().into(), element.client_height().into())
}

/// Browsers snap each side of a box to the device's pixels. Safari has no `devicePixelContentBoxSize` to ask.
fn device_pixels(canvas: &Element, density: f64) -> DVec2 {
    let (frame, rounded) = (canvas.get_bounding_client_rect(), layout_size(canvas));
    let (corner, size) = (dvec2(frame.x(), frame.y()), dvec2(frame.width(), frame.height()));
    let transformed = !size.abs_diff_eq(rounded, 1.0);
    let (corner, size) = if transformed { (DVec2::ZERO, rounded) } else { (corner, size) };
    (((corner + size) * density).round() - (corner * density).round()).max(DVec2::ONE)
}
