//! The browser layer: translates to and from JavaScript, and owns browser resources.

mod world;
