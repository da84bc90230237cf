//! Puts a [`Picture`] on a canvas.

mod canvas2d;
mod programs;
mod sprites;
mod webgl;

use wasm_bindgen::JsError;
use web_sys::HtmlCanvasElement;

use super::host::Host;
use crate::render::picture::Picture;

/// What is stretched over the whole picture: the page's drawing under it, its dust, and the page's drawing over it.
pub(super) type Sheets = [Option<HtmlCanvasElement>; 3];

pub(super) trait Painter {
    /// Fills the canvas, which has `density` of its pixels to each of the picture's.
    fn paint(&mut self, picture: &Picture, sheets: &Sheets, density: f64);

    /// Has the page make each sprite anew when it is next drawn.
    fn forget_sprites(&mut self);

    /// Drops whatever died with a lost context.
    fn forget(&mut self) {}
}

/// The best painter that the browser offers. It draws `image`, if any, in place of each disc. `host` makes the sprites.
pub(super) fn for_canvas(
    canvas: &HtmlCanvasElement,
    try_webgl: bool,
    image: Option<HtmlCanvasElement>,
    host: Option<Host>,
) -> Result<Box<dyn Painter>, JsError> {
    if try_webgl && let Some(painter) = webgl::WebGl::new(canvas, image.clone(), host.clone()) {
        return Ok(Box::new(painter));
    }
    let painter = canvas2d::Canvas2d::new(canvas, image, host)
        .ok_or_else(|| JsError::new("the canvas gives no drawing context"))?;
    Ok(Box::new(painter))
}
