//! Every number that trades accuracy against work, with its reason. Each is a count or a ratio, never a length or a
//! speed, so that a scene behaves alike in any units.

pub(crate) mod attraction;
pub(crate) mod broad_phase;
pub(crate) mod contacts;
pub(crate) mod correction;
pub(crate) mod fields;
pub(crate) mod impacts;
pub(crate) mod intervals;
pub(crate) mod islands;
pub(crate) mod links;
pub(crate) mod rigid;
pub(crate) mod sleep;
pub(crate) mod threads;
