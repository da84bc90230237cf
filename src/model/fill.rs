//! Many balls in a few lines.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{
    Recipe,
    keys::{Vector, given, is_default, is_origin, is_zero},
};

/// Many balls, laid out as exactly one of `grid`, `scatter`, `disc` and `ring`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Fill {
    /// In rows and columns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grid: Option<Grid>,
    /// At random in a rectangle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scatter: Option<Scatter>,
    /// At random in a disc.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub disc: Option<Disc>,
    /// Evenly round a circle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ring: Option<Ring>,
    /// What the balls are like.
    pub ball: Recipe,
    /// Joins the neighbours in a grid or a ring.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub links: Option<Mesh>,
}

impl Fill {
    /// A fill that still needs one of its four layouts.
    pub fn new(ball: Recipe) -> Self {
        Self { grid: None, scatter: None, disc: None, ring: None, ball, links: None }
    }

    /// How many balls it asks for.
    pub(crate) fn count(&self) -> u64 {
        let counts = [self.scatter.map(|s| s.count), self.disc.map(|d| d.count), self.ring.map(|r| r.count)];
        let in_grid = self.grid.map(|grid| u64::from(grid.columns) * u64::from(grid.rows));
        in_grid.or(counts.into_iter().flatten().next().map(u64::from)).unwrap_or(0)
    }
}

/// Rows and columns. Ids run left to right, from the bottom row up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Grid {
    /// The centre of the bottom left ball.
    #[serde(default, with = "Vector", skip_serializing_if = "is_origin")]
    pub from: DVec2,
    /// Balls in a row.
    pub columns: u32,
    /// Rows.
    pub rows: u32,
    /// The distance between neighbouring centres.
    pub spacing: f64,
    /// Shifts every other row by half a spacing, and packs the rows as in a honeycomb.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hex: bool,
    /// Moves each ball by up to this much along each axis.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub jitter: f64,
}

impl Grid {
    /// A square grid from the origin.
    pub fn new(columns: u32, rows: u32, spacing: f64) -> Self {
        Self { from: DVec2::ZERO, columns, rows, spacing, hex: false, jitter: 0.0 }
    }
}

/// A rectangle of balls at random, clear of each other and of the balls before them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Scatter {
    /// The bottom left corner.
    #[serde(with = "Vector")]
    pub min: DVec2,
    /// The top right corner.
    #[serde(with = "Vector")]
    pub max: DVec2,
    /// How many.
    pub count: u32,
}

impl Scatter {
    /// That many between these corners.
    pub fn new(min: DVec2, max: DVec2, count: u32) -> Self {
        Self { min, max, count }
    }
}

/// A disc of balls at random, clear of each other and of the balls before them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Disc {
    /// Its middle.
    #[serde(default, with = "Vector", skip_serializing_if = "is_origin")]
    pub center: DVec2,
    /// How far from the middle a centre may lie.
    pub radius: f64,
    /// How near to the middle a centre may lie.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub hole: f64,
    /// How many.
    pub count: u32,
    /// The distance over which the density falls by a factor of e, as in a galaxy. Without it the disc is even.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub falloff: Option<f64>,
    /// Sets each ball circling the mass that lies nearer the middle. Needs `attraction`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub orbit: Option<Orbit>,
}

impl Disc {
    /// An even disc about the origin.
    pub fn new(radius: f64, count: u32) -> Self {
        Self { center: DVec2::ZERO, radius, hole: 0.0, count, falloff: None, orbit: None }
    }
}

/// Which way a disc turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Orbit {
    /// From x towards y.
    Counterclockwise,
    /// From y towards x.
    Clockwise,
}

/// Balls evenly round a circle. Ids run counter-clockwise from the x axis.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Ring {
    /// Its middle.
    #[serde(default, with = "Vector", skip_serializing_if = "is_origin")]
    pub center: DVec2,
    /// The distance from the middle to each centre.
    pub radius: f64,
    /// How many.
    pub count: u32,
}

impl Ring {
    /// A ring about the origin.
    pub fn new(radius: f64, count: u32) -> Self {
        Self { center: DVec2::ZERO, radius, count }
    }
}

/// Links between the neighbours in a fill, each at its starting length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Mesh {
    /// Makes them springs. Without it they are rods.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub stiffness: Option<f64>,
    /// The damping of each spring.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub damping: f64,
    /// Keeps the shape: adds a square grid's diagonals, or links across a ring.
    #[serde(default, skip_serializing_if = "is_default")]
    pub braced: bool,
    /// As for a spring or a rod.
    #[serde(rename = "breaksAt", default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub breaks_at: Option<f64>,
}
