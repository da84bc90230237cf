//! Colours balls and loose bodies by their speed or their mass.

use super::marks::Color;
use crate::{
    balls::Balls,
    math::{lesser, nearest},
    model::{self, ColorBy},
    world::World,
};

/// From the least to the most. It grows steadily lighter, so it reads without hue, and it shows on either stage.
pub(crate) const RAMP: [model::Color; 4] = [
    model::Color([0x3f, 0x5e, 0xd8]),
    model::Color([0xb0, 0x58, 0xc0]),
    model::Color([0xf2, 0x78, 0x58]),
    model::Color([0xfb, 0xc2, 0x3a]),
];
/// The ramp in even steps.
static SHADES: [[u8; 3]; 256] = {
    let (mut shades, mut index, steps) = ([[0; 3]; 256], 0, 255 / (RAMP.len() - 1));
    while index < 3 * 256 {
        let (shade, channel) = (index / 3, index % 3);
        let (from, to) = (RAMP[shade / steps].0[channel] as usize, RAMP[shade.div_ceil(steps)].0[channel] as usize);
        shades[shade][channel] = ((from * (steps - shade % steps) + to * (shade % steps) + steps / 2) / steps) as u8;
        index += 1;
    }
    shades
};
/// The top of the scale of speeds, over their root mean square. It stays put while that is within `LEEWAY` of it.
const HEADROOM: f64 = 2.0;
const LEEWAY: [f64; 2] = [0.45, 1.25];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tint {
    pub by: ColorBy,
    /// What the ends of the ramp stand for. Masses are spread along it by their logarithms.
    pub range: [f64; 2],
}

impl Tint {
    /// Fits the range to `world`. A scale of speeds reaches at least `least_speed`, so that rest looks like rest.
    pub fn fit(&mut self, world: &World, least_speed: f64) {
        let (by, balls, centres) = (world.about().view.color_by, &world.balls, &world.bodies.centres);
        let loose = (0..centres.len()).filter(|&slot| !centres.is_pinned(slot)).map(|slot| (centres, slot));
        let things = (0..balls.len()).map(|slot| (balls, slot)).chain(loose);
        let range = match by {
            ColorBy::Ball => [0.0; 2],
            ColorBy::Mass => {
                let masses = things.map(|(list, slot)| [list.mass[slot]; 2]);
                masses.reduce(|[low, high], [mass, _]| [low.min(mass), high.max(mass)]).unwrap_or_default()
            }
            ColorBy::Speed => {
                let (squares, count) = things.fold((0.0, 0), |(sum, count), (list, slot)| {
                    (sum + list.velocity[slot].length_squared(), count + 1)
                });
                let top = (HEADROOM * (squares / f64::from(count.max(1))).sqrt()).max(least_speed);
                let suits = self.by == by && (LEEWAY[0]..=LEEWAY[1]).contains(&(top / self.range[1]));
                if suits { self.range } else { [0.0, rounded_up(top)] }
            }
        };
        *self = Self { by, range };
    }

    /// The colour of a ball, or of the centre of a body, that would otherwise show its `own`.
    #[inline(always)]
    pub fn shown(&self, balls: &Balls, slot: usize, own: Color) -> Color {
        if matches!(self.by, ColorBy::Ball) { own } else { self.on_ramp(balls, slot, own) }
    }

    #[inline(always)]
    fn on_ramp(&self, balls: &Balls, slot: usize, own: Color) -> Color {
        let [low, high] = self.range;
        let share = match self.by {
            ColorBy::Ball => return own,
            ColorBy::Speed => balls.velocity[slot].length() / high,
            ColorBy::Mass if low == high => 0.5,
            ColorBy::Mass => libm::log(balls.mass[slot] / low) / libm::log(high / low),
        };
        let [red, green, blue] = SHADES[usize::from(nearest(lesser(1.0, share) * 255.0) as u8)];
        [red, green, blue, own[3]]
    }
}

/// The next round number.
fn rounded_up(value: f64) -> f64 {
    let mut power = 1.0;
    while power > value {
        power /= 10.0;
    }
    while 10.0 * power < value {
        power *= 10.0;
    }
    power * [1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0].into_iter().find(|digit| digit * power >= value).unwrap_or(10.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kit::stage;

    fn colors(by: &str) -> Vec<model::Color> {
        let mut stage = stage(&format!(
            r#""view": {{"colorBy": "{by}"}}, "balls": [
            {{"position": [0, 0], "radius": 1, "mass": 1000}},
            {{"position": [3, 0], "radius": 1, "mass": 10, "velocity": [0, 0]}},
            {{"position": [6, 0], "radius": 1, "mass": 100, "velocity": [0, 0]}},
            {{"position": [9, 0], "radius": 1, "mass": 1, "velocity": [30, 40]}}]"#
        ));
        stage.compose().balls.iter().map(|disc| model::Color([disc.color[0], disc.color[1], disc.color[2]])).collect()
    }

    #[test]
    fn masses_in_equal_ratios_lie_evenly_along_the_ramp() {
        assert_eq!(colors("mass"), [RAMP[3], RAMP[1], RAMP[2], RAMP[0]]);
    }

    #[test]
    fn speeds_run_from_rest_to_twice_their_root_mean_square() {
        assert_eq!(colors("speed"), [RAMP[0], RAMP[0], RAMP[0], RAMP[3]]);
    }
}
