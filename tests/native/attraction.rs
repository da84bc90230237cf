//! Attraction.
