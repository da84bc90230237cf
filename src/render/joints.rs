//! The marks of joints. Sizes are in pixels.

use glam::{DVec2, dvec2};

use super::{
    camera::Camera,
    fixtures::{ROD_WIDTH, coil},
    forms::arc_ends,
    marks::{Color, Theme, faded, mixed},
    moment::Moment,
    pen::Pen,
    picture::Picture,
    rims::{self, Wrap},
};
use crate::{
    bodies::{Frame, Joined},
    geometry::heading,
    model::{JointKind, Thing},
};

/// The radius of a pin. It shrinks with what it is in, and is left out once it would be below the least.
const PIN: [f64; 2] = [1.0, 4.0];
const WIDTH: f64 = 1.5;
const PULLEY: f64 = 5.0;
/// How many lines make a leg of a rope that is slack.
const STRETCHES: u32 = 16;

/// The joints that are not hidden, each with a theme whose ink is its colour.
fn shown<'a>(moment: Moment<'a>, &theme: &Theme) -> impl Iterator<Item = (&'a Joined, Theme)> + use<'a> {
    let joints = moment.world.joints.list.iter().filter(|joined| !joined.joint.hidden);
    joints.map(move |joined| (joined, Theme { ink: moment.paint(&joined.joint.color).unwrap_or(theme.ink), ..theme }))
}

/// The rails of sliders, which lie behind the bodies.
pub(crate) fn rails(moment: Moment, theme: &Theme, pen: &mut Pen) {
    for (joined, theme) in shown(moment, theme).filter(|(joined, _)| joined.kind() == JointKind::Slider) {
        let Some([(a, _), (b, _)]) = sides(moment, joined) else { continue };
        let ([on_a, on_b], color) = (joined.ends([a, b]), faded(theme.ink, 0.35));
        let axis = heading(b.angle).rotate(joined.fixing().axis).normalize_or_zero();
        let (slid, pixel) = (axis.dot(moment.period.shortest(on_a - on_b)), 1.0 / pen.camera.scale);
        let reach = joined.joint.limits.unwrap_or(dvec2(slid.min(0.0) - 60.0 * pixel, slid.max(0.0) + 60.0 * pixel));
        let ends = [on_b + axis * reach.x, on_b + axis * reach.y];
        pen.line(ends[0], ends[1], ROD_WIDTH, color);
        for end in ends.into_iter().filter(|_| joined.joint.limits.is_some()) {
            let across = axis.perp() * (PULLEY * pixel);
            pen.line(end - across, end + across, ROD_WIDTH, color);
        }
    }
}

/// All else, which lies over the bodies of order 0.
pub(crate) fn draw(moment: Moment, theme: &Theme, camera: &Camera, picture: &mut Picture) {
    for (joined, ref theme) in shown(moment, theme) {
        let Some([(a, girth_a), (b, girth_b)]) = sides(moment, joined) else { continue };
        let (joint, ends) = (&joined.joint, joined.ends([a, b]));
        let size = (0.45 * girth_a.min(girth_b) * camera.scale).min(PIN[1]);
        let mut pen = picture.pen_under(camera);
        match joint.kind {
            JointKind::Rod | JointKind::Spring | JointKind::Rope => tether(moment, joined, ends, theme, &mut pen),
            JointKind::Gear if joint.b.is_some() => {
                let way = moment.period.shortest(b.to_world(b.centre) - ends[0]);
                let dots = (way.length() * camera.scale / 6.0).clamp(1.0, 200.0) as u32;
                for from in starts(moment, ends[0], way) {
                    for dot in 1..dots {
                        pen.dot(from + way * (f64::from(dot) / f64::from(dots)), 1.0, faded(theme.ink, 0.5));
                    }
                }
            }
            _ => {}
        }
        if size < PIN[0] && joint.motor.is_none() {
            continue;
        }
        let mut pin =
            Pin { pen: picture.pen_over(camera), theme, size: size.max(if joint.motor.is_some() { 2.0 } else { 0.0 }) };
        starts(moment, ends[0], DVec2::ZERO).for_each(|at| pin.draw(joined, at, [a, b]));
        let far = if joint.kind == JointKind::Gear { b.to_world(b.centre) } else { ends[1] };
        for at in starts(moment, far, DVec2::ZERO) {
            match (joint.kind, joint.b) {
                (JointKind::Gear, Some(_)) => pin.cog(at, b.angle),
                // A winch turns as it pays out.
                (kind, _) if kind.has_ends() && joint.motor.is_some() => {
                    pin.cog(at, joint.length.unwrap_or(0.0) * camera.scale / (4.0 * PULLEY));
                }
                (kind, Some(Thing::Body(_)) | None) if kind.has_ends() => pin.stud(at),
                _ => {}
            }
        }
    }
}

/// Where a line from `from` along `way` begins, for each side of a seam that it shows on.
fn starts(moment: Moment, from: DVec2, way: DVec2) -> impl Iterator<Item = DVec2> {
    moment.copies(from + way / 2.0, way.abs() / 2.0).map(move |shift| from + shift)
}

/// The frame of each of a joint's things as it is shown, and about half its width.
fn sides(moment: Moment, joined: &Joined) -> Option<[(Frame, f64); 2]> {
    let side = |thing: Option<Thing>| {
        let Some(thing) = thing else { return Some((Frame::default(), f64::INFINITY)) };
        let (balls, bodies) = (&moment.world.balls, &moment.world.bodies);
        let girth = match thing {
            Thing::Ball(id) => balls.radius[balls.slot(id)?],
            Thing::Body(id) => {
                let slot = bodies.centres.slot(id)?;
                bodies.rigid[slot].form.pieces[0].size.max(0.12 * bodies.centres.radius[slot])
            }
        };
        Some((moment.frame(thing)?, girth))
    };
    Some([side(Some(joined.joint.a))?, side(joined.joint.b)?])
}

/// A rod, a spring or a rope: leg by leg.
fn tether(moment: Moment, joined: &Joined, [start, end]: [DVec2; 2], theme: &Theme, pen: &mut Pen) {
    let joint = &joined.joint;
    let legs = || [&start].into_iter().chain(&joint.over).zip(joint.over.iter().chain([&end]));
    let span: f64 = legs().map(|(&from, &to)| moment.period.shortest(to - from).length()).sum();
    let slack = (joint.length.unwrap_or(0.0) - span).max(0.0);
    // Between two steps, the ends of a rope that pulls are drawn a little too near.
    let slack = if joined.forces[0] != 0.0 && slack < 0.05 * span { 0.0 } else { slack };
    let (down, pixel) = (moment.world.settings.gravity.normalize_or(DVec2::NEG_Y), 1.0 / pen.camera.scale);
    // Opaque if it can be, since the lines of a curve overlap.
    let is_sunk = theme.background[3] == u8::MAX && joint.color.is_none();
    let color = if is_sunk { mixed(theme.ink, theme.background, 0.3) } else { theme.ink };
    // By the fixed point that the leg ends at.
    let wrap = |end: usize| rims::wrap(moment.world, start, &joint.over, end.checked_sub(1)?);
    for (leg, (&from, &to)) in legs().enumerate() {
        if let Some(Wrap { center, radius, ways, .. }) = wrap(leg) {
            pen.arc(center, radius, ways, WIDTH, color);
            continue;
        }
        let way = moment.period.shortest(to - from);
        for from in starts(moment, from, way) {
            match joint.kind {
                JointKind::Rod => pen.line(from, from + way, ROD_WIDTH, color),
                JointKind::Spring => coil([from, from + way], [0.0; 2], 6.0, color, pen),
                _ => {
                    // A parabola of about the leg's length. One that hangs straight down bows to the side.
                    let spare = slack * if span > 0.0 { way.length() / span } else { 1.0 };
                    let (depth, along) =
                        ((spare * (0.375 * way.length() + 0.25 * spare)).sqrt(), way.normalize_or_zero());
                    let sag = (down + along.perp() * (0.6 * along.dot(down))).normalize_or_zero() * depth;
                    let stretches = if depth > pixel { STRETCHES } else { 1 };
                    let at = |stretch: u32| {
                        let share = f64::from(stretch) / f64::from(stretches);
                        from + way * share + sag * (4.0 * share * (1.0 - share))
                    };
                    (0..stretches).for_each(|stretch| pen.line(at(stretch), at(stretch + 1), WIDTH, color));
                }
            }
        }
    }
    for (_, &pulley) in joint.over.iter().enumerate().filter(|&(end, _)| wrap(end).or(wrap(end + 1)).is_none()) {
        pen.dot(pulley, PULLEY, theme.background);
        pen.ring(pulley, PULLEY, WIDTH, color);
        pen.dot(pulley, WIDTH, color);
    }
}

struct Pin<'a> {
    pen: Pen<'a>,
    theme: &'a Theme,
    size: f64,
}

impl Pin<'_> {
    /// The mark on a joint's `a`.
    fn draw(&mut self, joined: &Joined, at: DVec2, [a, b]: [Frame; 2]) {
        let (joint, Theme { ink, background, .. }) = (&joined.joint, *self.theme);
        let (size, pixel) = (self.size, 1.0 / self.pen.camera.scale);
        let core = if joint.motor.is_some() { ink } else { background };
        match joint.kind {
            JointKind::Hinge => {
                self.pen.dot(at, size, background);
                self.pen.ring(at, size, (0.4 * size).min(WIDTH), ink);
                self.pen.dot(at, 0.4 * size, core);
            }
            JointKind::Weld => {
                let arm = heading(a.angle).rotate(DVec2::splat(0.8 * size * pixel));
                for arm in [arm, arm.perp()] {
                    self.pen.line(at - arm, at + arm, WIDTH, ink);
                }
            }
            JointKind::Slider => {
                let along = heading(b.angle).rotate(joined.fixing().axis).normalize_or_zero() * (size * pixel);
                self.pen.line(at - along, at + along, 2.0 * size, ink);
                self.pen.line(at - along, at + along, 1.2 * size, core);
            }
            JointKind::Gear => self.cog(at, a.angle),
            _ if matches!(joint.a, Thing::Body(_)) => self.stud(at),
            _ => {}
        }
        if let Some(motor) = joint.motor.filter(|_| joint.kind == JointKind::Hinge) {
            self.arrow(at, heading(b.angle).perp(), motor.speed.signum(), ink);
        }
    }

    /// Where a rod, a spring or a rope ends.
    fn stud(&mut self, at: DVec2) {
        self.pen.dot(at, 0.8 * self.size, self.theme.ink);
    }

    fn cog(&mut self, at: DVec2, angle: f64) {
        let (radius, mut tooth) = (1.3 * self.size, heading(angle) / self.pen.camera.scale);
        self.pen.ring(at, radius, 0.35 * self.size, self.theme.ink);
        for _ in 0..8 {
            self.pen.line(at + tooth * radius, at + tooth * (1.25 * radius), 0.5 * self.size, self.theme.ink);
            tooth = tooth.rotate(DVec2::splat(0.5_f64.sqrt()));
        }
    }

    /// Curls round a motor, counter-clockwise if `sense` is positive.
    fn arrow(&mut self, at: DVec2, middle: DVec2, sense: f64, color: Color) {
        let (ends, size) = (arc_ends(middle, -0.35), self.size / self.pen.camera.scale);
        let (radius, end) = (2.5 * size, ends[if sense > 0.0 { 2 } else { 0 }]);
        self.pen.arc(at, radius, ends, 0.3 * self.size, color);
        let (base, side) = (at + end * radius, end * (0.75 * size));
        self.pen.triangle([base + end.perp() * (1.2 * size * sense), base + side, base - side], color);
    }
}
