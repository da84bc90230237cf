//! The frame loop. One frame is in flight at most, and none while the world is out of sight, or is untouched and either
//! paused or at rest.

use std::{
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
};

use js_sys::Function;
use wasm_bindgen::prelude::*;

use super::{colors, crash, host::Host, stopwatch, surface::Surface, window};
use crate::stage::state::Stage;

pub(super) struct FrameLoop {
    pub stage: RefCell<Stage>,
    pub surface: RefCell<Surface>,
    /// Whether any of the canvas is within the window.
    pub on_screen: Cell<bool>,
    /// Called after each frame with nothing, and before that with the reason for any refused edit.
    report: Function,
    host: Option<Host>,
    /// The real time up to which a world at rest has been told of the time that passes.
    resting: Cell<Option<f64>>,
    callback: Closure<dyn Fn(f64)>,
    request: Cell<Option<i32>>,
}

impl FrameLoop {
    pub fn new(stage: Stage, surface: Surface, report: Function, host: Option<Host>) -> Rc<Self> {
        Rc::new_cyclic(|this: &Weak<Self>| {
            let this = this.clone();
            Self {
                stage: RefCell::new(stage),
                surface: RefCell::new(surface),
                on_screen: Cell::new(true),
                report,
                host,
                resting: Cell::new(None),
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
        self.wake();
        change(&mut self.stage.borrow_mut())
    }

    /// Asks for a frame, in which the world may have something to do.
    pub fn wake(&self) {
        self.wake_as_of(0.0);
    }

    /// Likewise. A world at rest takes the steps of the last so many `seconds` after all.
    pub fn wake_as_of(&self, seconds: f64) {
        let (untold, stage) = (self.tell_time(seconds), &mut *self.stage.borrow_mut());
        if self.resting.take().is_some() {
            stage.editor.clock.owe(untold.min(seconds) * stage.editor.steps_per_second());
        }
        stage.rest.end();
        self.request_frame();
    }

    /// Brings the time of a world at rest up to so many `seconds` ago. Returns the real time that is left untold.
    pub fn tell_time(&self, seconds: f64) -> f64 {
        let Some(since) = self.resting.get() else { return 0.0 };
        let untold = stopwatch()() - since;
        let told = self.stage.borrow_mut().wait(untold - seconds);
        self.resting.set(Some(since + told));
        untold - told
    }

    /// Whether it is in sight, and yet has asked for no frame.
    pub fn is_idle(&self) -> bool {
        self.request.get().is_none() && self.is_seen()
    }

    /// Reads the page's colours again, and has every sprite made anew.
    pub fn restyle(&self) {
        let surface = &mut *self.surface.borrow_mut();
        surface.painter.forget_sprites();
        self.change(|stage| {
            stage.theme = colors::theme(&surface.canvas);
            stage.swatches.forget();
        });
    }

    fn request_frame(&self) {
        if self.is_idle() {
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
            self.tell_host(Host::begin_frame);
            self.draw();
            if self.resting.get().is_some() {
                self.wake();
            }
            self.report();
        }
    }

    pub fn draw(&self) {
        self.stage.borrow_mut().compose();
        let canvases = self.host.as_ref().and_then(|host| host.sheets().ok()).unwrap_or_default();
        let sheets =
            [0, 1].map(|index| Some(canvases.get(index)).filter(JsValue::is_truthy).map(JsCast::unchecked_into));
        self.surface.borrow_mut().paint(&self.stage.borrow().picture, sheets);
    }

    /// A trap unwinds nothing, so it leaves the stage borrowed for good.
    pub fn crashed(&self) -> bool {
        crash::has_panicked() || self.stage.try_borrow_mut().is_err()
    }

    fn frame(&self, milliseconds: f64) {
        self.tell_host(Host::begin_frame);
        self.advance(milliseconds / 1000.0);
        // Whatever has changed so far is in this frame's picture.
        self.request.set(None);
        let rests = self.stage.borrow().is_at_rest() && !self.host.as_ref().is_none_or(Host::needs_steps);
        if self.stage.borrow().editor.playing && rests {
            self.stage.borrow_mut().editor.clock.stop();
            self.resting.set(Some(stopwatch()()));
        } else if self.stage.borrow().editor.playing {
            self.request_frame();
        }
        self.draw();
        self.report();
    }

    fn advance(&self, now: f64) {
        let stopwatch = stopwatch();
        let Some(mut laps) = self.stage.borrow_mut().begin_frame(now, &stopwatch) else { return };
        while !self.crashed() && self.stage.borrow().has_step(&laps) {
            self.tell_host(Host::before_step);
            self.stage.borrow_mut().take_step(&mut laps, &stopwatch);
            self.tell_host(Host::after_step);
        }
        self.stage.borrow_mut().end_frame();
    }

    fn tell_host(&self, tell: fn(&Host) -> Result<(), JsValue>) {
        self.host.as_ref().map(tell);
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
