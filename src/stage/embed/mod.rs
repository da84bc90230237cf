//! Fitting a world into someone else's page.

pub(crate) mod enclose;
pub(crate) mod obstacles;
