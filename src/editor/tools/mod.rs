//! What the pointer does.

pub(crate) mod ball;
pub(crate) mod carry;
#[cfg(feature = "sandbox")]
pub(crate) mod editing;
mod forecast;
pub(crate) mod gesture;
pub(crate) mod pan;
#[cfg(test)]
mod tests;
