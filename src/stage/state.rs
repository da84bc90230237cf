//! A world on a screen. The browser layer hands it time and input, and paints the picture that comes back.

#[cfg(feature = "sandbox")]
use super::cursor;
use super::{
    embed::obstacles::Obstacles, pacing::Courtesy, pointers::Pointers, rest::Rest, sound::Ear, steering::SteeringKeys,
};
#[cfg(feature = "sandbox")]
use crate::{editor::tools::editing::choice::Choice, lab::overlays::Overlays};
use crate::{
    editor::{
        pointer::Pointer,
        session::Author,
        state::Editor,
        tools::{
            ball::BallTool,
            carry::Carry,
            gesture::{Actions, Tool},
            pan::Pan,
        },
    },
    model::Thing,
    render::{marks::Theme, picture::Picture, swatches::Swatches},
    world::World,
};

pub(crate) struct Stage {
    pub editor: Editor,
    pub theme: Theme,
    pub swatches: Swatches,
    pub obstacles: Obstacles,
    pub rest: Rest,
    pub ear: Ear,
    pub courtesy: Courtesy,
    pub tool: Box<dyn Tool>,
    pub actions: Actions,
    /// Where the keyboard points, while it does.
    #[cfg(feature = "sandbox")]
    pub cursor: Option<Pointer>,
    #[cfg(feature = "sandbox")]
    pub overlays: Overlays,
    /// Where a mouse or a pen is, while it is over the stage.
    #[cfg(feature = "sandbox")]
    pub hover: Option<Pointer>,
    pub(super) pointers: Pointers,
    pub(super) steering: SteeringKeys,
    pub picture: Picture,
}

/// The world and time.
impl Stage {
    pub fn new(world: World, actions: Actions) -> Self {
        Self {
            editor: Editor::new(world),
            theme: Theme::default(),
            swatches: Swatches::new(Box::new(|_| None)),
            obstacles: Obstacles::default(),
            rest: Rest::default(),
            ear: Ear::default(),
            courtesy: Courtesy::default(),
            tool: Box::new(BallTool(actions)),
            actions,
            #[cfg(feature = "sandbox")]
            cursor: None,
            #[cfg(feature = "sandbox")]
            overlays: Overlays::default(),
            #[cfg(feature = "sandbox")]
            hover: None,
            pointers: Pointers::default(),
            steering: SteeringKeys::default(),
            picture: Picture::default(),
        }
    }

    pub fn load(&mut self, world: World) {
        self.let_go();
        self.obstacles = Obstacles::default();
        self.editor.session.load(world);
        self.editor.begin_scene();
    }

    pub fn set_playing(&mut self, playing: bool) {
        self.editor.playing = playing;
        if !playing {
            self.editor.clock.stop();
        }
    }
}

/// Input.
impl Stage {
    #[cfg(feature = "sandbox")]
    pub fn take_up(&mut self, choice: Choice) {
        self.let_go();
        self.editor.template.order = choice.order();
        (self.tool, self.editor.latched) = (choice.tool(self.actions), choice.modifiers());
        if !self.tool.selects() {
            self.editor.selection.clear();
        }
    }

    /// Whether the press was taken. With `to_pan`, it moves the view whatever the tool.
    pub fn press(&mut self, pointer: Pointer, to_pan: bool) -> bool {
        #[cfg(feature = "sandbox")]
        if pointer.id != cursor::ID {
            self.hide_cursor();
        }
        #[cfg(feature = "sandbox")]
        let to_pan = to_pan || self.editor.session.lab.is_locked();
        if self.is_idle() {
            #[cfg(feature = "sandbox")]
            self.editor.session.end_action();
            let gesture = match to_pan {
                true => self.actions.zoom.then(|| Box::new(Pan { pixel: pointer.pixel }) as _),
                false => self.tool.press(&mut self.editor, pointer),
            };
            if gesture.is_some() || self.actions.zoom {
                self.pointers.begin(pointer, gesture);
            }
        } else if self.actions.zoom && !self.is_pressed(pointer.id) {
            self.pointers.join(&mut self.editor, pointer);
        }
        self.is_pressed(pointer.id)
    }

    /// Puts `thing` in the hand of a pointer that is down, in place of whatever that was doing. Returns whether there is
    /// such a thing.
    pub fn grab(&mut self, thing: Thing, pointer: Pointer) -> bool {
        let Some(grip) = self.editor.grip_on(thing, pointer) else { return false };
        self.pointers.cancel(&mut self.editor);
        self.pointers.begin(pointer, Some(Carry::begin(&mut self.editor, (thing, grip), pointer)));
        true
    }

    #[cfg(feature = "sandbox")]
    pub fn hide_cursor(&mut self) {
        if self.is_pressed(cursor::ID) {
            self.let_go();
        }
        self.cursor = None;
    }

    pub fn is_idle(&self) -> bool {
        self.pointers.is_idle()
    }

    pub fn is_pressed(&self, pointer_id: i32) -> bool {
        self.pointers.is_down(pointer_id)
    }

    pub fn drag(&mut self, pointer: Pointer) {
        self.pointers.drag(&mut self.editor, pointer);
    }

    pub fn release(&mut self, pointer: Pointer) {
        self.pointers.release(&mut self.editor, pointer);
        #[cfg(feature = "sandbox")]
        self.editor.session.end_action();
    }

    /// Whether the key steers a ship or works a motor.
    pub fn hold_key(&mut self, key: &str, held: bool) -> bool {
        let steering = self.steering.with(key, held).filter(|_| !held || self.editor.is_steerable());
        steering.map(|steering| self.steer(steering)).is_some()
    }

    #[cfg(feature = "sandbox")]
    pub fn is_steering(&self) -> bool {
        self.steering != SteeringKeys::default()
    }

    /// Drops whatever is held, for when its release may never be heard of.
    pub fn let_go(&mut self) {
        self.pointers.cancel(&mut self.editor);
        #[cfg(feature = "sandbox")]
        {
            self.tool.abandon();
            self.editor.session.end_action();
        }
        self.steer(SteeringKeys::default());
    }

    fn steer(&mut self, steering: SteeringKeys) {
        if std::mem::replace(&mut self.steering, steering) != steering {
            self.editor.edit_as(Author::Page, steering.edit());
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use crate::kit::{BOX, play, stage, world};

    #[test]
    fn a_followed_ball_stays_in_the_middle() {
        let mut stage =
            stage(r#""view": {"follow": 0}, "balls": [{"position": [0, 0], "velocity": [9, 1], "radius": 1}]"#);
        play(&mut stage, 0.0, 50);
        assert_eq!(stage.compose().balls[0].center, vec2(400.0, 300.0));
    }

    #[test]
    fn a_handle_to_the_world_outlives_a_load() {
        let mut stage = stage(BOX);
        let handle = stage.editor.session.share();
        stage.load(world(r#""balls": [{"position": [0, 0], "radius": 1}]"#));
        assert_eq!(handle.borrow().count(), 1);
    }

    #[test]
    fn arrow_keys_are_taken_only_when_there_is_a_ship() {
        assert!(!stage(BOX).hold_key("ArrowUp", true));
        let mut stage = stage(r#""balls": [{"position": [0, 0], "radius": 1, "steering": {"thrust": 2, "turn": 3}}]"#);
        assert!(stage.hold_key("ArrowUp", true) && !stage.hold_key("a", true));
        play(&mut stage, 0.0, 10);
        let velocity = stage.editor.session.world().balls.velocity[0];
        assert!(velocity.x > 0.0 && velocity.y == 0.0);
    }
}
