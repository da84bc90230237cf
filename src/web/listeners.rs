//! The owner of every listener and observer. Dropping it removes them all.

use std::{
    cell::RefCell,
    rc::{Rc, Weak},
};

use gloo_events::{EventListener, EventListenerOptions};
use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{Event, EventTarget, IntersectionObserver, IntersectionObserverEntry, ResizeObserver};

use super::{frame_loop::FrameLoop, window};
use crate::model::json;

type Slot = RefCell<Option<EventListener>>;

pub(super) struct Listeners {
    frames: Rc<FrameLoop>,
    events: Vec<EventListener>,
    density: Rc<Slot>,
    sizes: ResizeObserver,
    sight: IntersectionObserver,
    _callbacks: [Closure<dyn Fn(Array)>; 2],
}

impl Listeners {
    /// Keeps the loop in step with its surroundings: sizes, colours, visibility and the life of the context.
    pub fn new(frames: &Rc<FrameLoop>) -> Result<Self, JsValue> {
        let on_size = observer_callback(frames, |frames, _| frames.resize());
        let on_sight = observer_callback(frames, |frames, entries| {
            let on_screen = entries.at(-1).unchecked_into::<IntersectionObserverEntry>().is_intersecting();
            if frames.on_screen.replace(on_screen) != on_screen {
                frames.sight_changed();
            }
        });
        let mut this = Self {
            frames: Rc::clone(frames),
            events: Vec::new(),
            density: Rc::default(),
            sizes: ResizeObserver::new(on_size.as_ref().unchecked_ref())?,
            sight: IntersectionObserver::new(on_sight.as_ref().unchecked_ref())?,
            _callbacks: [on_size, on_sight],
        };

        let surface = frames.surface.borrow();
        this.sizes.observe(&surface.canvas);
        this.sizes.observe(&surface.room);
        this.sight.observe(&surface.canvas);
        watch_density(Rc::clone(frames), Rc::downgrade(&this.density));
        if let Some(document) = window().document() {
            this.on(&document, "visibilitychange", |frames, _| frames.sight_changed());
        }
        if let Some(scheme) = window().match_media("(prefers-color-scheme: dark)")? {
            this.on(&scheme, "change", |frames, _| frames.restyle());
        }
        this.on(&surface.canvas, "webglcontextlost", |frames, event| {
            // Without this, the context never comes back.
            event.prevent_default();
            frames.surface.borrow_mut().painter.forget();
        });
        for restored in ["webglcontextrestored", "contextrestored"] {
            this.on(&surface.canvas, restored, |frames, _| frames.wake());
        }
        Ok(this)
    }

    pub fn on(&mut self, target: &EventTarget, name: &'static str, handle: fn(&FrameLoop, &Event)) {
        let (frames, options) = (Rc::clone(&self.frames), EventListenerOptions::enable_prevent_default());
        self.events.push(EventListener::new_with_options(target, name, options, move |event| {
            if !frames.crashed() {
                handle(&frames, event);
            }
        }));
    }
}

impl Drop for Listeners {
    fn drop(&mut self) {
        self.sizes.disconnect();
        self.sight.disconnect();
    }
}

fn observer_callback(frames: &Rc<FrameLoop>, handle: fn(&FrameLoop, Array)) -> Closure<dyn Fn(Array)> {
    let frames = Rc::clone(frames);
    Closure::new(move |entries| {
        if !frames.crashed() {
            handle(&frames, entries);
        }
    })
}

/// A window that moves to another screen changes density and not size. A media query can only tell that the density
/// has left one value, so each change needs a new one.
fn watch_density(frames: Rc<FrameLoop>, slot: Weak<Slot>) {
    // `{}` of a float would link 8 kB of formatting.
    let query = window().match_media(&format!("(resolution: {}dppx)", json::write(&window().device_pixel_ratio())));
    let (Some(holder), Ok(Some(query))) = (slot.upgrade(), query) else { return };
    holder.replace(Some(EventListener::once(&query, "change", move |_| {
        if !frames.crashed() {
            frames.resize();
            watch_density(frames, slot);
        }
    })));
}
