//! Who may touch, and where.
