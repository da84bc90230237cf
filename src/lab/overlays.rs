//! What the lab draws on the stage. Sizes are in pixels.

use glam::{DVec2, dvec2};
use serde::Serialize;

use super::{
    arrows::{self, Arrows, Vector},
    face::Face,
    orders::SMALL_SCENE,
    recorder::Lab,
    recording::FEW_BALLS,
    sample::weighted_mean,
};
use crate::{
    part::{Kind, Part, PartId},
    render::{
        camera::Camera,
        marks::{Color, Theme, faded},
        moment::Moment,
        pen::Pen,
        picture::Picture,
    },
};

/// The least distance between the grid's strong lines, which have four faint ones between them.
const GRID_SPACING: f64 = 70.0;
/// Of each ball's strobe marks, this many of the latest are drawn.
const STROBE_MARKS: usize = 300;
/// How far a label stands from what it names.
const LABEL_GAP: f64 = 14.0;

/// Marks have no text, so the page writes these over the picture.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Label {
    pixel: DVec2,
    ball: Option<Face>,
    speed: Option<f64>,
    symbol: Option<&'static str>,
}

/// What the page needs to letter the latest picture.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Lettering {
    labels: Vec<Label>,
    /// The length between the grid's strong lines.
    grid_step: f64,
    /// The point in the middle of the screen.
    center: DVec2,
    /// Pixels to a unit of length.
    scale: f64,
    size: DVec2,
}

#[derive(Default)]
pub(crate) struct Overlays {
    pub lettering: Lettering,
    /// The recording that the arrows were scaled for.
    take: u32,
    arrows: Arrows,
}

impl Overlays {
    /// Follows the world's own picture. `second` is the simulated time that passes in a real one.
    pub fn draw(
        &mut self,
        lab: &Lab,
        moment: Moment,
        camera: &Camera,
        second: f64,
        theme: &Theme,
        picture: &mut Picture,
    ) {
        if std::mem::replace(&mut self.take, lab.takes) != lab.takes {
            self.arrows = Arrows::default();
        }
        let (orders, world) = (&lab.orders, moment.world);
        let grid_step = round_length(GRID_SPACING / camera.scale);

        let earlier = picture.under.len();
        let pen = &mut picture.pen_under(camera);
        if orders.grid {
            grid(grid_step / 5.0, faded(theme.line, 0.4), pen);
            grid(grid_step, theme.line, pen);
        }
        if let Some([from, to]) = orders.part.and_then(|part| ends(part, moment)) {
            pen.line(from, to, 12.0, faded(theme.accent, 0.3));
        }
        if let Some(interval) = orders.strobe {
            strobe(lab, moment, interval, pen);
        }
        // These go beneath the walls and links too.
        picture.under.rotate_left(earlier);

        let pen = &mut picture.pen_over(camera);
        let inspected = orders.part.filter(|part| part.kind == Kind::Ball).map(|part| part.id).or(orders.ball);
        if let Some(slot) = inspected.filter(|_| orders.open).and_then(|id| world.balls.slot(id)) {
            pen.ring(moment.position(slot), world.balls.radius[slot] * camera.scale + 3.0, 2.0, theme.accent);
        }
        let mut labels = self.draw_arrows(lab, moment, second, theme.ink, pen);
        if orders.center_of_mass {
            labels.extend(center_of_mass(moment, theme, pen));
        }
        if let Some(ends) = orders.ruler {
            ruler(ends, grid_step / 5.0, theme.accent, pen);
        }
        self.lettering = Lettering { labels, grid_step, center: camera.center, scale: camera.scale, size: camera.size };
    }

    /// Every ball of a small scene has arrows, and otherwise the chosen one. Only a few have labels.
    fn draw_arrows(&self, lab: &Lab, moment: Moment, second: f64, ink: Color, pen: &mut Pen) -> Vec<Label> {
        let (orders, world, camera) = (&lab.orders, moment.world, *pen.camera);
        let wanted = [
            (Vector::Momentum, orders.momentum),
            (Vector::Acceleration, orders.acceleration),
            (Vector::Velocity, orders.velocity),
        ];
        let kinds = wanted.iter().filter(|(_, is_on)| *is_on).count();
        let mut labels = Vec::new();
        if kinds == 0 && !orders.open {
            return labels;
        }
        let chosen = orders.ball.and_then(|id| world.balls.slot(id));
        let slots: Vec<usize> =
            if world.count() <= SMALL_SCENE { (0..world.count()).collect() } else { chosen.into_iter().collect() };
        let is_labelled = |slot: usize| world.count() <= FEW_BALLS || Some(slot) == chosen;

        for (vector, _) in wanted.into_iter().filter(|(_, is_on)| *is_on) {
            let measured =
                self.arrows.measure(vector, lab, world, &slots, [second, camera.size.max_element() / camera.scale]);
            for (&slot, arrow) in slots.iter().zip(measured) {
                if arrows::draw(vector, moment.position(slot), arrow, ink, pen) && kinds > 1 && is_labelled(slot) {
                    // Each kind has its own side of the tip, since velocity and momentum always point the same way.
                    let side = DVec2::from([[0.0, -1.3], [1.0, 0.0], [0.0, 1.0]][vector as usize]);
                    let aside = arrow.normalize().rotate(side) * (LABEL_GAP / camera.scale);
                    let pixel = camera.project(moment.position(slot) + arrow + aside);
                    labels.push(Label { pixel, symbol: Some(vector.symbol()), ..Label::default() });
                }
            }
        }
        for slot in slots.into_iter().filter(|&slot| is_labelled(slot)) {
            let above = dvec2(0.0, world.balls.radius[slot] * camera.scale + 1.4 * LABEL_GAP);
            labels.push(Label {
                pixel: camera.project(moment.position(slot)) - above,
                ball: Some(Face::of(world, slot)),
                speed: (orders.velocity && !world.balls.is_pinned(slot)).then(|| world.balls.velocity[slot].length()),
                symbol: None,
            });
        }
        labels
    }
}

/// The least of 1, 2 and 5 times a power of ten that is no shorter than `least`.
fn round_length(least: f64) -> f64 {
    let decade = libm::exp10(libm::log10(least).floor());
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * decade).find(|&length| length >= least).unwrap_or(10.0 * decade)
}

fn grid(step: f64, color: Color, pen: &mut Pen) {
    let camera = *pen.camera;
    let half = camera.size / (2.0 * camera.scale);
    let (min, max) = (camera.center - half, camera.center + half);
    let first = (min / step).ceil();
    for line in (0..=(2.0 * half.max_element() / step) as u32).map(f64::from) {
        let at = (first + line) * step;
        pen.line(dvec2(at.x, min.y), dvec2(at.x, max.y), 1.0, color);
        pen.line(dvec2(min.x, at.y), dvec2(max.x, at.y), 1.0, color);
    }
}

/// The ends of a wall or a link.
fn ends(part: PartId, moment: Moment) -> Option<[DVec2; 2]> {
    let world = moment.world;
    let ids = match part.read(world)? {
        Part::Wall(wall) => return Some([wall.from, wall.to]),
        part => part.held_balls()?,
    };
    let [from, to] = [world.balls.slot(ids[0])?, world.balls.slot(ids[1])?].map(|slot| moment.position(slot));
    Some([from, from + moment.period.shortest(to - from)])
}

/// Marks where each recorded ball was at equal times: the whole number of steps that is nearest to `interval`.
fn strobe(lab: &Lab, moment: Moment, interval: f64, pen: &mut Pen) {
    let (recording, world) = (&lab.recording, moment.world);
    let stride = ((interval / world.settings.dt).round() as usize).max(1);
    for Face { id, color, .. } in recording.faces() {
        let ([red, green, blue], Some(track)) = (color.0, recording.track(Some(*id))) else { continue };
        let radius = world.balls.slot(*id).map_or(0.0, |slot| world.balls.radius[slot] * pen.camera.scale);
        let rows = (0..recording.rows_until(world.time())).step_by(stride).rev().take(STROBE_MARKS);
        for sample in rows.filter_map(|row| track.at(row)) {
            pen.ring(sample.position, radius, 1.0, [red, green, blue, 110]);
            pen.dot(sample.position, 2.5, [red, green, blue, 255]);
        }
    }
}

fn center_of_mass(moment: Moment, theme: &Theme, pen: &mut Pen) -> Option<Label> {
    let center =
        Some(weighted_mean(moment.world, |slot| moment.position(slot)).1).filter(|center| center.is_finite())?;
    pen.dot(center, 7.0, theme.background);
    pen.ring(center, 6.5, 1.5, theme.ink);
    for arm in [DVec2::X, DVec2::Y].map(|axis| axis * (6.0 / pen.camera.scale)) {
        pen.line(center - arm, center + arm, 1.5, theme.ink);
    }
    let pixel = pen.camera.project(center) + dvec2(0.0, 1.3 * LABEL_GAP);
    Some(Label { pixel, symbol: Some("CM"), ..Label::default() })
}

/// A line with a tick at every `step` from its first end, and a longer one at every fifth.
fn ruler([from, to]: [DVec2; 2], step: f64, color: Color, pen: &mut Pen) {
    let along = (to - from).normalize_or_zero();
    pen.line(from, to, 2.0, color);
    // Zoomed far in, only the ticks near the screen are worth making.
    let (middle, reach) = ((pen.camera.center - from).dot(along), pen.camera.size.length() / pen.camera.scale);
    let (first, last) = (((middle - reach) / step).max(0.0), from.distance(to).min(middle + reach) / step);
    for tick in (first as u32..=last as u32).take((2.0 * reach / step) as usize) {
        let (at, length) = (from + along * (f64::from(tick) * step), if tick.is_multiple_of(5) { 10.0 } else { 5.0 });
        pen.line(at, at + along.perp() * (length / pen.camera.scale), 1.0, color);
    }
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, vec2};

    use crate::{
        kit::{BOX, stage},
        lab::orders::Orders,
        render::marks::Shape,
    };

    /// What the overlays add to the picture of two falling balls after 30 steps, at 100 pixels to a metre.
    fn shapes(orders: Orders) -> Vec<Shape> {
        let mut stage = stage(&format!(
            r#"{BOX}, "gravity": [0, -2], "balls": [{{"position": [1, 5], "velocity": [1, 0], "radius": 0.1, "mass": 3}},
            {{"position": [5, 5], "velocity": [1, 0], "radius": 0.1, "mass": 1}}]"#
        ));
        (0..30).for_each(|_| stage.editor.step());
        let plain = stage.compose().clone();
        let world = stage.editor.session.share();
        stage.editor.session.lab.obey(orders, &mut world.borrow_mut());
        let picture = stage.compose();
        let marks = picture.under.iter().chain(&picture.over);
        marks.filter(|mark| !plain.under.contains(mark)).map(|mark| mark.shape).collect()
    }

    fn dots(orders: Orders) -> Vec<Vec2> {
        let center = |shape| if let Shape::Dot { center, .. } = shape { Some(center.round()) } else { None };
        shapes(orders).into_iter().filter_map(center).collect()
    }

    #[test]
    fn momentum_arrows_follow_the_velocity_and_grow_with_the_mass() {
        let tip = |shape| if let Shape::Triangle([tip, ..]) = shape { Some(tip) } else { None };
        let tips: Vec<Vec2> =
            shapes(Orders { momentum: true, ..Orders::default() }).into_iter().filter_map(tip).collect();
        let (heavy, light) = (tips[0] - vec2(150.0, 125.0), tips[1] - vec2(550.0, 125.0));
        assert!(heavy.abs_diff_eq(3.0 * light, 1e-2) && light.x > 10.0 && (light.x - light.y).abs() < 1e-2);
    }

    #[test]
    fn acceleration_arrows_point_down_whatever_the_velocity() {
        let Shape::Line { from, to, .. } = shapes(Orders { acceleration: true, ..Orders::default() })[0] else {
            panic!("an arrow begins with its shaft")
        };
        assert!(from.x == to.x && to.y > from.y + 10.0);
    }

    #[test]
    fn the_centre_of_mass_is_nearer_the_heavier_ball() {
        assert_eq!(dots(Orders { center_of_mass: true, ..Orders::default() }), [vec2(250.0, 125.0)]);
    }

    #[test]
    fn strobe_marks_show_a_fall_that_grows_as_time_squared() {
        let marks = dots(Orders { strobe: Some(0.2), ..Orders::default() });
        assert_eq!(marks[..3], [vec2(140.0, 116.0), vec2(120.0, 104.0), vec2(100.0, 100.0)]);
    }
}
