//! What to draw and what a gesture means: plain data, no DOM.
