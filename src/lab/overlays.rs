//! What the lab draws on the stage. Sizes are in pixels.

use glam::DVec2;
use serde::Serialize;

use super::{
    arrows::{self, Arrows, Vector},
    free_body::{self, Drawn, Scale},
    guides::{gate, grid, protractor, ruler},
    labels::Label,
    orders::SMALL_SCENE,
    quantity::Quantity,
    recorder::Lab,
    recording::FEW_THINGS,
    sample::weighted_mean,
    subject::Subject,
};
use crate::{
    bodies::Frame,
    geometry::heading,
    part::{Part, PartId},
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
/// Of each thing's strobe marks, this many of the latest are drawn.
const STROBE_MARKS: usize = 300;

/// What the page needs to letter the latest picture.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Lettering {
    labels: Vec<Label>,
    /// The length between the grid's strong lines.
    grid_step: f64,
    /// The point in the middle of the screen.
    #[cfg_attr(test, schemars(with = "[f64; 2]"))]
    center: DVec2,
    /// Pixels to a unit of length.
    scale: f64,
    #[cfg_attr(test, schemars(with = "[f64; 2]"))]
    size: DVec2,
}

#[derive(Default)]
pub(crate) struct Overlays {
    pub lettering: Lettering,
    /// The recording that the arrows were scaled for.
    take: u32,
    arrows: Arrows,
    /// That of the free-body arrows, and whose they last were.
    scale: Scale,
    freed: Option<PartId>,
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
        let inspected = orders.part.filter(|part| part.thing().is_some()).or(orders.chosen());
        if let Some(subject) = inspected.filter(|_| orders.open).and_then(|id| Subject::of(world, id)) {
            let angle = if subject.is_body() { moment.pose(subject.slot).1 } else { 0.0 };
            trace(subject, subject.shown(moment), angle, [3.0, 2.0], theme.accent, pen);
        }
        let freed = orders.chosen().filter(|_| orders.free_body);
        if std::mem::replace(&mut self.freed, freed) != freed {
            self.scale = Scale::default();
        }
        let afresh = lab.recording.rows_until(world.time()) <= 1;
        let diagram = freed.and_then(|id| Subject::of(world, id));
        let diagram =
            diagram.and_then(|subject| free_body::draw(subject, moment, (&mut self.scale, afresh), theme, pen));
        let mut labels = self.draw_arrows(lab, moment, second, diagram.unwrap_or_default(), theme.ink, pen);
        if orders.center_of_mass {
            labels.extend(center_of_mass(moment, theme, pen));
        }
        if let Some(ends) = orders.ruler {
            ruler(ends, grid_step / 5.0, theme.accent, pen);
        }
        orders.protractor.into_iter().for_each(|points| protractor(points, theme.accent, pen));
        orders.gates.iter().for_each(|&beam| gate(beam, theme.ink, pen));
        self.lettering = Lettering { labels, grid_step, center: camera.center, scale: camera.scale, size: camera.size };
    }

    /// Every ball and loose body of a small scene has arrows, and otherwise the chosen one. Only a few have labels.
    fn draw_arrows(
        &self,
        lab: &Lab,
        moment: Moment,
        second: f64,
        diagram: Drawn,
        ink: Color,
        pen: &mut Pen,
    ) -> Vec<Label> {
        let (orders, world, camera) = (&lab.orders, moment.world, *pen.camera);
        let wanted = [
            (Vector::Momentum, orders.momentum),
            (Vector::Acceleration, orders.acceleration),
            (Vector::Velocity, orders.velocity),
        ];
        let kinds = wanted.iter().filter(|(_, is_on)| *is_on).count();
        let mut labels = diagram.labels;
        if kinds == 0 && !orders.open && !orders.free_body {
            return labels;
        }
        let chosen = orders.chosen().and_then(|id| Subject::of(world, id));
        let mut subjects: Vec<Subject> = Subject::few(world, SMALL_SCENE).collect();
        let are_few = subjects.len() <= FEW_THINGS;
        subjects.extend(chosen.filter(|chosen| subjects.iter().all(|each| each.id() != chosen.id())));
        let is_labelled = |subject: Subject| are_few || Some(subject.id()) == orders.chosen();

        let is_chosen = |subject: Subject| Some(subject.id()) == orders.chosen();
        let ways_of = |&subject: &Subject| if is_chosen(subject) { diagram.ways.clone() } else { Vec::new() };
        let mut drawn: Vec<Vec<DVec2>> = subjects.iter().map(ways_of).collect();
        for (vector, _) in wanted.into_iter().filter(|(_, is_on)| *is_on) {
            let measured =
                self.arrows.measure(vector, lab, world, &subjects, [second, camera.size.max_element() / camera.scale]);
            for (index, (&subject, arrow)) in subjects.iter().zip(measured).enumerate() {
                if !arrows::draw(vector, subject.shown(moment), arrow, ink, pen) || !is_labelled(subject) {
                    continue;
                }
                drawn[index].push(arrow);
                if kinds > 1 {
                    // Each kind has its own side of the tip, since velocity and momentum always point the same way.
                    let side = arrow.rotate([DVec2::NEG_Y, DVec2::Y, DVec2::X][vector as usize]);
                    let label = Label::beyond(subject.shown(moment) + arrow, side, &camera);
                    labels.push(Label { symbol: Some(vector.symbol()), ..label });
                }
            }
        }
        let neighbours = if are_few { &subjects[..] } else { &[] };
        for (&subject, arrows) in subjects.iter().zip(&drawn).filter(|&(&subject, _)| is_labelled(subject)) {
            let has_speed = orders.velocity && (subject.is_body() || !subject.is_pinned());
            let speed = has_speed.then(|| subject.velocity().length());
            let name = Label::naming(subject, arrows, neighbours, moment, &camera);
            if diagram.is_balanced && is_chosen(subject) {
                labels.push(Label { face: None, force: Some((Quantity::Force, DVec2::ZERO)), ..name.clone() });
            }
            labels.push(Label { speed, ..name });
        }
        labels
    }
}

/// The least of 1, 2 and 5 times a power of ten that is no shorter than `least`.
fn round_length(least: f64) -> f64 {
    let decade = libm::exp10(libm::log10(least).floor());
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * decade).find(|&length| length >= least).unwrap_or(10.0 * decade)
}

/// The outline of a thing whose centre is at `center`. A ball's stands off by `gap`.
fn trace(subject: Subject, center: DVec2, angle: f64, [gap, width]: [f64; 2], color: Color, pen: &mut Pen) {
    if subject.is_body() {
        let rigid = &subject.world.bodies.rigid[subject.slot];
        let frame = Frame { origin: center - heading(angle).rotate(rigid.centre), angle, centre: rigid.centre };
        pen.outline_form(&rigid.form, frame, width, color);
    } else {
        pen.ring(center, subject.list.radius[subject.slot] * pen.camera.scale + gap, width, color);
    }
}

/// The ends of a wall, a link or a joint, which may be one point.
fn ends(part: PartId, moment: Moment) -> Option<[DVec2; 2]> {
    let world = moment.world;
    let ids = match part.read(world)? {
        Part::Wall(wall) => return Some([wall.from, wall.to]),
        Part::Joint(joint) => return world.joint_ends(joint.id?),
        Part::Spring(spring) => [spring.a, spring.b],
        Part::Rod(rod) => [rod.a, rod.b],
        _ => return None,
    };
    let [from, to] = [world.balls.slot(ids[0])?, world.balls.slot(ids[1])?].map(|slot| moment.position(slot));
    Some([from, from + moment.period.shortest(to - from)])
}

/// Marks where each recorded thing was at equal times: the whole number of steps that is nearest to `interval`.
fn strobe(lab: &Lab, moment: Moment, interval: f64, pen: &mut Pen) {
    let (recording, world) = (&lab.recording, moment.world);
    let stride = ((interval / world.settings.dt).round() as usize).max(1);
    for face in recording.faces() {
        let ([red, green, blue], Some(track)) = (face.color.0, recording.track(Some(face.id()))) else { continue };
        let subject = Subject::of(world, face.id());
        let rows = (0..recording.rows_until(world.time())).step_by(stride).rev().take(STROBE_MARKS);
        for sample in rows.filter_map(|row| track.at(row)) {
            if let Some(subject) = subject {
                trace(subject, sample.position, sample.read(Quantity::Angle), [0.0, 1.0], [red, green, blue, 110], pen);
            }
            pen.dot(sample.position, 2.5, [red, green, blue, 255]);
        }
    }
}

fn center_of_mass(moment: Moment, theme: &Theme, pen: &mut Pen) -> Option<Label> {
    let center = Some(weighted_mean(moment.world, |each| each.shown(moment)).1).filter(|center| center.is_finite())?;
    pen.dot(center, 7.0, theme.background);
    pen.ring(center, 6.5, 1.5, theme.ink);
    for arm in [DVec2::X, DVec2::Y].map(|axis| axis * (6.0 / pen.camera.scale)) {
        pen.line(center - arm, center + arm, 1.5, theme.ink);
    }
    Some(Label { symbol: Some("CM"), ..Label::beyond(center, DVec2::NEG_Y, pen.camera) })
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
