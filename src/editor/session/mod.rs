//! A run of a world. Every step and edit, the console's too, passes through its `Session`.
//!
//! The sandbox's is [`recorded`]: it keeps the work apart from the run, and can go back through both. The package's is
//! `plain`.

#[cfg(feature = "sandbox")]
mod history;
mod occasion;
#[cfg(not(feature = "sandbox"))]
mod plain;
#[cfg(feature = "sandbox")]
mod recorded;
#[cfg(feature = "sandbox")]
mod rewinding;
#[cfg(feature = "sandbox")]
mod snapshot;
#[cfg(all(test, feature = "sandbox"))]
mod tests;
#[cfg(feature = "sandbox")]
mod timeline;
#[cfg(feature = "sandbox")]
mod undoing;

pub(crate) use self::occasion::{Author, Occasion};
#[cfg(not(feature = "sandbox"))]
pub(crate) use self::plain::Session;
#[cfg(feature = "sandbox")]
pub(crate) use self::recorded::Session;
