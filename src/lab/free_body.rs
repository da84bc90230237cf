//! The free-body diagram of the chosen thing, as it is drawn. Sizes are in pixels.

use glam::DVec2;

use super::{
    arrows,
    forces::{KINDS, sum},
    labels::Label,
    orders::is_small,
    quantity::Quantity,
    subject::Subject,
};
use crate::{
    model,
    render::{
        marks::{Color, Theme, faded},
        moment::Moment,
        pen::Pen,
    },
    world::{Force, ForceKind},
};

/// The share of the screen's shorter side that the longest arrow is given. It may then have these shares of that.
const REACH: f64 = 0.2;
const LEEWAY: [f64; 2] = [0.55, 1.4];
/// An arrow that is too long in fewer pictures than this, as that of an impact is, leaves the scale as it was.
const PATIENCE: u8 = 4;
/// A force under this share of the largest is not named.
const SLIGHT: f64 = 5e-3;
/// A thing with more forces than this, such as a tray under a heap, has one arrow for each kind.
const MOST_ARROWS: usize = 12;
/// Arrows that would lie on each other are set this far apart.
const APART: f64 = 7.0;
/// The cosine above which two arrows point the same way.
const PARALLEL: f64 = 0.99;
/// The sum is no force of its own, so it stands this far clear of the thing.
const ASIDE: f64 = 16.0;

/// The force that is drawn at the full reach. Within a run it only grows, so that a force that fades is seen to.
#[derive(Default)]
pub(super) struct Scale {
    full: f64,
    overruns: u8,
}

impl Scale {
    fn fitted(&mut self, largest: f64, may_shrink: bool) -> f64 {
        let is_over = largest > LEEWAY[1] * self.full;
        self.overruns = if is_over { self.overruns + 1 } else { 0 };
        if self.full == 0.0 || self.overruns == PATIENCE || (may_shrink && largest < LEEWAY[0] * self.full) {
            *self = Self { full: largest, overruns: 0 };
        }
        if is_over { largest } else { self.full }
    }
}

/// The words of a diagram, and the directions that its arrows take up.
#[derive(Default)]
pub(super) struct Drawn {
    pub labels: Vec<Label>,
    pub ways: Vec<DVec2>,
    /// Whether the forces sum to nothing, which has no arrow to be named at.
    pub is_balanced: bool,
}

/// With `afresh`, as at the start of a run, the arrows may be drawn larger than before.
pub(super) fn draw(
    subject: Subject,
    moment: Moment,
    (scale, afresh): (&mut Scale, bool),
    theme: &Theme,
    pen: &mut Pen,
) -> Option<Drawn> {
    let (world, thing, camera) = (subject.world, subject.id().thing()?, *pen.camera);
    // The coming step has every edit in it, but takes a copy of the world.
    let latest = if is_small(world) { None } else { world.forces_on(thing) };
    let mut diagram = latest.or_else(|| world.forces_ahead(thing))?;
    if diagram.forces.len() > MOST_ARROWS {
        let center = diagram.center;
        let total = |&(kind, _): &(ForceKind, Quantity)| Force { kind, force: sum(&diagram, kind), point: center };
        diagram.forces = KINDS.iter().map(total).collect();
    }
    let largest = diagram.forces.iter().fold(0.0, |largest: f64, each| largest.max(each.force.length()));
    let length = REACH * camera.size.min_element() / camera.scale / scale.fitted(largest, afresh);
    let (centre, is_named) = (subject.shown(moment), |force: DVec2| force.length() > SLIGHT * largest);
    let mut drawn = Drawn { is_balanced: !is_named(diagram.net), ..Drawn::default() };

    let mut shafts: Vec<[DVec2; 2]> = Vec::new();
    for each in diagram.forces.iter().filter(|each| is_named(each.force)) {
        let (mut tail, arrow, way) =
            (centre + each.point - diagram.center, each.force * length, each.force.normalize());
        let covers = |tail: DVec2, &[other, its_way]: &[DVec2; 2]| {
            way.dot(its_way) > PARALLEL && way.perp_dot(tail - other).abs() * camera.scale < 0.5 * APART
        };
        let is_link = matches!(each.kind, ForceKind::Tension | ForceKind::Spring);
        let flank = if is_link { beside(way) } else { -beside(way) };
        for _ in 0..shafts.len() {
            if shafts.iter().any(|shaft| covers(tail, shaft)) {
                tail += flank * (APART / camera.scale);
            }
        }
        shafts.push([tail, way]);
        // A rim keeps it clear of a thing or a rope of its own colour.
        pen.line(tail, tail + arrow * 0.9, 5.0, theme.background);
        pen.dot(tail, 4.0, theme.background);
        pen.dot(tail, 2.75, color_of(each.kind));
        arrows::solid(tail, arrow, [2.5, 11.0], color_of(each.kind), pen);
        let [red, green, blue, _] = color_of(each.kind);
        let name = KINDS.iter().find(|(kind, _)| *kind == each.kind).map(|&(_, quantity)| (quantity, each.force));
        // A surface or a link lies along its own force, whose name goes beside that, as it does beside another arrow.
        let is_abreast = diagram.forces.iter().any(|other| {
            let is_near = way.perp_dot(other.point - each.point).abs() * camera.scale < ASIDE;
            other != each && is_near && other.force.normalize().dot(way) > PARALLEL
        });
        let side = match each.kind {
            ForceKind::Friction => way + way.perp() * way.perp_dot(each.point - diagram.center).signum(),
            _ if is_link || is_abreast => way + 3.0 * flank,
            _ => way,
        };
        let label = Label::beyond(subject.clear_of(centre, tail + arrow, side), side, &camera);
        drawn.labels.push(Label { force: name, color: Some(model::Color([red, green, blue])), ..label });
        drawn.ways.push(tail + arrow - centre);
    }
    if !drawn.is_balanced {
        let (way, aside) = (diagram.net.normalize(), ASIDE / camera.scale);
        let side = beside(way);
        let (tail, arrow) = (subject.clear_of(centre, centre, side) + (side + way) * aside, diagram.net * length);
        arrows::solid(tail, arrow, [4.0, 13.0], faded(theme.ink, 0.75), pen);
        let label = Label::beyond(tail + arrow, if way.x.abs() < 0.5 { side } else { way }, &camera);
        drawn.labels.push(Label { force: Some((Quantity::Force, diagram.net)), ..label });
        drawn.ways.extend([side, tail + arrow - centre]);
    }
    Some(drawn)
}

/// At a right angle to `way`: to the right of one that is steep, and otherwise above it.
fn beside(way: DVec2) -> DVec2 {
    way.perp() * if way.x.abs() < 0.5 { -way.y.signum() } else { way.x.signum() }
}

/// From the palette of the balls. Kinds that share a colour seldom meet, and each has its name.
fn color_of(kind: ForceKind) -> Color {
    match kind {
        ForceKind::Weight | ForceKind::Attraction => [0x56, 0xb4, 0xe9, 255],
        ForceKind::Normal | ForceKind::Support | ForceKind::Buoyancy => [0x2f, 0xc4, 0x9a, 255],
        ForceKind::Friction | ForceKind::Drag | ForceKind::Electric => [0xf2, 0x70, 0x4b, 255],
        ForceKind::Tension | ForceKind::Magnetic => [0xd9, 0x8f, 0xc0, 255],
        ForceKind::Spring | ForceKind::Applied => [0x7d, 0x8c, 0xf0, 255],
    }
}
