//! The tools on the sandbox's rail.

mod brush;
mod emitter;
mod eraser;
mod grab;
mod link;
mod orbit;
mod pin;
#[cfg(test)]
mod tests;
mod wall;

use serde::Deserialize;

use self::{
    brush::BrushTool, emitter::EmitterTool, eraser::EraserTool, grab::GrabTool, link::LinkTool, orbit::OrbitTool,
    pin::PinTool, wall::WallTool,
};
use super::{BallTool, Order, Stuff, Tool};
use crate::{scene::Color, view::stage::Stage};

/// A tool with its options. Mirrors www/src/tools/catalogue.ts.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Choice {
    tool: Kind,
    size: Size,
    material: Material,
    stroke: WallTool,
    force: BrushTool,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    #[default]
    Ball,
    Orbit,
    Grab,
    Wall,
    Spring,
    Rod,
    Pin,
    Emitter,
    Brush,
    Eraser,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Size {
    #[default]
    Mixed,
    Small,
    Medium,
    Large,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Material {
    #[default]
    Scene,
    Rubber,
    Steel,
    Clay,
    Ice,
}

impl Choice {
    pub fn take_up(self, stage: &mut Stage) {
        stage.let_go();
        stage.bench.supply.order = Order { radius: self.size.radius(), material: self.material.stuff() };
        stage.tool = match self.tool {
            Kind::Ball => Box::new(BallTool(stage.actions)) as Box<dyn Tool>,
            Kind::Orbit => Box::new(OrbitTool(BallTool(stage.actions))),
            Kind::Grab => Box::new(GrabTool),
            Kind::Wall => Box::new(self.stroke),
            Kind::Spring => Box::new(LinkTool::Spring),
            Kind::Rod => Box::new(LinkTool::Rod),
            Kind::Pin => Box::new(PinTool),
            Kind::Emitter => Box::new(EmitterTool),
            Kind::Brush => Box::new(self.force),
            Kind::Eraser => Box::new(EraserTool),
        };
    }
}

impl Size {
    /// In pixels.
    fn radius(self) -> Option<f64> {
        match self {
            Self::Mixed => None,
            Self::Small => Some(8.0),
            Self::Medium => Some(18.0),
            Self::Large => Some(40.0),
        }
    }
}

impl Material {
    fn stuff(self) -> Option<(Stuff, Color)> {
        let (restitution, friction, rolling, density, color) = match self {
            Self::Scene => return None,
            Self::Rubber => (0.9, 0.9, 0.01, 1.0, [0xf2, 0x70, 0x4b]),
            Self::Steel => (0.6, 0.2, 0.002, 7.0, [0x8a, 0x99, 0xa8]),
            Self::Clay => (0.0, 0.9, 0.2, 1.6, [0xb5, 0x83, 0x5a]),
            Self::Ice => (0.3, 0.0, 0.0, 0.8, [0x8f, 0xd8, 0xf0]),
        };
        Some((Stuff { restitution, friction, rolling, density }, Color(color)))
    }
}
