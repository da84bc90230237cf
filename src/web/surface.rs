//! The canvas: its size, its colours and its painter.

use glam::{DVec2, dvec2};
use js_sys::Uint8ClampedArray;
use wasm_bindgen::{JsCast, JsError};
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement, ImageData};

use super::{
    host::Host,
    painter::{self, Painter},
    window,
};
use crate::{
    render::{dust::Dust, picture::Picture},
    stage::state::Stage,
};

pub(super) struct Surface {
    pub canvas: HtmlCanvasElement,
    /// The element whose shape the bounds may follow.
    pub room: Element,
    pub painter: Box<dyn Painter>,
    measures: Measures,
    /// What the latest picture's dust was drawn on.
    dust: Option<HtmlCanvasElement>,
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
        host: Option<Host>,
    ) -> Result<Self, JsError> {
        Ok(Self {
            painter: painter::for_canvas(&canvas, try_webgl, image, host)?,
            canvas,
            room,
            measures: Measures::default(),
            dust: None,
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

    pub fn paint(&mut self, picture: &Picture, [under, over]: [Option<HtmlCanvasElement>; 2]) {
        let sheets = [under, self.sheet_of(&picture.dust), over];
        self.painter.paint(picture, &sheets, self.measures.pixels.x / self.measures.size.x);
    }

    fn sheet_of(&mut self, Dust { size, pixels }: &Dust) -> Option<HtmlCanvasElement> {
        let kept = self.dust.take();
        if pixels.is_empty() {
            return None;
        }
        let sheet = kept.or_else(|| Some(window().document()?.create_element("canvas").ok()?.unchecked_into()))?;
        sheet.set_width(size.x);
        sheet.set_height(size.y);
        // A copy, since an image may not lie in memory that threads share.
        let bytes = Uint8ClampedArray::from(pixels.as_flattened());
        let image = ImageData::new_with_js_u8_clamped_array(&bytes, size.x).ok()?;
        let context: CanvasRenderingContext2d = sheet.get_context("2d").ok()??.unchecked_into();
        context.put_image_data(&image, 0.0, 0.0).ok()?;
        Some(self.dust.insert(sheet).clone())
    }

    /// Where on the picture a point of the window lies.
    pub fn locate(&self, x: f64, y: f64) -> DVec2 {
        let frame = self.canvas.get_bounding_client_rect();
        (dvec2(x, y) - dvec2(frame.x(), frame.y())) / dvec2(frame.width(), frame.height()) * self.measures.size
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
