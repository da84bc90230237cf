//! A panic is a bug: every frame loop stops, and the page hears of it in a `carom-panic` event on the window.

use std::sync::{
    Once,
    atomic::{AtomicBool, Ordering},
};

use web_sys::{CustomEvent, CustomEventInit};

static PANICKED: AtomicBool = AtomicBool::new(false);

pub(super) fn has_panicked() -> bool {
    PANICKED.load(Ordering::Relaxed)
}

pub(super) fn announce_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        console_error_panic_hook::set_once();
        let earlier_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            PANICKED.store(true, Ordering::Relaxed);
            let details = CustomEventInit::new();
            details.set_detail(&panic.to_string().into());
            // A worker has no window.
            if let Some(window) = web_sys::window()
                && let Ok(event) = CustomEvent::new_with_event_init_dict("carom-panic", &details)
            {
                window.dispatch_event(&event).ok();
            }
            earlier_hook(panic);
        }));
    });
}
