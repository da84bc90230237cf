//! The JavaScript `World`.
