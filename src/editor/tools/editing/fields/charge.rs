//! Charges a ball, or takes that charge away again. On an empty spot it adds a charged ball, which a drag throws.

use glam::DVec2;
use serde::Deserialize;

use crate::{
    editor::{
        pointer::Pointer,
        state::Editor,
        strengths::CHARGE_RADIUS,
        tools::{
            ball::LAUNCH_GAIN,
            forecast,
            gesture::{Gesture, Tool},
        },
    },
    model::{Ball, Color, SceneError, Settings, Thing},
    render::{marks::Theme, picture::Picture},
    world::Edit,
};

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Sign {
    #[default]
    Positive,
    Negative,
}

#[derive(Clone, Copy)]
pub(crate) struct ChargeTool {
    pub sign: Sign,
    pub pinned: bool,
}

impl Tool for ChargeTool {
    fn press(&mut self, editor: &mut Editor, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        let thing = editor.grip_under(pointer).map(|(thing, _)| thing);
        Some(Box::new(Charging { tool: *self, thing, start: pointer.pixel, drag: DVec2::ZERO }))
    }
}

/// In pixels.
struct Charging {
    tool: ChargeTool,
    thing: Option<Thing>,
    start: DVec2,
    drag: DVec2,
}

impl Charging {
    fn new_ball(&self, editor: &Editor) -> Ball {
        let ((charge, mass), camera, pinned) = (editor.usual_charge(), editor.camera(), self.tool.pinned);
        let (charge, color) = match self.tool.sign {
            Sign::Positive => (charge, Color([0xf2, 0x70, 0x4b])),
            Sign::Negative => (-charge, Color([0x56, 0xb4, 0xe9])),
        };
        let velocity = if pinned { DVec2::ZERO } else { editor.velocity_of(self.drag * LAUNCH_GAIN) };
        let plain = editor.new_ball(camera.unproject(self.start), CHARGE_RADIUS / camera.scale);
        Ball { charge, mass: Some(mass), velocity, pinned, color: Some(color.into()), ..plain }
    }
}

impl Gesture for Charging {
    fn drag(&mut self, _editor: &mut Editor, pointer: Pointer) {
        self.drag = if pointer.has_left(self.start) { pointer.pixel - self.start } else { DVec2::ZERO };
    }

    fn release(self: Box<Self>, editor: &mut Editor, _pointer: Pointer) {
        let (new, world) = (self.new_ball(editor), editor.session.world());
        let edit = match self.thing {
            None => Some(Edit::AddBall(new)),
            Some(Thing::Ball(id)) => world.ball(id).map(|ball| {
                let charge = if ball.charge * new.charge > 0.0 { 0.0 } else { new.charge };
                Edit::SetBall(id, Ball { charge, ..ball })
            }),
            Some(Thing::Body(_)) => None,
        };
        // A scene that has charges and no law between them is meant so.
        let is_first = world.settings.coulomb.is_none() && !world.has_charges();
        let settings = world.settings.clone();
        drop(world);
        let Some(edit) = edit else {
            editor.refusal =
                Some(SceneError::new("", "Only a ball can hold a charge. Weld a charged ball to the shape."));
            return;
        };
        editor.chosen = editor.place(edit).or(editor.chosen);
        if is_first {
            editor.place(Edit::Settings(Settings { coulomb: Some(editor.usual_coulomb()), ..settings }));
        }
    }

    fn draw(&self, editor: &Editor, theme: &Theme, picture: &mut Picture) {
        let (camera, ball) = (editor.camera(), self.new_ball(editor));
        let mut pen = picture.pen_over(&camera);
        if self.thing.is_none() {
            pen.ring(ball.position, CHARGE_RADIUS, 1.5, theme.accent);
        }
        if self.thing.is_none() && ball.velocity != DVec2::ZERO {
            forecast::draw(editor, ball, theme.ink, &mut pen);
        }
    }
}
