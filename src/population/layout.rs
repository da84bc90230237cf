//! Where a fill puts its balls, and which of them it links.

use std::f64::consts::TAU;

use glam::DVec2;

use super::{crowd::Crowd, dice::Dice};
use crate::{
    balls::Balls,
    geometry::heading,
    model::{Ball, Collisions, Disc, Fill, Grid, Scatter, SceneError, Settings},
};

/// The work that the fills of one scene may spend on finding free spots, in discs looked at, beyond `WORK_PER_BALL`.
const SPARE_WORK: i64 = 100_000_000;
/// What each ball placed adds to that allowance.
const WORK_PER_BALL: i64 = 100;
/// What drawing one spot costs, in the same unit.
const WORK_PER_TRY: i64 = 20;
/// A ball that finds no free spot in this many tries has none.
const TRIES: usize = 100_000;

/// Draws the balls of a scene's fills.
pub(crate) struct Layout {
    dice: Dice,
    /// `None` where balls may overlap.
    crowd: Option<Crowd>,
    work_left: i64,
}

impl Layout {
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice::new(&[seed]), crowd: None, work_left: SPARE_WORK }
    }

    /// Gets ready for `fill`, which is to keep clear of `balls`.
    pub fn begin(&mut self, fill: &Fill, balls: &Balls, settings: &Settings) {
        let region = fill.scatter.map(|scatter| (scatter.min, scatter.max));
        let region = region.or(fill.disc.map(|disc| (disc.center - disc.radius, disc.center + disc.radius)));
        self.crowd = region.filter(|_| settings.collisions != Collisions::None).map(|(min, max)| {
            let margin = fill.ball.radius.high;
            let near = balls.position.iter().zip(&balls.radius).filter(|&(position, radius)| {
                (position.clamp(min, max) - *position).abs().max_element() < radius + margin
            });
            self.work_left -= balls.len() as i64;
            Crowd::new(near.map(|(&position, &radius)| (position, radius)).collect(), margin, fill.count() as usize)
        });
    }

    /// The fill's ball number `index`.
    pub fn ball(&mut self, fill: &Fill, index: u32) -> Result<Ball, SceneError> {
        let ball = self.dice.ball(&fill.ball);
        let position = if let Some(grid) = fill.grid {
            grid.point(index) + self.dice.around(DVec2::splat(2.0 * grid.jitter))
        } else if let Some(ring) = fill.ring {
            ring.center + heading(TAU * f64::from(index) / f64::from(ring.count)) * ring.radius
        } else {
            self.free_spot(fill, ball.radius).ok_or_else(|| {
                let problem = format!("found room for only {index} of {} balls", fill.count());
                SceneError::new("", problem + "; ask for fewer or smaller ones, or for a `grid`")
            })?
        };
        Ok(Ball { position, ..ball })
    }

    fn free_spot(&mut self, fill: &Fill, radius: f64) -> Option<DVec2> {
        self.work_left += WORK_PER_BALL;
        for _ in 0..TRIES {
            let spot = match fill.disc {
                Some(disc) => disc.point(&mut self.dice),
                None => fill.scatter?.point(radius, &mut self.dice)?,
            };
            let Some(crowd) = &mut self.crowd else { return Some(spot) };
            let is_clear = crowd.is_clear(spot, radius);
            self.work_left -= WORK_PER_TRY + std::mem::take(&mut crowd.looks) as i64;
            if self.work_left < 0 {
                break;
            } else if is_clear {
                crowd.add(spot, radius);
                return Some(spot);
            }
        }
        None
    }
}

impl Grid {
    fn point(self, index: u32) -> DVec2 {
        let (column, row) = (f64::from(index % self.columns), index / self.columns);
        let (shift, rise) = if self.hex { (0.5 * f64::from(row % 2), 0.75f64.sqrt()) } else { (0.0, 1.0) };
        self.from + DVec2::new(column + shift, f64::from(row) * rise) * self.spacing
    }
}

impl Scatter {
    /// A centre that keeps a ball of this radius inside, if there is one.
    fn point(self, radius: f64, dice: &mut Dice) -> Option<DVec2> {
        let room = self.max - self.min - 2.0 * radius;
        (room.min_element() >= 0.0).then(|| self.min.midpoint(self.max) + dice.around(room))
    }
}

impl Disc {
    fn point(self, dice: &mut Dice) -> DVec2 {
        let (inner, outer) = (self.hole, self.radius);
        let distance = match self.falloff {
            None => (inner * inner + (outer * outer - inner * inner) * dice.share()).sqrt(),
            Some(falloff) => inner + falloff * exponential_depth(inner / falloff, (outer - inner) / falloff, dice),
        };
        self.center + heading(TAU * dice.share()) * distance
    }
}

/// Draws x from 0 to `width` with density (`hole` + x)·e⁻ˣ, as that of an exponential disc beyond a hole.
fn exponential_depth(hole: f64, width: f64, dice: &mut Dice) -> f64 {
    // Draws with density e^(−x/2), and keeps a draw in proportion to the rest, which keeps half or more.
    let rest = |x: f64| (hole + x) * libm::exp(-0.5 * x);
    let (peak, span) = (rest(crate::math::clamp(2.0 - hole, 0.0, width)), libm::expm1(-0.5 * width));
    loop {
        let x = -2.0 * libm::log1p(span * dice.share());
        if dice.share() * peak <= rest(x) {
            return x;
        }
    }
}

/// The later neighbours that the fill's ball number `index` is linked to.
pub(crate) fn neighbours(fill: &Fill, index: u32, braced: bool) -> [Option<u32>; 4] {
    if let Some(Grid { columns, rows, hex, .. }) = fill.grid {
        let (column, row) = (index % columns, index / columns);
        let (left, right, up) = (column > 0, column + 1 < columns, row + 1 < rows);
        let (leans_left, leans_right) = if hex { (row % 2 == 0, row % 2 == 1) } else { (braced, braced) };
        let above = index + columns;
        return [
            right.then_some(index + 1),
            up.then_some(above),
            (up && left && leans_left).then_some(above - 1),
            (up && right && leans_right).then_some(above + 1),
        ];
    }
    // A chord of half the ring or more would repeat a shorter one, or itself from the far end.
    let count = fill.count() as u32;
    let chord =
        |reach: u32| (2 * reach < count || (2 * reach == count && index < reach)).then_some((index + reach) % count);
    let across = count / 3;
    [chord(1), chord(2).filter(|_| braced), chord(across).filter(|_| braced && across > 2), None]
}
