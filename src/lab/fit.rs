//! Laws fitted to trials, and the noise that gives a fit something to be uncertain about.
//!
//! Each law is a straight line once x, or for a power both x and y, is transformed, as a student would plot it by hand.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use super::curve::{self, Point};
use crate::population::dice::Dice;

const CURVE_POINTS: usize = 81;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Law {
    /// a·x + b
    Line,
    /// a·x² + b
    Square,
    /// a·√x + b
    Root,
    /// a/x + b
    Inverse,
    /// a·xᵇ
    Power,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Fit {
    pub a: f64,
    pub b: f64,
    /// The standard errors of a and b, which take three points.
    pub errors: Option<[f64; 2]>,
    /// How many points it is through. One that the law cannot take, such as a negative x under a root, is left out.
    pub count: usize,
    /// Points to draw, from the least x to the greatest.
    pub curve: Vec<[f64; 2]>,
}

impl Law {
    fn straightened(self, x: f64) -> f64 {
        match self {
            Self::Line => x,
            Self::Square => x * x,
            Self::Root => x.sqrt(),
            Self::Inverse => 1.0 / x,
            Self::Power => libm::log(x),
        }
    }

    /// None without two points that differ in x.
    pub fn fit(self, points: &[[f64; 2]]) -> Option<Fit> {
        let is_power = self == Self::Power;
        let sign = if points.iter().any(|&[_, y]| y > 0.0) { 1.0 } else { -1.0 };
        let straight = |&[x, y]: &[f64; 2]| {
            let point = Point { x: self.straightened(x), y: if is_power { libm::log(sign * y) } else { y } };
            (point.x.is_finite() && point.y.is_finite()).then_some((x, point))
        };
        let (xs, used): (Vec<f64>, Vec<Point>) = points.iter().filter_map(straight).unzip();
        let line = curve::line(&used)?;
        let restored = |y: f64| if is_power { sign * libm::exp(y) } else { y };
        let (least, most) = xs.iter().fold((xs[0], xs[0]), |(least, most), &x| (least.min(x), most.max(x)));
        let curve = (0..CURVE_POINTS).map(|point| least + (most - least) * point as f64 / (CURVE_POINTS - 1) as f64);
        let curve = curve.map(|x| [x, restored(line.slope * self.straightened(x) + line.intercept)]);
        let factor = restored(line.intercept);
        let ([a, b], errors) = match is_power {
            true => ([factor, line.slope], [factor.abs() * line.intercept_error, line.slope_error]),
            false => ([line.slope, line.intercept], [line.slope_error, line.intercept_error]),
        };
        let curve = curve.filter(|[_, y]| y.is_finite()).collect();
        Some(Fit { a, b, errors: (used.len() > 2).then_some(errors), count: used.len(), curve })
    }
}

/// A draw from the standard normal distribution that depends on every one of `keys` (Box and Muller).
pub(crate) fn noise(keys: &[u64]) -> f64 {
    let mut dice = Dice::new(keys);
    (-2.0 * libm::log(1.0 - dice.share())).sqrt() * libm::cos(TAU * dice.share())
}
