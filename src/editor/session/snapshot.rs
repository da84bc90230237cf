//! A world put by, and what that costs.

use std::rc::Rc;

use crate::{balls::Row, model::Wall, world::World};

/// Upper estimates, in bytes, of what a clone holds besides the balls' own rows: for each ball its contacts and what
/// attraction keeps of it, and for each link its share of the linear system.
const BYTES_A_BALL: usize = 200;
const BYTES_A_LINK: usize = 1000;
/// Clones share a body's shapes, but not its contacts.
const BYTES_A_BODY: usize = 1500;
const BYTES_A_WORLD: usize = 8000;

#[derive(Clone)]
pub(super) struct Snapshot(pub Rc<World>);

impl Snapshot {
    pub fn of(world: &World) -> Self {
        Self(Rc::new(world.clone()))
    }

    pub fn bytes(&self) -> usize {
        footprint(&self.0)
    }
}

/// The most bytes that a snapshot of `world` takes.
pub(super) fn footprint(world: &World) -> usize {
    let links = world.links.springs().len() + world.links.rods().len() + world.joints.list.len();
    BYTES_A_WORLD
        + world.count() * (size_of::<Row>() + BYTES_A_BALL)
        + world.bodies.len() * BYTES_A_BODY
        + links * BYTES_A_LINK
        + world.walls.len() * size_of::<Wall>()
}
