//! What a frame asks of the view that owns it: `Host` in lib/host.ts.

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
extern "C" {
    /// Only `sprite` is called while anything is borrowed, so the others may call back in.
    #[wasm_bindgen(typescript_type = "object")]
    #[derive(Clone)]
    pub type Host;

    #[wasm_bindgen(method, catch, js_name = beginFrame)]
    pub(super) fn begin_frame(this: &Host) -> Result<(), JsValue>;

    #[wasm_bindgen(method, catch, js_name = beforeStep)]
    pub(super) fn before_step(this: &Host) -> Result<(), JsValue>;

    #[wasm_bindgen(method, catch, js_name = afterStep)]
    pub(super) fn after_step(this: &Host) -> Result<(), JsValue>;

    /// Whether it needs steps even while the world is at rest.
    #[wasm_bindgen(method, js_name = needsSteps)]
    pub(super) fn needs_steps(this: &Host) -> bool;

    /// The canvas to lay under the picture and the one to lay over it, each if any.
    #[wasm_bindgen(method, catch)]
    pub(super) fn sheets(this: &Host) -> Result<Array, JsValue>;

    #[wasm_bindgen(method, catch)]
    pub(super) fn sprite(
        this: &Host,
        medium: u32,
        source: &str,
        width: u32,
        height: u32,
        ink: u32,
    ) -> Result<HtmlCanvasElement, JsValue>;
}
