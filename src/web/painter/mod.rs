//! Puts a [`Picture`] on a canvas.

mod canvas2d;
mod webgl;

use wasm_bindgen::JsError;
use web_sys::HtmlCanvasElement;

use crate::render::picture::Picture;

pub(super) trait Painter {
    /// Fills the canvas, which has `density` of its pixels to each of the picture's.
    fn paint(&mut self, picture: &Picture, density: f64);

    /// Drops whatever died with a lost context.
    fn forget(&mut self) {}
}

/// The best painter that the browser offers. It draws `image`, if any, in place of each disc.
pub(super) fn for_canvas(
    canvas: &HtmlCanvasElement,
    try_webgl: bool,
    image: Option<HtmlCanvasElement>,
) -> Result<Box<dyn Painter>, JsError> {
    if try_webgl && let Some(painter) = webgl::WebGl::new(canvas, image.clone()) {
        return Ok(Box::new(painter));
    }
    let painter =
        canvas2d::Canvas2d::new(canvas, image).ok_or_else(|| JsError::new("the canvas gives no drawing context"))?;
    Ok(Box::new(painter))
}
