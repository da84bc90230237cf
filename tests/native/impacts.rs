//! Impacts.
