//! Piles.
