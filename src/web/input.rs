//! Hands pointer, wheel and key events to the stage. An event that the stage has no use for is left to the page.

use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, EventTarget, HtmlCanvasElement, KeyboardEvent, PointerEvent, WheelEvent};

use super::{frame_loop::FrameLoop, listeners::Listeners, window};
#[cfg(feature = "sandbox")]
use crate::editor::snapping::Modifiers;
use crate::editor::{pointer::Pointer, tools::gesture::Actions};

/// The pixels of scrolling that double the zoom. A pinch on a touchpad arrives as finer scrolling with Ctrl.
const WHEEL_OCTAVE: f64 = 400.0;
const PINCH_OCTAVE: f64 = 70.0;
/// The pixels in a line of scrolling.
const LINE: f64 = 33.0;

#[wasm_bindgen]
extern "C" {
    /// web-sys rounds these to whole pixels.
    type Located;
    #[wasm_bindgen(method, getter, js_name = clientX)]
    fn x(this: &Located) -> f64;
    #[wasm_bindgen(method, getter, js_name = clientY)]
    fn y(this: &Located) -> f64;
}

pub(super) fn listen(listeners: &mut Listeners, canvas: &HtmlCanvasElement, actions: Actions, page_keys: bool) {
    listeners.on(canvas, "pointerdown", press);
    listeners.on(canvas, "pointermove", |frames, event| {
        if let Some(pointer) = pressed(frames, event) {
            frames.change(|stage| stage.drag(pointer));
        }
    });
    #[cfg(feature = "sandbox")]
    for name in ["pointermove", "pointerleave"] {
        listeners.on(canvas, name, hover);
    }
    listeners.on(canvas, "pointerup", |frames, event| {
        if let Some(pointer) = pressed(frames, event) {
            frames.change(|stage| stage.release(pointer));
        }
    });
    for lost in ["pointercancel", "lostpointercapture"] {
        listeners.on(canvas, lost, |frames, event| {
            if pressed(frames, event).is_some() {
                frames.change(|stage| stage.let_go());
            }
        });
    }
    if actions.zoom {
        canvas.style().set_property("touch-action", "none").ok();
        listeners.on(canvas, "wheel", zoom);
        listeners.on(canvas, "contextmenu", |_, event| event.prevent_default());
    } else if actions.add || actions.carry {
        // A finger that starts up or down scrolls the page; one that starts sideways is the stage's.
        canvas.style().set_property("touch-action", "pan-y pinch-zoom").ok();
    }

    let keyboard: EventTarget = if page_keys { window().into() } else { canvas.clone().into() };
    listeners.on(&keyboard, "keydown", key_down);
    listeners.on(&keyboard, "keyup", |frames, event| {
        let key = event.unchecked_ref::<KeyboardEvent>().key();
        if frames.stage.borrow_mut().hold_key(&key, false) {
            frames.wake();
        }
    });
    listeners.on(&keyboard, "blur", |frames, _| frames.change(|stage| stage.let_go()));
}

pub(super) fn pointer(frames: &FrameLoop, event: &Event) -> Pointer {
    let (details, place): (&PointerEvent, &Located) = (event.unchecked_ref(), event.unchecked_ref());
    #[cfg(feature = "sandbox")]
    {
        frames.stage.borrow_mut().editor.held = Modifiers { adding: details.shift_key(), free: details.alt_key() };
    }
    Pointer {
        id: details.pointer_id(),
        pixel: frames.surface.borrow().locate(place.x(), place.y()),
        time: event.time_stamp() / 1000.0,
        coarse: details.pointer_type() == "touch",
    }
}

/// The event's pointer, if the stage took its press.
fn pressed(frames: &FrameLoop, event: &Event) -> Option<Pointer> {
    let id = event.unchecked_ref::<PointerEvent>().pointer_id();
    let is_pressed = frames.stage.borrow().is_pressed(id);
    is_pressed.then(|| pointer(frames, event))
}

/// Only a tool that shows something at the pointer is worth a frame.
#[cfg(feature = "sandbox")]
fn hover(frames: &FrameLoop, event: &Event) {
    let pointer = Some(pointer(frames, event)).filter(|pointer| !pointer.coarse && event.type_() == "pointermove");
    frames.stage.borrow_mut().hover = pointer;
    if frames.stage.borrow().tool.follows_pointer() {
        frames.wake();
    }
}

fn press(frames: &FrameLoop, event: &Event) {
    let (pointer, details) = (pointer(frames, event), event.unchecked_ref::<PointerEvent>());
    let shift_pans = details.shift_key();
    #[cfg(feature = "sandbox")]
    let shift_pans = shift_pans && !frames.stage.borrow().tool.selects();
    if frames.change(|stage| stage.press(pointer, details.button() != 0 || shift_pans)) {
        capture(frames, pointer);
    }
}

/// Has the pointer's later events come to the canvas.
pub(super) fn capture(frames: &FrameLoop, pointer: Pointer) {
    // This fails only for an event made by a script, which has no real pointer to capture.
    frames.surface.borrow().canvas.set_pointer_capture(pointer.id).ok();
}

fn zoom(frames: &FrameLoop, event: &Event) {
    let (wheel, place): (&WheelEvent, &Located) = (event.unchecked_ref(), event.unchecked_ref());
    event.prevent_default();
    let pixels = wheel.delta_y() * if wheel.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { LINE };
    let octaves = (-pixels / if wheel.ctrl_key() { PINCH_OCTAVE } else { WHEEL_OCTAVE }).clamp(-1.0, 1.0);
    let pixel = frames.surface.borrow().locate(place.x(), place.y());
    frames.change(|stage| stage.editor.framing.zoom(js_sys::Math::pow(2.0, octaves), pixel));
}

fn key_down(frames: &FrameLoop, event: &Event) {
    let key: &KeyboardEvent = event.unchecked_ref();
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let in_a_field =
        target.is_some_and(|target| target.matches("input:not([type=checkbox]), select, textarea") == Ok(true));
    if in_a_field || event.default_prevented() || key.alt_key() || key.ctrl_key() || key.meta_key() {
        return;
    }
    if frames.stage.borrow_mut().hold_key(&key.key(), true) {
        event.prevent_default();
        frames.wake();
    }
}
