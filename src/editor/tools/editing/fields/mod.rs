//! The tools for applied forces, charges, regions and sensors.

mod charge;
mod force;
mod region;
mod sensor;

pub(super) use self::{
    charge::{ChargeTool, Sign},
    force::ForceTool,
    region::{Facing, RegionTool, Way},
    sensor::SensorTool,
};
use crate::{
    editor::{figure::angle_of, state::Editor},
    geometry::heading,
};

/// The direction of `run`, snapped to a round angle. One along an axis is exactly so.
fn snapped_way(editor: &Editor, run: glam::DVec2) -> glam::DVec2 {
    heading(editor.snapped_angle(angle_of(run))).map(|part| if part.abs() < 1e-9 { 0.0 } else { part })
}
