//! Where a fill puts its balls, and which of them it links.

use std::f64::consts::TAU;

use glam::DVec2;

use super::{crowd::Crowd, dice::Dice};
use crate::{
    balls::Balls,
    bodies::Bodies,
    geometry::{Form, heading},
    model::{Ball, Body, Collisions, Disc, Fill, Grid, Scatter, SceneError, Settings},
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
    /// The slots of the bodies, from before this fill, that lie where it may put something.
    obstacles: Vec<usize>,
    /// How far what the fill makes reaches, for each unit of its radius.
    reach: f64,
    work_left: i64,
}

impl Layout {
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice::new(&[seed]), crowd: None, obstacles: Vec::new(), reach: 1.0, work_left: SPARE_WORK }
    }

    /// Gets ready for `fill`, which is to keep clear of `balls` and `bodies`.
    pub fn begin(&mut self, fill: &Fill, balls: &Balls, bodies: &Bodies, settings: &Settings) {
        let region = fill.scatter.map(|scatter| (scatter.min, scatter.max));
        let region = region.or(fill.disc.map(|disc| (disc.center - disc.radius, disc.center + disc.radius)));
        self.reach = Form::new(fill.ball.shapes.clone()).map_or(1.0, |form| form.reach_from(DVec2::ZERO));
        let (margin, centres) = (self.reach * fill.ball.radius.high, &bodies.centres);
        let is_near = |things: &Balls, slot: usize, (min, max)| {
            let position: DVec2 = things.position[slot];
            (position.clamp(min, max) - position).abs().max_element() < things.radius[slot] + margin
        };
        self.obstacles =
            (0..bodies.len()).filter(|&slot| region.is_some_and(|region| is_near(centres, slot, region))).collect();
        // A small body counts as the disc that holds it.
        let small: Vec<usize> =
            self.obstacles.extract_if(.., |&mut slot| centres.radius[slot] <= 2.0 * margin).collect();
        let collide = settings.collisions != Collisions::None || !fill.ball.shapes.is_empty();
        self.obstacles.extend(small.iter().filter(|_| !collide));
        self.crowd = region.filter(|_| collide).map(|region| {
            let near = (0..balls.len()).filter(|&slot| is_near(balls, slot, region)).map(|slot| (balls, slot));
            let discs = near.chain(small.iter().map(|&slot| (centres, slot)));
            self.work_left -= (balls.len() + bodies.len()) as i64;
            let discs = discs.map(|(things, slot)| (things.position[slot], things.radius[slot]));
            Crowd::new(discs.collect(), margin, fill.count() as usize)
        });
    }

    /// The fill's ball number `index`.
    pub fn ball(&mut self, fill: &Fill, index: u32, bodies: &Bodies) -> Result<Ball, SceneError> {
        let ball = self.dice.ball(&fill.ball);
        let position = if let Some(grid) = fill.grid {
            grid.point(index) + self.dice.around(DVec2::splat(2.0 * grid.jitter))
        } else if let Some(ring) = fill.ring {
            ring.center + heading(TAU * f64::from(index) / f64::from(ring.count)) * ring.radius
        } else {
            self.free_spot(fill, self.reach * ball.radius, bodies).ok_or_else(|| {
                let problem = format!("found room for only {index} of {} balls", fill.count());
                SceneError::new("", problem + "; ask for fewer or smaller ones, or for a `grid`")
            })?
        };
        Ok(Ball { position, ..ball })
    }

    /// The body that a fill with shapes makes in place of a `ball`.
    pub fn body(&mut self, fill: &Fill, ball: Ball) -> Body {
        self.dice.body(&fill.ball, ball)
    }

    fn free_spot(&mut self, fill: &Fill, radius: f64, bodies: &Bodies) -> Option<DVec2> {
        self.work_left += WORK_PER_BALL;
        for _ in 0..TRIES {
            let spot = match fill.disc {
                Some(disc) => disc.point(&mut self.dice),
                None => fill.scatter?.point(radius, &mut self.dice)?,
            };
            let mut is_clear = self.obstacles.iter().all(|&slot| {
                let (form, centres) = (&bodies.rigid[slot].form, &bodies.centres);
                let is_far = spot.distance(centres.position[slot]) >= centres.radius[slot] + radius;
                self.work_left -= if is_far { 1 } else { form.corners.len() as i64 };
                is_far || form.distance(bodies.frame(slot).to_own(spot)) >= radius
            });
            if let Some(crowd) = &mut self.crowd {
                is_clear &= crowd.is_clear(spot, radius);
                self.work_left -= std::mem::take(&mut crowd.looks) as i64;
            }
            self.work_left -= WORK_PER_TRY;
            if self.work_left < 0 {
                break;
            } else if is_clear {
                self.crowd.iter_mut().for_each(|crowd| crowd.add(spot, radius));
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
