//! The frame loop. One frame is in flight at most, and none while the world is paused and untouched, or out of sight.

use std::{
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
};

use js_sys::Function;
use wasm_bindgen::prelude::*;

use super::{crash, stopwatch, surface::Surface, window};
use crate::stage::state::Stage;

pub(super) struct FrameLoop {
    pub stage: RefCell<Stage>,
    pub surface: RefCell<Surface>,
    /// Whether any of the canvas is within the window.
    pub on_screen: Cell<bool>,
    /// Called after each frame with nothing, and before that with the reason for any refused edit.
    report: Function,
    callback: Closure<dyn Fn(f64)>,
    request: Cell<Option<i32>>,
}

impl FrameLoop {
    pub fn new(stage: Stage, surface: Surface, report: Function) -> Rc<Self> {
        Rc::new_cyclic(|this: &Weak<Self>| {
            let this = this.clone();
            Self {
                stage: RefCell::new(stage),
                surface: RefCell::new(surface),
                on_screen: Cell::new(true),
                report,
                callback: Closure::new(move |milliseconds| {
                    if let Some(this) = this.upgrade().filter(|this| !this.crashed()) {
                        this.frame(milliseconds);
                    }
                }),
                request: Cell::new(None),
            }
        })
    }

    /// Makes a change, and shows it at the next frame.
    pub fn change<T>(&self, change: impl FnOnce(&mut Stage) -> T) -> T {
        let result = change(&mut self.stage.borrow_mut());
        self.wake();
        result
    }

    pub fn wake(&self) {
        if self.request.get().is_none() && self.is_seen() {
            self.request.set(window().request_animation_frame(self.callback.as_ref().unchecked_ref()).ok());
        }
    }

    /// To be called when the canvas goes out of sight or comes back. The time in between does not count.
    pub fn sight_changed(&self) {
        self.cancel();
        self.change(|stage| stage.editor.clock.suspend());
    }

    /// Measures the canvas again, and draws at once: a resized canvas is blank.
    pub fn resize(&self) {
        if self.surface.borrow_mut().measure(&mut self.stage.borrow_mut()) {
            self.draw();
            self.report();
        }
    }

    pub fn draw(&self) {
        self.surface.borrow_mut().paint(self.stage.borrow_mut().compose());
    }

    /// A trap unwinds nothing, so it leaves the stage borrowed for good.
    pub fn crashed(&self) -> bool {
        crash::has_panicked() || self.stage.try_borrow_mut().is_err()
    }

    fn frame(&self, milliseconds: f64) {
        self.request.set(None);
        self.stage.borrow_mut().advance(milliseconds / 1000.0, &stopwatch());
        self.draw();
        if self.stage.borrow().editor.playing {
            self.wake();
        }
        self.report();
    }

    /// Nothing is borrowed meanwhile, so that a listener may call back in.
    fn report(&self) {
        let refusal = self.stage.borrow_mut().editor.refusal.take();
        if let Some(refusal) = refusal {
            self.report.call1(&JsValue::NULL, &refusal.to_string().into()).ok();
        }
        self.report.call0(&JsValue::NULL).ok();
    }

    fn is_seen(&self) -> bool {
        self.on_screen.get() && window().document().is_some_and(|document| !document.hidden())
    }

    fn cancel(&self) {
        if let Some(request) = self.request.take() {
            window().cancel_animation_frame(request).ok();
        }
    }
}

impl Drop for FrameLoop {
    fn drop(&mut self) {
        self.cancel();
    }
}
