//! The scene format.

use glam::DVec2;

#[derive(Clone, Debug, Default)]
pub struct Scene {}

/// What holds for the whole world.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub dt: f64,
    pub gravity: DVec2,
    pub drag: Drag,
    pub attraction: Option<Attraction>,
    pub collisions: Collisions,
    pub bounds: Option<Bounds>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drag {
    pub linear: f64,
    pub quadratic: f64,
    pub braking: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attraction {
    pub g: f64,
    pub softening: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Collisions {
    #[default]
    Bounce,
    None,
    Merge,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: DVec2,
    pub max: DVec2,
    pub edges: Edges,
    pub restitution: Option<f64>,
    pub friction: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edges {
    pub left: EdgeMode,
    pub right: EdgeMode,
    pub bottom: EdgeMode,
    pub top: EdgeMode,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EdgeMode {
    #[default]
    Bounce,
    Wrap,
    Remove,
    Respawn,
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    pub from: DVec2,
    pub to: DVec2,
    pub restitution: Option<f64>,
    pub friction: Option<f64>,
}
