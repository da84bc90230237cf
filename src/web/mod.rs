//! The browser layer: translates to and from JavaScript, and owns browser resources.

#[cfg(feature = "allocator")]
mod allocator;
mod colors;
#[cfg(feature = "sandbox")]
mod controls;
mod crash;
#[cfg(feature = "sandbox")]
mod editing;
mod frame_loop;
mod host;
mod input;
#[cfg(feature = "sandbox")]
mod lab;
mod listeners;
mod painter;
mod runner;
#[cfg(feature = "sandbox")]
mod selecting;
#[cfg(feature = "sandbox")]
mod sharing;
mod sounding;
#[cfg(feature = "sandbox")]
mod storing;
mod surface;
#[cfg(feature = "threads")]
mod threads;
mod viewing;
mod world;

pub use runner::Runner;

fn window() -> web_sys::Window {
    web_sys::window().expect("a canvas belongs to a window")
}

/// A function that reads the real time, in seconds.
fn stopwatch() -> impl Fn() -> f64 {
    let performance = window().performance();
    move || performance.as_ref().map_or(0.0, |performance| performance.now() / 1000.0)
}
