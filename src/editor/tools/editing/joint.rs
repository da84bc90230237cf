//! Joins two things where they overlap, or one to the world: by a hinge, a motor, a weld or a slider. On a joint that is
//! there already, it changes that.

use glam::DVec2;
use serde::Deserialize;

use super::highlight::outline;
use crate::{
    editor::{
        figure::angle_of,
        motor,
        picking::slack,
        pointer::Pointer,
        state::Editor,
        things,
        tools::gesture::{Gesture, Tool},
    },
    geometry::heading,
    model::{Joint, JointKind, Motor, SceneError, Thing},
    part::is_fixed,
    render::{
        marks::{Theme, faded},
        picture::Picture,
    },
    world::{Edit, World},
};

/// A joint within this share of a disc's radius of its centre is put there. A motor always is.
const HUB: f64 = 0.5;
/// A wheel is on a body that reaches in to this share of its radius, and has at least this share of its area.
const OVERLAP: f64 = 0.9;
const CHASSIS: f64 = 0.5;
/// In pixels.
const MARK_RADIUS: f64 = 7.0;

/// What runs a new motor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Drive {
    #[default]
    Keys,
    Always,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum JointTool {
    Hinge,
    Motor(Drive),
    Weld,
    Slider,
}

/// What a press would join, and where.
struct Site {
    a: Thing,
    b: Option<Thing>,
    at: DVec2,
    /// The joint that is there already.
    old: Option<Joint>,
}

impl Site {
    fn of(world: &World, old: Joint) -> Option<Self> {
        Some(Self { a: old.a, b: old.b, at: world.joint_ends(old.id?)?[0], old: Some(old) })
    }
}

impl JointTool {
    fn site(self, editor: &Editor, pointer: Pointer) -> Option<Site> {
        let (world, camera, is_motor) = (editor.session.world(), editor.camera(), matches!(self, Self::Motor(_)));
        let under = editor.things_under(pointer);
        let joint_at = |with_ends| {
            let mut joints = editor.joints_along([pointer.pixel; 2], slack(pointer), with_ends);
            world.joint(joints.pop()?.id)
        };
        if under.is_empty() {
            let winch = joint_at(true).filter(|old| is_motor && matches!(old.kind, JointKind::Rod | JointKind::Rope));
            return Site::of(&world, joint_at(false).or(winch)?);
        }
        // A third thing can be hinged on the same pin.
        let is_joined = |old: &Joint| [old.a, old.b.unwrap_or(old.a)].contains(&under[0]);
        if let Some(old) = joint_at(false).filter(is_joined) {
            return Site::of(&world, old);
        }

        let chassis = under.get(1).is_none().then(|| chassis(&world, under[0])).flatten();
        let (mut a, mut b) = (under[0], under.get(1).copied().or(chassis));
        // `a` is what turns: the loose one, or else the wheel.
        let rank = |thing| (!is_fixed(&world, thing), things::disc(&world, thing).is_some());
        if let Some(other) = b.filter(|&other| rank(other) > rank(a)) {
            (a, b) = (other, Some(a));
        }
        let is_between =
            |old: &Joint| [(old.a, old.b), (old.b.unwrap_or(old.a), old.b.map(|_| old.a))].contains(&(a, b));
        let old = world.joints().find(|old| old.kind.stops_collisions() && is_between(old));
        if let Some(old) = old.filter(|_| b.is_some() || is_motor) {
            return Site::of(&world, old);
        }

        let point = camera.unproject(pointer.pixel);
        let centres = [a].into_iter().chain(b).filter(|_| editor.snaps()).filter_map(|thing| {
            let hub = if thing == a && (is_motor || chassis.is_some()) { f64::INFINITY } else { HUB };
            let hub = things::disc(&world, thing).map_or(0.0, |(_, radius)| radius * hub);
            world
                .center_of(thing)
                .filter(|centre| centre.distance(point) <= hub.max(1.5 * slack(pointer) / camera.scale))
        });
        Some(Site { a, b, at: { centres }.next().unwrap_or(point), old: None })
    }

    /// `axis` is that of a slider.
    fn join(self, editor: &mut Editor, Site { a, b, at, old }: Site, axis: DVec2) {
        let world = editor.session.world();
        if [a].into_iter().chain(b).all(|thing| is_fixed(&world, thing)) {
            drop(world);
            editor.refusal = Some(SceneError::new("", "Nothing here can move. Free it with the Pin tool first."));
            return;
        }
        let kind = match (self, &old) {
            (Self::Motor(_), Some(old)) if old.kind != JointKind::Weld => old.kind,
            (Self::Hinge | Self::Motor(_), _) => JointKind::Hinge,
            (Self::Weld, _) => JointKind::Weld,
            (Self::Slider, _) => JointKind::Slider,
        };
        let new = Joint { at: Some(at), axis: (kind == JointKind::Slider).then_some(axis), ..Joint::new(kind, a, b) };
        let mut joint = old.clone().filter(|old| old.kind == kind && self != Self::Slider).unwrap_or(new);
        joint.motor = match self {
            Self::Motor(drive) => motor::suited(&world, &joint, editor.pace()).map(|suited| Motor {
                keys: joint.motor.and_then(|old| old.keys).or(suited.keys).filter(|_| drive == Drive::Keys),
                ..joint.motor.unwrap_or(suited)
            }),
            _ => None,
        };
        drop(world);
        match old {
            Some(old) if old == joint => None,
            Some(old) => editor.place(Edit::SetJoint(old.id.unwrap_or_default(), joint)),
            None => editor.place(Edit::AddJoint(joint)),
        };
    }
}

/// The body that a wheel overlaps and is not yet joined to. A click on its hub may well miss that.
fn chassis(world: &World, wheel: Thing) -> Option<Thing> {
    let ((centre, radius), bodies) = (things::disc(world, wheel)?, &world.bodies);
    let carries = |&slot: &usize| {
        let (form, thing) = (&bodies.rigid[slot].form, Thing::Body(bodies.centres.id[slot]));
        form.distance(bodies.frame(slot).to_own(centre)) < OVERLAP * radius
            && form.area >= CHASSIS * std::f64::consts::PI * radius * radius
            && things::disc(world, thing).is_none()
            && !world.joints.list.iter().any(|joined| {
                // Its axle may be made a motor, but a crank's rod is not what it turns on.
                let is_on_hub = world.joint_ends(joined.id()).is_some_and(|[at, _]| at.distance(centre) < HUB * radius);
                joined.holds(wheel) && joined.holds(thing) != is_on_hub
            })
    };
    bodies.centres.slots_by_id().filter(carries).last().map(|slot| Thing::Body(bodies.centres.id[slot]))
}

impl Tool for JointTool {
    fn press(&mut self, _editor: &mut Editor, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        Some(Box::new(Joining { tool: *self, start: pointer, pointer }))
    }

    fn follows_pointer(&self) -> bool {
        true
    }

    /// Outlines what would be joined, and marks where.
    fn draw(&self, editor: &Editor, hover: Option<Pointer>, theme: &Theme, picture: &mut Picture) {
        let Some(Site { a, b, at, .. }) = hover.and_then(|pointer| self.site(editor, pointer)) else { return };
        let camera = editor.camera();
        let mut pen = picture.pen_over(&camera);
        [a].into_iter().chain(b).for_each(|thing| outline(editor, thing.into(), 2.0, theme.ink, &mut pen));
        pen.ring(at, MARK_RADIUS, 5.0, faded(theme.background, 0.8));
        pen.ring(at, MARK_RADIUS, 2.0, theme.ink);
    }
}

/// It acts on the release, since a press may yet turn into a pinch. Until then a drag aims it, or gives a slider its
/// direction.
struct Joining {
    tool: JointTool,
    start: Pointer,
    pointer: Pointer,
}

impl Joining {
    fn aim(&self) -> Pointer {
        if self.tool == JointTool::Slider { self.start } else { self.pointer }
    }

    fn axis(&self, editor: &Editor) -> DVec2 {
        let drag = editor.camera().unproject_offset(self.pointer.pixel - self.start.pixel);
        if self.pointer.has_left(self.start.pixel) { heading(editor.snapped_angle(angle_of(drag))) } else { DVec2::X }
    }
}

impl Gesture for Joining {
    fn drag(&mut self, _editor: &mut Editor, pointer: Pointer) {
        self.pointer = pointer;
    }

    fn release(self: Box<Self>, editor: &mut Editor, _pointer: Pointer) {
        match self.tool.site(editor, self.aim()) {
            Some(site) => self.tool.join(editor, site, self.axis(editor)),
            None => {
                editor.refusal = Some(SceneError::new("", "There is nothing to join here. Aim at a shape or a ball."))
            }
        }
    }

    fn draw(&self, editor: &Editor, theme: &Theme, picture: &mut Picture) {
        self.tool.draw(editor, Some(self.aim()), theme, picture);
        if let Some(Site { at, .. }) = self.tool.site(editor, self.start).filter(|_| self.tool == JointTool::Slider) {
            let camera = editor.camera();
            let along = self.axis(editor)
                * (self.pointer.pixel.distance(self.start.pixel).max(6.0 * MARK_RADIUS) / camera.scale);
            picture.pen_over(&camera).line(at - along, at + along, 2.0, theme.ink);
        }
    }
}
