//! A world on a screen. The browser layer hands it time and input, and paints the picture that comes back.

#[cfg(feature = "sandbox")]
use super::cursor;
use super::{pointers::Pointers, steering::SteeringKeys};
#[cfg(feature = "sandbox")]
use crate::{
    editor::tools::editing::choice::Choice,
    lab::overlays::Overlays,
    render::{
        markers,
        marks::{faded, mixed},
        pushes,
    },
};
use crate::{
    editor::{
        pointer::Pointer,
        session::Author,
        state::Editor,
        tools::{
            ball::BallTool,
            gesture::{Actions, Tool},
            pan::Pan,
        },
    },
    render::{
        balls, bodies, charges, fixtures, joints, marks::Theme, moment::Moment, picture::Picture, regions, ships,
    },
    world::World,
};

/// Real seconds. A frame starts no further step after spending this long on steps, so the page stays responsive.
const STEP_BUDGET: f64 = 0.012;
/// The share of the scene that a ball crosses in a second, at the least speed that can top a scale of colours.
const BRISK: f64 = 0.1;

pub(crate) struct Stage {
    pub editor: Editor,
    pub theme: Theme,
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
    pointers: Pointers,
    steering: SteeringKeys,
    pub(super) picture: Picture,
}

/// The world and time.
impl Stage {
    pub fn new(world: World, actions: Actions) -> Self {
        Self {
            editor: Editor::new(world),
            theme: Theme::default(),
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
        self.editor.session.load(world);
        self.editor.begin_scene();
    }

    pub fn set_playing(&mut self, playing: bool) {
        self.editor.playing = playing;
        if !playing {
            self.editor.clock.stop();
        }
    }

    /// Takes the steps that the frame at `now` owes. `stopwatch` reads the real time; both are in seconds.
    pub fn advance(&mut self, now: f64, stopwatch: &dyn Fn() -> f64) {
        if !self.editor.playing {
            return;
        }
        #[cfg(feature = "sandbox")]
        if self.editor.session.goal().is_some() {
            return;
        }
        let editor = &mut self.editor;
        let elapsed = editor.clock.begin_frame(now, editor.steps_per_second() * editor.speed);
        if let Some(gesture) = &mut self.pointers.gesture {
            gesture.hold(editor, elapsed);
        }
        let began = stopwatch();
        let mut latest = began;
        while editor.playing && editor.clock.step_is_due() && latest - began < STEP_BUDGET {
            editor.step();
            let before = std::mem::replace(&mut latest, stopwatch());
            editor.clock.count_step(latest - before);
        }
        editor.clock.end_frame();
        if !editor.playing {
            editor.clock.stop();
        }
    }
}

/// The screen.
impl Stage {
    pub fn compose(&mut self) -> &Picture {
        let Self { editor, theme, picture, pointers, steering, .. } = self;
        #[cfg(feature = "sandbox")]
        editor.session.refresh_lab();
        editor.track_box();
        // A camera that chased a carried ball would run away with it.
        if pointers.gesture.is_none() {
            editor.framing.track(Moment::new(&editor.session.world(), editor.clock.blend()));
        }
        let (world, camera) = (editor.session.world(), editor.camera());
        let moment = Moment::new(&world, editor.clock.blend());

        picture.clear(theme.background);
        world
            .regions
            .iter()
            .for_each(|region| regions::field(moment, region, theme.ink, &mut picture.pen_under(&camera)));
        if world.about().view.trails {
            editor.trails.draw(moment, &mut picture.pen_under(&camera));
        }
        picture.tint.fit(&world, BRISK * editor.framing.home.size().max_element() / editor.second());
        fixtures::draw(moment, theme, &mut picture.pen_under(&camera));
        joints::rails(moment, theme, &mut picture.pen_under(&camera));
        bodies::draw(moment, picture.tint, theme, &mut picture.pen_under(&camera));
        joints::draw(moment, theme, &camera, picture);
        balls::draw(moment, &camera, picture);
        charges::draw(moment, theme.ink, &mut picture.pen_over(&camera));
        world.regions.iter().for_each(|region| regions::liquid(moment, region, &mut picture.pen_over(&camera)));
        if steering.is_thrusting() {
            ships::flames(moment, &mut picture.pen_under(&camera));
        }
        #[cfg(feature = "sandbox")]
        {
            let mut pen = picture.pen_over(&camera);
            markers::pinheads(moment, theme.background, &mut pen);
            pushes::draw(moment, mixed(theme.ink, theme.background, 0.3), &mut pen);
            world.emitters().for_each(|emitter| markers::emitter(&emitter, faded(theme.ink, 0.6), &mut pen));
            self.overlays.draw(&editor.session.lab, moment, &camera, editor.second(), theme, picture);
            self.tool.draw(editor, self.cursor.or(self.hover).filter(|_| pointers.is_idle()), theme, picture);
            if let Some(cursor) = self.cursor {
                cursor::draw(cursor, editor, theme, picture);
            }
        }
        if let Some(gesture) = &pointers.gesture {
            gesture.draw(editor, theme, picture);
        }
        picture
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
    use std::cell::Cell;

    use glam::vec2;

    use crate::kit::{BOX, play, stage, world};

    fn time_after_a_second(keys: &str) -> f64 {
        let mut stage = stage(keys);
        play(&mut stage, 0.0, 60);
        let world = stage.editor.session.world();
        world.time() - (1.0 - stage.editor.clock.blend()) * world.settings.dt
    }

    #[test]
    fn a_scene_plays_in_real_time_unless_it_is_in_other_units_or_names_its_speed() {
        assert!((time_after_a_second(r#""dt": 0.004"#) - 1.0).abs() < 1e-9);
        assert!((time_after_a_second(r#""dt": 3600"#) - 60.0 * 3600.0).abs() < 1e-3);
        assert!((time_after_a_second(r#""dt": 0.5, "view": {"speed": 7}"#) - 7.0).abs() < 1e-9);
    }

    #[test]
    fn a_frame_stops_stepping_when_its_budget_is_spent() {
        let (mut stage, watch) = (stage(BOX), Cell::new(0.0));
        play(&mut stage, 0.0, 0);
        stage.advance(0.1, &|| watch.replace(watch.get() + 0.007));
        assert_eq!(stage.editor.session.world().time(), 2.0 / 60.0);
    }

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
