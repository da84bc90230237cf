//! Which tool is in hand, and its options.

use serde::Deserialize;

use super::{
    brush::BrushTool,
    emitter::EmitterTool,
    eraser::EraserTool,
    fields::{ChargeTool, Facing, ForceTool, RegionTool, SensorTool, Sign, Way},
    grab::GrabTool,
    joint::{Drive, JointTool},
    link::LinkTool,
    orbit::OrbitTool,
    pin::PinTool,
    select::SelectTool,
    shape::{Outline, ShapeTool, polygon::PolygonTool},
    wall::WallTool,
};
use crate::{
    editor::{
        snapping::Modifiers,
        template::{Order, Stuff},
        tools::{
            ball::BallTool,
            gesture::{Actions, Tool},
        },
    },
    model::{Color, JointKind},
};

/// A tool with its options. Mirrors www/src/tools/catalogue.ts.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Choice {
    pub(super) tool: Kind,
    pub(super) size: Size,
    pub(super) material: Material,
    pub(super) stroke: WallTool,
    pub(super) force: BrushTool,
    pub(super) drive: Drive,
    pub(super) sign: Sign,
    pub(super) way: Way,
    pub(super) facing: Facing,
    pub(super) pinned: bool,
    pub(super) adding: bool,
    pub(super) snap: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Kind {
    #[default]
    Ball,
    Orbit,
    Grab,
    Select,
    Box,
    Plank,
    Wheel,
    Polygon,
    Arc,
    Freehand,
    Wall,
    Hinge,
    Motor,
    Weld,
    Slider,
    Gear,
    Rope,
    Spring,
    Rod,
    Force,
    Charge,
    Electric,
    Magnetic,
    Liquid,
    Sensor,
    Pin,
    Emitter,
    Brush,
    Eraser,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Size {
    #[default]
    Mixed,
    Small,
    Medium,
    Large,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Material {
    #[default]
    Scene,
    Rubber,
    Steel,
    Clay,
    Ice,
}

impl Choice {
    pub fn order(self) -> Order {
        Order { radius: self.size.radius(), material: self.material.stuff() }
    }

    pub fn modifiers(self) -> Modifiers {
        Modifiers { adding: self.adding, free: self.snap == Some(false) }
    }

    pub fn tool(self, actions: Actions) -> Box<dyn Tool> {
        let shape = |outline| Box::new(ShapeTool { outline, pinned: self.pinned });
        match self.tool {
            Kind::Ball => Box::new(BallTool(actions)),
            Kind::Orbit => Box::new(OrbitTool(BallTool(actions))),
            Kind::Grab => Box::new(GrabTool),
            Kind::Wall => Box::new(self.stroke),
            Kind::Select => Box::new(SelectTool),
            Kind::Box => shape(Outline::Box),
            Kind::Plank => shape(Outline::Plank),
            Kind::Wheel => shape(Outline::Wheel),
            Kind::Arc => shape(Outline::Arc),
            Kind::Freehand => shape(Outline::Freehand),
            Kind::Polygon => Box::new(PolygonTool::new(self.pinned)),
            Kind::Hinge => Box::new(JointTool::Hinge),
            Kind::Motor => Box::new(JointTool::Motor(self.drive)),
            Kind::Weld => Box::new(JointTool::Weld),
            Kind::Slider => Box::new(JointTool::Slider),
            Kind::Gear => Box::new(LinkTool(JointKind::Gear)),
            Kind::Rope => Box::new(LinkTool(JointKind::Rope)),
            Kind::Spring => Box::new(LinkTool(JointKind::Spring)),
            Kind::Rod => Box::new(LinkTool(JointKind::Rod)),
            Kind::Force => Box::new(ForceTool),
            Kind::Charge => Box::new(ChargeTool { sign: self.sign, pinned: self.pinned }),
            Kind::Electric => Box::new(RegionTool::Electric(self.way)),
            Kind::Magnetic => Box::new(RegionTool::Magnetic(self.facing)),
            Kind::Liquid => Box::new(RegionTool::Liquid),
            Kind::Sensor => Box::new(SensorTool),
            Kind::Pin => Box::new(PinTool),
            Kind::Emitter => Box::new(EmitterTool),
            Kind::Brush => Box::new(self.force),
            Kind::Eraser => Box::new(EraserTool),
        }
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
