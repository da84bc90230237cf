//! A running scene.

mod breaking;
mod clock;
mod columns;
mod edit;
mod fills;
mod impacts;
mod load;
mod machines;
pub(crate) mod memory;
#[cfg(test)]
mod oracles;
mod parts;
mod pushing;
mod queries;
mod read;
#[cfg(all(feature = "sandbox", any(target_arch = "wasm32", test)))]
mod rebuild;
mod save;
mod step;
mod sweeps;
mod totals;
mod upkeep;
#[cfg(any(target_arch = "wasm32", test))]
mod waiting;
mod warnings;

use self::{clock::Clock, impacts::ImpactLog, queries::Queries, sweeps::Departures};
pub use self::{
    columns::Column,
    edit::Edit,
    impacts::{Impact, Side, Struck},
    queries::{Contact, Event, Force, ForceKind, FreeBody, Hit, Party},
    totals::{Energy, Totals},
    warnings::{Warning, WarningKind},
};
use crate::{
    balls::Balls,
    bodies::{Bodies, Joints},
    forces::{
        attraction::{Attractor, BodyAttractor},
        controls::Controls,
        fields::Fields,
        nudges::Nudges,
    },
    links::Links,
    model::{About, Region, Settings, Wall},
    population::Population,
    rigid::Sweep,
    solver::Solver,
};

/// A running scene. A clone goes on bit for bit as its original does.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) settings: Settings,
    pub(crate) balls: Balls,
    /// By ascending id, which each one has.
    pub(crate) walls: Vec<Wall>,
    /// Likewise.
    pub(crate) regions: Vec<Region>,
    pub(crate) links: Links,
    pub(crate) bodies: Bodies,
    pub(crate) joints: Joints,
    about: About,
    population: Population,
    controls: Controls,
    nudges: Nudges,
    attractor: Attractor,
    body_attractor: BodyAttractor,
    fields: Fields,
    departures: Departures,
    /// The walls and edges that travel in this step.
    sweeps: Vec<Sweep>,
    solver: Solver,
    clock: Clock,
    /// The next id for a wall, a spring, a rod, an emitter, a joint and a region, indexed by `Part`.
    next_ids: [u32; 6],
    log: ImpactLog,
    queries: Queries,
    warnings: Vec<Warning>,
    /// The slots of the balls about to be removed.
    leaving: Vec<u32>,
    /// The slots of the balls about to respawn.
    strays: Vec<u32>,
    /// The revision of the balls at which their `linked` marks were made.
    marked: Option<u64>,
}
