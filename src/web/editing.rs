//! What the sandbox's tools, timeline and keys ask of the runner.

use glam::dvec2;
use js_sys::Date;
use wasm_bindgen::prelude::*;

use super::{Runner, stopwatch, world::from_js};
use crate::{
    editor::{snapping::Modifiers, tools::editing::choice::Choice},
    stage::state::Stage,
};

#[wasm_bindgen]
impl Runner {
    /// Takes up a tool with its options.
    #[wasm_bindgen(js_name = takeUp)]
    pub fn take_up(&self, choice: &JsValue) -> Result<(), JsError> {
        let choice: Choice = from_js(choice)?;
        self.frames.change(|stage| stage.take_up(choice));
        Ok(())
    }

    /// Returns to the moment before the latest edit.
    pub fn undo(&self) {
        self.frames.change(Stage::undo);
    }

    /// Returns to the moment of the latest `undo`.
    pub fn redo(&self) {
        self.frames.change(Stage::redo);
    }

    /// Lets the next edit begin a new step for undo.
    #[wasm_bindgen(js_name = endAction)]
    pub fn end_action(&self) {
        self.frames.change(|stage| stage.editor.session.end_action());
    }

    /// Pauses, and goes to the step nearest to `time`. If that takes long, `catchUp` does the rest.
    pub fn seek(&self, time: f64) {
        self.frames.change(|stage| stage.seek(time));
        self.catch_up();
    }

    /// Replays for a while towards the time sought.
    #[wasm_bindgen(js_name = catchUp)]
    pub fn catch_up(&self) {
        self.frames.change(|stage| stage.catch_up(&stopwatch()));
    }

    /// Moves the keyboard's cursor by so many strides.
    #[wasm_bindgen(js_name = moveCursor)]
    pub fn move_cursor(&self, right: f64, down: f64) {
        self.frames.change(|stage| stage.move_cursor(dvec2(right, down), Date::now() / 1000.0));
    }

    /// Presses the tool at the cursor, or releases it. With `adding`, a click adds to the selection.
    #[wasm_bindgen(js_name = toggleCursor)]
    pub fn toggle_cursor(&self, adding: bool) {
        self.frames.change(|stage| {
            stage.editor.held = Modifiers { adding, free: false };
            stage.toggle_cursor(Date::now() / 1000.0);
        });
    }

    /// Hides the cursor, and drops what it had begun.
    #[wasm_bindgen(js_name = hideCursor)]
    pub fn hide_cursor(&self) {
        self.frames.change(Stage::hide_cursor);
    }

    /// Drops whatever the tool has begun.
    pub fn abandon(&self) {
        self.frames.change(Stage::let_go);
    }

    /// Chooses the next ball or selects the next part, or the one before.
    #[wasm_bindgen(js_name = chooseNext)]
    pub fn choose_next(&self, forward: bool) {
        self.frames.change(|stage| stage.choose_next(forward));
    }

    /// Nudges the chosen ball, or the selection.
    pub fn nudge(&self, right: f64, down: f64) {
        self.frames.change(|stage| stage.nudge(dvec2(right, down)));
    }

    /// Removes the chosen ball, or the selection.
    #[wasm_bindgen(js_name = removeChosen)]
    pub fn remove_chosen(&self) {
        self.frames.change(Stage::remove_chosen);
    }
}
