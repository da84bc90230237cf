//! Joins two things with a spring, a rod, a rope or a gear, by a drag from one to the other. An end on an empty spot gets
//! a bob where there is something to hang it from, and is otherwise fixed there.

mod route;

use std::f64::consts::TAU;

use glam::DVec2;

use self::route::Route;
use super::pin;
use crate::{
    editor::{
        figure,
        picking::slack,
        pointer::Pointer,
        state::Editor,
        things,
        tools::gesture::{Gesture, Tool},
    },
    model::{Ball, Joint, JointKind, Rod, SceneError, Spring, Thing},
    part::{is_fixed, is_linked},
    render::{marks::Theme, moment::Moment, picture::Picture},
    world::{Edit, World},
};

/// A new spring swings so many times a real second, whatever its things weigh.
const FREQUENCY: f64 = 1.0;
/// Over critical damping.
const DAMPING_RATIO: f64 = 0.03;
/// In pixels.
const BOB_RADIUS: f64 = 18.0;

/// A spring, a rod, a rope or a gear.
#[derive(Clone, Copy)]
pub(super) struct LinkTool(pub JointKind);

impl Tool for LinkTool {
    fn press(&mut self, editor: &mut Editor, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        let (kind, from) = (self.0, End::under(editor, pointer));
        let route =
            (kind == JointKind::Rope).then(|| Some(Route::new(&editor.session.world(), from.circle(editor)?.0)));
        Some(Box::new(Linking { kind, start: pointer.pixel, from, pointer, route: route.flatten() }))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    /// A point of the thing's own frame.
    On(Thing, DVec2),
    Spot(DVec2),
}

impl End {
    /// On a ball it is the centre, and on a body too if that is near.
    fn under(editor: &Editor, pointer: Pointer) -> Self {
        let camera = editor.camera();
        match editor.grip_under(pointer) {
            Some((thing @ Thing::Body(_), grip)) => {
                let centre = editor.session.world().frame_of(Some(thing)).map_or(grip, |frame| frame.centre);
                let is_near = editor.snaps() && centre.distance(grip) * camera.scale <= 2.0 * slack(pointer);
                Self::On(thing, if is_near { centre } else { grip })
            }
            Some((thing, _)) => Self::On(thing, DVec2::ZERO),
            None => Self::Spot(camera.unproject(pointer.pixel)),
        }
    }

    fn thing(self) -> Option<Thing> {
        if let Self::On(thing, _) = self { Some(thing) } else { None }
    }

    /// None if its thing has gone.
    fn point(self, world: &World) -> Option<DVec2> {
        match self {
            Self::On(thing, point) => world.frame_of(Some(thing)).ok().map(|frame| frame.to_world(point)),
            Self::Spot(point) => Some(point),
        }
    }

    /// Where it shows, and its radius in pixels.
    fn circle(self, editor: &Editor) -> Option<(DVec2, f64)> {
        let world = editor.session.world();
        let Self::On(Thing::Ball(id), _) = self else { return Some((self.point(&world)?, pin::RADIUS)) };
        let (slot, moment) = (world.balls.slot(id)?, Moment::new(&world, editor.clock.blend()));
        Some((moment.position(slot), world.balls.radius[slot] * editor.camera().scale))
    }

    /// Itself, or on an empty spot the ball that `make` adds there.
    fn filled(self, editor: &mut Editor, make: fn(&mut Editor, DVec2) -> Option<u32>) -> Option<Self> {
        let Self::Spot(point) = self else { return Some(self) };
        make(editor, point).map(|id| Self::On(Thing::Ball(id), DVec2::ZERO))
    }
}

struct Linking {
    kind: JointKind,
    start: DVec2,
    from: End,
    pointer: Pointer,
    route: Option<Route>,
}

impl Linking {
    fn over(&self, editor: &Editor, ends: [DVec2; 2], to: End) -> Vec<DVec2> {
        self.route.as_ref().map_or_else(Vec::new, |route| route.over(ends, to.thing(), 1.0 / editor.camera().scale))
    }

    fn join(&self, editor: &mut Editor) -> Option<u32> {
        let (mut from, mut to) = (self.from, End::under(editor, self.pointer));
        let points = [from.point(&editor.session.world())?, to.point(&editor.session.world())?];
        if from.thing().is_some() && from.thing() == to.thing() || !self.pointer.has_left(self.start) {
            return None;
        }
        if self.kind == JointKind::Gear {
            return gear(editor, from.thing().zip(to.thing()));
        }
        let over = self.over(editor, points, to);
        let is_peg =
            |editor: &Editor, end: End| end.thing().is_some_and(|thing| is_fixed(&editor.session.world(), thing));
        // Between balls, an end that is fixed is a peg. Otherwise it is a point of the world.
        let is_of_balls =
            self.kind != JointKind::Rope && [from, to].iter().all(|end| !matches!(end.thing(), Some(Thing::Body(_))));
        if is_peg(editor, to) || !over.is_empty() {
            from = from.filled(editor, add_bob)?;
        } else if is_of_balls {
            from = from.filled(editor, pin::add)?;
        }
        let is_chain = matches!(from, End::On(ball @ Thing::Ball(_), _) if is_linked(&editor.session.world(), ball));
        if from.thing().is_none() || is_peg(editor, from) || is_chain || !over.is_empty() {
            to = to.filled(editor, add_bob)?;
        } else if is_of_balls {
            to = to.filled(editor, pin::add)?;
        }

        let mut joint = match (from.thing(), to.thing()) {
            (Some(a), b) => Joint { from: Some(points[0]), to: Some(points[1]), over, ..Joint::new(self.kind, a, b) },
            (None, a) => Joint { from: Some(points[1]), to: Some(points[0]), ..Joint::new(self.kind, a?, None) },
        };
        let [stiffness, damping] = springing(editor, joint.a, joint.b)?;
        editor.edit(match (joint.a, joint.b, self.kind) {
            (Thing::Ball(a), Some(Thing::Ball(b)), JointKind::Rod) => Edit::AddRod(Rod { a, b, ..Rod::default() }),
            (Thing::Ball(a), Some(Thing::Ball(b)), JointKind::Spring) => {
                Edit::AddSpring(Spring { a, b, stiffness, damping, ..Spring::default() })
            }
            (.., kind) => {
                [joint.stiffness, joint.damping] =
                    [stiffness, damping].map(|value| (kind == JointKind::Spring).then_some(value));
                Edit::AddJoint(joint)
            }
        })
    }
}

fn add_bob(editor: &mut Editor, position: DVec2) -> Option<u32> {
    let ball = editor.new_ball(position, editor.template.order.radius.unwrap_or(BOB_RADIUS) / editor.camera().scale);
    let color = Some(editor.template.color().into());
    editor.chosen = editor.place(Edit::AddBall(Ball { color, ..ball }));
    editor.chosen
}

/// A spring's stiffness and damping. With the reduced mass m, k = m·ω² and c = 2·ζ·m·ω.
fn springing(editor: &Editor, a: Thing, b: Option<Thing>) -> Option<[f64; 2]> {
    let world = editor.session.world();
    let loose = [a].into_iter().chain(b).filter(|&thing| !is_fixed(&world, thing));
    let yielding: f64 = loose.filter_map(|thing| Some(1.0 / world.mass_of(thing)?.0)).sum();
    let mass = if yielding > 0.0 { 1.0 / yielding } else { world.mass_of(a)?.0 };
    let rate = TAU * FREQUENCY / editor.second();
    Some([mass * rate * rate, 2.0 * DAMPING_RATIO * mass * rate])
}

/// Has two things turn as meshing wheels of their sizes would. One that nothing holds gets an axle.
fn gear(editor: &mut Editor, things: Option<(Thing, Thing)>) -> Option<u32> {
    let Some((a, b)) = things else {
        editor.refusal = Some(SceneError::new("", "A gear needs two wheels. Drag from one to the other."));
        return None;
    };
    let world = editor.session.world();
    let ratio = Some(-things::reach(&world, b)? / things::reach(&world, a)?);
    let adrift: Vec<Thing> =
        [a, b].into_iter().filter(|&end| !is_fixed(&world, end) && !is_linked(&world, end)).collect();
    drop(world);
    for thing in adrift {
        editor.edit(Edit::AddJoint(Joint::new(JointKind::Hinge, thing, None)));
    }
    editor.edit(Edit::AddJoint(Joint { ratio, ..Joint::new(JointKind::Gear, a, Some(b)) }))
}

impl Gesture for Linking {
    fn drag(&mut self, editor: &mut Editor, pointer: Pointer) {
        self.pointer = pointer;
        if let Some(route) = &mut self.route {
            route.lead_to(editor.camera().unproject(pointer.pixel));
        }
    }

    fn release(self: Box<Self>, editor: &mut Editor, _pointer: Pointer) {
        self.join(editor);
    }

    fn draw(&self, editor: &Editor, theme: &Theme, picture: &mut Picture) {
        let (camera, end) = (editor.camera(), End::under(editor, self.pointer));
        let [Some(from), Some(to)] = [self.from, end].map(|end| end.circle(editor)) else { return };
        let mut pen = picture.pen_over(&camera);
        let ends = [from.0, to.0];
        let line = figure::of_rope(&editor.session.world(), ends, &self.over(editor, ends, end));
        figure::draw(&line, 2.0, theme.accent, &mut pen);
        for (center, radius) in [from, to] {
            pen.ring(center, radius + 2.0, 2.0, theme.accent);
        }
    }
}
